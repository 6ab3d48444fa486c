"""The page that tests the usual table advice.

Each saying has a function that tries it under the house rules. It gives the paragraphs that
report the test, the figures behind them, and a `Verdict`.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from solver.answers.moves import Decision
from solver.answers.odds import throw_odds, turn_odds
from solver.answers.phrases import score_name
from solver.answers.question import Question
from solver.answers.stopping import spelt
from solver.game.crew import Crew
from solver.game.goals import WinMatch
from solver.game.rules import BUST
from solver.game.setup import Setup
from solver.game.starters import ADMIRAL
from solver.game.styles import BEST, stop_at
from solver.guide.explain import cargo_in_words, introduction
from solver.guide.games import Answers, GameAnswers, seated, stop_and_reroll
from solver.guide.page import ExportPage, Fact, PagePart, amount, goal_gap, percent, source
from solver.limits.progress import track
from solver.output.document import Heading, Table, say
from solver.output.wording import capitalised

_BIG = Fraction(3, 2)  # an advantage is big if it multiplies the chance of a crew by this


class Inapplicable(Exception):
    """A saying has no meaning in this game. The message says why."""


class Verdict(NamedTuple):
    """`held` says whether the saying held in each situation that a player has in mind. `but` names
    an exception outside those, if there is one."""

    held: list[bool]
    but: str = ""


Report = Iterator[PagePart | Verdict]


def _needs(condition: object, otherwise: str) -> None:
    if not condition:
        raise Inapplicable(otherwise)


def _needs_choice(house: Setup) -> None:
    _needs(house.rules.has_choices, "a cargo is never re-rolled")


def _needs_totals(house: Setup) -> None:
    _needs(house.rules.scores_by_total, "a cargo does not always score its total here")


def _four_or_less(house: Setup, answers: Answers) -> Report:
    beaten = [score for score in house.rules.scores() if 0 < score < 4][-1:]
    but = "unless you are last to play and already ahead"
    yield from _try_move(house, answers, "reroll", 5, beaten, but)
    habit = answers(house._replace(styles=(stop_at(5),))).odds
    if cost := answers(house).odds.mean - habit.mean:
        yield say(
            "It does not follow that a 5 is worth keeping. A player who stops on every 5 or more "
            f"gives away {goal_gap(house, cost)}."
        )
        yield Fact("mean score when stopping on 5 or more", habit.mean, habit.question)
        yield Fact("mean score with best play", habit.mean + cost, Question("odds", house))


def _nine_or_more(house: Setup, answers: Answers) -> Report:
    better = [score for score in house.rules.scores() if score > 9 + house.rules.bonus][:1]
    return _try_move(house, answers, "stop", 9, better, "unless you have a higher score to beat")


def _try_move(
    house: Setup, answers: Answers, action: str, limit: int, to_beat: list[Fraction], but: str
) -> Report:
    """Try stopping on every total from `limit` up, or re-rolling every total below it.

    The saying is judged for the best average, and for the first of two and of four players. Going
    last against the score in `to_beat` can only be the exception that `but` names.
    """
    rules = house.rules
    _needs_choice(house)
    _needs(not rules.low, "a low score wins here")
    _needs_totals(house)
    _needs(limit in rules.totals[1:], f"a cargo runs from {rules.totals[0]} to {rules.totals[-1]}")

    def gain(at: Decision) -> Fraction:
        stop, reroll = stop_and_reroll(at)
        return stop - reroll if action == "stop" else reroll - stop

    def hardest(setup: Setup) -> Decision:
        free = (at for at in answers(setup).policy.positions if not at.locked)
        meant = (at for at in free if (sum(at.cargo or ()) >= limit) == (action == "stop"))
        return min(meant, key=gain)

    games = [house, seated(house, 2), seated(house, 4)]
    held = [gain(hardest(setup)) >= 0 for setup in games]
    last = [seated(house, 2, scores=(score,)) for score in to_beat]
    exceptions = [setup for setup in last if all(held) and gain(hardest(setup)) < 0]
    yield Verdict(held, but if exceptions else "")
    other = games[1] if held[1] != held[0] == held[2] else games[2]
    for setup in house, other, *exceptions:
        yield from _example(setup, hardest(setup))


def _example(setup: Setup, at: Decision) -> Iterator[PagePart]:
    (stop, reroll), cargo = stop_and_reroll(at), cargo_in_words(setup.rules, at)
    seat = f"going first of {spelt(setup.players)} players"
    if setup.scores:
        seat = f"going last against a score of {score_name(setup.scores[0])}"
    if setup.goal.solo:
        seat = "for the best average"
        yield say(
            f"The hardest test is {cargo}. You score {amount(stop)} if you stop, and "
            f"average {amount(reroll)} if you re-roll."
        )
    else:
        yield say(
            f"{capitalised(seat)}, with {cargo}, your chance to win is {percent(stop)} if you stop "
            f"and {percent(reroll)} if you re-roll."
        )
    question = Question("advise", setup, {"cargo": at.cargo, "rolls_left": at.rolls_left})
    yield Fact(f"{seat}, stopping on {cargo}", stop, question)
    yield Fact(f"{seat}, re-rolling {cargo}", reroll, question)


def _early_ship(house: Setup, answers: Answers) -> Report:
    rules, left = house.rules, house.rules.rolls - 1
    _needs(left, "with one roll no ship comes late")
    _needs(not rules.any_order, "the ship need not come first here")
    crew, ship, early = Crew(rules), rules.sequence[:1], Question("odds", house, {"given": "ship"})
    with_ship, no_ship = turn_odds(early).crew, crew.chance((), left)
    alone = crew.chance(ship, left) if len(rules.sequence) > 1 else with_ship
    is_big = with_ship >= _BIG * no_ship
    is_weak_alone = is_big and alone < _BIG * no_ship
    yield Verdict([with_ship > no_ship, is_big], "though less so by itself" * is_weak_alone)
    yield say(
        f"If your first roll has a ship, you go on to a crew {percent(with_ship)} of the time. If "
        f"it has none, your chance is {percent(no_ship)}."
    )
    yield Fact("crew after a ship", with_ship, early)
    yield Fact("crew after no ship", no_ship, Question("odds", house, {"rolls_left": left}))
    if is_weak_alone:
        yield say(
            "Much of that comes from rolls that bring a captain too. A ship by itself gives you "
            f"{percent(alone)}."
        )
        question = Question("odds", house, {"held": ship, "rolls_left": left})
        yield Fact("crew after a ship alone", alone, question)


def _like_two_dice(house: Setup, answers: Answers) -> Report:
    rules = house.rules
    _needs(rules.cargo_size == 2, f"the cargo is not two dice but {spelt(rules.cargo_size)}")
    _needs_totals(house)
    plain = throw_odds(Question("odds", house, {"throw": 2}), 2)
    first = answers(house._replace(rules=rules._replace(reroll="none", bonus=Fraction(0)))).odds
    chances = {score: c / first.crew for score, c in first.distribution.items() if score != BUST}
    yield Verdict([chances == dict(plain.distribution)])
    yield say(
        f"Two plain dice average {amount(plain.mean)}. But a cargo is what is left once the crew "
        f"has been picked out, and as it first lies it averages {amount(first.mean / first.crew)}."
    )
    yield Fact("mean of the first cargo", first.mean / first.crew, first.question)


def _more_risks(house: Setup, answers: Answers) -> Report:
    _needs_choice(house)
    _needs_totals(house)
    totals = house.rules.totals[:: house.rules.sign]
    last = len(totals) - 1
    modest, strong = totals[3 * last // 10], totals[-(-8 * last // 10)]  # with two dice, 5 and 10
    second = [
        [answers(seated(house, players, scores=(Fraction(s),))) for s in (modest, strong)]
        for players in (2, 4)
    ]
    first = [answers(seated(house, 2, styles=(BEST, other))) for other in (BEST, stop_at(strong))]
    shares = [[_reroll_share(game) for game in pair] for pair in (*second, first)]
    *held, of_reckless = (feared > usual for usual, feared in shares)
    yield Verdict(held, "" if of_reckless else "but only against good scores")
    (usual, feared), _, (perfect, reckless) = ([percent(s) for s in pair] for pair in shares)
    yield say(
        f"Going second of two, you should re-roll {usual} of cargoes against a score of {modest}, "
        f"and {feared} against a score of {strong}."
    )
    yield say(
        f"Going first of two, you should re-roll {perfect} of cargoes against a perfect opponent, "
        f"and {reckless} against a reckless one who holds out for {strong} or better."
    )
    yield from (source(game.policy.question) for game in (*second[0], *first))


def _reroll_share(game: GameAnswers) -> Fraction:
    """The share of plain throws of the cargo that are better re-rolled, over all rolls left."""
    ways = dict(game.setup.rules.throws(game.setup.rules.cargo_size))
    free = [(at, ways[at.cargo or ()]) for at in game.policy.positions if not at.locked]
    thrown = sum(count for at, count in free if at.moves[0].action == "reroll")
    return Fraction(thrown, sum(count for _, count in free))


def _bank_the_bonus(house: Setup, answers: Answers) -> Report:
    """Try the saying with the house's own bonus, or with a bonus of 1 if it has none."""
    rules = house.rules
    _needs_choice(house)
    _needs(not rules.low, "there is no bonus where a low score wins")
    anchored = rules._replace(bonus=rules.bonus or Fraction(1))
    game, plain, hasty = (
        answers(house._replace(rules=each))
        for each in (anchored, rules._replace(bonus=Fraction(0)), anchored._replace(reroll="none"))
    )
    # A bonus does not change how moves are numbered, so those of the plain game can be played here.
    ignoring = game.turn.expected(game.turn.turn.ways(plain.turn.policy.moves, anchored.start))
    best, at_once = game.odds.mean, hasty.odds.mean
    yield Verdict([best > ignoring], "but not on a poor cargo" if at_once < best else "")
    gain = "This bonus is too small for that: the usual play is as good as any."
    if best > ignoring:
        gain = f"That gains {goal_gap(house, best - ignoring)} over playing as if there were none."
    yield say(f"Each unused roll earns a bonus, so the idea is to stop sooner than usual. {gain}")
    yield Fact("mean score with best play", best, game.odds.question)
    if at_once < best:
        yield say(
            f"Do not overdo it. If you keep every first cargo, your average falls from "
            f"{amount(best)} to {amount(at_once)}."
        )
        yield Fact("mean score when stopping at once", at_once, hasty.odds.question)


