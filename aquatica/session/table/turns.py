"""Entering moves as they are called out at a table, with what goes without saying filled in."""

import re

from aquatica.game import UNSEEN, Game, InvalidMoveError, Move, MoveError, Step, Verb, View
from aquatica.game.codes import encode_move
from aquatica.game.narrate import tell_turn
from aquatica.game.notation import parse_card, parse_step, split_moves
from aquatica.game.syntax import split_verb
from aquatica.game.turns import group_turns
from aquatica.session.table.sheet import Sheet, TableError
from aquatica.text.i18n import _, ngettext
from aquatica.text.typed import excerpt, fold

_SEAT = re.compile(r"([0-9]{1,9}) ?:(.*)")
_END = Move(Verb.END)


def cards_that_may_show(game: Game, move: Move) -> tuple[str, ...]:
    """What a move could take off a pile in sight of the log's seat. Empty if it shows nothing."""
    if move.card == UNSEEN or (move.verb == Verb.DRAW and game.mover != game.seat):
        return ()
    tier = game.position.pile_of(encode_move(game.setup, move))
    return game.view().unseen[tier - 1] if tier else ()


class TurnEntry:
    """One action on a sheet. `settle` ends it, and adds what happened to the sheet's news."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._made: list[tuple[View, Step]] = []

    @property
    def _game(self) -> Game:
        return self._sheet.game

    def enter(self, text: str) -> None:
        """Take a line of moves, or the card that the last one turned up."""
        sheet, prefix = self._sheet, _SEAT.fullmatch(fold(text))
        seat, parts = (int(prefix[1]), prefix[2]) if prefix else (None, text)
        moves = [move for part in split_moves(parts) for move in _spread_draws(part)]
        if not moves:
            raise InvalidMoveError(_("there is no move here"))
        draft, sheet.draft = sheet.draft, ()
        verb = split_verb(moves[0].split())[0]
        if draft and not prefix and (verb is None or self._names_a_card(moves[0])):
            self._answer(draft, moves)
            return
        # The line may spell out moves that were filled in. If not, they are filled in again.
        told = self._take_back_forced() if prefix or verb == Verb.END else []
        self._enter_moves(moves, seat, new_turn=True)
        self._made = [made for made in self._made if not _strike(made[1], told)]

    def settle(self) -> None:
        """Replay the waiting entries and fill in forced moves, as far as either goes."""
        sheet, replayed = self._sheet, 0
        typed, self._made = self._made, []
        while True:
            replayed += sheet.replay_waiting()
            if sheet.place or sheet.uncounted_seat or sheet.draft or sheet.is_open:
                break
            forced = _forced_move(self._game)
            if forced is None or not self._make(forced, None):
                break
        notices, sheet.news = sheet.news, _told(typed)
        if replayed:
            message = ngettext("Replayed {count} entry.", "Replayed {count} entries.", replayed)
            sheet.news.append(message.format(count=replayed))
        forced_moves = [made for made in self._made if made[1].move != _END]
        sheet.news += [_("Forced: {turn}").format(turn=turn) for turn in _told(forced_moves)]
        sheet.news += notices

    def _names_a_card(self, text: str) -> bool:
        try:
            parse_card(text, self._game.cards)
        except MoveError:
            return False
        return True

    def _answer(self, draft: tuple[str, ...], moves: list[str]) -> None:
        self._make(Move.parse(draft[0]), moves[0].lstrip("> "))
        if moves[1:] or not draft[1:]:
            self._enter_moves(moves[1:], None, new_turn=False)
            return
        # Moves typed before the card was asked for must not make its answer impossible to enter.
        entries, made = len(self._game.entries), len(self._made)
        try:
            self._enter_moves(list(draft[1:]), None, new_turn=False)
        except (MoveError, TableError) as error:
            self._sheet.reader.game = self._game.rewound(entries)
            del self._made[made:]
            message = _("Not entered: '{typed}': {cause}")
            self._sheet.news.append(
                message.format(typed=excerpt(", ".join(draft[1:])), cause=error)
            )

    def _enter_moves(self, moves: list[str], seat: int | None, new_turn: bool) -> None:
        """All the moves of a line are one seat's. Only the first may start the next turn."""
        for index, text in enumerate(moves):
            if index or not new_turn:
                seat = self._made[-1][1].seat if self._made else self._game.mover
            move, revealed = self._reach(text, seat, may_wait=new_turn and not index)
            if not self._make(move, revealed):
                self._sheet.draft += tuple(moves[index + 1 :])
                return

    def _reach(self, text: str, seat: int | None, may_wait: bool) -> tuple[Move, str | None]:
        """Read a move, first making any forced move, or the `end`, that must come before it."""
        game = self._game
        while True:
            move = None
            try:
                if seat not in (None, game.mover) and not game.over:
                    raise TableError(_wrong_seat(game, text, may_wait))
                move, revealed = self._parse(text)
                if cause := game.view().why_not(move):
                    raise TableError(cause)
            except (MoveError, TableError):
                if not may_wait and seat != game.mover:
                    raise
                implied = None if self._belongs_before_end(move) else self._implied_move()
                if implied is None or cards_that_may_show(game, implied):
                    raise
                self._make(implied, None)
            else:
                return move, revealed

    def _belongs_before_end(self, move: Move | None) -> bool:
        """A spell that the mover cannot cast is a mistake, not the next seat's first move."""
        game = self._game
        free = (Verb.CAST, Verb.RECOVER) if game.rules.recover == "free" else (Verb.CAST,)
        return move is not None and move.verb in free and game.phase == "after"

    def _implied_move(self) -> Move | None:
        return _END if self._game.phase == "after" else _forced_move(self._game)

    def _take_back_forced(self) -> list[Step]:
        game, steps = self._game, []
        while game.entries and isinstance(game.entries[-1], Step):
            before = game.rewound(-1)
            forced = _forced_move(before)
            if forced is None or cards_that_may_show(before, forced):
                break
            steps.append(game.pop())
        return steps

    def _parse(self, text: str) -> tuple[Move, str | None]:
        game = self._game
        verb, rest = split_verb(text.split())
        if verb == Verb.DRAW and rest and game.mover == game.seat:
            try:
                return parse_step(text, game.cards)
            except InvalidMoveError:  # `draw krak`: the card tells its pile
                unseen = [card for tier in game.view().unseen for card in tier]
                card = game.cards[parse_card(" ".join(rest), game.cards, unseen)]
                if not card.tier:
                    raise
                return Move(verb, tier=card.tier), card.id
        return parse_step(text, game.cards, game.possible_moves, short=True)

    def _make(self, move: Move, revealed: str | None) -> bool:
        """Make a legal move; or, if its card has yet to be named, leave it as the draft."""
        game = self._game
        if not revealed and (cards := cards_that_may_show(game, move)):
            if len(cards) > 1:
                self._sheet.draft = (str(move),)
                return False
            revealed = cards[0]
        before = game.view()
        self._made.append((before, game.push(move, revealed or None)))
        return True


def _forced_move(game: Game) -> Move | None:
    if len(game.position.legal_moves()) > 1:
        return None
    possible = game.possible_moves
    return possible[0] if len(possible) == 1 else None


def _spread_draws(text: str) -> list[str]:
    """`draw 1 1 3`, or `1 1 3`, is three draws."""
    verb, rest = split_verb(text.split())
    if verb in (None, Verb.DRAW) and len(rest) > 1 and all(word.isdecimal() for word in rest):
        return [f"{Verb.DRAW} {tier}" for tier in rest]
    return [text]


def _wrong_seat(game: Game, text: str, starts_line: bool) -> str:
    if starts_line:
        message = _("cannot enter '{typed}': it is the move of seat {mover}")
    else:
        message = _("'{typed}' does not fit in this turn; the next move is seat {mover}'s")
    return message.format(typed=excerpt(text), mover=game.mover)


def _strike(step: Step, told: list[Step]) -> bool:
    """Whether the step is among those that were told before, newest first, and so no news."""
    return bool(told) and step == told.pop()


def _told(made: list[tuple[View, Step]]) -> list[str]:
    turns = group_turns(step for _view, step in made)
    return [tell_turn(made[turn.start][0], turn.steps) for turn in turns]
