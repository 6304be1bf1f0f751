"""warm.py BOT: the warm runtime of a Python bot, which runner/match/runtime.h describes.

With CGRIG_COUNTERS set the bot is traced. Without CGRIG_WARM it plays one game.
"""
import ast
import gc
import os
import sys
from io import TextIOWrapper
from types import CodeType, ModuleType

COMMANDS, REPORTS = 3, 4
SITE_LIBRARIES = {"numpy", "pandas", "scipy"}


def import_ahead(tree: ast.Module) -> None:
    """Loads the libraries that the bot imports before it does anything else."""
    for node in tree.body:
        if isinstance(node, ast.Import):
            wanted = [(alias.name, [""]) for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            wanted = [(node.module, [alias.name for alias in node.names])]
        else:
            continue
        for name, members in wanted:
            if name.partition(".")[0] in sys.stdlib_module_names | SITE_LIBRARIES:
                try:
                    __import__(name, fromlist=members)
                except ImportError:
                    return  # The bot meets this error itself.


def serve() -> None:
    """Returns only in a child, when its game begins."""
    # The collector would write to every object, and each child would have to copy them all.
    gc.freeze()
    while child := os.fork():
        _, status, usage = os.wait4(child, 0)
        os.write(REPORTS, b"ended %d %d\n" % (status, usage.ru_maxrss))
    os.setsid()
    # Python seeds `random` again by itself, and NumPy does not.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    os.write(REPORTS, b"ready %d\n" % os.getpid())
    if not os.read(COMMANDS, 1):
        os._exit(1)
    os.closerange(COMMANDS, REPORTS + 1)


def prepare() -> tuple[CodeType, ModuleType]:
    """The bot's code, and a module for it that is the main one, as if Python had started it."""
    sys.argv.pop(0)
    path = os.path.abspath(sys.argv[0])
    with open(path, "rb") as source:
        tree = ast.parse(source.read(), path)
    if counters := os.environ.pop("CGRIG_COUNTERS", None):
        sys.dont_write_bytecode = True
        from cgrig_tracing import trace
        tree = trace(tree, counters)
    sys.path[0] = os.path.dirname(path)
    import_ahead(tree)
    main = ModuleType("__main__")
    vars(main).update(__file__=path, __builtins__=sys.modules["builtins"], __annotations__={})
    return compile(tree, path, "exec", dont_inherit=True), main


this = sys.modules["__main__"]  # This keeps the module alive once it has been replaced.
code, sys.modules["__main__"] = prepare()
if kind_of_game := os.environ.pop("CGRIG_WARM", None):
    assert isinstance(sys.stdout, TextIOWrapper)
    sys.stdout.reconfigure(line_buffering=kind_of_game == "turns")
    serve()
exec(code, vars(sys.modules["__main__"]))
