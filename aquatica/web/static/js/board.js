// The table: opponents, the three columns, the spells, and the viewer's own place and hand.

import { cardButton } from "./card.js";
import { h, range } from "./dom.js";
import { _ } from "./i18n.js";
import { seatPanel } from "./seat.js";

/** A part of the page that the keyboard can jump to, and a lesson can point at. */
export function part(key, title, ...content) {
  const heading = h("h2", { id: key, "data-key": key, tabindex: -1 }, title);
  return h(`section.${key}`, { "aria-labelledby": key, "data-part": key }, heading, content);
}

export function boardView(scene) {
  const { board } = scene;
  const others = [...board.seats.slice(board.seat), ...board.seats.slice(0, board.seat)].filter(
    ({ seat }) => seat !== board.seat,
  );
  const spells = board.spells.map((id) => cardButton(scene, id, "scroll"));
  const hand = board.hand.map((id) => cardButton(scene, id));
  return h(
    "div.board",
    h(
      "div.opponents",
      others.map((seat) => seatPanel(scene, seat)),
    ),
    part(
      "market",
      _("Market"),
      range(3).map((tier) => column(scene, tier)),
    ),
    part("spells", _("Spells"), h("div.supply", spells)),
    board.seat > 0 && seatPanel(scene, board.seats[board.seat - 1]),
    board.seat > 0 && part("hand", _("Your hand"), h("div.cards", hand)),
  );
}

function column(scene, tier) {
  const cards = scene.board.columns[tier - 1].map((id) => cardButton(scene, id));
  const label = _("Column {tier}", { tier });
  return h("div.column", { role: "group", "aria-label": label }, pile(scene, tier), cards);
}

function pile(scene, tier) {
  const count = scene.board.piles[tier - 1];
  const draw = scene.moves.find((move) => move.verb === "draw" && move.tier === tier);
  const classes = [`tier-${tier}`, count ? "back" : "empty"];
  const face = [h("b", tier), h("span", _("{n} left", { n: count }))];
  if (!draw) return h("div.pile", { class: classes }, face);
  const attributes = {
    type: "button",
    class: classes,
    "data-key": `pile ${tier}`,
    "aria-label": `${draw.label} (${_("{n} left", { n: count })})`,
    onclick: () => scene.make(draw),
  };
  return h("button.pile.piece.lit", attributes, face, h("span.tab", _("Draw")));
}

export function endingsPanel(board) {
  const names = {
    level: _("Level {n}", { n: board.final_level }),
    tier3: _("Column {tier}", { tier: 3 }),
    spells: _("Spells"),
    stalled: _("Passes"),
  };
  const rows = board.endings
    .filter(({ ending, left, out_of }) => ending !== "stalled" || left < out_of)
    .map(({ ending, left, out_of, sentence }) =>
      h(
        "li",
        { title: sentence },
        h("span", { "aria-hidden": "true" }, names[ending]),
        h("span.rail", { "--share": 1 - left / out_of }),
        h("span.label", { "aria-hidden": "true" }, _("{n} to go", { n: left })),
        h("span.unseen", sentence),
      ),
    );
  return panel("endings", _("How near the end is"), h("ul", rows));
}

export function panel(key, title, ...content) {
  const section = part(key, title, content);
  section.classList.add("panel");
  return section;
}
