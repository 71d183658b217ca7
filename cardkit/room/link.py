"""The thread that owns a room, and its line to a relay: its own, or a shared one."""

import asyncio
import ipaddress
import json
import re
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Protocol, TypeVar

import psutil
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import WebSocketClientConnection, WebSocketError, websocket_connect

from cardkit.errors import CardkitError
from cardkit.room.relay import ENDED, PROTOCOL, REFUSED, Relay

T = TypeVar("T")
TICK = 0.25  # seconds
# The room's thread waits this long for its turn after each read or write, some 20 times a click,
# while another thread computes. At Python's usual 5 ms, one busy cell would stall a large class.
TURN = 0.0001
# Interfaces that a phone cannot reach: containers' bridges, virtual machines and tunnels.
UNREACHABLE = re.compile(r"(?i)docker|br-|veth|virbr|vm(net|ware)|v?box|tun|tap|wg|tailscale|ppp")
ADVICE = {  # by the HTTP status that came in the place of a WebSocket
    400: "A proxy in front of the relay must pass on the Upgrade header.",
    404: "Check the address. Its path must be the relay's --prefix.",
    **dict.fromkeys((301, 302, 307, 308), "Check the address, and whether it begins https."),
    **dict.fromkeys((502, 503, 504, 599), "The relay may not be running."),
}


class Listener(Protocol):
    """As much of a room as its link knows. All three are called in the link's thread."""

    def hear(self, line: str, text: str) -> None: ...
    def cut_off(self) -> None: ...
    def tick(self) -> None: ...


def addresses() -> list[str]:
    """This computer's addresses, with the one that phones are likeliest to reach first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if name in up and entry.family == socket.AF_INET:
                address = ipaddress.ip_address(entry.address)
                poor = address.is_loopback, address.is_link_local, bool(UNREACHABLE.search(name))
                found.append((poor, entry.address))
    return [address for _, address in sorted(found)] or ["127.0.0.1"]


class Link:
    def __init__(self, listener: Listener) -> None:
        self.listener = listener
        self.relay: Relay | None = None
        self.socket: WebSocketClientConnection | None = None
        self.trouble = ""  # why the line is down
        self._usual_turn = sys.getswitchinterval()
        sys.setswitchinterval(TURN)
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, name="room", daemon=True)
        self.thread.start()

    def call(self, job: Callable[[], T]) -> T:
        """Do something in the room's thread. An interrupt cannot leave it half done."""
        if threading.current_thread() is self.thread:
            return job()

        async def run() -> T:
            return job()

        return asyncio.run_coroutine_threadsafe(run(), self.loop).result()

    def listen(self, host: str, port: int, key: str) -> int:
        """Run a relay here. Gives its port."""
        self.relay = relay = self.call(lambda: Relay(host, port, key))
        return relay.port

    def connect(self, server: str, key: str, code: str, secret: str) -> None:
        """Open the line, and from then on open it again whenever it drops."""
        hello = json.dumps({"protocol": PROTOCOL, "key": key, "code": code, "secret": secret})
        first: Future[None] = Future()
        self.call(lambda: self.loop.create_task(self._stay_connected(server, hello, first)))
        first.result()
        self.call(self._tick)

    def tell(self, line: str, text: str) -> None:
        if self.socket:
            with suppress(WebSocketError):
                sent = self.socket.write_message(f"{line}\n{text}".encode(errors="replace"))
                sent.add_done_callback(lambda sent: sent.cancelled() or sent.exception())

    def stop(self) -> None:
        async def finish() -> None:
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                if task.get_coro().__name__ == "_stay_connected":  # type: ignore[union-attr]
                    task.cancel()
            if self.socket:
                self.socket.close(ENDED)
            if self.relay:
                await self.relay.stop()
            await asyncio.sleep(0.1)  # for the last words to leave
            self.loop.set_exception_handler(lambda *_: None)  # Tornado reports each unsent page
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                task.cancel()

        asyncio.run_coroutine_threadsafe(finish(), self.loop).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()
        sys.setswitchinterval(self._usual_turn)

    def _tick(self) -> None:
        self.loop.call_later(TICK, self._tick)
        self.listener.tick()

    async def _stay_connected(self, server: str, hello: str, first: "Future[None]") -> None:
        while True:
            try:
                self.socket = line = await _greeted(server, hello)
            except CardkitError as error:
                if not first.done():
                    return first.set_exception(error)
                self.trouble = str(error)
                await asyncio.sleep(2)
                continue
            self.trouble = ""
            if not first.done():
                first.set_result(None)
            while isinstance(message := await line.read_message(), str):
                number, _, text = message.partition("\n")
                self.listener.hear(number, text)
            self.socket, self.trouble = None, line.close_reason or "The line to the relay dropped."
            self.listener.cut_off()
            if line.close_code == REFUSED:  # two kernels must not take the room by turns
                return None


async def _greeted(server: str, hello: str) -> WebSocketClientConnection:
    request = HTTPRequest(f"ws{server.removeprefix('http')}/teacher", connect_timeout=10)
    try:
        line = await websocket_connect(request, ping_interval=20)
        line.protocol.set_nodelay(True)  # type: ignore[union-attr]
        await line.write_message(hello)
        answer = await asyncio.wait_for(line.read_message(), 10)
    except (HTTPClientError, WebSocketError) as error:
        advice = ADVICE.get(getattr(error, "code", 0), f"Check the address. {ADVICE[400]}")
        raise CardkitError(
            f"{server} did not take a WebSocket ({error}). {advice} See docs/relay.md."
        ) from None
    except (OSError, ValueError) as error:
        raise CardkitError(f"Cannot reach {server} ({error}). Is the relay running?") from None
    if answer != "ready":
        raise CardkitError(line.close_reason or f"{server} is not a cardkit relay.")
    return line
