"""Makes small modules in the spelling of LLVM 3.7, which Microsoft's validator reads too."""

import json
import re
from pathlib import Path

TABLES = json.loads((Path(__file__).resolve().parents[4] / "generated/dxil-ops.json").read_text())
OPERATIONS = {op["name"]: op for op in TABLES["operations"]}
LAYOUT = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
NATIVE_LAYOUT = LAYOUT.replace("i8:32-i16:32", "i8:8-i16:16").replace("f16:32", "f16:16")
NATIVE_FLAGS = 1 << 23
TYPES = {
    "dx.types.Handle": "i8*",
    "dx.types.NodeHandle": "i8*",
    "dx.types.NodeRecordHandle": "i8*",
    "dx.types.HitObject": "i8*",
    "dx.types.ResRet.f32": "float, float, float, float, i32",
    "dx.types.ResRet.i64": "i64, i64, i64, i64, i32",
    "dx.types.CBufRet.f32": "float, float, float, float",
    "dx.types.Dimensions": "i32, i32, i32, i32",
    "dx.types.ResBind": "i32, i32, i32, i8",
    "dx.types.ResourceProperties": "i32, i32",
    "struct.R": "float",
    "struct.Wide": "<4 x double>",
    "struct.Two": "float, float",
    "struct.Outer": "%struct.Two",
    "struct.SamplerState": "i32",
    "struct.Array": "float, [2 x float]",
    "struct.Huge": "[5000 x float]",
}
SCALARS = {"f16": "half", "f32": "float", "f64": "double"}
KINDS = dict(ps=0, vs=1, cs=5, raygen=7, closesthit=10, miss=11, callable=12, node=15)


def ints(*numbers):
    return "!{" + ", ".join(f"i32 {n}" for n in numbers) + "}"


def tuple_of(items):
    return "!{" + ", ".join(items) + "}" if items else "null"


def op(name, *operands, to=None, overload="f32", opcode=None):
    """A call. Operands take their types from the tables; the missing ones are undef."""
    record = OPERATIONS[name]
    if record["overloads"] and overload not in record["overloads"][0] and overload == "f32":
        overload = record["overloads"][0][0]

    def spell(kind):
        kind = re.sub(r"^(\w+Ret)<T0>", rf"dx.types.\1.{overload}", kind).replace("T0", overload)
        return "%" + kind if "." in kind else SCALARS.get(kind, kind)

    types = [spell(each["type"]) for each in record["operands"]]
    values = [*operands, *["undef"] * (len(types) - len(operands))]
    code = record["opcode"] if opcode is None else opcode
    code = code - 2**32 if isinstance(code, int) and code >= 2**31 else code
    arguments = "".join(f", {kind} {value}" for kind, value in zip(types, values))
    suffix = "." + overload.rstrip("*") if record["overloads"] else ""
    call = f"call {spell(record['result']['type'])} @dx.op.{record['class']}{suffix}(i32 {code}{arguments})\n"
    return f"%{to} = {call}" if to else call


def element(name, kind=0, *, type=9, mode=2, rows=1, columns=4, row=0, column=0, index=0, tags="null"):
    indices = ints(*range(index, index + rows))
    place = f"i32 {rows}, i8 {columns}, i32 {row}, i8 {column}"
    return f'!"{name}", i8 {type}, i8 {kind}, {indices}, i8 {mode}, {place}, {tags}'


def resource(rest, register=0, symbol="%struct.R* undef", size=1):
    return f'{symbol}, !"r", i32 0, i32 {register}, i32 {size}, {rest}'


def srv(kind, tags=None, samples=0, **place):
    return resource(f"i32 {kind}, i32 {samples}, {tags or ints(0, 9)}", **place)


def uav(kind, tags=None, coherent=0, counter=0, ordered=0, **place):
    return resource(f"i32 {kind}, i1 {coherent}, i1 {counter}, i1 {ordered}, {tags or ints(0, 9)}", **place)


