"""What one cell of a workbook shows, which is not always what it stores."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context
from typing import Any

from aquatica.text.i18n import N_

# A number format has up to four sections: for positive numbers, negative ones, zero and text.
_SECTION = re.compile(r'((?:"[^"]*"|[\\_*].|[^;])*);')
_COLOUR_OR_PADDING = re.compile(r"\[[a-z$][^\]]*\]|[_*].", re.IGNORECASE)
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|(?<![eE])([^0-9#?.,%/@\[\]a-zA-Z])')
_PLAIN_NUMBER = re.compile(r"general|@|[0#?.]+e[+-]0+|[0#?,]*[0#?](?P<places>\.[0#?]*)?")
_GENERAL_DIGITS = 11
_ESCAPED = re.compile("_x(00[01][0-9A-F])_")
_WHITE, _BLACK = "FFFFFF", "000000"
_NAMED_COLOURS = {  # of the theme, and of the palette that older workbooks use
    **dict.fromkeys([("theme", 0), ("indexed", 1), ("indexed", 9)], _WHITE),
    **dict.fromkeys([("theme", 1), ("indexed", 0), ("indexed", 8)], _BLACK),
}

_OTHER_FORMAT = N_(
    "cell {cell} holds {value}, but its number format shows something else; set it to General"
)


@dataclass(frozen=True)
class Shown:
    """`doubt` is why the cell cannot be read, as a message with `{cell}` and `{value}` in it."""

    text: str
    doubt: str = ""
    is_struck_out: bool = False


def shown(cell: Any) -> Shown:
    """For one of openpyxl's cells that has a value."""
    value, doubt, is_struck_out = cell.value, "", bool(cell.font.strike)
    text = str(value)
    if isinstance(value, list):
        text, is_struck_out = _without_struck_parts(value, is_struck_out)
    if cell.data_type == "e":
        doubt = N_("cell {cell} shows the error {value}; mend its formula")
    elif cell.data_type == "d":
        doubt = N_("cell {cell} is a date or a time; set its format to General, and type it again")
    elif (formatted := in_format(value, text, cell.number_format)) is None:
        doubt = _OTHER_FORMAT
    else:
        text = formatted
    if text.strip("0 ") and _is_invisible(cell):
        doubt = N_("cell {cell} holds {value} in the colour of its background; show or clear it")
    return Shown(_ESCAPED.sub(lambda code: chr(int(code[1], 16)), text), doubt, is_struck_out)


def in_format(value: object, text: str, number_format: str) -> str | None:
    """`text` as the format shows it, less any unit. None if it is hidden, scaled or disguised."""
    sections = _SECTION.findall(f"{number_format};")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return text if len(sections) < 4 or re.search("(?i)@|general", sections[3]) else None
    if value == 0:
        return "0"  # which many formats show as a dash, or not at all
    section = _COLOUR_OR_PADDING.sub("", sections[0])
    literals = "".join(map("".join, _LITERAL.findall(section))).strip()
    digits = _LITERAL.sub("", section).lower()
    if not digits:
        return literals if literals and value > 0 else None
    if not (plain := _PLAIN_NUMBER.fullmatch(digits)) or re.search(r"[\d-]", literals):
        return None
    number = Context(prec=_GENERAL_DIGITS).create_decimal(str(value))
    if digits[0] in "0#?" and "e" not in digits:
        places = len(plain["places"] or ".") - 1
        number = number.scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places)
    return f"{number.normalize():f}"


def _without_struck_parts(runs: list[Any], by_default: bool) -> tuple[str, bool]:
    """The text that stands; or all of it, with True, if all is struck out."""
    kept = "".join(
        str(run) for run in runs if not (by_default if isinstance(run, str) else run.font.strike)
    )
    return (kept, False) if kept.strip() else ("".join(map(str, runs)), True)


def _is_invisible(cell: Any) -> bool:
    if not (ink := cell.font.color):
        return False
    if not getattr(cell.fill, "fill_type", None):
        return not ink.tint and _colour(ink) == _WHITE
    paper = cell.fill.fgColor if cell.fill.fill_type == "solid" else None
    return paper is not None and (_colour(ink), ink.tint) == (_colour(paper), paper.tint)


def _colour(colour: Any) -> object:
    if colour.type == "rgb":
        return colour.rgb[-6:].upper()
    name = colour.type, colour.value
    return _NAMED_COLOURS.get(name, name)
