"""All agents judge their last move, learn from it and choose the next.

They learn by complementary reinforcement back-propagation (CRBP): Ackley and Littman,
"Generalization and scaling in reinforcement learning", NIPS 2. Each phase is one loop over the
agents with no branch that depends on them, so that the CPU works on several at once.
"""

from __future__ import annotations

from ..compiling import kernel, subroutine
from ..randomness import Generator, below
from .brain import (
    NOTHING_IN_SIGHT,
    Brain,
    Senses,
    adjust,
    drive,
    felt,
    input_sum,
    remember,
    sample,
    sense,
    squared_length,
    squash,
)
from .meadow import EVALUATION, HIGH_BIT, LOW_BIT, Meadow, Record


@kernel
def decide_all(meadow: Meadow) -> None:
    rules, agents, brains = meadow.rules[0], meadow.agents, meadow.brains
    living, stride, bias = meadow.tally[0].agents, rules.stride, rules.body_input
    for slot in range(living):
        remember(meadow.lessons[slot], felt(agents[slot], bias))
        _judge(agents[slot], brains[slot], sense(meadow.cells, stride, agents[slot], bias))
    if rules.learning:
        learn_all(meadow)
    for slot in range(living):
        choose(agents[slot], brains[slot], bias, meadow.generator)
    if rules.random_walk:
        for slot in range(living):
            agents[slot].facing = below(meadow.generator, 4)


@subroutine
def _judge(agent: Record, brain: Brain, senses: Senses) -> None:
    """Only the sign of a change matters, so the evaluation needs no sigmoid."""
    evaluation = drive(brain, senses, EVALUATION)
    signal = int(evaluation > agent.evaluation) - int(evaluation < agent.evaluation)
    agent.signal, agent.evaluation = signal * agent.has_acted, evaluation
    remember(agent, senses)


@subroutine
def choose(agent: Record, brain: Brain, bias: float, generator: Generator) -> None:
    senses = felt(agent, bias)
    high, low = drive(brain, senses, HIGH_BIT), drive(brain, senses, LOW_BIT)
    agent.high_drive, agent.low_drive, agent.has_acted = high, low, 1
    agent.facing = sample(generator, squash(high), squash(low))


@subroutine
def learn_all(meadow: Meadow) -> None:
    """Agents rehearse in rounds, each until a rewarded action recurs or a punished one changes.

    Every rehearsal moves the weights along the same input, so it is enough to follow the two
    sums, and to change the weights once at the end.
    """
    rules, agents, lessons, pupils = meadow.rules[0], meadow.agents, meadow.lessons, meadow.pupils
    living, enrolled = meadow.tally[0].agents, 0
    bias = rules.body_input * rules.body_learns
    if not (rules.sight_learns and rules.body_learns):
        for slot in range(living):
            _confine(lessons[slot], rules)
    for slot in range(living):
        _prepare(lessons[slot], agents[slot], rules, bias)
        pupils[enrolled] = slot
        enrolled += agents[slot].signal != 0
    for _ in range(rules.rehearsals):
        rehearsing, enrolled = enrolled, 0
        for place in range(rehearsing):
            pupil = pupils[place]
            pupils[enrolled] = pupil
            enrolled += not _rehearse(lessons[pupil], agents[pupil], meadow.generator)
    for slot in range(living):
        lesson = lessons[slot]
        senses, high_change, low_change = felt(lesson, bias), lesson.high_change, lesson.low_change
        adjust(meadow.brains[slot], senses, HIGH_BIT, high_change)
        adjust(meadow.brains[slot], senses, LOW_BIT, low_change)
    if rules.learning_cost > 0.0:
        for slot in range(living):
            _pay(meadow, agents[slot], lessons[slot], bias)


@subroutine
def _confine(lesson: Record, rules: Record) -> None:
    """A weight changes in proportion to its input, so one that may not learn is shown none."""
    if not rules.sight_learns:
        lesson.sight = NOTHING_IN_SIGHT
    if not rules.body_learns:
        lesson.felt_energy = lesson.felt_health = 0.0
        lesson.felt_shelter = 0


@subroutine
def _pay(meadow: Meadow, agent: Record, lesson: Record, bias: float) -> None:
    change = (abs(lesson.high_change) + abs(lesson.low_change)) * input_sum(felt(lesson, bias))
    burnt = min(meadow.rules[0].learning_cost * change, agent.energy)
    agent.energy -= burnt
    meadow.tally[0].energy_burnt += burnt


@subroutine
def _prepare(lesson: Record, agent: Record, rules: Record, bias: float) -> None:
    rewarded = agent.signal > 0
    target = agent.facing ^ 3 * (not rewarded)
    lesson.high_target, lesson.low_target = target >> 1, target & 1
    lesson.rate = rewarded * rules.reward_rate + (not rewarded) * rules.punishment_rate
    lesson.high, lesson.low = squash(agent.high_drive), squash(agent.low_drive)
    lesson.high_change = lesson.low_change = 0.0
    lesson.length = squared_length(felt(lesson, bias))


@subroutine
def _rehearse(lesson: Record, agent: Record, generator: Generator) -> bool:
    """Returns whether the lesson is learnt."""
    high, low = lesson.high, lesson.low
    lesson.high_change += lesson.rate * (lesson.high_target - high) * (high * (1.0 - high))
    lesson.low_change += lesson.rate * (lesson.low_target - low) * (low * (1.0 - low))
    lesson.high = squash(agent.high_drive + lesson.high_change * lesson.length)
    lesson.low = squash(agent.low_drive + lesson.low_change * lesson.length)
    return bool((sample(generator, lesson.high, lesson.low) == agent.facing) == (agent.signal > 0))
