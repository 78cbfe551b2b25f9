"""Mending one card that was tapped by mistake."""

import random

import pytest

from aquatica.errors import AquaticaError
from aquatica.game.writer import entry_lines
from aquatica.session.table import Table
from tests.cases import FOLDER
from tests.game.playing import random_game
from tests.session.table.test_table import DEAL, TURNS, entered
from tests.session.table.test_whole_games import dealt


@pytest.fixture
def table(draft):
    return entered(Table.new(cards=draft), *DEAL, *TURNS)


def changed(before, after):
    return [n for n, (old, new) in enumerate(zip(before, after, strict=True), 1) if old != new]


@pytest.mark.parametrize("tapped", ["in the entry", "on the board"])
def test_a_wrong_replacement_is_mended_in_its_entry_alone(tapped):
    table = Table.from_text((FOLDER / "mis-tapped-replace.txt").read_text())
    ids = {card.name: card.id for card in table.setup.cards}
    entered(
        table,
        "play jellyfish, replace parrotfish, end, take brine pit",
        "2: play atoll palace, replace egg cavern, draw 3",
        "buy sanctuary > dugong, end, discard wolf eel",
    )
    before = table.entries
    if tapped == "in the entry":
        news = table.change_card(ids["Parrotfish"], ids["Sunfish"], entry=35)
    else:
        news = table.change_card(ids["Sunfish"], ids["Parrotfish"])
    assert (changed(before, table.entries), news) == ([35], ["Changed entry 35."])
    assert table.view.scores[0] == 75


@pytest.mark.parametrize("entry", [5, 7])
def test_a_card_that_was_misnamed_when_drawn_is_renamed_wherever_it_went(table, entry):
    before = table.entries
    assert table.change_card("B30", "B31", entry) == ["Changed entries 5, 7."]
    assert table.entries == [line.replace("B30", "B31") for line in before]


def test_a_card_may_be_mistaken_for_one_of_another_tier(table):
    table.change_card("B30", "C19", 7)
    assert table.entries[6].endswith("discard C19") and "> B30" in table.entries[4]


def test_two_cards_that_were_mixed_up_change_places(table):
    table.change_card("C07", "C05")
    assert table.entries[:2] == ["hand 1: C02 C05 B01", "column 1: C01 C07 C13 B02 B07"]
    assert table.change_card("C13", "B02") == ["Changed entry 2."]


def test_a_card_that_cannot_be_the_right_one_changes_nothing(table):
    before = table.text()
    with pytest.raises(AquaticaError, match="not a tier-2 card"):
        table.change_card("B15", "C36", 6)
    assert table.text() == before


def test_a_half_entered_move_outlasts_the_change(table):
    question = entered(table, "buy c5").question
    table.change_card("B15", "B16")
    assert (table.question.kind, table.question.text) == ("card", question.text)


def test_every_mistaken_choice_is_mended_to_the_true_log(draft):
    """The next three turns are entered as they truly were, for as long as the table takes them."""
    mended = 0
    for seed in range(3):
        rng, game = random.Random(seed), random_game(seed, cards=draft, moves=90)
        truth, table = entry_lines(game.view(1).entries)[:-1], dealt(game, 1)
        for index, (turn, line) in enumerate(zip(game.turns, truth, strict=False)):
            mistakes = [
                (other.card, step.move.card)
                for at, step in enumerate(turn.steps, turn.start)
                for other in game.rewound(at).legal_moves
                if other.verb == step.move.verb and other.card and other.card not in line
            ]
            if mistakes:
                (wrong, right), fork = rng.choice(mistakes), table.fork()
                lines = [line.replace(right, wrong), *truth[index + 1 : index + 4]]
                if taken := _taken(fork, lines, len(DEAL) + index):
                    fork.change_card(wrong, right, len(DEAL) + index + 1)
                    assert fork.entries[len(DEAL) :][: index + taken] == truth[: index + taken]
                    mended += 1
            assert _taken(table, [line], len(DEAL) + index)
    assert mended >= 34


def _taken(table, lines, start):
    """How many of the lines the table takes as its entries from this one on."""
    for count, line in enumerate(lines):
        if table.entries[start + count :][:1] != [line]:
            try:
                table.enter(line)
            except AquaticaError:
                return count
    return len(lines)
