"""Arguments and options that several commands share. Flags are named like the API's options."""

from collections.abc import Callable
from dataclasses import Field, fields
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any, Literal, get_origin

from typer import Argument, Option

from imbench.options import Options, with_parameters

Command = Callable[..., None]
Folder = Annotated[Path, Argument(metavar="DIR", help="The results folder of a run.")]
File = Annotated[str, Argument(metavar="FILE", help="A table, or a name such as offline:yeast4.")]
Plugin = Annotated[list[Path] | None, Option(metavar="FILE.py", help="A plugin file; repeatable.")]
TableOrJson = Annotated[Literal["table", "json"], Option(help="How to print it.")]


def flags(kind: type[Options]) -> Callable[[Command], Command]:
    """Offer these options as flags on a command, which receives them as keyword arguments."""

    def extend(command: Command) -> Command:
        added = [_flag(each) for each in fields(kind) if each.metadata["flag"]]
        command.__annotations__.update({flag.name: flag.annotation for flag in added})
        return with_parameters(command, added)

    return extend


def _flag(option: Field[Any]) -> Parameter:
    kind, metavar, help = (option.metadata[key] for key in ("flag", "metavar", "help"))
    help += " Repeatable." if get_origin(kind) is list else ""
    help += f"  [default: {option.default}]" if option.default else ""
    flag = Option(metavar, help=help) if kind is bool else Option(metavar=metavar, help=help)
    annotation: Any = Annotated[kind | None, flag]
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
