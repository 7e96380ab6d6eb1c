"""Random target-neutral IR must compute the same when lowered as when clang compiles it for this machine.

Usage: differential.py KIND SEED FOLDER. The function under test reads %in and writes %out.
"""

import ctypes
import math
import random
import struct
import subprocess
import sys
from pathlib import Path

from dispatch import dispatch

INPUT_WORDS = 64
EDGES = [0, 0, 1, 2, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0xFFFFFFFF]
FLOATS = [0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 1.5, 2.5, -2.5, 0.49999997, 3.25, -7.75, 100.0, 3e9, -3e9, math.inf]
WRAPPER = """
target triple = "dxil-pc-shadermodel6.6-compute"
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"dx.nativelowprec", i32 NATIVE}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %t = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %u = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %in = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 0, 0) %t, i32 0)
  %out = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %u, i32 0)
  call void @compute(ptr %in, ptr %out)
  ret void
}
"""


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.native16 = seed % 2
        self.input = [self.random.choice([*EDGES, *self.random.choices(range(1 << 32), k=9)]) for _ in range(64)]
        self.globals, self.lines, self.sources, self.close = [], [], [], set()

    def add(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def at(self, pointer, offset, kind="ptr"):
        return self.add(f"getelementptr i8, {kind} {pointer}, i32 {offset}")

    def read(self, kind, word=None):
        word = self.random.randrange(INPUT_WORDS - 16) if word is None else word
        return self.add(f"load {kind}, ptr {self.at('%in', 4 * word)}, align 4")

    def below(self, limit):
        return self.add(f"urem i32 {self.read('i32')}, {limit}")

    def write(self, bits, value):
        source, words = next(line for line in self.lines[::-1] if line.startswith(value + " ")), -(-bits // 32)
        if bits % 32:
            value = self.add(f"zext i{bits} {value} to i{32 * words}")
        self.lines.append(f"store i{32 * words} {value}, ptr {self.at('%out', 4 * len(self.sources))}, align 4")
        self.sources += [source] * words

    def write_as_bits(self, kind, bits, value):
        self.write(bits, self.add(f"bitcast {kind} {value} to i{bits}"))


def integers(p):
    pick = p.random.choice
    for _ in range(250):
        bits = pick([2, 4, 8, 8, 13, 16, 16, 24, 32, 32, 33, 48, 64, 64, 65, 96, 128])
        t = f"i{bits}"
        a, b = (p.add(f"trunc i160 {p.read('i160')} to {t}") for _ in range(2))
        b = a if p.random.random() < 0.1 else b
        form = pick(["binary", "shift", "compare", "cast"] + ["divide", "call", "call", "overflow"] * (bits <= 64))
        if form == "binary":
            p.write(bits, p.add(f"{pick(['add', 'sub', 'mul', 'and', 'or', 'xor'])} {t} {a}, {b}"))
        elif form == "shift":
            by = p.add(f"urem {t} {b}, {bits}") if 2 < bits <= 64 else p.random.randrange(bits)
            p.write(bits, p.add(f"{pick(['shl', 'lshr', 'ashr'])} {t} {a}, {by}"))
        elif form == "divide":
            by = p.add(f"or {t} {p.add(f'lshr {t} {b}, 1')}, 1")
            p.write(bits, p.add(f"{pick(['udiv', 'urem', 'sdiv', 'srem'])} {t} {a}, {by}"))
        elif form == "compare":
            holds = p.add(f"icmp {pick('eq ne ult ule ugt uge slt sle sgt sge'.split())} {t} {a}, {b}")
            p.write(1, holds)
            p.write(bits, p.add(f"select i1 {holds}, {t} {a}, {t} {b}"))
        elif form == "cast":
            to = pick([n for n in (1, 7, 16, 32, 40, 64, 70, 160) if n != bits])
            p.write(to, p.add(f"{'trunc' if to < bits else pick(['zext', 'sext'])} {t} {a} to i{to}"))
        elif form == "overflow":
            name = pick("uadd sadd usub ssub umul smul".split())
            pair = p.add(f"call {{{t}, i1}} @llvm.{name}.with.overflow({t} {a}, {t} {b})")
            p.write(bits, p.add(f"extractvalue {{{t}, i1}} {pair}, 0"))
            p.write(1, p.add(f"extractvalue {{{t}, i1}} {pair}, 1"))
        else:
            calls = [f"{n}({t} {a}, {t} {b})" for n in "smax smin umax umin scmp ucmp".split()]
            calls += [f"{n}.sat({t} {a}, {t} {b})" for n in "uadd sadd usub ssub".split()]
            calls += [f"{n}({t} {a}, i1 false)" for n in ("abs", "ctlz", "cttz")]
            calls += [f"{n}({t} {a})" for n in ["ctpop", "bitreverse"] + ["bswap"] * (bits % 16 == 0)]
            calls += [f"{n}({t} {a}, {t} {b}, {t} {a})" for n in ("fshl", "fshr")]
            p.write(bits, p.add(f"call {t} @llvm.{pick(calls)}"))


def vectors(p):
    pick = p.random.choice
    shapes = [(128, 1), (32, 4), (16, 8), (8, 16), (4, 32), (2, 64)]
    for _ in range(40):
        count, bits = pick(shapes)
        t, lane = f"<{count} x i{bits}>", f"i{bits}"
        a, b = (p.add(f"bitcast <4 x i32> {p.read('<4 x i32>')} to {t}") for _ in range(2))
        taken = p.add(f"extractelement {t} {a}, i32 {p.below(count)}")
        p.write(bits, taken)
        b = p.add(f"insertelement {t} {b}, {lane} {taken}, i32 {p.below(count)}")
        mask = ", ".join(f"i32 {p.random.randrange(2 * count)}" for _ in range(count))
        mixed = p.add(f"shufflevector {t} {a}, {t} {b}, <{count} x i32> <{mask}>")
        less = p.add(f"icmp slt {t} {a}, {mixed}")
        p.write_as_bits(f"<{count} x i1>", count, less)
        chosen = p.add(f"select <{count} x i1> {less}, {t} {p.add(f'add {t} {a}, {b}')}, {t} {mixed}")
        p.write_as_bits("<2 x double>", 128, p.add(f"bitcast {t} {chosen} to <2 x double>"))
        name = pick("add mul and or xor smax smin umax umin".split())
        p.write(bits, p.add(f"call {lane} @llvm.vector.reduce.{name}({t} {chosen})"))
    for rows, inner, columns in [(2, 3, 2), (3, 2, 4), (1, 4, 1)]:
        left, right, t = (f"<{n} x i32>" for n in (rows * inner, inner * columns, rows * columns))
        sizes = f"i32 {rows}, i32 {inner}, i32 {columns}"
        product = p.add(f"call {t} @llvm.matrix.multiply({left} {p.read(left)}, {right} {p.read(right)}, {sizes})")
        turned = p.add(f"call {t} @llvm.matrix.transpose({t} {product}, i32 {rows}, i32 {columns})")
        p.write_as_bits(t, 32 * rows * columns, turned)


def floats(p):
    pick = p.random.choice
    values = [*FLOATS, math.nan, 1e-40]
    p.input[: len(values)] = [struct.unpack("<I", struct.pack("<f", v))[0] for v in values]

    def number(test=lambda v: v in FLOATS):
        return p.read("float", pick([i for i, v in enumerate(values) if test(v)]))

    def small():
        return number(lambda v: 1e-9 < abs(v) < 10)

    def positive():
        return number(lambda v: 1e-9 < v < 10)

    def exponent():
        return p.add(f"sub i32 {p.below(9)}, 4")

    for _ in range(12):
        calls = [f"{n}(float {number()})" for n in "round roundeven floor ceil trunc fabs".split()]
        calls += [f"{n}(float {number()}, float {number()})" for n in "copysign atan2 maximum minimum".split()]
        calls += [f"{n}(float {small()})" for n in "exp exp2 exp10 sin cos tan atan sinh cosh tanh".split()]
        calls += [f"{n}(float {positive()})" for n in "log log2 log10 sqrt".split()]
        calls += [f"pow(float {positive()}, float {small()})", f"ldexp(float {number()}, i32 {exponent()})"]
        calls += [f"powi(float {small()}, i32 {n})" for n in (exponent(), pick([-3, 0, 1, 2, 5]))]
        results = [p.add(f"call float @llvm.{call}") for call in calls]
        results.append(p.add(f"fneg float {p.add(f'freeze float {number()}')}"))
        for name, operand in ("modf", number()), ("sincos", small()):
            pair = p.add(f"call {{float, float}} @llvm.{name}(float {operand})")
            results += [p.add(f"extractvalue {{float, float}} {pair}, {i}") for i in range(2)]
        for result in results:
            p.close.add(len(p.sources))
            p.write_as_bits("float", 32, result)
        for name, bits in ("fptosi", 32), ("fptoui", 32), ("fptosi", 8):
            p.write(bits, p.add(f"call i{bits} @llvm.{name}.sat(float {number(lambda v: True)})"))
        for test in 3, 0x204, 0x1F8, 0x108, *p.random.choices(range(1024), k=4):
            narrow = p.add(f"bitcast i16 {p.read('i16')} to half")
            wide = p.add(f"fpext float {number(lambda v: True)} to double")
            operands = [f"float {number(lambda v: True)}", f"double {wide}", f"double {p.read('double')}"]
            # The executor has no IsNormal.
            for operand in (operands + [f"half {narrow}"] * p.native16)[test == 0x108 :]:
                p.write(1, p.add(f"call i1 @llvm.is.fpclass({operand}, i32 {test})"))


def memory(p):
    pick = p.random.choice
    kinds = {"i8": 1, "i16": 2, "i32": 4, "float": 4, "i64": 8, "double": 8, "<4 x float>": 16, "<2 x i16>": 4}
    kinds |= {"<64 x i1>": 8, "half": 2} if p.native16 else {}
    size, variables = 320, []
    for n, declared in enumerate(["[80 x float]", "[20 x { i32, float, double }]", "[5 x [4 x <4 x i32>]]"] * 2):
        if n < 3:
            variables.append(p.add(f"alloca {declared}, align 16"))
        elif n < 5:
            p.globals.append(f"@g{n} = internal global {declared} zeroinitializer, align 16")
            variables.append(f"@g{n}")
        else:
            p.globals.append(f"@g{n} = internal addrspace(3) global {declared} undef, align 16")
            variables.append(p.add(f"addrspacecast ptr addrspace(3) @g{n} to ptr"))
        p.lines.append(f"call void @llvm.memset(ptr align 16 {variables[-1]}, i8 {n}, i32 {size}, i1 false)")
        p.lines.append(f"call void @llvm.memcpy(ptr align 16 {variables[-1]}, ptr align 4 %in, i32 200, i1 false)")
    table = "".join(f"\\{p.random.randrange(256):02X}" for _ in range(size))
    p.globals.append(f'@table = internal constant [{size} x i8] c"{table}", align 16')
    # A variable's word depends on all its accesses, so each seed uses only a few types.
    used = p.random.sample(sorted(kinds), p.random.randint(1, 4))

    def place(length, alignment, choices):
        slots = (size - length) // alignment + 1
        index = pick([p.random.randrange(slots), p.below(slots)])
        pointer = p.add(f"getelementptr [{alignment} x i8], ptr {pick(choices)}, i32 {index}")
        if p.random.random() < 0.3:
            either = p.add(f"trunc i32 {p.read('i32')} to i1")
            pointer = p.add(f"select i1 {either}, ptr {pointer}, ptr {place(length, alignment, choices)}")
        return pointer

    for _ in range(60):
        kind = pick(used)
        length = kinds[kind]
        alignment = pick([length, min(length, 4)])
        source = place(length, alignment, [*variables, "@table"])
        value = p.add(f"load {kind}, ptr {source}, align {alignment}")
        p.write_as_bits(kind, 8 * length, value)
        p.lines.append(f"store {kind} {value}, ptr {place(length, alignment, variables)}, align {alignment}")
        if p.random.random() < 0.2:
            most, step = pick([8, 24, 300]), min(alignment, 4)
            count = pick([most, p.add(f"mul i32 {p.below(most // step)}, {step}")])
            to, source = (f"ptr align {step} {place(most, step, variables[:2])}" for _ in range(2))
            p.lines.append(f"call void @llvm.memmove({to}, {source}, i32 {count}, i1 false)")
    for variable in variables:
        to = p.at("%out", 4 * len(p.sources))
        p.lines.append(f"call void @llvm.memcpy(ptr align 4 {to}, ptr align 16 {variable}, i32 {size}, i1 false)")
        p.sources += [f"the contents of {variable}"] * (size // 4)


def agree(got, want, approximate):
    x, y = struct.unpack("<2f", struct.pack("<2I", got, want))
    return got == want or (approximate and y != 0 and math.isclose(x, y, rel_tol=1e-5))


def generate(kind, seed):
    p = Program(seed)
    {"integers": integers, "vectors": vectors, "floats": floats, "memory": memory}[kind](p)
    return p, "\n".join([*p.globals, "define void @compute(ptr %in, ptr %out) {", *p.lines, "ret void", "}"])


def wrap(p):
    return WRAPPER.replace("NATIVE", str(p.native16))


def main(kind, seed, folder):
    p, text = generate(kind, int(seed))
    Path(folder).mkdir(exist_ok=True)
    shader, native = Path(folder, f"{kind}{seed}.ll"), Path(folder, f"{kind}{seed}.so")
    shader.write_text(wrap(p) + text)
    compile_natively = ["clang", "-x", "ir", "-", "-w", "-fenable-matrix", "-shared", "-fPIC", "-lm", "-o", native]
    subprocess.run(compile_natively, input=text, text=True, check=True)
    expected = (ctypes.c_uint32 * len(p.sources))()
    ctypes.CDLL(str(native.resolve())).compute((ctypes.c_uint32 * INPUT_WORDS)(*p.input), expected)
    got = dispatch(shader, len(p.sources), {"t0": p.input})["u0"]
    wrong = [i for i, want in enumerate(expected) if not agree(got[i], want, i in p.close)]
    for i in wrong[:10]:
        print(f"{shader}: word {i} is {got[i]:#x}, not {expected[i]:#x}: {p.sources[i]}")
    print(f"{len(expected) - len(wrong)} of {len(expected)} words agree")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main(*sys.argv[1:])
