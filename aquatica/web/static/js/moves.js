// Buttons for the moves that cannot be made by tapping a card in sight.

import { gainTag, signed, signs, thumbnail, verbName } from "./card.js";
import { button, h, sentence } from "./dom.js";
import { _ } from "./i18n.js";

export function moveButtons(scene) {
  const shown = scene.moves.filter((move) => !move.card || move.verb === "replace");
  return shown.map((move) =>
    button(`move ${move.move}`, shortLabel(scene, move), () => scene.make(move), {
      class: [move.move === scene.advised ? "primary" : "choice", move.card && "pictured"],
      "aria-label": sentence(move.label),
    }),
  );
}

function shortLabel({ board, cards }, { verb, card, tier, price, gain }) {
  if (card) {
    const name = h("span.name", cards[card].name);
    return [thumbnail(cards[card]), name, gain !== null && gainTag(gain)];
  }
  if (verb === "recover") {
    const { spent } = board.seats[board.mover - 1];
    return [verbName(verb), " ", signs([[signed(spent), "coral"]])];
  }
  const labels = {
    use: price > 0 && _("Use, for {n}", { n: price }),
    draw: _("Draw {tier}", { tier }),
    swap: _("Swap tier {tier}", { tier }),
    discard: _("Discard tier {tier}", { tier }),
  };
  return labels[verb] || verbName(verb);
}

/** A card that waits for room is in neither the hand nor a zone, so it shows by the question. */
export function pendingCard({ board, cards }) {
  if (board?.phase !== "replace") return null;
  const attributes = { "data-place": "pending", "data-piece": board.pending };
  return h("span.pending", attributes, thumbnail(cards[board.pending]));
}
