"""Reading a record a line at a time. A line is taken whole or not at all."""

import contextlib
import copy
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Generic, Self, TypeVar

from aquatica.cards import CardSet, HouseRules, builtin_sets, parse_cards
from aquatica.engine import Setup, layout
from aquatica.errors import AquaticaError
from aquatica.game.base_game import BaseGame, shared_setup
from aquatica.game.codes import encode_move
from aquatica.game.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    RecordError,
    UnnamedCardsError,
)
from aquatica.game.legality import missing_card
from aquatica.game.move import Move
from aquatica.game.notation import parse_step, split_moves
from aquatica.game.opening_reader import OpeningReader, Place
from aquatica.game.syntax import UNSEEN, split_verb
from aquatica.game.writer import DATA_COMMENT, FORMAT_VERSION
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt, fold, nearest, normalise

G = TypeVar("G", bound=BaseGame)

MAX_RECORD_BYTES = 2_000_000
MAX_LINE_LENGTH = 10_000
MAX_ENTRIES = 20_000
_MAX_DATA_COMMENTS = 1_000

_HEADERS = ("aquatica", "players", "seat", "rules", "cards", "midway")
_LABELS = ("hand", "column", "zones", "discards", "piles", "correct")
_LABELLED = re.compile(r"([a-z]*) ?([0-9]{0,9}) ?:(.*)")
_HEADER = re.compile(r"([a-z]+)(?![^\W\d]) ?:? ?(.*)", re.IGNORECASE)
_COUNTERS = re.compile(r"(ready|spent|marker) ?=? ?([0-9]{1,9})")


