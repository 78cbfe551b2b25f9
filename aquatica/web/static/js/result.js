// The end of a game: who won, and each score source by source.

import { button, h } from "./dom.js";
import { _ } from "./i18n.js";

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

export function resultPanel(session) {
  const { board, address } = session.state;
  const { seats, result } = board;
  const zoneTotal = (index) => (seat) =>
    seat.zones[index].cards.reduce((sum, id) => sum + seat.points[id], 0);
  const sources = [
    [_("Creatures"), zoneTotal(0)],
    [_("Buildings"), zoneTotal(1)],
    [_("Spells"), zoneTotal(2)],
    [_("Level"), (seat) => seat.level],
    [_("Marker"), (seat) => seat.marker],
    [_("Score"), (seat) => seat.score],
  ];
  return h(
    "section.result.panel",
    { "aria-labelledby": "result" },
    h("p.label", _("Game over")),
    h("h2", { id: "result", "data-key": "result", tabindex: -1 }, result.verdict),
    h("p", result.ending),
    figures(
      seats.map((seat) => seat.name),
      sources.map(([title, read]) => [title, seats.map(read)]),
    ),
    h(
      "div.row",
      h("a.button.primary", { href: `#/${address}/review` }, _("Review the game")),
      button("undo", _("Undo"), () => session.act("undo")),
    ),
  );
}
