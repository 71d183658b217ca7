"""A reader of cardkit's English that shares no code with cardkit.induction.

It gives "and", "or" and "not" no order of precedence: it returns every way to read a sentence.
So a test that all the readings agree with the rule also shows that none of them misleads.
A reading is a function of (card, line), or of (subject, card, line) for what follows "is".
"""

import re
from functools import cache

RANKS = {"ace": 1, "jack": 11, "queen": 12, "king": 13, **{str(n): n for n in range(2, 11)}}
NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "seven": 7, **RANKS}
PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29)
TRAITS = {
    "suit": lambda x: x.code[-1],
    "color": lambda x: x.code[-1] in "HD",
    "rank": lambda x: x.rank,
    "parity": lambda x: x.rank % 2,
}
WORDS = {
    "card": lambda x: True,
    "red": lambda x: x.code[-1] in "HD",
    "black": lambda x: x.code[-1] in "SC",
    "odd": lambda x: x.rank % 2 == 1,
    "even": lambda x: x.rank % 2 == 0,
    "face": lambda x: x.rank > 10,
    **{s: lambda x, s=s: x.code[-1] == s[0].upper() for s in ("spade", "heart", "diamond", "club")},
    **{name: lambda x, rank=rank: x.rank == rank for name, rank in NUMBERS.items()},
}
PLACES = {
    "the last card": -1,
    "the starter": 0,
    "the one before it": -2,
    "the card two places back": -2,
    "the card three places back": -3,
}
OTHER, NOUN = f"({'|'.join(PLACES)})", f"(?:face card|{'|'.join(WORDS)})"
ROUND = ", with the ace following the king"


def amounts(text):
    """The whole numbers meant by "exactly 2", "1 to 3", "1, 2 or 4" and the like."""
    found = [int(n) for n in re.findall(r"\d+", text)]
    named = {"an odd number of": range(1, 13, 2), "an even number of": range(2, 13, 2)}
    if not found:
        return {**named, "a prime number of": PRIMES, "a square number of": (1, 4, 9)}[text]
    if text.startswith("at least"):
        return range(found[0], 13)
    return range(found[0], found[1] + 1) if " to " in text else found


def against(words):
    """A comparison such as "higher than", as a function of two cards and whether ranks go round."""
    amount = r"((?:exactly |at least )?\d[\d, ort]*?|an? \w+ number of)"
    if m := re.fullmatch(rf"{amount} ranks? (above|below|away from)", words):
        sizes, way = amounts(m[1]), m[2]

        def apart(x, y, round_):
            up, down = x.rank - y.rank, y.rank - x.rank
            up, down = (up % 13, down % 13) if round_ else (up, down)
            gap = min(up, down) if round_ else abs(up)
            return {"above": up, "below": down, "away from": gap}[way] in sizes

        return apart
    if m := re.fullmatch(r"within (\d+) ranks? of", words):
        n = int(m[1])
        return lambda x, y, round_: not n < abs(x.rank - y.rank) < (13 - n if round_ else 13)
    if m := re.fullmatch(
        r"(the same|the opposite|a different) (suit|color|rank|parity) \w+", words
    ):
        trait, same = TRAITS[m[2]], m[1] == "the same"
        return lambda x, y, _: (trait(x) == trait(y)) == same
    return {
        "higher than": lambda x, y, _: x.rank > y.rank,
        "lower than": lambda x, y, _: x.rank < y.rank,
        "no higher than": lambda x, y, _: x.rank <= y.rank,
        "at least as high as": lambda x, y, _: x.rank >= y.rank,
        "equal to": lambda x, y, _: x.rank == y.rank,
    }.get(words)


def joins(text, read):
    """The readings that come of cutting the text at any one "and" or "or"."""
    for cut in re.finditer(r",? (and|or) |, ", text):
        left, right = text[: cut.start()], text[cut.end() :]
        if left.count("(") == left.count(")"):
            word = cut[1] or next(iter(re.findall(r" (and|or) ", right)), None)
            for one in read(left) if word else ():
                for two in read(right):
                    yield combined(all if word == "and" else any, [one, two])


def combined(how, parts):
    return lambda *given: how(part(*given) for part in parts)


def opposite(part):
    return lambda *given: not part(*given)


