"""The part of a page that is about a round or a match, at one or more sizes of table."""

from collections.abc import Iterator, Sequence

from solver.answers.chart import CardEntry, card_blocks
from solver.answers.compare import seats_table
from solver.answers.question import Question
from solver.answers.stopping import clauses
from solver.game.setup import Setup
from solver.guide.games import GameAnswers
from solver.guide.page import NamedPicture, PagePart, goal_gap, goal_value
from solver.guide.turns import moves_table, strategy
from solver.numerals import listed
from solver.output.document import Block, Cell, Heading, Line, Number, Table, say
from solver.output.wording import capitalised, in_words, phrases, sentence, value_name
from solver.plots import pictures


def aim(setup: Setup) -> str:
    return "for the pot" if setup.goal.ante else setup.goal.in_words(setup.rules)


def rules_line(games: Sequence[GameAnswers]) -> str:
    """The goal and the rules that the tables share."""
    setup = games[-1].setup
    if len(games) == 1:
        return in_words(setup)
    goal, match, (_, *table), rules = phrases(setup)
    if len({game.setup.goal for game in games}) > 1:
        goal = ["for a pot of one ante from each player"]
    return sentence([goal, match, table, rules])


def _first_seat(games: Sequence[GameAnswers]) -> str:
    """The first player's strategy. If it varies with the players, it is for the most of them."""
    setup = games[-1].setup
    who = []
    if setup.players > 1:
        at_any_table = len(games) > 1 and _open_alike(games)
        who.append("going first" if at_any_table else f"going first of {setup.players}")
    if setup.goal.is_match:
        who.append("in the first round")
    return capitalised(strategy(games[-1].policy, f"playing {aim(setup)}, and {' '.join(who)}"))


def _open_alike(games: Sequence[GameAnswers]) -> bool:
    return len({game.policy.stops for game in games}) == 1


def round_summary(games: Sequence[GameAnswers]) -> str:
    """The strategy and the odds, in two or three sentences."""
    setup = games[-1].setup
    has_card = bool(games[-1].policy.card) and setup.rules.has_choices
    sentences = [_first_seat(games)]
    # Where the winner chooses the starter, `admiral_summary` supplies the third sentence.
    if has_card and not setup.starter.winner_chooses:
        if _has_styles(setup):
            sentences.append("For later players, the card shows best play.")
        else:
            sentences.append("Later players go by the scores so far, as the card shows.")
    return " ".join([*sentences, _odds(games[-1])])


def _has_styles(setup: Setup) -> bool:
    return not all(style.plays_for_goal for style in setup.styles)


def _odds(game: GameAnswers) -> str:
    setup, values = game.setup, game.seats.values
    measure = "expected take, in antes," if setup.goal.ante else value_name(setup).lower()
    worst, best = (values.index(pick(values)) for pick in (min, max))
    low, high = (goal_value(setup, values[seat]) for seat in (worst, best))
    if setup.players == 1:
        style = f" in the style {setup.style}" if _has_styles(setup) else ""
        return f"Your {measure} is {low}{style}."
    styles = f" in the styles {', '.join(setup.styles)}" if _has_styles(setup) else ""
    subject = f"With {setup.players} players{styles}, a player's {measure}"
    if low == high:
        about = "about " if worst != best else ""
        return f"{subject} is {about}{low} in every seat."
    return f"{subject} runs from {low} in seat {worst + 1} to {high} in seat {best + 1}."


