"""A session as the page sees it: its state as JSON, and the actions that the page can ask for."""

import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

from aquatica.game import View
from aquatica.session import Session
from aquatica.text.i18n import _
from aquatica.web.faces import Json
from aquatica.web.request import Body, Refusal


@dataclass(frozen=True)
class Presenter(ABC):
    """It never changes: an action gives a new one. So it can be read while a bot thinks."""

    actions: ClassVar[tuple[str, ...]]

    session: Session

    @property
    @abstractmethod
    def revision(self) -> str:
        """Names the position. An action must quote it, so a stale or repeated one is refused."""

    @abstractmethod
    def state(self, unasked: bool = False) -> Json:
        """All that the page draws. `unasked` is for a page that anyone may just have opened."""

    @abstractmethod
    def after(self, action: str, body: Body) -> Self:
        """Carry out one of `actions`, and save."""

    def seen_from(self, seat: int | None) -> Self:
        """For one person's own device; or with None, for the screen that all share."""
        return self

    @cached_property
    def view(self) -> View | None:
        return self.session.view

    def own_view(self) -> View:
        """The view of the person at the screen."""
        if self.view is None or not self.view.seat:
            raise Refusal(409, _("there is no position to show yet"))
        return self.view

    def own_move(self) -> View:
        view = self.own_view()
        if view.over or view.mover != view.seat:
            raise Refusal(409, _("it is not your move"))
        return view


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
