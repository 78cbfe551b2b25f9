// The chance to win through a game. Each seat has a dash of its own, as well as a colour.

import { h, svg } from "./dom.js";
import { _ } from "./i18n.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 200, 38, 328, 12, 176];
const MOST_ROUND_LABELS = 8;

/** A click calls `goTo(turn)`, or on a marked decision `open(decision)`. */
export function graph({ graph: moments, names, decisions }, current, goTo, open) {
  const turns = Math.max(1, moments.length - 1);
  const x = (turn) => LEFT + ((RIGHT - LEFT) * turn) / turns;
  const y = (win) => BOTTOM - (BOTTOM - TOP) * win;

  const grid = [0, 0.5, 1].map((win) => [
    svg("path.grid", { d: `M${LEFT} ${y(win)}H${RIGHT}` }),
    svg("text", { x: LEFT / 2, y: y(win) + 4 }, `${win * 100}%`),
  ]);
  const every = names.length * Math.ceil(turns / names.length / MOST_ROUND_LABELS);
  const rounds = moments.map(
    ({ round }, turn) => turn % every === 1 && svg("text", { x: x(turn), y: HEIGHT - 8 }, round),
  );
  const lines = names.map((name, seat) => {
    const points = moments.map(({ win }, turn) => `${x(turn)},${y(win[seat])}`).join(" ");
    return svg(`polyline.series.series-${seat + 1}`, { points });
  });
  const width = (RIGHT - LEFT) / turns;
  const strips = moments.map((moment, turn) => {
    const box = { x: x(turn) - width / 2, y: TOP, width, height: BOTTOM - TOP };
    return svg("rect.strip", { ...box, onclick: () => goTo(turn) });
  });
  const marks = decisions.map((decision) => {
    const [cx, cy] = [x(decision.turn), y(moments[decision.turn].win[decision.seat - 1])];
    return svg(
      `g.mark.${decision.mark}`,
      { onclick: () => open(decision) },
      svg("circle", { cx, cy, r: 8 }),
      svg("text", { x: cx, y: cy + 3.5 }, decision.sign),
    );
  });
  const cursor = svg("path.cursor", { d: `M${x(current)} ${TOP}V${BOTTOM}` });
  const frame = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": _("Chance to win"),
  };
  const keys = names.map((name, seat) =>
    h(
      "li",
      svg(
        "svg.key",
        { viewBox: "0 0 28 8", "aria-hidden": "true" },
        svg(`path.series.series-${seat + 1}`, { d: "M0 4H28" }),
      ),
      h("span", name),
      h("b", moments[current].chances[seat]),
    ),
  );
  return [svg("svg.graph", frame, grid, rounds, lines, cursor, strips, marks), h("ul.keys", keys)];
}
