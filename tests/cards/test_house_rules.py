from itertools import product

import numpy as np
import pytest

from aquatica.cards import RULE_VALUES, HouseRuleError, HouseRules


def test_every_combination_is_written_and_read_back():
    for values in product(*RULE_VALUES.values()):
        rules = HouseRules(*values[:-1], head_start=int(values[-1]))
        assert HouseRules.parse(str(rules)) == rules


def test_only_the_differences_are_written():
    typed = ["Full_Zone = Blocked, refill=blind", "level=creatures + ۱"]
    assert str(HouseRules.parse(typed)) == "full-zone=blocked level=creatures+1"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("refil=blind", "did you mean refill"),
        ("zzz=1", "the house rules are refill, refill-when"),
        ("refill=open", "is blind or face-up, not 'open'"),
        ("head-start=21", "from 0 to 20, not '21'"),
        ("head-start=-1", "from 0 to 20, not '-1'"),
        ("head-start=2.5", "from 0 to 20"),
        ("head-start", "from 0 to 20"),
        ("recover", "is action or free"),
        ("recover=free recover=action", "two different values"),
    ],
)
def test_a_wrong_rule_is_refused_with_the_choices(typed, cause):
    with pytest.raises(HouseRuleError, match=cause):
        HouseRules.parse([typed])


def test_a_head_start_may_be_one_of_numpy_s_integers():
    rules = HouseRules(head_start=np.int64(3))
    assert (str(rules), type(rules.head_start)) == ("head-start=3", int)