def listing(text, how, read):
    """The readings of "(1) ...; (2) ...": each reading of each item, with the first of the rest."""
    items = [read(item) for item in re.split(r"(?:^|; )\(\d\) ", text)[1:]]
    if not all(items):
        return []
    firsts = [item[0] for item in items]
    return [
        combined(how, [*firsts[:at], one, *firsts[at + 1 :]])
        for at, item in enumerate(items)
        for one in item
    ]


@cache
def states(text, round_=False):
    """What may follow "is"."""
    if text.endswith(ROUND):
        return states(text.removesuffix(ROUND).removesuffix(" by the shorter way round"), True)
    found = [*joins(text, lambda part: states(part, round_)), *things(text)]
    if text in ("red", "black", "odd", "even"):
        found.append(lambda x, c, s: WORDS[text](x))
    if text.startswith(("not ", "other than ")) and " and not " not in text:
        found += map(opposite, states(re.sub("^(not|other than) ", "", text), round_))
    if m := re.fullmatch(r"either (an? \w+ or an? \w+)", text):
        found += things(m[1])
    if m := re.fullmatch("either (.+) or (.+), but not both|both (.+) and (.+), or neither", text):
        found += [
            combined(lambda two, same=bool(m[3]): (len(set(two)) == 1) == same, [one, two])
            for one in states(m[1] or m[3])
            for two in states(m[2] or m[4])
        ]
    if m := re.fullmatch("neither (.+) nor (.+)", text):
        found += map(opposite, states(f"{m[1]}, or {m[2]}"))
    if m := re.fullmatch(r"from (\w+) to (\w+)", text):
        found.append(lambda x, c, s, m=m: RANKS[m[1]] <= x.rank <= RANKS[m[2]])
    if m := re.fullmatch(r"below (\w+) or above (\w+)", text):
        found.append(lambda x, c, s, m=m: not RANKS[m[1]] <= x.rank <= RANKS[m[2]])
    if m := re.fullmatch(
        r"(whose rank is (not )?)?a (prime number|multiple of (\d))( in rank)?", text
    ):
        ranks = range(0, 14, int(m[4])) if m[4] else PRIMES
        found.append(lambda x, c, s, no=bool(m[2]): (x.rank in ranks) != no)
    if (m := re.fullmatch(f"(.+) {OTHER}( in rank)?", text)) and (test := against(m[1])):
        found.append(lambda x, c, s, at=PLACES[m[2]]: test(x, s[at], round_))
    return found


@cache
def things(text):
    """What may follow "play"."""
    if m := re.fullmatch("any one of these: (.+)", text):
        return listing(m[1], any, things)
    if m := re.fullmatch(r"(?:a card such that|any card if) (.+)", text):
        return [lambda x, c, s, one=one: one(c, s) for one in claims(m[1])]
    if m := re.fullmatch("(.+), provided that (.+)", text):
        return [
            lambda x, c, s, one=one, two=two: one(x, c, s) and two(c, s)
            for one in things(m[1])
            for two in claims(m[2])
        ]
    if m := re.fullmatch(r"(.+?), or ((?:an?|the) (?!different|\w+ number|multiple).+)", text):
        return [combined(any, [one, two]) for one in things(m[1]) for two in things(m[2])]
    if m := re.fullmatch(r"a card of the same (\w+) or the same (\w+) as (.+)", text):
        return states(f"the same {m[1]} as {m[3]} or the same {m[2]} as {m[3]}")
    found = list(joins(text, things))
    adjectives = "((?:(?:odd|even|red|black) )*)"
    if m := re.fullmatch(rf"(?:an?|the) {adjectives}({NOUN}(?:(?:,| or) {NOUN})*)(?: (.+))?", text):
        nouns = [WORDS[noun.split()[0]] for noun in re.split(", | or ", m[2])]
        head = combined(all, [*(WORDS[word] for word in m[1].split()), combined(any, nouns)])
        found += [
            lambda x, c, s, tail=tail: head(x) and tail(x, c, s) for tail in tails(m[3] or "")
        ]
    return found


def tails(text):
    if not text:
        return [lambda x, c, s: True]
    if m := re.fullmatch("of (spade|heart|diamond|club)s", text):
        return states(f"a {m[1]}")
    if m := re.fullmatch(r"(from \w+ to \w+) that is (.+)", text):
        return [combined(all, [states(m[1])[0], one]) for one in states(m[2])]
    return [] if text.startswith(("a ", "an ")) else states(re.sub("^(that is|of) ", "", text))


