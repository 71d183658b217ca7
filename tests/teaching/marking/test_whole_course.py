"""An instructor's whole round, with cardkit installed from its wheel."""

import shutil
from pathlib import Path

from cardkit.teaching import notebooks
from tests.teaching.marking.pupils import QUIZ, RIGHT, answered, table, zipped

GRADEBOOKS = Path(__file__).parents[2] / "data" / "gradebooks"
CLASS = {
    "0070451": "Ana Example",
    "0070452": "Zoë Müller-Sample",
    "0070453": "Sam O'Placeholder",
    "0070454": "明 示例",
} | {f"00705{n:02}": f"Student {n}" for n in range(5, 31)}
IDS = list(CLASS)
WAITS = ("", "", "")
# What is typed, and the marks for square (2), worth (3) and secret (1).
MIX = [
    (RIGHT | {"why": '"Other rules fit too."'}, (2, 3, 1)),
    (RIGHT | {"square": "2 * n"}, (0, 3, 1)),
    (RIGHT | {"worth": "10 if rank == 11 else rank"}, (2, 0, 1)),  # only a hidden check sees it
    ({}, (0, 0, 0)),
    (RIGHT | {"square": "int(input())"}, (0, 3, 1)),
    (RIGHT | {"secret": "__import__('os')._exit(1)"}, (2, 3, 0)),
    (RIGHT | {"square": "49"}, (0, 3, 1)),  # the public version's answer
    (RIGHT | {"worth": "all(iter(lambda: 1, 0))"}, (2, "", 1)),  # never ends, so a person looks
]


def test_write_assign_mark_and_return(installed, tmp_path):
    def cardkit(*words):
        return installed.run("cardkit", *words, cwd=tmp_path)

    cardkit("new", "quiz")
    assert (tmp_path / "solutions/quiz.ipynb").exists()
    notebooks.write(tmp_path / "solutions/quiz.ipynb", QUIZ.notebook)
    cardkit("build")
    roster = "Name;Student number\n" + "".join(f"{name};{id}\n" for id, name in CLASS.items())
    (tmp_path / "class.csv").write_bytes(roster.encode("utf-16"))
    cardkit("assign", "solutions/quiz.ipynb", "--roster", "class.csv")

    copies = {id: notebooks.read(tmp_path / "assigned/quiz" / id / "quiz.ipynb") for id in IDS}
    mix = dict(zip(IDS, MIX + MIX[1:5] * 6, strict=False))
    done = {id: answered(copies[id], **mix[id][0]) for id in IDS}
    expected = {id: marks for id, (_, marks) in mix.items()}
    backwards, unchecked, copier, cut_off, absent = IDS[-5:]
    done[backwards] = answered(copies[backwards], **RIGHT)
    done[backwards]["cells"] = [c | {"id": f"x{c['id']}"} for c in done[backwards]["cells"][::-1]]
    done[unchecked] = answered(copies[unchecked], **RIGHT | {"secret": "0"})
    done[unchecked]["cells"] = [
        c | {"source": "check.number('secret', 0)"}
        if c["source"].startswith('check("secret")')
        else c
        for c in done[unchecked]["cells"]
        if c["id"] != "cardkit-checks"
    ]
    done[copier] = answered(copies[IDS[0]], **RIGHT | {"secret": "0"})
    expected |= {backwards: (2, 3, 1), unchecked: (2, 3, 0), copier: WAITS, cut_off: WAITS}
    texts = {id: notebooks.dumps(copy) for id, copy in done.items()}
    texts[cut_off] = texts[cut_off][:500]
    del texts[absent], expected[absent]
    names = {id: f"{CLASS[id]}_{n}_assignsubmission_file/" for n, id in enumerate(IDS, 880)}
    entries = {f"{names[id]}quiz (1).ipynb": text for id, text in texts.items()}
    entries[f"{names[IDS[0]]}quiz.ipynb"] = notebooks.dumps(copies[IDS[0]])
    zipped(tmp_path / "moodle.zip", entries)

    grade = ["grade", "solutions/quiz.ipynb", "moodle.zip", "--roster", "class.csv", "--timeout=1"]
    said, marked = cardkit(*grade), tmp_path / "marked/quiz"
    rows = {row["student"]: row for row in table(marked / "marks.csv")}
    assert {
        id: tuple(row[name] and int(row[name]) for name in RIGHT) for id, row in rows.items()
    } == expected
    reported = {
        IDS[0]: "Of 2 notebooks",
        IDS[4]: "input()",
        IDS[5]: "crashed Python",
        IDS[7]: "ran for over 1 s",
        backwards: "further down",
        unchecked: "Check deleted",
        copier: f"was assigned to {IDS[0]}",
        cut_off: "cut off or damaged",
    }
    for id, words in reported.items():
        assert words in rows[id]["notes"]
    assert f"Student without a submission: Student 30 ({absent})" in said
    assert {page.stem for page in marked.glob("feedback/*.html")} == set(expected)

    typed = marked / "by-hand.csv"
    typed.write_bytes(typed.read_bytes().replace(b'"",4', b"3.5,4"))
    for name, empty in ("canvas", ""), ("moodle", "-"):
        book = Path(shutil.copy(GRADEBOOKS / f"{name}.csv", tmp_path))
        said = cardkit(*grade, "--gradebook", book.name, "--column", "Counting")
        wanted = book.read_text(encoding="utf-8")
        week_one = ("9.50", "7.00", "EX" if name == "canvas" else "-", "10.00")
        for before, mark in zip(week_one, ("9.50", "4.00", "3.00", "0.00"), strict=True):
            assert wanted.count(f",{before},{empty},") == 1
            wanted = wanted.replace(f",{before},{empty},", f",{before},{mark},")
        assert (marked / f"{name}-marked.csv").read_text(encoding="utf-8") == wanted
        assert said.count("Submission without a student") == 22