def admirals_match(house: Setup, players: int) -> Setup:
    table = seated(house, players, first_to=3, standings=(0,) * players)
    return table._replace(goal=WinMatch(), starter=ADMIRAL)


def _make_rival_start(house: Setup, answers: Answers) -> Report:
    """Your rival is the opponent who has more wins than any other."""
    _needs_choice(house)  # without one, the order of play is of no account
    yield say(
        "Under Admiral's Choice, the winner of a round names the next starter. Take a match to "
        "three wins, and call the opponent with the most wins your rival. The idea is to play "
        "after your rival, so that you know what to beat."
    )
    held = []
    for players, rival, where in (2, 1, ""), (3, 1, "after"), (3, 2, "before"):
        game = answers(admirals_match(house, players))
        losses = {
            standings: max(chances) - chances[rival]
            for standings, chances in game.admiral_chances().items()
            if all(standings[rival] > standings[n] for n in range(1, players) if n != rival)
        }
        worst = max(losses, key=losses.__getitem__)
        held.append(not losses[worst])
        table = f"With {spelt(players)} players"
        if where:
            table += f" and your rival just {where} you"
        if losses[worst]:
            yield say(f"{table}, it can cost you {goal_gap(game.setup, losses[worst])}.")
        else:
            yield say(f"{table}, the saying is right whatever the standings.")
        now = game.setup._replace(standings=worst, played=sum(worst))
        about, chances = f"{table.lower()}, if the rival starts", game.admiral_chances()[worst]
        yield Fact(about, chances[rival], Question("match", now, {"admiral": 1}))
    yield Verdict(held[:2], "" if held[2] else "unless your rival sits just before you")


