"""The parts of a page that are about a round or a match, at one or more sizes of table."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from solver.answers.question import Question
from solver.answers.round import RoundValues
from solver.answers.stopping import spelt
from solver.guide.explain import cargo_in_words
from solver.guide.games import Answers, GameAnswers, Topic, stop_and_reroll
from solver.guide.page import (
    Fact,
    PagePart,
    amount,
    goal_gap,
    goal_value,
    in_series,
    percent,
    source,
)
from solver.numerals import listed
from solver.output.document import Cell, Heading, Table, say
from solver.output.wording import capitalised, value_name
from solver.plots import pictures

_ABOUT_EVEN = Fraction(1, 50)  # seats whose values differ by less than this share of the largest
_LONGEST_RACE = 4  # whose standings fit a table on a phone


def places_parts(game: GameAnswers, answers: Answers) -> Iterator[PagePart]:
    """Where prizes go by place, an example in which one best score so far leaves the move open."""
    setup, rules = game.setup, game.setup.rules
    is_plain = rules.plays_by_total and rules.scores_by_total and not rules.bonus
    if setup.places < 2 or not 3 <= setup.players <= 6 or setup.goal.is_match:
        return
    if not (is_plain and rules.has_choices and len(rules.totals) > 6) or setup.leader_sets_rolls:
        return
    totals = rules.totals[:: rules.sign]
    worse, own, better = totals[len(totals) // 2 :][:3]
    yield Heading("Every score counts")
    rows: list[list[Cell]] = []
    for ahead in range(setup.players - 1):
        scores = totals[-1], *[better] * ahead, *[worse] * (setup.players - 2 - ahead)
        last = answers(setup._replace(scores=tuple(map(Fraction, scores))))
        at = next(at for at in last.policy.positions if sum(at.cargo or ()) == own)
        move = "Stop" if at.moves[0].action == "stop" else "Re-roll"
        rows.append([in_series(list(map(str, scores))), move, *map(amount, stop_and_reroll(at))])
        yield source(Question("advise", last.setup, {"cargo": own, "rolls_left": at.rolls_left}))
    yield say(
        "The best score so far does not settle your move, because every player that you pass is "
        f"worth a place. Suppose that you are last to play, with {cargo_in_words(rules, at)}. The "
        "table shows your average prize. The more players you trail, the less you have to lose."
    )
    yield Table(["The others have", "Best move", "If you stop", "If you re-roll"], rows)


def ties_parts(games: Sequence[GameAnswers]) -> Iterator[PagePart]:
    """Where ties are replayed: how often, and what that does to the length and to the pot."""
    seats, setup = games[-1].seats, games[-1].setup
    if not (isinstance(seats, RoundValues) and setup.ties.replays and seats.expected_rounds):
        return
    text = (
        f"With {spelt(setup.players)} players, {percent(seats.tie)} of opening rounds end in a "
        "tie, counting those in which everybody busts. The average game lasts "
        f"{amount(seats.expected_rounds)} rounds"
    )
    if seats.expected_pot:
        text += f", and its winner takes {amount(seats.expected_pot)} antes"
    yield Heading("How long does a game last?")
    yield say(f"{text}.")


def seats_parts(topic: Topic, games: Sequence[GameAnswers]) -> Iterator[PagePart]:
    """What each seat is worth. Seats that are about even get one sentence."""
    setup, values = games[-1].setup, _worth(games[-1])
    for game in games:
        yield source(game.seats.question)
        yield from _seat_facts(game)
    measure = "chance to win the match" if setup.goal.is_match else value_name(setup).lower()
    if setup.goal.ante:
        measure = "profit over 100 games"
    high, low = goal_value(setup, max(values)), goal_value(setup, min(values))
    if setup.players == 1:
        yield say(f"Your {value_name(setup).lower()} is {high}.")
        return
    yield Heading("Does your seat matter?")
    table = f"With {spelt(setup.players)} players"
    if high == low or max(values) - min(values) < _ABOUT_EVEN * max(map(abs, values)):
        span = high if high == low else f"between {low} and {high}"
        yield say(f"Hardly at all. {table}, your {measure} is {span} wherever you sit.")
        return
    best, worst = values.index(max(values)) + 1, values.index(min(values)) + 1
    text = f"{table}, your {measure} is {high} in seat {best}, against {low} in seat {worst}."
    if setup.goal.ante:
        text = (
            f"{table}, seat {best} can expect a profit of {high} antes over 100 games, while seat "
            f"{worst} loses {amount(-min(values))}."
        )
    if best == setup.players and len(set(setup.styles)) == 1 and not setup.ties.by_seat:
        text += " The last player has the edge of knowing just what there is to beat."
    yield say(f"It does. {text}")
    picture = pictures.seats(setup, values, capitalised(measure), 1 if setup.goal.is_chance else 2)
    caption = f"{table}. Seat 1 goes first, and the dashed line is the average."
    yield topic.picture(
        f"{topic.name}-seats", picture._replace(title="What each seat is worth"), caption
    )
    if len(games) > 1:
        shown = [[goal_value(setup, value) for value in _worth(game)] for game in games]
        rows: list[list[Cell]] = [
            [seat + 1, *(each[seat] if seat < len(each) else "" for each in shown)]
            for seat in range(setup.players)
        ]
        columns = [f"{game.setup.players} players" for game in games]
        yield Table(["Seat", *columns], rows, f"Your {measure}")


def _worth(game: GameAnswers) -> Sequence[Fraction]:
    """Each seat's value. For a pot, it is net of the first ante, and for 100 games."""
    seats = game.seats
    if isinstance(seats, RoundValues) and seats.net:
        return [100 * net for net in seats.net]
    return seats.values


