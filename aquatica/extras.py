"""Optional packages, and what to tell a user who lacks one."""

import importlib
from types import ModuleType

from aquatica.errors import AquaticaError


class MissingExtraError(AquaticaError, ImportError):
    """A feature needs a package that is not installed."""


def require(module: str, *, extra: str, purpose: str, package: str | None = None) -> ModuleType:
    """Import `module`, or say how to install it.

    `extra` is this project's extra that brings it, `purpose` the subject of the message, and
    `package` its name on PyPI where that is not the module's.
    """
    package = package or module.partition(".")[0]
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{purpose} needs {package}, which is not installed. Run: pip install {package} "
            f'(or, in the project\'s folder: pip install ".[{extra}]")'
        ) from error
