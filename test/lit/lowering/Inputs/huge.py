"""Print a module that is small to write and huge to lower: huge.py KIND."""

import sys

kind, before, body = sys.argv[1], [], []
if kind == "named":
    before = ["%s0 = type { float }"] + [f"%s{i + 1} = type {{ %s{i} }}" for i in range(2000)]
    body = ["alloca %s2000"]
elif kind == "literal":
    body = ["alloca " + "{" * 1000000 + "float" + "}" * 1000000]
elif kind == "doubling":
    before = ["%s0 = type { float }"] + [f"%s{i + 1} = type {{ %s{i}, %s{i} }}" for i in range(100)]
    body = ["alloca %s100"]
elif kind == "calls":
    before = ["define void @f0() { ret void }"]
    before += [f"define void @f{i + 1}() {{ call void @f{i}() call void @f{i}() ret void }}" for i in range(100)]
    body = ["call void @f100()"]
print('target triple = "dxil-pc-shadermodel6.6-compute"', *before, sep="\n")
print('define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {', *body, "ret void }", sep="\n")
