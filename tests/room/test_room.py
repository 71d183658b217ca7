import csv
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

import cardkit
from cardkit import CardkitError
from cardkit.induction.lab.investigation import Investigation
from cardkit.probability import Draw
from cardkit.room import link, relay
from cardkit.room.panel import Panel, why_no_phone
from cardkit.widgets import explore_deals, predict
from tests.installed import ROOT
from tests.room.phones import Phone, at_rest, until

get = build_opener(ProxyHandler({})).open


def puzzle():
    return cardkit.discover("alternate-colors", starter="5S")


def test_nothing_listens_or_is_written_unless_the_room_is_open(new_room):
    room = new_room()
    assert room.url is None and not Path("saved").exists()
    with pytest.raises(CardkitError, match="Open the room first"):
        room.send(puzzle())
    room.open("127.0.0.1", 0)
    phone, port = Phone(room.url, "Ana"), room.settings.port
    room.close()
    assert until(lambda: phone.closed) == relay.ENDED
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
    assert list(room.students) == ["Ana"]


def test_the_page_has_a_strict_policy_and_nothing_else_is_served(room):
    page = get(room.url)
    assert "script-src 'self';" in page.headers["Content-Security-Policy"]
    assert page.headers["Cache-Control"] == "no-cache"
    for path in "saved/class/lesson.sqlite", "../relay.py", "static/room.js", "index.html":
        with pytest.raises(HTTPError, match="404"):
            get(f"{room.address}/{path}")
    assert Phone(f"{room.address}/AAAAA").closed == relay.NO_ROOM


def test_a_reload_keeps_the_seat_and_a_double_tap_counts_once(room):
    activity, first = room.send(puzzle()), Phone(room.url)
    for _ in range(2):
        first.write(json.dumps(first.message("join", name="Ana")))
    first.sees("secret rule")
    tap = json.dumps(first.message("card", "9H"))
    for _ in range(2):
        first.write(tap)
    first.settle()
    first.hang_up()
    at_rest(room)
    again = Phone(room.url, token=first.token)
    assert again.name == "Ana" and "1 play" in again.text
    assert list(room.students) == ["Ana"] and len(activity.results["Ana"].plays) == 1


@pytest.mark.parametrize("name", ["O'Neil", "李明", "Cockburn", "Zoë-Ann St. John", "X", "می‌را"])
def test_any_real_name_will_do(room, name):
    assert Phone(room.url, name).name == name


def test_the_door(room):
    ana, other = Phone(room.url, "Ana"), Phone(room.url)
    assert "called ANA already" in other.join("ANA")
    assert "1 to 24" in other.join("x" * 25)
    assert len(Phone(room.url, "").name.split()) == 2
    room.remove("ana")
    ana.sees("signed you out")
    room.change(locked=True)
    assert "locked" in ana.join("Ana") and "locked" in other.join("Bo")
    room.change(locked=False)
    ana.join("Ana B")
    room.rename("Ana B", "Anna")
    until(lambda: ana.name == "Anna")
    room.change(locked=True)
    room.free_seat("Anna")
    other.join("anna")
    assert other.name == "anna" and len(room.lobby.everyone) == 2
    assert Phone(room.url, token=ana.token).name == ""


def test_pause_and_going_back(room, phones):
    ana = phones[0]
    first = room.send(puzzle())
    ana.sees("secret rule")
    tap = json.dumps(ana.message("card", "9H"))
    room.change(paused=True)
    ana.sees("Paused")
    ana.write(tap)
    ana.settle()
    room.send(cardkit.discover("card.red"))
    ana.write(tap)
    ana.settle()
    assert not any(one.results["Ana"].plays for one in room.activities)
    room.change(current=first.number)
    ana.write(tap)
    ana.sees("1 play")


