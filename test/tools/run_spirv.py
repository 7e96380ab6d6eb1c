#!/usr/bin/env python3
"""Run a SPIR-V compute shader that only moves bits, and say which constant-buffer column reached each result.

Uniform buffers are filled through their DescriptorSet, Binding, Offset and ArrayStride decorations. Every 16 bits name
their own place, so a result prints as b1.c2.y (register, row, column), with .lo or .hi for half of one.
The thread's index in its group is 1. The results are the words that it writes to the one storage buffer.
"""

import argparse
import copy
import operator
import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dxil_semantics import signed

# The 16 bits at a set, binding and byte offset.
Fill = Callable[[int, int, int], int]
RESULT_WORDS = 1 << 16
UNSIGNED: dict[str, Callable[[int, int], int]] = {
    "IAdd": operator.add,
    "ISub": operator.sub,
    "IMul": operator.mul,
    "UDiv": operator.floordiv,
    "UMod": operator.mod,
    "BitwiseAnd": operator.and_,
    "BitwiseOr": operator.or_,
    "BitwiseXor": operator.xor,
    "LogicalAnd": operator.and_,
    "LogicalOr": operator.or_,
    "LogicalEqual": operator.eq,
    "LogicalNotEqual": operator.ne,
    "ShiftLeftLogical": operator.lshift,
    "ShiftRightLogical": operator.rshift,
    "IEqual": operator.eq,
    "INotEqual": operator.ne,
    "ULessThan": operator.lt,
    "ULessThanEqual": operator.le,
    "UGreaterThan": operator.gt,
    "UGreaterThanEqual": operator.ge,
}


