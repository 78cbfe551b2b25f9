"""`aquatica-ai rules`: how to play."""

import click

from aquatica.cards import HouseRules
from aquatica.cli.options import examples, rule_option, seed_option


@click.command(epilog=examples("rules", "rules turn --rule refill=face-up"))
@click.argument("topic", required=False)
@rule_option
@seed_option
def rules(topic: str | None, rules: HouseRules, seed: int) -> None:
    """Explain how to play.

    TOPIC is goal, turn, actions, cards, ending, house, strategy, or a move such as swap.
    """
    from aquatica.cli.screen.console import make_console
    from aquatica.cli.screen.rulebook import rules_page

    make_console().print(rules_page(rules, topic))
