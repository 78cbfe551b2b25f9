"""The self-play of a balance study. Games between plain nets run wholly in compiled code."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TypeGuard

from aquatica.arena.balance.summary import Summary, summarise
from aquatica.arena.match.games import Match, MatchError, finish_game
from aquatica.arena.match.net_match import history_of
from aquatica.bots import Bot
from aquatica.bots.net import NetBot
from aquatica.game.codes import card_ids
from aquatica.game.state import score_sheet_of
from aquatica.training.net_games import NetGame, play_net_games
from aquatica.workers import Workers

_DEALS_A_TASK = 4
_COMPILED_DEALS_A_TASK = 200


def self_play(match: Match, deals: int, workers: Workers) -> Iterator[Summary]:
    """One game on each deal. Both of the match's specs are the same."""
    size = _COMPILED_DEALS_A_TASK if _is_plain(match.bots[0]) else _DEALS_A_TASK
    if _is_plain(match.bots[0]) and workers.slots > 1:
        _summaries(match, range(1))  # Compiles here once, and not on every worker.
    tasks = (range(first, min(first + size, deals)) for first in range(0, deals, size))
    for summaries in workers.map(partial(_summaries, match), tasks):
        yield from summaries


def _summaries(match: Match, deals: range) -> list[Summary]:
    match.prepare()
    setup, bot = match.setup, match.bots[0]
    if _is_plain(bot):
        return list(
            map(_summarise_net_game, play_net_games(setup, bot.nets[setup], deals, match.seed))
        )
    return [_summarise_game(match, deal * match.players) for deal in deals]


def _is_plain(bot: Bot) -> TypeGuard[NetBot]:
    """`net`, with no setting but its weights."""
    return isinstance(bot, NetBot) and bool(re.fullmatch("net(:weights=[^,]*)?", bot.spec))


def _summarise_game(match: Match, number: int) -> Summary:
    game = match.deal(number)
    hands = [game.view(seat).hand for seat in range(1, game.players + 1)]
    if cause := finish_game(match, number, game).cause:
        raise MatchError(f"{match.specs[0]} could not finish a game: it {cause}")
    sheets = [game.score_sheet(seat) for seat in range(1, game.players + 1)]
    return summarise(game.cards, hands, game.history, sheets, str(game.ending))


def _summarise_net_game(game: NetGame) -> Summary:
    setup, seats = game.end.setup, range(game.end.setup.players)
    hands = [card_ids(setup, game.deal.player(seat)["hand"]) for seat in seats]
    sheets = [score_sheet_of(game.end, seat) for seat in seats]
    return summarise(setup.cards, hands, history_of(game), sheets, str(game.end.ending))
