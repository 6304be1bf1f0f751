"""Makes a Python bot count how often each block of its code runs, for `stress --guided`."""
import ast
import builtins
import mmap

# A name with two underscores at each end is the same inside a class.
COUNT = "__cgrig_count__"


class Tracer(ast.NodeTransformer):
    """A block is a list of statements, or an expression that only some paths evaluate."""

    def __init__(self, counters: int) -> None:
        self.counters = counters
        self.blocks = 0

    def count(self, place: ast.AST) -> ast.expr:
        self.blocks += 1
        block = ast.Constant(self.blocks % self.counters)
        return ast.copy_location(ast.Call(ast.Name(COUNT, ast.Load()), [block], []), place)

    def counted(self, value: ast.expr) -> ast.expr:
        """Counting gives None, so this has the value's own value."""
        return ast.copy_location(ast.BoolOp(ast.Or(), [self.count(value), value]), value)

    def add_to_block(self, block: list[ast.stmt]) -> None:
        """The count comes after a docstring and `from __future__`, which must stay first."""
        for index, statement in enumerate(block):
            is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
            is_future = isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
            if not is_text and not is_future:
                block.insert(index, ast.copy_location(ast.Expr(self.count(statement)), statement))
                return

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.BoolOp):
            node.values[1:] = map(self.counted, node.values[1:])
        elif isinstance(node, ast.Compare):
            node.comparators[1:] = map(self.counted, node.comparators[1:])
        elif isinstance(node, ast.IfExp):
            node.body, node.orelse = self.counted(node.body), self.counted(node.orelse)
        elif isinstance(node, (ast.GeneratorExp, ast.ListComp, ast.SetComp)):
            node.elt = self.counted(node.elt)
        elif isinstance(node, ast.DictComp):
            node.value = self.counted(node.value)
        elif isinstance(node, ast.Lambda):
            node.body = self.counted(node.body)
        else:
            for field in "body", "orelse", "finalbody":
                self.add_to_block(getattr(node, field, []))
        return node


def trace(tree: ast.Module, counters_file: str) -> ast.Module:
    """The same program, counting in that file, which has a byte for each counter."""
    with open(counters_file, "r+b") as file:
        counters = mmap.mmap(file.fileno(), 0)

    def count(block: int) -> None:
        if counters[block] != 255:
            counters[block] += 1

    setattr(builtins, COUNT, count)
    Tracer(len(counters)).visit(tree)
    return ast.fix_missing_locations(tree)
