import pytest

from cardkit.teaching.printing import prose, words

FRACTION = "<mfrac><mrow><mn>1</mn></mrow><mrow><mn>4</mn></mrow></mfrac>"


def test_an_authors_math_is_typeset():
    assert FRACTION in prose(r"It is $\frac{1}{4}$.")
    assert 'display="block"' in prose("$$\n\\frac{1}{4}\n$$")
    assert FRACTION in words(r"Not $\frac{1}{4}$.", math=True)


@pytest.mark.parametrize(
    "text, html",
    [
        ("Pay $5 or $10.", "Pay $5 or $10."),
        ("`$x$ < 1`", "<code>$x$ &lt; 1</code>"),
        ("$x^$ <b>", "<code>x^</code> &lt;b&gt;"),
    ],
)
def test_what_is_not_math_stays_as_typed(text, html):
    assert words(text, math=True) == html


def test_a_students_text_is_never_math():
    assert words("$x$ <i>") == "$x$ &lt;i&gt;"
