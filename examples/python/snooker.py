"""Snooker. Click to strike the white toward the pointer: the farther away, the harder."""

import tickwork as tw

RADIUS, SPOT = 4, (80, 90)
CLOTH = 30  # How quickly a ball loses speed.

game = tw.Game("Snooker", physics="predictive", background="darkgreen", variables={"potted": 0})
world = game.world
world.spawn(position=(160, 90), shape=tw.KeepInside(300, 160), friction=0)


def place(position: tuple[float, float], color: str) -> tw.Entity:
    return world.spawn(position=position, shape=tw.Circle(RADIUS), elasticity=0.95, friction=0, color=color)


def pot(hit: tw.Hit) -> None:
    if hit.other == white:
        white.position, white.velocity = SPOT, (0, 0)
    elif hit.other is not None:
        hit.other.destroy()
        game.variables["potted"] += 1


for x in (10, 160, 310):
    for y in (10, 170):
        pocket = world.spawn(position=(x, y), shape=tw.Circle(7), fixed=True, sensor=True, color="black")
        pocket.on_contact_begin(pot)

white = place(SPOT, "white")
reds = [place((220 + 7 * row, 90 + 8 * seat - 4 * row), "red") for row in range(5) for seat in range(row + 1)]


@game.on_tick
def play() -> None:
    for ball in (white, *reds):
        if ball.alive:
            speed = max(ball.velocity.length - CLOTH / game.tick_rate, 0)
            ball.velocity = ball.velocity.normalized() * speed
    if game.input.pressed("click") and white.velocity == (0, 0):
        white.apply_impulse((game.pointer - white.position) * 3)


@game.on_draw
def draw(painter: tw.Painter) -> None:
    painter.rectangle((10, 10, 300, 160), "saddlebrown", stroke=1)
    painter.text(f"Potted {game.variables['potted']}", (24, 14))


if __name__ == "__main__":
    game.run()
