"""How a game is played, for a reader who has never met it."""

from collections.abc import Iterator

from solver.answers.moves import Decision
from solver.answers.stopping import cargo_list, spelt
from solver.game.rules import Rules
from solver.game.setup import Setup
from solver.guide.page import spelt_out
from solver.numerals import counted, exact
from solver.output.document import Paragraph, say
from solver.output.wording import capitalised, rule_phrases
from solver.reviews.words import in_prose

GAME = "Ship, Captain, Crew"

_ROLES = "ship", "captain", "crew"
_REROLLS = {
    "both": "re-roll the whole cargo and take what comes",
    "one": "re-roll one cargo die and take what comes",
    "any": "re-roll any of the cargo dice and take what comes",
    "locked": "re-roll any of the cargo dice, but a die that you keep is locked for the turn",
}


def introduction(rules: Rules, opening: str = f"{GAME} is a dice game.") -> Paragraph:
    """The first paragraph of a page, which gives the rules of a turn."""
    return say(" ".join([opening, _crew_and_cargo(rules), *_choices_and_score(rules)]).lstrip())


def _crew_and_cargo(rules: Rules) -> str:
    faces = list(map(str, rules.sequence))
    crew = f"a crew of {in_prose(faces)}"
    if len(faces) == len(_ROLES):
        crew = in_prose([f"a {role} ({face})" for role, face in zip(_ROLES, faces)])
    if len(faces) > 1:
        crew += ", in any order" if rules.any_order else ", in that order"
    sides = "" if rules.faces == Rules().faces else f"{rules.faces}-sided "
    rolls = spelt_out(rules.rolls, "roll")
    rest = f"{spelt(rules.cargo_size)} dice are" if rules.cargo_size > 1 else "die is"
    return (
        f"On your turn you have {rolls} of {spelt(rules.dice)} {sides}dice to set aside {crew}. "
        f"If you fail, you bust and score nothing. If you succeed, the other {rest} your cargo, "
        "and you score its total."
    )


def _choices_and_score(rules: Rules) -> Iterator[str]:
    if rules.has_choices:
        yield f"While you have a roll left, you may stop, or {_REROLLS[rules.reroll]}."
    if rules.bonus:
        points = "point" if rules.bonus <= 1 else "points"
        yield f"Each roll that you leave unused adds {exact(rules.bonus)} {points}."
    if rules.low:
        yield "A low score is better than a high one, but a bust is still worst."
    others = ["weights", "cargo_score", *(name for name in rules.new_rules if name != "reroll")]
    if phrases := rule_phrases(Rules()._replace(**{n: getattr(rules, n) for n in others})):
        yield f"This table also has rules of its own: {'; '.join(phrases)}."


def cargo_in_words(rules: Rules, at: Decision) -> str:
    """`a cargo of 9 and two rolls left`. Where the dice matter, it is `a cargo of 4+5 and ...`."""
    cargo = sum(at.cargo or ()) if rules.plays_by_total else cargo_list([at.cargo or ()])
    return f"a cargo of {cargo} and {spelt_out(at.rolls_left, 'roll')} left"


def aim(setup: Setup) -> str:
    """What is played for: `to win the round`. Amounts are left to the text."""
    if setup.goal.ante:
        return "for the pot"
    is_for_prizes = not (setup.goal.solo or setup.goal.is_chance or setup.goal.is_match)
    return "for prizes" if is_for_prizes else setup.goal.in_words(setup.rules)


def table_rules(setup: Setup) -> str:
    """What a round or a match is played for, and how."""
    return " ".join([*_round(setup), *_match(setup), *_assumed_play(setup)])


def _round(setup: Setup) -> Iterator[str]:
    goal, everybody = setup.goal, "In a round, everybody takes one turn"
    if goal.sums_cargo:
        if setup.players > 1:
            yield f"{everybody}, and adds the score to a running total."
    elif goal.ante:
        pot = f"a pot of {counted(int(setup.prizes[0]), 'ante')}"
        if setup.prizes[0] == setup.players:
            pot = "a pot of one ante from each player"
        yield f"{everybody}, and the best score takes {pot}."
        yield "After a tie for first place, everybody antes again and the round is replayed."
    else:
        if goal.last_at_stake:
            yield f"{everybody}, and the worst score loses."
        elif goal.counts_wins:
            yield f"{everybody}, and the best score wins."
        else:
            prizes = in_prose([exact(prize) for prize in setup.prizes])
            yield f"{everybody}, and the places are worth {prizes} points."
        if goal.prize_for_bust is not None:
            yield f"A bust takes no place, and gets {exact(goal.prize_for_bust)}."
        yield f"{capitalised(setup.ties.words)}."
    if setup.repeats is not None and setup.ties.can_repeat:
        yield f"After {counted(setup.repeats, 'repeat')}, a tie goes to a roll-off."
    if setup.leader_sets_rolls:
        yield "Nobody may use more rolls than the first player did."


def _match(setup: Setup) -> Iterator[str]:
    if not setup.goal.is_match:
        return
    rounds = spelt_out(setup.rounds or 0, "round")
    if setup.players == 1:
        yield f"You play alone for {rounds}, and add up your scores."
        return
    if not setup.first_to:
        most = "has won the most" if setup.goal.counts_wins else "has the highest total"
        yield f"After {rounds}, whoever {most} wins the match."
    elif setup.goal.counts_wins:
        yield f"The first to win {spelt_out(setup.first_to, 'round')} takes the match."
    elif setup.finish_round:
        yield f"Once anybody reaches {setup.first_to}, the round is played out."
        yield "The highest total then wins."
    else:
        yield f"The first to reach {setup.first_to} wins at once."
    if setup.first_to and setup.rounds:
        yield f"If nobody gets there in {rounds}, the leader wins."
    if setup.starter.winner_chooses:
        yield "Whoever wins a round names the next starter."
    else:
        yield f"From round to round, {setup.starter.words}."


def _assumed_play(setup: Setup) -> Iterator[str]:
    if not all(style.plays_for_goal for style in setup.styles):
        styles = in_prose(list(map(str, setup.styles)))
        yield f"The odds are for play in these styles, from the first seat on: {styles}."
    if setup.lookahead.words:
        yield f"{setup.lookahead.words}."