def plain(number, **place):
    """A constant buffer of this size, or a sampler of this mode."""
    return resource(f"i32 {number}, null", **place)


def numbered(records):
    return tuple_of([f"!{{i32 {number}, {record}}}" for number, record in enumerate(records)])


def declare(text):
    """The declarations of the operations that the text calls."""
    found = {}
    for result, name, arguments in re.findall(r"call (.*?) (@dx\.op\.[\w.]+)\((.*)\)", text):
        types = [each.rsplit(" ", 1)[0] for each in re.sub(r"\{.*?\}", "_", arguments).split(", ")]
        found[name] = f"declare {result} {name}({', '.join(types)}) nounwind\n"
    return "".join(found.values())


def number_nodes(text):
    """Gives each node within another a line of its own, as DXC's listings do."""
    nodes = []

    def hoist(match):
        nodes.append(f"!{100 + len(nodes)} = {match[0]}\n")
        return f"!{99 + len(nodes)}"

    inner = re.compile(r"(?:(?<=, )|(?<=\{))!\{[^{}]*\}")
    while inner.search(text):
        text = inner.sub(hoist, text)
    return text + "".join(nodes)


def shader(
    stage,
    body="",
    *,
    model=None,
    tags=(),
    flags=0,
    inputs=(),
    outputs=(),
    patch=(),
    srvs=(),
    uavs=(),
    cbuffers=(),
    samplers=(),
    extra="",
    parameters=(),
    result="void",
    attributes="",
    validator=None,
    threads=(4, 1, 1),
):
    """A module with one entry point. The stages that have no profile of their own are put in a library."""
    library = len(stage) > 2
    model = model if model is not None else 8 if library else 5
    tags = [tags] if isinstance(tags, str) else list(tags)
    if stage in ("cs", "node"):
        tags.append(f"i32 4, {ints(*threads)}")
    signatures = tuple_of([numbered(each) for each in (inputs, outputs, patch)])
    lists = [numbered(each) for each in (srvs, uavs, cbuffers, samplers)]
    resources = "!9" if set(lists) != {"null"} else "null"
    own = [f"i32 0, i64 {flags}"] if flags else []
    kind = f"{result} ({', '.join(parameters)})* @main"
    signatures = signatures if inputs or outputs or patch else "null"
    if library:
        entries = [
            f'!{{null, !"", null, {resources}, {tuple_of(own)}}}',
            f'!{{{kind}, !"main", {signatures}, null, {tuple_of([f"i32 8, i32 {KINDS[stage]}", *tags])}}}',
        ]
    else:
        entries = [f'!{{{kind}, !"main", {signatures}, {resources}, {tuple_of(own + tags)}}}']
    end = "ret void" if result == "void" else f"ret {result} 0"
    text = f"define {result} @main({', '.join(parameters)}) {attributes} {{\nentry:\n{body}\n{end}\n}}\n{extra}\n"
    text += declare(text)
    text += "!dx.version = !{!0}\n!dx.valver = !{!1}\n!dx.shaderModel = !{!2}\n"
    text += f"!dx.entryPoints = {tuple_of([f'!{3 + n}' for n in range(len(entries))])}\n"
    text += f"!0 = {ints(1, model)}\n!1 = {ints(1, max(model, 9) if validator is None else validator)}\n"
    text += f'!2 = !{{!"{"lib" if library else stage}", i32 6, i32 {model}}}\n'
    text += "".join(f"!{3 + n} = {entry}\n" for n, entry in enumerate(entries))
    if resources != "null":
        text += f"!dx.resources = !{{!9}}\n!9 = {tuple_of(lists)}\n"
    types = "".join(f"%{name} = type {{ {fields} }}\n" for name, fields in TYPES.items() if f"%{name}" in text)
    layout = NATIVE_LAYOUT if flags & NATIVE_FLAGS else LAYOUT
    return f'target datalayout = "{layout}"\ntarget triple = "dxil-ms-dx"\n{types}{number_nodes(text)}'
