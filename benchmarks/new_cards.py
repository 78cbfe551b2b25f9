"""How good is the opponent that one meets at once, on cards that no shipped net has seen?

    python -m benchmarks.new_cards FOLDER

For each of five sets, the stand-in plays a net that was trained on that set for --minutes. The card
files and the nets stay in FOLDER, so a run that is cut short goes on from there.
"""

import random
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from aquatica.cards import Card, CardSet, HouseRules, cards_to_csv, load_cards, parse_cards
from aquatica.engine import Setup
from aquatica.net.weights import Weights, load_weights
from aquatica.reports.figures import percent
from aquatica.stats import Estimate, share
from aquatica.training import stand_in
from aquatica.training.loop import FRESH_RATE, TrainingJob, train
from aquatica.training.net_games import play_net_games
from benchmarks.strength import run

SEED, GAMES = 2026, 4000
_EFFECT = ("ability", "amount", "ability_cost", "ability_level")
_SCORING = ("points", "bonus", "bonus_per")


def edited(cards: CardSet, count: int, chance: random.Random) -> CardSet:
    chosen = chance.sample(list(cards), count)
    stronger = {
        card.id: replace(card, points=card.points + 4, play_cost=max(0, card.play_cost - 1))
        for card in chosen
    }
    return CardSet("edited", tuple(stronger.get(card.id, card) for card in cards))


def reshuffled(cards: CardSet, chance: random.Random, within_tiers: bool) -> CardSet:
    """The same cards, with their abilities and their scoring dealt out anew within each kind."""
    groups: dict[object, list[Card]] = {}
    for card in cards:
        groups.setdefault((card.kind, within_tiers and card.tier), []).append(card)
    dealt = {}
    for group in groups.values():
        effects, scorings = (chance.sample(group, len(group)) for _ in range(2))
        for card, effect, scoring in zip(group, effects, scorings, strict=True):
            fields = {name: getattr(effect, name) for name in _EFFECT}
            fields |= {name: getattr(scoring, name) for name in _SCORING}
            dealt[card.id] = replace(card, **fields)
    return CardSet("reshuffled", tuple(dealt[card.id] for card in cards))


def card_sets(folder: Path) -> Iterator[tuple[str, CardSet]]:
    chance = random.Random(SEED)
    yield "from-nothing", parse_cards(run(folder, "cards", "--template"), "template")
    yield "standard-2-by-tier", reshuffled(load_cards("standard-2"), chance, within_tiers=True)
    yield "draft-shuffled", reshuffled(load_cards("draft"), chance, within_tiers=False)
    yield "standard-2-edited", edited(load_cards("standard-2"), 3, chance)
    yield "standard-3-edited", edited(load_cards("standard-3"), 10, chance)


def wins(setup: Setup, net: Weights, rival: Weights) -> Estimate:
    games = play_net_games(setup, rival, range(GAMES), SEED, net)
    won = [game.wins[game.challenger] for game in games]
    return share((one + other) / 2 for one, other in zip(won[::2], won[1::2], strict=True))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--minutes", default=10.0, show_default=True, help="Of training, on one core.")
def main(folder: Path, minutes: float) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, cards in card_sets(folder):
        (folder / f"{name}.csv").write_text(cards_to_csv(cards), encoding="utf-8")
        setup, path = Setup(cards, HouseRules(), 2), folder / f"{name}.net"
        started = time.perf_counter()
        at_once = stand_in.find_weights(setup, quietly=True)
        waited = time.perf_counter() - started
        if not path.exists():
            job = TrainingJob(setup, at_once, 60 * minutes, seed=SEED, rate=FRESH_RATE / 2)
            train(job, threads=1).save(path)
        trained = load_weights(path)
        click.echo(
            f"{name}: ready in {waited:.0f} s, and wins {percent(wins(setup, at_once, trained))} "
            f"of {GAMES:,} games against a net of {trained.games:,} games"
        )


if __name__ == "__main__":
    main()
