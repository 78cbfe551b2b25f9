// One player's place at the table: tracks, corals, zones and what shows of the hand.

import { cardButton } from "./card.js";
import { h, icon, range } from "./dom.js";
import { _ } from "./i18n.js";

const SHORTEST_SCORE_TRACK = 50;
const MOST_CORALS_DRAWN = 14;

export function seatPanel(scene, seat) {
  const { board } = scene;
  const isOwn = seat.seat === board.seat;
  const key = isOwn ? "own" : `seat-${seat.seat}`;
  return h(
    "section.seat.panel",
    { class: [board.mover === seat.seat && "to-move"], "aria-labelledby": key, "data-part": key },
    h(
      "div.standing",
      h(
        "div.who",
        h("h2", { id: key, "data-key": key, tabindex: -1 }, seat.name),
        board.mover === seat.seat && h("span.badge", _("to move")),
      ),
      scoreTrack(board, seat),
      levelTrack(board, seat),
      corals(seat),
    ),
    h(
      "div.zones",
      seat.zones.map((zone) => zoneRow(scene, seat, zone)),
      !isOwn && heldCards(scene, seat),
    ),
  );
}

const track = (name, label, value, ...drawing) =>
  h("div.track", { class: name }, h("span.label", label), h("b", value), drawing);

function scoreTrack(board, seat) {
  const length = Math.max(SHORTEST_SCORE_TRACK, ...board.seats.map((other) => other.score));
  return track("score", _("Score"), seat.score, h("span.rail", { "--share": seat.score / length }));
}

function levelTrack(board, seat) {
  const steps = range(board.final_level).map((n) => h("i", { class: n <= seat.level && "on" }));
  return track("level", _("Level"), seat.level, h("span.steps", steps));
}

function corals({ ready, spent }) {
  const label = _("{ready} ready, {spent} spent", { ready, spent });
  const drawn = range(ready + spent).map((n) =>
    h("i", { class: n <= ready && "on" }, icon("coral")),
  );
  const row =
    drawn.length > MOST_CORALS_DRAWN
      ? h("span.label", label)
      : h("span.beads", { role: "img", "aria-label": label, title: label }, drawn);
  return track("corals", _("Corals"), ready, row);
}

function backs(seat) {
  const piles = seat.hidden.map((count, index) => {
    const label = _("{n} hidden of tier {tier}", { n: count, tier: index + 1 });
    const cards = range(count).map(() => h("i.back", { class: `tier-${index + 1}` }, index + 1));
    return count > 0 && h("span", { role: "img", "aria-label": label, title: label }, cards);
  });
  return h("span.backs", piles);
}

function zoneRow(scene, seat, { kind, cards, limit }) {
  const title = { creature: _("Creatures"), building: _("Buildings"), spell: _("Spells") }[kind];
  const label = _("{zone}: {n} of {limit}", { zone: title, n: cards.length, limit });
  const slots = Math.min(Math.max(limit, cards.length), scene.board.final_level);
  return h(
    "div.zone",
    { role: "group", "aria-label": label, title: label, "--slots": slots },
    cards.map((id) => cardButton(scene, id, "tile", seat.points[id])),
    range(slots - cards.length).map(() => h("span.slot", icon(kind))),
  );
}

const heldCards = (scene, seat) =>
  h(
    "div.known",
    h("span.label", _("Hand")),
    backs(seat),
    seat.known.map((id) => cardButton(scene, id, "chip")),
  );
