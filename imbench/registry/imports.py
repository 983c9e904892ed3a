"""What a source file imports, read without running it."""

import ast
from collections.abc import Iterator


def top_level(module: str) -> str:
    return module.partition(".")[0]


def imported_packages(source: bytes) -> Iterator[str]:
    """The top-level names of its absolute imports, those inside functions included."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (top_level(alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield top_level(node.module)
