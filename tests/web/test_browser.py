"""The game's screen in a real Chromium. Any console error fails the test that caused it."""

import re
import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from aquatica.cards import CardSet, HouseRules
from aquatica.game import Game
from aquatica.session import GameSession
from tests.sizes import INTERPRETED
from tests.web.browsing import (
    DESKTOP,
    PHONE,
    SIZES,
    about_to_draw,
    cards_in,
    check,
    played_until,
    saved,
)
from tests.web.positions import against_bots, before_a_forced_recover, late_turn
from tests.web.serving import SEED


@pytest.mark.skipif(INTERPRETED, reason="an interpreted bot takes minutes over a game")
@pytest.mark.parametrize(
    ("language", "size", "players"),
    [("en", DESKTOP, 2), ("fa", PHONE, 4)],
    ids=["en-laptop-2", "fa-phone-4"],
)
def test_a_whole_game_fits_one_screen_and_ends_with_its_score(
    open_tab, client, language, size, players
):
    tab, game = open_tab(size), Game(players, seed=SEED)
    tab.go(client.open_saved(game, against_bots(game))[0]["address"], language)
    assert tab("html").get_attribute("dir") == {"en": "ltr", "fa": "rtl"}[language]
    tab.set_pace("instant")
    moves = 0
    while tab.is_asked():
        tab.check_one_screen()
        if moves == 12:
            check(tab, language)
        tab.move()
        moves += 1
    game = saved()
    assert game.over and moves > 12
    assert tuple(map(int, tab(".result .total").all_inner_texts())) == game.scores
    for bar, score in zip(tab(".result .bar").all(), game.scores, strict=True):
        assert sum(map(int, re.findall(r"\d+", bar.inner_text()))) == score
    assert tab(".result .winner").count() == len(game.winners)
    check(tab, language)
    tab.tap("board")
    expect(tab(".market")).to_be_visible()
    tab.tap("more")
    with tab.page.expect_download() as download:
        tab.tap("download")
    assert download.value.path().read_text("utf-8") == game.record()
    assert download.value.suggested_filename != "aquatica.txt"


@pytest.mark.parametrize(("language", "players"), [("en", 4), ("fa", 2)])
def test_a_late_turn_and_the_ending_hold_at_every_size(open_tab, client, language, players):
    tab, rules = open_tab(), HouseRules(head_start=2)
    for game in (late_turn(players, rules), played_until(lambda game: game.over, players)):
        tab.go(client.open_saved(game, against_bots(game))[0]["address"], language)
        expect(tab(".result")).to_have_count(int(game.over))
        expect(tab(".house .badge")).to_have_count(int(not game.over))
        for size in SIZES:
            tab.resize(*size)
            tab.check_one_screen()
            expect(tab(".runner:visible")).to_have_count(players)


def test_a_card_shows_its_picture_its_kind_and_what_it_would_score(open_tab, client):
    game, tab = late_turn(2), open_tab(PHONE)
    state = client.open_saved(game)[0]
    tab.go(state["address"])
    tab.page.wait_for_function("[...document.images].every(image => image.naturalWidth)")
    usable = {move.card for move in game.legal_moves}
    for card in (*game.view().hand, *game.view().columns[2]):
        shown = tab(f'.tabletop [data-card="{card}"]')
        expect(shown.locator(f'.foot [href="#icon-{game.cards[card].kind}"]')).to_be_visible()
        assert ("dimmed" in shown.get_attribute("class")) == (card not in usable)
    play = next(move for move in state["moves"] if move["verb"] == "play")
    expect(tab(f'[data-card="{play["card"]}"] .gain')).to_have_text(f"{play['gain']:+}")


