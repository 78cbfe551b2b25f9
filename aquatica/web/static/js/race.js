// The race track: how far every seat is from each way of ending the game.

import { openDialog } from "./dialog.js";
import { h, icon, range } from "./dom.js";
import { _ } from "./i18n.js";
import { seatToken } from "./seat.js";

const allEntries = ({ runners, shared }) => [...runners, ...shared];

/** A sentence for each seat or supply that is about to end the game. */
export function nearEndings(board) {
  const near = board && !board.result ? allEntries(board.race).filter((one) => one.is_near) : [];
  return near.map((one) => h("p.near", one.sentence));
}

export function raceTrack(scene) {
  const { race } = scene.board;
  const title = _("How near the end is");
  const attributes = {
    type: "button",
    "data-key": "race",
    "data-part": "race",
    "aria-label": `${title}: ${allEntries(race)
      .map((one) => one.sentence)
      .join(" ")}`,
    onclick: () => openDialog(title, () => raceSheet((scene.now?.() ?? scene).board.race)),
  };
  return h("button.race", attributes, levelLane(race), race.shared.map(sharedLane));
}

/** A stone for each card to be played: the creatures, and one that makes room for the last. */
function levelLane({ steps, runners }) {
  const runner = ({ seat, left, has_room: hasRoom, is_near: isNear }) => {
    const together = runners.filter((one) => one.left === left).map((one) => one.seat);
    const [nth, count] = [together.indexOf(seat), together.length];
    const attributes = {
      class: isNear && "is-near",
      "--share": 1 - left / steps,
      "--across": count > 2 ? Math.floor(nth / 2) - 0.5 : 0,
      "--down": count > 1 ? (nth % 2) - 0.5 : 0,
    };
    return h("span.runner", attributes, seatToken(seat), hasRoom && icon("slot"));
  };
  const stones = range(steps).map((left) => h("i.stone", { "--share": 1 - left / steps }));
  return h(
    "span.lane.by-level",
    { class: runners.some((one) => one.is_near) && "is-near" },
    h("span.lane-name", h("span", _("To level 6"))),
    h("span.course", stones, h("i.finish", { "--share": 1 }, icon("flag")), runners.map(runner)),
  );
}

function sharedLane({ ending, left, out_of: outOf, is_near: isNear }) {
  const [sign, name] = {
    tier3: ["tier3", _("Column {tier}", { tier: 3 })],
    spells: ["spell", _("Spells")],
    stalled: ["action", _("Passes")],
  }[ending];
  return h(
    "span.lane",
    { class: isNear && "is-near", "data-key": `lane ${ending}` },
    h("span.lane-name", icon(sign), h("span", name)),
    h("span.rail", { "--share": 1 - left / (outOf || 1) }),
    h("b", left),
  );
}

function raceSheet({ runners, shared }) {
  const line = (sign, one) => h("li", { class: one.is_near && "near" }, sign, one.sentence);
  return [
    h("h3", _("A seat reaches level 6")),
    h(
      "ul.plain.standings",
      runners.map((one) => line(seatToken(one.seat), one)),
    ),
    h("p.label", _("The track counts the cards that a seat must still play for it.")),
    h("h3", _("Any seat takes the last card")),
    h(
      "ul.plain.standings",
      shared.map((one) => line(icon("flag"), one)),
    ),
    h("p.label", _("The highest score wins, whoever ended the game. Equal scores share the win.")),
  ];
}
