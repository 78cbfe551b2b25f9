"""One Elo scale for many bots, fitted to all their matches at once (Bradley and Terry's model)."""

from collections.abc import Mapping
from statistics import fmean

import numpy as np

from aquatica.stats import ELO_PER_LOGIT, Z95, Estimate, Shares

_MAX_STEPS = 200


def rate(
    bots: int, pairings: Mapping[tuple[int, int], Shares], known: Mapping[int, float]
) -> list[Estimate]:
    """Each bot's rating, from those `known`. A pairing holds its first bot's share of each deal.

    Every bot is also credited with one drawn game, spread over the field. That keeps the rating
    of a bot that wins or loses everything finite, and nearer the others than it deserves.
    """
    games = (1 - np.eye(bots)) / (bots - 1)
    wins = games / 2
    for (first, second), deals in pairings.items():
        if deals.count:
            # As many won-or-lost games as would measure the share as closely as these deals do.
            worth = deals.count * deals.centre * (1 - deals.centre) / deals.variance
            won = worth * deals.total / deals.count
            games[first, second] += worth
            games[second, first] += worth
            wins[first, second] += won
            wins[second, first] += worth - won

    free = ~np.isin(np.arange(bots), list(known))
    middle = fmean(known.values())
    strength = np.array([known.get(bot, middle) for bot in range(bots)]) / ELO_PER_LOGIT
    for _ in range(_MAX_STEPS):
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        weight = games * chance * (1 - chance)
        covariance = np.linalg.inv((np.diag(weight.sum(axis=1)) - weight)[free][:, free])
        step = covariance @ (wins - games * chance).sum(axis=1)[free]
        strength[free] += step / max(1.0, np.abs(step).max())  # Newton's method, kept from leaping
        if np.abs(step).max() < 1e-9:
            break

    error = np.zeros(bots)
    error[free] = Z95 * np.sqrt(np.diag(covariance))
    return [
        Estimate(float(lead), float(lead - doubt), float(lead + doubt))
        for lead, doubt in zip(ELO_PER_LOGIT * strength, ELO_PER_LOGIT * error, strict=True)
    ]