class Shader:
    """Numbers are bit patterns, composites are lists, and a pointer is a list and an index into it."""

    def __init__(self, path: Path, fill: Fill):
        text = subprocess.run(["spirv-dis", "--raw-id", path], check=True, capture_output=True, text=True).stdout
        self.code = [
            (m[1], m[2], m[3].split()) for m in re.finditer(r"^ *(?:(%\d+) = )?Op(\w+)(.*)$", text, flags=re.M)
        ]
        self.fill = fill
        self.made = {name: (op, args) for name, op, args in self.code if name}
        self.labels = {name: at for at, (name, op, _) in enumerate(self.code) if op == "Label"}
        self.notes = {tuple(args[:-1]): args[-1] for _, op, args in self.code if op.endswith("Decorate")}
        self.values: dict[str, Any] = {}
        self.results: list[int | None] = [None] * RESULT_WORDS

    def width(self, kind: str) -> int:
        op, args = self.made[kind]
        return self.width(args[0]) if op == "TypeVector" else 1 if op == "TypeBool" else int(args[0])

    def build(self, kind: str, read: Callable[[int], int] | None = None, at: int = 0) -> Any:
        """A value of zeros, or the one that `read` holds at byte `at`."""
        op, args = self.made[kind]
        if op == "TypeStruct":
            offsets = [int(self.notes[kind, str(i), "Offset"]) if read else 0 for i in range(len(args))]
            return [self.build(field, read, at + offset) for field, offset in zip(args, offsets)]
        if op == "TypeArray":
            stride = int(self.notes[kind, "ArrayStride"]) if read else 0
            return [self.build(args[0], read, at + i * stride) for i in range(self.values[args[1]])]
        if op == "TypeVector":
            return [self.build(args[0], read, at + i * self.width(kind) // 8) for i in range(int(args[1]))]
        return sum(read(at + i) << 8 * i for i in range(0, self.width(kind) // 8, 2)) if read else 0

    def variable(self, name: str, args: list[str]) -> Any:
        kind = self.made[args[0]][1][1]
        if args[1] == "Uniform":
            place = int(self.notes[name, "DescriptorSet"]), int(self.notes[name, "Binding"])
            return self.build(kind, lambda at: self.fill(*place, at))
        if args[1] == "StorageBuffer":
            return [self.results]
        if self.notes.get((name, "BuiltIn")) == "LocalInvocationIndex":
            return 1
        return copy.deepcopy(self.values[args[2]]) if args[2:] else self.build(kind)

    def bitcast(self, kind: str, source: str) -> Any:
        value, old, new = self.values[source], self.width(self.made[source][1][0]), self.width(kind)
        bits = sum(lane << old * i for i, lane in enumerate(value if isinstance(value, list) else [value]))
        op, args = self.made[kind]
        return [bits >> new * i & (1 << new) - 1 for i in range(int(args[1]))] if op == "TypeVector" else bits

    def evaluate(self, name: str, op: str, args: list[str]) -> Any:
        kind, v = args[0], [self.values.get(arg, arg) for arg in args[1:]]
        if op in UNSIGNED:
            mask = (1 << self.width(kind)) - 1
            if isinstance(v[0], list):
                return [UNSIGNED[op](*pair) & mask for pair in zip(*v)]
            return UNSIGNED[op](*v) & mask
        match op:
            case "Constant":
                return int(v[0]) & (1 << self.width(kind)) - 1
            case "ConstantTrue" | "ConstantFalse":
                return int(op == "ConstantTrue")
            case "ConstantNull" | "Undef":
                return self.build(kind)
            case "ConstantComposite" | "CompositeConstruct":
                return v
            case "Variable":
                return [self.variable(name, args)], 0
            case "AccessChain" | "InBoundsAccessChain":
                pointer = v[0]
                for index in v[1:]:
                    pointer = pointer[0][pointer[1]], index
                return pointer
            case "Load":
                return copy.copy(v[0][0][v[0][1]])
            case "CopyObject":
                return v[0]
            case "CompositeExtract" | "VectorExtractDynamic":
                return v[0][int(v[1])]
            case "CompositeInsert":
                return [v[0] if i == int(v[2]) else old for i, old in enumerate(v[1])]
            case "VectorShuffle":
                return [(v[0] + v[1])[int(lane) % len(v[0] + v[1])] for lane in v[2:]]
            case "Select" if isinstance(v[0], list):
                return [yes if chosen else no for chosen, yes, no in zip(*v)]
            case "Select":
                return v[1] if v[0] else v[2]
            case "UConvert":
                return v[0] & (1 << self.width(kind)) - 1
            case "SConvert":
                return signed(v[0], self.width(self.made[args[1]][1][0])) & (1 << self.width(kind)) - 1
            case "Bitcast":
                return self.bitcast(kind, args[1])
        raise SystemExit("cannot tell: Op" + op)

    def run(self) -> dict[int, int]:
        for name, op, args in self.code:
            if op == "Function":
                break
            if op.startswith(("Constant", "Variable", "Undef")):
                self.values[name] = self.evaluate(name, op, args)
        entry = next(args[1] for _, op, args in self.code if op == "EntryPoint")
        at, block = next(i for i, line in enumerate(self.code) if line[0] == entry), ""
        incoming: dict[str, Any] = {}
        while True:
            at += 1
            name, op, args = self.code[at]
            if op == "Return":
                return {i: word for i, word in enumerate(self.results) if word is not None}
            if op == "Label":
                previous, block, incoming = block, name, dict(self.values)
            elif op == "Phi":
                self.values[name] = incoming[args[args.index(previous) - 1]]
            elif op == "Branch":
                at = self.labels[args[0]] - 1
            elif op == "BranchConditional":
                at = self.labels[args[1 if self.values[args[0]] else 2]] - 1
            elif op == "Switch":
                at = self.labels[dict(zip(args[2::2], args[3::2])).get(str(self.values[args[0]]), args[1])] - 1
            elif op == "Store":
                holder, index = self.values[args[0]]
                holder[index] = copy.copy(self.values[args[1]])
            elif not op.endswith("Merge"):
                self.values[name] = self.evaluate(name, op, args)


def encode(space: int, register: int, at: int) -> int:
    if space >= 4 or register >= 8 or at >= 1024:
        raise SystemExit("cannot tell: only 64 rows of 8 registers in 4 spaces have names")
    return 0x4000 | space << 12 | register << 9 | at >> 1


def name_column(unit: int) -> str:
    space = f"space{unit >> 12 & 3}." if unit >> 12 & 3 else ""
    return f"{space}b{unit >> 9 & 7}.c{unit >> 3 & 63}.{'xyzw'[unit >> 1 & 3]}"


def describe(word: int) -> str:
    high, low = divmod(word, 1 << 16)
    if low >> 14 == 1 and high == 0:
        return name_column(low) + (".hi" if low & 1 else ".lo")
    return name_column(low) if low >> 14 == 1 and low % 2 == 0 and high == low + 1 else str(word)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shader", type=Path)
    parser.add_argument("--true", nargs="+", metavar="COLUMN", help="fill these columns with 1 and the others with 0")
    options = parser.parse_args()

    def booleans(space: int, register: int, at: int) -> int:
        return at % 4 == 0 and name_column(encode(space, register, at)) in options.true

    results = Shader(options.shader, booleans if options.true else encode).run()
    print("results:", *(describe(results[i]) if i in results else "-" for i in range(max(results) + 1)))


if __name__ == "__main__":
    main()
