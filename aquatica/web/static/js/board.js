// The table: the race, the seats, the three columns, the spells and the hand.

import { cardGroups } from "./card-dialog.js";
import { cardButton } from "./card.js";
import { openDialog } from "./dialog.js";
import { h, icon, range } from "./dom.js";
import { _ } from "./i18n.js";
import { raceTrack } from "./race.js";
import { openRules } from "./rules.js";
import { coralTokens, seatButton } from "./seat.js";

const ROW_SIZE = 5;
const placesIn = new Map(); // for each row of cards, the ids that were last drawn in it

export function boardParts(scene) {
  const { board } = scene;
  const columns = range(3).map((tier) => column(scene, tier));
  return [
    raceTrack(scene),
    houseRules(board),
    h(
      "section.seats",
      { "aria-label": _("Players"), "data-count": board.seats.length },
      board.seats.map((seat) => seatButton(scene, seat)),
    ),
    h("div.tabletop", part("market", _("Market"), columns), spells(scene), hand(scene)),
  ];
}

function part(key, title, ...content) {
  const attributes = { "aria-label": title, "data-part": key, "data-place": key };
  return h(`section.${key}`, attributes, content);
}

function houseRules({ house_rules: terms, house_rule_names: names }) {
  const attributes = { type: "button", "data-key": "house", onclick: () => openRules(terms) };
  const badges = names.map((name) => h("span.badge.quiet", name));
  return names.length > 0 && h("button.house", attributes, _("House rules"), badges);
}

/** A card keeps its place for as long as it stays, and a new one takes a place that is free. */
function steady(row, ids) {
  const places = (placesIn.get(row) ?? []).map((id) => (ids.includes(id) ? id : null));
  const fresh = ids.filter((id) => !places.includes(id));
  const filled = range(Math.max(ROW_SIZE, places.length, ids.length)).map(
    (place) => places[place - 1] ?? fresh.shift() ?? null,
  );
  while (filled.length > ROW_SIZE && filled.includes(null)) {
    filled.splice(filled.lastIndexOf(null), 1);
  }
  placesIn.set(row, filled);
  return filled;
}

const cardOrGap = (scene) => (id) => (id ? cardButton(scene, id) : h("span.gap"));

function column(scene, tier) {
  const cards = steady(tier, scene.board.columns[tier - 1]).map(cardOrGap(scene));
  const isEmpty = !scene.board.columns[tier - 1].length && !scene.board.piles[tier - 1];
  return h(
    "div.column",
    { role: "group", "aria-label": _("Column {tier}", { tier }), class: isEmpty && "emptied" },
    isEmpty ? _("Column {tier} is empty", { tier }) : [pile(scene, tier), cards],
  );
}

function pile(scene, tier) {
  const count = scene.board.piles[tier - 1];
  const draw = scene.moves.find((move) => move.verb === "draw" && move.tier === tier);
  const isAdvised = draw && draw.move === scene.advised;
  const left = _("{n} left", { n: count });
  const attributes = {
    type: "button",
    class: [`tier-${tier}`, count ? "back" : "empty", draw && "usable", isAdvised && "marked"],
    "data-key": `pile ${tier}`,
    "data-place": `pile ${tier}`,
    "aria-label": `${draw?.label ?? _("Pile {tier}", { tier })} (${left})`,
    onclick: () => scene.draw?.(tier),
  };
  return h("button.pile.piece", attributes, h("b", tier), h("span", left));
}

/** Those that can be cast come first; then the ones nearest to the player's level. */
function spells(scene) {
  const { board, cards, moves } = scene;
  const level = board.seats[(board.seat || board.mover) - 1]?.level ?? 1;
  const gainOf = (id) => moves.find((move) => move.card === id)?.gain;
  const castable = board.spells.filter((id) => gainOf(id) !== undefined);
  const rank = (id) => {
    if (scene.marks?.has(id)) return -Infinity;
    return castable.includes(id) ? -1000 - gainOf(id) : Math.abs(cards[id].level - level - 0.25);
  };
  const shown = [...board.spells].sort((a, b) => rank(a) - rank(b)).slice(0, ROW_SIZE);
  const sheet = (now) => cardGroups(now, [[null, now.board.spells]]);
  const isMarked = board.spells.some((id) => scene.marks?.has(id));
  const attributes = {
    type: "button",
    class: [castable.length && "usable", isMarked && "marked"],
    "data-key": "spells",
    onclick: () => openDialog(_("Spells"), () => sheet(scene.now?.() ?? scene)),
  };
  const supply = [icon("spell"), h("span", _("Spells")), " ", h("b", board.spells.length)];
  return part(
    "spells",
    _("Spells"),
    h("button.pile.piece.back.supply", attributes, supply),
    shown.map((id) => cardButton(scene, id)),
  );
}

function hand(scene) {
  const { board } = scene;
  const own = board.seats[board.seat - 1];
  const title = own ? _("Your hand") : _("No hand is shown");
  const ready = own && _("{n} ready", { n: own.ready });
  return part(
    "hand",
    title,
    h("div.purse", h("h2", title), own && [coralTokens(own), h("span.label", ready)]),
    h("div.cards", steady("hand", board.hand).map(cardOrGap(scene))),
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

