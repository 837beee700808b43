"""The world again, in plain Python: objects, (x, y) cells, dense inputs and lists of bits."""

import math

import numpy as np

from forethought.sim.arithmetic import sigmoid
from forethought.sim.randomness import below, bits, misses, uniform

WAYS = [(0, -1), (1, 0), (-1, 0), (0, 1)]
AROUND = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]
KINDS = ["stones", "trees", "grass", "predator", "agent", "remains"]
BODY_FIRST = [24, 25, 26, 27, *range(24)]
MARGIN = 6


class Creature:
    def __init__(self, **traits):
        vars(self).update(traits)


def moved(cell, way, distance=1):
    return cell[0] + way[0] * distance, cell[1] + way[1] * distance


def dot(weights, inputs):
    total = 0.0
    for source in BODY_FIRST:
        total += weights[source] * inputs[source]
    return total


def squash(total):
    """The sigmoid of the nearest 64th within ±8."""
    return sigmoid(min(max(math.floor(total * 64 + 512.5) - 512, -512), 512) / 64)


def single(number):
    return float(np.float32(number))


def weight_of(genome, gene):
    return single((sum(genome[4 * gene : 4 * gene + 4]) - 2) * 0.6)


def swap_out(items, item):
    items[items.index(item)] = items[-1]
    items.pop()


