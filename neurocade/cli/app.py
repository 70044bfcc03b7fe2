"""The `neurocade` command, and the one place where errors become messages."""

import io
import os
import sys
import threading
from collections.abc import Sequence
from typing import Annotated

import typer

from neurocade import __version__
from neurocade.cli.commands import agents, bench, check, evaluate, play, review, serve, train
from neurocade.cli.options import Assignments, ConfigFile, read_config
from neurocade.cli.terminal import note, program, say
from neurocade.game.core.errors import NeurocadeError
from neurocade.game.games import GAMES

BAD_INPUT, INTERRUPTED = 2, 130  # exit statuses
EXIT_SECONDS = 1.0

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(play.play)
app.command("eval")(evaluate.evaluate)
app.command()(evaluate.tournament)
app.command()(serve.serve)
app.command()(train.train)
app.command()(agents.express)
app.command("import")(agents.import_model)
app.command()(agents.export)
app.command()(agents.agents)
app.command()(check.levels)
app.command()(check.check)
app.command()(play.replay)
app.command()(review.review)
app.command()(train.plot)
app.command()(evaluate.compare)
app.command()(bench.bench)


@app.callback(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
def menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    config_file: ConfigFile = None,
    assignments: Assignments = None,
) -> None:
    """Pac-Man and Snake, with an AI that can take the controls. No command opens the menu."""
    if version:
        say(f"neurocade {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from neurocade.cli.play import open_window

        open_window(read_config(config_file, assignments))
    elif config_file or assignments:
        raise NeurocadeError(f"Put --config and --set after '{context.invoked_subcommand}'.")


def _exit_soon(status: int) -> None:
    """Python waits for its threads before it exits, and one that is compiling cannot be stopped."""
    timer = threading.Timer(EXIT_SECONDS, os._exit, [status])
    timer.daemon = True
    timer.start()


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # its greeting would spoil JSON
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as standard error does
    try:
        status = int(app(arguments, standalone_mode=False) or 0)
        if status == INTERRUPTED and arguments is None:
            _exit_soon(status)
        return status
    except NeurocadeError as error:
        note(str(error))
    except typer.TyperException as error:
        words = error.format_message().split()
        if words[:1] == ["Missing"] and words[-1] in ("'GAME'.", "'--game'."):
            words.append(f"Choose from: {', '.join(GAMES)}")
        note(" ".join(words))
        context = getattr(error, "ctx", None)
        command = f" {context.info_name}" if context and context.parent else ""
        note(f"See: {program()}{command} --help")
    except OSError as error:
        note(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except MemoryError:
        note("There is not enough memory. Lower the sizes in the settings, such as `replay`.")
    return BAD_INPUT
