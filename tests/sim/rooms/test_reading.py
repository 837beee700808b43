"""What is said about an agent is checked against its activations, and against the maze itself."""

import re
from collections import Counter
from itertools import product

import numpy as np
import pytest

from forethought.sim.errors import InputError
from forethought.sim.rooms import genome, memory
from forethought.sim.rooms.mazes import COLOURS, DOORS, KINDS, MAZES
from forethought.sim.rooms.parameters import RoomsParameters
from forethought.sim.rooms.reading.printing import shipped_champion
from tests.sim.rooms import twin
from tests.sim.rooms.populations import evolved

TRIALS = [{"maze": maze, "start": start} for maze, start in product(range(1, 49), KINDS)]
PLACES = [f"the {colour} room" for colour in COLOURS] + [
    f"a {name}" for name in ("big reward", "small reward", "small punishment", "big punishment")
]
BEST = {"reward": 3, "punishment": 5, "intro": 3}


@pytest.fixture(scope="module")
def ask():
    model = evolved(0, population=2)
    return lambda query, agent, **request: model.ask(query, {"agent": agent, **request})


@pytest.fixture(scope="module")
def champion():
    return shipped_champion().model_dump()


@pytest.fixture(scope="module")
def agents(champion):
    """Clumsy ones and skilled ones, and some that were never selected."""
    found = [champion, evolved(60, lobectomy=True).ask("best_agent", {})]
    for seed in range(1, 4):
        model = evolved(0, seed=seed)
        for generations in (0, 20, 200):
            model.advance(generations)
            found.append(model.ask("best_agent", {}))
        noise = np.random.default_rng(seed).integers(-200, 200, (20, genome.FROM_UNITS + 20))
        found.append(champion | {"genes": noise.tolist()})
    return found


def twin_trial(agent, maze, start, cut=False):
    parameters = RoomsParameters(lobectomy=agent["lobectomy"] or cut, patience=agent["patience"])
    layout = MAZES[maze - 1]
    room = layout.colours[KINDS.index(start)]
    return twin.run_trial(np.divide(agent["genes"], memory.ONE), layout.results(), room, parameters)


def test_each_sentence_says_what_the_memory_units_hold(ask, agents):
    prompts = set()
    for agent, trial in product(agents[:5], TRIALS[::5]):
        ticks, ending = twin_trial(agent, **trial)
        told = ask("trial", agent, **trial)
        assert told["best"] == (ending == BEST[trial["start"]])
        for tick, thought in zip(ticks, told["thoughts"], strict=True):
            room, door = tick.memory[:3].index(1), tick.memory[3:5].index(1)
            words = f"{thought['question']} {thought['answer']}".lower()
            assert f"{DOORS[door]} door" in words
            assert words.endswith(f"{PLACES[told['results'][room][door]]}.")
            assert (
                thought["imagined"] == (room != tick.room) == (PLACES[room] in thought["question"])
            )
            assert any(tick.cue) or not thought["question"]
            assert re.findall("left|right", thought["deed"]) == [*DOORS[tick.action :][:1]]
            prompts.add(thought["prompt"])
    assert prompts >= {"offered", "asked"}


OFFERED = ("", "The left door here leads to the red room.")


@pytest.mark.parametrize(
    ("cue", "words"),
    [
        ([0, 0, 0, 0, 0], OFFERED),
        ([1, 0, 0, 2, 2], OFFERED),
        ([0, 0, 0, 0, 1], ("What if I take the right door of this room?", "The white room.")),
        (
            [2, 0, 0, 0, 0],
            ("What if I were in the red room?", "Its left door leads to a big reward."),
        ),
        (
            [0, 2, 0, 0, 1],
            ("What if I take the right door of the white room?", "A big punishment."),
        ),
    ],
)
def test_the_words_tell_what_was_asked_from_what_was_offered(ask, champion, cue, words):
    genes = np.zeros((2, genome.FROM_UNITS + 2), int)
    genes[0, genome.BIAS] = 1
    genes[0, : memory.CUES] = np.multiply(cue, memory.ONE)
    trial = ask("trial", champion | {"genes": genes.tolist()}, maze=1)
    first, second = [(thought["question"], thought["answer"]) for thought in trial["thoughts"][:2]]
    assert (first, second) == (OFFERED, words)
    assert trial["ending"] == "It waited too long, and is punished."


def follow(node, trial):
    """The doors that a reader of the tree would take, with only its words and the maze to go by."""
    layout = MAZES[trial["maze"] - 1]
    behind, first = layout.results().tolist(), layout.colours[KINDS.index(trial["start"])]
    left, right = behind[layout.colours[2]]
    doors, here = [], first
    while True:
        for move in re.findall("left|right|wait", node["moves"]):
            doors.append([*DOORS, "wait"].index(move))
            here = [*behind[here], None][doors[-1]]
        if not node["branches"]:
            return doors, node
        rooms = {"this": here, "first": first, "left": left, "right": right}
        truth = true_answers(node, behind, rooms | {"passed": left + right - here})
        [node] = [
            branch
            for branch in node["branches"]
            if truth & set(re.split(",? or ", branch["answer"]))
            or (not truth and trial in branch["trials"])
        ] or [branch for branch in node["branches"][-1:] if branch["answer"] == "any other colours"]


def true_answers(node, behind, rooms):
    """None for a question about "another room", whose words do not say which."""
    door, _, subject = node["question"].rpartition(" door of ")
    named = [rooms[word] for word in re.findall(r"\w+", subject) if word in rooms]
    if node["by_colours"]:
        return {" and ".join(COLOURS[room] for room in named)}
    if not named:
        return set()
    result = behind[named[0]][door.endswith("right")]
    return {PLACES[result], f"a {PLACES[result].split()[-1]}"} if result > 2 else {"another room"}


