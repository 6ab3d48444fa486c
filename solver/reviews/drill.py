"""`play --drill`: decisions without the games around them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import cycle, islice
from random import Random

from solver.answers.question import Question
from solver.answers.solution import Solution
from solver.errors import QuestionError
from solver.game.dice import Dice
from solver.game.rules import Position, Rules
from solver.game.setup import Setup
from solver.game.state import InTurn, RollOff, StarterChoice, play_turn, started_by
from solver.game.styles import BEST
from solver.limits.progress import track
from solver.numerals import counted
from solver.reviews import commentary
from solver.reviews.prompts import ask_move, show_cargo, tell, tell_heading
from solver.reviews.review import GradedMove, Review, grade, summed

YOU = "You"
_SPARE = 50  # decisions beyond those dealt, so that a short drill does not favour short games
_MOST_IDLE = 10_000  # turns in which to find the next decision

Dealt = tuple[InTurn, Position]


def throw_dice(random: Random, rules: Rules, position: Position) -> Dice:
    faces, count = range(1, rules.faces + 1), rules.in_hand(position)
    return tuple(sorted(random.choices(faces, rules.weights, k=count), reverse=True))


def graded_move(solution: Solution, state: InTurn, position: Position, line: int) -> GradedMove:
    """Ask for a move, and tell of a mistake."""
    setup, moves = solution.setup, solution.turn_in(state).moves(position)
    show_cargo(position)
    keep = ask_move(setup.rules, position, moves[0].kept, commentary.hint(setup, position, moves))
    graded = grade(solution, state, position, keep, YOU, line)
    if graded.cost:
        tell(commentary.mistake(setup, graded), "bold red")
    return graded


def deal(solution: Solution, you: int, rotates: bool, count: int, random: Random) -> list[Dealt]:
    """Positions in which some move is a mistake, drawn from games that nobody sees.

    If the start `rotates`, it moves on with each game, so that you get every seat.
    """
    found, decisions = list[Dealt](), _decisions(solution, you, rotates, random)
    for _ in track(range(count + _SPARE)):
        found += islice(decisions, 1)
    if len(found) < count:
        raise QuestionError(
            f"--drill {count}: this game has too few decisions in which a move can be wrong. "
            "Choose rules with more re-rolls, or an easier crew.",
            options=["drill"],
        )
    return random.sample(found, count)


def _decisions(solution: Solution, you: int, rotates: bool, random: Random) -> Iterator[Dealt]:
    """Your decisions in one game after another. A lookahead solves each turn afresh, so there the
    others play for a good average, as it assumes that they will."""
    setup, idle = solution.setup, 0
    rules, alone = setup.rules, Setup(setup.rules)
    average = solution if setup.lookahead.whole_match else Solution(alone)
    for starter in cycle(range(setup.players) if rotates else [0]):
        state = started_by(setup, starter)
        while not state.over:
            if isinstance(state, RollOff):
                state = state.throw(random.choice(list(state.chances())))
            elif isinstance(state, StarterChoice):
                state = state.play(solution.starters(state)[0].seat - 1)
            elif isinstance(state, InTurn):
                now = state.progress.now._replace(auto=False)  # which solves no endgame
                is_plain = average is not solution and state.player != you and now.style == BEST
                turn = average.turn(alone) if is_plain else solution.turn(now)
                throw = partial(throw_dice, random, rules)
                play = play_turn(rules, state.position, turn.in_style, throw)
                for position, _ in play.choices if state.player == you else ():
                    if not turn.moves(position)[-1].best:
                        idle = 0
                        yield state, position
                if (idle := idle + 1) > _MOST_IDLE:
                    return
                state = state.end(play.score, play.rolls_left)


def run_drill(
    question: Question, solution: Solution, dealt: list[Dealt], names: list[str]
) -> Review:
    decisions = list[GradedMove]()
    try:
        for number, (state, position) in enumerate(dealt, 1):
            tell_heading(f"Decision {number} of {len(dealt)}")
            tell(commentary.situation(state, position, names))
            decisions.append(graded_move(solution, state, position, number))
            if not decisions[-1].cost:
                tell("Right.", "green")
    except (EOFError, KeyboardInterrupt):
        tell("\nThe drill stops here.")
    tell("")
    you = summed(solution.setup, YOU, decisions, luck=Fraction(0), result=Fraction(0))
    right = f"{you.decisions - you.mistakes} of {counted(you.decisions, 'decision')}"
    return Review(question, (you,), tuple(decisions), f"You got {right} right.", is_drill=True)
