"""Secret rules for measuring the learner, written by a model in the style of people's rules.

DEVELOPMENT and EASY guided the grammar and its prior. HELD_OUT and EASY_HELD_OUT were written
first and never run while tuning, but the grammar's author knew them, so they flatter it.
In each rule c is the new card, p the card before it, and s the whole line.
"""

from itertools import pairwise, takewhile

PRIMES = {n for n in range(2, 5000) if all(n % d for d in range(2, int(n**0.5) + 1))}


def red(card):
    return card.color == "red"


def even(card):
    return card.rank % 2 == 0


def face(card):
    return card.rank > 10


def high(card):
    return card.rank > 7


def suit(card):
    return card.code[-1]


def follows(order, p, c):
    return order[(order.index(suit(p)) + 1) % 4] == suit(c)


def gap(p, c):
    return abs(c.rank - p.rank)


def total(s):
    return sum(card.rank for card in s)


def run(s, trait):
    return len(list(takewhile(lambda card: trait(card) == trait(s[-1]), reversed(s))))


def as_rules(**written):
    """Functions of (line, card). One that looks back past the starter allows any card."""

    def as_rule(test):
        def rule(line, card):
            try:
                return bool(test(card, line[-1], line))
            except IndexError:
                return True

        return rule

    return {name: as_rule(test) for name, test in written.items()}


EASY = as_rules(
    red_only=lambda c, p, s: red(c),
    spades_only=lambda c, p, s: suit(c) == "S",
    no_clubs=lambda c, p, s: suit(c) != "C",
    spades_and_diamonds=lambda c, p, s: suit(c) in "SD",
    even_only=lambda c, p, s: even(c),
    aces_only=lambda c, p, s: c.rank == 1,
    primes_only=lambda c, p, s: c.rank in PRIMES,
    faces_only=lambda c, p, s: face(c),
    up_to_seven=lambda c, p, s: c.rank <= 7,
    five_to_nine=lambda c, p, s: 5 <= c.rank <= 9,
    black_faces=lambda c, p, s: not red(c) and face(c),
    low_reds=lambda c, p, s: red(c) and c.rank <= 7,
    prime_spades=lambda c, p, s: suit(c) == "S" and c.rank in PRIMES,
    red_faces_black_numbers=lambda c, p, s: red(c) == face(c),
    alternate_color=lambda c, p, s: red(c) != red(p),
    alternate_parity=lambda c, p, s: even(c) != even(p),
    alternate_face=lambda c, p, s: face(c) != face(p),
    alternate_groups=lambda c, p, s: (suit(c) in "HS") != (suit(p) in "HS"),
    change_suit=lambda c, p, s: suit(c) != suit(p),
    suit_cycle=lambda c, p, s: follows("HSCD", p, c),
    never_down=lambda c, p, s: c.rank >= p.rank,
    one_or_two_away=lambda c, p, s: gap(p, c) in (1, 2),
    suit_or_rank=lambda c, p, s: suit(c) == suit(p) or c.rank == p.rank,
    color_or_parity=lambda c, p, s: red(c) == red(p) or even(c) == even(p),
    suit_pairs=lambda c, p, s: (suit(c) == suit(p)) == (len(s) % 2 == 1),
    rank_pairs=lambda c, p, s: (c.rank == p.rank) == (len(s) % 2 == 1),
    face_fixes_suit=lambda c, p, s: (suit(c) == suit(p)) == face(p),
    red_up_black_down=lambda c, p, s: c.rank >= p.rank if red(p) else c.rank <= p.rank,
    red_after_even=lambda c, p, s: red(c) == even(p),
)

