// A table's entries, and mending them: a wrong card, a wrong turn, or corals that do not match.

import { panel } from "./board.js";
import { cardButton } from "./card.js";
import { closeDialog, confirm, openDialog } from "./dialog.js";
import { button, field, h, latinDigits, numberInput, select } from "./dom.js";
import { downloadLink } from "./downloads.js";
import { _ } from "./i18n.js";
import { picker } from "./picker.js";

export const counterLabels = () => [_("Ready corals"), _("Spent corals"), _("Marker")];

export function numbersForm(labels, values, send) {
  const inputs = labels.map((label, index) =>
    numberInput({ required: true, value: values[index], "data-key": label }),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    send(inputs.map((input) => Number(latinDigits(input.value))));
  };
  const fields = labels.map((label, index) => field(label, inputs[index]));
  return h("form.row.numbers", { onsubmit }, fields, h("button.button.primary", _("Enter")));
}

const actAndClose = (table, action, fields) => async () => {
  if (await table.act(action, fields)) closeDialog();
};

export function changeCard(table, wrong) {
  const { cards } = table.state;
  const alike = Object.keys(cards).filter(
    (id) => id !== wrong && cards[id].tier === cards[wrong].tier,
  );
  const choose = (right) => actAndClose(table, "change", { wrong, right })();
  openDialog(
    _("Which card is it, if not {name}?", { name: cards[wrong].name }),
    picker({ ...table.state, moves: [], choose }, alike),
  );
}

/** Nothing changes until a card is picked, or the entry is opened to be entered again. */
function openEntry(table, index) {
  const { cards, entries, in_words: inWords } = table.state;
  const ids = entries[index].split(/\W/).filter((word) => Object.hasOwn(cards, word));
  const scene = { ...table.state, moves: [], choose: (id) => changeCard(table, id) };
  openDialog(
    _("Fix entry {number}", { number: index + 1 }),
    h("p", inWords[index]),
    ids.length > 0 && h("p.label", _("Tap a card that is wrong.")),
    h(
      "div.chips",
      [...new Set(ids)].map((id) => cardButton(scene, id, "chip")),
    ),
    button("again", _("Enter it again"), actAndClose(table, "fix", { number: index + 1 })),
  );
}

export function fixingView(table) {
  const { open_entry: isOpen, waiting } = table.state;
  const dropAll = () =>
    confirm(
      _("Delete every later entry too? There are {n}.", { n: waiting.length }),
      _("Delete"),
      () => table.act("drop", { everything: true }),
    );
  return h(
    "div.choices",
    isOpen && h("p", _("What you enter now takes the place of:"), " ", table.openEntryInWords),
    button("cancel", _("Cancel the fix"), actAndClose(table, "cancel"), { class: "primary" }),
    isOpen && button("drop", _("Delete it"), actAndClose(table, "drop", {})),
    waiting.length > 0 && button("drop all", _("Delete it and all after it"), dropAll),
  );
}

export function entriesPanel(table) {
  const { entries, in_words: inWords, board, address } = table.state;
  const rows = inWords.map((text, index) => {
    const number = index + 1;
    const fix = button(`fix ${number}`, _("Fix"), () => openEntry(table, index), {
      "aria-label": _("Fix entry {number}", { number }),
    });
    const isEntered = index < entries.length;
    return h(
      "li",
      { class: !isEntered && "waits" },
      h("b", number),
      h("span", text),
      isEntered && fix,
    );
  });
  const line = h("input", {
    type: "text",
    dir: "auto",
    autocomplete: "off",
    value: table.typed,
    "data-key": "line",
    oninput: () => (table.typed = line.value),
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!(await table.enter(line.value))) return;
    table.typed = "";
    table.redraw();
  };
  return panel(
    "log",
    _("Entries"),
    h("form.row", { onsubmit }, field(_("Or type"), line), h("button.button", _("Enter"))),
    h(
      "div.row",
      board && button("correct", _("Correct the corals"), () => correct(table, 1)),
      downloadLink(address, _("Download your log")),
    ),
    rows.length > 0 && h("ol.turns.entries", { reversed: true }, rows.reverse()),
  );
}

function correct(table, seat) {
  const { seats } = table.state.board;
  const now = seats[seat - 1];
  const send = ([ready, spent, marker]) =>
    actAndClose(table, "correct", { seat, ready, spent, marker })();
  const choices = seats.map((other) => [other.seat, other.name]);
  openDialog(
    _("Correct the corals"),
    field(
      _("Player"),
      select("seat", choices, seat, (event) => correct(table, +event.target.value)),
    ),
    numbersForm(counterLabels(), [now.ready, now.spent, now.marker], send),
  );
}
