"""Check that each source in a file of cases is refused with its message, status 1 and no output.

A case is its source followed by a line `=> MESSAGE`.
"""

import re
import subprocess
import sys
from pathlib import Path

cases = re.findall(r"(.*?)^=> ([^\n]*)\n", Path(sys.argv[1]).read_text(encoding="utf-8"), re.S | re.M)
assert cases
failures = 0
for source, message in cases:
    result = subprocess.run(["dxil-info", "layout", "-"], input=source.encode(), capture_output=True)
    found = result.stderr.decode().replace(": error:", ":", 1)
    if result.returncode != 1 or result.stdout or f"<stdin>:{message}" not in found:
        failures += 1
        print(f"{source[:300]}\nexpected: {message}\nfound ({result.returncode}): {result.stderr.decode()}")
sys.exit(failures != 0)
