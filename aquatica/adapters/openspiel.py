"""Importing this registers the OpenSpiel game `python_aquatica`, with explicit chance nodes.

A chance outcome is a card's place in the card set. An information state is the seat's log.
"""

import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from aquatica.adapters import encoding
from aquatica.adapters.observation import named_parts, observation_size, observe
from aquatica.adapters.timeline import MoveEvent, Timeline
from aquatica.bots import Budget, make_bot
from aquatica.cards import HouseRules, load_cards, standard_cards
from aquatica.engine import Setup, layout
from aquatica.engine.position import load_compiled
from aquatica.extras import require
from aquatica.game import Game

if not TYPE_CHECKING:
    require("pyspiel", extra="openspiel", purpose="The OpenSpiel game", package="open_spiel")

import pyspiel

NAME = "python_aquatica"

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_DEFAULTS = {"players": 2, "cards": "", "rules": ""}
_TYPE = pyspiel.GameType(
    short_name=NAME,
    long_name="Aquatica",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=layout.MAX_SEATS,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class AquaticaGame(pyspiel.Game):  # type: ignore[misc]
    """`cards` is a card file or a built-in set. `rules` is like `refill:face-up recover:free`."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        settings: dict[str, Any] = _DEFAULTS | (params or {})
        cards = load_cards(settings["cards"]) if settings["cards"] else standard_cards()
        # OpenSpiel keeps `=` for its own game strings.
        rules = HouseRules.parse(settings["rules"].replace(":", "=").split())
        self.setup = setup = Setup(cards, rules, settings["players"])
        self.actions = encoding.actions_of(setup)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.actions),
            max_chance_outcomes=len(cards),
            num_players=setup.players,
            min_utility=-1 / (setup.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_longest_game(setup),
        )
        self._params = dict(params or {})
        super().__init__(_TYPE, info, params or {})
        load_compiled()

    def new_initial_state(self) -> "AquaticaState":
        return AquaticaState(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(self.setup.cards)

    def __reduce__(self) -> tuple[Any, ...]:
        return AquaticaGame, (self._params,)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer | None":
        """One seat's view; for any other type, None."""
        if isinstance(iig_obs_type, dict):  # as `make_observer(params)` calls it
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"the observer has no parameters, but was given {params}")
        if iig_obs_type and not _is_one_seats_view(iig_obs_type):
            return None
        return _Observer(self.setup, bool(iig_obs_type and iig_obs_type.perfect_recall))


def _is_one_seats_view(kind: Any) -> bool:
    return bool(kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER)


def _longest_game(setup: Setup) -> int:
    """A loose bound on the moves.

    A card is bought, and played or swapped, at most once. Each of those, or a spell, can give each
    seat a reason to recover. Between two such main actions, not every seat can pass.
    """
    cards, players = len(setup.cards), setup.players
    turns = players * (2 * cards * (1 + players) + 1)
    return 3 * turns + 5 * cards


class AquaticaState(pyspiel.State):  # type: ignore[misc]
    """`str(state)` is the game's record."""

    def __init__(self, game: AquaticaGame) -> None:
        super().__init__(game)
        self.timeline, self.actions = Timeline(game.setup), game.actions

    def current_player(self) -> int:
        timeline = self.timeline
        return timeline.seat if timeline.legal else _CHANCE if timeline.tier else _TERMINAL

    def is_terminal(self) -> bool:
        return not self.timeline.legal and not self.timeline.tier

    def returns(self) -> list[float]:
        position = self.timeline.position
        return encoding.rewards(position) if position else [0.0] * self.timeline.setup.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        pile, outcomes = self.timeline.pile(), self.actions.outcomes
        return [(outcomes[card], 1 / len(pile)) for card in pile]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "AquaticaState":
        """A state with a history of its own, uniformly among those that `player` may be in."""
        state: AquaticaState = self.get_game().new_initial_state()
        outcomes = self.actions.outcomes
        events = self.timeline.resampled(player, random.Random(sampler()))
        for action, event in zip(self.history(), events, strict=True):
            state.apply_action(action if isinstance(event, MoveEvent) else outcomes[event.card])
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return self.actions.numbered(self.timeline.legal)

    def _apply_action(self, action: int) -> None:
        """OpenSpiel does not check an action, and the engine must never get an illegal one."""
        timeline = self.timeline
        if timeline.tier:
            codes, allowed = self.actions.cards, timeline.pile()
        else:
            codes, allowed = self.actions.codes, timeline.legal
        if not 0 <= action < len(codes) or codes[action] not in allowed:
            raise encoding.ActionError(f"action {action} is not legal here")
        (timeline.name if timeline.tier else timeline.choose)(codes[action])

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return self.timeline.setup.by_code[self.actions.cards[action]].id
        return str(self.actions.move(action))

    def __str__(self) -> str:
        return self.timeline.text()


class _Observer:
    """With perfect recall, the seat's log. Without, what it sees now: nothing during the deal."""

    def __init__(self, setup: Setup, perfect_recall: bool) -> None:
        self._perfect_recall = perfect_recall
        self.tensor = None if perfect_recall else np.zeros(observation_size(setup), np.float32)
        self.dict = {} if self.tensor is None else named_parts(setup, self.tensor)

    def set_from(self, state: AquaticaState, player: int) -> None:
        if self.tensor is not None:
            position = state.timeline.position
            self.tensor[:] = observe(position, player) if position else 0

    def string_from(self, state: AquaticaState, player: int) -> str:
        if self._perfect_recall:
            return state.timeline.text(player)
        self.set_from(state, player)
        return "\n".join(f"{name}: {_entries(part)}" for name, part in self.dict.items())


def _entries(part: Any) -> str:
    flat = part.ravel()
    return " ".join(f"{n}" if flat[n] == 1 else f"{n}={flat[n]:.4g}" for n in np.flatnonzero(flat))


class AquaticaBot(pyspiel.Bot):  # type: ignore[misc]
    """One of this project's bots as an OpenSpiel bot. It reads only its information state."""

    def __init__(self, spec: str, seed: int = 0) -> None:
        super().__init__()
        self.bot, self.seed = make_bot(spec), seed
        self.budget: Budget | None = None
        """If it is set, it overrides the spec's."""

    def __reduce__(self) -> tuple[Any, ...]:
        return AquaticaBot, (self.bot.spec, self.seed), {"budget": self.budget}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.budget = state["budget"]

    def restart_at(self, state: AquaticaState) -> None:
        """The bot keeps nothing between moves."""

    def step(self, state: AquaticaState) -> int:
        game: AquaticaGame = state.get_game()
        log = Game.from_record(state.information_state_string(), cards=game.setup.cards)
        return game.actions.action(self.bot.choose(log.view(), self.seed, self.budget))


pyspiel.register_game(_TYPE, AquaticaGame)