class RecordReader(Generic[G]):
    """`game`, a `game_type`, is set once the deal is whole.

    `cards` and `rules` serve a record that names none.
    """

    def __init__(
        self, game_type: type[G], cards: CardSet | None = None, rules: HouseRules | None = None
    ) -> None:
        self._game_type = game_type
        self._defaults = cards, rules or HouseRules()
        self._reset()

    def _reset(self) -> None:
        self.game: G | None = None
        self.opening: OpeningReader | None = None
        self.notes: dict[str, str] = {}
        self._cards, self._rules = self._defaults
        self._header: dict[str, int] = {}
        self._seed: int | None = None
        self._card_rows: list[str] = []

    def copy(self) -> Self:
        other = copy.copy(self)
        other.notes, other._header = dict(self.notes), dict(self._header)
        other._card_rows = list(self._card_rows)
        other.game = self.game and self.game.copy()
        if self.opening is not None:
            other.opening = copy.copy(self.opening)
            other.opening.given = dict(self.opening.given)
        return other

    @property
    def started(self) -> bool:
        return bool(self._header)

    def feed(self, line: str) -> None:
        """Take one line, or raise an AquaticaError and change nothing."""
        text, _mark, comment = line.partition("#")
        if len(text) > MAX_LINE_LENGTH:
            message = _("the line is too long: the limit is {limit} characters")
            raise RecordError(message.format(limit=f"{MAX_LINE_LENGTH:,}"))
        text = normalise(text).replace("\n", " ")
        if not text:
            self._read_comment(f"#{comment}")
        elif not text.isprintable():
            raise RecordError(_("the line has control characters, such as a terminal's colours"))
        elif (header := _HEADER.fullmatch(text)) and header[1].lower() in _HEADERS:
            self._read_header(header[1].lower(), header[2])
        elif not self.started:
            raise _no_version_line()
        elif (line_parts := _LABELLED.fullmatch(fold(text))) and line_parts[1] in ("", *_LABELS):
            self._read_labelled(line_parts[1], int(line_parts[2] or 0), line_parts[3])
        else:
            raise _unknown_line(text)

    def whole_game(self) -> G:
        """The game so far, or an error that says what the deal still lacks."""
        if self.game is not None:
            return self.game
        if not self.started:
            raise _no_version_line()
        message = _("the deal is not whole; still to come: {missing}")
        raise RecordError(message.format(missing=self.opening_reader().missing_text()))

    def setup(self) -> Setup:
        """The setup that the header gives so far."""
        players = self._players()
        if self._cards is None:
            raise UnnamedCardsError(_("the record has no 'cards' line; name its set with --cards"))
        return shared_setup(self._cards, self._rules, players)

    def opening_reader(self) -> OpeningReader:
        seat, mover = self._header.get("seat"), self._header.get("midway")
        return self.opening or OpeningReader(self.setup(), seat, mover)

    def _players(self) -> int:
        if "players" not in self._header:
            raise RecordError(_("the line 'players N' must come first"))
        return self._header["players"]

    def _read_header(self, word: str, rest: str) -> None:
        if word == "aquatica":
            if rest != str(FORMAT_VERSION):
                message = _("this program reads records of version {version}, not '{typed}'")
                raise RecordError(message.format(version=FORMAT_VERSION, typed=excerpt(rest)))
            self._reset()
        elif not self.started:
            raise _no_version_line()
        elif self.opening is not None:
            raise RecordError(_("'{word}' must come before the deal").format(word=word))
        elif word in self._header:
            raise RecordError(_("'{place}' is given twice").format(place=word))
        number = 0
        if word == "players":
            number = _number(word, rest, 2, layout.MAX_SEATS)
        elif word in ("seat", "midway"):
            number = _number(word, rest, 1, self._players())
        elif word == "rules":
            self._rules = HouseRules.parse(rest)
        elif word == "cards":
            self._cards = self._find_cards(rest)
        self._header[word] = number

    def _find_cards(self, text: str) -> CardSet:
        name, _space, fingerprint = text.rpartition(" ")
        if not name:
            raise RecordError(_("'cards' needs the name of a set and its fingerprint"))
        for cards in self._known_sets(name):
            if cards.fingerprint == fingerprint.lower():
                return cards
        message = _(
            "this game was played with the card set {name} ({fingerprint}), which is not here; "
            "give its file with --cards"
        )
        raise RecordError(message.format(name=excerpt(name), fingerprint=excerpt(fingerprint)))

    def _known_sets(self, name: str) -> Iterator[CardSet]:
        """Damaged cards in the record are no error if the set can be found elsewhere."""
        if self._cards is not None:
            yield self._cards
        if self._card_rows:
            with contextlib.suppress(AquaticaError):
                yield replace(parse_cards("\n".join(self._card_rows)), name=name)
        yield from sorted(builtin_sets().values(), key=lambda cards: cards.name != name)

    def _read_comment(self, comment: str) -> None:
        """A comment is never wrong: one that cannot be read as data is only a comment."""
        if comment.startswith(f"{DATA_COMMENT}\xa0"):  # as copied from a web page; JSON has none
            comment = " ".join(comment.split())
        mark, word, rest = [*comment.split(maxsplit=2), "", ""][:3]
        if mark != DATA_COMMENT or len(self.notes) + len(self._card_rows) > _MAX_DATA_COMMENTS:
            return
        if word.lower() == "card":
            self._card_rows.append(rest[:MAX_LINE_LENGTH].rstrip())
        elif word.lower() == "seed" and re.fullmatch(r"-?[0-9]{1,100}", normalise(rest)):
            self._seed = int(normalise(rest))
        elif word.lower() == "resign" and self.game is not None:
            with contextlib.suppress(ValueError):
                self.game.resign(int(normalise(rest[:20])))
        elif word.lower() == "note":
            with contextlib.suppress(ValueError, AttributeError, RecursionError):
                self.notes.update(
                    (key, text) for key, text in json.loads(rest).items() if isinstance(text, str)
                )
        self._apply_comments()

    def _apply_comments(self) -> None:
        if self.game is not None:
            self.game.notes = self.notes
            self.game.seed = self._seed if self.game.seat is None else None

    def _read_labelled(self, label: str, number: int, rest: str) -> None:
        if label in ("", "correct"):
            game = self.whole_game()
            if len(game.entries) >= MAX_ENTRIES:
                message = _("the record is too long: the limit is {limit} moves")
                raise RecordError(message.format(limit=f"{MAX_ENTRIES:,}"))
            if label:
                game.correct(number, **parse_counters(rest))
            else:
                self.game = _after_moves(game, number, rest)
                self._apply_comments()
        elif self.game is not None:
            raise RecordError(_("the deal is already whole"))
        else:
            reader = self.opening_reader()
            opening = reader.add(Place(label, number), rest)
            self.opening = reader
            if opening:
                self.game = self._game_type._opened(reader.setup, opening, reader.seat)
                self._apply_comments()


def parse_counters(text: str) -> dict[str, int]:
    """Read `ready 4, spent 3, marker 5`, or any part of it."""
    found = _COUNTERS.findall(fold(text))
    counters = {name: int(number) for name, number in found}
    if not found or len(counters) < len(found) or _COUNTERS.sub("", fold(text)).strip(", "):
        raise RecordError(_("a correction looks like: ready 4, spent 3, marker 5"))
    return counters


def read_step(game: BaseGame, text: str) -> tuple[Move, str | None]:
    """One move of a record, and the card after its `>` as typed."""
    try:
        return parse_step(text, game.cards)
    except AmbiguousMoveError:
        return parse_step(text, game.cards, game.possible_moves)


def read_game(
    game_type: type[G], text: str, cards: CardSet | None = None, source: str = "record"
) -> G:
    """The one game in `text`."""
    games = read_games(game_type, text, cards, source)
    game = next(games)
    if next(games, None):
        raise RecordError(_("{file} holds more than one game").format(file=source))
    return game


