"""Hold dxil-lower's packing of signatures to DXC's.

With --dxc, makes random shaders and records DXC's rows for each. Otherwise lowers the recorded shaders and compares.
"""

import argparse
import json
import random
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from container_parts import read_parts

# HLSL's name, DXIL's component type and LLVM's type.
TYPES = {"float": (9, "float"), "int": (4, "i32"), "uint": (5, "i32"), "bool": (1, "i32")}
NARROW = {"min16float": (8, "half"), "min16int": (2, "i16"), "min16uint": (3, "i16")}
MODES = ["", "nointerpolation", "linear", "centroid", "noperspective", "noperspective centroid", "sample"]
PARTS = ["ISG1", "OSG1", "PSG1"]
ARRAY_INDICES = [["uint", 1, 0, name] for name in ("SV_RenderTargetArrayIndex", "SV_ViewportArrayIndex")]
PRIMITIVE = ["uint", 1, 0, "SV_PrimitiveID"]
DOMAINS = {"tri": (3, 1), "quad": (4, 2), "isoline": (2, 0)}


def element(rng, kind, columns, rows, name, index=0, interpolates=False):
    """No rows stands for one that is no array."""
    mode = rng.choice([0, 0, 0, *range(len(MODES))]) if interpolates and "float" in kind else 0
    return {"type": kind, "columns": columns, "rows": rows, "name": name, "index": index, "mode": mode}


def random_signature(rng, system=(), needed=(), interpolates=True, distances=False):
    elements = [element(rng, *each) for each in (*needed, *rng.sample(system, rng.randint(0, len(system))))]
    for number in range(rng.choice([1, 2, 3, 5, 8, 11])):
        kind = rng.choice(["float"] * 5 + [*TYPES, *NARROW])
        rows = rng.choice([0, 0, 0, 0, 2, 3])
        elements.append(element(rng, kind, rng.randint(1, 4), rows, rng.choice("AB"), 4 * number, interpolates))
    for number in range(rng.choice([0, 0, 1, 2, 3]) * distances):
        name = rng.choice(["SV_ClipDistance", "SV_CullDistance"])
        elements.append(element(rng, "float", rng.randint(1, 3), rng.choice([0, 0, 0, 2]), name, 2 * number))
    rng.shuffle(elements)
    return elements


def random_shader(rng):
    def vertex(*more):
        return random_signature(rng, list(more), [["float", 4, 0, "SV_Position"]], distances=True)

    stage = rng.choice(["vertex", "pixel", "geometry", "hull", "domain", "mesh"])
    domain = rng.choice(list(DOMAINS))
    edges, inside = DOMAINS[domain]
    factors = [["float", 1, edges, "SV_TessFactor"]] + [["float", 1, inside, "SV_InsideTessFactor"]] * bool(inside)
    if stage == "vertex":
        numbers = [["uint", 1, 0, "SV_VertexID"], ["uint", 1, 0, "SV_InstanceID"]]
        signatures = [random_signature(rng, numbers, interpolates=False), vertex(*ARRAY_INDICES), []]
    elif stage == "pixel":
        others = [["uint", 1, 0, name] for name in ("SV_IsFrontFace", "SV_SampleIndex", "SV_Coverage")]
        outputs = [element(rng, "float", rng.randint(1, 4), 0, "SV_Target", i) for i in rng.sample(range(8), 3)]
        outputs += [element(rng, "float", 1, 0, "SV_Depth")] * rng.randint(0, 1)
        signatures = [vertex(*ARRAY_INDICES, PRIMITIVE, *others), outputs, []]
    elif stage == "geometry":
        primitive = [element(rng, *PRIMITIVE)] * rng.randint(0, 1)
        signatures = [vertex() + primitive, vertex(*ARRAY_INDICES, PRIMITIVE), []]
    elif stage == "mesh":
        signatures = [[], vertex(), random_signature(rng, [*ARRAY_INDICES, PRIMITIVE], interpolates=False)]
    else:
        signatures = [vertex(), vertex(), random_signature(rng, needed=factors, interpolates=False)]
    return {"stage": stage, "domain": domain, "native": rng.random() < 0.3, "signatures": signatures}


