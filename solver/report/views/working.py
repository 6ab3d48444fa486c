"""The working of `--explain`, as sums to check with a pencil."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from solver.game.rules import STOP, Keep, Position, Rules
from solver.game.setup import Setup
from solver.numerals import counted, digits, listed
from solver.output.document import Block, Cell, Number, Paragraph, Record, Table, say
from solver.output.wording import capitalised, value_name
from solver.questions.advise import Decision
from solver.questions.odds import Odds
from solver.questions.stages import Stage
from solver.questions.working import Step
from solver.report.views.phrases import rolls_left, step_record, valued

_MOST_WAYS = 10**9  # nobody checks longer ones with a pencil, so those are percentages
_THEN = {"stop": "Stop", "reroll": "Re-roll", None: ""}
_NO_THROW = say("No dice are thrown, so there is nothing to add up.")


def advice_working(setup: Setup, decisions: Sequence[Decision]) -> list[Block]:
    """A table for each re-roll. Cargoes that keep the same dice share it."""
    tables: dict[tuple[int, Keep], Table] = {}
    for decision in sorted(decisions, key=lambda decision: -decision.rolls_left):
        for move in decision.moves:
            keep = None if decision.cargo is None else move.keep
            if move.action == "reroll" and (key := (decision.rolls_left, keep)) not in tables:
                tables[key] = _move_working(setup, decision._position, keep, move.working or ())
    return [*tables.values(), _key(setup, decisions[0]._position)] if tables else [_NO_THROW]


def odds_working(odds: Odds, start: Position, keep: Keep, steps: Sequence[Step]) -> Iterator[Block]:
    setup, given = odds._asked.setup, bool(odds._given)
    if odds.stages:
        yield from _crew_working(setup.rules, odds.stages, _next_roll(setup, start))
    if odds.stages or keep is not STOP:
        yield from (_move_working(setup, start, keep, steps, given), _key(setup, start, given))
    else:
        yield _NO_THROW


def _move_working(
    setup: Setup, position: Position, keep: Keep, steps: Sequence[Step], given: bool = False
) -> Table:
    """Each result of the move's throw, and the sum. `given` a condition, chances are not ways."""
    rules = setup.rules
    thrown = rules.in_hand(position._replace(cargo=keep))
    every = rules.die_ways**thrown

    def chance(value: Fraction) -> Cell:
        as_ways = not given and every <= _MOST_WAYS
        return _ways(value, every) if as_ways else Number(value, chance=True, bare=True)

    total = sum((step.chance * step.value for step in steps), Fraction(0))
    columns: dict[str, list[Cell]] = {"Result": [*(capitalised(s.outcome) for s in steps), "Sum"]}
    if any(step.then for step in steps):
        columns["Then"] = [*(_THEN[step.then] for step in steps), ""]
    columns["Chance"] = [*(chance(step.chance) for step in steps), chance(Fraction(1))]
    columns["Worth"] = [*(valued(setup, step.value) for step in steps), ""]
    shares = (valued(setup, step.chance * step.value, bare=True) for step in steps)
    columns["Chance x worth"] = [*shares, valued(setup, total)]
    held = f"holding {listed(position.held)}, " * (keep is STOP and bool(position.held))
    kept = f"keeping {listed(keep)}, " if keep else held
    dice = counted(thrown, "die", "dice")
    caption = f"Throwing {dice}, {kept}with {rolls_left(position.rolls_left)}"
    return Table(list(columns), list(zip(*columns.values())), caption, marked={len(steps)})


def _key(setup: Setup, position: Position, given: bool = False) -> Paragraph:
    name = value_name(setup)
    key = f"Worth is the {name[0].lower()}{name[1:]} once that result has fallen."
    if given:
        key += " Each chance and worth is among the turns that count."
    elif position.cargo is None and setup.goal.is_mean and setup.rules.low:
        key += " A bust counts as 0: divide by the chance of a crew for the mean given a crew."
    return say(key)


def _next_roll(setup: Setup, position: Position) -> int:
    return setup.turn_rules.rolls - position.rolls_left + 1


def _crew_working(rules: Rules, stages: Sequence[Stage], first_roll: int) -> Iterator[Block]:
    """The chain of stages, where it stands after each roll, and the last of those sums."""
    names = [capitalised(stage.name) for stage in stages]
    rows: list[list[Cell]] = []
    for name, stage in zip(names, stages[:-1]):
        every = _throws(rules, stage)
        ways = (int(stage.next.get(to.name, 0) * every) for to in stages)
        rows.append([name, *(count or "" for count in ways), every])
    columns = ["Held", *(f"To {stage.name}" for stage in stages), "Out of"]
    yield Table(columns, rows, "The ways in which one roll adds to what is held")
    by_roll = enumerate(zip(*(stage.by_roll for stage in stages)), first_roll)
    rows = [[roll, *(Number(c, chance=True, bare=True) for c in row)] for roll, row in by_roll]
    yield Table(["After roll", *names], rows, "The chance of what is held, among all turns")
    if len(rows) > 1:
        yield _second_roll(rules, stages, first_roll + 1)


def _second_roll(rules: Rules, stages: Sequence[Stage], roll: int) -> Paragraph:
    *short, crew = stages
    parts: list[str | Number] = [Number(crew.by_roll[0], chance=True, bare=True)]
    for stage in short:
        step = _ways(stage.next[crew.name], _throws(rules, stage))
        parts += [" + ", Number(stage.by_roll[0], chance=True, bare=True), f" x {step}"]
    opening = f"Each row follows from the one above. A crew after roll {roll} is "
    return say(opening, *parts, " = ", Number(crew.by_roll[1], chance=True, bare=True), ".")


def _throws(rules: Rules, stage: Stage) -> int:
    return int(rules.die_ways ** (rules.dice - len(stage.held)))


def _ways(chance: Fraction, every: int) -> str:
    """`6/36`, not in lowest terms."""
    return f"{digits(int(chance * every))}/{digits(every)}"


def odds_records(odds: Odds, start: Position) -> Iterator[Record]:
    """The rows that follow the distribution. `part` tells them apart."""
    yield from ({"part": "value"} | step_record(step) for step in odds.working or ())
    stages = odds.stages or ()
    for stage in stages[:-1]:
        held = _spaced(stage.name)
        for to, chance in stage.next.items():
            yield {
                "part": "one roll",
                "from": held,
                "outcome": _spaced(to),
                "chance": Number(chance),
            }
    for stage in stages:
        held = _spaced(stage.name)
        for roll, chance in enumerate(stage.by_roll, _next_roll(odds._asked.setup, start)):
            yield {"part": "by roll", "roll": roll, "outcome": held, "chance": Number(chance)}


def _spaced(name: str) -> str:
    """Some spreadsheets read `6,5` as a number."""
    return name.replace(",", " ")
