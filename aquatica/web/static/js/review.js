// Going over a game: its story and graph, which fill in, and the board at any moment.

import { adviceView } from "./advice.js";
import { get, post } from "./api.js";
import { panel } from "./board.js";
import { slowNote } from "./coach.js";
import { closeDialog, openDialog } from "./dialog.js";
import { announce, complain, draw, hasSidePanels } from "./display.js";
import { button, code, h } from "./dom.js";
import { Explorer } from "./explorer.js";
import { graph } from "./graph.js";
import { _ } from "./i18n.js";
import { showPosition } from "./position.js";
import { figures } from "./result.js";

export class ReviewScreen {
  left = false;
  review = { progress: { done: 0, total: 1 } };
  state = null; // the position on the board, unless the story is shown
  showDetour = null;

  /** With an `entry` it opens on the board there, and else on the story. */
  constructor(address, entry) {
    this.address = address;
    this.entry = Number.isInteger(entry) ? entry : null;
  }

  leave() {
    this.left = true;
  }

  async start() {
    const { revision, stake, hand_over: isCurtained, help_costs: costs } = await get(this.address);
    if (isCurtained) return location.replace(`#/${this.address}`);
    this.ask = (fields) => post(`${this.address}/review`, { revision, ...fields });
    if (!costs) return this.fillIn();
    const accept = () => this.fillIn().catch(complain);
    const choices = [button("help", _("Take the help"), accept), this.wayBack("primary")];
    if (!this.left) draw(h("div.curtain.panel", h("h1", stake), choices));
  }

  wayBack(look) {
    return h("a.button", { href: `#/${this.address}`, class: look }, _("Back to the game"));
  }

  async fillIn() {
    if (this.entry !== null) this.state = await this.ask({ entry: this.entry });
    do {
      this.review = await this.ask({});
      const isNewlyJudged = this.decisionAt(this.entry) && !this.state?.judgement;
      if (isNewlyJudged) await this.goTo(this.entry);
      else if (!this.showDetour) this.redraw();
    } while (this.review.progress && !this.left);
  }

  decisionAt(entry) {
    return this.review.decisions?.find((one) => one.entry === entry);
  }

  async goTo(entry) {
    this.entry = entry;
    const position = await this.ask({ entry }).catch(complain);
    if (!position || this.entry !== entry) return;
    this.state = position;
    this.redraw();
    announce(this.decisionAt(entry)?.headline ?? position.told);
  }

  redraw() {
    if (this.left) return;
    if (this.showDetour) this.showDetour();
    else if (this.state && this.review.graph) showPosition(this.state, this.boardView());
    else draw(this.storyView());
  }

  storyView() {
    const { progress, story, names, summary, legend, swings } = this.review;
    const open = (entry) => (location.hash = `#/${this.address}/review/${entry}`);
    const hasGraph = Boolean(this.review.graph);
    return h(
      "div.page.review",
      h("h1", _("Review of a game of Aquatica")),
      panel(
        "story",
        _("The story of the game"),
        progress ? progressView(progress, hasGraph) : story.map((line) => h("p", line)),
      ),
      hasGraph && [
        panel(
          "chances",
          _("Chance to win, round by round"),
          graph(this.review, open),
          h(
            "div.row",
            button("board", _("Go through the game"), () => open(0), { class: "primary" }),
            this.wayBack(),
          ),
        ),
        this.decisionsPanel(open),
      ],
      summary && panel("luck", _("Luck and skill"), figures(names, summary), h("p.label", legend)),
      swings?.length > 0 &&
        panel(
          "swings",
          _("The cards that mattered most"),
          h(
            "ul.plain",
            swings.map((swing) => h("li", swing)),
          ),
        ),
    );
  }

  boardView() {
    const { entry, told, judgement, can_try: canTry } = this.state;
    const decision = this.decisionAt(entry);
    const start = this.review.graph.find((moment) => moment.entry === entry);
    const moment = { ...start, ...decision, entry };
    moment.turn ??= this.review.graph.filter((one) => one.entry < entry).length - 1;
    const marks = judgement?.options.map(({ move, is_idea: isPlayed }) => [
      move.split(" ")[1],
      isPlayed ? _("Played") : _("Better"),
    ]);
    const named = (option) => ({ ...option, name: option.is_idea ? _("Played") : null });
    const show = (option) => this.explorer().showLine(option);
    const advice = () => adviceView({ ...judgement, options: judgement.options.map(named) }, null, show);
    const why = () => openDialog(decision.headline, advice());
    const isJudged = decision && judgement;
    return {
      title: _("Review of a game of Aquatica"),
      name: "reviewing",
      revision: `entry ${entry}`,
      marks: new Map(marks ?? []),
      news: isJudged
        ? [h("p.near", decision.headline), !hasSidePanels() && h("p", judgement.better)]
        : h("p", told),
      panels: () =>
        isJudged
          ? panel("coach", _("Coach"), advice())
          : this.decisionsPanel((to) => this.goTo(to)),
      dock: h(
        "section.dock",
        { "aria-label": _("Chance to win") },
        graph(this.review, (to) => this.goTo(to), moment),
        h(
          "div.tools",
          this.stepper(entry),
          isJudged && !hasSidePanels() && button("why", _("Why?"), why, { class: "primary" }),
          button("try", _("Try a turn"), () => this.explorer().tryTurn(), { disabled: !canTry }),
          h("a.button", { href: `#/${this.address}/review`, "data-key": "story" }, _("Story")),
        ),
      ),
    };
  }

  /** It stops at the start of each turn, and at each marked decision. */
  stepper(entry) {
    const stops = [...this.review.graph, ...this.review.decisions].map((one) => one.entry);
    const step = (key, label, to) =>
      button(key, label, () => this.goTo(to), { class: "stepper", disabled: !Number.isFinite(to) });
    return [
      step("earlier", _("Earlier"), Math.max(...stops.filter((stop) => stop < entry))),
      step("later", _("Later"), Math.min(...stops.filter((stop) => stop > entry))),
    ];
  }

  explorer() {
    const { entry } = this.state;
    return new Explorer({
      ask: (explore) => this.ask({ entry, explore }),
      detour: (show) => {
        this.showDetour = show;
        closeDialog();
        this.redraw();
      },
      exit: _("Back to the review"),
    });
  }

  decisionsPanel(open) {
    const { decisions, progress } = this.review;
    const listed = decisions.map(({ entry, mark, sign, headline }) => {
      const attributes = { type: "button", "data-key": `decision ${entry}`, onclick: () => open(entry) };
      return h("li.decision", { class: mark }, h("button", attributes, code(sign), h("span", headline)));
    });
    const none = progress ? _("None so far.") : _("No decision cost enough to be marked.");
    return panel(
      "decisions",
      _("Decisions to learn from"),
      listed.length ? h("ul.plain", listed) : h("p", none),
    );
  }
}

function progressView({ done, total }, hasGraph) {
  return [
    h("progress", { max: total || 1, value: done, "aria-label": _("Reviewing") }),
    h("p.label", _("The coach is judging each decision. Faint lines are a first guess.")),
    !hasGraph && slowNote("slow review"),
  ];
}
