// Choosing one card out of many, with a search box that narrows them down.

import { cardButton } from "./card.js";
import { h, latinDigits } from "./dom.js";
import { _, language } from "./i18n.js";

/** So that `c5`, `C۰۵` and a name typed on an Arabic keyboard all find their card. */
function plain(text) {
  return latinDigits(text)
    .toLowerCase()
    .replaceAll("ي", "ی")
    .replaceAll("ك", "ک")
    .replace(/[\s\p{Cf}]/gu, "")
    .replace(/([a-z])0+/g, "$1");
}

/** The cards by name. A search also finds a card that is not on offer, and says why it is not. */
export function picker(scene, offered, ...above) {
  const byName = new Intl.Collator(language, { numeric: true }).compare;
  const ids = [...offered].sort((a, b) => byName(scene.cards[a].name, scene.cards[b].name));
  const cards = ids.map((id) => cardButton(scene, id, "chip"));
  const reasons = h("div.reasons", { role: "status" });
  const whyNot = ({ id, name, tier }) => {
    const otherwise = tier ? _("it is of tier {tier}", { tier }) : _("it is a spell");
    return _("{name} is not on offer: {reason}.", { name, reason: scene.why_not[id] ?? otherwise });
  };
  const oninput = (event) => {
    const typed = plain(event.target.value);
    const exact = latinDigits(event.target.value).trim().toUpperCase();
    const matches = Object.hasOwn(scene.cards, exact)
      ? ({ id }) => id === exact
      : ({ id, name }) => [id, name].some((word) => plain(word).includes(typed));
    ids.forEach((id, index) => (cards[index].hidden = !matches(scene.cards[id])));
    const others = Object.values(scene.cards).filter((one) => !ids.includes(one.id));
    const missed = typed.length > 1 ? others.filter(matches).slice(0, 3) : [];
    reasons.replaceChildren(...missed.map((face) => h("p.objection", whyNot(face))));
  };
  const onkeydown = (event) => {
    const left = cards.filter((card) => !card.hidden);
    if (event.key !== "Enter" || left.length !== 1) return;
    event.preventDefault();
    left[0].click();
  };
  const label = _("Find a card");
  const box = { type: "search", "data-key": "search", placeholder: label, "aria-label": label };
  return h(
    "div.picker",
    h("input", { ...box, oninput, onkeydown }),
    above,
    reasons,
    h("div.chips", cards),
  );
}
