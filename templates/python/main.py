import math
from pathlib import Path

import tickwork as tw


class Bob(tw.Component):
    """Makes a picture float up and down. Recipes and Tiled properties can set it; see coin.recipe.json."""

    height: float = 2
    period: float = 1.5


game = tw.Game.open(Path(__file__).parent)
game.define(Bob)


@game.on_tick
def bob_all() -> None:
    for entity, bob in game.world.each(Bob):
        # Unlike math.sin, turning a vector gives the same bits on every machine.
        swing = tw.Vec2(bob.height, 0).rotated(math.tau * game.world.time / bob.period)
        entity["visual"].offset = (0, swing.y)


game.run()
