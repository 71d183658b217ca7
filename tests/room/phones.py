"""Scripted students, who speak to a relay just as its page does."""

import asyncio
import json
import re
import secrets
import threading
import time
from html import unescape

from tornado.websocket import websocket_connect

_loop = asyncio.new_event_loop()
threading.Thread(target=_loop.run_forever, daemon=True).start()


def _run(job):
    return asyncio.run_coroutine_threadsafe(job, _loop).result(30)


def until(condition, seconds=120):
    """Wait for something that another thread will bring about, and give it."""
    end = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < end, "It never happened."
        time.sleep(0.005)
    return found


def at_rest(room):
    """Wait until every desk has done all that it was given. Until then, a job may be half done."""
    until(lambda: room.call(lambda: not any(desk.busy for desk in room.activity.desks.values())))


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


class Phone:
    def __init__(self, url, name=None, token=None):
        self.url, self.token = url, token or secrets.token_hex()
        self.heard = []  # every byte that it was ever sent
        self.connect()
        if name is not None:
            self.join(name)

    def connect(self):
        top, code = self.url.rsplit("/", 1)
        self.page, self.closed = None, None

        def hear(text):
            if text is None:
                self.closed = getattr(getattr(self, "line", None), "close_code", None) or True
            else:
                self.heard.append(text)
                self.page = json.loads(text) or self.page

        async def start():
            address = f"ws{top.removeprefix('http')}/student?room={code}"
            self.line = await websocket_connect(address, on_message_callback=hear)

        _run(start())
        self.write(json.dumps({"token": self.token}))
        until(lambda: self.page or self.closed)

    def hang_up(self):
        _loop.call_soon_threadsafe(self.line.close)
        until(lambda: self.closed)

    def write(self, text):
        async def write():
            if not self.closed and self.line.protocol and not self.line.protocol.is_closing():
                self.line.write_message(text).add_done_callback(lambda sent: sent.exception())

        _run(write())

    def message(self, do, arg="", **form):
        stamp = int(re.search(r'data-stamp="(\d+)"', self.page["html"])[1])
        return {"do": do, "with": str(arg), "stamp": stamp, "form": form, "at": self.page["at"]}

    def press(self, do, arg="", **form):
        """Do something, and wait for the page to change."""
        before = self.page
        self.write(json.dumps(self.message(do, arg, **form)))
        until(lambda: self.page != before)
        return self.text

    def settle(self):
        """Wait until the room has read all that was sent."""
        pongs = self.heard.count("{}")
        self.write('{"ping": 1}')
        until(lambda: self.heard.count("{}") > pongs)

    def join(self, name):
        return self.press("join", name=name)

    def buttons(self, do):
        """The argument of each button for an action, but for those that are dimmed."""
        found = re.findall(rf'<button([^>]*data-do="{do}" data-with="([^"]*)"[^>]*)>', self.html)
        return [unescape(arg) for all, arg in found if not re.search(r'disabled="[tT]|ck-dim', all)]

    def sees(self, text):
        return until(lambda: text in self.text)

    @property
    def html(self):
        return self.page["html"]

    @property
    def text(self):
        return words(self.html)

    @property
    def name(self):
        return self.page["name"]
