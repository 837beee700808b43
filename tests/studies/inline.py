from concurrent.futures import Future

from forethought.studies.worker import run_batch


class Inline:
    """An engine that works on the spot. A batch with a deadly run in it loses its worker."""

    lost_worker = ChildProcessError

    def __init__(self, deadly=()):
        self.deadly, self.ran = set(deadly), []

    def capacity(self):
        return 2

    def submit(self, batch):
        future = Future()
        if self.deadly & {job.number for job in batch.jobs}:
            future.set_exception(ChildProcessError())
        else:
            future.set_result(run_batch(batch))
            self.ran += [run.number for run in future.result()]
        return future
