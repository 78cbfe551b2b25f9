import pytest

from benchmarks.games.connect_four import CONNECT_FOUR
from search.run import Budget
from search.tree import NODE
from tests.search.games import Search, chance, end, turn
from tests.sizes import size

ITERATIONS = size(4000, 1500)
WON, DRAWN, LOST = end(1, 0), end(0.5, 0.5), end(0, 1)


def nim(stones, seat=0):
    """Take 1 to 3 stones, and win by taking the last. The winner leaves a multiple of 4."""
    if not stones:
        return WON if seat == 1 else LOST
    return turn(seat, {n: nim(stones - n, 1 - seat) for n in range(1, min(3, stones) + 1)})


@pytest.mark.parametrize("stones", [5, 6, 7])
def test_finds_the_winning_move_in_nim(stones):
    best = Search(nim(stones), ITERATIONS).best
    assert best.move == stones % 4
    assert best.win > 0.9


def test_sees_the_one_reply_that_refutes_a_move():
    trap = turn(1, {0: WON, 1: WON, 2: WON, 3: WON, 4: LOST})
    assert Search(turn(0, {0: trap, 1: DRAWN}), ITERATIONS).best.move == 1


def hidden_coin():
    """Call a hidden coin, or settle for 0.7. Calling is worth 1 in each deal, but 0.5 in truth."""
    calls = ({0: WON, 1: LOST}, {0: LOST, 1: WON})
    return chance(*(turn(0, {0: turn(0, call), 1: end(0.7, 0.3)}) for call in calls))


def test_does_not_plan_to_act_on_a_card_that_it_cannot_see():
    assert Search(hidden_coin(), ITERATIONS).best.move == 1


def test_a_search_of_one_deal_does_plan_on_what_it_cannot_see():
    assert Search(hidden_coin(), ITERATIONS, one_deal=7).best.move == 0


def rare_refutation(safe):
    """Move 0 wins, but for a reply that the other seat holds in one deal of four."""
    replies = [{0: WON, 1: WON}] * 2 + [{0: WON, 2: WON}, {1: WON, 3: LOST}]
    return chance(*(turn(0, {0: turn(1, reply), 1: end(safe, 1 - safe)}) for reply in replies))


@pytest.mark.parametrize(("safe", "best"), [(0.6, 0), (0.9, 1)])
def test_a_reply_counts_as_often_as_it_is_held(safe, best):
    found = Search(rare_refutation(safe), ITERATIONS).best
    assert found.move == best
    assert found.win == pytest.approx(max(safe, 0.75), abs=0.04)


def test_a_move_that_is_illegal_in_this_deal_is_never_applied():
    assert Search(rare_refutation(0.6), ITERATIONS).illegal_moves == 0


def test_a_move_is_available_only_in_the_deals_that_allow_it():
    [tree] = Search(rare_refutation(0), ITERATIONS).trees
    risky = next(node for node in tree.children(0) if tree.nodes[node]["move"] == 0)
    shares = {
        int(tree.nodes[node]["move"]): tree.nodes[node]["available"] / tree.nodes[risky]["visits"]
        for node in tree.children(risky)
    }
    assert shares == pytest.approx({0: 0.75, 1: 0.75, 2: 0.25, 3: 0.25}, abs=0.05)


@pytest.mark.parametrize(("seats", "other"), [(3, 1), (3, 2), (4, 1), (4, 2), (4, 3)])
@pytest.mark.parametrize("suits_us", [True, False])
def test_each_seat_plays_for_itself_and_neither_for_nor_against_the_searcher(
    seats, other, suits_us
):
    def shares(ours, theirs):
        rest = (1 - ours - theirs) / (seats - 2)
        return end(*({0: ours, other: theirs}.get(seat, rest) for seat in range(seats)))

    theirs = {0: shares(0.5 * suits_us, 0.5), 1: shares(0.5 * (not suits_us), 0)}
    game = turn(0, {0: turn(other, theirs), 1: shares(0.25, 0.25)})
    assert Search(game, ITERATIONS).best.move == (0 if suits_us else 1)


def test_one_move_by_two_seats_is_two_nodes():
    by_us, by_them = turn(0, {0: WON, 1: LOST}), turn(1, {0: WON, 1: LOST})
    [tree] = Search(turn(0, {0: chance(by_us, by_them)}), ITERATIONS).trees
    nodes = tree.nodes[list(tree.children(next(tree.children(0))))]
    favourites = nodes[nodes["visits"] > ITERATIONS / 4]
    assert sorted(favourites[["seat", "move"]].tolist()) == [(0, 0), (1, 1)]


@pytest.mark.parametrize("wins", [(1, 0), (0, 1)])
def test_a_decided_game_is_played_for_the_margin(wins):
    ends = {move: end(*wins, margins=(lead, -lead)) for move, lead in enumerate((2, 20, 8))}
    assert Search(turn(0, ends), ITERATIONS, margin_weight=0.2).best.move == 1


def test_a_margin_never_outweighs_a_win():
    ends = {0: end(0.5, 0.5, margins=(500, 0)), 1: end(1, 0, margins=(-500, 0))}
    assert Search(turn(0, ends), ITERATIONS, margin_weight=0.2).best.move == 1


def test_a_full_tree_goes_on_searching():
    odds = {
        move: turn(1, {0: chance(*[WON] * move, LOST), 1: chance(*[WON] * move, LOST)})
        for move in (1, 5)
    }
    found = Search(turn(0, odds), ITERATIONS, nodes=4)
    assert found.trees[0].control["used"] == 4
    assert sum(estimate.visits for estimate in found.estimates) == ITERATIONS
    assert (found.best.move, found.best.win) == (5, pytest.approx(5 / 6, abs=0.04))


def test_the_trees_share_the_memory_cap():
    trees = Search(nim(5), 10, threads=3, memory=1 << 20).trees
    assert 0.99 < sum(tree.nodes.nbytes for tree in trees) / (1 << 20) <= 1
    assert NODE.itemsize <= 32


@pytest.mark.parametrize("threads", [1, 3])
def test_a_seed_and_an_iteration_budget_fix_the_result(threads):
    first, again, other = (Search(nim(8), 500, seed, threads=threads) for seed in (1, 1, 2))
    assert first.estimates == again.estimates != other.estimates
    assert first.iterations == sum(estimate.visits for estimate in first.estimates) == 500


def test_the_line_follows_the_searchers_moves_until_another_seat_moves():
    answer = turn(1, {6: WON})
    game = turn(0, {1: turn(0, {2: LOST, 3: turn(0, {4: answer, 5: LOST})}), 7: LOST})
    assert Search(game, ITERATIONS).best.line == (1, 3, 4)


def test_two_games_in_one_process_keep_their_own_code():
    game = turn(0, {0: WON, 1: LOST})
    assert [Search(game, 100, misere=misere).best.move for misere in (False, True)] == [0, 1]


@pytest.mark.parametrize(
    ("moves", "best"),
    [
        pytest.param([0, 6, 0, 6, 0, 5], {0}, id="wins at once"),
        pytest.param([3, 0, 3, 0, 3], {3}, id="blocks"),
        pytest.param([2, 2, 3, 3], {1, 4}, id="makes two threats"),
    ],
)
def test_connect_four(moves, best):
    position = CONNECT_FOUR.start([])
    for move in moves:
        CONNECT_FOUR.step(position, move)
    assert CONNECT_FOUR.search(position, Budget(size(5000, 600)), seed=0)[0].move in best
