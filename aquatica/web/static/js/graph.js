// The graph of chances. The server draws it; this adds the cursor and the clicks.

import { h, interactive, svg } from "./dom.js";

const OUTSIDE_SVG = new Set(["figure", "figcaption", "span", "bdi"]);

function build([tag, attributes, text, ...children]) {
  const classes = attributes.class?.split(" ");
  const make = OUTSIDE_SVG.has(tag) ? h : svg;
  return make(tag, { ...attributes, class: classes }, text, children.map(build));
}

/** A click calls `goTo(entry)`. `current` is the moment on the screen, if there is one. */
export function graph({ figure: tree, graph: moments }, goTo, current) {
  const figure = build(tree);
  const turns = Math.max(1, moments.length - 1);
  const plot = figure.querySelector(".plot");
  if (current) {
    const x = `${(100 * current.turn) / turns}%`;
    plot.prepend(svg("line.cursor", { x1: x, x2: x, y2: "100%" }));
    plot.querySelector(`[data-entry="${current.entry}"]`)?.classList.add("chosen");
    const keys = figure.querySelectorAll(".key");
    current.chances?.forEach((chance, seat) => keys[seat].append(" ", h("b", chance)));
  }
  interactive.add(figure);
  figure.onclick = (event) => {
    event.preventDefault();
    const mark = event.target.closest("[data-entry]");
    if (mark) return goTo(Number(mark.dataset.entry));
    const axis = event.currentTarget.querySelector(".plot > line[stroke]");
    const { left, width } = axis.getBoundingClientRect();
    const turn = Math.round((turns * (event.clientX - left)) / width);
    return goTo(moments[Math.max(0, Math.min(moments.length - 1, turn))].entry);
  };
  return figure;
}
