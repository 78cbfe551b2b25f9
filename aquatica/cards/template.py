"""A small valid set to start one's own from, and a legend of the columns."""

import csv
import io

from aquatica.cards.model import Ability, Bonus, Habitat
from aquatica.cards.sheet import Grid
from aquatica.text.i18n import _

_CARDS = """\
name,kind,tier,copies,habitat,cost,level,play_cost,points,bonus,bonus_per,discard_symbol,ability,amount,ability_cost,text
Sardine,creature,1,4,open,1,1,0,1,,,yes,,,,Never alone.
Shore Crab,creature,1,4,reef,1,1,1,1,,,,gain_points,1,,
Otter Pup,creature,1,4,kelp,2,1,1,1,,,,recover,2,,
Net Loft,building,1,3,open,2,1,1,0,,,,points_on_buy,2,,
Coral Nursery,building,1,3,reef,1,1,1,1,,,,gain_coral,1,,
Moray,creature,2,4,reef,3,2,2,1,1,reef,,,,,It keeps to its own reef.
Sea Lion,creature,2,4,kelp,2,3,2,3,,,,steal,1,,
Tide Mill,building,2,3,kelp,3,3,3,2,,,,income,1,,
Harbour,building,2,3,open,2,2,2,2,,,,extra_action,1,1,
Manta,creature,3,4,open,4,4,4,6,,,,,,,
Giant Squid,creature,3,3,trench,4,5,4,1,1,creature,,drain,2,,
Deep Temple,building,3,3,trench,5,4,5,0,2,habitat_kind,,,,,
Great Lagoon,building,3,2,reef,4,5,6,1,,,,creature_slot,1,,Room for a sixth creature.
Calm Water,spell,,3,,5,2,,2,,,,ward,1,,
Spring Tide,spell,,3,,6,3,,0,1,building,,,,,
Whale Song,spell,,3,,7,4,,1,,,,points_each_turn,1,,
"""


def template_cards() -> Grid:
    return list(csv.reader(io.StringIO(_CARDS)))


def legend() -> list[str]:
    def words(choices: list[Ability] | list[Bonus] | list[Habitat]) -> str:
        return " / ".join(choices)

    return [
        _("One card a row. Only kind, tier and cost are required. An empty number is 0."),
        "kind: creature / building / spell",
        _("tier: 1 to 3, and empty for a spell. Tier 1 needs 11 cards, and the others 5 each."),
        _("copies: how many of this card there are. id: may be added, such as C07."),
        f"habitat: {words(list(Habitat))}",
        _("cost: corals to buy or cast. play_cost: corals to play. level: the level needed."),
        _("points: its score. It also scores bonus for each thing that bonus_per counts."),
        f"bonus_per: {words(list(Bonus))}",
        _("discard_symbol: yes if it can be swapped for a face-up card."),
        _("ability, when played: {choices}").format(
            choices=words([a for a in Ability if a.on_play])
        ),
        _("ability, ongoing: {choices}").format(choices=words([a for a in Ability if a.ongoing])),
        _("amount: the ability's strength. ability_cost and ability_level: what it needs."),
        _("name, name_fa, text, text_fa: its name and flavour, in English and Persian."),
    ]
