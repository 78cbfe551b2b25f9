"""Two people, each in a browser of their own. The server is as with `--phone`, but on loopback."""

import io
from urllib.parse import urlsplit

import segno
from playwright.sync_api import expect

from aquatica.game import Game
from tests.session.saving import saved_games
from tests.web.browsing import PHONE, cards_in, check, saved
from tests.web.hiding import hidden_from, names_in
from tests.web.serving import serving_phones


def arrive(tab, host, language="en"):
    """At the address that the server prints."""
    tab.page.goto(f"{host.origin}/?token=sesame&lang={language}")


def listen(tab):
    """A list that gains every answer that the page's scripts are given."""
    answers = []
    tab.context.expose_function("overhear", lambda text: answers.append(text))
    tab.context.add_init_script(
        """const send = fetch;
        fetch = async (...request) => {
            const answer = await send(...request);
            if (!answer.url.includes("/api/phrases")) await overhear(await answer.clone().text());
            return answer;
        };"""
    )
    return answers


def test_two_browsers_play_through_a_reload_and_a_restart_and_hear_no_hidden_card(open_tab, draft):
    with serving_phones() as host:
        tabs = {1: open_tab(origin=host.origin), 2: open_tab(PHONE, origin=host.origin)}
        heard = {seat: listen(tab) for seat, tab in tabs.items()}
        arrive(tabs[1], host)
        tabs[1].tap("new")
        tabs[1]('[name="seats"]').nth(1).select_option("person")
        tabs[1].tap("start")
        tabs[2].page.goto(tabs[1](".links code").nth(1).inner_text())
        tabs[1].tap("sit 1")
        [path] = saved_games()

        def play_a_round():
            """Each is told that it is their turn, with no reload."""
            for seat, tab in tabs.items():
                tab.is_asked()
                while saved().mover == seat:
                    tab('[data-key="moves"]:enabled, .dock[aria-busy="false"] .token').wait_for()
                    if tab.key("moves").is_enabled():
                        assert cards_in(tab, ".hand") == sorted(saved().view(seat).hand)
                        tab.move()
                for listener, answers in heard.items():
                    names = names_in(answers, draft)
                    assert names >= set(saved().opening.hands[listener - 1])
                    assert not names & hidden_from(path, listener)

        play_a_round()
        tabs[2].page.reload()
        play_a_round()
    for tab in tabs.values():
        tab.expect_toast("The connection is lost")
    with serving_phones(host.port, token="another"):
        tabs[1].expect_toast("Connected again")
        play_a_round()
        for key in ("more", "resign", "yes"):
            tabs[2].tap(key)
        expect(tabs[1](".result h2")).to_have_text("You win!")

        tabs[2].tap("rematch")
        expect(tabs[1].key("rematch")).to_have_text("Join the rematch")
        tabs[1].tap("rematch")
        assert tabs[2].is_asked()
        expect(tabs[1](".hand .card")).to_have_count(len(saved().view(2).hand))
        assert [cards_in(tabs[seat], ".hand") for seat in (2, 1)] == [
            sorted(saved().view(seat).hand) for seat in (1, 2)
        ]
        for tab in tabs.values():
            tab.page.close()
    for tab in tabs.values():
        tab.faults = [fault for fault in tab.faults if "net::ERR_" not in fault]  # the restart


def test_a_seats_code_is_its_link_and_a_cancelled_link_says_so(open_tab, draft):
    with serving_phones() as host:
        own, friend = open_tab(origin=host.origin), open_tab(PHONE, origin=host.origin)
        address = host.open_saved(Game(cards=draft, seed=1), (None, None))[0]["address"]
        arrive(own, host, "fa")
        own.go(address, "fa")
        own.tap("invite")
        link = own(".links code").nth(1).inner_text()
        own.check()
        code, drawn = urlsplit(own(".links img").nth(1).get_attribute("src")), io.BytesIO()
        segno.make_qr(link, error="m").save(drawn, kind="svg", light="white", omitsize=True)
        assert host.request(f"{code.path}?{code.query}").text == drawn.getvalue().decode()

        friend.page.goto(link)
        expect(friend(".hand .card")).to_have_count(len(saved().view(2).hand))
        check(friend, "fa")
        expect(friend.key("new game")).to_have_count(0)
        own.tap("share")
        own.tap("yes")
        expect(friend("h1")).to_contain_text("پیوند")
        assert "403" in friend.faults.pop()
