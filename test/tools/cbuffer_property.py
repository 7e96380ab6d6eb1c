#!/usr/bin/env python3
"""Read every scalar of random constant buffers by constant and by run-time index, lower, run, and check each value.

The IR is written here because clang 22 gets some layouts wrong. Each read takes a random spelling.
"""

import argparse
import json
import random
import subprocess
import sys
from pathlib import Path

from cbuffer_layouts import BYTES, SCALARS, Node, check_rules, random_buffer, round_up
from run_spirv import Shader

FORMS = ["padded", "dx.Layout", "listed", "spirv"]
DXIL_LAYOUT = (
    "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
)
SPIRV_LAYOUT = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"


def packed(fields: list[str]) -> str:
    return "<{ " + ", ".join(fields) + " }>"


def unpadded_size(node: Node) -> int:
    return sum(map(unpadded_size, node.parts)) or node.size


class Module:
    def __init__(self, rng: random.Random, form: str, native16: bool):
        self.rng, self.form, self.native16 = rng, form, native16
        self.is_padded = form in ("padded", "spirv")
        spirv = form == "spirv"
        self.prefix, self.space = ("llvm.spv", "addrspace(12)") if spirv else ("llvm.dx", "addrspace(2)")
        self.pointer = "ptr " + self.space
        self.output = 'target("spirv.VulkanBuffer", [0 x i32], 12, 1)' if spirv else 'target("dx.RawBuffer", i32, 1, 0)'
        self.declarations: list[str] = []
        self.body: list[str] = []
        self.records: list[str] = []
        self.structs: dict[int, tuple[str, str, dict[int, int]]] = {}
        self.buffers: list[tuple[Node, bytes]] = []
        self.expected: list[tuple[int, str]] = []
        self.zero = self.emit(f"call i32 @{self.prefix}.flattened.thread.id.in.group()")
        self.zero = self.emit(f"lshr i32 {self.zero}, 1")
        self.results = self.bind(self.output, 1, 0)

    def emit(self, instruction: str) -> str:
        self.body.append(f"%v{len(self.body)} = {instruction}")
        return f"%v{len(self.body) - 1}"

    def bind(self, handle: str, space: int, register: int) -> str:
        arguments = f"i32 {space}, i32 {register}, i32 1, i32 0, ptr @name{space}.{register}"
        name = f"r{space}_{register}"
        self.declarations.append(f'@name{space}.{register} = private constant [{len(name) + 1} x i8] c"{name}\\00"')
        return self.emit(f"call {handle} @{self.prefix}.resource.handlefrombinding({arguments})")

    def padding(self, size: int) -> str:
        return f'target("{"spirv" if self.form == "spirv" else "dx"}.Padding", {size})'

    def element(self, array: Node) -> str:
        """The type whose size is the stride that pointers see."""
        inner, gap = self.spell(array.parts[0]), -array.parts[0].size % 16
        return packed([inner, self.padding(gap)]) if gap and self.is_padded and array.kind == "array" else inner

    def spell(self, node: Node) -> str:
        count = len(node.parts)
        if node.kind == "scalar":
            return SCALARS[node.scalar]
        if node.kind == "struct":
            return self.define(node)[0]
        inner = self.spell(node.parts[0])
        if node.kind == "vector":
            return f"<{count} x {inner}>"
        if count == 1 or self.element(node) == inner:
            return f"[{count} x {inner}]"
        return packed([f"[{count - 1} x {self.element(node)}]", inner])

    def define(self, node: Node) -> tuple[str, str, dict[int, int]]:
        """A struct's type as a member, its LLVM struct, and each member's field in the order of the fields."""
        if id(node) not in self.structs:
            fields: list[str] = []
            numbers, end, order = {}, 0, list(range(len(node.parts)))
            for i in sorted(order, key=node.offsets.__getitem__) if self.is_padded else order:
                if self.is_padded and node.offsets[i] > end:
                    fields.append(self.padding(node.offsets[i] - end))
                numbers[i], end = len(fields), node.offsets[i] + node.parts[i].size
                fields.append(self.spell(node.parts[i]))
            name = f"%S{len(self.structs)}"
            self.declarations.append(f"{name} = type {packed(fields)}")
            wrapped = f'target("dx.Layout", {name}, {self.listing(node)})'
            self.structs[id(node)] = wrapped if self.form == "dx.Layout" else name, name, numbers
        return self.structs[id(node)]

    @staticmethod
    def listing(node: Node) -> str:
        return ", ".join(map(str, [node.size, *node.offsets]))

    def gep(self, kind: str, pointer: str, *indices: int | str) -> str:
        operands = f"{kind}, {self.pointer} {pointer}, " + ", ".join(f"i32 {index}" for index in indices)
        if "%v" not in operands and self.rng.random() < 0.5:
            return f"getelementptr ({operands})"
        return self.emit("getelementptr " + operands)

    def step(self, node: Node, pointer: str, index: int, at_run_time: bool) -> str:
        typed = self.rng.random() < 0.5
        seen = node.offsets[index] if self.is_padded else sum(map(unpadded_size, node.parts[:index]))
        if node.kind == "struct":
            _, name, numbers = self.define(node)
            return self.gep(name, pointer, 0, numbers[index]) if typed else self.gep("i8", pointer, seen)

        if not at_run_time:
            if not typed:
                return self.gep("i8", pointer, seen)
            if self.spell(node).startswith("<{"):
                return self.gep(self.spell(node), pointer, 0, *([1] if index == len(node.parts) - 1 else [0, index, 0]))
            return self.gep(self.spell(node), pointer, 0, index)

        # The optimiser moves the constant of a[i + 1] or a[i - 1] into a GEP of its own.
        bias = self.rng.choice([0, 0, 1, -1])
        variable = self.emit(f"add i32 {self.zero}, {index - bias}")
        if bias:
            pointer = self.gep(self.element(node), pointer, bias)
        if typed and self.rng.random() < 0.5:
            return self.gep(f"[{len(node.parts)} x {self.element(node)}]", pointer, 0, variable)
        if typed:
            return self.gep(self.element(node), pointer, variable)
        stride = unpadded_size(node.parts[0])
        if self.is_padded and node.kind == "array":
            stride = round_up(node.parts[0].size, 16)
        return self.gep("i8", pointer, self.emit(f"mul i32 {variable}, {stride}"))

    def read(self, node: Node, pointer: str, path: list[int], at_run_time: bool) -> tuple[str, str]:
        """The type and value of a scalar."""
        while path and not (node.kind == "vector" and self.rng.random() < 0.5):
            pointer, node, path = self.step(node, pointer, path[0], at_run_time), node.parts[path[0]], path[1:]
        kind, whole = SCALARS[node.scalar], self.spell(node)
        lane = path[0] if path else 0
        if path and node.scalar == "bool" and not at_run_time:
            kind, whole, lane = "i1", f"<{32 * len(node.parts)} x i1>", 32 * lane
        value = self.emit(f"load {whole}, {self.pointer} {pointer}, align {BYTES[SCALARS[node.scalar]]}")
        if path:
            index = self.emit(f"add i32 {self.zero}, {lane}") if at_run_time else lane
            value = self.emit(f"extractelement {whole} {value}, i32 {index}")
        return kind, value

    def record(self, kind: str, value: str, data: bytes, what: str) -> None:
        bits = 8 * BYTES[kind] if kind in BYTES else 1
        wanted = int.from_bytes(data[:8], "little") % (1 << bits)
        if kind != f"i{bits}":
            value = self.emit(f"bitcast {kind} {value} to i{bits}")
        for shift in range(0, bits, 32):
            word = self.emit(f"lshr i64 {value}, {shift}") if shift else value
            if bits != 32:
                word = self.emit(f"{'zext' if bits < 32 else 'trunc'} i{bits} {word} to i32")
            pointer = "ptr addrspace(11)" if self.form == "spirv" else "ptr"
            arguments = f"{self.output} {self.results}, i32 {len(self.expected)}"
            place = self.emit(f"call {pointer} @{self.prefix}.resource.getpointer({arguments})")
            self.body.append(f"store i32 {word}, {pointer} {place}")
            self.expected.append((wanted >> shift & 0xFFFFFFFF, f"{what}, {value}"))

    def add_buffer(self) -> None:
        node, number = random_buffer(self.rng, self.native16, self.form != "spirv"), len(self.buffers)
        # Distinct in every 16 bits, and as floats of any width neither NaN nor subnormal.
        units = self.rng.sample(range(0x0400, 0x7C00), round_up(node.size, 16) // 2)
        data = b"".join(unit.to_bytes(2, "little") for unit in units)
        self.buffers.append((node, data))

        contents, _, numbers = self.define(node)
        kind = f'target("dx.CBuffer", {contents}{", " + self.listing(node) if self.form == "listed" else ""})'
        if self.form == "spirv":
            kind = f'target("spirv.VulkanBuffer", {contents}, 2, 0)'
        handle = self.bind(kind, 0, number)
        self.body.append(f"store {kind} {handle}, ptr @cb{number}")
        self.declarations.append(f"@cb{number} = global {kind} poison")
        names = {i: f"@m{number}.{i}" for i in numbers if self.rng.random() < 0.8}
        for i, name in names.items():
            self.declarations.append(f"{name} = external {self.space} global {self.spell(node.parts[i])}")
        members = [f"{self.pointer} {names[i]}" if i in names else "null" for i in numbers]
        self.records.append(", ".join([f"ptr @cb{number}", *members]))

        for (member, *path), offset in node.leaves():
            for at_run_time in (False, True):
                root = names.get(member)
                if not root:
                    which = numbers[member] if self.form == "spirv" else node.offsets[member]
                    call = f"@{self.prefix}.resource.getpointer({kind} {handle}, i32 {which})"
                    root = self.emit(f"call {self.pointer} {call}")
                found = self.read(node.parts[member], root, path, at_run_time)
                self.record(*found, data[offset:], f"byte {offset} of @cb{number}")

    def text(self, model: int) -> str:
        spirv = self.form == "spirv"
        triple = "spirv1.6-unknown-vulkan1.3-compute" if spirv else f"dxil-pc-shadermodel6.{model}-compute"
        lines = [f'target datalayout = "{SPIRV_LAYOUT if spirv else DXIL_LAYOUT}"', f'target triple = "{triple}"']
        lines += [*self.declarations, "define void @main() #0 {", *self.body, "ret void", "}"]
        lines += ['attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" }']
        lines += ["!hlsl.cbs = !{" + ", ".join(f"!{i + 1}" for i in range(len(self.records))) + "}"]
        lines += [f"!{i + 1} = !{{{record}}}" for i, record in enumerate(self.records)]
        lines += ["!llvm.module.flags = !{!0}", f'!0 = !{{i32 1, !"dx.nativelowprec", i32 {int(self.native16)}}}']
        return "\n".join(lines) + "\n"


def call(*command: str | Path) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed: {done.stdout}")
    return done.stdout


def run_dxil(module: Module, source: Path) -> list[int]:
    buffers: list[dict[str, object]] = [{"Name": "out", "Format": "Hex32", "FillSize": 4 * len(module.expected)}]
    resources = [{"Name": "out", "Kind": "RWStructuredBuffer", "DirectXBinding": {"Space": 1, "Register": 0}}]
    for i, (_, data) in enumerate(module.buffers):
        words = [int.from_bytes(data[at : at + 8], "little") for at in range(0, len(data), 8)]
        buffers.append({"Name": f"cb{i}", "Format": "Hex64", "Data": words})
        resources.append({"Name": f"cb{i}", "Kind": "ConstantBuffer", "DirectXBinding": {"Space": 0, "Register": i}})
    pipeline, container = source.with_suffix(".yaml"), source.with_suffix(".dxil")
    pipeline.write_text(json.dumps({"Buffers": buffers, "DescriptorSets": [{"Resources": resources}]}))
    call("dxil-lower", source, "--filetype=obj", "-o", container)
    dump = call(sys.executable, Path(__file__).with_name("run_dxil.py"), "--dump", container, pipeline)
    data = bytes.fromhex(dump.split()[2])
    return [int.from_bytes(data[at : at + 4], "little") for at in range(0, len(data), 4)]


def run_spirv(module: Module, source: Path) -> list[int]:
    lowered, binary = source.with_suffix(".rows"), source.with_suffix(".spv")
    call("dxil-lower", source, "-o", lowered)
    call("llc", "-O0", "-filetype=obj", lowered, "-o", binary)
    call("spirv-val", "--target-env", "vulkan1.3", binary)
    shader = Shader(binary, lambda _, i, at: int.from_bytes(module.buffers[i][1][at : at + 2], "little"))
    return list(shader.run().values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="cbuffer-layouts.jsonl")
    parser.add_argument("folder", type=Path, help="where to leave the shaders")
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=FORMS)
    parser.add_argument("--seeds", type=int, nargs=2, default=[0, 2], metavar=("FIRST", "END"))
    parser.add_argument("--buffers", type=int, default=20, help="in each shader")
    options = parser.parse_args()
    print(f"the rules give {check_rules(options.reference)} reference layouts")
    options.folder.mkdir(parents=True, exist_ok=True)
    for form in options.forms:
        count = 0
        for seed in range(*options.seeds):
            module = Module(random.Random(f"{form} {seed}"), form, native16=seed % 2 == 0)
            for _ in range(options.buffers):
                module.add_buffer()
            source = options.folder / f"{form}-{seed}.ll"
            source.write_text(module.text([2, 0, 6, 8][seed % 4]))
            results = (run_spirv if form == "spirv" else run_dxil)(module, source)
            for got, (wanted, what) in zip(results, module.expected, strict=True):
                if got != wanted:
                    raise SystemExit(f"{source}: {what} is {got:#x}, expected {wanted:#x}")
            count += len(results)
        print(f"{form}: {count} words right")


if __name__ == "__main__":
    main()
