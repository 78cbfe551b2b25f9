// The coach's panel: hints with their chances, and what can be told of the other hands.

import { panel } from "./board.js";
import { hasSidePanels } from "./display.js";
import { button, h } from "./dom.js";
import { _ } from "./i18n.js";

export function coachPanel(screen, ...more) {
  const { state } = screen;
  const mayReview = state.board.result || !state.is_shared;
  return panel(
    "coach",
    _("Coach"),
    hasSidePanels() && answerView(screen),
    h(
      "div.row",
      state.board.seat > 0 &&
        button("opponents", _("Other hands"), () => screen.consult("opponents")),
      mayReview && h("a.button", { href: `#/${state.address}/review` }, _("Review")),
      more,
    ),
  );
}

export function answerView(screen) {
  const { answer } = screen;
  return [
    answer?.waiting && h("p.waiting", _("The coach is thinking...")),
    answer?.waiting && slowNote("slow coach"),
    answer?.options && adviceView(answer, (option) => screen.follow(option.line)),
    answer?.hands?.map(({ name, sentences }) => [
      h("h3", name),
      h(
        "ul.plain",
        sentences.map((line) => h("li", line)),
      ),
    ]),
  ];
}

/** The style sheet shows it only once it has been there, with this `key`, for some seconds. */
export function slowNote(key) {
  const text = _("The first game on a computer compiles the bots. That takes about half a minute.");
  return h("p.slow", { "data-key": key }, text);
}

/** The best turn comes first, and stands out. With no `follow`, none can be chosen. */
export function adviceView({ verdict, options, notes = [] }, follow) {
  const sorted = options.toSorted((a, b) => Boolean(a.is_idea) - Boolean(b.is_idea));
  return h(
    "div.advice",
    h("p.verdict", verdict),
    notes.map((note) => h("p.near", note)),
    h(
      "ol.options",
      sorted.map((option, index) => optionView(option, index, follow)),
    ),
  );
}

function optionView(option, index, follow) {
  const low = Math.max(0, option.win - option.uncertainty);
  const high = Math.min(1, option.win + option.uncertainty);
  const chance = option.proven
    ? _("Proven: {result}", { result: option.chance })
    : _("{chance} to win", { chance: option.chance });
  return h(
    "li.option",
    option.is_idea && h("span.badge.quiet", _("Your idea")),
    h("p.turn", option.turn),
    h("span.rail.chance", { "--share": option.win, "--low": low, "--high": high }),
    h(
      "p.odds",
      h("b", chance),
      h("span", option.give_or_take),
      h("span", _("margin {n}", { n: option.margin })),
      option.too_close && !option.proven && h("span", _("too close to call")),
    ),
    h("p.reason", option.reason),
    follow &&
      button(`option ${index}`, _("Choose"), () => follow(option), {
        class: index === 0 && "primary",
        "aria-label": _("Choose: {move}", { move: option.turn }),
      }),
  );
}
