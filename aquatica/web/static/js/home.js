// The first screen: ways to start, and the saved games.

import { get, upload } from "./api.js";
import { h, icon } from "./dom.js";
import { _, language } from "./i18n.js";
import { complain, draw } from "./screen.js";
import { begin, firstGame, newGameForm, newTableForm } from "./setup.js";

export class Home {
  left = false;

  leave() {
    this.left = true;
  }

  async start() {
    const saved = await get("saved");
    if (!this.left) draw(view(saved));
  }
}

function view(saved) {
  const file = h("input", { type: "file", accept: ".txt", hidden: true, onchange: openRecord });
  const chooseFile = () => document.querySelector(".doors input").click();
  const doors = [
    [
      "learn",
      "kelp",
      _("Learn to play"),
      _("A first game that teaches each rule as it comes up."),
      firstGame,
    ],
    ["new", "reef", _("New game"), _("Against bots of five levels, or with friends."), newGameForm],
    [
      "table",
      "open",
      _("Table companion"),
      _("Hints for a game with physical cards."),
      newTableForm,
    ],
    ["file", "trench", _("Open a record"), _("Play on from a file, or review it."), chooseFile],
  ];
  return h(
    "div.home",
    h("h1", _("Aquatica")),
    h("p.motto", _("Gather creatures, build beneath the waves, and spend your corals wisely.")),
    h("div.doors", doors.map(door), file),
    saved.length > 0 &&
      h("section.saved.panel", h("h2", _("Your games")), h("ul.plain", saved.map(savedGame))),
  );
}

function door([key, theme, title, text, open]) {
  const onclick = () => open()?.catch(complain);
  return h(
    "button.door",
    { type: "button", class: `theme-${theme}`, "data-key": key, onclick },
    h("span.emblem", icon(theme)),
    h("b", title),
    h("span", text),
  );
}

async function openRecord({ target }) {
  const [file] = target.files;
  if (file) await begin("files", async () => ({ file: await upload(file) }));
  target.value = ""; // or choosing the same file again, once mended, would do nothing
}

function savedGame({ address, file, damaged, names, scores, over, saved_at: savedAt }) {
  if (damaged) return h("li.label", _("{file} cannot be opened.", { file }));
  const when = new Date(savedAt * 1000).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const players = names.map((name, index) => h("span", name, " ", scores && h("b", scores[index])));
  const status = address.startsWith("tables") ? _("Table companion") : _("Resume");
  return h(
    "li",
    h(
      "a",
      { href: `#/${address}` },
      h("span.players", players),
      h("span.label", when),
      h("span.badge", { class: over && "quiet" }, over ? _("Game over") : status),
    ),
  );
}