class Twin:
    def __init__(self, world):
        """Starts from a world at tick 0, and takes nothing else from it."""
        state, self.rules, self.clock = world.export_state(), world.parameters, 0
        self.generator = state["generator"]
        self.patches = {
            name: [self.xy(cell) for cell in state[name]]
            for name in ("stones", "trees", "grass", "remains")
        }
        self.cover = {cell: name for name, cells in self.patches.items() for cell in cells}
        self.meat, self.creature_at, self.agents, self.predators = {}, {}, [], []
        self.deaths = dict.fromkeys(["hunger", "predator", "fight", "stone", "tree", "poison"], 0)
        self.agents_made = self.predators_made = self.agent_steps = self.climbs = 0
        for cell, genes in zip(state["agent_cell"], state["genomes"].tolist(), strict=True):
            genome = [gene >> bit & 1 for gene in genes for bit in range(4)]
            self.add_agent(
                self.xy(cell), genome, [0] * len(genes), 60.0, self.agents_made % 4, -1, -1
            )
        for cell in state["predator_cell"]:
            self.add_predator(self.xy(cell), 60.0)

    def xy(self, index):
        y, x = divmod(int(index), self.rules.size + 2 * MARGIN)
        return x - MARGIN, y - MARGIN

    def below(self, bound):
        return below(self.generator, bound)

    def occurrences(self, expected):
        return int(expected + uniform(self.generator))

    def random_cell(self):
        y = self.below(self.rules.size)
        return self.below(self.rules.size), y

    def ground(self, cell):
        return self.cover.get(cell) if all(0 <= at < self.rules.size for at in cell) else "stones"

    def seen(self, cell):
        creature = self.creature_at.get(cell)
        return creature.kind if creature and self.ground(cell) != "trees" else self.ground(cell)

    def is_open(self, cell):
        return self.seen(cell) in (None, "grass")

    def open_neighbour(self, cell):
        first = self.below(4)
        cells = (moved(cell, WAYS[(first + turn) % 4]) for turn in range(4))
        return next(filter(self.is_open, cells), None)

    def set_ground(self, cell, cover):
        if cell in self.cover:
            swap_out(self.patches[self.cover.pop(cell)], cell)
        if cover:
            self.cover[cell] = cover
            self.patches[cover].append(cell)

    def add(self, group, kind, cell, **traits):
        creature = Creature(kind=kind, cell=cell, health=100.0, dead=False, **traits)
        self.creature_at[cell] = creature
        group.append(creature)

    def add_agent(self, cell, genome, flips, energy, facing, parent, mate):
        weights = [weight_of(genome, gene) for gene in range(84)]
        traits = {"id": self.agents_made, "parent": parent, "mate": mate, "born": self.clock}
        traits |= {"genome": genome, "flips": flips, "evaluation": 0.0}
        traits |= {"brain": [weights[:28], weights[28:56], weights[56:]]}
        self.add(self.agents, "agent", cell, energy=energy, facing=facing, inputs=None, **traits)
        self.agents_made += 1

    def add_predator(self, cell, energy):
        number = self.predators_made
        self.add(self.predators, "predator", cell, id=number, energy=energy, facing=number % 4)
        self.predators_made += 1

    def walk(self, creature, cell):
        self.creature_at[cell] = self.creature_at.pop(creature.cell)
        creature.cell = cell

    def kill(self, creature, cause):
        creature.dead = True
        del self.creature_at[creature.cell]
        if creature.kind == "agent":
            self.deaths[cause] += 1
        meat = self.rules.remains_energy / (4 if cause == "hunger" else 1)
        if meat and self.ground(creature.cell) != "trees":
            self.set_ground(creature.cell, "remains")
            self.meat[creature.cell] = meat

    def wound(self, creature, damage, cause):
        creature.health -= damage
        if creature.health <= 0:
            self.kill(creature, cause)

    def bite(self, cell, wanted):
        taken = min(wanted, self.meat[cell])
        self.meat[cell] -= taken
        if self.meat[cell] <= 0:
            self.set_ground(cell, None)
        return taken

    def sense(self, agent):
        inputs = [0.0] * 24
        for direction, way in enumerate(WAYS):
            for distance in range(1, 5):
                if kind := self.seen(moved(agent.cell, way, distance)):
                    inputs[direction * 6 + KINDS.index(kind)] = 1 - 0.5 * (distance - 1) / 3
                    break
        in_tree = float(self.ground(agent.cell) == "trees")
        scale = self.rules.body_input
        return [*inputs, agent.energy / 100 * scale, agent.health / 100 * scale, in_tree, scale]

    def sample(self, outputs):
        noises = divmod(int(bits(self.generator)), 2**32)
        chances = [(output - 0.5) / 0.5 + 0.5 for output in outputs]
        high, low = (noise / 2**32 < chance for noise, chance in zip(noises, chances, strict=True))
        return 2 * high + low

    def lesson(self, agent, rewarded):
        """As CRBP is written: every rehearsal changes all weights, and runs the network again."""
        targets = divmod(agent.facing if rewarded else 3 - agent.facing, 2)
        rate = self.rules.reward_rate if rewarded else self.rules.punishment_rate
        network, inputs = agent.brain[1:], agent.inputs
        plastic = {"all": range(28), "sight": range(24), "body": range(24, 28)}
        before = np.array(network)
        for _ in range(self.rules.rehearsals):
            for weights, target in zip(network, targets, strict=True):
                output = squash(dot(weights, inputs))
                change = rate * (target - output) * output * (1 - output)
                for source in plastic[self.rules.plastic_weights]:
                    weights[source] += change * inputs[source]
            again = self.sample([squash(dot(weights, inputs)) for weights in network])
            if (again == agent.facing) == rewarded:
                break
            yield True
        cost = self.rules.learning_cost * float(np.abs(network - before).sum())
        agent.energy = max(agent.energy - cost, 0.0)
        for weights in network:
            weights[:] = map(single, weights)

    def adapts_by(self, means):
        frozen = self.rules.freeze_at and self.clock > self.rules.freeze_at
        return self.rules.mode in ("both", means) and not frozen

    def decide_all(self):
        lessons, senses = [], [self.sense(agent) for agent in self.agents]
        for agent, inputs in zip(self.agents, senses, strict=True):
            before, agent.evaluation = agent.evaluation, dot(agent.brain[0], inputs)
            if self.adapts_by("learning") and agent.inputs and agent.evaluation != before:
                lessons.append(self.lesson(agent, agent.evaluation > before))
        while lessons:
            lessons = [lesson for lesson in lessons if next(lesson, False)]
        for agent, inputs in zip(self.agents, senses, strict=True):
            agent.inputs = inputs
            agent.facing = self.sample([squash(dot(row, agent.inputs)) for row in agent.brain[1:]])
        for agent in self.agents if self.rules.mode == "random" else []:
            agent.facing = self.below(4)

    def act(self, agent):
        rules, ahead = self.rules, moved(agent.cell, WAYS[agent.facing])
        self.agent_steps += 1
        match self.seen(ahead):
            case None:
                self.walk(agent, ahead)
            case "trees" if ahead not in self.creature_at:
                self.walk(agent, ahead)
                self.climbs += 1
            case "grass":
                self.set_ground(ahead, None)
                self.walk(agent, ahead)
                agent.energy = min(agent.energy + rules.grass_energy, 100.0)
                if rules.poison:
                    self.wound(agent, rules.poison_damage, "poison")
            case "remains":
                agent.energy = min(agent.energy + self.bite(ahead, rules.bite), 100.0)
            case "stones":
                self.wound(agent, rules.stone_damage, "stone")
            case "agent" | "predator":
                self.wound(self.creature_at[ahead], rules.agent_damage, "fight")
        if agent.dead:
            return
        agent.energy -= rules.metabolism
        agent.health = min(agent.health + rules.healing, 100.0)
        if agent.energy <= 0:
            self.kill(agent, "hunger")
        elif agent.energy >= rules.breeding_energy and (cell := self.open_neighbour(agent.cell)):
            self.breed(agent, cell)

    def breed(self, parent, cell):
        genome, flips, mate = list(parent.genome), list(parent.flips), None
        givers = [parent] * len(flips)
        if self.adapts_by("evolution") and (mate := self.nearest_agent(parent)):
            start, end = sorted([self.below(len(genome) + 1), self.below(len(genome) + 1)])
            genome[start:end] = mate.genome[start:end]
            first, last = math.ceil(start / 4), math.ceil(end / 4)
            flips[first:last] = mate.flips[first:last]
            givers[first:last] = [mate] * (last - first)
        if self.rules.inheritance == "lamarck":
            for gene in range(28, 84):
                self.pass_on(givers[gene], gene, genome)
        if self.adapts_by("evolution"):
            bit = -1
            while (bit := bit + 1 + misses(self.generator, self.rules.mutation)) < len(genome):
                genome[bit] ^= 1
                flips[bit // 4] += 1
        gift = self.rules.child_energy
        parent.energy -= gift
        self.add_agent(cell, genome, flips, gift, parent.facing, parent.id, mate.id if mate else -1)

    def pass_on(self, giver, gene, genome):
        if learned := giver.brain[gene // 28][gene % 28] - weight_of(giver.genome, gene):
            wanted = int(learned > 0)
            others = [bit for bit in range(4 * gene, 4 * gene + 4) if genome[bit] != wanted]
            for bit in others[: self.occurrences(abs(learned) / 0.6)]:
                genome[bit] = wanted

    def nearest_agent(self, agent):
        def rank(other):
            x, y = other.cell
            return abs(x - agent.cell[0]) + abs(y - agent.cell[1]), y, x

        others = (other for other in self.agents if not other.dead)
        near = (other for other in others if 0 < rank(other)[0] <= self.rules.mating_range)
        return min(near, key=rank, default=None)

    def heading(self, predator):
        food = []
        x, y = WAYS[predator.facing]
        for turns, way in enumerate([(x, y), (-y, x), (-x, -y), (y, -x)]):
            line = [moved(predator.cell, way, distance) for distance in range(1, 7)]
            first = next((cell for cell in line if not self.is_open(cell)), None)
            if first and self.seen(first) in ("agent", "remains"):
                food.append((line.index(first), turns, way))
        if food:
            return WAYS.index(min(food)[2])
        phase = (self.clock + predator.id) % 18
        if phase == 0 or not self.is_open(moved(predator.cell, (x, y))):
            return WAYS.index((-y, x))
        return WAYS.index((y, -x)) if phase == 9 else predator.facing

    def towards_scent(self, predator):
        x, y = predator.cell
        prey = (one.cell for one in self.agents if not one.dead and self.seen(one.cell) == "agent")
        offsets = [(column - x, row - y) for column, row in prey]
        near = [way for way in offsets if max(map(abs, way)) <= self.rules.predator_scent]
        if not near:
            return None
        way = min(near, key=lambda way: (math.hypot(*way), way[1], way[0]))
        x, y = np.sign(way).tolist()
        ahead = moved(predator.cell, (x, y))
        if self.seen(ahead) not in (None, "grass", "agent", "remains"):
            return None
        predator.facing = WAYS.index(((x - y) // 2, (x + y) // 2) if x and y else (x, y))
        return ahead

    def pursue(self, predator, breeding):
        rules = self.rules
        if not (ahead := self.towards_scent(predator)):
            predator.facing = self.heading(predator)
            ahead = moved(predator.cell, WAYS[predator.facing])
        if self.is_open(ahead):
            self.walk(predator, ahead)
        elif self.seen(ahead) == "agent":
            self.wound(self.creature_at[ahead], rules.predator_damage, "predator")
        elif self.seen(ahead) == "remains":
            fed = predator.energy + self.bite(ahead, rules.bite)
            predator.energy = fed if breeding else min(fed, 60.0)

    def hunt(self, predator):
        rules, breeding = self.rules, self.rules.predator_life == "breeding"
        time, pace = self.clock + predator.id, rules.predator_pace
        if math.floor(pace * (time + 1)) > math.floor(pace * time):
            self.pursue(predator, breeding)
        predator.health = min(predator.health + rules.healing, 100.0)
        if not breeding:
            return
        predator.energy = min(predator.energy - rules.predator_metabolism, 150.0)
        if predator.energy <= 0:
            self.kill(predator, "hunger")
        elif predator.energy == 150 and (cell := self.open_neighbour(predator.cell)):
            predator.energy = 75.0
            self.add_predator(cell, 75.0)

    def turn_over_trees(self):
        rules, trees = self.rules, self.patches["trees"]
        for _ in range(self.occurrences(len(trees) / rules.tree_life)):
            cell = trees[self.below(len(trees))]
            self.set_ground(cell, None)
            if cell in self.creature_at:
                self.kill(self.creature_at[cell], "tree")
        for _ in range(self.occurrences(rules.scaled(rules.trees) / rules.tree_life)):
            if self.is_open(cell := self.random_cell()):
                self.set_ground(cell, "trees")

    def grow_grass(self):
        rules, tufts = self.rules, list(self.patches["grass"])
        spreading = self.occurrences(rules.grass_spread * len(tufts))
        landing = self.occurrences(rules.grass_sprouting * rules.area_scale)
        landing += max(rules.scaled(rules.grass_floor) - len(tufts), 0)
        draws = [divmod(self.below(len(tufts) * 8), 8) for _ in range(spreading)]
        seeds = [moved(tufts[tuft], AROUND[side]) for tuft, side in draws]
        for cell in seeds + [self.random_cell() for _ in range(landing)]:
            crowd = sum(self.ground(moved(cell, way)) == "grass" for way in AROUND)
            if self.seen(cell) is None and crowd <= 3:
                self.set_ground(cell, "grass")

    def migrate(self):
        rules = self.rules
        if rules.predator_life == "breeding":
            newcomers = self.occurrences(rules.area_scale / rules.predator_arrival)
        else:
            while len(self.predators) > rules.scaled(rules.predators):
                del self.creature_at[self.predators.pop().cell]
            newcomers = rules.scaled(rules.predators) - len(self.predators)
        for _ in range(newcomers):
            if self.is_open(cell := self.random_cell()):
                self.add_predator(cell, 60.0)

    def tick(self):
        self.clock += 1
        self.decide_all()
        for group, behave in ((self.agents, self.act), (self.predators, self.hunt)):
            for creature in list(group):
                if not creature.dead:
                    behave(creature)
        for cell in self.patches["remains"][::-1]:
            self.bite(cell, self.rules.remains_decay)
        self.turn_over_trees()
        self.grow_grass()
        for group in (self.agents, self.predators):
            for creature in group[::-1]:
                if creature.dead:
                    swap_out(group, creature)
        self.migrate()
