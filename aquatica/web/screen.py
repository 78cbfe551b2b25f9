"""What one address may see of an open game, and do in it.

A game's own address is for the screen that its people share. Once they have a link each, that
address shows only the links until the game is over, and a link shows only its seat's view.
"""

from dataclasses import dataclass

from msgspec import Struct, structs

from aquatica.session import GameSession
from aquatica.text.i18n import _
from aquatica.web.faces import Json
from aquatica.web.links import SeatLinks, dead_link, linked_seat, links_of, revoke
from aquatica.web.open_games import OpenGame, OpenGames
from aquatica.web.presenter import Presenter
from aquatica.web.request import Body, Refusal, nothing_here


class Seen(Struct):
    """The state of a game that a request is made from."""

    revision: str
    rematch_offered: bool = False

    def as_json(self) -> Json:
        return structs.asdict(self)


@dataclass(frozen=True)
class Screen:
    games: OpenGames
    game: OpenGame
    seat: int | None = None
    """The seat whose link this is."""

    @property
    def links(self) -> SeatLinks | None:
        links = links_of(self.game.address)
        return links if links and links.scorecard == self._scorecard_id else None

    @property
    def presenter(self) -> Presenter:
        if self._shows_only_links:
            raise Refusal(409, _("this game is being played from its seats' own links"))
        presenter = self.game.presenter
        return presenter.seen_from(self.seat) if self.seat else presenter

    def seen(self) -> Seen:
        links = self.links
        return Seen(self.presenter.revision, bool(links and links.rematch))

    def state(self, unasked: bool = False) -> Json:
        links, hosts = self.links, self.games.settings.hosts
        if links and self._shows_only_links:
            names = self.game.presenter.session.names
            seats = [
                {"seat": seat, "name": names[seat - 1], "address": address}
                for seat, address in links.addresses.items()
            ]
            return {"address": links.game, "revision": "", "links": seats, "hosts": hosts}
        if self.seat and not links:
            raise dead_link()
        presenter = self.presenter
        return {
            "address": links.addresses[self.seat] if links and self.seat else self.game.address,
            **Seen(presenter.revision, bool(links and links.rematch)).as_json(),
            "can_invite": bool(hosts and not links),
            **presenter.state(unasked),
        }

    def current(self, body: Body) -> Presenter:
        """The presenter, if it is the one that the request was made from."""
        presenter = self.presenter
        if body.read(Seen).revision != presenter.revision:
            raise Refusal(409, _("the game has moved on since this page last saw it"))
        return presenter

    def act(self, action: str, body: Body) -> Json:
        def changed() -> Presenter:
            presenter = self.current(body).after(action, body)
            return presenter.seen_from(None) if self.seat else presenter

        self.game.change(changed)
        return self.state()

    def download(self, whole: bool) -> str:
        session = self.presenter.session.fork()
        if whole and self.seat and not session.is_over:
            raise Refusal(403, _("a seat's link shows only that seat's cards"))
        return session.download(whole)

    def set_devices(self, separate: bool) -> None:
        """Give each person's seat a link; or cancel the links, and share one screen again."""
        session = self.game.presenter.session
        if self.seat or not isinstance(session, GameSession):
            raise nothing_here()
        if not separate:
            revoke(self.game.address)
        elif not self.links:
            SeatLinks.make(self.game.address, self._scorecard_id, session.people).save()

    @property
    def _shows_only_links(self) -> bool:
        return not self.seat and not self.game.presenter.session.is_over and self.links is not None

    @property
    def _scorecard_id(self) -> str:
        session = self.game.presenter.session
        card = session.scorecard if isinstance(session, GameSession) else None
        return card.id if card else ""


def screen_at(games: OpenGames, address: str) -> Screen:
    if not address.startswith("seats/"):
        return Screen(games, games.find(address))
    if found := linked_seat(address):
        links, seat = found
        screen = Screen(games, games.find(links.game), seat)
        if screen.links:
            return screen
    raise dead_link()
