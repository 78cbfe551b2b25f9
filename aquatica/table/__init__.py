"""A companion for a game with physical cards: it keeps one seat's log by asking what happened."""

from aquatica.table.questions import Choice, Question
from aquatica.table.sheet import TableError
from aquatica.table.table import Table

__all__ = ["Choice", "Question", "Table", "TableError"]
