"""The page in a real Chromium. Any console error fails the test that caused it."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from aquatica.cards import CardSet, cards_to_csv
from aquatica.coach import advice
from aquatica.game import Game
from aquatica.session import GameSession
from tests.session.saving import saved_games
from tests.sizes import INTERPRETED
from tests.web.browsing import DESKTOP, PHONE, NoBrowser, Tab, chromium, must_have_a_browser
from tests.web.serving import SEED, serving

expect.set_options(timeout=180_000)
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


@pytest.fixture
def origin(seed):
    with serving(seed=seed) as client:
        yield client.origin


@pytest.mark.skipif(INTERPRETED, reason="an interpreted bot takes minutes over a game")
@pytest.mark.parametrize(
    ("language", "size", "seed"),  # seeds that give short games
    [("en", DESKTOP, 4), ("en", PHONE, 7), ("fa", DESKTOP, 11), ("fa", PHONE, 4)],
    ids=["en-desktop", "en-phone", "fa-desktop", "fa-phone"],
)
def test_a_whole_game_and_its_review(origin, open_tab, language, size):
    tab = open_tab(size, origin)
    tab.go(language=language)
    assert tab("html").get_attribute("dir") == {"en": "ltr", "fa": "rtl"}[language]
    tab.key("new").click()
    tab('select[name="seats"]').nth(1).select_option("strong")
    tab("form .primary").click()
    tab.set_pace("instant")

    moves = 0
    while tab.is_asked():
        if moves == 12:
            tab.key("hint").click()
            expect(tab(".option .chance").first).to_be_visible()
            check(tab, language)
        tab.move()
        moves += 1
    game = saved()
    shown = tab(".result tbody tr:last-child td").all_inner_texts()
    assert game.over
    assert tuple(map(int, shown)) == game.scores
    assert moves > 12
    with tab.page.expect_download() as download:
        tab.key("download").click()
    assert download.value.path().read_text("utf-8") == game.record()

    tab(".result a").click()
    tab(".graph .strip").first.click(position={"x": 1, "y": 1})
    expect(tab.key("earlier")).to_be_disabled()
    assert cards_in(tab, ".hand") == list(game.rewound(0).view(1).hand)
    tab(".decision button").first.click()
    expect(tab(".decision p").first).to_be_visible()
    check(tab, language)


def cards_in(tab, place):
    return tab(f"{place} [data-card]").evaluate_all("all => all.map(one => one.dataset.card)")


def test_the_first_screen_and_the_dialogs_are_accessible(open_tab, client):
    client.open_saved()
    tab = open_tab(PHONE)
    tab.go(language="fa")
    tab.check()
    for key in ("new", "rules"):
        tab.key(key).click()
        tab("dialog").wait_for()
        tab.check()
        tab.key("close").click()
    tab.key("language").click()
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

    tab_to('[data-key="to spells"]')
    for key in ("Enter", "Tab", "Enter"):
        keyboard.press(key)
    expect(tab("dialog .objection")).to_contain_text("It needs level 2")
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


def test_a_double_click_makes_one_move_and_undo_takes_it_back(open_tab, client, draft):
    game = Game(cards=draft, seed=SEED)
    while game.phase != "refill":
        game.push(next((m for m in game.legal_moves if m.verb == "end"), game.legal_moves[0]))
    tab = open_tab()
    tab.go(client.open_saved(game)[0]["address"])
    held = len(game.view().hand)
    tab.key("pile 1").dblclick(delay=150)
    expect(tab(".hand .card")).to_have_count(held + 1)
    assert len(saved().history) == len(game.history) + 1
    tab.key("undo").click()
    expect(tab(".hand .card")).to_have_count(held)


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


def test_the_tutor_stops_a_blunder_and_offers_the_better_move(open_tab, client, monkeypatch):
    state, _path = client.open_saved()
    better = saved().legal_moves[0]
    monkeypatch.setattr(
        advice, "warning", lambda view, move, bot: advice.compare(view, move, bot, best=better)
    )
    tab = open_tab(PHONE)
    tab.go(state["address"])
    tab.key("tutor").check()
    tab(".market .lit").last.click()
    tab("dialog .primary").click()
    expect(tab("dialog .option")).to_have_count(2)
    tab.check()
    assert not saved().history
    with tab.moving_on():
        tab.key("option 1").click()
    assert saved().history[0].move == better


def test_names_from_a_card_file_stay_text(open_tab, draft, tmp_path):
    name = "<img src=x><b>{n}&amp;"
    file = tmp_path / "odd.csv"
    file.write_text(cards_to_csv(CardSet("odd", tuple(replace(c, name=name) for c in draft))))
    tab = open_tab(PHONE)
    tab.go()
    tab.key("new").click()
    tab("summary").last.click()
    tab("dialog [type=file]").set_input_files(file)
    tab("form .primary").click()
    tab.move()
    expect(tab(".turns")).to_contain_text(name)
    assert set(tab(".piece .name").all_text_contents()) == {name}
    assert not tab('img[src="x"]').count()


def test_an_opened_record_of_four_people_waits_for_the_mover_to_take_the_screen(
    open_tab, draft, tmp_path
):
    game = Game(4, cards=draft, seed=SEED)
    game.notes = {f"seat {seat}": "person" for seat in range(1, 5)}
    game.save(tmp_path / "friends.txt")
    tab = open_tab()
    tab.go()
    with tab.page.expect_file_chooser() as chooser:
        tab.key("file").click()
    chooser.value.set_files(tmp_path / "friends.txt")
    expect(tab("h1")).to_have_text("Pass the screen to Seat 1")
    tab.page.keyboard.press("Enter")
    expect(tab(".opponents .seat")).to_have_count(3)
    assert cards_in(tab, ".hand") == list(game.view(1).hand)


def test_the_table_companion_takes_taps_and_gives_a_hint(open_tab, draft):
    view = Game(cards=draft, seed=SEED).view(1)
    tab = open_tab(PHONE)
    tab.go(language="fa")
    tab.key("table").click()
    tab("form .primary").click()
    first, *others = (*view.hand, *(card for column in view.columns for card in column))
    tab.key("search").fill(draft[first].name_fa)
    expect(tab(".picker .card:visible")).to_have_count(1)
    tab.check()
    for card in (first, *others):
        with tab.moving_on():
            tab.key(f"card {card}").click()  # taps this fast on one spot would be double taps
    expect(tab(".option").first).to_be_visible()
    assert cards_in(tab, ".hand") == list(view.hand)

    tab.key(f"card {view.columns[1][0]}").tap()
    tab("dialog .primary").tap()
    turned_up = view.unseen[1][0]
    tab(f'.picker [data-card="{turned_up}"]').tap()
    expect(tab(f'.market [data-card="{turned_up}"]')).to_be_visible()
    tab.check()

    tab.key("correct").tap()
    tab("dialog select").select_option("2")
    tab("dialog input").last.fill("9")
    tab.page.keyboard.press("Enter")
    expect(tab(".opponents .score b")).to_have_text("۱۰")
