"""What can be wrong with a card file, and where."""

from collections.abc import Iterable
from dataclasses import dataclass

from aquatica.errors import AquaticaError
from aquatica.text.i18n import _, ngettext

_PROBLEMS_SHOWN = 20


@dataclass(frozen=True)
class Problem:
    """One fault. Rows count from 1, as in a spreadsheet; a fault of the whole set has none."""

    cause: str
    row: int | None = None
    column: str | None = None

    def describe(self, source: str) -> str:
        if self.row is None:
            return f"{source}: {self.cause}"
        if self.column is None:
            frame = _("{file}, row {row}: {cause}")
        else:
            frame = _("{file}, row {row}, column {column}: {cause}")
        return frame.format(file=source, row=self.row, column=self.column, cause=self.cause)


class CardFileError(AquaticaError):
    """A card file that cannot be used. `problems` holds every fault, the message the first few."""

    def __init__(self, source: str, problems: Iterable[Problem]) -> None:
        self.source = source
        self.problems = tuple(problems)
        super().__init__(source, self.problems)

    def __str__(self) -> str:
        lines = [problem.describe(self.source) for problem in self.problems[:_PROBLEMS_SHOWN]]
        if more := len(self.problems) - len(lines):
            message = ngettext(
                "and {n} more problem; `aquatica-ai cards --check FILE` lists all",
                "and {n} more problems; `aquatica-ai cards --check FILE` lists all",
                more,
            )
            lines.append(message.format(n=more))
        return "\n".join(lines)
