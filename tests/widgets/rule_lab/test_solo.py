import errno
import os
import subprocess
import sys
from base64 import b64decode
from html import unescape
from itertools import product
from pathlib import Path
from urllib.parse import unquote

import pytest

import cardkit
from cardkit.card import PACK
from cardkit.induction import Puzzle, Rule, library
from cardkit.screens import game_files
from cardkit.screens.lab import rule_form

DRAWERS = ("State the rule", "Log", "Debrief", "Hand in", "More")


def click(lab, do, arg="", **form):
    lab.act(do, arg, **form)
    assert lab.error is None
    return unescape(lab.html)


def start(rule="alternate-colors", plays="9H 2D 2C", **more):
    lab = cardkit.discover(rule, starter="5S", **more)
    for card in plays.split():
        click(lab, "card", card)
    return lab


def restart_kernel():
    game_files._unsaved.clear()


def everything_sent(lab):
    pages = [click(lab, "drawer", name) for name in DRAWERS]
    still = lab._repr_mimebundle_()[0]
    picture = b64decode(still["text/html"].split("base64,")[1].split('"')[0]).decode()
    saved = [path.name + path.read_text(encoding="utf-8") for path in Path("saved").iterdir()]
    shown = (still, lab.get_state(drop_defaults=True)["html"], lab, lab.record, lab.debrief())
    return unquote("\n".join([*pages, picture, *saved, lab.text(), *map(repr, shown)]))


@pytest.mark.parametrize("name", ["by-suit", "color-pairs"])
def test_the_secret_is_sent_nowhere_until_it_is_given_up(name):
    lab, entry = start(name), library[name]
    click(lab, "guess", typed="card.red")
    click(lab, "test")
    secrets = (entry.text, entry.rule.describe(), name, *entry.hints)
    assert not [secret for secret in secrets if secret in everything_sent(lab)]
    assert lab.rule is None
    click(lab, "give_up")
    assert entry.text in everything_sent(lab)


def test_a_secret_function_that_fails_is_not_quoted():
    def low_after_red(line, card):
        return card.rank < 8 if len(line) == 1 else line[-3].color == "red"

    lab = start(low_after_red, "2H")
    assert "IndexError" in lab.html
    assert "low_after_red" not in lab.html and "line[-3]" not in lab.html


def test_a_test_sends_the_question_and_not_its_answer():
    lab = start()
    page = click(lab, "test")
    lab.shared.questions[0] = lab.shared.questions[0]._replace(
        right=not lab.shared.questions[0].right
    )
    lab.viewer.refresh()
    assert unescape(lab.html) == page


