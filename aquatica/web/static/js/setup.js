// The forms that start a game, or the companion of a real table.

import { get, post, upload } from "./api.js";
import { openDialog } from "./dialog.js";
import { button, field, h, latinDigits, numberInput, range, select } from "./dom.js";
import { _ } from "./i18n.js";
import { recall, remember } from "./prefs.js";
import { complain } from "./display.js";

const PERSON = "person";
const MOST_PLAYERS = 4;
let starting = false;

/** Ask the server for a game and go to it. `makeBody` may have a file to read first. */
export async function begin(kind, makeBody) {
  if (starting) return;
  starting = true;
  try {
    const { address } = await post(kind, await makeBody());
    location.hash = `#/${address}`;
  } catch (error) {
    complain(error);
  } finally {
    starting = false;
  }
}

export function firstGame() {
  begin("games", () => ({ seats: [PERSON, "novice"], lessons: true }));
}

export async function newGameForm() {
  const choices = await get("choices");
  const levels = [...choices.levels, choices.auto];
  const who = [[PERSON, _("a person")], ...levels.map(({ spec, name }) => [spec, name])];
  const last = recall("seats", [PERSON, choices.default_level]);
  const seats = range(MOST_PLAYERS).map((seat) =>
    field(
      _("Seat {seat}", { seat }),
      select("seats", who, last[seat - 1] ?? choices.default_level),
    ),
  );
  const showSeats = (count) => seats.forEach((row, index) => (row.hidden = index >= count));
  showSeats(last.length);
  const fields = [
    playersField(last.length, showSeats),
    seats,
    h("p.label", _("Seat 1 starts. The bots are listed from the weakest to the strongest.")),
  ];
  openForm(_("New game"), "games", choices, fields, (data) => {
    const chosen = data.getAll("seats").slice(0, Number(data.get("players")));
    remember("seats", chosen);
    return { seats: chosen };
  });
}

export async function newTableForm() {
  const seats = range(MOST_PLAYERS).map((seat) => [seat, _("Seat {seat}", { seat })]);
  const starts = seats.map(([seat]) => [seat, _("midway, on the turn of seat {seat}", { seat })]);
  const lists = [
    select("seat", seats, 1),
    select("midway", [[0, _("with the deal")], ...starts], 0),
  ];
  const offerSeats = (count) => {
    for (const list of lists) {
      for (const option of list.options) option.hidden = option.disabled = option.value > count;
      if (list.value > count) list.selectedIndex = 0;
    }
  };
  offerSeats(2);
  const fields = [
    playersField(2, offerSeats),
    field(_("Your seat"), lists[0]),
    field(_("Begin"), lists[1]),
  ];
  openForm(_("Table companion"), "tables", await get("choices"), fields, (data) => ({
    players: Number(data.get("players")),
    seat: Number(data.get("seat")),
    midway: Number(data.get("midway")) || null,
  }));
}

function playersField(chosen, changed) {
  const counts = range(MOST_PLAYERS)
    .slice(1)
    .map((count) => [count, count]);
  return field(
    _("Players"),
    select("players", counts, chosen, (e) => changed?.(+e.target.value)),
  );
}

const tick = (term) => h("input", { type: "checkbox", name: "rules", value: term });

const amount = (term) => numberInput({ name: term.slice(0, -2), placeholder: "0" });

function openForm(title, kind, choices, fields, read) {
  const rules = choices.house_rules.map(({ term, text }) =>
    h("label.check", term.endsWith("=N") ? amount(term) : tick(term), h("span", text)),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(event.target);
    const file = data.get("cards");
    begin(kind, async () => ({
      ...read(data),
      rules: [...data.getAll("rules"), `head-start=${Number(latinDigits(data.get("head-start")))}`],
      cards: file.name ? await upload(file) : null,
    }));
  };
  // The browser's own file button speaks the browser's language, not the page's.
  const onchange = () =>
    (chooseFile.textContent = cardFile.files[0]?.name ?? _("Choose a card file"));
  const accept = ".csv,.tsv,.txt,.xlsx";
  const cardFile = h("input", { type: "file", name: "cards", accept, hidden: true, onchange });
  const chooseFile = button("card file", _("Choose a card file"), () => cardFile.click());
  openDialog(
    title,
    h(
      "form.setup",
      { onsubmit },
      fields,
      h("details", h("summary", _("House rules")), rules),
      h("details", h("summary", _("Your own cards")), chooseFile, cardFile),
      h("button.button.primary", _("Start")),
    ),
  );
}
