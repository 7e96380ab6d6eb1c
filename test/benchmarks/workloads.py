"""Shaders of any size, as LLVM text."""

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


def words(body: Iterable[str], result: str, before: Iterable[str] = ()) -> str:
    """The body has two arrays, %a and %b, and %x, which comes from the place %p in a buffer and goes back there."""
    kind = 'target("dx.RawBuffer", i32, 1, 0)'
    start = ["%a = alloca [64 x i32]", "%b = alloca [64 x i32]", bind("%h", 0, kind=kind)]
    start += [f"%p = call ptr @llvm.dx.resource.getpointer({kind} %h, i32 %id)", "%x = load i32, ptr %p"]
    return shader([*start, *body, f"store i32 {result}, ptr %p"], before)


def two_entry_loops(count: int) -> str:
    body = ["%v0 = add i32 %x, 1", "br label %out0", "out0:"]
    for i in range(count):
        body += [f"%c{i} = icmp ult i32 %v{i}, {i}", f"br i1 %c{i}, label %left{i}, label %right{i}", f"left{i}:"]
        body += [f"%l{i} = phi i32 [%v{i}, %out{i}], [%v{i + 1}, %right{i}]", f"%m{i} = mul i32 %l{i}, 3"]
        body += [f"br label %right{i}", f"right{i}:", f"%r{i} = phi i32 [%v{i}, %out{i}], [%m{i}, %left{i}]"]
        body += [f"%v{i + 1} = add i32 %r{i}, 1", f"%d{i} = icmp ult i32 %v{i + 1}, %x"]
        body += [f"br i1 %d{i}, label %left{i}, label %out{i + 1}", f"out{i + 1}:"]
    return words(body, f"%v{count}")


def live_variables(count: int) -> str:
    """All are set at the start and read at the end, and each is changed in a branch of its own."""
    body = [f"%v{i} = alloca i32\nstore i32 %x, ptr %v{i}" for i in range(count)]
    for i in range(count):
        body += [f"%c{i} = icmp ult i32 %x, {i}", f"br i1 %c{i}, label %yes{i}, label %next{i}", f"yes{i}:"]
        body += [f"store i32 %id, ptr %v{i}", f"br label %next{i}", f"next{i}:"]
    body += ["%s0 = add i32 %x, 1"]
    body += [f"%l{i} = load i32, ptr %v{i}\n%s{i + 1} = xor i32 %s{i}, %l{i}" for i in range(count)]
    return words(body, f"%s{count}")


def calls_with_arrays(count: int) -> str:
    callee = ["define internal i32 @pick(i32 %x) {", "%a = alloca [2 x i32]", "%b = getelementptr i32, ptr %a, i32 1"]
    callee += ["store i32 %x, ptr %a", "store i32 0, ptr %b", "%c = icmp ult i32 %x, 7"]
    callee += ["br i1 %c, label %yes, label %no", "yes:", "store i32 9, ptr %b", "br label %no", "no:"]
    callee += ["%u = load i32, ptr %a", "%v = load i32, ptr %b", "%s = add i32 %u, %v", "ret i32 %s", "}"]
    calls = (f"%v{i + 1} = call i32 @pick(i32 %v{i})" for i in range(count))
    return words(["%v0 = add i32 %x, 1", *calls], f"%v{count}", callee)


def nested_loops(count: int) -> str:
    body = [f"br label %head{i}\nhead{i}:" for i in range(count)]
    for i in reversed(range(count)):
        body += [f"%l{i} = load i32, ptr %p", f"%s{i} = add i32 %l{i}, 1", f"store i32 %s{i}, ptr %p"]
        body += [f"%c{i} = icmp ult i32 %l{i}, %id", f"br i1 %c{i}, label %head{i}, label %out{i}", f"out{i}:"]
    return words(body, "%x")


def copies(count: int) -> str:
    """Back and forth between two arrays, every other one at a run-time index."""
    body = ["%i = and i32 %x, 31", "%q = getelementptr i32, ptr %a, i32 %i", "%r = getelementptr i32, ptr %b, i32 %i"]
    body += ["store i32 %id, ptr %q"]
    for i in range(count):
        to, source = ("%b", "%a") if i % 2 else ("%q", "%r")
        body += [f"call void @llvm.memcpy(ptr align 4 {to}, ptr align 4 {source}, i32 128, i1 false)"]
    return words([*body, "%v = load i32, ptr %r"], "%v")


def address_chain(count: int) -> str:
    body = ["%g0 = getelementptr i8, ptr %a, i32 4"]
    for i in range(count):
        body += [f"%g{i + 1} = getelementptr i8, ptr %g{i}, i32 {4 if i % 2 else -4}", f"store i32 %x, ptr %g{i + 1}"]
    return words([*body, "%v = load i32, ptr %g0"], "%v")


def entry_points(count: int) -> str:
    """A library in which each has a resource of its own."""
    kinds = [ENTRY, '"hlsl.shader"="raygeneration"']
    functions = (
        f"define void @f{i}() {kinds[i % 2]} {{\n{bind('%h', i)}\n{store('%h', i)}\nret void\n}}" for i in range(count)
    )
    return shader([], functions, "library")


def vertex_shaders(count: int, elements: int, steps: int = 1) -> str:
    """Each output depends, through that many steps, on every input up to its own. Several shaders make a library."""
    lines = [f'target triple = "dxil-pc-shadermodel6.6-{"library" if count > 1 else "vertex"}"']
    for f in range(count):
        lines += [f'define void @f{f}() "hlsl.shader"="vertex" {{', "%s0 = fadd float 0.0, 1.0"]
        for n in range(elements * steps):
            place = f"i32 0, i32 {n // steps}, i32 0, i8 0, i32 poison"
            lines += [f"%l{n} = call float @llvm.dx.load.input.f32({place})", f"%s{n + 1} = fadd float %s{n}, %l{n}"]
            lines += [f"call void @llvm.dx.store.output({place}, float %s{n + 1})"]
        lines += ["ret void", "}", f"!{f + 1} = !{{ptr @f{f}, !0, !0}}"]
    rest = "i32 0, i32 1, i8 1, i32 -1, i8 -1, i8 0, i8 0, i32 0"
    each = (f'!{{i32 {i}, !"A", i32 9, i32 0, !{{i32 {i}}}, {rest}}}' for i in range(elements))
    lines += [f"!0 = !{{{', '.join(each)}}}"]
    return "\n".join([*lines, f"!dx.semantic.signatures = !{{{', '.join(f'!{f + 1}' for f in range(count))}}}"])


def root_ranges(count: int) -> str:
    """A range of the root signature for each resource, in tables of a thousand."""
    ranges = [f'!{{!"UAV", i32 1, i32 {i}, i32 0, i32 -1, i32 2}}' for i in range(count)]
    tables = (f'!{{!"DescriptorTable", i32 0, {", ".join(ranges[i : i + 1000])}}}' for i in range(0, count, 1000))
    before = ["!dx.rootsignatures = !{!0}", f"!0 = !{{ptr @main, !{{{', '.join(tables)}}}, i32 2}}"]
    return shader((f"{bind(f'%h{i}', i)}\n{store(f'%h{i}', 0)}" for i in range(count)), before)


def faults(count: int) -> str:
    """Each arcsine breaks a rule of the validator."""
    body = [bind("%h", 0)]
    for i in range(count):
        body += [f"%v{i} = call float @dxil.Asin.f32(float 0x7FF0000000000000)", store("%h", i, f"%v{i}")]
    return shader(body, ["declare float @dxil.Asin.f32(float)"])
