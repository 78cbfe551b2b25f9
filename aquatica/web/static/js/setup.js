// The forms that start a game, or the companion of a real table.

import { get, post, upload, url } from "./api.js";
import { openDialog } from "./dialog.js";
import { button, code, field, h, latinDigits, numberInput, range, select } from "./dom.js";
import { _, localText } from "./i18n.js";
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
  const order = h("p.label");
  const devices = choices.can_invite
    ? check({ name: "devices", checked: true }, _("Each person on their own device"))
    : h("p.label", _("People share this screen. For a device each, start the server with --phone."));
  const seated = (data) => data.getAll("seats").slice(0, Number(data.get("players")));
  const people = (chosen) => chosen.filter((one) => one === PERSON).length;
  const unrated = h("p.label", _("Not rated: the levels are rated on the standard cards and rules."));
  const update = (data, hasHouseRules) => {
    const chosen = seated(data);
    unrated.hidden = !hasHouseRules || chosen.length > 2 || people(chosen) !== 1;
    const alternates = chosen.length === 2 && chosen.includes(choices.auto.spec);
    seats.forEach((row, index) => (row.hidden = index >= chosen.length));
    devices.hidden = people(chosen) < 2;
    setText(
      order,
      alternates
        ? _("This bot follows your rating, and you take turns at starting.")
        : _("Seat 1 starts. The bots are listed from the weakest to the strongest."),
    );
  };
  const read = (data) => {
    const chosen = seated(data);
    remember("seats", chosen);
    return { seats: chosen, separate_devices: people(chosen) > 1 && data.has("devices") };
  };
  const fields = [playersField(last.length), seats, order, devices];
  openForm(_("New game"), "games", choices, fields, { update, read, note: unrated });
}

export async function newTableForm() {
  const seats = range(MOST_PLAYERS).map((seat) => [seat, _("Seat {seat}", { seat })]);
  const starts = seats.map(([seat]) => [seat, _("midway, on the turn of seat {seat}", { seat })]);
  const lists = [
    select("seat", seats, 1),
    select("midway", [[0, _("with the deal")], ...starts], 0),
  ];
  const update = (data) => {
    const count = Number(data.get("players"));
    for (const list of lists) {
      for (const option of list.options) option.hidden = option.disabled = option.value > count;
      if (list.value > count) list.selectedIndex = 0;
    }
  };
  const read = (data) => ({
    players: Number(data.get("players")),
    seat: Number(data.get("seat")),
    midway: Number(data.get("midway")) || null,
  });
  const fields = [playersField(2), field(_("Your seat"), lists[0]), field(_("Begin"), lists[1])];
  openForm(_("Table companion"), "tables", await get("choices"), fields, { update, read });
}

function playersField(chosen) {
  const counts = range(MOST_PLAYERS).map((count) => [count, count]);
  return field(_("Players"), select("players", counts.slice(1), chosen));
}

const check = (box, label) => h("label.check", h("input", { type: "checkbox", ...box }), label);

const setText = (element, text) => element.replaceChildren(...h("span", text).childNodes);

/** `update` follows the form as it is filled in, and `read` gives the request's own fields. */
function openForm(title, kind, choices, fields, { update, read, note }) {
  const headStart = numberInput({ placeholder: "0" });
  const points = () => Number(latinDigits(headStart.value));
  const fairWords = h("span");
  const fair = check({ name: "fair", "data-key": "fair" }, fairWords);
  const rules = choices.house_rules.map(({ term, text }) =>
    term.endsWith("=N")
      ? h("label.check", headStart, h("span", text))
      : check({ name: "rules", value: term }, h("span", text)),
  );
  const cards = cardFileChoice();
  const onchange = (event) => {
    const data = new FormData(form);
    const n = choices.fair_head_start[data.get("players")];
    // The tick and the number say the same thing, and each follows the other.
    if (event?.target === headStart) fair.control.checked = points() === n;
    else if (data.has("fair")) headStart.value = localText(String(n));
    else if (event?.target === fair.control) headStart.value = "";
    setText(fairWords, _("Fair start: each seat begins {n} points ahead of the one before", { n }));
    update(data, data.has("rules") || points() > 0);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(form);
    begin(kind, async () => ({
      ...read(data),
      rules: [...data.getAll("rules"), `head-start=${points()}`],
      cards: await cards.read(),
    }));
  };
  const form = h(
    "form.setup",
    { onsubmit, onchange },
    fields,
    fair,
    note,
    h("details", h("summary", _("House rules")), rules),
    h("details", h("summary", _("Your own cards")), cards.view),
    h("button.button.primary", { "data-key": "start" }, _("Start")),
  );
  onchange();
  openDialog(title, form);
}

/** The browser's own file button speaks the browser's language, not the page's. */
function cardFileChoice() {
  let file = null;
  const choose = (chosen) => {
    file = chosen;
    input.value = ""; // or choosing the same file again, once mended, would do nothing
    inUse.hidden = !file;
    inUse.firstChild.replaceWith(code(file?.name ?? ""));
    document.querySelector("dialog .trouble").replaceChildren();
  };
  const onchange = () => choose(input.files[0] ?? file);
  const input = h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx", hidden: true, onchange });
  const remove = button("no card file", _("Remove"), () => choose(null), { class: "quiet" });
  const inUse = h("p.row", { hidden: true }, code(""), remove);
  const sample = { href: url("cards"), download: true, "data-key": "sample cards" };
  const view = h(
    "div.choices",
    h("p.label", _("Download the cards, change them in a spreadsheet, save, and choose that file.")),
    h(
      "div.row",
      h("a.button", sample, _("Download the cards")),
      button("card file", _("Choose a card file"), () => input.click()),
      input,
    ),
    inUse,
  );
  return { view, read: () => file && upload(file) };
}
