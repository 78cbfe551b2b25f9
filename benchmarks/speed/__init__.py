"""Every speed target, each measured beside its yardstick: `python -m benchmarks.speed`."""
