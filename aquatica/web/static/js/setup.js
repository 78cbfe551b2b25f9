// The forms that start a game, or the companion of a real table.

import { get, post, upload } from "./api.js";
import { openDialog } from "./dialog.js";
import { field, h, range, select } from "./dom.js";
import { _ } from "./i18n.js";
import { recall, remember } from "./prefs.js";
import { complain } from "./screen.js";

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
  begin("games", () => ({ seats: [PERSON, "beginner"], lessons: true }));
}

export async function newGameForm() {
  const lobby = await get("choices");
  const who = [[PERSON, _("a person")], ...lobby.levels.map(({ spec, name }) => [spec, name])];
  const last = recall("seats", [PERSON, lobby.default_level]);
  const seats = range(MOST_PLAYERS).map((seat) =>
    field(_("Seat {seat}", { seat }), select("seats", who, last[seat - 1] ?? lobby.default_level)),
  );
  const showSeats = (count) => seats.forEach((row, index) => (row.hidden = index >= count));
  showSeats(last.length);
  const fields = [
    playersField(last.length, showSeats),
    seats,
    h("p.label", _("Seat 1 starts. The bots are listed from the weakest to the strongest.")),
  ];
  openForm(_("New game"), "games", lobby, fields, (data) => {
    const chosen = data.getAll("seats").slice(0, Number(data.get("players")));
    remember("seats", chosen);
    return { seats: chosen };
  });
}

export async function newTableForm() {
  const seats = range(MOST_PLAYERS).map((seat) => [seat, _("Seat {seat}", { seat })]);
  const starts = seats.map(([seat]) => [seat, _("midway, on the turn of seat {seat}", { seat })]);
  const fields = [
    playersField(2),
    field(_("Your seat"), select("seat", seats, 1)),
    field(_("Begin"), select("midway", [[0, _("with the deal")], ...starts], 0)),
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

const amount = (term) =>
  h("input", { type: "number", name: term.slice(0, -2), min: 0, max: 20, placeholder: "N" });

function openForm(title, kind, lobby, fields, read) {
  const rules = lobby.house_rules.map(({ term, text }) =>
    h("label.check", term.endsWith("=N") ? amount(term) : tick(term), text),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(event.target);
    const file = data.get("cards");
    begin(kind, async () => ({
      ...read(data),
      rules: [...data.getAll("rules"), `head-start=${Number(data.get("head-start"))}`],
      cards: file.name ? await upload(file) : null,
    }));
  };
  const cardFile = h("input", { type: "file", name: "cards", accept: ".csv,.tsv,.txt" });
  openDialog(
    title,
    h(
      "form.setup",
      { onsubmit },
      fields,
      h("details", h("summary", _("House rules")), rules),
      h("details", h("summary", _("Your own cards")), field(_("Card file (CSV)"), cardFile)),
      h("button.button.primary", _("Start")),
    ),
  );
}
