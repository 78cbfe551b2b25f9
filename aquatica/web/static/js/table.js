// The companion of a game with physical cards: it asks, and each answer is a tap.

import { coachPanel } from "./coach.js";
import { closeDialog, openDialog } from "./dialog.js";
import { announce, focusOn } from "./display.js";
import { button, h, sentence } from "./dom.js";
import {
  changeCard,
  counterLabels,
  entriesPanel,
  fixingNote,
  numbersForm,
  stopFixing,
} from "./entries.js";
import { GameScreen } from "./game-screen.js";
import { _ } from "./i18n.js";
import { picker } from "./picker.js";

export class TableScreen extends GameScreen {
  typed = ""; // a hint that arrives redraws the page, and must not wipe a half-typed line

  shown() {
    const { news, prompt } = this.state;
    announce([...news, prompt].join(" "));
    if (this.isOwnMove && !this.answer) this.consult("hint", {}, { unasked: true });
    if (this.state.board?.result) focusOn("result");
  }

  make({ move }) {
    return this.follow([move]);
  }

  follow(moves) {
    closeDialog();
    return this.enter(moves.join(", "));
  }

  enter(text) {
    return this.act("enter", { text });
  }

  chooseCard(id) {
    const mend = () => changeCard(this, id);
    const isNamed = this.state.entries.some((entry) => entry.split(/\W/).includes(id));
    super.chooseCard(id, isNamed && button("wrong", _("This is the wrong card"), mend));
  }

  view() {
    const { board, question, prompt, news } = this.state;
    const showsBoard = question.kind === "move" || question.kind === "over";
    const count = { n: question.chosen.length + 1, total: question.needed };
    const heading = question.needed ? `${prompt} ${_("({n} of {total})", count)}` : prompt;
    const fixing = fixingNote(this.state);
    const best = this.answer?.options?.[0];
    return this.layout({
      title: _("Table companion"),
      work: showsBoard ? null : h("section.work", { "aria-labelledby": "prompt" }, this.question()),
      news: [
        fixing,
        best && !best.is_idea && h("p", h("b", _("Hint"), ": "), best.turn),
        this.nearEndings(),
        news.map((line) => h("p", line)),
      ],
      dock:
        board?.result && !fixing
          ? this.resultDock()
          : this.dock(
              heading,
              this.hiddenMoves(),
              fixing && button("fixing", _("Stop fixing"), () => stopFixing(this)),
            ),
    });
  }

  panels() {
    const { board } = this.state;
    return [board && !board.result && coachPanel(this), entriesPanel(this)];
  }

  question() {
    const { question } = this.state;
    const send = (numbers) => this.enter(numbers.join(" "));
    if (question.kind === "piles") {
      const labels = [1, 2, 3].map((tier) => _("Pile {tier}", { tier }));
      return numbersForm(labels, question.choices[0].text.split(" "), send);
    }
    if (question.kind === "counters") return numbersForm(counterLabels(), [], send);
    const scene = { ...this.state, moves: [], choose: (id) => this.enter(id) };
    const others = question.choices
      .filter((choice) => !choice.card)
      .map(({ text, label }) => button(text, sentence(label), () => this.enter(text)));
    const chosen = question.chosen.map(({ text, name }, index) =>
      button(`chosen ${index}`, `${sentence(name)} ×`, () => this.act("change", { wrong: text }), {
        class: "picked",
        "aria-label": _("Take {name} off the list", { name }),
      }),
    );
    const ids = question.choices.map((choice) => choice.card).filter(Boolean);
    return picker(scene, ids, h("div.row.chosen", others, chosen));
  }

  /** An opponent may play or discard a card that is nowhere on the board. */
  hiddenMoves() {
    const { board, moves } = this.state;
    if (!board || board.mover === board.seat) return null;
    const fromHand = moves.filter(({ verb, card }) => card && /play|swap|discard/.test(verb));
    const choose = (id) => {
      const [only, ...others] = fromHand.filter((move) => move.card === id);
      return others.length ? this.chooseCard(id) : this.make(only);
    };
    const ids = [...new Set(fromHand.map((move) => move.card))];
    const open = () =>
      openDialog(_("From their hand"), picker({ ...this.state, moves: [], choose }, ids));
    return ids.length > 0 && button("their hand", _("From their hand"), open, { class: "primary" });
  }
}
