import pytest

from aquatica.files import FileError
from aquatica.game import Game, IllegalMoveError
from aquatica.outputs import OutputError
from aquatica.session import (
    GameSession,
    SaveError,
    SessionError,
    seat_names,
    seating,
)
from aquatica.session.saves import claim_path
from aquatica.session.seats import reseated
from tests.game.playing import DEAL, random_game


def run_on(session):
    while not session.game.over and not session.awaits_person:
        session.advance()


def make_choices(session, count):
    for _ in range(count):
        run_on(session)
        session.play(session.game.legal_moves[0])
    run_on(session)


@pytest.fixture
def session(draft):
    return GameSession.start(Game(3, cards=draft, seed=1), ("random", None, "random"))


def test_the_last_bot_fills_spare_seats():
    assert seating(4, [2], ["net", "random"]) == ("net", None, "random", "random")
    with pytest.raises(SessionError, match="no seat 3"):
        seating(2, [3], ["net"])


def test_a_person_is_asked_for_each_main_action_and_each_other_choice(session):
    for _ in range(15):
        make_choices(session, 1)
        assert session.game.mover == 2
        assert session.game.phase == "main" or len(session.game.legal_moves) > 1
        assert Game.load(session.path).history == session.game.history


def test_nobody_moves_for_another(session):
    with pytest.raises(SessionError):
        session.play(session.game.legal_moves[0])
    run_on(session)
    with pytest.raises(SessionError):
        session.advance()
    with pytest.raises(IllegalMoveError):
        session.play("play C48")


def test_undo_steps_back_through_the_persons_own_choices(session):
    records = []
    for _ in range(8):
        run_on(session)
        records.append(session.game.history)
        make_choices(session, 1)
    for record in reversed(records):
        assert session.undo().seat == 2
        assert session.game.history == Game.load(session.path).history == record
    with pytest.raises(SessionError, match="no move of yours"):
        session.undo()
    assert session.game.history == records[0]
    assert Game.load(session.path).notes["undos"] == "8"


def test_a_resumed_game_goes_on_exactly_as_it_would_have(session):
    make_choices(session, 3)
    resumed = GameSession.load(session.path).seat()
    assert resumed.seats == session.seats
    make_choices(session, 6)
    make_choices(resumed, 6)
    assert resumed.game.record() == session.game.record()


def test_the_turns_told_to_a_person_hide_other_draws(session):
    make_choices(session, 15)
    steps = [step for turn in session.view.turns for step in turn.steps]
    assert [step.move for step in steps] == [step.move for step in session.game.history]
    draws = {(step.seat, step.revealed == "?") for step in steps if step.move.verb == "draw"}
    assert draws == {(1, True), (2, False), (3, True)}


def test_a_new_game_replaces_no_file_unless_forced(session, tmp_path, draft):
    assert len({session.path, claim_path("games"), claim_path("games")}) == 3
    (notes := tmp_path / "notes.txt").write_text("milk")
    random_game(1, cards=draft).save(done := tmp_path / "done.txt")
    for path in (session.path, notes, done):
        with pytest.raises(OutputError, match="--force"):
            claim_path("games", path)
        assert claim_path("games", path, force=True) == path


def test_the_last_unfinished_game_is_found_wherever_it_was_saved(tmp_path, draft):
    with pytest.raises(SaveError):
        GameSession.last_saved(unfinished=True)
    GameSession.start(Game(cards=draft), (None, "random"), tmp_path / "mine.txt")
    GameSession.start(random_game(1, cards=draft), (None, "random"))
    assert GameSession.last_saved(unfinished=True) == tmp_path / "mine.txt"


def test_with_a_full_disk_the_game_waits_one_move_ahead_of_its_file(session, monkeypatch):
    def fail(path, text):
        raise FileError("no space left")

    with monkeypatch.context() as patch:
        patch.setattr("aquatica.session.base.write_atomic", fail)
        with pytest.raises(FileError):
            make_choices(session, 2)
    assert len(session.game.history) == len(Game.load(session.path).history) + 1
    make_choices(session, 1)
    assert session.save_error is None
    assert Game.load(session.path).history == session.game.history


def test_a_saved_game_cannot_name_a_program_to_run(session):
    session.game.notes["seat 1"] = "exec:some-engine"
    session.save()
    with pytest.raises(SessionError, match="--bot"):
        GameSession.load(session.path).seat()
    assert reseated(session.game, specs=["net"]) == ("net", None, "net")


def test_reseating_keeps_the_bots_that_it_can(draft):
    game = GameSession(Game(3, cards=draft), ("greedy", None, "random")).game
    assert reseated(game, people=[1]) == (None, "greedy", "random")
    assert seat_names(game) == ("Seat 1 (greedy)", "Seat 2 (you)", "Seat 3 (random)")


def test_between_people_undo_reaches_no_hidden_card_and_no_other_turn(draft):
    session = GameSession(Game.from_record(DEAL, cards=draft), (None, None))
    session.hand_over()
    session.play("play C02")
    assert session.undo().seat == 1
    while not any(step.revealed for step in session.game.history):
        make_choices(session, 1)
    with pytest.raises(SessionError, match="showed a hidden card"):
        session.undo()
    while session.game.mover == 1:
        make_choices(session, 1)
    assert session.view.hand == () and session.next_person == 2
    session.hand_over()
    with pytest.raises(SessionError, match="only your own turn"):
        session.undo()
