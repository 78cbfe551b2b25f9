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

from aquatica.cards import Card, CardSet, HouseRules, cards_to_csv, load_cards, standard_cards
from aquatica.engine import Setup
from aquatica.net import library
from aquatica.reports.figures import percent
from aquatica.stats import Estimate
from benchmarks.markdown import markdown

SEED = "2026"
"""No search, net or card was tuned on this seed's deals."""
LEVELS_SEED = "2027"
"""The levels were spaced with results from `SEED` in hand, so they are measured apart."""


@dataclass(frozen=True)
class Pairing:
    bot: str
    opponent: str
    games: int
    target: str = ""
    players: int = 2
    cards: str = ""
    seed: str = SEED


NEW_CARDS = {
    "standard-2-by-tier": ("standard-2", True),
    "standard-2-shuffled": ("standard-2", False),
    "standard-1-shuffled": ("standard-1", False),
}
"""The set that each is made from, and whether cards trade only within a tier, or a whole kind."""
RIVAL = "rival.net"
GUIDED, ISMCTS = "guided:ms=10", "ismcts:iterations=1000"
PAPER = [f"{name}:iterations=400" for name in ("ismcts", "determinized", "cheat")]
GROUPS = {
    "classic": [Pairing(ISMCTS, "random", 400, "97%"), Pairing(ISMCTS, "greedy", 400, "70%")],
    "paper": [Pairing(PAPER[a], PAPER[b], 200) for a, b in ((0, 1), (2, 0), (2, 1))],
    "guided": [
        Pairing("guided:ms=2", "ismcts:ms=2", 1000, "97%"),
        Pairing(GUIDED, "net", 1000, "70%"),
        Pairing(GUIDED, "net", 4000, "35%", players=4),
        Pairing("guided:iterations=1000", "guided:iterations=100", 2000, "56%"),
        Pairing(GUIDED, "net", 1000, players=3),
    ],
    "levels": [
        Pairing("casual", "beginner", 1000, "65%", seed=LEVELS_SEED),
        Pairing("strong", "casual", 1000, "65%", seed=LEVELS_SEED),
        Pairing("expert", "strong", 1000, "65%", seed=LEVELS_SEED),
    ],
    "holes": [
        Pairing(bot, "guided:iterations=100", 1000, "under 45%")
        for bot in (
            f"net:weights={RIVAL}",
            *(f"plan:goal={goal}" for goal in ("rush", "never-buy", "habitat", "drain")),
        )
    ],
    "training": [
        Pairing(f"net:weights={name}.net", ISMCTS, 1000, "90%", cards=name) for name in NEW_CARDS
    ],
    "cheat": [Pairing(GUIDED, "cheat:iterations=10000", 200, "90%")],
    "deep": [Pairing("guided:iterations=10000", "guided:iterations=1000", 400, "56%")],
    "master": [Pairing("master", "expert", 400, "58%", seed=LEVELS_SEED)],
}


def run(folder: Path, *words: object, seed: str = SEED) -> str:
    command = [sys.executable, "-m", "aquatica", *map(str, words), "--seed", seed]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True, text=True).stdout


def new_cards(name: str) -> CardSet:
    """A shipped set with its abilities and its scoring dealt out anew; see `NEW_CARDS`."""
    source, by_tier = NEW_CARDS[name]
    chance, cards = random.Random(SEED), []
    decks: dict[tuple[str, int | None], list[Card]] = {}
    for card in load_cards(source):
        decks.setdefault((card.kind, card.tier if by_tier else None), []).append(card)
    for old in decks.values():
        powers, scores = chance.sample(old, len(old)), chance.sample(old, len(old))
        for card, power, score in zip(old, powers, scores, strict=True):
            changes = {key: getattr(power, key) for key in ("ability", "amount", "ability_cost")}
            changes |= {key: getattr(score, key) for key in ("points", "bonus", "bonus_per")}
            cards.append(dataclasses.replace(card, **changes))
    return CardSet(name, tuple(cards))


def prepare(pairing: Pairing, folder: Path) -> None:
    """Train the net that the pairing needs, if any."""
    if RIVAL in pairing.bot and not (folder / RIVAL).exists():
        shipped = library.SHIPPED / library.file_name(Setup(standard_cards(), HouseRules(), 2))
        run(folder, "train", "--against", shipped, "--games", 50_000, "--out", RIVAL)
    if (name := pairing.cards) and not (folder / f"{name}.net").exists():
        (folder / f"{name}.csv").write_text(cards_to_csv(new_cards(name)), encoding="utf-8")
        run(folder, "train", "--cards", f"{name}.csv", "--minutes", 5, "--out", f"{name}.net")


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
            for number, pairing in enumerate(GROUPS[group]):
                prepare(pairing, folder)
                options = ["--cards", f"{pairing.cards}.csv"] if pairing.cards else []
                words = [pairing.bot, pairing.opponent, "--players", pairing.players]
                words += ["--games", max(1, round(pairing.games * share)), *options]
                words += ["--results", f"{group}-{number}.jsonl", "--json"]
                report = json.loads(run(folder, "match", *words, seed=pairing.seed))
                first = report["bots"][0]
                wins = Estimate(*(first[f"win_share{end}"] for end in ("", "_low", "_high")))
                rivals = f"{pairing.players - 1} × " * (pairing.players > 2)
                row = [f"`{first['spec']}`", f"{rivals}`{pairing.opponent}`", str(report["games"])]
                table.append([*row, percent(wins), pairing.target])
                print(*table[-1], file=sys.stderr, flush=True)
    print(markdown(table))


if __name__ == "__main__":
    main()
