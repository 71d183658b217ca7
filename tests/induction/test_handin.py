import textwrap
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cardkit import CardkitError, cards
from cardkit.induction import Investigation, handin

SAMPLE = Path(__file__).parents[1] / "samples" / "lab-record-1.txt"
TEXT = SAMPLE.read_text(encoding="utf-8")
SLIPPING = SAMPLE.with_name("lab-record-2.txt").read_text(encoding="utf-8")


def facts(record):
    return record.name, record.plays, record.conjectures, record.shown, record.hand, record.result


def test_the_sample_of_version_1_opens():
    record = Investigation.read(SAMPLE)
    assert record.name == "Zoë"
    assert [play.right for play in record.plays] == [True, False, True, True, False]
    assert [entry.refuted_by for entry in record.conjectures] == [2, 3, None, None]
    assert (record.line, record.coached, len(record.shown)) == (cards("KD"), True, 2)
    assert record.result == "Solved after 5 plays, by stating the rule."


def test_the_sample_of_version_2_opens():
    record = Investigation.read(SLIPPING)
    # The rule is "change color", so a slip is a verdict that says otherwise.
    wrong = [(line[-1].color != card.color) != right for line, card, right in record.plays]
    assert record.slips == tuple(n for n, slip in enumerate(wrong, 1) if slip) != ()
    assert (record.name, record.error, record.learner.error) == ("Zoë", 0.2, 0.2)
    assert record.result == "Solved after 8 plays, by stating the rule."


def test_only_a_dealer_who_slips_needs_version_2():
    assert Investigation("only-red", error=0).text().startswith("[cardkit-lab] version 1\n")
    assert Investigation("only-red", error=0.1).text().startswith("[cardkit-lab] version 2\n")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("chance 0.2", "chance 0.7", "Its dealer is"),
        ("chance 0.2", "chance 0.001", "it should be"),
        (", luck", "", "Its dealer is"),
        ("version 2", "version 1", "not what its end says"),
    ],
)
def test_a_changed_dealer_is_refused(old, new, cause):
    with pytest.raises(CardkitError, match=cause):
        Investigation.read(SLIPPING.replace(old, new))


def wrapped(text, width):
    lines = (textwrap.wrap(line, width, break_long_words=False) for line in text.splitlines())
    return "\n".join(map("\n".join, lines))


MAILED = {
    "windows": lambda text: "\ufeff" + text.replace("\n", " \r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "in a letter": lambda text: f"Hi [all],\n\nHere: {text}\n-- \n[play] Sent from my phone",
    "one line": lambda text: " ".join(text.split()),
    "hard spaces": lambda text: text.replace(" ", "\xa0").replace("\n", "\n\n"),
    "narrow": lambda text: wrapped(text, 16),
    "quoted": lambda text: "She wrote:\n" + textwrap.indent(wrapped(text, 16), "> > "),
}


@pytest.mark.parametrize("way", MAILED)
@pytest.mark.parametrize("text", [TEXT, SLIPPING], ids=["version 1", "version 2"])
def test_it_survives_e_mail(way, text):
    assert facts(Investigation.read(MAILED[way](text))) == facts(Investigation.read(text))


def test_a_rule_wrapped_at_its_greater_than_sign_is_not_taken_for_a_quotation():
    text = textwrap.indent(TEXT.replace("card.rank > ", "card.rank\n> "), "> ")
    assert Investigation.read(text).conjectures[0].text == "card.rank > last.rank"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_survives_a_windows_editor(tmp_path, encoding):
    (tmp_path / "r.txt").write_text(TEXT, encoding=encoding, newline="\r\n")
    assert facts(Investigation.read(str(tmp_path / "r.txt"))) == facts(Investigation.read(TEXT))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("10D Wrong", "10D Right", "should be '2. 10D Wrong'"),
        ("[play] 2. 10D Wrong\n", "", "not what its end says"),
        ("[end]", "", "cut off"),
        ("version 1", "version 3", "newer cardkit"),
        ("version 1", "version 2", "starter and dealer should come first"),
        ("[cardkit-lab]", "", "not a lab record"),
        ("[hint]", "[import] os", "not a step"),
        ("[puzzle] 1", "[puzzle] 11", "not a puzzle code"),
    ],
)
def test_a_changed_record_is_refused_with_the_cause(old, new, cause):
    assert old in TEXT
    with pytest.raises(CardkitError, match=cause):
        Investigation.read(TEXT.replace(old, new))


def test_a_remark_cannot_make_it_solved():
    record = Investigation("only-red")
    record.guess("card.black")
    text = handin.as_text(record)
    assert "not the rule, though" in text and "Not solved yet" in text
    text = text.replace("not the rule, though", "the rule")
    assert not Investigation.read(text.replace("Not solved yet", "Solved")).solved


def test_a_secret_function_is_not_saved_and_can_be_given_again():
    def crimson(line, card):
        return card.color == "red"

    record = Investigation(crimson)
    record.play_each("2H 2S")
    text = handin.as_text(record)
    assert "crimson" not in text
    with pytest.raises(CardkitError, match="Give that function"):
        Investigation.read(text)
    assert Investigation.read(text, crimson).plays == record.plays


def test_saving_keeps_a_file_that_was_there(tmp_path):
    (tmp_path / "r.txt").write_text("my essay", encoding="utf-8")
    record = Investigation("only-red", hand=5, candidates=["card.red", "card.odd"])
    record.play(record.hand[0])
    record.save(tmp_path / "r.txt")
    assert (tmp_path / "r.old-1.txt").read_text(encoding="utf-8") == "my essay"
    assert "Play 1:" in (tmp_path / "r.txt").read_text(encoding="utf-8")
    assert facts(Investigation.read(tmp_path / "r.txt")) == facts(record)


PIECES = st.sampled_from([*TEXT.split(), "\\", "\n", " ", "\0", "\ud800", "²", "joker", "9" * 5000])


@given(st.lists(PIECES | st.text(max_size=3), max_size=8).map(" ".join))
def test_whatever_is_typed_comes_back_as_it_was(words):
    record = Investigation("only-red")
    with suppress(CardkitError):
        record.note(words)
    assume(record.conjectures)
    assert handin.read(handin.as_text(record).encode().decode()).conjectures == record.conjectures


@given(st.lists(st.tuples(st.integers(0, len(TEXT.split()) - 1), PIECES), min_size=1, max_size=2))
def test_any_text_opens_or_gets_a_clear_error(changes):
    words = TEXT.split()
    for place, piece in changes:
        words[place] = piece
    try:
        assert len(Investigation.read(" ".join(words)).plays) <= 5
    except CardkitError as error:
        assert len(str(error)) < 600
