"""What a game counts for, whatever is done to it afterwards."""

import json
import os
import shutil
import time

import pytest

from aquatica.bots import decide, make_bot
from aquatica.bots.levels import LADDER
from aquatica.game import Game
from aquatica.progress.rating import RatedGame, rating_after
from aquatica.session import GameSession, noted_seating
from aquatica.session.game_session import game_of_log
from aquatica.session.history import Worth
from tests.cli.running import flat, run
from tests.game.playing import random_game
from tests.session.saving import saved_games


@pytest.fixture(autouse=True)
def quick_coach(monkeypatch):
    monkeypatch.setattr("aquatica.coach.advice.COACH_BOT", "net")


def played(session, rounds=2, like="random"):
    """Up to the person's first choice after so many rounds, or to the end."""
    game, person = session.game, make_bot(like)
    while not game.over:
        if len(game.turns) >= 2 * rounds and session.awaits_person and game.legal_moves[1:]:
            break
        session.play(decide(person, game)) if session.awaits_person else session.advance()
    return session


def started(seed=1, level="novice", rounds=2, **setup):
    return played(GameSession.start(Game(seed=seed, **setup), (None, level)), rounds)


def won(session):
    """The bot gives up."""
    session.game.resign(2)
    session.save()
    return session


def lost(session):
    session.resign()
    return session


def stats():
    return json.loads(run("stats", "--json", "--recent", 0).stdout)


def counted():
    return [(game["result"], game["rated"]) for game in stats()["games"]]


def test_a_whole_game_is_rated_and_its_end_shows_the_rating():
    session = played(GameSession.start(Game(seed=1), (None, "novice")), 999, like="net")
    assert counted() == [("won", True)]
    value = stats()["rating"]["value"]
    assert value > rating_after([]).value
    assert f"Your rating is about {value}" in flat(run("play", "--resume", session.path).output)


@pytest.mark.parametrize("typed", ["", "undo\nquit\n", "undo\nresign\ny\n"])
def test_reopening_a_game_never_changes_its_result(typed):
    path, before = lost(started()).path, stats()
    run("play", "--resume", path, "--seat", 2, "--level", "strong", typed=typed)
    assert stats() == before and counted() == [("lost", True)]


def test_a_win_after_undoing_the_end_leaves_the_loss():
    session, before = lost(started()), stats()
    session.undo()
    won(session)
    assert stats() == before


def test_undo_after_resigning_takes_back_only_the_resignation():
    session = started()
    history = session.game.history
    lost(session).undo()
    assert (session.game.over, session.game.history) == (False, history)


def test_a_hint_before_resigning_leaves_a_whole_loss():
    run("play", "--resume", started().path, typed="hint\nresign\ny\n")
    whole = rating_after([RatedGame(LADDER["novice"], 1, Worth(0, 1))])
    assert counted() == [("lost", True)] and stats()["rating"] == whole._asdict()


@pytest.mark.parametrize("how", ["deleted", "for a week", "for another game"])
def test_a_game_that_is_left_is_a_loss(how):
    session = started()
    assert counted() == []
    if how == "deleted":
        session.path.unlink()
    elif how == "for a week":
        os.utime(session.path, (time.time() - 8 * 24 * 3600,) * 2)
    else:
        started(seed=2)
    assert counted() == [("left", True)] and stats()["rating"]["value"] < rating_after([]).value


def test_a_game_that_was_left_can_still_be_won():
    first, _second = started(), started(seed=2)
    won(first)
    assert counted() == [("won", True)]


@pytest.mark.parametrize("typed", ["quit\n", "hint\n" + "1\n" * 9, "hint\nresign\ny\n"])
def test_help_from_the_start_or_leaving_before_a_turn_costs_nothing(typed):
    run("play", "--level", "novice", "--seed", 1, typed=typed)
    saved_games()[0].unlink()
    assert stats()["rating"] is None


DOORS = {
    "hint": ("play --resume {game}", "hint\n"),
    "why": ("play --resume {game}", "why 1\n"),
    "opponents": ("play --resume {game}", "opponents\n"),
    "undo": ("play --resume {game}", "undo\n"),
    "tutor": ("play --resume {game} --tutor", "1\n"),
    "another seat": ("play --resume {game} --seat 2", ""),
    "another bot": ("play --resume {game} --bot random", ""),
    "the same deal": ("play --seed 1", ""),
    "suggest": ("suggest {game}", ""),
    "suggest on a log": ("suggest {log}", ""),
    "review": ("review {game}", ""),
    "table": ("table --resume {log}", ""),
    "table's bot": ("table --resume {log} --auto --no-hints", ""),
    "engine": ("engine --bot net", "{text}go\n"),
    "match": ("match random random --from {log} --games 2 --jobs 1", ""),
}


