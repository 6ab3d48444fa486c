"""The `scc-solve` command. Each command asks one question and writes one document."""

import gc
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from inspect import Parameter, Signature
from typing import Any, NamedTuple

import typer
from typer.core import TyperCommand, TyperGroup
from typer.main import get_command

import solver
from solver.cli import terminal
from solver.cli.commands import NAMES, load
from solver.cli.watch import watching
from solver.errors import QuestionError
from solver.options.catalog import Option, dashed, keyword
from solver.options.command import Command
from solver.options.given import check_files_differ, only_value
from solver.options.large_match import answering, audience_of
from solver.options.output import Output, format_of_file, read_output
from solver.options.rules_file import read_rules_file
from solver.options.values import shown
from solver.output.document import Document, say
from solver.output.files import check_writable
from solver.output.formats import file_content
from solver.output.notation import Notation

_FOR_TYPER = ("--install-completion", "--show-completion")
_RULES_VARIABLE = "SCC_SOLVE_RULES"


class Answer(NamedTuple):
    """A result that is ready to be written. `content` is what its file would hold."""

    result: "solver.Result"
    document: Document
    output: Output

    @property
    def notation(self) -> Notation:
        return self.result.notation(self.output)

    @property
    def content(self) -> str | bytes:
        return file_content(self.document, self.output.format, self.notation)

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.result.notes, *self.output.notes)


def ask(command: Command, typed: Mapping[str, object]) -> Answer:
    """Ask a command's question, with the Output options among its arguments."""
    arguments = dict(typed)
    if isinstance(path := arguments.get("rules"), str):  # read once, for it may be a pipe
        arguments["rules"] = read_rules_file(path, "unlimited" in arguments)
    output = read_output(command.output, arguments)
    check_files_differ(arguments)
    if output.path is not None:
        check_writable(output.path)
    for option in command.output:
        arguments.pop(option.name, None)
    if "format" not in arguments and (format := format_of_file(output.path, command.own)):
        arguments["format"] = format
    for_programs = (output.format != "text" or output.pick is not None) and output.path is None
    # If standard output is for a program, `play` talks to the player on standard error.
    talk = sys.stderr if for_programs and command.is_interactive else sys.stdout
    with redirect_stdout(talk), answering(audience_of(command.name, output)):
        result: solver.Result = getattr(solver, command.name)(**arguments)
    if output.pick is not None:
        from solver.answers.pick import picked

        figure = picked(result, output.pick, result.notation(output))
        return Answer(result, Document([figure], result, list), output)
    document = result.document()
    return Answer(result, document.with_citation() if output.cite else document, output)


def _answer(command: Command, arguments: dict[str, object]) -> int:
    """Ask a command's question and write the answer. The result is the exit status."""
    if command.name == "plot" and "output" not in arguments:  # Python can show one without a file
        raise QuestionError("plot needs a file. Add --output odds.png, or a .svg or .pdf.")
    source = _rules_from_variable(command, arguments)
    with watching(command.is_interactive, unlimited="unlimited" in arguments):
        answer = ask(command, arguments)
        output, document = answer.output, answer.document
        on_screen = output.format == "text" and output.path is None
        content = None if on_screen else answer.content
    notes = list(output.notes if command.is_interactive else answer.notes)  # play has said its own
    if source and on_screen and not document.cited and output.pick is None:
        document = document.ending_with(say(source, tone="quiet"))
    elif source:
        notes.insert(0, source)
    for note in notes:
        terminal.remark(f"Note: {note}")
    terminal.deliver(document, answer.notation, content, output.path)
    return int(answer.result.failed())


def _rules_from_variable(command: Command, arguments: dict[str, object]) -> str:
    """Add the rules file that the environment names, if any. The result is a sentence on that."""
    path = os.environ.get(_RULES_VARIABLE)
    if not path or "rules" in arguments or not command.uses("rules"):
        return ""
    try:
        arguments["rules"] = read_rules_file(path, "unlimited" in arguments)
    except QuestionError as error:
        raise QuestionError(f"{error} {_RULES_VARIABLE} names this file.") from None
    return f"The rules are from {shown(path)}, which {_RULES_VARIABLE} names."


def parsed(name: str, words: list[str]) -> dict[str, object]:
    """The arguments that some words give a command, which is not run."""
    app = typer.Typer(add_completion=False, context_settings={"help_option_names": []})
    app.command(name, cls=_Command, add_help_option=False)(_callback(load(name)))
    try:
        context = get_command(app).make_context(name, words)
    except Exception as error:  # typer does not export the class of a usage error
        if not hasattr(error, "format_message"):
            raise
        raise QuestionError(error.format_message()) from None
    return _arguments(load(name), context.params)