def test_students_text_stays_text(room):
    room.send(puzzle())
    Phone(room.url, "<img src=x onerror=a>")
    Phone(room.url, "=1+1").press("card", "9H")
    page = room.call(lambda: Panel(room).html)
    assert "<img src=x" not in page and "&lt;img src=x" in page
    room.change(hide_names=True)
    assert "1+1" not in room.call(lambda: Panel(room).html)
    room.export("class.csv")
    rows = list(csv.reader(Path("class.csv").read_text("utf-8-sig").splitlines()))
    assert rows[2] == ["'=1+1", "Not solved yet, after 1 play. 9H+"]


def test_nonsense_a_flood_and_a_slow_guess_hold_nobody_else_up(room, phones, monkeypatch):
    ana, bo, cy = phones
    room.send(puzzle())
    for phone in phones:
        phone.sees("secret rule")
    for text in "{", "[" * 5000, '{"do": 1}', '{"do": "card", "form": {"a": []}}', '{"token": 1}':
        ana.write(text)
    ana.write(json.dumps(ana.message("note", idea0="\ud800")))
    ana.write("x" * (relay.MAX_MESSAGE + 1))
    assert until(lambda: ana.closed) == 1009  # too big
    ana.connect()
    for _ in range(3 * relay.BURST):
        ana.write('{"ping": 1}')
    assert until(lambda: ana.closed) == relay.TOO_FAST
    go_on, guess = threading.Event(), Investigation.guess
    monkeypatch.setattr(Investigation, "guess", lambda *given: go_on.wait(30) and guess(*given))
    bo.write(json.dumps(bo.message("guess", typed="card.red != last.red")))
    assert "1 play" in cy.press("card", "9H") and "found it" not in bo.text
    go_on.set()
    bo.sees("You found it")


def test_a_failure_in_an_activity_is_told_and_the_room_goes_on(room, monkeypatch):
    activity = room.send(puzzle())
    ana = Phone(room.url, "Ana")
    with monkeypatch.context() as patch:
        patch.setattr(activity, "receive", lambda *_: 1 / 0)
        ana.write(json.dumps(ana.message("card", "9H")))
        ana.settle()
    assert "failed with ZeroDivisionError" in room.call(lambda: Panel(room).html)
    assert "1 play" in ana.press("card", "9H")


TEACHER = """
import sys, cardkit
from cardkit.probability import Draw
from cardkit.widgets import explore_deals, predict
room = cardkit.classroom()
room.open("127.0.0.1", 0)
print(room.url, flush=True)
for line in sys.stdin:
    exec(line)
    print(flush=True)
"""


def test_a_kernel_that_is_killed_loses_nothing_that_a_student_saw(new_room):
    how = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen([sys.executable, "-c", TEACHER], env=env, **how) as kernel:

        def run(line):
            print(line, file=kernel.stdin, flush=True)
            kernel.stdout.readline()

        try:
            ana = Phone(url := kernel.stdout.readline().strip(), "Ana")
            run("room.send(predict('How many?'))")
            ana.sees("How many?")
            ana.press("commit", guess="7")
            run("room.send(explore_deals(Draw(5), 'hearts'))")
            ana.sees("Each deal of yours")
            dealt = ana.press("deal", 10)
            run("room.send(cardkit.play('eleusis'))")
            ana.sees("Your turn")
            ana.press("card", ana.buttons("card")[0])
            run("room.send(cardkit.discover('easy'))")
            ana.sees("secret rule")
            print("while True: pass", file=kernel.stdin, flush=True)  # a long cell
            seen = ana.press("card", "9H")
        finally:
            kernel.kill()
    room = cardkit.classroom()
    try:
        assert room.url == url
        ana.connect()
        assert ana.text == seen
        assert room.send(cardkit.discover("easy")).number == 4
        assert room.activities[0].results == {"Ana": 7}
        room.change(current=3)
        ana.sees("Ana laid")
        assert room.send(explore_deals(Draw(5), "hearts")).number == 2
        ana.sees(dealt)
    finally:
        room.close()


