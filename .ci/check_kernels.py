"""Compiles the GPU-shaped kernels for NVIDIA and AMD, and fails on what would slow or stop them there.

The sources are those that pbench really hands to OpenCL, captured by the tests' spy library.
Under a profile of the largest tiles they may spill, but must still fit the device's local memory.
Usage: check_kernels.py BUILD_FOLDER CLANG
"""

import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The kernels differ by vendor. Arm's GPUs get the portable forms, and NVIDIA's may use more local memory.
NVIDIA, AMD, ARM = "0x10DE", "0x1002", "0x13B5"
PTX_FORM, AMDGCN_FORM = 1, 4
AMD_PROCESSORS = {"AMD's waves of 64": ["-mcpu=gfx906"], "AMD's waves of 32": ["-mcpu=gfx1030"]}
MAX_LOCAL_BYTES, MAX_PTX_LOCAL_BYTES = 32 * 1024, 48 * 1024
LIBCLC = Path("/usr/lib/clc")
SWEEPS = [
    "--algo copy --sizes 64K",
    "--algo copy --sizes 64K --cache cold",
    "--algo crs --sizes 64K --code 10+4,4+2,20+10 --op encode,decode",
    "--algo sort --counts 9 --type f32,f64 --payload keys,pairs",
    "--algo segsort --counts 9000 --segments 2 --type f32,f64 --payload keys,pairs",
    "--algo radix,seg-binned,seg-merge --counts 9000 --segments 2 --type f32,f64 --stable",
    "--algo bfs --scales 4 --roots 1",
]
LARGEST_SWEEPS = [
    "--algo radix,bitonic,quick,seg-binned,seg-merge --counts 9 --segments 2 --type f32 --payload pairs",
    "--algo bfs-hybrid --scales 4 --roots 1",
]


def output_of(command: list[str], env: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)}\n{done.stderr}")
    return done.stdout + done.stderr


def capture(build: Path, folder: Path, vendors: list[str], sweeps: list[str]) -> list[Path]:
    folder.mkdir()
    spy = build.resolve() / "tests/support/opencl_spy.so"
    for vendor, sweep in itertools.product(vendors, sweeps):
        local_bytes = MAX_PTX_LOCAL_BYTES if vendor == NVIDIA else MAX_LOCAL_BYTES
        posing = {"LD_PRELOAD": str(spy), "SPY_SOURCES": str(folder), "SPY_GPU": vendor, "SPY_LOCAL_BYTES": str(local_bytes)}
        # The spy keeps each source and runs none, so the exit status means nothing.
        options = f"run {sweep} --backend ocl --shape gpu --skip-over 0 --quiet -o /dev/null"
        subprocess.run([build / "pbench", *options.split()], env={**os.environ, **posing}, capture_output=True, check=False)
    return sorted({path.read_text(): path for path in folder.glob("*.cl")}.values())


def capture_largest(build: Path, folder: Path) -> list[Path]:
    settings = json.loads(output_of([str(build / "pbench"), "list", "--settings", "--json"]))["settings"]
    lines = [f"{each['name']} = {each['most']}\n" for each in settings if each["reach"] == ["gpu-shape"]]
    profile = folder / "largest.profile"
    profile.write_text("version = 1\n" + "".join(lines))
    return capture(build, folder / "largest", [NVIDIA, ARM], [f"{sweep} --profile {profile}" for sweep in LARGEST_SWEEPS])


def compile_for(source: Path, target: list[str], library: str) -> str:
    link = ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", str(LIBCLC / library)]
    common = [sys.argv[2], "-cl-std=CL1.2", "-O3", "-w", "-S", "-o", "-"]
    return output_of([*common, *target, *link, str(source)])


def nvidia_use(source: Path) -> dict[str, tuple[int, int]]:
    """Each kernel's bytes of local memory, and of stack frame and spills."""
    target = ["-target", "nvptx64-unknown-nvidiacl", "-march=sm_80"]
    ptx = source.with_suffix(".ptx")
    ptx.write_text(compile_for(source, target, "nvptx64--nvidiacl.bc"))
    report = output_of(["ptxas", "-arch=sm_90", "-v", str(ptx), "-o", f"{ptx}.cubin"])
    use = {}
    for entry in report.split("Compiling entry function '")[1:]:
        local = sum(map(int, re.findall(r"(\d+) bytes smem", entry)))
        private = re.findall(r"(\d+) bytes (?:stack frame|spill)", entry)
        use[entry.split("'")[0]] = (local, max(map(int, private)))
    return use


