"""The translations. `python -m aquatica.locale` brings them up to date with the sources."""
