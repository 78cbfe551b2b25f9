// The chance to win through a game. Each seat has a dash of its own, as well as a colour.

import { h, svg } from "./dom.js";
import { _ } from "./i18n.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 130, 38, 348, 12, 110];
const MARK_RADIUS = 8;
const MOST_ROUND_LABELS = 8;

/** A click calls `goTo(turn)`, or on a marked decision `open(decision)`. */
export function graph({ graph: moments, names, decisions }, current, chosen, goTo, open) {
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
  const taken = [];
  const marks = decisions.map((decision) => {
    const [cx, cy] = freePlace(taken, x(decision.turn - 0.5), y(decision.win[decision.seat - 1]));
    return svg(
      `g.mark.${decision.mark}`,
      { onclick: () => open(decision), class: decision === chosen && "chosen" },
      svg("title", decision.headline),
      svg("circle", { cx, cy, r: MARK_RADIUS }),
      svg("text", { x: cx, y: cy + 3.5 }, decision.sign),
    );
  });
  const cursor = svg("path.cursor", {
    d: `M${x(chosen ? current + 0.5 : current)} ${TOP}V${BOTTOM}`,
  });
  const frame = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "group",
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
      h("b", (chosen ?? moments[current]).chances[seat]),
    ),
  );
  return [svg("svg.graph", frame, grid, rounds, lines, cursor, strips, marks), h("ul.keys", keys)];
}

/** The place nearest to (x, y), above or below if it can be, where a mark hides no other. */
function freePlace(taken, x, y) {
  const size = 2 * MARK_RADIUS;
  const steps = [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6];
  const places = steps.flatMap((across) =>
    steps.map((down) => [x + across * size, y + down * size]),
  );
  const isFree = ([a, b]) =>
    b >= MARK_RADIUS &&
    b <= BOTTOM &&
    a >= LEFT &&
    a <= RIGHT &&
    taken.every(([c, d]) => Math.hypot(a - c, b - d) >= size - 0.5);
  taken.push(places.find(isFree) ?? [x, y]);
  return taken.at(-1);
}
