from forethought.sim.rooms.model import Rooms
from forethought.sim.rooms.parameters import RoomsParameters


def evolved(generations, seed=1, **settings):
    model = Rooms(RoomsParameters(**{"stop": "never", **settings}), seed, {})
    model.advance(generations)
    return model
