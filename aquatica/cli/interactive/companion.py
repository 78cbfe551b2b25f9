"""The conversation of `table`: a question, an answer, and the commands that mend mistakes."""

import re

from aquatica.bots import Bot
from aquatica.bots.background import Preparer
from aquatica.cards import find_card
from aquatica.cli.interactive.line_reader import Suggestion, whole_lines
from aquatica.cli.interactive.prompt import COMMANDS, Command, Prompt, Quit
from aquatica.cli.screen import board as screens
from aquatica.cli.screen.cards import card_page
from aquatica.cli.screen.console import hanging, make_console, plain
from aquatica.cli.screen.rulebook import rules_page
from aquatica.errors import AquaticaError
from aquatica.game import View
from aquatica.game.narrate import card_label, describe_move
from aquatica.session.table import Question, Table, TableError
from aquatica.text.i18n import N_, _, ngettext
from aquatica.text.typed import fold

_COMMANDS = {
    "ok": Command("ok", N_("Enter the turn that the hint advises."), ("باشه",)),
    "undo": Command("undo", N_("Take back your last entry."), COMMANDS["undo"].aliases),
    "log": Command("log", N_("The entries so far, by number."), COMMANDS["log"].aliases),
    "fix": Command("fix N [TEXT]", N_("Enter entry N again, and replay the rest."), ("ویرایش",)),
    "drop": Command("drop [all]", N_("Delete the entry being fixed, or the rest too."), ("حذف",)),
    "cancel": Command("cancel", N_("Give up the fix, and keep the log as it was."), ("انصراف",)),
    "correct": Command("correct N: ...", N_("Match the table: ready 4, spent 3, marker 5")),
}
_COMMANDS |= {
    name: command
    for name, command in COMMANDS.items()
    if name not in (*_COMMANDS, "resign", "accept")
}
_WORDS = {word: name for name, command in _COMMANDS.items() for word in (name, *command.aliases)}


