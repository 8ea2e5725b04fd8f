"""Help as plain text, which shows what to type and nothing of Python's types."""

from collections import defaultdict
from typing import Any

from typer.core import TyperCommand, TyperGroup


class _PlainHelp:
    def collect_usage_pieces(self: Any, ctx: Any) -> list[str]:
        arguments = (one for one in self.get_params(ctx) if one.param_type_name == "argument")
        words = [_typed(one) if one.required else f"[{_typed(one)}]" for one in arguments]
        return ["COMMAND"] * isinstance(self, TyperGroup) + [*words, "[OPTIONS]"]

    def format_options(self: Any, ctx: Any, formatter: Any) -> None:
        sections = defaultdict(list)
        for one in self.get_params(ctx):
            usual = "Arguments" if one.param_type_name == "argument" else "Options"
            sections[one.rich_help_panel or usual].append((_typed(one), _meaning(one)))
        if isinstance(self, TyperGroup):
            for name, command in self.commands.items():
                sections["Commands"].append((name, (command.help or "").partition("\n")[0]))
        for heading in sorted(sections, key="Commands".__ne__):
            with formatter.section(heading):
                formatter.write_dl(sections[heading])


class Command(_PlainHelp, TyperCommand):
    pass


class Commands(_PlainHelp, TyperGroup):
    pass


def _typed(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return str(parameter.metavar or parameter.name.upper()) + (
            "..." if parameter.nargs < 0 else ""
        )
    names = ", ".join([*sorted(parameter.opts, key=len), *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {parameter.metavar}"


def _meaning(parameter: Any) -> str:
    text = str(parameter.help)
    if parameter.required and parameter.param_type_name == "option":
        return f"{text} Always needed."
    has_default = type(parameter.default) in (int, float, str) and parameter.default
    return f"{text} If left out: {parameter.default}." if has_default else text
