"""The usual table advice, tested."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from solver.answers.moves import ranked_moves
from solver.answers.odds import throw_odds
from solver.answers.question import Question
from solver.answers.result import INTERNAL, Result
from solver.engine.seat_turn import MoveValues, SeatTurn, solo_turn
from solver.engine.turn import Turn
from solver.game.crew import Crew
from solver.game.dice import without
from solver.game.goals import WinMatch
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.game.starters import ADMIRAL
from solver.game.styles import BEST, Style, stop_at
from solver.guide.games import Answers, GameAnswers, seated
from solver.limits.progress import track
from solver.numerals import exact, listed

BIG = Fraction(3, 2)  # an advantage is big if it multiplies the chance of a crew by this


class Inapplicable(Exception):
    """A saying has no meaning in this game. The message says why."""


@dataclass(frozen=True)
class Case:
    """One situation in which a saying was tried.

    `method` names the kind of test, and so the `figures`. `commands` has the command for each
    figure that one gives by itself. Values are in the terms of the setup's goal. An `aside` is a
    situation that a player who quotes the saying does not have in mind, so it can be an exception,
    and does not change the verdict.
    """

    name: str
    holds: bool
    method: str
    figures: Mapping[str, Fraction | int | str]
    commands: Mapping[str, str]
    setup: Setup = field(repr=False, metadata=INTERNAL)
    aside: bool = field(default=False, repr=False, metadata=INTERNAL)


@dataclass(frozen=True)
class Finding:
    """`verdict` is `true`, `false`, `partly true` or, for the `reason` given, `does not apply`."""

    saying: str
    verdict: str
    cases: tuple[Case, ...]
    reason: str = ""


def command(name: str, setup: Setup, **options: object) -> str:
    return Question(name, setup, options).command_line()


def aside(case: Case) -> Case:
    return replace(case, aside=True)


def needs(condition: object, otherwise: str) -> None:
    if not condition:
        raise Inapplicable(otherwise)


def needs_choice(house: Setup) -> None:
    needs(house.rules.has_choices, "a cargo is never re-rolled")


def needs_totals(house: Setup) -> None:
    needs(house.rules.scores_by_total, "a cargo does not always score its total here")


def _openings(house: Setup) -> dict[str, Setup]:
    tables = {f"Going first of {players} players": seated(house, players) for players in (2, 4)}
    return {"Playing for the best average": house} | tables


def _going_last(house: Setup, scores: list[Fraction]) -> dict[str, Setup]:
    return {
        f"Going last, against a score of {exact(s)}": seated(house, 2, scores=(s,)) for s in scores
    }


def _needs_total(house: Setup, total: int) -> None:
    """Rule out a game in which `total` does not part good cargoes from bad ones."""
    needs_choice(house)
    needs(not house.rules.low, "a low score wins here")
    needs_totals(house)
    totals = house.rules.totals
    needs(total in totals[1:], f"the cargo runs from {totals[0]} to {totals[-1]}")


def four_or_less(house: Setup, answers: Answers) -> Iterator[Case]:
    _needs_total(house, 5)
    beaten = [score for score in house.rules.scores() if 0 < score < 4][-1:]
    for name, setup in (_openings(house) | _going_last(house, beaten)).items():
        yield _closest_call(name, answers(setup), range(5), stops=False)


def nine_or_more(house: Setup, answers: Answers) -> Iterator[Case]:
    _needs_total(house, 9)
    rules = house.rules
    better = [score for score in rules.scores() if score > 9 + rules.bonus][:1]
    for name, setup in (_openings(house) | _going_last(house, better)).items():
        yield _closest_call(name, answers(setup), range(9, rules.totals.stop), stops=True)


def _closest_call(name: str, game: GameAnswers, totals: Container[int], stops: bool) -> Case:
    """Of the cargoes with these totals, the one on which stopping (or re-rolling) does worst."""
    values, rules, calls = MoveValues(game.turn), game.setup.rules, []
    for left in range(1, rules.rolls):
        for cargo in (cargo for cargo in rules.cargoes() if sum(cargo) in totals):
            moves = ranked_moves(values, rules.position(cargo, left))
            best: dict[str, Fraction] = {move.action: move.value for move in reversed(moves)}
            gain = best["stop"] - best["reroll"]
            calls.append((gain if stops else -gain, cargo, left, best))
    margin, cargo, left, best = min(calls)
    where = str(sum(cargo)) if rules.plays_by_total else listed(cargo)
    amounts = {"gains": best["stop"] - best["reroll"], "costs": max(-margin, Fraction(0))}
    commands = dict.fromkeys(best, command("advise", game.setup, cargo=cargo, rolls_left=left))
    position: dict[str, int | str] = {"cargo": where, "rolls_left": left}
    figures = {**position, **best, **amounts}
    return Case(name, margin >= 0, "move", figures, commands, game.setup, bool(game.setup.scores))


def only_four_or_less(house: Setup, answers: Answers) -> Iterator[Case]:
    _needs_total(house, 5)
    for name, setup in _openings(house).items():
        yield _habit_case(name, answers(setup), stop_at(5))


def _habit_case(name: str, game: GameAnswers, style: Style) -> Case:
    """A case that holds if seat 1 loses nothing by playing in a fixed style.

    Later seats see seat 1's score, so their play does not depend on its style.
    """
    setup, seat = game.setup, game.turn
    best, kept = seat.earned(), seat.expected(seat.turn.in_style(style).ways)
    styled = setup._replace(styles=(style, *setup.styles[1:]))
    figures = {"best": best, "saying": kept, "costs": best - kept}
    commands = {"best": command("odds", setup), "saying": command("odds", styled)}
    return Case(name, kept == best, "habit", figures, commands, setup)


def bank_the_bonus(house: Setup, answers: Answers) -> Iterator[Case]:
    """Try the saying with the house's own bonus, or with a bonus of 1 if it has none."""
    needs_choice(house)
    rules = house.rules
    needs(not rules.low, "there is no bonus where a low score wins")
    anchored = house._replace(rules=rules._replace(bonus=rules.bonus or Fraction(1)))
    for name, setup in _openings(anchored).items():
        always = stop_at(rules.totals[0] if rules.scores_by_total else 0)
        yield aside(_habit_case(f"Always stopping at once, {name.lower()}", answers(setup), always))
    plain = house._replace(rules=rules._replace(bonus=Fraction(0)))
    yield _sooner_case(answers(anchored), answers(plain))


