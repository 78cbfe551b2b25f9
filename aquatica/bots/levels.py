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
    "novice": 830,
    "beginner": 1000,
    "net:noise=1.4": 1140,
    "casual": 1280,
    "net:noise=0.8": 1430,
    "strong": 1590,
    "net:noise=0.02": 1720,
    "expert": 1920,
    "master": 2000,
}
"""The levels and the steps between them, with their Elo ratings. See docs/strength.md."""
