"""The tasks of a balance study. Games between plain nets run wholly in compiled code."""

from statistics import fmean
from typing import TypeGuard

from aquatica.arena.balance.summary import Summary, summarise
from aquatica.arena.match.games import Match, MatchError, play_game, play_out
from aquatica.arena.match.standings import deal_share
from aquatica.bots import Bot
from aquatica.bots.net import NetBot
from aquatica.bots.plans import PlanBot, plan_bias
from aquatica.game import Step
from aquatica.game.codes import card_ids, codes_of
from aquatica.game.state import score_sheet_of
from aquatica.training.net_games import NetGame, play_net_games


def is_compiled(match: Match) -> bool:
    first, rival = match.bots
    return _is_plain(rival) and (_is_plain(first) or isinstance(first, PlanBot))


def self_play(match: Match, deals: range) -> list[Summary]:
    """One game on each deal. Both of the match's specs are the same."""
    match.prepare()
    setup, bot = match.setup, match.bots[0]
    if _is_plain(bot):
        return [
            _summarise_net_game(net_game)
            for net_game in play_net_games(setup, bot.nets[setup], deals, match.seed)
        ]
    return [_summarise_game(match, deal * match.players) for deal in deals]


def duel(match: Match, deals: range) -> list[float]:
    """The first bot's share of each deal, played from every seat."""
    match.prepare()
    setup, seats = match.setup, match.players
    first, rival = match.bots
    series = [range(deal * seats, (deal + 1) * seats) for deal in deals]
    if not (is_compiled(match) and isinstance(first, NetBot) and isinstance(rival, NetBot)):
        return [deal_share([play_game(match, number) for number in games], 0) for games in series]
    bias = plan_bias(setup, first.goal) if isinstance(first, PlanBot) else None
    numbers = range(deals.start * seats, deals.stop * seats)
    net_games = play_net_games(
        setup, rival.nets[setup], numbers, match.seed, first.nets[setup], bias
    )
    wins = [net_game.wins[net_game.challenger or 0] for net_game in net_games]
    return [fmean(wins[start : start + seats]) for start in range(0, len(wins), seats)]


def _is_plain(bot: Bot) -> TypeGuard[NetBot]:
    return type(bot) is NetBot and not (bot.noise or bot.oversight)


def _summarise_game(match: Match, number: int) -> Summary:
    game = match.deal(number)
    hands = [game.view(seat).hand for seat in range(1, game.players + 1)]
    if cause := play_out(match, number, game).cause:
        raise MatchError(f"{match.specs[0]} could not finish a game: it {cause}")
    sheets = [game.score_sheet(seat) for seat in range(1, game.players + 1)]
    return summarise(game.cards, hands, game.history, sheets, str(game.ending))


def _summarise_net_game(net_game: NetGame) -> Summary:
    setup = net_game.end.setup
    moves, cards, seats = codes_of(setup).moves, setup.by_code, range(setup.players)
    history = [
        Step(seat + 1, moves[move], cards[card].id if card in cards else None)
        for seat, move, card in net_game.steps.tolist()
    ]
    hands = [card_ids(setup, net_game.deal.player(seat)["hand"]) for seat in seats]
    sheets = [score_sheet_of(net_game.end, seat) for seat in seats]
    return summarise(setup.cards, hands, history, sheets, str(net_game.end.ending))
