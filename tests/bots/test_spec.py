import pytest

from aquatica.bots import LEVELS, BotSpecError, Budget, make_bot


def test_a_spec_sets_the_budget_and_the_settings():
    bot = make_bot("ismcts:iterations=1e3,ms=50,threads=3,c=1.5,rollout=random,memory=2")
    assert (bot.budget, bot.threads, bot.memory) == (Budget(1000, 50), 3, 2 << 20)
    assert (bot.exploration, bot.rollout) == (1.5, "random")


def test_a_spec_reads_the_same_however_it_is_typed():
    assert make_bot(" ISMCTS : Iterations = ۱۰۰ ، ms=5, ").budget == Budget(100, 5)


def test_threads_in_the_spec_beat_the_callers_default():
    assert make_bot("guided", threads=1).threads == 1
    assert make_bot("guided:threads=5", threads=1).threads == 5


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_is_a_spec(level):
    assert make_bot(level).spec == level


def test_a_budget_given_to_a_level_replaces_its_own():
    assert make_bot("master:iterations=7").budget == Budget(iterations=7)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("", "there is no bot"),
        ("ismct", "Did you mean ismcts"),
        ("ismcts:iteration=5", "Did you mean iterations"),
        ("ismcts:iterations", "needs a value"),
        ("ismcts:iterations=0", "whole number from 1"),
        ("ismcts:iterations=1.5", "whole number"),
        ("ismcts:ms=nan", "must be a number"),
        ("ismcts:ms=1,ms=2", "given twice"),
        ("ismcts:rollout=randm", "Did you mean random"),
        ("random:ms=1", "has no settings"),
        ("x" * 5000, "at most 4096"),
    ],
)
def test_a_bad_spec_names_its_fault(spec, cause):
    with pytest.raises(BotSpecError, match=cause):
        make_bot(spec)
