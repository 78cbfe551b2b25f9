"""Sharing the name `search` with a user's own search.py."""

import importlib
import importlib.util
import pkgutil
import sys
from importlib.machinery import PathFinder
from pathlib import Path

_OURS = Path(__file__).resolve().parent.parent / "search" / "__init__.py"


def make_room_for_users_search() -> None:
    """If `import search` would find another module, load our submodules now, and leave it the name.

    `from search.x import y` then works still, since Python does not look at the parent of a module
    that is loaded. So our code never writes `import search` or `from search import x`.
    """
    found, current = PathFinder.find_spec("search"), sys.modules.get("search")
    origins = (found.origin if found else None, getattr(current, "__file__", None))
    if all(origin is None or Path(origin).resolve() == _OURS for origin in origins):
        return
    spec = importlib.util.spec_from_file_location("search", _OURS)
    assert spec is not None
    sys.modules["search"] = importlib.util.module_from_spec(spec)
    try:
        for module in pkgutil.walk_packages([str(_OURS.parent)], "search."):
            loaded = importlib.import_module(module.name)
            if not Path(loaded.__file__ or "").resolve().is_relative_to(_OURS.parent):
                raise ImportError(f"{loaded.__file__} hides aquatica's {module.name}; rename yours")
    finally:
        del sys.modules["search"]
        if current and Path(current.__file__ or "").resolve() != _OURS:
            sys.modules["search"] = current
