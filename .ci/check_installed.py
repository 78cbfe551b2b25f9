"""Use an installed wheel as a newcomer would. Run it with that installation's Python."""

import json
import subprocess
import sys
from pathlib import Path

import aquatica


def run(*args: str, typed: str = "") -> str:
    print("aquatica-ai", *args, flush=True)
    command = [str(Path(sys.executable).with_name("aquatica-ai")), *args]
    return subprocess.run(
        command, input=typed, stdout=subprocess.PIPE, encoding="utf-8", check=True, timeout=300
    ).stdout


def check_files(checkout: Path) -> None:
    """Card sets, nets, translations and the web page are easy to leave out of a wheel."""
    site = Path(aquatica.__file__).parents[1]
    assert site != checkout, "this is the checkout, not an installed copy"
    missing = [
        name
        for package in ("aquatica", "search")
        for path in (checkout / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
        if not (site / (name := path.relative_to(checkout))).exists()
    ]
    assert not missing, f"not in the wheel: {missing}"


def check_commands() -> None:
    assert "aquatica-ai" in run("--version")
    assert run("rules") != run("rules", "--lang", "fa")
    assert len(run("cards", "--csv").splitlines()) == 103
    assert "</html>" in run("cards", "--print", "-")

    run("play", "--seed", "1", "--bot", "greedy", "--save", "game.txt", typed="1\n" * 2000)
    assert aquatica.Game.load("game.txt").over

    game = aquatica.Game(seed=1)
    legal = [str(move) for move in game.legal_moves]
    assert json.loads(run("suggest", "-", "--json", typed=game.record()))["best"] in legal
    answer = run("engine", typed=game.record() + "go iterations 50\n").splitlines()[-1]
    assert answer.removeprefix("move ") in legal

    match = json.loads(run("match", "greedy", "random", "--games", "4", "--seed", "1", "--json"))
    assert [bot["spec"] for bot in match["bots"]] == ["greedy", "random"]


if __name__ == "__main__":
    check_files(Path(sys.argv[1]))
    check_commands()
