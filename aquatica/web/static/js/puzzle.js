// One puzzle on the board: a decision to try again, or a win to find.

import { post } from "./api.js";
import { boardParts } from "./board.js";
import { openCard } from "./card-dialog.js";
import { adviceView } from "./coach.js";
import { closeDialog, openDialog } from "./dialog.js";
import { announce, awaitJob, complain, draw, focusOn } from "./display.js";
import { button, h, sentence } from "./dom.js";
import { _ } from "./i18n.js";
import { moveButtons } from "./moves.js";

/** `ask(moves)` fetches the puzzle after those moves. `onward` is the button that leaves it. */
export async function showPuzzle(screen, ask, onward, moves = []) {
  const state = await ask(moves).catch(complain);
  if (!state || screen.left) return;
  let isSent = false;
  const make = ({ move }) => {
    closeDialog();
    if (!isSent) showPuzzle(screen, ask, onward, [...moves, move]).finally(() => (isSent = false));
    isSent = true;
  };
  const offer = (move, index) =>
    button(`move ${move.move}`, sentence(move.label), () => make(move), {
      class: "primary",
      autofocus: index === 0,
    });
  const scene = {
    ...state,
    make,
    choose: (id) => openCard(state, id, state.moves.filter((one) => one.card === id).map(offer)),
    draw: (tier) => state.moves.filter((one) => one.move === `draw ${tier}`).forEach(make),
  };
  const again = () =>
    button("again", _("Try again"), () => closeDialog() + showPuzzle(screen, ask, onward));
  const { outcome } = state;
  const heading = outcome ? (outcome.solved ? _("Solved") : _("Not quite")) : state.prompt;
  draw(
    h(
      "div.play.puzzle",
      { "data-revision": `${state.key} ${moves}` },
      h("h1.unseen", _("Puzzles")),
      boardParts(scene),
      h(
        "section.recent",
        h("p.near", state.task),
        moves.length > 0 && !outcome && h("p", _("Right. Go on.")),
      ),
      h(
        "section.dock",
        h("h2.prompt", { "data-key": "prompt", tabindex: -1 }, heading),
        h("div.plain-moves", moveButtons(scene)),
        h("div.tools", moves.length > 0 && again(), onward()),
      ),
    ),
  );
  announce(`${state.task} ${heading}`);
  if (outcome) openDialog(heading, adviceView(outcome), h("div.row", again(), onward()));
  else focusOn("prompt");
}

export class PuzzleScreen {
  left = false;

  leave() {
    this.left = true;
  }

  async start() {
    const found = await awaitJob(this, _("Reviewing"), () => post("puzzles", {}));
    if (found) await this.show(found.keys);
  }

  async show([key, ...later]) {
    closeDialog();
    if (!key) {
      const text = _("That was the last puzzle. Those that are not solved will come back.");
      const home = h("a.button.primary", { href: "#/" }, _("Your games"));
      return draw(h("div.curtain.panel", h("h1", text), home));
    }
    const next = () => button("next", _("Next puzzle"), () => this.show(later));
    await showPuzzle(this, (moves) => post("puzzles", { key, moves }), next);
  }
}
