"""The page of a named variant, or of a house game."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from solver.answers.moves import Decision, is_level
from solver.answers.phrases import score_name
from solver.answers.question import Question
from solver.answers.round import RoundValues
from solver.answers.stopping import spelt
from solver.game.rules import BUST
from solver.game.styles import BEST
from solver.guide.advice import advice_parts
from solver.guide.explain import GAME, aim, cargo_in_words, introduction, table_rules
from solver.guide.games import Answers, GameAnswers, Topic, stop_and_reroll
from solver.guide.page import (
    ExportPage,
    Fact,
    PagePart,
    amount,
    goal_gap,
    goal_value,
    percent,
    source,
    spelt_out,
)
from solver.numerals import listed
from solver.output.document import Cell, Heading, Table, say
from solver.output.wording import capitalised, value_name
from solver.plots import pictures
from solver.plots.race import race_picture
from solver.reviews.words import in_prose

_MOST_ROLLS = 5  # for which the worth of each re-roll is named
_MOST_SCORES = 20  # in a table
_ABOUT_EVEN = Fraction(1, 50)  # seats whose values differ by less than this share of the largest
_LONGEST_RACE = 4  # whose standings fit a table on a phone


def game_page(topic: Topic, answers: Answers) -> ExportPage:
    rules = topic.setups[0].rules
    parts: list[PagePart] = [introduction(rules)]
    if topic.remark:
        what = f"{topic.title} is a variant of the dice game {GAME}, in which {topic.remark}."
        parts = [say(what), introduction(rules, "")]
    for _, same_goal in groupby(topic.setups, lambda setup: setup.goal.name):
        parts += _section(topic, list(map(answers, same_goal)), answers)
    remark = topic.remark or "when to stop, what you will score, and which seat is best"
    return ExportPage(topic.name, topic.title, remark, parts)


def _section(topic: Topic, games: Sequence[GameAnswers], answers: Answers) -> Iterator[PagePart]:
    """`games` have one goal. The advice is for the last, which has the most players."""
    game = games[-1]
    yield Heading(f"Playing {aim(game.setup)}")
    if game.setup.goal.solo:
        yield from _turn_parts(topic, games[0], answers)
        return
    yield say(table_rules(game.setup))
    yield from _admiral_parts(game)
    yield from advice_parts(games)
    if game.setup.places > 1 and game.setup.players > 2:
        yield say("Every score so far counts, since each player that you pass is worth a place.")
    yield from _race_parts(topic, game)
    yield from _ties_parts(game)
    yield from _lead_parts(game)
    yield from _seats_parts(topic, games)


# One turn


def _turn_parts(topic: Topic, game: GameAnswers, answers: Answers) -> Iterator[PagePart]:
    """What to do, why, and how the turn ends."""
    best, stem = answers(game.setup._replace(styles=(BEST,))), topic.stem(game)
    yield from advice_parts([best])
    if game.setup.rules.has_choices:
        picture = pictures.policy(best.policy, f"Playing {aim(game.setup)}.")
        yield topic.picture(f"{stem}-policy", picture, picture.caption)
        yield from map(say, _reason(best))
        yield source(best.policy.question)
    yield Heading("How a turn ends")
    yield say(" ".join(_odds_in_words(game, best)))
    play = "best play" if game is best else f"the style {game.setup.style}"
    caption = f"The chance of each score, with {play}."
    yield topic.picture(f"{stem}-odds", pictures.distribution(game.odds, places=0), caption)
    rows: list[list[Cell]] = [
        [score_name(score), percent(chance), percent(game.odds.at_least[score])]
        for score, chance in game.odds.distribution.items()
        if score != BUST
    ]
    if len(rows) <= _MOST_SCORES:
        yield Table(["Score", "Chance of just that", "Chance of that or better"], rows)
    yield from (source(each.odds.question) for each in (best, game))
    yield from _facts(game)


def _reason(game: GameAnswers) -> Iterator[str]:
    """What a re-roll is worth, or the closest call if that depends on the dice."""
    setup, rules = game.setup, game.setup.rules
    free = [at for at in game.policy.positions if not at.locked]

    def margin(at: Decision) -> Fraction:
        stop, reroll = stop_and_reroll(at)
        return abs(stop - reroll)

    if rules.plays_by_total and setup.goal.is_mean and rules.rolls <= _MOST_ROLLS:
        means = {at.rolls_left: amount(stop_and_reroll(at)[1]) for at in free}
        worth = [f"{mean} with {spelt_out(left, 'roll')} left" for left, mean in means.items()]
        bonus = " once its bonus is added" if rules.bonus else ""
        yield (
            f"The reason is that throwing again scores an average of {in_prose(worth)}. A cargo "
            f"is worth keeping if it does at least as well{bonus}."
        )
    elif calls := [at for at in free if not is_level(at)]:
        at = min(calls, key=margin)
        stop, reroll = (goal_value(setup, value) for value in stop_and_reroll(at))
        yield (
            f"The closest call comes with {cargo_in_words(rules, at)}. Your "
            f"{value_name(setup).lower()} is then {stop} if you stop, and {reroll} if you re-roll."
        )


def _odds_in_words(game: GameAnswers, best: GameAnswers) -> Iterator[str]:
    setup, odds, measure = game.setup, best.odds, value_name(game.setup).lower()
    yield (
        f"You get a crew in {percent(odds.crew)} of turns, and with best play you then score "
        f"{amount(odds.mean / odds.crew)} on average."
    )
    if not setup.goal.is_mean:
        yield f"Your {measure} is {goal_value(setup, odds.value)}."
    elif not setup.rules.low:
        yield f"Counting a bust as 0, a turn averages {amount(odds.mean)}."
    if game is not best:
        value = goal_value(setup, game.odds.value)
        yield f"In the style {setup.style}, which is shown below, your {measure} is {value}."


def _facts(game: GameAnswers) -> Iterator[Fact]:
    odds, setup = game.odds, game.setup
    figures = {} if setup.goal.is_mean else {value_name(setup).lower(): odds.value}
    figures |= {"chance of a crew": odds.crew, "mean score": odds.mean}
    figures |= {"mean given a crew": odds.mean / odds.crew, "variance": odds.variance}
    for score, chance in odds.distribution.items():
        figures[f"chance of {score_name(score)}"] = chance
        figures[f"chance of {score_name(score)} or better"] = odds.at_least[score]
    return (Fact(f"{game.name}: {about}", n, odds.question) for about, n in figures.items())


# A round or a match, at one or more sizes of table


def _ties_parts(game: GameAnswers) -> Iterator[PagePart]:
    """Where ties are replayed: how often, and what that does to the length and to the pot."""
    seats, setup = game.seats, game.setup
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


def _seats_parts(topic: Topic, games: Sequence[GameAnswers]) -> Iterator[PagePart]:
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
    picture = picture._replace(title="What each seat is worth")
    caption = f"{table}. Seat 1 goes first, and the dashed line is the average."
    yield topic.picture(f"{topic.name}-seats", picture, caption)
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


def _admiral_parts(game: GameAnswers) -> Iterator[PagePart]:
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


def _lead_parts(game: GameAnswers) -> Iterator[PagePart]:
    """The starter's chance at each set of standings, in a short race for round wins."""
    setup, wins = game.setup, range(game.setup.first_to or 0)
    chances = {now.standings: values[0] for now, values in game.by_standings.items()}
    if not (chances and setup.goal.counts_wins and 1 < len(wins) <= _LONGEST_RACE):
        return
    # The order of the others changes little, so the table has them with the leader first.
    others = sorted({tuple(sorted(standings[1:], reverse=True)) for standings in chances})
    rows: list[list[Cell]] = [
        [in_prose(list(map(str, each))), *(percent(chances[own, *each]) for own in wins)]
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


def _race_parts(topic: Topic, game: GameAnswers) -> Iterator[PagePart]:
    """In a race for cargo between two players, the picture of best play."""
    if not game.race:
        return
    setup = game.setup
    yield say("To do better, go by both totals. Here is the starter's play, with one roll left.")
    caption = f"Two players race to {setup.first_to}. The totals are those before your turn."
    if not setup.rules.plays_by_total:
        caption += " Some lower cargoes are worth keeping too."
    picture = race_picture(game.race, 1, both_seats=False)._replace(title="The race")
    yield topic.picture(f"{topic.name}-race", picture, caption)
    yield source(Question("plot", setup, {"output": "race.png"}, words=("race",)))
