"""The part of a page that is about one turn: what to do, why, and how the turn ends."""

from collections.abc import Iterator
from fractions import Fraction

from solver.answers.moves import Decision, is_level
from solver.answers.phrases import score_name
from solver.game.rules import BUST
from solver.game.styles import BEST
from solver.guide.advice import advice_parts
from solver.guide.explain import aim, cargo_in_words
from solver.guide.games import Answers, GameAnswers, Topic, stop_and_reroll
from solver.guide.page import (
    Fact,
    PagePart,
    amount,
    goal_value,
    in_series,
    percent,
    source,
    spelt_out,
)
from solver.output.document import Cell, Heading, Table, say
from solver.output.wording import value_name
from solver.plots.pictures import distribution
from solver.plots.policy import policy

_MOST_ROLLS = 5  # for which the worth of each re-roll is named
_MOST_SCORES = 20  # in a table


def turn_parts(topic: Topic, stem: str, game: GameAnswers, answers: Answers) -> Iterator[PagePart]:
    """`stem` starts the names of the pictures."""
    best = answers(game.setup._replace(styles=(BEST,)))
    yield from advice_parts([best])
    if game.setup.rules.has_choices:
        picture = policy(best.policy, f"Playing {aim(game.setup)}.")
        yield topic.picture(f"{stem}-policy", picture, picture.caption)
        yield from map(say, _reason(best))
        yield source(best.policy.question)
    yield Heading("How a turn ends")
    yield say(" ".join(_odds_in_words(game, best)))
    play = "best play" if game is best else f"the style {game.setup.style}"
    caption = f"The chance of each score, with {play}."
    yield topic.picture(f"{stem}-odds", distribution(game.odds, places=0), caption)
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
            f"The reason is that throwing again scores an average of {in_series(worth)}. A cargo "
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
