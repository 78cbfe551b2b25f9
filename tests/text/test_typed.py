import pytest

from aquatica.text.typed import excerpt, fold, nearest, normalise, printable


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("draw ۲، draw ٣", "draw 2, draw 3"),
        ("كاري", "کاری"),
        ("\u200fbuy\u200c C\u200d18\u202c\ufeff", "buy C18"),
        ("  buy\u00a0\t C18 \r", "buy C18"),
        ("ＢＵＹ Ｃ１８", "BUY C18"),
        ("one \r\n\n two", "one\n\ntwo"),
    ],
)
def test_ways_of_typing_are_evened_out(typed, plain):
    assert normalise(typed) == plain
    assert fold(typed) == plain.lower()


@pytest.mark.parametrize(
    ("word", "meant"), [("RECOVR", "recover"), ("rep", "replace"), ("zzz", None), ("", None)]
)
def test_nearest_finds_slips_and_starts_but_does_not_guess(word, meant):
    assert nearest(word, ["recover", "replace", "play"]) == meant


def test_printable_cannot_steer_a_terminal_but_keeps_persian_spelling():
    assert printable("\x1b[31ma\x1b[0m\nb\x07\u202e\x9b\ud800") == "a b"
    assert printable("دلقک\u200cماهی") == "دلقک\u200cماهی"


def test_an_excerpt_is_short():
    assert excerpt("x" * 1000) == "x" * 40 + "..."
