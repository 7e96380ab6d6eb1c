#!/usr/bin/env python3
"""Run a DXIL compute shader on the CPU and check its buffers against an offload-test-suite pipeline.

The shader is a container or LLVM text. Its dx.op calls are answered here; the rest runs natively.
Exit status: 0 right, 1 wrong, 2 cannot tell (wave, texture or vector operations, or no expected results).
"""

import argparse
import ctypes
import itertools
import math
import os
import re
import shutil
import struct
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any, NoReturn

import yaml
from container_parts import read_parts
from dxil_semantics import FLOAT_FORMATS, SMALLEST_NORMAL, evaluate, to_bits, to_float

LAYOUT = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
WIDTHS = {"half": 16, "float": 32, "double": 64}
CLASSES = ["SRV", "UAV", "CBuffer"]


def finish(status: int, message: str) -> NoReturn:
    print(message, flush=True)
    os._exit(status)  # also from inside a callback, where an exception would be swallowed


def llvm_program(name: str) -> str:
    return shutil.which(f"{name}-22") or name


def width(kind: str) -> int:
    return WIDTHS.get(kind) or int(kind[1:])


def read_pipeline(path: Path) -> dict[str, Any]:
    """Unlike PyYAML, LLVM's reader allows doubled commas and keeps the sign of -0."""
    return dict(yaml.safe_load(re.sub(r"(?<=[\s\[,])-0(?=[\s\],])", "-0.0", re.sub(",+", ",", path.read_text()))))


def read_module(path: Path) -> str:
    data = path.read_bytes()
    if data[:4] == b"DXBC":
        program = read_parts(data)["DXIL"]
        start, size = struct.unpack_from("<II", program, 16)
        data = program[8 + start :][:size]
    done = subprocess.run(
        [llvm_program("opt"), "-S", "-disable-verify", f"-data-layout={LAYOUT}", "-mtriple=x86_64-linux-gnu"],
        input=data,
        capture_output=True,
    )
    if done.returncode:
        finish(1, "wrong: LLVM cannot read the module: " + done.stderr.decode(errors="replace").strip()[:200])
    return done.stdout.decode(errors="replace")


