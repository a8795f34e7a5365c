"""Each worker process has a stream of its own, which its parent's seed decides."""

import json
import multiprocessing

import numpy as np
import pytest

from rstyle import *
from tests.engine.processes import output, posix, start

METHODS = multiprocessing.get_all_start_methods()

# Each task waits for another to begin, so that two workers take one each.
TASKS = """
import os, pathlib, time
from rstyle import *

set_seed(1)
DATA = runif(1)

def task(folder):
    pathlib.Path(folder, str(os.getpid())).touch()
    while len(os.listdir(folder)) < 2:
        time.sleep(0.01)
    own = runif(1)
    set_seed(7)
    return own, DATA, runif(1)
"""
POOLS = """
import concurrent.futures, json, multiprocessing, os, tempfile
from rstyle import *

def pool(task, folders):
    with multiprocessing.get_context(os.environ["METHOD"]).Pool(2) as workers:
        return workers.map(task, folders)

def executor(task, folders):
    context = multiprocessing.get_context(os.environ["METHOD"])
    with concurrent.futures.ProcessPoolExecutor(2, context) as workers:
        return list(workers.map(task, folders))

def loky(task, folders):
    import joblib

    return joblib.Parallel(2)(map(joblib.delayed(task), folders))

def results(run):
    return sorted(run(task, [tempfile.mkdtemp(dir=os.path.dirname(__file__))] * 2))
"""


def run_file(folder, code, **settings):
    (folder / "main.py").write_text(code)
    return json.loads("".join(output(start(folder / "main.py", PYTHONWARNINGS="ignore", **settings))))


def assert_own_streams(results):
    """No two workers drew alike, none drew the parent's numbers, and every seed of their own was exact."""
    own, data, seeded = np.transpose(results)
    set_seed(1)
    parents = runif(10)
    assert len({*own, *parents}) == len(own) + 10
    assert set(data) == {parents[0]}
    set_seed(7)
    assert set(seeded) == {runif(1)}


@pytest.mark.parametrize("method", METHODS)
def test_a_seed_at_the_top_of_the_file(tmp_path, method):
    main = """
if __name__ == "__main__":
    first, second, parent = results(pool), results(executor), runif(1)
    set_seed(1), runif(1)
    print(json.dumps([first, second, parent, results(executor)]))
"""
    first, second, parent, again = run_file(tmp_path, TASKS + POOLS + main, METHOD=method)
    assert_own_streams(first + second)
    assert again == first
    set_seed(1)
    assert parent == runif(2)[1]


@pytest.mark.parametrize("run", ["pool", "loky"])
def test_a_seed_at_the_top_of_a_module_that_workers_import_late(tmp_path, run):
    (tmp_path / "tasks.py").write_text(TASKS)
    main = f"""
if __name__ == "__main__":
    from tasks import task

    print(json.dumps(results({run})))
"""
    assert_own_streams(run_file(tmp_path, POOLS + main, METHOD="spawn"))


def test_the_parents_stream_decides_the_workers_however_they_start(tmp_path):
    code = """
import json, multiprocessing
from rstyle import *

def task():
    return runif(1), *RNGkind()

def result(method, seed, draws=0):
    set_seed(seed, "L'Ecuyer-CMRG", sample_kind="Rounding"), runif(draws)
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.apply(task)

if __name__ == "__main__":
    methods = multiprocessing.get_all_start_methods()
    others = [result(methods[0], 2), result(methods[0], 1, draws=1), result(methods[0], None)]
    print(json.dumps([[result(method, 1) for method in methods], others]))
"""
    (first, *rest), others = run_file(tmp_path, code)
    assert rest == [first] * (len(METHODS) - 1)
    assert first[1:] == ["L'Ecuyer-CMRG", "Inversion", "Rounding"]
    assert len({result[0] for result in [first, *others]}) == 4


@posix
@pytest.mark.parametrize("seeding", ["", "set_seed(1)"])
def test_children_and_grandchildren_of_a_bare_fork_all_differ(seeding):
    code = f"""
        import os
        from rstyle import *

        {seeding}
        for _ in range(3):
            if os.fork():
                os.wait()
        print(runif(1))
    """
    assert len(set(output(start(code, PYTHONWARNINGS="ignore")))) == 8
