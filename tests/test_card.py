import copy
import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import Card, CardkitError, cards, drawing
from cardkit.card import JOKER, PACK

TEN_OF_HEARTS = [
    *("10H", "10h", "th", "TH", "H10", "ht", "10♥", "♥10", "10♥️", "10♡", "♥ 10", "10 h", "10-H"),
    *("ten of hearts", "The Ten Of Hearts", "hearts ten", "10 hearts", "10hearts", "ten heart"),
    *(" 10H\n", "１０Ｈ", "10\u00a0♥", "'10H'", "\ufeff10H", "10H,"),
]


@pytest.mark.parametrize("text", TEN_OF_HEARTS)
def test_a_card_is_read_as_people_type_it(text):
    card = Card.parse(text)
    assert (card.rank, card.suit, card.color) == (10, "hearts", "red")


@pytest.mark.parametrize(
    "text",
    [
        "10H, JH 6♠",
        "10♥J♥6♠",
        "♥10 ♥J ♠6",
        "[10♥, J♥, 6♠]",
        "ten of hearts, jack of hearts and six of spades",
        "th;jh\t6s",
        ["10H", Card(11, "hearts"), "6S"],
    ],
)
def test_several_cards(text):
    assert [(c.rank, c.suit) for c in cards(text)] == [
        (10, "hearts"),
        (11, "hearts"),
        (6, "spades"),
    ]


def test_the_joker_and_equal_cards():
    assert (JOKER.rank, JOKER.suit, JOKER.color) == (0, None, None)
    assert cards("Joker joker").without([JOKER]) == (JOKER,)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("11H", "'JH'"),
        ("1S", "'AS'"),
        ("1OH", "'10H'"),
        ("ten of harts", "'hearts'"),
        ("jokr", "'joker'"),
        ("jacks", "'jack'"),
        ("10", "no suit"),
        ("hearts", "no rank"),
        ("10, H", "no suit"),
        ("2H 3H", "2 cards"),
        ("", "0 cards"),
        (7, "not a card"),
        (None, "not a card"),
        ("2H " * 5000, "too long"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_not_a_card_is_explained(text, says):
    with pytest.raises(CardkitError, match=says):
        Card.parse(text)


@given(st.text() | st.text("0123456789AJQKTSHDC♠♥♦♣ ,ofjker"))
def test_any_text_is_read_or_explained(text):
    try:
        read = cards(text)
    except CardkitError as error:
        assert str(error)
    else:
        assert cards(str(read)) == read


def test_every_card_survives_each_way_of_writing_it():
    assert len({(card.rank, card.suit) for card in PACK}) == 52
    for card in (*PACK, JOKER):
        assert {Card.parse(text) for text in (card.code, card.name, str(card))} == {card}
        assert pickle.loads(pickle.dumps(card)) == copy.deepcopy(card) == card


def test_a_card_cannot_change():
    with pytest.raises(AttributeError):
        PACK[0].rank = 5


@pytest.mark.parametrize("card", [card for card in PACK if card.rank <= 10])
def test_a_number_card_has_its_pips_and_two_in_the_corners(card):
    picture = ElementTree.fromstring(drawing.svg(drawing.face(card), 100, 140))
    assert [use.get("href") for use in picture.findall(".//{*}use")] == [f"#{card.suit}"] * (
        card.rank + 2
    )


def test_a_hand_shows_as_a_picture_with_alt_text():
    assert (
        cards("AS 10H 2C")[:2]._repr_html_().startswith('<img alt="ace of spades, ten of hearts"')
    )


def test_an_error_reads_as_a_message_in_a_notebook():
    assert CardkitError("Try again.")._render_traceback_() == ["CardkitError: Try again."]
