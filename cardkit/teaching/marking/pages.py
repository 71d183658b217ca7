"""What marking writes: a table of marks, feedback, answers to mark by hand, and a summary."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from html import escape
from statistics import mean, median
from urllib.parse import quote

from cardkit.errors import counted
from cardkit.teaching import sheets
from cardkit.teaching.marking.papers import Paper, points, possible
from cardkit.teaching.printing import page, prose, table, words
from cardkit.teaching.roster import folder_name
from cardkit.teaching.worksheet import Exercise, Worksheet

LABELS = {
    "right": "✓ Right",
    "part": "◐ Part marks",
    "wrong": "✗ Wrong",
    "stopped": "■ Did not run",
    "blank": "○ No answer",
    "waiting": "✎ Not marked yet",
}
MISTAKES_SHOWN = 3
NOTES_SHOWN = 12


def figure(number: Decimal | float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")


def feedback_name(paper: Paper) -> str:
    return f"feedback/{folder_name(paper.submission.who.id)}.html"


def marks_table(sheet: Worksheet, papers: Sequence[Paper]) -> bytes:
    rows: list[Sequence[sheets.Value]] = [
        ["student", "name", *sheet.exercises, "total", "out of", "to mark", "late", "notes"]
    ]
    for paper in papers:
        one, marks = paper.submission, map(paper.mark, sheet.exercises.values())
        rows.append(
            [
                *(one.who.id, one.who.name),
                *("" if mark is None else mark for mark in marks),
                *(paper.total(sheet), possible(sheet), Decimal(paper.waiting(sheet))),
                "late" if one.late else "",
                " ".join(some(paper.all_notes)).replace("`", ""),
            ]
        )
    return sheets.new_csv(rows)


def feedback(sheet: Worksheet, paper: Paper, title: str) -> bytes:
    who, waiting = paper.submission.who, paper.waiting(sheet)
    body = f"<h1>{escape(title)}</h1><p class=sub>Feedback for {escape(str(who))}</p>"
    body += f"<p class=total><b>{figure(paper.total(sheet))}</b> out of {figure(possible(sheet))}"
    body += f", with {counted(waiting, 'answer')} still to be marked</p>" if waiting else "</p>"
    if notes := paper.own_notes:
        body += f"<div class=notes><b>About your notebook</b>{_bullets(some(notes))}</div>"
    for name, exercise in sheet.exercises.items():
        outcome, mark, state = paper.outcomes[name], paper.mark(exercise), _state(paper, exercise)
        prompt = paper.prompts.get(name, exercise.prompt)
        score = f"{'–' if mark is None else figure(mark)} / {figure(points(exercise))}"
        body += f'\n<section class="{state}"><h2>{_title(exercise)}'
        body += f"<span>{LABELS[state]} · {score}</span></h2>"
        body += f"<div class=prompt>{_question(prompt)}</div>"
        if outcome.answer not in ("", name, "<lambda>"):
            body += f"<h3>Your answer</h3><pre>{escape(outcome.answer)}</pre>"
        if outcome.message and outcome.status != "unchecked" and state != "right":
            body += f"<p>{_finding(outcome.message, outcome.mistake)}</p>"
        if outcome.rubric:
            body += f"<h3>A good answer</h3>{_bullets(outcome.rubric, math=True)}"
        if name in paper.comments:
            body += f"<h3>From your instructor</h3><p>{words(paper.comments[name], math=True)}</p>"
        body += "</section>"
    return page(f"{title}: {who}", body)


def by_hand(sheet: Worksheet, papers: Sequence[Paper], title: str) -> bytes:
    body = (
        f"<h1>{escape(title)}</h1><p class=sub>Answers to mark by hand. Type the marks into "
        "<code>by-hand.csv</code>, which is in the same order, and run the command again.</p>"
    )
    for name, exercise in sheet.exercises.items():
        if not (theirs := [paper for paper in papers if paper.needs_a_person(exercise)]):
            continue
        rubric = next(filter(None, (paper.outcomes[name].rubric for paper in theirs)), [])
        guide = _question(exercise.prompt)
        if rubric:
            guide += f"<h3>Rubric</h3>{_bullets(rubric, math=True)}"
        if exercise.model:
            guide += f"<h3>Model answer</h3><p>{words(exercise.model, math=True)}</p>"
        answers = ""
        for paper in theirs:
            outcome, mark = paper.outcomes[name], paper.mark(exercise)
            score = LABELS["waiting"] if mark is None else f"{figure(mark)} / {exercise.points:g}"
            answers += f'\n<section class="{_state(paper, exercise)}">'
            answers += f"<h2><b>{escape(str(paper.submission.who))}</b><span>{score}</span></h2>"
            if (prompt := paper.prompts[name]) != exercise.prompt:
                answers += f"<details><summary>Their version</summary>{_question(prompt)}</details>"
            if outcome.rubric and outcome.rubric != rubric:
                answers += f"<h3>Their rubric</h3>{_bullets(outcome.rubric, math=True)}"
            if outcome.answer:
                answers += f"<pre>{escape(outcome.answer)}</pre>"
            if outcome.message:
                answers += f"<p>{_finding(outcome.message, outcome.mistake)}</p>"
            answers += "</section>"
        body += f"<h2 class=chapter>{_title(exercise)}<span>out of {exercise.points:g}</span></h2>"
        body += f"<div class=beside><aside>{guide}</aside><div>{answers}</div></div>"
    if "<section" not in body:
        body += "<p>There are none.</p>"
    return page(f"{title}: answers to mark", body)


def summary(sheet: Worksheet, papers: Sequence[Paper], title: str, notes: Sequence[str]) -> bytes:
    shares = {exercise: _share(papers, exercise) for exercise in sheet.exercises.values()}
    totals = [paper.total(sheet) for paper in papers]
    body = (
        f"<h1>{escape(title)}</h1><p class=sub>Class summary, for the instructor</p>"
        f"<p class=total><b>{counted(len(papers), 'submission')}</b> with mean "
        f"{figure(mean(totals))} and median {figure(median(totals))} out of "
        f"{figure(possible(sheet))}, from {figure(min(totals))} to {figure(max(totals))}</p>"
    )
    if waiting := sum(paper.waiting(sheet) for paper in papers):
        link = f'<a href="by-hand.html">{counted(waiting, "answer")}</a>'
        body += f"<p>These totals leave out {link} that you have still to mark.</p>"
    body += f"<div class=notes>{_bullets(notes)}</div>"
    body += "<h2 class=chapter>Questions, hardest first</h2><p class=legend>"
    body += "".join(f'<span><i class="{state}"></i>{text}</span>' for state, text in LABELS.items())
    body += "</p>" + table(
        ["Question", "Marks earned", "Students", "Common mistakes"],
        (
            [
                _title(exercise),
                "–" if shares[exercise] is None else f"{shares[exercise]:.0%}",
                _bar(Counter(_state(paper, exercise) for paper in papers)),
                _mistakes(papers, exercise),
            ]
            for exercise in sorted(shares, key=lambda e: (shares[e] is None, shares[e]))
        ),
    )
    body += "<h2 class=chapter>Students</h2>" + table(
        ["Student", "Total", "Notes"],
        (
            [
                f'<a href="{quote(feedback_name(paper))}">{escape(str(paper.submission.who))}</a>',
                figure(paper.total(sheet)),
                "<br>".join(map(words, some(paper.all_notes))),
            ]
            for paper in papers
        ),
    )
    return page(f"{title}: class summary", body)


def _state(paper: Paper, exercise: Exercise) -> str:
    if (mark := paper.mark(exercise)) is None:
        return "waiting"
    if exercise.name in paper.given:
        return "right" if mark == points(exercise) else "part" if mark else "wrong"
    status = paper.outcomes[exercise.name].status
    return status if status in LABELS else "wrong"


def _share(papers: Sequence[Paper], exercise: Exercise) -> float | None:
    """The share of a question's marks that the class earned; None until all are given."""
    marks = [mark for paper in papers if (mark := paper.mark(exercise)) is not None]
    if len(marks) < len(papers) or not exercise.points:
        return None
    return float(mean(marks) / points(exercise))


