"""Hundreds of scripted students on one event loop, for live_class.py to run in another process."""

import asyncio
import json
import re
import secrets
import threading
from random import Random
from time import perf_counter

from tornado.websocket import websocket_connect

CARDS = [rank + suit for rank in [*"A23456789JQK", "10"] for suit in "SHDC"]
PATIENCE = 120  # seconds for one answer


class Student:
    def __init__(self, url, name):
        self.url, self.name, self.token = url, name, secrets.token_hex()
        self.chance, self.played = Random(name), []

    async def connect(self):
        top, code = self.url.rsplit("/", 1)
        address = f"ws{top.removeprefix('http')}/student?room={code}"
        self.line = await websocket_connect(address, compression_options={})  # as browsers do
        await self.line.write_message(json.dumps({"token": self.token}))
        self.page = json.loads(await self.line.read_message())

    async def until(self, condition):
        while not condition():
            self.page = json.loads(await asyncio.wait_for(self.line.read_message(), PATIENCE))

    @property
    def stamp(self):
        return int(re.search(r'data-stamp="(\d+)"', self.page["html"])[1])

    async def press(self, do, arg="", **form):
        """Seconds until the page that answers it has come."""
        before, start = (self.stamp, self.page["name"]), perf_counter()
        message = {"do": do, "with": arg, "stamp": self.stamp, "form": form, "at": self.page["at"]}
        await self.line.write_message(json.dumps(message))
        await self.until(lambda: (self.stamp, self.page["name"]) != before)
        return perf_counter() - start

    async def join(self):
        await self.connect()
        await self.press("join", name=self.name)

    async def follow(self, number):
        """Wait for the teacher's activity."""
        await self.until(
            lambda: self.page["at"].startswith(f"{number}.") and "data-do" in self.page["html"]
        )
        self.played = []

    async def click(self):
        self.played.append(self.chance.choice(CARDS))
        return await self.press("card", self.played[-1])

    async def keep_clicking(self, clicks, gap):
        """Each click falls anywhere in its own few seconds, however late the last answer was."""
        start, times = perf_counter(), []
        for n in range(clicks):
            await asyncio.sleep(start + gap * (n + self.chance.random()) - perf_counter())
            times.append(await self.click())
        return times

    async def keep_guessing(self, seconds, wording):
        end, times = perf_counter() + seconds, []
        while perf_counter() < end:
            times.append(await self.press("guess", typed=wording.format(len(times))))
        return times

    async def answer(self):
        return await self.press("commit", guess=f"{self.chance.randrange(100)}%")

    async def reconnect(self):
        self.line.close()
        await self.connect()
        await self.until(lambda: "data-do" in self.page["html"])
        assert self.page["name"] == self.name

    async def moves(self):
        return self.name, self.played

    async def received(self):
        """Bytes of WebSocket frames, as they were on the wire."""
        return self.line.protocol._wire_bytes_in


_students = {}
_loop = asyncio.new_event_loop()  # it runs between orders too, to answer the relay's pings
threading.Thread(target=_loop.run_forever, daemon=True).start()


def arrive(url, names):
    _students.update({name: Student(url, name) for name in names})
    return together([(names, "join")])


def together(orders):
    """Each order is some names, a method and its arguments. Gives the seconds and the results."""

    async def run():
        start = perf_counter()
        groups = (
            asyncio.gather(*(getattr(_students[name], method)(*given) for name in names))
            for names, method, *given in orders
        )
        results = await asyncio.gather(*groups)
        return perf_counter() - start, results

    return asyncio.run_coroutine_threadsafe(run(), _loop).result()