class Program:
    """The module as a native library whose dx.op functions call back into Python."""

    def __init__(self, text: str):
        self.bodies = {m[0]: m[1].split(", ") for m in re.findall(r"^(%dx\.types\S+) = type \{ (.*) \}", text, re.M)}
        self.signatures: list[tuple[list[str], list[str]]] = []
        self.metadata = {m[0]: m[1] for m in re.findall(r"^(![\w.]+) = (?:distinct )?!\{(.*)\}", text, re.M)}
        self.needs_threads = "@dx.op.barrier" in text
        text, statics = re.subn(
            r"^(@\S+ = (?:internal|private)) ((?:\w*unnamed_addr )?global)", r"\1 thread_local \2", text, flags=re.M
        )
        self.needs_threads |= statics > 0
        text = re.sub(
            r"= external (?:\w+ )*(addrspace\(3\) global \S.*?)(, align \d+)?$",
            r"= internal \1 undef\2",
            text,
            flags=re.M,
        )
        text = re.sub(
            r'@"\\01[^"]*"', lambda m: re.sub(r"[^\w]", "_", m[0]).replace("_", "@", 1), text
        )  # "@" upsets the linker
        text = re.sub(r"^declare (\S+) @(dx\.op\.\S+?)\((.*)\).*$", self.shim, text, flags=re.M)
        if left := re.search(r"^declare .*@((?:llvm\.dx|dx\.op)\.\S+?)\(", text, re.M):
            finish(*((1, "wrong: not lowered: " + left[1]) if "llvm" in left[1] else (2, "cannot tell: " + left[1])))
        self.text = text + "\n@answer = global ptr null\n"

    def fields(self, kind: str) -> list[str]:
        return self.bodies.get(kind, [] if kind == "void" else [kind])

    def shim(self, match: re.Match) -> str:
        """A definition that passes operands and results as an array of i64."""
        result, name = match[1], match[2]
        parameters = [p.split()[0] for p in match[3].split(", ")]
        if "<" in match[0]:
            finish(2, "cannot tell: vector operation " + name)
        lines, slots = ["%b = alloca [48 x i64]", "store [48 x i64] zeroinitializer, ptr %b"], []
        for n, kind in enumerate(parameters):
            for i, field in enumerate(self.fields(kind)):
                value, k = f"%a{n}", len(slots)
                if kind in self.bodies:
                    lines.append(f"%f{k} = extractvalue {kind} {value}, {i}")
                    value = f"%f{k}"
                lines += [f"%p{k} = getelementptr i64, ptr %b, i32 {k}", f"store {field} {value}, ptr %p{k}"]
                slots.append(field)
        lines += ["%c = load ptr, ptr @answer", f"call void %c(i32 {len(self.signatures)}, ptr %b)"]
        value = "undef"
        for i, field in enumerate(self.fields(result)):
            lines += [f"%q{i} = getelementptr i64, ptr %b, i32 {i}", f"%r{i} = load {field}, ptr %q{i}"]
            if result in self.bodies:
                lines.append(f"%s{i} = insertvalue {result} {value}, {field} %r{i}, {i}")
            value = f"%s{i}" if result in self.bodies else f"%r{i}"
        lines.append("ret void" if result == "void" else f"ret {result} {value}")
        self.signatures.append((self.fields(result), slots))
        arguments = ", ".join(f"{kind} %a{n}" for n, kind in enumerate(parameters))
        return f"define internal {result} @{name}({arguments}) {{\n" + "\n".join(lines) + "\n}"

    def node(self, name: str) -> list[str]:
        return [] if name == "null" else self.metadata[name].split(", ")

    def entry(self) -> tuple[str, list[int]]:
        record = self.node(self.node("!dx.entryPoints")[0])
        properties = self.node(record[4])
        threads = dict(zip(properties[::2], properties[1::2]))["i32 4"]
        return record[0].split("@")[1], [int(v.split()[1]) for v in self.node(threads)]

    def space(self, resource_class: int, record_id: int) -> int:
        for name in self.node(self.node(self.node("!dx.resources")[0])[resource_class]):
            found = re.match(r'i32 (\d+), .*?, !".*?", i32 (-?\d+),', self.metadata[name])
            if found and int(found[1]) == record_id:
                return int(found[2]) & 0xFFFFFFFF
        finish(1, f"wrong: no resource record {record_id} in class {CLASSES[resource_class]}")

    def load(self) -> ctypes.CDLL:
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                [
                    llvm_program("clang"),
                    "-x",
                    "ir",
                    "-",
                    "-w",
                    "-O0",
                    "-shared",
                    "-fPIC",
                    "-lm",
                    "-o",
                    f"{folder}/s.so",
                ],
                input=self.text,
                capture_output=True,
                text=True,
            )
            if done.returncode:
                finish(1, "wrong: the module does not compile natively: " + done.stderr.strip()[:200])
            return ctypes.CDLL(f"{folder}/s.so")