def write_hlsl(shader):
    def field(number, e):
        length = f"[{e['rows']}]" if e["rows"] else ""
        return f"{MODES[e['mode']]} {e['type']}{e['columns']} f{number}{length} : {e['name']}{e['index']};"

    stage, domain, (inputs, outputs, third) = shader["stage"], shader["domain"], shader["signatures"]
    primitive = ""
    if stage == "geometry" and inputs[-1]["name"] == "SV_PrimitiveID":
        inputs, primitive = inputs[:-1], "uint p : SV_PrimitiveID,"
    structs = [
        f"struct {name} {{ {' '.join(field(*each) for each in enumerate(elements))} }};"
        for name, elements in (("I", inputs), ("O", outputs), ("P", third))
    ]
    topology = "line" if domain == "isoline" else "triangle_cw"
    main = {
        "geometry": f"[maxvertexcount(1)] void main(point I i[1], {primitive} inout PointStream<O> o) "
        "{ o.Append((O)0); }",
        "hull": f'P patch() {{ return (P)0; }} [domain("{domain}")] [partitioning("integer")] [outputcontrolpoints(2)]'
        f'[outputtopology("{topology}")] [patchconstantfunc("patch")] O main(InputPatch<I, 2> i) {{ return (O)0; }}',
        "domain": f'[domain("{domain}")] O main(OutputPatch<I, 2> i, P p) {{ return (O)0; }}',
        "mesh": '[numthreads(1, 1, 1)] [outputtopology("line")] void main(out vertices O o[2], out primitives P p[1],'
        "out indices uint2 n[1]) { SetMeshOutputCounts(2, 1); o[0] = (O)0; p[0] = (P)0; n[0] = 0; }",
    }.get(stage, "O main(I i) { return (O)0; }")
    return "\n".join([*structs, main])


def write_ir(shader):
    stage, domain = shader["stage"], shader["domain"]
    lists, bodies, declarations = [], [[], [], []], set()
    for side, elements in enumerate(shader["signatures"]):
        records = []
        for number, e in enumerate(elements):
            component, kind = (TYPES | NARROW)[e["type"]]
            rows = max(e["rows"], 1)
            indices = ", ".join(f"i32 {e['index'] + row}" for row in range(rows))
            records.append(
                f'!{{i32 {number}, !"{e["name"]}", i32 {component}, i32 0, !{{{indices}}}, '
                f"i32 {e['mode']}, i32 {rows}, "
                f"i8 {e['columns']}, i32 -1, i8 -1, i8 0, i8 0, i32 0}}"
            )
            if side == 0 or (side == 2 and stage == "domain"):
                continue
            names = (
                ["StoreVertexOutput", "StorePrimitiveOutput"]
                if stage == "mesh"
                else ["StoreOutput", "StorePatchConstant"]
            )
            callee, vertex = f"@dxil.{names[side - 1]}.{kind}", ", i32" * (stage == "mesh")
            declarations.add(f"declare void {callee}(i32, i32, i8, {kind}{vertex})")
            bodies[1 if stage == "mesh" else side] += [
                f"call void {callee}(i32 {number}, i32 {row}, i8 {column}, "
                f"{kind} zeroinitializer{vertex and ', i32 0'})"
                for row in range(rows)
                for column in range(e["columns"])
            ]
        lists.append(f"!{{{', '.join(records)}}}")
    patch = {"domain": domain, "inputcontrolpoints": 2}
    topology = "line" if domain == "isoline" else "triangle_cw"
    attributes = {
        "geometry": {"inputprimitive": "point", "maxvertexcount": 1, "outputtopology": "pointlist"},
        "hull": patch
        | {
            "partitioning": "integer",
            "outputcontrolpoints": 2,
            "outputtopology": topology,
            "patchconstantfunc": "patch",
        },
        "domain": patch,
        "mesh": {"numthreads": "1,1,1", "outputtopology": "line", "maxvertices": 2, "maxprimitives": 1},
    }.get(stage, {}) | {"shader": stage}
    return "\n".join(
        [
            f'target triple = "dxil-pc-shadermodel6.5-{stage}"',
            *sorted(declarations),
            "declare void @dxil.SetMeshOutputCounts(i32, i32)",
            "define void @main() " + " ".join(f'"hlsl.{key}"="{value}"' for key, value in attributes.items()) + " {",
            "call void @dxil.SetMeshOutputCounts(i32 2, i32 1)" * (stage == "mesh"),
            *bodies[1],
            "ret void }",
            "define void @patch() {",
            *bodies[2],
            "ret void }",
            "!llvm.module.flags = !{!1}",
            f'!1 = !{{i32 1, !"dx.nativelowprec", i32 {int(shader["native"])}}}',
            "!dx.semantic.signatures = !{!0}",
            f"!0 = !{{ptr @main, {', '.join(lists)}}}",
        ]
    )


