"""A game at the terminal, from the first board to the final score."""

import os
from pathlib import Path

from rich.console import Group

from aquatica.bots import DEFAULT_BOT, make_bot
from aquatica.cli.interactive.desk import Desk, Quit, Request
from aquatica.cli.interactive.prompt import NO, YES, forget_history
from aquatica.cli.options import progress_callback
from aquatica.cli.screen import board as screens
from aquatica.cli.screen.advice import why_not
from aquatica.cli.screen.cards import CardList
from aquatica.cli.screen.console import hanging, heading, make_console, plain
from aquatica.cli.screen.review import review_page
from aquatica.coach.advice import warning
from aquatica.coach.review import review
from aquatica.errors import AquaticaError
from aquatica.game import Move, Verb, View
from aquatica.game.narrate import describe_move, tell_turn
from aquatica.session import GameSession, SaveError, claim_path, seat_names
from aquatica.text.i18n import _
from aquatica.text.typed import fold, printable
from search.jit import seed_from

_CLEAR_SCROLLBACK = "\x1b[3J"


class TerminalGame:
    def __init__(self, sitting: GameSession, seed: int, tutor: bool) -> None:
        self.sitting, self.tutor = sitting, tutor
        self.console = make_console()
        self.names = seat_names(sitting.game)
        coach, requests = make_bot(DEFAULT_BOT), ("undo", "log", "save")
        self.desk = Desk(self.console, self.names, coach, seed_from("coach", seed), requests)
        self._at_keyboard = sitting.people[0] if len(sitting.people) == 1 else None
        self._told = dict.fromkeys(sitting.people, len(sitting.game.entries))
        """For each person, how many of the game's entries they have been told."""
        self._shows_board = True
        self._remark = _("Type a number or a move. New here? Try rules, hint or help.")
        """Said once, below the next board, where it will not scroll away."""

    def run(self) -> None:
        """Play until the game is over or the player leaves. Either way, it is saved."""
        with self.desk.hearing_notices():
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
        sitting, preparing = self.sitting, self.sitting.prepare(self.desk.coach)
        if self._at_keyboard and sitting.game.mover in sitting.bots and not sitting.game.over:
            while preparing.is_alive() and not self.desk.has_notices:
                preparing.join(0.05)
            if self.desk.has_notices:
                view = sitting.game.view(self._at_keyboard)
                self.console.print(screens.board(view, self.names, {}))

    def _next_stop(self) -> bool:
        """Play on until a person has a choice. False if the game has ended for good."""
        sitting = self.sitting
        while sitting.save_error or not sitting.awaits_person:
            if sitting.save_error:
                self._ask_for_room()
            elif sitting.game.over:
                return self._finish()
            else:
                self._play_by_itself(sitting.game.mover)
        return True

    def _play_by_itself(self, seat: int) -> None:
        sitting, game = self.sitting, self.sitting.game
        with self.desk.busy(_("{name} is thinking...").format(name=self.names[seat - 1])):
            while game.mover == seat and not (
                game.over or sitting.awaits_person or sitting.save_error
            ):
                sitting.advance()

    def _ask_for_room(self) -> None:
        sitting = self.sitting
        message = _(
            "The game waits until it can be saved: {cause}. Press Enter to try again, or choose "
            "another file with: save FILE"
        )
        self.console.print(plain(message.format(cause=sitting.save_error), "bad"))
        view = sitting.game.view(self._at_keyboard or sitting.people[0])
        answer = self.desk.converse(view, "> ", private=False)
        if isinstance(answer, Request) and answer.command != "log":
            self._carry_out(answer, view.seat)
        sitting.save()

    def _take_choice(self) -> None:
        view = self.sitting.game.view()
        if self._at_keyboard != view.seat and not self._hand_over(view):
            return
        self._show(view)
        while True:
            answer = self.desk.choose(view)
            if isinstance(answer, Request):
                if self._carry_out(answer, view.seat):
                    return
            elif not self.tutor or self._stands_by(view, answer):
                self.sitting.play(answer)
                return

    def _show(self, view: View) -> None:
        seat, numbers, sitting = view.seat, screens.menu(view), self.sitting
        since = self._told[seat]
        new_turn = any(entry.seat != seat for entry in view.entries[since:])
        if new_turn or self._shows_board:
            self.console.print()
            self.console.print(screens.board(view, self.names, numbers))
            self._tell(seat, min(since, sitting.round_start(seat)), _("The last round"))
            self.console.print()
        else:
            self._tell(seat, since)
            drawn = [step.revealed for step in view.history[-1:] if step.move.verb == Verb.DRAW]
            if drawn and drawn[0] and since < len(view.entries):
                self.console.print(CardList(view, [drawn[0]], [], numbers))
            self.console.print(screens.for_this_choice(view, numbers))
        if self._remark:
            self.console.print(plain(self._remark, "good"))
        self._told[seat], self._shows_board, self._remark = len(view.entries), False, ""

    def _tell(self, viewer: int, since: int, title: str | None = None) -> None:
        news = [
            plain(tell_turn(turn.before, turn.steps, self.names[turn.before.mover - 1]))
            for turn in self.sitting.turns(viewer, since)
            if any(step.move.verb != Verb.END for step in turn.steps)
        ]
        if news and title:
            self.console.print(heading(title), hanging(*(("-", line) for line in news), gap=1))
        elif news:
            self.console.print(Group(*news))

    def _hand_over(self, view: View) -> bool:
        """Hide the last player's hand, and wait for the next. False if an undo came instead."""
        self._at_keyboard, self._shows_board = None, True
        forget_history()
        if self.console.is_terminal:
            self.console.clear()
            self.console.file.write(_CLEAR_SCROLLBACK)
        message = _("Pass the keyboard to {name}, who presses Enter to see their hand.")
        self.console.print(plain(message.format(name=self.names[view.seat - 1]), "heading"))
        while isinstance(answer := self.desk.converse(view, "> ", private=False), Request):
            if answer.command == "log":
                self.console.print(_("That would show a hand. Press Enter first."))
            elif self._carry_out(answer, view.seat):
                return False
        self._at_keyboard = view.seat
        return True

    def _carry_out(self, request: Request, viewer: int) -> bool:
        """Whether the position has changed."""
        try:
            if request.command == "undo":
                self._undo()
                return True
            if request.command == "log":
                self._tell(viewer, 0, _("The game so far"))
            else:
                self._save_as(request.argument)
        except AquaticaError as error:
            self.desk.complain(error)
        return False

    def _undo(self) -> None:
        step = self.sitting.undo()
        game = self.sitting.game
        self._told = {seat: min(told, len(game.entries)) for seat, told in self._told.items()}
        self._shows_board = True
        if step.seat == self._at_keyboard:
            taken = describe_move(game.view(), step.move)
            self._remark = _("Taken back: {move}.").format(move=taken)

    def _save_as(self, typed: str) -> None:
        if typed:
            path = Path(os.path.expanduser(typed.strip("\"'"))).absolute()
            self.sitting.save_to(path if path == self.sitting.path else claim_path(path))
        self._say_where()

    def _stands_by(self, view: View, move: Move) -> bool:
        """Whether the move is to be made, once the tutor has had its say."""
        with self.desk.busy(_("The tutor is checking...")):
            comparison = warning(view, move, self.desk.coach, self.desk.seed)
        if comparison is None:
            return True
        self.console.print(plain(_("The tutor thinks that this is a blunder."), "bad"))
        self.console.print(why_not(comparison))
        while True:
            answer = self.desk.converse(view, _("Take it back? [Y/n] "))
            if isinstance(answer, Request):
                if answer.command == "undo":
                    return False
                self._carry_out(answer, view.seat)
            elif not answer or fold(answer) in YES | NO:
                return fold(answer) in NO

    def _finish(self) -> bool:
        """Show the score and offer the review. True if an undo has opened the game again."""
        game, people = self.sitting.game, self.sitting.people
        viewer = self._at_keyboard or people[0]
        self._tell(viewer, self._told[viewer])
        self.console.print()
        self.console.print(screens.final_score(game, self.names))
        question = _("Go over the game with the coach? [y/N] ")
        while isinstance(answer := self.desk.converse(game.view(viewer), question), Request):
            if self._carry_out(answer, viewer):
                return True
        if fold(answer) in YES | {"review"}:
            with progress_callback(_("Reviewing"), "move") as progress:
                found = review(game, progress=progress)
            self.console.print(review_page(found, self.names, people))
        return False

    def _leave(self) -> None:
        sitting = self.sitting
        sitting.save()
        if sitting.save_error:
            self.desk.complain(sitting.save_error)
            try:
                sitting.save_to(claim_path())
            except AquaticaError:
                print(sitting.game.record())
                raise SaveError(_("the game could not be saved; its record is above")) from None
        self._say_where()
        if sitting.game.over:
            message, command = _("To replay your worst decisions:"), "aquatica-ai review --retry"
        else:
            message, command = _("To go on:"), "aquatica-ai play --resume"
        self.console.print(plain(message), plain(command, "key"))

    def _say_where(self) -> None:
        message = _("The game is saved in {file}").format(file=self.sitting.path)
        self.console.print(printable(message), soft_wrap=True)
