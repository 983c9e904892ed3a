"""The templates, and the style sheet and script that every page shares."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from imbench.evaluation.outcome import VARIANTS
from imbench.ranking.subsets import imbalance_ratio
from imbench.ranking.wording import counted
from imbench.report.site import formats
from imbench.report.site.details import training_change

FILTERS = (
    *(formats.number, formats.score, formats.thousands, formats.metric_label, formats.shortened),
    *(formats.signed, counted, imbalance_ratio, training_change),
)
# Joined in this order, because a page opened from disk cannot load modules.
SCRIPTS = (
    *("data", "statistics", "ranking", "evidence", "effects", "text", "elements", "tables"),
    *("charts", "controls", "standings", "pair", "gains", "board", "method", "dataset", "start"),
)
STYLES = ("page", "tables", "charts")
INDENTATION = re.compile(r"^ +", re.MULTILINE)


class _UnindentingLoader(PackageLoader):
    """Templates are indented for their readers; hundreds of pages need not be."""

    def get_source(self, environment: Environment, template: str) -> Any:
        source, *rest = super().get_source(environment, template)
        return INDENTATION.sub("", source.replace("\r\n", "\n")), *rest


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=_UnindentingLoader("imbench.report.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.filters |= {function.__name__: function for function in FILTERS}
    environment.globals |= {"VARIANTS": VARIANTS}
    return environment


def page(template: str, path: str, **context: Any) -> dict[str, str]:
    """The page at this path; its template links to other files through ``root``."""
    root = "../" * path.count("/")
    return {path: _environment().get_template(template).render(root=root, **context) + "\n"}


def assets() -> dict[str, str]:
    return {
        "assets/site.css": _joined([f"styles/{name}.css" for name in STYLES]),
        "assets/site.js": _joined([f"scripts/{name}.js" for name in SCRIPTS]),
    }


def _joined(paths: list[str]) -> str:
    static = files("imbench.report.site") / "static"
    return "\n".join(static.joinpath(path).read_text(encoding="utf-8") for path in paths)
