// All the puzzles: one's own mistakes, and the shipped ones by difficulty and theme.

import { get } from "./api.js";
import { panel } from "./board.js";
import { draw } from "./display.js";
import { field, h, select, sentence } from "./dom.js";
import { _ } from "./i18n.js";
import { recall, remember } from "./prefs.js";

export class PuzzleList {
  left = false;

  leave() {
    this.left = true;
  }

  async start() {
    do {
      this.list = await get("puzzles");
      this.redraw();
    } while (this.list.progress && !this.left);
  }

  redraw() {
    if (this.list && !this.left) draw(this.view());
  }

  view() {
    const { tally, own, progress, groups, themes } = this.list;
    const theme = recall("puzzle theme", "");
    const fits = (one) => !theme || one.theme === theme;
    const pick = (event) => {
      remember("puzzle theme", event.target.value);
      this.redraw();
    };
    const next = groups.flatMap((group) => group.puzzles).find((one) => fits(one) && !one.is_solved);
    const choices = [["", _("Any")], ...themes.map(([name, label]) => [name, sentence(label)])];
    return h(
      "div.page",
      h("h1", _("Puzzles")),
      panel(
        "tally",
        tally,
        field(_("Theme"), select("theme", choices, theme, pick)),
        h(
          "div.row",
          next && h("a.button.primary", { ...linkTo(next), "data-key": "next" }, _("Next puzzle")),
          h("a.button", { href: "#/" }, _("Your games")),
        ),
      ),
      (progress || own.some(fits)) &&
        panel(
          "own",
          _("From your own games"),
          progress &&
            h("progress", { max: progress.total, value: progress.done, "aria-label": _("Reviewing") }),
          h("ul.listed.plain", own.filter(fits).map(ownView)),
        ),
      groups.map(
        ({ title, puzzles }) =>
          puzzles.some(fits) &&
          panel("group", sentence(title), h("ul.tiles", puzzles.filter(fits).map(tileView))),
      ),
    );
  }
}

const linkTo = ({ id }) => ({ href: `#/puzzles/${id}` });

function tileView(puzzle, index) {
  const { number, label, is_solved: isSolved } = puzzle;
  const name = [number && _("Puzzle {number}", { number }), label, isSolved && _("Solved")];
  const said = name.filter(Boolean).join(_(", "));
  const attributes = { ...linkTo(puzzle), class: isSolved && "solved", title: said, "aria-label": said };
  return h("li", h("a.tile", attributes, number ?? index + 1));
}

function ownView(puzzle) {
  const { label, source, is_solved: isSolved } = puzzle;
  return h(
    "li",
    h(
      "a",
      linkTo(puzzle),
      h("span.about", h("b", sentence(label)), h("span.label", source)),
      isSolved && h("span.badge", _("Solved")),
    ),
  );
}
