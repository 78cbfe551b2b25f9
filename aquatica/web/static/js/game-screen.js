// What a game and a table companion have in common: a state from the server, and acting on it.

import { get, post, Refusal } from "./api.js";
import { boardParts } from "./board.js";
import { openCard } from "./card-dialog.js";
import { answerView } from "./coach.js";
import { closeDialog, openDialog, refreshDialog } from "./dialog.js";
import { announce, complain, draw, hasSidePanels } from "./display.js";
import { button, h, sentence } from "./dom.js";
import { _ } from "./i18n.js";
import { moveButtons } from "./moves.js";

const STALE = 409;

export class GameScreen {
  state = null;
  answer = null; // the coach's, about this very position
  left = false;
  actions = Promise.resolve();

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
    if (this.left) return;
    draw(this.view());
    if (this.state.hand_over) closeDialog();
    else refreshDialog();
  }

  send(path, fields = {}) {
    return post(`${this.address}/${path}`, { revision: this.state.revision, ...fields });
  }

  /** Actions wait for each other, so none is lost. Each is dropped only if `isDue` says so. */
  act(action, fields, { quietly = false, isDue = () => true } = {}) {
    const run = async () => {
      if (this.left || !isDue()) return false;
      const outcome = await this.send(action, fields).catch((error) => error);
      if (!(outcome instanceof Error)) {
        this.show(outcome);
        return true;
      }
      if (outcome.status === STALE) await this.start().catch(complain);
      if (outcome.status !== STALE || !quietly) complain(outcome);
      return false;
    };
    return (this.actions = this.actions.then(run, run));
  }

  /** A tap on a pile is a draw, if one is due once the taps before it have been carried out. */
  async drawFrom(tier) {
    await this.actions;
    const move = this.state.moves?.find((one) => one.verb === "draw" && one.tier === tier);
    if (move) return this.make(move);
    complain(new Refusal(_("A pile is drawn from only at the end of a turn, to fill the hand.")));
  }

  async consult(question, fields, { unasked = false } = {}) {
    const waiting = (this.answer = { waiting: true });
    if (!unasked) closeDialog();
    this.redraw();
    if (!unasked && !hasSidePanels()) openDialog(_("Coach"), () => answerView(this));
    const answer = await this.send(`coach/${question}`, fields).catch((error) => error);
    if (this.answer !== waiting || this.left) return;
    this.answer = answer instanceof Error ? null : answer;
    this.redraw();
    if (answer instanceof Error) return complain(answer);
    if (answer.options) announce(`${answer.options[0].turn} ${answer.options[0].reason}`);
  }

  get isOwnMove() {
    const { board, moves } = this.state;
    return moves.length > 0 && board.mover === board.seat;
  }

  /** The moves to mark on the board: the hint's, or the rest of a turn that was chosen whole. */
  get advised() {
    const best = this.answer?.options?.find((option) => !option.is_idea);
    return best?.line ?? this.state.plan ?? [];
  }

  /** What the board is drawn from. */
  get scene() {
    const cards = this.advised.map((move) => move.split(" ")[1]);
    return {
      ...this.state,
      advised: this.advised[0],
      marks: new Map(cards.map((card) => [card, _("Hint")])),
      choose: (id) => this.chooseCard(id),
      make: (move) => this.make(move),
      draw: (tier) => this.drawFrom(tier),
    };
  }

  moveRow(move, index) {
    const look = { class: ["primary", "wide"], autofocus: index === 0 };
    const ask = () => this.consult("why-not", { move: move.move });
    return h(
      "div.row.move",
      button(`move ${move.move}`, sentence(move.label), () => this.make(move), look),
      this.isOwnMove && button(`why-not ${move.move}`, _("Ask the coach"), ask),
    );
  }

  chooseCard(id, ...more) {
    const moves = this.state.moves.filter((move) => move.card === id);
    openCard(this.state, id, moves.map(this.moveRow, this), more);
  }

  listMoves() {
    openDialog(_("All moves"), h("div.choices", this.state.moves.map(this.moveRow, this)));
  }

  /** The whole screen. `work` stands in for the board while a table asks for cards. */
  layout({ title, news, dock, work }) {
    return h(
      "div.play",
      { "data-revision": this.state.revision },
      h("h1.unseen", title),
      work ?? boardParts(this.scene),
      h("section.recent", { "aria-label": _("What happened"), tabindex: 0 }, news),
      hasSidePanels() && h("aside.panels", { "aria-label": _("More") }, this.panels()),
      dock,
    );
  }

  /** The question, the moves that are on no card, and the tools. */
  dock(heading, ...more) {
    const { moves, can_undo: canUndo, advances } = this.state;
    return h(
      "section.dock",
      { "aria-labelledby": "prompt", "aria-busy": String(Boolean(advances)) },
      h("h2.prompt", { id: "prompt", "data-key": "prompt", tabindex: -1 }, heading),
      h("div.plain-moves", more, moveButtons(this.scene)),
      h(
        "div.tools",
        button("moves", _("All moves"), () => this.listMoves(), { disabled: !moves.length }),
        button("hint", _("Hint"), () => this.consult("hint"), { disabled: !this.isOwnMove }),
        button("undo", _("Undo"), () => this.undo(), { disabled: !canUndo }),
        !hasSidePanels() && button("more", _("More"), () => this.openPanels()),
      ),
    );
  }

  openPanels() {
    openDialog(_("More"), () => this.panels());
  }

  undo() {
    return this.act("undo");
  }

  /** That an ending is near, once it is. */
  nearEndings() {
    const near = this.state.board?.result ? [] : (this.state.board?.endings ?? []);
    return near.filter((one) => one.is_near).map((one) => h("p.near", one.sentence));
  }
}
