"""The parts of a page that are about a round or a match, at one or more sizes of table."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from solver.answers.chart import chart_blocks
from solver.answers.question import Question
from solver.answers.round import RoundValues
from solver.game.setup import Setup
from solver.guide.explain import aim, table_rules
from solver.guide.games import GameAnswers
from solver.guide.page import (
    NamedPicture,
    PagePart,
    amount,
    goal_gap,
    goal_value,
    narrowed,
    percent,
    source,
)
from solver.guide.turns import moves_tables, strategy
from solver.numerals import counted
from solver.output.document import Block, Heading, Table, say
from solver.output.wording import capitalised, value_name
from solver.plots import pictures

_ABOUT_EVEN = Fraction(1, 50)  # seats whose values differ by less than this share of the largest


def advice_parts(games: Sequence[GameAnswers], after_card: bool = False) -> Iterator[PagePart]:
    """How to play. Unless this comes `after_card`, it first says what is played for."""
    setup = games[-1].setup
    yield Heading(f"Playing {aim(setup)}{', case by case' if after_card else ''}")
    opening = "This is best play, for those who want more." if after_card else table_rules(setup)
    yield say(f"{opening} {_tables_covered(games)}")
    yield from _admiral_parts(games[-1])
    yield from _play_parts(games)


def _play_parts(games: Sequence[GameAnswers]) -> Iterator[PagePart]:
    """What the first player does, and the chart for the others, at the largest table."""
    game, setup = games[-1], games[-1].setup
    who = "If you go first" if setup.players > 1 else "At the start"
    if setup.goal.is_match and setup.players > 1:
        who += " in the first round"
    advice = strategy(game.policy)
    yield say(f"{who}, {advice}" if setup.rules.has_choices else capitalised(advice))
    yield from moves_tables(game.policy)
    yield source(game.policy.question)
    if not setup.rules.has_choices:
        return
    if game.policy.card:
        when = " in that round" if setup.goal.is_match else ""
        yield say(
            f"If you go later{when}, look up the {'worst' if setup.goal.last_at_stake else 'best'} "
            f"score so far. {_reason(setup)}"
        )
        by_after = {
            f"{counted(after, 'player')} after you" if after else "Last to play": [
                entry for entry in game.policy.card if entry.seat == setup.players - after
            ]
            for after in reversed(range(setup.players - 1))
        }
        for block in chart_blocks(setup, by_after):
            yield from narrowed(block) if isinstance(block, Table) else [block]
    yield from (source(other.policy.question) for other in games[:-1])


def _reason(setup: Setup) -> str:
    if setup.goal.last_at_stake:
        return "You need to get past only one player, so a modest cargo is often enough."
    if setup.places > 1 or setup.goal.prize_for_bust is not None:
        return "First place is not all that counts, so a beaten cargo may still be worth keeping."
    return "A beaten cargo is worth no more than a bust, so you risk nothing by re-rolling it."


def _tables_covered(games: Sequence[GameAnswers]) -> str:
    """The sizes of table for which the advice holds."""
    setup = games[-1].setup
    players = counted(setup.players, "player")
    is_alike = len(games) > 1 and all(_advice(game) <= _advice(games[-1]) for game in games)
    if is_alike:
        players = f"{games[0].setup.players} to {players}"
    pot = " and the opening pot" if setup.goal.ante else ""
    fewer = "; with fewer players, some moves differ" if len(games) > 1 and not is_alike else ""
    return f"The advice here is for {players}{pot}{fewer}."


def _advice(game: GameAnswers) -> set[object]:
    """Every rule of the chart. A later seat is known by how many players come after it."""
    players = game.setup.players
    return {
        (entry.to_beat, entry.seat > 1 and players - entry.seat, entry.rolls, left, rule, rule.keep)
        for entry in game.policy.card or ()
        for left, rule in entry.stops.items()
    }


def ties_parts(games: Sequence[GameAnswers]) -> Iterator[Block]:
    """Where ties are replayed: how often, and what that does to the length and to the pot."""
    rounds = [game.seats for game in games if isinstance(game.seats, RoundValues)]
    if not rounds or not games[-1].setup.ties.replays:
        return
    last = rounds[-1]
    text = (
        f"With {len(last.values)} players, {percent(last.tie)} of opening rounds end in a tie, "
        f"counting ties between busts. An average game lasts {_length(last)}."
    )
    yield Heading("Ties, and how long a game lasts")
    yield say(text)
    if len(rounds) > 1:
        rows = [[str(len(each.values)), percent(each.tie), _length(each)] for each in rounds]
        yield Table(["Players", "Rounds tied", "An average game"], rows)


def _length(game: RoundValues) -> str:
    pot = f", for a pot of {amount(game.expected_pot)} antes" if game.expected_pot else ""
    return f"{amount(game.expected_rounds or Fraction(1))} rounds{pot}"


def seats_parts(games: Sequence[GameAnswers], picture_name: str | None) -> Iterator[PagePart]:
    """What each seat is worth. Given a name for it, there is a picture of the largest table."""
    setup, values = games[-1].setup, _worth(games[-1])
    yield from (source(game.seats.question) for game in games)
    measure = "Gain in antes per 100 games" if setup.goal.ante else value_name(setup)
    if setup.players == 1:
        yield say(f"Your {measure.lower()} is {goal_value(setup, values[0])}.")
        return
    if setup.goal.is_match:
        measure = "Chance to win the match"
    yield Heading(f"Does your seat matter{' in a match' if setup.goal.is_match else ''}?")
    yield say(f"Seats are counted from whoever starts. {_seats_verdict(setup, values, measure)}")
    if picture_name:
        places = 2 if setup.goal.ante else None
        yield NamedPicture(picture_name, pictures.seats(setup, values, measure, places))
    if len(games) > 1:
        rows = [[str(game.setup.players), _by_seat(setup, _worth(game))] for game in games]
        yield Table(["Players", f"{measure}, from seat 1 on"], rows)


def _seats_verdict(setup: Setup, values: Sequence[Fraction], measure: str) -> str:
    best, worst = (values.index(pick(values)) for pick in (max, min))
    high, low = goal_value(setup, values[best]), goal_value(setup, values[worst])
    if high == low or values[best] - values[worst] < _ABOUT_EVEN * max(map(abs, values)):
        average = goal_value(setup, sum(values, Fraction(0)) / setup.players)
        return (
            f"With {setup.players} players the seats are about even: the {measure.lower()} is "
            f"close to {average} in each."
        )
    figures = f"its {measure.lower()} is {high}, against {low} in seat {worst + 1}"
    if setup.goal.ante and values[worst] < 0 < values[best]:
        loss = amount(-values[worst])
        figures = (
            f"in 100 games it gains {high} antes on average, and seat {worst + 1} loses {loss}"
        )
    text = f"With {setup.players} players, seat {best + 1} is the best: {figures}."
    if best == setup.players - 1 and len(set(setup.styles)) == 1 and not setup.ties.by_seat:
        text += " The last player knows just what there is to beat."
    return text


def _by_seat(setup: Setup, values: Sequence[Fraction]) -> str:
    return ", ".join(goal_value(setup, value) for value in values)


def _worth(game: GameAnswers) -> Sequence[Fraction]:
    """Each seat's value. For a pot, it is net of the first ante, and for 100 games."""
    seats = game.seats
    if isinstance(seats, RoundValues) and seats.net:
        return [100 * net for net in seats.net]
    return seats.values


