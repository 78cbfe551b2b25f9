// Looking ahead on the board: stepping through a line, and trying turns of one's own from any point.

import { adviceView } from "./advice.js";
import { panel } from "./board.js";
import { closeDialog, openDialog } from "./dialog.js";
import { announce, complain, hasSidePanels } from "./display.js";
import { button, h, sentence } from "./dom.js";
import { _ } from "./i18n.js";
import { showPosition } from "./position.js";

/**
 * A visit is a place that Back returns to. It has the `moves` that lead to it; and either the
 * `steps` of a line, of which `shown` are made, or the moves that were `tried`, and an `answer`.
 */
export class Explorer {
  visits = [];
  wanted = null; // answers may come out of order

  /** `ask(fields)` is the server; `detour(show)` takes over the screen, or with null gives it back. */
  constructor({ ask, detour, exit }) {
    Object.assign(this, { ask, detour, exit });
  }

  get visit() {
    return this.visits.at(-1);
  }

  /** The moves that lead to the point on the screen, less those being tried. */
  get way() {
    return this.visit ? wayTo(this.visit) : [];
  }

  showLine({ steps, finish }) {
    return this.open([...this.visits, { moves: this.way, steps, finish, shown: 0, tried: [] }]);
  }

  tryTurn(tried = [], moves = this.way) {
    return this.open([...this.visits, { moves, tried }]);
  }

  change(fields) {
    return this.open([...this.visits.slice(0, -1), { ...this.visit, answer: null, ...fields }]);
  }

  async open(visits) {
    const visit = (this.wanted = visits.at(-1));
    closeDialog();
    const position = await this.ask({ moves: wayTo(visit), tried: visit.tried }).catch(complain);
    if (this.wanted !== visit) return;
    this.wanted = null;
    if (!position) return;
    this.visits = visits;
    visit.position = position;
    this.redraw();
    announce(this.heading());
    if (visit.tried.length && !position.moves.length && !visit.answer) await this.consult();
  }

  redraw() {
    this.detour(() => showPosition(this.visit.position, this.view()));
  }

  leave() {
    this.visits = [];
    this.wanted = null;
    this.detour(null);
  }

  back() {
    const { tried } = this.visit;
    if (tried.length > 1 || (tried.length && !this.visits.at(-2)?.steps)) {
      return this.change({ tried: tried.slice(0, -1) });
    }
    return this.visits.length > 1 ? this.open(this.visits.slice(0, -1)) : this.leave();
  }

  make({ move }) {
    const { steps, shown, tried } = this.visit;
    if (this.wanted) return;
    if (!steps) return this.change({ tried: [...tried, move] });
    return move === steps[shown]?.move ? this.change({ shown: shown + 1 }) : this.tryTurn([move]);
  }

  /** A judgement of what was tried, or else a hint. */
  async consult() {
    const { visit } = this;
    if (!visit.answer) {
      visit.isWaiting = true;
      this.redraw();
      const fields = { moves: this.way, tried: visit.tried, ask: "judgement" };
      visit.answer = await this.ask(fields).catch(complain);
      visit.isWaiting = false;
      if (this.visit !== visit) return;
      this.redraw();
    }
    if (!visit.answer) return;
    announce(visit.answer.verdict ?? visit.answer.options[0].turn);
    if (!hasSidePanels()) openDialog(_("Coach"), this.answerView());
  }

  answerView() {
    return adviceView(this.visit.answer, null, (option) => this.showLine(option));
  }

  heading() {
    const { steps, shown, position, answer, isWaiting } = this.visit;
    if (isWaiting) return _("The coach is thinking...");
    if (position.board.result) return position.board.result.verdict;
    if (steps?.[shown]) return _("Next: {move}", { move: steps[shown].text });
    if (steps) return _("The line ends here.");
    return position.prompt ?? answer?.verdict ?? _("The turn ends here.");
  }

  view() {
    const { steps, shown, tried, position, answer } = this.visit;
    const next = steps?.[shown]?.move;
    return {
      title: _("Looking ahead"),
      name: "exploring",
      revision: `${this.way} | ${tried}`,
      make: (move) => this.make(move),
      advised: next,
      marks: new Map(next ? [[next.split(" ")[1], _("Next")]] : []),
      heading: this.heading(),
      news: [
        steps ? this.stepsView() : h("p.notice", _("You are trying a turn. The game is untouched.")),
        steps && !next && this.visit.finish && h("p", this.visit.finish),
        position.is_later &&
          h("p.label", _("The others' turns are left out, and new cards stay face down.")),
        steps && position.moves.length > 0 && h("p.label", _("Make any move to try your own turn.")),
      ],
      panels:
        answer && hasSidePanels() ? () => panel("coach", _("Coach"), this.answerView()) : undefined,
      actions: !steps && this.nextTurnButton(),
      tools: [
        steps ? this.stepper() : button("back", _("Back"), () => this.back()),
        this.coachButton(),
        steps && this.visits.length > 1
          ? button("back", _("Back"), () => this.back())
          : button("exit", this.exit, () => this.leave()),
      ],
    };
  }

  coachButton() {
    const { tried, position, isWaiting } = this.visit;
    const disabled = isWaiting || !(tried.length || position.moves.length);
    const label = tried.length ? _("Judge it") : _("Hint");
    return button("judge", label, () => this.consult(), { disabled });
  }

  nextTurnButton() {
    const { tried, position } = this.visit;
    const { mover, seat } = position.board;
    const onward = () => this.tryTurn([], [...this.way, ...tried]);
    return mover && mover !== seat && button("next turn", _("Your next turn"), onward);
  }

  stepper() {
    const { steps, shown } = this.visit;
    const step = (key, label, to, look) =>
      button(key, label, () => this.change({ shown: to }), {
        disabled: to < 0 || to > steps.length,
        class: ["stepper", look],
      });
    return [step("earlier", _("Earlier"), shown - 1), step("later", _("Later"), shown + 1, "primary")];
  }

  /** A row for each turn of the line, with a button for each move. */
  stepsView() {
    const { steps, shown } = this.visit;
    const turns = [...new Set(steps.map((step) => step.turn))];
    const stepView = ({ text }, index) =>
      h(
        "button.step.stepper",
        {
          type: "button",
          class: index < shown && "made",
          "aria-current": index === shown && "step",
          "data-key": `step ${index}`,
          onclick: () => this.change({ shown: index }),
        },
        sentence(text),
      );
    const current = (steps[shown] ?? steps.at(-1)).turn;
    const rows = turns.map((turn) =>
      h(
        "li",
        { class: turn === current && "current" },
        h("b", turn ? _("Turn {n}", { n: turn + 1 }) : _("This turn")),
        steps.map((step, index) => step.turn === turn && stepView(step, index)),
      ),
    );
    return h("ol.steps", rows);
  }
}

const wayTo = ({ moves, steps = [], shown }) => [
  ...moves,
  ...steps.slice(0, shown).map((step) => step.move),
];
