// The end of a game: who won, and each score source by source.

import { panel } from "./board.js";
import { hasSidePanels } from "./display.js";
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

export function resultDock(screen) {
  const { board, address, can_undo: canUndo } = screen.state;
  return h(
    "section.dock.result",
    { "aria-labelledby": "result" },
    h("h2.prompt", { id: "result", "data-key": "result", tabindex: -1 }, board.result.verdict),
    h(
      "div.plain-moves",
      h("a.button.primary", { href: `#/${address}/review` }, _("Review the game")),
    ),
    h(
      "div.tools",
      button("undo", _("Undo"), () => screen.undo(), { disabled: !canUndo }),
      !hasSidePanels() && button("more", _("More"), () => screen.openPanels()),
    ),
  );
}

export function scorePanel({ seats }) {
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
  const names = seats.map((seat) => seat.name);
  const rows = sources.map(([title, read]) => [title, seats.map(read)]);
  return panel("scores", _("Game over"), figures(names, rows));
}
