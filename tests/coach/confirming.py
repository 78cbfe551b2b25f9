"""Check a reason's facts by playing its turn out in the true game, hidden cards and all."""

from itertools import pairwise

from aquatica.coach.facts import Claim


def false_facts(game, line, facts):
    """The facts that do not hold. Raises if the line cannot be played."""
    seat, games = game.mover, [game]
    for move in line:
        assert games[-1].mover == seat
        games.append(games[-1].copy())
        games[-1].push(move)
    views = [one.view(seat) for one in games]
    return [fact for fact in facts if not _holds(fact, line, views)]


def _in_play(view, seat):
    player = view.seats[seat - 1]
    return [view.cards[card] for card in (*player.creatures, *player.buildings, *player.spells)]


def plain_worth(view, seat, card_id):
    card = view.cards[card_id]
    board = {*_in_play(view, seat), card}
    kinds = [other.kind for other in board]
    habitats = [other.habitat for other in board if other.habitat]
    counts = {
        "pair": min(kinds.count("creature"), kinds.count("building")),
        "coral": view.seats[seat - 1].ready,
        "tier3": sum(other.tier == 3 for other in board),
        "same_habitat": sum(
            other.habitat == card.habitat for other in board - {card} if other.habitat
        ),
        "habitat_kind": len(set(habitats)),
    }
    count = counts.get(card.bonus_per, (kinds + habitats).count(card.bonus_per))
    return card.points + card.bonus * count


def _works(view, card):
    level = view.seats[view.seat - 1].level
    return card in _in_play(view, view.seat) and card.ability_level <= level


def _holds(fact, line, views):
    start, end, seat = views[0], views[-1], views[0].seat
    was, now = start.seats[seat - 1], end.seats[seat - 1]
    n, other, cards = fact.amount, fact.other, [start.cards[card] for card in fact.cards]
    card = cards[0] if cards else None

    def before(*verbs):
        """The views in which the turn uses one of these verbs on the fact's card."""
        moves = zip(line, views, strict=False)
        return [view for move, view in moves if move.verb in verbs and move.card == card.id]

    match fact.claim:
        case Claim.WINS | Claim.TIES | Claim.LOSES:
            rival = max(player.score for player in end.seats if player.seat != seat)
            result = "loses" if seat not in end.winners else "ties" if end.winners[1:] else "wins"
            return end.over and (result, now.score, rival) == (fact.claim, n, other)
        case Claim.DENIES_ROOM:
            rival = start.seats[fact.seat - 1]
            needs = len(rival.creatures) == rival.limits[0] == 5
            gives = card.ability == "creature_slot" and card.ability_level <= rival.level
            return fact.seat != seat and needs and gives and before("buy", "take", "cast")
        case Claim.MAKES_ROOM:
            return was.limits[0] == 5 and now.limits[0] >= 6
        case Claim.LEVEL:
            unlocked = (one.id in end.hand and was.level < one.level <= n for one in cards)
            return was.level < now.level == n and all(unlocked)
        case Claim.OPENS_SPELLS:
            levels = [start.cards[spell].level for spell in end.spells]
            return now.level == n and other == sum(was.level < level <= n for level in levels)
        case Claim.GETS | Claim.GETS_FOR_LATER:
            timing = card.level <= now.level if other is None else now.level < card.level == other
            gained = card.id in end.hand and card.id not in start.hand
            return gained and timing and n == plain_worth(end, seat, card.id)
        case Claim.POINTS:
            return (now.score - was.score, now.score) == (n, other)
        case Claim.DENIES_POINTS:
            taken = before("buy", "take", "cast")
            return fact.seat != seat and any(plain_worth(v, fact.seat, card.id) == n for v in taken)
        case Claim.FIRST_CREATURE:
            return (len(was.creatures), len(now.creatures), now.level) == (0, 1, 1)
        case Claim.GROWS:
            placed = card in _in_play(end, seat) and card not in _in_play(start, seat)
            return placed and card.bonus and n == plain_worth(end, seat, card.id)
        case Claim.LASTING:
            return card.ability.ongoing and _works(end, card) and not _works(start, card)
        case Claim.NEW_CORALS:
            return start.coral_supply - end.coral_supply == n
        case Claim.DRAINS:
            ready = [view.seats[fact.seat - 1].ready for view in views]
            return fact.seat != seat and n < other and (other, n) in pairwise(ready)
    raise AssertionError(f"no check for {fact.claim}")
