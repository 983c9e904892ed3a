"""Inside a worker process: one job after another, with libraries and the dataset kept warm."""

import pickle
import random
import sys
import warnings
from collections.abc import Iterable, Sequence
from functools import cache, partial
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from multiprocessing.connection import Connection
from types import CodeType, ModuleType

import numpy as np
from threadpoolctl import threadpool_limits

from imbench.errors import InputError
from imbench.evaluation.folds import Folds
from imbench.evaluation.outcome import Outcome
from imbench.planning.plan import Job
from imbench.planning.problem import Problem
from imbench.registry.building import load_class
from imbench.registry.plugin_files import PluginFile
from imbench.registry.source import ModuleFile, Modules, library_version
from imbench.running.sandbox.observer import Dependencies, Observer


class CarriedModules(MetaPathFinder):
    """They take the place of any copy on this machine, which may be older or missing."""

    def __init__(self) -> None:
        self._files: dict[str, ModuleFile] = {}
        self._first_path = list(sys.path)
        sys.meta_path.insert(0, self)

    def add(self, files: Iterable[ModuleFile]) -> None:
        self._files.update((file.name, file) for file in files)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        file = self._files.get(name)
        if file is None or self._is_overridden(file, path):
            return None
        if file.path.suffix == ".py":
            spec = spec_from_file_location(name, file.path, loader=_Loader(file))
        else:
            spec = ModuleSpec(name, None)
        if spec:
            spec.submodule_search_locations = list(file.folders) or None
        return spec

    def _is_overridden(self, file: ModuleFile, path: Sequence[str] | None) -> bool:
        """Whether the method has put a folder with another module of this name first."""
        if path is not None:
            parent = self._files.get(file.name.rpartition(".")[0])
            return parent is not None and not {*parent.folders} <= {*path}
        found = PathFinder.find_spec(file.name)
        is_other = found is not None and found.origin not in (None, str(file.path))
        return is_other and found != PathFinder.find_spec(file.name, self._first_path)


class _Loader(SourceFileLoader):
    def __init__(self, file: ModuleFile) -> None:
        super().__init__(file.name, str(file.path))
        self._source = file.source

    def get_data(self, path: str) -> bytes:
        return self._source if path == self.path else super().get_data(path)

    def get_code(self, fullname: str) -> CodeType:
        """Never from cached byte code."""
        return compile(self._source, self.path, "exec", dont_inherit=True)


MOST_WARNINGS = 5


def serve(connection: Connection) -> None:
    """It sends a word once it is ready, and once a job's imports are done and its clock starts."""
    carried, observer = CarriedModules(), Observer()
    verified: dict[str, Dependencies] = {}
    connection.send("ready")
    while True:
        job, files, pickled, new_problem = connection.recv()
        if new_problem:
            problem, folds = new_problem, Folds(new_problem.dataset, new_problem.splits)
        if (around := verified.get(job.method)) is None:
            try:
                with observer.paused():
                    around = Dependencies(job.code)
                    _require_as_planned(job, around.modules)
                    observer.plan(around)
            except InputError as refusal:
                connection.send(refusal)
                continue
            verified[job.method] = around
            carried.add(job.code.carried)

        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("default")
            warnings.simplefilter("ignore", DeprecationWarning)
            outcome = job.attempt(partial(_run, job, files, pickled, problem, folds, connection))
        messages = dict.fromkeys(f"{w.category.__name__}: {w.message}"[:300] for w in caught)
        outcome.provenance["warnings"] = list(messages)[:MOST_WARNINGS]
        if unplanned := observer.report(around):
            outcome.provenance["loaded"] = unplanned
        connection.send(outcome)


def _run(
    job: Job,
    files: list[PluginFile],
    pickled: bytes,
    problem: Problem,
    folds: Folds,
    connection: Connection,
) -> Outcome:
    for file in files:
        if file.module_name in job.code.sources and file.module_name not in sys.modules:
            file.load()
    contender, aim = pickle.loads(pickled)
    for component in contender.components:
        load_class(component)
    _prepare(contender.method.prepare)
    connection.send("started")
    # Methods that draw from the global generators repeat too, whichever job came before.
    random.seed(job.seed)
    np.random.seed(job.seed)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(job.seed)
        torch.set_num_threads(contender.method.threads)
    if contender.method.threads == 1:
        return job.run(contender, aim, problem, folds)
    with threadpool_limits(contender.method.threads):
        return job.run(contender, aim, problem, folds)


@cache
def _prepare(preparation: object) -> None:
    if preparation:
        load_class(preparation)()


def _require_as_planned(job: Job, modules: Modules) -> None:
    """This process must run the very code that the job's key was made from."""
    for name, digest in job.code.sources.items():
        if not (file := modules.find(name)) or file.digest != digest:
            raise InputError(
                f"{job.method!r} cannot run as planned: the worker's copy of {name!r} is missing "
                "or differs. If you edited it during the run, repeat the command; on a cluster, "
                "install the same code on each worker."
            )
    for library, version in job.code.libraries.items():
        if (found := library_version(library)) != version:
            raise InputError(
                f"{job.method!r} cannot run as planned: it needs {library} {version}, and the "
                f"worker has {found}."
            )
