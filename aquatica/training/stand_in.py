"""The net that the bots play by: a trained one if there is any, else a stand-in fitted now."""

import contextlib
import threading
from collections.abc import Callable
from functools import lru_cache

from aquatica.cards import HouseRules, builtin_sets
from aquatica.engine import Setup
from aquatica.files import FileError, data_dir
from aquatica.net.evaluation import NET
from aquatica.net.features import WORD_KINDS
from aquatica.net.library import SHIPPED, file_name, open_weights, train_command, trained_path
from aquatica.net.weights import Weights, WeightsError
from aquatica.text.i18n import _
from aquatica.training.learner import GAMES_A_ROUND, Learner, SelfPlaySettings
from search.jit import is_interpreted, notify, seed_from
from search.net.model import allocate, flat, initialise
from search.net.vectors import Floats

_STAND_IN_ROUNDS = 60
_LEAST_SCALE = 0.25
_finding = threading.RLock()
_told: set[Setup] = set()
_notifier: Callable[[str], None] = notify


def set_notifier(notifier: Callable[[str], None] | None) -> None:
    """Choose who hears that no net fits. `None` means whoever hears of compiling."""
    global _notifier
    _notifier = notifier or notify


def find_weights(setup: Setup) -> Weights:
    """The best net at hand. Without one that fits, a stand-in is made, and the user is told."""
    with _finding:
        for path in (trained_path(setup), SHIPPED / file_name(setup)):
            if path.is_file():
                return open_weights(path, setup)
        if setup not in _told:
            _told.add(setup)
            message = _(
                "No net is trained for these cards and rules, so the bot uses one that it fits to "
                "them in a few seconds. For its full strength, run: {command}"
            )
            _notifier(message.format(command=train_command(setup)))
        return _stand_in(setup)


@lru_cache(maxsize=8)
def _stand_in(setup: Setup) -> Weights:
    """A short, seeded training from the nearest shipped net. It is kept for the next run."""
    path = data_dir() / "stand-ins" / file_name(setup)
    with contextlib.suppress(WeightsError):
        return open_weights(path, setup)
    learner = Learner(setup, starting_point(setup), SelfPlaySettings())
    rounds = 0 if is_interpreted() else _STAND_IN_ROUNDS
    for number in range(rounds):
        learner.run_round(seed_from(path.name, number), 0.002 * (1 - number / rounds))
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
    """The shipped net whose cards are most like these, less what it knows of cards that differ.

    The more cards differ, the more it is scaled down. It then ranks moves as before, but is less
    sure, and quicker to give up plans that no longer work.
    """
    donors = [Setup(cards, HouseRules(), setup.players) for cards in builtin_sets().values()]
    donors = [donor for donor in donors if (SHIPPED / file_name(donor)).is_file()]
    if not donors:
        return blank_net(0)
    donor = max(donors, key=lambda donor: len(_shared_cards(setup, donor)))
    known = open_weights(SHIPPED / file_name(donor), donor).floats().view(NET)
    nets = known.copy()
    rows, known_rows = (net[0]["w1"].reshape(len(WORD_KINDS), 64, -1) for net in (nets, known))
    shared = _shared_cards(setup, donor)
    for word, kind in enumerate(WORD_KINDS):
        if kind is not None:
            rows[word] = 0
            for code, known_code in shared.items():
                if code // 64 == kind:
                    rows[word, code % 64] = known_rows[word, known_code % 64]
    alike = {card.mechanics for card in setup.cards} & {card.mechanics for card in donor.cards}
    for name in ("w1", "b1", "b2", "b3"):
        nets[name] *= max(_LEAST_SCALE, len(alike) / len(setup.cards))
    return flat(nets)


def _shared_cards(setup: Setup, donor: Setup) -> dict[int, int]:
    """The donor's number for each card that both sets have, with the same ability and bonus."""
    return {
        code: donor.codes[card.id]
        for code, card in setup.by_code.items()
        if card.id in donor.cards
        and all(
            getattr(card, name) == getattr(donor.cards[card.id], name)
            for name in ("kind", "tier", "habitat", "ability", "bonus_per")
        )
    }
