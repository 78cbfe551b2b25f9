"""The page in a real Firefox."""

import pytest

from tests.web.browsing import LAYOUT_FAULTS, SIZES, NoBrowser, must_have_a_browser, saved
from tests.web.firefox import firefox
from tests.web.positions import against_bots, late_turn, played_until


@pytest.fixture
def tab(tmp_path_factory):
    try:
        with firefox(tmp_path_factory.mktemp("profile")) as launched:
            yield launched
    except NoBrowser as reason:
        (pytest.fail if must_have_a_browser() else pytest.skip)(str(reason))


def test_firefox_lays_the_board_out_plays_a_card_and_shows_the_result(tab, client):
    misfits = []

    def open_game(game, language, once_there):
        address = client.open_saved(game, against_bots(game))[0]["address"]
        tab.go(f"{client.origin}/?lang={language}#/{address}")
        tab.wait_for(once_there)
        tab.evaluate("Promise.allSettled(document.getAnimations().map(one => one.finished))")
        for size in SIZES:
            tab.resize(*size)
            tab.evaluate("new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")
            misfits.extend((size, fault) for fault in tab.evaluate(LAYOUT_FAULTS))

    game = late_turn(4)
    open_game(game, "en", ".hand .gain")
    card = tab.evaluate("document.querySelector('.hand .gain').parentNode.dataset.card")
    tab.click(f'[data-card="{card}"]')
    tab.click(f'[data-key="move play {card}"]')
    tab.wait_for(f'.hand:not(:has([data-card="{card}"]))')
    assert str(saved().history[len(game.history)].move) == f"play {card}"

    game = played_until(lambda game: game.over)
    open_game(game, "fa", ".result")
    totals = tab.evaluate("[...document.querySelectorAll('.total')].map(one => one.textContent)")
    assert list(map(int, totals)) == sorted(game.scores, reverse=True)
    assert not misfits
    assert not tab.faults
