// A game against the bots.

import { boardView, endingsPanel, panel } from "./board.js";
import { adviceView, coachPanel, slowNote } from "./coach.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, field, h, select } from "./dom.js";
import { _ } from "./i18n.js";
import { recall, remember } from "./prefs.js";
import { resultPanel } from "./result.js";
import { announce, complain, focusOn } from "./screen.js";
import { Session } from "./session.js";

const STEP_MS = { slow: 1800, normal: 900, instant: 0 };
const OWN_FORCED_STEP_MS = 250;
const RETRY_MS = 3000;

const pace = () => recall("pace", "normal");

export class GameSession extends Session {
  timer = null;
  checking = false; // the tutor is looking at a move
  told = null;

  leave() {
    super.leave();
    clearTimeout(this.timer);
  }

  shown() {
    const { advances, board, prompt } = this.state;
    clearTimeout(this.timer);
    if (!board) return focusOn("sit");
    this.tellNews();
    if (prompt) announce([this.lesson?.title, this.lesson?.text, prompt].filter(Boolean).join(" "));
    if (board.result) focusOn("result", { scroll: true });
    if (!advances) return;
    const ms = STEP_MS[pace()];
    this.advanceIn(board.mover === board.seat ? Math.min(ms, OWN_FORCED_STEP_MS) : ms);
  }

  /** It tries again, so the game goes on by itself once a server or a full disk is back. */
  advanceIn(ms) {
    this.timer = setTimeout(async () => {
      const { state } = this;
      await this.act("advance", { whole: pace() === "instant" }, { quietly: true });
      if (this.state === state && !this.left) this.advanceIn(RETRY_MS);
    }, ms);
  }

  /** Step by step, or if whole turns have gone by, those turns. */
  tellNews() {
    const { last, log } = this.state;
    const missed = log.slice(this.told ?? log.length);
    if (pace() === "instant" && missed.length) missed.forEach((turn) => announce(turn.text));
    else if (last) announce(last.text);
    this.told = log.length;
  }

  async make({ move }, { advised = false } = {}) {
    if (this.checking) return;
    closeDialog();
    const warning = !advised && recall("tutor", false) && (await this.askTutor(move));
    if (warning instanceof Error) return this.start().then(() => complain(warning), complain);
    if (warning) return this.warn(warning);
    if (this.lesson) this.learn(this.lesson);
    await this.act("move", { move });
  }

  async askTutor(move) {
    this.checking = true;
    this.redraw();
    const answer = await this.send("coach/tutor", { move }).catch((error) => ({ warning: error }));
    this.checking = false;
    this.redraw();
    return answer.warning;
  }

  warn(warning) {
    openDialog(
      _("The tutor thinks that this is a blunder."),
      adviceView(warning, (option) => this.make(option, { advised: true })),
      button("back", _("Take it back"), closeDialog, { class: "primary", autofocus: true }),
    );
  }

  get learnt() {
    return recall(`lessons ${this.address}`, []);
  }

  get lesson() {
    if (this.learnt.includes("all")) return null;
    return this.state.lessons?.find((lesson) => !this.learnt.includes(lesson.key));
  }

  learn({ key }) {
    remember(`lessons ${this.address}`, [...this.learnt, key]);
  }

  view() {
    const { board, hand_over: nextPerson, notices } = this.state;
    if (nextPerson) return this.handOver(nextPerson);
    const view = h(
      "div.play",
      { "data-revision": this.state.revision },
      h("h1.unseen", _("A game of Aquatica")),
      h(
        "div.side",
        board.result ? resultPanel(this) : this.turnDock(),
        h(
          "div.panels",
          notices.map((notice) => h("p.notice", notice)),
          !board.result && coachPanel(this, tutorSwitch()),
          this.logPanel(),
        ),
        !board.result && endingsPanel(board),
      ),
      boardView(this.scene),
    );
    if (this.lesson) view.querySelector(`[data-part=${this.lesson.about}]`).classList.add("taught");
    return view;
  }

  turnDock() {
    const { board, prompt, last } = this.state;
    const mover = board.seats[board.mover - 1];
    const heading = this.checking
      ? _("The tutor is checking...")
      : (prompt ?? _("{name} is playing...", { name: mover.name }));
    return this.dock(
      heading,
      last && !this.lesson && h("p.last", last.text),
      !prompt && slowNote(this.state.revision),
      this.lesson && this.lessonView(this.lesson),
    );
  }

  lessonView(lesson) {
    const close = (what) => () => {
      this.learn(what);
      this.redraw();
      if (this.lesson) announce(`${this.lesson.title} ${this.lesson.text}`);
    };
    return h(
      "div.lesson",
      h("h3", lesson.title),
      h("p", lesson.text),
      h(
        "div.row",
        button("learnt", _("Got it"), close(lesson), { class: ["small", "primary"] }),
        button("no lessons", _("No more lessons"), close({ key: "all" }), { class: "small" }),
      ),
    );
  }

  logPanel() {
    const { log, board } = this.state;
    const turns = log.map(({ seat, text }) =>
      h("li", { class: seat === board.seat && "own" }, text),
    );
    const paces = [
      ["slow", _("slow")],
      ["normal", _("normal")],
      ["instant", _("instant")],
    ];
    const setPace = (event) => remember("pace", event.target.value);
    const list = { reversed: true, tabindex: 0, "data-key": "turns", "aria-labelledby": "log" };
    return panel(
      "log",
      _("The game so far"),
      turns.length > 0 && h("ol.turns", list, turns.reverse()),
      h(
        "div.row",
        field(_("Pace"), select("pace", paces, pace(), setPace)),
        this.downloadLink(board.result ? _("Download the record") : _("Download your log")),
      ),
    );
  }

  handOver(name) {
    return h(
      "div.curtain.panel",
      h("h1", _("Pass the screen to {name}", { name })),
      button("sit", _("Show my hand"), () => this.act("sit"), { class: "primary" }),
    );
  }
}

function tutorSwitch() {
  const onchange = (event) => remember("tutor", event.target.checked);
  const box = { type: "checkbox", "data-key": "tutor", checked: recall("tutor", false), onchange };
  return h("label.check", { title: _("Warn me before a blunder") }, h("input", box), _("Tutor"));
}
