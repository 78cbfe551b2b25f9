// A card up close: what can be done with it, or why nothing can.

import { cardFacts, wholeCard } from "./card.js";
import { openDialog } from "./dialog.js";
import { h, sentence } from "./dom.js";

export function openCard(scene, id, ...actions) {
  const face = scene.cards[id];
  const objection = scene.objections?.[id];
  const card = h(
    "div.piece.card.large",
    { class: `theme-${face.theme}`, "aria-hidden": "true" },
    wholeCard(face, scene.address),
  );
  const facts = [`${sentence(face.type)}.`, ...cardFacts(face)].map((fact) => h("li", fact));
  openDialog(
    face.name,
    h("div.close-up", card, h("ul.facts", h("li.unseen", face.ability), facts)),
    objection && h("p.objection", `${sentence(objection)}.`),
    h("div.choices", actions),
  );
}
