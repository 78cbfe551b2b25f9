"""The game's screen in a real Chromium. Any console error fails the test that caused it."""

import re
import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from aquatica.cards import CardSet, HouseRules, standard_cards
from aquatica.game import Game
from aquatica.session import GameSession
from aquatica.text.i18n import use_language
from aquatica.web.faces import faces
from tests.sizes import INTERPRETED
from tests.web.browsing import (
    DESKTOP,
    LAYOUT_FAULTS,
    PHONE,
    SIZES,
    about_to_draw,
    cards_in,
    check,
    played_until,
    saved,
)
from tests.web.positions import (
    against_bots,
    before_a_forced_recover,
    before_a_replace,
    before_the_last_card,
    late_turn,
)
from tests.web.serving import SEED

TIGHT_SIZES = [(360, 600), (600, 360), (1100, 540)]
FACE_FAULTS = """async (faces) => {
    const { cardFace } = await import("/static/js/card.js");
    const place = document.querySelector(".market .card");
    const isCut = (part) =>
        part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 6;
    return faces.flatMap((face) => {
        place.replaceChildren(...cardFace(face));
        const cut = [...place.querySelectorAll(".name, .rules, .foot")].filter(isCut);
        const kind = place.querySelector(`.foot [href="#icon-${face.kind}"]`).parentNode;
        const lost = kind.getBoundingClientRect().width ? [] : [kind];
        return [...cut, ...lost].map((part) => `${face.id} ${part.classList[0]}`);
    });
}"""
WATCH_FLIGHTS = """new MutationObserver(() => window.flown?.push(flights.textContent))
    .observe(flights, { childList: true })"""
WATCH_TOTAL = """new MutationObserver(() => {
    window.firstTotal ??= document.querySelector(".total")?.textContent;
}).observe(document.body, { childList: true, subtree: true })"""


@pytest.mark.skipif(INTERPRETED, reason="an interpreted bot takes minutes over a game")
@pytest.mark.parametrize(
    ("language", "size", "players"),
    [("en", DESKTOP, 2), ("fa", PHONE, 4)],
    ids=["en-laptop-2", "fa-phone-4"],
)
def test_a_whole_game_fits_one_screen_and_ends_with_its_score(
    open_tab, client, few_spells, language, size, players
):
    tab, game = open_tab(size), Game(players, cards=few_spells, seed=SEED)
    tab.go(client.open_saved(game, against_bots(game))[0]["address"], language)
    assert tab("html").get_attribute("dir") == {"en": "ltr", "fa": "rtl"}[language]
    tab.set_pace("instant")
    moves = 0
    while tab.is_asked():
        tab.check_one_screen()
        if moves == 12:
            check(tab, language)
        tab.move_as_greedy()
        moves += 1
    game = saved()
    assert game.over and moves > 12
    ranked = sorted(game.scores, reverse=True)
    assert list(map(int, tab(".result .total").all_inner_texts())) == ranked
    for row in tab(".totals li").all():
        seat, parts = (row.locator(part).inner_text() for part in (".token", ".bar"))
        assert sum(map(int, re.findall(r"\d+", parts))) == game.scores[int(seat) - 1]
    assert tab(".result .winner").count() == len(game.winners)
    check(tab, language)
    tab.tap("board")
    expect(tab(".market")).to_be_visible()
    tab.tap("more")
    with tab.page.expect_download() as download:
        tab.tap("download")
    assert download.value.path().read_text("utf-8") == game.record()
    assert download.value.suggested_filename != "aquatica.txt"
    tab.tap("close")
    tab.tap("board")
    tab.tap("rematch")
    expect(tab(f".seat.own.seat-{players}")).to_be_visible()


@pytest.mark.parametrize(("language", "players"), [("en", 4), ("fa", 2)])
def test_a_game_holds_at_every_size_from_first_turn_to_ending(open_tab, client, language, players):
    tab, late = open_tab(), late_turn(players, HouseRules(head_start=2))
    ended, faults = played_until(lambda game: game.over, players), []
    tab.go(language=language)
    for game in (Game(players, seed=SEED), late, before_a_replace(players), ended):
        tab.open(client.open_saved(game, against_bots(game))[0])
        expect(tab(".result")).to_have_count(int(game is ended))
        expect(tab(".house .badge")).to_have_count(int(game is late))
        for size in SIZES if game in (late, ended) else TIGHT_SIZES:
            tab.resize(*size)
            faults += [(size, fault) for fault in tab.page.evaluate(LAYOUT_FAULTS)]
        expect(tab(".runner:visible")).to_have_count(players)
    assert not faults


@pytest.mark.parametrize("language", ["en", "fa"])
def test_every_card_fits_its_place_and_shows_its_kind(open_tab, client, language):
    cards, tab = standard_cards(), open_tab()
    with use_language(language):
        every = faces(cards, (card.id for card in cards))
    tab.go(client.open_saved()[0]["address"], language)
    tab.page.evaluate("document.fonts.ready")
    faults = []
    for size in (*TIGHT_SIZES, (1200, 700)):
        tab.resize(*size)
        faults += [(size, fault) for fault in tab.page.evaluate(FACE_FAULTS, [*every.values()])]
    assert not faults


