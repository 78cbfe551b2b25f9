"""The value net for Aquatica: its inputs, its evaluation, weights files and the shipped nets."""
