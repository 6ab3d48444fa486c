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

import estimates
import workloads
from measure import in_turn, sample
from workloads import CHECKED, SHOWN

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent.parent / "docs" / "performance.md"
HEADING = "| Work | Measured as | Median | Target | CPU seconds | Peak MB |\n" + (
    "| --- | --- | ---: | --- | ---: | ---: |"
)
ESTIMATED_QUESTIONS = 30
SLOWER_THAN_RELEASE = 1.15  # at most


def scc(line, python=sys.executable):
    return [python, "-m", "solver", *line.split()]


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
            return None
        ours, theirs = in_turn([scc(line or work), rival], runs or self.runs)
        ratios = [a.seconds / b.seconds for a, b in zip(ours, theirs)]
        self.row(work, measure, ratios, ours, shown, at_most)
        return ours[0], theirs[0]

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
        for question in workloads.LARGE_MATCHES:
            self.yardsticks(*question, runs=1)
        for policy in workloads.POLICIES:
            self.best_calls(*policy)
        self.review(1000, 2, SHOWN)
        self.review(10_000, None, CHECKED)

    def release(self, python):
        """Our time as a multiple of that of release 1.1.0, whose values must be ours."""
        others = [workloads.ADVICE, *(w for w, *_ in workloads.QUESTIONS + workloads.LARGE_MATCHES)]
        rows = [(work, at_most, SHOWN) for work, at_most in workloads.SINCE_RELEASE]
        rows += [(work, SLOWER_THAN_RELEASE, CHECKED) for work in others]
        for work, at_most, shown in rows:
            line = f"{work} --format json"
            rival = scc(line, python)
            pair = self.against(work, rival, "times release 1.1.0", at_most, shown, line=line)
            if pair and values_in(pair[0]) != values_in(pair[1]):
                sys.exit(f"{work}: the values differ from those of the release.")


def values_in(run):
    moves = (move for position in run.json.get("positions", ()) for move in position["moves"])
    return run.json.get("values"), run.json.get("mean"), [move["value"] for move in moves]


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


def compare_estimates(seed):
    """Set the estimates beside the real times, and sum that up in a sentence."""
    print("\n| Question | Estimate | Seconds |\n| --- | ---: | ---: |")
    start, ratios = min(sample(scc(workloads.ADVICE)).seconds for _ in range(3)), []
    for line, estimate in estimates.questions(ESTIMATED_QUESTIONS, seed):
        run = sample(scc(f"{line} --format json"), statuses=(0, 2))  # a game may have no limit
        seconds = run.seconds - start
        print(f"| `{line}` | {estimate:.1f} | {seconds:.1f} |", flush=True)
        if run.output and (seconds > 1 or estimate > 3):
            ratios.append(estimate / seconds)
    close = sum(1 / 3 <= ratio <= 3 for ratio in ratios)
    return (
        f"Of {ESTIMATED_QUESTIONS} random questions, {len(ratios)} took over a second or were "
        f"estimated at over three. For {close} of those the\nestimate was within a factor of 3. "
        f"It ran from {min(ratios):.2f} to {max(ratios):.2f} times the real time."
    )


def write_page(**parts):
    text = PAGE.read_text(encoding="utf-8")
    for name, part in parts.items():
        start, end = f"<!-- {name} -->\n", f"\n<!-- end of {name} -->"
        text = text[: text.index(start)] + start + part + text[text.index(end) :]
    PAGE.write_text(text, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--only", default="", help="only the work with this text; write no page")
    parser.add_argument("--all", action="store_true", help="also what is not on the page")
    parser.add_argument("--seed", type=int, default=7, help="of the random questions")
    parser.add_argument(
        "--release",
        metavar="PYTHON",
        help="compare with release 1.1.0, as installed for this Python",
    )
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.runs, arguments.only, arguments.all or bool(arguments.only))
    print(HEADING)
    if arguments.release:
        benchmark.release(Path(arguments.release).absolute())
    else:
        benchmark.rivals()
    table = "\n".join(benchmark.shown)
    if arguments.release and not arguments.only:
        write_page(release=table)
    elif not arguments.only:
        tools = f"Python {python_version()} and icepool {version('icepool')}"
        write_page(times=f"{table}\n\nMeasured on {date.today()} with {tools}.")
        if arguments.all:
            print(f"\n{compare_estimates(arguments.seed)}")
    print(f"\nEvery fraction compared was equal. Targets missed: {benchmark.missed}.")


if __name__ == "__main__":
    main()
