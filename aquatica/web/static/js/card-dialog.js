// A card up close: what can be done with it, or why nothing can.

import { cardButton, cardFacts, wholeCard } from "./card.js";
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
    face.flavour && h("p.flavour", { dir: "auto" }, face.flavour),
    objection && h("p.objection", `${sentence(objection)}.`),
    h("div.choices", actions),
  );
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