def test_the_strategy_predicts_every_door_taken(ask, agents):
    for agent in agents:
        strategy = ask("strategy", agent)
        assert sorted(strategy["tree"]["trials"], key=TRIALS.index) == TRIALS
        for trial in TRIALS:
            ticks, ending = twin_trial(agent, **trial)
            taken = [tick.action for tick in ticks[:-1] if tick.action != twin.STAY]
            doors, leaf = follow(strategy["tree"], trial)
            assert doors == [*taken, ticks[-1].action]
            assert trial in leaf["trials"]
            assert (trial in strategy["failures"]) == (ending != BEST[trial["start"]])


def test_the_first_thing_imagined_is_counted_in_each_intro_trial(ask, agents):
    def first_imagined(agent, maze):
        layout = MAZES[maze - 1]
        for tick in twin_trial(agent, maze, "intro")[0]:
            room, door = tick.memory[:3].index(1), tick.memory[3:5].index(1)
            if tick.room == layout.colours[2] != room:
                side = layout.results()[tick.room].tolist().index(room)
                return [f"the {DOORS[door]} door of the room on the {DOORS[side]}"]
        return []

    for agent in agents[:6]:
        seen = Counter(each for maze in range(1, 49) for each in first_imagined(agent, maze))
        assert ask("strategy", agent)["imagines"] == seen


def test_the_cases_are_the_mazes_that_the_source_describes(ask, champion):
    def seen_from_the_left_doors(case):
        trial = ask("trial", champion, maze=case["maze"], start=case["start"])
        results = trial["results"]
        doors = results[trial["rooms"][case["start"]]]
        return [PLACES[results[each][0] if each < 3 else each] for each in doors]

    first, second, third = map(seen_from_the_left_doors, ask("strategy", champion)["cases"])
    assert first[0] == "a big punishment"
    assert second[1] == "a small reward"
    assert third == ["a small reward", "a small punishment"]


@pytest.mark.parametrize(
    "surgery", [{}, {"cut": True}, {"silenced": [1, 2]}, {"weakened": 0.9}, {"weakened": 1}]
)
def test_a_retest_matches_the_twin(ask, champion, surgery):
    genes = np.array(champion["genes"])
    genes[:, : memory.CUES] = np.rint(genes[:, : memory.CUES] * (1 - surgery.get("weakened", 0)))
    # A unit that nothing hears is as good as silent.
    for unit in surgery.get("silenced", []):
        genes[unit - 1, : genome.BIAS] = genes[:, genome.FROM_UNITS + unit - 1] = 0
    parameters = RoomsParameters(lobectomy="cut" in surgery, patience=champion["patience"])
    _, _, best, choices = twin.score(genes / memory.ONE, parameters, MAZES)
    retest = ask("retest", champion, **surgery)
    assert list(retest["after"].values()) == [*choices[..., 1].sum(axis=1) / 48, best / 144]
    assert retest["stuck"] == choices[:, twin.STAY].sum()
    assert retest["before"] == ask("retest", champion)["after"]


@pytest.mark.parametrize("silenced", [[], [2]])
def test_each_point_of_the_weakening_curves_is_a_retest(ask, champion, silenced):
    curves = ask("weakening", champion, silenced=silenced)
    for point, weakened in list(enumerate(curves["weakened"]))[::5]:
        after = ask("retest", champion, weakened=weakened, silenced=silenced)["after"]
        assert [curves["correct"][kind][point] for kind in KINDS] == [after[k] for k in KINDS]


def test_weakening_takes_the_champion_s_imagination_and_leaves_its_concrete_thought(ask, champion):
    correct = ask("weakening", champion)["correct"]
    assert set(correct["reward"] + correct["punishment"]) == {1}
    assert correct["intro"][0] == 1 > correct["intro"][90] > 0.5 >= correct["intro"][100]
    assert ask("trial", champion, weakened=1)["lobectomy"]


def test_a_unit_s_loss_is_what_silencing_it_costs(ask, champion):
    whole = ask("retest", champion, silenced=[2])
    assert any(whole["losses"])
    for unit, loss in enumerate(whole["losses"], 1):
        after = ask("retest", champion, silenced=[2, unit])["after"]["outcomes"]
        assert round(144 * (whole["after"]["outcomes"] - after)) == loss


def test_no_agent_imagines_or_beats_chance_once_its_links_are_cut(ask, agents):
    for agent in agents:
        assert ask("retest", agent, cut=True)["after"]["intro"] <= 0.5
        assert "imagined" not in str(ask("strategy", agent, cut=True)["tree"])


def test_reading_and_surgery_leave_the_population_alone():
    model = evolved(30)
    before = model.hash()
    for query in ("trial", "strategy", "retest", "weakening"):
        model.ask(query, {"cut": True, "weakened": 0.5, "silenced": [1, 2]})
    assert model.hash() == before


@pytest.mark.parametrize(
    ("damage", "request_", "cause"),
    [
        ({"genes": [[0] * 26]}, {}, "genes"),
        ({"genes": [[0] * 73] * 49}, {}, "genes"),
        ({"genes": [[0] * 26, [0] * 25]}, {}, "should have 26 genes"),
        ({"genes": [[513] * 26] * 2}, {}, "genes"),
        ({"patience": 99}, {}, "patience"),
        ({}, {"weakened": 50}, "weakened"),
        ({}, {"weakened": float("nan")}, "weakened"),
        ({}, {"silenced": [0]}, "no unit 0"),
        ({}, {"silenced": [49]}, "no unit 49"),
    ],
)
def test_an_impossible_agent_is_refused(ask, champion, damage, request_, cause):
    for query in ("trial", "strategy", "retest"):
        with pytest.raises(InputError, match=cause):
            ask(query, champion | damage, **request_)