EASY_HELD_OUT = as_rules(
    black_only=lambda c, p, s: not red(c),
    diamonds_only=lambda c, p, s: suit(c) == "D",
    no_hearts=lambda c, p, s: suit(c) != "H",
    hearts_and_clubs=lambda c, p, s: suit(c) in "HC",
    odd_only=lambda c, p, s: not even(c),
    numbers_only=lambda c, p, s: not face(c),
    not_prime=lambda c, p, s: c.rank not in PRIMES,
    nine_and_up=lambda c, p, s: c.rank >= 9,
    four_to_ten=lambda c, p, s: 4 <= c.rank <= 10,
    even_blacks=lambda c, p, s: even(c) and not red(c),
    low_clubs=lambda c, p, s: suit(c) == "C" and c.rank <= 6,
    red_or_face=lambda c, p, s: red(c) or face(c),
    odd_reds_even_blacks=lambda c, p, s: red(c) != even(c),
    alternate_high=lambda c, p, s: high(c) != high(p),
    alternate_groups=lambda c, p, s: (suit(c) in "HC") != (suit(p) in "HC"),
    suit_cycle=lambda c, p, s: follows("CDHS", p, c),
    never_up=lambda c, p, s: c.rank <= p.rank,
    within_three=lambda c, p, s: gap(p, c) <= 3,
    color_or_rank=lambda c, p, s: red(c) == red(p) or c.rank == p.rank,
    change_color_and_parity=lambda c, p, s: red(c) != red(p) and even(c) != even(p),
    color_pairs=lambda c, p, s: (red(c) == red(p)) == (len(s) % 2 == 1),
    even_after_black=lambda c, p, s: even(c) != red(p),
    odd_keeps_color=lambda c, p, s: (red(c) == red(p)) != even(p),
    even_up_odd_down=lambda c, p, s: c.rank > p.rank if even(p) else c.rank < p.rank,
)

