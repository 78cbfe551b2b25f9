"""A game at the terminal, from the first board to the final score."""

from collections.abc import Sequence

from rich.console import Group

from aquatica.bots import make_bot
from aquatica.cli.interactive.line_reader import NO, YES
from aquatica.cli.interactive.prompt import Prompt, Quit, Request
from aquatica.cli.screen import board as screens
from aquatica.cli.screen.advice import why_not
from aquatica.cli.screen.cards import CardList
from aquatica.cli.screen.console import hanging, heading, make_console, plain
from aquatica.cli.screen.review import graph_so_far, review_page
from aquatica.coach import advice
from aquatica.coach.review import review
from aquatica.errors import AquaticaError
from aquatica.game import Move, Verb, View
from aquatica.game.narrate import describe_move, describe_turn
from aquatica.game.turns import group_turns, last_round_start
from aquatica.progress.stats import gather_stats
from aquatica.session import GameSession, SaveError
from aquatica.text.i18n import _
from aquatica.text.typed import fold

_CLEAR_SCROLLBACK = "\x1b[3J"


class TerminalGame:
    def __init__(self, session: GameSession, tutor: bool) -> None:
        self.session, self.tutor = session, tutor
        self.console = make_console()
        self.names = session.names
        coach, requests = (
            make_bot(advice.COACH_BOT),
            ("ok", "undo", "log", "save", "resign", "accept"),
        )
        self.prompt = Prompt(self.console, self.names, coach, 0, requests)
        self.prompt.on_help = self._note_help
        self._rest: Sequence[Move | str] = ()
        """What is left of a hint's turn that stopped at a new card."""
        self._told = dict.fromkeys(session.people, len(session.game.entries))
        """For each person, how many of the game's entries they have been told."""
        self._shows_board = True
        self._remark = _("Type a number or a move. New here? Try rules, hint or help.")
        """Said once, below the next board, where it will not scroll away."""
        self._stake = ""
        """What the player was last told that the game means for their rating."""

    def run(self) -> None:
        """Play until the game is over or the player leaves. Either way, it is saved."""
        with self.prompt.deferring_notices():
            try:
                self._prepare()
                while self._next_stop():
                    self._take_choice()
            except Quit:
                pass
            except EOFError:
                self.console.print()
            except KeyboardInterrupt:
                self.console.print()
                raise
            finally:
                self._leave()

    def _prepare(self) -> None:
        """If a bot moves first and has to compile, give the player the board to read meanwhile."""
        session, preparing = self.session, self.session.prepare(self.prompt.coach)
        if session.viewer and session.game.mover in session.bots and not session.game.over:
            while preparing.busy and not self.prompt.has_notices:
                preparing.wait(0.05)
            if self.prompt.has_notices:
                self.console.print(screens.board(session.view, self.names, {}))

    def _next_stop(self) -> bool:
        """Play on until a person has a choice. False if the game has ended for good."""
        session = self.session
        while session.save_error or not session.awaits_person:
            if session.save_error:
                self._ask_for_room()
            elif session.game.over:
                return self._finish()
            else:
                name = self.names[session.game.mover - 1]
                with self.prompt.busy(_("{name} is thinking...").format(name=name)):
                    session.advance("turn")
        return True

    def _ask_for_room(self) -> None:
        session = self.session
        message = _(
            "The game waits until it can be saved: {cause}. Press Enter to try again, or choose "
            "another file with: save FILE"
        )
        self.console.print(plain(message.format(cause=session.save_error), "bad"))
        answer = self.prompt.converse(session.view, "> ", private=False)
        if isinstance(answer, Request):
            self._carry_out(answer)
        session.save()

    def _take_choice(self) -> None:
        if seat := self.session.next_person:
            self._hand_over(seat)
        view = self.session.view
        self._show(view)
        while True:
            answer = self.prompt.choose(view)
            if isinstance(answer, Request):
                if self._carry_out(answer):
                    return
            elif not self.tutor or self._stands_by(view, answer):
                self.session.play(answer)
                self._rest = ()
                return
            elif len(self.session.game.entries) != len(view.entries) or self.session.is_over:
                return

    def _show(self, view: View) -> None:
        seat, numbers = view.seat, screens.menu(view)
        since = self._told[seat]
        new_turn = any(entry.seat != seat for entry in view.entries[since:])
        if new_turn or self._shows_board:
            self.console.print()
            self.console.print(screens.board(view, self.names, numbers))
            unread = self._turn_start(self.session.unread_from)
            start = min(since, unread, last_round_start(view.turns, seat))
            self._tell(start, _("The last round"))
            self.console.print()
        else:
            self._tell(since)
            drawn = [step.revealed for step in view.history[-1:] if step.move.verb == Verb.DRAW]
            if drawn and drawn[0] and since < len(view.entries):
                self.console.print(CardList(view, [drawn[0]], [], numbers))
            self.console.print(screens.for_this_choice(view, numbers))
        if seat := self.session.resignation_offer or 0:
            message = _(
                "{name} sees a sure win for you, and offers to resign. Type accept, or play on."
            )
            self.console.print(plain(message.format(name=self.names[seat - 1]), "good"))
        self._tell_stake()
        if self._remark:
            self.console.print(plain(self._remark, "good"))
        self._told[view.seat], self._shows_board, self._remark = len(view.entries), False, ""

    def _turn_start(self, entry: int) -> int:
        """Of the first turn that starts at this entry or later."""
        game = self.session.game
        return next((turn.start for turn in game.turns if turn.start >= entry), len(game.entries))

    def _note_help(self) -> None:
        self.session.note_hint()
        self._tell_stake()

    def _tell_stake(self) -> None:
        if (stake := self.session.stake) != self._stake:
            self.console.print(plain(stake, "faint"))
        self._stake = stake

    def _tell(self, since: int, title: str | None = None) -> None:
        news = [
            plain(self.session.tell(turn))
            for turn in group_turns(self.session.game.entries, since)
            if any(step.move.verb != Verb.END for step in turn.steps)
        ]
        if news and title:
            self.console.print(heading(title), hanging(*(("-", line) for line in news), gap=1))
        elif news:
            self.console.print(Group(*news))

    def _hand_over(self, seat: int) -> None:
        """Hide the last player's hand, and wait for the next player."""
        self._shows_board = True
        self.prompt.reader.forget_history()
        if self.console.is_terminal:
            self.console.clear()
            self.console.file.write(_CLEAR_SCROLLBACK)
        message = _("Pass the keyboard to {name}, who presses Enter to see their hand.")
        self.console.print(plain(message.format(name=self.names[seat - 1]), "heading"))
        view = self.session.view
        while isinstance(answer := self.prompt.converse(view, "> ", private=False), Request):
            self._carry_out(answer)
        self.session.hand_over()

    def _carry_out(self, request: Request) -> bool:
        """Whether the position has changed."""
        try:
            if request.command == "undo":
                self._undo()
                return True
            if request.command == "ok":
                self._follow_hint(request.argument)
                return True
            if request.command == "accept":
                self.session.accept_resignation()
                return True
            if request.command == "resign":
                return self._resign()
            if request.command == "log":
                self._tell(0, _("The game so far"))
            else:
                self.prompt.save(self.session, request.argument)
        except AquaticaError as error:
            self.prompt.complain(error)
        return False

    def _follow_hint(self, typed: str) -> None:
        session, view = self.session, self.session.view
        rest = list(self._rest)
        while rest and rest[0] not in view.legal_moves:  # forced moves were made meanwhile
            del rest[0]
        try:
            line: Sequence[Move | str] = self.prompt.advised_line(view, typed)
        except AquaticaError:
            if typed or not (line := rest):
                raise
        self._rest = session.play_turn(line)
        if choices := [
            move for move in self._rest if isinstance(move, Move) and move.verb != Verb.END
        ]:
            message = _("A new card was seen. The hint went on: {turn} Type ok to go on, or hint.")
            self._remark = message.format(turn=describe_turn(session.view, choices))

    def _resign(self) -> bool:
        answer = self.prompt.converse(self.session.view, _("Resign this game? [y/N] "))
        if is_sure := isinstance(answer, str) and fold(answer) in YES:
            self.session.resign()
        return is_sure

    def _undo(self) -> None:
        self._rest = ()
        step = self.session.undo()
        game = self.session.game
        self._told = {seat: min(told, len(game.entries)) for seat, told in self._told.items()}
        self._shows_board = True
        taken = describe_move(game.view(), step.move) if step else _("the resignation")
        self._remark = _("Taken back: {move}.").format(move=taken)

    def _stands_by(self, view: View, move: Move) -> bool:
        """Whether the move is to be made, once the tutor has had its say."""
        self._note_help()  # its silence tells something too
        with self.prompt.busy(_("The tutor is checking...")):
            comparison = advice.warning(view, move, self.prompt.coach, self.prompt.seed)
        if comparison is None:
            return True
        self.console.print(plain(_("The tutor thinks that this is a blunder."), "bad"))
        self.console.print(why_not(comparison))
        self.prompt.advice = advice.advise(view, self.prompt.coach, self.prompt.seed)
        while True:
            answer = self.prompt.converse(view, _("Take it back? [Y/n] "))
            if isinstance(answer, Request):
                if answer.command == "undo" or self._carry_out(answer):
                    return False
            elif not answer or fold(answer) in YES | NO:
                return fold(answer) in NO

    def _finish(self) -> bool:
        """Show the score and offer the review. True if an undo has opened the game again."""
        game, people = self.session.game, self.session.people
        self._tell(max(self._told.values()))
        self.console.print()
        self.console.print(screens.final_score(game, self.names))
        if (card := self.session.scorecard) and not card.unrated:
            self.console.print(plain(gather_stats(self.prompt.coach, recent=0).rating_text))
        question = _("Go over the game with the coach? [y/N] ")
        while isinstance(answer := self.prompt.converse(game.view(people[0]), question), Request):
            if self._carry_out(answer):
                return True
        if fold(answer) in YES | {"review"}:
            with graph_so_far(self.names, people[0]) as show:
                found = review(game, self.prompt.coach, keep=True, on_update=show)
            self.console.print(review_page(found, self.names, people))
        return False

    def _leave(self) -> None:
        session = self.session
        session.save()
        if session.save_error:
            self.prompt.complain(session.save_error)
            try:
                session.save_as()
            except AquaticaError:
                print(session.game.record() if session.is_over else session.view.log())
                message = _("the game could not be saved; what you have seen of it is above")
                raise SaveError(message) from None
        self.prompt.save(session)
        if session.game.over:
            message, command = _("To replay your worst decisions:"), "aquatica-ai review --retry"
        else:
            message, command = _("To go on:"), "aquatica-ai play --resume"
        self.console.print(plain(message), plain(command, "key"))
