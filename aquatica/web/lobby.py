"""Before a game: what can be chosen, starting one, opening a file, and the saved games."""

from dataclasses import asdict
from pathlib import Path

from aquatica.bots import LEVELS
from aquatica.cards import CardSet, HouseRules, parse_cards
from aquatica.coach.rulebook import rulebook
from aquatica.errors import AquaticaError
from aquatica.game import Game
from aquatica.game.reader import located, read_lines
from aquatica.session import DEFAULT_LEVEL, GameSession, noted_seating, seating
from aquatica.session.seats import PERSON, bot_name
from aquatica.session.table import Table
from aquatica.session.table import saves as table_saves
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt
from aquatica.web.faces import Json
from aquatica.web.game_play import GamePlay
from aquatica.web.lessons import LESSONS_NOTE
from aquatica.web.request import Body, Refusal
from aquatica.web.rooms import Room, Rooms, address_of, load, saved
from aquatica.web.table_play import TablePlay

_LISTED = 20


def choices() -> Json:
    house = next(chapter for chapter in rulebook(HouseRules()) if chapter.key == "house")
    return {
        "levels": [{"spec": level, "name": bot_name(level)} for level in LEVELS],
        "default_level": DEFAULT_LEVEL,
        "house_rules": [asdict(point) for point in house.points],
    }


def summaries() -> list[Json]:
    return [_summary(kind, path) for kind, path in saved()[:_LISTED]]


def new_game(rooms: Rooms, body: Body) -> Room:
    """Only levels can be asked for: a spec could name a file, or a program to run."""
    seats = body.words("seats")
    for seat in seats:
        if seat != PERSON and seat not in LEVELS:
            message = _("{word} is not one of: {choices}")
            known = ", ".join([PERSON, *LEVELS])
            raise Refusal(400, message.format(word=excerpt(seat), choices=known))
    cards, rules = _cards(rooms, body), HouseRules.parse(body.words("rules"))
    game = Game(len(seats), cards=cards, rules=rules, seed=rooms.settings.seed)
    if PERSON not in seats:
        raise Refusal(400, _("at least one seat must be a person's"))
    if body.optional("lessons", bool):
        game.notes[LESSONS_NOTE] = "yes"
    return _seat(rooms, GameSession.start(game, tuple(None if s == PERSON else s for s in seats)))


def new_table(rooms: Rooms, body: Body) -> Room:
    table = Table.new(
        body.get("players", int),
        body.get("seat", int),
        cards=_cards(rooms, body),
        rules=HouseRules.parse(body.words("rules")),
        midway=body.optional("midway", int),
    )
    return _lay(rooms, table)


def open_file(rooms: Rooms, body: Body) -> Room:
    """A copy is saved. A full record is played on; one seat's log goes to the companion."""
    source, text = body.upload("file")
    cards = rooms.settings.cards
    reader, last_line = next(read_lines(Game, text, cards, source))
    with located(source, last_line):
        is_log = reader.opening_reader().seat is not None
    if is_log:
        return _lay(rooms, Table.from_text(text, cards=cards, source=source))
    game = Game.from_record(text, cards=cards, source=source)
    seats = noted_seating(game) or ()
    if None not in seats:
        seats = seating(game.players, [game.mover], [DEFAULT_LEVEL])
    levels = tuple(spec if spec is None or spec in LEVELS else DEFAULT_LEVEL for spec in seats)
    return _seat(rooms, GameSession.start(game, levels))


def _cards(rooms: Rooms, body: Body) -> CardSet:
    if body.optional("cards", dict) is None:
        return rooms.settings.cards
    source, text = body.upload("cards")
    return parse_cards(text, source)


def _seat(rooms: Rooms, sitting: GameSession) -> Room:
    assert sitting.path is not None
    return rooms.add(sitting.path, GamePlay.of(sitting))


def _lay(rooms: Rooms, table: Table) -> Room:
    path = table_saves.new_path()
    table.save(path)
    table_saves.remember(path)
    return rooms.add(path, TablePlay(table))


def _summary(kind: str, path: Path) -> Json:
    summary: Json = {"address": address_of(kind, path), "file": path.name}
    try:
        play, summary["saved_at"] = load(kind, path), path.stat().st_mtime
    except (AquaticaError, OSError):
        return summary | {"damaged": True}
    public = play.sitting.game if isinstance(play, GamePlay) else play.view
    return summary | {
        "names": play.names,
        "scores": public.scores if public else None,
        "over": bool(public and public.over),
    }
