"""WebKit and Firefox as Debian packages them, each driven by the W3C protocol that it speaks."""

import base64
import json
import os
import subprocess
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import httpx
from PIL import ImageGrab
from servers import until
from websockets.sync.client import connect

WIDTH, HEIGHT = 450, 760  # WebKit's window can be no narrower


@contextmanager
def _running(*command, **how):
    with subprocess.Popen(command, text=True, **how) as process:
        try:
            yield process
        finally:
            process.terminate()


def _click_at(x, y):
    move = {"type": "pointerMove", "x": round(x), "y": round(y)}
    press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return {"actions": [{"type": "pointer", "id": "mouse", "actions": [move, *press]}]}


class WebKit:
    """By WebDriver."""

    def __init__(self, http, display):
        self._http, self._display = http, display
        options = {"args": ["--automation"]}
        wanted = {"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": options}}}
        self._path = ""
        self._path = f"/{self._send('', wanted)['sessionId']}"
        self._send("/window/rect", {"x": 0, "y": 0, "width": WIDTH, "height": HEIGHT})

    def _send(self, path, body):
        reply = self._http.post(f"/session{self._path}{path}", json=body)
        assert reply.status_code == 200, reply.text
        return reply.json()["value"]

    def visit(self, url):
        self._send("/url", {"url": url})

    def reload(self):
        self._send("/refresh", {})

    def evaluate(self, expression):
        return self._send("/execute/sync", {"script": f"return ({expression})", "args": []})

    def click(self, x, y):
        self._send("/actions", _click_at(x, y))

    def screenshot(self, file):
        ImageGrab.grab(xdisplay=self._display).save(file)  # the driver's own never answers


@contextmanager
def webkit():
    # With no socket file and no lock file, it cannot clash with a display outside the namespace.
    screen = "-displayfd", "1", "-nolisten", "unix", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"
    with _running("Xvfb", *screen, stdout=subprocess.PIPE) as xvfb:
        display = f":{xvfb.stdout.readline().strip()}"
        variables = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
        }
        driver = "dbus-run-session", "WebKitWebDriver", "--port=4444"  # the namespace has no other
        with (
            _running(*driver, env=os.environ | variables),
            httpx.Client(base_url="http://127.0.0.1:4444", trust_env=False, timeout=60) as http,
        ):
            until(lambda: _answers(http), 60)
            yield WebKit(http, display)


def _answers(http):
    with suppress(httpx.ConnectError):
        return http.get("/status")


class Firefox:
    """By WebDriver BiDi."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self._send("session.new", capabilities={})
        tab = self._send("browsingContext.getTree")["contexts"][0]["context"]
        self._tab = {"context": tab}
        size = {"width": 360, "height": 640}
        self._send("browsingContext.setViewport", viewport=size, **self._tab)

    def _send(self, method, **parameters):
        self._socket.send(
            json.dumps({"id": next(self._ids), "method": method, "params": parameters})
        )
        reply = json.loads(self._socket.recv(60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def visit(self, url):
        self._send("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def reload(self):
        self._send("browsingContext.reload", wait="complete", **self._tab)

    def evaluate(self, expression):
        text = f"JSON.stringify(({expression}) ?? null)"
        outcome = self._send(
            "script.evaluate", expression=text, target=self._tab, awaitPromise=False
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def click(self, x, y):
        self._send("input.performActions", **_click_at(x, y), **self._tab)

    def screenshot(self, file):
        picture = self._send("browsingContext.captureScreenshot", **self._tab)["data"]
        Path(file).write_bytes(base64.b64decode(picture))


@contextmanager
def firefox():
    Path("profile").mkdir()
    flags = "--headless", "--no-remote", "--profile", "profile", "--remote-debugging-port", "0"
    address = Path("profile/WebDriverBiDiServer.json")
    with _running("firefox-esr", *flags):
        port = json.loads(until(lambda: address.exists() and address.read_text(), 60))["ws_port"]
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
            yield Firefox(socket)
