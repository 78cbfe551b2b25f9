"""Measure what each house rule does to a two-player game, as the table in docs/cards.md.

    python -m benchmarks.house_rules

Any other options, such as --minutes, --games and --cards, are passed on to `aquatica-ai balance`,
which trains and keeps a net for each rule that has none.
"""

import json
import subprocess
import sys

from aquatica.cards import RULE_VALUES
from benchmarks.markdown import markdown

ENDINGS = ("level", "tier3", "spells", "stalled")


def measure(rule: str, options: list[str]) -> list[str]:
    command = [sys.executable, "-m", "aquatica", "balance", "--json", "--players", "2"]
    command += ["--skill-games", "0", "--seed", "1", "--rule", rule, *options]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    first = report["seats"][0]
    return [
        f"`{rule}`",
        f"{first['win_share']:.0%} ({first['win_share_low']:.0%} to {first['win_share_high']:.0%})",
        f"{report['turns']:.1f}",
        f"{report['actions']['buy']['share']:.0%}",
        *(f"{report['endings'][ending]['share']:.0%}" for ending in ENDINGS),
    ]


def main(options: list[str]) -> None:
    if {"-h", "--help"} & set(options):
        print(__doc__)
        return
    rules = [f"{name}={values[1]}" for name, values in RULE_VALUES.items() if name != "head-start"]
    heading = ["house rule", "first seat wins", "turns a player", "buys"]
    heading += [f"ends by `{ending}`" for ending in ENDINGS]
    print(markdown([heading, *(measure(rule, options) for rule in rules)]))


if __name__ == "__main__":
    main(sys.argv[1:])
