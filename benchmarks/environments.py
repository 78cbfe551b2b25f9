"""Steps a second of the PettingZoo environment and the batched one, in turns within one run.

    python -m benchmarks.environments

Only the environments' own time counts, not that of choosing the random actions.
"""

import statistics
import time

import numpy as np

from aquatica.adapters.batched import BatchedEnv
from aquatica.adapters.pettingzoo import env

GAMES, REPEATS = 256, 5


def pettingzoo_rate(rng: np.random.Generator) -> float:
    table, steps, seconds = env(), 0, 0.0
    for seed in range(10):
        table.reset(seed=seed)
        for _agent in table.agent_iter():
            started = time.process_time()
            seen, _reward, ended, *_rest = table.last()
            seconds += time.process_time() - started
            action = None if ended else rng.choice(np.flatnonzero(seen["action_mask"]))
            started = time.process_time()
            table.step(action)
            steps, seconds = steps + 1, seconds + time.process_time() - started
    return steps / seconds


def batched_rate(rng: np.random.Generator) -> float:
    tables, rounds, seconds = BatchedEnv(GAMES, skip_forced=False), 300, 0.0
    batch = tables.reset(seed=1)
    for _ in range(rounds):
        actions = (rng.random(batch.action_mask.shape) * batch.action_mask).argmax(axis=1)
        started = time.process_time()
        batch = tables.step(actions)
        seconds += time.process_time() - started
    return GAMES * rounds / seconds


def main() -> None:
    rng = np.random.default_rng(1)
    rates = [(pettingzoo_rate(rng), batched_rate(rng)) for _ in range(REPEATS + 1)][1:]
    plain, batched = map(statistics.median, zip(*rates, strict=True))
    ratios = sorted(fast / slow for slow, fast in rates)
    print(f"PettingZoo {plain:,.0f} steps/s; batched {batched:,.0f} steps/s")
    print(f"{statistics.median(ratios):.0f} times ({ratios[0]:.0f} to {ratios[-1]:.0f})")


if __name__ == "__main__":
    main()
