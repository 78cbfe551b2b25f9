// One player's place: score, level, corals and zones at a glance, and all of it on a tap.

import { cardGroups } from "./card-dialog.js";
import { cardName } from "./card.js";
import { openDialog } from "./dialog.js";
import { h, icon, range } from "./dom.js";
import { _ } from "./i18n.js";

const zoneTitle = ({ kind, cards, limit }) =>
  _("{zone}: {n} of {limit}", {
    zone: { creature: _("Creatures"), building: _("Buildings"), spell: _("Spells") }[kind],
    n: cards.length,
    limit,
  });

const standing = (seat) =>
  _("Score {score}, level {level}, marker {marker}. Corals: {ready} ready, {spent} spent.", seat);

export function seatButton(scene, seat) {
  const { board } = scene;
  const change = scene.changes?.seats[seat.seat - 1] ?? {};
  const isOwn = seat.seat === board.seat;
  const attributes = {
    type: "button",
    class: [board.mover === seat.seat && "to-move", isOwn ? "own" : "other"],
    "data-key": `seat ${seat.seat}`,
    "data-part": isOwn && "own",
    "aria-label": `${seat.name}: ${standing(seat)}`,
    onclick: () => openSeat(scene, seat),
  };
  const corals = [seat.ready, h("small", "/", seat.ready + seat.spent)];
  return h(
    "button.seat",
    attributes,
    h("span.who", seat.name),
    h(
      "span.counters",
      counter("score", "points", _("Score"), seat.score, change.score),
      counter("level", "level", _("Level"), seat.level, change.level),
      counter("corals", "coral", _("Corals"), corals, change.ready),
    ),
    h(
      "span.zones",
      seat.zones.map((zone) => zoneList(scene, seat, zone)),
    ),
  );
}

function counter(name, sign, title, value, change) {
  const delta = change ? h("span.delta", change > 0 ? `+${change}` : String(change)) : null;
  return h("span.counter", { class: name, title }, icon(sign), h("b", value), delta);
}

function zoneList(scene, seat, zone) {
  const lines = zone.cards.map((id) => {
    const classes = [`theme-${scene.cards[id].theme}`, scene.changes?.cards.includes(id) && "new"];
    return h("span.placed", { class: classes }, cardName(scene.cards[id]), h("b", seat.points[id]));
  });
  const free = Math.max(0, Math.min(zone.limit, scene.board.final_level) - zone.cards.length);
  const slots = range(free).map(() => h("span.slot", icon(zone.kind)));
  const hand = zone.kind === "spell" && seat.seat !== scene.board.seat && backs(seat);
  return h("span.zone", { title: zoneTitle(zone) }, lines, slots, hand);
}

/** What shows of another hand: the backs by tier, and a mark for each card that is known. */
function backs({ hidden, known }) {
  const down = hidden.map((count, index) =>
    range(count).map(() => h("i.back", { class: `tier-${index + 1}` }, index + 1)),
  );
  return h(
    "span.backs",
    down,
    known.map(() => h("i.known", "✓")),
  );
}

function openSeat(scene, seat) {
  const hidden = seat.hidden
    .map((n, index) => n > 0 && _("{n} hidden of tier {tier}", { n, tier: index + 1 }))
    .filter(Boolean);
  const groups = seat.zones.map((zone) => [zoneTitle(zone), zone.cards]);
  if (seat.seat !== scene.board.seat) groups.push([_("Hand"), seat.known]);
  openDialog(
    seat.name,
    h("p", standing(seat)),
    cardGroups(scene, groups, seat.points),
    hidden.map((line) => h("p.label", line)),
  );
}
