"""The levels that people play against, and their ratings."""

LEVELS = {
    "novice": "net:noise=2.1,oversight=0.3",
    "beginner": "net:noise=1.7",
    "casual": "net:noise=1.1",
    "strong": "net:noise=0.5",
    "expert": "guided:iterations=1500",
    "master": "guided:ms=400",
}
"""From the weakest to the strongest. Each name is also a spec."""

LADDER = {
    "novice": 840,
    "beginner": 1000,
    "net:noise=1.4": 1140,
    "casual": 1290,
    "net:noise=0.8": 1450,
    "strong": 1600,
    "net:noise=0.02": 1740,
    "expert": 1900,
    "master": 1960,
}
"""The levels and the steps between them, with their Elo ratings. See docs/strength.md."""
