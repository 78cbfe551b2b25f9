"""What each fuzzer feeds, where it starts, and what must hold for input that is accepted.

A target may raise an AquaticaError. Any other exception is a fault.
"""

import io
import random
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from aquatica.bots import LEVELS, make_bot
from aquatica.cards import CardSet, HouseRules, cards_to_csv, load_cards, parse_cards
from aquatica.cards.print_and_play import print_and_play
from aquatica.engine import Setup
from aquatica.errors import AquaticaError
from aquatica.files import decode
from aquatica.game import Game
from aquatica.protocol import Conversation, read_commands
from aquatica.text.typed import fold


class Target(NamedTuple):
    feed: Callable[[bytes], None]
    samples: Callable[[], list[str]]


def feed_cards(data: bytes) -> None:
    cards = parse_cards(decode(data, "cards"))
    assert parse_cards(cards_to_csv(cards)) == cards
    assert Setup(cards, HouseRules(), 2).tables.size
    print_and_play(cards).encode()


def card_files() -> list[str]:
    draft = load_cards("draft")
    few = [
        card
        for tier, n in enumerate((1, 11, 5, 5))
        for card in islice((c for c in draft if c.tier == tier), n)
    ]
    named = cards_to_csv(CardSet("few", tuple(few)))
    bare = cards_to_csv(CardSet("few", tuple(replace(card, name="", name_fa="") for card in few)))
    return [
        named,
        bare.replace(",", ";"),
        'Title\n"' + bare.replace(",", '"\t"').replace("\n", '"\r\n"')[:-1],
    ]


def feed_record(data: bytes) -> None:
    check_game(Game.from_record(decode(data, "record")))


def check_game(game: Game) -> None:
    """It is sound, it is written back as it was read, and a search could start from it."""
    assert game.position.fault() is None
    again = Game.from_record(game.record().encode().decode())
    assert again.position.states.tobytes() == game.position.states.tobytes()
    world = game.view().position.redealt(1)
    assert world.fault() is None
    assert not world.state["players"]["unseen"].any()
    assert world.over or world.legal_moves()


MIDWAY = """aquatica 1
players 2
seat 1
cards draft 11893d2610c2
midway 2
hand 1: C02 C07 B01 C19 B30
hand 2: C11 ?1 ?1 ?2 ?3
column 1: C01 C05 C13 B02 B07
column 2: C18 C22 C30 B14 B20
column 3: C35 C41 C44 B27 B33
zones 1: C03 C04 B03 S01
zones 2: C06 C08 C09 C10 C12 S02 S03 S04
discards: C14 S05
piles: 5 15 21
correct 2: ready 4, spent 3, marker 5
2: buy C18 > B15, end, discard C11
1: play C07, use, take C01 > C15, end
"""


def records() -> list[str]:
    texts = [MIDWAY]
    for seed, rules in enumerate(["", "refill=face-up recover=free", "full-zone=blocked"]):
        game, rng = Game(2 + seed, rules=HouseRules.parse(rules), seed=seed), random.Random(seed)
        for _ in range(12):
            game.push(rng.choice(game.legal_moves))
        game.notes["bot"] = "greedy"
        texts += [game.record(), game.view(1).log()]
    return texts


def feed_spec(data: bytes) -> None:
    spec = data.decode(errors="surrogateescape")  # as a command line is decoded
    # These would run a program, or open a file, of the fuzzer's choosing.
    if fold(spec.partition(":")[0]) in ("py", "exec") or "weights" in fold(spec):
        return
    bot = make_bot(spec)
    assert type(make_bot(bot.spec)) is type(bot)


def specs() -> list[str]:
    return [
        *("random", "greedy", "net:noise=1.5", "plan:goal=never-buy", "cheat:ms=20", *LEVELS),
        "ismcts:iterations=100,ms=5,threads=2,c=0.7,rollout=random",
        "determinized:deals=10,rollout=informed",
        "guided:iterations=50,memory=8",
    ]


def feed_protocol(data: bytes) -> None:
    """Nothing is raised at all, an answer is one line, and a wrong line changes nothing."""
    session, careful = Conversation(make_bot("random"), 1), Conversation(make_bot("random"), 1)
    try:
        for line in read_commands(io.BytesIO(data)):
            answer = session.answer(line)
            assert answer is None or len(answer.encode().decode().splitlines()) == 1
            if not (answer or "").startswith("error"):
                assert careful.answer(line) == answer
    except AquaticaError as error:
        raise AssertionError("an error was raised, not answered") from error
    for question in ("legal", "score"):
        assert session.answer(question) == careful.answer(question)


def conversations() -> list[str]:
    return [f"{text}legal\nscore\ngo\ngo iterations 5\ngo ms 5\nquit\n" for text in records()]


TARGETS = {
    "cards": Target(feed_cards, card_files),
    "record": Target(feed_record, records),
    "spec": Target(feed_spec, specs),
    "protocol": Target(feed_protocol, conversations),
}
