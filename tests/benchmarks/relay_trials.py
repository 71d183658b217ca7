"""`cardkit relay` behind a real nginx and a real JupyterHub, with the configurations in docs/.

python -m tests.benchmarks.relay_trials [nginx] [hub]

It needs nginx, Chromium and npm, and stays on 127.0.0.1. Each trial has 70 idle seconds.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import chdir, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

import psutil
from playwright.sync_api import expect

import cardkit
from cardkit.widgets.notebook_room import Classroom
from tests.benchmarks.hub import free_ports, running_hub, stop
from tests.browser.lab import chromium
from tests.installed import ROOT
from tests.room.phones import Phone, until

KEY = secrets.token_urlsafe(18)
IDLE = 70  # seconds: longer than nginx's timeout, and than the time between the hub's checks
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
    uwsgi_temp_path tmp; scgi_temp_path tmp;
    server {{ listen 127.0.0.1:{0}; include good.conf; }}
    server {{ listen 127.0.0.1:{1}; include no_upgrade.conf; }}
}}
"""
# The school's file, but for the port and the account, since none is made.
SERVICE = """
open("relay.key", "w").write({key!r})
load_subconfig("relay_service.py", path={docs!r})
[service] = c.JupyterHub.services.get_value([])
service["url"] = "http://127.0.0.1:{port}"
del service["user"]
c.JupyterHub.services = [service]
"""


@contextmanager
def running(*command, port):
    env = os.environ | {"CARDKIT_RELAY_KEY": KEY, "PYTHONPATH": str(ROOT)}
    process = psutil.Popen(command, env=env, stdout=subprocess.DEVNULL)
    try:
        until(lambda: any(one.laddr.port == port for one in process.net_connections()))
        yield process
    finally:
        stop(process)


def new_room():
    return Classroom(Path(f"{secrets.token_hex(4)}.sqlite").absolute())


def refused(case, server, advice, key=KEY):
    try:
        with closing(new_room()) as room:
            room.open(server=server, key=key)
    except cardkit.CardkitError as error:
        print(f"{case}, the teacher reads: {error}")
        assert advice in str(error)
    else:
        raise AssertionError(f"{case}, the room opened.")


@contextmanager
def playing(server):
    """A room in which Ana has played two cards, with a long silence between them."""
    refused("With a wrong key", server, "not this relay's key", key="x" * 16)
    with closing(new_room()) as room:
        room.open(server=server, key=KEY)
        room.send(cardkit.discover("alternate-colors", starter="5H"))
        ana, line = Phone(room.url, "Ana"), room.link.socket
        ana.press("card", "9S")
        time.sleep(IDLE)
        assert not ana.closed and room.link.socket is line
        ana.press("card", "2C")
        assert verdicts(room, "Ana") == [True, False]
        print(f"Ana joined at {room.url} and played. Both lines outlasted {IDLE} idle seconds.")
        yield room, ana


def verdicts(room, name):
    return [play.right for play in room.activity.results[name].plays]


def in_chromium(browser, room):
    """Bo types the short address and the code."""
    page = browser.new_page(viewport={"width": 390, "height": 750})
    page.goto(room.address)
    page.get_by_label("Room code").fill(room.code.lower())
    page.keyboard.press("Enter")
    page.locator("input[name=name]").fill("Bo")
    page.keyboard.press("Enter")
    page.locator('[data-do=card][data-with="9S"]').click()
    until(lambda: verdicts(room, "Bo") == [True])
    print("Bo joined and played in Chromium.")
    return page


def nginx():
    port, good, bad = free_ports(3)
    shipped = (ROOT / "docs/relay_nginx.conf").read_text("utf-8").replace(":8700", f":{port}")
    without = [line for line in shipped.splitlines() if "proxy_set_header" not in line]
    Path("good.conf").write_text(shipped, "utf-8")
    Path("no_upgrade.conf").write_text("\n".join(without), "utf-8")
    Path("nginx.conf").write_text(NGINX.format(good, bad), "utf-8")
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    relay = sys.executable, "-m", "cardkit.cli", "relay", "--host=127.0.0.1", f"--port={port}"
    server, broken = (f"http://127.0.0.1:{each}/class" for each in (good, bad))
    with running(program, "-p", Path.cwd(), "-c", "nginx.conf", "-e", "stderr", port=bad):
        refused("With no relay behind nginx", server, "may not be running")
        with running(*relay, port=port):
            refused("With no --prefix", server, "--prefix")
        with running(*relay, "--prefix=/class", port=port):
            refused("With no Upgrade header", broken, "Upgrade header")
            with playing(server) as (room, _), chromium() as browser:
                page = in_chromium(browser, room)
                page.goto(f"{broken}/{room.code}")
                expect(status := page.locator("#status")).to_contain_text("proxy", timeout=20_000)
                print(f"With no Upgrade header, the student reads: {status.inner_text()}")


def hub():
    more = SERVICE.format(key=KEY, docs=str(ROOT / "docs"), port=free_ports(1)[0])
    with running_hub(["ana"], more) as real:
        version = json.load(urlopen(f"http://{real.address}/hub/api/"))["version"]
        with playing(f"http://{real.address}/services/class") as (room, ana):
            log = (Path(real.process.cwd()) / "log").read_text("utf-8")
            assert "Cannot connect to" not in log, log
            print(f"JupyterHub {version}'s checks of the service passed.")
            with chromium() as browser:
                page = in_chromium(browser, room)
                [service] = real.processes("cardkit relay")
                service.kill()
                until(lambda: room.link.trouble)
                start = time.monotonic()
                until(lambda: not room.link.trouble, 90)
                until(lambda: room.lobby.find("Bo").lines)
                page.locator('[data-do=card][data-with="2S"]').click()
                until(lambda: verdicts(room, "Bo") == [True, False])
            ana.connect()
            assert "2 plays" in ana.text
            print(f"The relay was killed. Play went on {time.monotonic() - start:.0f} s later.")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("nginx", "hub"):
        with TemporaryDirectory() as scratch, chdir(scratch):
            {"nginx": nginx, "hub": hub}[name]()
