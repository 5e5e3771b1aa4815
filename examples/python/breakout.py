"""Breakout. Left and right move the bat."""

import tickwork as tw

SPEED = 150
COLORS = ("tomato", "orange", "gold", "mediumseagreen")

game = tw.Game("Breakout", physics="predictive")
world = game.world
world.spawn(shape=tw.Polyline([(0, 240), (0, 0), (320, 0), (320, 240)]), fixed=True)
bat = world.spawn(position=(160, 170), shape=tw.Box(40, 4), kinematic=True, color="white")
ball = world.spawn(
    position=(160, 160), shape=tw.Circle(3), velocity=(90, -120), elasticity=1, friction=0, color="white"
)
bricks = {
    world.spawn(position=(25 + 30 * column, 20 + 10 * row), shape=tw.Box(28, 8), fixed=True, color=color)
    for row, color in enumerate(COLORS)
    for column in range(10)
}


@ball.on_collision
def rebound(hit: tw.Hit) -> None:
    if hit.other in bricks:
        hit.other.destroy()
    elif hit.other == bat and hit.normal.y < -0.5:
        # Where the ball lands on the bat steers it.
        ball.velocity = tw.Vec2((ball.x - bat.x) / 15, -1).normalized() * SPEED


@game.on_tick
def play() -> None:
    push = game.input.axis("move")
    has_room = bat.x > 20 if push < 0 else bat.x < 300
    bat.velocity = (push * 220 * has_room, 0)
    if ball.y > 190:
        ball.position, ball.velocity = (bat.x, 160), (90, -120)
    if not any(brick.alive for brick in bricks):
        game.quit()


if __name__ == "__main__":
    game.run()
