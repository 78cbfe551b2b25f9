"""Starting a game, and what it means for the rating, in a real Chromium."""

import random

from playwright.sync_api import expect

from aquatica.cards import HouseRules
from aquatica.game import Game
from aquatica.session import GameSession
from tests.web.browsing import PHONE, saved


def test_a_fair_start_is_one_click_and_follows_the_number_of_players(open_tab):
    tab = open_tab(PHONE)
    tab.go()
    tab.tap("new")
    tab.tap("fair")
    expect(tab("dialog")).to_contain_text("each seat begins 3 points ahead")
    expect(tab("dialog").get_by_text("Not rated")).to_be_visible()
    tab.key("players").select_option("3")
    tab.check()
    tab.tap("start")
    tab(".play").wait_for()
    assert (saved().players, saved().rules) == (3, HouseRules(head_start=2))


def test_the_cards_are_downloaded_edited_refused_mended_and_played(open_tab, draft, tmp_path):
    tab, path, card = open_tab(), tmp_path / "mine.csv", draft["C01"]
    tab.go()
    tab.tap("new")
    tab('[name="seats"]').nth(1).select_option("person")
    tab.tap(tab("summary").last)
    with tab.page.expect_download() as download:
        tab.tap("sample cards")
    text = download.value.path().read_text("utf-8")
    path.write_text(text.replace("C02", "C01"), "utf-8")
    tab("dialog [type=file]").set_input_files(path)
    tab.tap("start")
    expect(tab(".trouble")).to_contain_text("mine.csv")
    assert "400" in tab.faults.pop()

    path.write_text(text.replace(card.name, "Sea Serpent of the North"), "utf-8")
    tab.tap("start")
    expect(tab(".trouble")).to_contain_text("has changed since it was chosen")
    tab("dialog [type=file]").set_input_files(path)
    expect(tab(".trouble")).to_be_empty()
    tab.tap("start")
    tab.key("sit").wait_for()
    assert saved().cards["C01"].name == "Sea Serpent of the North"


def test_the_first_help_in_a_rated_game_is_asked_about(open_tab, client):
    state, path = client.open_saved(Game(seed=1), (None, "novice"))
    while len(state["log"]) < 2 or not state["moves"]:
        state = client.step(state, random.Random(1))
    tab = open_tab()
    tab.go(state["address"])
    tab.tap("hint")
    expect(tab("dialog h2")).to_contain_text("This game is rated")
    tab.tap("no")
    assert GameSession.load(path).seat().is_rated
    tab.tap("undo")
    with tab.moving_on():
        tab.tap("yes")
    assert not GameSession.load(path).seat().is_rated
