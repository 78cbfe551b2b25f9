// The end of a game: who won, and each score built up source by source.

import { cardFace } from "./card.js";
import { h, icon } from "./dom.js";
import { _ } from "./i18n.js";
import { seatToken, zoneName } from "./seat.js";

const BEST_CARDS = 5;
const STAGES_BEFORE_COUNTING = 2; // the last card lands first; result.css waits as long

export function figures(names, rows) {
  const head = h(
    "tr",
    h("td"),
    names.map((name) => h("th", { scope: "col" }, name)),
  );
  const body = rows.map(([title, values]) =>
    h(
      "tr",
      h("th", { scope: "row" }, title),
      values.map((value) => h("td", value)),
    ),
  );
  return h("table.figures", h("thead", head), h("tbody", body));
}

function sources(seat) {
  const total = (cards) => cards.reduce((sum, id) => sum + seat.points[id], 0);
  return [
    ...seat.zones.map(({ kind, cards }) => [kind, zoneName(kind), total(cards)]),
    ["level", _("Level"), seat.level],
    ["points", _("Marker"), seat.marker],
  ];
}

/** It lies over the board. `actions` are the ways on from here. */
export function resultView({ board, cards }, ...actions) {
  const { winners, ending } = board.result;
  const hasWon = (seat) => winners.includes(seat.seat); // by resignation, with fewer points
  const ranked = [...board.seats].sort((a, b) => hasWon(b) - hasWon(a) || b.score - a.score);
  const top = Math.max(1, ...ranked.map((seat) => seat.score));
  const look = [winners.includes(board.seat) && "won", board.seats.length > 2 && "crowded"];
  const key = sources(board.seats[0]).map(([sign, name]) =>
    h("li", { class: `from-${sign}` }, icon(sign), name),
  );
  return h(
    "section.result",
    { "aria-labelledby": "result", class: look },
    bestCards(ranked[0], cards),
    h("h2", { id: "result", "data-key": "result", tabindex: -1 }, icon("crown"), headline(board)),
    h("p.why", ending),
    h(
      "ul.totals",
      ranked.map((seat) => scoreBar(seat, top, hasWon(seat))),
    ),
    h("ul.sources", { "aria-hidden": "true" }, key),
    h("div.row", actions),
  );
}

function headline({ result, seat, seats }) {
  if (result.winners.length > 1) return _("A shared win");
  const [winner] = result.winners;
  return winner === seat ? _("You win!") : _("{name} wins", seats[winner - 1]);
}

/** The winner's highest scorers, with what they scored, and the best in the middle. */
function bestCards({ points }, cards) {
  const best = Object.keys(points).sort((a, b) => points[b] - points[a]);
  const card = (id, rank) => {
    const place = Math.ceil(rank / 2) * (rank % 2 ? -1 : 1);
    const look = { class: `theme-${cards[id].theme}`, "--place": place };
    return h("div.piece.card", look, cardFace({ ...cards[id], points: points[id], scoring: null }));
  };
  return h("div.fan", { "aria-hidden": "true" }, best.slice(0, BEST_CARDS).map(card));
}

function scoreBar(seat, top, isWinner) {
  const stages = Array(STAGES_BEFORE_COUNTING + 1).fill(0);
  const parts = sources(seat).map(([sign, name, points], stage) => {
    stages.push(stages.at(-1) + points);
    const size = { "--share": points / top, "--digits": String(points).length };
    const look = { class: `from-${sign}`, title: name, "--stage": stage, ...size };
    return points > 0 && h("span.part", look, icon(sign), h("span.unseen", `${name}: `), points);
  });
  const tally = {
    "data-tally": `total ${seat.seat}`,
    "data-value": seat.score,
    "data-stages": stages.join(" "),
  };
  return h(
    "li",
    { class: isWinner && "winner" },
    h("span.who", seatToken(seat.seat), h("span", seat.name)),
    h("span.bar", parts),
    h("b.total", tally, seat.score),
  );
}
