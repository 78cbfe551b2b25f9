"""A balance study as JSON, and as sections of words and tables for the terminal and for HTML."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from aquatica.arena.balance import changes, targets
from aquatica.arena.balance.changes import edited_first, label
from aquatica.arena.balance.measures import NEARLY_ALWAYS, RARELY, CardMeasures, Measures
from aquatica.arena.balance.study import Duel, Study
from aquatica.arena.context import describe_setup, setup_line
from aquatica.engine import Setup
from aquatica.reports.figures import Section, interval, percent
from aquatica.stats import Estimate


def heading(study: Study) -> list[str]:
    main = study.tables[0]
    return [
        f"{setup_line(main.setup)}, seed {study.seed}",
        f"{main.games:,} games of {study.spec} against itself. Intervals are 95%.",
        *(_net_line(study, table.setup) for table in study.tables),
        *([] if study.finished else ["Stopped early, so parts of the report are missing."]),
    ]


def _net_line(study: Study, setup: Setup) -> str:
    net = study.net_used(setup)
    name = {
        "file": f"the net in {net.file}",
        "trained": f"the net that was trained for this game, in {net.file}",
        "shipped": "the shipped net",
        "stand-in": "a stand-in, which is only roughly fitted to this game",
    }[net.source]
    line = f"The net for {setup.players} players is {name} ({net.games:,} games of training)."
    if net.closing_match is None:
        return line
    won = f"won {percent(net.closing_match)} against the stand-in, at an even share of"
    won += f" {1 / setup.players:.0%}"
    if net.source != "stand-in":
        return f"{line} It was trained just now, and {won}."
    return f"{line} The net that was trained just now was rejected: it {won}. Try more --minutes."


def sections(study: Study) -> list[Section]:
    main = study.tables[0]
    rows = [[row.name, row.wanted, row.measured, row.verdict] for row in study.targets()]
    length = (
        f"{interval(main.turns, '.1f')} turns a player, from {min(main.lengths)} to "
        f"{max(main.lengths)}. The winner leads by {interval(main.margin, '.1f')} points."
    )
    return [
        *_edits(study),
        *(_changes(study.before, study) if study.before and study.before.tables else []),
        Section("Targets", table=[["target", "wanted", "measured", "result"], *rows]),
        Section("Dead and dominant cards", _warnings(study) or ["No card is dead or dominant."]),
        *_winners(main),
        *map(_seats, study.tables),
        Section("Game length", [length]),
        _shares("Endings", ["ending", "games"], main.endings),
        _shares("Mix of actions", ["action", "share"], main.actions),
        _shares("The winner's main habitat", ["habitat", "games"], main.habitats),
        *([_skill(study.skill, main.setup.players)] if study.skill else []),
        _cards(edited_first(study, main)),
    ]


def _warnings(study: Study) -> list[str]:
    return [words for card in edited_first(study, study.tables[0]) if (words := warning(card))]


def warning(measures: CardMeasures) -> str | None:
    """Why a card is flagged, and what to try."""
    name, often = label(measures.card), f"{measures.played.value:.1%} of games"
    if measures.flag == "dead":
        return f"{name} is dead: it is played in only {often}. Make it cheaper or stronger."
    if measures.played.value > NEARLY_ALWAYS:
        return f"{name} is dominant: it is played in {often}. Make it dearer or weaker."
    if measures.flag == "dominant":
        return (
            f"{name} is dominant: drawing it adds {100 * measures.holding.value:.0f} points to "
            "the chance to win. Make it dearer or weaker."
        )
    return None


def card_rows(study: Study, table: Measures) -> list[dict[str, Any]]:
    edited = changes.edited_ids(study)
    return [
        {
            "id": card.card.id,
            "name": card.card.name,
            "kind": str(card.card.kind),
            "tier": card.card.tier or None,
            **card.played.to_json("played"),
            **card.wins_when_played.to_json("wins_when_played"),
            **card.holding.to_json("holding"),
            "flag": card.flag,
            "edited": card.card.id in edited,
        }
        for card in edited_first(study, table)
    ]


def to_json(study: Study) -> dict[str, Any]:
    main, *others = study.tables
    about = describe_setup(main.setup)
    return {
        "card_set": about.pop("cards"),
        **about,
        "bot": study.spec,
        "seed": study.seed,
        "finished": study.finished,
        "targets": [asdict(target) for target in study.targets()],
        "warnings": _warnings(study),
        **_table_json(study, main),
        "never_buy": study.never_buy and _duel_json(study.never_buy),
        "skill": [_duel_json(duel) for duel in study.skill],
        "other_tables": [_table_json(study, table) for table in others],
        **(
            {"against": _against_json(study.before, study)}
            if study.before and study.before.tables
            else {}
        ),
    }


def _seats(table: Measures) -> Section:
    players = table.setup.players
    seats = {str(seat): wins for seat, wins in enumerate(table.seats, 1)}
    title = f"Wins by seat, {players} players"
    note = (
        f"These scores would be most even with --rule head-start={table.winners.head_start}. "
        "Players adapt to a head start, so check it with another run."
    )
    return replace(
        _shares(title, ["seat", "wins"], seats, targets.seat_band(players)), notes=[note]
    )


def _winners(table: Measures) -> list[Section]:
    winners, cards = table.winners, table.setup.cards
    ways = dict(sorted(winners.ways.items(), key=lambda way: -way[1].value))
    rows = [
        [name, percent(share), percent(winners.leads[name])]
        for name, share in winners.shares.items()
    ]
    best = ", ".join(
        f"{label(cards[card])} {share:.1%}" for card, share in winners.best_cards.items()
    )
    return [
        _shares("The ways to win", ["way", "wins"], ways),
        Section(
            "The winner's points",
            [f"The cards that score most: {best}."],
            [["source", "share", "the largest in"], *rows],
            list(winners.shares.values()),
        ),
    ]


def _edits(study: Study) -> list[Section]:
    """What was edited, and how those cards fare."""
    old, main = changes.original(study), study.tables[0]
    if old is None:
        return []
    notes = list(changes.edits(old, main.setup.cards)) or ["No card plays differently."]
    edited = changes.edited_ids(study)
    cards = [card for card in main.cards if card.card.id in edited]
    return [Section(f"Edits since {old.name}", notes, _cards(cards).table if cards else ())]


def _changes(before: Study, after: Study) -> list[Section]:
    rows = [
        [name, percent(was), percent(now)]
        for name, was, now in changes.clear_changes(before, after)
    ]
    note = "Each set is played by its own net, and that alone can move a figure by a few points."
    nets = [f"Before: {_net_line(before, table.setup)}" for table in before.tables]
    return [
        Section(
            "Before and after",
            [note, *nets],
            [["target", "before", "now"], *changes.target_changes(before, after)],
        ),
        Section(
            "Clear changes", [] if rows else ["None."], rows and [["share", "before", "now"], *rows]
        ),
    ]


def _shares(
    title: str,
    columns: list[str],
    shares: Mapping[str, Estimate],
    band: tuple[float, float] | None = None,
) -> Section:
    rows = [[name, percent(share)] for name, share in shares.items()]
    return Section(title, table=[columns, *rows], bars=list(shares.values()), band=band)


def _skill(duels: Sequence[Duel], players: int) -> Section:
    note = (
        "One seat of a better bot at a table of a lesser one. If luck alone decided, it would "
        f"win {1 / players:.0%}."
    )
    rows = [[duel.spec, duel.rival, str(duel.games), percent(duel.win_share)] for duel in duels]
    table = [["bot", "against", "games", "wins"], *rows]
    return Section("How much skill decides", [note], table, [duel.win_share for duel in duels])


def _cards(cards: Sequence[CardMeasures]) -> Section:
    notes = [
        "Holding: the points of chance to win that a seat gains when it is dealt or draws this "
        "card rather than another of its tier. Spells are never held.",
        "Then wins: how often the seat that played it won. This flatters dear cards, which a "
        "seat that is ahead can afford.",
    ]
    rows = [
        [
            label(card.card),
            percent(card.played),
            interval(card.holding.map(lambda chance: 100 * chance), "+.1f"),
            percent(card.wins_when_played),
            card.flag or "",
        ]
        for card in cards
    ]
    columns = ["card", "played in", "holding", "then wins", "flag"]
    bars = [card.played for card in cards]
    return Section("Cards", notes, [columns, *rows], bars, (RARELY, NEARLY_ALWAYS))


def _table_json(study: Study, table: Measures) -> dict[str, Any]:
    def shares(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
        return {name: estimate.to_json("share") for name, estimate in estimates.items()}

    net = study.net_used(table.setup)
    closing = net.closing_match and net.closing_match.to_json("win_share")
    return {
        "players": table.setup.players,
        "net": net._asdict() | {"closing_match": closing},
        "games": table.games,
        "seats": [seat.to_json("win_share") for seat in table.seats],
        **table.turns.to_json("turns"),
        "games_by_turns": table.lengths,
        **table.margin.to_json("margin"),
        "endings": shares(table.endings),
        "actions": shares(table.actions),
        "habitats": shares(table.habitats),
        "winning_score": table.winners.median_score,
        "sources": shares(table.winners.shares),
        "leading_sources": shares(table.winners.leads),
        "plans": shares(table.winners.ways),
        "best_cards": table.winners.best_cards,
        "even_head_start": table.winners.head_start,
        "cards": card_rows(study, table),
    }


def _against_json(before: Study, after: Study) -> dict[str, Any]:
    edits = changes.edits(before.setups[0].cards, after.setups[0].cards)
    return {"edits": list(edits), **to_json(before)}


def _duel_json(duel: Duel) -> dict[str, Any]:
    return {
        "spec": duel.spec,
        "against": duel.rival,
        "games": duel.games,
        **duel.win_share.to_json("win_share"),
    }
