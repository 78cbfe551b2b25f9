import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_guides_game_runs_as_a_script(tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/search.md").read_text("utf-8"), re.S)
    script = tmp_path / "stones.py"
    script.write_text(code)
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert re.fullmatch(r"Take [23], and win \d\d% of the time\.\n", ran.stdout), ran.stderr
    assert ran.returncode == 0, ran.stderr
