"""Print dxilgen's speed ratios and scaling figures. Each compares two things measured in this run."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import workloads

ROOT = Path(__file__).resolve().parents[2]
Command = Sequence[object]


def seconds(command: Command) -> float:
    words = [str(word) for word in command]
    silence = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawnp(words[0], words, os.environ, file_actions=silence), 0)
    if status:
        sys.exit(f"failed: {' '.join(words)}")
    return time.perf_counter() - start


def peak_memory(command: Command) -> int:
    """From GNU time, since a child of ours would inherit our own peak."""
    done = subprocess.run(["time", "-f", "%M", *map(str, command)], capture_output=True, text=True, check=True)
    return int(done.stderr.split()[-1])


class Benchmarks:
    def __init__(self, build: Path, scratch: Path, count_instructions: bool):
        self.count_instructions = count_instructions
        cache = (build / "CMakeCache.txt").read_text()
        llvm = Path(re.findall(r"^LLVM_DIR:\w+=(.*)", cache, re.M)[0]).resolve().parents[2]
        os.environ["PATH"] = os.pathsep.join([str(build / "bin"), str(llvm / "bin"), os.environ["PATH"]])
        self.include, self.scratch, self.missed = llvm / "include", scratch, 0

    def report(self, name: str, ratio: float, target: float | None, detail: str) -> None:
        verdict = "" if target is None else f"{'meets' if ratio <= target else 'MISSES'} {target}x"
        self.missed += target is not None and ratio > target
        print(f"{name:50} {ratio:7.3f}x  {verdict:12} {detail}", flush=True)

    def compare(self, name: str, ours: Command, base: Command, runs: int, most: float | None) -> None:
        """The two take turns, and the fastest run of each counts."""
        mine, theirs = map(min, zip(*((seconds(ours), seconds(base)) for _ in range(runs))))
        self.report(f"{name}, time", mine / theirs, most, f"{mine * 1000:.1f} ms / {theirs * 1000:.1f} ms")

    def compare_memory(self, name: str, ours: Command, base: Command, most: float | None) -> None:
        mine, theirs = peak_memory(ours), peak_memory(base)
        self.report(f"{name}, memory", mine / theirs, most, f"{mine // 1024} MiB / {theirs // 1024} MiB")

    def bitcode(self, name: str, text: str) -> Path:
        path = self.scratch / f"{name}.bc"
        subprocess.run(["llvm-as", "-disable-verify", "-o", path], input=text, text=True, check=True)
        return path

    def lower(self, source: Path, kind: str = "obj") -> Command:
        return ["dxil-lower", source, f"--filetype={kind}", "-o", self.scratch / "out"]

    def generate(self, source: Path) -> Command:
        return ["dxil-tblgen", "-gen-dxil-operation", "-I", ROOT / "td", source, "-o", self.scratch / "out"]

    def instructions(self, command: Command, *options: str) -> int:
        callgrind = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={self.scratch}/callgrind", *options]
        done = subprocess.run([*callgrind, *map(str, command)], capture_output=True, text=True, check=True)
        return int(re.findall(r"Collected : (\d+)", done.stderr)[0])

    def builder(self) -> None:
        def instructions(name: str) -> int:
            program = ["builder-benchmark", f"--benchmark_filter=^{name}/"]
            return self.instructions(program, "--toggle-collect=measuredLoop*")

        for operation in "Sin", "FMad", "CBufferLoadLegacy", "RawBufferLoad":
            ours, base = instructions(f"Checked/{operation}"), instructions(f"Baseline/{operation}")
            self.report(f"Checked {operation}, instructions", ours / base, 1.4, f"{ours:,} / {base:,}")

    def generator(self) -> None:
        base = ["llvm-tblgen", "-null-backend", "-I", self.include, self.include / "llvm/IR/Intrinsics.td"]
        self.compare("DXILOperation.inc", self.generate(ROOT / "td/DXIL.td"), base, 5, 0.1)

    def lowering(self) -> None:
        verify = ["opt", "-passes=verify", "-o", os.devnull]
        small = ROOT / "test/data/shaders/first-shader.ll"
        self.compare("A small shader", self.lower(small), [*verify, small], 100, 0.2)
        for name, element in ("float", "float"), ("float4", "<4 x float>"):
            large = self.bitcode(name, workloads.triples(20000, element))
            self.compare(f"20,000 {name} triples", self.lower(large), [*verify, large], 10, 1.0)
            self.compare_memory(f"20,000 {name} triples", self.lower(large), [*verify, large], 1.2)

    def scaling(self) -> None:
        def scale(name: str, command: Callable[[int], Command], count: int) -> None:
            small, large = command(count), command(10 * count)
            name = f"{10 * count:,} / {count:,} {name}"
            self.compare(name, large, small, 7, 12)
            self.compare_memory(name, large, small, 12)
            if self.count_instructions:
                more, fewer = self.instructions(large), self.instructions(small)
                self.report(f"{name}, instructions", more / fewer, 12, f"{more:,} / {fewer:,}")

        def lowered(make: Callable[[int], str], kind: str = "obj") -> Callable[[int], Command]:
            return lambda count: self.lower(self.bitcode(str(count), make(count)), kind)

        def generated(times: int) -> Command:
            source, script = self.scratch / f"{times}.td", Path(__file__).with_name("scale_records.py")
            source.write_bytes(subprocess.check_output([sys.executable, script, str(times)]))
            return self.generate(source)

        scale("triples", lowered(workloads.triples), 10000)
        scale("inlined functions", lowered(workloads.inlined_functions), 2000)
        scale("unoptimised calls", lowered(workloads.unoptimized_functions), 1000)
        scale("exported functions", lowered(workloads.exported_functions, "asm"), 2000)
        scale("cbuffer members", lowered(workloads.cbuffer_members), 1600)
        scale("phis of handles", lowered(workloads.handle_phis), 2000)
        scale("resources", lowered(workloads.resources), 10000)
        scale("copies of the records", generated, 1)


def main() -> None:
    parts = ["builder", "generator", "lowering", "scaling"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build with DXILGEN_BUILD_BENCHMARKS")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--instructions", action="store_true", help="also scale by instruction counts (slow)")
    options = parser.parse_args()
    if missing := [name for name in ("time", "valgrind") if not shutil.which(name)]:
        sys.exit(f"install {' and '.join(missing)} first")
    with tempfile.TemporaryDirectory() as scratch:
        benchmarks = Benchmarks(options.build.resolve(), Path(scratch), options.instructions)
        for part in options.only or parts:
            getattr(benchmarks, part)()
    sys.exit(1 if benchmarks.missed else 0)


if __name__ == "__main__":
    main()