def test_the_bots_turns_stay_in_sight_through_a_forced_recover(open_tab, client):
    game, tab = before_a_forced_recover(), open_tab()
    tab.resize(360, 600)
    tab.go()
    tab.set_pace("instant")
    tab.go(client.open_saved(game, against_bots(game))[0]["address"])
    tab(".latest").wait_for()
    assert tab.is_asked()
    since = saved().turns[len(game.turns) - 3 :]
    assert [turn.seat for turn in since[:4]] == [2, 3, 4, 1]
    assert tab(".brief .token").all_inner_texts() == [str(turn.seat) for turn in since]
    for turn in tab(".latest .brief").all():
        expect(turn).to_be_in_viewport(ratio=1)
    tab.tap("log")
    expect(tab("dialog .fresh")).to_have_count(len(since))


def test_a_card_opened_during_the_bots_turn_can_be_played_when_the_turn_comes(open_tab, client):
    game, tab = played_until(lambda game: game.mover == 2), open_tab()
    held = []
    tab.page.route("**/advance*", lambda route: held.append(route))
    tab.go(client.open_saved(game)[0]["address"])
    tab.set_pace("instant")
    tab.tap(tab(".market .card").last)
    expect(tab("dialog .objection")).to_have_text("It is not your move yet.")
    tab.page.unroute("**/advance*")
    assert tab.is_asked()
    expect(tab("dialog .primary")).to_contain_text("Buy")


@pytest.mark.parametrize(
    ("motion", "pace", "travels"),
    [
        ("no-preference", "slow", True),
        ("no-preference", "instant", False),
        ("reduce", "slow", False),
    ],
)
def test_a_card_travels_unless_pace_or_the_system_says_not(open_tab, client, motion, pace, travels):
    tab = open_tab(motion=motion)
    tab.go(client.open_saved()[0]["address"])
    tab.set_pace(pace)
    tab.page.evaluate(
        """new MutationObserver(([{ addedNodes }]) => window.flown ??= addedNodes[0].textContent)
            .observe(flights, { childList: true })"""
    )
    tab.move()
    name = saved().cards[saved().history[0].move.card].name
    assert (name in tab.page.evaluate("window.flown ?? ''")) == travels


def test_a_first_game_by_keyboard_alone_with_the_bots_turn_step_by_step(open_tab):
    tab = open_tab(motion="no-preference")
    keyboard = tab.page.keyboard

    def tab_to(selector):
        for _ in range(150):
            if tab(f"{selector}:focus").count():
                return
            keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    tab.go()
    tab_to('[data-key="learn"]')
    keyboard.press("Enter")
    expect(tab(".lesson h3")).to_have_text("The goal")
    tab_to('[data-key="learnt"]')
    keyboard.press("Enter")
    expect(tab(".lesson h3")).to_have_text("Reading a card")

    tab_to(".spells .dimmed")
    keyboard.press("Enter")
    expect(tab("dialog .objection")).to_contain_text("It needs level")
    tab.check()
    keyboard.press("Escape")
    tab_to(".hand .usable")
    keyboard.press("ArrowRight")
    card = tab(":focus").get_attribute("data-card")
    assert card == saved().view(1).hand[1]
    with tab.moving_on():
        keyboard.press("Enter")
        keyboard.press("Enter")
    assert str(saved().history[0].move) == f"play {card}"

    while tab.is_asked() and not any(step.seat == 2 for step in saved().history):
        tab_to('[data-key="moves"]')
        with tab.moving_on():
            keyboard.press("Enter")
            keyboard.press("Enter")
    steps = [step for step in saved().history if step.seat == 2 and step.move.verb != "end"]
    told = [line for line in tab("#news p").all_text_contents() if line.startswith("Seat 2")]
    assert len(told) >= len(steps) > 1
    expect(tab(".recent")).to_contain_text(saved().cards[steps[0].move.card].name)
    tab.tap("more")
    tab.tap("lessons")
    expect(tab("dialog h3").first).to_have_text("The goal")


