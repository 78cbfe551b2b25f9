"""Moved to `aquatica.bots.luck`."""

from aquatica.bots.luck import chance_events as chance_events
from aquatica.bots.luck import total_luck as total_luck