def read_rows(container):
    """For each signature: name, index, system value, type, register, mask, usage and precision."""
    found = {name: [] for name in PARTS}
    for name, part in read_parts(container.read_bytes()).items():
        if name in found:
            for row in range(struct.unpack_from("<I", part)[0]):
                _, text, *rest = struct.unpack_from("<5IiBBxxI", part, 8 + 32 * row)
                found[name].append(" ".join([part[text:].partition(b"\0")[0].decode(), *map(str, rest)]))
    return [sorted(rows) for rows in found.values()]


def record(options, work):
    rng, lines = random.Random(1), []
    while len(lines) < options.count:
        shader = random_shader(rng)
        (work / "s.hlsl").write_text(write_hlsl(shader))
        flags = ["-T", shader["stage"][0] + "s_6_5", *["-enable-16bit-types"] * shader["native"]]
        if not subprocess.run(
            [options.dxc, *flags, work / "s.hlsl", "-Fo", work / "s.dxil"], capture_output=True
        ).returncode:
            compact = [[" ".join(map(str, e.values())) for e in elements] for elements in shader["signatures"]]
            lines.append(
                json.dumps(shader | {"signatures": compact, "rows": read_rows(work / "s.dxil")}, separators=(",", ":"))
            )
    options.answers.write_text("\n".join(lines) + "\n")


def compare(options, work):
    def parse(text):
        words = [int(word) if word.isdigit() else word for word in text.split()]
        return dict(zip(("type", "columns", "rows", "name", "index", "mode"), words, strict=True))

    shaders = [json.loads(line) for line in options.answers.read_text().splitlines()]
    for number, shader in enumerate(shaders):
        shader["signatures"] = [[parse(text) for text in elements] for elements in shader["signatures"]]
        (work / f"{number}.ll").write_text(write_ir(shader))
    subprocess.run(["dxil-lower", "--filetype=obj", "--output-dir", work, *work.glob("*.ll")], check=True)
    right = total = 0
    for number, shader in enumerate(shaders):
        for part, ours, theirs in zip(PARTS, read_rows(work / f"{number}.dxil"), shader["rows"], strict=True):
            total += bool(ours or theirs)
            right += bool(ours) and ours == theirs
            if ours != theirs:
                print(
                    f"line {number + 1}, {shader['stage']} {part}:",
                    set(ours) - set(theirs),
                    "not",
                    set(theirs) - set(ours),
                )
    print(f"{right} of {total} signatures right")
    sys.exit(right != total)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path)
    parser.add_argument("--dxc", help="record the answers with this compiler")
    parser.add_argument("--count", type=int, default=250, help="how many shaders to record")
    parser.add_argument("--work", type=Path, help="keep the shaders in this folder")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (record if arguments.dxc else compare)(arguments, arguments.work or Path(scratch))
