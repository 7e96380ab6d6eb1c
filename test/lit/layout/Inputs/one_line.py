"""Print each buffer of `dxil-info layout --json` on a line: its name, size and offsets."""

import json
import sys

for buffer in json.load(sys.stdin):
    print(buffer["name"], buffer["size"], *(f"{name}={offset}" for name, offset in buffer["offsets"].items()))
