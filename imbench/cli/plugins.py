"""Commands about plugins: list, new-plugin and check."""

import json
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Exit, Option

import imbench
from imbench.cli import options as o


def new_plugin(
    name: Annotated[str, Argument(metavar="NAME", help="The method's name.")],
    kind: Annotated[
        Literal["classifier", "sampler", "network"], Option(help="What to start from.")
    ] = "classifier",
) -> None:
    """Write an installable plugin package with an example classifier, sampler or torch network."""
    from imbench.authoring import scaffold

    folder = scaffold.new_plugin(name, kind=kind)
    print(f"Wrote {folder}. Next:\n  pip install -e ./{folder}\n  imbench check {name}")


def check(
    method: Annotated[
        str, Argument(metavar="METHOD", help="A method, a sampler, or SAMPLER+METHOD.")
    ],
    plugin: o.Plugin = None,
) -> None:
    """Test a method or a sampler for the mistakes that would spoil a long run."""
    report = imbench.check(method, plugin=plugin or ())
    print(report)
    raise Exit(0 if report.ok else 1)


if TYPE_CHECKING:
    from imbench.registry.discovery import Registry

Kind = Literal["methods", "samplers", "datasets", "suites", "metrics"]
SHOWN = (
    *("name", "description", "citation", "encoding", "greater_is_better", "family", "standing"),
    *("multiclass", "sample_weight", "requires", "base", "remedy"),
)


def list_items(
    kind: Annotated[Kind, Argument(help="What to list.")],
    format: o.TableOrJson = "table",
    plugin: o.Plugin = None,
) -> None:
    """List methods, samplers, datasets, suites or metrics."""
    from imbench.cli.terminal import print_items
    from imbench.registry.discovery import Registry

    items = sorted(_items(kind, Registry(plugin or ())), key=lambda item: item["name"])
    if format == "json":
        print(json.dumps(items, indent=2))
    else:
        print_items(items)


def _items(kind: Kind, registry: "Registry") -> list[dict[str, Any]]:
    if kind == "datasets":
        return [
            {"name": f"{source.name}:{reference}", "description": description}
            for source in registry.sources.values()
            for reference, description in source.datasets.items()
        ]
    return [_item(record) for record in getattr(registry, kind).values()]


def _item(record: Any) -> dict[str, Any]:
    from imbench.registry.contender import why_unavailable

    item = {field: getattr(record, field) for field in SHOWN if hasattr(record, field)}
    return item | {"unavailable": why_unavailable([record])} if "requires" in item else item
