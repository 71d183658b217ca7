"""A class on one JupyterHub, against one student alone. It needs Linux and Node.js.

python -m tests.benchmarks.classroom [STUDENTS [CLICKS]]
python -m tests.benchmarks.classroom lessons      (the memory of each lesson)

Each student logs in, runs all of lesson 1, and plays at its table and in its lab with the coach
on, at about a click a second. It fails if a move is lost or one student can reach another's server.
"""

import asyncio
import signal
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
from tornado.httpclient import HTTPClientError

import cardkit
from cardkit import Card
from cardkit.induction import Investigation
from tests.benchmarks.hub import running_hub
from tests.benchmarks.student import LESSONS, Student

LESSON = "01-guess-my-rule.ipynb"
MOST_STUDENTS, MOST_CLICKS, MOST_SECONDS = 60, 60, 1500
BURSTS = 5  # times that the whole class clicks at the same instant
TARGET = 250  # MB for a kernel


class Player(Student):
    async def sit_down(self):
        await self.open(LESSON)
        self.table, self.lab = await self.widget("table"), await self.widget("lab")
        await self.click(self.lab, *self.buttons(self.lab, "coach"))
        self.laid, self.tried = [], []  # the cards clicked; at the table, None for a bot's move

    async def at_table(self):
        """A card of one's own or, as the page's timer would ask for it, a bot's move."""
        bot = self.buttons(self.table, "bot")
        if not (choices := bot or self.buttons(self.table, "card")):
            return None  # the hand is over
        button = self.rng.choice(choices)
        self.laid.append(None if bot else Card.parse(button["aria-label"].split(",")[0]))
        return await self.click(self.table, button)

    async def in_lab(self):
        button = self.rng.choice(self.buttons(self.lab, "card"))
        self.tried.append(Card.parse(button["data-with"]))
        return await self.click(self.lab, button)

    async def keep_on(self, move, clicks):
        times = []
        for _ in range(clicks):
            await asyncio.sleep(self.rng.uniform(0.5, 1.5))
            times.append(await move(self))
        return list(filter(None, times))

    async def audit(self):
        """The kernel and the saved files hold this student's clicks, in order, and no others."""
        with TemporaryDirectory() as scratch:
            copy = Path(scratch, "game.json")
            copy.write_text(await self.saved("eleusis"), encoding="utf-8")
            game = cardkit.load(copy)
        state, laid = game.start(game.setup), []
        for move in game.history:
            laid.append(move.cards[0] if state.turn == 0 else None)
            state = state.play(move)
        record = Investigation.read(await self.saved("lab"))
        assert laid == self.laid, self.name
        assert [card for _, card, _ in record.plays] == self.tried, self.name
        live = await self.run("print(*table.state.history, *(play.card for play in lab.plays))")
        assert live == " ".join(map(str, (*game.history, *self.tried))), self.name


async def everyone(players, action, *more):
    return await asyncio.gather(*(action(player, *more) for player in players))


async def period(players, clicks):
    """The seconds that each answer took, by what was being done."""
    print(f"{len(players)} at the hub, load {psutil.getloadavg()[0]:.1f}", flush=True)
    for label, step in ("logged in", Player.log_in), ("ran the lesson", Player.sit_down):
        start = time.monotonic()
        await everyone(players, step)
        print(f"  {label} in {time.monotonic() - start:.0f} s", flush=True)
    times, before, ours = {}, psutil.cpu_times(), cpu_used(players[0].hub)
    for label, move in ("table", Player.at_table), ("lab, coach on", Player.in_lab):
        each = await everyone(players, Player.keep_on, move, clicks)
        times[label] = [seconds for own in each for seconds in own]
    burst = times["lab, all at one instant"] = []
    for _ in range(BURSTS):
        await asyncio.sleep(1)
        burst += await everyone(players, Player.in_lab)
    after, ours = psutil.cpu_times(), cpu_used(players[0].hub) - ours
    whole = sum(after) - sum(before)
    others = (whole - (after.idle + after.iowait - before.idle - before.iowait) - ours) / whole
    print(f"  in play the class used {ours / whole:.0%} of the CPU, other programs {others:.0%}")
    await everyone(players, Player.audit)
    assert len({tuple(player.tried) for player in players}) == len(players)
    print(f"  all {sum(len(p.laid + p.tried) for p in players):,} moves are in their own games")
    return times


