"""Time scc-solve against rival tools, in turn and in one run.

    python tests/benchmarks/benchmark.py PEERS [--runs N] [--only TEXT] [--growth]

PEERS is a folder with bare_typer.py, icepool_turn.py and storm_turn.py; docs/performance.md says
what each must do. Every measurement is a new process, so no cache outlives one. Needs Unix.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import chdir
from fractions import Fraction
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

SCC = shutil.which("scc-solve", path=Path(sys.executable).parent) or "scc-solve"
YARDSTICK = "--dice 10 --rolls 10 --reroll any"

# Like the peers, this times the solve alone: after the imports, and before any printing.
FIRST_SOLVE = """
import json, sys, time, solver
words = sys.argv[1:]
options = {name[2:]: value for name, value in zip(words[::2], words[1::2])}
start = time.perf_counter()
odds = solver.odds(**options)
solve_s = time.perf_counter() - start
distribution = {str(score): str(chance) for score, chance in odds.distribution.items()}
print(json.dumps({"mean": str(odds.mean), "distribution": distribution, "solve_s": solve_s}))
"""

# Calls a second of CPU time, over random hands and scores. First look-ups count too.
BEST_CALLS = """
import random, time, solver
pick, policy = random.Random(1), solver.Game(variant="shifting-cargo", players=4).solve()
hands = [f"654{a}{b}" for a in range(1, 7) for b in range(1, 7)]
scores = [tuple(pick.choices([0, *range(2, 13)], k=pick.randrange(4))) for _ in range(100_000)]
calls = [(pick.choice(hands), pick.randint(1, 2), each) for each in scores]
start = time.process_time()
for hand, left, each in calls:
    policy.best(hand, rolls_left=left, scores=each)
