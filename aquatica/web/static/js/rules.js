// The rulebook, under the house rules of the game on the screen.

import { get } from "./api.js";
import { verbName } from "./card.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { _ } from "./i18n.js";

export async function openRules(houseRules = []) {
  const chapters = await get("rules", { house: houseRules.join(" ") });
  const text = chapters.map(({ title, points }) => [h("h3", title), h("ul", points.map(point))]);
  openDialog(_("Rules"), h("div.rulebook", text));
}

function point({ text, term }) {
  const [verb] = term.split(" ");
  const others = {
    recover: _("Recover"),
    pass: _("Pass"),
    end: _("End the turn"),
    draw: _("Draw"),
    use: _("Use"),
    skip: _("Skip"),
  };
  const name = verbName(verb) ?? others[verb];
  return h("li", name && h("b", `${name}: `), text);
}
