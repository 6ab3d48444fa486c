"""The parts of a page that are about a round or a match, at one or more sizes of table."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest

from solver.answers.chart import card_blocks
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
    goal_places,
    goal_value,
    percent,
    source,
)
from solver.guide.turns import moves_tables, strategy
from solver.numerals import counted
from solver.output.document import Block, Cell, Heading, Table, say
from solver.output.wording import capitalised, in_words, value_name
from solver.plots import pictures

_ABOUT_EVEN = Fraction(1, 50)  # seats whose values differ by less than this share of the largest


def advice_parts(games: Sequence[GameAnswers], after_card: bool = False) -> Iterator[PagePart]:
    """How to play. Unless this comes `after_card`, it first says what is played for."""
    setup = games[-1].setup
    yield Heading(f"Playing {aim(setup)}{', case by case' if after_card else ''}")
    opening = "To give nothing away, follow best play." if after_card else table_rules(setup)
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
        yield from card_blocks(setup, by_after)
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
    columns = {
        "Players": [str(len(each.values)) for each in rounds],
        "Tied": [percent(each.tie) for each in rounds],
        "Rounds": [amount(each.expected_rounds or Fraction(1)) for each in rounds],
    }
    text = (
        f"With {columns['Players'][-1]} players, {columns['Tied'][-1]} of opening rounds end in a "
        f"tie, counting ties between busts. A game lasts {columns['Rounds'][-1]} rounds on average"
    )
    if pots := [amount(each.expected_pot) for each in rounds if each.expected_pot]:
        columns["Pot won"] = pots
        text += f", and the winner takes {pots[-1]} antes"
    yield Heading("Ties, and how long a game lasts")
    yield say(f"{text}.")
    if len(rounds) > 1:
        yield Table(list(columns), list(zip(*columns.values(), strict=True)))


def seats_parts(games: Sequence[GameAnswers], picture_name: str | None) -> Iterator[PagePart]:
    """What each seat is worth. Given a name for it, there is a picture of the largest table,
    unless its seats are about even."""
    setup, values = games[-1].setup, _worth(games[-1])
    yield from (source(game.seats.question) for game in games)
    measure = "Gain in antes per 100 games" if setup.goal.ante else value_name(setup)
    if setup.goal.is_match and setup.players > 1:
        measure = "Chance to win the match"
    if setup.players == 1:
        yield say(f"Your {measure.lower()} is {goal_value(setup, values[0])}.")
        return
    yield Heading(f"Does your seat matter{' in a match' if setup.goal.is_match else ''}?")
    best, worst = (values.index(pick(values)) for pick in (max, min))
    high, low = goal_value(setup, values[best]), goal_value(setup, values[worst])
    if high == low or values[best] - values[worst] < _ABOUT_EVEN * max(map(abs, values)):
        average = goal_value(setup, sum(values, Fraction(0)) / setup.players)
        yield say(
            f"With {setup.players} players the seats are about even: the {measure.lower()} is "
            f"close to {average} in each."
        )
    else:
        text = (
            f"Seats are counted from whoever starts. With {setup.players} players, seat {best + 1} "
            f"is the best: its {measure.lower()} is {high}, against {low} in seat {worst + 1}."
        )
        if best == setup.players - 1 and len(set(setup.styles)) == 1 and not setup.ties.by_seat:
            text += " The last player knows just what there is to beat."
        yield say(text)
        if picture_name:
            places = goal_places(setup)
            picture = pictures.seats(in_words(setup), [(setup, values)], places, measure)
            yield NamedPicture(picture_name, picture)
    if len(games) > 1:
        columns = [[goal_value(setup, value) for value in _worth(game)] for game in games]
        rows = zip_longest(map(str, range(1, setup.players + 1)), *columns, fillvalue="")
        yield Table(["Seat", *(f"{g.setup.players} players" for g in games)], list(rows), measure)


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
    rows: list[list[Cell]] = [
        [_standings_name(now.standings), *map(percent, values)] for now, values in shown.items()
    ]
    start, ahead, *_ = shown
    yield Heading("What a lead is worth")
    yield say(
        f"A lead of {_standings_name(ahead.standings)} takes the chance of the next starter "
        f"from {percent(shown[start][0])} to {percent(shown[ahead][0])}. The table gives each "
        "player's chance to win the match, with the seats counted from that player."
    )
    yield Table(["Standings", *(f"Seat {seat + 1}" for seat in range(game.setup.players))], rows)
    yield source(Question("match", ahead))
