"""Turning one row of a card file into a card, noting everything that is wrong with it."""

import re
import unicodedata
from enum import StrEnum
from typing import TypeVar

from aquatica.cards.model import MAX_NUMBER, MAX_OF_A_KIND, Ability, Bonus, Card, Habitat, Kind
from aquatica.cards.problems import Problem
from aquatica.cards.sheet import Row
from aquatica.cards.vocabulary import value_name
from aquatica.files import from_csv_cell
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt, fold, nearest, normalise, printable

MAX_NAME = 60
MAX_TEXT = 500
"""Longer flavour text is cut short."""

_ID = re.compile(r"[A-Z][A-Z0-9]{0,7}")
# Not 1.000 or 1,000, which some countries read as a thousand.
_NUMBER = re.compile(r"'?(?![1-9]\d*[.,]\d{3}$)([+-]?\d{1,15}(?:[.,]\d{0,20})?(?:e[+-]?\d\d?)?)")
_YES = {"yes", "y", "true", "x", "1", "1.0", "1,0", "✓", "✔", "بله", "آری"}
_NO = {"", "no", "n", "false", "0", "0.0", "0,0", "خیر", "نه"}
# R and pandas write these for an empty cell. In any other column they stand for a lost number.
_MISSING = {"na", "n/a", "nan", "none", "null"}
_OFTEN_EMPTY = {"tier", "habitat", "bonus", "bonus_per", "discard_symbol", "ability"}

Choice = TypeVar("Choice", bound=StrEnum)


