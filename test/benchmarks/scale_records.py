"""Print td/DXIL.td with its operations and summaries repeated: scale_records.py TIMES > scaled.td.

Each copy has its own names, classes and opcode tables. Compile the result with `-I td`.
"""

import re
import sys
from functools import partial
from pathlib import Path

td = Path(__file__).resolve().parents[2] / "td"
operations = "".join(path.read_text(encoding="utf-8") for path in sorted(td.glob("spec/ops-*.td")))
summaries = (td / "Summaries.td").read_text(encoding="utf-8")


def rename(found: re.Match[str], copy: int) -> str:
    return f'def {found[1]}_{copy} : Op<{int(found[2], 0) + (copy << 16)}, "{found[3]}_{copy}">'


print('include "DXIL.td"')
for copy in range(1, int(sys.argv[1])):
    text = re.sub(r'def (\w+) : Op<(\w+), "(\w+)">', partial(rename, copy=copy), operations)
    print(re.sub(r'(className = "\w+)', rf"\1_{copy}", text))
    print(re.sub(r"(Summary<\w+)", rf"\1_{copy}", summaries))
