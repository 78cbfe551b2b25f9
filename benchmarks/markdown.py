"""Tables that can be read in a terminal, and pasted into docs/."""

from aquatica.reports.figures import Table


def markdown(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    heading, *rows = (list(map(str.ljust, row, widths)) for row in table)
    rule = ["-" * width for width in widths]
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, rule, *rows))