def _spellings(command: Command) -> dict[str, Option]:
    """A command's options under each of their spellings, so that messages quote the typed one."""
    return {
        key: option.called(key)
        for option in (*command.options.values(), *command.output)
        if option is command.argument or not option.label
        for key in (option.name, *map(keyword, option.also))
    }


def _arguments(command: Command, params: Mapping[str, Any]) -> dict[str, object]:
    """The options that typer has found."""
    return {
        key: only_value(option, typed)
        for key, option in _spellings(command).items()
        if (typed := params[key.lstrip("-")]) not in (None, [], ())
    }


def _callback(command: Command) -> Callable[..., None]:
    """A function with the command's options as its parameters, for typer to read."""

    def callback(**params: Any) -> None:
        raise typer.Exit(_answer(command, _arguments(command, params)))

    parameters = [_parameter(command, *spelling) for spelling in _spellings(command).items()]
    callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    callback.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return callback


def _parameter(command: Command, key: str, option: Option) -> Parameter:
    """Values stay text here: `solver.options` reads them, for the Python API too."""
    flag, complete = dashed(key), (lambda: list(option.choices)) if option.choices else None
    if option is command.argument:
        info = typer.Argument(None, metavar=option.metavar, autocompletion=complete)
    else:
        flags = f"{flag}/--no-{flag[2:]}" if option.negatable else flag
        hidden = not command.uses(option.name) and option not in command.output
        info = typer.Option(None, flags, help=option.help, hidden=hidden, autocompletion=complete)
    kind = list[str] if option.metavar else bool
    return Parameter(key.lstrip("-"), Parameter.KEYWORD_ONLY, default=info, annotation=kind | None)


class _Command(TyperCommand):
    def get_help(self, ctx: object) -> str:
        """Typer's own help cuts the names of options short to fit its columns."""
        from solver.cli.help import help_text

        return help_text(self.name)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except Exception as error:  # typer does not export the class of this one
            if not hasattr(error, "possibilities"):
                raise
            from solver.cli.help import no_such_option

            flags = (flag for p in self.params for flag in (*p.opts, *p.secondary_opts))
            flag = vars(error)["option_name"]
            raise QuestionError(no_such_option(flag, str(self.name), flags)) from None


class _Program(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with _ending_politely():
            return super().invoke(ctx)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Answer the first words that are no command: `help`, `rules`, `65422`."""
        first = args[0].lower() if args else "help"
        with _ending_politely():
            if ctx.resilient_parsing or first in NAMES or first.startswith(_FOR_TYPER):
                return super().parse_args(ctx, [*map(str.lower, args[:1]), *args[1:]])
            from solver.cli.help import asked_help

            typer.echo(asked_help(args))
            raise typer.Exit


@contextmanager
def _ending_politely() -> Iterator[None]:
    """Turn a failure into one line and status 2. A closed pipe is no failure."""
    try:
        yield
        return
    except QuestionError as error:
        message = str(error)
    except MemoryError:
        message = "this question needs more memory than there is. Ask a smaller one."
    except OSError as error:
        terminal.drop(sys.stdout)
        if terminal.is_closed_pipe(error):
            raise typer.Exit from None
        message = f"{error.strerror}."
    terminal.remark(f"Error: {message}")
    raise typer.Exit(2)


def build_app(only: str | None = None) -> typer.Typer:
    """The typer app. Declaring every command takes longer than advice, so a run declares `only`."""
    app = typer.Typer(
        cls=_Program,
        callback=lambda: None,  # with one command too, its name comes first
        rich_markup_mode=None,
        add_completion=only is None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    for command in map(load, [only] if only else NAMES):
        app.command(command.name, cls=_Command, help=command.summary)(_callback(command))
    return app


def run() -> None:
    terminal.guard_streams()
    # The arrays are small, and a pool of threads only slows numpy's start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.pop("MPLBACKEND", None)  # a notebook's may not be installed, and files need none
    gc.set_threshold(100_000)  # a match makes millions of tuples, and no garbage in cycles
    gc.freeze()  # nor are the modules garbage, and searching them would slow the exit
    first = sys.argv[1] if len(sys.argv) > 1 else None
    build_app(first if first in NAMES else None)(prog_name="scc-solve")
