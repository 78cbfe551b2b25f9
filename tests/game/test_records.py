import random
from dataclasses import replace

import pytest

from aquatica.cards import CardSet, HouseRules, cards_to_csv, load_cards
from aquatica.game import Game, RecordError
from aquatica.game.reader import RecordReader, read_games
from tests.game.playing import DEAL, FIRST_TURN, LOG, RECORDS, random_game
from tests.random_games import random_setup

RECORD = DEAL + FIRST_TURN


@pytest.mark.parametrize("path", sorted(RECORDS.glob("*.txt")), ids=lambda path: path.stem)
def test_a_record_of_every_released_form_still_opens(path):
    game = Game.load(path)
    expected = path.read_text(encoding="utf-8").rpartition("#= score ")[2].split()
    assert [*map(str, game.scores), *filter(None, [game.ending])] == expected


@pytest.mark.parametrize("seed", range(4))
def test_a_record_round_trips_with_its_cards_rules_seed_and_notes(seed):
    setup = random_setup(random.Random(seed))
    game = random_game(seed, setup.players, setup.cards, setup.rules)
    game.notes["seat 1"] = 'سارا "#1"\n1: end\u2028\x1b'
    again = Game.from_record(game.record())
    assert (again.setup, again.seed, again.notes) == (game.setup, seed, game.notes)
    assert again.record() == game.record()


def test_a_built_in_set_is_found_by_its_fingerprint_and_not_embedded(draft):
    text = Game(cards=draft, seed=1).record()
    assert f"\ncards draft {draft.fingerprint}\n" in text
    assert "#@ card" not in text
    other = CardSet("other", (replace(draft.cards[0], cost=9), *draft.cards[1:]))
    assert Game.from_record(text.replace("cards draft", "cards old"), cards=other).cards == draft


def test_a_saved_game_opens_after_its_card_file_has_changed(draft, tmp_path):
    file = tmp_path / "my cards #1.csv"
    file.write_text(cards_to_csv(draft).replace("Sea Otter", "Otter"), encoding="utf-8")
    file.write_text(file.read_text("utf-8").replace("kelp,1,1", "kelp,2,1"), encoding="utf-8")
    game = random_game(1, 2, load_cards(file), moves=40)
    game.save(tmp_path / "game.txt")
    file.write_text(cards_to_csv(draft), encoding="utf-8")
    assert Game.load(tmp_path / "game.txt", cards=load_cards(file)).cards.cards == game.cards.cards


def test_a_reader_that_skips_comments_sees_only_the_plain_format():
    setup = random_setup(random.Random(1))
    game = random_game(1, setup.players, setup.cards, setup.rules, moves=40)
    plain = "\n".join(line.partition("#")[0] for line in game.record().split("\n"))
    assert Game.from_record(plain, cards=setup.cards).history == game.history
    with pytest.raises(RecordError, match="give its file with --cards"):
        Game.from_record(plain)


def without_cards_line(text):
    return "".join(line for line in text.splitlines(True) if not line.startswith("cards "))


@pytest.mark.parametrize("name", ["standard-1", "standard-2", "standard-3"])
def test_a_record_that_names_no_set_is_read_with_the_one_that_fits(name):
    game = random_game(3, cards=name)
    assert Game.from_record(without_cards_line(game.record())).record() == game.record()


def test_a_record_that_fits_several_sets_is_refused_with_the_line_for_each():
    with pytest.raises(RecordError, match="fits several") as refusal:
        Game.from_record(DEAL)
    lines = str(refusal.value).splitlines()[1:]
    named = [Game.from_record(DEAL.replace("hand 1", f"{line}\nhand 1")) for line in lines]
    assert [game.cards.name for game in named] == ["standard-3", "standard-2", "standard-1"]


def test_a_record_that_fits_no_set_is_refused_where_the_best_one_fails():
    text = without_cards_line(random_game(3, cards="standard-2").record()) + "1: recover\n"
    with pytest.raises(RecordError, match=f"line {text.count(chr(10))}: .* than standard-2"):
        Game.from_record(text)


def test_a_record_copied_from_a_web_page_keeps_its_notes():
    game = Game(seed=1)
    game.notes["seat 1"] = "person"
    assert Game.from_record(game.record().replace(" ", "\xa0")).record() == game.record()


def test_a_turn_may_be_split_and_a_record_may_stop_within_one(draft):
    game = Game.from_record(DEAL + "1: play C02\n1: use, end, # and so on", cards=draft)
    assert (game.phase, len(game.history)) == ("refill", 3)


PERSIAN = str.maketrans("0123456789,", "۰۱۲۳۴۵۶۷۸۹،")


