"""Before a game: what can be chosen, starting one, opening a file, and the saved games."""

from contextlib import suppress
from dataclasses import asdict

from aquatica.bots import LEVELS
from aquatica.bots.levels import LADDER
from aquatica.cards import CardSet, HouseRules, standard_cards
from aquatica.cards.card_file import cards_from_bytes
from aquatica.coach.rulebook import rulebook
from aquatica.errors import AquaticaError
from aquatica.files import decode, read_text
from aquatica.game import Game
from aquatica.game.reader import MAX_RECORD_BYTES, located, read_lines
from aquatica.progress.rating import resolve_auto
from aquatica.session import DEFAULT_LEVEL, GameSession, noted_seating, seating
from aquatica.session.saves import SavedFile, saved
from aquatica.session.seats import AUTO, PERSON, bot_name
from aquatica.session.table import Table
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt
from aquatica.web.faces import Json
from aquatica.web.lessons import first_game
from aquatica.web.open_games import OpenGame, OpenGames, address_of, load
from aquatica.web.request import Body, Refusal

_LISTED = 20


def choices() -> Json:
    house = next(chapter for chapter in rulebook(HouseRules()) if chapter.key == "house")
    return {
        "levels": [{"spec": level, "name": bot_name(level)} for level in LEVELS],
        "auto": {"spec": AUTO, "name": _("as strong as you")},
        "page": _LISTED,
        "default_level": DEFAULT_LEVEL,
        "house_rules": [asdict(point) for point in house.points],
    }


def summaries(offset: int = 0) -> list[Json]:
    """One page of the saved games, the last played first."""
    return [_summary(file) for file in saved()[offset : offset + _LISTED]]


def new_game(games: OpenGames, body: Body) -> OpenGame:
    """Only levels can be asked for: a spec could name a file, or a program to run."""
    seats = body.words("seats")
    for seat in seats:
        if seat != PERSON and seat not in (*LEVELS, AUTO):
            message = _("{word} is not one of: {choices}")
            known = ", ".join([PERSON, *LEVELS, AUTO])
            raise Refusal(400, message.format(word=excerpt(seat), choices=known))
    cards, rules = _cards(games, body), HouseRules.parse(body.words("rules"))
    game = Game(len(seats), cards=cards, rules=rules, seed=games.settings.seed)
    if PERSON not in seats:
        raise Refusal(400, _("at least one seat must be a person's"))
    if body.optional("lessons", bool):
        game = first_game(game)
    return games.add(
        GameSession(game, resolve_auto(tuple(None if s == PERSON else s for s in seats)))
    )


def new_table(games: OpenGames, body: Body) -> OpenGame:
    table = Table.new(
        body.get("players", int),
        body.get("seat", int),
        cards=_cards(games, body),
        rules=HouseRules.parse(body.words("rules")),
        midway=body.optional("midway", int),
    )
    return games.add(table)


def open_file(games: OpenGames, body: Body) -> OpenGame:
    """A copy is saved. A full record is played on. One seat's log opens the saved game that it is
    from; if that is not here, it goes to the companion.
    """
    source, data = body.upload("file")
    text = decode(data, source)
    cards = games.settings.cards
    reader, last_line = next(read_lines(Game, text, cards, source))
    with located(source, last_line):
        is_log = reader.opening_reader().seat is not None
    if is_log and reader.game and (address := _game_of_log(reader.game)):
        return games.find(address)
    session = (Table if is_log else GameSession).from_text(text, cards=cards, source=source)
    session.keep_comments_of(text)
    if isinstance(session, GameSession):
        game = session.game
        seats = noted_seating(game) or ()
        if None not in seats:
            seats = seating(game.players, [game.mover], [DEFAULT_LEVEL])
        session.seat(tuple(s if s is None or s in LADDER else DEFAULT_LEVEL for s in seats))
    return games.add(session)


def _game_of_log(log: Game) -> str | None:
    columns = "\n".join(line for line in log.record().split("\n") if line.startswith("column"))
    for file in saved("games"):
        with suppress(AquaticaError):
            if columns in (text := read_text(file.name, MAX_RECORD_BYTES)):
                then = Game.from_record(text).rewound(len(log.entries))
                if then.view(log.seat).log() == log.view().log():
                    return address_of(file.kind, file.name)
    return None


def _cards(games: OpenGames, body: Body) -> CardSet:
    if body.optional("cards", dict) is None:
        return games.settings.cards or standard_cards()
    source, data = body.upload("cards")
    return cards_from_bytes(data, source)


def _summary(file: SavedFile) -> Json:
    summary: Json = {"address": address_of(file.kind, file.name), "file": file.path.name}
    try:
        session = load(file.kind, file.path)
    except AquaticaError:
        return summary | {"damaged": True}
    view = session.view
    return summary | {
        "saved_at": file.modified_ns / 1e9,
        "names": session.names,
        "scores": view.scores if view else None,
        "round": view.round_at(len(view.entries)) if view else None,
        "cards": session.setup.cards.name,
        "over": session.is_over,
    }
