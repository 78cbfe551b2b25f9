// The table: the seats, the three columns, the spells and the hand. Each part has a fixed place.

import { cardGroups } from "./card-dialog.js";
import { cardButton } from "./card.js";
import { openDialog } from "./dialog.js";
import { button, h, range } from "./dom.js";
import { _ } from "./i18n.js";
import { seatButton } from "./seat.js";

const SPELLS_IN_SIGHT = 4;
const placesIn = new Map(); // for each row of cards, the ids that were last drawn in it

export function boardParts(scene) {
  const { board } = scene;
  return [
    h(
      "section.seats",
      { "aria-label": _("Players"), "data-count": board.seats.length },
      board.seats.map((seat) => seatButton(scene, seat)),
    ),
    part(
      "market",
      _("Market"),
      range(3).map((tier) => column(scene, tier)),
    ),
    spells(scene),
    hand(scene),
  ];
}

function part(key, title, ...content) {
  return h(`section.${key}`, { "aria-label": title, "data-part": key }, content);
}

/** A card keeps its place for as long as it stays, and a new one takes a place that is free. */
function steady(row, ids, size) {
  const places = (placesIn.get(row) ?? []).map((id) => (ids.includes(id) ? id : null));
  const fresh = ids.filter((id) => !places.includes(id));
  const filled = range(Math.max(size, places.length, ids.length)).map(
    (place) => places[place - 1] ?? fresh.shift() ?? null,
  );
  while (filled.length > size && filled.includes(null)) filled.splice(filled.lastIndexOf(null), 1);
  placesIn.set(row, filled);
  return filled;
}

const cardOrGap = (scene) => (id) => (id ? cardButton(scene, id) : h("span.gap"));

function column(scene, tier) {
  const cards = steady(tier, scene.board.columns[tier - 1], 5).map(cardOrGap(scene));
  const label = _("Column {tier}", { tier });
  return h("div.column", { role: "group", "aria-label": label }, pile(scene, tier), cards);
}

function pile(scene, tier) {
  const count = scene.board.piles[tier - 1];
  const draw = scene.moves.find((move) => move.verb === "draw" && move.tier === tier);
  const left = _("{n} left", { n: count });
  const attributes = {
    type: "button",
    class: [`tier-${tier}`, count ? "back" : "empty", draw && "lit"],
    "data-key": `pile ${tier}`,
    "aria-label": `${draw?.label ?? _("Pile {tier}", { tier })} (${left})`,
    onclick: () => scene.draw?.(tier),
  };
  return h("button.pile.piece", attributes, h("b", tier), h("span", left));
}

/** Those that can be cast come first; then the ones nearest to the player's level. */
function spells(scene) {
  const { board, cards, moves } = scene;
  const level = board.seats[(board.mover ?? board.seat) - 1]?.level ?? 1;
  const order = (id) =>
    moves.some((move) => move.card === id) ? -99 : Math.abs(cards[id].level - level - 0.25);
  const first = (id) => (scene.marks?.has(id) ? -100 : order(id));
  const shown = board.spells.toSorted((a, b) => first(a) - first(b)).slice(0, SPELLS_IN_SIGHT);
  const all = () => openDialog(_("Spells"), cardGroups(scene, [[null, board.spells]]));
  const castable = board.spells.filter((id) => order(id) < 0).length;
  const label = [_("Spells"), " ", h("b", board.spells.length)];
  return part(
    "spells",
    _("Spells"),
    button("spells", label, all, { class: castable > 0 && "lit" }),
    shown.map((id) => cardButton(scene, id)),
  );
}

function hand(scene) {
  const { board } = scene;
  const ids = steady("hand", board.hand, 5);
  return h(
    "section.hand",
    { "aria-label": _("Your hand"), "data-part": "hand", "--count": Math.max(6, ids.length) },
    h("h2", board.seat ? _("Your hand") : _("No hand is shown")),
    h("div.cards", { "data-count": ids.length }, ids.map(cardOrGap(scene))),
  );
}

export function panel(key, title, ...content) {
  return h(
    `section.${key}.panel`,
    { "aria-label": title, "data-part": key },
    h("h2", { "data-key": key, tabindex: -1 }, title),
    content,
  );
}

export function endingsPanel(board) {
  const rows = board.endings
    .filter(({ ending, left, out_of }) => ending !== "stalled" || left < out_of)
    .map(({ left, out_of, sentence }) =>
      h("li", h("span.rail", { "--share": 1 - left / out_of }), h("span", sentence)),
    );
  return panel("endings", _("How near the end is"), h("ul.plain", rows));
}
