import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from cardkit import CardkitError


@pytest.mark.parametrize(
    ("status", "advice"), [(400, "Upgrade header"), (404, "--prefix"), (502, "not be running")]
)
def test_what_a_proxy_answers_is_explained(new_room, status, advice):
    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(status)

    with HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        with pytest.raises(CardkitError, match=advice):
            new_room().open(server=f"http://127.0.0.1:{proxy.server_port}/class", key="k" * 16)


def test_threads_take_short_turns_only_while_the_room_is_open(new_room):
    usual, room = sys.getswitchinterval(), new_room()
    room.open("127.0.0.1", 0)
    assert sys.getswitchinterval() < 0.0002  # benchmarks/live_class.py shows what it is worth
    room.close()
    assert sys.getswitchinterval() == usual


def test_closing_with_pages_unsent_says_nothing(room, caplog):
    room.call(lambda: [room.link.tell("0", "x" * 10_000) for _ in range(5000)])
    room.close()
    assert not caplog.records
