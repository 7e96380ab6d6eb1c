"""Run every reference case through dxil-info, and write C that asserts DXC's offsets of its host structs.

Usage: check_reference.py CASES.jsonl OUT.c
"""

import json
import re
import subprocess
import sys
from pathlib import Path


def layout(case, flag, source):
    flags = [flag, "--enable-16bit-types"] if case["native16"] else [flag]
    command = ["dxil-info", "layout", "-", *flags]
    return subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


def designator(path, header, tag):
    """Spell a member as C has it: an array of one element that shares its last row loses its brackets."""
    parts = []
    for part in path.split("."):
        name = part.split("[")[0]
        body = re.search(rf"^struct {tag} {{(.*?)^}}", header, re.S | re.M)[1]
        tag, sizes = re.search(rf"(\w+) {name}((?:\[\d+\])*);", body).groups()
        parts.append(name + "[0]" * sizes.count("["))
    return ".".join(parts)


cases = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
c_source = ["#include <stddef.h>"]
for number, case in enumerate(cases):
    found = json.loads(layout(case, "--json", case["hlsl"]))
    expected = {"name": "CB", **case["expect"]}
    assert [{key: buffer[key] for key in expected} for buffer in found] == [expected], (case["hlsl"], found)

    header = layout(case, "--c-struct", re.sub(r"\b(CB|S\d+)\b", rf"\1_{number}", case["hlsl"]))
    c_source.append(header.replace("#pragma once", ""))
    tag = f"CB_{number}"
    c_source.append(f'static_assert(sizeof(struct {tag}) == {(case["expect"]["size"] + 15) // 16 * 16}, "");')
    for path, offset in case["expect"]["offsets"].items():
        c_source.append(f'static_assert(offsetof(struct {tag}, {designator(path, header, tag)}) == {offset}, "");')
Path(sys.argv[2]).write_text("\n".join(c_source) + "\n")
print(len(cases), "cases match")
