"""What DXC's programs say of a container. The scripts that compare dxilgen with DXC share this."""

import argparse
import collections
import os
import re
import subprocess
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from conformance import failure
from container_parts import read_parts

Item = TypeVar("Item")


class Disagreement(Exception):
    """Its arguments are the kind of outcome, and the detail."""


def output(*command: object) -> str:
    return subprocess.run(
        ["timeout", "60", *map(str, command)], capture_output=True, text=True, errors="replace"
    ).stdout


def must(outcome: str, *command: object) -> None:
    if why := failure([str(word) for word in command]):
        raise Disagreement(outcome, why)


def same(outcome: str, expected: list[Item], got: list[Item]) -> None:
    if expected != got:
        counts = f"{len(expected)} items", len(got)
        theirs, ours = next(((a, b) for a, b in zip(expected, got) if a != b), counts)
        raise Disagreement(outcome, f"expected {str(theirs)[:150]}, got {str(ours)[:150]}")


def parts(container: Path) -> dict[str, bytes]:
    return read_parts(container.read_bytes())


class DXC:
    """The folder that has dxc, dxv and dxa."""

    def __init__(self, folder: str):
        self.dxc, self.dxv, self.dxa = (Path(folder, name) for name in ("dxc", "dxv", "dxa"))
        if not self.dxc.exists():
            raise argparse.ArgumentTypeError(f"{folder} has no dxc")

    def listing(self, container: Path) -> str:
        return output(self.dxc, "-dumpbin", container)

    def calls(self, container: Path) -> list[str]:
        """The function and the opcode of each operation, sorted."""
        return sorted(re.findall(r"call .*?@\"?(dx\.op\.[^(]*\(i32 -?\d+)", self.listing(container)))

    def reflection(self, container: Path) -> list[str]:
        """Direct3D's reflection, without the producer's name and the statistics."""
        lines = output(self.dxa, "-dumpreflection", container).splitlines()
        return [line for line in lines if not re.search(r"Creator|Instruction|Temp\w+Count|FlowControl", line)]


def make_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--dxc-bin", dest="dxc", type=DXC, required=True, help="a folder with dxc, dxv and dxa")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="a folder with our programs")
    return parser


def list_containers(folders: Iterable[Path]) -> list[Path]:
    return sorted(file for folder in folders for file in folder.glob("*.dxil"))


def judge_all(files: Iterable[Path], judge: Callable[[Path], None]) -> int:
    """Print each disagreement and the totals, and return the exit status: 1 unless all pass."""

    def outcome(file: Path) -> str:
        try:
            judge(file)
        except Disagreement as found:
            print(f"{file.name}: {found.args[0]}: {found.args[1]}", flush=True)
            return str(found.args[0])
        return "passed"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = collections.Counter(pool.map(outcome, files))
    print(f"{counts['passed']} of {counts.total()}:", "; ".join(f"{n} {what}" for what, n in counts.most_common()))
    return 0 if set(counts) == {"passed"} else 1
