"""Print dxilgen's speed ratios and scaling figures. Each compares two things measured in this run."""

import argparse
import ctypes
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

import workloads

ROOT = Path(__file__).resolve().parents[2]
Command = Sequence[object]
Workload = Callable[[int], str]

PARTS = "allocator builder checking dxc edits generator lowering quality reader scaling shaders tools".split()
# The options that some parts need.
NEEDED = {"dxc": ["dxc"], "quality": ["dxc", "suite", "headers"]}
SAMPLES = ROOT / "test/data/containers"
MOST_GROWTH, MOST_MEMORY_GROWTH = 12, 10
PR_SET_THP_DISABLE = 41
# Each has the smaller of its two sizes.
SHAPES: list[tuple[str, Workload, int]] = [
    ("triples", workloads.triples, 10000),
    ("inlined functions", workloads.inlined_functions, 2000),
    ("unoptimised calls", workloads.unoptimized_functions, 1000),
    ("exported functions", workloads.exported_functions, 2000),
    ("cbuffer members", workloads.cbuffer_members, 1600),
    ("phis of handles", workloads.handle_phis, 2000),
    ("resources", workloads.resources, 10000),
    ("loops with two entries", workloads.two_entry_loops, 200),
    ("live variables", workloads.live_variables, 400),
    ("calls with arrays", workloads.calls_with_arrays, 1000),
    ("nested loops", workloads.nested_loops, 1000),
    ("copies", workloads.copies, 3000),
    ("chained addresses", workloads.address_chain, 3000),
]
INTERFACES: list[tuple[str, Workload, int]] = [
    ("entry points", workloads.entry_points, 1000),
    ("signatures of 30", lambda count: workloads.vertex_shaders(count, 30), 100),
    ("uses of each element", lambda count: workloads.vertex_shaders(1, 30, count), 100),
    ("root ranges", workloads.root_ranges, 1000),
]
ON_CONTAINER: dict[str, Command] = {
    "check": ["dxil-info", "check", "--json"],
    "dump": ["dxil-info", "dump"],
    "reflect": ["dxil-info", "reflect", "--json"],
    "disassemble": ["dxil-info", "disassemble"],
    "rebind": ["dxil-edit", "--rebind=u0,space0=u0,space1", "-o", os.devnull],
    "specialize": ["dxil-edit", "--specialize=b0+0:f32=1", "--remove-unused", "-o", os.devnull],
    "link": ["dxil-link", "--target=lib_6_6", "-o", os.devnull],
}


class OnSmallPages(list[object]):
    """A command that the kernel gives no huge pages."""


def forbid_huge_pages(forbids: bool) -> None:
    """The programs that this one starts inherit the setting."""
    ctypes.CDLL(None).prctl(PR_SET_THP_DISABLE, *map(ctypes.c_ulong, (forbids, 0, 0, 0)))


def seconds(command: Command, wanted: int = 0) -> float:
    forbid_huge_pages(isinstance(command, OnSmallPages))
    words = [str(word) for word in command]
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawnp(words[0], words, os.environ, file_actions=silence), 0)
    elapsed = time.perf_counter() - start
    forbid_huge_pages(False)
    if os.waitstatus_to_exitcode(status) != wanted:
        sys.exit(f"failed: {' '.join(words[:6])}")
    return elapsed


