"""Feed each reader mutations of real samples: every input must work or get a CardkitError.

python -m tests.benchmarks.fuzz [SECONDS [READER ...]]

SECONDS is CPU time for each reader. Where the system allows it, one input is stopped after
PATIENCE seconds, and the whole run is held to MEMORY bytes.
"""

import json
import re
import signal
import sys
import time
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cardkit
from cardkit import CardkitError
from cardkit.engine.registry import GAMES
from cardkit.induction import Investigation, Puzzle, Rule, library
from cardkit.teaching.marking.roster import read_roster

TESTS = Path(__file__).parents[1]
PATIENCE, MEMORY = 5, 2 << 30
TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)
ODD = [
    *"\0\t\r\n ,;:.-+*/%\\'\"()[]{}<>=#_é²½٣♥♠🃏İß\ufeff\u200b\u2028\ufe0f\ud800",
    *("0", "-1", "1e999", "0.5", "9" * 30, "9" * 5000, "(" * 300, "**", "\r\n"),
    *("null", "true", "NaN", "[]", "{}", '""', "None", "joker", "not ", " if ", "lambda:"),
]


class Hang(BaseException):
    """Not an Exception, so that no reader can swallow it."""


def mutated(text, words, rng):
    """The text with a few words dropped, doubled, moved or replaced, or cut off."""
    parts = TOKEN.findall(text) if rng.random() < 0.8 else list(text)
    for _ in range(rng.choice((1, 1, 1, 2, 3, 8))):
        at = rng.randrange(len(parts) + 1)
        span = slice(at, at + rng.choice((0, 1, 1, 1, 2, 6)))
        old = parts[span]
        parts[span] = rng.choice(
            ([], old * 2, old * 60, old[::-1], [rng.choice(ODD)], *[[rng.choice(words)]] * 3)
        )
    return "".join(parts[: rng.randrange(len(parts) + 1)] if rng.random() < 0.05 else parts)


def samples(pattern):
    return [path.read_text(encoding="utf-8") for path in sorted(TESTS.glob(pattern))]


def moves_of(name):
    """The moves of some random hands, and a reader that tries text in their positions."""
    rng, states = Random(name), []
    for seed in range(12):
        state = cardkit.new_game(name, seed=seed)
        while not state.is_over and len(state.history) < 150:
            states.append(state)
            state = state.play(rng.choice(state.moves()))

    def read(text):
        state = states[sum(map(ord, text)) % len(states)]
        after = state.play(text)
        again = str(after.history[-1])
        assert state.why_not(again) is None and state.play(again) == after

    return sorted({str(rng.choice(state.moves())) for state in states}), read


def read_cards(text):
    hand = cardkit.cards(text)
    assert cardkit.cards(str(hand)) == hand


def read_rule(text):
    rule = Rule.parse(text)
    assert Rule.parse(rule.text).text == rule.text
    for line in ("5S", "AH KD 10C 2S"):
        rule(line, "QH")
    rule.describe()


def from_file(read, folder, text):
    path = Path(folder, "sample.csv" if read is read_roster else "sample.txt")
    path.write_bytes(text.encode(errors="surrogatepass"))
    read(path)


def readers(folder):
    """For each reader, a function that gives its samples and the reader itself."""
    typed = ["10H, JH 6♠", "th", "♥10", "10♥️", "ten of hearts and the ace of clubs", "joker"]
    codes = [each["code"] for each in json.loads(samples("samples/puzzle-codes-1.json")[0])]

    def files(pattern, read):
        return lambda: (samples(pattern), partial(from_file, read, folder))

    return {
        "cards": lambda: (typed, read_cards),
        **{name: partial(moves_of, name) for name in GAMES},
        "rules": lambda: ([entry.text for entry in library], read_rule),
        "codes": lambda: (codes, Puzzle.parse),
        "saves": files("samples/*-v1.json", cardkit.load),
        "records": files("samples/lab-record-*.txt", Investigation.read),
        "rosters": files("data/gradebooks/*.csv", read_roster),
    }


def fuzz(texts, read, seconds):
    """How many inputs were tried and accepted, and the shortest input for each fault."""
    rng, faults, tried, accepted = Random(1), {}, 0, 0
    words = sorted({word for text in texts for word in TOKEN.findall(text)})
    end = time.process_time() + seconds
    while time.process_time() < end:
        text, tried = mutated(rng.choice(texts), words, rng), tried + 1
        try:
            alarm(PATIENCE)
            with suppress(CardkitError):
                read(text)
                accepted += 1
        except (Exception, Hang) as error:
            last = traceback.extract_tb(error.__traceback__)[-1 - isinstance(error, Hang)]
            fault = f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
            faults[fault] = min(faults.get(fault, text), text, key=len)
        finally:
            alarm(0)
    return tried, accepted, faults


def alarm(seconds):
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


def hang(*_):
    raise Hang


def main(seconds="20", *names):
    if sys.platform != "win32":
        import resource

        signal.signal(signal.SIGVTALRM, hang)
        with suppress(ValueError):  # macOS refuses
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    found = 0
    with TemporaryDirectory() as folder:
        every = readers(folder)
        for name in names or every:
            tried, accepted, faults = fuzz(*every[name](), float(seconds))
            print(f"{name}: {tried:,} inputs, {accepted:,} accepted, {len(faults)} faults")
            for fault, text in faults.items():
                print(f"  {fault}: {text!a:.2000}")
            found += len(faults)
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
