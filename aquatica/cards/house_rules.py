"""The house rules: five other fair readings of the rulebook, and a head start for later seats."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Literal, Self, get_args, get_type_hints

from aquatica.errors import AquaticaError
from aquatica.text.i18n import _
from aquatica.text.typed import excerpt, fold, nearest

MAX_HEAD_START = 20


class HouseRuleError(AquaticaError):
    """A house rule, or a value of one, that does not exist."""


@dataclass(frozen=True)
class HouseRules:
    """Each field is a rule of docs/rules.md, with `_` for `-`. The defaults are the usual game."""

    refill: Literal["blind", "face-up"] = "blind"
    refill_when: Literal["always", "after-play"] = "always"
    full_zone: Literal["replace", "blocked"] = "replace"
    level: Literal["creatures", "creatures+1"] = "creatures"
    recover: Literal["action", "free"] = "action"
    head_start: int = 0

    def __post_init__(self) -> None:
        if isinstance(self.head_start, Integral) and not isinstance(self.head_start, bool):
            object.__setattr__(self, "head_start", int(self.head_start))  # as from NumPy
        if type(self.head_start) is not int or not 0 <= self.head_start <= MAX_HEAD_START:
            message = _("the house rule head-start is a number from 0 to {limit}, not '{value}'")
            value = excerpt(str(self.head_start))
            raise HouseRuleError(message.format(limit=MAX_HEAD_START, value=value))
        for name, value in self.settings().items():
            if value not in RULE_VALUES[name]:
                message = _("the house rule {rule} is {usual} or {other}, not '{value}'")
                usual, other = RULE_VALUES[name]
                raise HouseRuleError(
                    message.format(rule=name, usual=usual, other=other, value=excerpt(str(value)))
                )

    @classmethod
    def parse(cls, settings: Iterable[str] | str) -> Self:
        """Read settings such as `refill=face-up`; one string may hold several."""
        text = fold(settings if isinstance(settings, str) else " ".join(settings))
        text = re.sub(r" ?([=+]) ?", r"\1", text.replace("_", "-"))
        chosen: dict[str, Any] = {}
        for setting in text.replace(",", " ").split():
            name, _equals, value = setting.partition("=")
            if name not in RULE_VALUES:
                raise HouseRuleError(_unknown_rule(name))
            if chosen.setdefault(name.replace("-", "_"), value) != value:
                message = _("the house rule {rule} is given two different values")
                raise HouseRuleError(message.format(rule=name))
        if re.fullmatch("[0-9]{1,9}", chosen.get("head_start", "")):
            chosen["head_start"] = int(chosen["head_start"])
        return cls(**chosen)

    def without_head_start(self) -> Self:
        """The rules of play. A head start only sets the markers, so one net serves for any."""
        return replace(self, head_start=0)

    def settings(self) -> dict[str, str]:
        """The value of every rule, by the name that people type."""
        return {name: str(getattr(self, name.replace("-", "_"))) for name in RULE_VALUES}

    def __str__(self) -> str:
        """The rules that differ from the usual game, as `parse` reads them."""
        return " ".join(
            f"{name}={value}"
            for name, value in self.settings().items()
            if value != RULE_VALUES[name][0]
        )


RULE_VALUES: dict[str, tuple[str, ...]] = {
    field.replace("_", "-"): get_args(values)
    for field, values in get_type_hints(HouseRules).items()
} | {"head-start": tuple(map(str, range(MAX_HEAD_START + 1)))}
"""The values of each house rule, the default first."""


def _unknown_rule(name: str) -> str:
    if close := nearest(name, RULE_VALUES):
        message = _("there is no house rule '{rule}'; did you mean {nearest}?")
        return message.format(rule=excerpt(name), nearest=close)
    message = _("there is no house rule '{rule}'; the house rules are {choices}")
    return message.format(rule=excerpt(name), choices=", ".join(RULE_VALUES))