def _sooner_case(anchored: GameAnswers, plain: GameAnswers) -> Case:
    """A case that holds if ignoring the bonus costs something.

    The moves of the `plain` game can be played in the `anchored` one, because a bonus does not
    change how positions and moves are numbered.
    """
    setup, seat = anchored.setup, anchored.turn
    unchanged = seat.expected(seat.turn.ways(plain.turn.policy.moves, setup.rules.start))
    gain = seat.earned() - unchanged
    figures = {"best": seat.earned(), "saying": unchanged, "costs": gain}
    name, commands = "Stopping a little sooner than usual", {"best": command("odds", setup)}
    return Case(name, gain > 0, "sooner", figures, commands, setup)


def early_ship(house: Setup, answers: Answers) -> Iterator[Case]:
    rules, left = house.rules, house.rules.rolls - 1
    needs(left, "with one roll no ship comes late")
    stages, ship = Crew(rules), rules.sequence[:1]
    missing = {held: ways for held, ways in stages.steps[()].items() if without(ship, held)}
    missed = Fraction(sum(missing.values()), stages.roll_ways)
    late = sum(ways * stages.chance(held, left) for held, ways in missing.items())
    no_ship, whole = late / (missed * stages.roll_ways), stages.chance((), rules.rolls)
    known = {"crew_without": command("odds", house, rolls_left=left)} if len(missing) == 1 else {}

    def case(name: str, crew: Fraction, **commands: str) -> Case:
        figures = {"crew_with": crew, "crew_without": no_ship, "crew_gained": crew - no_ship}
        return Case(name, crew >= BIG * no_ship, "ship", figures, commands | known, house)

    # Where the crew comes in any order, `--given ship` counts any die that is set aside.
    cited = {"crew_with": command("odds", house, given="ship")} if known else {}
    with_ship = (whole - missed * no_ship) / (1 - missed)
    yield case("A ship, with any captain and crew that come along", with_ship, **cited)
    if len(rules.sequence) > 1:
        alone = command("odds", house, held=ship, rolls_left=left)
        yield aside(case("A ship with no captain", stages.chance(ship, left), crew_with=alone))


