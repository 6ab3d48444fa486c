"""The odds of a turn, or of a plain throw."""

from collections.abc import Iterator
from fractions import Fraction

from solver.game.setup import Setup
from solver.numerals import counted, digits, listed
from solver.output.document import Bar, Block, Cell, Document, Number, Record, Table, say
from solver.output.wording import value_name
from solver.questions.odds import Ending, Odds, Throw
from solver.report.views.phrases import assumed, score_name, style_hint, valued, whose_turn


def view(odds: Odds | Throw) -> Document:
    if isinstance(odds, Throw):
        return _throw(odds)
    setup = odds._asked.setup
    blocks: list[Block] = [summary(odds), distribution(odds)]
    if odds.crew_by_roll:
        rows: list[list[Cell]] = [[n, Number(c, True)] for n, c in enumerate(odds.crew_by_roll, 1)]
        blocks.append(Table(["By roll", "Chance of a crew"], rows))
    if odds.endings:
        blocks.append(_endings(setup, odds.endings))
    if odds._given and odds.given_chance:
        share = Number(odds.given_chance, chance=True)
        blocks.insert(
            0, say("Among the ", share, f" of turns that {odds._given.words}:", tone="strong")
        )
    if odds._move and odds.working:
        from solver.report.views.working import odds_working

        blocks += odds_working(odds, *odds._move, odds.working)
    if setup.style.watches_scores and not setup.to_beat:
        blocks.append(say(f"With no score to beat, the style {setup.style} stops on any cargo."))
    blocks.append(assumed(setup, whose_turn(setup), style_hint(setup)))
    return Document(blocks, odds, lambda: _records(odds))


def summary(odds: Odds) -> Table:
    setup = odds._asked.setup
    rows: list[list[Cell]] = [] if odds._given else [["Chance of a crew", Number(odds.crew, True)]]
    # Under `low`, counting a bust as 0 would flatter it.
    has_mean = not setup.rules.low or odds._given
    if not setup.goal.is_mean:
        rows.insert(0, [value_name(setup), valued(setup, odds.value)])
    if has_mean:
        rows.append(["Mean score", Number(odds.mean)])
    if odds.mean_given_crew is not None and not odds._given:
        rows.append(["Mean given a crew", Number(odds.mean_given_crew)])
    if has_mean:
        rows.append(["Variance", Number(odds.variance)])
    return Table(["This turn", "Value"], rows)


def distribution(odds: Odds) -> Table:
    tallest = max(odds.distribution.values())
    rows: list[list[Cell]] = [
        [
            score_cell(score),
            Number(chance, chance=True),
            Number(odds.at_least[score], chance=True, bare=True),
            Bar(chance / tallest),
        ]
        for score, chance in odds.distribution.items()
    ]
    return Table(["Score", "Chance", "Or better", ""], rows)


def score_cell(score: Fraction) -> Cell:
    return int(score) if score and score.denominator == 1 else score_name(score)


def _endings(setup: Setup, endings: tuple[Ending, ...]) -> Table:
    used = sorted({ending.rolls_used or 0 for ending in endings})
    values = {(e.score, e.rolls_used or 0): valued(setup, e.value) for e in endings}
    rows: list[list[Cell]] = [
        [score_cell(score), *(values.get((score, n), "") for n in used)]
        for score in dict.fromkeys(ending.score for ending in endings)
    ]
    columns = [f"In {counted(n, 'roll')}" if n else value_name(setup) for n in used]
    caption = "What is a good score?" + f" {value_name(setup)}:" * any(used)
    return Table(["Ending on", *columns], rows, caption)


def _records(odds: Odds) -> Iterator[Record]:
    for score, chance in odds.distribution.items():
        yield {"score": score, "chance": Number(chance), "at_least": Number(odds.at_least[score])}
    if odds._move:
        from solver.report.views.working import odds_records

        yield from odds_records(odds, odds._move[0])


def _throw(throw: Throw) -> Document:
    rules, dice = throw._asked.setup.rules, int(min(throw.distribution))
    throws, tallest = rules.die_ways**dice, max(throw.distribution.values())
    rows: list[list[Cell]] = [
        [
            int(total),
            f"{digits(int(chance * throws))}/{digits(throws)}",
            Number(chance, chance=True, bare=True),
            Bar(chance / tallest),
        ]
        for total, chance in throw.distribution.items()
    ]
    faces = f"{rules.faces} faces" + (f" weighted {listed(rules.weights)}" if rules.weights else "")
    thrown = f"One throw of {counted(dice, 'die', 'dice')} with {faces}. The mean is "
    blocks: list[Block] = [Table(["Total", "Ways", "Chance", ""], rows)]
    blocks.append(say(thrown, Number(throw.mean), "."))
    chances = throw.distribution.items()
    return Document(blocks, throw, lambda: ({"total": t, "chance": Number(c)} for t, c in chances))
