"""A small course, built by the installed command and opened under a sub-path with no network."""

import re
import shutil
from urllib.parse import urljoin, urlsplit
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

import cardkit
from cardkit import files
from cardkit.site import live, reading_pages
from cardkit.teaching import notebooks
from cardkit.teaching.authoring.new_lesson import new_lesson
from tests.browser.test_table import more
from tests.site import offline
from tests.test_course import LESSONS

OPENING = "# Dice\n\nThere are $\\binom{52}{2}$ pairs. See [the notes](../docs/dice.md)."
CODE = [
    "import cardkit\nfrom cardkit.probability import Draw, simulate",
    'Draw(2).count("hearts").formula(1)',
    "len(simulate(lambda rng: rng.random(), 10, seed=1, progress=True))",
    'cardkit.play("eleusis", rule="alternate-colors", starter="10D", seed=1,\n'
    '             hands=["AS"], players=3, max_turns=8)',
    "from cardkit.teaching import your_turn\nfrom cardkit.widgets import predict\n"
    "def model_twice(n):\n    return 2 * n\n"
    "your_turn.expect('twice', model_twice, [1, 3])\n"
    "def twice(n):\n    return ...\n"
    "twice = your_turn.check(twice)",
    "predict('How many?').reveal(twice(21))",
    "from importlib.util import find_spec\n"
    '[name for name in ("psutil", "jupyterlab", "numpy") if find_spec(name)]',
]


def small_course(folder):
    """Its exercises end with the lesson's code, since each notebook's Python is slow to start."""
    lesson, solutions, *_ = new_lesson("dice", folder)
    code = [notebooks.new_cell("code", text, f"code-{n}") for n, text in enumerate(CODE)]
    opening = notebooks.new_cell("markdown", OPENING, "opening")
    notebooks.write(lesson, notebooks.new_notebook([opening, *code]))
    first_question = notebooks.read(solutions)["cells"][:5]
    notebooks.write(solutions, notebooks.new_notebook([*first_question, *code]))


@pytest.fixture(scope="module")
def www(shared_lab, installed, tmp_path_factory):
    home = tmp_path_factory.mktemp("site")
    extra, course = offline.with_the_extra(installed, home), home / "my course"
    small_course(course)
    flags = ["--pyodide", offline.pyodide(extra), "--to", home / "www/~teacher/cards"]
    assert "lacks matplotlib" in extra.run("cardkit", "site", *flags, cwd=course)
    return home / "www"


@pytest.fixture
def front(www, shared_lab):
    with offline.visiting(shared_lab.browser, www) as (page, host):
        page.goto(f"{host.url}/~teacher/cards/")
        yield page
        assert [url for url in host.elsewhere if "autofill" not in url] == []  # Chromium's own


def test_pages_show_mathematics_and_widgets_and_every_link_works(front, www):
    waiting, seen = [front.url + "index.html"], set()
    while waiting:
        seen.add(url := waiting.pop())
        assert (www / urlsplit(url).path[1:]).is_file(), url
        if url.endswith(".html"):
            front.goto(url)
            links = front.locator("[href]").evaluate_all("all => all.map(a => a.href)")
            waiting += {link for link in links if link.startswith("http")} - seen
    assert len([url for url in seen if url.endswith("dice.html")]) == 3
    front.goto(urljoin(min(seen, key=len), "notebooks/dice.html"))
    expect(front.locator("main > p math mfrac")).to_have_text("522")
    expect(front.locator(".output math")).to_contain_text("39")
    assert front.evaluate("document.fonts.load('1em \"Site Math\"').then(all => all.length)") == 1
    assert front.locator(".output img").evaluate("image => image.naturalWidth") > 200


def test_the_solutions_are_nowhere(www):
    (wheel, in_browser) = www.rglob("cardkit-*.whl")
    assert wheel.read_bytes() == in_browser.read_bytes()
    assert [name for name in ZipFile(wheel).namelist() if "course/" in name] == [
        f"cardkit/course/{name}"
        for name in ("docs/dice.md", "exercises/dice.ipynb", "notebooks/dice.ipynb")
    ]
    for path in [*www.rglob("dice.*"), *www.rglob("all.json")]:
        assert not re.search(rb"solutions/dice|SOLUTION|comb\(13", path.read_bytes()), path
    assert not list(www.rglob("solutions"))


