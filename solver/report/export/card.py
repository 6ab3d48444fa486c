"""The strategy card: the whole game on one page."""

from collections.abc import Iterator

from solver.game.goals import Win
from solver.game.numerals import listed
from solver.game.wording import rules_in_words
from solver.questions.export import Almanac
from solver.questions.table import PolicyTable
from solver.report.document import Block, Cell, Document, Heading, Number, Record, Table, say
from solver.report.export.page import Page, variant_title
from solver.report.views.compare import stops, threshold_key, threshold_record
from solver.report.views.phrases import rolls_left, score_name

_REROLLS = {
    "both": "Otherwise re-roll the whole cargo.",
    "one": "Otherwise re-roll one die, as a rule the worst.",
    "any": "Otherwise re-roll: the table of each variant says which dice.",
    "locked": "Otherwise re-roll: the table of each variant says which dice.",
    "none": "Under these rules a cargo is never re-rolled.",
}


def card_page(almanac: Almanac) -> Page:
    rules = almanac.house.rules
    tables = [game.policy for game in almanac.games if game.setup.goal == Win() and game.policy]
    policy = max(tables, key=lambda table: table._asked.setup.players)
    blocks: list[Block] = [say("With one roll there is nothing to decide.", tone="strong")]
    if rules.rolls > 1:
        blocks = [*_how_to_read(almanac, policy), *_for_score(almanac), *_to_win(policy)]
    blocks += _crew(almanac)
    data = {"strategy-card": Document([], policy, lambda: _records(policy))}
    return Page("strategy-card", "Strategy card", "when to stop, on one page", blocks, data)


def _how_to_read(almanac: Almanac, policy: PolicyTable) -> Iterator[Block]:
    rules = almanac.house.rules
    rules_shown = [*(entry.thresholds for entry in policy.card or ())]
    rules_shown += [g.policy.thresholds for g in almanac.games if g.setup.goal.solo and g.policy]
    key = threshold_key([rule for each in rules_shown for rule in each.values()])
    shifting = " Under Shifting Cargo, re-roll the worst die." * (
        rules.reroll == "both" and "shifting-cargo" not in almanac.left_out
    )
    better = "lower" if rules.low else "higher"
    yield say(
        f"For {rules_in_words(rules)}. Each cell has the total to stop on with 1 roll left, then "
        f"with 2{', and so on' * (rules.rolls > 3)}. Stop on that or {better}. "
        f"{_REROLLS[rules.reroll]}{shifting} {' '.join(key)}".strip()
    )


def _for_score(almanac: Almanac) -> Iterator[Block]:
    house = almanac.house.rules
    rows: list[list[Cell]] = [
        [
            variant_title(game.variants, house),
            stops(game.setup.rules, game.policy.thresholds),
            Number(game.odds.mean / game.odds.crew, bare=True, places=2),
        ]
        for game in almanac.games
        if game.policy and game.odds
    ]
    yield Heading("For the best average score")
    yield Table(["Game", "Stop on", "Mean given a crew"], rows)


def _to_win(policy: PolicyTable) -> Iterator[Block]:
    setup = policy._asked.setup
    cells = {(e.to_beat, e.seat): stops(setup.rules, e.thresholds) for e in policy.card or ()}
    seats = range(setup.players, 1, -1)
    rows: list[list[Cell]] = [
        [score_name(score), *(cells[score, seat] for seat in seats)]
        for score in setup.rules.scores()
    ]
    columns = [f"{setup.players - seat or 'Nobody'} after you" for seat in seats]
    yield Heading("To win the round")
    yield say(
        f"At a table of {setup.players}, where a tie goes to a roll-off and one player holds the "
        f"best score. If you go first, stop on {cells[None, 1]}."
    )
    yield Table(["Best so far", *columns], rows)


def _crew(almanac: Almanac) -> Iterator[Block]:
    lefts = range(1, len(almanac.crew[()]) + 1)
    rows: list[list[Cell]] = []
    for held, chances in almanac.crew.items():
        cells = {n: Number(c, chance=True, bare=True, places=1) for n, c in enumerate(chances, 1)}
        name = listed(held) or "nothing"
        rows += [[name, *(cells.get(left, "") for left in lefts)]] if cells else []
    yield Heading("The chance of a crew")
    yield Table(["Set aside", *map(rolls_left, lefts)], rows)


def _records(policy: PolicyTable) -> Iterator[Record]:
    for entry in policy.card or ():
        for left, rule in entry.thresholds.items():
            where: Record = {"seat": entry.seat, "to_beat": entry.to_beat, "rolls_left": left}
            yield where | threshold_record(rule)