def _admiral_parts(game: GameAnswers) -> Iterator[Block]:
    """Whom the winner of a round should make start, if the winner chooses."""
    chances = game.admiral_chances() if game.setup.starter.winner_chooses else {}
    if not chances:
        return
    names = "yourself", "the player after you", *(f"the player {n} seats on" for n in range(2, 9))
    standings: dict[str, list[str]] = {}
    for now, by_seat in chances.items():
        standings.setdefault(names[by_seat.index(max(by_seat))], []).append(_standings_name(now))
    usual, *others = sorted(standings, key=lambda name: -len(standings[name]))
    but = "".join(f", but {name} at {' or '.join(standings[name])}" for name in others)
    if others:
        but += " (standings counted from you)"
    why = " That way you go last, and know what you have to beat." if usual == names[1] else ""
    gain = goal_gap(game.setup, max(max(by_seat) - by_seat[0] for by_seat in chances.values()))
    yield say(
        f"When you win a round, make {usual} start the next{but}.{why} The right choice adds up "
        f"to {gain} to your chance, compared with starting yourself."
    )
    won = next(now for now in game.by_standings if now.standings in chances)
    yield source(Question("match", won, {"admiral": 1}))


def _standings_name(standings: Sequence[int]) -> str:
    return "-".join(map(str, standings))


def lead_parts(game: GameAnswers) -> Iterator[Block]:
    """The table of what a lead is worth.

    The order of the seats changes little, so only standings in falling order are shown.
    """
    shown = {
        now: values
        for now, values in game.by_standings.items()
        if list(now.standings) == sorted(now.standings, reverse=True)
    }
    if len(shown) < 2:
        return
    rows = [[_standings_name(now.standings), _by_seat(now, each)] for now, each in shown.items()]
    start, ahead, *_ = shown
    yield Heading("What a lead is worth")
    yield say(
        f"Suppose that you start the next round. A lead of {_standings_name(ahead.standings)} "
        f"takes your chance to win the match from {percent(shown[start][0])} to "
        f"{percent(shown[ahead][0])}. In the table you come first, and the others follow in the "
        "order of play."
    )
    yield Table(["Standings", "Chances to win the match"], rows)
    yield source(Question("match", ahead))
