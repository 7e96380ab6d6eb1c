"""Usage: same_listing.py EXPECTED < LISTING. Comments and empty lines do not count."""

import re
import sys


def code(lines):
    bare = (re.sub(r'("[^"]*")|;.*', lambda found: found[1] or "", line).rstrip() for line in lines)
    return [line for line in bare if line]


with open(sys.argv[1], encoding="utf-8") as file:
    for expected, got in zip(code(file), code(sys.stdin), strict=True):
        assert expected == got, f"expected\n{expected}\nbut got\n{got}"
