"""steady.py SOURCE COPY: copies a Python bot so that its instruction counts depend only on its code.

The copy has no comments, which cost time to read. Nor does it collect cycles of garbage, as any change to
a bot moves each collection to another turn.
"""

import ast
import sys
from pathlib import Path


def must_come_first(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


def main(source: str, copy: str) -> None:
    tree = ast.parse(Path(source).read_bytes())
    place = max((i + 1 for i, statement in enumerate(tree.body) if must_come_first(statement)), default=0)
    tree.body[place:place] = ast.parse("__import__('gc').disable()").body
    Path(copy).write_text(ast.unparse(tree), encoding="utf-8")


main(*sys.argv[1:])