def _seat_facts(game: GameAnswers) -> Iterator[Fact]:
    seats, name = game.seats, value_name(game.setup).lower()
    figures: dict[str, Fraction | None] = {
        f"{name} in seat {seat}": value for seat, value in enumerate(seats.values, 1)
    }
    if isinstance(seats, RoundValues) and game.setup.ties.replays:
        figures |= {"chance of a tie": seats.tie, "expected rounds": seats.expected_rounds}
        figures |= {"expected pot": seats.expected_pot}
        figures |= {f"net gain in seat {seat}": net for seat, net in enumerate(seats.net or (), 1)}
    for about, value in figures.items():
        if value is not None:
            yield Fact(f"{game.name}: {about}", value, seats.question)


def admiral_parts(game: GameAnswers) -> Iterator[PagePart]:
    """Whom the winner of a round should make start, if the winner chooses."""
    choices = game.admiral_chances() if game.setup.starter.winner_chooses else {}
    if not choices:
        return
    gain = goal_gap(game.setup, max(max(by_seat) - by_seat[0] for by_seat in choices.values()))
    text = "The best choice depends on the standings, and a command under Sources gives it."
    if all(by_seat[1] == max(by_seat) for by_seat in choices.values()):
        text = (
            "When you win a round, make the player after you start the next, whatever the "
            "standings. That way you go last, and know what you have to beat."
        )
    yield say(f"{text} Going first yourself can cost you {gain}.")
    won = next(now for now in game.by_standings if now.standings in choices)
    yield source(Question("match", won, {"admiral": 1}))


def lead_parts(game: GameAnswers) -> Iterator[PagePart]:
    """The starter's chance at each set of standings, in a short race for round wins."""
    setup, wins = game.setup, range(game.setup.first_to or 0)
    chances = {now.standings: values[0] for now, values in game.by_standings.items()}
    if not (chances and setup.goal.counts_wins and 1 < len(wins) <= _LONGEST_RACE):
        return
    # The order of the others changes little, so the table has them with the leader first.
    others = sorted({tuple(sorted(standings[1:], reverse=True)) for standings in chances})
    rows: list[list[Cell]] = [
        [in_series(list(map(str, each))), *(percent(chances[own, *each]) for own in wins)]
        for each in others
    ]
    level, ahead = (percent(chances[own, *others[0]]) for own in (0, 1))
    yield Heading("What is a lead worth?")
    yield say(
        f"A lead of one round takes your chance in the match from {level} to {ahead}. These "
        "figures are for a player who is about to start a round."
    )
    columns = ["Others' wins", *(f"You have {own}" for own in wins)]
    yield Table(columns, rows, "Your chance to win the match")
    for now, values in game.by_standings.items():
        about = f"{game.name}: chance of seat 1 at standings {listed(now.standings)}"
        yield Fact(about, values[0], Question("match", now))
        if now.standings == (1, *others[0]):
            yield source(Question("match", now))
