"""Before a game: what can be chosen, starting one, opening a file, and the saved games."""

from dataclasses import asdict

from msgspec import Struct, structs

from aquatica.bots import LEVELS
from aquatica.bots.levels import LADDER
from aquatica.cards import CardSet, HouseRules, standard_cards
from aquatica.cards.card_file import cards_from_bytes
from aquatica.coach.rulebook import rulebook
from aquatica.errors import AquaticaError
from aquatica.files import decode
from aquatica.game import Game
from aquatica.game.reader import located, read_lines
from aquatica.progress.rating import resolve_auto
from aquatica.session import DEFAULT_LEVEL, GameSession, Session, noted_seating, seating
from aquatica.session.game_session import game_of_log
from aquatica.session.saves import SavedFile, saved
from aquatica.session.seats import AUTO, PERSON, bot_name
from aquatica.session.table import Table
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt
from aquatica.web.faces import Json
from aquatica.web.lessons import first_game
from aquatica.web.open_games import OpenGames, address_of, load
from aquatica.web.request import Body, Refusal
from aquatica.web.screen import Screen, screen_at
from aquatica.web.settings import Settings

_LISTED = 20
_FAIR_HEAD_START = {2: 3, 3: 2, 4: 2}
"""By the number of players, as docs/balance.md measures it."""


class _Upload(Struct):
    """A file comes as bytes, so that it is decoded just as one on disk is."""

    name: str
    data: bytes

    @property
    def source(self) -> str:
        return excerpt(self.name, 80)


class _Setup(Struct, kw_only=True):
    rules: tuple[str, ...] = ()
    cards: _Upload | None = None


class _NewGame(_Setup):
    seats: tuple[str, ...]
    lessons: bool = False
    separate_devices: bool = False


class _NewTable(_Setup):
    players: int
    seat: int
    midway: int | None = None


class _Opening(Struct):
    file: _Upload


def choices(settings: Settings) -> Json:
    house = next(chapter for chapter in rulebook(HouseRules()) if chapter.key == "house")
    return {
        "levels": [{"spec": level, "name": bot_name(level)} for level in LEVELS],
        "auto": {"spec": AUTO, "name": _("as strong as you")},
        "page": _LISTED,
        "default_level": DEFAULT_LEVEL,
        "house_rules": [asdict(point) for point in house.points],
        "fair_head_start": _FAIR_HEAD_START,
        "can_invite": bool(settings.hosts),
    }


def usual_cards(settings: Settings) -> CardSet:
    return settings.cards or standard_cards()


def summaries(offset: int = 0) -> list[Json]:
    """One page of the saved games, the last played first."""
    return [_summary(file) for file in saved()[offset : offset + _LISTED]]


def new_game(games: OpenGames, body: Body) -> Screen:
    """Only levels can be asked for: a spec could name a file, or a program to run."""
    asked, known = body.read(_NewGame), (PERSON, *LEVELS, AUTO)
    for seat in asked.seats:
        if seat not in known:
            message = _("{word} is not one of: {choices}")
            raise Refusal(400, message.format(word=excerpt(seat), choices=", ".join(known)))
    cards, rules = _cards(games, asked), HouseRules.parse(asked.rules)
    game = Game(len(asked.seats), cards=cards, rules=rules, seed=games.settings.seed)
    if PERSON not in asked.seats:
        raise Refusal(400, _("at least one seat must be a person's"))
    seats = resolve_auto(
        tuple(None if one == PERSON else one for one in asked.seats), alternate=True
    )
    session = GameSession(first_game(game) if asked.lessons else game, seats)
    return _opened(games, session, asked.separate_devices)


def rematch(screen: Screen, body: Body) -> Screen:
    """The same players, cards and rules on a new deal. Whoever began now goes last.

    People on their own devices all come to one rematch, each by a new link.
    """
    games, links, ended = screen.games, screen.links, screen.current(body).session
    if not isinstance(ended, GameSession) or not ended.is_over:
        raise Refusal(409, _("a rematch comes after the end of a game"))
    old, seats = ended.game, (*ended.seats[1:], ended.seats[0])
    following = links.rematch if links else None
    if following is None or not games.has(following.game):
        game = Game(old.players, cards=old.cards, rules=old.rules, seed=games.settings.seed)
        opened = _opened(games, GameSession(game, seats), separate_devices=links is not None)
        if links is None or (following := opened.links) is None:
            return opened
        structs.replace(links, rematch=following).save()
    if screen.seat is None:
        return screen_at(games, following.game)
    return screen_at(games, following.addresses[screen.seat - 1 or old.players])


def new_table(games: OpenGames, body: Body) -> Screen:
    asked = body.read(_NewTable)
    cards, rules = _cards(games, asked), HouseRules.parse(asked.rules)
    table = Table.new(asked.players, asked.seat, cards=cards, rules=rules, midway=asked.midway)
    return _opened(games, table)


def open_file(games: OpenGames, body: Body) -> Screen:
    """A copy is saved. A full record is played on. One seat's log opens the saved game that it is
    from; if that is not here, it goes to the companion.
    """
    file, cards = body.read(_Opening).file, games.settings.cards
    text, source = decode(file.data, file.source), file.source
    reader, last_line = next(read_lines(Game, text, cards, source))
    with located(source, last_line):
        is_log = reader.opening_reader().seat is not None
    if is_log and reader.game and (origin := game_of_log(reader.game)):
        return screen_at(games, address_of(origin.kind, origin.name))
    session = (Table if is_log else GameSession).from_text(text, cards=cards, source=source)
    session.keep_comments_of(text)
    if isinstance(session, GameSession):
        game = session.game
        seats = noted_seating(game) or ()
        if None not in seats:
            seats = seating(game.players, [game.mover], [DEFAULT_LEVEL])
        session.seat(tuple(s if s is None or s in LADDER else DEFAULT_LEVEL for s in seats))
    return _opened(games, session)


def _opened(games: OpenGames, session: Session, separate_devices: bool = False) -> Screen:
    screen = Screen(games, games.add(session))
    if separate_devices:
        screen.set_devices(separate=True)
    return screen


def _cards(games: OpenGames, asked: _Setup) -> CardSet:
    if asked.cards is None:
        return usual_cards(games.settings)
    return cards_from_bytes(asked.cards.data, asked.cards.source)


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
