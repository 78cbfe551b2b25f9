"""What the page can have open: a game against bots, or the companion of a real table."""

import hashlib
from abc import ABC, abstractmethod
from typing import ClassVar, Self

from aquatica.engine import Setup
from aquatica.game import Game, View
from aquatica.text.i18n import _
from aquatica.web.faces import Json
from aquatica.web.request import Body, Refusal


class Play(ABC):
    """It never changes: an action gives a new one. So it can be read while a bot thinks."""

    kind: ClassVar[str]
    """Its word in an address."""
    actions: ClassVar[tuple[str, ...]]

    @property
    @abstractmethod
    def setup(self) -> Setup: ...

    @property
    @abstractmethod
    def revision(self) -> str:
        """Names the position. An action must quote it, so a stale or repeated one is refused."""

    @property
    @abstractmethod
    def view(self) -> View | None:
        """What the page may see. None before a table's deal, and between two people's turns."""

    @property
    @abstractmethod
    def names(self) -> tuple[str, ...]: ...

    @abstractmethod
    def state(self) -> Json:
        """All that the page draws."""

    @abstractmethod
    def after(self, action: str, body: Body) -> Self:
        """Carry out one of `actions`, and save."""

    @abstractmethod
    def record(self) -> str:
        """What the page may download."""

    @abstractmethod
    def for_review(self) -> tuple[Game, tuple[int, ...]]:
        """The game to judge, and the seats whose cards the review may show."""

    def open_view(self) -> View:
        if (view := self.view) is None:
            raise Refusal(409, _("there is no position to show yet"))
        return view

    def own_move(self) -> View:
        view = self.open_view()
        if view.over or view.mover != view.seat:
            raise Refusal(409, _("it is not your move"))
        return view


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
