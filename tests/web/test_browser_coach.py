"""The coach's screens in a real Chromium: a hint and its line, the review, puzzles and progress."""

import pytest
from playwright.sync_api import expect

from aquatica.bots import make_bot
from aquatica.game import Game
from aquatica.progress.collection import collection
from aquatica.progress.puzzles import Theme
from aquatica.session import GameSession
from aquatica.session.history import results
from aquatica.web.open_games import address_of
from tests.cases import case
from tests.progress.solving import chosen
from tests.sizes import INTERPRETED
from tests.web.browsing import DESKTOP, PHONE, cards_in, check, saved
from tests.web.positions import own_turn, resigned_game

pytestmark = pytest.mark.skipif(INTERPRETED, reason="they need the coach's futures")


def press(tab, key):
    with tab.moving_on():
        tab.tap(key)


def make(tab, move):
    verb, _, card = move.partition(" ")
    with tab.moving_on():
        if verb == "cast":
            tab.tap("spells")
        if card and verb != "draw":
            tab.tap(tab(f'{"dialog " * (verb == "cast")}button[data-card="{card}"]'))
        tab.tap(tab(f'[data-key="move {move}"]:visible').last)


def try_a_turn_and_have_it_judged(tab):
    tab.move()
    tab.tap("judge")
    tab(".advice").wait_for()


@pytest.mark.parametrize(
    ("language", "size"), [("en", DESKTOP), ("fa", PHONE)], ids=["en-laptop", "fa-phone"]
)
def test_a_hints_line_is_stepped_through_left_for_ones_own_turn_and_back(
    open_tab, client, draft, language, size
):
    game, tab = own_turn(draft), open_tab(size)
    tab.go(client.open_saved(game, (None, "casual"))[0]["address"], language)
    tab.tap("hint")
    tab(".option.first .plan").wait_for()
    check(tab, language)
    press(tab, "line 0")
    press(tab, "later")
    tab.check_one_screen()
    press(tab, "earlier")
    press(tab, "exit")
    with tab.moving_on():
        tab.tap_in_panels("try")
    try_a_turn_and_have_it_judged(tab)
    if tab.is_phone:
        tab.tap("close")
    press(tab, "back")
    assert cards_in(tab, ".hand") == sorted(game.view().hand)
    press(tab, "exit")
    assert tab(".live").count() and saved().history == game.history


def test_progress_leads_to_a_review_where_another_turn_is_tried(open_tab, draft):
    resigned_game(draft)
    tab, language = open_tab(PHONE), "fa"
    tab.go("stats", language)
    tab(".mistakes .listed a").first.wait_for()
    check(tab, language)
    tab.tap(tab(".history a"))
    expect(tab(".story p:not(.label)")).to_have_count(3)
    check(tab, language)
    tab.tap(tab(".decision button"))
    tab(".reviewing .near").wait_for()
    press(tab, "try")
    try_a_turn_and_have_it_judged(tab)
    tab.tap("close")
    press(tab, "exit")
    tab(".reviewing .chosen").wait_for()


def test_a_puzzle_is_missed_then_solved_and_a_second_tab_counts_it(open_tab):
    puzzle = next(one for one in collection() if one.theme == Theme.PLAY_OR_BUY).puzzle()
    tab, other = open_tab(PHONE), open_tab()
    tab.go(f"puzzles/{puzzle.key}", "fa")
    other.go("puzzles")
    for move in chosen(puzzle, puzzle.obvious.line):
        make(tab, move)
    assert not tab(".advice").count()
    press(tab, tab('dialog [data-key="again"]'))
    for move in chosen(puzzle, puzzle.answers[0]):
        make(tab, move)
    tab("dialog .advice").wait_for()
    check(tab, "fa")
    other.page.reload()
    expect(other(".tile.solved")).to_have_text(str(puzzle.number))
    expect(other(".tally h2")).to_contain_text("Solved: 1 of")


def test_a_rated_game_asks_before_a_look_ahead_or_a_review(open_tab):
    session = GameSession.start(Game(seed=1), (None, "beginner"))
    while len(session.game.turns) < 2 or not session.awaits_person:
        if session.awaits_person:
            session.play(session.game.legal_moves[0])
        else:
            session.advance()
    tab, address = open_tab(), address_of("games", session.path)
    tab.go(address)
    tab.tap("try")
    expect(tab("dialog")).to_contain_text("This game is rated.")
    tab.go(f"{address}/review")
    expect(tab("main h1")).to_contain_text("This game is rated.")
    session = GameSession.load(session.path).seat()
    session.resign()
    assert not results()[0].card.was_helped


def test_the_tutor_stops_a_sure_loss_and_the_better_turn_stands_out(open_tab, client):
    game = case("loses-at-once")
    losing = make_bot("guided:iterations=50").analyse(game.view()).moves[-1]
    assert losing.proven == "loses"
    seats = tuple(None if seat == game.mover else "random" for seat in (1, 2))
    tab = open_tab(PHONE)
    tab.go(client.open_saved(game, seats)[0]["address"])
    tab.tap_in_panels("tutor")
    tab.tap("close")
    tab.tap("moves")
    tab.tap(tab("dialog").locator(f'[data-key="move {losing.move}"]'))
    expect(tab("dialog .option")).to_have_count(2)
    assert saved().history == game.history
    press(tab, tab("dialog .option .primary"))
    assert saved().history[len(game.history)].move != losing.move
