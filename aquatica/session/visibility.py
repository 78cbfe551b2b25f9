"""What the people of a saved game may be shown of it while it can still be resumed."""

import contextlib
import time
from collections.abc import Collection

from aquatica.game import Game
from aquatica.session import scorebook
from aquatica.session.scorecard import Scorecard
from aquatica.session.seats import SessionError, noted_seating, people_of
from aquatica.text.i18n import _


def has_secrets(game: Game) -> bool:
    """Whether people are playing it. A record that notes nobody is its reader's own study."""
    return game.seat is None and not game.over and None in (noted_seating(game) or ())


def check_no_secrets(game: Game) -> None:
    """For work that shows every hand."""
    if has_secrets(game):
        raise SessionError(_("this would tell of hidden cards; finish the game or resign first"))


def check_may_see(game: Game, seat: int) -> None:
    game.view(seat)  # refuses a seat whose hand the file does not hold
    if has_secrets(game) and seat not in people_of(game):
        message = _("seat {seat} is a bot's, and its hand stays hidden until the game is over")
        raise SessionError(message.format(seat=seat))


def advisable(game: Game) -> Game:
    """The game as the coach may have it, to advise the mover. It notes the help."""
    return reviewable(game, [game.view().seat])[0]


def playable_by_bots(game: Game) -> Game:
    """The game as a match may start from it: as a person has seen it, if people are playing it."""
    people = people_of(game)
    return reviewable(game, [game.mover if game.mover in people else people[0]])[0]


def reviewable(game: Game, seats: Collection[int] = ()) -> tuple[Game, tuple[int, ...]]:
    """The game to review for these seats, by default the people's, and those seats.

    Even the numbers of a full review depend on hidden cards. So until the end it is a seat's log,
    and is noted as help.
    """
    chosen = tuple(seats) or people_of(game)
    for seat in chosen:
        check_may_see(game, seat)
    if has_secrets(game):
        if len(chosen) > 1:
            raise SessionError(
                _("until the game is over, a review shows one seat; name it with --seat")
            )
        with contextlib.suppress(SessionError):
            card = Scorecard.of(game, time.time())
            if card and not card.is_at_stake:  # it may be too old to be in the book
                scorebook.enter(card, Scorecard.helped)
        game = Game.from_record(game.view(chosen[0]).log(), cards=game.cards)
    scorebook.note_help(game)
    return game, chosen
