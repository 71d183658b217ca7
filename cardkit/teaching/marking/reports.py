"""What marking writes: a table of marks, feedback, answers to mark by hand, and a summary."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from statistics import mean, median
from urllib.parse import quote

from cardkit.errors import counted, listed
from cardkit.markup import Html, joined, lines, table, tag
from cardkit.teaching.authoring.worksheet import Exercise, Worksheet
from cardkit.teaching.checks.judges import NOT_IT
from cardkit.teaching.marking import sheets
from cardkit.teaching.marking.by_hand import to_mark
from cardkit.teaching.marking.papers import Answer, Paper, points, possible
from cardkit.teaching.marking.roster import folder_name
from cardkit.teaching.printing import page, prose, words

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


def feedback(sheet: Worksheet, paper: Paper, title: str, who: str = "") -> bytes:
    who, waiting = who or str(paper.submission.who), paper.waiting(sheet)
    out_of = f" out of {figure(possible(sheet))}"
    if waiting:
        out_of += f", with {counted(waiting, 'answer')} still to be marked"
    body = [tag("h1", title), tag("p.sub", f"Feedback for {who}")]
    body.append(tag("p.total", tag("b", figure(paper.total(sheet))), out_of))
    if notes := paper.own_notes:
        body.append(tag("div.notes", tag("b", "About your notebook"), _bullets(some(notes))))
    for name, exercise in sheet.exercises.items():
        answer, mark, state = paper.answers[name], paper.mark(exercise), _state(paper, exercise)
        score = f"{'–' if mark is None else figure(mark)} / {figure(points(exercise))}"
        parts = [tag("h2", _title(exercise), tag("span", f"{LABELS[state]} · {score}"))]
        parts.append(tag("div.prompt", _question(answer.prompt or exercise.prompt)))
        parts.append(_work(answer, exercise, "Your"))
        if answer.message and answer.status != "unchecked" and state != "right":
            parts.append(_finding(answer.message, answer.mistake))
        if doubt := paper.doubt(name):
            went = "A person will mark this." if mark is None else "A person marked this."
            parts.append(tag("p", tag("b", went), " ", doubt))
        if answer.rubric:
            parts += [tag("h3", "A good answer"), _bullets(answer.rubric, math=True)]
        if name in paper.comments:
            comment = words(paper.comments[name], math=True)
            parts += [tag("h3", "From your instructor"), tag("p", comment)]
        body.append(tag(f"section.{state}", parts))
    return page(f"{title}: {who}", joined(body))


def feedback_zip(sheet: Worksheet, papers: Sequence[Paper], title: str) -> bytes:
    """Every page, under the name by which the system that gave us the work knows its student."""
    pages = {}
    for paper in papers:
        one = paper.submission
        name = (one.notebook or one.parcel.files[0]).reply or feedback_name(paper).split("/")[1]
        group = one.who.group if one.team and not one.parcel.group else ""
        pages[name] = feedback(sheet, paper, title, group)
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in pages.items():
            entry = zipfile.ZipInfo(name)  # undated, so that marking again gives the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _work(answer: Answer, exercise: Exercise, whose: str) -> Html:
    """What the student typed and, if that is code, the value that it gave."""
    if exercise.by_hand and answer.status == "handed in":
        beside = answer.beside and [tag("h3", "Typed beside it"), tag("pre", answer.beside)]
        return joined(tag("h3", f"{whose} answer"), tag("pre", answer.typed), beside)
    parts = [tag("h3", f"{whose} code"), tag("pre.code", answer.typed)] if answer.typed else []
    if answer.answer not in ("", exercise.name, "<lambda>"):
        parts += [tag("h3", f"{whose} answer"), tag("pre", answer.answer)]
    return joined(parts)


def by_hand(sheet: Worksheet, papers: Sequence[Paper], title: str) -> bytes:
    how = words(
        "Answers to mark by hand. Type the marks into `by-hand.csv`, which is in the same order, "
        "and run the command again."
    )
    chapters = []
    for name, exercise in sheet.exercises.items():
        if not (groups := to_mark(papers, exercise)):
            continue
        rubric = next(filter(None, (group[0].answers[name].rubric for group in groups)), [])
        guide = [_question(exercise.prompt)]
        if rubric:
            guide += [tag("h3", "Rubric"), _bullets(rubric, math=True)]
        if exercise.model:
            guide += [tag("h3", "Model answer"), tag("p", words(exercise.model, math=True))]
        answers = tag("div", (_to_mark(group, exercise, rubric) for group in groups))
        worth = tag("span", f"out of {exercise.points:g}")
        chapters.append(tag("h2.chapter", _title(exercise), worth))
        chapters.append(tag("div.beside", tag("aside", guide), answers))
    body = joined(tag("h1", title), tag("p.sub", how), chapters or tag("p", "There are none."))
    return page(f"{title}: answers to mark", body)


def _to_mark(group: Sequence[Paper], exercise: Exercise, usual_rubric: Sequence[str]) -> Html:
    paper = next((paper for paper in group if exercise.name not in paper.given), group[0])
    answer, mark = paper.answers[exercise.name], paper.mark(exercise)
    score = LABELS["waiting"] if mark is None else f"{figure(mark)} / {exercise.points:g}"
    parts = [tag("h2", tag("b", str(paper.submission.who)), tag("span", score))]
    if others := [other.submission.who for other in group if other is not paper]:
        parts.append(tag("p.sub", f"The same answer came from {listed(others)}."))
    if doubt := paper.doubt(exercise.name):
        parts.append(tag("p", tag("b", doubt), " ", " ".join(paper.submission.private)))
    if answer.prompt not in ("", exercise.prompt):
        parts.append(tag("details", tag("summary", "Their version"), _question(answer.prompt)))
    if answer.rubric and answer.rubric != usual_rubric:
        parts += [tag("h3", "Their rubric"), _bullets(answer.rubric, math=True)]
    parts.append(_work(answer, exercise, "Their"))
    if answer.message or answer.status == "right":
        parts.append(_finding(answer.message or "The check finds it right.", answer.mistake))
    if answer.key:
        parts += [tag("h3", "The key"), tag("pre", answer.key)]
    return tag(f"section.{_state(paper, exercise)}", parts)


def summary(sheet: Worksheet, papers: Sequence[Paper], title: str, notes: Sequence[str]) -> bytes:
    shares = {exercise: _share(papers, exercise) for exercise in sheet.exercises.values()}
    totals = [paper.total(sheet) for paper in papers]
    spread = (
        f" with mean {figure(mean(totals))} and median {figure(median(totals))} out of "
        f"{figure(possible(sheet))}, from {figure(min(totals))} to {figure(max(totals))}"
    )
    body = [tag("h1", title), tag("p.sub", "Class summary, for the instructor")]
    body.append(tag("p.total", tag("b", counted(len(papers), "submission")), spread))
    if waiting := sum(paper.waiting(sheet) for paper in papers):
        link = tag("a", counted(waiting, "answer"), href="by-hand.html")
        body.append(tag("p", "These totals leave out ", link, " that you have still to mark."))
    questions, students = [], []
    for exercise in sorted(shares, key=lambda e: (shares[e] is None, shares[e])):
        share = "–" if shares[exercise] is None else f"{shares[exercise]:.0%}"
        states = Counter(_state(paper, exercise) for paper in papers)
        questions.append([_title(exercise), share, _bar(states), _mistakes(papers, exercise)])
    for paper in papers:
        link = tag("a", str(paper.submission.who), href=quote(feedback_name(paper)))
        remarks = lines(map(words, some(paper.all_notes)))
        students.append([link, figure(paper.total(sheet)), remarks])
    body += [
        tag("div.notes", _bullets(notes)),
        tag("h2.chapter", "Questions, hardest first"),
        tag("p.legend", (tag("span", tag(f"i.{state}"), text) for state, text in LABELS.items())),
        table(["Question", "Marks earned", "Students", "Common mistakes"], questions),
        tag("h2.chapter", "Students"),
        table(["Student", "Total", "Notes"], students),
    ]
    return page(f"{title}: class summary", joined(body))


def _state(paper: Paper, exercise: Exercise) -> str:
    if (mark := paper.mark(exercise)) is None:
        return "waiting"
    if exercise.name in paper.given or 0 < mark < points(exercise):
        return "right" if mark == points(exercise) else "part" if mark else "wrong"
    status = paper.answers[exercise.name].status
    return status if status in LABELS else "wrong"


def _share(papers: Sequence[Paper], exercise: Exercise) -> float | None:
    """The share of a question's marks that the class earned; None until enough are given."""
    marks = [mark for paper in papers if (mark := paper.mark(exercise)) is not None]
    if len(marks) < len(papers) * (1 if exercise.by_hand else 0.5) or not exercise.points:
        return None
    return float(mean(marks) / points(exercise))


