// The header, and which screen the address asks for.

import { get, Refusal } from "./api.js";
import { moveBetweenCards } from "./arrows.js";
import { ignoreDoubleTap, ignoreHeldKey } from "./clicks.js";
import { closeDialog } from "./dialog.js";
import { button, h, icon, sentence } from "./dom.js";
import { isGuest } from "./friend.js";
import { PlayScreen } from "./game.js";
import { Home } from "./home.js";
import { _, language, LANGUAGE_NAMES, preferredLanguage, setLanguage } from "./i18n.js";
import { PuzzleList } from "./puzzle-list.js";
import { PuzzleScreen } from "./puzzle.js";
import { ReviewScreen } from "./review.js";
import { openRules } from "./rules.js";
import { complain, draw, focusOn, forgetAnnouncements, WIDE } from "./display.js";
import { newGameForm } from "./setup.js";
import { StatsScreen } from "./stats.js";
import { TableScreen } from "./table.js";

let current = null;

function screenFor(hash) {
  if (hash === "#/stats") return new StatsScreen();
  if (hash === "#/puzzles") return new PuzzleList();
  const [, puzzle] = hash.match(/^#\/puzzles\/([\w-]+)$/) ?? [];
  if (puzzle) return new PuzzleScreen(puzzle);
  const parts = hash.match(/^#\/((games|tables|seats)\/[\w-]+)(\/review(?:\/(\d+))?)?$/);
  const [, address, kind, review, entry] = parts ?? [];
  if (!address) return new Home();
  if (review) return new ReviewScreen(address, Number(entry));
  return kind === "tables" ? new TableScreen(address) : new PlayScreen(address);
}

async function route() {
  // A seat's link is a path, which lets its holder in. Every other screen is named after the #.
  const [seat] = location.hash.match(/\/seats\/[\w-]+/) ?? [];
  if (seat && seat !== location.pathname) return location.replace(seat);
  const hash = (isGuest && !seat ? "" : location.hash) || `#${location.pathname}`;
  current?.leave();
  closeDialog();
  forgetAnnouncements();
  const screen = (current = screenFor(hash));
  scrollTo(0, 0);
  try {
    await screen.start();
    if (document.activeElement === document.body) focusOn("prompt");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const home = !isGuest && h("a.button.primary", { href: "#/" }, _("Your games"));
    if (!screen.left) draw(h("div.curtain.panel", h("h1", sentence(error.message)), home));
  }
}

function drawHeader() {
  const other = language === "fa" ? "en" : "fa";
  const houseRules = () => current.state?.board?.house_rules;
  const quiet = { class: "quiet" };
  document.title = _("Aquatica");
  document.getElementById("top").replaceChildren(
    h("a.brand", { href: "#/" }, icon("creature"), _("Aquatica")),
    h(
      "nav.row",
      { "aria-label": _("Menu") },
      !isGuest && button("new game", _("New game"), () => newGameForm().catch(complain), quiet),
      button("rules", _("Rules"), () => openRules(houseRules()).catch(complain), quiet),
      button("language", LANGUAGE_NAMES[other], () => speak(other).catch(complain), {
        ...quiet,
        lang: other,
      }),
    ),
  );
}

async function speak(code) {
  setLanguage(code, await get("phrases", { lang: code }));
  // The language is remembered now, and a token is in its cookie.
  history.replaceState(null, "", location.pathname + location.hash);
  drawHeader();
  await route();
}

addEventListener("click", ignoreDoubleTap, { capture: true });
addEventListener("keydown", ignoreHeldKey, { capture: true });
WIDE.addEventListener("change", () => current?.state && current.redraw());
addEventListener("hashchange", route);
addEventListener("keydown", moveBetweenCards);
speak(preferredLanguage()).catch(complain);
