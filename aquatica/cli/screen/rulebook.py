"""The rules as a page."""

from itertools import groupby

from rich.console import Group, RenderableType

from aquatica.cards import HouseRules
from aquatica.cli.screen.console import hanging, heading, indented, plain
from aquatica.coach.rulebook import find_chapter, rulebook


def rules_page(rules: HouseRules, topic: str | None = None) -> Group:
    chapters = [find_chapter(rules, topic)] if topic else rulebook(rules)
    parts: list[RenderableType] = []
    for chapter in chapters:
        parts += ["", heading(chapter.title)]
        for named, points in groupby(chapter.points, key=lambda point: bool(point.term)):
            if named:
                parts.append(indented(hanging(*((plain(p.term, "key"), p.text) for p in points))))
            else:
                parts.append(hanging(*(("-", point.text) for point in points), gap=1))
    return Group(*parts[1:])
