"""Endgames: positions with a proven win, which a natural turn gives away."""

from collections.abc import Iterator
from statistics import fmean

from aquatica.analysis.kinds import is_race, stage_of
from aquatica.analysis.proofs import MAX_ROUNDS, Prover
from aquatica.arena.match.net_match import history_of
from aquatica.arena.moves.candidates import as_turns, likely_lines
from aquatica.arena.moves.lines import Line, step
from aquatica.arena.moves.rating import ENDGAME_PROOF_WORK, RolloutPlayer
from aquatica.arena.moves.suite import GZIP, MAX_BYTES, Suite, SuiteError, SuiteGame, unpack_suite
from aquatica.arena.moves.values import SuitePosition, SuiteTurn
from aquatica.engine import Position, Setup
from aquatica.engine.layout import SPELL
from aquatica.engine.position import load_compiled
from aquatica.files import StrPath, decode, read_bytes, source_name
from aquatica.game import Game
from aquatica.game.codes import card_ids
from aquatica.game.opening import Opening
from aquatica.game.reader import read_games
from aquatica.game.writer import write_record
from aquatica.training.net_games import NetGame, play_net_games
from search.jit import seed_from

_NATURAL_TURNS = 3
"""The net's favourites. One of them must give the win away."""
_CLEAR_LOSS = 0.05
_TRIAL_ROLLOUTS = range(-64, 0)
"""Apart from those that rate a turn."""
_NOTE = "chances"


def find_endgame(setup: Setup, player: RolloutPlayer, number: int) -> SuiteGame | None:
    """The earliest in the last rounds of a numbered game between nets."""
    load_compiled()
    seed = seed_from(player.seed, "endgames")
    [game] = play_net_games(setup, player.weights, range(number, number + 1), seed)
    for turn_number, entry, view in list(_turn_starts(game))[-MAX_ROUNDS * setup.players :]:
        if not is_race(view) or not (win := _winning_line(view)):
            continue
        natural = likely_lines(player.weights, view)[:_NATURAL_TURNS]
        tried = (player.results(view, line, _TRIAL_ROLLOUTS) for line in natural if line != win)
        if any(fmean(results) < 1 - _CLEAR_LOSS for results in tried):
            turns = as_turns(view, [win, *natural])
            turns[0].proven = 1.0
            position = SuitePosition(entry, turn_number, stage_of(view), turns)
            return SuiteGame(_log(game, entry), ["net"] * setup.players, "test", [position])
    return None


def _turn_starts(game: NetGame) -> Iterator[tuple[int, int, Position]]:
    """Each turn's number, how many moves come before it, and its mover's view."""
    position, number, last_seat = game.deal.copy(), 0, -1
    for entry, (seat, move, card) in enumerate(game.steps.tolist()):
        if seat != last_seat:
            number, last_seat = number + 1, seat
            yield number, entry, position.concealed(seat)
        position.apply(move, card)


def _log(game: NetGame, moves: int) -> str:
    """The log of the seat that is to move after so many moves."""
    setup, deal = game.deal.setup, game.deal
    hands = tuple(card_ids(setup, deal.player(seat)["hand"]) for seat in range(setup.players))
    face_up, of_tier = deal.state["face_up"][:SPELL], deal.rules["of_tier"]
    columns = tuple(card_ids(setup, face_up & of_tier[tier]) for tier in (1, 2, 3))
    record = write_record(setup, None, Opening(hands, columns), history_of(game)[:moves])
    return Game.from_record(record).view().log()


def _winning_line(position: Position) -> Line | None:
    """A turn after which a win is proven, but not one that wins at once: those are too easy."""
    line, ends = Line(), False
    while not ends:
        moves, prover = position.legal_moves(), Prover(position)
        prover.first_round(moves, 0)
        if any(proof.wins for proof in prover.found.values()):
            return None
        prover.later_rounds(moves, True, ENDGAME_PROOF_WORK)
        wins = [move for move, proof in prover.found.items() if proof.wins]
        if not wins:
            return None
        line += (wins[0],)
        position, ends = step(position, wins[0])
    return line


def load_endgames(path: StrPath) -> Suite:
    """A suite of endgames; or records that each have a note with every legal move's chance."""
    source, data = source_name(path), read_bytes(path, MAX_BYTES)
    if not data.startswith(GZIP):
        games = list(_solved_games(decode(data, source), source))
        return Suite("aquatica suite 1", of_endgames=True, seed=0, rounds=0, games=games)
    suite = unpack_suite(data, source)
    if not suite.of_endgames:
        raise SuiteError(f"{source} holds no endgames: it is for `bench moves --suite`")
    return suite


def _solved_games(text: str, source: str) -> Iterator[SuiteGame]:
    for number, game in enumerate(read_games(Game, text, None, source), 1):
        entries = (entry.strip().partition(":") for entry in game.notes.get(_NOTE, "").split(","))
        noted = {move: chance for move, _, chance in entries}
        try:
            chances = {move: float(noted[move]) for move in map(str, game.legal_moves)}
        except (KeyError, ValueError):
            chances = {}
        if not chances or not all(0 <= chance <= 1 for chance in chances.values()):
            raise SuiteError(
                f"{source}, game {number}: an endgame is a record with a note {_NOTE!r} that "
                "gives each legal move a chance from 0 to 1"
            )
        turns = [SuiteTurn(move, proven=chance) for move, chance in chances.items()]
        position = SuitePosition(len(game.entries), 1, stage_of(game.position), turns)
        yield SuiteGame(game.record(), [], "test", [position], effort=1)