def amd_use(source: Path, processor: list[str]) -> dict[str, tuple[int, int]]:
    target = ["-target", "amdgcn-mesa-mesa3d", *processor, "-nogpulib"]
    listing = compile_for(source, target, "gfx906-amdgcn-mesa-mesa3d.bc")
    pattern = r"\.amdgpu_hsa_kernel (\w+).*?; ScratchSize: (\d+).*?; LDSByteSize: (\d+)"
    found = re.findall(pattern, listing, re.DOTALL)
    return {name: (int(local), int(private)) for name, private, local in found}


def check(source: Path, may_spill: bool = False) -> tuple[set[str], list[str]]:
    """The kernels in a program, and their faults."""
    is_ptx, is_amdgcn = (f"#define WARP_FORM {form}\n" in source.read_text() for form in (PTX_FORM, AMDGCN_FORM))
    uses = {} if is_amdgcn else {"NVIDIA": nvidia_use(source)}
    for name in [] if is_ptx else list(AMD_PROCESSORS)[: None if is_amdgcn else 1]:
        uses[name] = amd_use(source, AMD_PROCESSORS[name])
    kernels = {kernel for use in uses.values() for kernel in use}
    faults = [f"{vendor} lacks some of {kernels}" for vendor, use in uses.items() if use.keys() != kernels]
    defines = " ".join(re.findall(r"^#define (\w+ \w+)$", source.read_text(), re.MULTILINE)[:12])
    for vendor, use in uses.items():
        for kernel, (local, private) in use.items():
            if local > (MAX_PTX_LOCAL_BYTES if is_ptx else MAX_LOCAL_BYTES):
                faults.append(f"{kernel} on {vendor}: {local} bytes of local memory ({defines})")
            if private > 0 and not may_spill:
                faults.append(f"{kernel} on {vendor}: {private} bytes of stack or spills ({defines})")
    return kernels, faults


def canary_is_caught(folder: Path) -> bool:
    source = folder / "canary.cl"
    source.write_text(
        "kernel void canary(global uint *x) { local uint big[9000]; uint own[300] = {0};"
        " for (uint i = 0; i < x[0]; i++) { own[x[i]]++; big[x[i + 1]] = i; }"
        " barrier(CLK_LOCAL_MEM_FENCE); x[0] = own[x[1]] + big[x[2]]; }"
    )
    return len(check(source)[1]) == 4


def declared_kernels() -> set[str]:
    texts = [path.read_text() for path in Path("kernels").glob("*/*.cl") if "_cpu" not in path.name]
    declaration = re.compile(r"^(?:KERNEL|kernel void|#define CODER) ([a-z]\w*)", re.MULTILINE)
    return {name for text in texts for name in declaration.findall(text)}


def main() -> int:
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as pool:
        sources = capture(Path(sys.argv[1]), Path(name) / "defaults", [NVIDIA, AMD, ARM], SWEEPS)
        largest = capture_largest(Path(sys.argv[1]), Path(name))
        results = [*pool.map(check, sources), *pool.map(check, largest, itertools.repeat(True))]
        faults = [] if canary_is_caught(Path(name)) else ["the planted faults were not all found"]
        sorts = [text for text in map(Path.read_text, sources) if "onesweep_pass" in text]
        faults += [f"no sweep builds form {n}" for n in (PTX_FORM, AMDGCN_FORM) if not any(f"WARP_FORM {n}\n" in s for s in sorts)]
    compiled = {kernel for kernels, _ in results for kernel in kernels}
    faults += [fault for _, found in results for fault in found]
    faults += [f"no sweep builds {kernel}" for kernel in sorted(declared_kernels() - compiled)]
    print(*faults, f"{len(compiled)} kernels in {len(results)} programs, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
