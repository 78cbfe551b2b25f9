// One puzzle on the board. The server keeps nothing of it: each request names the moves so far.

import { adviceView } from "./advice.js";
import { post } from "./api.js";
import { panel } from "./board.js";
import { closeDialog, openDialog } from "./dialog.js";
import { announce, complain, focusOn, hasSidePanels } from "./display.js";
import { button, h, sentence } from "./dom.js";
import { Explorer } from "./explorer.js";
import { _ } from "./i18n.js";
import { showPosition } from "./position.js";

export class PuzzleScreen {
  left = false;
  state = null;
  moves = [];
  isWaiting = false;
  wasShown = false;
  showDetour = null;

  constructor(id) {
    this.ask = (fields) => post(`puzzles/${id}`, fields);
  }

  leave() {
    this.left = true;
  }

  async start() {
    this.state = await this.ask({});
    this.redraw();
    announce(this.state.task);
  }

  async answer(moves, fields = {}) {
    if (this.isWaiting) return;
    closeDialog();
    this.isWaiting = true;
    this.redraw();
    const state = await this.ask({ moves, was_shown: this.wasShown, ...fields }).catch(complain);
    this.isWaiting = false;
    if (state) [this.state, this.moves] = [state, moves];
    this.wasShown ||= state?.outcome?.result === "shown";
    this.redraw();
    if (!state || this.left) return;
    announce(this.heading());
    if (state.outcome && !hasSidePanels()) this.openOutcome();
    else focusOn("prompt");
  }

  redraw() {
    if (this.left || !this.state) return;
    if (this.showDetour) this.showDetour();
    else showPosition(this.state, this.view());
  }

  heading() {
    const { outcome, prompt } = this.state;
    if (!outcome) return prompt;
    return { solved: _("Solved"), missed: _("Not quite"), shown: _("The answer") }[outcome.result];
  }

  view() {
    const { title, task, outcome, tags, is_solved: isSolved } = this.state;
    const undo = () => this.answer(this.moves.slice(0, -1));
    return {
      title,
      name: "puzzle",
      revision: `${title} ${this.moves} ${outcome?.result}`,
      make: ({ move }) => this.answer([...this.moves, move]),
      heading: this.heading(),
      isBusy: this.isWaiting,
      news: [
        h(
          "p.row",
          h("b", title),
          tags.map((tag) => h("span.badge.quiet", sentence(tag))),
          isSolved && h("span.badge", _("Solved")),
        ),
        h("p.notice", task),
      ],
      panels: () => [
        outcome && panel("coach", _("Coach"), this.outcomeView()),
        this.sourcePanel(),
      ],
      actions: outcome && this.onward(),
      tools: [
        !outcome && button("undo", _("Undo"), undo, { disabled: !this.moves.length }),
        !outcome && this.revealButton(),
        h("a.button", { href: "#/puzzles", "data-key": "puzzles" }, _("All puzzles")),
      ],
    };
  }

  revealButton() {
    return button("reveal", _("Show the answer"), () => this.answer([], { reveal: true }));
  }

  onward() {
    const { outcome, next } = this.state;
    const isMissed = outcome.result === "missed";
    const link = { href: next ? `#/puzzles/${next}` : "#/puzzles", "data-key": "next" };
    return [
      button("again", _("Try again"), () => this.answer([]), { class: isMissed && "primary" }),
      isMissed && this.revealButton(),
      h("a.button", { ...link, class: !isMissed && "primary" }, _("Next puzzle")),
    ];
  }

  openOutcome() {
    openDialog(this.heading(), h("div.row", this.onward()), this.outcomeView());
  }

  outcomeView() {
    const { outcome, review } = this.state;
    const { advice, verdict } = outcome;
    const show = (option) => this.explorer().showLine(option);
    const name = review ? _("Played") : _("The obvious turn");
    const options = advice?.options.map((one) => (one.is_best ? one : { ...one, name, is_idea: false }));
    return [
      verdict && h("p.verdict", verdict),
      advice && adviceView({ standing: advice.standing, options }, null, show),
    ];
  }

  sourcePanel() {
    const { source, review, log, tally, told } = this.state;
    const file = `data:text/plain;charset=utf-8,${encodeURIComponent(log)}`;
    return panel(
      "source",
      _("The game that it comes from"),
      h("p", source),
      !this.state.outcome && told.map((line) => h("p.label", line)),
      review
        ? h("a.button", { href: `#/${review}` }, _("See it in the review"))
        : h("a.button", { href: file, download: "aquatica-puzzle.txt" }, _("Download the game so far")),
      h("p.label", tally),
    );
  }

  explorer() {
    return new Explorer({
      ask: (explore) => this.ask({ explore }),
      detour: (show) => {
        this.showDetour = show;
        closeDialog();
        this.redraw();
      },
      exit: _("Back to the puzzle"),
    });
  }
}