print(len(calls) / (time.process_time() - start))
"""

ROUNDS = [
    *(
        f"round --players 8 --goal {goal} --ties {ties}"
        for goal in ("win", "avoid-last", "points")
        for ties in ("roll", "turn", "replay", "lose")
        if (goal, ties) != ("points", "lose")
    ),
    "round --players 8 --goal pot",
    "round --players 20",
]
MATCHES = [  # the work, its target in yardsticks, and its players
    ("match --players 2 --first-to 50", 1, 2),
    ("match --players 4 --first-to 5", 2, 4),
    ("match --players 4 --first-to 10", 2, 4),
    ("match --players 6 --first-to 3", 2, 6),
    ("match --players 4 --rounds 5 --variant points-make-prizes", 10, 4),
]
_CARGO, _ADVICE = "--scoring cargo", "advise --cargo 6 --rolls-left 1"
REAL_TABLES = [  # summed cargo and lookahead: the work, and its target in yardsticks
    (f"match {_CARGO} --players 2 --first-to 100", 2),
    (f"match {_CARGO} --players 3 --first-to 21", 3),
    (f"match {_CARGO} --players 4 --rounds 3", 2),
    (f"match {_CARGO} --players 4 --rounds 5", 12),
    (f"{_ADVICE} {_CARGO} --players 10 --rounds 10 --lookahead turn", 1),
    (f"{_ADVICE} {_CARGO} --players 6 --first-to 100 --lookahead turn", 6),
    (f"{_ADVICE} --players 10 --first-to 10 --lookahead round", 2),
    (f"{_ADVICE} --variant points-make-prizes --players 6 --rounds 10 --lookahead turn", 12),
]
GROWTH = [  # a usual size, and ten times that
    ("odds --reroll any --rolls {}", 3, 30),
    ("odds --reroll any --dice 10 --rolls {}", 10, 100),
    ("odds --faces {}", 6, 60),
    ("odds --reroll any --faces {}", 6, 60),
    ("round --players 4 --rolls {}", 3, 30),
    ("round --players 4 --faces {}", 6, 60),
    ("round --players {}", 4, 40),
    ("round --ties replay --players {}", 4, 40),
    ("round --ties turn --players {}", 2, 20),
    ("round --goal points --players {}", 4, 40),
    ("match --players 2 --first-to {}", 10, 100),
    ("match --players 3 --first-to {}", 3, 30),
    ("match --players 2 --best-of {}", 5, 50),
]


class Sample(NamedTuple):
    seconds: float
    megabytes: float
    output: str

    @property
    def solve_seconds(self):
        return json.loads(self.output)["solve_s"]


def sample(command):
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"Failed with status {process.returncode}: {' '.join(map(str, command))}")
    return Sample(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output)


def fractions(run):
    answer = json.loads(run.output)
    chances = {Fraction(score): Fraction(c) for score, c in answer["distribution"].items()}
    return Fraction(answer["mean"]), chances


class Bench:
    def __init__(self, peers, runs, only):
        self.peers, self.runs, self.only = peers, runs, only
        self.missed = 0

    def peer(self, name, options=""):
        return [sys.executable, self.peers / name, *options.split()]

    def in_turn(self, commands, runs):
        """Each command's samples."""
        return list(zip(*([sample(command) for command in commands] for _ in range(runs))))

    def row(self, work, against, ratios, ours, seconds, at_most=None, at_least=None):
        middle, target = median(ratios), ""
        if at_most or at_least:
            met = middle <= at_most if at_most else middle >= at_least
            self.missed += not met
            target = f"at most {at_most}" if at_most else f"at least {at_least}"
            target += "" if met else ", MISSED"
        places = 2 if middle < 20 else 0
        spread = f"{min(ratios):.{places}f} to {max(ratios):.{places}f}"
        memory = max(run.megabytes for run in ours)
        cells = f"`{work}`", against, f"{middle:.{places}f}", spread, target
        print("|", " | ".join([*cells, f"{median(seconds):.3g}", f"{memory:.0f}"]), "|", flush=True)

    def slower(self, work, peer, against, at_most=None, runs=1):
        """Our time as a multiple of a peer's, as whole processes."""
        if self.only in work:
            ours, theirs = self.in_turn([[SCC, *work.split()], peer], self.runs * runs)
            ratios = [a.seconds / b.seconds for a, b in zip(ours, theirs)]
            self.row(work, against, ratios, ours, [a.seconds for a in ours], at_most=at_most)

    def yardsticks(self, work, at_most=None):
        self.slower(work, self.peer("icepool_turn.py", YARDSTICK), "yardsticks", at_most)

    def first_solve(self, options, at_least):
        """How many times faster we are than the faster peer. Their fractions must equal ours."""
        work = f"odds {options}".strip()
        if self.only not in work:
            return
        peers = {
            name: self.peer(f"{name.lower()}_turn.py", options) for name in ("icepool", "Storm")
        }
        if "any" in options:
            peers["icepool --per-die"] = [*peers["icepool"], "--per-die"]
        solve = [sys.executable, "-c", FIRST_SOLVE, *options.split()]
        ours, *theirs = self.in_turn([solve, *peers.values()], self.runs)
        times = {name: [run.solve_seconds for run in runs] for name, runs in zip(peers, theirs)}
        faster = min(("icepool", "Storm"), key=lambda name: median(times[name]))
        seconds = [run.solve_seconds for run in ours]
        for name, runs in zip(peers, theirs):
            check_equal(work, name, ours, runs)
            ratios = [b / a for a, b in zip(seconds, times[name])]
            target = at_least if name == faster else None
            self.row(work, f"times faster than {name}, solve", ratios, ours, seconds, None, target)

    def faster_process(self, options, at_least):
        work = f"odds {options}"
        if self.only in work:
            commands = (
                [SCC, *work.split(), "--format", "json"],
                self.peer("icepool_turn.py", options),
            )
            ours, theirs = self.in_turn(commands, self.runs)
            check_equal(work, "icepool", ours, theirs)
            ratios = [b.seconds / a.seconds for a, b in zip(ours, theirs)]
            seconds = [a.seconds for a in ours]
            self.row(work, "times faster than icepool", ratios, ours, seconds, None, at_least)

    def best_calls(self, at_least):
        if self.only in (work := "policy.best"):
            (ours,) = self.in_turn([[sys.executable, "-c", BEST_CALLS]], self.runs)
            rates, seconds = [float(run.output) for run in ours], [run.seconds for run in ours]
            self.row(work, "calls a second, four players", rates, ours, seconds, None, at_least)

    def review(self, turns, at_most=None):
        if self.only in (work := f"review {turns}-turns.txt --reroll any"):
            with TemporaryDirectory() as folder, chdir(folder):
                Path(f"{turns}-turns.txt").write_text(random_record(turns))
                self.yardsticks(work, at_most)

    def targets(self):
        print("| Work | Ratio | Median | Spread | Target | Seconds | Peak MB |")
        print("| --- | --- | ---: | --- | --- | ---: | ---: |")
        advice = "advise --cargo 6 --rolls-left 1"
        self.slower(advice, self.peer("bare_typer.py"), "times a bare typer app", 1.25, runs=4)
        self.first_solve("", 3)
        self.first_solve(YARDSTICK, 25)
        self.first_solve("--dice 7 --faces 12 --rolls 6 --reroll any", 25)
        self.faster_process("--dice 13 --rolls 12 --reroll any --bonus 1", 15)
        self.yardsticks(f"odds {YARDSTICK}", 0.5)
        self.best_calls(50_000)
        self.review(1000, 2)
        self.review(10_000)
        for work in ROUNDS:
            self.yardsticks(work, 1)
        for work, at_most, players in MATCHES:
            styles = ["best", "cautious", "best", "score", "best", "reckless"][:players]
            self.yardsticks(work, at_most)
            self.yardsticks(f"{work} --variant shifting-cargo")
            self.yardsticks(f"{work} --styles {','.join(styles)}")
        for work, at_most in REAL_TABLES:
            self.yardsticks(work, at_most)

    def growth(self):
        print("| Work | N | Seconds | Peak MB | Ten times N | Seconds | Peak MB |")
        print("| --- |" + " ---: |" * 6)
        for work, *sizes in GROWTH:
            if self.only in work:
                cells = [f"`{work.format('N')}`"]
                commands = [[SCC, *work.format(size).split()] for size in sizes]
                for size, runs in zip(sizes, self.in_turn(commands, self.runs)):
                    seconds, memory = (
                        median(r.seconds for r in runs),
                        max(r.megabytes for r in runs),
                    )
                    cells += [str(size), f"{seconds:.2f}", f"{memory:.0f}"]
                print("|", " | ".join(cells), "|", flush=True)


