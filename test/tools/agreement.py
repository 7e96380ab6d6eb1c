#!/usr/bin/env python3
"""Compare what our programs do to containers with what DXC's programs say of them. corpus.py makes the containers."""

import json
import re
import tempfile
from pathlib import Path
from typing import ClassVar

from conformance import failure
from container_parts import DESCRIBING
from direct3d_reflection import compare_reflection
from dxc_programs import DXC, Disagreement, judge_all, list_containers, make_parser, must, output, parts, same

FOLLOW_THE_BITCODE = "DXIL", "ILDB", "STAT", "HASH", "ILDN"
# Doubles, raw buffers, msad, tiled resources, typed UAV loads, waves and 64-bit integers.
COMPUTED_FLAGS = 0x1830D4
LETTERS = {"srv": "t", "uav": "u", "cbv": "b", "sampler": "s"}
MOVED_REGISTERS, MOVED_SPACES, UNASSIGNED = 3, 5, 0xFFFFFFFF


def erase_computed(text: str) -> str:
    """Take out the dependencies between signatures, the elements' usage masks and some shader flags."""
    masks = set(re.findall(r"^(!\d+) = !\{i32 3, i32 \d+\}$", text, re.M))
    element = re.compile(r'^(!\d+ = !\{i32 \d+, !"\w*", i8 .*, i8 -?\d+, )(!\d+)\}$', re.M)
    text = element.sub(lambda found: f"{found[1]}null}}" if found[2] in masks else found[0], text)
    text = re.sub(r"(?<== !\{i32 0, i64 )\d+", lambda flags: str(int(flags[0]) & ~COMPUTED_FLAGS), text)
    return re.sub(r"^!dx\.viewIdState = .*\n", "", text, flags=re.M)


def without_comments(listing: str) -> list[str]:
    lines = (re.sub(r'("[^"]*")|;.*', lambda found: found[1] or "", line).rstrip() for line in listing.split("\n"))
    return [line for line in lines if line]


def source_places(listing: str) -> list[tuple[str, str]]:
    operations = re.findall(r'call .*?@"?(dx\.op\.[^(]*\(i32 -?\d+).*?; (line:\d+ col:\d+)', listing)
    return sorted(operations + re.findall(r'call void @llvm\.dbg\..*?; var:"([^"]*)" (.*)', listing))


def move_bindings(reflection: list[str]) -> list[str]:
    """For a library, dxa also prints the bounds that RDAT has."""

    def move(register: str) -> int:
        return UNASSIGNED if int(register) == UNASSIGNED else int(register) + MOVED_REGISTERS

    def point(found: re.Match[str]) -> str:
        moved = f"{found[1]}{move(found[2])}{found[3]}{int(found[4]) + MOVED_SPACES}"
        return found[0] if int(found[2]) == UNASSIGNED else moved

    def bounds(found: re.Match[str]) -> str:
        moved = f"{found[1]}{int(found[2]) + MOVED_SPACES}{found[3]}{move(found[4])}{found[5]}{move(found[6])}"
        return found[0] if int(found[4]) == UNASSIGNED else moved

    text = re.sub(r"(BindPoint: )(\d+)(\s+Space: )(\d+)", point, "\n".join(reflection))
    return re.sub(r"(Space: )(\d+)(\s+LowerBound: )(\d+)(\s+UpperBound: )(\d+)", bounds, text).split("\n")


