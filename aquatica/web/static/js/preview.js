// The whole card, beside one that the mouse rests on.

import { largeCard } from "./card.js";

const REST_MS = 450;
const MARGIN_PX = 10;
const preview = document.getElementById("preview");
let timer;

export function hidePreview() {
  clearTimeout(timer);
  preview.replaceChildren();
}

/** For `pointermove`. `cards` are the faces on the board. */
export function previewUnder(event, cards) {
  const piece = event.target.closest("[data-piece]");
  const face = event.pointerType === "mouse" && cards[piece?.dataset.piece];
  if (face && preview.firstChild && preview.dataset.shows === face.id) return;
  hidePreview();
  if (face) timer = setTimeout(() => show(face, piece.getBoundingClientRect()), REST_MS);
}

function show(face, beside) {
  preview.replaceChildren(largeCard(face));
  preview.dataset.shows = face.id;
  const { width, height } = preview.getBoundingClientRect();
  const fitsRight = beside.right + width + 2 * MARGIN_PX < innerWidth;
  const left = fitsRight ? beside.right + MARGIN_PX : beside.left - MARGIN_PX - width;
  const top = Math.min(beside.top, innerHeight - height - MARGIN_PX);
  Object.assign(preview.style, { left: `${left}px`, top: `${Math.max(0, top)}px` });
}

addEventListener("pointerdown", hidePreview);
addEventListener("hashchange", hidePreview);
