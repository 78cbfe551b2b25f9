"""Whole games, called out to a table as one seat sees them."""

import random
from itertools import groupby

import pytest

from aquatica.cards import HouseRules
from aquatica.game import Game, Verb
from aquatica.game.writer import opening_lines
from aquatica.session.table import Table
from tests.game.playing import random_game
from tests.random_games import random_setup


def turns_of(game, seat):
    steps = game.view(seat).history
    return [list(turn) for _seat, turn in groupby(steps, key=lambda step: step.seat)]


def line_of(turn):
    return f"{turn[0].seat}: " + ", ".join(map(str, turn))


def dealt(game, seat, path=None):
    table = Table.new(game.players, seat, cards=game.cards, rules=game.rules, path=path)
    for line in opening_lines(game.view(seat)._opening):
        if "?" not in line:
            table.enter(line.partition(":")[2])
    return table


def assert_agrees(table, game):
    assert table.question.kind == "over"
    assert (table.view.scores, table.view.ending) == (game.scores, game.ending)


@pytest.mark.parametrize("seed", range(6))
def test_a_game_of_short_lines_gives_the_seats_own_log(seed, draft):
    rng = random.Random(seed)
    setup = random_setup(rng)
    game = random_game(seed, setup.players, draft if seed % 2 else setup.cards, setup.rules)
    seat = rng.randint(1, game.players)
    table, done = dealt(game, seat), 0
    for turn in turns_of(game, seat):
        done += len(turn)
        if len(table.view.history) < done:  # else all of it was forced
            said = [str(step).removesuffix(" > ?") for step in turn if step.move.verb != Verb.END]
            table.enter(f"{turn[0].seat}: " + ", ".join(said))
    assert table.text() == game.view(seat).log()
    assert_agrees(table, game)


def test_a_game_can_be_entered_by_taps_alone(draft):
    game = random_game(1, 2, draft)
    table, steps = dealt(game, 2), game.view(2).history
    while (question := table.question).kind != "over":
        step = steps[len(table.view.history)]
        answer = step.revealed if question.kind == "card" else str(step.move)
        assert answer in [choice.text for choice in question.choices]
        table.enter(answer)
    assert_agrees(table, game)


@pytest.mark.parametrize(("seed", "players"), [(1, 2), (2, 3), (3, 4)])
def test_mistakes_that_are_fixed_later_leave_the_true_score(seed, players, draft, tmp_path):
    rng = random.Random(seed)
    game = random_game(seed, players, draft, HouseRules(level="creatures+1"))
    table, truth = dealt(game, 1, tmp_path / "log.txt"), [*map(line_of, turns_of(game, 1))]
    first_turn, wrong, fixes = len(table.entries) + 1, [], 0

    def fix_mistakes():
        while wrong:
            index = wrong.pop(0)
            table.fix(first_turn + index, truth[index])
        assert not table.open_entry and not table.waiting

    for index, line in enumerate(truth):
        if line in table.entries[first_turn - 1 + index :]:
            continue
        misread = _misread(table, line, rng)
        try:
            table.enter(misread)
        except ValueError:  # an earlier mistake has come to light, or this one was too plain
            fixes += len(wrong)
            fix_mistakes()
            if line not in table.entries[first_turn - 1 + index :]:
                table.enter(line)
        else:
            wrong += [index] * (misread != line)
        if index % 9 == 0 and not table.view.over:
            table.enter(f"correct {rng.randint(1, players)}: marker 77")
            table.undo()
            table = Table.load(table.path)
    fix_mistakes()
    assert fixes
    assert_agrees(table, game)
    assert Game.load(table.path).record() == game.view(1).log()


def _misread(table, line, rng):
    """The line, now and then with another card in place of one that came off a pile."""
    card = line.partition("> ")[2][:3]
    if card not in table.setup.cards or rng.random() > 0.3:
        return line
    return line.replace(card, rng.choice(table.view.unseen[table.setup.cards[card].tier - 1]), 1)


@pytest.mark.parametrize("knows_discards", [True, False])
def test_a_game_joined_midway_ends_on_the_true_score(knows_discards, draft):
    game = random_game(5, 3, draft)
    turns = turns_of(game, 2)
    view = game.rewound(sum(map(len, turns[:20]))).view(2)
    zones = [seat.creatures + seat.buildings + seat.spells for seat in view.seats]
    hands = [
        [*seat.known, *(f"?{t}" for t, count in enumerate(seat.hidden, 1) for _ in range(count))]
        for seat in view.seats
    ]
    in_game = {
        c for cards in (*zones, *hands, *view.columns, *view.unseen, view.spells) for c in cards
    }
    discards = [c.id for c in draft if c.id not in in_game and (knows_discards or not c.tier)]

    table = Table.new(3, 2, cards=draft, midway=view.mover)
    for cards in (*hands, *view.columns, *zones, discards):
        count = len(table.entries)
        table.enter(" ".join(cards))
        if len(table.entries) == count:
            table.enter("done")
    sizes = " ".join(map(str, view.pile_sizes))
    assert (table.question.choices[0].text == sizes) == knows_discards
    table.enter(sizes)
    for seat in view.seats:
        table.enter(f"{seat.ready} {seat.spent} {seat.marker}")
    table = Table.from_text(table.text())
    assert (table.view.seats, table.view.coral_supply) == (view.seats, view.coral_supply)

    done = 0
    for turn in turns[20:]:
        done += len(turn)
        if len(table.view.history) < done:
            table.enter(line_of(turn))
    assert_agrees(table, game)
