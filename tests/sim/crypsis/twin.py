"""Crypsis written plainly: a creature at a time, with angles, and looking at every berry."""

import math
from dataclasses import dataclass

import numpy as np

from forethought.sim.genetics import mutate
from forethought.sim.randomness import below, uniform

WIDTH, HEIGHT, PLOT = 120, 60, 5


@dataclass
class Creature:
    colour: float
    weights: np.ndarray
    x: float
    y: float
    angle: float
    luck: float
    safety: float
    exposure: float
    alive: int
    age: int
    matched: int
    eaten: int


@dataclass
class Plot:
    berry: tuple[float, float] | None
    wait: int


def creatures_of(model):
    creatures = []
    for number, weights in enumerate(model.genomes.weights):
        body = {name: array[number].item() for name, array in model.bodies._asdict().items()}
        angle = math.atan2(body.pop("heading_y"), body.pop("heading_x"))
        colour = model.genomes.colour[number].item()
        creatures.append(Creature(colour, weights.astype(float), angle=angle, **body))
    return creatures


def plots_of(model):
    """By row and column, without the border."""
    x, y, wait = (array.reshape(14, 26)[1:-1, 1:-1] for array in model.habitat.food)
    return {
        at: Plot((x[at].item(), y[at].item()) if x[at] >= 0 else None, wait[at].item())
        for at in np.ndindex(x.shape)
    }


def within(position, size):
    return min(max(position, 0), size - 0.01)


def ground_colour(ground, creature, ahead=0, right=0):
    cosine, sine = math.cos(creature.angle), math.sin(creature.angle)
    x = within(creature.x + ahead * cosine - right * sine, WIDTH)
    y = within(creature.y + ahead * sine + right * cosine, HEIGHT)
    return 0.1 + 0.2 * int(ground[int(y), int(x)])


def sense(ground, creature, berry):
    seen = [ground_colour(ground, creature, *eye) for eye in ((3, -2), (0, 0), (3, 2))]
    sight = [max(0, 1 - abs(colour - best) / 0.4) for colour in seen for best in (0.1, 0.5, 0.9)]
    distance = math.dist(berry, (creature.x, creature.y))
    bearing = math.atan2(berry[1] - creature.y, berry[0] - creature.x) - creature.angle
    strength = min(distance, 1) if distance < PLOT else 0
    return [*sight, strength * math.cos(bearing), strength * math.sin(bearing)]


def think(weights, senses):
    def squash(total):
        return total / (1 + abs(total))

    hidden = squash(weights[:, :11] @ senses + weights[:, 11])
    return hidden, squash(hidden @ weights[:, 12:])


def tick(generator, ground, plots, creatures, parameters):
    """Returns what each living creature sensed."""
    for (row, column), plot in plots.items():
        if plot.wait == 1:
            plot.berry = (column + uniform(generator)) * PLOT, (row + uniform(generator)) * PLOT
        plot.wait = max(plot.wait - 1, 0)
    sensed = {}
    for number, creature in enumerate(creatures):
        if creature.alive:
            sensed[number] = sense(ground, creature, forage(plots, creature, parameters.regrowth))
            risk(ground, creature, parameters.predation)
        if creature.alive:
            move(creature, *think(creature.weights, sensed[number])[1])
    return sensed


def forage(plots, creature, regrowth):
    place = creature.x, creature.y
    ripe = [plot for plot in plots.values() if plot.berry]
    nearest = min(ripe, key=lambda plot: math.dist(plot.berry, place))
    berry = nearest.berry
    if math.dist(berry, place) < 1:
        creature.eaten += 1
        nearest.berry, nearest.wait = None, regrowth
    return berry


def risk(ground, creature, predation):
    contrast = abs(creature.colour - ground_colour(ground, creature))
    creature.age += 1
    creature.exposure += contrast
    creature.matched += contrast <= 0.1
    creature.safety *= 1 - predation * min(creature.age / 60, 1) * contrast**2
    creature.alive = int(creature.safety >= creature.luck)


def move(creature, turn, drive):
    creature.angle += 2 * math.atan(turn / 2)
    speed = 0.7 * (drive + 1) / 2
    x = creature.x + speed * math.cos(creature.angle)
    y = creature.y + speed * math.sin(creature.angle)
    creature.x, creature.y = within(x, WIDTH), within(y, HEIGHT)
    if creature.x != x:
        creature.angle = math.pi - creature.angle
    if creature.y != y:
        creature.angle = -creature.angle


def breed(generator, elders, parameters):
    """The children's parents, colours and weights."""
    by_survival = parameters.selection == "survival"
    ranking = sorted(
        range(len(elders)),
        key=lambda n: (-(elders[n].alive if by_survival else elders[n].eaten), -elders[n].age),
    )
    survivors = [n for n in ranking if elders[n].alive and by_survival]
    breeders = survivors or ranking[: max(1, round(parameters.parents * len(elders)))]
    parents, colours, weights = [], [], []
    for _ in elders:
        parents.append(breeders[below(generator, len(breeders))])
        parts = [*elders[parents[-1]].weights, elders[parents[-1]].colour]
        if uniform(generator) < parameters.crossover:
            mate = elders[breeders[below(generator, len(breeders))]]
            pairs = zip(parts, [*mate.weights, mate.colour], strict=True)
            parts = [other if uniform(generator) < 0.5 else own for own, other in pairs]
        colours.append(parts[-1:])
        weights.append(np.concatenate(parts[:-1]))
    colours, weights = np.array(colours), np.array(weights)
    mutate(generator, weights, parameters.mutation_rate, parameters.mutation_size, 8, False)
    chance, spread = parameters.colour_mutation_rate, parameters.colour_mutation_size
    mutate(generator, colours, chance, spread, 2, False)
    return parents, 1 - abs(1 - abs(colours.ravel())), weights
