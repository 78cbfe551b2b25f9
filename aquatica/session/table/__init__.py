"""A companion for a game with physical cards: it keeps one seat's log by asking what happened."""

from aquatica.session.table.questions import Question
from aquatica.session.table.sheet import TableError
from aquatica.session.table.table import Table

__all__ = ["Question", "Table", "TableError"]
