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

/** For `pointermove`. The scene is the one on the screen. */
export function previewUnder(event, { board, cards }) {
  const piece = event.target.closest("[data-piece]");
  const face = event.pointerType === "mouse" && cards[piece?.dataset.piece];
  if (face && preview.firstChild && preview.dataset.shows === face.id) return;
  hidePreview();
  const enlarge = () => show(largeCard(face, board), face.id, piece.getBoundingClientRect());
  if (face) timer = setTimeout(enlarge, REST_MS);
}

function show(card, id, beside) {
  preview.replaceChildren(card);
  preview.dataset.shows = id;
  const { width, height } = preview.getBoundingClientRect();
  const fitsRight = beside.right + width + 2 * MARGIN_PX < innerWidth;
  const left = fitsRight ? beside.right + MARGIN_PX : beside.left - MARGIN_PX - width;
  const top = Math.min(beside.top, innerHeight - height - MARGIN_PX);
  Object.assign(preview.style, { left: `${left}px`, top: `${Math.max(0, top)}px` });
}

addEventListener("pointerdown", hidePreview);
addEventListener("hashchange", hidePreview);
