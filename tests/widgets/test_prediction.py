from fractions import Fraction as F
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import CardkitError, files
from cardkit.probability import Draw, Plot, proportion_interval
from cardkit.screens.predictions.shared_questions import Predictions
from cardkit.teaching import fresh
from cardkit.teaching.authoring import verify
from cardkit.widgets import predict, predict_and_reveal
from tests.teaching.examples import notebook

SAMPLE = Path(__file__).parents[1] / "samples/predictions-1.json"
LESSON = Path("notebooks/01-guess-my-rule.ipynb")


@pytest.fixture(autouse=True)
def fresh_notebook(monkeypatch):
    monkeypatch.setattr(predict_and_reveal, "_notebook", Predictions())


def test_the_result_stays_in_python_until_there_is_a_prediction():
    guess = predict("How often?", "probability")
    result = guess.reveal(0.407, note="A spoiler.")
    assert not any(secret in str(result.get_state()) for secret in ("40.7", "spoiler"))
    assert result.still().startswith("<details><summary>")
    result.act("commit", guess="1/2")
    assert all(words in result.html for words in ("50%", "40.7%", "9.3 percentage points lower"))
    assert "Your prediction: 50%" in guess.html
    guess.act("commit", guess="40.7%")
    assert guess.value == F(1, 2)
    guess.act("again")
    assert "40.7" not in result.html


def test_running_the_cells_again_keeps_the_prediction_and_the_widgets():
    guess = predict("How many?")
    guess.commit(30)
    result = guess.reveal(43)
    assert predict("How many?") is guess
    assert predict("How many?").reveal(43) is result
    assert guess.reveal(20).verdict() == "The result is 10 lower than your prediction."
    assert result.verdict() == "The result is 13 higher than your prediction."


@pytest.mark.parametrize("typed", ["25", "25 %", ".25", "0,25", "1/4", "1 in 4"])
def test_chances_as_students_type_them(typed):
    guess = predict("How often?", "probability")
    guess.act("commit", guess=typed)
    assert guess.value == F(1, 4)


@pytest.mark.parametrize("typed", ["", "lots", "150%", "-1", "3/2", "<script>"])
def test_a_bad_prediction_is_explained_and_reveals_nothing(typed):
    result = predict("<b>?", "probability").reveal(0.407)
    result.act("commit", guess=typed)
    assert result.notice
    assert result.error is None
    assert not any(text in result.html for text in ("40.7", "<script>", "<b>?"))


@given(st.text() | st.text("0123456789.,/% -e;"), st.sampled_from(["number", "probability"]))
def test_anything_typed_is_taken_or_explained(text, kind):
    guess = predict("Any?", kind)
    guess.reveal(0.5)
    for action in ("commit", "count"):
        guess.act("again")
        guess.act(action, guess=text, guesses=text, hands0=text)
        assert guess.error is None
        assert guess.settled != bool(guess.notice)


def test_choices():
    guess = predict("Does it help?", ["Yes", "No"])
    guess.act("commit", 0)
    assert guess.reveal(True).verdict() == "The result matches your prediction."
    assert guess.reveal("no").verdict().startswith("Not what you predicted")


def test_a_show_of_hands():
    guess, other = predict("How often?", "probability"), predict("Which?", ["a", "b"])
    guess.act("mode", "class")
    assert 'name="hands1"' in other.html
    guess.act("count", hands0="3", hands1="", hands2="12", hands3="5")
    assert guess.reveal(0.4).verdict() == "12 of 20 predicted it."
    assert guess.reveal(0.39).verdict() == "0 of 20 predicted it."
    other.count({"b": 4})
    assert other.reveal("b").verdict() == "4 of 4 predicted it."


def test_guesses_called_out():
    guess = predict("How many?")
    guess.act("count", guesses="10,20,30")
    assert guess.hands == {10: 1, 20: 1, 30: 1}
    guess.act("again")
    guess.act("count", guesses="10, 20 20;30 2,5 1,000")
    assert guess.hands == {2.5: 1, 10: 1, 20: 2, 30: 1, 1000: 1}
    assert guess.reveal(25).verdict() == "The result is 5 higher than the class's middle guess, 20."


