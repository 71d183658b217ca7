"""The form for stating a rule: typed, or built from menus by those who know no Python."""

from collections.abc import Mapping
from typing import Any

from cardkit.card import RANK_NAMES, Suit
from cardkit.errors import CardkitError
from cardkit.induction import Rule
from cardkit.induction.lab.evidence import only_like_a_name
from cardkit.markup import Html, button, joined, menu, tag
from cardkit.screens.controls import submit

# What a card may be asked to be: for each heading, rule text and its label.
TESTS = {
    "Compared with the last card": {
        "card.color == last.color": "of the same color",
        "card.color != last.color": "of the other color",
        "card.suit == last.suit": "of the same suit",
        "card.suit != last.suit": "of another suit",
        "card.rank > last.rank": "higher",
        "card.rank < last.rank": "lower",
        "card.rank >= last.rank": "the same rank or higher",
        "card.rank <= last.rank": "the same rank or lower",
        "card.rank == last.rank": "of the same rank",
        "card.rank != last.rank": "of another rank",
        "card.parity == last.parity": "odd after odd, even after even",
        "card.parity != last.parity": "odd after even, even after odd",
        "card.high != last.high": "high after low, low after high",
        "card.face != last.face": "face after number, number after face",
        **{f"distance(card.rank, last.rank) <= {n}": f"at most {n} away" for n in range(1, 6)},
        **{f"distance(card.rank, last.rank) >= {n}": f"at least {n} away" for n in range(2, 6)},
        **{
            f"1 <= steps({ranks}) <= {n}": f"{'1 to ' if n > 1 else ''}{n} {way}, with K next to A"
            for way, ranks in (("up", "last.rank, card.rank"), ("down", "card.rank, last.rank"))
            for n in range(1, 7)
        },
    },
    "Color and suit": {
        "card.red": "red",
        "card.black": "black",
        **{f"card.suit == {suit}": f"a {suit[:-1]}" for suit in Suit},
        **{f"card.suit != {suit}": f"not a {suit[:-1]}" for suit in Suit},
    },
    "Rank (ace 1, jack 11, queen 12, king 13)": {
        "card.odd": "odd",
        "card.even": "even",
        "card.low": "low (ace to 7)",
        "card.high": "high (8 to king)",
        "card.face": "a face card",
        "not card.face": "not a face card",
        "card.prime": "prime",
        "not card.prime": "not prime",
        "card.rank % 3 == 0": "a multiple of 3",
        **{f"card.rank <= {n}": f"{RANK_NAMES[n]} or lower" for n in range(2, 13)},
        **{f"card.rank >= {n}": f"{RANK_NAMES[n]} or higher" for n in range(2, 13)},
    },
    "No limit": {"True": "any card"},
}

# What the rule may turn on: its cases, each with its label and its condition.
CASES = {
    "the same every time": {"Play a card that is": ""},
    "split by the last card's color": {"After a red card": "last.red", "After a black card": ""},
    "split by the last card: odd or even": {"After an odd card": "last.odd", "After an even": ""},
    "split by the last card: low or high": {"After ace to 7": "last.low", "After 8 to king": ""},
    "split by the last card: face or not": {"After a face card": "last.face", "After others": ""},
    "split by the last card's suit": {f"After a {s[:-1]}": f"last.suit == {s}" for s in Suit},
    "split by the last card's color and parity": {
        f"After an {parity} {color} card": f"last.{parity} and last.{color}"
        for parity in ("odd", "even")
        for color in ("red", "black")
    },
    "split by place in the line: odd or even": {
        "In places 2, 4, 6…": "position % 2 == 0",
        "In places 3, 5, 7…": "",
    },
    "split by place in the line, in threes": {
        "In places 2, 5, 8…": "position % 3 == 2",
        "In places 3, 6, 9…": "position % 3 == 0",
        "In places 4, 7, 10…": "",
    },
}
JOINS = {"": "(that's all)", "and": "and also", "or": "or else"}
EXAMPLES = (
    "card.suit == last.suit",
    "card.rank > 7 or card.red",
    "card.odd if last.red else card.even",
)


def _cases(form: Mapping[str, Any]) -> dict[str, str]:
    return CASES.get(form.get("cases", ""), next(iter(CASES.values())))


def built(form: Mapping[str, Any]) -> Rule | None:
    """The rule that the menus spell, or None while one is blank."""
    text = ""
    for i, condition in reversed(list(enumerate(_cases(form).values()))):
        join = form.get(f"join{i}")
        tests = [form.get(f"test{i}"), *([form.get(f"also{i}")] if join else [])]
        if not all(tests):
            return None
        branch = f" {join} ".join(map(str, tests))
        text = f"({branch}) if {condition} else {text}" if text else f"({branch})"
    return Rule.parse(text)


def stated(form: Mapping[str, Any]) -> Rule | str:
    """What the student has typed or built."""
    if "typed" in form:
        if not str(form["typed"]).strip():
            raise CardkitError("Type a rule first, such as card.suit == last.suit.")
        typed = str(form["typed"])
        return Rule.parse(typed) if only_like_a_name(typed) else typed
    if (rule := built(form)) is None:
        raise CardkitError("Choose something in each menu first.")
    return rule


def draw(form: Mapping[str, Any], typing: bool, do: str, label: str, *more: Any) -> Html:
    """A form that submits the action `do`. It also sends "menus" and "typing"."""
    fields = _typing(form) if typing else _menus(form)
    switch = button("Use menus instead" if typing else "Type it instead", "typing")
    buttons = tag("div.ck-bar", submit(label), more, tag("span.ck-gap"), switch)
    return tag("form", fields, buttons, data_do=do)


def _typing(form: Mapping[str, Any]) -> Html:
    field = tag(
        "input.ck-wide",
        name="typed",
        value=form.get("typed", ""),
        aria_label="Your rule",
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
        data_focus="now",
    )
    examples = ([tag("code", text), " "] for text in EXAMPLES)
    return joined(tag("div.ck-bar", field), tag("p.ck-aside", "For example: ", examples))


def _menus(form: Mapping[str, Any]) -> Html:
    shapes = {shape: shape for shape in CASES}
    shape = menu("cases", shapes, form.get("cases"), data_do="menus", data_focus="now")
    rows = [tag("div.ck-bar", tag("label", "My rule is ", shape))]
    for i, case in enumerate(_cases(form)):
        test, join = _tests(f"test{i}", form, case), form.get(f"join{i}")
        joins = menu(f"join{i}", JOINS, join, data_do="menus", aria_label=f"{case}: and, or")
        also = join and _tests(f"also{i}", form, f"{case}: second test")
        rows.append(tag("div.ck-bar", tag("span.ck-case", case), test, joins, also))
    rule = built(form)
    preview = [rule.describe(), " ", tag("code", rule.text)] if rule else None
    return joined(rows, tag("p.ck-preview", preview))


def _tests(name: str, form: Mapping[str, Any], label: str) -> Html:
    groups, chosen = [tag("option", "choose…", value="")], form.get(name)
    for heading, tests in TESTS.items():
        items = (tag("option", words, value=t, selected=t == chosen) for t, words in tests.items())
        groups.append(tag("optgroup", items, label=heading))
    return tag("select", groups, name=name, data_do="menus", aria_label=label)
