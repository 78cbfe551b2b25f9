// What a game and a table companion have in common: a state from the server, and acting on it.

import { get, post, url } from "./api.js";
import { openCard } from "./card-dialog.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, h, icon, sentence } from "./dom.js";
import { _ } from "./i18n.js";
import { announce, complain, draw, focusOn } from "./screen.js";

const STALE = 409;

export class Session {
  state = null;
  answer = null; // the coach's, about this very position
  busy = false;
  left = false;

  constructor(address) {
    this.address = address;
  }

  async start() {
    this.show(await get(this.address));
  }

  leave() {
    this.left = true;
  }

  show(state) {
    if (this.left) return;
    if (state.revision !== this.state?.revision) this.answer = null;
    this.state = state;
    this.redraw();
    this.shown();
  }

  redraw() {
    if (!this.left) draw(this.view());
  }

  send(path, fields = {}) {
    return post(`${this.address}/${path}`, { revision: this.state.revision, ...fields });
  }

  /** One action at a time, so a double click is one click. Returns whether it was carried out. */
  async act(action, fields, { quietly = false } = {}) {
    if (this.busy) return false;
    this.busy = true;
    const outcome = await this.send(action, fields).catch((error) => error);
    this.busy = false;
    if (!(outcome instanceof Error)) {
      this.show(outcome);
      return true;
    }
    if (outcome.status === STALE) await this.start().catch(complain);
    if (outcome.status !== STALE || !quietly) complain(outcome);
    return false;
  }

  async consult(question, fields, { unasked = false } = {}) {
    const waiting = (this.answer = { waiting: true });
    closeDialog();
    this.redraw();
    const answer = await this.send(`coach/${question}`, fields).catch((error) => error);
    if (this.answer !== waiting || this.left) return;
    this.answer = answer instanceof Error ? null : answer;
    this.redraw();
    if (answer instanceof Error) return complain(answer);
    if (answer.options) announce(`${answer.options[0].turn} ${answer.options[0].reason}`);
    if (!unasked) focusOn("coach", { scroll: true });
  }

  get own() {
    const { board } = this.state;
    return board.seats[board.seat - 1];
  }

  get isOwnMove() {
    const { board, moves } = this.state;
    return moves.length > 0 && board.mover === board.seat;
  }

  /** What the board is drawn from. */
  get scene() {
    const { moves, board } = this.state;
    const best = this.answer?.options?.find((option) => !option.is_idea);
    const advised = moves.find((move) => move.move === best?.move)?.card;
    return {
      ...this.state,
      moved: board?.pending ?? this.state.last?.card,
      marks: new Map(advised ? [[advised, _("Hint")]] : []),
      choose: (id) => this.chooseCard(id),
      make: (move) => this.make(move),
    };
  }

  moveButton(move, attributes = {}) {
    const key = `move ${move.move}`;
    return button(key, sentence(move.label), () => this.make(move), attributes);
  }

  chooseCard(id) {
    const actions = this.state.moves
      .filter((move) => move.card === id)
      .map((move, index) =>
        h(
          "div.row",
          this.moveButton(move, { class: ["primary", "wide"], autofocus: index === 0 }),
          this.isOwnMove &&
            button("why-not", _("Ask the coach"), () =>
              this.consult("why-not", { move: move.move }),
            ),
        ),
      );
    openCard(this.state, id, actions);
  }

  listMoves() {
    const buttons = this.state.moves.map((move, index) =>
      this.moveButton(move, { autofocus: index === 0 }),
    );
    openDialog(_("All moves"), h("div.choices", buttons));
  }

  /** The question, the moves that need no card, and the tools: always in sight. */
  dock(heading, ...content) {
    const { moves, can_undo: canUndo, board } = this.state;
    const plain = moves.filter((move) => !move.card);
    const small = { class: "small" };
    const stress = { class: board?.phase !== "main" && "primary" };
    return h(
      "section.dock.panel",
      { "aria-labelledby": "prompt", "aria-busy": String(Boolean(this.state.advances)) },
      h("h2.prompt", { id: "prompt", "data-key": "prompt", tabindex: -1 }, heading),
      board?.seat > 0 && h("span.purse.price", { "aria-hidden": "true" }, icon("coral"), this.own.ready),
      content,
      h(
        "div.row.plain-moves",
        plain.map((move) => this.moveButton(move, stress)),
      ),
      h(
        "div.row.tools",
        button("moves", _("All moves"), () => this.listMoves(), {
          ...small,
          disabled: !moves.length,
        }),
        button("hint", _("Hint"), () => this.consult("hint"), {
          ...small,
          disabled: !this.isOwnMove,
        }),
        button("undo", _("Undo"), () => this.act("undo"), { ...small, disabled: !canUndo }),
      ),
      board?.seat > 0 && this.jumps(),
    );
  }

  /** Links to the parts of the board, each with its number of lit cards. */
  jumps() {
    const { board, moves } = this.state;
    const places = [
      ["own", _("In play"), this.own.zones.flatMap((zone) => zone.cards)],
      ["hand", _("Hand"), board.hand],
      ["market", _("Market"), board.columns.flat()],
      ["spells", _("Spells"), board.spells],
    ];
    const links = places.map(([key, name, cards]) => {
      const lit = cards.filter((id) => moves.some((move) => move.card === id)).length;
      const label = [name, lit > 0 && h("span.count", lit)];
      return button(`to ${key}`, label, () => focusOn(key, { scroll: true }), { class: "jump" });
    });
    return h("nav.jumps", { "aria-label": _("Parts of the board") }, links);
  }

  downloadLink(label) {
    const href = url(`${this.address}/record`);
    return h("a.button.small", { href, download: true, "data-key": "download" }, label);
  }
}
