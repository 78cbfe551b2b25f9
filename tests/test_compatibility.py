"""What users stored with an earlier release still opens, and what its docs promised still holds.

Release 0.2 itself wrote the files in `data/release-0.2`, and gave the figures that are expected
here. The other stored formats have their samples in `data/`, and their tests beside their readers.
"""

import json
import shutil
from pathlib import Path

import pytest

from aquatica import Analysis, Game, MoveValue, load_cards, make_bot
from aquatica.progress.collection import note_solved, solved_keys
from aquatica.progress.puzzles import key_of
from aquatica.session.table import Table
from tests.cli.running import run

RELEASE = Path(__file__).parent / "data" / "release-0.2"


@pytest.fixture
def games(data_folder):
    """The folder of saved games, in a data folder as that release left it."""
    return shutil.copytree(RELEASE / "data", data_folder, dirs_exist_ok=True) / "games"


def answer(*words):
    result = run(*words, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("name", "fingerprint"),
    [
        ("draft", "11893d2610c2"),
        ("standard-1", "fe478b46ac90"),
        ("standard-2", "ea2264aea997"),
        ("standard-3", "cbaa76528e76"),
    ],
)
def test_a_shipped_set_never_changes(name, fingerprint):
    assert load_cards(name).fingerprint == fingerprint


def test_its_card_files_and_workbooks_hold_the_same_cards():
    assert load_cards(RELEASE / "standard.xlsx").cards == load_cards("standard-3").cards
    template = load_cards(RELEASE / "template.xlsx")
    assert template.cards == load_cards(RELEASE / "template.csv").cards
    assert (template.fingerprint, template["C01"].text) == ("86bdcdd96f70", "Never alone.")


def test_its_games_keep_their_results_their_help_and_their_rating(games):
    before = {file: file.read_bytes() for file in games.iterdir()}
    stats = answer("stats", "--recent", 0)
    fields = ("name", "rating", "players", "games", "wins", "helped")
    assert [tuple(row[field] for field in fields) for row in stats["levels"]] == [
        ("novice", 840, 2, 1, 1, 0),
        ("beginner", 1000, 2, 1, 1, 1),
        ("beginner+", 1140, 2, 1, 0, 0),
        ("casual", 1290, 2, 1, 0, 1),
        ("casual", 1290, 3, 1, 0, 0),
    ]
    assert (stats["rating"]["games"], stats["rating"]["value"]) == (2, pytest.approx(995, abs=15))
    assert {file: file.read_bytes() for file in games.iterdir()} == before


def test_its_unfinished_game_goes_on_against_the_same_level(games):
    history = Game.load(games / "unfinished.txt").history
    result = run("play", "--resume", typed="quit\n")
    assert result.exit_code == 0 and "Seat 2 (strong)" in result.stdout
    assert Game.load(games / "unfinished.txt").history == history


def test_its_tables_keep_what_was_half_typed_and_a_fix_that_was_under_way(games):
    table = Table.load(games.parent / "tables" / "half-typed.txt")
    table.enter("C07")
    assert sorted(table.entries[0].split()[2:]) == ["B01", "C02", "C07"]
    table = Table.load(games.parent / "tables" / "mid-fix.txt")
    assert table.open_entry and len(table.waiting) == 2
    table.cancel()
    assert table.game.history == Game.load(games / "unfinished.txt").view(1).history


def test_its_solved_puzzles_stay_solved(games):
    own = key_of(Game.load(games / "resigned.txt").rewound(3).view())
    note_solved("a-new-one")
    assert solved_keys() == {own, "f197bc48b87a", "5c75e62d96dc", "a-new-one"}


OPTIONS = {
    "balance": "against bot cards cluster csv force games html jobs json minutes players rule seed "
    "skill-games weights",
    "bench chances": "bot cards cluster csv games jobs json player players positions rule seed",
    "bench endgames": "bot cluster csv jobs json misses positions seed",
    "bench speed": "bot cards cluster csv json players rule scale seed",
    "bench strength": "bot cards cluster csv field force games jobs json plot rule seed",
    "cards": "bom cards check csv export force print seed template",
    "engine": "bot cards rule seed",
    "fairness": "bot cards deals json seat seed",
    "match": "cards cluster csv elo-bounds force from games jobs json players results rule save "
    "seed sprt",
    "play": "bot cards force level people players resume rule save seat seed tutor",
    "puzzles": "bot count seed shipped",
    "review": "bot cards force html json retry seat seed",
    "rules": "rule seed",
    "serve": "bot cards no-browser phone port seed",
    "stats": "bot json recent seed",
    "suggest": "bot cards endings infinite json opponents seed why-not",
    "table": "auto bot cards force hints midway no-hints players resume rule save seat seed",
    "train": "against cards cluster force fresh games jobs match minutes out players rate rule "
    "seed start",
}


@pytest.mark.parametrize("command", OPTIONS)
def test_its_commands_keep_their_options(command):
    offered = run(*command.split(), "--help").stdout.split()
    assert [name for name in OPTIONS[command].split() if f"--{name}" not in offered] == []


@pytest.mark.parametrize(
    "spec",
    [
        "guided:iterations=100,ms=200,threads=1,memory=64,c=0.2",
        "net:noise=2.1,oversight=0.3",
        *(f"plan:goal={goal}" for goal in ("rush", "never-buy", "habitat", "drain")),
        "ismcts:rollout=random",
        "determinized:deals=5,rollout=informed",
        *("cheat", "greedy", "random"),
        *("novice", "beginner", "casual", "strong", "expert", "master"),
        "exec:ms=100,timeout=5:./my-engine",
        "py:mine.Mine:depth=3",
    ],
)
def test_its_bot_specs_are_read(spec):
    assert make_bot(spec).spec == spec


def test_an_analysis_keeps_its_members():
    view = Game(seed=1).view()
    analysis = make_bot("net").analyse(view, seed=0, budget=None)
    best = analysis.moves[0]
    assert isinstance(analysis, Analysis) and isinstance(best, MoveValue)
    assert analysis.best == best.move == best.line[0] and best.move in view.legal_moves
    assert min(analysis.iterations, analysis.seconds, best.error, best.visits) >= 0
    assert 0 < best.win < 1 and isinstance(best.margin, float)
    assert (best.uncertainty, best.proven, best.proven_rounds) == (None, None, 0)


def lacking(found, keys):
    return set(keys.split()) - set(found)


def test_its_json_keeps_its_keys(games):
    hint = answer("suggest", games / "unfinished.txt", "--bot", "net", "--opponents", "--endings")
    assert not lacking(hint, "best verdict threat alternatives moves opponents endings")
    assert not lacking(
        hint["moves"][0],
        "move win proven proven_rounds visits uncertainty margin too_close line turn reason facts "
        "insights",
    )
    review = answer("review", games / "resigned.txt", "--bot", "net")
    assert not lacking(review, "seats decisions luck graph")
    assert not lacking(
        review["seats"][0],
        "mean_loss total_loss decisions inaccuracies mistakes blunders luck luck_deviation",
    )
    match = answer("match", "random", "random", "--games", 2, "--jobs", 1)
    assert not lacking(
        match,
        "bots games deals finished seed version cards cards_fingerprint rules players endings "
        "forfeits",
    )
    assert not lacking(
        match["bots"][0],
        "spec seats forfeits ms_per_move win_share win_share_low win_share_high elo elo_low "
        "elo_high margin margin_low margin_high",
    )
