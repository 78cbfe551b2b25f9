"""The findings of the fairness checks."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from aquatica.cli.screen.console import hanging, heading, plain
from aquatica.coach.wording import percent, signed_percent
from aquatica.game import Game
from aquatica.session.fairness import BotCheck, Fairness
from aquatica.text.i18n import _


def fairness_page(found: Fairness, game: Game, names: Sequence[str]) -> Group:
    parts: list[RenderableType] = []
    for bot in found.bots:
        parts += [heading(names[bot.seat - 1]), hanging(*_findings(bot, game))]
    shuffle = {
        True: _("Every card came in the order of one shuffle, fixed before the first move."),
        False: _("The cards did not come in the order that the record's seed fixes."),
        None: _("The record has no seed for its deal, so its shuffle cannot be replayed."),
    }[found.follows_shuffle]
    verdict = _("No sign of cheating.") if found.fair else _("A check has failed.")
    parts += [heading(_("The shuffle")), hanging(_row(found.follows_shuffle, shuffle))]
    return Group(*parts, plain(verdict, "heading"))


def _findings(bot: BotCheck, game: Game) -> Iterator[tuple[Text, Text]]:
    if bot.changes:
        first = next((one for one in bot.changes if one.move != one.other_move), bot.changes[0])
        message = _(
            "Hidden cards changed the answer of {bot} at {changed} of {decisions} decisions. In "
            "round {round} it chose {move} with the true cards, and {other} with others."
        )
        round_ = game.round_at(first.entry)
        details = {"round": round_, "move": first.move, "other": first.other_move}
        text = message.format(
            bot=bot.spec, changed=len(bot.changes), decisions=bot.decisions, **details
        )
    else:
        message = _(
            "At {decisions} decisions, {deals} other deals of the hidden cards changed neither "
            "the move of {bot} nor its rating of any move."
        )
        text = message.format(bot=bot.spec, decisions=bot.decisions, deals=bot.deals)
    yield _row(not bot.changes if bot.deals else None, text)

    if bot.repeated is None:
        yield _row(None, _("It thinks by the clock, so it was asked with a fixed effort instead."))
    elif bot.repeated == bot.decisions:
        yield _row(
            True if bot.decisions else None,
            _("Asked again, it makes every move that it made in the game."),
        )
    else:
        message = _(
            "Asked again, it makes {repeated} of the {decisions} moves in the game. Another bot, "
            "version or net may have played them, or a match, in which bots get other seeds."
        )
        yield _row(None, message.format(repeated=bot.repeated, decisions=bot.decisions))

    message = _(
        "The cards moved its chance to win by {luck}. In about two games of three, luck stays "
        "within {deviation} either way."
    )
    luck = message.format(luck=signed_percent(bot.luck), deviation=percent(bot.luck_deviation))
    yield _row(bot.luck_is_usual, luck)


def _row(passed: bool | None, text: str) -> tuple[Text, Text]:
    signs = {True: (_("ok"), "good"), False: (_("FAILED"), "bad"), None: (_("note"), "faint")}
    return plain(*signs[passed]), plain(text)
