"""The five house rules: other fair readings of the rulebook."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class HouseRules:
    """Each field is a rule of docs/rules.md, with `_` for `-`. The defaults are the usual game."""

    refill: Literal["blind", "face-up"] = "blind"
    refill_when: Literal["always", "after-play"] = "always"
    full_zone: Literal["replace", "blocked"] = "replace"
    level: Literal["creatures", "creatures+1"] = "creatures"
    recover: Literal["action", "free"] = "action"
