"""Play the matches behind docs/strength.md, and print its table.

    python -m benchmarks.strength                    # everything
    python -m benchmarks.strength classic levels     # only these groups
    python -m benchmarks.strength --share 0.2        # a fifth of each match's games
    python -m benchmarks.strength --keep results     # resume from, and add to, this folder

The group `rival` first trains the net that it needs. The yardsticks' net comes from git.
"""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import click

from aquatica.bots.levels import LADDER
from aquatica.cards import HouseRules, standard_cards
from aquatica.engine import Setup
from aquatica.net import library
from aquatica.reports.figures import percent
from aquatica.stats import Estimate, elo
from benchmarks.markdown import markdown

SEED = "2026"
"""No search, net or card was tuned on this seed's deals."""


@dataclass(frozen=True)
class Pairing:
    bot: str
    opponent: str
    games: int
    players: int = 2


RIVAL = "rival.net"
ISMCTS = "ismcts:iterations=1000"
PAPER = [f"{name}:iterations=400" for name in ("ismcts", "determinized", "cheat")]
YARDSTICK = "yardstick.net"
YARDSTICK_IN_GIT = "6f414b8:aquatica/net/shipped/cbaa76528e76-2p.net"
YARDSTICKS = {
    f"net:{settings},weights={YARDSTICK}": rating
    for settings, rating in {
        "noise=2.1,oversight=0.3": 840,
        "noise=1.7": 1000,
        "noise=1.4": 1140,
        "noise=1.1": 1290,
        "noise=0.8": 1450,
        "noise=0.5": 1600,
        "noise=0.02": 1740,
    }.items()
}
"""Players that never change, which hold the scale still for the ratings that people have earned."""
GROUPS = {
    "levels": [Pairing(*pair, 600) for pair in zip(LADDER, YARDSTICKS, strict=False)],
    "expert": [Pairing("expert", list(YARDSTICKS)[-1], 600)],
    "master": [Pairing("master", "expert", 400)],
    "guided": [
        Pairing("guided:ms=2", "ismcts:ms=2", 400),
        *(Pairing("guided:iterations=300", "net", 480, players) for players in (2, 3, 4)),
    ],
    "holes": [
        Pairing(bot, "guided:iterations=100", 400)
        for bot in (f"plan:goal={goal}" for goal in ("rush", "never-buy", "habitat", "drain"))
    ],
    "rival": [Pairing(f"net:weights={RIVAL}", "guided:iterations=100", 400)],
    "classic": [Pairing(ISMCTS, "random", 100), Pairing(ISMCTS, "greedy", 200)],
    "paper": [Pairing(PAPER[a], PAPER[b], 200) for a, b in ((0, 1), (2, 0), (2, 1))],
}


def run(folder: Path, *words: object, seed: str = SEED) -> str:
    command = [sys.executable, "-m", "aquatica", *map(str, words), "--seed", seed]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True, text=True).stdout


def prepare(pairing: Pairing, folder: Path) -> None:
    """Fetch or train the net that the pairing needs, if any."""
    if YARDSTICK in pairing.opponent:
        net = subprocess.check_output(["git", "show", YARDSTICK_IN_GIT], cwd=Path(__file__).parent)
        (folder / YARDSTICK).write_bytes(net)
    if RIVAL in pairing.bot and not (folder / RIVAL).exists():
        shipped = library.SHIPPED / library.file_name(Setup(standard_cards(), HouseRules(), 2))
        run(folder, "train", "--against", shipped, "--games", 50_000, "--out", RIVAL)


@click.command(help=__doc__)
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
@click.option("--share", type=click.FloatRange(0, min_open=True), default=1.0)
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path))
def main(groups: tuple[str, ...], share: float, keep: Path | None) -> None:
    table = [["bot", "against", "games", "wins (95% interval)", "rating"]]
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for group in groups or GROUPS:
            for number, pairing in enumerate(GROUPS[group]):
                prepare(pairing, folder)
                words = [pairing.bot, pairing.opponent, "--players", pairing.players]
                words += ["--games", max(1, round(pairing.games * share))]
                words += ["--results", f"{group}-{number}.jsonl", "--json"]
                report = json.loads(run(folder, "match", *words))
                first = report["bots"][0]
                wins = Estimate(*(first[f"win_share{end}"] for end in ("", "_low", "_high")))
                rivals = f"{pairing.players - 1} × " * (pairing.players > 2)
                row = [f"`{first['spec']}`", f"{rivals}`{pairing.opponent}`", str(report["games"])]
                rating = YARDSTICKS.get(pairing.opponent)
                rated = "" if rating is None else f"{rating + elo(first['win_share']):.0f}"
                table.append([*row, percent(wins), rated])
                print(*table[-1], file=sys.stderr, flush=True)
    print(markdown(table))


if __name__ == "__main__":
    main()
