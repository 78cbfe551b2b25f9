// The companion of a game with physical cards: it asks, and each answer is a tap.

import { boardView, endingsPanel, panel } from "./board.js";
import { coachPanel } from "./coach.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, code, field, h, select, sentence } from "./dom.js";
import { _ } from "./i18n.js";
import { picker } from "./picker.js";
import { resultPanel } from "./result.js";
import { announce, focusOn } from "./screen.js";
import { Session } from "./session.js";

export class TableSession extends Session {
  asked = null;
  typed = ""; // a hint that arrives redraws the page, and must not wipe a half-typed line

  shown() {
    const { news, prompt } = this.state;
    announce([...news, prompt].join(" "));
    if (this.asked !== null && this.asked !== prompt) scrollTo(0, 0);
    this.asked = prompt;
    if (this.isOwnMove && !this.answer) this.consult("hint", {}, { unasked: true });
    if (this.state.board?.result) focusOn("result");
  }

  make({ move }) {
    closeDialog();
    return this.enter(move);
  }

  enter(text) {
    return this.act("enter", { text });
  }

  view() {
    const { board, question, prompt, news, open_entry: openEntry } = this.state;
    const dock = () =>
      this.dock(
        prompt,
        news.length > 0 && h("p.last", news.join(" ")),
        openEntry && this.fixing(openEntry),
      );
    const showsBoard = question.kind === "move" || question.kind === "over";
    return h(
      "div.play.companion",
      { "data-revision": this.state.revision },
      h("h1.unseen", _("Table companion")),
      h(
        "div.side",
        board?.result && !openEntry ? resultPanel(this) : dock(),
        h("div.panels", board && !board.result && coachPanel(this), this.entriesPanel()),
        board && !board.result && endingsPanel(board),
      ),
      h("div.work", showsBoard ? [boardView(this.scene), this.hiddenMoves()] : this.question()),
    );
  }

  jumps() {
    return this.state.question.kind === "move" && super.jumps();
  }

  question() {
    const { question, prompt, cards } = this.state;
    if (question.kind === "piles") {
      const labels = [1, 2, 3].map((tier) => _("Pile {tier}", { tier }));
      return panel("picker", prompt, this.numbers(labels, question.choices[0].text.split(" ")));
    }
    if (question.kind === "counters") return panel("picker", prompt, this.numbers(counterLabels()));
    const scene = { ...this.state, moves: [], choose: (id) => this.enter(id) };
    const others = question.choices
      .filter((choice) => !choice.card)
      .map(({ text, label }) => button(text, sentence(label), () => this.enter(text)));
    const chosen = question.chosen.map((id) => h("span.badge", cards[id]?.name ?? id));
    const ids = question.choices.map((choice) => choice.card).filter(Boolean);
    return picker(prompt, scene, ids, h("div.row", chosen), h("div.row", others));
  }

  /** An opponent may play or discard a card that is nowhere on the board. */
  hiddenMoves() {
    const { board, moves } = this.state;
    const inSight = new Set([
      ...board.columns.flat(),
      ...board.spells,
      ...board.seats.flatMap((seat) => [
        ...seat.known,
        ...seat.zones.flatMap((zone) => zone.cards),
      ]),
    ]);
    const ids = new Set(moves.map((move) => move.card).filter((id) => id && !inSight.has(id)));
    return ids.size > 0 && picker(_("From their hand"), this.scene, [...ids]);
  }

  numbers(labels, values = [], send = (numbers) => this.enter(numbers.join(" "))) {
    const inputs = labels.map((label, index) =>
      h("input", {
        type: "number",
        min: 0,
        required: true,
        value: values[index],
        "data-key": label,
      }),
    );
    const onsubmit = (event) => {
      event.preventDefault();
      send(inputs.map((input) => input.valueAsNumber));
    };
    const fields = labels.map((label, index) => field(label, inputs[index]));
    return h("form.row.numbers", { onsubmit }, fields, h("button.button.primary", _("Enter")));
  }

  fixing(entry) {
    const drop = (everything) => () => this.act("drop", { everything });
    return h(
      "div.lesson",
      h("p", _("What you enter now takes the place of:"), " ", code(entry)),
      h(
        "div.row",
        button("drop", _("Delete it"), drop(false), { class: "small" }),
        this.state.waiting.length > 0 &&
          button("drop all", _("Delete it and all after it"), drop(true), { class: "small" }),
      ),
    );
  }

  entriesPanel() {
    const { entries, board } = this.state;
    const rows = entries.map((entry, index) => {
      const number = index + 1;
      const fix = button(`fix ${number}`, _("Fix"), () => this.act("fix", { number }), {
        class: "small",
        "aria-label": _("Fix entry {number}", { number }),
      });
      return h("li", code(entry), fix);
    });
    const line = h("input", {
      type: "text",
      dir: "auto",
      autocomplete: "off",
      value: this.typed,
      "data-key": "line",
      oninput: () => (this.typed = line.value),
    });
    const onsubmit = async (event) => {
      event.preventDefault();
      if (!(await this.enter(line.value))) return;
      this.typed = "";
      this.redraw();
    };
    return panel(
      "log",
      _("Entries"),
      h("form.row", { onsubmit }, field(_("Or type"), line), h("button.button.small", _("Enter"))),
      rows.length > 0 && h("ol.turns.entries", { reversed: true }, rows.reverse()),
      h(
        "div.row",
        board &&
          button("correct", _("Correct the corals"), () => this.correct(1), { class: "small" }),
        this.downloadLink(_("Download your log")),
      ),
    );
  }

  correct(seat) {
    const { seats } = this.state.board;
    const now = seats[seat - 1];
    const send = async ([ready, spent, marker]) => {
      if (await this.act("correct", { seat, ready, spent, marker })) closeDialog();
    };
    const choices = seats.map((other) => [other.seat, other.name]);
    openDialog(
      _("Correct the corals"),
      field(
        _("Player"),
        select("seat", choices, seat, (event) => this.correct(+event.target.value)),
      ),
      this.numbers(counterLabels(), [now.ready, now.spent, now.marker], send),
    );
  }
}

const counterLabels = () => [_("Ready corals"), _("Spent corals"), _("Marker")];