def test_a_room_in_format_1_opens_and_an_old_class_is_set_aside(new_room):
    Path("saved/class").mkdir(parents=True)
    shutil.copy(ROOT / "tests/samples/room-1.sqlite", "saved/class/lesson.sqlite")
    room = new_room()
    assert room.sent(predict("Red?", ["yes", "no"])).results == {"Ana": "yes"}
    assert room.activities[1].results["Ana"].plays[0].right
    assert len(room.sent(explore_deals(Draw(5), "hearts")).results["Ana"]) == 10
    assert list(room.activities[3].results) == ["Ana"]
    room.open("127.0.0.1", 0)
    assert room.students == {} and Path("saved/class/lesson.old-1.sqlite").exists()
    with pytest.raises(CardkitError, match="other notebook"):
        new_room()


def test_after_a_restart_each_cell_finds_its_own_puzzle_and_a_new_class_takes_none(new_room):
    room = new_room()
    room.open("127.0.0.1", 0)
    ana, rules = Phone(room.url, "Ana"), []
    while len(rules) < 2:
        if (rule := (lab := cardkit.discover("hard")).record.puzzle.rule) not in rules:
            rules.append(rule)
            room.send(lab)
    until(lambda: ana.page["at"] == "2.1")
    ana.press("card", "9H")
    room.close()
    room, labs = new_room(), [cardkit.discover("hard") for _ in rules]
    found = [room.sent(lab) for lab in labs]
    assert [one.number for one in found] == [1, 2]
    assert [lab.record.puzzle.rule for lab in labs] == rules
    room.new_class()
    room.open("127.0.0.1", 0)
    Phone(room.url, "Zed")
    assert list(found[1].results) == ["Ana"]


def test_a_shared_relay_needs_its_key_and_may_come_and_go(new_room):
    def start(port):
        command = [sys.executable, "-m", "cardkit.cli", "relay", f"--port={port}", "--prefix=/c"]
        env = os.environ | {"CARDKIT_RELAY_KEY": "k" * 16, "PYTHONPATH": str(ROOT)}
        started.append(subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True))
        return started[-1].stdout.readline().split()[-1]

    started, room = [], new_room()
    try:
        server = start(0)
        with pytest.raises(CardkitError, match="not this relay's key"):
            room.open(server=server, key="guess")
        with pytest.raises(CardkitError, match="did not take a WebSocket"):
            room.open(server=f"{server}elsewhere", key="k" * 16)
        room.open(server=server, key="k" * 16)
        room.send(puzzle())
        ana = Phone(room.url, "Ana")
        ana.press("card", "9H")
        started[0].kill()
        until(lambda: room.link.trouble)
        start(server.split(":")[2].split("/")[0])
        until(lambda: not room.link.trouble)
        ana.connect()
        assert "1 play" in ana.text and "k" * 16 not in "".join(ana.heard)
    finally:
        room.close()
        for process in started:
            process.kill()
            process.communicate()


def test_the_address_comes_from_the_interfaces(monkeypatch, new_room):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.9", "eth0": "10.0.0.2"}

    def entry(**fields):
        return type("Entry", (), fields)

    found = {name: [entry(family=socket.AF_INET, address=at)] for name, at in cards.items()}
    monkeypatch.setattr(link.psutil, "net_if_addrs", lambda: found)
    stats = {name: entry(isup=name != "eth0") for name in cards}
    monkeypatch.setattr(link.psutil, "net_if_stats", lambda: stats)
    assert link.addresses() == ["192.168.1.9", "172.17.0.1", "127.0.0.1"]
    room = new_room()
    room.settings.host = "192.168.1.9"
    assert "same Wi-Fi" in why_no_phone(room)[0] and "172.17.0.1" in why_no_phone(room)[2]
    monkeypatch.setenv("JUPYTERHUB_USER", "someone")
    assert "shared relay" in why_no_phone(room)[0]
