// Movement that explains: cards travel, and scores count up. It is all drawn over a board that is
// already up to date, so nothing moves under a finger and nothing has to be waited for.

import { cardFace } from "./card.js";
import { h } from "./dom.js";
import { localNodes } from "./i18n.js";
import { recall, wantsStillness } from "./prefs.js";

const BEAT_MS = { slow: 800, normal: 450, instant: 0 };
const MOST_FLIGHTS = 12; // any more is a jump to another position, which flights would not explain
const SHOWN_BEATS = 3.2; // another seat's card stops on its way, to be read
const SHOWN_SCALE = 2;
const flights = document.getElementById("flights");
let stillAt = 0;

export const pace = () => recall("pace", "normal");

/** How long a card takes to travel. The style sheets have it as `--beat`. */
const beatMs = () => (wantsStillness() ? 0 : BEAT_MS[pace()]);

export const msUntilStill = () => Math.max(0, stillAt - performance.now());

const all = (selector) => [...document.querySelectorAll(`#screen ${selector}`)];

export function withMotion(scene, redraw) {
  const beat = beatMs();
  document.documentElement.style.setProperty("--beat", `${beat}ms`);
  if (!beat) return redraw();
  const before = pieces();
  const tallies = new Map(all("[data-tally]").map(({ dataset }) => [dataset.tally, dataset.value]));
  redraw();
  if (before.size && all(".tabletop").length) moveCards(before, pieces(), scene, beat);
  for (const element of all("[data-tally]")) {
    const { tally, value, stages } = element.dataset;
    const was = tallies.get(tally);
    if (was === undefined && stages) countUp(element, stages.split(" ").map(Number), 1.5 * beat);
    else if (was !== undefined && was !== value) countUp(element, [+was, +value], 2 * beat);
  }
}

/** An element that the layout leaves out counts as the nearest one around it that shows. */
function boxOf(element) {
  const box = element.getBoundingClientRect();
  return box.width ? box : boxOf(element.parentElement);
}

function pieces() {
  const entry = (element) => {
    const { place } = element.closest("[data-place]")?.dataset ?? {};
    const picture = element.querySelector("img")?.src;
    return [element.dataset.piece, { element, place, picture, box: boxOf(element) }];
  };
  return new Map(all("[data-piece]").map(entry));
}

function moveCards(before, now, scene, beat) {
  const isNews = (piece) => piece.place && piece.place !== "spells"; // only some spells are in sight
  const moved = [...now].filter(([id, one]) => isNews(one) && before.get(id)?.place !== one.place);
  const gone = [...before].filter(([id, one]) => isNews(one) && one.picture && !now.has(id));
  if (moved.length + gone.length > MOST_FLIGHTS) return;
  for (const [, piece] of gone) sink(piece, beat);
  for (const [id, piece] of moved) {
    const face = scene.cards[id];
    const from = before.get(id)?.box ?? hiddenSource(piece, face, scene.board.seat);
    const isOthers = /^(zones|held) /.test(piece.place) && !piece.element.closest(".own");
    const turnsUp = !before.has(id) && /market|hand/.test(piece.place);
    const delay = turnsUp && moved.length > 1 ? beat / 2 : 0;
    if (from) fly(piece, face, from, { beat, delay, turnsUp, isShown: isOthers && face });
  }
}

/** Where a card that was not in sight has come from. */
function hiddenSource({ place, element }, face, ownSeat) {
  const [kind, seat] = place.split(" ");
  let source = `pile ${face?.tier ?? element.dataset.tier}`;
  if (face?.kind === "spell") source = "spells";
  else if (kind === "zones") source = +seat === ownSeat ? "hand" : `held ${seat}`;
  const [found] = all(`[data-place="${source}"]`);
  return found && boxOf(found);
}

function fly({ element, box }, face, from, { beat, delay, turnsUp, isShown }) {
  const size = boxOf(all(".column > :last-child, .hand .cards > *")[0]); // columns can all be empty
  const ghost = face
    ? h("div.piece.card", { class: `theme-${face.theme}` }, cardFace(face))
    : h("div.piece.back", { class: `tier-${element.dataset.tier}` });
  const at = ({ x, y, width, height }, scale, turn = 0) => {
    const [left, top] = [x + (width - size.width) / 2, y + (height - size.height) / 2];
    const fitted = scale ?? Math.min(1.25, width / size.width, height / size.height);
    const transform = `translate(${left}px, ${top}px) scale(${fitted}) rotateY(${turn}deg)`;
    return { transform, easing: "ease-in-out" };
  };
  const held = at(boxOf(all(".market")[0]), SHOWN_SCALE);
  const stops = isShown ? [0.22, 0.78].map((offset) => ({ ...held, offset })) : [];
  const duration = isShown ? SHOWN_BEATS * beat : beat;
  const frames = [at(from, null, turnsUp ? 90 : 0), ...stops, at(box)];
  launch(ghost, size, frames, { duration, delay, fill: "both" });
  element.animate({ opacity: [0, 0] }, duration + delay);
}

/** A card that leaves the game. */
function sink({ picture, box }, beat) {
  const at = (drop, scale) => `translate(${box.x}px, ${box.y + drop}px) scale(${scale})`;
  const frames = { transform: [at(0, 1), at(box.height / 2, 0.5)], opacity: [1, 0] };
  launch(h("img.piece.art", { src: picture, alt: "" }), box, frames, { duration: 1.5 * beat });
}

function launch(ghost, { width, height }, frames, timing) {
  Object.assign(ghost.style, { width: `${width}px`, height: `${height}px` });
  flights.append(ghost);
  ghost.animate(frames, timing).onfinish = () => ghost.remove();
  stillAt = Math.max(stillAt, performance.now() + timing.duration + (timing.delay ?? 0));
}

/** Count through the `stages`, taking `ms` from each to the next. A newer value stops it. */
function countUp(element, stages, ms) {
  const [start, { value }] = [performance.now(), element.dataset];
  const frame = () => {
    if (element.dataset.value !== value) return;
    const progress = Math.min((performance.now() - start) / ms, stages.length - 1);
    const [from, to] = [stages[Math.floor(progress)], stages[Math.ceil(progress)]];
    element.replaceChildren(...localNodes(String(Math.round(from + (to - from) * (progress % 1)))));
    if (progress < stages.length - 1) requestAnimationFrame(frame);
  };
  frame();
}

addEventListener("hashchange", () => flights.replaceChildren());
