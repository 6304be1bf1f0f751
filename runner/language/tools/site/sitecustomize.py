"""Makes a bot's import fail, as it would on CodinGame, unless the site has that library."""
import sys

ON_SITE = sys.stdlib_module_names | {"numpy", "pandas", "scipy"}


class SiteLibraries:
    """Comes first among Python's finders. What the libraries import themselves is left alone."""

    @staticmethod
    def find_spec(name: str, path: object, target: object = None) -> None:
        if name.partition(".")[0] in ON_SITE:
            return
        caller = sys._getframe(1)
        while caller.f_back and "importlib" in caller.f_globals.get("__name__", ""):
            caller = caller.f_back
        if caller.f_globals.get("__name__") == "__main__":
            raise ModuleNotFoundError(f"CodinGame has no module named {name!r}", name=name)


sys.meta_path.insert(0, SiteLibraries)
