"""It serves the students' page, and passes messages between them and their teacher's kernel.

The teacher's first message is JSON: the relay's key, and the room's code and secret. After that,
each is a student's line number, a line feed and their text. No text means that the line is closed.
"""

import asyncio
import json
import re
import socket
from dataclasses import dataclass, field
from functools import cache
from hmac import compare_digest
from itertools import count
from pathlib import Path
from time import monotonic
from typing import Any

from tornado import web, websocket
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from cardkit.errors import CardkitError
from cardkit.screens import style_sheets

PROTOCOL = 1
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # of a code; with no vowels it spells nothing
CODE = rf"[{LETTERS}]{{5}}"
MAX_ROOMS = 100
MAX_LINES = 1_000  # devices in one room
MAX_MESSAGE = 8_000  # bytes from a student
RATE, BURST = 10, 30  # messages from one device: each second, and at once
KEPT = 3 * 3600  # seconds for which a code waits for its teacher to come back
NO_ROOM, NO_TEACHER, TOO_FAST, FULL, REFUSED, ENDED = range(4000, 4006)  # why a line was closed
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@dataclass
class Channel:
    """One room, as far as the relay knows it."""

    secret: str
    teacher: "Teacher | None" = None
    students: dict[str, "Student"] = field(default_factory=dict)
    left_at: float = 0

    def drop_students(self, why: int) -> None:
        """Their pages keep trying, and so find the teacher who comes next."""
        students, self.students = self.students, {}
        for student in students.values():
            student.close(why)


@cache
def _files() -> dict[str, tuple[str, str]]:
    def own(name: str) -> str:
        return (Path(__file__).with_name("static") / name).read_text(encoding="utf-8")

    return {
        "": ("text/html", own("index.html")),
        "room.js": ("text/javascript", own("room.js")),
        "screen.js": ("text/javascript", style_sheets.script()),
        "room.css": ("text/css", style_sheets.styles() + own("room.css")),
    }


class Page(web.RequestHandler):
    def get(self, name: str = "") -> None:
        kind, text = _files()[name]
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")  # yesterday's script must not run today's page
        self.write(text)


class Line(websocket.WebSocketHandler):
    channel: Channel | None = None

    def initialize(self, relay: "Relay") -> None:
        self.relay = relay

    def check_origin(self, origin: str) -> bool:
        return True  # no cookie lets anyone in, and a proxy may have changed the host's name

    def tell(self, text: str) -> None:
        if self.ws_connection and not self.ws_connection.is_closing():
            # A line that breaks is closed, and nothing more need be said of it.
            self.write_message(text).add_done_callback(lambda sent: sent.exception())


class Student(Line):
    @property
    def max_message_size(self) -> int:
        return MAX_MESSAGE

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1, "mem_level": 4}

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self.allowance, self.heard_at = float(BURST), monotonic()
        channel = self.relay.channels.get(self.get_argument("room", "").upper())
        if channel is None or channel.teacher is None:
            self.close(NO_TEACHER if channel else NO_ROOM)
        elif len(channel.students) >= MAX_LINES:
            self.close(FULL)
        else:
            self.channel, self.number = channel, str(next(self.relay.numbers))
            channel.students[self.number] = self

    async def on_message(self, message: str | bytes) -> None:
        passed, self.heard_at = monotonic() - self.heard_at, monotonic()
        self.allowance = min(self.allowance + passed * RATE, BURST) - 1
        if self.allowance < 0:
            self.close(TOO_FAST)
            await asyncio.sleep(1 / RATE)  # what it has sent already is read slowly
        elif message and isinstance(message, str):
            self._pass_on(message)

    def on_close(self) -> None:
        self._pass_on("")
        if self.channel:
            self.channel.students.pop(self.number, None)

    def _pass_on(self, text: str) -> None:
        if self.channel and self.channel.teacher and self.number in self.channel.students:
            self.channel.teacher.tell(f"{self.number}\n{text}")