def _mistakes(papers: Sequence[Paper], exercise: Exercise) -> str:
    """The mistakes that the author has named, and any other that several students made."""
    wrong = [p.answers[exercise.name] for p in papers if _state(p, exercise) != "right"]
    named = Counter(outcome.mistake for outcome in wrong if outcome.mistake)
    messages = (
        o.message for o in wrong if o.typed and o.message not in ("", NOT_IT) and not o.mistake
    )
    others = Counter(re.sub(r"^Cell \d+", "Its cell", message)[:200] for message in messages)
    common = named + Counter({text: n for text, n in others.items() if n > 1})
    top = common.most_common(MISTAKES_SHOWN)
    return lines((tag("b", f"{n}×"), " ", words(text, math=text in named)) for text, n in top)


def _bar(states: Counter[str]) -> Html:
    parts = (
        tag(f"i.{state}", label[0], states[state], style=f"flex:{states[state]}", title=label)
        for state, label in LABELS.items()
        if states[state]
    )
    return tag("div.bar", parts)


def _title(exercise: Exercise) -> Html:
    heading = re.findall(r"(?m)^#{2,} +(.+)", exercise.prompt)
    name = tag("code", exercise.name)
    return tag("b", words(heading[-1], math=True) if heading else "", " ", name)


def _question(prompt: str) -> Html:
    return prose(re.split(r"(?m)^#+ .*", prompt)[-1])


def _finding(message: str, mistake: str) -> Html:
    """What a check said. Only the words for a mistake are surely the author's, and may be math."""
    before, named, after = message.partition(mistake) if mistake else (message, "", "")
    return tag("p", words(before), words(named, math=True), words(after))


def some(notes: Sequence[str], most: int = NOTES_SHOWN) -> list[str]:
    more = len(notes) - most
    return [*notes[:most], f"And {more} more."] if more > 1 else list(notes)


def _bullets(items: Iterable[str], *, math: bool = False) -> Html:
    return tag("ul", (tag("li", words(item, math=math)) for item in items))
