// One sheet at a time. The browser traps the focus in it; Escape and Back close it.

import { focusOn } from "./display.js";
import { button, h } from "./dom.js";
import { _ } from "./i18n.js";
import { patchChildren } from "./patch.js";

let openedFrom;
let redraw = null;
let hasHistoryEntry = false;

/** A function among `content` is called again by `refreshDialog`. */
export function openDialog(title, ...content) {
  if (!closeDialog()) openedFrom = document.activeElement.dataset.key;
  const close = button("close", "×", closeDialog, { class: "close", "aria-label": _("Close") });
  const body = () =>
    h(
      "div.sheet-body",
      content.map((part) => (part instanceof Function ? part() : part)),
    );
  const live = h("div", body());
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
      live,
      h("div.trouble", { role: "alert" }),
    ),
  );
  if (content.every((part) => part instanceof Function)) {
    redraw = () => patchChildren(live, [body()]);
  }
  document.body.append(dialog);
  dialog.showModal();
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  hasHistoryEntry = true;
  return dialog;
}

export const refreshDialog = () => redraw?.();

export function closeDialog() {
  const dialog = document.querySelector("dialog");
  redraw = null;
  if (!dialog) return false;
  dialog.close();
  dialog.remove();
  // What had the focus may have been redrawn since.
  if (document.activeElement === document.body) focusOn(openedFrom) || focusOn("prompt");
  return true;
}

export function confirm(question, label, go) {
  const yes = () => {
    closeDialog();
    go();
  };
  openDialog(
    question,
    h(
      "div.row",
      button("no", _("Cancel"), closeDialog, { class: "wide", autofocus: true }),
      button("yes", label, yes, { class: ["wide", "primary"] }),
    ),
  );
}

// A sheet that was closed in another way leaves its entry behind, which Back then steps over.
let hash = location.hash;
addEventListener("popstate", () => {
  const leftEntry = hasHistoryEntry && !history.state?.sheet && location.hash === hash;
  [hash, hasHistoryEntry] = [location.hash, Boolean(history.state?.sheet)];
  if (leftEntry && !closeDialog()) history.back();
});