_TESTS: dict[str, Callable[[Setup, Answers], Report]] = {
    "re-roll on 4 or less": _four_or_less,
    "9 or more is too good to risk": _nine_or_more,
    "an early ship is a big advantage": _early_ship,
    "cargo is distributed like two dice": _like_two_dice,
    "take more risks against good scores and reckless players": _more_risks,
    "under Dropping Anchor, bank the bonus": _bank_the_bonus,
    "make your rival start": _make_rival_start,
}


class Finding(NamedTuple):
    """`verdict` is `true`, `false`, `partly true` or `does not apply`. A true saying may have an
    `exception`."""

    saying: str
    verdict: str
    exception: str

    @property
    def in_words(self) -> str:
        return capitalised(f"{self.verdict}, {self.exception}" if self.exception else self.verdict)


def try_saying(saying: str, house: Setup, answers: Answers) -> tuple[Finding, list[PagePart]]:
    """`house` is one player's turn under the house rules."""
    try:
        report = list(_TESTS[saying](house, answers))
    except Inapplicable as reason:
        return Finding(saying, "does not apply", ""), [say(f"That is because {reason}.")]
    held, but = next(part for part in report if isinstance(part, Verdict))
    verdict = "true" if all(held) else "partly true" if any(held) else "false"
    parts = [part for part in report if not isinstance(part, Verdict)]
    return Finding(saying, verdict, but if all(held) else ""), parts


def sayings_page(house: Setup, answers: Answers) -> ExportPage:
    tried = [try_saying(saying, house, answers) for saying in track(list(_TESTS))]
    parts: list[PagePart] = [
        introduction(house.rules),
        say("Here are seven sayings that you may hear at the table, put to the test."),
        Table(["Saying", "Verdict"], [[_quoted(each), each.in_words] for each, _ in tried]),
    ]
    for finding, report in tried:
        parts += [Heading(_quoted(finding)), say(f"{finding.in_words}.", tone="strong"), *report]
        parts += (source(part.question) for part in report if isinstance(part, Fact))
    return ExportPage("table-advice", "Table advice, tested", "seven sayings, true or false", parts)


def _quoted(finding: Finding) -> str:
    return f'"{capitalised(finding.saying)}"'