@pytest.mark.parametrize("gap_ms", [40, 230, 450])
def test_a_double_click_makes_one_move_and_undo_takes_it_back(open_tab, client, draft, gap_ms):
    game, tab = about_to_draw(draft), open_tab()
    tab.go(client.open_saved(game)[0]["address"])
    held, box = len(game.view().hand), tab.key("pile 1").bounding_box()
    browser, start = tab.context.new_cdp_session(tab.page), time.time()
    for count, seconds in ((1, 0), (2, gap_ms / 1000)):  # stamped, so that load cannot part them
        click = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": count}
        for kind in ("mousePressed", "mouseReleased"):
            event = click | {"type": kind, "timestamp": start + seconds}
            browser.send("Input.dispatchMouseEvent", event)
        expect(tab(".hand .card")).to_have_count(held + 1)
    expect(tab("#toast")).to_contain_text("counts once")
    assert len(saved().history) == len(game.history) + 1
    tab.tap("undo")
    expect(tab(".hand .card")).to_have_count(held)


def test_three_meant_clicks_on_a_pile_draw_three_cards(open_tab, client, draft):
    game, tab = about_to_draw(draft), open_tab()
    assert len(game.view().hand) == 2
    tab.go(client.open_saved(game)[0]["address"])
    tab.key("pile 2").hover()
    for count in (1, 2, 3):  # a slow system counts them as one triple click
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        tab.page.wait_for_timeout(520)
    expect(tab(".hand .card")).to_have_count(5)
    assert [str(step.move) for step in saved().history[len(game.history) :]][:3] == ["draw 2"] * 3


def test_undo_while_the_bot_moves_takes_back_ones_own_move(open_tab, client, draft):
    game = played_until(lambda game: game.mover == 2, cards=draft)
    game.pop()
    tab = open_tab()
    tab.go(client.open_saved(game)[0]["address"])
    tab.set_pace("slow")
    with tab.moving_on():
        tab.tap("pile 1")
    tab.tap("undo")
    expect(tab(".hand .card")).to_have_count(4)
    assert saved().history == game.history


def test_a_stale_tab_says_so_and_catches_up(open_tab, client):
    state, path = client.open_saved()
    tab = open_tab()
    tab.go(state["address"])
    bought = GameSession.load(path).seat().play(f"buy {state['board']['columns'][0][0]}").move.card
    tab.move()
    expect(tab("#toast")).to_contain_text("The game has moved on")
    assert bought in cards_in(tab, ".hand")
    assert "409" in tab.faults.pop()


def test_names_from_a_card_file_stay_text(open_tab, client, draft):
    name = "<img src=x><b>{n}&amp;"
    cards = CardSet("odd", tuple(replace(card, name=name) for card in draft))
    tab = open_tab()
    tab.go(client.open_saved(Game(cards=cards, seed=SEED))[0]["address"])
    tab.move()
    expect(tab(".log-turns")).to_contain_text(name)
    assert set(tab(".play .name").all_text_contents()) == {name}
    assert not tab('img[src="x"]').count()


def test_a_shared_screen_shows_a_hand_only_to_whoever_asks_for_it(open_tab, client, draft):
    game, tab = about_to_draw(draft, 4), open_tab()
    tab.go(client.open_saved(game, (None, "random", None, None))[0]["address"])
    tab.set_pace("instant")
    expect(tab("h1")).to_have_text("Pass the screen to Seat 1")
    tab.page.keyboard.press("Enter")
    assert not cards_in(tab, ".hand")
    tab.tap("sit")
    expect(tab(".hand .card")).to_have_count(2)
    with tab.moving_on():
        tab.tap("pile 1")
    expect(tab.key("undo")).to_be_disabled()

    tab.page.reload()
    tab.tap("sit")
    with tab.moving_on():
        tab.tap("pile 1")
    tab.tap("pile 2")
    expect(tab("h1")).to_have_text("Pass the screen to Seat 3")
    tab.tap("sit")
    expect(tab(".hand .card")).to_have_count(3)
    assert cards_in(tab, ".hand") == sorted(saved().view(3).hand)
    page = tab("body").text_content()
    assert not [card for card in saved().view(1).hand if draft[card].name in page]
