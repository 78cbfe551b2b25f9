"""The page uses nothing that Safari 15.4, Chrome 108 or Firefox 101 lacks."""

import re
from pathlib import Path

import pytest

import aquatica.web

STATIC = Path(aquatica.web.__file__).with_name("static")
TOO_NEW = {
    "js": r"""
        \.(toSorted|toReversed|toSpliced|with|findLast|findLastIndex|groupBy|fromAsync
          |withResolvers|union|intersection|difference|isSubsetOf|isWellFormed|canParse|requestSubmit
          |showPopover|checkVisibility|startViewTransition)\(
        | \.(inert|aria[A-Z]\w+)\b | AbortSignal\.(any|timeout) | requestIdleCallback
        | \.(keys|values|entries)\(\)\.(map|filter|some|find|reduce|toArray)
        | \(\?<[=!] | :has\( | \bstatic\ \{
    """,
    "css": r"""
        :has\( | color-mix\( | light-dark\( | @container | @scope | @starting-style | @property
        | \bsubgrid\b | \d(cq[whib]|lh)\b | ^\s*& | @media[^{]*[<>]
    """,
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_no_file_needs_a_newer_browser(kind):
    files = list(STATIC.rglob(f"*.{kind}"))
    pattern = re.compile(TOO_NEW[kind], re.VERBOSE | re.MULTILINE)
    found = {path.name: pattern.search(path.read_text("utf-8")) for path in files}
    assert files
    assert not {name: use[0] for name, use in found.items() if use}