class Buffer:
    def __init__(self, description: dict, data: list | None):
        form = description["Format"]
        self.size = 4 if form == "Bool" else int(re.sub(r"\D", "", form)) // 8
        self.kind = {"Float16": "half", "Float32": "float", "Float64": "double"}.get(form, f"i{self.size * 8}")
        self.channels = description.get("Channels", 1)
        self.stride = description.get("Stride", self.size * self.channels)
        self.counter = 0
        if data is None:
            data = [description.get("FillValue", 0)] * (description["FillSize"] // self.size)
        self.bytes = bytearray(b"".join(self.encode(v).to_bytes(self.size, "little") for v in data))

    def encode(self, value: str | float) -> int:
        text = str(value).lower().replace(".nan", "nan").replace(".inf", "inf")
        if self.kind in ("float", "double"):
            return to_bits(self.kind, float.fromhex(text) if "x" in text else float(text))
        return to_bits(
            f"i{self.size * 8}", int(text, 0) if "x" in text else int(float(text)) if "." in text else int(text)
        )

    def read(self, offset: int, size: int) -> int:
        return int.from_bytes(self.bytes[offset : offset + size], "little") if offset + size <= len(self.bytes) else 0

    def write(self, offset: int, size: int, value: int) -> None:
        if offset + size <= len(self.bytes):
            self.bytes[offset : offset + size] = value.to_bytes(size, "little")

    def elements(self) -> list[int]:
        return [self.read(offset, self.size) for offset in range(0, len(self.bytes), self.size)]


class Device:
    """The pipeline's buffers and the resource and thread operations on them."""

    def __init__(self, program: Program, pipeline: dict):
        self.program, self.thread, self.lock = program, threading.local(), threading.Lock()
        self.buffers = {b["Name"]: [Buffer(b, d) for d in self.contents(b)] for b in pipeline["Buffers"]}
        self.views: list[tuple[Buffer, str]] = []
        self.slots: dict[tuple[int, int, int], int] = {}
        for resource in (r for group in pipeline["DescriptorSets"] for r in group["Resources"]):
            kind, binding = resource["Kind"], resource.get("DirectXBinding")
            resource_class = 2 if kind == "ConstantBuffer" else int(kind.startswith("RW"))
            for i, buffer in enumerate(self.buffers[resource["Name"]] if binding else []):
                self.slots[resource_class, binding["Space"], binding["Register"] + i] = len(self.views)
                self.views.append((buffer, kind))

    @staticmethod
    def contents(description: dict) -> list:
        count, data = description.get("ArraySize", 1), description.get("Data")
        return [None] * count if data is None else data if data and isinstance(data[0], list) else [data]

    def handle(self, resource_class: int, space: int, register: int) -> list[int]:
        if (resource_class, space, register) not in self.slots:
            finish(1, f"wrong: nothing is bound to {CLASSES[resource_class]} register {register}, space {space}")
        return [self.slots[resource_class, space, register]]

    def locate(self, handle: int, index: int, offset: int, kind: str) -> tuple[Buffer, list[int], int]:
        """The buffer, the byte offset of each component, and a component's size."""
        buffer, view = self.views[handle]
        size = width(kind) // 8
        if view.endswith("StructuredBuffer"):
            start, count = index * buffer.stride + offset, 4
        elif view.endswith("ByteAddressBuffer"):
            start, count = index, 4
        else:
            start, count = index * buffer.size * buffer.channels, min(4, buffer.size * buffer.channels // size)
        return buffer, [start + i * size for i in range(count)], size

    def update(self, opcode: int, kind: str, a: list[int]) -> int:
        """AtomicBinOp or AtomicCompareExchange."""
        buffer, (offset, *_), size = self.locate(a[0], *(a[2:4] if opcode == 78 else a[1:3]), kind)
        sign, given = 1 << (8 * size - 1), a[5]
        with self.lock:
            old = buffer.read(offset, size)
            if opcode == 79:
                new = given if old == a[4] else old
            else:
                signed, unsigned = sorted((old, given), key=lambda v: v ^ sign), sorted((old, given))
                new = [old + given, old & given, old | given, old ^ given, *signed, *unsigned, given][a[1]]
            buffer.write(offset, size, new % (2 * sign))
        return old

    def answer(self, opcode: int, result: list[str], types: list[str], a: list[int]) -> list[int]:
        if (values := evaluate(opcode, result, types, a)) is not None:
            return values
        if opcode == 57:
            return self.handle(a[0], self.program.space(a[0], a[1]), a[2])
        if opcode == 217:
            return self.handle(a[3], a[2], a[4])
        if opcode == 216:
            return [a[0]]
        if opcode == 59:
            size = 16 // len(result)
            return [self.views[a[0]][0].read(a[1] * 16 + i * size, size) for i in range(len(result))]
        if opcode in (68, 139):
            buffer, offsets, size = self.locate(a[0], a[1], a[2], result[0])
            mask = a[3] if opcode == 139 else 15
            values = [buffer.read(offset, size) if mask >> i & 1 else 0 for i, offset in enumerate(offsets)]
            return values + [0] * (4 - len(values)) + [1]
        if opcode in (69, 140):
            buffer, offsets, size = self.locate(a[0], a[1], a[2], types[3])
            for i, offset in enumerate(offsets):
                if a[7] >> i & 1:
                    buffer.write(offset, size, a[3 + i])
            return []
        if opcode in (78, 79):
            return [self.update(opcode, result[0], a)]
        if opcode == 70:
            buffer = self.views[a[0]][0]
            buffer.counter += 1 if a[1] == 1 else -1
            return [(buffer.counter - (a[1] == 1)) & 0xFFFFFFFF]
        if opcode == 71:
            return [1]
        if opcode == 72:
            buffer, view = self.views[a[0]]
            return [len(buffer.bytes) // (1 if view.endswith("ByteAddressBuffer") else buffer.stride), 0, 0, 0]
        if opcode == 80:
            self.thread.barrier.wait(20)
            return []
        if 93 <= opcode <= 96:
            return [self.thread.ids[opcode - 93][a[0] if a else 0]]
        finish(2, f"cannot tell: opcode {opcode}")

    def callback(self, index: int, slots: "ctypes._Pointer[ctypes.c_uint64]") -> None:
        result, types = self.program.signatures[index]
        operands = [slots[i] if kind == "ptr" else slots[i] & ((1 << width(kind)) - 1) for i, kind in enumerate(types)]
        try:
            for i, value in enumerate(self.answer(operands[0], result, types[1:], operands[1:])):
                slots[i] = value
        except Exception as error:
            finish(1, f"wrong: opcode {operands[0]} with operands {operands[1:]}: {error!r}")

    def dispatch(self, groups: list[int]) -> None:
        library, (name, size) = self.program.load(), self.program.entry()
        callback = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.POINTER(ctypes.c_uint64))(self.callback)
        ctypes.c_void_p.in_dll(library, "answer").value = ctypes.cast(callback, ctypes.c_void_p).value

        def invoke(group: tuple, local: tuple, flat: int, barrier: threading.Barrier) -> None:
            self.thread.ids = [[g * s + i for g, s, i in zip(group, size, local)], group, local, [flat]]
            self.thread.barrier = barrier
            library[name]()

        def grid(extent: list[int]) -> list[tuple]:
            return [point[::-1] for point in itertools.product(*map(range, reversed(extent)))]

        for group in grid(groups):
            barrier = threading.Barrier(math.prod(size))
            calls = [(group, local, flat, barrier) for flat, local in enumerate(grid(size))]
            if not self.program.needs_threads:
                for call in calls:
                    invoke(*call)
                continue
            threads = [threading.Thread(target=invoke, args=call) for call in calls]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()


def close_enough(rule: dict, kind: str, got: int, want: int) -> bool:
    if got == want or rule["Rule"] == "BufferExact" or kind not in FLOAT_FORMATS:
        return got == want
    x, y = to_float(kind, got), to_float(kind, want)
    if math.isnan(x) or math.isnan(y):
        return math.isnan(x) and math.isnan(y)
    if x == y or (x == 0 and abs(y) < SMALLEST_NORMAL[kind]):
        return True
    if rule["Rule"] == "BufferFloatEpsilon":
        return abs(x - y) < float(rule["Epsilon"])
    return abs(got - want) <= int(rule["ULPT"]) or abs(x - y) <= float(rule.get("ZeroTolerance", 0))


def judge_buffers(buffers: dict[str, list[Buffer]], rules: list[dict[str, Any]], dump: bool) -> None:
    """Compare the buffers by the pipeline's rules, or print them, and exit."""
    if dump:
        finish(0, "\n".join(f"{name} {i} {b.bytes.hex()}" for name in buffers for i, b in enumerate(buffers[name])))
    for rule in rules:
        for got, want in zip(buffers[rule["Actual"]], buffers[rule["Expected"]]):
            if len(got.bytes) != len(want.bytes):
                finish(2, f"cannot tell: {rule['Actual']} and {rule['Expected']} differ in size")
            for i, (x, y) in enumerate(zip(got.elements(), want.elements())):
                if not close_enough(rule, got.kind, x, y):
                    finish(1, f"wrong: {rule['Actual']}[{i}] is {x:#x}, expected {y:#x}")
    finish(0, "right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shader", type=Path)
    parser.add_argument("pipeline", type=Path)
    parser.add_argument("--dump", action="store_true", help="print every buffer in hexadecimal instead of checking")
    options = parser.parse_args()
    pipeline = read_pipeline(options.pipeline)
    rules = [rule for rule in pipeline.get("Results", []) if "Expected" in rule]
    if not options.dump and (not rules or "RuntimeSettings" in pipeline or "PushConstants" in pipeline):
        finish(2, "cannot tell: the pipeline has no expected buffers, or binds through root parameters")

    device = Device(Program(read_module(options.shader)), pipeline)
    device.dispatch(pipeline.get("DispatchParameters", {}).get("DispatchGroupCount", [1, 1, 1]))
    judge_buffers(device.buffers, rules, options.dump)


if __name__ == "__main__":
    main()
