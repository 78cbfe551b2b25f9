// The header, and which screen the address asks for.

import { get, Refusal } from "./api.js";
import { moveBetweenCards } from "./arrows.js";
import { closeDialog } from "./dialog.js";
import { button, h, icon, sentence } from "./dom.js";
import { GameSession } from "./game.js";
import { Home } from "./home.js";
import { _, language, LANGUAGE_NAMES, preferredLanguage, setLanguage } from "./i18n.js";
import { ReviewSession } from "./review.js";
import { openRules } from "./rules.js";
import { complain, draw, focusOn } from "./screen.js";
import { newGameForm } from "./setup.js";
import { TableSession } from "./table.js";

let current = null;

function screenFor(hash) {
  const [, address, kind, review] = hash.match(/^#\/((games|tables)\/\w+)(\/review)?$/) ?? [];
  if (!address) return new Home();
  if (review) return new ReviewSession(address);
  return kind === "games" ? new GameSession(address) : new TableSession(address);
}

async function route() {
  current?.leave();
  closeDialog();
  const screen = (current = screenFor(location.hash));
  scrollTo(0, 0);
  try {
    await screen.start();
    if (document.activeElement === document.body) focusOn("prompt");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const home = h("a.button.primary", { href: "#/" }, _("Your games"));
    if (!screen.left) draw(h("div.curtain.panel", h("h1", sentence(error.message)), home));
  }
}

function drawHeader() {
  const other = language === "fa" ? "en" : "fa";
  const houseRules = () => current.state?.board?.house_rules;
  const quiet = { class: ["small", "quiet"] };
  document.title = _("Aquatica");
  document.getElementById("top").replaceChildren(
    h("a.brand", { href: "#/" }, icon("creature"), _("Aquatica")),
    h(
      "nav.row",
      { "aria-label": _("Menu") },
      button("new game", _("New game"), () => newGameForm().catch(complain), quiet),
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
  history.replaceState(null, "", `/${location.hash}`);
  drawHeader();
  await route();
}

/** The server answers so fast that a second click would land on the next position. */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.matches("dialog, button, button *")) return;
  if (event.target.closest(".stepper")) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("hashchange", route);
addEventListener("keydown", moveBetweenCards);
speak(preferredLanguage()).catch(complain);
