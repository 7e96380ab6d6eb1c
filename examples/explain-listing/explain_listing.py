#!/usr/bin/env python3
"""Names the calls, resources, entry tags and shader flags in a listing from `dxc -Fc` or `dxc -dumpbin`.

Every number is looked up in dxil_ops.py, which must be on PYTHONPATH.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import dxil_ops
from dxil_ops import constants, enums


class Metadata:
    """A listing's tuples, each as the text of its fields."""

    def __init__(self, listing: str) -> None:
        self.tuples = dict(re.findall(r"^(![\w.]+) = (?:distinct )?!\{(.*)\}", listing, re.M))

    def fields(self, name: str) -> list[str]:
        """Null, and a name that the listing lacks, give no fields."""
        return [each.strip() for each in re.findall(r'(?:"[^"]*"|\([^)]*\)|[^,])+', self.tuples.get(name, ""))]


def number(field: str) -> int:
    return int(field.split()[-1])


def explain_calls(listing: str) -> Iterator[str]:
    opcodes = re.findall(r'^[^;\n]*\bcall .*@"?dx\.op\.[^(]*\(i32 (-?\d+)', listing, re.M)
    for opcode, count in Counter(map(int, opcodes)).items():
        op = dxil_ops.from_opcode(opcode)
        yield f"call {op.name if op else f'of unknown opcode {opcode}'} x {count}"


def explain_resources(metadata: Metadata) -> Iterator[str]:
    shapes = {enums.ResourceClass.SRV: enums.SRVField.Shape, enums.ResourceClass.UAV: enums.UAVField.Shape}
    for lists in metadata.fields("!" + constants.kDxilResourcesMDName):
        for resource_class, records in zip(enums.ResourceClass, metadata.fields(lists)):
            for fields in map(metadata.fields, metadata.fields(records)):
                # The other classes have one kind each, of the same name.
                shape = shapes.get(resource_class)
                kind = enums.ResourceKind(number(fields[shape])) if shape else resource_class
                yield f"resource {fields[enums.ResourceField.Name][1:]}: {resource_class.name}, {kind.name}"


def explain_entries(metadata: Metadata) -> Iterator[str]:
    for entry in map(metadata.fields, metadata.fields("!" + constants.kDxilEntryPointsMDName)):
        yield f"entry {entry[enums.EntryPointField.Name][1:]}"
        properties = iter(metadata.fields(entry[enums.EntryPointField.Properties]))
        for tag_field, value in zip(properties, properties):
            tag = enums.EntryTag(number(tag_field))
            words = []
            if tag == enums.EntryTag.ShaderFlags:
                words = [flag.name for flag in enums.ShaderFlagBit if number(value) >> flag & 1]
            elif tag == enums.EntryTag.ShaderKind:
                words = [enums.ShaderKind(number(value)).name]
            yield " ".join(["  tag", tag.name, *words])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("listing", type=Path)
    path = parser.parse_args().listing
    try:
        listing = path.read_text(encoding="utf-8-sig")
        metadata = Metadata(listing)
        if not metadata.fields("!" + constants.kDxilEntryPointsMDName):
            raise ValueError("it has no entry points, so it is not a listing of DXIL")
        print(*explain_calls(listing), *explain_resources(metadata), *explain_entries(metadata), sep="\n")
    except (OSError, ValueError, IndexError) as error:
        print(f"error: {path}: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
