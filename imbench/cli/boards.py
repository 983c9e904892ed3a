"""Commands for published leaderboards: publish and verify."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import imbench
from imbench.cli import options as o


def publish(
    folder: o.Folder,
    to: Annotated[Path, Option(metavar="FOLDER", help="The board to create or add to.")],
    plugin: o.Plugin = None,
) -> None:
    """Add a run's results to a board, and build its site."""
    imbench.publish(folder, to=to, plugin=plugin or ())
    print(f"Published. Open {to / 'index.html'}")


def verify(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="A published board.")],
    refit: Annotated[int, Option(metavar="N", help="Also refit a sample of N jobs.")] = 0,
    data: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Trust the board's sources; its paths start from here."),
    ] = None,
    plugin: o.Plugin = None,
) -> None:
    """Recompute a published board from its predictions."""
    verification = imbench.verify(folder, refit=refit, data=data, plugin=plugin or ())
    print(verification)
    raise Exit(0 if verification.ok else 1)