class Companion(Prompt):
    """With `plays`, the bot makes the seat's moves. With `hints`, it advises on each unasked."""

    def __init__(self, table: Table, bot: Bot, seed: int, *, plays: bool, hints: bool) -> None:
        super().__init__(make_console(), table.names, bot, seed, requests=())
        self._table, self._plays, self._hints = table, plays, hints
        self.on_help = table.note_help
        self._view = table.view
        self._is_mending = False
        """After an undo or a fix the bot waits, or it would at once move again."""

    def run(self) -> None:
        with self.deferring_notices():
            if self.reader.is_interactive:
                Preparer(self.coach).start(self._table.setup)
            self._say(_("Name cards by id or by first letters. Type help for the rest."), "good")
            try:
                while True:
                    self._let_bot_play()
                    self._take_entry()
            except Quit:
                pass
            except EOFError:
                self.console.print()
            finally:
                self.save(self._table)
                self.console.print(
                    plain(_("To go on:")), plain("aquatica-ai table --resume", "key")
                )

    def _is_own_choice(self) -> bool:
        question, table = self._table.question, self._table
        is_own = question.kind == "move" and question.seat == table.seat
        return is_own and not table.open_entry and not table.waiting

    def _let_bot_play(self) -> None:
        try:
            while self._plays and not self._is_mending and self._view and self._is_own_choice():
                self.on_help()
                with self.busy(_("Thinking...")):
                    move = self.coach.choose(self._view, self.seed)
                told = _("The bot's move: {move}.").format(move=describe_move(self._view, move))
                news = self._table.enter(str(move))
                is_made = self._table.question.kind != "card"
                self._view = self._table.view
                self._say(told, "key")
                for line in news[is_made:]:
                    self._say(line)
        except AquaticaError as error:
            self.complain(error)
            self._is_mending = True

    def _take_entry(self) -> None:
        """Ask until something has changed."""
        self._show(self._table.question)
        to_edit = (self._table.open_entry or "").replace(" > ?", "")
        while True:
            self._tell_notices()
            line, to_edit = self.reader.read("> ", self._suggest, to_edit), ""
            try:
                news = self._carry_out(line)
            except AquaticaError as error:
                self.complain(error)
                continue
            if news is not None:
                self._view = self._table.view
                for sentence in news:
                    self._say(sentence)
                return

    def _carry_out(self, line: str) -> list[str] | None:
        """What the table says to a line; None if it only looked something up."""
        table = self._table
        first, _space, argument = line.partition(" ")
        command, argument = _WORDS.get(fold(first), ""), argument.strip()
        if command in ("undo", "fix", "drop", "cancel"):
            news = self._mend(command, argument)
            self._is_mending = True
            return news
        if command == "ok":
            if self._view is None:
                raise TableError(_("that needs the whole deal first"))
            return table.enter(", ".join(map(str, self.advised_line(self._view, argument))))
        if command not in ("", "correct"):
            self._look_up(command, argument)
            return None
        question = table.question
        news = table.enter(line) if line or question.kind in ("cards", "piles") else []
        self._is_mending = False
        return news

    def _mend(self, command: str, argument: str) -> list[str]:
        if command == "undo":
            return self._table.undo()
        if command == "cancel":
            return self._table.cancel()
        if command == "drop":
            if fold(argument) not in ("", "all", "همه"):
                raise TableError(_("to delete an entry, open it with 'fix N', then type 'drop'"))
            return self._table.drop(everything=bool(argument))
        if numbered := re.fullmatch(r"([0-9]{1,9})(?:[.:]? (.*)|[.:]?)", fold(argument)):
            return self._table.fix(int(numbered[1]), numbered[2])
        self._show_log()
        raise TableError(_("say which entry, as in: fix 6"))

    def _look_up(self, command: str, argument: str) -> None:
        table = self._table
        if command == "quit":
            raise Quit
        if command == "help":
            self._show_help()
        elif command == "log":
            self._show_log()
        elif command == "save":
            self.save(table, argument)
        elif command == "rules":
            self.console.print(rules_page(table.setup.rules, argument))
        elif self._view is None:
            if command != "card":
                raise TableError(_("that needs the whole deal first"))
            self.console.print(card_page(find_card(table.setup.cards, argument)))
        elif command == "board":
            self.console.print(screens.board(self._view, self.names, {}))
        else:
            self._look_ups()[command](self._view, argument)

    def _show(self, question: Question) -> None:
        table, view = self._table, self._view
        if question.kind == "over" and (game := table.game):
            self.console.print(screens.final_score(game, self.names))
        if table.open_entry:
            message = _("Entry {number} was: {entry}")
            self._say(
                message.format(number=len(table.entries) + 1, entry=table.open_entry), "warning"
            )
        if count := len(table.waiting):
            message = ngettext("{n} later entry waits.", "{n} later entries wait.", count)
            self._say(message.format(n=count), "warning")
        if question.chosen:
            cards = table.setup.cards
            chosen = (
                card_label(cards, card) if card in cards else card for card in question.chosen
            )
            self._say(_("So far: {cards}").format(cards=_(", ").join(chosen)))
        if view and question.kind == "move":
            self._show_standing(view)
        self._say(question.text, "heading")
        if question.kind == "cards" and question.choices and not question.choices[-1].card:
            self._say(_("An empty line ends the list."), "faint")

    def _show_standing(self, view: View) -> None:
        """The mover's corals, to check against the table; and advice, on the seat's own move."""
        mover = view.seats[view.mover - 1]
        message = _("Seat {seat}: {ready} ready, {spent} spent, level {level}, score {score}.")
        if view.phase == "main":
            self.console.print()
            self._say(message.format_map(vars(mover)), "faint")
        if not self._is_own_choice():
            if view.phase == "after":
                self._say(_("Next: a spell, 'end', or whatever follows the end."), "faint")
        elif self._plays:
            self._say(_("Press Enter to let the bot go on."), "faint")
        elif self._hints:
            try:
                self._hint(view, "")
            except AquaticaError as error:
                self.complain(error)
            else:
                self._say(_("Type ok if you play the first of these."), "faint")

    def _show_log(self) -> None:
        table = self._table
        later = [*filter(None, [table.open_entry]), *table.waiting]
        lines = [
            *(plain(line) for line in table.entries),
            *(plain(line, "faint") for line in later),
        ]
        rows = ((plain(f"{number:>3}", "key"), line) for number, line in enumerate(lines, 1))
        self.console.print(hanging(*rows))

    def _show_help(self) -> None:
        ways = [
            (
                "buy c18 > b15, draw 2",
                _("A turn: what was bought, what turned up, the pile drawn."),
            ),
            ("c18, 2", _("The same, in short. You are asked what turned up.")),
            (
                "play yeti, use, draw 1 3",
                _("Names, an ability, and two draws. 'end' is understood."),
            ),
            ("discard ?2", _("A discard that nobody saw, by the tier on its back.")),
        ]
        ways += [(command.usage, _(command.help)) for command in _COMMANDS.values()]
        self.console.print(hanging(*((plain(usage, "key"), plain(text)) for usage, text in ways)))

    def _suggest(self, typed: str) -> list[Suggestion]:
        length, choices = self._table.complete(typed)
        commands = whole_lines(_COMMANDS, typed) if typed and " " not in typed else []
        return [*(Suggestion(one.text, length, one.label) for one in choices), *commands]

    def _say(self, text: str, style: str = "") -> None:
        self.console.print(plain(text, style))