def _mistakes(papers: Sequence[Paper], exercise: Exercise) -> str:
    """The mistakes that the author has named, and any other that several students made."""
    wrong = [p.outcomes[exercise.name] for p in papers if _state(p, exercise) != "right"]
    named = Counter(outcome.mistake for outcome in wrong if outcome.mistake)
    messages = (o.message for o in wrong if o.answer and o.message and not o.mistake)
    others = Counter(re.sub(r"^Cell \d+", "Its cell", message)[:200] for message in messages)
    common = named + Counter({text: n for text, n in others.items() if n > 1})
    top = common.most_common(MISTAKES_SHOWN)
    return "<br>".join(f"<b>{n}×</b> {words(text, math=text in named)}" for text, n in top)


def _bar(states: Counter[str]) -> str:
    parts = (
        f'<i class="{state}" style="flex:{states[state]}" title="{label}">'
        f"{label[0]}{states[state]}</i>"
        for state, label in LABELS.items()
        if states[state]
    )
    return f"<div class=bar>{''.join(parts)}</div>"


def _title(exercise: Exercise) -> str:
    heading = re.findall(r"(?m)^#{2,} +(.+)", exercise.prompt)
    return f"<b>{words(heading[-1], math=True) if heading else ''} <code>{exercise.name}</code></b>"


def _question(prompt: str) -> str:
    return prose(re.split(r"(?m)^#+ .*", prompt)[-1])


def _finding(message: str, mistake: str) -> str:
    """What a check said. Only the words for a mistake are surely the author's, and may be math."""
    before, named, after = message.partition(mistake) if mistake else (message, "", "")
    return words(before) + words(named, math=True) + words(after)


def some(notes: Sequence[str], most: int = NOTES_SHOWN) -> list[str]:
    more = len(notes) - most
    return [*notes[:most], f"And {more} more."] if more > 1 else list(notes)


def _bullets(lines: Iterable[str], *, math: bool = False) -> str:
    return "<ul>" + "".join(f"<li>{words(line, math=math)}</li>" for line in lines) + "</ul>"
