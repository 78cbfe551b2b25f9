"""Who sits where, and how a saved game notes it."""

from collections.abc import Collection, Sequence

from aquatica.bots.levels import LADDER
from aquatica.errors import AquaticaError
from aquatica.game import Game
from aquatica.text.i18n import N_, _
from aquatica.text.typed import excerpt, fold

DEFAULT_LEVEL = "casual"
AUTO = "auto"
"""Stands for the step of the ladder that is nearest to the player's rating."""
PERSON = "person"
_LEVEL_NAMES = (
    N_("novice"),
    N_("beginner"),
    N_("casual"),
    N_("strong"),
    N_("expert"),
    N_("master"),
)

Seating = tuple[str | None, ...]
"""For each seat, its bot's spec, or None for a person."""


class SessionError(AquaticaError):
    """Something that the players at this game cannot do."""


def seating(players: int, people: Collection[int], specs: Sequence[str]) -> Seating:
    """People in the seats named, and the bots in the others. The last bot fills spare seats."""
    for seat in people:
        if not 1 <= seat <= players:
            message = _("there is no seat {seat}: the seats are 1 to {players}")
            raise SessionError(message.format(seat=seat, players=players))
    waiting = iter(specs)
    return tuple(
        None if seat in people else next(waiting, specs[-1]) for seat in range(1, players + 1)
    )


def noted_seating(game: Game) -> Seating | None:
    """The seating that a saved game notes, if it was played here. A match notes `bot N`."""
    notes = [
        game.notes.get(f"seat {seat}") or game.notes.get(f"bot {seat}", "")
        for seat in range(1, game.players + 1)
    ]
    return tuple(None if note == PERSON else note for note in notes) if all(notes) else None


def seat_names(game: Game) -> tuple[str, ...]:
    """What to call each seat, in the player's language."""
    seats = noted_seating(game)
    names = []
    for seat, spec in enumerate(seats or [None] * game.players, 1):
        if spec is not None:
            name = _("Seat {seat} ({bot})")
        elif game.seat == seat or (seats and seats.count(None) == 1):
            name = _("Seat {seat} (you)")
        else:
            name = _("Seat {seat}")
        names.append(name.format(seat=seat, bot=bot_name(spec or "")))
    return tuple(names)


def plain_names(players: int, own: int) -> tuple[str, ...]:
    """For a table whose other players are not known."""
    return tuple(
        (_("Seat {seat} (you)") if seat == own else _("Seat {seat}")).format(seat=seat)
        for seat in range(1, players + 1)
    )


def first_bot(seats: Seating) -> str:
    return next(filter(None, seats), "")


def level_name(spec: str) -> str:
    """A step of the ladder in English: a level, with + for each step above it."""
    steps = list(LADDER)
    for above, step in enumerate(reversed(steps[: steps.index(spec) + 1])):
        if step in _LEVEL_NAMES:
            return step + "+" * above
    return _LEVEL_NAMES[0] + "-" * (steps.index(_LEVEL_NAMES[0]) - steps.index(spec))


def translated_level(name: str) -> str:
    level = name.rstrip("+-")
    return (_(level) if level in _LEVEL_NAMES else level) + name[len(level) :]


def bot_name(spec: str) -> str:
    """A step of the ladder in the player's language; any other bot by its spec."""
    return translated_level(level_name(spec)) if spec in LADDER else excerpt(spec, 24)


def reseated(game: Game, people: Collection[int] = (), specs: Sequence[str] = ()) -> Seating:
    """The seating of a saved game, but for the people or the bots that are given.

    A record that notes nobody gets a person in the seat that is to move.
    """
    noted = noted_seating(game) or seating(game.players, [game.mover], [DEFAULT_LEVEL])
    people = people or [seat for seat, spec in enumerate(noted, 1) if spec is None] or [game.mover]
    if specs:
        return seating(game.players, people, specs)
    spare = [*noted_bots(game).values()] or [DEFAULT_LEVEL]
    seats = seating(game.players, people, spare[:1])
    return tuple(spec and (kept or spec) for spec, kept in zip(seats, noted, strict=True))


def noted_bots(game: Game) -> dict[int, str]:
    """The spec in each bot's seat. A file may come from anyone, so it cannot run a program."""
    specs = {seat: spec for seat, spec in enumerate(noted_seating(game) or (), 1) if spec}
    for spec in specs.values():
        if fold(spec.partition(":")[0]) in ("py", "exec"):
            message = _("this game names the outside bot '{spec}'; to run it, name it with --bot")
            raise SessionError(message.format(spec=excerpt(spec, 200)))
    return specs


def people_of(game: Game) -> tuple[int, ...]:
    """The seats that a reader of this game cares about: the people's, if it is known which."""
    seats = range(1, game.players + 1)
    noted = noted_seating(game) or [None] * game.players
    people = [seat for seat in seats if noted[seat - 1] is None]
    return (game.seat,) if game.seat else tuple(people or seats)