def card(games: Sequence[GameAnswers]) -> Iterator[Block]:
    """One card for all the tables. Seats with as many players after them often play alike."""
    setup = games[-1].setup
    if not (setup.rules.has_choices and games[-1].policy.card):
        return
    for game in games[:-1]:
        if game.policy.stops != games[-1].policy.stops:
            stops = clauses(setup.rules, game.policy.stops)
            yield say(f"Going first of {game.setup.players}, {stops}.")
    # A column for each number of later players and advice, with its entries by size of table.
    alike: dict[tuple[int, object], dict[int, list[CardEntry]]] = {}
    for after in range(setup.players - 1):
        for game in (game for game in games if game.setup.players > after + 1):
            players = game.setup.players
            entries = [entry for entry in game.policy.card or () if entry.seat == players - after]
            alike.setdefault((after, _advice(entries)), {})[players] = entries
    columns = {}
    for (after, _), tables in alike.items():
        if len(alike) < setup.players:  # the size of the table makes no difference
            heading = f"{after or 'Nobody'} after you"
        else:
            heading = "Seat " + ", ".join(f"{players - after} of {players}" for players in tables)
        columns[heading] = tables[max(tables)]
    yield from card_blocks(setup, columns)


def _advice(entries: Sequence[CardEntry]) -> tuple[object, ...]:
    return tuple((entry.to_beat, entry.rolls, entry.stops) for entry in entries)


def plays_alike(games: Sequence[GameAnswers], others: Sequence[GameAnswers]) -> bool:
    """Whether each game has the card of one of the others."""
    cards = {_advice(game.policy.card or ()) for game in others if not game.refusal}
    return all(_advice(game.policy.card or ()) in cards for game in games)


def round_parts(name: str, games: Sequence[GameAnswers], same_as: str) -> Iterator[PagePart]:
    """`same_as` says where this card has been shown already, if it has."""
    setup = games[-1].setup
    yield from [say(f"Later players use the same card as {same_as}.")] if same_as else card(games)
    yield from moves_table(games[-1].policy, f"Table of moves, going first of {setup.players}")
    yield Line(games[-1].policy.question.command_line())
    where = " in the match" if setup.goal.is_match else ""
    yield Heading(f"What each seat is worth{where}")
    tables = [(game.setup, game.seats.values) for game in games]
    kind = "match" if setup.goal.is_match else "seats"
    yield NamedPicture(f"{name}-{kind}", pictures.seats(rules_line(games), tables))
    yield seats_table("Players", [(s.players, s, v) for s, v in tables], value_name(setup))
    if setup.goal.ante:
        yield say(
            "After a tie, everybody antes again. Those antes are counted, and the first is not."
        )
    yield Line(games[-1].seats.question.command_line())
    if len(games[-1].by_standings) > 1:
        yield from _standings(games[-1])


def admiral_summary(game: GameAnswers) -> str:
    """Whom the winner of a round should make start, if the winner chooses."""
    chances = game.admiral_chances() if game.setup.starter.winner_chooses else {}
    if not chances:
        return ""
    names = "yourself", "the player after you", *(f"the player {n} seats on" for n in range(2, 9))
    standings: dict[str, list[str]] = {}
    for now, by_seat in chances.items():
        standings.setdefault(names[by_seat.index(max(by_seat))], []).append(listed(now))
    usual, *others = sorted(standings, key=lambda name: -len(standings[name]))
    but = "".join(f", but {name} at {' or '.join(standings[name])}" for name in others)
    if others:
        but += " (standings counted from you)"
    gain = goal_gap(game.setup, max(max(by_seat) - by_seat[0] for by_seat in chances.values()))
    advice = f"When you win a round, make {usual} start the next{but}"
    return f"{advice}: that gains up to {gain} over starting yourself."


def _standings(game: GameAnswers) -> Iterator[Block]:
    """The table of what a lead is worth.

    The order of the seats changes little, so only standings in falling order are shown.
    """
    shown = {
        now: values
        for now, values in game.by_standings.items()
        if list(now.standings) == sorted(now.standings, reverse=True)
    }
    rows: list[list[Cell]] = [
        [listed(now.standings), *(Number(v, chance=True, bare=True, places=1) for v in values)]
        for now, values in shown.items()
    ]
    seats = (f"Seat {seat + 1}" for seat in range(game.setup.players))
    yield Heading("What a lead is worth")
    yield Table(["Standings", *seats], rows, "Match chance, as seat 1 starts a round")
    yield Line(Question("match", list(shown)[1]).command_line())
