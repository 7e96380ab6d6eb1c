"""Check dxil_ops.py's operations against the JSON, and its names against DXC's: dump_module.py JSON DECLARATIONS."""

import json
import sys
from pathlib import Path

import dxil_ops

data = json.loads(Path(sys.argv[1]).read_bytes())
assert [op.name for op in dxil_ops.OPERATIONS] == [op["name"] for op in data["operations"]]
assert dxil_ops.RESERVED == {slot["opcode"] for slot in data["reserved"]}
assert dxil_ops.from_opcode(-(1 << 31)).name == "ExperimentalNop"
assert not dxil_ops.from_opcode(226) and not dxil_ops.from_name("Si")


def has(models, minor):
    return int(models["since"][2:]) <= minor < int((models["until"] or "6.99")[2:])


for want in data["operations"]:
    op = dxil_ops.from_opcode(want["opcode"])
    assert op is dxil_ops.from_name(want["name"]) and dxil_ops.OpCode[op.name] == op.opcode
    for key in ("category", "summary", "memory", "flags", "stages", "overloads"):
        assert json.loads(json.dumps(getattr(op, key))) == want[key], (op.name, key)
    assert (op.class_name, op.result.name) == (want["class"], want["result"]["type"])
    for got, o in zip(op.operands, want["operands"], strict=True):
        assert (got.name, got.type.name, got.enum) == (o["name"], o["type"], o.get("enum"))
        assert (got.is_constant, got.is_enum_closed) == (o.get("constant", False), o.get("enum_closed", False))
        assert got.range == ((o["min"], o["max"]) if "min" in o else None)
    for minor in range(12):
        absent = [limit for limit in want["limits"] if not has(limit, minor)]
        for stage in set(data["stages"]) - {"library"}:
            allowed = stage in want["stages"] and not any(stage in limit.get("stages", []) for limit in absent)
            assert op.is_available((6, minor), stage) == (allowed and has(want, minor))
        for at, kinds in enumerate(want["overloads"]):
            for kind in kinds:
                allowed = not any(limit.get("dimension") == at and kind in limit["overloads"] for limit in absent)
                assert op.has_overload(at, kind, (6, minor)) == (allowed and has(want, minor))

SAMPLES = {"udt": "struct.Payload", "object": "struct.ByteAddressBuffer", "matrix": "dx.types.LinAlgMatrixC9M4N4U0S1"}
for line in Path(sys.argv[2]).read_text().splitlines()[1:]:
    _, name, overloads, function, *_ = line.split("\t")
    chosen = [SAMPLES.get(each, each) for each in overloads.split(",") if each != "void"]
    assert dxil_ops.from_name(name).function_name(*chosen) == function, line
for wrong in ([], ["f64"], ["vNf32"], ["v1025f32"]):
    try:
        sys.exit(dxil_ops.from_name("Sin").function_name(*wrong))
    except ValueError:
        pass
