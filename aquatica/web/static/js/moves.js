// Buttons for the moves that cannot be made by tapping a card in sight.

import { button, sentence } from "./dom.js";
import { _ } from "./i18n.js";

export function moveButtons(scene) {
  const shown = scene.moves.filter((move) => !move.card || move.verb === "replace");
  return shown.map((move) =>
    button(`move ${move.move}`, shortLabel(scene, move), () => scene.make(move), {
      class: move.move === scene.advised ? "primary" : "choice",
      "aria-label": sentence(move.label),
    }),
  );
}

function shortLabel({ board, cards }, { verb, card, tier, price }) {
  if (verb === "replace") {
    return `${cards[card].name} (${board.seats[board.mover - 1].points[card]})`;
  }
  return {
    recover: _("Recover"),
    pass: _("Pass"),
    end: _("End the turn"),
    use: price ? _("Use, for {n}", { n: price }) : _("Use"),
    skip: _("Skip"),
    draw: _("Draw {tier}", { tier }),
    swap: _("Swap tier {tier}", { tier }),
    discard: _("Discard tier {tier}", { tier }),
  }[verb];
}
