"""The command. Its server is replaced by one that returns at once, and it binds loopback only."""

import queue
import re
import socket
import webbrowser

import pytest
import uvicorn
from click.testing import CliRunner

from aquatica.cli.main import cli
from aquatica.web import server


@pytest.fixture
def asked_hosts(monkeypatch):
    hosts, create = [], socket.create_server

    def on_loopback(address):
        hosts.append(address[0])
        return create((server.LOOPBACK, address[1]))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr(uvicorn.Server, "run", lambda self, sockets: None)
    return hosts


def serve(*args):
    return CliRunner().invoke(cli, ["serve", *args])


def test_it_listens_on_loopback_and_opens_the_page(asked_hosts, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    result = serve("--port", "0", "--lang", "fa")
    address = opened.get(timeout=60)
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?lang=fa", address)
    assert (address in result.output, asked_hosts) == (True, ["127.0.0.1"])


def test_a_phone_needs_the_flag_and_gets_a_fresh_token(asked_hosts, monkeypatch):
    monkeypatch.setattr(server, "network_hosts", lambda: ["192.0.2.7"])
    outputs = [serve("--port", "0", "--phone", "--no-browser").output for _ in range(2)]
    tokens = {re.search(r"192\.0\.2\.7:\d+/\?token=(\S{16})", text)[1] for text in outputs}
    assert (len(tokens), set(asked_hosts)) == (2, {"0.0.0.0"})


def test_a_busy_port_is_refused_if_asked_for_and_otherwise_passed_over(asked_hosts, monkeypatch):
    with server.listen(0) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORT", port)
        asked, usual = serve("--port", str(port), "--no-browser"), serve("--no-browser")
    assert (asked.exit_code, "--port" in asked.output) == (2, True)
    assert (usual.exit_code, f":{port}/" in usual.output) == (0, False)