def report_of(command: Command, wanted: int) -> str:
    """What a measuring program prints. A run that stopped early would look cheap."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    if done.returncode != wanted:
        sys.exit(f"{done.stderr}failed: {' '.join(done.args[:6])}")
    return done.stderr


def peak_memory(command: Command, wanted: int) -> int:
    """From GNU time, since a child of ours would inherit our own peak."""
    return int(report_of(["time", "-f", "%M", *command], wanted).split()[-1])


def list_shaders(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*.dxil") if b"DXIL" in file.read_bytes())


class Benchmarks:
    def __init__(self, options: argparse.Namespace, scratch: Path):
        self.options, build = options, options.build.resolve()
        cache = (build / "CMakeCache.txt").read_text()
        llvm = Path(re.findall(r"^LLVM_DIR:\w+=(.*)", cache, re.M)[0]).resolve().parents[2]
        os.environ["PATH"] = os.pathsep.join([str(build / "bin"), str(llvm / "bin"), os.environ["PATH"]])
        self.include, self.scratch, self.missed = llvm / "include", scratch, 0

    def report(self, name: str, ratio: float, target: float | None, detail: str) -> None:
        verdict = "" if target is None else f"{'meets' if ratio <= target else 'MISSES'} {target}x"
        self.missed += target is not None and ratio > target
        print(f"{name:56} {ratio:7.3f}x  {verdict:12} {detail}", flush=True)

    def report_times(self, name: str, ours: float, base: float, target: float | None) -> None:
        self.report(f"{name}, time", ours / base, target, f"{ours * 1000:.2f} ms / {base * 1000:.2f} ms")

    def compare(
        self, name: str, ours: Command, base: Command, turns: int, most: float | None, status: int = 0, batch: int = 1
    ) -> None:
        """The two take turns, and the fastest turn of each counts. The base's turn is the mean of `batch` runs."""
        times = [(seconds(ours, status), fmean(seconds(base, status) for _ in range(batch))) for _ in range(turns)]
        mine, theirs = map(min, zip(*times))
        self.report_times(name, mine, theirs, most)

    def compare_memory(self, name: str, ours: Command, base: Command, most: float | None, status: int = 0) -> None:
        mine, theirs = peak_memory(ours, status), peak_memory(base, status)
        self.report(f"{name}, memory", mine / theirs, most, f"{mine // 1024} MiB / {theirs // 1024} MiB")

    def bitcode(self, name: str, text: str) -> Path:
        path = self.scratch / f"{name}.bc"
        subprocess.run(["llvm-as", "-disable-verify", "-o", path], input=text, text=True, check=True)
        return path

    def lower(self, source: Path) -> Command:
        return ["dxil-lower", source, "--filetype=obj", "-o", os.devnull]

    def pack(self, container: Path) -> Command:
        text = container.with_suffix(".ll")
        subprocess.run(["dxil-info", "dump", container, "-o", text], check=True)
        return ["dxil-pack", "--recompute", text, "-o", os.devnull]

    def generate(self, source: Path) -> Command:
        return ["dxil-tblgen", "-gen-dxil-operation", "-I", ROOT / "td", source, "-o", os.devnull]

    def instructions(self, command: Command, status: int = 0, within: str | None = None) -> int:
        """Only Callgrind counts within a function, but under it a large input passes the reader's time limit."""
        tool = "callgrind" if within else "cachegrind"
        option = f"--toggle-collect={within}" if within else "--cache-sim=no"
        valgrind = ["valgrind", f"--tool={tool}", f"--{tool}-out-file={self.scratch}/counts", option]
        return int(re.findall(r"I +refs: +([\d,]+)", report_of([*valgrind, *command], status))[0].replace(",", ""))

    def builder(self) -> None:
        def instructions(name: str) -> int:
            program = ["builder-benchmark", f"--benchmark_filter=^{name}/"]
            return self.instructions(program, within="measuredLoop*")

        for operation in "Sin", "FMad", "CBufferLoadLegacy", "RawBufferLoad":
            ours, base = instructions(f"Checked/{operation}"), instructions(f"Baseline/{operation}")
            self.report(f"Checked {operation}, instructions", ours / base, 1.1, f"{ours:,} / {base:,}")

    def shaders(self) -> None:
        for name, lanes in ("float", 1), ("float4", 4):
            ours, base = map(float, report_of(["shader-benchmark", 20000, lanes], 0).split())
            self.report_times(f"Building 20,000 {name} triples", ours, base, 0.2)

    def edits(self) -> None:
        opened, closed, base = map(float, report_of(["edit-benchmark"], 0).split())
        for name, ours, target in ("an open shader", opened, 0.1), ("a shader once", closed, None):
            self.report_times(f"Specialising {name}", ours, base, target)

    def generator(self) -> None:
        base = ["llvm-tblgen", "-null-backend", "-I", self.include, self.include / "llvm/IR/Intrinsics.td"]
        self.compare("DXILOperation.inc", self.generate(ROOT / "td/DXIL.td"), base, 10, 0.05)

    def lowering(self) -> None:
        verify = ["opt", "-passes=verify", "-disable-output"]
        small = ROOT / "test/data/shaders/first-shader.ll"
        self.compare("A small shader", self.lower(small), [*verify, small], 200, 0.15)
        to_file = [*self.lower(small)[:-1], self.scratch / "out"]
        self.compare("A small shader, replacing a file", to_file, [*verify, small], 200, None)
        for name, element, target in ("float", "float", 0.6), ("float4", "<4 x float>", 0.8):
            large = self.bitcode(name, workloads.triples(20000, element))
            self.compare(f"20,000 {name} triples", self.lower(large), [*verify, large], 20, target)
            self.compare_memory(f"20,000 {name} triples", self.lower(large), [*verify, large], 0.8)

    def allocator(self) -> None:
        library = self.container(workloads.entry_points, 10000)
        commands = {
            "lower": self.lower(self.bitcode("inlined", workloads.inlined_functions(20000))),
            "pack": self.pack(library),
            "link": [*ON_CONTAINER["link"], library],
        }
        for name, ours in commands.items():
            self.compare(f"dxil-{name}'s allocator against malloc", ours, [f"{name}-benchmark", *ours[1:]], 10, 0.9)
        large = self.lower(self.bitcode("float4", workloads.triples(20000, "<4 x float>")))
        self.compare("Huge pages against small ones", large, OnSmallPages(large), 10, 0.9)

    def scale(self, name: str, command: Callable[[int], Command], count: int, status: int = 0) -> None:
        small, large = command(count), command(10 * count)
        name = f"{10 * count:,} / {count:,} {name}"
        # Turns of equal length: on a shared host, a short one is likelier to fall into a quiet moment.
        self.compare(name, large, small, 7, MOST_GROWTH, status, batch=10)
        self.compare_memory(name, large, small, MOST_MEMORY_GROWTH, status)
        if self.options.instructions:
            more, fewer = self.instructions(large, status), self.instructions(small, status)
            self.report(f"{name}, instructions", more / fewer, MOST_GROWTH, f"{more:,} / {fewer:,}")

    def lowered(self, make: Workload) -> Callable[[int], Command]:
        return lambda count: self.lower(self.bitcode(str(count), make(count)))

    def container(self, make: Workload, count: int) -> Path:
        path = self.scratch / f"{count}.dxil"
        lower = ["dxil-lower", "-", "--no-verify", "--filetype=obj", "-o", path]
        subprocess.run(lower, input=make(count), text=True, check=True)
        return path

    def scaling(self) -> None:
        def generated(times: int) -> Command:
            source, script = self.scratch / f"{times}.td", Path(__file__).with_name("scale_records.py")
            source.write_bytes(subprocess.check_output([sys.executable, script, str(times)]))
            return self.generate(source)

        for name, make, count in SHAPES:
            self.scale(name, self.lowered(make), count)
        self.scale("copies of the records", generated, 1)

    def tools(self) -> None:
        def scale_on_container(tool: str, name: str, make: Workload, count: int, status: int = 0) -> None:
            self.scale(f"{name}: {tool}", lambda size: [*ON_CONTAINER[tool], self.container(make, size)], count, status)

        def packed(make: Workload) -> Callable[[int], Command]:
            return lambda count: self.pack(self.container(make, count))

        for name, make, count in INTERFACES:
            self.scale(f"{name}: lower", self.written(make), count)
            self.scale(f"{name}: pack", packed(make), count)
            for tool in "check", "dump", "reflect", "disassemble":
                scale_on_container(tool, name, make, count)
        scale_on_container("check", "broken rules", workloads.faults, 3000, status=1)
        scale_on_container("rebind", "resources", workloads.resources, 4000)
        scale_on_container("specialize", "cbuffer members", workloads.cbuffer_members, 1600)
        for name, make, count in INTERFACES[0], SHAPES[3]:
            scale_on_container("link", name, make, count)

    def reader(self) -> None:
        def times(*files: Path) -> list[float]:
            return [float(line) for line in report_of(["reader-benchmark", "time", *files], 0).split()]

        def heap(which: str) -> int:
            profile = ["valgrind", "--tool=dhat", f"--dhat-out-file={self.scratch}/heap"]
            peak = re.findall(r"t-gmax: +([\d,]+)", report_of([*profile, "reader-benchmark", which, largest], 0))
            return int(peak[0].replace(",", ""))

        files = list_shaders(self.options.corpus)
        ours, skipping, llvm = times(*files)
        self.report_times(f"Reading {len(files)} modules", ours, llvm, 0.333)
        self.report_times("The same without bodies", skipping, llvm, None)
        largest = max(files, key=lambda file: file.stat().st_size)
        mine, theirs = (heap(which) - heap("neither") for which in ("ours", "llvm"))
        self.report("Reading the largest, memory", mine / theirs, 0.333, f"{mine:,} / {theirs:,} bytes")
        for name, make, count in SHAPES[0], SHAPES[3], SHAPES[6]:
            small, large = (times(self.container(make, size))[0] for size in (count, 10 * count))
            self.report_times(f"Reading {10 * count:,} / {count:,} {name}", large, small, MOST_GROWTH)

    def written(self, make: Workload) -> Callable[[int], Command]:
        """As text, since LLVM 22's assembler does not know the intrinsics of signatures."""

        def command(count: int) -> Command:
            source = self.scratch / f"{count}.ll"
            source.write_text(make(count))
            return self.lower(source)

        return command

    def checking(self) -> None:
        files = list_shaders(self.options.corpus)
        ours, llvm = map(float, report_of(["check-benchmark", *files], 0).split())
        self.report_times(f"Checking {len(files)} containers", ours, llvm, 0.5)
        # A few files take less time than starting the program.
        files *= math.ceil(1000 / len(files))
        two, one = (["dxil-info", "check", f"-j{jobs}", *files] for jobs in (2, 1))
        self.compare("check -j2 against -j1", two, one, 15, 0.55)

    def dxc(self) -> None:
        files = list_shaders(self.options.corpus)
        for job in "check", "reflect", "reflect-alone":
            target = None if job == "reflect-alone" else 0.1
            library = "libdxil.so" if job == "check" else "libdxcompiler.so"
            ours, dxc, count = map(
                float, report_of(["dxc-benchmark", job, self.options.dxc / "lib" / library, *files], 0).split()
            )
            self.report_times(f"{job} of {count:.0f} containers against DXC", ours, dxc, target)

    def quality(self) -> None:
        def last_line(script: str, *arguments: object) -> str:
            command = [sys.executable, "-B", ROOT / "test/tools" / script, "--suite", self.options.suite, *arguments]
            done = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, text=True, check=False)
            return done.stdout.rstrip().rpartition("\n")[2]

        # Its status is 1, since clang's IR is wrong for a few shaders.
        lower = "dxil-lower --filetype=obj {input} -o {output}"
        last_line("conformance.py", "--headers", self.options.headers, "--work", self.scratch, "--backend", lower)
        totals = last_line("quality.py", self.scratch / "clang-22-O3", "--dxc-bin", self.options.dxc / "bin")
        if not (found := re.match(r"(\d+ shaders) have ([\d.]+)", totals)):
            sys.exit("failed: quality.py")
        self.report("Instructions that come out, against DXC's", float(found[2]), 0.9, found[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build with DXILGEN_BUILD_BENCHMARKS")
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--instructions", action="store_true", help="also scale by instruction counts (slow)")
    parser.add_argument("--corpus", type=Path, default=SAMPLES, help="the .dxil files to read, check and reflect")
    parser.add_argument("--dxc", type=Path, help="a Release build of DXC: the folder that has bin and lib")
    parser.add_argument("--suite", type=Path, help="a checkout of llvm/offload-test-suite")
    parser.add_argument("--headers", type=Path, help="a folder that has hlsl.h for clang 22")
    options = parser.parse_args()
    if missing := [name for name in ("time", "valgrind") if not shutil.which(name)]:
        sys.exit(f"install {' and '.join(missing)} first")
    with tempfile.TemporaryDirectory() as scratch:
        benchmarks = Benchmarks(options, Path(scratch))
        for part in options.only or PARTS:
            if not (missing := [f"--{name}" for name in NEEDED.get(part, ()) if not getattr(options, name)]):
                getattr(benchmarks, part)()
            elif options.only:
                sys.exit(f"the part {part} needs {' and '.join(missing)}")
            else:
                print(f"The part {part} is left out, since it needs {' and '.join(missing)}.", flush=True)
    sys.exit(1 if benchmarks.missed else 0)


if __name__ == "__main__":
    main()
