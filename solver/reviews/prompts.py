"""Talking to the player: text, colour and dice on the screen, and asking for a move."""

import re
import sys
from collections.abc import Callable, Sequence
from textwrap import fill
from typing import TypeVar

from solver.game.dice import Dice, without
from solver.game.rules import STOP, Keep, Position, Rules
from solver.options.readers import TypedDice
from solver.options.values import Unreadable
from solver.output.writers.text import screen_width

T = TypeVar("T")

_WORDS = {
    **dict.fromkeys(("s", "stop", "stand", "stay", "stick"), "stop"),
    **dict.fromkeys(("r", "reroll", "re-roll", "roll"), "reroll"),
    **dict.fromkeys(("k", "keep"), "keep"),
    **dict.fromkeys(("b", "best"), "best"),
    **dict.fromkeys(("h", "hint"), "hint"),
    **dict.fromkeys(("q", "quit", "exit"), "quit"),
}
_ALWAYS = "h gives a hint, b plays the best move, and q quits."

# The three rows of pips on each face of a die.
_PIPS = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}
_DIE_WIDTH, _HEADING_WIDTH = 10, 60


def tell(text: str, style: str = "") -> None:
    """Print for the player. Only a terminal gets the `style`, which is in rich's words."""
    width = screen_width()
    lines = (
        fill(line, width, break_on_hyphens=False) if width else line for line in text.split("\n")
    )
    if style and sys.stdout.isatty():
        _print_styled([("\n".join(lines), style)])
    else:
        print("\n".join(lines), flush=True)


def _print_styled(parts: Sequence[tuple[str, str]]) -> None:
    from rich.console import Console
    from rich.text import Text

    Console().print(Text.assemble(*parts), soft_wrap=True)


def note(text: str) -> None:
    print(f"Note: {text}", file=sys.stderr)


def _draws() -> bool:
    """Whether the output is a terminal that has the signs for dice and lines."""
    return sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf")


def tell_heading(title: str, facts: str = "") -> None:
    """The line that sets the player's own turn apart."""
    dash, width = "\u2500" if _draws() else "-", min(screen_width() or 80, _HEADING_WIDTH)
    text = f"{title}. {facts}" if facts else title
    tell("\n" + f"{dash * 2} {text} ".ljust(width, dash), "bold cyan")


def small_dice(dice: Dice, rules: Rules) -> str:
    """`6 5 3`, and on a terminal their faces before that."""
    digits = " ".join(map(str, dice))
    if not _draws() or rules.faces > len(_PIPS):
        return digits
    return f"{' '.join(chr(0x267F + die) for die in dice)}  {digits}"


def show_dice(position: Position) -> None:
    """Draw the crew and the cargo on a terminal. Where the crew does not fit, the cargo alone."""
    if not _draws():
        return
    crew, cargo = [(die, "green") for die in position.held], position.cargo or ()
    dice = [(die, "bold yellow") for die in reversed(cargo)]
    room = ((screen_width() or 80) - 4) // _DIE_WIDTH
    if len(dice) > room:
        return
    groups = [crew, dice] if len(crew + dice) <= room else [dice]
    for row in range(5):
        parts = []
        for group in groups:
            parts += [("  ", ""), *((f"{_face(die)[row]} ", style) for die, style in group)]
        _print_styled(parts)


def _face(die: int) -> list[str]:
    rows = _PIPS.get(die, ("", str(die), ""))
    inside = [f"\u2502{row:^7}\u2502".replace("o", "\u25cf") for row in rows]
    edge = "\u2500" * 7
    return [f"\u256d{edge}\u256e", *inside, f"\u2570{edge}\u256f"]


def ask_move(rules: Rules, position: Position, best: Keep, hint: str) -> Keep:
    cargo, moves = position.cargo or (), rules.moves(position)
    die = rules.worst_die(without(cargo, position.locked))

    def read(word: str, rest: str) -> Keep:
        if word == "reroll" and rest in ("", "all", "both") and (not rest or () in moves):
            return position.locked if position.locked in moves else without(cargo, (die,))
        dice = tuple(sorted(TypedDice(rest).on(rules.faces)))
        keep = without(cargo, dice) if word == "reroll" else dice
        if (word, rest) == ("stop", "") or (word, keep) == ("keep", cargo):
            return STOP
        if word in ("reroll", "keep") and dice and not without(dice, cargo) and keep in moves:
            return keep
        raise Unreadable

    if len(moves) == 2:
        return _ask("[s]top, [r]e-roll", "s stops, and r re-rolls.", read, best, hint)
    plain = "every die that it may" if position.locked in moves else f"the {die}"
    keys = f"s stops. r re-rolls {plain}. r with dice re-rolls those, and k with dice keeps those."
    example = rules.best_first(without(cargo, position.locked))[0 if rules.reroll == "one" else -1]
    return _ask(f"[s]top, [r]e-roll, which dice (r{example})", keys, read, best, hint)


def ask_starter(names: Sequence[str], you: int, best: int, hint: str) -> int:
    seats = {str(player + 1): player for player in range(len(names))}

    def read(word: str, rest: str) -> int:
        by_key = {"stop": you, "reroll": (you + 1) % len(names)}.get(word)
        player = seats.get(rest) if not word else None if rest else by_key
        if player is None:
            raise Unreadable
        return player

    menu = ", ".join(f"[{seat}] {names[player]}" for seat, player in seats.items())
    keys = "Give a number, or s to start yourself, or r for the next player round the table."
    return _ask(f"Who starts: {menu}", keys, read, best, hint)


def _ask(question: str, keys: str, read: Callable[[str, str], T], best: T, hint: str) -> T:
    """Ask until there is a move. Quitting is the same as the end of input."""
    while True:
        answer = _input(f"{question}, [h]int or [q]uit? ")
        found = re.fullmatch(r"(?s)([a-z-]*)\s*(.*)", answer.strip().lower())
        assert found
        word, rest = _WORDS.get(found[1], found[1]), found[2][:200]
        if word == "quit":
            raise EOFError
        if word == "best":
            return best
        try:
            if word != "hint":
                return read(word, rest)
            tell(hint, "cyan")
        except Unreadable:
            tell(f"{keys} {_ALWAYS}")


def _input(prompt: str) -> str:
    print(prompt, end="", flush=True)  # `input` can miss a Ctrl-C that comes as it prints
    try:
        answer = input()
    except (OSError, RuntimeError, ValueError):  # the input is closed, or is not text
        raise EOFError from None
    if not (sys.stdin.isatty() or "ipykernel" in sys.modules):  # nothing else echoes it
        tell(answer[:80] if answer.isprintable() else ascii(answer[:80]))
    return answer