def cpu_used(hub):
    family = psutil.Process(), hub.process, *hub.processes("")
    return sum(sum(process.cpu_times()[:2]) for process in family)


def megabytes(processes, kind="rss"):
    return [getattr(process.memory_full_info(), kind) / 1e6 for process in processes]


async def privacy(players):
    """Each token opens its own server, and no other's files or kernel."""
    stranger = Student(players[0].hub, "nobody")
    for owner in players:
        saved = f"user/{owner.name}/api/contents/{LESSONS}/saved"
        codes = [answer.code for answer in await everyone([*players, stranger], Student.ask, saved)]
        assert codes == [200 if player is owner else 403 for player in players] + [403], codes
    for player, neighbor in zip(players, players[1:] + players[:1], strict=True):
        try:
            await player.connect(neighbor)
        except HTTPClientError as refusal:
            assert refusal.code == 403, refusal
        else:
            raise AssertionError(f"{player.name} reached the kernel of {neighbor.name}.")
        asked = "import ipykernel; print(ipykernel.get_connection_info(unpack=True)['transport'])"
        assert await player.run(asked) == "ipc"
    count = len(players)
    print(f"  refused: {count * (count - 1)} of another's files, {count} of another's kernel")


async def every_lesson(hub, names):
    """The kernel's size after Run All and a play with the coach on, for each lesson."""
    student, sizes = Student(hub, *names), []
    await student.log_in()
    for lesson in sorted(e["name"] for e in (await student.api(f"contents/{LESSONS}"))["content"]):
        if lesson.endswith(".ipynb"):
            await student.open(lesson)
            await student.run("import cardkit; cardkit.discover(seed=1, coach=True).play('9H')")
            sizes += megabytes(hub.processes("ipykernel"))
            print(f"{lesson}: {sizes[-1]:.0f} MB", flush=True)
            await student.close()
    judge(sizes)


def judge(sizes):
    most = max(sizes)
    print(f"Largest kernel {most:.0f} MB, target {TARGET}: {'met' if most < TARGET else 'MISSED'}")


async def trial(hub, names, clicks):
    first, *players = (Player(hub, name) for name in names)
    alone = await period([first], clicks)
    await first.log_out()
    together = await period(players, clicks)
    kernels, servers = hub.processes("ipykernel"), hub.processes("jupyterhub-singleuser")
    assert len(kernels) == len(servers) == len(players)
    for label, group in ("kernel", kernels), ("server", servers):
        rss, pss = megabytes(group), megabytes(group, "pss")
        print(f"  a {label}: RSS {median(rss):.0f} MB, most {max(rss):.0f}; PSS {median(pss):.0f}")
    print(
        f"  all, with the hub: PSS {sum(megabytes([hub.process, *hub.processes('')], 'pss')):.0f}"
    )
    await privacy(players)
    for label in alone:
        one, many = percentiles(alone[label]), percentiles(together[label])
        print(
            f"{label}: median {many[0]:.0f} ms against {one[0]:.0f} alone "
            f"({many[0] / one[0]:.1f} times), 95th percentile {many[1]:.0f} against {one[1]:.0f} "
            f"({many[1] / one[1]:.1f} times)"
        )
    judge(megabytes(kernels))


def percentiles(seconds):
    return 1000 * median(seconds), 1000 * quantiles(seconds, n=20, method="inclusive")[-1]


def main(size=30, clicks=40):
    if not (2 <= size <= MOST_STUDENTS and 2 <= clicks <= MOST_CLICKS):
        sys.exit(f"Give 2 to {MOST_STUDENTS} students and 2 to {MOST_CLICKS} clicks.")
    run(trial, [f"s{number:02}" for number in range(size + 1)], clicks)  # the first plays alone


def run(work, names, *more):
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the hub is stopped too
    with running_hub(names) as hub:
        asyncio.run(asyncio.wait_for(work(hub, names, *more), MOST_SECONDS))


if __name__ == "__main__":
    if sys.argv[1:] == ["lessons"]:
        run(every_lesson, ["s00"])
    else:
        main(*map(int, sys.argv[1:]))
