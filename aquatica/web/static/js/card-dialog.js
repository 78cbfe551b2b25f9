// A card up close: what can be done with it, or why nothing can.

import { cardButton, cardFacts, gainSentence, largeCard } from "./card.js";
import { openDialog } from "./dialog.js";
import { h, icon, sentence } from "./dom.js";
import { _ } from "./i18n.js";

/** The sheet keeps up with the game, so `actions` is asked again with each new scene. */
export function openCard(scene, id, actions = () => null) {
  const face = scene.cards[id];
  const facts = [[face.kind, `${sentence(face.type)}.`], ...cardFacts(face)];
  openDialog(face.name, () => {
    const now = scene.now?.() ?? scene;
    const gain = now.moves.find((move) => move.card === id && Number.isInteger(move.gain))?.gain;
    const objection = whyNot(now, id);
    return [
      h(
        "div.close-up",
        largeCard(face, now.board),
        h(
          "ul.facts",
          h("li.unseen", face.ability),
          facts.map(([name, fact]) => h("li", icon(name), h("span", fact))),
        ),
      ),
      face.flavour && h("p.flavour", { dir: "auto" }, face.flavour),
      gain !== undefined && h("p.prospect", gainSentence(gain)),
      objection && h("p.objection", objection),
      h("div.choices", actions instanceof Function ? actions(now) : actions),
    ];
  });
}

function whyNot({ board, moves, objections, make }, id) {
  if (objections?.[id]) return `${sentence(objections[id])}.`;
  if (!make || !board || board.result || moves.some((move) => move.card === id)) return null;
  const holder = board.seats.find((seat) => seat.seat !== board.seat && seat.known.includes(id));
  if (holder) return _("{name} holds it.", holder);
  if (board.seats.some((seat) => id in seat.points)) return _("It has been played.");
  if (![board.hand, board.spells, ...board.columns].flat().includes(id)) {
    return id === board.pending ? null : _("It has left the game.");
  }
  return moves.length ? null : _("It is not your move yet.");
}

/** Cards in full, under headings: `groups` are [title, ids]. `points` are by id. */
export function cardGroups(scene, groups, points = {}) {
  return groups.map(([title, ids]) => [
    title && h("h3", title),
    h(
      "div.spread",
      ids.map((id) => cardButton(scene, id, "card", points[id] ?? null)),
    ),
  ]);
}
