import errno
import io
import os

import pytest

from aquatica.files import FileError, csv_cell, decode, from_csv_cell, read_text, write_atomic

TEXT = "aquatica 1\n# سلام\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_unicode_encoding_and_line_end_reads_the_same(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "f") == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TEXT.encode() + "Neptune’s".encode("cp1252"), "line 3: this is not UTF-8"),
        (TEXT.encode("utf-16")[:-1], "not UTF-8"),
        (b"PK\x03\x04...", "workbook"),
        (b"{\\rtf1 aquatica", "rich text"),
        (b"\x1f\x8b\x08", "compressed"),
        (b"aquatica 1\0", "not a text file"),
        (b"aquatica 1\0\n", "not a text file"),
    ],
)
def test_what_would_be_a_guess_is_refused_with_the_cause(data, cause):
    with pytest.raises(FileError, match=cause):
        decode(data, "f")


@pytest.mark.parametrize(("name", "cause"), [("gone", "no such file"), (".", ""), ("a\0b", "")])
def test_a_file_that_cannot_be_read_is_named(tmp_path, name, cause):
    with pytest.raises(FileError, match=f"cannot read .*{cause}"):
        read_text(tmp_path / name, 100)


def test_oversized_input_is_refused_without_reading_it_all(monkeypatch):
    stream = io.BytesIO(b"x" * 1000)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(stream))
    with pytest.raises(FileError, match="standard input is too large: the limit is 10 bytes"):
        read_text("-", 10)
    assert stream.tell() == 11


def test_writing_makes_the_folder_and_uses_utf8(tmp_path):
    write_atomic(tmp_path / "new" / "game.txt", TEXT)
    assert (tmp_path / "new" / "game.txt").read_bytes() == TEXT.encode()


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch, step):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game.txt"
    write_atomic(path, "old")
    monkeypatch.setattr(os, step, full)
    with pytest.raises(FileError, match="no space left"):
        write_atomic(path, "new")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


@pytest.mark.skipif(os.name == "nt", reason="links and modes need POSIX")
def test_writing_keeps_a_link_and_the_files_mode(tmp_path):
    path, link = tmp_path / "game.txt", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    write_atomic(link, "new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "'=1"])
def test_a_formula_is_defused_and_comes_back_whole(text):
    assert csv_cell(text) == "'" + text
    assert from_csv_cell(csv_cell(text)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_no_mark_may_start_with_a_persian_word(encoding):
    assert decode(f"سلام\n{TEXT}".encode(encoding), "f") == f"سلام\n{TEXT}"


ENGLISH = "".join(f"creature,1,Sea Otter number {n}\n" for n in range(100))


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *(("cp1252", words) for words in ["Neptune’s", "“Big” – one…", "Möwe, Café", "½ £5"]),
        *(("cp1256", words) for words in ["کوسه", "مار", "دژ مغاک", "لاک\u200cپشت سبز", "a، b"]),
        *(("utf-8", words) for words in ["é", "سلام"]),
    ],
)
@pytest.mark.parametrize("rest", ["\naquatica 1\n", ENGLISH], ids=["short", "long"])
def test_a_few_words_in_a_windows_code_page_are_read_as_written(encoding, words, rest):
    assert decode(f"{words},{rest}".encode(encoding), "f") == f"{words},{rest}"


def test_a_file_that_is_open_on_windows_is_replaced_once_its_reader_lets_go(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * 3, os.replace

    def busy(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", busy)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    write_atomic(tmp_path / "game.txt", "new")
    refusals += [PermissionError(errno.EACCES, "Access is denied")] * 1000
    with pytest.raises(FileError, match="access is denied"):
        write_atomic(tmp_path / "game.txt", "newer")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["new"]
