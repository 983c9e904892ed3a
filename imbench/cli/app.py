"""The `imbench` command. Commands import what they need when they run, so that help is quick."""

import io
import logging
import signal
import sys
import warnings
from collections import Counter
from functools import partial
from importlib import metadata
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from imbench.cli import plugins, results, runs, scoring
from imbench.errors import InputError
from imbench.escaping import printable


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """An option that takes one value would otherwise keep its last in silence."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple and not getattr(option, "is_flag", False):
                ctx.fail(f"{option.opts[0]} is given {times} times, but takes one value.")
        return super().parse_args(ctx, args)


app = typer.Typer(
    help="Fair, tuned and verifiable leaderboards for imbalanced classification.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
command = partial(app.command, cls=_Command)
command()(runs.run)
command()(runs.compare)
command()(scoring.fit)
command()(scoring.predict)
command()(scoring.evaluate)
command()(scoring.scorecard)
command()(runs.inspect)
command()(results.leaderboard)
command()(results.export)
command()(results.failures)
command()(results.paper)
command()(results.publish)
command()(results.verify)
command("list")(plugins.list_items)
command()(plugins.new_plugin)
command()(plugins.check)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"imbench {metadata.version('imbench')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


class _Warnings(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"Warning: {printable(record.getMessage())}"


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # As on stderr, a letter that the terminal lacks is escaped and does not end the command.
        sys.stdout.reconfigure(errors="backslashreplace")
    messages = logging.StreamHandler()
    messages.setFormatter(_Warnings())
    logging.getLogger("imbench").addHandler(messages)
    warnings.showwarning = lambda message, *_, **__: logging.getLogger("imbench").warning(
        "%s", message
    )
    # A batch system's SIGTERM ends a run as cleanly as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="imbench")
    except (InputError, OSError) as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
