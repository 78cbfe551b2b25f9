"""A record's notation for people who do not type it: cards by name, and words in their language."""

import re

from aquatica.cards import CardSet, card_name
from aquatica.game.syntax import PERSIAN_VERBS
from aquatica.text.i18n import _, language

_PERSIAN_WORDS = {str(verb): words[0] for verb, words in PERSIAN_VERBS.items()} | {
    "take": "برداشتن",
    "draw": "کشیدن از دستهٔ",
    "discard": "دور انداختن",
    "cast": "اجرای",
    "hand": "دست بازیکن",
    "column": "ستون",
    "zones": "کارت‌های بازی‌شدهٔ بازیکن",
    "discards": "کارت‌های دورریخته",
    "piles": "دسته‌ها",
    "correct": "اصلاح بازیکن",
    "ready": "آماده",
    "spent": "خرج‌شده",
    "marker": "نشانگر",
    "drop all": "حذف همه",
    "drop": "حذف",
    "fix": "ویرایش",
    "cancel": "انصراف",
    "CARD": "کارت",
}
_WORD = re.compile(r"(?<![\w./-])(drop all|[A-Za-z][A-Za-z0-9]*)(?![\w/-]|\.\w)")


def in_words(text: str, cards: CardSet) -> str:
    """Any text, such as a message, with the ids and the notation in it replaced."""
    words = _PERSIAN_WORDS if language() == "fa" else {}
    return _WORD.sub(
        lambda found: (
            card_name(cards[found[0]]) if found[0] in cards else words.get(found[0], found[0])
        ),
        text,
    )


def entry_in_words(line: str, cards: CardSet) -> str:
    """One line of a record."""
    label, _colon, rest = line.partition(": ")
    if label.isdecimal():
        label, parts = _("Seat {seat}").format(seat=label), rest.replace(" > ?", "").split(", ")
        parts = [re.sub(r" > (\w+)", r" (\1)", part) for part in parts]
    else:
        label, parts = in_words(label, cards), rest.split(", " if "," in rest else " ")
    listed = _(", ").join(in_words(part, cards) for part in parts)
    return f"{label[:1].upper()}{label[1:]}: {listed}"
