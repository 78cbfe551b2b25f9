"""Moved to `aquatica.analysis.lookahead`."""

from aquatica.analysis.lookahead import after as after
