// A game against the bots, or between people who share the screen.

import { adviceView } from "./advice.js";
import { Refusal } from "./api.js";
import { coachPanel, slowNote } from "./coach.js";
import { closeDialog, confirm, openDialog } from "./dialog.js";
import {
  announce,
  complain,
  draw,
  focusOn,
  forgetAnnouncements,
  hasSidePanels,
  tell,
} from "./display.js";
import { button, field, h, select } from "./dom.js";
import { downloadControl } from "./downloads.js";
import { inviteButton, linksView, watch } from "./friend.js";
import { GameScreen } from "./game-screen.js";
import { _ } from "./i18n.js";
import { Lessons, openAllLessons } from "./lessons.js";
import { fitLog, logInSight } from "./log.js";
import { msUntilStill, pace } from "./motion.js";
import { recall, remember } from "./prefs.js";
import { seatToken } from "./seat.js";

const STEP_MS = { slow: 1800, normal: 800, instant: 0 };
const OWN_FORCED_STEP_MS = 250;
const RETRY_MS = 3000;

export class PlayScreen extends GameScreen {
  timer = null;
  checking = null; // the move that the tutor is looking at
  told = null;
  viewer = null;
  lessons = new Lessons(this.address);
  watching = null;

  leave() {
    super.leave();
    clearTimeout(this.timer);
  }

  redraw() {
    if (this.state.links && !this.left) {
      closeDialog();
      return draw(linksView(this));
    }
    if (this.state.hand_over && !this.left) {
      closeDialog();
      return draw(this.curtain(this.state.hand_over));
    }
    super.redraw();
    fitLog();
  }

  shown() {
    const { advances, board, prompt } = this.state;
    clearTimeout(this.timer);
    if (this.viewer !== board?.seat) forgetAnnouncements();
    this.viewer = board?.seat;
    if (!board) return focusOn("curtain");
    if (this.state.on_own_device) this.watching ??= watch(this);
    this.tellNews();
    const [lesson] = this.dueLessons;
    if (prompt) announce([lesson?.title, lesson?.text, prompt].filter(Boolean).join(" "));
    if (lesson && !hasSidePanels()) this.openLessons();
    if (board.result) focusOn("result");
    if (!advances) return;
    const ms = STEP_MS[pace()];
    const isFormality = board.mover === board.seat;
    this.advanceIn(isFormality ? Math.min(ms, OWN_FORCED_STEP_MS) : Math.max(ms, msUntilStill()));
  }

  /** It tries again, so the game goes on by itself once a server or a full disk is back. */
  advanceIn(ms) {
    this.timer = setTimeout(async () => {
      if (this.showDetour) return this.advanceIn(STEP_MS.normal);
      const { state } = this;
      const how = { quietly: true, isDue: () => this.state === state };
      await this.act("advance", { whole: pace() === "instant" }, how);
      if (this.state === state && !this.left) this.advanceIn(RETRY_MS);
    }, ms);
  }

  /** Step by step, or if whole turns have gone by, those turns. */
  tellNews() {
    const { last, log } = this.state;
    const missed = log.slice(this.told ?? log.length);
    if (pace() === "instant" && missed.length) missed.forEach((turn) => announce(turn.text));
    else if (last) announce(last);
    this.told = log.length;
  }

  async make({ move }) {
    if (this.checking) return tell(_("The tutor is checking..."));
    closeDialog();
    const { revision, log } = this.state;
    if (recall("tutor", false)) {
      if (this.state.help_costs) return this.asHelp(() => this.make({ move }));
      const warning = await this.askTutor(move);
      if (warning === undefined || revision !== this.state.revision) return;
      if (warning instanceof Error) return this.start().then(() => complain(warning), complain);
      if (warning) return this.warn(warning);
    }
    // A tap that waited behind another counts only while the same turn still offers that move.
    const isDue = () => {
      const { moves = [], log: now = [] } = this.state;
      if (now.length <= log.length + 1 && moves.some((one) => one.move === move)) return true;
      complain(new Refusal(_("That move was no longer open, so it was not made.")));
      return false;
    };
    this.lessons.markRead(...this.dueLessons.slice(0, 1));
    await this.act("move", { move }, { isDue });
  }

  /** A whole turn. The server stops it at a new card, and sends the remaining moves back. */
  follow(moves) {
    closeDialog();
    this.checking = null;
    return this.act("turn", { moves });
  }

  undo() {
    this.asHelp(() => {
      this.checking = null;
      if (this.state.advances) tell(_("Taking your move back..."));
      super.undo();
    });
  }

  consult(...question) {
    this.asHelp(() => super.consult(...question));
  }

