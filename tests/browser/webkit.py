"""A hand of Knock Rummy and a play in the lab, and a student of the live class, in WebKit.

apt install webkit2gtk-driver xvfb
xvfb-run -s "-screen 0 1280x1024x24" pytest tests/browser/webkit.py
"""

import json
import os
import socket
import subprocess
import time
from base64 import b64decode
from contextlib import ExitStack, suppress
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.browser.scenes import LABS
from tests.browser.test_any_screen import FAULTS
from tests.browser.test_karma_and_rummy import RUMMY
from tests.browser.test_live_class import phones, whole_class


class WebKit:
    """As much of the WebDriver protocol as this needs."""

    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}/session"
        self.url += "/" + eventually(lambda: self.ask("", capabilities={}))["sessionId"]

    def ask(self, path, method="POST", **body):
        data = json.dumps(body).encode() if method == "POST" else None
        request = Request(self.url + path, data, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=90) as answer:
            return json.load(answer)["value"]

    def run(self, script):
        return self.ask("/execute/sync", script=f"return {script}", args=[])

    def go(self, url):
        self.ask("/url", url=url)

    def find(self, selector):
        found = eventually(lambda: self.ask("/element", using="css selector", value=selector))
        self.run(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
        return f"/element/{next(iter(found.values()))}"

    def click(self, selector):
        self.ask(f"{self.find(selector)}/click")

    def type(self, selector, text):
        self.ask(f"{self.find(selector)}/clear")
        self.ask(f"{self.find(selector)}/value", text=text)

    def shows(self, words):
        eventually(lambda: words in self.run("document.body.textContent"))

    def faults(self):
        return self.run(f"[...document.querySelectorAll('.ck')].flatMap({FAULTS})")


def eventually(attempt):
    for _ in range(300):
        with suppress(OSError):
            if result := attempt():
                return result
        time.sleep(0.2)
    raise TimeoutError


@pytest.fixture
def webkit():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen(command, env=os.environ | {"LIBGL_ALWAYS_SOFTWARE": "1"}) as driver:
        try:
            yield (browser := WebKit(port))
            browser.ask("", "DELETE")
        finally:
            driver.terminate()


def test_a_hand_is_played_to_its_score(lab, webkit, tmp_path):
    path = lab.write(f"import cardkit\n{RUMMY}", LABS["coach"])
    webkit.ask("/window/rect", width=390, height=900)
    webkit.ask("/url", url=f"{lab.url}/lab/tree/{path}?token={lab.token}")
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    eventually(lambda: webkit.run(f"{kernel}?.status === 'idle'"))
    webkit.run("void jupyterapp.shell.collapseLeft()")
    webkit.run("void jupyterapp.commands.execute('notebook:run-all-cells')")

    def look(name):
        assert webkit.faults() == []
        (tmp_path / f"{name}.png").write_bytes(b64decode(webkit.ask("/screenshot", "GET")))

    webkit.click("button[data-with=take]")
    webkit.shows("You took 6♥")
    look("table")
    webkit.click("[aria-label='king of diamonds']")
    webkit.shows("Bot 1 discarded 9♠")
    webkit.run("void Object.defineProperty(document, 'fullscreenEnabled', {value: false})")
    webkit.click("[data-fill]")
    assert webkit.run("document.querySelector('.ck-frame').offsetWidth === innerWidth")
    webkit.click("button[data-with=draw]")
    webkit.shows("You drew")
    look("full screen")
    webkit.click("[data-with='knock QC']")
    webkit.shows("You, with deadwood 26, collected the difference (40): +40.")
    webkit.click("[data-fill]")

    webkit.click("[name=suit][value=hearts]")
    webkit.click(".ck-pack [data-with=KH]")
    webkit.shows("K♥ may follow K♦")
    look("lab")


def test_a_live_class_with_one_student_in_webkit(lab, webkit, tmp_path):
    def look(name):
        (tmp_path / f"{name}.png").write_bytes(b64decode(webkit.ask("/screenshot", "GET")))

    webkit.ask("/window/rect", width=390, height=900)
    with ExitStack() as stack:
        whole_class(lab, *phones(lab, stack, 2), webkit, look)
