"""Loads a level of 128x128 cells, 4 layers, 8 tilesets and 64 objects, with its images."""

import tempfile
from pathlib import Path

import numpy as np
import pygame
import pytmx.util_pygame
from harness import SEED, Contender, compare, require

import tickwork as tw

SIDE, LAYERS, TILESETS, OBJECTS = 128, 4, 8, 64
TILE, SHEET = 16, 256
TILES_PER_SHEET = (SHEET // TILE) ** 2
FILLED_SHARE = 0.3


def write_tileset(random: np.random.Generator, path: Path, opaque: bool) -> None:
    """Pixel art: short runs of a few colours."""
    palette = random.integers(0, 256, (16, 4))
    palette[:, 3] = 255 if opaque else [0] * 5 + [255] * 11
    runs = np.cumsum(random.random(SHEET * SHEET) < 0.25)
    pixels = palette[random.integers(0, len(palette), runs[-1] + 1)[runs]]
    tw.Image(pixels.reshape(SHEET, SHEET, 4)).save(path.with_suffix(".png"))
    solid = '<properties><property name="solid" type="bool" value="true"/></properties>'
    tiles = "".join(f'<tile id="{tile}">{solid}</tile>\n' for tile in range(0, TILES_PER_SHEET, 16))
    path.write_text(
        f'<tileset name="{path.stem}" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{TILES_PER_SHEET}">'
        f'<image source="{path.stem}.png" width="{SHEET}" height="{SHEET}"/>{tiles}</tileset>'
    )


def write_level(random: np.random.Generator, path: Path) -> None:
    size = f'width="{SIDE}" height="{SIDE}"'
    lines = [f'<map orientation="orthogonal" {size} tilewidth="{TILE}" tileheight="{TILE}">']
    for index in range(TILESETS):
        write_tileset(random, path.with_name(f"sheet{index}.tsx"), opaque=index == 0)
        lines.append(f'<tileset firstgid="{1 + index * TILES_PER_SHEET}" source="sheet{index}.tsx"/>')
    for index in range(LAYERS):
        cells = random.integers(1, TILES_PER_SHEET * (TILESETS if index else 1), (SIDE, SIDE), endpoint=True)
        cells *= random.random(cells.shape) < (FILLED_SHARE if index else 1)
        text = ",\n".join(",".join(map(str, cells_of_row)) for cells_of_row in cells.tolist())
        lines.append(f'<layer name="layer{index}" {size}><data encoding="csv">{text}</data></layer>')
    lines.append('<objectgroup name="things">')
    for number, (x, y) in enumerate(random.integers(0, SIDE * TILE, (OBJECTS, 2)), start=1):
        lines.append(
            f'<object id="{number}" type="crate" gid="{number}" x="{x}" y="{y}" '
            f'width="{TILE}" height="{TILE}">'
            f'<properties><property name="worth" type="int" value="{number}"/></properties></object>'
        )
    path.write_text("\n".join([*lines, "</objectgroup></map>"]))


def measure(row: str) -> None:
    pygame.display.set_mode((1, 1))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "level.tmx")
        write_level(np.random.default_rng(SEED), path)

        ours, theirs = tw.load_map(path), pytmx.util_pygame.load_pygame(str(path))
        for layer in theirs.visible_tile_layers:
            cells = [
                [theirs.tiledgidmap.get(cell, 0) for cell in cells] for cells in theirs.layers[layer].data
            ]
            require(ours.tiles(f"layer{layer}").tolist() == cells, "the tiles differ")
        worths = [each.properties["worth"] for each in theirs.objects]
        require([each.properties["worth"] for each in ours.objects] == worths, "the objects differ")

        peers: dict[str, Contender] = {
            "pytmx": lambda: list(pytmx.util_pygame.load_pygame(str(path)).objects)
        }
        compare(row, lambda: tw.load_map(path).objects, peers, target=10)
