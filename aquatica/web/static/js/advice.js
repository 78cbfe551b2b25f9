// The coach's answer: the gap first, then each turn with its reason and its plan.

import { button, h, icon, sentence } from "./dom.js";
import { _ } from "./i18n.js";

/** With `choose(option)` a turn can be played, and with `show(option)` be seen on the board. */
export function adviceView(advice, choose, show) {
  const { title, mark, standing, options, race = [], notes = [] } = advice;
  const [best, ...others] = options.map((option, index) => optionView(option, index, choose, show));
  const isOwnFirst = options[1]?.is_idea; // the title is about that turn
  return h(
    "div.advice",
    title && h("p.verdict", { class: mark }, sentence(title)),
    isOwnFirst ? [others, best] : [standing && standingView(standing), best],
    isOwnFirst && standing && standingView(standing),
    race.length > 0 && raceView(race),
    notes.map((note) => h("p.near", note)),
    !isOwnFirst && others,
  );
}

function standingView({ text, win, range }) {
  const bounds = { "--low": Math.max(0, win - range), "--high": Math.min(1, win + range) };
  return h("div.standing", h("p", text), h("span.rail.chance", { "--share": win, ...bounds }));
}

const raceView = (clocks) =>
  h(
    "ul.clocks.plain",
    { "aria-label": _("Race") },
    clocks.map((clock) => h("li", icon("flag"), h("span", clock))),
  );

function optionView(option, index, choose, show) {
  const { turn, gap, reason, is_idea: isIdea, is_best: isBest } = option;
  const name = option.name ?? (isIdea ? _("Your idea") : isBest ? _("Best") : _("Or"));
  const plan = planView(option);
  return h(
    "div.option",
    { class: index === 0 && "first" },
    h("p.turn", h("span.badge", { class: index > 0 && "quiet" }, name), " ", turn),
    gap && h("p.gives-up", gap),
    reason && h("p.reason", reason),
    h(
      "div.row",
      choose &&
        button(`option ${index}`, _("Choose"), () => choose(option), {
          class: index === 0 && "primary",
          "aria-label": _("Choose: {move}", { move: turn }),
        }),
      show &&
        option.steps.length > 0 &&
        button(`line ${index}`, _("Show on the board"), () => show(option)),
    ),
    plan && (index === 0 ? plan : h("details", h("summary", _("The plan after it")), plan)),
  );
}

function planView({ plan, finish }) {
  if (!plan.length) return finish && h("p.finish", finish);
  const titles = [_("your next turns"), _("corals"), _("how sure")];
  const rows = plan.map(({ text, ready, left, share, sure }) =>
    h(
      "tr",
      h("td", sentence(text)),
      h("td", h("span.budget", h("span", ready), icon("then"), h("span", left))),
      h("td", sure, h("span.rail", { "--share": share })),
    ),
  );
  const head = titles.map((title) => h("th", { scope: "col" }, title));
  return [
    h("table.plan", h("thead", h("tr", head)), h("tbody", rows)),
    finish && h("p.finish", finish),
  ];
}
