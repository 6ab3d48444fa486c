"""The advisor in WebKit, the engine of Safari, driven through its WebDriver on a virtual screen."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.advisor.friends import Friends
from tests.advisor.model import Table
from tests.advisor.phone import MISFITS, PRESS_AND_LOOK, choice_keys, dice_keys

DIRECT = build_opener(ProxyHandler({}))


class WebKitPhone:
    """As much of a `Phone` as a table of `Friends` uses."""

    def __init__(self, port):
        self.address = f"http://127.0.0.1:{port}/session"
        self.address += "/" + self.send("", capabilities={})["sessionId"]
        self.send("/timeouts", implicit=30_000)

    def send(self, command, **arguments):
        request = Request(self.address + command, json.dumps(arguments).encode())
        with DIRECT.open(request, timeout=120) as answer:
            return json.load(answer)["value"]

    def evaluate(self, function, *arguments):
        return self.send(
            "/execute/sync", script=f"return ({function})(...arguments)", args=arguments
        )

    def open(self, path):
        self.path = path
        self.send("/url", url=Path(path).as_uri())
        self.send("/element", using="css selector", value="#app")
        return self

    def reload(self):
        return self.open(self.path).press()

    def press(self, *selectors):
        return SimpleNamespace(**self.evaluate(PRESS_AND_LOOK, selectors))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for(port):
    for _ in range(600):
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)


@pytest.fixture(scope="module")
def webkit(need):
    tools = [
        need(shutil.which(tool), f"{tool} on PATH") for tool in ("xvfb-run", "WebKitWebDriver")
    ]
    port = free_port()
    command = [tools[0], "--auto-servernum", tools[1], f"--port={port}"]
    with subprocess.Popen(command, start_new_session=True) as driver:
        try:
            wait_for(port)
            yield WebKitPhone(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_a_random_evening_and_every_view(webkit, pages):
    choices = {"goal": "avoid-last", "players": 3, "reroll": "any", "bonus": "1"}
    webkit.open(pages("drinks")).press(*choice_keys(**choices))
    friends = Friends(webkit, Table(choices), "webkit")
    friends.play(80)
    friends.reload()
    webkit.evaluate("() => void (document.getElementById('root').style.width = '360px')")
    for keys in ["#cargo", *dice_keys("26")], ["#show-chart"], ["#show-evening"], ["#summary"]:
        webkit.press(*keys)
        assert webkit.evaluate(MISFITS) == [], keys
