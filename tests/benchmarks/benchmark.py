"""Time scc-solve against its rivals, and write the figures into docs/performance.md."""

import argparse
import json
import sys
from datetime import date
from fractions import Fraction
from importlib.metadata import version
from pathlib import Path
from platform import python_version
from statistics import median
from tempfile import TemporaryDirectory

import workloads
from measure import in_turn
from workloads import CHECKED, SHOWN

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent.parent / "docs" / "performance.md"
HEADING = "| Work | Measured as | Median | Target | CPU seconds | Peak MB |\n" + (
    "| --- | --- | ---: | --- | ---: | ---: |"
)


def scc(line):
    return [sys.executable, "-m", "solver", *line.split()]


def icepool(options):
    return [sys.executable, HERE / "rival_icepool.py", *options.split()]


def first_solve(options):
    return [sys.executable, "-c", workloads.FIRST_SOLVE, *options.split()]


def solve_seconds(run):
    return run.json["solve_s"]


class Benchmark:
    def __init__(self, runs, only, every_row):
        self.runs, self.only, self.every_row = runs, only, every_row
        self.shown, self.missed = [HEADING], 0

    def wants(self, work, shown):
        return self.only in work and (shown or self.every_row)

    def row(self, work, measure, ratios, ours, shown, at_most=None, at_least=None, seconds=None):
        middle, target = median(ratios), ""
        if at_most or at_least:
            met = middle <= at_most if at_most else middle >= at_least
            self.missed += not met
            target = f"at most {at_most:,}" if at_most else f"at least {at_least:,}"
            target += "" if met else ", missed"
        time = median(map(seconds or (lambda run: run.seconds), ours))
        memory = max(run.megabytes for run in ours)
        cells = (
            f"`{work}`",
            measure,
            f"{middle:,.{2 if middle < 20 else 0}f}",
            target,
            f"{time:.2g}",
        )
        line = f"| {' | '.join(cells)} | {memory:.0f} |"
        self.shown += [line] if shown else []
        print(line, flush=True)

    def against(self, work, rival, measure, at_most, shown, runs=None, line=None):
        """Our time as a multiple of a rival's, as whole processes."""
        if not self.wants(work, shown):
            return
        ours, theirs = in_turn([scc(line or work), rival], runs or self.runs)
        ratios = [a.seconds / b.seconds for a, b in zip(ours, theirs)]
        self.row(work, measure, ratios, ours, shown, at_most)

    def yardsticks(self, work, at_most, shown, **how):
        self.against(work, icepool(workloads.YARDSTICK), "yardsticks", at_most, shown, **how)

    def turn(self, options, at_least, shown):
        """How many times faster the first solve is than icepool's, whose fractions must be ours."""
        if not self.wants(work := f"odds {options}".strip(), shown):
            return
        rivals = {"icepool": (icepool(options), at_least)}
        if "any" in options:
            goal = 100 if options == workloads.YARDSTICK else None
            rivals["icepool, die by die"] = icepool(f"{options} --per-die"), goal
        commands = [first_solve(options), *(command for command, _ in rivals.values())]
        ours, *theirs = in_turn(commands, self.runs)
        for (name, (_, target)), runs in zip(rivals.items(), theirs):
            check_equal(work, ours[0], runs[0])
            ratios = [solve_seconds(b) / solve_seconds(a) for a, b in zip(ours, runs)]
            self.row(
                work, f"times faster than {name}", ratios, ours, shown, None, target, solve_seconds
            )

    def large_turn(self):
        if self.wants(work := f"odds {workloads.LARGE_TURN}", CHECKED):
            commands = scc(f"{work} --format json"), icepool(workloads.LARGE_TURN)
            ours, theirs = in_turn(commands, self.runs)
            check_equal(work, ours[0], theirs[0])
            ratios = [b.seconds / a.seconds for a, b in zip(ours, theirs)]
            self.row(
                work, "times faster than icepool, whole process", ratios, ours, CHECKED, None, 15
            )

    def best_calls(self, options, count, at_least, repeats):
        game = ", ".join(f"{name}={value!r}" for name, value in options.items())
        if self.wants(work := f"Game({game})", SHOWN):
            calls = json.dumps([options, count, repeats])
            (ours,) = in_turn([[sys.executable, "-c", workloads.BEST_CALLS, calls]], self.runs)
            rates = [float(run.output) for run in ours]
            measure = "calls of `best` a second" + ("" if repeats else ", all new")
            self.row(work, measure, rates, ours, SHOWN, at_least=at_least)

    def usual_tables(self):
        """Advice at the start of each usual match. The page gets the median and the slowest."""
        if not self.wants("usual matches", SHOWN):
            return
        timed = []
        for table in workloads.USUAL_TABLES:
            commands = scc(f"{workloads.ON_SEVEN} {table}"), icepool(workloads.YARDSTICK)
            (ours,), (theirs,) = in_turn(commands, 1)
            timed.append((ours.seconds / theirs.seconds, table, ours))
            print(f"{timed[-1][0]:.2f} {table}", file=sys.stderr)
        timed.sort()
        for name, (ratio, table, run) in ("median", timed[len(timed) // 2]), ("slowest", timed[-1]):
            measure = f"yardsticks, the {name} of {len(timed)} usual matches"
            self.row(f"{workloads.ON_SEVEN} {table}", measure, [ratio], [run], SHOWN, 3)

    def review(self, turns, at_most, shown):
        if self.wants(work := f"review {turns}-turns.txt --reroll any", shown):
            with TemporaryDirectory() as folder:
                (record := Path(folder, "record.txt")).write_text(workloads.random_record(turns))
                self.yardsticks(work, at_most, shown, line=f"review {record} --reroll any")

    def rivals(self):
        floor = [sys.executable, HERE / "rival_typer.py"]
        self.against(workloads.ADVICE, floor, "times a bare typer app", 1.25, SHOWN, 4 * self.runs)
        for turn in workloads.TURNS:
            self.turn(*turn)
        self.large_turn()
        for question in workloads.QUESTIONS:
            self.yardsticks(*question)
        self.usual_tables()
        for question in workloads.LARGE_MATCHES:
            self.yardsticks(*question, runs=1)
        for policy in workloads.POLICIES:
            self.best_calls(*policy)
        self.review(1000, 2, SHOWN)
        self.review(10_000, None, CHECKED)


def check_equal(work, *runs):
    ours, theirs = (
        (
            Fraction(run.json["mean"]),
            {Fraction(s): Fraction(c) for s, c in run.json["distribution"].items()},
        )
        for run in runs
    )
    if ours != theirs:
        sys.exit(f"{work}: the fractions differ from those of icepool.")


def write_page(table):
    text, start, end = PAGE.read_text(encoding="utf-8"), "<!-- times -->\n", "\n<!-- end of times"
    text = text[: text.index(start)] + start + table + text[text.index(end) :]
    PAGE.write_text(text, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--only", default="", help="only the work with this text; write no page")
    parser.add_argument("--all", action="store_true", help="also what is not on the page")
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.runs, arguments.only, arguments.all or bool(arguments.only))
    print(HEADING)
    benchmark.rivals()
    if not arguments.only:
        tools = f"Python {python_version()} and icepool {version('icepool')}"
        write_page("\n".join([*benchmark.shown, "", f"Measured on {date.today()} with {tools}."]))
    print(f"\nEvery fraction compared was equal. Targets missed: {benchmark.missed}.")


if __name__ == "__main__":
    main()
