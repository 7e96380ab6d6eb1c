"""Hold each texture intrinsic, on each kind of texture, to the call that DXC makes: texture_calls.py TSV [DXC DXV].

With DXC's programs, it first writes the file from the same accesses in HLSL, and has our containers validated.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

# The kind's number, then how many coordinates, offsets and gradients it takes.
KINDS = {
    "Texture1D": (1, 1, 1, 1),
    "Texture2D": (2, 2, 2, 2),
    "Texture2DMS": (3, 2, 2, 0),
    "Texture3D": (4, 3, 3, 3),
    "TextureCube": (5, 3, 0, 3),
    "Texture1DArray": (6, 2, 1, 1),
    "Texture2DArray": (7, 3, 2, 2),
    "Texture2DMSArray": (8, 3, 2, 0),
    "TextureCubeArray": (9, 4, 0, 3),
}
# Letters: sampler, coordinates, offsets, bias or level or reference, gradients x and y, clamp, channel.
SAMPLING = {
    "sample": ("Sample", "sco"),
    "sample.clamp": ("Sample", "scom"),
    "samplebias": ("SampleBias", "scbo"),
    "samplebias.clamp": ("SampleBias", "scbom"),
    "samplelevel": ("SampleLevel", "scbo"),
    "samplegrad": ("SampleGrad", "scxyo"),
    "samplegrad.clamp": ("SampleGrad", "scxyom"),
    "samplecmp": ("SampleCmp", "scbo"),
    "samplecmp.clamp": ("SampleCmp", "scbom"),
    "samplecmplevelzero": ("SampleCmpLevelZero", "scbo"),
    "gather": ("GatherBlue", "sc2o"),
    "gather.cmp": ("GatherCmpGreen", "scb1o"),
    "calculate.lod": ("CalculateLevelOfDetail", "sx"),
    "calculate.lod.unclamped": ("CalculateLevelOfDetailUnclamped", "sx"),
}


def vector(scalar, first, count):
    """The same constant in HLSL and in IR."""
    numbers = [f"{first + i}{'.0' * (scalar == 'float')}" for i in range(count)]
    hlsl = f"{scalar.replace('i32', 'int')}{count}({', '.join(numbers)})"
    ir = f"<{count} x {scalar}> <{', '.join(f'{scalar} {n}' for n in numbers)}>"
    return (hlsl, ir) if count > 1 else (numbers[0], f"{scalar} {numbers[0]}") if count else (None, None)


def accesses(kind):
    """The name, whether it writes, the element, a statement of HLSL, and IR."""
    _, coordinates, offsets, gradients = KINDS[kind]
    values = {"c": vector("float", 1, coordinates), "o": vector("i32", -2, offsets), "b": vector("float", 5, 1)}
    values |= {"x": vector("float", 10, gradients), "y": vector("float", 20, gradients), "m": vector("float", 7, 1)}
    values |= {"s": ("S", 'target("dx.Sampler", 0) %s'), "1": (None, "i32 1"), "2": (None, "i32 2")}
    for name, (method, letters) in SAMPLING.items():
        flat = gradients == 2 or not offsets
        if gradients and (flat or "gather" not in name) and not ("cmp" in name and kind == "Texture3D"):
            hlsl, ir = (", ".join(values[k][side] for k in letters if values[k][side]) for side in (0, 1))
            result = "float" if "lod" in name or "samplecmp" in name else "<4 x float>"
            yield name, False, "float4", f"r = T.{method}({hlsl})", f"call {result} @{name}(<T> %t, {ir})"
    at, offset, sampled = vector("i32", 1, coordinates), values["o"], not gradients
    if offsets:
        place = f"{at[0]}, 3" if sampled else f"int{coordinates + 1}({at[0]}, 3)"
        load = f"call <4 x float> @load.level(<T> %t, {at[1]}, i32 3, {offset[1]})"
        yield "load.level", False, "float4", f"r = T.Load({place}, {offset[0]})", load
        pointer = f"%p = call ptr @getpointer(<T> %t, {at[1]})\n"
        for writes in (False, True):
            yield "subscript", writes, "float4", f"r = T[{at[0]}]", pointer + "load <4 x float>, ptr %p"
        yield "store", True, "float", f"T[{at[0]}] = 8", pointer + "store float 8.0, ptr %p"
        if not sampled:
            change = pointer + "atomicrmw umax ptr %p, i32 8 monotonic"
            yield "atomic", True, "uint", f"InterlockedMax(T[{at[0]}], 8u)", change
            exchange = pointer + "cmpxchg ptr %p, i32 8, i32 9 monotonic monotonic"
            yield "exchange", True, "uint", f"InterlockedCompareStore(T[{at[0]}], 8u, 9u)", exchange
    sizes = coordinates - (not offsets)
    outputs, axes = ", ".join(f"d[{i}]" for i in range(sizes)), "xyz"[:sizes]
    if not sampled:
        for writes in (False, True)[: 1 + bool(offsets)]:
            result = f"<{sizes} x i32>" if sizes > 1 else "i32"
            ir = f"call {result} @getdimensions.{axes}(<T> %t)"
            yield "dimensions", writes, "float4", f"T.GetDimensions({outputs}); r = d[0]", ir
    name, level = ("ms", ("", "")) if sampled else ("levels", ("3, ", ", i32 3"))
    ir = f"call <{sizes + 1} x i32> @getdimensions.{name}.{axes}(<T> %t{level[1]})"
    yield name, False, "float4", f"T.GetDimensions({level[0]}{outputs}, d[3]); r = d[3]", ir


def write_ir(kind, writes, element, body):
    held = {"float4": "<4 x float>", "uint": "i32"}.get(element, element)
    handle = f'target("dx.{"MS" * ("MS" in kind)}Texture", {held}, {int(writes)}, 0, 0, {KINDS[kind][0]})'
    *lines, last = body.replace("<T>", handle).replace("@", "@llvm.dx.resource.").split("\n")
    result = re.match(r"(?:call|load) (<.*?>|\w+)", last)
    output = f'target("dx.RawBuffer", {result[1] if result else "i32"}, 1, 0)'
    lines += [f"%r = {last}", f"store {result[1]} %r, ptr %o"] if result else [last]
    declared = [
        f"declare {returned} {callee}({', '.join(types)})"
        for returned, callee, given in re.findall(r"call (.*) (@[\w.]+)\((.*)\)$", "\n".join(lines), re.M)
        for types in [re.findall(r"(?:^|, )(target\(.*?\)|<\d x \w+>|\w+)(?: <.*?>)?", given)]
    ]
    bind = "@llvm.dx.resource.handlefrombinding(i32 0, i32 {}, i32 1, i32 0, ptr null)".format
    head = [f"%t = call {handle} {bind(0)}", f'%s = call target("dx.Sampler", 0) {bind(0)}']
    head += [f"%out = call {output} {bind(1)}", f"%o = call ptr @llvm.dx.resource.getpointer.p0({output} %out, i32 0)"]
    start = 'define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,2,1" {'
    triple = 'target triple = "dxil-pc-shadermodel6.8-compute"'
    return "\n".join([triple, *declared, start, *head, *lines, "ret void", "}"])


def summarize(listing):
    """The access without its handles, and what the handles of the texture and the sampler say."""
    [call] = re.findall(r"call .*@dx\.op\.((?:sample|texture|calculate|getDim|atomic)[\w.]*\(.*?\))", listing)
    words = dict(re.findall(r"(%\w+) = .*annotateHandle.*?(\{.*?\})", listing))
    return re.sub(r"%dx.types.Handle (%\w+)", lambda found: words[found[1]], call)


def run(*command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


path, *programs = sys.argv[1:]
cases = {f"{'RW' * access[1]}{kind} {access[0]}": (kind, *access) for kind in KINDS for access in accesses(kind)}
if programs:
    with tempfile.TemporaryDirectory() as folder, open(path, "w") as table:
        for key, (kind, name, writes, element, hlsl, ir) in cases.items():
            Path(folder, "a.hlsl").write_text(
                f"{key.split()[0]}<{element}> T; Sampler{'Comparison' * ('cmp' in name)}State S;"
                "RWStructuredBuffer<float4> O; [numthreads(2, 2, 1)]"
                f"void main() {{ float4 r = 0; uint4 d; {hlsl}; O[0] = r; }}"
            )
            print(key, summarize(run(programs[0], "-T", "cs_6_8", f"{folder}/a.hlsl")), sep="\t", file=table)
            run("dxil-lower", "-", "--filetype=obj", "-o", f"{folder}/a.dxil", text=write_ir(kind, writes, element, ir))
            run(programs[1], f"{folder}/a.dxil")
expected = dict(line.split("\t") for line in Path(path).read_text().splitlines())
wrong = 0
for key, (kind, _, writes, element, _, ir) in cases.items():
    if (ours := summarize(run("dxil-lower", "-", text=write_ir(kind, writes, element, ir)))) != expected[key]:
        wrong += 1
        print(f"{key}\n DXC: {expected[key]}\nours: {ours}")
print(f"{len(cases) - wrong} of {len(expected)} calls agree")
sys.exit(bool(wrong))