@pytest.mark.parametrize(
    "data",
    [
        RECORD.upper().encode(),
        RECORD.lower().replace("c0", "c").encode(),
        RECORD.replace(" ", " \t ").replace("\n", " \r\n\r\n").encode("utf-8-sig"),
        RECORD.replace(": ", ":").replace(", ", ",").replace(" > ", ">").encode(),
        RECORD.replace("\n", "\r\n").encode("utf-16"),
        RECORD.translate(PERSIAN).replace("\n", "\u200f\n\u200e").encode(),
        RECORD.replace("C01", "Sea Otter").replace("C02", "abal").replace("C19", "wolf").encode(),
        RECORD.replace("play ", "بازي ").replace("draw", "بكش").encode(),
    ],
)
def test_a_record_reads_the_same_however_it_is_saved(data, draft, tmp_path):
    (tmp_path / "game.txt").write_bytes(data)
    game = Game.load(tmp_path / "game.txt", cards=draft)
    assert game.record() == Game.from_record(RECORD, cards=draft).record()


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "starts with the line 'aquatica 1'"),
        ("aquatica 2", 1, "version 1, not '2'"),
        ("aquatica 1\nplayers 5", 2, "from 2 to 4"),
        ("aquatica 1\nplayer 2", 2, "did you mean players"),
        ("aquatica 1\nplayers 2\nplayers 3", 3, "given twice"),
        ("aquatica 1\nplayers 2\nseat 3", 3, "from 1 to 2"),
        ("aquatica 1\nplayers 2\nrules refil=blind", 3, "did you mean refill"),
        ("aquatica 1\nhand 1: C01 C02 C03", 2, "'players N' must come first"),
        ("aquatica 1\nplayers 2\nhand 1: C01 C02 C03", 3, "still to come: hand 2, column 1"),
        (DEAL.replace("hand 2", "rules recover=free\nhand 2"), 4, "must come before the deal"),
        (DEAL.replace("hand 2", "hand 3"), 4, "no 'hand 3'"),
        (DEAL.replace("C11", "C02"), 4, "C02 is already in hand 1"),
        (DEAL.replace("C11", "C19"), 4, "C19 is of tier 2"),
        (DEAL.replace("C11", "S01"), 4, "S01 is a spell"),
        (DEAL.replace("C11", ""), 4, "needs 3 cards, not 2"),
        (DEAL.replace("C11", "?"), 4, "only a seat's log"),
        (LOG.replace("? ? ?", "C11 B04 B09"), 5, "seat 1 cannot see hand 2"),
        (LOG.replace("C02", "?"), 4, "hand 1 is in sight"),
        (DEAL + "2: play C11", 8, "it is the move of seat 1"),
        (DEAL + "play C02", 8, "moves follow a seat"),
        (DEAL + "1: buy C18", 8, "name it: 'buy C18 > CARD'"),
        (DEAL + "1: buy C18 > ?", 8, "name it"),
        (DEAL + "1: buy C18 > C22", 8, "already left that pile"),
        (DEAL + "1: play C02 > C03", 8, "takes no card off a pile"),
        (RECORD.rstrip() + ", buy C18 > B15", 8, "it is the move of seat 2"),
        (LOG + FIRST_TURN + "2: buy C18 > B15, end, draw 2", 10, r"written 'draw 2 > \?'"),
        (DEAL + "correct 1: redy 3", 8, "a correction looks like"),
        (DEAL + "1: " + "end, " * 5000, 8, "line is too long"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_wrong_record_names_the_file_the_line_and_the_cause(draft, text, line, cause):
    with pytest.raises(RecordError, match=f"^game.txt, line {line}: .*{cause}"):
        Game.from_record(text, cards=draft, source="game.txt")


MIDWAY = (
    DEAL.replace("players 2", "players 2\nseat 1\nmidway 2").replace("C11 B04 B09", "C11 ?1 ?3")
    + "zones 1: C03 S01\nzones 2:\ndiscards: C04\npiles: 10 20 22\n"
)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("?3", "?", "the tier on its back"),
        ("?3", "?3 ?3 ?3 ?3", "room for 5 cards"),
        ("S01", "S01 S02 S03 S04", "5 buildings and 3 spells"),
        ("C35 C41 C44 B27 B33", "", "already over"),
        ("C04", " ".join(f"S{n}" for n in range(2, 19)), "already over"),
        ("10 20 22", "10 20 23", "pile 3 can have at most 22"),
        ("C18 ", "", "pile 2 can have at most 0"),
        ("10 20 22", "10 20", "sizes of the three piles"),
    ],
)
def test_a_position_that_no_game_could_go_on_from_is_refused(draft, old, new, cause):
    assert Game.from_record(MIDWAY, cards=draft).mover == 2
    with pytest.raises(RecordError, match=cause):
        Game.from_record(MIDWAY.replace(old, new), cards=draft)


def test_a_wrong_line_changes_nothing(draft):
    reader = RecordReader(Game, draft, HouseRules())
    for line in DEAL.splitlines():
        reader.feed(line)
    with pytest.raises(ValueError, match="cannot pass"):
        reader.feed("1: play C02, use, pass")
    assert reader.game.history == ()


def test_a_file_of_several_games_is_not_taken_for_one(draft):
    assert [len(game.history) for game in read_games(Game, RECORD + DEAL, draft)] == [6, 0]
    with pytest.raises(RecordError, match="more than one game"):
        Game.from_record(RECORD + DEAL, cards=draft)


def test_an_oversized_record_is_refused():
    with pytest.raises(RecordError, match="too large"):
        Game.from_record(DEAL + "#" * 3_000_000)