@pytest.mark.parametrize("door", DOORS)
def test_help_by_any_door_keeps_a_win_from_raising_the_rating(door, tmp_path):
    session, (command, typed) = started(), DOORS[door]
    (log := tmp_path / "log.txt").write_text(text := session.view.log())
    words = [word.format(game=session.path, log=log) for word in command.split()]
    assert run(*words, typed=typed.format(text=text)).exit_code == 0
    won(GameSession.load(session.path).seat())
    found = stats()
    assert [(game["result"], game["was_helped"]) for game in found["games"]] == [("won", True)]
    assert found["rating"] is None or found["rating"]["value"] <= rating_after([]).value


def test_looking_at_the_board_and_the_rules_is_no_help():
    session = started()
    run("play", "--resume", session.path, typed="board\nlog\nrules\nendings\ncard c1\nspells\n")
    assert GameSession.load(session.path).seat().is_rated


def test_going_back_to_a_copy_is_an_undo(tmp_path):
    session = started()
    copy = shutil.copy(session.path, tmp_path / "copy.txt")
    made = played(session, 5).game.history[len(Game.load(copy).history)].move
    again = GameSession.load(copy).seat()
    again.play(next(move for move in again.game.legal_moves if move != made))
    assert not again.is_rated and not session.is_rated


def test_a_deal_counts_once():
    lost(started())
    won(started())
    assert counted() == [("lost", True), ("won", False)]
    assert "this deal before" in flat(run("stats", "--recent", 0).output)


@pytest.mark.parametrize(
    "setup",
    [{"rules": "head-start=20"}, {"cards": "draft"}, {"level": "random"}],
    ids=["house rule", "cards", "bot"],
)
def test_only_the_game_that_the_levels_were_rated_on_counts(setup):
    won(started(**setup))
    assert counted() == [("won", False)]


def test_a_position_from_a_file_is_not_rated_nor_is_a_copy_of_it(tmp_path):
    random_game(1, moves=30).save(path := tmp_path / "position.txt")
    run("play", "--resume", path, "--save", tmp_path / "copy.txt", typed="")
    won(GameSession.load(tmp_path / "copy.txt").seat())
    assert counted() == [("won", False)]


def test_a_win_from_the_second_seat_is_worth_more():
    first, second = (rating_after([RatedGame(1000, seat, Worth(1, 0))]) for seat in (1, 2))
    assert second.value > first.value


def test_auto_alternates_seats_unless_one_is_asked_for():
    seats = []
    for asked in ((), (), (), ("--seat", 1)):
        run("play", "--level", "auto", *asked, typed="")
        seats.append(noted_seating(Game.load(saved_games()[0])).index(None) + 1)
    assert seats == [1, 2, 1, 1]


def test_a_game_keeps_the_rating_that_its_opponent_had(monkeypatch, data_folder):
    won(started())
    before = stats()["rating"]
    monkeypatch.setitem(LADDER, "novice", LADDER["novice"] - 300)
    for kept in ("scorecards", "reviews"):
        shutil.rmtree(data_folder / kept)
    assert stats()["rating"] == before


def test_a_damaged_game_is_named_and_keeps_its_result():
    path, before = lost(started()).path, stats()["rating"]
    path.write_text(path.read_text().replace("column 2", "colmun 2"))
    assert (stats()["rating"], stats()["damaged"]) == (before, [str(path)])
    assert str(path) in run("stats").output


def test_the_list_of_games_gives_each_its_date_opponent_result_and_rating():
    lost(started()), won(started(seed=2))
    lines = run("stats", "--recent", 0, columns=60).output.splitlines()
    row = f"{time.strftime('%Y-%m-%d')} novice won - {stats()['rating']['value']} {'█' * 10}"
    assert row in map(flat, lines)


def test_a_downloaded_log_finds_its_own_game_after_an_undo_and_among_others_on_its_deal():
    session = started()
    log = Game.from_record(session.download())
    session.undo()
    started()
    assert game_of_log(log).path == session.path
    session.path.unlink()
    assert game_of_log(log) is None
