"""Writes the tables of docs/formats.md from the engine's schemas: ./dev exec python tools/write_formats.py"""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PAGE = Path(__file__).resolve().parent.parent / "docs/formats.md"
START, END = "<!-- tools/write_formats.py writes from here -->\n", "<!-- to here -->"
OPEN_ENDED = 1e6

Schema = dict[str, Any]

# Each kind's heading, and those of the objects inside it with their definitions.
SPECS = {
    "game": ("game.json", {"world": "World options", "scene": "Scene"}),
    "recipe": ("Recipe", {"shape": "Shape"}),
    "sprite": ("Sprite", {"animation": "Animation"}),
    "character": ("Character", {"state": "State"}),
    "controls": ("Controls", {}),
    "sound": ("Sound", {}),
    "emitter": ("Emitter spec", {}),
    "mesh": ("Mesh", {}),
    "font": ("Font", {}),
}
DEFINED_TYPES = {
    "pair": "vector",
    "points": "list of vectors",
    "frame": "integer",
    "color": "colour",
    "name": "name",
    "map": "name",
    "sprite": "name",
    "flags": "flags",
    "notes": "text, or a list",
    "actions": "object",
    "components": "[components](#components)",
    "shape": "[shape](#shape)",
    "world": "[world options](#world-options)",
    "controls": "[controls](#controls)",
}
TYPES = {
    "boolean": "true or false",
    "string": "text",
    "array": "list",
    "array object": "vector",
    "array object number": "range",
    "string array": "colour",
    "array string": "flags",
    "string null": "name",
    "integer null": "entity",
}


def read_schemas() -> dict[str, Schema]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "game.json").write_text("{}")
        subprocess.run(["tickwork", "schema", folder], check=True, capture_output=True)
        files = folder.glob("schemas/*.schema.json")
        return {file.name.split(".")[0]: json.loads(file.read_text(encoding="utf-8")) for file in files}


def literal(value: object) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    return f"{value:.6g}" if isinstance(value, float) else json.dumps(value).strip('"')


def range_of(schema: Schema) -> str:
    if "exclusiveMinimum" in schema:
        return f", above {literal(schema['exclusiveMinimum'])}"
    if "maxLength" in schema:
        return f", up to {schema['maxLength']} bytes"
    least, most = schema.get("minimum", -OPEN_ENDED), schema.get("maximum", OPEN_ENDED)
    if least > -OPEN_ENDED:
        return f", {literal(least)} to {literal(most)}" if most < OPEN_ENDED else f", from {literal(least)}"
    return ""


def type_of(schema: Schema) -> str:
    if "$ref" in schema:
        return DEFINED_TYPES[schema["$ref"].rpartition("/")[2]]
    if "enum" in schema:
        return ", ".join(f"`{choice}`" for choice in schema["enum"])
    key = schema["type"] if isinstance(schema["type"], str) else " ".join(schema["type"])
    name = TYPES.get(key, key)
    return name + range_of(schema["items"] if name in ("vector", "range") else schema)


def default_of(schema: Schema) -> str:
    value = schema.get("default")
    if value in (None, "", []) or (isinstance(value, float) and abs(value) >= OPEN_ENDED):
        return ""
    return f"`{literal(value)}`"


def sentence(schema: Schema) -> str:
    return f"{schema['description'].rstrip('.')}."


def section(heading: str, schema: Schema) -> Iterator[str]:
    yield from (heading, "")
    if "description" in schema:
        yield from (sentence(schema), "")
    yield from ("| Key | Type | Default | Meaning |", "|---|---|---|---|")
    for key, field in schema["properties"].items():
        if key != "$schema":
            yield f"| `{key}` | {type_of(field)} | {default_of(field)} | {sentence(field)} |"
    yield ""


def tables(schemas: dict[str, Schema]) -> Iterator[str]:
    character = schemas["character"]
    character["definitions"]["state"] = character["properties"]["states"]["items"]
    for kind, schema in schemas.items():
        heading, parts = SPECS[kind]
        yield from section(f"## {heading}", schema)
        for definition, title in parts.items():
            yield from section(f"### {title}", schema["definitions"][definition])
    yield from ("## Components", "")
    for name, component in sorted(schemas["recipe"]["definitions"]["components"]["properties"].items()):
        if component["properties"]:
            yield from section(f"### {name}", component)


def current_page() -> str:
    """The page as it should be."""
    page = PAGE.read_text(encoding="utf-8")
    schemas = dict(sorted(read_schemas().items(), key=lambda item: list(SPECS).index(item[0])))
    return "\n".join([page[: page.index(START)] + START, *tables(schemas), page[page.index(END) :]])


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
