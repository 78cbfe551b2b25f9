"""The table companion's page, in a real Chromium."""

import re

from playwright.sync_api import expect

from aquatica.session.table import Table
from aquatica.web.open_games import address_of
from tests.cases import FOLDER
from tests.web.browsing import PHONE, check

LAST_TURNS = (
    "play jellyfish, replace parrotfish, end, take brine pit",
    "2: play atoll palace, replace egg cavern, draw 3",
    "buy sanctuary > dugong, end, discard wolf eel",
)


def mis_tapped():
    """Entry 35 gives up Parrotfish, where Sunfish was meant."""
    table = Table.from_text((FOLDER / "mis-tapped-replace.txt").read_text())
    for turn in LAST_TURNS:
        table.enter(turn)
    return table, table.save_as()


def test_a_fix_shows_what_it_will_change_and_one_under_way_can_be_finished(open_tab):
    (table, path), tab = mis_tapped(), open_tab()
    ids, before = {card.name: card.id for card in table.setup.cards}, path.read_bytes()
    tab.go(address_of("tables", path))
    tab.tap("fix 35")
    tab.tap(tab(f'dialog [data-card="{ids["Parrotfish"]}"]'))
    tab.key("search").fill("sunf")
    tab.page.keyboard.press("Enter")
    expect(tab(".changes b")).to_have_text(["Entry 35"])
    expect(tab(".changes ins")).to_contain_text("gives up Sunfish")
    expect(tab("dialog")).to_contain_text("70 points become 75")
    assert path.read_bytes() == before
    tab.check()
    with tab.moving_on():
        tab.tap("yes")
    assert Table.load(path).view.scores[0] == 75

    tab.tap("fix 36")
    tab.tap("again")
    expect(tab(".recent")).to_contain_text("To finish the fix, enter what really happened")
    tab.key("line").fill(LAST_TURNS[1])
    tab.page.keyboard.press("Enter")
    expect(tab.key("fixing")).to_have_count(0)
    assert (Table.load(path).entries[35:], Table.load(path).waiting) == (table.entries[35:], ())


def test_a_list_is_by_name_says_where_a_card_is_and_gives_back_one_card_at_a_time(open_tab, draft):
    table, tab = Table.new(cards=draft, midway=1), open_tab(PHONE)
    table.enter("hand 1: C01 C02")
    tab.go(address_of("tables", table.save_as()))
    names = tab(".chips .name").all_inner_texts()
    assert len(names) > 50 and names == sorted(names, key=str.lower)
    assert not re.search(r"\?\d", tab("main").inner_text())
    tab.key("search").fill("c01")
    expect(tab(".reasons")).to_have_text(
        f"{draft['C01'].name} is not on offer: it is in your hand."
    )
    expect(tab(".chips [data-card]:visible")).to_have_count(0)
    for back in ("?2", "?1", "?2"):
        with tab.moving_on():
            tab.tap(back)
    with tab.moving_on():
        tab.tap("chosen 0")
    expect(tab('[data-key^="chosen"]')).to_have_text(["A card of tier 1 ×", "A card of tier 2 ×"])
    tab.go(address_of("tables", table.path), "fa")
    check(tab, "fa")
