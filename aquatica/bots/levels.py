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
    "novice": 800,
    "beginner": 1000,
    "net:noise=1.4": 1100,
    "casual": 1200,
    "net:noise=0.8": 1300,
    "strong": 1400,
    "expert": 1600,
    "master": 1700,
}
"""The levels and the steps between them, with their Elo ratings. See docs/strength.md."""
