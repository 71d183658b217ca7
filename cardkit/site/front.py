"""The front page: a way in, the lessons at a glance, and the notes."""

from textwrap import shorten
from urllib.parse import quote

from cardkit import drawing
from cardkit.card import cards
from cardkit.markup import Html, tag
from cardkit.site.reading_pages import Page, address, document, link, live

ABOUT = (
    "Play a hand, predict what will happen, then work out why. The lessons are Python notebooks "
    "that run in your browser, with nothing to install and no account."
)
SHELVES = {"docs/games": "The games", "docs/notes": "Notes for instructors"}


def icon() -> str:
    return drawing.svg(drawing.placed(drawing.face(cards("AH")[0]), 20, 0, 1), 140, 140)


def front_page(title: str, pages: dict[str, Page], wheel: str, url: str) -> str:
    lessons = [page for name, page in pages.items() if _is_lesson(name)]
    first = lessons[0].name
    start = link("Start the course", live(first), class_="button")
    upload = "" if url else " Upload that file too, in the Files panel."
    return document(
        title,
        f"""<header><div>{tag("h1", title)}<p>{ABOUT}</p>
<p class="ways">{start} {link("or read it first", quote(address(first)))}</p></div>
{drawing.hand_image(cards("3H 8S JD 4C 7H"))}</header>
<main class="front"><h2>Lessons</h2>
<ul class="lessons">{"".join(_lesson(page, pages) for page in lessons)}</ul>
<div class="columns"><section><h2>Keep your work</h2>
<p>What you do under <b>Run it</b> is saved in this browser only. To hand a notebook in, or take it
to another computer, choose <b>File &gt; Download</b>.</p></section>
<section><h2>In Google Colab</h2>
<p>Choose <b>Download</b> at the top of a lesson's page, then <b>File &gt; Upload notebook</b> in
Colab. Its first cell installs {link(wheel, wheel)}.{upload}</p></section></div>
<div class="columns">{_shelves(pages)}</div></main>""",
    )


def _is_lesson(name: str) -> bool:
    return name.startswith("notebooks/") and name.endswith(".ipynb")


def _lesson(page: Page, pages: dict[str, Page]) -> str:
    file = page.name.removeprefix("notebooks/")
    beside = {f"exercises/{file}": "Exercises", f"solutions/{file}": "Solutions"}
    links = [link(words, quote(address(name))) for name, words in beside.items() if name in pages]
    picture = tag("div.picture", page.picture and tag("img", alt="", src=page.picture))
    return tag(
        "li",
        tag("a", picture, tag("h3", page.title), href=quote(address(page.name))),
        tag("p", shorten(page.opening, 140, placeholder=" …")),
        tag("p.ways", Html(" ".join([link("Run it", live(page.name)), *links]))),
    )


def _shelves(pages: dict[str, Page]) -> str:
    shelves: dict[str, str] = {}
    for name, page in pages.items():
        folder = name.rpartition("/")[0]
        if folder.startswith("docs"):
            shelf = SHELVES.get(folder, "Guides")
        elif _is_lesson(name) or f"notebooks/{name.partition('/')[2]}" in pages:
            continue
        else:
            shelf = "More"
        entry = link(
            page.title.removesuffix(" Notes for the instructor").rstrip("."), quote(address(name))
        )
        shelves[shelf] = f"{shelves.get(shelf, '')}<li>{entry}</li>"
    return "".join(
        f"<section><h2>{s}</h2><ul>{items}</ul></section>" for s, items in shelves.items()
    )