def test_the_first_paint_does_not_wait_for_the_learner():
    script = (
        "import sys, cardkit; lab = cardkit.discover(); lab.act('card', '9H'); lab.still();"
        "assert lab.plays and 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_missed_call_ends_the_test_and_a_full_set_wins():
    lab = start()
    click(lab, "test")
    assert "Not yet" in click(lab, "call", "wrong" if lab.shared.questions[0].right else "right")
    assert "Dealer's example" in unescape(lab.html) and not lab.shared.questions
    click(lab, "test")
    for _ in range(8):
        assert not lab.solved
        line, card, _ = lab.shared.questions[0]
        click(lab, "call", "right" if card.color != line[-1].color else "wrong")
    assert "You found it" in lab.html


def test_a_guess_from_menus_and_its_counterexample():
    lab = start()
    click(lab, "drawer", "State the rule")
    assert "Choose something" in click(lab, "guess", test0="")
    form = {"test0": "card.suit == hearts", "join0": "or", "also0": "card.suit == clubs"}
    assert "fits all your evidence" in click(lab, "guess", **form)
    click(lab, "guess", **form)
    assert len(lab.conjectures) == 1
    assert "Counterexample" in click(lab, "example")
    click(
        lab, "guess", cases="split by the last card's color", test0="card.black", test1="card.red"
    )
    assert lab.solved


def test_every_choice_in_the_menus_makes_a_rule():
    tests = [test for group in rule_form.TESTS.values() for test in group]
    assert len({rule_form.built({"test0": test}) for test in tests}) == len(tests)
    for cases, branches in rule_form.CASES.items():
        form = {f"test{i}": f"card.rank <= {i + 2}" for i in range(len(branches))}
        rule = rule_form.built(form | {"cases": cases})
        lines = [[card] * n for card in PACK for n in (1, 2, 3)]
        assert len({rule.mask(line) for line in lines}) == len(branches)


def test_the_menus_can_state_every_easy_rule():
    def table(rule):
        return tuple(rule.mask([card]) for card in PACK)

    tables = [table(Rule(test)) for group in rule_form.TESTS.values() for test in group]
    pairs = product(tables, tables, (int.__and__, int.__or__))
    possible = {tuple(map(join, one, other)) for one, other, join in pairs}
    splits = [[c for c in cases.values() if c] for cases in rule_form.CASES.values()][1:]
    for entry in library.at("easy"):
        wanted = table(entry.rule)

        def covers(conditions, wanted=wanted):
            case = [tuple(Rule(c)([last], last) for c in conditions) for last in PACK]
            return all(
                any(all(t[i] == wanted[i] for i in range(52) if case[i] == c) for t in possible)
                for c in set(case)
            )

        assert wanted in possible or any(map(covers, splits)), entry.name


def test_the_coach_is_off_until_asked_and_shows_numbers():
    lab = start(plays="", candidates=["card.red", "card.odd", "card.face", "alternate-colors"])
    assert "Uncertainty" not in lab.html
    page = click(lab, "coach")
    assert "two of hearts, 50% chance of Right" in page and "Uncertainty: 2.0 bits" in page
    assert "three of hearts, 0.81 bits" in click(lab, "shading", "bits")
    assert "Uncertainty: 1.0 bits, from 2.0" in click(lab, "card", "2H")
    assert "[coach]" in lab.text()


def test_what_a_student_types_stays_text():
    lab = start()
    click(lab, "drawer", "Log")
    click(lab, "note", idea0="<img src=x onerror=alert(1)>")
    click(lab, "sign", '"><img src=x></textarea>')
    pages = [lab.html, (lab.act("guess", typed="<img src=x>"), lab.html)[1]]
    pages += [(lab.act("drawer", name), lab.html)[1] for name in DRAWERS]
    assert "&lt;img" in pages[0] and not any("<img" in page for page in pages)


def test_a_double_or_late_click_is_one_play():
    lab = start(plays="")
    message = {"do": "card", "with": "9H", "stamp": lab.viewer.stamp}
    lab.viewer.receive(message)
    lab.viewer.receive(message)
    lab.viewer.receive(message | {"stamp": lab.viewer.stamp, "repeat": True})
    assert len(lab.plays) == 1


@pytest.mark.parametrize(
    "rule", ["hard", Puzzle("only-red").code, lambda line, card: card.rank > 3]
)
def test_a_restarted_kernel_offers_to_resume(rule):
    first = cardkit.discover(rule, hand=6)
    for _ in range(3):
        click(first, "card", first.hand[0].code)
    click(first, "note", idea0="low cards?")
    restart_kernel()
    again = cardkit.discover(rule, hand=6)
    assert "Resume it" in again.html and again.plays == ()
    click(again, "resume", "yes")
    assert (again.plays, again.conjectures) == (first.plays, first.conjectures)
    assert (again.hand, again.give_up()) == (first.hand, first.give_up())
    assert "Resume it" not in cardkit.discover("only-even").html


def test_plays_from_code_do_not_hide_the_students_own():
    start()
    start(plays="").play_each("2H")
    click(start(plays=""), "drawer", "Log")
    restart_kernel()
    click(lab := start(plays=""), "resume", "yes")
    assert len(lab.plays) == 3


def test_ignoring_the_offer_loses_nothing():
    first = start()
    lab = start(plays="KH")
    assert first.shared.file.stamp in click(lab, "drawer", "Saved games")
    click(lab, "reopen", first.shared.file.stamp)
    assert lab.plays == first.plays


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_with_no_disk_it_says_so_and_a_rerun_still_resumes(monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    assert "not being saved" in start().html
    click(lab := start(plays=""), "resume", "yes")
    assert len(lab.plays) == 3


def test_a_damaged_save_is_explained_and_left_alone():
    path = start().shared.file.path
    path.write_text("[cardkit-lab] version 1\n[name]", encoding="utf-8")
    restart_kernel()
    lab = start(plays="")
    assert "cut off" in click(lab, "resume", "yes")
    click(lab, "card", "9H")
    assert len(lab.plays) == 1 and path.read_text(encoding="utf-8").endswith("[name]")


def test_a_text_resumes_by_call_or_by_pasting():
    first, other = start(), cardkit.discover("only-even")
    first.save("mine.txt")
    click(other, "open", pasted=first.text())
    for lab in (other, cardkit.discover(resume="mine.txt"), cardkit.discover(resume=first.text())):
        assert lab.plays == first.plays


def test_another_puzzle_is_another_rule():
    click(lab := start(), "again", "easy")
    assert lab.plays == () and lab.give_up() != Rule("alternate-colors")


def test_the_page_does_not_grow_with_the_plays():
    lab = start(plays="")
    lab.play_each("9H 2D 2C " * 20)
    size = len(lab.html)
    lab.play_each("9H 2D 2C " * 80)
    assert len(lab.html) < size + 20
    assert click(lab, "all_plays").count("refused here") == 100


@pytest.mark.parametrize(
    ("guess", "proved"),
    [("card.red == last.black", True), (lambda s, c: c.color != s[-1].color, False)],
)
def test_a_win_that_rests_on_a_search_says_so(guess, proved):
    lab = start()
    entry = lab.guess(guess)
    assert (entry.correct, entry.exact) == (True, proved)
    assert ("not a proof" in lab.html) != proved


def test_a_misspelled_level_is_named():
    with pytest.raises(cardkit.CardkitError, match="Did you mean 'easy'"):
        cardkit.discover("eazy")


def test_a_dealer_who_slips_says_so_and_shows_the_slips_only_at_the_end():
    lab = start("card.red", "2C " * 12, error="20%")
    slips = tuple(n for n, play in enumerate(lab.plays, 1) if play.right)
    assert "wrong with chance 20%" in lab.html
    click(lab, "conjecture", typed="card.red")
    click(lab, "coach")
    sent = everything_sent(lab)
    assert not [word for word in ("slipped", "(a slip)", "really", "refuted") if word in sent]
    assert (lab.slips, bool(slips)) == (None, True)
    assert click(lab, "give_up").count("was really") == len(slips)
    assert click(lab, "drawer", "Debrief").count("(a slip)") == len(slips)
    assert lab.slips == slips
    assert "wrong with chance 20%" in click(lab, "again", "easy")


def test_games_with_and_without_slips_are_kept_apart():
    games = {error: start(error=error) for error in (0, 0.2)}
    assert not cardkit.discover("alternate-colors", starter="5S", error=0.1).shared.offers
    for error, game in games.items():
        lab = cardkit.discover("alternate-colors", starter="5S", error=error)
        click(lab, "resume", "yes")
        assert (lab.record.error, lab.plays) == (error, game.plays)
        other = games[0.2 - error]
        assert f"error={other.record.error:g}" in click(lab, "open", pasted=other.text())
        assert lab.record.error == error
    resumed = cardkit.discover(resume=games[0.2].text(), candidates=["card.red"])
    assert resumed.learner.error == 0.2
    with pytest.raises(cardkit.CardkitError, match="error=0"):
        cardkit.discover(resume=games[0].text(), error=0.2)


@pytest.mark.parametrize("words", ["neighbors", "Change suit", "alternate colors"])
def test_words_that_are_like_a_library_name_stay_words(words):
    assert words in library
    lab = start()
    click(lab, "note", idea0=words)
    click(lab, "guess", typed=words)
    assert [(entry.text, entry.rule) for entry in lab.conjectures] == [(words, None)]


def test_the_cells_own_record_outlasts_another_puzzle():
    plays = (lab := start()).plays
    click(lab, "again", "easy")
    click(lab, "card", "KD")
    assert (lab.original.plays, len(lab.plays)) == (plays, 1)
    assert "Back to the first puzzle" in click(lab, "drawer", "More")
    click(lab, "original")
    assert lab.plays == plays
    click(again := start(plays=""), "open", pasted=lab.text())
    assert again.original.plays == plays


def test_a_debrief_before_the_end_counts_as_help():
    lab = start(plays="")
    click(lab, "drawer", "Debrief")
    assert not lab.record.coached
    click(lab, "card", "9H")
    saved = lab.shared.file.path.read_text(encoding="utf-8")
    assert saved.count("[coach] debrief opened") == 1
    assert cardkit.discover(resume=saved).record.steps == lab.record.steps

    lab = start()
    assert "singled" not in click(lab, "drawer", "Hand in")
    lab.debrief()
    assert lab.record.coached
    click(lab := start(), "give_up")
    page = click(lab, "drawer", "Debrief")
    assert not lab.record.coached and page.index("singled") < page.index(" bits")
