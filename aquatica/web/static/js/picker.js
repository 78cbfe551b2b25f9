// Choosing one card out of many, with a search box that narrows them down.

import { panel } from "./board.js";
import { cardButton } from "./card.js";
import { field, h } from "./dom.js";
import { _ } from "./i18n.js";

/** So that `c5`, `C۰۵` and a name typed on an Arabic keyboard all find their card. */
function plain(text) {
  return text
    .toLowerCase()
    .replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) % 16)
    .replaceAll("ي", "ی")
    .replaceAll("ك", "ک")
    .replace(/[\s\p{Cf}]/gu, "")
    .replace(/([a-z])0+/g, "$1");
}

export function picker(title, scene, ids, ...above) {
  const cards = ids.map((id) => cardButton(scene, id));
  const oninput = (event) => {
    const typed = plain(event.target.value);
    ids.forEach((id, index) => {
      cards[index].hidden = ![id, scene.cards[id].name].some((word) => plain(word).includes(typed));
    });
  };
  const onkeydown = (event) => {
    const left = cards.filter((card) => !card.hidden);
    if (event.key !== "Enter" || left.length !== 1) return;
    event.preventDefault();
    left[0].click();
  };
  const search = h("input", { type: "search", "data-key": "search", oninput, onkeydown });
  return panel("picker", title, above, field(_("Find a card"), search), h("div.cards", cards));
}
