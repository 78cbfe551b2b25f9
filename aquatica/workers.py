"""Run picklable tasks in this process, in local processes, or on a Dask cluster.

    with open_workers(jobs=4) as workers:
        for result in workers.map(play, tasks):
            ...

The function must be picklable too. It is sent to each worker only once, so bulky data that all
tasks need belongs in a `functools.partial`. Its result must follow from its arguments alone,
since a cluster runs a task again when it loses a worker.
"""

import os
import pickle
import signal
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache
from itertools import islice
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from aquatica.errors import AquaticaError
from aquatica.extras import require

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_JOBS = 61 if sys.platform == "win32" else 1024
CONNECT_SECONDS = 10

_POLL_SECONDS = 0.05  # On Windows an endless wait is deaf to Ctrl-C.
_LOCAL_TASK_SECONDS = 0.1  # long enough for the cost of sending a task not to matter
_CLUSTER_TASK_SECONDS = 1.0
_TASKS_A_SECOND = 100  # in all: about a quarter of what one Dask scheduler can hand out
_FUNCTIONS_KEPT = 4
_SMALL_FUNCTION_BYTES = 2000
_NO_LEAK_CHECK = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}  # loky would take a search's tree for one

_functions: dict[str, Callable[[Any], Any]] = {}
_receiving = threading.Lock()


class WorkerError(AquaticaError):
    """The workers cannot be reached, or were lost."""


def cores() -> int:
    """How many cores this process may use, within a container's quota."""
    import loky

    return int(loky.cpu_count())


class Workers:
    """Somewhere to run tasks. This class runs them one by one, in the calling thread."""

    @property
    def task_seconds(self) -> float:
        """How long a task should last for the cost of sending it not to matter."""
        return 0.0

    @property
    def slots(self) -> int:
        """How many tasks run at once."""
        return 1

    def completed(
        self, function: Callable[[Task], Result], tasks: Iterable[Task]
    ) -> Iterator[tuple[int, Result]]:
        """Yield each task's position and result as it ends.

        Tasks are drawn only a little ahead of need, so `tasks` may be endless, or may depend on
        the results so far.
        """
        return enumerate(map(function, tasks))

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Yield the results in the order of their tasks."""
        early: dict[int, Result] = {}
        wanted = 0
        for position, result in self.completed(function, tasks):
            early[position] = result
            while wanted in early:
                yield early.pop(wanted)
                wanted += 1


def open_workers(
    jobs: int | None = None, cluster: str | None = None
) -> AbstractContextManager[Workers]:
    """The Dask cluster at an address, or else `jobs` local workers (default: one a core).

    Leaving the context abandons unfinished tasks at once.
    """
    if cluster is not None:
        return _open_cluster(cluster)
    if jobs is None:
        jobs = min(cores(), MAX_JOBS)
    if not 1 <= jobs <= MAX_JOBS:
        raise WorkerError(f"the number of jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    return nullcontext(Workers()) if jobs == 1 else _open_processes(jobs)


class _Pool(Workers):
    """Workers behind an executor."""

    def __init__(
        self,
        executor: Executor,
        count_slots: Callable[[], int],
        task_seconds: float,
        losses: tuple[type[BaseException], ...],
    ) -> None:
        self._executor = executor
        self._count_slots = count_slots
        self._losses = losses
        self._task_seconds = task_seconds
        self.unfinished: set[Future[Any]] = set()

    @property
    def task_seconds(self) -> float:
        return max(self._task_seconds, self.slots / _TASKS_A_SECOND)

    @property
    def slots(self) -> int:
        return self._count_slots()

    def completed(
        self, function: Callable[[Task], Result], tasks: Iterable[Task]
    ) -> Iterator[tuple[int, Result]]:
        waiting = enumerate(tasks)
        running: dict[Future[list[Result]], tuple[int, Task]] = {}
        ended: SimpleQueue[Future[list[Result]]] = SimpleQueue()
        name, pickled = uuid.uuid4().hex, pickle.dumps(function)
        large = len(pickled) > _SMALL_FUNCTION_BYTES

        def submit(position: int, task: Task, with_function: bool) -> None:
            future = self._executor.submit(_call, name, pickled if with_function else None, task)
            running[future] = position, task
            self.unfinished.add(future)
            future.add_done_callback(self.unfinished.discard)
            future.add_done_callback(ended.put)

        try:
            while True:
                # Two a slot, so that a worker finds its next task waiting.
                for position, task in islice(waiting, max(0, 2 * self.slots - len(running))):
                    submit(position, task, with_function=not large or position < self.slots)
                if not running:
                    return
                try:
                    future = ended.get(timeout=_POLL_SECONDS)
                except Empty:
                    continue
                position, task = running.pop(future)
                if results := future.result():
                    yield position, results[0]
                else:
                    submit(position, task, with_function=True)
        except self._losses as error:
            cause = str(error).partition("\n")[0] or "the scheduler has gone"
            raise WorkerError(f"a worker was lost, and the work cannot go on: {cause}") from error


def _call(name: str, pickled: bytes | None, task: object) -> list[Any]:
    """On a worker: the result in a list, which is empty if the function has yet to be sent here."""
    with _receiving:
        if name not in _functions:
            if pickled is None:
                return []
            _functions[name] = pickle.loads(pickled)
            for old in list(_functions)[:-_FUNCTIONS_KEPT]:
                del _functions[old]
        function = _functions[name]
    return [function(task)]


@contextmanager
def _open_processes(jobs: int) -> Iterator[Workers]:
    import loky

    # Never a fork: a process forked after a search has started its threads can hang.
    context = loky.backend.get_context("loky_init_main")
    lifeline, held_end = context.Pipe(duplex=False)
    executor = loky.ProcessPoolExecutor(
        jobs, context=context, initializer=_start_worker, initargs=(lifeline,), env=_NO_LEAK_CHECK
    )
    pool = _Pool(executor, lambda: jobs, _LOCAL_TASK_SECONDS, losses=(BrokenExecutor,))
    with lifeline, held_end:
        try:
            with _children_ignore_interrupts():
                executor.submit(int)  # The first task starts every worker.
            yield pool
        finally:
            # Idle workers end in good order, so that the programs that they run are told to quit.
            executor.shutdown(kill_workers=bool(pool.unfinished))


@contextmanager
def _children_ignore_interrupts() -> Iterator[None]:
    """Ctrl-C reaches every process of a terminal, and one still starting prints a traceback."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker(lifeline: "Connection") -> None:
    """Leave Ctrl-C to the parent, and exit if it is killed, which cuts the lifeline."""

    def exit_when_cut() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_when_cut, daemon=True).start()


