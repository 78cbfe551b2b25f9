"""The columns of a card file and the words in its cells, in English and Persian."""

import re
from dataclasses import fields

from aquatica.cards.model import Card
from aquatica.text.typed import LONGEST_WORD, fold

CARD_COLUMNS = tuple(field.name for field in fields(Card))
COLUMNS = (*CARD_COLUMNS, "copies")
REQUIRED = ("kind", "tier", "cost")
TEXT_COLUMNS = ("name", "name_fa", "text", "text_fa")

_PERSIAN_COLUMNS = {
    "id": "شناسه، کد",
    "kind": "نوع",
    "tier": "رده",
    "habitat": "زیستگاه",
    "cost": "هزینه، قیمت، هزینهٔ خرید",
    "level": "سطح",
    "play_cost": "هزینهٔ بازی",
    "points": "امتیاز",
    "bonus": "پاداش",
    "bonus_per": "پاداش به‌ازای، به‌ازای",
    "discard_symbol": "نماد دورریز، نماد تعویض، تعویض",
    "ability": "توانایی",
    "amount": "مقدار",
    "ability_cost": "هزینهٔ توانایی",
    "ability_level": "سطح توانایی",
    "name": "نام انگلیسی",
    "name_fa": "نام، نام فارسی",
    "text": "متن انگلیسی",
    "text_fa": "متن، متن فارسی",
    "copies": "تعداد",
}
_PERSIAN_VALUES = {
    "creature": "موجود، موجود دریایی",
    "building": "ساختمان",
    "spell": "طلسم",
    "reef": "آبسنگ",
    "kelp": "جلبک‌زار، جلبک",
    "trench": "ژرفا",
    "open": "دریای آزاد",
    "pair": "جفت",
    "coral": "مرجان",
    "tier3": "ردهٔ ۳",
    "same_habitat": "هم‌زیستگاه",
    "habitat_kind": "نوع زیستگاه",
    "gain_points": "امتیاز",
    "recover": "بازیابی",
    "gain_coral": "مرجان تازه",
    "drain": "تخلیه",
    "steal": "دزدی",
    "discard_for_points": "امتیاز با دورریز",
    "take_card": "برداشتن کارت",
    "extra_action": "عمل اضافه",
    "buy_discount": "تخفیف خرید",
    "play_discount": "تخفیف بازی",
    "spell_discount": "تخفیف طلسم",
    "income": "درآمد",
    "points_each_turn": "امتیاز هر نوبت",
    "creature_slot": "جای موجود",
    "ward": "محافظ",
    "points_on_buy": "امتیاز خرید",
    "points_on_recover": "امتیاز بازیابی",
    "points_on_creature": "امتیاز موجود",
    "points_on_building": "امتیاز ساختمان",
}


def keyword(text: str) -> str:
    """A column name or value as the format spells it: `Play Cost` is `play_cost`."""
    return re.sub(r"[\s_-]+", "_", fold(text))


def _letters(text: str) -> str:
    """Without what Persian writers put in or leave out at will: spaces, and the mark of ezafe."""
    return re.sub("[_\u0654]", "", keyword(text).replace("ه_ی_", "ه").replace("ۀ", "ه"))


def _by_letters(persian: dict[str, str]) -> dict[str, str]:
    return {_letters(word): name for name, words in persian.items() for word in words.split("، ")}


_COLUMN_NAMES, _VALUES = _by_letters(_PERSIAN_COLUMNS), _by_letters(_PERSIAN_VALUES)


def column_name(cell: str) -> str:
    name = keyword(cell[:LONGEST_WORD])
    return name if name.isascii() else _COLUMN_NAMES.get(_letters(name), name)


def value_name(cell: str) -> str:
    name = keyword(cell[:LONGEST_WORD])
    return name if name.isascii() else _VALUES.get(_letters(name), name)
