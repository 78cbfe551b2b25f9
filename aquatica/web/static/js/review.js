// Going over a game: the graph, the decisions to learn from, and the board at any moment.

import { get, post } from "./api.js";
import { boardParts, panel } from "./board.js";
import { openCard } from "./card-dialog.js";
import { closeDialog, openDialog } from "./dialog.js";
import { announce, awaitJob, complain, draw, hasSidePanels } from "./display.js";
import { button, code, h } from "./dom.js";
import { graph } from "./graph.js";
import { _ } from "./i18n.js";
import { showPuzzle } from "./puzzle.js";
import { figures } from "./result.js";

export class ReviewScreen {
  left = false;
  wanted = null; // the moment last asked for: answers may come out of order

  /** With an `entry`, it opens at the decision there. */
  constructor(address, entry) {
    this.address = address;
    this.entry = entry;
  }

  leave() {
    this.left = true;
  }

  async start() {
    const { revision, hand_over: isCurtained } = await get(this.address);
    if (isCurtained) return location.replace(`#/${this.address}`);
    this.ask = (fields) => post(`${this.address}/review`, { revision, ...fields });
    this.review = await awaitJob(this, _("Reviewing"), this.ask);
    if (!this.review) return;
    const decision = this.review.decisions.find(({ entry }) => entry === this.entry);
    await (decision ? this.open(decision) : this.goTo(this.review.graph.length - 1));
  }

  /** A decision's moment is just before it, and so still in the turn before on the graph. */
  open(decision) {
    return this.goTo(decision.turn - 1, decision);
  }

  async goTo(turn, decision = null) {
    closeDialog();
    const wanted = (this.wanted = { turn, decision });
    const { entry } = decision ?? this.review.graph[turn];
    const position = await this.ask({ entry }).catch(complain);
    if (!position || this.left || this.wanted !== wanted) return;
    draw(this.view(position, wanted));
    document.querySelector(".recent").scrollTo(0, 0);
    announce(decision ? decision.better.join(" ") : position.told);
  }

  retry(decision) {
    const back = () => button("back", _("Back to the review"), () => this.open(decision));
    showPuzzle(this, (moves) => this.ask({ entry: decision.entry, moves }), back);
  }

  view(position, { turn, decision }) {
    const marks = decision && [
      [decision.best, _("Better")],
      [decision.played, _("Played")],
    ];
    const scene = { ...position, address: this.address, marks: new Map(marks ?? []) };
    scene.choose = (id) => openCard(scene, id);
    const moment = decision ?? this.review.graph[turn];
    const step = (key, label, to) =>
      button(key, label, () => this.goTo(to), { disabled: !this.review.graph[to] });
    const lists = () => openDialog(_("Decisions to learn from"), this.panels(decision));
    const open = (one) => this.open(one);
    return h(
      "div.play.review",
      h("h1.unseen", _("Review of a game of Aquatica")),
      boardParts(scene),
      h(
        "section.recent",
        { "aria-label": _("What happened"), tabindex: 0 },
        decision
          ? [h("p.near", decision.headline), decision.better.map((line) => h("p", line))]
          : h("p", position.told),
      ),
      hasSidePanels() && h("aside.panels", { "aria-label": _("More") }, this.panels(decision)),
      h(
        "section.dock",
        { "aria-label": _("Chance to win") },
        graph(this.review, turn, decision, (to) => this.goTo(to), open),
        h(
          "div.tools.stepper",
          step("earlier", _("Earlier"), turn - 1),
          h("b", { "data-key": "prompt", tabindex: -1 }, _("Round {n}", { n: moment.round })),
          step("later", _("Later"), turn + 1),
          decision && button("retry", _("Try again"), () => this.retry(decision)),
          !hasSidePanels() && button("more", _("More"), lists),
        ),
      ),
    );
  }

  panels(chosen) {
    const { names, summary, legend, swings, decisions } = this.review;
    const listed = decisions.map((one) => this.decisionView(one, one === chosen));
    return [
      panel(
        "decisions",
        _("Decisions to learn from"),
        listed.length ? h("ul.plain", listed) : h("p", _("No decision cost enough to be marked.")),
      ),
      panel("luck", _("Luck and skill"), figures(names, summary), h("p.label", legend)),
      panel(
        "swings",
        _("The cards that mattered most"),
        h(
          "ul.plain",
          swings.map((swing) => h("li", swing)),
        ),
      ),
      h("a.button", { href: `#/${this.address}` }, _("Back to the game")),
    ];
  }

  decisionView(decision, isOpen) {
    const attributes = {
      type: "button",
      "data-key": `decision ${decision.entry}`,
      "aria-current": String(isOpen),
      onclick: () => this.open(decision),
    };
    return h(
      "li.decision",
      { class: decision.mark },
      h("button", attributes, code(decision.sign), h("span", decision.headline)),
    );
  }
}
