"""With debug information each shader has the same code, and each instruction that does something has a line.

Usage: same_code.py FILE...
"""

import re
import subprocess
import sys


def run(command, given=None):
    return subprocess.run(command.split(), input=given, capture_output=True, check=True).stdout


compared, faults = 0, []
for path in sys.argv[1:]:
    try:
        bare = run(f"opt -S -disable-verify -strip-debug {path}")
        plain = run("dxil-lower - --filetype=obj", bare)
    except subprocess.CalledProcessError:
        continue
    described = run("opt -S -disable-verify -passes=debugify", bare)
    container = run("dxil-lower - --filetype=obj", described)
    if run("dxil-edit - --strip=debug", container) != plain:
        faults.append(f"{path}: the code differs")
    listing = run("dxil-info disassemble -", container).decode(errors="replace")
    for line in re.findall(r"^  (?!.* = (?:phi|alloca) |br |switch |  |\]).*", listing, re.M):
        if "!dbg" not in line:
            faults.append(f"{path}: no line for {line}")
    if (
        b"debug"
        in subprocess.run(["opt", "-disable-output"], input=run("dxil-lower -", described), capture_output=True).stderr
    ):
        faults.append(f"{path}: LLVM refuses the debug information")
    compared += 1
print(*faults, f"{compared} compared", sep="\n")
sys.exit(bool(faults) or compared < 20)
