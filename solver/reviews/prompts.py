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

# The faces of a die, each as three rows of three.
_PIPS = ("    o    ", "o       o", "o   o   o", "o o   o o", "o o o o o", "o oo oo o")
_DIE_WIDTH, _HEADING_WIDTH = 10, 60


def tell(text: str, style: str = "") -> None:
    """Print for the player. Only a terminal gets the `style`, which is in rich's words."""
    if width := screen_width():
        text = "\n".join(fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
    if style and sys.stdout.isatty():
        from rich.console import Console

        Console().print(text, style=style, markup=False, highlight=False, soft_wrap=True)
    else:
        print(text, flush=True)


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


def show_cargo(position: Position) -> None:
    """Draw the cargo on a terminal, if it fits."""
    faces = [_face(die) for die in reversed(position.cargo or ())]
    if _draws() and len(faces) * _DIE_WIDTH + 2 < (screen_width() or 80):
        tell("\n".join(f"  {' '.join(row)}" for row in zip(*faces)), "bold yellow")


def _face(die: int) -> list[str]:
    rows = (
        [" ".join(_PIPS[die - 1][n : n + 3]) for n in (0, 3, 6)] if die < 7 else ["", str(die), ""]
    )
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
