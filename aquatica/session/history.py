"""The games that one person has played against bots, and what each counts for.

To the rules of `scorecard` it adds those that span games. Only the first game on a deal counts. A
game that was at stake and has been left is a loss, for as long as it is unfinished.
"""

import contextlib
import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from aquatica.errors import AquaticaError
from aquatica.files import FileError, data_dir, read_text, write_atomic
from aquatica.game import Game
from aquatica.session import scorebook
from aquatica.session.saves import SavedFile, saved
from aquatica.session.scorecard import Scorecard
from aquatica.session.seats import bot_name, first_bot, translated_level
from aquatica.text.i18n import _

_LEFT_AFTER_SECONDS = 7 * 24 * 3600
"""With no move. A game is also left once its file is gone, or a later one is at stake."""
_MAX_CACHE_BYTES = 50_000_000


class Worth(NamedTuple):
    """How much of a win, and how much of a loss, a game is to the rating."""

    win: float
    loss: float


@dataclass(frozen=True)
class Result:
    card: Scorecard
    seat: int
    file: str
    """Empty if it has been deleted or damaged."""
    time: float

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def players(self) -> int:
        return len(self.card.sittings[0].seats)

    @property
    def opponent(self) -> str:
        """The spec of the first bot."""
        return first_bot(self.card.sittings[0].seats)

    @property
    def opponent_name(self) -> str:
        level = self.card.level
        return translated_level(level.name) if level else bot_name(self.opponent)

    @property
    def share(self) -> float:
        outcome = self.card.outcome
        return (self.seat in outcome.winners) / len(outcome.winners) if outcome else 0.0

    @property
    def kind(self) -> Literal["won", "shared", "lost", "left"]:
        if not self.card.outcome:
            return "left"
        return "won" if self.share == 1 else "shared" if self.share else "lost"

    @property
    def text(self) -> str:
        words = {"won": _("won"), "shared": _("tied"), "lost": _("lost"), "left": _("left")}
        return words[self.kind]

    @property
    def worth(self) -> Worth | None:
        """None if it is not rated.

        Help cannot buy a win. It leaves nothing if the game stood even or better when it was
        taken, and else a part of a loss: the worse the game stood, the more.
        """
        card = self.card
        if card.unrated:
            return None
        if not card.was_helped:
            return Worth(self.share, 1 - self.share)
        behind = max(0.0, 1 - 2 * (card.chance_when_helped or 0.0))
        loss = 1 - self.share * (1 - behind)
        return Worth(0.0, loss) if loss else None

    @property
    def note(self) -> str:
        """Why it does not count as it ended, if it does not."""
        card = self.card
        if card.unrated:
            return card.unrated.text
        if not card.outcome and self.file:
            return _("It counts as a loss until you finish it.")
        if not card.outcome:
            return _("It counts as a loss, since it was never finished.")
        if not card.was_helped or not self.share:
            return ""
        if not self.worth:
            return _("Not rated: you won with help.")
        message = _("You were behind when you took help, so it counts as {part} of a loss.")
        return message.format(part=f"{max(self.worth.loss, 0.01):.0%}")


class History(NamedTuple):
    results: list[Result]
    """The oldest first."""
    damaged: list[str]
    """The files that could not be read. Why is not told, since that may name a hidden card."""
    last_seat: int | None
    """The person's seat in the latest game of two, finished or not."""


def history() -> History:
    in_files, damaged = _saved_scorecards()
    cards, files = dict[str, Scorecard](), dict[str, SavedFile]()
    for page in scorebook.pages():
        try:
            card = scorebook.read(page)
            cards[card.id] = card
        except FileError:
            damaged.append(str(page))
    for file, card in in_files.items():
        cards[card.id] = cards[card.id].merged(card) if card.id in cards else card
        if card.id not in files or card.outcome:
            files[card.id] = file
    own = sorted((card for card in cards.values() if card.seat), key=lambda card: card.started)
    duels = [card.seat for card in own if len(card.sittings[0].seats) == 2]
    return History(_settled(own, files), damaged, duels[-1] if duels else None)


def results() -> list[Result]:
    return history().results


def _settled(cards: list[Scorecard], files: dict[str, SavedFile]) -> list[Result]:
    """`cards` are in the order in which their games began."""
    deals, played = set[str](), list[Scorecard]()
    for card in cards:
        if card.outcome or card.is_at_stake:
            played.append(card.repeated() if card.deal in deals else card)
            deals.add(card.deal)
    latest = next((card for card in reversed(played) if not card.unrated), None)
    found = []
    for card in played:
        file = files.get(card.id)
        last_played = file.modified_ns / 1e9 if file else card.started
        is_on = file and card is latest and time.time() - last_played < _LEFT_AFTER_SECONDS
        is_listed = card.outcome and file if card.unrated else card.outcome or not is_on
        if is_listed and card.seat:
            ended = card.outcome.time if card.outcome else last_played
            found.append(Result(card, card.seat, file.name if file else "", ended))
    return sorted(found, key=lambda result: result.time)


def _saved_scorecards() -> tuple[dict[SavedFile, Scorecard], list[str]]:
    """The oldest first, and the damaged files. Only a file that has changed is replayed."""
    cache, known = data_dir() / "reviews" / "scorecards.json", dict[str, Scorecard | None]()
    with contextlib.suppress(FileError, ValueError):
        rows = json.loads(read_text(cache, _MAX_CACHE_BYTES))
        known = msgspec.convert(rows, dict[str, Scorecard | None])
    now, cards, damaged = {}, {}, []
    for file in reversed(saved("games")):
        key = f"{file.modified_ns} {file.name}"
        try:
            now[key] = card = known[key] if key in known else _scorecard_in(file)
        except AquaticaError:
            damaged.append(file.name)
            continue
        if card:
            cards[file] = card
    if now != known:
        with contextlib.suppress(FileError):
            write_atomic(cache, json.dumps(msgspec.to_builtins(now)))
    return cards, damaged


def _scorecard_in(file: SavedFile) -> Scorecard | None:
    game = Game.load(file.name)
    return None if game.seat else Scorecard.of(game, file.modified_ns / 1e9)
