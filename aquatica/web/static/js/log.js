// The game so far, the latest turn first.

import { gainTag, signed, thumbnail, verbName } from "./card.js";
import { openDialog } from "./dialog.js";
import { hasSidePanels } from "./display.js";
import { h, icon } from "./dom.js";
import { _ } from "./i18n.js";
import { seatToken } from "./seat.js";

/**
 * With room, the whole log. Without, only the turns since the player's last choice, and a tap on
 * them opens the whole. `state` gives the game's latest state.
 */
export function logInSight(state) {
  const { log, latest } = state();
  if (!log.length) return cardKey();
  if (hasSidePanels()) return wholeLog(state());
  const fresh = log.slice(-latest);
  const open = () => openDialog(_("The game so far"), () => wholeLog(state()));
  const attributes = { type: "button", "data-key": "log", onclick: open };
  return h("button.latest", attributes, fresh.map(inWords), fresh.map(inBrief));
}

/** Once the turns are drawn: if they do not fit, show them in brief, and then give them more room. */
export function fitLog() {
  const latest = document.querySelector(".latest");
  if (!latest) return;
  const [area, screen] = [latest.parentElement, latest.closest(".play")];
  const overflows = () => area.scrollHeight > area.clientHeight;
  latest.classList.remove("in-brief");
  screen.classList.remove("long-log");
  latest.classList.toggle("in-brief", overflows());
  screen.classList.toggle("long-log", overflows());
}

addEventListener("resize", fitLog);

/** Before the first move, the log's place tells how to read a card. */
function cardKey() {
  const rows = [
    ["coral", _("what it costs you")],
    ["points", _("its points")],
    ["level", _("the level that it needs")],
    ["play", _("its price to play, once it is in your hand")],
  ];
  const timings = [
    ["on-play", _("once, when you play this card")],
    ["ongoing", _("while this card is in play")],
    ["each-turn", _("at the start of each of your turns")],
  ];
  const row = ([sign, words]) => h("li", { class: `key-${sign}` }, icon(sign), words);
  return [
    h("b.round", _("Reading a card")),
    h("ul.card-key", rows.map(row), h("li", gainTag(3), _("what you would score now"))),
    hasSidePanels() && [h("b.round", _("An ability works")), h("ul.card-key", timings.map(row))],
  ];
}

function wholeLog({ log, latest }) {
  const entry = (turn, index) => {
    const endsRound = log[index + 1]?.round !== turn.round;
    return h(
      "li",
      { class: index >= log.length - latest && "fresh", "data-key": index },
      endsRound && h("span.round", _("Round {n}", { n: turn.round })),
      inWords(turn),
    );
  };
  return h("ol.log-turns", { reversed: true }, log.map(entry).reverse());
}

function inWords({ seat, text, headlines }) {
  const pictures = headlines.filter((one) => one.picture).map(thumbnail);
  return h("span.told", seatToken(seat), h("span.text", text), h("span.shown", pictures));
}

function inBrief(turn) {
  const figure = (number, sign, look) =>
    number !== 0 && h("b", { dir: "ltr", class: look }, signed(number), icon(sign));
  const headlines = turn.headlines.map(({ verb, name }) => [verbName(verb), name].join(" ").trim());
  const isHurt = turn.points_lost + turn.corals_lost > 0;
  return h(
    "span.brief",
    seatToken(turn.seat),
    h("span", headlines.join(_(", "))),
    figure(turn.points, "points"),
    isHurt && h("span.hurt", _("you:")),
    figure(-turn.points_lost, "points", "hurt"),
    figure(-turn.corals_lost, "coral", "hurt"),
  );
}