def test_skipping_and_kinds_of_result():
    guess = predict("How often?", "probability")
    guess.reveal(0).act("skip")
    assert "95% interval" in guess.reveal(proportion_interval(1, 4)).html
    assert "25%" in guess.reveal(Draw(1).count("hearts").formula(1)).html


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: predict("?", "probabilty"), "Did you mean 'probability'"),
        (lambda: predict("?", ["only"]), "from 2"),
        (lambda: predict("?", ["a", "b"]).reveal("c"), "a or b"),
        (lambda: predict("?", ["a", "b"]).count([0, 0]), "No hands"),
        (lambda: predict("?", ["a", "b"]).count([-1, 3]), "from 0"),
        (lambda: predict("?", "probability").reveal(40), "not a probability"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(CardkitError, match=words):
        call()


def test_a_typed_1_is_asked_about_since_it_could_be_either_end_of_the_scale():
    guess = predict("How often?", "probability")
    guess.act("commit", guess=" 1 ")
    assert not guess.settled and "1% or 100%" in guess.notice
    guess.act("commit", guess="1%")
    assert guess.value == F(1, 100)
    guess.commit(1)
    assert guess.value == 1


def test_a_figure_and_printed_lines_are_held_back_too(capsys):
    def report():
        print("a  <1>\nb  2")
        return "The end."

    guess = predict("How many?")
    shown = guess.reveal(3, show=Plot("A spoiler")), guess.reveal(show=report)
    secrets = ("A spoiler", "a  &lt;1&gt;\nb  2", "The end.")
    assert not any(s in str(one.get_state()) + one.html for s in secrets for one in shown)
    assert capsys.readouterr().out == ""
    assert all(one.still().startswith("<details>") for one in shown)
    guess.commit(5)
    assert all(secret in shown[0].html + shown[1].html for secret in secrets)


@pytest.fixture
def kept(monkeypatch):
    """The file of a lesson that someone is running."""
    path = files.predictions_of(LESSON)
    monkeypatch.setattr(predict_and_reveal, "_file_of_this_notebook", lambda: path)
    return path


def four_questions():
    """As a new kernel asks them."""
    predict_and_reveal._notebook = Predictions()
    kinds = {"Often?": "probability", "Which?": ["a", "b"], "Many?": "number", "Few?": "number"}
    return [predict(question, kind) for question, kind in kinds.items()]


def answers(questions):
    return [(one.value, one.hands, one.skipped) for one in questions]


ANSWERED = [
    (F(1, 3), {}, False),
    (None, {"a": 0, "b": 7}, False),
    (None, {F(5, 2): 2, 40: 1}, False),
    (None, {}, True),
]


def test_predictions_are_there_the_next_day(kept):
    often, which, many, few = four_questions()
    often.act("commit", guess="1/3")
    which.act("count", hands1="7")
    many.act("count", guesses="2.5 40 2.5")
    few.reveal(1).act("skip")
    assert answers(four_questions()) == ANSWERED
    assert not predict("Which?", ["a", "b", "c"]).settled  # the question has been edited
    four_questions()[0].act("again")
    assert answers(four_questions()) == [(None, {}, False), *ANSWERED[1:]]


def test_version_1_of_the_file_opens(kept):
    files.write(kept, SAMPLE.read_bytes())
    assert answers(four_questions()) == ANSWERED


def test_a_new_class_clears_even_questions_not_run_today_and_loses_nothing(kept):
    files.write(kept, SAMPLE.read_bytes())
    which = predict("Which?", ["a", "b"])
    assert "New class" in which.html
    which.act("new_class")
    which.act("new_class")
    assert not which.settled and not any(one.settled for one in four_questions())
    assert [path.read_bytes() for path in kept.parent.iterdir()] == [SAMPLE.read_bytes()]


def test_fresh_clears_only_that_notebooks_predictions_with_no_restart(kept):
    other = files.predictions_of(LESSON.with_name("other.ipynb"))
    for path in kept, other:
        files.write(path, SAMPLE.read_bytes())
    assert predict("Often?", "probability").settled
    fresh(LESSON)
    assert not predict("Often?", "probability").settled and other.exists()


@pytest.mark.parametrize(("text", "words"), [("{", "damaged"), ('{"format": 2}', "newer cardkit")])
def test_a_file_that_cannot_be_read_is_left_alone_and_the_lesson_goes_on(kept, text, words):
    files.write(kept, text)
    predict("How many?").act("commit", guess="4")
    assert predict("How many?").value == 4 and words in predict("How many?").html
    assert kept.read_text(encoding="utf-8") == text


def test_a_prediction_that_could_not_be_kept_is_tried_again_at_the_next_click(kept):
    files.write(kept, "{")
    guess = predict("Many?")
    guess.act("commit", guess="4")
    assert "not being kept" in guess.html
    kept.unlink()
    guess.act("mode", "one")
    assert "not being kept" not in guess.html and four_questions()[2].value == 4


def test_a_click_does_not_bring_back_what_fresh_has_cleared(kept):
    guess = predict("Many?")
    guess.commit(4)
    assert kept.exists()
    fresh(LESSON)
    guess.act("mode", "class")
    assert not kept.exists()


def test_check_and_site_neither_read_nor_write_predictions(kept, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(LESSON))  # as when they are run from a cell
    files.write(kept, SAMPLE.read_bytes())
    code = "guess = predict('Often?', 'probability')\nassert not guess.settled\nguess.commit(0.5)"
    lesson = notebook("from cardkit.widgets import predict", code)
    assert verify.run_cells(lesson, LESSON)[1] == []
    assert kept.read_bytes() == SAMPLE.read_bytes()
