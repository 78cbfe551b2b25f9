"""The page in a real Chromium. Any console error fails the test that caused it."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from aquatica.bots import decide, make_bot
from aquatica.cards import CardSet, cards_to_csv
from aquatica.game import Game
from aquatica.session import GameSession
from tests.cases import FOLDER
from tests.session.saving import saved_games
from tests.sizes import INTERPRETED
from tests.web.browsing import (
    DESKTOP,
    PATIENCE_MS,
    PHONE,
    NoBrowser,
    Tab,
    chromium,
    must_have_a_browser,
)
from tests.web.serving import SEED, serving, upload

expect.set_options(timeout=PATIENCE_MS)
ENGLISH_WORD = re.compile(r"[A-Za-z]{3,}")


@pytest.fixture(scope="module")
def browser():
    try:
        with chromium() as launched:
            yield launched
    except NoBrowser as reason:
        (pytest.fail if must_have_a_browser() else pytest.skip)(str(reason))


@pytest.fixture
def open_tab(browser, client):
    tabs = []

    def open_one(size=DESKTOP, origin=client.origin, **options):
        tabs.append(Tab(browser, origin, size, **options))
        return tabs[-1]

    yield open_one
    for tab in tabs:
        tab.context.close()
    assert not [fault for tab in tabs for fault in tab.faults]


def saved():
    return Game.load(saved_games()[0])


def check(tab, language):
    tab.check()
    if language == "fa":
        labels = tab("main [aria-label]").evaluate_all("all => all.map(one => one.ariaLabel)")
        text = " ".join([tab("main").inner_text(), *labels])
        assert not ENGLISH_WORD.findall(text)
        assert not re.findall(r"(?<![A-Z0-9])[0-9]+", text), "only ids keep Latin digits"


def cards_in(tab, place):
    found = tab(f"{place} [data-card]").evaluate_all("all => all.map(one => one.dataset.card)")
    return sorted(found)


def played_until(is_there, players=2, **options):
    game, bot = Game(players, seed=SEED, **options), make_bot("greedy")
    while not is_there(game):
        game.push(decide(bot, game))
    return game


def about_to_draw(draft, players=2):
    return played_until(lambda game: game.phase == "refill", players, cards=draft)


@pytest.mark.skipif(INTERPRETED, reason="an interpreted bot takes minutes over a game")
@pytest.mark.parametrize(
    ("language", "size", "players"),
    [("en", DESKTOP, 2), ("en", PHONE, 4), ("fa", DESKTOP, 4), ("fa", PHONE, 2)],
    ids=["en-laptop-2", "en-phone-4", "fa-laptop-4", "fa-phone-2"],
)
def test_a_whole_game_fits_one_screen_and_is_reviewed(open_tab, language, size, players):
    with serving(cards=None) as client:
        tab = open_tab(size, client.origin)
        tab.go(language=language)
        assert tab("html").get_attribute("dir") == {"en": "ltr", "fa": "rtl"}[language]
        tab.set_pace("instant")
        tab.tap("new")
        tab('select[name="players"]').select_option(str(players))
        tab('select[name="seats"]').nth(1).select_option("strong")
        tab.tap(tab("form .primary"))

        moves = 0
        while tab.is_asked():
            tab.check_one_screen()
            if moves == 12:
                tab.tap("hint")
                expect(tab(".option .chance").first).to_be_visible()
                check(tab, language)
                with tab.moving_on():
                    tab.tap("option 0")
            else:
                tab.move()
            moves += 1
        game = saved()
        assert game.over and moves > 12
        expect(tab(".recent .near")).to_be_visible()
        if tab.is_phone:
            tab.tap("more")
        shown = tab(".scores tbody tr:last-child td").all_inner_texts()
        assert tuple(map(int, shown)) == game.scores
        with tab.page.expect_download() as download:
            tab.tap("download")
        assert download.value.path().read_text("utf-8") == game.record()
        assert download.value.suggested_filename != "aquatica.txt"
        tab.page.keyboard.press("Escape")

        tab.tap(tab(".result a"))
        tab(".graph .strip").first.dispatch_event("click")
        expect(tab.key("earlier")).to_be_disabled()
        assert cards_in(tab, ".hand") == sorted(game.rewound(0).view(1).hand)
        marks = tab(".graph .mark")
        for mark in marks.all()[:3]:
            mark.click()
            expect(mark).to_have_class(re.compile("chosen"))
        check(tab, language)
        tab.tap("retry")
        expect(tab(".puzzle")).to_be_visible()
        tab.move()
        assert saved().record() == game.record()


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

    tab_to(".spells .card:not(.lit)")
    keyboard.press("Enter")
    expect(tab("dialog .objection")).to_contain_text("It needs level")
    tab.check()
    keyboard.press("Escape")
    tab_to(".hand .lit")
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
    tab.tap("lessons")
    expect(tab("dialog h3").first).to_have_text("The goal")


def test_a_double_click_makes_one_move_and_undo_takes_it_back(open_tab, client, draft):
    game, tab = about_to_draw(draft), open_tab()
    tab.go(client.open_saved(game)[0]["address"])
    held = len(game.view().hand)
    tab.key("pile 1").dblclick(delay=40)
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
    for count in (1, 2, 3):  # the system counts them as one triple click
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        tab.page.wait_for_timeout(300)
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


def test_a_tab_plays_on_after_the_server_restarts(open_tab):
    with serving() as first:
        tab = open_tab(origin=first.origin)
        tab.go(first.open_saved()[0]["address"])
        hand = cards_in(tab, ".hand")
    with serving(first.port):
        tab.page.reload()
        assert tab.is_asked()
        assert cards_in(tab, ".hand") == hand
        tab.move()
        assert saved().history


def test_a_phone_plays_with_the_token_in_its_address(open_tab):
    with serving(token="sesame") as client:
        tab = open_tab(PHONE, client.origin)
        tab.page.goto(f"{client.origin}/?token=sesame")
        tab.tap("new")
        tab.tap(tab("form .primary"))
        assert tab.is_asked()
        tab.move()
        tab.page.reload()
        assert tab.is_asked() and saved().history


@pytest.mark.skipif(INTERPRETED, reason="needs a real search")
def test_the_tutor_stops_a_sure_loss_and_the_better_turn_stands_out(open_tab, client):
    game = Game.load(FOLDER / "loses-at-once.txt")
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
    tab.check()
    assert saved().history == game.history
    with tab.moving_on():
        tab.tap(tab("dialog .option .primary"))
    assert saved().history[len(game.history)].move != losing.move


def test_names_from_a_card_file_stay_text(open_tab, draft, tmp_path):
    name = "<img src=x><b>{n}&amp;"
    file = tmp_path / "odd.csv"
    file.write_text(cards_to_csv(CardSet("odd", tuple(replace(c, name=name) for c in draft))))
    tab = open_tab()
    tab.go()
    tab.tap("new")
    tab.tap(tab("summary").last)
    tab("dialog [type=file]").set_input_files(file)
    tab.tap(tab("form .primary"))
    assert tab.is_asked()
    tab.move()
    expect(tab(".turns")).to_contain_text(name)
    assert set(tab(".piece .name").all_text_contents()) == {name}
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


def test_a_downloaded_game_opens_again_after_it_was_deleted(open_tab, client, draft):
    game, tab = about_to_draw(draft), open_tab()
    tab.go(client.open_saved(game)[0]["address"])
    tab.tap("download")
    with tab.page.expect_download() as download:
        tab.tap("download all")
    tab.go()
    tab.tap(tab(".saved li button"))
    tab.tap("yes")
    expect(tab(".saved")).to_have_count(0)
    with tab.page.expect_file_chooser() as chooser:
        tab.tap("file")
    chooser.value.set_files(download.value.path())
    assert tab.is_asked()
    assert cards_in(tab, ".hand") == sorted(game.view(1).hand)
    assert saved().history == game.history and "seat 2" in saved().notes


@pytest.mark.skipif(INTERPRETED, reason="needs a real search")
@pytest.mark.parametrize("language", ["en", "fa"])
def test_progress_is_shown_and_a_puzzle_is_solved(open_tab, client, language):
    client.open_saved(played_until(lambda game: game.over), (None, "casual"))
    tab = open_tab(PHONE)
    tab.go(language=language)
    tab.tap("stats")
    tab("main table").first.wait_for()
    check(tab, language)
    tab.go("puzzles", language)
    tab(".puzzle").wait_for()
    tab.check_one_screen()
    while not tab("dialog .advice").count():
        tab.move()
    check(tab, language)


def test_the_table_companion_takes_taps_and_mends_a_wrong_card(open_tab, draft):
    view = Game(cards=draft, seed=SEED).view(1)
    tab = open_tab(PHONE)
    tab.go(language="fa")
    tab.tap("table")
    tab.tap(tab("form .primary"))
    first, *others = (*view.hand, *(card for column in view.columns for card in column))
    tab.key("search").fill(draft[first].name_fa)
    expect(tab(".picker .chip:visible")).to_have_count(1)
    tab.check()
    for card in (first, *others):
        with tab.moving_on():
            tab.tap(f"card {card}")
    expect(tab(".recent b")).to_be_visible()
    assert cards_in(tab, ".hand") == sorted(view.hand)

    wrong, right = view.columns[2][0], view.unseen[2][0]
    for key in (f"card {wrong}", "wrong"):
        tab.tap(key)
    tab.tap(tab(f'dialog [data-card="{right}"]'))
    expect(tab(f'.market [data-card="{right}"]')).to_be_visible()

    tab.tap(f"card {view.columns[1][0]}")
    tab.tap(tab("dialog .primary"))
    turned_up = view.unseen[1][0]
    tab.tap(tab(f'.picker [data-card="{turned_up}"]'))
    expect(tab(f'.market [data-card="{turned_up}"]')).to_be_visible()
    tab.check_one_screen()
    check(tab, "fa")

    tab.tap_in_panels("correct")
    tab("dialog select").select_option("2")
    tab("dialog input").last.fill("۹")
    tab.page.keyboard.press("Enter")
    expect(tab(".seat.other .score b")).to_have_text("۱۰")


def test_an_opponents_turn_at_a_table_takes_five_taps_and_no_scrolling(open_tab, client, draft):
    game = played_until(lambda game: game.mover == 2, cards=draft)
    card = next(
        move.card
        for move in game.legal_moves
        if move.verb == "play" and not draft[move.card].ability.on_play
    )
    table = client.api("files", {"file": upload(game.view(1).log())})
    tab = open_tab(PHONE)
    tab.go(table["address"])
    tab.tap("their hand")
    expect(tab(f'dialog [data-card="{card}"]')).to_be_in_viewport(ratio=1)
    with tab.moving_on():
        tab.tap(tab(f'dialog [data-card="{card}"]'))
    for _ in range(3):
        tab.check_one_screen()
        with tab.moving_on():
            tab.tap("pile 2")
    expect(tab(".seat.own")).to_have_class(re.compile("to-move"))
