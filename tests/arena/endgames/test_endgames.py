import json
import random
from functools import partial
from itertools import chain, combinations, islice, product
from pathlib import Path
from statistics import fmean

import pytest
from click.testing import CliRunner

from aquatica.arena.endgames.generate import CLEAR_LOSS, EFFORT, find_endgames, greedy_move
from aquatica.arena.endgames.generate import most_points_now as most_points
from aquatica.arena.endgames.solver import Solver, UnsolvedError
from aquatica.arena.endgames.suite import load_endgames
from aquatica.cards import load_cards
from aquatica.cli.main import cli
from aquatica.engine import layout
from aquatica.game import Game
from aquatica.game.codes import decode_move, encode_move
from aquatica.game.reader import read_games
from benchmarks.baselines.python import plain_copy
from tests.sizes import INTERPRETED, size

HIDDEN_THREATS = Path(__file__).parents[2] / "data" / "hidden-threats.txt"

compiled_only = pytest.mark.skipif(INTERPRETED, reason="it makes millions of moves")


@pytest.fixture(scope="module")
def endgames():
    return load_endgames()


@pytest.fixture(scope="module")
def smallest(endgames):
    """Some of those that take little effort to prove."""

    def is_small(endgame):
        try:
            return Solver(endgame.game.view().position, size(500_000, 40_000)).chances()
        except UnsolvedError:
            return False

    def ready_corals(endgame):
        return sum(seat.ready for seat in endgame.game.view().seats)

    likeliest_first = sorted(endgames, key=ready_corals) if INTERPRETED else endgames
    found = list(islice(filter(is_small, likeliest_first), size(25, 1)))
    assert found
    return found


@pytest.fixture
def few(endgames, tmp_path):
    path = tmp_path / "few.txt"
    path.write_text("".join(endgame.record() for endgame in endgames[:4]), encoding="utf-8")
    return path


def bench(*args):
    return CliRunner().invoke(cli, ["bench", "endgames", "--jobs", "1", *map(str, args)])


def test_every_position_of_the_suite_is_a_different_trap(endgames):
    assert len({endgame.game.position.states.tobytes() for endgame in endgames}) == 200
    for endgame in endgames:
        view, setup = endgame.game.view().position, endgame.game.setup
        assert setup.cards.fingerprint == load_cards("standard-2").fingerprint
        assert not any(0 < endgame.loss(move) < CLEAR_LOSS for move in endgame.chances)
        obvious = (choose(view) for choose in (most_points, greedy_move))
        assert INTERPRETED or any(endgame.loss(decode_move(setup, move)) for move in obvious)


def test_the_stored_chances_are_the_solvers(smallest):
    for endgame in smallest:
        chances = Solver(endgame.game.view().position, EFFORT).chances()
        setup = endgame.game.setup
        assert {decode_move(setup, move): one for move, one in chances.items()} == endgame.chances


def is_proved(view, move):
    """Another move may be far harder to judge than the one that wins."""
    try:
        return Solver(view, 4 * EFFORT).floor(move) == 1
    except UnsolvedError:
        return False


def play_out(endgame, move, prover, rng):
    """In a fresh deal, `prover` follows its floors and the other seat plays at random."""
    world = endgame.game.view().position.redealt(rng.getrandbits(63))
    world.apply(encode_move(world.setup, move), layout.AT_RANDOM)
    while not world.over:
        moves = world.legal_moves()
        rng.shuffle(moves)
        if world.seat == prover:
            moves = filter(partial(is_proved, world.concealed(prover)), moves)
        world.apply(next(iter(moves)), layout.AT_RANDOM)
    return world.score(prover) - world.score(1 - prover)


@compiled_only
def test_a_sure_win_is_won_and_a_sure_loss_is_lost_in_any_deal(smallest):
    rng, proved = random.Random(0), set()
    for endgame in smallest:
        seat = endgame.game.mover - 1
        for chance, prover in ((1, seat), (0, 1 - seat)):
            moves = [move for move, one in endgame.chances.items() if one == chance]
            for move in rng.choices(moves, k=2) if moves else ():
                assert play_out(endgame, move, prover, rng) > 0
                proved.add(chance)
    assert proved == {0, 1}


def best_finish(plain, seat):
    """By the plain rules, with nothing pruned: the most that `seat` gets by ending the game now."""
    if plain.ending:
        return (seat in plain.winners()) / len(plain.winners())
    best = 0
    for move in plain.legal_moves() if plain.mover == seat else ():
        after = plain.copy()
        after.apply(move, min)
        if (best := max(best, best_finish(after, seat))) == 1:
            break
    return best


def every_deal(game, view):
    """The plain game, with each hand that the mover may hold as far as `view` can tell."""
    rival, plain = view.seats[game.mover - 1], plain_copy(game)
    for parts in product(*map(combinations, view.unseen, rival.hidden)):
        deal, hidden = plain.copy(), list(chain(*parts))
        deal.players[deal.mover].hand = [*rival.known, *hidden]
        for tier, cards in enumerate(view.unseen, 1):
            deal.piles[tier] = [card for card in cards if card not in hidden]
        yield deal


def test_a_ceiling_is_the_mean_over_every_deal_by_the_plain_rules():
    for game in read_games(Game, HIDDEN_THREATS.read_text(encoding="utf-8")):
        seat, before = 3 - game.mover, game.copy()
        last_move = encode_move(game.setup, before.pop().move)
        ceiling = Solver(before.view().position, EFFORT).ceiling(last_move)
        shares = [best_finish(deal, deal.mover) for deal in every_deal(game, game.view(seat))]
        assert len(set(shares)) > 1
        assert ceiling == pytest.approx(1 - fmean(shares))


def test_an_open_game_is_not_passed_off_as_solved(draft):
    view = Game(cards=draft, seed=0).view().position
    with pytest.raises(UnsolvedError, match="effort"):
        Solver(view, 1000).chances()
    if not INTERPRETED:
        with pytest.raises(UnsolvedError, match="horizon"):
            Solver(view, 20 * EFFORT).chances()


@compiled_only
def test_the_generator_finds_a_trap():
    endgame = next(find_endgames(load_cards("standard-2"), seed=0))
    view = endgame.game.view().position
    obvious = (decode_move(view.setup, choose(view)) for choose in (most_points, greedy_move))
    assert max(map(endgame.loss, obvious)) >= CLEAR_LOSS


def test_bench_reports_the_share_solved_and_the_chance_lost(endgames, few):
    [bot] = json.loads(bench("--positions", few, "--bot", "random", "--json").stdout)["bots"]
    losses = [
        endgames[miss["position"] - 1].loss(endgames[0].game.parse_move(miss["played"]))
        for miss in bot["misses"]
    ]
    assert losses
    assert (bot["positions"], bot["solved"]) == (4, 1 - len(losses) / 4)
    assert bot["chance_lost"] == pytest.approx(sum(losses) / 4, abs=1e-5)
    assert "Missed by random" in bench("--positions", few, "--bot", "random", "--misses").stdout


@pytest.mark.parametrize(("old", "new"), [("chances", "odds"), (": 0", ": 7"), (": 0", ": nan")])
def test_a_position_without_its_chances_is_refused(few, old, new):
    few.write_text(few.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    result = bench("--positions", few)
    assert result.exit_code == 2
    assert "few.txt, game " in result.stderr
