"""A stock Firefox, driven over WebDriver BiDi. Playwright drives only its own patched build."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.web.browsing import PATIENCE_MS, NoBrowser

NAMES = ("firefox-esr", "firefox")
_SOCKET = re.compile(r"ws://127\.0\.0\.1:\d+")
_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # so that it cannot call out: the server needs no name
    "toolkit.telemetry.enabled": False,
}


@contextmanager
def firefox(profile):
    """Its one tab. `profile` is an empty folder."""
    if not (program := next(filter(None, map(shutil.which, NAMES)), None)):
        raise NoBrowser(f"no browser: none of {', '.join(NAMES)} is on PATH")
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile]
    with subprocess.Popen(
        [*command, "--remote-debugging-port", "0"], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := _SOCKET.search(line)))
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()


class FirefoxTab:
    """`faults` collects console errors and exceptions."""

    def __init__(self, socket):
        self._socket, self._ids, self.faults = socket, count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_MS / 1000)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self.send("browsingContext.setViewport", context=self.context, viewport=viewport)

    def go(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({expression})) ?? null))()",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, selector):
        """The middle of the first such element, once there is one."""
        return self.evaluate(
            f"""new Promise(function look(found) {{
                const box = document.querySelector({json.dumps(selector)})?.getBoundingClientRect();
                if (box) found([box.x + box.width / 2, box.y + box.height / 2]);
                else setTimeout(look, 20, found);
            }})"""
        )

    def click(self, selector):
        x, y = map(round, self.wait_for(selector))
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.send("input.performActions", context=self.context, actions=[mouse])
