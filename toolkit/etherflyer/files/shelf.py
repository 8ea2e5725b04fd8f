"""The scenarios, recipes and lists that come with the toolkit."""

from importlib.resources import files

_SHELF = files("etherflyer.scenarios")


def shelf(folder: str = "") -> list[str]:
    """The names of the ready scenarios, or of the files in a folder beside them."""
    names = (entry.name for entry in (_SHELF / folder).iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def shipped(name: str) -> str:
    return (_SHELF / f"{name}.toml").read_text("utf-8")
