import re
from pathlib import Path

TESTS = Path(__file__).parent


def test_every_test_that_the_trust_page_names_exists():
    page = (TESTS.parent / "docs" / "trust.md").read_text(encoding="utf-8")
    code = "".join(path.read_text(encoding="utf-8") for path in TESTS.rglob("test_*.py"))
    named = set(re.findall(r"`(test_\w+)`", page))
    assert named
    assert named - set(re.findall(r"def (test_\w+)", code)) == set()
