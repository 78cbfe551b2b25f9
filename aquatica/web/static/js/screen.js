// Redrawing the screen without losing the player's place, and telling them things.

import { Refusal } from "./api.js";
import { h, sentence } from "./dom.js";
import { localText } from "./i18n.js";
import { patchChildren } from "./patch.js";
import { wantsStillness } from "./prefs.js";

const screen = document.getElementById("screen");
const TOAST_MS = 8000;
const GLIDE = { duration: 450, easing: "cubic-bezier(.2, .8, .2, 1)" };
let toastTimer;

const all = (attribute) => [...screen.querySelectorAll(`[data-${attribute}]`)];
const placeOf = (card) => [card.dataset.card, card.getBoundingClientRect()];

export function draw(content) {
  const focused = screen.contains(document.activeElement) && document.activeElement;
  const before = new Map(wantsStillness() ? [] : all("card").map(placeOf));
  patchChildren(screen, [content]);
  if (focused && (focused !== document.activeElement || focused.disabled)) {
    focusOn(focused.dataset.key) || focusOn("prompt");
    if (focused.type === "text") document.activeElement.selectionStart = focused.selectionStart;
  }
  if (before.size) all("card").forEach((card) => glide(card, before.get(card.dataset.card)));
}

export function focusOn(key, { scroll = false } = {}) {
  const element = all("key").find((one) => one.dataset.key === key && !one.disabled);
  element?.focus({ preventScroll: true });
  if (scroll) element?.closest("section").scrollIntoView({ block: "nearest" });
  return Boolean(element);
}

/** A card slides from where it was, or fades in if it has just turned up. */
function glide(card, from) {
  if (card.getAnimations().length) return;
  if (!from) return card.animate({ opacity: [0, 1], scale: [0.85, 1] }, GLIDE);
  const to = card.getBoundingClientRect();
  const [across, down] = [from.x - to.x, from.y - to.y];
  if (Math.hypot(across, down) < 8) return;
  card.animate({ translate: [`${across}px ${down}px`, "0 0"], zIndex: [3, 3] }, GLIDE);
}

/** For a screen reader. Each sentence is a node of its own, so that none cuts off the last. */
export function announce(text) {
  const news = document.getElementById("news");
  news.append(h("p", localText(text)));
  if (news.children.length > 8) news.firstChild.remove();
}

/** Show a refusal. Anything else is a fault of this page, and belongs in the console. */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  const message = h("p.complaint", sentence(error.message));
  const inDialog = document.querySelector("dialog[open] .trouble");
  if (inDialog) {
    inDialog.replaceChildren(message);
    return inDialog.scrollIntoView({ block: "nearest" });
  }
  const toast = document.getElementById("toast");
  toast.replaceChildren(message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
