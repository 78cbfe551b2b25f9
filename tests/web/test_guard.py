"""Who is let in. Every request goes to this test's own server; only its headers differ."""

import re

import pytest

from aquatica.web.app import STATIC
from aquatica.web.request import MAX_BODY_BYTES
from tests.session.saving import saved_games
from tests.web.serving import serving

NEW_GAME = {"seats": ["person", "beginner"]}


@pytest.mark.parametrize(
    "host", ["other.example", "127.0.0.1.other.example", "localhost@other.example", "192.0.2.7", ""]
)
def test_a_foreign_host_is_refused(client, host):
    assert client.request("/", headers={"host": host}).status == 403
    assert client.request("/api/games", NEW_GAME, {"host": host}).status == 403
    assert not saved_games()


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST", "127.0.0.1", "[::1]"])
def test_this_machines_own_names_are_served(client, host):
    own = f"{host}:{client.port}"
    assert client.request("/", headers={"host": own, "origin": f"http://{own}"}).status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_another_site_can_neither_act_nor_read(client, headers):
    assert client.request("/api/games", NEW_GAME, headers).status == 403
    assert client.request("/api/saved", headers=headers).status == 403
    assert not saved_games()


def test_a_link_from_another_site_opens_the_page(client):
    assert client.request("/", headers={"sec-fetch-site": "cross-site"}).status == 200


def test_a_form_post_is_refused(client):
    assert client.request("/api/games", NEW_GAME, {"content-type": "text/plain"}).status == 415


def test_a_body_past_the_limit_is_refused_unread(client):
    answer = client.request("/api/games", b"", {"content-length": str(MAX_BODY_BYTES + 1)})
    assert (answer.status, "3,000,000 bytes" in answer.text) == (413, True)


def test_a_body_of_no_stated_length_is_cut_off_at_the_limit(client):
    assert client.request("/api/games", iter([b" " * MAX_BODY_BYTES, b" "])).status == 413


@pytest.mark.parametrize(
    "path", ["/static/../app.py", "/static/%2e%2e/app.py", "/api/games/..%2f..%2fx", "/nothing"]
)
def test_only_the_pages_own_files_are_served(client, path):
    assert client.request(path).status == 404


def test_with_a_token_other_devices_are_served_only_if_they_bring_it():
    with serving(token="sesame") as client:
        phone = {"host": f"192.0.2.7:{client.port}"}
        for path in ("/", "/?token=", "/?token=sesam%C3%A9", "/api/saved", "/static/js/main.js"):
            refused = client.request(path, headers=phone)
            assert (refused.status, refused.headers["set-cookie"]) == (403, None)
        assert client.request("/").status == 403
        assert client.request("/?token=sesame", headers={"host": "other.example"}).status == 403

        cookie = client.request("/?token=sesame", headers=phone).headers["set-cookie"]
        assert "HttpOnly" in cookie
        brought = phone | {"cookie": cookie.partition(";")[0]}
        assert client.request("/api/games", NEW_GAME, brought).status == 200


def test_every_answer_forbids_other_hosts_and_inline_code(client):
    for path in ("/", "/static/js/main.js", "/api/choices", "/nothing"):
        policy = client.request(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert set(re.findall(r"-src ([^;]+)", policy)) == {"'none'", "'self'"}


def test_the_page_names_no_other_host():
    for path in STATIC.rglob("*"):
        if path.suffix in (".html", ".js", ".css", ".svg"):
            named = set(re.findall(r"https?://[^\s\"']+", path.read_text("utf-8")))
            assert named <= {"http://www.w3.org/2000/svg"}, path
