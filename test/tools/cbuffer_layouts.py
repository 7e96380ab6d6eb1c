"""Random constant buffers, packed by HLSL's rules as written here, apart from the code under test."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SCALARS = {
    "bool": "i32",
    "int": "i32",
    "uint": "i32",
    "float": "float",
    "half": "half",
    "int16_t": "i16",
    "uint16_t": "i16",
    "double": "double",
    "int64_t": "i64",
}
BYTES = {"i16": 2, "half": 2, "i32": 4, "float": 4, "i64": 8, "double": 8}


@dataclass
class Node:
    """A scalar, vector, array or struct. A matrix is the array of its vectors."""

    kind: str
    size: int
    scalar: str = ""
    parts: list["Node"] = field(default_factory=list)
    offsets: list[int] = field(default_factory=list)

    def leaves(self) -> Iterator[tuple[list[int], int]]:
        """The indices and byte offset of every scalar."""
        if self.kind == "scalar":
            yield [], 0
        for index, (part, start) in enumerate(zip(self.parts, self.offsets)):
            for path, offset in part.leaves():
                yield [index, *path], start + offset


def round_up(value: int, unit: int) -> int:
    return -(-value // unit) * unit


def scalar(name: str) -> Node:
    return Node("scalar", BYTES[SCALARS[name]], name)


def sequence(kind: str, element: Node, count: int) -> Node:
    stride = element.size if kind == "vector" else round_up(element.size, 16)
    offsets = [i * stride for i in range(count)]
    return Node(kind, offsets[-1] + element.size, element.scalar, [element] * count, offsets)


def vector(name: str, count: int) -> Node:
    return sequence("vector", scalar(name), count) if count > 1 else scalar(name)


def matrix(name: str, vectors: int, length: int) -> Node:
    return sequence("array", vector(name, length), vectors) if vectors > 1 else vector(name, length)


def next_offset(member: Node, end: int) -> int:
    if member.kind in ("array", "struct"):
        return round_up(end, 16)
    end = round_up(end, scalar(member.scalar).size)
    return round_up(end, 16) if end % 16 + member.size > 16 else end


def struct(members: list[Node], fixed: dict[int, int] | None = None) -> Node:
    offsets = dict(fixed or {})
    end = max((at + members[i].size for i, at in offsets.items()), default=0)
    for i, member in enumerate(members):
        if i not in offsets:
            offsets[i] = next_offset(member, end)
            end = offsets[i] + member.size
    return Node("struct", end, "", members, [offsets[i] for i in range(len(members))])


def random_type(rng: random.Random, names: list[str], depth: int, lengths: list[int]) -> Node:
    name, roll = rng.choice(names), rng.randrange(8 if depth else 5)
    if roll < 4:
        return vector(name, rng.choice(lengths) if roll < 2 else 1)
    if roll == 4:
        return matrix(name if scalar(name).size > 2 else "float", rng.randint(1, 4), rng.choice(lengths))
    if roll < 7:
        return sequence("array", random_type(rng, names, depth - 1, lengths), rng.randint(1, 3))
    return struct([random_type(rng, names, depth - 1, lengths) for _ in range(rng.randint(1, 4))])


def random_buffer(rng: random.Random, native16: bool, nested_threes: bool) -> Node:
    names = [name for name in SCALARS if native16 or scalar(name).size > 2]
    lengths = [1, 2, 3, 4] if nested_threes else [1, 2, 4]
    members = [random_type(rng, names, 3, lengths) for _ in range(rng.randint(1, 5))]
    members.insert(rng.randint(0, len(members)), vector(rng.choice(names), 3))
    fixed, end = {}, 0
    if rng.random() < 0.3:
        for i in rng.sample(range(len(members)), rng.randint(1, len(members))):
            fixed[i] = next_offset(members[i], round_up(end, 4) + 4 * rng.randrange(7))
            end = fixed[i] + members[i].size
    return struct(members, fixed)


def from_reference(tree: dict[str, Any], native16: bool) -> Node:
    if "members" in tree:
        fixed = {}
        for i, member in enumerate(tree["members"]):
            if "packoffset" in member:
                row, _, column = member["packoffset"][1:].partition(".")
                fixed[i] = 16 * int(row) + 4 * "xyzw".index(column)
        return struct([from_reference(member["type"], native16) for member in tree["members"]], fixed)
    if "array" in tree:
        return sequence("array", from_reference(tree["array"], native16), tree["count"])
    name = tree.get("scalar") or tree.get("vector") or tree["matrix"]
    name = "float" if name == "half" and not native16 else name
    if "matrix" not in tree:
        return vector(name, tree.get("count", 1))
    shape = tree["rows"], tree["columns"]
    return matrix(name, *(shape if tree["row_major"] else shape[::-1]))


def check_rules(reference: Path) -> int:
    """Check these rules against DXC's measured layouts, and give their number."""
    cases = [json.loads(line) for line in reference.read_text().splitlines()]
    for case in cases:
        ours, theirs = from_reference(case, case["native16"]), case["expect"]
        if (ours.size, ours.offsets) != (theirs["size"], [theirs["offsets"][m["name"]] for m in case["members"]]):
            raise SystemExit("the test's own rules are wrong for " + case["hlsl"])
    return len(cases)
