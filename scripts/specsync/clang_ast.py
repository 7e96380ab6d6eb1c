"""Asks clang what the C++ of an unbuilt DXC checkout declares."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .facts import SyncError

Node = dict[str, Any]

# What LLVM's generated headers would bring in.
STUB = "".join(f"#include <{name}>\n" for name in ("cmath", "inttypes.h", "stdint.h", "sys/types.h"))


def children(node: Node, *kinds: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child.get("kind") in kinds]


def descendants(node: Node, kind: str) -> Iterator[Node]:
    if node.get("kind") == kind:
        yield node
    for child in node.get("inner", []):
        yield from descendants(child, kind)


def find_text(node: Node) -> str | None:
    """The first string literal below `node`."""
    literal = next(descendants(node, "StringLiteral"), None)
    return literal["value"][1:-1] if literal else None


def read_enumerators(enum: Node) -> dict[str, int]:
    values: dict[str, int] = {}
    value = -1
    for case in children(enum, "EnumConstantDecl"):
        given = next(descendants(case, "ConstantExpr"), None)
        values[case["name"]] = value = int(given["value"]) if given else value + 1
    return values


def find_clang() -> str:
    for name in (os.environ.get("CLANG", ""), "clang-22", "clang"):
        if found := shutil.which(name):
            return found
    raise SyncError("clang is needed to read DXC's headers; install it, or name it in CLANG")


class Clang:
    """Headers that only a build would make are replaced by stubs in `scratch`."""

    def __init__(self, dxc: Path, scratch: Path) -> None:
        self.dxc = dxc
        self.stubs = scratch
        self.command = [find_clang(), "-x", "c++", "-std=c++17", "-fms-extensions", "-w", "-ferror-limit=0"]
        self.command += ["-I", str(dxc / "include"), "-I", str(scratch)]

    def run(self, source: str, *options: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([*self.command, *options, "-"], input=source, capture_output=True, encoding="utf-8")

    def include(self, *files: str) -> str:
        """Source that includes these files of the checkout, and stubs for what they need."""
        for name in files:
            if not (self.dxc / name).is_file():
                raise SyncError(f"{self.dxc / name} does not exist")
        source = "".join(f'#include "{self.dxc.absolute() / name}"\n' for name in files)
        # Only a missing header is listed as it was spelt.
        for name in self.run(source, "-MM", "-MG").stdout.split():
            if name.startswith(("llvm/", "dxc/")) and ".." not in name and not Path(name).exists():
                (self.stubs / name).parent.mkdir(parents=True, exist_ok=True)
                (self.stubs / name).write_text(STUB if name.endswith(".h") else "")
        return source

    def parse(self, source: str, pattern: str, must_compile: bool = True) -> list[Node]:
        """The outermost declarations that have `pattern` in their qualified names."""
        options = ("-skip-function-bodies", "-ast-dump=json", f"-ast-dump-filter={pattern}")
        done = self.run(source, "-fsyntax-only", *(word for option in options for word in ("-Xclang", option)))
        if done.returncode and must_compile:
            errors = [line for line in done.stderr.splitlines() if "error" in line]
            raise SyncError("clang cannot read DXC's headers:\n" + "\n".join(errors[:5]))
        # Only the end of a whole declaration starts a line.
        return [json.loads(text + "}") for text in done.stdout.split("\n}\n") if text.strip()]

    def evaluate(self, source: str, scope: str, names: list[str]) -> dict[str, int]:
        """The syntax tree has values for enumerators but not for variables, so each becomes an enumerator."""
        cases = "".join(f"{name} = {scope}::{name},\n" for name in names)
        (enum,) = self.parse(f"{source}enum class dxilgen_values : long long {{\n{cases}}};\n", "dxilgen_values")
        return read_enumerators(enum)
