"""Reads, from DXC's DxilConstants.h, the operand enums that hctdb.py lacks."""

import re
from pathlib import Path

from .facts import Enum, SyncError

PLAIN = [
    "AtomicBinOpCode",
    "ComponentType",
    "LinalgMatrixLayout",
    "MatrixLayout",
    "PackMode",
    "ResourceClass",
    "UnpackMode",
]
FLAGS = ["BarrierMode", "BarrierSemanticFlag", "MemoryTypeFlag", "RayFlag", "RayQueryFlag"]
# Enumerators that serve DXC's own code and are no value of an operand.
HELPERS = re.compile(r"Invalid|LastEntry|ValidMask|\w+Flags")


def evaluate(expression: str, known: dict[str, int]) -> int:
    value = 0
    for term in expression.split("|"):
        base, _, shift = (part.strip("() \t\r\n") for part in term.partition("<<"))
        number = known[base] if base in known else int(base.rstrip("uUlL"), 0)
        value |= number << int(shift or "0", 0)
    return value


def read_enums(header: Path) -> dict[str, Enum]:
    """An enum that this revision does not have yet is left out."""
    if not header.is_file():
        raise SyncError(f"{header} does not exist; it holds the values of most operand enums")
    text = re.sub(r"//[^\n]*|/\*.*?\*/", "", header.read_text(encoding="utf-8", errors="replace"), flags=re.S)
    enums = {}
    for name in PLAIN + FLAGS:
        found = re.search(rf"\benum\s+class\s+{name}\b[^{{;]*\{{(.*?)\}}", text, re.S)
        if not found:
            continue
        cases: dict[str, int] = {}
        value = -1
        for entry in filter(None, map(str.strip, found[1].split(","))):
            case, _, expression = map(str.strip, entry.partition("="))
            try:
                if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", case):
                    raise ValueError
                cases[case] = value = evaluate(expression, cases) if expression else value + 1
            except ValueError:
                raise SyncError(f"{header}: enum {name}: cannot read {entry!r}") from None
        enums[name] = Enum({case: n for case, n in cases.items() if not HELPERS.fullmatch(case)}, name in FLAGS)
    return enums
