"""The levels that people play against, and their ratings."""

LEVELS = {
    "novice": "net:myopia=1,noise=0.6",
    "beginner": "net:myopia=0.92,noise=0.3",
    "casual": "net:myopia=0.73,noise=0.3",
    "strong": "net:myopia=0.43,noise=0.3",
    "expert": "guided:iterations=1500",
    "master": "guided:ms=400",
}
"""From the weakest to the strongest. Each name is also a spec."""

LADDER = {
    "novice": 830,
    "beginner": 1070,
    "net:myopia=0.83,noise=0.3": 1220,
    "casual": 1380,
    "net:myopia=0.58,noise=0.3": 1530,
    "strong": 1640,
    "net:myopia=0.18,noise=0.2": 1810,
    "expert": 1990,
    "master": 2010,
}
"""The levels and the steps between them, with their Elo ratings. See docs/strength.md."""