@contextmanager
def _open_cluster(address: str) -> Iterator[Workers]:
    distributed = require("distributed", extra="cluster", purpose="--cluster")
    try:
        distributed.comm.get_address_host_port(address)  # A client would hang on a malformed one.
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WorkerError(
            f"no Dask scheduler answers at {address!r} ({error}). Start one with "
            "`dask scheduler`, and give the address that it prints, such as tcp://127.0.0.1:8786"
        ) from error
    with client:
        _check_versions(client)
        if not client.nthreads():
            print(f"Waiting for a worker to join: dask worker {address}", file=sys.stderr)

        @lru_cache(maxsize=1)
        def count_slots(_second: int) -> int:
            """Workers come and go, so the scheduler is asked again, at most once a second."""
            return max(1, int(sum(client.nthreads().values())))

        yield _Pool(
            client.get_executor(pure=False),
            lambda: count_slots(int(time.monotonic())),
            _CLUSTER_TASK_SECONDS,
            losses=(CancelledError, distributed.KilledWorker, OSError),
        )


def _check_versions(client: Any) -> None:
    """A worker with other code would play other games without a word."""

    def installed() -> str | None:  # Nested, so it is sent whole to a worker that lacks us.
        from importlib import metadata

        try:
            return metadata.version("aquatica-ai")
        except metadata.PackageNotFoundError:
            return None

    for worker, version in client.run(installed, on_error="ignore").items():
        if version != installed():
            raise WorkerError(
                f"the worker at {worker} has {f'version {version}' if version else 'no copy'} of "
                f"aquatica-ai, and this machine has {installed()}. Install the same on every worker"
            )
