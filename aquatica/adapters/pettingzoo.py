"""A PettingZoo AEC environment with action masks. An agent acts several times in a turn."""

import random
from typing import TYPE_CHECKING, Any

import numpy as np

from aquatica.adapters.encoding import actions_of, rewards
from aquatica.adapters.observation import observation_size, observe
from aquatica.cards import CardSet, HouseRules
from aquatica.engine.position import load_compiled
from aquatica.extras import require
from aquatica.files import StrPath
from aquatica.game import Game

if not TYPE_CHECKING:
    require("pettingzoo", extra="pettingzoo", purpose="The PettingZoo environment")

from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers


def env(**settings: Any) -> Any:
    """`AquaticaEnv` in PettingZoo's usual wrappers: an illegal action ends the game, with -1."""
    wrapped = wrappers.TerminateIllegalWrapper(AquaticaEnv(**settings), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(wrapped))


class AquaticaEnv(AECEnv):  # type: ignore[misc]
    """`player_0` is seat 1. An illegal action raises an error that names the rule.

    `game` is the whole game, hidden cards and all, and `actions` turns moves into numbers.
    """

    metadata = {  # noqa: RUF012 (PettingZoo's name and type)
        "name": "aquatica_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int = 2,
        cards: CardSet | StrPath | None = None,
        rules: HouseRules | str | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode is None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self.game = Game(players, cards=cards, rules=rules)
        self.actions = actions_of(self.game.setup)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {
            one: spaces.Discrete(len(self.actions)) for one in self.possible_agents
        }
        self.state_space = spaces.Box(0, 1, (observation_size(self.game.setup),), np.float32)
        self.observation_spaces = {one: self._new_space() for one in self.possible_agents}
        self._seeds = random.Random()
        load_compiled()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes this deal, and those of later resets that have none."""
        if seed is not None:
            self._seeds.seed(int(seed))
        old, deal = self.game, self._seeds.getrandbits(62)
        self.game = Game(old.players, cards=old.cards, rules=old.rules, seed=deal)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._update_infos()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, position = self.possible_agents.index(agent), self.game.position
        mask = np.zeros(len(self.actions), np.int8)
        if seat == position.seat:
            mask[self.actions.numbered(position.legal_moves())] = 1
        return {"observation": observe(position, seat), "action_mask": mask}

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        game = self.game
        step = game.push(self.actions.move(action))
        self.agent_selection = self.possible_agents[game.mover - 1]
        if game.over:
            self.rewards = dict(zip(self.agents, rewards(game.position), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        self._update_infos()
        if self.render_mode == "human":
            print(f"{step.seat}: {step}")

    def state(self) -> Any:
        """For a central critic: the observation of `player_0`, but with every hand in it."""
        return observe(self.game.position, 0, whole=True)

    def render(self) -> str | None:
        """The game's record, which shows every hand: returned for `ansi`, printed for `human`."""
        if self.render_mode == "human":
            print(self.game.record())
        return self.game.record() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _update_infos(self) -> None:
        """Every step has the same keys and no None, or Tianshou's replay buffer refuses it."""
        scores, ending = zip(self.agents, self.game.scores, strict=True), self.game.ending or ""
        self.infos = {agent: {"score": score, "ending": ending} for agent, score in scores}

    def _new_space(self) -> Any:
        observation = spaces.Box(0, 1, self.state_space.shape, np.float32)
        mask = spaces.Box(0, 1, (len(self.actions),), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})
