"""A real server on loopback, and a client that keeps all that it is sent."""

import base64
import http.client
import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass

from aquatica.cards import load_cards
from aquatica.game import Game
from aquatica.session import GameSession
from aquatica.web.open_games import address_of
from aquatica.web.server import LOOPBACK, listen, make_server
from aquatica.web.settings import Settings
from tests.sizes import size

QUICK_BOT = f"guided:iterations={size(60, 2)},threads=1"
SEED = 5


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    def __init__(self, port):
        self.port, self.origin = port, f"http://{LOOPBACK}:{port}"
        self.received, self.cookies = [], {}

    def request(self, path, body=None, headers=()):
        """A GET, or with a body a POST. A dict is sent as JSON, and anything else as it is."""
        connection = http.client.HTTPConnection(LOOPBACK, self.port, timeout=300)
        sent = {} if body is None else {"content-type": "application/json"}
        if self.cookies:
            sent["cookie"] = "; ".join(map("=".join, self.cookies.items()))
        data = json.dumps(body) if isinstance(body, dict) else body
        try:
            connection.request("GET" if body is None else "POST", path, data, sent | dict(headers))
            response = connection.getresponse()
            text = response.read().decode(errors="replace")
        finally:
            connection.close()
        self.received.append(text)
        if cookie := response.headers["set-cookie"]:
            self.cookies.update([cookie.partition(";")[0].split("=")])
        return Answer(response.status, response.headers, text)

    def api(self, path, body=None):
        answer = self.request(f"/api/{path}", body)
        assert answer.status == 200, answer.text
        return answer.json

    def attempt(self, state, action, **fields):
        body = {"revision": state["revision"], **fields}
        return self.request(f"/api/{state['address']}/{action}", body)

    def act(self, state, action, **fields):
        answer = self.attempt(state, action, **fields)
        assert answer.status == 200, answer.text
        return answer.json

    def step(self, state, chance):
        """What the page does next: let the bot move, or make a move that hastens the end."""
        if state["advances"]:
            return self.act(state, "advance")
        hasty = [
            move
            for move in state["moves"]
            if move["verb"] == "cast" or (move["verb"], move["tier"]) == ("draw", 3)
        ]
        moves = hasty or [move for move in state["moves"] if move["verb"] == "play"]
        moves = moves or state["moves"]
        return self.act(state, "move", move=chance.choice(moves)["move"])

    def review(self, state):
        while (found := self.act(state, "review"))["progress"]:
            threading.Event().wait(0.1)
        return found

    def finished(self, page):
        """The page of progress or of puzzles, once it has reviewed the games."""
        while (found := self.api(page))["progress"]:
            pass
        return found

    def record(self, state):
        return self.request(f"/api/{state['address']}/record").text

    def open_saved(self, game=None, seats=(None, "random")):
        """A game as the terminal saves it: its state in the page, and its file."""
        path = GameSession.start(game or Game(cards=load_cards("draft"), seed=SEED), seats).path
        return self.api(address_of("games", path)), path


def upload(text, name="file.txt", encoding="utf-8"):
    return {"name": name, "data": base64.b64encode(text.encode(encoding)).decode()}


@contextmanager
def serving(port=0, **settings):
    usual = {"cards": load_cards("draft"), "seed": SEED, "coach": QUICK_BOT}
    server = make_server(Settings(**usual | settings))
    with listen(port) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield Client(listener.getsockname()[1])
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def serving_phones(port=0, token="sesame", **settings):
    """As with `--phone`, but on loopback. The client has brought the token."""
    with serving(port, token=token, hosts=(LOOPBACK,), **settings) as client:
        client.request(f"/?token={token}")
        yield client
