// The first screen: ways to start, and the saved games.

import { get, post, upload } from "./api.js";
import { confirm } from "./dialog.js";
import { button, code, h, icon, range } from "./dom.js";
import { _, language } from "./i18n.js";
import { complain, draw } from "./display.js";
import { begin, firstGame, newGameForm, newTableForm } from "./setup.js";

export class Home {
  left = false;

  leave() {
    this.left = true;
  }

  /** Shows this many pages of saved games. */
  async start(pages = 1) {
    const { page } = await get("choices");
    const offsets = range(pages).map((number) => (number - 1) * page);
    const saved = (await Promise.all(offsets.map((offset) => get("saved", { offset })))).flat();
    const again = (count) => this.start(count).catch(complain);
    const more = saved.length === pages * page && (() => again(pages + 1));
    if (!this.left) draw(view(saved, more, () => again(pages)));
  }
}

function view(saved, more, changed) {
  const file = h("input", { type: "file", accept: ".txt", hidden: true, onchange: openRecord });
  const chooseFile = () => document.querySelector(".doors input").click();
  const go = (page) => () => void (location.hash = `#/${page}`);
  const doors = [
    [
      "learn",
      "kelp",
      _("Learn to play"),
      _("A first game that teaches each rule as it comes up."),
      firstGame,
    ],
    ["new", "reef", _("New game"), _("Against bots of any level, or with friends."), newGameForm],
    [
      "table",
      "open",
      _("Table companion"),
      _("Hints for a game with physical cards."),
      newTableForm,
    ],
    ["file", "trench", _("Open a record"), _("Play on from a file, or review it."), chooseFile],
    ["puzzles", "spell", _("Puzzles"), _("Your worst decisions, and wins to find."), go("puzzles")],
    [
      "stats",
      "no-habitat",
      _("Your progress"),
      _("Your rating, and what to work on."),
      go("stats"),
    ],
  ];
  return h(
    "div.home",
    h("h1", _("Aquatica")),
    h("p.motto", _("Gather creatures, build beneath the waves, and spend your corals wisely.")),
    h("div.doors", doors.map(door), file),
    saved.length > 0 &&
      h(
        "section.saved.panel",
        h("h2", _("Your games")),
        h(
          "ul.plain",
          saved.map((game) => h("li", savedGame(game), deleteButton(game, changed))),
        ),
        more && button("more", _("Show more"), more),
      ),
  );
}

function deleteButton({ address, file }, changed) {
  const remove = () => post(`${address}/delete`, {}).then(changed, complain);
  const ask = () => confirm(_("Delete {file} for good?", { file }), _("Delete"), remove);
  return button(`delete ${address}`, _("Delete"), ask, { class: "quiet" });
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

function savedGame({ address, file, damaged, names, scores, over, round, saved_at: savedAt }) {
  if (damaged) return h("span.label", _("{file} cannot be opened.", { file }));
  const when = new Date(savedAt * 1000).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const players = names.map((name, index) => h("span", name, " ", scores && h("b", scores[index])));
  const status = address.startsWith("tables") ? _("Table companion") : _("Resume");
  return h(
    "a",
    { href: `#/${address}` },
    h("span.players", players),
    h("span.label", round && _("Round {n}", { n: round }), " · ", when, " · ", code(file)),
    h("span.badge", { class: over && "quiet" }, over ? _("Game over") : status),
  );
}
