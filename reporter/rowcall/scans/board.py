"""Work that dbt's threads share: a thread that has to wait for an answer does other work meanwhile.

So there are never more queries under way than dbt has threads, and dbt can cancel them all.
"""

import threading
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass


@dataclass(eq=False)
class Job:
    tests: Collection[str]
    """These tests wait until the job, and all that follows from it for them, is done."""
    run: Callable[[], Iterable["Job"]]
    """Returns the jobs that follow."""
    weight: float = 0
    """The heaviest job goes first, so that no thread ends up alone with a long one."""


class Stopped(Exception):
    """dbt is ending the run early."""


class Board:
    def __init__(self, on_fault: Callable[[Job, Exception], None]) -> None:
        """A job's error goes to `on_fault`: the thread that met it may be waiting for another."""
        self._on_fault = on_fault
        self._changed = threading.Condition()
        self._waiting: dict[Job, None] = {}
        self._job_of: dict[str, Job] = {}
        self._stopped = False

    def post(self, job: Job) -> None:
        with self._changed:
            self._waiting[job] = None
            self._job_of.update(dict.fromkeys(job.tests, job))

    def work_until_done(self, test: str) -> None:
        while job := self._next_job(test):
            following: Iterable[Job] = ()
            try:
                following = list(job.run())
            except Exception as error:
                self._on_fault(job, error)
            finally:
                with self._changed:
                    for done in job.tests:
                        del self._job_of[done]
                    for later in following:
                        self.post(later)
                    self._changed.notify_all()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify_all()

    def _next_job(self, test: str) -> Job | None:
        with self._changed:
            while own := self._job_of.get(test):
                if self._stopped:
                    raise Stopped("the run was cancelled")
                if self._waiting:
                    job = (
                        own
                        if own in self._waiting
                        else max(self._waiting, key=lambda it: it.weight)
                    )
                    del self._waiting[job]
                    return job
                self._changed.wait()
            return None