def like_two_dice(house: Setup, answers: Answers) -> Iterator[Case]:
    """Compare the cargo's total with two plain dice.

    `distance` is the share of the chance that would have to move to make the two alike.
    """
    rules = house.rules
    needs(rules.cargo_size == 2, f"the cargo is not two dice but {rules.cargo_size}")
    needs_totals(house)
    plain = throw_odds(Question("odds", house), 2)
    first = house._replace(rules=rules._replace(reroll="none", bonus=Fraction(0)))
    for name, setup in ("The first cargo", first), ("The final cargo", house):
        chances = _cargo_totals(setup)
        mean = sum((total * chance for total, chance in chances.items()), Fraction(0))
        gaps = (abs(chances[total] - chance) for total, chance in plain.distribution.items())
        figures = {"mean": mean, "two_dice": plain.mean, "distance": sum(gaps, Fraction(0)) / 2}
        commands = {} if setup.rules.bonus else {"mean": command("odds", setup)}
        yield Case(name, not figures["distance"], "dice", figures, commands, house)


def _cargo_totals(setup: Setup) -> dict[Fraction, Fraction]:
    """The chance of each total, given a crew and without the bonus."""
    rules = setup.rules
    seat = solo_turn(Turn(rules, by_rolls=True), setup.goal)
    weights: Counter[Fraction] = Counter()
    for (score, used), weight in list(zip(seat.turn.outcomes, seat.policy.ways, strict=True))[1:]:
        weights[score - rules.bonus * (rules.rolls - (used or 0))] += weight
    return {total: Fraction(weight, weights.total()) for total, weight in weights.items()}


