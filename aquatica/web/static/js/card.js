// A card, in its three sizes: whole, as a line in the spell supply, and as a tile in a zone.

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

const price = (face) => h("span.price", { title: _("Price") }, icon("coral"), face.cost);
const level = (face) => h("span.stat", { title: _("Level") }, icon("level"), face.level);
const name = (face) => h("span.name", { dir: "auto" }, face.name);
const star = (...value) => h("span.points", { title: _("Points") }, icon("points"), value);
const printedPoints = (face) => (face.scoring ? star(face.points || "", "+") : star(face.points));
const scoring = (face) => face.scoring && h("span.scoring", icon("points"), face.scoring);

function picture(face, address) {
  const src = `/api/${address}/pictures/${encodeURIComponent(face.id)}`;
  return h("img", { src, alt: "", decoding: "sync", draggable: "false" });
}

export const wholeCard = (face, address) => [
  h("span.art", picture(face, address), price(face), printedPoints(face)),
  h("span.ribbon", icon(face.theme), name(face)),
  h("span.words", h("span", face.ability), scoring(face)),
  h(
    "span.foot",
    level(face),
    face.kind !== "spell" &&
      h("span.stat", { title: _("Price to play") }, icon("coral"), face.play_cost),
    face.swappable && h("span.stat", { title: _("The discard symbol") }, icon("discard")),
    h("span.id", face.id),
  ),
];

const SHAPES = {
  card: wholeCard,
  scroll: (face) => [
    h("span.line", price(face), name(face), !face.scoring && star(face.points), level(face)),
    h("span.words", h("span", face.ability), scoring(face)),
  ],
  tile: (face, address, points) => [
    h("span.art", picture(face, address), icon(face.theme), star(points)),
    name(face),
  ],
  chip: (face) => [icon(face.theme), name(face)],
};

/**
 * `scene` holds the server's `cards`, `moves` and `address`, a `choose(id)` to call,
 * and `marks`: a word to pin on a card, by id.
 */
export function cardButton(scene, id, shape = "card", points = null) {
  const face = scene.cards[id];
  const moves = scene.moves.filter((move) => move.card === id);
  const mark = scene.marks?.get(id);
  const label = [
    `${face.name} (${face.id}): ${face.type}.`,
    mark && `${mark}.`,
    ...moves.map((move) => _("You can: {move}.", { move: move.label })),
    face.ability,
    ...cardFacts(face),
    points !== null && _("It now scores: {n}.", { n: points }),
  ];
  const attributes = {
    type: "button",
    class: [`theme-${face.theme}`, moves.length && "lit", scene.moved === id && "moved"],
    "data-card": id,
    "data-key": `card ${id}`,
    "aria-label": label.filter(Boolean).join(" "),
    onclick: () => scene.choose(id),
  };
  const tab = mark ?? moves.map((move) => verbName(move.verb)).join(" · ");
  return h(
    `button.piece.${shape}`,
    attributes,
    SHAPES[shape](face, scene.address, points),
    tab && h("span.tab", { class: mark && "marked" }, tab),
  );
}
