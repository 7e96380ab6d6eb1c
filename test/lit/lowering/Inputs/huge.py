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
elif kind == "types":
    before = ["%s0 = type { float }"] + [f"%s{i + 1} = type {{ %s{i} }}" for i in range(200000)]
    body = ["alloca %s200000"]
elif kind == "nodes":
    count = int(sys.argv[2])
    before = [f"!{i} = distinct !{{!{i + 1}}}" for i in range(count)] + [f"!{count} = !{{}}"]
    body = ["alloca i32, !chain !0"]
elif kind == "vectors":
    sines = [f"%v{i + 1} = call <4 x float> @llvm.sin.v4f32(<4 x float> %v{i})" for i in range(1300)]
    before = ["define internal <4 x float> @f(<4 x float> %v0) {", *sines, "ret <4 x float> %v1300 }"]
    call = "%y = call <4 x float> @f(<4 x float> %x) ret <4 x float> %y"
    before += [f"define <4 x float> @e{i}(<4 x float> %x) {{ {call} }}" for i in range(1300)]
elif kind == "name":
    before = [f"define void @{'n' * int(sys.argv[2])}() {{ ret void }}"]
print('target triple = "dxil-pc-shadermodel6.6-library"', *before, sep="\n")
print('define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {', *body, "ret void }", sep="\n")
