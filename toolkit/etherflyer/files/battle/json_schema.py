"""The battle file as a JSON Schema, for editors to complete and check."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from etherflyer.files.battle.schema import BattleFile
from etherflyer.files.toml.keys import any_case
from etherflyer.rules.vessels import NUMERALS


class _ForToml(GenerateJsonSchema):
    # TOML has no null: a key with no value is left out.
    def nullable_schema(self, schema: Any) -> Any:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> Any:
        # A copy, as older Pydantic hands the same one to every key of a type.
        inner, default = dict(self.generate_inner(schema["schema"])), schema["default"]
        return inner if default in (None, "", []) else inner | {"default": default}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema() -> dict[str, Any]:
    schema = BattleFile.model_json_schema(schema_generator=_ForToml)
    _spell_freely(schema, "#")
    for name, table in schema["$defs"].items():
        _spell_freely(table, f"#/$defs/{name}")
    return {"$schema": _ForToml.schema_dialect, **schema}


def _spell_freely(table: dict[str, Any], address: str) -> None:
    """Let a table's keys be in any case. An editor still offers the usual spellings."""
    table["patternProperties"] = {
        _spellings(key): {"$ref": f"{address}/properties/{key}"} for key in table["properties"]
    }
    for key in table.pop("required", ()):
        otherwise_spelt = {"not": {"propertyNames": {"not": {"pattern": _spellings(key)}}}}
        table.setdefault("allOf", []).append({"anyOf": [{"required": [key]}, otherwise_spelt]})


def _spellings(key: str) -> str:
    if key in NUMERALS:
        return any_case(f"(class )?({key.lower()}|{NUMERALS.index(key) + 1})")
    return any_case(key.replace("_", "[-_ ]"))
