import pickle
import runpy
from pathlib import Path

import numpy as np
import pytest

import tickwork as tw
from tickwork.kit import KitComponent

TOWERS = Path(__file__).parents[2] / "examples/towers"
WALL = 38


@pytest.fixture
def towers() -> tw.Game:
    game: tw.Game = runpy.run_path(str(TOWERS / "main.py"))["game"]
    game.start()
    return game


@pytest.fixture
def field(towers: tw.Game) -> tw.World:
    """A room of 20 by 11 cells, with a wall down column 6 as far as row 3."""
    return towers.world


@pytest.mark.parametrize("kind", KitComponent.__subclasses__())
def test_classes_have_the_engines_fields_and_defaults(game: tw.Game, kind: type[tw.Component]) -> None:
    assert game.world.spawn().add(kind()).as_dict() == kind().as_dict()
    assert getattr(tw, kind.__name__) is kind


def test_a_world_gains_the_kit_when_it_is_first_used_and_pickles_with_it(world: tw.World) -> None:
    guard = world.spawn(shape=tw.Circle(4), name="guard", components=[tw.Patrol(speed=60)])
    world.step(30)
    assert guard.x == pytest.approx(30)
    copy = pickle.loads(pickle.dumps(world))
    copy.step(30)
    assert copy.named("guard").x == pytest.approx(60)


def test_a_behaviour_hears_the_kits_topics_by_name(world: tw.World) -> None:
    heard = []

    class Ears(tw.Behaviour):
        def message(self, entity: tw.Entity, message: tw.Message) -> None:
            heard.append(message.topic)

    world.spawn(behaviour=Ears, components=[tw.Mortal(points=1)]).send("damage", value=1)
    assert heard == ["damage", "died"]


def test_a_path_goes_round_walls_as_they_are_now(field: tw.World) -> None:
    finder, center = tw.PathFinder(), field.map.cell_center
    cells = [(5, 4), (6, 4), (7, 4), (7, 3)]
    assert finder.find(field, center((5, 3)), center((7, 3))) == [center(cell) for cell in cells]
    assert len(finder.find(field, center((1, 4)), center((4, 7)))) == 3
    assert len(finder.find(field, center((1, 4)), center((4, 7)), diagonal=False)) == 6
    assert finder.find(field, center((1, 4)), center((1, 4))) == []

    for row in range(4, 10):
        field.set_tile("collision", (6, row), WALL)
    assert finder.find(field, center((5, 3)), center((7, 3))) is None
    assert not finder.gave_up


def test_a_long_path_is_given_whole(tmp_path: Path) -> None:
    (tmp_path / "lane.tmx").write_text(
        '<map orientation="orthogonal" width="700" height="1" tilewidth="2" tileheight="4"/>'
    )
    lane = tw.World(map="lane.tmx", folder=tmp_path)
    assert tw.PathFinder().find(lane, (1, 2), (1399, 2)) == [(x, 2) for x in range(3, 1400, 2)]
    small = tw.PathFinder(max_cells=100)
    assert small.find(lane, (1, 2), (1399, 2)) is None
    assert small.gave_up


def test_a_path_finder_refuses_what_makes_no_sense(world: tw.World) -> None:
    with pytest.raises(tw.StateError, match="needs a map"):
        tw.PathFinder().find(world, (0, 0), (1, 1))
    with pytest.raises(ValueError, match="max_cells"):
        tw.PathFinder(0)


@pytest.mark.parametrize(("sight", "arrives"), [(0, True), (500, False)])
def test_a_chase_with_no_sight_finds_what_is_hidden(field: tw.World, sight: float, arrives: bool) -> None:
    prey = field.spawn(position=(136, 24))
    hunter = field.spawn(position=(72, 24), shape=tw.Circle(5), components=[tw.Chase(prey, sight=sight)])
    field.step(300)
    assert (hunter.position.distance(prey.position) < 2) == arrives


def test_a_rule_without_its_scene_raises_where_it_is_made(game: tw.Game) -> None:
    with pytest.raises(tw.DataError, match="needs a 'scene'"):
        game.world.spawn(components=[tw.Rule(on="never", command="go_to")])
    assert game.world.entity_count == 0


def test_a_cell_is_a_field(world: tw.World) -> None:
    class Square(tw.Component):
        cell: tuple[int, int] = (1, 2)

    piece = world.spawn(components=[Square()])
    before = world.hash()
    piece[Square].cell = (-3, 2)
    assert world.hash() != before
    assert piece[Square].cell == (-3, 2)
    assert world.read("square.cell").dtype == np.int32
    world.write("square.cell", [[7, 9]])
    assert tw.World.load(world.save(), define=[Square]).read("square.cell").tolist() == [[7, 9]]
    for wrong in ((0.5, 0), (0, 2**31)):
        with pytest.raises(ValueError, match="two whole numbers"):
            piece[Square].cell = wrong


# examples/towers


def click(game: tw.Game, column: int, row: int) -> None:
    game.input.inject_pointer((16 * column + 8, 16 * row + 8))
    for held in (True, False):
        game.input.inject("click", held)
        game.step()


def test_an_unguarded_chest_is_robbed(towers: tw.Game) -> None:
    towers.step(1500)
    assert (towers.scene, towers.variables.lives) == ("lost", 0)


def test_enough_towers_win_and_the_game_can_be_saved(towers: tw.Game) -> None:
    plan = [(4, 5), (6, 4), (6, 6), (8, 5), (10, 4), (10, 6), (12, 5), (13, 6), (15, 5)]
    while towers.scene == "field" and towers.ticks < 4000:
        if plan and towers.variables.gold >= 10:
            click(towers, *plan.pop(0))
        towers.step(10)
        if towers.variables.sent == 10:
            saved, hashed = towers.save_bytes(), towers.hash()
    assert towers.scene == "won"
    towers.load_bytes(saved)
    assert towers.hash() == hashed


def test_no_tower_is_built_on_a_wall_or_where_it_would_shut_the_gate_in(towers: tw.Game) -> None:
    for cell in [(0, 0), (-3, 40), (1, 5), (18, 5), (1, 4), (1, 6), (2, 5)]:
        click(towers, *cell)
    assert towers.variables.gold == 10
    assert [bool(towers.world.tile("collision", cell)) for cell in [(1, 4), (1, 6), (2, 5)]] == [1, 1, 0]
