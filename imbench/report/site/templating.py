"""The templates, and the script that carries a board's other views."""

import json
import math
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from imbench.evaluation.outcome import VARIANTS
from imbench.ranking.significance import ALPHA
from imbench.ranking.wording import listed
from imbench.report.site import formats
from imbench.report.site.addresses import within_suite
from imbench.report.site.curves import curve_path
from imbench.report.site.figures import label

FILTERS = (
    *(formats.number, formats.score, formats.short_score, formats.signed, formats.percent),
    *(formats.significant, formats.p_value, formats.p_relation, formats.rank, formats.imbalance),
    *(formats.breakable, curve_path, label, listed, within_suite),
)
# Escaping keeps users' text from ever matching these.
OPTIONAL_END_TAGS = re.compile(r"</t[dhr]>")
SIMPLE_ATTRIBUTE = re.compile(r'="([\w./~+-]+)"(?=[ >])')
BREAK_BETWEEN_TAGS = re.compile(r">\n<")
INDENTATION = re.compile(r"^ +", re.MULTILINE)


class _UnindentingLoader(PackageLoader):
    """Templates are indented for their readers; thousands of table rows need not be."""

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
    environment.tests["known"] = lambda value: not math.isnan(value)
    environment.globals |= {"ALPHA": ALPHA, "VARIANTS": VARIANTS}
    return environment


def page(template: str, path: str, **context: Any) -> dict[str, str]:
    """The page at this path; its template links to other files through ``root``."""
    root = "../" * path.count("/")
    return {path: _environment().get_template(template).render(root=root, **context) + "\n"}


def parts(template: str, **context: Any) -> dict[str, str]:
    """Each block of a template, rendered on its own."""
    loaded = _environment().get_template(template)
    shared = loaded.new_context(context)
    return {name: "".join(block(shared)) for name, block in sorted(loaded.blocks.items())}


def views_script(views: Mapping[str, Mapping[str, Mapping[str, str]]]) -> str:
    """A script, not JSON, because browsers let a page opened from disk load nothing else."""
    compact = {
        metric: {
            variant: {name: _minified(html) for name, html in blocks.items()}
            for variant, blocks in by_variant.items()
        }
        for metric, by_variant in views.items()
    }
    return f"window.imbenchViews = {json.dumps(compact, ensure_ascii=False, indent=0)};\n"


def _minified(html: str) -> str:
    html = OPTIONAL_END_TAGS.sub("", BREAK_BETWEEN_TAGS.sub("><", html.strip()))
    return SIMPLE_ATTRIBUTE.sub(r"=\1", html).replace('"', "'")
