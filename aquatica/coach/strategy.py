"""How to play the standard set well. `benchmarks/strategy.py` measures the figures."""

from aquatica.text.i18n import _


def strategy_points() -> tuple[str, ...]:
    advice = (
        _(
            "Build. Buildings bring corals, points and room for a sixth creature. With none, "
            "the bot wins {wins}%."
        ).format(wins=0.3),
        _(
            "Change piles as your level rises. Drawing only from pile 1 wins {first}%, only "
            "from pile 2 {second}%, and only from pile 3 {third}%."
        ).format(first=2, second=25, third=5),
        _(
            "Be the one who can end the game: get a building that makes room for a sixth "
            "creature. Never playing one wins {wins}%."
        ).format(wins=21),
        _("But end it only when you lead. Rushing to level 6 in every game wins {wins}%.").format(
            wins=31
        ),
        _("Spend spare corals on spells, which cost no turn. Never casting wins {wins}%.").format(
            wins=24
        ),
        _("Buy when a face-up card is worth a turn to you. Never buying wins {wins}%.").format(
            wins=39
        ),
        _(
            "Let the deal choose your habitat. Collecting the reef in every game wins {wins}%."
        ).format(wins=22),
    )
    method = _(
        "These are for two players and the standard cards. Each figure is what the bot wins "
        "against itself with one bad habit, over 4,000 games, give or take 1. Even is 50%."
    )
    return (*advice, method)