class RowReader:
    """Reads every cell, even after a fault, so that all faults are reported at once."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self.problems: list[Problem] = []

    def card(self) -> Card | None:
        """The row's card, or None if `problems` is not empty."""
        if self.row.overflow:
            cause = _("there are more cells than columns; quote any text that has a comma in it")
            self.problems.append(Problem(cause, self.row.number))
        card_id = self.card_id()
        kind = self._choice("kind", Kind)
        tier, habitat = self._tier_and_habitat(kind)
        cost, level, play_cost, points = map(self._number, ("cost", "level", "play_cost", "points"))
        level = level if "level" in self.row.cells else 1
        bonus, bonus_per = self._bonus()
        discard_symbol = self._flag("discard_symbol")
        ability = self._choice("ability", Ability)
        amounts = range(MAX_NUMBER + 1) if not ability else ability.amounts
        amount = self._number("amount", amounts[0], amounts[-1])
        ability_cost, ability_level = self._number("ability_cost"), self._number("ability_level")
        if ability is not None:
            self._check_ability(kind, ability, amount, ability_cost, ability_level)
        name, name_fa = self._name("name"), self._name("name_fa")
        if self.problems or kind is None or ability is None:
            return None
        return Card(
            id=card_id,
            kind=kind,
            tier=tier,
            habitat=habitat,
            cost=cost,
            level=level,
            play_cost=play_cost,
            points=points,
            bonus=bonus,
            bonus_per=bonus_per,
            discard_symbol=discard_symbol,
            ability=ability,
            amount=amount,
            ability_cost=ability_cost,
            ability_level=ability_level,
            name=name,
            name_fa=name_fa,
            text=self._words("text")[:MAX_TEXT].strip(),
            text_fa=self._words("text_fa")[:MAX_TEXT].strip(),
        )

    def copies(self) -> int:
        return self._number("copies", 0, MAX_OF_A_KIND) if self._text("copies") else 1

    def card_id(self) -> str:
        """The id in capitals, with `C5` written as `C05`; empty if it is left out or faulty."""
        typed = normalise(self.row.cells.get("id", ""))
        card_id = typed.upper().replace(" ", "")
        if card_id and not _ID.fullmatch(card_id):
            cause = _("'{value}' is not an id: use up to 8 letters and digits, such as C07")
            self._fault("id", cause.format(value=excerpt(typed)))
            return ""
        return re.sub(r"^([A-Z]{1,6})([0-9])$", r"\g<1>0\2", card_id)

    def _tier_and_habitat(self, kind: Kind | None) -> tuple[int, Habitat | None]:
        if kind is not Kind.SPELL:
            tier = self._number("tier", lowest=1, highest=3) if kind else 0
            return tier, self._choice("habitat", Habitat) if self._text("habitat") else None
        if self._number("tier"):
            self._fault("tier", _("a spell has no tier; leave this empty"))
        if self._text("habitat"):
            self._fault("habitat", _("a spell has no habitat; leave this empty"))
        return 0, None

    def _bonus(self) -> tuple[int, Bonus | None]:
        bonus = self._number("bonus")
        if not bonus and not self._text("bonus_per"):
            return 0, None
        if not self._text("bonus"):
            self._fault("bonus", _("give the points for each one counted, or empty bonus_per"))
        bonus_per = self._choice("bonus_per", Bonus)
        return bonus, bonus_per if bonus else None

    def _check_ability(
        self, kind: Kind | None, ability: Ability, amount: int, ability_cost: int, level: int
    ) -> None:
        if not ability and (amount or ability_cost or level):
            cause = _("name an ability, or empty amount, ability_cost and ability_level too")
            self._fault("ability", cause)
        if kind is Kind.SPELL and ability.on_play:
            cause = _("a spell needs an ongoing ability, not {ability}; choose from {choices}")
            choices = ", ".join(other for other in Ability if other.ongoing)
            self._fault("ability", cause.format(ability=ability, choices=choices))
        if ability.ongoing and ability_cost:
            cause = _("{ability} is ongoing, so it has no cost; use 0")
            self._fault("ability_cost", cause.format(ability=ability))

    def _number(self, column: str, lowest: int = 0, highest: int = MAX_NUMBER) -> int:
        text = self._text(column)
        match = _NUMBER.fullmatch(text or "0")
        value = float(match[1].replace(",", ".")) if match else 0.0
        close = min(max(round(value), lowest), highest)
        if match and value == close:
            return close
        if not text:
            cause = _("this is empty; give a whole number from {lowest} to {highest}")
        elif match:
            cause = _(
                "{value} is not a whole number from {lowest} to {highest}; the nearest is {nearest}"
            )
        else:
            cause = _("'{value}' is not a whole number from {lowest} to {highest}")
        self._fault(
            column, cause.format(value=excerpt(text), lowest=lowest, highest=highest, nearest=close)
        )
        return 0

    def _choice(self, column: str, choices: type[Choice]) -> Choice | None:
        text = self._text(column)
        letters = value_name(text).replace("_", "")
        for choice in choices:
            if choice.replace("_", "") == letters:
                return choice
        close = nearest(value_name(text), choices)
        if not text:
            cause = _("this is empty; choose from {choices}")
        elif close:
            cause = _("'{value}' is not known; did you mean {nearest}?")
        else:
            cause = _("'{value}' is not known; choose from {choices}")
        self._fault(
            column,
            cause.format(
                value=excerpt(text), nearest=close, choices=", ".join(filter(None, choices))
            ),
        )
        return None

    def _flag(self, column: str) -> bool:
        text = self._text(column)
        if text not in _YES | _NO:
            cause = _("'{value}' is not known; write yes, or leave this empty")
            self._fault(column, cause.format(value=excerpt(text)))
        return text in _YES

    def _words(self, column: str) -> str:
        cell = self.row.cells.get(column, "")
        name = unicodedata.normalize("NFC", " ".join(printable(cell).split()))
        return from_csv_cell(name.strip("\u200c\u200d ")).replace("ي", "ی").replace("ك", "ک")

    def _name(self, column: str) -> str:
        name = self._words(column).replace("ه? ", "هٔ ")  # Windows-1256 lacks the mark of ezafe
        if len(name) > MAX_NAME:
            cause = _("a name has at most {limit} characters, and this one has {count}")
            self._fault(column, cause.format(limit=MAX_NAME, count=len(name)))
        return name

    def _text(self, column: str) -> str:
        text = fold(self.row.cells.get(column, "")).strip()
        empty = text in ("-", "—") or (text in _MISSING and column in _OFTEN_EMPTY)
        return "" if empty else text

    def _fault(self, column: str, cause: str) -> None:
        problem = Problem(cause, self.row.number, column)
        if problem not in self.problems:
            self.problems.append(problem)