class Comparison:
    """Each method that has a description is a comparison that the command line can name."""

    sizes: ClassVar[list[tuple[int, int]]] = []
    """Ours and DXC's, of each container that was encoded again."""

    def __init__(self, theirs: Path, scratch: Path, dxc: DXC, programs: Path):
        self.theirs, self.ours, self.scratch = theirs, scratch / theirs.name, scratch
        self.dxc, self.bin = dxc, programs

    def validate(self) -> None:
        must("validator refused", self.dxc.dxv, self.ours)

    def through_text(self, recompute: bool = False) -> None:
        text = self.scratch / "shader.ll"
        must("dump failed", self.bin / "dxil-info", "dump", self.theirs, "-o", text)
        must("LLVM 22 refused the text", "opt-22", "-S", text, "-o", text)
        if recompute:
            text.write_text(erase_computed(text.read_text()))
        must("pack failed", self.bin / "dxil-pack", *["--recompute"] * recompute, text, "-o", self.ours)
        self.validate()

    def check(self) -> None:
        """`dxil-info check` and the validator both accept the container."""
        must("validator refused", self.dxc.dxv, self.theirs)
        must("check refused", self.bin / "dxil-info", "check", self.theirs)

    def text(self, recompute: bool = False) -> None:
        """After `dump`, `opt -S` and `dxil-pack` it is valid, with the same calls, reflection and describing parts."""
        self.through_text(recompute)
        before, after = parts(self.theirs), parts(self.ours)
        if changed := [name for name in DESCRIBING if before.get(name) != after.get(name)]:
            raise Disagreement("parts differ", " ".join(changed))
        same("calls differ", self.dxc.calls(self.theirs), self.dxc.calls(self.ours))
        same("reflection differs", self.dxc.reflection(self.theirs), self.dxc.reflection(self.ours))

    def recompute(self) -> None:
        """The same with `--recompute`, after what follows from the code is erased from the text."""
        self.text(recompute=True)

    def debug(self) -> None:
        """After that round trip, operations have the same lines and columns, and the same variables are tracked."""
        if "ILDB" not in parts(self.theirs):
            raise Disagreement("not judged", "it has no debug information")
        self.through_text()
        if "ILDB" not in parts(self.ours):
            raise Disagreement("lost", "the result has no ILDB")
        same("places differ", *(source_places(self.dxc.listing(file)) for file in (self.theirs, self.ours)))

    def listing(self) -> None:
        """`disassemble` prints DXC's listing, and `dxil-edit --reencode` changes neither that nor the other parts."""

        def other_parts(container: Path) -> list[tuple[str, bytes]]:
            return [(name, b"" if name in FOLLOW_THE_BITCODE else data) for name, data in parts(container).items()]

        if not (listing := without_comments(self.dxc.listing(self.theirs))):
            raise Disagreement("not judged", "DXC cannot list the original")
        same(
            "disassembly differs", listing, without_comments(output(self.bin / "dxil-info", "disassemble", self.theirs))
        )
        must("reencode failed", self.bin / "dxil-edit", "--reencode", self.theirs, "-o", self.ours)
        same("listing changed", listing, without_comments(self.dxc.listing(self.ours)))
        same("parts changed", other_parts(self.theirs), other_parts(self.ours))
        self.sizes.append((size := self.ours.stat().st_size, self.theirs.stat().st_size))
        if size > self.theirs.stat().st_size:
            raise Disagreement("grew", f"to {size} bytes")
        if not failure([str(self.dxc.dxv), str(self.theirs)]):
            self.validate()

    def our_reflection(self) -> dict:
        return json.loads(output(self.bin / "dxil-info", "reflect", "--json", self.theirs))

    def reflect(self) -> None:
        """`dxil-info reflect` gives the bindings, signatures and variables that Direct3D's reflection does."""
        if not (theirs := self.dxc.reflection(self.theirs)):
            raise Disagreement("not judged", "DXC cannot reflect it")
        try:
            compare_reflection(theirs, self.our_reflection())
        except KeyError as name:
            raise Disagreement("missing", str(name)) from None

    def rebind(self) -> None:
        """After `dxil-edit` has moved every resource it is valid, and only the registers differ in its reflection."""
        moves = []
        for resource in self.our_reflection().get("resources", []):
            if (register := resource["register"]) is not None:
                letter, space = LETTERS[resource["class"].lower()], resource["space"]
                moved = f"{letter}{register + MOVED_REGISTERS},space{space + MOVED_SPACES}"
                moves.append(f"--rebind={letter}{register},space{space}={moved}")
        must("edit failed", self.bin / "dxil-edit", self.theirs, "--strip=root-signature", *moves, "-o", self.ours)
        self.validate()
        same("reflection differs", move_bindings(self.dxc.reflection(self.theirs)), self.dxc.reflection(self.ours))
        same("calls differ", self.dxc.calls(self.theirs), self.dxc.calls(self.ours))

    def rebuild(self) -> None:
        """The core's builder makes a valid shader with the same calls, signatures and bindings."""
        program = self.bin.parent / "test/bin/rebuild"
        if "1 of 1" not in (said := output(program, self.scratch, self.theirs)):
            raise Disagreement("not rebuilt", said.partition("\n")[0].partition(": ")[2][:200])
        self.validate()


def main() -> None:
    described = {
        name: method.__doc__ for name, method in vars(Comparison).items() if callable(method) and method.__doc__
    }
    parser = make_parser(f"{__doc__}\n\n" + "\n".join(f"{name:10} {text}" for name, text in described.items()))
    parser.add_argument("comparison", choices=described)
    parser.add_argument("folders", type=Path, nargs="+", help="each holds .dxil files")
    options = parser.parse_args()

    def judge(container: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            getattr(Comparison(container, Path(scratch), options.dxc, options.bin), options.comparison)()

    status = judge_all(list_containers(options.folders), judge)
    if Comparison.sizes:
        ours, theirs = map(sum, zip(*Comparison.sizes))
        print(f"Encoded again, they have {ours / theirs:.2f} of their size.")
    raise SystemExit(status)


if __name__ == "__main__":
    main()
