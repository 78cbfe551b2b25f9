"""A match between two nets that is played wholly in compiled code, where thousands are needed."""

from collections.abc import Sequence
from dataclasses import dataclass

from aquatica.arena.match.games import GameResult, Match
from aquatica.game import Step
from aquatica.game.codes import codes_of
from aquatica.net.weights import Weights
from aquatica.training.net_games import NetGame, play_net_games
from search.net.vectors import Floats


@dataclass(frozen=True, kw_only=True)
class NetMatch(Match):
    """`first`, with `bias` on its moves, at a table of `rival`. The specs are only their names.

    Its games are neither timed nor recorded.
    """

    first: Weights
    rival: Weights
    bias: Floats | None = None

    def prepare(self) -> None:
        self.play([0])

    def play(self, numbers: Sequence[int], keep_records: bool = False) -> list[GameResult]:
        span, seats = range(min(numbers), max(numbers) + 1), range(self.players)
        games = play_net_games(self.setup, self.rival, span, self.seed, self.first, self.bias)
        return [
            GameResult(
                number=number,
                bots=self.seating(number),
                scores=tuple(map(game.end.score, seats)),
                wins=game.wins,
                ending=str(game.end.ending),
                choices=(0,) * self.players,
                seconds=(0.0,) * self.players,
            )
            for number, game in zip(span, games, strict=True)
            if number in numbers
        ]


def history_of(game: NetGame) -> list[Step]:
    moves, cards = codes_of(game.end.setup).moves, game.end.setup.by_code
    return [
        Step(seat + 1, moves[move], cards[card].id if card in cards else None)
        for seat, move, card in game.steps.tolist()
    ]
