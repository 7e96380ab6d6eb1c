"""Compute shaders of any size, as LLVM text."""

from collections.abc import Iterable

BUFFER = 'target("dx.RawBuffer", float, 1, 0)'
ENTRY = '"hlsl.shader"="compute" "hlsl.numthreads"="1,1,1"'


def shader(body: Iterable[str], before: Iterable[str] = (), stage: str = "compute") -> str:
    start = [f"define void @main() {ENTRY} {{", "start:", "%id = call i32 @llvm.dx.thread.id(i32 0)"]
    return "\n".join([f'target triple = "dxil-pc-shadermodel6.6-{stage}"', *before, *start, *body, "ret void", "}"])


def bind(name: str, register: int, size: int = 1, index: object = 0, kind: str = BUFFER, implicit: bool = False) -> str:
    call = f"implicitbinding(i32 {register}, i32 0" if implicit else f"binding(i32 0, i32 {register}"
    return f"{name} = call {kind} @llvm.dx.resource.handlefrom{call}, i32 {size}, i32 {index}, ptr null)"


def store(handle: str, index: object, value: str = "1.0") -> str:
    return f"call void @llvm.dx.resource.store.rawbuffer({BUFFER} {handle}, i32 {index}, i32 0, float {value})"


def triples(count: int, element: str = "float") -> str:
    """Loads, sines and stores, as clang spells them."""
    source, sink = (f'target("dx.RawBuffer", {element}, {writable}, 0)' for writable in (0, 1))
    body = [bind("%in", 0, kind=source), bind("%out", 0, kind=sink)]
    for i in range(count):
        n = 5 * i
        body += [
            f"%{n} = add i32 %id, {i}",
            f"%{n + 1} = call ptr @llvm.dx.resource.getpointer({source} %in, i32 %{n})",
            f"%{n + 2} = load {element}, ptr %{n + 1}",
            f"%{n + 3} = call {element} @llvm.sin({element} %{n + 2})",
            f"%{n + 4} = call ptr @llvm.dx.resource.getpointer({sink} %out, i32 %{n})",
            f"store {element} %{n + 3}, ptr %{n + 4}",
        ]
    return shader(body)


def inlined_functions(count: int) -> str:
    """Each function branches, and is called once."""
    functions = (
        f"define internal void @f{i}(i32 %x) {{\n{bind('%h', 0)}\n%c = icmp ult i32 %x, {i}\n"
        f"br i1 %c, label %yes, label %no\nyes:\n{store('%h', i)}\nbr label %no\nno:\nret void\n}}"
        for i in range(count)
    )
    return shader((f"call void @f{i}(i32 %id)" for i in range(count)), functions)


def unoptimized_functions(count: int) -> str:
    """Each call has a resource in a global, and passes it through variables, as with clang's -Od."""
    before = [
        f"%Class = type {{ {BUFFER}, {BUFFER} }}",
        *(f"@g{i} = internal global %Class poison" for i in range(count)),
    ]
    before += ["define internal void @f(ptr %r, i32 %x) {", "%copy = alloca %Class", "%index = alloca i32"]
    before += ["call void @llvm.memcpy(ptr %copy, ptr %r, i32 8, i1 false)", "store i32 %x, ptr %index"]
    before += ["%c = icmp eq i32 %x, 3", "br i1 %c, label %yes, label %no", "yes:", "store i32 7, ptr %index"]
    before += ["br label %no", "no:", f"%h = load {BUFFER}, ptr %copy", "%i = load i32, ptr %index"]
    before += [store("%h", "%i"), "ret void", "}"]
    bindings = [f"{bind(f'%h{i}', i)}\nstore {BUFFER} %h{i}, ptr @g{i}" for i in range(count)]
    return shader(bindings + [f"call void @f(ptr @g{i}, i32 %id)" for i in range(count)], before)


def exported_functions(count: int) -> str:
    functions = (f"define void @f{i}() {{\n{bind('%h', 0)}\n{store('%h', i)}\nret void\n}}" for i in range(count))
    return shader([], functions, "library")


def cbuffer_members(count: int) -> str:
    kind = 'target("dx.CBuffer", %Members)'
    before = [f"%Members = type <{{ {', '.join(['float'] * count)} }}>", f"@cb = global {kind} poison"]
    before += [f"@m{i} = external addrspace(2) global float" for i in range(count)]
    before += ["!hlsl.cbs = !{!0}", f"!0 = !{{ptr @cb{''.join(f', ptr addrspace(2) @m{i}' for i in range(count))}}}"]
    body = [bind("%cb", 0, kind=kind), f"store {kind} %cb, ptr @cb", bind("%out", 0)]
    for i in range(count):
        body += [f"%v{i} = load float, ptr addrspace(2) @m{i}", store("%out", i, f"%v{i}")]
    return shader(body, before)


def handle_phis(count: int) -> str:
    """Each link may move within an array or to another resource, and is stored through."""
    body = [bind("%h0", 0, 64), "br label %join0", "join0:"]
    for i in range(count):
        other = bind(f"%n{i}", 0, 64, i % 64) if i % 2 else bind(f"%n{i}", 64)
        body += [f"%c{i} = icmp eq i32 %id, {i}", f"br i1 %c{i}, label %move{i}, label %join{i + 1}"]
        body += [f"move{i}:", other, f"br label %join{i + 1}", f"join{i + 1}:"]
        body += [f"%h{i + 1} = phi {BUFFER} [ %h{i}, %join{i} ], [ %n{i}, %move{i} ]", store(f"%h{i + 1}", i)]
    return shader(body)


def resources(count: int) -> str:
    """Explicit bindings leave gaps of one register; implicit ones need one or two."""
    body = []
    for i in range(count // 2):
        body += [bind(f"%e{i}", 2 * i), store(f"%e{i}", 0)]
        body += [bind(f"%i{i}", i, 1 + i % 2, implicit=True), store(f"%i{i}", 0)]
    return shader(body)
