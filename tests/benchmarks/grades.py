"""Grade the library by the plays that the learner needs, and say where the file differs.

python -m tests.benchmarks.grades [--write]
"""

import re
import sys
from collections import Counter
from importlib import resources
from pathlib import Path

from cardkit import files
from cardkit.induction import library
from cardkit.induction.analysis.difficulty import MAX_PLAYS


def main():
    path = Path(str(resources.files("cardkit.induction") / "library.toml"))
    listing, levels = path.read_text(encoding="utf-8"), Counter()
    for entry in library:
        advice = entry.rule.advice()
        plays = advice.plays or MAX_PLAYS + 1
        levels[advice.level] += 1
        changed = (advice.level, plays) != (entry.level, entry.plays)
        print(
            f"{entry.name:22}{advice.level:8}{plays:3} plays {advice.share:5.0%} allowed"
            + "  dead end" * bool(advice.dead_end)
            + f"  (listed as {entry.level}, {entry.plays})" * changed,
            flush=True,
        )
        grade = rf'(\[{entry.name}\]\n.*\n.*\n)level = ".*"\nplays = \d+'
        listing = re.sub(grade, rf'\1level = "{advice.level}"\nplays = {plays}', listing)
    print(dict(levels))
    if "--write" in sys.argv:
        files.write(path, listing)


if __name__ == "__main__":
    main()
