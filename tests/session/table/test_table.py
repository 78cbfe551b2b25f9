import re

import pytest

from aquatica.errors import AquaticaError
from aquatica.files import FileError
from aquatica.game import Game
from aquatica.game.readable import entry_in_words, without_notation
from aquatica.session.table import Table

DEAL = ["C02 C07 B01", "C01 C05 C13 B02 B07", "C18 C22 C30 B14 B20", "C35 C41 C44 B27 B33"]
TURNS = [
    "play c2, use, draw 2 > c19, draw 1 > c3, draw 3 > b30",
    "buy c18 > b15, draw 2",
    "buy c1 > c4, discard b30",
    "play c11, draw 1",
]


@pytest.fixture
def table(draft, tmp_path):
    return Table.new(2, 1, cards=draft, path=tmp_path / "log.txt")


def entered(table, *lines):
    for line in lines:
        table.enter(line)
    return table


def test_short_lines_make_the_log_of_the_record_format(table):
    entered(table, *DEAL, *TURNS[:2])
    assert table.path.read_text().splitlines()[4:] == [
        "hand 1: C02 C07 B01",
        "hand 2: ? ? ?",
        "column 1: C01 C05 C13 B02 B07",
        "column 2: C18 C22 C30 B14 B20",
        "column 3: C35 C41 C44 B27 B33",
        "1: play C02, use, end, draw 2 > C19, draw 1 > C03, draw 3 > B30",
        "2: buy C18 > B15, end, draw 2 > ?",
    ]


def test_a_list_can_come_a_card_at_a_time_and_by_name(table, draft):
    table.enter(draft["C02"].name[:5])
    assert table.question.chosen == ("C02",)
    assert "C02" not in [choice.card for choice in table.question.choices]
    table.enter(f"{draft['C07'].name} b1")
    assert table.entries == ["hand 1: C02 C07 B01"]


def test_a_card_left_out_is_asked_for_and_the_line_goes_on(table):
    entered(table, *DEAL, TURNS[0], "c18, 2")
    question = table.question
    assert question.kind == "card"
    assert {table.setup.cards[choice.card].tier for choice in question.choices} == {2}
    table.enter("b15")
    assert table.entries[-1] == "2: buy C18 > B15, end, draw 2 > ?"


def test_a_wrong_tail_does_not_block_the_card_that_was_asked_for(table):
    entered(table, *DEAL, TURNS[0], "buy c18, draw 7")
    assert "Not entered" in table.enter("b15")[-1]
    assert table.entries[-1].startswith("2: buy C18 > B15")


