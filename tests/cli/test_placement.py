"""Where threads run and pages lie is what the results say. hwloc's made-up machines stand in for large ones."""

import json
import os
from pathlib import Path

import pytest
from harness import PBENCH, QUICK, SUPPORT, parse, pbench, run, run_ok

CPUS = sorted(os.sched_getaffinity(0))
PLACED = f"--plugin {SUPPORT}/placed.so"
COPY = f"{PLACED} --algo placed --sizes 1M"
TWO_SOCKETS = {"HWLOC_SYNTHETIC": "package:2 [numa] core:1 pu:1"}
INTERLEAVE = 3
needs_two_cpus = pytest.mark.skipif(CPUS[:2] != [0, 1], reason="needs CPUs 0 and 1")


def seen():
    return [json.loads(line) for line in Path("seen").read_text().splitlines()]


def machine(env):
    return json.loads(pbench("devices --json", env=env).stdout)


@pytest.mark.parametrize("env", [{"OMP_MAX_ACTIVE_LEVELS": "0"}, {"OMP_DYNAMIC": "true"}])
def test_a_case_gets_the_threads_that_it_records(env):
    (case,) = run_ok(f"{COPY} --backend omp --threads 5", env=env)
    assert case["threads"] == seen()[0]["team"] == 5


@pytest.mark.parametrize("env, forked_here", [({}, True), ({"LD_PRELOAD": f"{SUPPORT}/placed.so", "BYSTANDER": "1"}, False)])
def test_another_thread_does_not_cost_the_library_its_team(env, forked_here):
    run_ok(f"{COPY} --backend omp --threads 2", env=env)
    assert seen()[0]["forked_here"] == forked_here


@needs_two_cpus
@pytest.mark.parametrize("binding", [{"OMP_PROC_BIND": "true"}, {"OMP_PLACES": "cores"}])
@pytest.mark.parametrize("cpus, mask", [("1", 2), ("0-1", 3)])
def test_a_driver_s_threads_get_just_the_cpus_that_were_allowed(binding, cpus, mask):
    (case,) = run_ok(f"{COPY} --backend ocl", env=binding, prefix=["taskset", "-c", cpus])
    assert case["cpus"] == cpus and seen()[0]["cpus"].count(mask) >= 2 and all(own | mask == mask for own in seen()[0]["cpus"])


@needs_two_cpus
def test_the_gate_s_sides_get_every_cpu():
    Path("side").write_text(f'#!/bin/sh\ngrep Cpus_allowed_list /proc/self/status >>masks\nexec {PBENCH} "$@"\n')
    Path("side").chmod(0o755)
    line = "gate --base ./side --new ./side --algo copy --backend omp --threads 2 --sizes 4K --reps 1 --threshold 9000"
    pbench(line, env={"OMP_PROC_BIND": "true"}, prefix=["taskset", "-c", "0,1"])
    assert set(Path("masks").read_text().split()) == {"Cpus_allowed_list:", "0-1"}


def test_the_topology_is_recorded():
    env = {"HWLOC_SYNTHETIC": "package:2 l3:2 [numa] core:3 pu:2", "OMP_PROC_BIND": "spread"}
    document = parse(pbench(f"run {QUICK} --algo copy --backend seq --sizes 4K -o -", env=env, prefix=["taskset", "-c", str(CPUS[0])]).stdout)
    assert document["runs"][0]["machine"]["topology"] == {
        "sockets": 2, "memory_nodes": 4, "cores": 12, "threads_per_core": 2, "allowed": str(CPUS[0]), "binding": "spread", "core_kinds": []
    }


def test_kinds_of_core_are_recorded():
    def level(kind, cpus, inside, more=""):
        return f'<object type="{kind}" cpuset="{cpus}" complete_cpuset="{cpus}" nodeset="0x1" complete_nodeset="0x1" {more}>{inside}</object>'

    def core(index, l2):
        cpus = hex(1 << index)
        return level("L2Cache", cpus, level("Core", cpus, level("PU", cpus, "", f'os_index="{index}"')), f'cache_size="{l2}" depth="2"')

    kinds = "".join(f'<cpukind cpuset="{cpus}"><info name="CoreType" value="{name}"/></cpukind>' for cpus, name in (("0x1", "IntelCore"), ("0x2", "IntelAtom")))
    inside = level("NUMANode", "0x3", "", 'os_index="0"') + core(0, 2048) + core(1, 4096)
    root = level("Machine", "0x3", inside, 'allowed_cpuset="0x3" allowed_nodeset="0x1"')
    Path("hybrid.xml").write_text(f'<?xml version="1.0"?>\n<topology version="2.0">{root}{kinds}</topology>\n')
    found = machine({"HWLOC_XMLFILE": "hybrid.xml"})["topology"]["core_kinds"]
    assert [(kind["name"], kind["cpus"], kind["caches"]["l2"]) for kind in found] == [("IntelAtom", "1", 4096), ("IntelCore", "0", 2048)]


@needs_two_cpus
@pytest.mark.parametrize("places, cpus, nodes", [(None, "0-1", "0-1"), ("{0},{1}", "0-1", "0-1"), ("{1},{1}", "1", "1")])
def test_threaded_inputs_lie_on_the_nodes_of_their_cpus(places, cpus, nodes):
    env = {**TWO_SOCKETS, **({"OMP_PLACES": places} if places else {})}
    cases = run_ok(f"{COPY},2M --algo placed,copy --backend seq,omp --threads 1,2", env=env, prefix=["taskset", "-c", "0,1"])
    assert {(case["threads"], case.get("cpus"), case.get("memory_nodes")) for case in cases} == {(1, None, None), (2, cpus, nodes)}


@needs_two_cpus
def test_pages_are_really_spread_and_keep_their_bytes():
    env = {**TWO_SOCKETS, "HWLOC_THISSYSTEM": "1"}
    Path("graph.txt").write_text("".join(f"{v} {v * 7 % 9001}\n" for v in range(9000)))
    probe = pbench(f"run {QUICK} {COPY} --backend seq,omp --threads 2 -o -", env=env)
    if "cannot be spread" in probe.stderr:
        pytest.skip("this system allows no memory policy")
    cases = run(f"{PLACED} --algo placed-bfs,bfs-direct --backend seq,omp --threads 2 --input graph.txt --undirected --roots 2", env=env)
    assert [case["status"] for case in cases if case["algo"] == "bfs-direct"] == ["ok", "ok"]
    assert [look["policy"] == INTERLEAVE for look in seen()] == [False, True] * 2


def test_one_node_needs_no_placement():
    (case,) = run_ok("--algo copy --backend omp --threads 2 --sizes 4K", env={"HWLOC_SYNTHETIC": "package:1 [numa] core:2 pu:1"})
    assert "memory_nodes" not in case


def test_a_kernel_cache_that_cannot_be_written_is_named():
    Path("plain").touch()
    (case,) = run("--algo copy --backend ocl --sizes 4K", status=1, env={"POCL_CACHE_DIR": "plain/kernels"})
    assert "POCL_CACHE_DIR" in case["reason"] and "plain/kernels" in case["reason"]
