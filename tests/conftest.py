import pytest

pytest.register_assert_rewrite("harness", "installed")
from harness import FULL, make

# `make test` is to take under five minutes on two cores, so these wait for FULL=1. Most spend their
# time in an OpenCL compiler or in Oclgrind, and have a quicker relative that does run.
SLOW = [
    "test_bfs.py::test_under_oclgrind[gpu]",
    "test_devices.py::test_kernels_that_allow_only_small_groups",
    "test_devices.py::test_onesweep",
    "test_library.py::test_program[device_buffers]",
    "test_library.py::test_program[device_order]",
    "test_reading_results.py::test_100000_cases",
    "test_segsort.py::test_opencl_shapes[f32-pairs-gpu]",
    "test_segsort.py::test_under_oclgrind[gpu]",
    "test_segsort.py::test_wide_keys_on_a_device",
    "test_segsort.py::test_wide_keys_under_oclgrind",
    "test_selftest.py::test_every_algorithm",
    "test_sort.py::test_opencl_shapes[f64-pairs-",
    "test_sort.py::test_under_oclgrind[radix-lsd,bitonic,insertion-gpu-256",
    "test_tune.py::test_a_candidate_that_fails_is_dropped_and_reported[hang",
    "test_tune.py::test_a_gain_must_hold",
]


def pytest_collection_modifyitems(items):
    for item in items:
        if not FULL and any(name in item.nodeid for name in SLOW):
            item.add_marker(pytest.mark.skip(reason="slow; FULL=1 runs it"))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")  # tests share the cores
    monkeypatch.delenv("PBENCH_ISA", raising=False)


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """Where a copy is installed."""
    folder = tmp_path_factory.mktemp("installed")
    make("install", f"PREFIX={folder}")
    return folder


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        count = {kind: len(reporter.stats.get(kind, [])) for kind in ("passed", "failed", "error")}
        print(f"{count['passed']} passed, {count['failed'] + count['error']} failed")