def test_an_exercise_is_checked_and_a_game_is_played_in_the_browser(front):
    front.set_viewport_size({"width": 1280, "height": 3600})  # Lab draws only what is in view
    front.get_by_role("link", name="Exercises").click()
    front.get_by_role("link", name="Run it").click()
    answer = front.locator(".jp-CodeCell", has_text="all_hearts =").get_by_role("textbox")
    answer.fill("all_hearts = '1/64'")
    front.get_by_text("| Idle").wait_for()
    front.get_by_role("menuitem", name="Run", exact=True).click()
    front.get_by_role("menuitem", name="Run All Cells", exact=True).click()
    front.locator(".jp-OutputArea", has_text="['numpy']").wait_for()
    check = front.locator(".jp-CodeCell", has_text='check("all_hearts")')
    expect(check).to_contain_text("That puts each card back")

    expect(front.locator(".jp-OutputArea details pre")).to_contain_text("return 2 * n")
    result = front.locator(".jp-OutputArea", has_text="This cell used the model twice")
    result.get_by_label("Your prediction").fill("40")
    result.get_by_role("button", name="Lock it in").click()
    expect(result).to_contain_text("The result is 2 higher")
    expect(result).not_to_contain_text("not being kept")

    table = front.get_by_role("group", name="Eleusis table")
    more(table).get_by_label("Pace of the bots").select_option("250")
    table.get_by_role("button", name="ace of spades", exact=True).click(position={"x": 9, "y": 20})
    table.get_by_text("Bot 1 laid").first.wait_for()
    expect(table).to_contain_text("You laid A♠ on 10♦. ✓ Right")
    table.get_by_role("button", name="Finish for me").click()
    table.get_by_text("The secret rule:").first.wait_for()
    expect(table).not_to_contain_text("not being saved")

    answer.fill("all_hearts = Fraction(13 * 12 * 11, 52 * 51 * 50)")
    answer.press("Shift+Enter")
    front.keyboard.press("Shift+Enter")
    expect(check).to_contain_text("✓")
    expect(front.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)


def test_run_it_says_when_python_cannot_be_fetched(www, shared_lab, tmp_path):
    shutil.copy(next(www.rglob("live/lab/index.html")), tmp_path)
    live.warn_if_blocked(tmp_path / "index.html", "http://blocked.invalid/pyodide.mjs")
    with offline.visiting(shared_lab.browser, tmp_path) as (page, host):
        page.route("**/pyodide.mjs", lambda route: route.abort())
        page.goto(host.url)
        expect(page.get_by_role("alert")).to_contain_text("It comes from blocked.invalid")


def test_on_a_phone_formulas_fit_tables_keep_their_lines_and_cards_their_size(front, www):
    lessons = [notebooks.read(path)["cells"] for path in LESSONS]
    prose = [cell for cells in lessons for cell in cells if cell["cell_type"] == "markdown"]
    shown = notebooks.new_cell("code", "pass", "shown")
    row = "  ".join(["column"] * 12)
    game = cardkit.new_game("five-hundred", seed=1)._repr_html_()
    shown["outputs"] = [{"text": f"{row}\n{row}"}, {"data": {"text/html": game}}]
    body = "".join(reading_pages.cells(notebooks.new_notebook([*prose, shown])))
    page = reading_pages.document("", f"<main>{body.replace('<details>', '<details open>')}</main>")
    files.write(www / "~teacher/cards/phone.htm", page)
    front.set_viewport_size({"width": 390, "height": 844})
    front.goto(front.url + "phone.htm")
    front.evaluate("document.fonts.ready")

    cut_off = "all => all.filter(m => m.scrollWidth > m.clientWidth + 1).map(m => m.textContent)"
    assert front.locator("math[display=block]").evaluate_all(cut_off) == []
    assert front.evaluate("document.documentElement.scrollWidth") == 390
    assert front.locator(".output pre").bounding_box()["height"] < 45  # two lines
    assert front.locator(".output img").evaluate("img => img.width == img.naturalWidth")
