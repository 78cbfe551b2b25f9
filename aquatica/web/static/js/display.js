// Redrawing the screen without losing the player's place, and telling them things.

import { Refusal } from "./api.js";
import { h, sentence } from "./dom.js";
import { localText } from "./i18n.js";
import { patchChildren } from "./patch.js";

const screen = document.getElementById("screen");
const TOAST_MS = { complaint: 8000, remark: 2500 };
let toastTimer;

const all = (attribute) => [...screen.querySelectorAll(`[data-${attribute}]`)];

export function draw(content) {
  const focused = screen.contains(document.activeElement) && document.activeElement;
  patchChildren(screen, [content]);
  if (focused && (focused !== document.activeElement || focused.disabled)) {
    focusOn(focused.dataset.key) || focusOn("prompt");
    if (focused.type === "text") document.activeElement.selectionStart = focused.selectionStart;
  }
}

export function focusOn(key) {
  const element = all("key").find((one) => one.dataset.key === key && !one.disabled);
  element?.focus({ preventScroll: true });
  return Boolean(element);
}

/** As in the style sheets. On a smaller screen the side panels open as sheets instead. */
export const WIDE = matchMedia("(min-width: 1100px) and (min-height: 540px)");

export const hasSidePanels = () => WIDE.matches;

/** For a screen reader. Each sentence is a node of its own, so that none cuts off the last. */
export function announce(text) {
  const news = document.getElementById("news");
  news.append(h("p", localText(text)));
  if (news.children.length > 8) news.firstChild.remove();
}

export const forgetAnnouncements = () => document.getElementById("news").replaceChildren();

/** Show a refusal. Anything else is a fault of this page, and belongs in the console. */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  const inDialog = document.querySelector("dialog[open] .trouble");
  if (!inDialog) return tell(error.message, "complaint");
  inDialog.replaceChildren(h("p.complaint", sentence(error.message)));
  inDialog.scrollIntoView({ block: "nearest" });
}

/** A message over the header, where it covers nothing that a turn needs. */
export function tell(text, style = "remark") {
  const toast = document.getElementById("toast");
  toast.replaceChildren(h(`p.${style}`, sentence(text)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS[style]);
}
