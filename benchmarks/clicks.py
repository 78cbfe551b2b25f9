"""How soon the page answers a click, over a whole game in Chromium.

python -m benchmarks.clicks [PLAYERS]
"""

import os
import sys
import tempfile

import numpy as np

from aquatica.game import Game
from tests.web.browsing import Tab, chromium
from tests.web.positions import against_bots
from tests.web.serving import SEED, serving

TIME_CLICKS = """() => {
    const revision = () => document.querySelector(".play").dataset.revision;
    window.waits = { "opening a card": [], "making a move": [] };
    addEventListener("click", ({ target, timeStamp }) => {
        if (!target.closest("button")) return;
        const [before, opens] = [revision(), target.closest("[data-card], .supply")];
        const note = () => waits[opens ? "opening a card" : "making a move"]
            .push(performance.now() - timeStamp);
        const look = () =>
            opens || revision() !== before ? setTimeout(note) : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, { capture: true });
}"""
"""From the click to the end of the first frame that shows its answer."""


def main(players: int = 2) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AQUATICA_DATA"] = folder
        with serving() as client, chromium() as browser:
            game, tab = Game(players, seed=SEED), Tab(browser, client.origin)
            tab.go(client.open_saved(game, against_bots(game))[0]["address"])
            tab.set_pace("instant")
            tab.page.evaluate(TIME_CLICKS)
            while tab.is_asked():
                tab.move_as_greedy()
            for kind, waits in tab.page.evaluate("waits").items():
                median, slow = np.percentile(waits, (50, 95))
                print(f"{kind}: median {median:.0f} ms, 95% within {slow:.0f} ms, of {len(waits)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
