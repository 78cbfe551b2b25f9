// Going over a game: the graph, the decisions to learn from, and the board at any moment.

import { get, post } from "./api.js";
import { boardView, panel } from "./board.js";
import { openCard } from "./card-dialog.js";
import { button, code, h } from "./dom.js";
import { graph } from "./graph.js";
import { _ } from "./i18n.js";
import { figures } from "./result.js";
import { announce, complain, draw, focusOn, pause } from "./screen.js";

const POLL_MS = 300;

export class ReviewSession {
  left = false;
  wanted = null; // the moment last asked for: answers may come out of order

  constructor(address) {
    this.address = address;
  }

  leave() {
    this.left = true;
  }

  async start() {
    const { revision } = await get(this.address);
    this.ask = (fields) => post(`${this.address}/review`, { revision, ...fields });
    while (!this.left) {
      this.review = await this.ask();
      if (this.review.graph) return this.goTo(this.review.graph.length - 1);
      const { done, total } = this.review;
      const bar = h("progress", { max: total || 1, value: done, "aria-label": _("Reviewing") });
      if (!this.left) draw(h("div.curtain.panel", h("h1", _("Reviewing")), bar, this.backLink()));
      await pause(POLL_MS);
    }
  }

  async goTo(turn, decision = null) {
    const wanted = (this.wanted = { turn, decision });
    const { entry } = decision ?? this.review.graph[turn];
    const position = await this.ask({ entry }).catch(complain);
    if (!position || this.left || this.wanted !== wanted) return;
    draw(this.view(position, wanted));
    announce(decision ? decision.better.join(" ") : position.told);
    if (decision) focusOn(`decision ${decision.entry}`);
  }

  backLink() {
    return h("a.button.small", { href: `#/${this.address}` }, _("Back to the game"));
  }

  view(position, { turn, decision }) {
    const { names, summary, legend, swings, decisions } = this.review;
    const marks = decision
      ? [
          [decision.best, _("Better")],
          [decision.played, _("Played")],
        ]
      : [];
    const scene = { ...position, address: this.address, moves: [], marks: new Map(marks) };
    scene.choose = (id) => openCard(scene, id);
    const listed = decisions.map((one) => this.decisionView(one, one === decision));
    return h(
      "div.play.review",
      h("h1.unseen", _("Review of a game of Aquatica")),
      h(
        "div.side",
        this.graphPanel(turn, decision?.headline ?? position.told),
        h(
          "div.panels",
          panel(
            "decisions",
            _("Decisions to learn from"),
            listed.length
              ? h("ul.plain", listed)
              : h("p", _("No decision cost enough to be marked.")),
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
        ),
      ),
      boardView(scene),
    );
  }

  graphPanel(turn, caption) {
    const moments = this.review.graph;
    const step = (key, label, to) =>
      button(key, label, () => this.goTo(to), { class: "small", disabled: !moments[to] });
    return panel(
      "chances",
      _("Chance to win"),
      this.backLink(),
      graph(
        this.review,
        turn,
        (to) => this.goTo(to),
        (one) => this.goTo(one.turn, one),
      ),
      h(
        "div.row.stepper",
        step("earlier", _("Earlier"), turn - 1),
        h("b", { "data-key": "prompt", tabindex: -1 }, _("Round {n}", { n: moments[turn].round })),
        step("later", _("Later"), turn + 1),
      ),
      h("p.last", caption),
    );
  }

  decisionView(decision, isOpen) {
    const attributes = {
      type: "button",
      "data-key": `decision ${decision.entry}`,
      "aria-expanded": String(isOpen),
      onclick: () => this.goTo(decision.turn, decision),
    };
    return h(
      "li.decision",
      { class: decision.mark },
      h("button", attributes, code(decision.sign), h("span", decision.headline)),
      isOpen && decision.better.map((line) => h("p", line)),
    );
  }
}
