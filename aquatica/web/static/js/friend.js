// People on their own devices: the links to their seats, and hearing of each other's moves.

import { post, Refusal, url } from "./api.js";
import { closeDialog, confirm } from "./dialog.js";
import { complain, draw, tell } from "./display.js";
import { button, code, field, h, select, sentence } from "./dom.js";
import { _, language } from "./i18n.js";
import { recall, remember } from "./prefs.js";
import { seatToken } from "./seat.js";

const RETRY_MS = 2000;

/** A guest came by a seat's link, and has no other game here. */
export const isGuest = "guest" in document.body.dataset;

/** Keep a game up to date for as long as it is on the screen. It outlasts a stopped server. */
export async function watch(screen) {
  let isCutOff = false;
  while (!screen.left) {
    const { revision, rematch_offered } = screen.state;
    const ask = post(`${screen.address}/watch`, { revision, rematch_offered });
    const now = await ask.catch((error) => error);
    if (screen.left) return;
    if (now instanceof Refusal && now.status) return close(screen, now.message);
    if (now instanceof Refusal) {
      if (!isCutOff) tell(_("The connection is lost. Trying again..."), "complaint");
      isCutOff = true;
      await new Promise((again) => setTimeout(again, RETRY_MS));
      continue;
    }
    if (isCutOff) tell(_("Connected again."));
    isCutOff = false;
    const isNews = () => Object.keys(now).some((key) => now[key] !== screen.state[key]);
    // Behind this page's own actions, whose answers may bring the same news.
    await (screen.actions = screen.actions.then(() => isNews() && screen.start().catch(complain)));
  }
}

/** The link was cancelled, or its game deleted. */
function close(screen, reason) {
  screen.leave();
  closeDialog();
  draw(h("div.curtain.panel", h("h1", sentence(reason))));
}

export function inviteButton(screen) {
  const invite = () => screen.act("devices", { separate: true });
  return screen.state.can_invite && button("invite", _("Play on separate devices"), invite);
}

/** What the game's own address shows while each person has a link. */
export function linksView(screen) {
  const { links, hosts } = screen.state;
  const host = [recall("host"), location.hostname, ...hosts].find((one) => hosts.includes(one));
  const chooseHost = (event) => {
    remember("host", event.target.value);
    screen.redraw();
  };
  const share = () =>
    confirm(_("Cancel these links, and go on with one screen?"), _("Cancel the links"), () =>
      screen.act("devices", { separate: false }),
    );
  return h(
    "div.links",
    h("h1", { "data-key": "curtain", tabindex: -1 }, _("A link for each seat")),
    h(
      "p",
      host
        ? _("Scan your own code, on the same network. A link shows one seat's hand, so keep it to yourself.")
        : _("Other devices cannot reach this computer now. Start the server again with --phone."),
    ),
    h(
      "ul.plain",
      links.map((link) => seatLink(link, host)),
    ),
    hosts.length > 1 &&
      field(
        _("If a link does not open, try another address"),
        select(
          "host",
          hosts.map((one) => [one, `\u2066${one}\u2069`]),
          host,
          chooseHost,
        ),
      ),
    button("share", _("Use one screen instead"), share, { class: "quiet" }),
  );
}

function seatLink({ seat, name, address }, host) {
  const query = language === "en" ? "" : `?lang=${language}`;
  const link = `${location.protocol}//${host}:${location.port || 80}/${address}${query}`;
  const picture = { src: url("qr", { link }), alt: _("The link of {name}, as a QR code", { name }) };
  const here = { href: `/${address}`, "data-key": `sit ${seat}` };
  return h(
    "li.panel",
    h("h2", seatToken(seat), name),
    host && [h("img", picture), code(link)],
    h("a.button.primary", here, _("Play this seat here")),
  );
}
