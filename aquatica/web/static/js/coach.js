// The coach's panel: hints about the live game, and what can be told of the other hands.

import { adviceView } from "./advice.js";
import { panel } from "./board.js";
import { hasSidePanels } from "./display.js";
import { button, h } from "./dom.js";
import { Explorer } from "./explorer.js";
import { _ } from "./i18n.js";

export function coachPanel(screen, ...more) {
  const { state } = screen;
  const tryTurn = () => screen.asHelp(() => explorerOf(screen).tryTurn());
  const mayReview = state.board.result || !state.is_shared;
  return panel(
    "coach",
    _("Coach"),
    hasSidePanels() && answerView(screen),
    h(
      "div.row",
      screen.isOwnMove && button("try", _("Try a turn"), tryTurn),
      state.board.seat > 0 &&
        button("opponents", _("Other hands"), () => screen.consult("opponents")),
      mayReview && h("a.button", { href: `#/${state.address}/review` }, _("Review")),
      more,
    ),
  );
}

export function answerView(screen) {
  const { answer } = screen;
  const choose = (option) => screen.follow(option.line);
  const show = (option) => explorerOf(screen).showLine(option);
  return [
    answer?.waiting && h("p.waiting", _("The coach is thinking...")),
    answer?.waiting && slowNote("slow coach"),
    answer?.options && adviceView(answer, choose, show),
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

function explorerOf(screen) {
  const { revision } = screen.state;
  return new Explorer({
    ask: (fields) => screen.send("coach/explore", fields),
    detour: (show) => screen.state.revision === revision && screen.detour(show),
    exit: _("Back to the game"),
  });
}
