"""The net that the bots play by: a trained one if there is any, else a stand-in fitted now."""

import contextlib
import threading
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from aquatica.cards import HouseRules, builtin_sets, standard_cards
from aquatica.engine import Setup
from aquatica.files import FileError, data_dir
from aquatica.net.card_traits import map_card_rows, trait_fit, trait_table
from aquatica.net.evaluation import HEAD_FIELDS, NET
from aquatica.net.library import SHIPPED, file_name, no_net_notice, open_weights, trained_path
from aquatica.net.weights import VERSION, Weights, WeightsError
from aquatica.training.loop import TrainingJob, train
from search.jit import is_interpreted, notify, seed_from
from search.net.model import allocate, flat, initialise
from search.net.vectors import Floats

_STAND_IN_GAMES = 28_000
"""Divided by the number of players, so that the wait is under half a minute for all."""
_LIGHT_EDIT_GAMES = 2 / 3
"""A light edit gets this share of them: more add little to a net that is nearly right."""
_LEARNERS = 2
"""Fixed, so that every machine fits the same net."""
_LIGHT_EDIT = 0.3
"""The largest share of changed cards at which a shipped set's net is kept as it is."""
_LEAST_RATE = 0.0001
_NEW_RULES_RATE = 0.0005
_NEW_SET_RATE = 0.002
"""Adam's first step size: for a few edited cards, for house rules, and for a new set."""
_NEW_SET_SCALE = 0.4
_finding = threading.RLock()
_told: set[Setup] = set()
_notifier: Callable[[str], None] = notify


def set_notifier(notifier: Callable[[str], None] | None) -> None:
    """Choose who hears that no net fits. `None` means whoever hears of compiling."""
    global _notifier
    _notifier = notifier or notify


def find_weights(setup: Setup, quietly: bool = False) -> Weights:
    """The best net at hand. Without one that fits, a stand-in is made, and the user is told."""
    with _finding:
        for path in (trained_path(setup), SHIPPED / file_name(setup)):
            if path.is_file():
                return open_weights(path, setup)
        if not quietly and setup not in _told:
            _told.add(setup)
            _notifier(no_net_notice(setup))
        return _stand_in(setup)


@lru_cache(maxsize=8)
def _stand_in(setup: Setup) -> Weights:
    """A short, seeded training from the `starting_point`. It is kept for the next run."""
    path = data_dir() / "stand-ins" / str(VERSION) / file_name(setup)
    with contextlib.suppress(WeightsError):
        return open_weights(path, setup)
    start = Weights.of(setup, 0, starting_point(setup))
    if is_interpreted() or not _STAND_IN_GAMES:
        return start
    games, seed = _STAND_IN_GAMES // setup.players, seed_from(path.name)
    if _nearest_shipped(setup)[1] <= _LIGHT_EDIT:
        games = round(games * _LIGHT_EDIT_GAMES)
    job = TrainingJob(setup, start, games=games, seed=seed, rate=_rate(setup))
    weights = train(job, threads=_LEARNERS)
    with contextlib.suppress(OSError, FileError):
        path.parent.mkdir(parents=True, exist_ok=True)
        weights.save(path)
    return weights


def _rate(setup: Setup) -> float:
    """Large steps unsettle a trained net, so their size follows how much there is to learn."""
    changed = _nearest_shipped(setup)[1]
    least = _LEAST_RATE if setup.rules.without_head_start() == HouseRules() else _NEW_RULES_RATE
    return max(least, _NEW_SET_RATE * min(1.0, changed / _LIGHT_EDIT))


def blank_net(seed: int) -> Floats:
    nets = allocate(NET)
    initialise(nets, seed)
    return flat(nets)


def starting_point(setup: Setup) -> Floats:
    """A net that knows what these cards do, before any game with them.

    For a light edit of a shipped set it is that set's net, corrected for the cards that differ.
    For any other set it is the standard set's net, with each card weighted by its traits. That net
    is scaled down: it ranks moves as before, but is quicker to give up habits that no longer work.
    """
    donor, changed = _nearest_shipped(setup)
    if changed <= _LIGHT_EDIT:
        return map_card_rows(_shipped_net(donor), _carry_over(donor, setup))
    donor = Setup(standard_cards(), HouseRules(), setup.players)
    by_traits = trait_table(setup) @ trait_fit(trait_table(donor))
    net = map_card_rows(_shipped_net(donor), by_traits)
    for name in ("w1", "b1", "b2", "b3", "b4"):
        net.view(NET)[name] *= _NEW_SET_SCALE
    net.view(NET)["curves"] /= _NEW_SET_SCALE
    for name, *_ in HEAD_FIELDS:
        net.view(NET)[name] = 0  # it knows moves by their cards' places in the donor's set
    return net


def _shipped_net(setup: Setup) -> Floats:
    return open_weights(SHIPPED / file_name(setup), setup).floats()


def _nearest_shipped(setup: Setup) -> tuple[Setup, float]:
    """The set with a shipped net that is most like these cards, and the share that differs."""
    own = {card.mechanics for card in setup.cards}
    changed = {}
    for cards in reversed(builtin_sets().values()):
        donor = Setup(cards, HouseRules(), setup.players)
        if (SHIPPED / file_name(donor)).is_file():
            alike = sum(card.mechanics in own for card in cards)
            changed[donor] = 1 - alike / max(len(setup.cards), len(cards))
    return min(changed.items(), key=lambda pair: pair[1])


def _carry_over(donor: Setup, setup: Setup) -> Floats:
    """Each card gets the donor's row for its id, plus what its change of traits is worth there."""
    same_id = np.zeros((3, 64, 64), np.float32)
    for code, card in setup.by_code.items():
        if card.id in donor.cards and donor.cards[card.id].kind == card.kind:
            same_id[code // 64, code % 64, donor.codes[card.id] % 64] = 1
    old, new = trait_table(donor), trait_table(setup)
    return (same_id + (new - same_id @ old) @ trait_fit(old)).astype(np.float32)