class Teacher(Line):
    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        asyncio.get_running_loop().call_later(10, self._give_up)

    def _give_up(self) -> None:
        if self.channel is None:
            self.close(REFUSED)

    def on_message(self, message: str | bytes) -> None:
        if self.channel is None:
            try:
                self.code, self.channel = self.relay.admit(self, message)
                self.tell("ready")
            except CardkitError as error:
                self.close(REFUSED, str(error))
        elif isinstance(message, str) and self.channel.teacher is self:
            number, _, text = message.partition("\n")
            if student := self.channel.students.get(number):
                student.tell(text)

    def on_close(self) -> None:
        if self.channel and self.channel.teacher is self:
            self.channel.teacher, self.channel.left_at = None, monotonic()
            self.channel.drop_students(ENDED if self.close_code == ENDED else NO_TEACHER)
            if self.close_code == ENDED:
                del self.relay.channels[self.code]


class Relay:
    """It listens at once, on the running event loop."""

    def __init__(self, host: str, port: int, key: str, prefix: str = "") -> None:
        self.key, self.numbers = key, count(1)
        self.channels: dict[str, Channel] = {}
        self.prefix = f"/{prefix.strip('/')}".rstrip("/")
        top, us = re.escape(self.prefix), {"relay": self}
        routes: list[Any] = [
            (rf"{top}/(?:[A-Za-z]{{5}})?", Page),
            (rf"{top}/(room\.js|screen\.js|room\.css)", Page),
            (rf"{top}/student", Student, us),
            (rf"{top}/teacher", Teacher, us),
            (top, web.RedirectHandler, {"url": f"{self.prefix}/", "permanent": False}),
        ]
        quiet = {"compress_response": True, "log_function": lambda handler: None}
        app = web.Application(routes, websocket_ping_interval=20, **quiet)  # type: ignore[arg-type]
        try:
            sockets = bind_sockets(port, host, backlog=socket.SOMAXCONN)
        except (OSError, OverflowError) as error:
            raise CardkitError(
                f"Cannot listen on {host}, port {port}: {error}. Choose another host or port."
            ) from None
        self.port: int = sockets[0].getsockname()[1]
        self.server = HTTPServer(app, max_body_size=MAX_MESSAGE)
        self.server.add_sockets(sockets)

    def admit(self, teacher: Teacher, message: str | bytes) -> tuple[str, Channel]:
        try:
            hello = json.loads(message[:MAX_MESSAGE])
            key, code, secret = (str(hello[name]) for name in ("key", "code", "secret"))
        except (ValueError, LookupError, TypeError, RecursionError):
            raise CardkitError("That is not a cardkit room.") from None
        if not _same(key, self.key):
            raise CardkitError("That is not this relay's key. Ask whoever runs it.")
        if hello.get("protocol") != PROTOCOL or not re.fullmatch(CODE, code):
            raise CardkitError("This relay runs another version of cardkit. Use the same one.")
        for old, channel in list(self.channels.items()):
            if channel.teacher is None and monotonic() - channel.left_at > KEPT:
                del self.channels[old]
        if code not in self.channels and len(self.channels) >= MAX_ROOMS:
            raise CardkitError(f"This relay is at its limit of {MAX_ROOMS} rooms. Try later.")
        channel = self.channels.setdefault(code, Channel(secret))
        if not _same(secret, channel.secret):
            raise CardkitError("Another room has this code. Start a new class.")
        if channel.teacher:  # a kernel that has gone without a word
            channel.teacher.close(REFUSED, "This room was opened somewhere else.")
        channel.drop_students(NO_TEACHER)
        channel.teacher = teacher
        return code, channel

    async def stop(self) -> None:
        self.server.stop()
        for channel in self.channels.values():
            channel.drop_students(ENDED)
        await self.server.close_all_connections()


def _same(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))


def serve(host: str, port: int, key: str, prefix: str) -> None:
    """`cardkit relay`."""

    async def forever() -> None:
        relay = Relay(host, port, key, prefix)
        print(f"The relay is at http://{host}:{relay.port}{relay.prefix}/", flush=True)
        await asyncio.Event().wait()

    asyncio.run(forever())