DEVELOPMENT = as_rules(
    # The new card alone
    thirds=lambda c, p, s: c.rank % 3 == 0,
    fibonacci=lambda c, p, s: c.rank in (1, 2, 3, 5, 8, 13),
    spelled_with_t=lambda c, p, s: c.rank in (2, 3, 10),
    curved_digits=lambda c, p, s: c.rank in (2, 3, 5, 6, 8, 9, 10, 11, 12),
    high_red_low_black=lambda c, p, s: c.rank >= 9 if red(c) else c.rank <= 5,
    hearts_or_kings=lambda c, p, s: suit(c) == "H" or c.rank == 13,
    extremes=lambda c, p, s: c.rank <= 3 or c.rank >= 11,
    even_numbers=lambda c, p, s: even(c) and not face(c),
    prime_reds=lambda c, p, s: red(c) and c.rank in PRIMES,
    middling_blacks=lambda c, p, s: not red(c) and 4 <= c.rank <= 9,
    each_suit_its_own=lambda c, p, s: {"S": even(c), "H": face(c), "D": not even(c), "C": True}[
        suit(c)
    ],
    odd_hearts_even_spades=lambda c, p, s: suit(c) == ("S" if even(c) else "H"),
    no_sevens_no_spades=lambda c, p, s: c.rank != 7 and suit(c) != "S",
    odd_low_reds=lambda c, p, s: red(c) and not even(c) and c.rank < 10,
    # The last card
    round_of_suits=lambda c, p, s: follows("SHDC", p, c),
    high_low=lambda c, p, s: high(c) != high(p),
    climb=lambda c, p, s: (c.rank - p.rank) % 13 in (1, 2, 3),
    red_after_odd=lambda c, p, s: red(c) != even(p),
    far=lambda c, p, s: gap(p, c) >= 4,
    courts_change_suit=lambda c, p, s: (suit(c) != suit(p)) == face(c),
    down_or_court=lambda c, p, s: c.rank < p.rank or face(c),
    prime_sum=lambda c, p, s: c.rank + p.rank in PRIMES,
    spade_after_heart=lambda c, p, s: suit(p) != "H" or suit(c) == "S",
    parity_and_color=lambda c, p, s: suit(c) == "CSDH"[2 * even(p) + red(p)],
    by_suit=lambda c, p, s: {
        "D": suit(c) != "D",
        "C": red(c),
        "S": not red(c),
        "H": c.rank == p.rank,
    }[suit(p)],
    remainder_names_suit=lambda c, p, s: suit(c) == "CSHD"[p.rank % 4],
    up_same_color_down_other=lambda c, p, s: (
        c.rank > p.rank if red(c) == red(p) else c.rank < p.rank
    ),
    red_rises_black_falls=lambda c, p, s: c.rank > p.rank if red(c) else c.rank < p.rank,
    sum_at_most_15=lambda c, p, s: c.rank + p.rank <= 15,
    sum_by_three=lambda c, p, s: (c.rank + p.rank) % 3 == 0,
    sum_ten_to_16=lambda c, p, s: 10 <= c.rank + p.rank <= 16,
    even_product=lambda c, p, s: c.rank * p.rank % 2 == 0,
    one_divides=lambda c, p, s: c.rank % p.rank == 0 or p.rank % c.rank == 0,
    prime_gap=lambda c, p, s: gap(p, c) in PRIMES,
    neighbors_round=lambda c, p, s: (c.rank - p.rank) % 13 in (1, 12),
    two_or_five_away=lambda c, p, s: gap(p, c) in (2, 5),
    up_until_face=lambda c, p, s: c.rank < 5 if face(p) else c.rank > p.rank,
    up_king_resets=lambda c, p, s: c.rank > p.rank or p.rank == 13,
    new_suit_new_rank=lambda c, p, s: suit(c) != suit(p) and c.rank != p.rank,
    exactly_one_shared=lambda c, p, s: (red(c) == red(p)) != (even(c) == even(p)),
    crazy_eights=lambda c, p, s: suit(c) == suit(p) or c.rank == p.rank or c.rank == 8,
    other_color_near=lambda c, p, s: red(c) != red(p) and gap(p, c) <= 3,
    no_two_faces=lambda c, p, s: not (face(c) and face(p)),
    black_high_red_even=lambda c, p, s: even(c) if red(p) else c.rank > 7,
    three_bands=lambda c, p, s: (
        (c.rank > 4) + (c.rank > 9) == ((p.rank > 4) + (p.rank > 9) + 1) % 3
    ),
    same_suit_up_or_change=lambda c, p, s: suit(c) != suit(p) or c.rank > p.rank,
    higher_rank_or_suit=lambda c, p, s: (
        c.rank > p.rank or "CDHS".index(suit(c)) > "CDHS".index(suit(p))
    ),
    partner_suit=lambda c, p, s: red(c) == red(p) and suit(c) != suit(p),
    prime_then_red=lambda c, p, s: red(c) == (p.rank in PRIMES),
    bands_name_suit=lambda c, p, s: suit(c) == "SHDC"[(p.rank > 3) + (p.rank > 6) + (p.rank > 9)],
    low_up_high_down=lambda c, p, s: c.rank < p.rank if high(p) else c.rank > p.rank,
    big_step_changes_color=lambda c, p, s: (gap(p, c) > 3) == (red(c) != red(p)),
    # Further back
    zigzag=lambda c, p, s: c.rank > p.rank if p.rank < s[-2].rank else c.rank < p.rank,
    court_after_match=lambda c, p, s: face(c) == (suit(p) == suit(s[-2])),
    unlike_two_back=lambda c, p, s: red(c) != red(s[-2]),
    red_if_three_back_even=lambda c, p, s: red(c) == even(s[-3]),
    sum_of_two=lambda c, p, s: (
        suit(c) == "SCDH"[sum(sum(min(x.rank, 10) for x in s[-2:]) > k for k in (8, 12, 16))]
    ),
    three_suits=lambda c, p, s: suit(c) not in [suit(x) for x in s[-2:]],
    three_add_to_even=lambda c, p, s: (c.rank + p.rank + s[-2].rank) % 2 == 0,
    never_three_of_a_color=lambda c, p, s: not red(s[-2]) == red(p) == red(c),
    last_two_sum_color=lambda c, p, s: red(c) == ((p.rank + s[-2].rank) % 2 == 0),
    three_under_25=lambda c, p, s: c.rank + total(s[-2:]) < 25,
    # The position
    suit_blocks=lambda c, p, s: (suit(c) != suit(p)) == (len(s) % 3 == 0),
    prime_places=lambda c, p, s: red(c) == (len(s) + 1 in PRIMES),
    red_red_black=lambda c, p, s: red(c) == (len(s) % 3 < 2),
    three_and_three=lambda c, p, s: red(c) == (len(s) % 6 < 3),
    every_fifth_a_face=lambda c, p, s: face(c) == (len(s) % 5 == 4),
    suits_two_by_two=lambda c, p, s: suit(c) == "SHDC"[len(s) // 2 % 4],
    color_then_parity=lambda c, p, s: red(c) == red(p) if len(s) % 2 else even(c) == even(p),
    rank_counts_up=lambda c, p, s: c.rank == len(s) % 13 + 1,
    ten_red_then_black=lambda c, p, s: red(c) == (len(s) < 10),
    # Streaks and the whole line
    three_then_switch=lambda c, p, s: (red(c) == red(p)) == (run(s, red) < 3),
    count_of_reds=lambda c, p, s: even(c) == (sum(map(red, s)) % 2 == 0),
    ranks_once=lambda c, p, s: all(x.rank != c.rank for x in s),
    total_stays_even=lambda c, p, s: (total(s) + c.rank) % 2 == 0,
    total_names_suit=lambda c, p, s: suit(c) == "SHDC"[total(s) % 4],
    minority_color=lambda c, p, s: 2 * sum(red(x) == red(c) for x in s) <= len(s),
    starter_color=lambda c, p, s: red(c) == red(s[0]) or face(c),
    total_never_by_three=lambda c, p, s: (total(s) + c.rank) % 3 != 0,
    # Fussier rules of every kind
    x_two_back_leads=lambda c, p, s: c.rank >= s[-2].rank if red(s[-2]) else c.rank <= s[-2].rank,
    x_pair_then_low=lambda c, p, s: c.rank <= 7 if red(p) == red(s[-2]) else c.rank >= 7,
    x_up_back_down_on=lambda c, p, s: (
        (c.rank > p.rank and follows("SHDC", p, c)) or (c.rank < p.rank and follows("SHDC", c, p))
    ),
    x_same_suit_up_other_color_down=lambda c, p, s: (
        (suit(c) == suit(p) and c.rank > p.rank) or (red(c) != red(p) and c.rank < p.rank)
    ),
    x_suit_parity=lambda c, p, s: even(c) == (suit(p) in "SD"),
    x_faces_wild=lambda c, p, s: face(c) or face(p) or red(c) != red(p),
    x_aces_wild=lambda c, p, s: c.rank == 1 or red(c) == even(p),
    x_after_face_low_red=lambda c, p, s: red(c) and c.rank <= 5 if face(p) else not red(c),
    x_red_up_three=lambda c, p, s: 0 < (c.rank - p.rank) * (1 if red(p) else -1) <= 3,
    x_even_add_odd_take=lambda c, p, s: (c.rank - p.rank) % 13 == (3 if even(p) else 12),
    x_red_near_black_far=lambda c, p, s: (gap(p, c) <= 3) == red(p),
    x_gap_by_suit=lambda c, p, s: gap(p, c) >= "SHDC".index(suit(p)) + 1,
    x_half_way_round=lambda c, p, s: (c.rank - p.rank) % 13 in range(1, 7),
    x_seven_is_both=lambda c, p, s: c.rank >= 7 if p.rank < 7 else c.rank <= 7,
    x_sum_suit=lambda c, p, s: suit(c) == "SHDC"[(c.rank + p.rank) % 4],
    x_same_band=lambda c, p, s: (c.rank - 1) // 4 != (p.rank - 1) // 4,
    x_not_next_suit=lambda c, p, s: not follows("SHDC", p, c),
    x_suit_not_both=lambda c, p, s: (suit(c) == suit(p)) != (c.rank == p.rank),
    x_near_not_both=lambda c, p, s: (red(c) == red(p)) != (gap(p, c) <= 2),
    x_ten_splits=lambda c, p, s: (c.rank >= 10) != (p.rank >= 10),
    x_hearts_reset=lambda c, p, s: suit(p) == "H" or c.rank >= p.rank,
    x_cycle_and_parity=lambda c, p, s: follows("SHDC", p, c) and even(c) != even(p),
    x_odd_black_then_even_red=lambda c, p, s: red(c) != red(p) and red(c) == even(c),
    x_face_then_number_same_suit=lambda c, p, s: (
        not face(c) and suit(c) == suit(p) if face(p) else red(c) != red(p)
    ),
    x_red_even_or_black_face=lambda c, p, s: even(c) if red(c) else face(c),
    x_no_red_faces=lambda c, p, s: not (red(c) and face(c)),
    x_all_but_queen_of_spades=lambda c, p, s: suit(c) != "H" and c.code != "QS",
    x_rank_beats_suit=lambda c, p, s: c.rank > 3 * "CDHS".index(suit(c)),
    x_two_trends=lambda c, p, s: not (s[-2].rank < p.rank < c.rank or s[-2].rank > p.rank > c.rank),
    x_two_ups_then_down=lambda c, p, s: (
        c.rank < p.rank if s[-3].rank < s[-2].rank < p.rank else True
    ),
    x_above_both=lambda c, p, s: c.rank > min(p.rank, s[-2].rank),
    x_above_mean=lambda c, p, s: 2 * c.rank >= p.rank + s[-2].rank,
    x_one_of_two=lambda c, p, s: suit(c) == suit(p) or c.rank == s[-2].rank,
    x_color_and_parity_back=lambda c, p, s: red(c) == red(s[-2]) and even(c) != even(p),
    x_two_reds_then_black=lambda c, p, s: red(c) != (red(p) and red(s[-2])),
    x_one_face_in_three=lambda c, p, s: face(c) or face(p) or face(s[-2]),
    x_match_then_change=lambda c, p, s: (
        red(c) != red(p) if red(p) == red(s[-2]) else c.rank > p.rank
    ),
    x_two_faces_apart=lambda c, p, s: not face(c) or not any(map(face, s[-3:])),
    x_three_tests=lambda c, p, s: (red(c), even(c), face(c))[len(s) % 3],
    x_five_up_five_down=lambda c, p, s: c.rank >= p.rank if len(s) // 5 % 2 else c.rank <= p.rank,
    x_place_caps_rank=lambda c, p, s: c.rank <= len(s) + 3,
    x_place_parity=lambda c, p, s: even(c) == (len(s) % 2 == 1),
    x_rank_sets_run=lambda c, p, s: (red(c) == red(p)) == (run(s, red) < (2 if red(p) else 3)),
    x_balance=lambda c, p, s: abs(2 * sum(map(red, (*s, c))) - len(s) - 1) <= 2,
    x_suits_once_a_round=lambda c, p, s: suit(c) not in map(suit, s[len(s) // 4 * 4 :]),
    x_rank_twice=lambda c, p, s: sum(x.rank == c.rank for x in s) < 2,
    x_new_card_new_color=lambda c, p, s: c not in s and red(c) != red(p),
    x_prime_total=lambda c, p, s: total(s) + c.rank in PRIMES,
    x_below_the_top=lambda c, p, s: c.rank <= max(x.rank for x in s) + 1,
    x_seen_suit_count=lambda c, p, s: even(c) == (sum(suit(x) == suit(c) for x in s) % 2 == 0),
    x_last_face_leads=lambda c, p, s: face(c) or red(c) == red([x for x in s if face(x)][-1]),
)

HELD_OUT = as_rules(
    # The new card alone
    squares=lambda c, p, s: c.rank in (1, 4, 9),
    divides_twelve=lambda c, p, s: 12 % c.rank == 0,
    four_letters=lambda c, p, s: c.rank in (4, 5, 9, 11, 13),
    not_by_four=lambda c, p, s: c.rank % 4 != 0,
    three_to_eight=lambda c, p, s: 3 <= c.rank <= 8,
    not_diamonds=lambda c, p, s: suit(c) != "D",
    clubs_or_even=lambda c, p, s: suit(c) == "C" or even(c),
    red_numbers=lambda c, p, s: red(c) and 2 <= c.rank <= 10,
    black_primes_red_faces=lambda c, p, s: face(c) if red(c) else c.rank in PRIMES,
    letters=lambda c, p, s: c.rank in (1, 11, 12, 13),
    low_spades_high_hearts=lambda c, p, s: suit(c) == ("H" if high(c) else "S"),
    odd_or_queen=lambda c, p, s: not even(c) or c.rank == 12,
    black_under_ten=lambda c, p, s: not red(c) and c.rank < 10,
    majors_even_minors_odd=lambda c, p, s: even(c) == (suit(c) in "SH"),
    one_eyed=lambda c, p, s: not face(c) or c.code in ("JS", "JH", "KD"),
    by_three_or_five=lambda c, p, s: c.rank % 3 == 0 or c.rank % 5 == 0,
    # The last card
    backward_round=lambda c, p, s: follows("SCDH", p, c),
    stay_or_next_suit=lambda c, p, s: suit(c) == suit(p) or follows("CDHS", p, c),
    black_up_red_down=lambda c, p, s: c.rank <= p.rank if red(p) else c.rank >= p.rank,
    fall_by_up_to_four=lambda c, p, s: (p.rank - c.rank) % 13 in (1, 2, 3, 4),
    within_two=lambda c, p, s: gap(p, c) <= 2,
    at_least_six_away=lambda c, p, s: gap(p, c) >= 6,
    exactly_three_away=lambda c, p, s: gap(p, c) == 3,
    gap_by_three=lambda c, p, s: gap(p, c) % 3 == 0,
    sum_over_twelve=lambda c, p, s: c.rank + p.rank > 12,
    sum_by_four=lambda c, p, s: (c.rank + p.rank) % 4 == 0,
    small_product=lambda c, p, s: c.rank * p.rank < 50,
    no_common_factor=lambda c, p, s: all(c.rank % d or p.rank % d for d in range(2, 14)),
    double_or_half=lambda c, p, s: c.rank >= 2 * p.rank or 2 * c.rank <= p.rank,
    black_after_high=lambda c, p, s: red(c) != high(p),
    odd_after_red=lambda c, p, s: even(c) != red(p),
    face_then_black=lambda c, p, s: not red(c) or not face(p),
    even_keeps_suit=lambda c, p, s: (suit(c) == suit(p)) == even(p),
    odd_low_even_high=lambda c, p, s: c.rank >= 7 if even(p) else c.rank < 7,
    suit_or_parity=lambda c, p, s: suit(c) == suit(p) or even(c) == even(p),
    suit_or_neighbor=lambda c, p, s: suit(c) == suit(p) or gap(p, c) == 1,
    new_suit_same_parity=lambda c, p, s: suit(c) != suit(p) and even(c) == even(p),
    up_or_new_color=lambda c, p, s: c.rank > p.rank or red(c) != red(p),
    up_or_ace=lambda c, p, s: c.rank > p.rank or c.rank == 1,
    solitaire=lambda c, p, s: red(c) != red(p) and (p.rank - c.rank) % 13 == 1,
    rise_keeps_color=lambda c, p, s: (c.rank > p.rank) == (red(c) == red(p)),
    even_matches_odd_changes=lambda c, p, s: suit(c) == suit(p) if even(c) else red(c) != red(p),
    suit_names_rank=lambda c, p, s: {"S": high(c), "H": not high(c), "D": even(c), "C": face(c)}[
        suit(p)
    ],
    suit_names_band=lambda c, p, s: "CDHS".index(suit(p)) == min((c.rank - 1) // 3, 3),
    remainder_names_color=lambda c, p, s: (red(c), not red(c), face(c))[p.rank % 3],
    alternate_prime=lambda c, p, s: (c.rank in PRIMES) != (p.rank in PRIMES),
    red_same_suit_black_parity=lambda c, p, s: even(c) != even(p) if red(p) else suit(c) != suit(p),
    red_face_then_spade=lambda c, p, s: suit(c) == "S" if red(p) and face(p) else red(c) != red(p),
    odd_sum_red=lambda c, p, s: red(c) == ((c.rank + p.rank) % 2 == 1),
    nothing_shared=lambda c, p, s: red(c) != red(p) and even(c) != even(p) and high(c) != high(p),
    never_spade_on_red=lambda c, p, s: not (red(p) and suit(c) == "S"),
    suit_steps_by_rank=lambda c, p, s: (
        "SHDC".index(suit(c)) == ("SHDC".index(suit(p)) + p.rank) % 4
    ),
    odd_forward_even_back=lambda c, p, s: follows("CDHS" if even(p) else "SHDC", p, c),
    seven_reverses=lambda c, p, s: c.rank <= 7 if p.rank == 7 else c.rank != p.rank,
    high_black_low_heart=lambda c, p, s: not red(c) if p.rank >= 9 else suit(c) == "H",
    # Further back
    suit_of_two_back=lambda c, p, s: suit(c) == suit(s[-2]),
    above_two_back=lambda c, p, s: c.rank >= s[-2].rank or face(p),
    matching_colors_then_odd=lambda c, p, s: even(c) != (red(p) == red(s[-2])),
    red_after_a_rise=lambda c, p, s: red(c) == (p.rank > s[-2].rank),
    outside_last_two=lambda c, p, s: (c.rank - p.rank) * (c.rank - s[-2].rank) >= 0,
    big_pair_then_low=lambda c, p, s: high(c) != (p.rank + s[-2].rank > 14),
    all_four_suits=lambda c, p, s: suit(c) not in [suit(x) for x in s[-3:]],
    majority_of_three=lambda c, p, s: red(c) != (red(s[-3]) + red(s[-2]) + red(p) >= 2),
    # The position
    odd_odd_even=lambda c, p, s: even(c) == (len(s) % 3 == 2),
    every_fourth_a_heart=lambda c, p, s: len(s) % 4 != 3 or suit(c) == "H",
    up_up_down=lambda c, p, s: c.rank < p.rank if len(s) % 3 == 0 else c.rank > p.rank,
    four_and_four=lambda c, p, s: red(c) == (len(s) // 4 % 2 == 1),
    red_then_high=lambda c, p, s: red(c) if len(s) % 2 else high(c),
    square_places=lambda c, p, s: face(c) == ((len(s) + 1) ** 0.5 % 1 == 0),
    growing_blocks=lambda c, p, s: red(c) == (int(((8 * len(s) + 1) ** 0.5 - 1) / 2) % 2 == 0),
    rank_and_place_by_three=lambda c, p, s: (c.rank + len(s) + 1) % 3 == 0,
    # Streaks and the whole line
    suits_at_most_twice=lambda c, p, s: suit(c) != suit(p) or run(s, suit) < 2,
    total_names_color=lambda c, p, s: red(c) == (total(s) % 2 == 1),
    total_by_five=lambda c, p, s: (total(s) + c.rank) % 5 == 0,
    rarest_suit=lambda c, p, s: (
        [*map(suit, s)].count(suit(c)) == min(map([*map(suit, s)].count, "SHDC"))
    ),
    faces_flip_color=lambda c, p, s: red(c) == (sum(map(face, s)) % 2 == 0),
    count_of_rises=lambda c, p, s: red(c) == (sum(b.rank > a.rank for a, b in pairwise(s)) % 2),
)
