// A card, as a button on the board and whole in a sheet. The style sheet decides how much shows.

import { h, icon } from "./dom.js";
import { _ } from "./i18n.js";

export function verbName(verb) {
  return {
    play: _("Play"),
    buy: _("Buy"),
    cast: _("Cast"),
    swap: _("Swap"),
    take: _("Take"),
    discard: _("Discard"),
    replace: _("Replace"),
  }[verb];
}

/** All that is printed on a card, a sentence at a time. */
export function cardFacts(face) {
  return [
    _("Price: {n}.", { n: face.cost }),
    _("Level needed: {n}.", { n: face.level }),
    face.kind !== "spell" && _("Price to play: {n}.", { n: face.play_cost }),
    _("Points: {points}.", { points: face.scoring ?? face.points }),
    face.swappable && _("It bears the discard symbol."),
  ].filter(Boolean);
}

const LONG_NAME = 12;

const price = (face) => h("span.price", { title: _("Price") }, icon("coral"), face.cost);
const star = (...value) => h("span.points", { title: _("Points") }, icon("points"), value);
const stat = (title, sign, value) => h("span.stat", { title, class: sign }, icon(sign), value);

export const cardName = (face) =>
  h("span.name", { dir: "auto", class: face.name.length > LONG_NAME && "long" }, face.name);

function picture(face, address) {
  const src = `/api/${address}/pictures/${encodeURIComponent(face.id)}`;
  return address && h("img.art", { src, alt: "", draggable: "false" });
}

export const wholeCard = (face, address) => [
  picture(face, address),
  h("span.ribbon", icon(face.theme), cardName(face), face.tier > 0 && icon(face.kind)),
  h(
    "span.words",
    h("span", face.ability),
    face.scoring && h("span.scoring", icon("points"), face.scoring),
  ),
  h(
    "span.foot",
    price(face),
    stat(_("Level"), "level", face.level),
    face.tier > 0 && stat(_("Price to play"), "coral", face.play_cost),
    face.swappable && stat(_("The discard symbol"), "discard"),
    face.scoring ? star(face.points || "", "+") : star(face.points),
  ),
];

/**
 * `scene` holds the server's `cards`, `moves` and `changes`, a `choose(id)` to call,
 * and `marks`: a word to pin on a card, by id. A `chip` shows only the name.
 */
export function cardButton(scene, id, shape = "card", points = null) {
  const face = scene.cards[id];
  const moves = scene.moves.filter((move) => move.card === id);
  const isNew = scene.changes?.cards.includes(id);
  const mark = scene.marks?.get(id);
  const label = [
    `${face.name}: ${face.type}.`,
    mark && `${mark}.`,
    ...moves.map((move) => _("You can: {move}.", { move: move.label })),
    face.ability,
    ...cardFacts(face),
    points !== null && _("It now scores: {n}.", { n: points }),
  ];
  const attributes = {
    type: "button",
    class: [`theme-${face.theme}`, moves.length && "lit", mark && "marked"],
    "data-card": id,
    "data-key": `card ${id}`,
    "aria-label": label.filter(Boolean).join(" "),
    onclick: () => scene.choose(id),
  };
  const tab = mark ?? (points !== null ? _("Scores {n}", { n: points }) : isNew && _("new"));
  return h(
    `button.piece.${shape}`,
    attributes,
    shape === "chip" ? cardName(face) : wholeCard(face),
    tab && h("span.tab", tab),
  );
}
