"""Retake the pictures of the board, from the top of the checkout:

python -m docs.images.screenshots
"""

import os
import tempfile
from pathlib import Path

from aquatica.bots import decide, make_bot
from aquatica.game import Game
from tests.web.browsing import Tab, chromium
from tests.web.serving import serving

FOLDER = Path(__file__).parent
COACH = "guided:iterations=8000,threads=1"
SEATS = (None, "strong")
LAPTOP, PHONE = (1440, 810), (390, 780)


def played_out(game: Game) -> Game:
    game, bot = game.copy(), make_bot("guided:iterations=200,threads=1")
    while not game.over:
        game.push(decide(bot, game))
    return game


def take(tab: Tab, name: str) -> None:
    tab.page.mouse.move(0, 0)
    tab.page.wait_for_function("() => [...document.images].every(image => image.complete)")
    tab.page.screenshot(path=FOLDER / name)


def main() -> None:
    game = Game.load(FOLDER / "position.txt")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AQUATICA_DATA"] = folder
        with serving(coach=COACH) as client, chromium() as browser:
            tab = Tab(browser, client.origin, PHONE)
            state = client.open_saved(game.copy(), SEATS)[0]
            tab.go(state["address"])
            take(tab, "phone.png")
            tab.open(client.open_saved(played_out(game), SEATS)[0])
            take(tab, "phone-ending.png")
            tab.resize(*LAPTOP)
            for name, language in (("board.png", "en"), ("board-fa.png", "fa")):
                tab.go(state["address"], language)
                tab.tap("hint")
                tab(".advice").wait_for()
                take(tab, name)


if __name__ == "__main__":
    main()
