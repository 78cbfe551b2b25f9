// Results, the rating, losses over time, and the mistakes that cost most.

import { get } from "./api.js";
import { panel } from "./board.js";
import { awaitJob, draw } from "./display.js";
import { h, svg } from "./dom.js";
import { _, language } from "./i18n.js";
import { figures } from "./result.js";

const [WIDTH, HEIGHT, LEFT, BOTTOM] = [340, 130, 40, 120];

const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;

export class StatsScreen {
  left = false;

  leave() {
    this.left = true;
  }

  async start() {
    const stats = await awaitJob(this, _("Reviewing"), () => get("stats"));
    if (stats) draw(view(stats));
  }
}

function view({ levels, games, mistakes, rating_text: rating }) {
  const titles = [_("Rating"), _("Players"), _("Games"), _("Wins"), _("With help")];
  const rows = levels.map((row) => [
    row.name,
    [row.rating ?? "–", row.players, row.games, Math.round(10 * row.wins) / 10, row.helped],
  ]);
  const note = _(
    "Lower is better. A hollow bar is a game with a hint or an undo, which is not rated.",
  );
  return h(
    "div.page",
    h("h1", _("Your progress")),
    panel("results", _("Results"), h("p", rating), rows.length > 0 && figures(titles, rows)),
    games.length > 0 && panel("losses", _("Loss per decision"), losses(games), h("p.label", note)),
    mistakes.length > 0 &&
      panel("mistakes", _("The mistakes that cost most"), h("ul.plain", mistakes.map(mistake))),
    h("a.button.primary", { href: "#/puzzles" }, _("Puzzles")),
  );
}

function losses(games) {
  const most = Math.max(0.01, ...games.map((game) => game.mean_loss));
  const y = (loss) => BOTTOM - ((BOTTOM - 10) * loss) / most;
  const width = Math.min(30, (WIDTH - LEFT) / games.length);
  const grid = [0, most / 2, most].map((loss) => [
    svg("path.grid", { d: `M${LEFT} ${y(loss)}H${WIDTH}` }),
    svg("text", { x: LEFT / 2, y: y(loss) + 4 }, percent(loss, 1)),
  ]);
  const bars = games.map(({ address, opponent, time, mean_loss: loss, was_helped: helped }, n) => {
    const day = new Date(1000 * time).toLocaleDateString(language);
    const label = `${day}, ${opponent}: ${percent(loss, 1)}`;
    const box = { x: LEFT + n * width + 2, y: y(loss), width: width - 4, height: BOTTOM - y(loss) };
    const link = { href: `#/${address}/review`, "aria-label": label };
    return svg(
      "a",
      link,
      svg("title", label),
      svg("rect.bar", { ...box, class: helped && "helped" }),
    );
  });
  return svg("svg.graph", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group" }, grid, bars);
}

function mistake({ title, count, loss, address, entry }) {
  const text = _("{count} in all, costing {loss} of a win", { count, loss: percent(loss) });
  return h(
    "li.row.mistake-kind",
    h("span", h("b", title), h("br"), h("span.label", text)),
    h("a.button", { href: `#/${address}/review/${entry}` }, _("See an example")),
  );
}
