// The coach's panel: hints with their chances, and what can be told of the other hands.

import { panel } from "./board.js";
import { button, h } from "./dom.js";
import { _ } from "./i18n.js";

export function coachPanel(session, ...more) {
  const { answer, state } = session;
  return panel(
    "coach",
    _("Coach"),
    h(
      "div.row",
      button("opponents", _("Other hands"), () => session.consult("opponents"), { class: "small" }),
      h("a.button.small", { href: `#/${state.address}/review` }, _("Review")),
      more,
    ),
    answer?.waiting && h("p.waiting", _("The coach is thinking...")),
    answer?.waiting && slowNote("slow coach"),
    answer?.options && adviceView(answer, (option) => session.make(option, { advised: true })),
    answer?.hands?.map(({ name, sentences }) => [
      h("h3", name),
      h(
        "ul.plain",
        sentences.map((line) => h("li", line)),
      ),
    ]),
  );
}

/** The style sheet shows it only once it has been there, with this `key`, for some seconds. */
export function slowNote(key) {
  const text = _("The first game on a computer compiles the bots. That takes about half a minute.");
  return h("p.slow", { "data-key": key }, text);
}

export function adviceView({ verdict, options }, make) {
  const rows = options.map((option, index) => optionView(option, index, make));
  return h("div.advice", h("p.verdict", verdict), h("ol.options", rows));
}

function optionView(option, index, make) {
  const low = Math.max(0, option.win - option.uncertainty);
  const high = Math.min(1, option.win + option.uncertainty);
  return h(
    "li.option",
    option.is_idea && h("span.badge", _("Your idea")),
    h("p.turn", option.turn),
    h("span.rail.chance", { "--share": option.win, "--low": low, "--high": high }),
    h(
      "p.odds",
      h("b", _("{chance} to win", { chance: option.chance })),
      h("span", option.give_or_take),
      h("span", _("margin {n}", { n: option.margin })),
      option.too_close && h("span", _("too close to call")),
    ),
    h("p.reason", option.reason),
    button(`option ${index}`, _("Choose"), () => make(option), {
      class: "small",
      "aria-label": _("Choose: {move}", { move: option.label }),
    }),
  );
}
