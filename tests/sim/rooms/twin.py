"""ROOMS in plain Python, straight from the rules: no bit masks, no memoising."""

import struct
from typing import NamedTuple

import numpy as np

from forethought.sim.randomness import below, bits, uniform
from forethought.sim.rooms.mazes import MAZES

BIG_REWARD, SMALL_REWARD, SMALL_PUNISHMENT, BIG_PUNISHMENT, TIME_OUT = range(3, 8)
STAY = 2


class Tick(NamedTuple):
    room: int
    cue: list
    memory: list
    units: list
    outputs: list
    action: int


def one_hot(index, length):
    return [int(index == position) for position in range(length)]


def stored_triplets(results):
    """(room, door, 13 units) for each door of the maze."""
    outcome_unit = {BIG_REWARD: 0, SMALL_REWARD: 1, SMALL_PUNISHMENT: 3, BIG_PUNISHMENT: 4}
    for room, door in np.ndindex(3, 2):
        result = int(results[room, door])
        effect = one_hot(result, 3) + one_hot(outcome_unit.get(result, 2), 5)
        yield room, door, one_hot(room, 3) + one_hot(door, 2) + effect


def recall(triplets, room, cue):
    drive = cue + np.array([*one_hot(room, 3), 0, 0])
    best = max(triplets, key=lambda t: (drive @ t[2][:5], t[0] == room, t[1] == 0))
    return best[2]


def run_trial(weights, results, room, parameters):
    """The ticks of a trial and the result that ends it. `weights` is a genome in real units."""
    to_cue, to_outputs, incoming = np.split(weights, [5, 7], axis=1)
    triplets = list(stored_triplets(results))
    units, ticks, waited = np.zeros(len(weights), int), [], 0
    while waited < parameters.patience:
        lapsed = waited == 0 and not parameters.lingering_cue
        cue = np.zeros(5) if parameters.lobectomy or lapsed else units @ to_cue
        memory = recall(triplets, room, cue)
        units = (incoming @ [1, *one_hot(room, 3), *memory, *units] > 0).astype(int)
        outputs = (units @ to_outputs > 0.5).astype(int).tolist()
        action = outputs.index(1) if sum(outputs) == 1 else STAY
        ticks.append(Tick(room, cue.tolist(), memory, units.tolist(), outputs, action))
        if action == STAY:
            waited += 1
            continue
        room, waited = int(results[room, action]), 0
        if room >= BIG_REWARD:
            return ticks, room
    return ticks, TIME_OUT


def score(weights, parameters, mazes=MAZES[:24]):
    """Fitness, ticks, best exits and choices, as in one row of `Scores`."""
    pay = {
        BIG_REWARD: parameters.big_reward,
        SMALL_REWARD: parameters.small_reward,
        SMALL_PUNISHMENT: -parameters.small_punishment,
        BIG_PUNISHMENT: -parameters.big_punishment,
        TIME_OUT: -parameters.time_out,
    }
    fitness, duration, best_exits, choices = 0, 0, 0, np.zeros((3, 3, 2), int)
    for maze in mazes:
        results = maze.results()
        for kind, room in enumerate(maze.colours):
            ticks, ending = run_trial(weights, results, room, parameters)
            first = next((tick.action for tick in ticks if tick.action != STAY), STAY)
            wanted = (BIG_REWARD, SMALL_PUNISHMENT, maze.colours[0])[kind]
            choices[kind, first, int(first != STAY and results[room, first] == wanted)] += 1
            fitness += pay[ending]
            duration += len(ticks)
            best_exits += ending == (BIG_REWARD, SMALL_PUNISHMENT, BIG_REWARD)[kind]
    return fitness, duration, best_exits, choices


def random_weights(generator, count):
    return [(below(generator, 65) - 32) / 32 for _ in range(count)]


def founder(generator, parameters):
    units = 2 + below(generator, parameters.max_units - 1)
    return np.array([random_weights(generator, 24 + units) for _ in range(units)])


def breed(generator, genomes, fitness, ticks, parameters):
    ranking = sorted(range(len(genomes)), key=lambda agent: (-fitness[agent], ticks[agent]))
    count = max(1, round(parameters.parents * len(genomes)))
    parents = [genomes[agent] for agent in ranking[:count]]
    return [child_of(generator, parents, parameters) for _ in genomes]


def child_of(generator, parents, parameters):
    child = parents[below(generator, len(parents))].copy()
    if uniform(generator) < parameters.crossover:
        mate = parents[below(generator, len(parents))]
        shared = min(len(child), len(mate))
        for unit in range(shared):
            if uniform(generator) < 0.5:
                child[unit, : 24 + shared] = mate[unit, : 24 + shared]
    if uniform(generator) < parameters.unit_loss * len(child) and len(child) > 2:
        order = np.arange(len(child))
        order[below(generator, len(child))] = order[-1]
        child = child[order[:-1]][:, [*range(24), *(24 + order[:-1])]]
    if uniform(generator) < parameters.unit_gain and len(child) < parameters.max_units:
        child = np.pad(child, (0, 1))
        child[-1, 7:] = random_weights(generator, 17 + len(child))
    rate = parameters.mutation_rate
    mutate(generator, child[:, :24], rate, parameters)
    mutate(generator, child[:, 24:], rate * parameters.recurrent_mutation, parameters)
    for row, column, _ in picks(generator, child[:, 24:], parameters.pruning):
        child[row, 24 + column] = 0
    return child


def picks(generator, weights, share):
    """Each draw is 16 bits for a row, 16 for a column, and four bytes for noise."""
    for _ in range(int(share * weights.size + uniform(generator))):
        row, column, *noise = struct.unpack("<2H4B", int(bits(generator)).to_bytes(8, "little"))
        yield row * weights.shape[0] // 2**16, column * weights.shape[1] // 2**16, noise


def mutate(generator, weights, share, parameters):
    limit = int(parameters.weight_limit * 32) / 32
    for row, column, (a, b, c, d) in picks(generator, weights, share):
        standard = (a + b - c - d) / (2 * np.arange(256).std())
        noise = round(standard * parameters.mutation_size * 32) / 32
        weights[row, column] = np.clip(weights[row, column] + noise, -limit, limit)