def random_record(turns):
    """Rounds of four players who move at random."""
    from solver import Game

    pick, lines = Random(1), []
    for turn in range(turns):
        state, throws = Game(reroll="any").start(), []
        while not state.over:
            if state.moves:
                state = state.play(pick.choice(state.moves))
                continue
            (dice,) = pick.choices(list(state.chances()), list(state.chances().values()))
            throws.append(f"[{''.join(map(str, state.cargo or ()))}]{''.join(map(str, dice))}")
            state = state.throw(dice)
        lines.append(f"{'ABCD'[turn % 4]}: {' '.join(throws).replace('[]', '')}\n")
    return "".join(lines)


def check_equal(work, peer, ours, theirs):
    """Storm settles equal moves its own way, which can change the distribution but not the mean."""
    compared = slice(1 if peer == "Storm" else 2)
    if any(fractions(a)[compared] != fractions(b)[compared] for a, b in zip(ours, theirs)):
        sys.exit(f"{work}: the fractions differ from those of {peer}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peers", type=Path, help="the folder of peer scripts")
    parser.add_argument("--runs", type=int, default=5, help="runs of each command (default 5)")
    parser.add_argument("--only", default="", help="only the work whose command has this text")
    parser.add_argument("--growth", action="store_true", help="measure ten times the usual sizes")
    arguments = parser.parse_args()
    for name in "bare_typer.py", "icepool_turn.py", "storm_turn.py":
        if not (arguments.peers / name).is_file():
            parser.error(f"{arguments.peers} has no {name}")
    if arguments.runs < 1:
        parser.error("--runs must be 1 or more")
    bench = Bench(arguments.peers.resolve(), arguments.runs, arguments.only)
    if arguments.growth:
        bench.growth()
    else:
        bench.targets()
        print(f"\nEvery fraction compared was equal. Targets missed: {bench.missed}.")


if __name__ == "__main__":
    main()
