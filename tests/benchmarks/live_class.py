"""A room of 300 scripted students beside one student alone, on loopback.

python -m tests.benchmarks.live_class [--students 300] [--clicks 8] [--coach]

This process is the teacher's kernel, with the room's own relay and a panel that is drawn as usual.
The students have a process of their own. A time runs from sending a click to receiving its page.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from urllib.request import ProxyHandler, Request, build_opener

import psutil

import cardkit
from cardkit.room.panel import Panel
from cardkit.widgets import predict
from cardkit.widgets.notebook_room import Classroom
from tests.benchmarks import crowd
from tests.room.phones import until

GAP = 3  # seconds, between one student's clicks
SECRET = "card.color != last.color"
# The secret in words that take a search to judge. Each is new, so that no memo has the answer.
SLOW_GUESS = "card.color != last.color or count(card) + count(red) < -{}"


class Lesson:
    def __init__(self, process, coach):
        self.process, self.coach, self.alone = process, coach, None
        self.room = self.opened()

    def opened(self):
        room = Classroom(Path("class.sqlite").absolute())
        room.open("127.0.0.1")
        room.call(lambda: Panel(room))
        return room

    def arrive(self, names):
        return self.process.submit(crowd.arrive, self.room.url, names).result()[0]

    def begin(self, *orders):
        return self.process.submit(crowd.together, orders)

    def all(self, *order):
        seconds, (results,) = self.begin(order).result()
        return seconds, results

    def send(self, names, widget=None):
        start = perf_counter()
        activity = self.room.send(widget or cardkit.discover(SECRET, coach=self.coach))
        self.all(names, "follow", activity.number)
        return activity, perf_counter() - start

    def clicking(self, title, names, clicks, *others, meanwhile=None):
        cpu, job = process_time(), self.begin((names, "keep_clicking", clicks, GAP), *others)
        while meanwhile and not job.done():
            meanwhile()
        seconds, (times, *rest) = job.result()
        self.report(title, [time for each in times for time in each], process_time() - cpu, seconds)
        return rest

    def report(self, title, times, cpu, seconds):
        load = os.getloadavg()[0]
        slow = quantiles(times, n=20, method="inclusive")[-1]
        self.alone = self.alone or slow
        print(
            f"{title:28}{len(times):5} clicks: median {median(times) * 1000:6.1f} ms, 95th "
            f"percentile {slow * 1000:6.1f} ({slow / self.alone:4.1f} x alone), worst "
            f"{max(times) * 1000:5.0f}. Kernel's CPU {cpu / seconds:4.0%}, load {load:.1f}"
        )

    def check(self, names, number):
        """Every card that a student sent is in their record, once and in its order."""
        results, (_, moves) = self.room.activities[number - 1].results, self.all(names, "moves")
        for name, played in moves:
            assert [play.card for play in results[name].plays] == list(cardkit.cards(played)), name
        return sum(len(played) for _, played in moves)


def memory():
    return psutil.Process().memory_info().rss / 1e6


def page_bytes(url):
    """The page and all that it loads, with their headers."""
    top, total = url.rsplit("/", 1)[0], 0
    for address in url, *(f"{top}/{name}" for name in ("room.css", "room.js", "screen.js")):
        request = Request(address, headers={"Accept-Encoding": "gzip"})
        with build_opener(ProxyHandler({})).open(request) as reply:
            total += len(reply.read()) + len(str(reply.headers))
    return total


def alone(lesson, clicks):
    """Three in turn, each with as many clicks as a student in the class, and shorter waits."""
    times, cpu, start = [], process_time(), perf_counter()
    for name in "Ana", "Bo", "Cy":
        lesson.arrive([name])
        lesson.send([name])
        if name == "Ana":
            frames = lesson.all([name], "received")[1][0]
            print(f"Joining a puzzle: {(page_bytes(lesson.room.url) + frames) / 1000:.1f} KB")
        times += lesson.all([name], "keep_clicking", clicks, 0.4)[1][0]
        lesson.room.remove(name)
    lesson.report("Alone", times, process_time() - cpu, perf_counter() - start)


def run(process, size, clicks, coach):
    cardkit.discover(SECRET)  # a lesson has one before it opens a room
    before, names = memory(), [f"Student {n}" for n in range(size)]
    lesson, few = Lesson(process, coach), max(clicks // 4, 1)
    try:
        alone(lesson, clicks)
        print(f"All join at one instant: {lesson.arrive(names):.2f} s")
        lesson.send(names, predict("Two aces?", "probability"))
        print(f"All answer a prediction at one instant: {lesson.all(names, 'answer')[0]:.2f} s")
        first, seconds = lesson.send(names, lab := cardkit.discover(SECRET, coach=coach))
        print(f"A puzzle reaches all: {seconds:.2f} s")
        lesson.clicking("The class", names, clicks)
        print(f"All click at one instant: {lesson.all(names, 'click')[0]:.2f} s")
        print(f"All reconnect at one instant: {lesson.all(names, 'reconnect')[0]:.2f} s")
        print(f"The room adds {memory() - before:.0f} MB")

        lesson.room.close()
        start = perf_counter()
        lesson.room = lesson.opened()
        lesson.all(names, "reconnect")
        print(f"The room is read from the disk, and all are back: {perf_counter() - start:.2f} s")
        print(f"None of {lesson.check(names, first.number):,} moves was lost")

        guesser = names[-1:], "keep_guessing", few * GAP, SLOW_GUESS
        ((guesses,),) = lesson.clicking("Beside slow guesses", names[:-1], few, guesser)
        print(f"    {len(guesses)} guesses, one after another, of {median(guesses):.2f} s each")
        lesson.clicking("Beside a busy cell", names, few, meanwhile=busy)

        # A revealed puzzle takes no more clicks, so the class goes on to another.
        first = lesson.room.sent(lab)
        first.do("reveal")
        start = perf_counter()
        until(lambda: first.debriefs, 120)
        print(f"The learner loads, and plays the puzzle: {perf_counter() - start:.2f} s")
        second, _ = lesson.send(names, cardkit.discover("card.odd != last.odd", coach=coach))
        start, done = perf_counter(), len(first.debriefs)
        lesson.clicking("Beside the class's debrief", names, few)
        each = (perf_counter() - start) / max(len(first.debriefs) - done, 1)
        print(f"    {len(first.debriefs)} of {size + 1} debriefs were done, at {each:.2f} s each")
        print(f"None of {lesson.check(names, second.number):,} moves was lost")
        until(lambda: len(first.debriefs) > size, 600)
        print(f"The whole debrief: {perf_counter() - start:.0f} s")
        print(f"With the learner and a second puzzle, the room adds {memory() - before:.0f} MB")
    finally:
        lesson.room.close()


def busy():
    """Plain Python, which never lets go of the interpreter unasked."""
    return sum(n * n for n in range(100_000))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--clicks", type=int, default=8)
    parser.add_argument("--coach", action="store_true")
    given = parser.parse_args()
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        process.submit(crowd.together, ()).result()
        with TemporaryDirectory() as scratch, chdir(scratch):
            run(process, given.students, given.clicks, given.coach)


if __name__ == "__main__":
    main()