def test_your_own_draw_needs_only_the_card(table):
    entered(table, *DEAL, "play c2, use, draw c19")
    assert table.entries[-1] == "1: play C02, use, end, draw 2 > C19"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play C36", "holds no unseen card of that tier"),
        ("buy C18 > C03", "not a tier-2 card"),
        ("buy C18 > C19", "already left that pile"),
        ("buy C18 > B15, draw 2 > C25", "cannot know another seat's draw"),
        ("buy C18 > B15, draw 2, buy C01", "does not fit in this turn"),
        ("1: buy C18 > B15", "move of seat 2"),
        ("correct 2: ready 40", "from 7 to 23 corals"),
        ("correct 3: ready 4", "no seat 3"),
        ("bye c18", "did you mean buy"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_cause_and_loses_nothing(table, line, cause):
    before = entered(table, *DEAL, TURNS[0]).text()
    with pytest.raises(AquaticaError, match=cause):
        table.enter(line)
    assert table.text() == before == table.path.read_text()


def test_undo_takes_back_each_action_in_turn(table):
    texts = []
    for line in [*DEAL, *TURNS]:
        texts.append(table.text())
        table.enter(line)
    for text in reversed(texts):
        table.undo()
        assert table.path.read_text() == text
    with pytest.raises(AquaticaError, match="nothing to take back"):
        table.undo()


def test_undo_after_resuming_takes_back_a_whole_entry(table):
    entries = entered(table, *DEAL, *TURNS).entries
    resumed = Table.load(table.path)
    resumed.undo()
    assert resumed.entries == entries[:-1]


def test_a_fix_replays_the_rest(table):
    entries = entered(table, *DEAL, *TURNS).entries
    assert table.fix(6, "buy c18 > b16, draw 2")[-1] == "Replayed 2 entries."
    assert table.entries == [line.replace("B15", "B16") for line in entries]


def test_a_fix_names_the_first_move_that_no_longer_fits_and_keeps_the_rest(table):
    entries = entered(table, *DEAL, *TURNS).entries
    news = table.fix(5, "play c2, use, draw c19, draw c3, draw b31")
    assert news[-1].startswith("Entry 7 no longer fits: cannot discard B30")
    resumed = Table.load(table.path)
    assert (resumed.open_entry, resumed.waiting) == (entries[6], (entries[7],))
    resumed.enter("buy c1 > c4, discard b31")
    assert resumed.entries == [line.replace("B30", "B31") for line in entries]


def test_fixing_an_earlier_entry_retries_the_one_that_did_not_fit(table):
    entries = entered(table, *DEAL, *TURNS).entries
    table.fix(1, "C02 C07 C03")
    assert table.open_entry == entries[4]
    table.fix(1, DEAL[0])
    assert table.entries == entries


def test_a_fix_says_what_was_left_half_typed(table):
    entered(table, *DEAL, "buy c18")
    assert "'buy C18' was not finished" in table.fix(1, "C02 C07 B03")[-1]


def test_a_dropped_turn_can_be_entered_again_without_losing_the_next(table):
    entries = entered(table, *DEAL, *TURNS).entries
    table.fix(6)
    table.drop()
    table.enter(TURNS[1])
    assert table.entries == entries


def test_a_correction_sets_corals_and_marker_and_can_be_dropped(table):
    entries = entered(table, *DEAL, *TURNS[:2]).entries
    table.enter("correct 2: ready 1, marker 4")
    seat = Game.load(table.path).view().seats[1]
    assert (seat.ready, seat.spent, seat.marker) == (1, 6, 4)
    table.fix(len(table.entries))
    table.drop()
    assert table.entries == entries


def test_a_discard_that_nobody_saw_needs_only_its_tier(table):
    entered(table, *DEAL, *TURNS[:3], "buy c22 > c23")
    with pytest.raises(AquaticaError, match=r"discard \?1, discard \?2"):
        table.enter("discard ?")
    piles = table.view.pile_sizes
    table.enter("discard ?2")
    view = Game.load(table.path).view()
    # The card may have been either of the two that were bought in sight.
    assert (view.seats[1].known, view.seats[1].hidden) == ((), (3, 2, 0))
    assert view.pile_sizes == piles
    assert view.position.redealt(1).fault() is None


@pytest.mark.parametrize("lines", [["C02 C07"], [*DEAL, "buy c18, draw 1 > c3"]])
def test_a_half_typed_entry_survives_a_restart(table, lines):
    entered(table, *lines)
    resumed = Table.load(table.path)
    assert (resumed.question, resumed.text()) == (table.question, table.text())


def test_an_entry_that_cannot_be_saved_is_refused(table, monkeypatch):
    before = entered(table, *DEAL).text()

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        with pytest.raises(FileError, match="no space left"):
            table.enter(TURNS[0])
    assert table.text() == before == table.path.read_text()
    assert list(table.path.parent.iterdir()) == [table.path]
    table.enter(TURNS[0])


def test_a_full_record_is_not_a_table(draft):
    with pytest.raises(AquaticaError, match="full record"):
        Table.from_text(Game(cards=draft, seed=1).record())


def test_one_card_back_comes_off_a_list_at_a_time(draft):
    table = entered(Table.new(cards=draft, midway=1), "c2 c7 b1 c19 b30", "?2 ?1 ?2")
    table.change_card("?2")
    assert table.question.chosen == ("?1", "?2")


def test_a_screen_with_no_notation_is_shown_none(table, draft):
    with without_notation():
        midway = entered(Table.new(cards=draft, midway=1), "c2 c7 b1 c19 b30")
        said = [midway.question.text, *entered(table, *DEAL, *TURNS).undo()]
        said += table.fix(5, "play c2, use, draw c19, draw c3, draw b31")
        said += [entry_in_words(line, draft) for line in table.entries]
    assert f"{draft['B30'].name}: it is not in your hand" in " ".join(said)
    assert not re.findall(r"[BCS]\d\d|\?\d|>|draw \d", " ".join(said))


def test_a_card_that_is_elsewhere_is_refused_with_where(table):
    entered(table, *DEAL, TURNS[0])
    with pytest.raises(AquaticaError, match="in the hand of seat 1"):
        table.enter("buy C18 > C19")
    with pytest.raises(AquaticaError, match="face up in column 2"):
        table.enter("buy C18 > C22")


def completions(table, typed):
    length, choices = table.complete(typed)
    return typed[: len(typed) - length], [choice.text for choice in choices]


def test_completion_offers_only_what_fits(table, draft):
    name = draft["C07"].name
    assert completions(table, f"C02 {name[:-1]}") == ("C02 ", ["C07"])
    entered(table, *DEAL)
    assert completions(table, "pl") == ("", ["play"])
    assert completions(table, "buy c4") == ("buy ", ["C41", "C44"])
    assert completions(table, "buy c18 > c1") == ("buy c18 > ", ["C17", "C19"])
    assert completions(table, "buy c18 > c19, dr") == ("buy c18 > c19, ", ["draw"])
