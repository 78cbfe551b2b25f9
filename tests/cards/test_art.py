import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from aquatica.cards import Ability, Bonus, Habitat, Kind, standard_cards
from aquatica.cards.art import ARTWORK, THEMES, sprite
from aquatica.cards.pictures import picture_file, picture_svg
from aquatica.cards.print_and_play import print_and_play
from aquatica.cards.signs import ability_signs, bonus_signs, legend

CARDS = standard_cards()
ICONS = set(re.findall(r'id="icon-([^"]+)"', sprite()))


def own_card(name="", name_fa="", kind=Kind.CREATURE, habitat=Habitat.KELP):
    return replace(CARDS["C01"], name=name, name_fa=name_fa, kind=kind, habitat=habitat)


@pytest.mark.parametrize("without", ["name", "name_fa"])
def test_each_standard_card_has_a_drawing_of_its_own_by_either_name(without):
    for card in CARDS:
        subject = card.name.lower().replace("'", "").replace(" ", "-")
        assert picture_file(replace(card, **{without: ""})).endswith(f"-{subject}.svg")
        assert picture_svg(picture_file(card))


@pytest.mark.parametrize(
    ("card", "file"),
    [
        (own_card("GIANT  octopus"), "kelp-octopus.svg"),
        (own_card("Baby Dumbo Octopus"), "kelp-dumbo-octopus.svg"),
        (own_card("Sea Horses"), "kelp-seahorse.svg"),
        (own_card("Crab Shark"), "kelp-leopard-shark.svg"),
        (own_card(name_fa="كوسه خرچنگ"), "kelp-leopard-shark.svg"),
        (own_card("هشت پا"), "kelp-octopus.svg"),
        (own_card("Octopus Garden", kind=Kind.BUILDING), "kelp-anemone-garden.svg"),
        (own_card("Sealant"), "kelp-kelp-creature.svg"),
        (own_card(kind=Kind.BUILDING, habitat=None), "no-habitat-no-habitat-building.svg"),
    ],
)
def test_ones_own_card_gets_a_picture_by_name_or_else_by_kind_and_habitat(card, file):
    assert picture_file(card) == file


def test_every_kind_has_a_picture_in_every_habitat():
    for kind in Kind:
        for habitat in [*Habitat, None]:
            picture = picture_svg(picture_file(own_card("Zork", kind=kind, habitat=habitat)))
            assert ElementTree.fromstring(picture).get("viewBox") == "0 0 150 100"


@pytest.mark.parametrize("file", ["", "octopus.svg", "reef-unicorn.svg", "reef-../icons.svg"])
def test_there_is_no_picture_by_another_name(file):
    assert picture_svg(file) is None


def test_the_drawings_are_small_and_can_share_a_page():
    assert sum(path.stat().st_size for path in ARTWORK.rglob("*.*")) < 500_000
    taken = set()
    for path in ARTWORK.rglob("*.svg"):
        text = path.read_text(encoding="utf-8")
        ids = [one.get("id") for one in ElementTree.fromstring(text).iterfind(".//*[@id]")]
        assert len(set(ids) - taken) == len(ids), path.name
        assert set(re.findall(r'(?:href="|url\()#?([^")]+)', text)) <= set(ids), path.name
        assert not re.search("style|class|script", text), path.name
        taken |= set(ids)


def test_every_ability_and_bonus_has_signs_of_its_own_that_the_legend_explains():
    plain = CARDS["C09"]
    rows = [ability_signs(replace(plain, ability=one, amount=1)) for one in Ability if one]
    rows += [bonus_signs(replace(plain, bonus_per=one, bonus=1)) for one in Bonus]
    assert all(rows)
    assert len({tuple(row) for row in rows}) == len(rows)
    assert {sign.icon for row in rows for sign in row} <= dict(legend()).keys() <= ICONS
    assert {*THEMES, *Kind} <= ICONS


def test_signs_hold_the_cards_numbers():
    abalone = replace(CARDS["C02"], ability_level=3)
    assert ability_signs(abalone) == [
        ("3+", "level"),
        ("", "on-play"),
        ("1", "coral"),
        ("", "then"),
        ("+2", "points"),
    ]
    assert ability_signs(replace(CARDS["C07"], amount=9))[-1] == ("", "tier3")
    assert bonus_signs(CARDS["C37"]) == [("2", "points"), ("×", "reef")]
    assert ability_signs(CARDS["C09"]) == bonus_signs(CARDS["C09"]) == []


def test_printed_cards_bear_their_pictures_and_signs():
    page = print_and_play(CARDS)
    assert len(set(re.findall(r'src="(data:image/svg[^"]+)"', page))) == len(CARDS)
    remora = page.partition("Remora")[2].partition("</article>")[0]
    assert re.search("#icon-buy.*−2.*#icon-coral", remora)
