"""Looking back on a class's puzzle: who tested what, and the class beside the learner."""

from collections import Counter
from collections.abc import Mapping
from statistics import median

from cardkit.induction.lab.debrief import Debrief
from cardkit.induction.lab.investigation import Investigation
from cardkit.markup import Html, joined, table, tag
from cardkit.probability.bar_tables import bar
from cardkit.screens.controls import group

MAX_PLAYS = 60  # of the learner


def learners_own(record: Investigation) -> Debrief:
    """How the learner fares at the same puzzle, when it chooses its own cards."""
    while len(record.plays) < MAX_PLAYS and record.debrief().singled_out is None:
        record.play(record.learner.suggest(record.line, record.hand))
    return record.debrief()


def draw(
    records: Mapping[str, Investigation],
    names: Mapping[str, str],
    debriefs: Mapping[str, Debrief | None],
) -> Html:
    """`debriefs` has those that are ready, by desk, and the learner's under ""."""
    ready = {key: one for key in records if (one := debriefs.get(key)) and one.experiments}
    done = sum(key in debriefs for key in records)
    working = done < len(records) and tag(
        "p",
        f"Going through the class's plays: {done} of {len(records)}. ",
        tag("progress", value=done, max=len(records), aria_label="Progress"),
    )
    cards = [record.ended_at or 0 for record in records.values() if record.solved]
    found = f"{len(cards)} did, in a median of {median(cards):g} cards" if cards else "nobody did"
    both = [_row("The class", found, list(ready.values()))] if ready else []
    if learner := debriefs.get(""):
        at = learner.singled_out
        found = f"was not sure after {MAX_PLAYS} cards" if at is None else f"in {at} cards"
        both.append(_row("The learner", found, [learner]))
    heads = "", "Found it", "Expected to be Right", "", "Bits a card"
    only = sum(one.confirming == len(one.experiments) for one in ready.values())
    tried = Counter(play.card for record in records.values() for play in record.plays)
    favorites = ", ".join(f"{card} ({n})" for card, n in tried.most_common(5))
    rows = (
        (
            names[key],
            "★" if records[key].solved else "",
            f"{one.confirming} of {len(one.experiments)}",
            " ".join(f"{each.card}{'✓' if each.right else '✗'}" for each in one.experiments[:20]),
        )
        for key, one in ready.items()
    )
    everyone = table(("", "Found", "Expected to be Right", "First cards tried"), rows)
    return joined(
        working,
        bool(both) and table(heads, both),
        bool(ready)
        and tag(
            "p",
            f"{only} of {len(ready)} tried only cards that they could expect to be Right. "
            f"Most tried: {favorites}.",
        ),
        bool(ready)
        and tag(
            "details",
            tag("summary", "Who tested what"),
            group("div.ck-scroll", "Who tested what", everyone, tabindex=0),
        ),
        tag(
            "p.ck-aside",
            "“Expected” follows the latest rule in a student's log, or else the coach.",
        ),
    )


def _row(who: str, found: str, debriefs: list[Debrief]) -> tuple[object, ...]:
    plays = [len(one.experiments) for one in debriefs]
    share = sum(one.confirming for one in debriefs) / sum(plays)
    bits = sum(one.bits for one in debriefs) / sum(plays)
    return tag("b", who), found, f"{share:.0%}", bar(share), f"{bits:.2f}"
