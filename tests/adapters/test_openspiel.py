import copy
import pickle
import random
from collections import Counter

import pytest

pyspiel = pytest.importorskip("pyspiel")

from aquatica.adapters.encoding import ActionError  # noqa: E402
from aquatica.adapters.openspiel import NAME, AquaticaBot  # noqa: E402
from aquatica.game import Game  # noqa: E402
from tests.sizes import size  # noqa: E402


def played(settings, seed, until=lambda state: False, prefer=()):
    state, rng = pyspiel.load_game(NAME, settings).new_initial_state(), random.Random(seed)
    while not state.is_terminal() and (state.is_chance_node() or not until(state)):
        actions = state.legal_actions()
        liked = [one for one in actions if state.action_to_string(one).startswith(prefer)]
        state.apply_action(rng.choice(liked or actions))
    return state


def after(moves):
    return lambda state: len(state.history()) >= moves


@pytest.mark.parametrize(
    ("settings", "serialize"),
    [("cards=draft", False), ("players=4,rules=level:creatures+1 recover:free,cards=draft", True)],
)
def test_passes_the_random_simulation_test(settings, serialize):
    game = pyspiel.load_game(f"{NAME}({settings})")
    pyspiel.random_sim_test(game, num_sims=1, serialize=serialize, verbose=False)


def test_a_state_prints_as_its_record_and_pays_the_winner():
    state = played({"players": 3}, seed=0)
    game = Game.from_record(str(state))
    assert state.returns() == [1 if (seat,) == game.winners else -0.5 for seat in (1, 2, 3)]


def test_an_information_state_is_the_seats_log():
    state = played({"players": 3, "rules": "full-zone:blocked"}, 0, after(150))
    game = Game.from_record(str(state))
    for seat in range(3):
        log = Game.from_record(state.information_state_string(seat))
        assert log.view().log() == game.view(seat + 1).log()
        assert "?" in state.information_state_string(seat)


def test_a_chance_node_offers_the_pile_and_nothing_else():
    state = played(
        {}, 0, lambda state: state.action_to_string(state.legal_actions()[0]) == "draw 1"
    )
    game = Game.from_record(str(state))
    state.apply_action(state.string_to_action("draw 1"))
    pile = set(game.view(1).unseen[0]) & set(game.view(2).unseen[0])
    chances = {state.action_to_string(card): chance for card, chance in state.chance_outcomes()}
    assert chances == dict.fromkeys(pile, 1 / len(pile))


def test_resampling_keeps_the_information_state_and_deals_uniformly():
    state, rng = played({"cards": "draft"}, 1, after(70)), random.Random(0)
    view, held, samples = Game.from_record(str(state)).view(1), Counter(), size(150, 30)
    for _ in range(samples):
        other = state.resample_from_infostate(0, rng.random)
        assert other.information_state_string(0) == state.information_state_string(0)
        held.update(Game.from_record(str(other)).view(2).hand)
    assert any(view.seats[1].hidden)
    for count, cards in zip(view.seats[1].hidden, view.unseen, strict=True):
        expected = samples * count / len(cards)
        assert all(abs(held[card] - expected) <= 4 * expected**0.5 for card in cards)


def test_a_resampled_state_does_not_depend_on_the_hidden_cards():
    state = played({"players": 3}, 2, after(120))
    twin = state.resample_from_infostate(0, lambda: 0.1)
    assert twin.history() != state.history()
    one, other = (each.resample_from_infostate(0, lambda: 0.2) for each in (state, twin))
    assert one.history() == other.history()


def test_resampling_never_gives_a_seat_a_card_that_forbids_its_pass():
    def has_passed(state):
        return "2: pass" in str(state)

    settings, spending = {"cards": "draft", "rules": "recover:free"}, ("pass", "buy", "play", "end")
    state, rng = played(settings, 0, has_passed, prefer=spending), random.Random(0)
    assert has_passed(state)
    others = {str(state.resample_from_infostate(0, rng.random)) for _ in range(size(20, 4))}
    assert len(others) > 1
    for record in others:
        Game.from_record(record)


def test_an_illegal_action_never_reaches_the_engine():
    state = played({}, 0, after(0))
    start = state.get_game().new_initial_state()
    for where, action in (
        (state, state.get_game().actions.action("end")),
        (start, 101),
        (start, 999),
    ):
        before = str(where)
        with pytest.raises(ActionError):
            where.apply_action(action)
        assert str(where) == before


def test_our_bots_play_in_openspiel():
    state = played({}, 0, after(40))
    game, bot = Game.from_record(str(state)), AquaticaBot("greedy", seed=3)
    assert state.action_to_string(bot.step(state)) == str(bot.bot.choose(game.view(), 3))


@pytest.mark.parametrize("twin", [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_game_and_a_bot_survive_copying(twin):
    game = twin(pyspiel.load_game(f"{NAME}(players=3,cards=draft)"))
    bot, state = AquaticaBot("random", 4), game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.chance_outcomes()[0][0])
    assert (game.num_players(), game.setup.cards.name) == (3, "draft")
    assert twin(bot).step(state) == bot.step(state)


def test_an_observation_type_that_is_lacking_gives_none():
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game(NAME)
    public = pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.NONE)
    assert make_observation(game, public) is None
    assert game.make_observer({}) is not None
