"""Each value that a debugger would show for a random program is the one that its variable has natively.

Usage: same_values.py KIND SEED
"""

import re
import subprocess
import sys
from pathlib import Path

import differential

RECORD = re.compile(
    r"^ *#dbg_value\((?:<(\d+) x )?(i\d+|half|float|double)>? (.*), (!\d+), !DIExpression\((.*)\), !\d+\)$", re.M
)
WIDTHS = {"half": 16, "float": 32, "double": 64}
PRINTER = """
@format = private constant [15 x i8] c"= %d %d %llu\\0A\\00\\00"
declare i32 @dprintf(i32, ptr, ...)
"""


def trace(text):
    """Has each record print its variable's name, and the position and the bits of each lane."""
    names = dict(re.findall(r'^(!\d+) = !DILocalVariable\(name: "(\d+)"', text, re.M))

    def replace(record):
        count, scalar, value, variable, piece = record.groups()
        width, lines = WIDTHS.get(scalar) or int(scalar[1:]), []
        if width not in (16, 32, 64) or "poison" in value or "undef" in value:
            return ""
        for lane in range(int(count or 1)):
            own = f"%trace{record.start()}.{lane}"
            offset = (int(piece.split(", ")[1]) if piece else 0) + lane * width
            lines += [
                f"{own}.a = "
                + (f"extractelement <{count} x {scalar}> {value}, i32 {lane}" if count else f"freeze {scalar} {value}"),
                f"{own}.b = bitcast {scalar} {own}.a to i{width}",
                f"{own}.c = {'bitcast' if width == 64 else 'zext'} i{width} {own}.b to i64",
                f"{own}.d = call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @format, "
                f"i32 {names[variable]}, i32 {offset}, i64 {own}.c)",
            ]
        return "\n".join(lines)

    return RECORD.sub(replace, text) + PRINTER


def run(command, given=""):
    done = subprocess.run(command, input=given, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr[-2000:])
    return done


def read_trace(done):
    return {(name, offset): int(bits) for name, offset, bits in re.findall(r"^= (\d+) (\d+) (\d+)$", done.stderr, re.M)}


def agree(got, want):
    return got == want or (kind == "floats" and max(got, want) < 1 << 32 and differential.agree(got, want, True))


kind, seed = sys.argv[1:]
program, text = differential.generate(kind, int(seed))
# The function comes first, so that its variables have the same numbers without the wrapper.
header, wrapper = differential.wrap(program).split("define")
described = run(["opt", "-S", "-passes=debugify"], f"{header}{text}\ndefine{wrapper}").stdout
Path("traced.ll").write_text(trace(run(["dxil-lower", "-"], described).stdout))
words = ",".join(map(str, program.input))
dispatch = Path(sys.modules["dispatch"].__file__)
shown = read_trace(run([sys.executable, dispatch, "traced.ll", str(len(program.sources)), f"t0={words}"]))

native = trace(run(["opt", "-S", "-passes=debugify"], text).stdout)
Path("main.c").write_text(
    f"void compute(void *, void *); unsigned in[] = {{{words}}}, out[1 << 16]; int main() {{ compute(in, out); }}"
)
run(["clang", "-w", "-fenable-matrix", "main.c", "-x", "ir", "-", "-lm", "-o", "native"], native)
true = read_trace(run(["./native"]))

wrong = [key for key in shown if key in true and not agree(shown[key], true[key])]
for key in wrong[:10]:
    print(f"variable {key[0]} at bit {key[1]} is {shown[key]:#x}, not {true[key]:#x}")
known = len(shown.keys() & true.keys())
print(f"{known} of {len(true)} values are shown")
sys.exit(bool(wrong) or known < len(true) / 2)