@cache
def claims(text):
    if m := re.fullmatch(r"(both|all|at least one) of these holds?: (.+)", text):
        return listing(m[2], any if m[1] == "at least one" else all, claims)
    found = list(joins(text, claims))
    if m := re.fullmatch(r"\((.+)\)", text):
        found += claims(m[1])
    if m := re.fullmatch(f"(?:the new card|{OTHER}) is (.+)", text):
        at = PLACES.get(m[1])
        found += [
            lambda c, s, one=one: one(c if at is None else s[at], c, s) for one in states(m[2])
        ]
    if m := re.fullmatch(r"the line (?:is just the starter|has fewer than (\d+) cards)", text):
        found.append(lambda c, s, n=int(m[1] or 2): len(s) < n)
    if m := re.fullmatch(r"the last two cards (have the same|differ in) (\w+)", text):
        trait, same = TRAITS[m[2]], "same" in text
        found.append(lambda c, s: (trait(s[-1]) == trait(s[-2])) == same)
    if m := re.fullmatch(
        r"the line (ends|does not end) in at least (\w+) cards of one (\w+)", text
    ):
        ends, n, alike = m[1] == "ends", NUMBERS[m[2]], TRAITS[m[3]]
        found.append(lambda c, s: (len(s) >= n and len({*map(alike, s[-n:])}) == 1) == ends)
    if m := re.fullmatch(r"the new card's position is (not )?(odd|even|a multiple of (\d))", text):
        no, every, left = bool(m[1]), int(m[3] or 2), int(m[2] == "odd")
        found.append(lambda c, s: ((len(s) + 1) % every == left) != no)
    return found


def outcomes(text):
    """What a case says of the card."""
    if text in ("anything goes", "is always allowed", "no card may be played", "is never allowed"):
        return [lambda c, s: text.startswith(("anything", "is always"))]
    if m := re.fullmatch("is allowed only if (.+)", text):
        return claims(m[1])
    if m := re.fullmatch("must (not )?be (.+)", text):
        return claims(f"the new card is {m[1] or ''}{m[2]}")
    if m := re.fullmatch("the new card (.+)", text):
        return outcomes(m[1])
    return [lambda c, s, one=one: one(c, c, s) for one in things(text.removeprefix("play "))]


def without_pronouns(sentence):
    """ "It" is the card that the sentence last compared with."""
    while m := re.search(rf"{OTHER}((?:(?!{OTHER}).)*?)(?<!before) it\b", sentence):
        sentence = f"{sentence[: m.end() - 2]}{m[1]}{sentence[m.end() :]}"
    return sentence


def cases(english):
    """Each case, in the order in which they count, as (readings of when, readings of what)."""
    english = english.lower().replace(" (2, 3, 5, 7, jack or king)", "")
    english = re.sub(r"parity means odd or even\.|the starter's position is 1\.", "", english)
    english = english.replace("the last card is one place back.", "")
    english = english.replace("; if not, no card may be played", "")
    english = re.sub(r"(\. all this holds)?, except that", ". but", english)
    first, rest, always = [], [], [lambda c, s: True]
    for sentence in filter(None, map(str.strip, english.split("."))):
        into = first if sentence.startswith("but ") else rest
        sentence = without_pronouns(re.sub("^(but|otherwise,) ", "", sentence))
        outcome = "(?:play|anything|no card|the new card (?:must|is al|is never))"
        if m := re.fullmatch(f"(if|after) (.+?), ({outcome}.*)", sentence):
            when = m[2] if m[1] == "if" else f"the last card is {m[2]}"
            into.append((claims(when.replace("any other card", "a card")), outcomes(m[3])))
        elif m := re.fullmatch(r"(an?y? .+?|the \w+ of \w+) ((?:must|is al|is never).*)", sentence):
            when = f"the new card is {m[1]}".replace("any other card", "a card")
            into.append((claims(when), outcomes(m[2])))
        else:
            into.append((always, outcomes(sentence)))
    return first + rest


def verdicts(read, line, card):
    """Every verdict that some reading of the cases gives."""
    found = set()
    for whens, whats in read:
        applies = {bool(when(card, line)) for when in whens}
        if True in applies:
            found |= {bool(what(card, line)) for what in whats}
        if False not in applies:
            break
    return found
