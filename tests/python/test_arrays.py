"""Bulk work with NumPy, and drawing."""

from pathlib import Path

import numpy as np
import pytest

import tickwork as tw

RED, BLUE, BLACK = [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 255]


class Coin(tw.Component):
    worth: int = 1


def test_thousands_are_spawned_read_and_written() -> None:
    world = tw.World(max_entities=5000, tick_rate=64)
    positions = np.arange(10000).reshape(5000, 2)
    coins = world.spawn_many(positions, velocity=(64, 0), mass=np.arange(1, 5001), components=[Coin(2)])
    world.write("coin.worth", np.arange(5000))
    coins[world.read("mass") > 4000].write("velocity", (0, 128))
    world.step()
    assert np.array_equal(world.read("position")[:4000], positions[:4000] + np.array([1, 0]))
    assert coins[-1].position == (9998, 10001)
    assert coins[77][Coin].worth == 77


def test_spawning_many_takes_a_shape_and_a_colour_for_each(world: tw.World) -> None:
    pair = world.spawn_many([(0, 0), (9, 0)], shape=[tw.Circle(1), tw.Box(2, 3)], color=["red", "blue"])
    assert pair.read("color").tolist() == [RED, BLUE]
    assert pair[1].shape == tw.Box(2, 3)


def test_a_bulk_call_that_fails_changes_nothing() -> None:
    world = tw.World(max_entities=8)
    dots = world.spawn_many(np.zeros((3, 2)))
    before = world.hash()
    with pytest.raises(ValueError, match="row 2"):
        dots.write("position", [(1, 1), (2, 2), (np.nan, 0)])
    with pytest.raises(ValueError, match=r"\(3, 2\), not \(2, 3\)"):
        dots.write("position", np.zeros((2, 3)))
    with pytest.raises(TypeError, match="numbers"):
        dots.write("angle", ["a", "b", "c"])
    assert world.hash() == before
    with pytest.raises(tw.LimitError):
        world.spawn_many(np.zeros((6, 2)))
    with pytest.raises(ValueError, match="mass"):
        world.spawn_many(np.zeros((2, 2)), mass=[1, -1])
    assert world.entity_count == 3
    dots[0].destroy()
    with pytest.raises(tw.StaleEntityError):
        dots.read("position")
    assert dots.living().read("position").shape == (2, 2)


def test_arrays_may_be_empty_strided_or_of_another_type(world: tw.World) -> None:
    assert world.read("position").shape == (0, 2)
    assert len(world.spawn_many([])) == 0
    source = np.arange(12, dtype=np.float32).reshape(2, 6).T[::2]
    assert np.array_equal(world.spawn_many(source).read("position"), source)


def test_an_array_of_sprites_matches_drawing_each() -> None:
    random = np.random.default_rng(1)
    sheet = tw.Image(random.integers(0, 256, (6, 10, 4)))
    positions = random.integers(-4, 70, (50, 2))
    sources = np.array([(0, 0, 5, 6), (5, 1, 4, 3)])[random.integers(0, 2, 50)]
    together, singly = tw.Screen((70, 40)), tw.Screen((70, 40))
    together.sprites(sheet, positions, sources=sources, tints="gold")
    for position, source in zip(positions, sources, strict=True):
        singly.image(sheet, position, source=source, tint="gold")
    assert together.frame()[..., :3].any()
    assert np.array_equal(together.frame(), singly.frame())


def test_shapes_and_text_land_where_they_are_put() -> None:
    screen = tw.Screen((60, 30))
    with screen.view(position=(10, 0), scale=2):
        screen.rectangle((0, 0, 2, 3), "red")
    screen.circle((30, 5), 3, (0, 0, 255))
    screen.mesh([(40, 0), (60, 0), (60, 12)], tints="red")
    screen.text("Hi", (0, 15))
    frame = screen.frame()
    assert frame.shape == (30, 60, 4)
    assert [frame[y, x].tolist() for x, y in [(13, 5), (14, 5), (30, 5), (58, 2)]] == [RED, BLACK, BLUE, RED]
    width = int(screen.measure_text("Hi").x)
    assert frame[15:, :width, :3].any()
    assert not frame[15:, width:, :3].any()


def test_a_canvas_is_painted_filled_and_drawn() -> None:
    canvas = tw.Canvas((9, 5))
    with canvas.paint() as painter:
        painter.rectangle((4, 0, 1, 5), "red")
    canvas.flood_fill((0, 0), "blue")
    screen = tw.Screen((9, 5))
    screen.image(canvas)
    del canvas, painter
    assert screen.frame()[2, 3:6].tolist() == [BLUE, RED, BLACK]


def test_a_frame_shows_itself_in_a_notebook(world: tw.World, tmp_path: Path) -> None:
    world.spawn(position=(5, 5), shape=tw.Box(4, 4), color="red")
    frame = world.frame((20, 10))
    (tmp_path / "frame.png").write_bytes(frame._repr_png_())
    assert np.array_equal(tw.load_image(tmp_path / "frame.png").frame(), frame)
    assert frame[5, 5].tolist() == RED
    assert frame[0]._repr_png_() is None


def test_numpy_takes_an_image_for_its_pixels() -> None:
    pixels = np.array([[[1, 2, 3, 255], [4, 5, 6, 255]]], np.uint8)
    assert np.array_equal(np.asarray(tw.Image(pixels)), pixels)
