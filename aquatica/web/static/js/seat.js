// One player's place: score, level, corals and played cards at a glance, and all of it on a tap.

import { cardGroups } from "./card-dialog.js";
import { playedCard, signed, thumbnail } from "./card.js";
import { openDialog } from "./dialog.js";
import { h, icon, range } from "./dom.js";
import { _ } from "./i18n.js";

const MOST_SLOTS = 5; // a sixth creature ends the game, so its place is on the race track

export const zoneName = (kind) =>
  ({ creature: _("Creatures"), building: _("Buildings"), spell: _("Spells") })[kind];

const zoneTitle = ({ kind, cards, limit }) =>
  _("{zone}: {n} of {limit}", { zone: zoneName(kind), n: cards.length, limit });

const standing = (seat) =>
  _("Score {score}, level {level}, marker {marker}. Corals: {ready} ready, {spent} spent.", seat);

/** The numbered disc in a seat's colour, which stands for it everywhere. */
export const seatToken = (seat) =>
  h("span.token", { class: `seat-${seat}`, "aria-hidden": "true" }, seat);

/** A coral that is spent has been turned over. */
export const coralTokens = ({ ready, spent }) =>
  h(
    "span.coral-row",
    range(ready + spent).map((n) =>
      h("i.coral", { class: n > ready && "spent", "--nth": n }, icon("coral")),
    ),
  );

export function seatButton(scene, seat) {
  const { board } = scene;
  const change = scene.changes?.seats[seat.seat - 1] ?? {};
  const isOwn = seat.seat === board.seat;
  const attributes = {
    type: "button",
    class: [`seat-${seat.seat}`, board.mover === seat.seat && "to-move", isOwn ? "own" : "other"],
    "--after-own": (seat.seat - board.seat + board.seats.length - 1) % board.seats.length,
    "data-key": `seat ${seat.seat}`,
    "data-part": isOwn && "own",
    "aria-label": `${seat.name}: ${standing(seat)}`,
    onclick: () => openDialog(seat.name, () => seatSheet(scene.now?.() ?? scene, seat.seat)),
  };
  const score = h("b", { "data-tally": `score ${seat.seat}`, "data-value": seat.score }, seat.score);
  const corals = h("b", seat.ready, h("small", "/", seat.ready + seat.spent));
  return h(
    "button.seat",
    attributes,
    h("span.who", seatToken(seat.seat), h("span", seat.name)),
    counter("score", "points", _("Score"), score, change.score),
    counter("level", "level", _("Level"), h("b", seat.level), change.level),
    counter("corals", "coral", _("Corals"), corals, change.ready),
    coralTokens(seat),
    !isOwn && heldCards(scene, seat),
    h(
      "span.zones",
      { "data-place": `zones ${seat.seat}` },
      seat.zones.map((zone) => zoneRow(scene, seat, zone)),
    ),
  );
}

function counter(name, sign, title, value, change) {
  const delta = Boolean(change) && h("span.delta", { class: change < 0 && "down" }, signed(change));
  return h("span.counter", { class: name, title }, icon(sign), value, delta);
}

function zoneRow({ cards, changes }, seat, zone) {
  const free = Math.max(0, Math.min(zone.limit, MOST_SLOTS) - zone.cards.length);
  return h(
    "span.zone",
    { class: zone.kind },
    zone.cards.map((id) => playedCard(cards[id], seat.points[id], changes?.cards.includes(id))),
    range(free).map(() => h("span.slot", icon(zone.kind))),
  );
}

/** What shows of another hand: the backs by tier, and the cards that were taken face up. */
function heldCards({ cards }, { seat, hidden, known }) {
  const back = (tier, n) =>
    h(
      "i.back",
      { class: `tier-${tier}`, "data-piece": `back ${seat} ${tier} ${n}`, "data-tier": tier },
      tier,
    );
  return h(
    "span.held",
    { "data-place": `held ${seat}` },
    hidden.map((count, index) => range(count).map((n) => back(index + 1, n))),
    known.map((id) => h("i.known", { "data-piece": id, "data-key": id }, thumbnail(cards[id]))),
  );
}

function seatSheet(scene, number) {
  const seat = scene.board.seats[number - 1];
  const hidden = seat.hidden
    .map((n, index) => n > 0 && _("{n} hidden of tier {tier}", { n, tier: index + 1 }))
    .filter(Boolean);
  const groups = seat.zones.map((zone) => [zoneTitle(zone), zone.cards]);
  const hand = number !== scene.board.seat && [[_("Hand"), seat.known]];
  return [
    h("p", standing(seat)),
    cardGroups(scene, groups, seat.points),
    hand && cardGroups({ ...scene, moves: [] }, hand),
    hidden.map((line) => h("p.label", line)),
  ];
}