def test_a_card_shows_its_picture_its_price_and_what_it_would_score(open_tab, client):
    game, tab = late_turn(2), open_tab(PHONE)
    state = client.open_saved(game)[0]
    tab.go(state["address"])
    tab.page.wait_for_function("() => [...document.images].every(image => image.naturalWidth)")
    usable = {move.card for move in game.legal_moves}
    for card in (*game.view().hand, *game.view().columns[2]):
        shown = tab(f'.tabletop [data-card="{card}"]')
        assert ("dimmed" in shown.get_attribute("class")) == (card not in usable)
    play = next(move for move in state["moves"] if move["verb"] == "play")
    expect(tab(f'[data-card="{play["card"]}"] .gain')).to_have_text(f"{play['gain']:+}")
    tab.tap(f"card {play['card']}")
    expect(tab(f'[data-card="{play["card"]}"] .price, dialog .price')).to_have_text(
        [str(play["price"])] * 2
    )


def test_the_bots_turns_stay_in_sight_through_a_forced_recover(open_tab, client):
    game, tab = before_a_forced_recover(), open_tab()
    tab.resize(360, 600)
    tab.go()
    tab.set_pace("instant")
    tab.open(client.open_saved(game, against_bots(game))[0])
    with tab.moving_on():
        tab.tap("move recover")
    assert tab.is_asked()
    since = saved().turns[len(game.turns) - 3 :]
    assert [turn.seat for turn in since] == [2, 3, 4, 1, 2, 3, 4]
    assert tab(".brief .token").all_inner_texts() == [str(turn.seat) for turn in since]
    for turn in tab(".latest .brief").all():
        expect(turn).to_be_in_viewport(ratio=1)
    tab.check_one_screen()
    tab.tap("log")
    expect(tab("dialog .fresh")).to_have_count(len(since))


def test_a_card_opened_during_the_bots_turn_can_be_played_when_the_turn_comes(open_tab, client):
    game, tab = played_until(lambda game: game.mover == 2), open_tab()
    tab.go()
    tab.set_pace("instant")
    held = []
    tab.page.route("**/advance*", lambda route: route.continue_() if held else held.append(route))
    with tab.page.expect_request("**/advance*"):
        tab.open(client.open_saved(game)[0])
    tab.tap(tab(".market .card").last)
    expect(tab("dialog .objection")).to_have_text("It is not your move yet.")
    held[0].continue_()
    assert tab.is_asked()
    expect(tab("dialog .primary")).to_contain_text("Buy")


def test_a_card_travels_unless_pace_or_the_system_says_not(open_tab, client):
    tab = open_tab()
    tab.go()
    tab.page.evaluate(WATCH_FLIGHTS)
    for motion, pace, travels in [
        ("reduce", "slow", False),
        ("no-preference", "instant", False),
        ("no-preference", "slow", True),
    ]:
        state, path = client.open_saved()
        tab.page.emulate_media(reduced_motion=motion)
        tab.set_pace(pace)
        tab.open(state)
        tab.page.evaluate("window.flown = []")
        tab.move()
        game = Game.load(path)
        name = game.cards[game.history[0].move.card].name
        assert (name in tab.page.evaluate("flown.join()")) == travels


def test_the_last_card_of_all_travels_and_the_scores_count_up(open_tab, client):
    (game, move), tab = before_the_last_card(), open_tab(motion="no-preference")
    seats = [None if seat == game.mover else "greedy" for seat in range(1, 5)]
    tab.go(client.open_saved(game, seats)[0]["address"])
    tab.tap(tab(".market .card"))
    tab.page.evaluate(WATCH_TOTAL)
    tab.tap(f"move {move}")
    game.push(move)
    tab(".result").wait_for()
    expect(tab(".result .total")).to_have_text(list(map(str, sorted(game.scores, reverse=True))))
    assert tab.page.evaluate("firstTotal") == "0"


def test_the_first_screen_and_the_dialogs_are_accessible_and_back_closes_them(open_tab, client):
    client.open_saved()
    tab = open_tab(PHONE)
    tab.go(language="fa")
    tab.check()
    for key in ("new", "rules"):
        tab.tap(key)
        tab("dialog").wait_for()
        tab.check()
        tab.page.go_back()
        expect(tab("dialog")).to_have_count(0)
    tab.tap("language")
    expect(tab("h1")).to_have_text("Aquatica")
    tab.page.reload()
    expect(tab("h1")).to_have_text("Aquatica")


def test_the_page_loads_nothing_from_another_host(open_tab, client):
    game, tab, loaded = late_turn(4), open_tab(), []
    tab.page.on("request", lambda request: loaded.append(request))
    tab.go(client.open_saved(game, against_bots(game))[0]["address"], "fa")
    tab.page.wait_for_load_state("networkidle")
    assert {one.resource_type for one in loaded} >= {"script", "stylesheet", "font", "image"}
    assert not [one.url for one in loaded if not one.url.startswith(f"{client.origin}/")]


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


def test_a_double_click_makes_one_move_and_undo_takes_it_back(open_tab, client, draft):
    game, tab = about_to_draw(draft), open_tab()
    tab.go(client.open_saved(game)[0]["address"])
    held, box = len(game.view().hand), tab.key("pile 1").bounding_box()
    browser = tab.context.new_cdp_session(tab.page)
    for gap in (0.04, 0.23, 0.45):
        start = time.time()
        for count, seconds in ((1, 0), (2, gap)):  # stamped, so that load cannot part them
            click = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": count}
            for kind in ("mousePressed", "mouseReleased"):
                event = click | {"type": kind, "timestamp": start + seconds}
                browser.send("Input.dispatchMouseEvent", event)
            expect(tab(".hand .card")).to_have_count(held + 1)
        tab.expect_toast("counts once")
        tab.page.evaluate("toasts.length = 0")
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
    tab.expect_toast("The game has moved on")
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