def read_games(
    game_type: type[G], text: str, cards: CardSet | None = None, source: str = "record"
) -> Iterator[G]:
    """Every game in `text`, of which there is at least one."""
    for reader, number in read_lines(game_type, text, cards, source):
        with located(source, number):
            game = reader.whole_game()
        yield game


def read_lines(
    game_type: type[G], text: str, cards: CardSet | None, source: str
) -> Iterator[tuple[RecordReader[G], int]]:
    """The reader as it stands at the end of each game, with the number of its last line."""
    if len(text) > MAX_RECORD_BYTES:
        message = _("{file} is too large: the limit is {limit} bytes")
        raise RecordError(message.format(file=source, limit=f"{MAX_RECORD_BYTES:,}"))
    done = 0
    try:
        for game in _read_lines(game_type, text, cards, source):
            yield game
            done += 1
    except _LineError as error:
        if not isinstance(error.__cause__, UnnamedCardsError):
            raise
        yield from _on_the_set_that_fits(game_type, text, source)[done:]


class _LineError(RecordError):
    line: int


def _read_lines(
    game_type: type[G], text: str, cards: CardSet | None, source: str
) -> Iterator[tuple[RecordReader[G], int]]:
    reader, last = RecordReader(game_type, cards), 1
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if not line or line.isspace():
            continue
        if reader.started and fold(line[:100]).startswith("aquatica"):
            yield reader, last
            reader = RecordReader(game_type, cards)
        with located(source, number):
            reader.feed(line)
        last = number
    yield reader, last


def _on_the_set_that_fits(
    game_type: type[G], text: str, source: str
) -> list[tuple[RecordReader[G], int]]:
    """Read a file that names no card set with the one standard set under which it replays."""
    readings, errors = {}, []
    for name, cards in reversed(builtin_sets().items()):
        if name.startswith("standard"):
            try:
                readings[cards] = list(_read_lines(game_type, text, cards, source))
            except _LineError as error:
                errors.append((name, error))
    if not readings:
        name, furthest = max(errors, key=lambda pair: pair[1].line)
        message = _("{problem}. The file has no 'cards' line, and no set fits better than {name}")
        raise RecordError(message.format(problem=furthest, name=name))
    if len(readings) > 1:
        message = _(
            "{file} has no 'cards' line, and fits several card sets. Use --cards, or add the line "
            "of its set after 'players'; the newest is first:"
        )
        lines = (f"cards {cards.name} {cards.fingerprint}" for cards in readings)
        raise RecordError("\n".join([message.format(file=source), *lines]))
    return next(iter(readings.values()))


@contextlib.contextmanager
def located(source: str, number: int) -> Iterator[None]:
    """Put the file and the line in front of an error."""
    try:
        yield
    except AquaticaError as error:
        message = _("{file}, line {line}: {cause}")
        refusal = _LineError(message.format(file=source, line=number, cause=error))
        refusal.line = number
        raise refusal from error


def _after_moves(before: G, seat: int, text: str) -> G:
    parts = split_moves(text)
    if not parts:
        raise RecordError(_("there is no move here"))
    game = before.copy()
    for part in parts:
        move, revealed = read_step(game, part)
        if seat != game.mover and not game.over:
            message = _("cannot {move}: it is the move of seat {mover}, not of seat {seat}")
            raise IllegalMoveError(message.format(move=move, mover=game.mover, seat=seat))
        position = game.position
        step = game.push(move, revealed)
        if revealed is None and step.revealed == UNSEEN:
            message = _("a draw that this seat did not see is written '{move} > ?'")
            raise RecordError(message.format(move=move))
        if revealed is None and step.revealed is not None:
            raise missing_card(move, position.pile_of(encode_move(game.setup, move)))
    return game


def _number(word: str, text: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or not least <= int(text) <= most:
        message = _("'{word}' needs a number from {least} to {most}, not '{typed}'")
        raise RecordError(message.format(word=word, least=least, most=most, typed=excerpt(text)))
    return int(text)


def _no_version_line() -> RecordError:
    message = _("a record starts with the line 'aquatica {version}'")
    return RecordError(message.format(version=FORMAT_VERSION))


def _unknown_line(text: str) -> RecordError:
    word = text.split()[0]
    if fold(word) in _LABELS or word.isdecimal():
        message = _("'{typed}' needs a colon, as in 'hand 1: C02 C07 B01' or '1: play C02'")
    elif not split_verb([fold(word)])[0] and (close := nearest(word, [*_HEADERS, *_LABELS])):
        message = _("'{typed}' is not a line of a record; did you mean {nearest}?")
        return RecordError(message.format(typed=excerpt(text), nearest=close))
    else:
        message = _("'{typed}' is not a line of a record; moves follow a seat: '1: play C02'")
    return RecordError(message.format(typed=excerpt(text)))
