"""Build the C++ search, drive it, and check that it plays by the engine's rules."""

import os
import random
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aquatica.cards.model import Bonus, CardSet, Habitat, Kind, Timing
from aquatica.engine.layout import VERBS
from aquatica.game import Game, Move, Step

COMPILER = shutil.which(os.environ.get("CXX", "c++"))
FLAGS = ("-O3", "-march=native", "-fno-math-errno", "-std=c++20")
_MAX_CARDS = 128


class CppProgram:
    """A running copy of ismcts.cpp. It knows the default house rules only."""

    def __init__(self, process: "subprocess.Popen[str]", cards: CardSet) -> None:
        assert process.stdin and process.stdout
        self._input, self._output, self.cards = process.stdin, process.stdout, cards
        self._numbers = {card.id: number for number, card in enumerate(cards)}
        for number, card in enumerate(cards):
            self._tell(
                *("card", number, list(Kind).index(card.kind), card.tier),
                [*Habitat, None].index(card.habitat),
                *(card.cost, card.level, card.play_cost, card.points, card.bonus),
                list(Bonus).index(card.bonus_per) if card.bonus_per else 0,
                *(int(card.discard_symbol), card.ability or "none", card.amount),
                *(card.ability_cost, card.ability_level),
                *(int(card.ability.on_play), int(card.ability.timing is Timing.AUTOMATIC)),
            )

    def open(self, game: Game) -> None:
        """Deal and replay `game`."""
        start = game.rewound(0)
        hands = [start.view(seat).hand for seat in range(1, game.players + 1)]
        dealt = [card for group in (*hands, *start.view().columns) for card in group]
        self._tell("deal", game.players, *(self._numbers[card] for card in dealt))
        for step in game.history:
            self.push(step)

    def push(self, step: Step) -> None:
        self._tell("move", self._code(step.move), self._numbers.get(step.revealed or "", -1))

    def agrees_with(self, game: Game) -> bool:
        """Whether it has the same scores and legal moves."""
        answer = [int(word) for word in self._ask("show")]
        scores, moves = answer[: game.players], sorted(answer[game.players :])
        return scores == list(game.scores) and moves == sorted(map(self._code, game.legal_moves))

    def play_random_games(self, games: int, seed: int) -> tuple[float, int]:
        """The CPU-seconds taken, and the moves made."""
        seconds, moves = self._ask("games", games, seed)
        return float(seconds), int(moves)

    def search(self, game: Game, iterations: int, seed: int) -> tuple[float, dict[Move, int]]:
        """The CPU-seconds taken, and the visits of each legal move."""
        self.open(game)
        seconds, *words = self._ask("search", iterations, seed)
        visits = dict(zip(map(int, words[::2]), map(int, words[1::2]), strict=True))
        return float(seconds), {move: visits.get(self._code(move), 0) for move in game.legal_moves}

    def _code(self, move: Move) -> int:
        argument = self._numbers[move.card] if move.card else move.tier or 0
        return _MAX_CARDS * VERBS.index(move.verb) + argument

    def _tell(self, *words: object) -> None:
        print(*words, file=self._input)

    def _ask(self, *words: object) -> list[str]:
        self._tell(*words)
        self._input.flush()
        return self._output.readline().split()


@contextmanager
def cpp_program(cards: CardSet) -> Iterator[CppProgram]:
    if COMPILER is None:
        raise FileNotFoundError("no C++ compiler was found; name one in the variable CXX")
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(__file__).with_name("ismcts.cpp"), Path(folder, "ismcts.exe")
        subprocess.run([COMPILER, *FLAGS, source, "-o", program], check=True)
        pipe = subprocess.PIPE
        with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True) as process:
            yield CppProgram(process, cards)


def first_disagreement(program: CppProgram, games: int, seed: int) -> Game | None:
    """Play random games of 2 to 4 seats on both programs, comparing them after every move."""
    rng = random.Random(seed)
    for number in range(games):
        game = Game(2 + number % 3, cards=program.cards, seed=rng.getrandbits(62))
        program.open(game)
        while not game.over:
            program.push(game.push(rng.choice(game.legal_moves)))
            if not program.agrees_with(game):
                return game
    return None
