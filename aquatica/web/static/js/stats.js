// Progress: the rating over time, every game, and the mistakes that cost most.

import { get } from "./api.js";
import { panel } from "./board.js";
import { draw } from "./display.js";
import { button, h, sentence, svg } from "./dom.js";
import { _, language } from "./i18n.js";
import { figures } from "./result.js";

const GAMES_AT_A_TIME = 20;
const RATING_STEP = 100;
const MOST_TICKS = 5;

export class StatsScreen {
  left = false;
  listed = GAMES_AT_A_TIME;

  leave() {
    this.left = true;
  }

  async start() {
    do {
      this.stats = await get("stats");
      this.redraw();
    } while (this.stats.progress && !this.left);
  }

  redraw() {
    if (this.stats && !this.left) draw(this.view());
  }

  view() {
    const { levels, games, mistakes, damaged, progress } = this.stats;
    const rated = games.filter((game) => game.rating);
    const bar = progress && { max: progress.total, value: progress.done };
    return h(
      "div.page",
      h("h1", _("Your progress")),
      panel(
        "rating",
        _("Rating"),
        h("p", this.stats.rating_text),
        rated.length > 0 && ratingChart(rated),
        h("p.label", this.stats.levels_note),
      ),
      damaged.length > 0 &&
        h("p.complaint", _("These saved games cannot be read: {files}", { files: damaged.join(", ") })),
      games.length > 0 &&
        panel(
          "mistakes",
          _("The mistakes that cost most"),
          bar && h("progress", { ...bar, "aria-label": _("Reviewing") }),
          h("ul.listed.plain", mistakes.map(mistakeView)),
          h("a.button.primary", { href: "#/puzzles" }, _("Puzzles")),
        ),
      games.length > 0 && this.gamesPanel(games),
      levels.length > 0 && panel("results", _("Results"), levelsTable(levels)),
      h("a.button", { href: "#/" }, _("Your games")),
    );
  }

  gamesPanel(games) {
    const more = () => {
      this.listed += GAMES_AT_A_TIME;
      this.redraw();
    };
    return panel(
      "history",
      _("Games"),
      h("ul.listed.plain", games.slice(-this.listed).reverse().map(gameView)),
      games.length > this.listed && button("older", _("Older games"), more),
    );
  }
}

const dayOf = ({ time }) => new Date(1000 * time).toLocaleDateString(language, { dateStyle: "medium" });

const opponentOf = ({ opponent_name: name, players }) =>
  players > 2 ? _("{name}, {n} players", { name, n: players }) : name;

/** A dot for each rated game, in a band that holds the true rating most likely. */
function ratingChart(games) {
  const ratings = games.map((game) => game.rating);
  const low = Math.floor(Math.min(...ratings.map((one) => one.low)) / RATING_STEP) * RATING_STEP;
  const span = Math.max(...ratings.map((one) => one.high)) - low;
  const step = RATING_STEP * Math.ceil(span / RATING_STEP / (MOST_TICKS - 1));
  const ticks = Array.from({ length: Math.ceil(span / step) + 1 }, (unused, n) => low + n * step);
  const x = (index) => (100 * (index + 0.5)) / games.length;
  const y = (rating) => 100 - (100 * (rating - low)) / (ticks.at(-1) - low);
  const curve = (key) => [
    `0,${y(ratings[0][key])}`,
    ...ratings.map((one, index) => `${x(index)},${y(one[key])}`),
    `100,${y(ratings.at(-1)[key])}`,
  ];
  const grid = ticks.map((tick) => [
    svg("line.grid", { x2: "100%", y1: `${y(tick)}%`, y2: `${y(tick)}%` }),
    svg("text", { x: -21, y: `${y(tick)}%`, dy: 4 }, tick),
  ]);
  const dots = games.map((game, index) =>
    svg(
      `circle.${game.result}`,
      { cx: `${x(index)}%`, cy: `${y(game.rating.value)}%`, r: games.length > 40 ? 2.5 : 4.5 },
      svg("title", [dayOf(game), opponentOf(game), game.result_text, game.rating.value].join(" · ")),
    ),
  );
  const frame = { role: "img", "aria-label": _("Your rating after each rated game") };
  return h(
    "figure.graph",
    svg(
      "svg.plot.ratings",
      frame,
      grid,
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("polygon", { points: [...curve("high"), ...curve("low").reverse()].join(" ") }),
        svg("polyline", { points: curve("value").slice(1, -1).join(" ") }),
      ),
      dots,
    ),
    h("div.days", h("bdi", dayOf(games[0])), h("bdi", dayOf(games.at(-1)))),
    h("figcaption.label", _("After each rated game. A full dot is a win, and the band is the likely range.")),
  );
}

function gameView(game) {
  const { address, result, scores, seat, rating, note, points_lost: lost } = game;
  const best = Math.max(...scores.filter((score, index) => index !== seat - 1));
  const facts = [
    dayOf(game),
    result !== "left" && scores.length > 0 && _("{own} to {other}", { own: scores[seat - 1], other: best }),
    lost !== null && _("{n} points lost a turn", { n: lost.toFixed(1) }),
  ];
  const place = result === "left" ? address : `${address}/review`;
  return h(
    "li",
    h(
      "a",
      { href: address && `#/${place}` },
      h("span.badge", { class: result !== "won" && "quiet" }, sentence(game.result_text)),
      h(
        "span.about",
        h("b", sentence(opponentOf(game))),
        h("span.label", facts.filter(Boolean).join(_(", "))),
        note && h("span.label", sentence(note)),
      ),
      rating && h("b", { title: _("Rating") }, rating.value),
    ),
  );
}

const mistakeView = ({ title, text, address, entry }) =>
  h(
    "li",
    h(
      "a",
      { href: `#/${address}/review/${entry}` },
      h("span.about", h("b", sentence(title)), h("span.label", text)),
      h("span.badge.quiet", _("See an example")),
    ),
  );

function levelsTable(levels) {
  const titles = [_("Rating"), _("Players"), _("Games"), _("Wins"), _("With help")];
  const rows = levels.map((row) => [
    row.name,
    [row.rating ?? "–", row.players, row.games, Math.round(10 * row.wins) / 10, row.helped],
  ]);
  return figures(titles, rows);
}
