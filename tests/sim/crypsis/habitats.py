from forethought.sim.crypsis.model import Crypsis
from forethought.sim.crypsis.parameters import CrypsisParameters


def new_crypsis(seed=1, generations=0, **parameters):
    model = Crypsis(CrypsisParameters(**parameters), seed, {})
    return live(model, generations)


def live(model, generations):
    model.advance(generations * model.ticks_per_step)
    return model


def change(model, **changes):
    model.retune(model.parameters.changed_live(changes))
