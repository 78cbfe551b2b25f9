"""The net that the bots play by: a trained one if there is any, else a stand-in fitted now."""

import contextlib
import threading
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from aquatica.cards import HouseRules, builtin_sets
from aquatica.engine import Setup
from aquatica.files import FileError, data_dir
from aquatica.net.card_traits import map_card_rows, trait_fit, trait_table
from aquatica.net.evaluation import NET
from aquatica.net.library import SHIPPED, file_name, open_weights, train_command, trained_path
from aquatica.net.weights import ANY_CARDS, Weights, WeightsError, load_weights
from aquatica.text.i18n import _
from aquatica.training.learner import GAMES_A_ROUND, Learner, SelfPlaySettings
from search.jit import is_interpreted, notify, seed_from
from search.net.model import allocate, flat, initialise
from search.net.vectors import Floats

_STAND_IN_GAMES = 30_000
"""Divided by the number of players, so that the wait is alike for all."""
_STAND_IN_RATE = 0.0005
_LIGHT_EDIT = 0.7
_RIDGE = 1.0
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
            message = _(
                "No net is trained for these cards and rules, so the bot uses one that it fits to "
                "them in a few seconds. For its full strength, run: {command}"
            )
            _notifier(message.format(command=train_command(setup)))
        return _stand_in(setup)


@lru_cache(maxsize=8)
def _stand_in(setup: Setup) -> Weights:
    """A short, seeded training from the `starting_point`. It is kept for the next run."""
    path = data_dir() / "stand-ins" / "2" / file_name(setup)
    with contextlib.suppress(WeightsError):
        return open_weights(path, setup)
    learner = Learner(setup, starting_point(setup), SelfPlaySettings())
    rounds = 0 if is_interpreted() else _STAND_IN_GAMES // setup.players // GAMES_A_ROUND
    for number in range(rounds):
        learner.run_round(seed_from(path.name, number), _STAND_IN_RATE * (1 - number / rounds))
    weights = Weights.of(setup, rounds * GAMES_A_ROUND, learner.weights)
    if rounds:
        with contextlib.suppress(OSError, FileError):
            path.parent.mkdir(parents=True, exist_ok=True)
            weights.save(path)
    return weights


def blank_net(seed: int) -> Floats:
    nets = allocate(NET)
    initialise(nets, seed)
    return flat(nets)


def starting_point(setup: Setup) -> Floats:
    """A net that knows what these cards do, before any game with them.

    For a light edit of a shipped set it is that set's net, corrected for the cards that differ.
    For any other set it is the general net.
    """
    donors = [Setup(cards, HouseRules(), setup.players) for cards in builtin_sets().values()]
    donors = [donor for donor in donors if (SHIPPED / file_name(donor)).is_file()]
    own = {card.mechanics for card in setup.cards}
    alike = {donor: sum(card.mechanics in own for card in donor.cards) for donor in donors}
    donor = max(reversed(donors), key=alike.__getitem__, default=None)
    if donor and alike[donor] >= _LIGHT_EDIT * max(len(setup.cards), len(donor.cards)):
        known = open_weights(SHIPPED / file_name(donor), donor).floats()
        return map_card_rows(known, _carry_over(donor, setup))
    general = load_weights(SHIPPED / f"{ANY_CARDS}-{setup.players}p.net")
    return map_card_rows(general.floats(), trait_table(setup))


def _carry_over(donor: Setup, setup: Setup) -> Floats:
    """Each card gets the donor's row for its id, plus what its change of traits is worth there."""
    same_id = np.zeros((3, 64, 64), np.float32)
    for code, card in setup.by_code.items():
        if card.id in donor.cards and donor.cards[card.id].kind == card.kind:
            same_id[code // 64, code % 64, donor.codes[card.id] % 64] = 1
    old, new = trait_table(donor), trait_table(setup)
    return (same_id + (new - same_id @ old) @ trait_fit(old, _RIDGE)).astype(np.float32)
