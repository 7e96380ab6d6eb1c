#!/usr/bin/env python3
"""Compare `dxil-info layout` with DXC's listing on random declarations, or record DXC's answers for the tests."""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Case = dict[str, Any]
MINIMUM = ["min16float", "min10float", "min16int", "min12int", "min16uint"]


class Source:
    """Declarations that end in one buffer, and an expression that keeps it in the shader."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.native16, self.row_major = rng.random() < 0.5, rng.random() < 0.2
        self.scalars = ["float", "float", "uint", "bool", "half", "half", "double", *rng.sample(MINIMUM, 3)]
        self.integers = ["uint", "uint", "int", "uint64_t", "bool"]
        if self.native16:
            self.scalars += ["uint16_t", "float16_t"]
            self.integers += ["uint16_t", "int16_t"]
        self.lines: list[str] = []
        self.names = 0
        self.use = "last"
        rng.choice([self.add_cbuffer, self.add_cbuffer, self.add_globals, self.add_view])()

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def numeric(self) -> str:
        rng, scalar = self.rng, self.rng.choice(self.scalars)
        return scalar + rng.choice(["", "", f"{rng.randint(1, 4)}", f"{rng.randint(1, 4)}x{rng.randint(1, 4)}"])

    def count(self) -> str:
        if self.rng.random() < 0.7:
            return str(self.rng.randint(1, 3))
        measured = self.struct(0) if self.rng.random() < 0.4 else self.numeric()
        return f"sizeof({measured}) / 2 % 7 + 1"

    def member(self, depth: int) -> str:
        rng = self.rng
        if depth and rng.random() < 0.3:
            kind = rng.choice([self.struct, self.instance])(depth - 1)
        elif "x" in (kind := self.numeric()):
            kind = rng.choice(["", "", "row_major ", "column_major "]) + kind
        return f"{kind} {self.name('m')}" + (f"[{self.count()}]" if rng.random() < 0.15 else "")

    def bit_field(self) -> str:
        kind = self.rng.choice(self.integers)
        bits = 1 if kind == "bool" else 16 if "16" in kind else 64 if "64" in kind else 32
        if self.rng.random() < 0.1:
            return f"{kind} : {self.rng.choice([0, self.rng.randint(1, bits)])}"
        return f"{kind} {self.name('b')} : {self.rng.randint(1, bits)}"

    def struct(self, depth: int, tail: str = "") -> str:
        rng = self.rng
        base = f" : {self.struct(0)}" if depth and rng.random() < 0.15 else ""
        share = rng.choice([0, 0, 0.6])
        members = [self.bit_field() if rng.random() < share else self.member(depth) for _ in range(rng.randint(0, 4))]
        members.insert(rng.randint(0, len(members)), self.member(0))
        name = self.name("S")
        self.lines.append(f"struct {name}{base} {{ {'; '.join(members)}; {tail}}};")
        return name

    def instance(self, depth: int) -> str:
        rng, name = self.rng, self.name("T")
        shapes = ["E {}", "E {}[N]", "vector<E, N> {}", "matrix<E, N, 2> {}", "A {}", "A {}[N + 1]"]
        members = [shape.format(self.name("m")) for shape in rng.sample(shapes, 3)] + [self.member(0)]
        rng.shuffle(members)
        self.lines.append(f"template <typename A, typename E, int N = 2> struct {name} {{ {'; '.join(members)}; }};")
        arguments = [self.struct(depth) if rng.random() < 0.3 else self.numeric(), rng.choice(self.scalars)]
        return f"{name}<{', '.join(arguments + rng.choice([[], [str(rng.randint(1, 4))]]))}>"

    def members(self) -> list[str]:
        members = [self.member(2) for _ in range(self.rng.randint(2, 6))]
        if self.rng.random() < 0.15:
            self.lines.append(f'_Pragma("pack_matrix({self.rng.choice(["row", "column"])}_major)")')
        return members

    def add_cbuffer(self) -> None:
        members = self.members()
        self.lines.append(f"cbuffer B {{ {'; '.join(members)}; float last; }}")

    def add_globals(self) -> None:
        forms = ["c{}", "b{}", "i{}", "c{}[3]", "ps, c{}", "vs_5_0, c{}"]
        for index, member in enumerate(self.members()):
            register = self.rng.choice(forms).format(index * 400)
            self.lines.append(member + (f" : register({register});" if self.rng.random() < 0.5 else ";"))
        self.lines.append("float last;")

    def add_view(self) -> None:
        kind = self.rng.choice(["ConstantBuffer", "StructuredBuffer", "StructuredBuffer"])
        element = self.struct(2, "float last; ")
        self.lines.append(f"{kind}<{element}> B;")
        self.use = "B.last" if kind == "ConstantBuffer" else "B[0].last"


def ask_dxc(dxc: str, source: Source, folder: Path) -> Case | None:
    """The size, and each member's offset by its own name. None if DXC refuses the declarations."""
    text = "\n".join(source.lines) + "\n"
    main = f"RWByteAddressBuffer O; [numthreads(1, 1, 1)] void main() {{ O.Store(0, asuint({source.use})); }}\n"
    (folder / "dxc.hlsl").write_text(text + main)
    flags = ["-enable-16bit-types"] * source.native16 + ["-Zpr"] * source.row_major
    run = subprocess.run([dxc, "-T", "cs_6_6", *flags, folder / "dxc.hlsl"], capture_output=True, text=True)
    if run.returncode or not (size := re.search(r"Offset: +0 Size: +(\d+)", run.stdout)):
        return None
    offsets: dict[str, list[int]] = {}
    for name, offset in re.findall(r" (m\d+|last)(?:\[\d+\])*;+ +; Offset: +(\d+)", run.stdout):
        offsets.setdefault(name, []).append(int(offset))
    case = {"hlsl": text, "native16": source.native16, "row_major": source.row_major}
    return {**case, "size": int(size[1]), "offsets": offsets}


def find_fault(case: Case) -> str:
    flags = ["--enable-16bit-types"] * case["native16"] + ["--row-major"] * case["row_major"]
    command = ["dxil-info", "layout", "-", "--json", "--structured", *flags]
    run = subprocess.run(command, input=case["hlsl"], capture_output=True, text=True)
    if run.returncode:
        return "refused: " + run.stderr.strip()
    [buffer] = json.loads(run.stdout)
    offsets: dict[str, list[int]] = {}
    for member in buffer["members"]:
        if "bit_width" not in member:
            offsets.setdefault(member["name"].split(".")[-1], []).append(member["offset"])
    wrong = [
        f"{name} at {offsets.get(name)}, not {at}" for name, at in case["offsets"].items() if offsets.get(name) != at
    ]
    if buffer["size"] != case["size"]:
        wrong.append(f"size {buffer['size']}, not {case['size']}")
    return "wrong: " + "; ".join(wrong[:3]) if wrong else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help="DXC's answers, one on each line")
    parser.add_argument("--dxc", help="first write that file, by asking this program")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.dxc:
        rng, lines = random.Random(options.seed), []
        with tempfile.TemporaryDirectory() as folder:
            while len(lines) < options.count:
                if case := ask_dxc(options.dxc, Source(rng), Path(folder)):
                    lines.append(json.dumps(case, separators=(",", ":")) + "\n")
        options.cases.write_text("".join(lines))
    cases = [json.loads(line) for line in options.cases.read_text().splitlines()]
    faults = [(number, fault) for number, case in enumerate(cases, 1) if (fault := find_fault(case))]
    for number, fault in faults:
        print(f"line {number}: {fault}")
    print(f"{len(cases) - len(faults)} of {len(cases)} have DXC's offsets")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
