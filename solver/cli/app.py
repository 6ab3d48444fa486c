"""The `scc-solve` command. Each command asks one question and writes one document."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from inspect import Parameter, Signature
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

import solver
from solver.cli import terminal
from solver.cli.commands import NAMES, load
from solver.cli.progress import progress
from solver.options.catalog import ALIASES, dashed, keyword
from solver.options.command import Command
from solver.options.given import only_value
from solver.options.output import format_of_file, read_output
from solver.options.rules_file import read_rules_file
from solver.output.files import check_writable
from solver.output.formats import file_content
from solver.output.notation import Notation
from solver.output.writers.text import screen_width

_OWN_OPTIONS = ("--help", "--version", "--install-completion", "--show-completion")


def answer(name: str, arguments: dict[str, Any]) -> int:
    """Ask a command's question and write the answer. The result is the exit status."""
    command = load(name)
    if "rules" in arguments:  # read once, for it may be a pipe
        arguments["rules"] = read_rules_file(arguments["rules"], "unlimited" in arguments)
    output = read_output(command.output, arguments)
    _check_files(name, arguments)
    if output.path is not None:
        check_writable(output.path)
    for option in command.output:
        arguments.pop(option.name, None)
    if "format" not in arguments and (format := format_of_file(output.path, command.own)):
        arguments["format"] = format
    notation = Notation(output.digits, output.exact)
    for_programs = output.format != "text" and output.path is None
    with terminal.dialogue(for_programs) if command.is_interactive else progress():
        result: solver.Result = getattr(solver, name)(**arguments)
        document = result.document().with_citation() if output.cite else result.document()
        on_screen = output.format == "text" and output.path is None
        content = None if on_screen else file_content(document, output.format, notation)
    for note in (*result.notes, *output.notes):
        terminal.remark(f"Note: {note}")
    terminal.deliver(document, notation, content, output.path)
    return int(result.failed())


def _check_files(name: str, arguments: dict[str, Any]) -> None:
    if name == "plot" and "output" not in arguments:  # Python can show a picture without one
        raise solver.QuestionError("plot needs a file. Add --output odds.png, or a .svg or .pdf.")
    paths = [arguments[each] for each in ("record", "output") if each in arguments]
    if len(paths) == 2 and len(set(map(os.path.realpath, paths))) == 1:
        raise solver.QuestionError(
            f"--output {paths[1]}: that would replace the record. Try another."
        )


def _callback(command: Command) -> Callable[..., None]:
    """A function with the command's options as its parameters, for typer to read."""
    options = command.options | {option.name: option for option in command.output}
    options |= {alias: options[name].called(alias) for alias, name in ALIASES.items()}
    keywords = {key.lstrip("-"): key for key in options}  # by the name of the parameter

    def callback(**typed: Any) -> None:
        try:
            pairs = ((keywords[k], v) for k, v in typed.items() if v not in (None, []))
            given = {key: only_value(options[key], value) for key, value in pairs}
            status = answer(command.name, given)
        except solver.QuestionError as error:
            terminal.remark(f"Error: {error}")
            status = 2
        except MemoryError:
            terminal.remark(
                "Error: this question needs more memory than there is. Ask a smaller one."
            )
            status = 2
        raise typer.Exit(status)

    parameters = list(_parameters(command))
    callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    callback.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return callback


def _parameters(command: Command) -> Iterator[Parameter]:
    """Values stay text here: `solver.options` reads them, for the Python API too."""
    for option in (*command.options.values(), *command.output):
        flag, complete = dashed(option.name), _completer(option.choices) if option.choices else None
        if option is command.argument:
            info = typer.Argument(None, metavar=option.metavar, autocompletion=complete)
        elif option.name == "on_table":
            continue
        else:
            flags = f"{flag}/--no-{flag[2:]}" if option.negatable else flag
            hidden = not command.uses(option.name) and option not in command.output
            info = typer.Option(
                None, flags, help=option.help, hidden=hidden, autocompletion=complete
            )
        kind = list[str] if option.metavar else bool
        yield Parameter(option.name, Parameter.KEYWORD_ONLY, default=info, annotation=kind | None)
        for other in option.also:  # a parameter of its own, so that messages can quote it
            info = typer.Option(None, other, help=option.help, autocompletion=complete)
            name = keyword(other).lstrip("-")
            yield Parameter(name, Parameter.KEYWORD_ONLY, default=info, annotation=kind | None)


def _completer(choices: tuple[str, ...]) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        return [choice for choice in choices if choice.startswith(incomplete)]

    return complete


class _Command(TyperCommand):
    def get_help(self, ctx: object) -> str:
        return _help(self.name)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except Exception as error:  # typer does not export the class of this one
            if not hasattr(error, "possibilities"):
                raise
            from solver.cli.help import no_such_option

            flags = (flag for p in self.params for flag in (*p.opts, *p.secondary_opts))
            _refuse(no_such_option(vars(error)["option_name"], str(self.name), flags))


class _Program(TyperGroup):
    def get_help(self, ctx: object) -> str:
        return _help(None)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Answer the first words that are no command: `help`, `rules`, `65422`."""
        first = args[0].lower() if args else "--help"
        is_own = first in ("-h", "--") or first.startswith(_OWN_OPTIONS)
        if ctx.resilient_parsing or is_own:
            return super().parse_args(ctx, args)
        if first in NAMES and (args[1:] != ["help"] or first == "export"):  # a folder's name
            return super().parse_args(ctx, [first, *args[1:]])
        from solver.cli.help import asked_help, no_such_command

        _print_version(first in ("version", "-v"))
        typer.echo(asked_help(args, _width()) or _refuse(no_such_command(args)), nl=False)
        raise typer.Exit


def _refuse(message: str) -> NoReturn:
    terminal.remark(f"Error: {message}")
    raise typer.Exit(2)


def _width() -> int:
    return min(screen_width() or 80, 100)


def _help(name: str | None) -> str:
    """Typer's own help cuts the names of options short to fit its columns."""
    from solver.cli.help import help_text

    return help_text(name, _width()).rstrip()


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"scc-solve {solver.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    """Exact advice and odds for the dice game Ship, Captain, Crew (6-5-4)."""


def build_app(only: str | None = None) -> typer.Typer:
    """The typer app. Declaring every command takes longer than advice, so a run declares `only`."""
    app = typer.Typer(
        cls=_Program,
        no_args_is_help=True,
        rich_markup_mode=None,
        add_completion=only is None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback()(_root)
    for command in map(load, [only] if only else NAMES):
        app.command(command.name, cls=_Command, help=command.summary)(_callback(command))
    return app


def main() -> None:
    terminal.guard_streams()
    # The arrays are small, and a pool of threads only slows numpy's start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # a match makes millions of tuples, and no garbage in cycles
    gc.freeze()  # nor are the modules garbage, and searching them would slow the exit
    first = sys.argv[1] if len(sys.argv) > 1 else None
    try:
        build_app(first if first in NAMES else None)(prog_name="scc-solve")
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        terminal.remark(f"Error: {error.strerror}.")
        terminal.drop_output()
        sys.exit(2)
