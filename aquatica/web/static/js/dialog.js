// One modal dialog at a time. The browser traps the focus, and closes it on Escape.

import { button, h } from "./dom.js";
import { _ } from "./i18n.js";
import { focusOn } from "./screen.js";

let openedFrom;

export function openDialog(title, ...content) {
  if (!closeDialog()) openedFrom = document.activeElement.dataset.key;
  const close = button("close", "×", closeDialog, { class: "close", "aria-label": _("Close") });
  const dialog = h(
    "dialog",
    {
      "aria-labelledby": "dialog-title",
      oncancel: closeDialog,
      onclick: (event) => event.target === dialog && closeDialog(),
    },
    h(
      "div.sheet",
      h("div.sheet-head", h("h2", { id: "dialog-title" }, title), close),
      content,
      h("div.trouble", { role: "alert" }),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialog() {
  const dialog = document.querySelector("dialog");
  if (!dialog) return false;
  dialog.close();
  dialog.remove();
  // What had the focus may have been redrawn since.
  if (document.activeElement === document.body) focusOn(openedFrom) || focusOn("prompt");
  return true;
}
