"""Retake the pictures in this folder, from the top of the checkout:

python -m docs.images.screenshots
"""

import os
import tempfile
from pathlib import Path

from aquatica.bots import decide, make_bot
from aquatica.game import Game
from tests.web.browsing import DESKTOP, Tab, chromium
from tests.web.serving import serving

SEED, TURNS = 7, 18
COACH = "guided:iterations=8000,threads=1"
PICTURES = {"board.png": "en", "board-fa.png": "fa"}


def game_under_way() -> Game:
    game, bot = Game(seed=SEED), make_bot("strong")
    while sum(step.move.verb == "end" for step in game.history) < TURNS or game.phase != "main":
        game.push(decide(bot, game))
    return game


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AQUATICA_DATA"] = folder
        with serving(coach=COACH) as client, chromium() as browser:
            state, _path = client.open_saved(game_under_way(), (None, "strong"))
            for name, language in PICTURES.items():
                tab = Tab(browser, client.origin, DESKTOP)
                tab.go(state["address"], language)
                tab.key("hint").click()
                tab(".advice").wait_for()
                tab(".panels").evaluate("panels => panels.scrollTo(0, 0)")
                tab.page.wait_for_load_state("networkidle")
                tab.page.screenshot(path=Path(__file__).with_name(name), full_page=True)


if __name__ == "__main__":
    main()
