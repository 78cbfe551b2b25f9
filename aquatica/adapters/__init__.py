"""Aquatica for PettingZoo and OpenSpiel. Each needs its extra: see docs/adapters.md."""
