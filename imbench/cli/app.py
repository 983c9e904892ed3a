"""The `imbench` command. Commands import what they need when they run, so that help is quick."""

import logging
import signal
import sys

import typer

from imbench.cli import boards, listing, plugins, results, runs
from imbench.errors import InputError

app = typer.Typer(
    help="Fair, tuned and verifiable leaderboards for imbalanced classification.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(runs.run)
app.command()(runs.compare)
app.command()(runs.inspect)
app.command()(results.leaderboard)
app.command()(results.export)
app.command()(results.failures)
app.command()(boards.publish)
app.command()(boards.verify)
app.command("list")(listing.list_items)
app.command()(plugins.new_plugin)
app.command()(plugins.check)


def main() -> None:
    messages = logging.StreamHandler()
    messages.setFormatter(logging.Formatter("Warning: %(message)s"))
    logging.getLogger("imbench").addHandler(messages)
    # A batch system's SIGTERM ends a run as cleanly as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="imbench")
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
