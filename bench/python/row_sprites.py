"""10,000 sprites of 16 images, each 32x32, on a frame of 1280x720."""

import numpy as np
import pygame
from harness import SEED, Contender, compare, require
from numpy.typing import NDArray

import tickwork as tw

SIZE = (1280, 720)
SIDE, IMAGES, COUNT = 32, 16, 10_000
CLEAR_SHARE, PARTIAL_SHARE = 0.40, 0.05
BACKGROUND = (20, 24, 40)
# Each blend may round the other way.
TOLERANCE = 4


def make_image(random: np.random.Generator) -> NDArray[np.uint8]:
    """A blob with a soft rim."""
    y, x = np.indices((SIDE, SIDE)) - (SIDE - 1) / 2
    distance = np.hypot(x, y) * (1 + 0.1 * np.sin(5 * np.arctan2(y, x) + random.uniform(0, 7)))
    rim, outside = np.quantile(distance, [1 - CLEAR_SHARE - PARTIAL_SHARE, 1 - CLEAR_SHARE])
    pixels = random.integers(0, 256, (SIDE, SIDE, 4), np.uint8)
    pixels[..., 3] = np.select(
        [distance < rim, distance < outside], [255, random.integers(1, 255, x.shape)], 0
    )
    return pixels


def measure(row: str) -> None:
    random = np.random.default_rng(SEED)
    images = [make_image(random) for _ in range(IMAGES)]
    picks = random.integers(0, IMAGES, COUNT)
    positions = random.integers(0, np.subtract(SIZE, SIDE), (COUNT, 2))

    screen, sheet = tw.Screen(SIZE), tw.Image(np.concatenate(images))
    places = positions.astype(float)
    sources = np.array([(0, index * SIDE, SIDE, SIDE) for index in range(IMAGES)], np.int32)[picks]

    def ours() -> None:
        screen.clear(BACKGROUND)
        screen.sprites(sheet, places, sources=sources)
        screen.render()

    pygame.display.set_mode((1, 1))
    frame = pygame.Surface(SIZE).convert()
    straight = [
        pygame.image.frombytes(image.tobytes(), (SIDE, SIDE), "RGBA").convert_alpha() for image in images
    ]
    encoded = [surface.copy() for surface in straight]
    for surface in encoded:
        surface.set_alpha(255, pygame.RLEACCEL)

    def peer(surfaces: list[pygame.Surface], blend: int = 0) -> Contender:
        blits = [
            (surfaces[pick], tuple(place)) for pick, place in zip(picks, positions.tolist(), strict=True)
        ]

        def draw() -> None:
            frame.fill(BACKGROUND)
            frame.fblits(blits, blend)

        draw()
        difference = pygame.surfarray.array3d(frame).swapaxes(0, 1).astype(int) - screen.frame()[..., :3]
        require(np.abs(difference).max() <= TOLERANCE, "the pictures differ")
        return draw

    ours()
    peers = {
        "pygame-ce fblits": peer(straight),
        "pygame-ce fblits, run-length encoded": peer(encoded),
        "pygame-ce fblits, premultiplied": peer(
            [each.premul_alpha() for each in straight], pygame.BLEND_PREMULTIPLIED
        ),
    }
    compare(row, ours, peers, target=4)
