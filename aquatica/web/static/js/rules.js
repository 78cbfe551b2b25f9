// The rulebook, under the house rules of the game on the screen, and the key to the cards' icons.

import { get } from "./api.js";
import { verbName } from "./card.js";
import { openDialog } from "./dialog.js";
import { complain } from "./display.js";
import { h, icon } from "./dom.js";
import { _ } from "./i18n.js";

export async function openRules(houseRules = []) {
  const answers = Promise.all([get("rules", { house: houseRules.join(" ") }), get("legend")]);
  const [chapters, legend] = (await answers.catch(complain)) ?? [];
  if (!chapters) return;
  const text = chapters.map(({ title, points }) => [h("h3", title), h("ul", points.map(rule))]);
  const key = legend.map(([name, words]) => h("li", icon(name), words));
  openDialog(_("Rules"), h("div.rulebook", text, h("h3", _("Icons")), h("ul.legend", key)));
}

function rule({ text, term }) {
  const name = verbName(term.split(" ")[0]);
  return h("li", name && h("b", `${name}: `), text);
}
