"""The page of each variant."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from solver.game.numerals import decimal, exact, listed
from solver.game.setup import Setup
from solver.game.wording import capitalised, in_words, phrases, sentence, value_name
from solver.questions.export import Almanac
from solver.questions.export_games import FIRST_TO, ExportedGame, Variants, admiral_chances
from solver.questions.odds import Odds
from solver.questions.result import Asked
from solver.questions.table import PolicyTable
from solver.report import view
from solver.report.document import Block, Cell, Document, Heading, Line, Number, Table, say
from solver.report.export.page import Page, Part, Plotted, variant_title
from solver.report.plots import pictures
from solver.report.plots.policy import policy as policy_picture
from solver.report.views import odds as odds_view
from solver.report.views import table as table_view
from solver.report.views.compare import seats_table
from solver.report.views.phrases import score_name

_REMARKS = {
    "basic": "the plain game, for the best average score and to win the round",
    "shifting-cargo": "a re-roll throws exactly one cargo die",
    "dropping-anchor": "each unused roll is worth a point",
    "long-voyage": "after a tie for first place, all ante again and the round is replayed",
    "admirals-choice": "the winner of a round chooses who starts the next",
    "loser-drinks": "all that matters is not to come last",
    "simple-tally": "the winner of a round gets a point",
    "points-make-prizes": "the first three places get 3, 2 and 1 points",
}


def variant_page(almanac: Almanac, variants: Variants, longest: int) -> Page:
    """A fraction of more than `longest` characters is rounded."""
    games = [game for game in almanac.games if game.variants == variants]
    name, remark = "-".join(variants), ", and ".join(_REMARKS[name] for name in variants)
    parts: list[Part] = [say(f"{capitalised(remark)}.")]
    for game in games:
        if game.policy and game.odds:
            parts += _turn(name, game.policy, game.odds)
    if rounds := [g for g in games if not g.setup.goal.solo and not g.setup.goal.is_match]:
        parts += _rounds(name, rounds)
    for game in games:
        if game.setup.goal.is_match:
            parts += _match(name, game)
    parts += _exact_values(games, longest)
    data = dict(answer for game in games for answer in _data(name, game))
    return Page(name, variant_title(variants, almanac.house.rules), remark, parts, data)


def _turn(name: str, policy: PolicyTable, odds: Odds) -> Iterator[Part]:
    yield from (Heading("One turn"), say(f"{in_words(odds._asked.setup)}."))
    yield Heading("What to do", 3)
    summary, *tables, _ = table_view.view(policy).blocks
    yield summary
    if policy.positions:
        yield Plotted(f"{name}-policy", policy_picture(policy))
    yield from tables
    yield Line(policy._asked.command_line())
    yield Heading("How the turn ends", 3)
    yield Plotted(f"{name}-odds", pictures.distribution(odds))
    yield from odds_view.view(odds).blocks[:-1]
    yield Line(odds._asked.command_line())


def _rounds(name: str, games: Sequence[ExportedGame]) -> Iterator[Part]:
    setup = games[0].setup
    goal, match, (_, *table), rules = phrases(setup)
    goal = ["for a pot of one ante from each player"] if setup.goal.ante else goal
    words = sentence([goal, match, table, rules])
    yield from (Heading("One round"), say(f"{words}."))
    if solved := [(game.setup, game.seats.values) for game in games if game.seats]:
        yield _seats(solved)
        if setup.goal.ante:
            yield say("Antes still to be paid are counted; the one in the pot already is not.")
        yield Plotted(f"{name}-seats", pictures.seats(words, solved))
    for game in games:
        yield Heading(f"{game.setup.players} players", 3)
        yield from _play(game)


def _seats(tables: Sequence[tuple[Setup, Sequence[Fraction]]]) -> Table:
    rows = [(setup.players, setup, values) for setup, values in tables]
    return seats_table("Players", rows, value_name(tables[0][0]))


def _play(game: ExportedGame) -> Iterator[Block]:
    """When each seat stops, or why nobody can say."""
    if not game.policy:
        yield say(f"No value is given. {game.refusal}")
    elif game.policy.thresholds:
        yield table_view.summary(game.policy)
        yield from table_view.card(game.setup, game.policy.card or ())
    else:
        yield say("With one roll there is nothing to decide.")
    yield Line(Asked("table", game.setup).command_line())


def _match(name: str, game: ExportedGame) -> Iterator[Part]:
    setup = game.setup
    yield from (Heading(f"A match, first to {FIRST_TO}"), say(f"{in_words(setup)}."))
    if setup.prizes[0] >= FIRST_TO:
        yield say(f"The first prize reaches {FIRST_TO} at once, so this match is one round long.")
    if game.seats:
        yield _seats([(setup, game.seats.values)])
        yield Plotted(
            f"{name}-match", pictures.seats(in_words(setup), [(setup, game.seats.values)])
        )
    if game.chances and len(game.chances) > 1:
        yield Heading("Chances by the standings", 3)
        rows = [[listed(s), *map(_chance, chances)] for s, chances in game.chances.items()]
        seats = (f"Seat {seat + 1}" for seat in range(setup.players))
        yield Table(["Standings", *seats], rows, "Match chance, as seat 1 starts a round")
    if game.chances and setup.starter.winner_chooses:
        yield Heading("Whom to make start", 3)
        yield say("You have just won a round. The standings include it, and run from you onwards.")
        yield _admiral(game)
    yield Heading("The first round", 3)
    yield from _play(game)


def _chance(value: Fraction) -> Cell:
    return Number(value, chance=True, bare=True)


def _admiral(game: ExportedGame) -> Table:
    starters = "you", "the next player", "the player before you"
    rows: list[list[Cell]] = [
        [
            listed(standings),
            " or ".join(who for who, chance in zip(starters, chances) if chance == max(chances)),
            *map(_chance, chances),
        ]
        for standings, chances in admiral_chances(game.chances or {}).items()
    ]
    columns = ["Standings", "Best to start", *map(str.capitalize, starters)]
    return Table(columns, rows, "Your match chance, by who starts")


def _exact_values(games: Sequence[ExportedGame], longest: int) -> Iterator[Block]:
    yield from [Heading("Exact values")] * any(not game.refusal for game in games)
    for game in games:
        if answer := game.odds or game.seats:
            rows = [[name, _fraction(value, longest)] for name, value in _values(game)]
            yield Table(["Figure", "Exact value"], rows, _which(game.setup))
            yield Line(f"{answer._asked.command_line()} --exact")


def _values(game: ExportedGame) -> Iterator[tuple[str, Fraction]]:
    if odds := game.odds:
        yield from (("Chance of a crew", odds.crew), ("Mean score", odds.mean))
        yield from (("Mean given a crew", odds.mean / odds.crew), ("Variance", odds.variance))
        yield from (
            (f"Chance of {score_name(s) if s else 'a bust'}", c)
            for s, c in odds.distribution.items()
        )
    if game.seats:
        yield from ((f"Seat {seat}", value) for seat, value in enumerate(game.seats.values, 1))


def _fraction(value: Fraction, longest: int) -> str:
    text = exact(value)
    return text if len(text) <= longest else f"{decimal(value, 30)} (rounded)"


def _which(setup: Setup) -> str:
    """What tells a game from the others of its variant."""
    if setup.goal.solo:
        return "One turn"
    return f"{setup.players} players" + f", first to {FIRST_TO}" * (setup.goal.is_match)


def _data(name: str, game: ExportedGame) -> Iterator[tuple[str, Document]]:
    if not game.setup.goal.solo:
        name += "-" + _which(game.setup).replace(",", "").replace(" ", "-")
    answers = {"policy": game.policy, "odds": game.odds, "seats": game.seats}
    return ((f"{name}-{key}", view(answer)) for key, answer in answers.items() if answer)
