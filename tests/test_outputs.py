import os
import subprocess
import sys

import pytest

from aquatica.outputs import FileKind, InUseError, Lock, OutputError, check_output, kind_of

SAMPLES = {
    FileKind.PAGE: b'<!doctype html>\n<meta name="generator" content="aquatica-ai">',
    FileKind.PICTURE: b'<?xml version="1.0"?>\n<svg><dc:title>aquatica-ai</dc:title>',
    FileKind.NET: b"aquatica-net 2\n",
    FileKind.RESULTS: b'{"format": "aquatica match 1"}\n',
    FileKind.GAME: b"# my game\r\nAquatica 1\r\n",
    None: b"id,kind,tier\n",
}


@pytest.mark.parametrize("replaces", SAMPLES)
@pytest.mark.parametrize("found", SAMPLES)
def test_a_file_is_replaced_only_by_its_own_kind_or_by_force(tmp_path, found, replaces):
    path = tmp_path / "file"
    path.write_bytes(SAMPLES[found])
    check_output(path, replaces=replaces, force=True)
    if found is replaces is not None:
        check_output(path, replaces=replaces)
    else:
        with pytest.raises(OutputError, match=r"file already .*--force"):
            check_output(path, replaces=replaces)


def test_a_new_or_empty_file_passes_and_nothing_is_made(tmp_path):
    (tmp_path / "empty").touch()
    check_output(tmp_path / "empty")
    check_output(tmp_path / "new" / "folder" / "file")
    assert os.listdir(tmp_path) == ["empty"]


def test_an_input_is_not_replaced_under_another_name(tmp_path):
    path = tmp_path / "a.net"
    path.write_bytes(SAMPLES[FileKind.NET])
    os.link(path, tmp_path / "b.net")
    with pytest.raises(OutputError, match="is an input"):
        check_output(tmp_path / "b.net", replaces=FileKind.NET, inputs=[None, "-", path])


@pytest.mark.parametrize(("name", "cause"), [(".", "is a folder"), ("file/x", "not a folder")])
def test_what_cannot_be_written_is_refused_even_with_force(tmp_path, name, cause):
    (tmp_path / "file").touch()
    with pytest.raises(OutputError, match=cause):
        check_output(tmp_path / name, force=True)


@pytest.mark.skipif(os.name == "nt", reason="needs a device file")
def test_a_device_takes_a_report_but_nothing_that_must_be_read_back():
    check_output(os.devnull, replaces=FileKind.PAGE)
    with pytest.raises(OutputError, match="nothing would be kept"):
        check_output(os.devnull, force=True)


def test_a_second_process_is_refused_until_the_first_is_killed(tmp_path):
    code = "from aquatica.outputs import Lock; held = Lock('game.txt'); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, **pipes) as first:
        assert first.stdout.readline()
        with pytest.raises(InUseError, match=r"game\.txt is in use"):
            Lock(tmp_path / "sub" / ".." / "game.txt")
        Lock(tmp_path / "other.txt").release()
        first.kill()
    for _ in range(2):
        with Lock(tmp_path / "game.txt"):
            assert os.listdir(tmp_path) == []


def test_the_first_lock_makes_its_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "new" / name)
    with Lock(tmp_path / "absent" / "game.txt"), pytest.raises(InUseError):
        Lock(tmp_path / "absent" / "game.txt")


def test_a_lock_holds_where_the_cache_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "file")
    with Lock(tmp_path / "game.txt"), pytest.raises(InUseError):
        Lock(tmp_path / "game.txt")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("kind", [FileKind.RESULTS, FileKind.GAME])
def test_a_file_is_known_after_an_editor_has_saved_it(tmp_path, kind, encoding):
    text = "\r\n" + SAMPLES[kind].decode().replace('{"', '{ "a": 1,\r\n "').replace('": "', '":"')
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert kind_of(tmp_path / "file") is kind


@pytest.mark.parametrize("start", [b"# against the old net\n", b"```json\n", b"[\n"])
def test_results_with_a_line_put_above_them_are_still_results(tmp_path, start):
    (tmp_path / "file").write_bytes(start + SAMPLES[FileKind.RESULTS])
    assert kind_of(tmp_path / "file") is FileKind.RESULTS


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_only_a_picture_that_we_drew_is_replaced(tmp_path, suffix):
    figure, path = pytest.importorskip("matplotlib.figure").Figure((1, 1)), tmp_path / f"a.{suffix}"
    figure.savefig(path, metadata={"Creator": "aquatica-ai"})
    check_output(path, replaces=FileKind.PICTURE)
    figure.savefig(path)
    with pytest.raises(OutputError, match="already exists"):
        check_output(path, replaces=FileKind.PICTURE)