  /** The warning or null; or undefined if the check was dropped meanwhile. */
  async askTutor(move) {
    const check = (this.checking = { move });
    this.redraw();
    const answer = await this.send("coach/tutor", { move }).catch((error) => ({ warning: error }));
    if (this.checking !== check) return undefined;
    this.checking = null;
    this.redraw();
    return answer.warning;
  }

  warn(warning) {
    const choose = (option) => this.follow(option.is_idea ? [option.move] : option.line);
    openDialog(
      _("The tutor thinks that this is a blunder."),
      adviceView(warning, choose),
      button("back", _("Take it back"), closeDialog, { autofocus: true }),
    );
  }

  get dueLessons() {
    return this.lessons.due(this.state.lessons);
  }

  lessonView() {
    const changed = () => {
      if (!this.dueLessons.length) closeDialog();
      this.redraw();
      if (this.dueLessons.length) announce(this.dueLessons[0].text);
    };
    return this.dueLessons.length > 0 && this.lessons.view(this.dueLessons, changed);
  }

  openLessons() {
    openDialog(_("Lessons"), () => this.lessonView());
  }

  view() {
    const { board, save_notice: unsaved, net_notice: untrained } = this.state;
    const [near, log] = [this.nearEndings(), logInSight(() => this.state)];
    const notices = [unsaved, board.round === 1 && untrained].filter(Boolean);
    const warnings = notices.map((notice) => h("p.notice", notice));
    return this.layout({
      title: _("A game of Aquatica"),
      news: hasSidePanels() ? [near, warnings, log] : [log, near, warnings],
      dock: board.result ? this.resultDock(this.rematchButton()) : this.turnDock(),
      more: () => this.settings(),
      taught: this.dueLessons[0]?.about,
    });
  }

  turnDock() {
    const { prompt, remaining_moves: rest, resigns } = this.state;
    return this.dock(
      this.checking ? _("The tutor is checking...") : (prompt ?? this.whoIsPlaying()),
      this.state.advances && slowNote(this.state.revision),
      rest.length > 0 && button("go on", _("Go on with the hint"), () => this.follow(rest)),
      resigns &&
        button("accept", _("{name} resigns: accept", { name: resigns }), () => this.act("accept")),
    );
  }

  rematchButton() {
    const open = ({ address }) => (location.hash = `#/${address}`);
    const label = this.state.rematch_offered ? _("Join the rematch") : _("Rematch, seats swapped");
    const ask = () => this.send("rematch").then(open, complain);
    return button("rematch", label, ask, { class: "primary" });
  }

  whoIsPlaying() {
    const { mover, seat, seats } = this.state.board;
    if (mover === seat) return _("Your turn ends.");
    return [seatToken(mover), " ", _("{name} is playing...", seats[mover - 1])];
  }

  panels() {
    return [
      hasSidePanels() && this.lessonView(),
      !this.state.board.result && coachPanel(this, tutorSwitch()),
    ];
  }

  settings() {
    const { board, lessons, is_shared: isShared } = this.state;
    const paces = [
      ["slow", _("slow")],
      ["normal", _("normal")],
      ["instant", _("instant")],
    ];
    const setPace = (event) => remember("pace", event.target.value);
    const readAll = () => openAllLessons(board.house_rules).catch(complain);
    const resign = () => confirm(_("Resign this game?"), _("Resign"), () => this.act("resign"));
    const mayResign = !board.result && board.seat > 0 && !(isShared && board.seats.length > 2);
    return [
      this.state.stake && h("p.label", this.state.stake),
      this.state.net_notice && h("p.label", this.state.net_notice),
      field(_("Pace"), select("pace", paces, pace(), setPace)),
      h(
        "div.row",
        downloadControl(this.state),
        lessons && button("lessons", _("Lessons"), readAll),
        !board.result && inviteButton(this),
        mayResign && button("resign", _("Resign"), resign),
      ),
    ];
  }

  /** The focus rests on the heading, so that one Enter too many shows nothing. */
  curtain(name) {
    return h(
      "div.curtain.panel",
      h("h1", { "data-key": "curtain", tabindex: -1 }, _("Pass the screen to {name}", { name })),
      button("sit", _("Show my hand"), () => this.act("sit"), { class: "primary" }),
      inviteButton(this),
    );
  }
}

function tutorSwitch() {
  const onchange = (event) => remember("tutor", event.target.checked);
  const box = { type: "checkbox", "data-key": "tutor", checked: recall("tutor", false), onchange };
  return h("label.check", { title: _("Warn me before a blunder") }, h("input", box), _("Tutor"));
}
