// Any position that the server presents, as a whole screen: live, reviewed, or a puzzle.

import { boardParts } from "./board.js";
import { openCard } from "./card-dialog.js";
import { openDialog, refreshDialog } from "./dialog.js";
import { draw, hasSidePanels } from "./display.js";
import { button, h, sentence } from "./dom.js";
import { _ } from "./i18n.js";
import { withMotion } from "./motion.js";
import { moveButtons, pendingCard } from "./moves.js";
import { hidePreview, previewUnder } from "./preview.js";

let inSight = null; // the scene that was drawn last, for the sheets that are open over it

/**
 * Draw a position. Cards travel from where they were in the one before.
 *
 * With `make(move)`, the cards, the piles and the dock take the position's moves; `choose(id)` and
 * `draw(tier)` replace what a tap on a card or a pile does. `marks` are words to pin on cards, by
 * id, and `advised` is a move to stress. `news` is in sight at every size; `panels()` are beside
 * the board if there is room, and else behind More, as `more()` always is. The dock is made of a
 * `heading`, `actions` and `tools`, unless a whole `dock` is given. `work` stands in for the board,
 * and `result` lies over it. `taught` names a part of the board to point out.
 */
export function showPosition(position, options) {
  const { title, name, revision, news, panels, dock, work, result, taught } = options;
  const scene = (inSight = sceneOf(position, options));
  const aside = hasSidePanels() && panels?.();
  const view = h(
    "div.play",
    {
      class: [name, result && "over"],
      "data-revision": revision,
      onpointermove: (event) => previewUnder(event, inSight),
      onpointerleave: hidePreview,
    },
    h("h1.unseen", title),
    work ?? boardParts(scene),
    result,
    h("section.recent", { "aria-label": _("What happened"), tabindex: 0 }, news),
    aside && h("aside.panels", { "aria-label": _("More") }, aside),
    dock ?? dockOf(scene),
  );
  view.querySelector(`[data-part=${taught}]`)?.classList.add("taught");
  withMotion(scene, () => draw(view));
  refreshDialog();
}

function sceneOf(position, options) {
  const { make, marks, advised } = options;
  const moves = make ? position.moves : [];
  const offer = (move, index) =>
    button(`move ${move.move}`, sentence(move.label), () => inSight.make(move), {
      class: "primary",
      autofocus: index === 0,
    });
  const choose = (id) =>
    openCard(inSight, id, (now) => now.moves.filter((move) => move.card === id).map(offer));
  const drawFrom = (tier) =>
    moves.filter((move) => move.verb === "draw" && move.tier === tier).forEach((one) => make(one));
  return {
    ...position,
    moves,
    make,
    marks,
    advised,
    options,
    choose: options.choose ?? choose,
    draw: options.draw ?? drawFrom,
    now: () => inSight,
  };
}

/** The scene that is on the screen. */
export const sceneInSight = () => inSight;

function dockOf(scene) {
  const { heading, actions, tools, panels, more, isBusy } = scene.options;
  const buttons = [actions, moveButtons(scene)].flat(Infinity).filter(Boolean);
  const guide = scene.moves.length > 0 && !buttons.length && h("p.guide", guideTo(scene.moves));
  const hasMore = more || (panels && !hasSidePanels());
  return h(
    "section.dock",
    { "aria-labelledby": "prompt", "aria-busy": String(Boolean(isBusy)) },
    h(
      "h2.prompt",
      { id: "prompt", "data-key": "prompt", tabindex: -1 },
      pendingCard(scene),
      h("span", heading),
    ),
    h("div.plain-moves", buttons, guide),
    h("div.tools", tools, hasMore && button("more", _("More"), openMore)),
  );
}

function guideTo(moves) {
  const has = (verb) => moves.some((move) => move.verb === verb);
  return has("play") && has("buy") ? _("Play or buy a card.") : _("Choose a card.");
}

function openMore() {
  const content = ({ panels, more }) => [!hasSidePanels() && panels?.(), more?.()];
  openDialog(_("More"), () => content(inSight.options));
}
