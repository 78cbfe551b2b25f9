// A card's face: on the board, played in a zone, and whole in a sheet.

import { h, icon } from "./dom.js";
import { _ } from "./i18n.js";

const LONG_NAME = 13;
const LONG_WORD = /\S{11}/;
const ICON_EM = 1.3; // with the gap after it
const DIGIT_EM = 0.6;

export function verbName(verb) {
  return {
    play: _("Play"),
    buy: _("Buy"),
    cast: _("Cast"),
    swap: _("Swap"),
    take: _("Take"),
    discard: _("Discard"),
    replace: _("Replace"),
    recover: _("Recover"),
    pass: _("Pass"),
    end: _("End the turn"),
    draw: _("Draw"),
    use: _("Use"),
    skip: _("Skip"),
  }[verb];
}

/** All that is printed on a card besides its ability: an icon and a sentence each. */
export function cardFacts(face) {
  return [
    face.kind === "spell"
      ? ["coral", _("Price: {n}.", { n: face.cost })]
      : ["buy", _("Price to buy: {n}.", { n: face.cost })],
    ["level", _("Level needed: {n}.", { n: face.level })],
    face.kind !== "spell" && ["play", _("Price to play: {n}.", { n: face.play_cost })],
    ["points", _("Points: {points}.", { points: face.scoring ?? face.points })],
    face.swappable && ["discard", _("It bears the discard symbol.")],
  ].filter(Boolean);
}

export const signed = (number) => (number < 0 ? String(number) : `+${number}`);

export const thumbnail = (face) => h("img.art", { src: face.picture, alt: "", draggable: "false" });

const cardName = (face) => {
  const isLong = face.name.length > LONG_NAME || LONG_WORD.test(face.name);
  return h("span.name", { dir: "auto", class: isLong && "long" }, face.name);
};

const widthOf = (row) => row.reduce((sum, [text]) => sum + ICON_EM + DIGIT_EM * text.length, 0);

/** A row of numbers and icons, which reads from the left in every language. */
export const signs = (row, look) =>
  row.length > 0 &&
  h(
    "span.signs",
    { dir: "ltr", class: look, "--width": widthOf(row) },
    row.map(([text, name]) => h("span.sign", text, name && icon(name))),
  );

const stat = (name, value, look) => h("span.stat", { class: look }, icon(name), value);

const star = (...value) => h("span.points", icon("points"), h("b", value));

/**
 * As it is printed, unless told what the viewer would `pay` for it where it lies, which for a card
 * that `isHeld` is its price to play. A `level` below the card's is marked.
 */
export function cardFace(face, { pay, isHeld = false, level = Infinity } = {}) {
  const printed = isHeld ? face.play_cost : face.cost;
  return [
    h("span.ribbon", cardName(face)),
    h(
      "span.picture",
      thumbnail(face),
      h("span.price", { class: pay < printed && "cut" }, icon("coral"), h("b", pay ?? printed)),
      star(face.points, face.scoring && h("small", "+")),
    ),
    h(
      "span.rules",
      { class: face.ability && face.scoring && "both" },
      signs(face.ability_signs),
      signs(face.bonus_signs, "bonus"),
    ),
    h(
      "span.foot",
      stat("level", face.level, face.level > level && "unmet"),
      face.tier > 0 && !isHeld && stat("play", face.play_cost),
      h("span.types", face.swappable && icon("discard"), face.tier > 0 && icon(face.theme)),
      icon(face.kind),
    ),
  ];
}

/** With its words, and too large for the board. */
export const largeCard = (face, board) =>
  h(
    "div.piece.card.large",
    { class: `theme-${face.theme}`, "aria-hidden": "true" },
    cardFace(face, asItLies(board, face.id)),
    h("span.words", face.ability && h("span", face.ability), face.scoring && h("b", face.scoring)),
  );

/**
 * A card in a zone, with the `points` that it scores there. It is small, so its ability has no
 * arrow; and what happened on play is faded, or gives way to a bonus.
 */
export function playedCard(face, points, isNew) {
  const names = face.ability_signs.map(([, name]) => name);
  const isSpent = names.includes("on-play");
  const start = isSpent ? Math.max(names.indexOf("on-play"), names.lastIndexOf("then")) + 1 : 0;
  const effect = face.ability_signs.slice(start).filter(([, name]) => name !== "then");
  const ability = isSpent && face.scoring ? [] : effect;
  return h(
    "span.placed",
    { class: [`theme-${face.theme}`, isNew && "new"], "data-piece": face.id, "data-key": face.id },
    h("span.picture", thumbnail(face), star(points)),
    cardName(face),
    h("span.rules", signs(ability, isSpent && "spent"), signs(face.bonus_signs, "bonus")),
  );
}

/**
 * `scene` holds the server's `cards`, `moves` and `changes`, a `choose(id)` to call, and `marks`:
 * a word to pin on a card, by id. A `chip` shows only the picture and the name. A card in a zone
 * has `points`.
 */
export function cardButton(scene, id, shape = "card", points = null) {
  const face = scene.cards[id];
  const moves = scene.moves.filter((move) => move.card === id);
  const gain = moves.find((move) => Number.isInteger(move.gain))?.gain ?? null;
  const isDimmed = scene.moves.length > 0 && !moves.length && points === null;
  const mark = scene.marks?.get(id);
  const label = [
    `${face.name}: ${face.type}.`,
    mark && `${mark}.`,
    ...moves.map((move) => _("You can: {move}.", { move: move.label })),
    gain !== null && gainSentence(gain),
    face.ability,
    ...cardFacts(face).map(([, fact]) => fact),
    points !== null && _("It now scores: {n}.", { n: points }),
  ];
  const attributes = {
    type: "button",
    class: [`theme-${face.theme}`, moves.length && "usable", isDimmed && "dimmed", mark && "marked"],
    "data-card": id,
    "data-piece": shape === "card" && id,
    "data-key": `card ${id}`,
    "aria-label": label.filter(Boolean).join(" "),
    onclick: () => scene.choose(id),
  };
  if (shape === "chip") return h("button.piece.chip", attributes, thumbnail(face), cardName(face));
  const isNew = scene.changes?.cards.includes(id);
  const tab = mark ?? (points !== null ? _("Scores {n}", { n: points }) : isNew && _("new"));
  return h(
    "button.piece.card",
    attributes,
    cardFace(face, asItLies(scene.board, id)),
    gain !== null && gainTag(gain),
    tab && h("span.tab", tab),
  );
}

export const gainSentence = (gain) => _("Your score would change by {n}.", { n: signed(gain) });

export const gainTag = (gain) =>
  h("span.gain", { dir: "ltr", class: gain <= 0 && "none" }, signed(gain), icon("points"));

function asItLies(board, id) {
  const pay = board?.prices[id];
  if (pay === undefined) return {};
  return { pay, isHeld: board.hand.includes(id), level: board.seats[board.seat - 1].level };
}
