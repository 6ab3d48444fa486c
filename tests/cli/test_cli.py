"""The command as a process: terminals, pipes, signals and files."""

import errno
import os
import select
import shlex
import signal
import subprocess
import sys
import tomllib
from functools import wraps
from pathlib import Path

import pytest

import solver
from solver.cli.terminal import is_closed_pipe
from tests.games import COMMANDS, slow

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, str(ROOT / "cli.py")]
SLOW_EXAMPLES = {"export", "page", "plot", "simulate"}
unix = pytest.mark.skipif(os.name != "posix", reason="needs a Unix terminal")


def environment(**more):
    kept = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "FORCE_COLOR", "COLUMNS")}
    return kept | {"TERM": "xterm"} | more


def run(line, **variables):
    command = [*COMMAND, *line.split()]
    return subprocess.run(command, capture_output=True, env=environment(**variables))


def on_terminal(line, interrupt_at=None, **variables):
    """The exit status, and all that appears on the terminal."""
    screen, device = os.openpty()
    process = subprocess.Popen(
        [*COMMAND, *line.split()],
        stdout=device,
        stderr=device,
        env=environment(**variables),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    seen = b""
    while (ready := select.select([screen], [], [], 0.05)[0]) or process.poll() is None:
        seen += os.read(screen, 65536) if ready else b""
        if interrupt_at and interrupt_at in seen:
            process.send_signal(signal.SIGINT)
            interrupt_at = None
    os.close(screen)
    os.close(device)
    return process.returncode, seen


def test_version_and_help(scc):
    assert scc("--version").out == f"scc-solve {solver.__version__}\n"
    assert all(name in scc("--help").out for name in COMMANDS)
    assert all(word in scc("help options").out for word in ("Rules", "Position", "Match", "Output"))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_help_fits_a_screen_and_ends_with_its_examples(scc, name):
    lines = scc(f"{name} --help").out.splitlines()
    assert len(lines) <= 45
    assert "Examples:" in lines[-10:]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_fits_forty_columns_with_every_option_whole(scc, name, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    own, command = scc(f"{name} --help").out, COMMANDS[name]
    assert all(f"--{option.name.replace('_', '-')}" in own for option in command.own)
    text = own + scc("help options").out
    assert max(map(len, text.splitlines())) <= 40
    for option in command.options.values():
        if command.uses(option.name) and option is not command.argument:
            assert f"--{option.name.replace('_', '-')}" in text


@pytest.mark.parametrize("name", [slow(n) if n in SLOW_EXAMPLES else n for n in COMMANDS])
def test_the_examples_in_help_run(scc, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "friday.txt").write_text("Ann: 63321 5421 66\nBob: bust\n")
    for page in "rules.md", "strategy.md":
        (tmp_path / page).write_text("A page.\n")
    for example in COMMANDS[name].examples[: 1 if name == "export" else None]:
        assert scc(f"{name} {example}").status == 0, example


@pytest.mark.slow
def test_shell_completion():
    def completions(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(len(line.split()) - 1)}
        return run("", _SCC_SOLVE_COMPLETE="complete_bash", **words).stdout.decode().split()

    assert completions("scc-solve ad") == ["advise"]
    assert completions("scc-solve odds --variant shi") == ["shifting-cargo"]


@pytest.mark.slow
def test_help_loads_no_heavy_library():
    loaded = run("help", PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    assert "solver.guide.games" in loaded
    assert not any(name in loaded for name in ("numpy", "sympy", "networkx", "matplotlib"))


def test_advice_loads_no_heavy_library():
    loaded = run("advise --cargo 6 -r 1 --to-beat 9", PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    assert "solver.engine.round" in loaded
    assert not any(name in loaded for name in ("numpy", "sympy", "networkx", "matplotlib"))


@pytest.mark.slow
def test_a_console_that_is_not_utf8():
    done = run("odds", PYTHONIOENCODING="ascii")
    assert done.returncode == 0 and b"####" in done.stdout and b"?" not in done.stdout
    assert b"\x1b" not in done.stdout
    assert b"Traceback" not in run("odds --reroll \u00e9", PYTHONIOENCODING="ascii").stderr


@pytest.mark.slow
@unix
@pytest.mark.parametrize(
    "line",
    [
        "odds",
        "table --dice 8 --reroll any --format json",
        "help",
        "odds --help",
        "--version",
        "play",
    ],
)
def test_a_closed_pipe_is_quiet(line):
    source, sink = os.pipe()
    os.close(source)
    done = subprocess.run(
        [*COMMAND, *line.split()], stdin=subprocess.DEVNULL, stdout=sink, stderr=subprocess.PIPE
    )
    os.close(sink)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.slow
@unix
def test_colour_on_a_terminal_unless_refused():
    assert b"\x1b[1m" in on_terminal("advise --cargo 6 -r 1")[1]
    assert b"\x1b" not in on_terminal("advise --cargo 6 -r 1", NO_COLOR="1")[1]


@pytest.mark.slow
@unix
def test_long_work_shows_progress_and_ends_quietly_on_ctrl_c():
    status, seen = on_terminal("match --players 5 --first-to 12 --unlimited", b"Solving")
    assert status == 130 and b"Traceback" not in seen and b"Match chance" not in seen


def test_output_goes_to_the_file_alone(scc, tmp_path):
    path = tmp_path / "odds.md"
    assert scc("odds --format markdown --output", path) == (0, "", "")
    assert path.read_text() == scc("odds --format markdown").out


@pytest.mark.parametrize(
    ("command", "suffix", "format"),
    [
        ("odds", "md", "markdown"),
        ("odds", "TEX", "latex"),
        ("odds", "txt", "text"),
        ("odds", "csv", "csv"),
        ("graph", "graphml", "graphml"),
        ("graph", "mmd", "mermaid"),
    ],
)
def test_a_suffix_names_the_format(scc, tmp_path, command, suffix, format):
    path, expected = tmp_path / f"answer.{suffix}", scc(f"{command} --format {format}").out
    assert scc(f"{command} --output", path) == (0, "", "")
    assert path.read_text(encoding="utf-8") == expected == scc(f"{command} --format {suffix}").out


def test_a_format_overrides_the_suffix(scc, tmp_path):
    scc("odds --format json --output", tmp_path / "odds.md")
    assert (tmp_path / "odds.md").read_text() == scc("odds --format json").out


@unix
@pytest.mark.parametrize("name", ["x" * 300, "circle", "dangling"])
def test_a_file_that_cannot_be_written_is_refused_before_solving(scc, tmp_path, monkeypatch, name):
    (tmp_path / "circle").symlink_to("circle")
    (tmp_path / "dangling").symlink_to("no/such/file")
    monkeypatch.setattr(solver, "odds", wraps(solver.odds)(lambda **_: pytest.fail("solved")))
    status, out, err = scc("odds --output", tmp_path / name)
    assert (status, out) == (2, "") and "cannot be written" in err


def test_a_failed_write_keeps_the_old_file_and_prints_the_answer(scc, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "odds.csv"
    path.write_text("old")
    assert scc("odds --rolls 0 --output", path).status == 2
    monkeypatch.setattr(Path, "replace", full)
    status, out, err = scc("odds --output", path)
    assert (status, out) == (2, scc("odds --format csv").out) and "No space" in err
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.slow
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("line", "status", "answered"),
    [
        ("odds --repeats 3 2>/dev/full", 0, True),
        ("odds --repeats 3 2>&-", 0, True),
        ("odds >/dev/full", 2, True),
        ("odds --no-such-option 2>/dev/full", 2, False),
        ("--help >/dev/full", 2, False),
        ("--version >/dev/full", 2, False),
    ],
)
def test_a_full_or_closed_stream_loses_no_answer(line, status, answered):
    done = subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, capture_output=True)
    seen = done.stdout + done.stderr
    assert (done.returncode, b"4.0846" in seen) == (status, answered)
    assert b"Traceback" not in seen and b"Exception" not in seen


@pytest.mark.slow
def test_the_command_runs_beside_another_package_named_cli(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    assert project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"] == ["solver"]
    module, _, function = project["project"]["scripts"]["scc-solve"].partition(":")
    (tmp_path / "cli.py").write_text("raise SystemExit('another cli')")
    line = "advise --cargo 6 -r 1"
    for way in ["-m", "solver"], ["-c", f"from {module} import {function}; {function}()"]:
        done = subprocess.run(
            [sys.executable, *way, *line.split()],
            capture_output=True,
            cwd=tmp_path,
            env=environment(PYTHONPATH=os.pathsep.join([str(tmp_path), str(ROOT)])),
        )
        assert (done.returncode, done.stdout) == (0, run(line).stdout)


@pytest.mark.slow
def test_ctrl_c_while_loading_is_quiet(tmp_path):
    (tmp_path / "typer.py").write_text("raise KeyboardInterrupt")
    done = run("odds", PYTHONPATH=str(tmp_path))
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.slow
@pytest.mark.parametrize("format", ["csv", "latex", "markdown"])
def test_a_file_format_is_utf8_in_any_locale(scc, tmp_path, format):
    (tmp_path / "r.txt").write_text("Jos\u00e9: 65411 23\nAnn: 9\n", encoding="utf-8")
    line = f"review {tmp_path / 'r.txt'} --format {format}"
    assert "Jos\u00e9".encode() in run(line, PYTHONIOENCODING="cp1252").stdout


@pytest.mark.slow
@unix
@pytest.mark.parametrize("way", ["/dev/stdout >>log", "/dev/fd/3 3>>log", "log >>log"])
def test_a_file_that_the_shell_appends_to_keeps_its_lines(scc, tmp_path, way):
    (tmp_path / "log").write_text("earlier\n")
    subprocess.run(
        f"{shlex.join(COMMAND)} odds --format csv --output {way}", shell=True, cwd=tmp_path
    )
    assert (tmp_path / "log").read_text() == "earlier\n" + scc("odds --format csv").out
    assert [file.name for file in tmp_path.iterdir()] == ["log"]


def test_a_closed_pipe_on_windows_is_an_invalid_argument(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        closed = [is_closed_pipe(OSError(code, "")) for code in (errno.EINVAL, errno.ENOSPC)]
    assert closed == [True, False]
