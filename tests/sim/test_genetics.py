import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numba import njit

from forethought.sim import genetics
from forethought.sim.randomness import stream


@given(
    st.lists(st.tuples(st.sampled_from([-1.0, 0.0, 2.5, np.nan]), st.integers(0, 2)), min_size=1),
    st.integers(1, 30),
)
def test_ranking_is_a_stable_sort_by_fitness_then_cost_with_nan_last(individuals, places):
    fitness, cost = map(np.array, zip(*individuals, strict=True))
    ranking = np.zeros(min(places, len(fitness)), np.int64)
    genetics.rank(fitness, cost, ranking)
    expected = np.lexsort((np.where(np.isnan(fitness), 0, cost), -fitness))
    assert ranking.tolist() == expected[:places].tolist()


def test_only_the_ranked_are_selected_and_equally_often():
    generator, ranking = stream(1, "test"), np.array([4, 0, 2])
    counts = np.bincount([genetics.select(generator, ranking) for _ in range(3000)])
    assert counts == pytest.approx([1000, 0, 1000, 0, 1000], rel=0.1)


def test_crossover_takes_whole_rows_from_either_parent():
    child, mate = np.zeros((400, 3)), np.arange(1.0, 1201).reshape(400, 3)
    genetics.cross_over(stream(1, "test"), child, mate)
    from_mate = (child == mate).all(axis=1)
    assert not child[~from_mate].any()
    assert from_mate.mean() == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("chance", [0.0, 0.1, 1.0])
def test_mutation_has_the_given_chance_and_spread(chance):
    genome = np.zeros((100, 80))
    genetics.mutate(stream(1, "test"), genome, chance, 2.0, 100.0, False)
    assert (genome != 0).mean() == pytest.approx(chance, rel=0.1)
    assert (genome**2).mean() == pytest.approx(4 * chance, rel=0.15)


def test_mutation_keeps_to_its_limit_and_its_view():
    genome = np.zeros((20, 20))
    genetics.mutate(stream(1, "test"), genome[:10, :15], 1.0, 5.0, 1.5, False)
    assert (genome.min(), genome.max()) == (-1.5, 1.5)
    assert np.count_nonzero(genome) == np.count_nonzero(genome[:10, :15]) == 150


def test_whole_genes_do_not_drift_towards_zero():
    genome = np.full((100, 80), 50, np.int16)
    genetics.mutate(stream(1, "test"), genome, 1.0, 2.0, 100.0, True)
    assert genome.mean() == pytest.approx(50, abs=0.1)


@pytest.mark.parametrize("share", [0.0, 0.004, 0.05])
def test_jolts_hit_the_given_share_evenly_even_if_that_is_under_one_gene(share):
    generator, genomes = stream(1, "test"), np.zeros((3000, 7, 11), np.int16)
    for genome in genomes:
        genetics.jolt(generator, genome, share, 40.0, 500)
    hits = genomes != 0
    assert hits.mean(axis=(0, 1)) == pytest.approx([share] * 11, rel=0.3)
    assert hits.mean(axis=(0, 2)) == pytest.approx([share] * 7, rel=0.3)
    assert hits.mean() == pytest.approx(share, rel=0.07)


def test_a_jolt_is_centred_and_has_the_given_spread():
    generator, genomes = stream(1, "test"), np.full((8000, 1, 1), 50, np.int16)
    for genome in genomes:
        genetics.jolt(generator, genome, 1.0, 4.0, 500)
    assert (genomes.mean(), genomes.std()) == pytest.approx((50, 4), abs=0.12)


def test_jolts_and_erasures_keep_to_their_view():
    generator, genome = stream(1, "test"), np.ones((20, 20), np.int16)
    genetics.jolt(generator, genome[:10, :15], 1.0, 50.0, 9)
    assert (genome.min(), genome.max()) == (-9, 9)
    genetics.erase(generator, genome[10:, 15:], 0.1)
    assert np.count_nonzero(genome[10:, 15:] == 0) == 5
    assert (genome[10:, :15] == 1).all()
    assert (genome[:10, 15:] == 1).all()


def evolve_towards_zero(generator, genomes, children, fitness, cost, ranking):
    for _ in range(40):
        for individual in range(len(genomes)):
            fitness[individual] = -np.abs(genomes[individual]).max()
        genetics.rank(fitness, cost, ranking)
        for child in children:
            mother = genomes[genetics.select(generator, ranking)]
            for gene in np.ndindex(child.shape):
                child[gene] = mother[gene]
            genetics.cross_over(generator, child, genomes[genetics.select(generator, ranking)])
            genetics.mutate(generator, child, 0.3, 0.3, 5.0, False)
        genomes, children = children, genomes


def test_real_genomes_evolve_alike_compiled_and_plain():
    outcomes = []
    for evolve in (evolve_towards_zero, njit(evolve_towards_zero)):
        genomes, ranking = np.full((20, 2, 2), 3.0), np.zeros(4, np.int64)
        evolve(stream(1, "test"), genomes, genomes.copy(), np.zeros(20), np.zeros(20), ranking)
        outcomes.append(genomes)
    np.testing.assert_array_equal(*outcomes)
    assert np.abs(outcomes[0]).mean() < 0.3
