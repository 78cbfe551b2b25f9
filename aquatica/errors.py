"""The base of every error that bad input causes."""


class AquaticaError(ValueError):
    """Bad input. The message names the cause and is fit to show to the user as it is."""
