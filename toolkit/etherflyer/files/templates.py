"""A player's own wording, from a folder of templates."""

from pathlib import Path

from etherflyer.errors import InputError
from etherflyer.files.reading import read_text
from etherflyer.words.suggest import did_you_mean
from etherflyer.words.templates import Templates, built_in_templates


def read_templates(folder: Path | None) -> Templates:
    """The built-in templates, with any that the folder replaces."""
    if folder is None:
        return Templates()
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder of templates.")
    own, names = {}, built_in_templates()
    for path in sorted(folder.glob("*.j2")):
        if path.name not in names:
            raise InputError(f"{path}: no template has that name. {did_you_mean(path.name, names)}")
        if path.resolve().parent != folder.resolve():
            raise InputError(f"{path}: a template may not be a link to a file elsewhere.")
        own[path.name] = (read_text(path), str(path))
    return Templates(own)
