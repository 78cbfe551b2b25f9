// A table's entries, and mending them: a wrong card, a wrong turn, or corals that do not match.

import { panel } from "./board.js";
import { cardButton } from "./card.js";
import { closeDialog, openDialog } from "./dialog.js";
import { complain } from "./display.js";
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

/** Show what an action would change in the log and the scores, and make it only when told to. */
async function preview(table, action, fields) {
  const answer = await table.send("preview", { action, ...fields }).catch(complain);
  if (!answer) return;
  const change = ({ number, before, after }) =>
    h(
      "li",
      h("b", _("Entry {number}", { number })),
      before && h("del", h("span.unseen", _("Before:"), " "), before),
      after && h("ins", h("span.unseen", _("After:"), " "), after),
    );
  const score = (seat) => h("p", _("{name}: {before} points become {after}.", seat));
  openDialog(
    _("This will change"),
    h("ul.turns.changes", answer.changes.map(change)),
    answer.warnings.map((line) => h("p.objection", line)),
    answer.scores.map(score),
    h(
      "div.row",
      button("no", _("Cancel"), closeDialog, { class: "wide" }),
      button("yes", _("Change it"), actAndClose(table, action, fields), {
        class: ["wide", "primary"],
      }),
    ),
  );
}

/** A card on the board shows its tier. One in an `entry` may have been any other. */
export function changeCard(table, wrong, entry = null) {
  const { cards } = table.state;
  const others = Object.keys(cards).filter(
    (id) => id !== wrong && (entry || cards[id].tier === cards[wrong].tier),
  );
  const choose = (right) => preview(table, "change", { wrong, right, entry });
  const whyNot = { [wrong]: _("it is the card that was entered") };
  openDialog(
    _("Which card is it, if not {name}?", { name: cards[wrong].name }),
    picker({ ...table.state, moves: [], why_not: whyNot, choose }, others),
  );
}

/** Nothing changes until a card is picked, or the entry is opened to be entered again. */
function openEntry(table, index) {
  const { cards, entries, in_words: inWords } = table.state;
  const ids = entries[index].split(/\W/).filter((word) => Object.hasOwn(cards, word));
  const scene = { ...table.state, moves: [], choose: (id) => changeCard(table, id, index + 1) };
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

/** While a fix is under way: what is left to do. It ends by itself once that is entered. */
export function fixingNote({ entries, in_words: inWords, open_entry: isOpen, waiting }) {
  if (!isOpen && !waiting.length) return null;
  const entry = inWords[entries.length];
  return h(
    "p.near",
    isOpen
      ? _("To finish the fix, enter what really happened in place of: {entry}", { entry })
      : _("To finish the fix, enter the rest of this turn."),
  );
}

export function stopFixing(table) {
  const { open_entry: isOpen, waiting } = table.state;
  const drop = (everything) => () => preview(table, "drop", { everything });
  const cancel = actAndClose(table, "cancel");
  openDialog(
    _("Stop fixing"),
    h(
      "div.choices",
      button("cancel", _("Put everything back as it was"), cancel, { class: "primary" }),
      isOpen && button("drop", _("Finish by deleting this entry"), drop(false)),
      waiting.length > 0 &&
        button("drop all", _("Finish here, and delete the later entries"), drop(true)),
    ),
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