def modest_and_strong(rules: Rules) -> tuple[int, int]:
    """The totals on which cautious and reckless players stop: 5 and 10, or their like."""
    totals = rules.totals[:: rules.sign]
    last = len(totals) - 1
    return totals[3 * last // 10], totals[-(-8 * last // 10)]


def more_risks(house: Setup, answers: Answers) -> Iterator[Case]:
    needs_choice(house)
    needs_totals(house)
    modest, strong = modest_and_strong(house.rules)
    for players in 2, 4:
        usual, feared = (seated(house, players, scores=(Fraction(s),)) for s in (modest, strong))
        name = f"Going second of {players} players, against a score of {strong} instead of {modest}"
        yield _risk_case(name, answers(usual), answers(feared))
    for players in 2, 4:
        cautious, reckless = (
            answers(seated(house, players, styles=(BEST, *[stop_at(total)] * (players - 1))))
            for total in (modest, strong)
        )
        name = f"Going first of {players}, against reckless instead of"
        yield aside(_risk_case(f"{name} cautious players", cautious, reckless))
        perfect = answers(seated(house, players))
        yield aside(_risk_case(f"{name} perfect players", perfect, reckless))


def _risk_case(name: str, usual: GameAnswers, feared: GameAnswers) -> Case:
    """A case that holds if more is re-rolled in the `feared` game than in the `usual` one.

    The figure `adapting` is what that change of play gains.
    """
    before, after = usual.turn, feared.turn
    best, unchanged = after.earned(), after.expected(before.policy.ways)  # the same outcomes
    figures = {
        "risk_otherwise": _reroll_share(before),
        "risk": _reroll_share(after),
        "adapting": best - unchanged,
    }
    holds, commands = figures["risk"] > figures["risk_otherwise"], command("table", feared.setup)
    return Case(name, holds, "risk", figures | {"best": best}, {"best": commands}, feared.setup)


def _reroll_share(seat: SeatTurn) -> Fraction:
    """The share of plain throws of the cargo that are better re-rolled, over all rolls left."""
    values, table, rules = MoveValues(seat), seat.turn.table, seat.turn.rules
    ways = [0] * len(table.positions)
    for cargo, count in rules.throws(rules.cargo_size):
        ways[table.number(rules.position(cargo, 0))] += count
    lefts = range(1, rules.rolls)
    thrown = sum(w for n in lefts for w, gain in zip(ways, values.stopping_gains(n)) if gain < 0)
    return Fraction(thrown, sum(ways) * len(lefts))


def admirals_match(house: Setup, players: int) -> Setup:
    table = seated(house, players, first_to=3, standings=(0,) * players)
    return table._replace(goal=WinMatch(), starter=ADMIRAL)


def make_rival_start(house: Setup, answers: Answers) -> Iterator[Case]:
    """Try making the rival start, who is the other player with the most points."""
    needs_choice(house)  # without one, the order of play is of no account
    yield _starter_case("With 2 players", answers(admirals_match(house, 2)), 1)
    three, name = answers(admirals_match(house, 3)), "With 3 players and the rival"
    yield _starter_case(f"{name} just after you", three, 1)
    yield aside(_starter_case(f"{name} just before you", three, 2))


def _starter_case(name: str, game: GameAnswers, rival: int) -> Case:
    choices = {
        standings: chances
        for standings, chances in game.admiral_chances().items()
        if standings[1:].count(standings[rival]) == 1 and standings[rival] == max(standings[1:])
    }
    losses = {standings: max(chances) - chances[rival] for standings, chances in choices.items()}
    gains = {standings: chances[rival] - chances[0] for standings, chances in choices.items()}
    worst = max(choices, key=lambda standings: (losses[standings], gains[standings]))
    now = game.setup._replace(standings=worst, played=sum(worst))
    figures: dict[str, Fraction | str] = {
        "best_in": f"{sum(not loss for loss in losses.values())} of {len(losses)}",
        "gains_at_most": max(gains.values()),
        "costs_at_most": losses[worst],
        "saying": choices[worst][rival],
    }
    commands = {"saying": command("match", now, admiral=1)}
    return Case(name, not losses[worst], "starter", figures, commands, game.setup)


_TESTS: dict[str, Callable[[Setup, Answers], Iterator[Case]]] = {
    "re-roll on 4 or less": four_or_less,
    "9 or more is too good to risk": nine_or_more,
    "an early ship is a big advantage": early_ship,
    "cargo is distributed like two dice": like_two_dice,
    "take more risks against high scores and reckless players": more_risks,
    "under Dropping Anchor, bank the bonus": bank_the_bonus,
    "make your rival start": make_rival_start,
    "re-roll only on 4 or less": only_four_or_less,  # no saying, but a misreading of the first
}


@dataclass(frozen=True, repr=False)
class Sayings(Result):
    findings: tuple[Finding, ...]

    def headline(self) -> str:
        return "; ".join(f"{found.saying}: {found.verdict}" for found in self.findings)


def sayings(house: Setup, answers: Answers) -> Sayings:
    """`house` is one player's turn under the house rules."""
    findings = (_test(saying, house, answers) for saying in track(list(_TESTS)))
    return Sayings(Question("export", house), tuple(findings))


def _test(saying: str, house: Setup, answers: Answers) -> Finding:
    try:
        cases = tuple(_TESTS[saying](house, answers))
    except Inapplicable as reason:
        return Finding(saying, "does not apply", (), str(reason))
    held = [case.holds for case in cases if not case.aside]
    return Finding(saying, "true" if all(held) else "partly true" if any(held) else "false", cases)
