"""Play the matches behind docs/strength.md, and print its table.

    python -m benchmarks.strength                    # everything: about five CPU-hours
    python -m benchmarks.strength classic levels     # only these groups
    python -m benchmarks.strength --share 0.2        # a fifth of each match's games
    python -m benchmarks.strength --keep results     # resume from, and add to, this folder

The groups `training` and `holes` first train the nets that they need.
"""

import dataclasses
import json
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import click

from aquatica.arena.figures import percent
from aquatica.arena.stats import Estimate
from aquatica.bots import library
from aquatica.cards import CardSet, HouseRules, cards_to_csv, standard_cards
from aquatica.engine import Setup
from benchmarks.markdown import markdown

SEED = "2026"
"""No bot, net or card was tuned on this seed's deals."""


@dataclass(frozen=True)
class Pairing:
    bot: str
    opponent: str
    games: int
    target: str = ""
    players: int = 2


GUIDED, ISMCTS = "guided:ms=10", "ismcts:iterations=1000"
PAPER = [f"{name}:iterations=400" for name in ("ismcts", "determinized", "cheat")]
GROUPS = {
    "classic": [Pairing(ISMCTS, "random", 400, "97%"), Pairing(ISMCTS, "greedy", 400, "70%")],
    "paper": [Pairing(PAPER[a], PAPER[b], 200) for a, b in ((0, 1), (2, 0), (2, 1))],
    "guided": [
        Pairing("guided:ms=2", "ismcts:ms=2", 1000, "97%"),
        Pairing(GUIDED, "net", 1000, "70%"),
        Pairing(GUIDED, "net", 1000, "35%", players=4),
        Pairing("guided:iterations=1000", "guided:iterations=100", 1000, "56%"),
    ],
    "levels": [
        Pairing("casual", "beginner", 1000, "65%"),
        Pairing("strong", "casual", 1000, "65%"),
        Pairing("expert", "strong", 200, "65%"),
    ],
    "holes": [
        Pairing(bot, "guided:iterations=100", 1000, "under 45%")
        for bot in (
            "net:weights=rival.net",
            *(f"plan:goal={goal}" for goal in ("rush", "never-buy", "habitat", "drain")),
        )
    ],
    "training": [Pairing("net", ISMCTS, 1000, "90%")],
    "cheat": [Pairing(GUIDED, "cheat:iterations=10000", 200, "90%")],
    "deep": [Pairing("guided:iterations=10000", "guided:iterations=1000", 400, "56%")],
    "master": [Pairing("master", "expert", 200, "58%")],
}


def run(folder: Path, *words: object) -> str:
    command = [sys.executable, "-m", "aquatica", *map(str, words), "--seed", SEED]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True, text=True).stdout


def new_cards() -> CardSet:
    """The standard cards with their abilities and their scoring dealt out anew within each kind."""
    chance, cards = random.Random(SEED), []
    for kind in ("creature", "building", "spell"):
        old = [card for card in standard_cards() if card.kind == kind]
        powers, scores = chance.sample(old, len(old)), chance.sample(old, len(old))
        for card, power, score in zip(old, powers, scores, strict=True):
            changes = {key: getattr(power, key) for key in ("ability", "amount", "ability_cost")}
            changes |= {key: getattr(score, key) for key in ("points", "bonus", "bonus_per")}
            cards.append(dataclasses.replace(card, **changes))
    return CardSet("new", tuple(cards))


def prepare(group: str, folder: Path) -> tuple[str, list[str]]:
    """Train what the group needs. Returns what to add to its first bot's spec, and its options."""
    if group == "holes" and not (folder / "rival.net").exists():
        shipped = library.SHIPPED / library.file_name(Setup(standard_cards(), HouseRules(), 2))
        run(folder, "train", "--against", shipped, "--games", 50_000, "--out", "rival.net")
    if group != "training":
        return "", []
    if not (folder / "new.net").exists():
        (folder / "new.csv").write_text(cards_to_csv(new_cards()), encoding="utf-8")
        run(folder, "train", "--cards", "new.csv", "--minutes", 5, "--out", "new.net")
    return ":weights=new.net", ["--cards", "new.csv"]


@click.command(help=__doc__)
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
@click.option("--share", type=click.FloatRange(0, min_open=True), default=1.0)
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path))
def main(groups: tuple[str, ...], share: float, keep: Path | None) -> None:
    table = [["bot", "against", "games", "wins (95% interval)", "target"]]
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for group in groups or GROUPS:
            suffix, options = prepare(group, folder)
            for number, pairing in enumerate(GROUPS[group]):
                words = [pairing.bot + suffix, pairing.opponent, "--players", pairing.players]
                words += ["--games", max(1, round(pairing.games * share)), *options]
                words += ["--results", f"{group}-{number}.jsonl", "--json"]
                report = json.loads(run(folder, "match", *words))
                first = report["bots"][0]
                wins = Estimate(*(first[f"win_share{end}"] for end in ("", "_low", "_high")))
                rivals = f"{pairing.players - 1} × " * (pairing.players > 2)
                row = [f"`{first['spec']}`", f"{rivals}`{pairing.opponent}`", str(report["games"])]
                table.append([*row, percent(wins), pairing.target])
                print(*table[-1], file=sys.stderr, flush=True)
    print(markdown(table))


if __name__ == "__main__":
    main()
