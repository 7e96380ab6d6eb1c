#!/usr/bin/env python3
"""Compare our containers with DXC's for the same source: the features that they ask for, accesses and instructions.

The counts are static, so a loop that clang unrolled looks dearer.
It also counts the operations that have a source line.
"""

import re
import statistics
from pathlib import Path
from typing import NamedTuple

from conformance import compute_shaders, failure
from dxc_programs import DXC, make_parser, parts

ACCESS = re.compile(r"call .*@dx\.op\.(?:cbuffer|buffer|rawBuffer|rawBufferVector|texture)(?:Load|Store)")


class Cost(NamedTuple):
    features: int
    accesses: int
    instructions: int
    operations: int
    located: int


def measure(container: Path, dxc: DXC) -> Cost:
    listing = dxc.listing(container)
    code = [line for line in re.findall(r"^  [%a-z].*", listing, re.M) if "@llvm.dbg." not in line]
    operations = [line for line in code if "@dx.op." in line]
    features = int.from_bytes(parts(container)["SFI0"], "little")
    located = sum("; line:" in line for line in operations)
    return Cost(features, len(ACCESS.findall(listing)), len(code), len(operations), located)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("folder", type=Path, help="one that conformance.py filled, such as WORK/clang-22-O3")
    parser.add_argument("--suite", type=Path, required=True, help="a checkout of llvm/offload-test-suite")
    options = parser.parse_args()

    pairs = []
    for shader in compute_shaders(options.suite):
        source, our_file, their_file = (options.folder / f"{shader.name}.{end}" for end in ("hlsl", "dxil", "dxc"))
        if not our_file.exists() or failure([str(options.dxc.dxc), *shader.flags, str(source), "-Fo", str(their_file)]):
            continue
        ours, theirs = measure(our_file, options.dxc), measure(their_file, options.dxc)
        if extra := ours.features & ~theirs.features:
            print(f"{shader.name}: asks for features {extra:#x}")
        if ours.accesses > theirs.accesses:
            print(f"{shader.name}: {ours.accesses} accesses against {theirs.accesses}")
        pairs.append((ours, theirs))
    if not pairs:
        raise SystemExit(f"{options.folder} has no containers of the suite")
    located, operations = (sum(counts) for counts in zip(*((ours.located, ours.operations) for ours, _ in pairs)))
    print(f"{located} of our {operations} operations have a source line")
    rolled = [(ours, theirs) for ours, theirs in pairs if ours.accesses <= theirs.accesses]
    for which, chosen in ("with no more accesses ", rolled), ("", pairs):
        ratio = statistics.geometric_mean(ours.instructions / theirs.instructions for ours, theirs in chosen)
        print(f"{len(chosen)} shaders {which}have {ratio:.3f} of DXC's instructions")


if __name__ == "__main__":
    main()
