import pytest

from aquatica.files import FileError
from aquatica.game import Game, IllegalMoveError
from aquatica.session import (
    GameSession,
    SaveError,
    SessionError,
    claim_path,
    last_unfinished,
    seat_names,
    seating,
)
from aquatica.session.seats import reseated
from tests.game.playing import random_game


def run_on(sitting):
    while not sitting.game.over and not sitting.awaits_person:
        sitting.advance()


def make_choices(sitting, count):
    for _ in range(count):
        run_on(sitting)
        sitting.play(sitting.game.legal_moves[0])
    run_on(sitting)


@pytest.fixture
def sitting(draft):
    return GameSession.start(Game(3, cards=draft, seed=1), ("random", None, "random"))


def test_the_last_bot_fills_spare_seats():
    assert seating(4, [2], ["net", "random"]) == ("net", None, "random", "random")
    with pytest.raises(SessionError, match="no seat 3"):
        seating(2, [3], ["net"])


def test_a_person_is_asked_only_when_there_is_a_choice(sitting):
    for _ in range(15):
        make_choices(sitting, 1)
        assert sitting.game.mover == 2
        assert len(sitting.game.legal_moves) > 1
        assert Game.load(sitting.path).history == sitting.game.history


def test_nobody_moves_for_another(sitting):
    with pytest.raises(SessionError):
        sitting.play(sitting.game.legal_moves[0])
    run_on(sitting)
    with pytest.raises(SessionError):
        sitting.advance()
    with pytest.raises(IllegalMoveError):
        sitting.play("play C48")


def test_undo_steps_back_through_the_persons_own_choices(sitting):
    records = []
    for _ in range(8):
        run_on(sitting)
        records.append(sitting.game.record())
        make_choices(sitting, 1)
    for record in reversed(records):
        assert sitting.undo().seat == 2
        assert sitting.game.record() == sitting.path.read_text(encoding="utf-8") == record
    with pytest.raises(SessionError, match="no move of yours"):
        sitting.undo()
    assert sitting.game.record() == records[0]


def test_a_resumed_game_goes_on_exactly_as_it_would_have(sitting):
    make_choices(sitting, 3)
    resumed = GameSession.resume(sitting.path)
    assert resumed.seats == sitting.seats
    make_choices(sitting, 6)
    make_choices(resumed, 6)
    assert resumed.game.record() == sitting.game.record()


def test_the_turns_told_to_a_person_hide_other_draws(sitting):
    make_choices(sitting, 15)
    steps = [step for turn in sitting.turns(2) for step in turn.steps]
    assert [step.move for step in steps] == [step.move for step in sitting.game.history]
    draws = {(step.seat, step.revealed == "?") for step in steps if step.move.verb == "draw"}
    assert draws == {(1, True), (2, False), (3, True)}


def test_a_new_game_never_overwrites_an_unfinished_one_or_another_file(sitting, tmp_path, draft):
    assert len({sitting.path, claim_path(), claim_path()}) == 3
    with pytest.raises(SaveError, match="unfinished"):
        claim_path(sitting.path)
    (notes := tmp_path / "notes.txt").write_text("milk")
    with pytest.raises(SaveError, match="not a saved game"):
        claim_path(notes)
    random_game(1, cards=draft).save(done := tmp_path / "done.txt")
    assert claim_path(done) == done


def test_the_last_unfinished_game_is_found_wherever_it_was_saved(tmp_path, draft):
    with pytest.raises(SaveError):
        last_unfinished()
    GameSession.start(Game(cards=draft), (None, "random"), tmp_path / "mine.txt")
    GameSession.start(random_game(1, cards=draft), (None, "random"))
    assert last_unfinished() == tmp_path / "mine.txt"


def test_with_a_full_disk_the_game_waits_one_move_ahead_of_its_file(sitting, monkeypatch):
    def fail(self, path):
        raise FileError("no space left")

    with monkeypatch.context() as patch:
        patch.setattr(Game, "save", fail)
        with pytest.raises(FileError):
            make_choices(sitting, 2)
    assert len(sitting.game.history) == len(Game.load(sitting.path).history) + 1
    make_choices(sitting, 1)
    assert sitting.save_error is None
    assert Game.load(sitting.path).history == sitting.game.history


def test_a_saved_game_cannot_name_a_program_to_run(sitting):
    sitting.game.notes["seat 1"] = "exec:some-engine"
    sitting.save()
    with pytest.raises(SessionError, match="--bot"):
        GameSession.resume(sitting.path)
    assert reseated(sitting.game, specs=["net"]) == ("net", None, "net")


def test_reseating_keeps_the_bots_that_it_can(draft):
    game = GameSession(Game(3, cards=draft), ("greedy", None, "random")).game
    assert reseated(game, people=[1]) == (None, "greedy", "random")
    assert seat_names(game) == ("Seat 1 (greedy)", "Seat 2 (you)", "Seat 3 (random)")
