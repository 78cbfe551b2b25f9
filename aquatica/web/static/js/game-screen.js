// What a game and a table companion have in common: a state from the server, and acting on it.

import { get, post, Refusal } from "./api.js";
import { openCard } from "./card-dialog.js";
import { answerView } from "./coach.js";
import { closeDialog, confirm, openDialog } from "./dialog.js";
import { announce, complain, hasSidePanels } from "./display.js";
import { button, h, sentence } from "./dom.js";
import { _ } from "./i18n.js";
import { sceneInSight, showPosition } from "./position.js";
import { nearEndings } from "./race.js";
import { resultView } from "./result.js";

const STALE = 409;

export class GameScreen {
  state = null;
  answer = null; // the coach's, about this very position
  left = false;
  showDetour = null;
  isResultAside = false;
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
    if (state.revision !== this.state?.revision) {
      this.answer = this.showDetour = null;
      this.isResultAside = false;
    }
    this.state = state;
    this.redraw();
    this.shown();
  }

  redraw() {
    if (this.left) return;
    if (this.showDetour) this.showDetour();
    else showPosition(this.state, this.view());
  }

  /** Let `show` draw something else in place of the game, until this is called with null. */
  detour(show) {
    this.showDetour = show;
    closeDialog();
    this.redraw();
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

  /** The first help in a rated game costs something, so it is asked about. */
  asHelp(take) {
    if (!this.state.help_costs) return take();
    confirm(this.state.stake, _("Take the help"), () => {
      this.state.help_costs = false;
      take();
    });
  }

  get isOwnMove() {
    const { board, moves } = this.state;
    return moves.length > 0 && board.mover === board.seat;
  }

  /** The moves to mark on the board: the hint's, or the rest of a turn that was chosen whole. */
  get advised() {
    const best = this.answer?.options?.find((option) => !option.is_idea);
    return best?.line ?? this.state.remaining_moves ?? [];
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
    const rows = ({ moves }) => moves.filter((move) => move.card === id).map(this.moveRow, this);
    openCard(sceneInSight(), id, (now) => [rows(now), more]);
  }

  listMoves() {
    openDialog(_("All moves"), h("div.choices", this.state.moves.map(this.moveRow, this)));
  }

  /** The options of `showPosition`: those that every game has, and then the screen's own. */
  layout({ dock, ...own }) {
    const cards = this.advised.map((move) => move.split(" ")[1]);
    return {
      revision: this.state.revision,
      advised: this.advised[0],
      marks: new Map(cards.map((card) => [card, _("Hint")])),
      choose: (id) => this.chooseCard(id),
      make: (move) => this.make(move),
      draw: (tier) => this.drawFrom(tier),
      panels: () => this.panels(),
      ...dock,
      ...own,
    };
  }

  /** The question, the moves that are on no card, and the tools. */
  dock(heading, ...actions) {
    const { moves, advances } = this.state;
    const tools = [
      button("moves", _("All moves"), () => this.listMoves(), { disabled: !moves.length }),
      button("hint", _("Hint"), () => this.consult("hint"), { disabled: !this.isOwnMove }),
      this.undoButton(),
    ];
    return { heading, actions, tools, isBusy: advances, name: "live" };
  }

  /** In place of `dock` once the game is over. The result can be put aside, to see the board. */
  resultDock(...actions) {
    const { board, address } = this.state;
    const look = { class: !actions.some(Boolean) && "primary", href: `#/${address}/review` };
    const toggle = () => {
      this.isResultAside = !this.isResultAside;
      this.redraw();
    };
    const review = h("a.button", look, _("Review the game"));
    return {
      heading: _("Game over"),
      actions: button("board", this.isResultAside ? _("See the result") : _("See the board"), toggle),
      tools: this.undoButton(),
      result: !this.isResultAside && resultView(this.state, actions, review),
    };
  }

  undoButton() {
    return button("undo", _("Undo"), () => this.undo(), { disabled: !this.state.can_undo });
  }

  undo() {
    return this.act("undo");
  }

  nearEndings() {
    return nearEndings(this.state.board);
  }
}
