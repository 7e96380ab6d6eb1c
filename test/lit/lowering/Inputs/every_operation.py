"""Call every operation by name, and expect DXC's function and opcode: every_operation.py REFERENCE-FOLDER."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

reference = Path(sys.argv[1])
spec = json.loads((reference / "dxil-ops-1.9.2607.json").read_text())
operations = {o["name"]: o for o in spec["operations"] if "operands" in o}


def table(name):
    return list(csv.DictReader(open(reference / name), delimiter="\t"))


def opaque(kind):
    return re.sub(r"\S+( addrspace\(\d\))?\*", r"ptr\1", kind)


TYPES = [f"{row['type']} = type {opaque(row['body'])}" for row in table("dx-types.tsv")]
TYPES += ["%struct.Payload = type { float }", "%struct.ByteAddressBuffer = type { i32 }"]


def lower(row):
    """Results go to an external function, and operands come from one, so that nothing is folded or dropped."""
    operation, name = operations[row["operation"]], row["operation"]
    result, parameters = re.fullmatch(r"(.*?) \(i32,? ?(.*)\)", row["type"]).groups()
    kinds = parameters.split(", ") if parameters else []
    declarations, body, arguments = [], [], []
    for n, (kind, operand) in enumerate(zip(kinds, operation["operands"], strict=True)):
        if kind.endswith("*"):
            pointee, space = re.fullmatch(r"(\S+?)( addrspace\(3\))?\*", kind).groups("")
            declarations.append(f"@g{n} = internal{space} global {pointee} undef")
            arguments.append(f"ptr{space} @g{n}")
        elif re.fullmatch(r"i\d+|float|half|double", kind) or operand.get("const"):
            one = operand["name"] in ("mask", "alignment", "barrierMode", "inc", "resourceClass") and kind[0] == "i"
            arguments.append(f"{kind} {1 if one else 'zeroinitializer'}")
        else:
            declarations.append(f"declare {kind} @source{n}()")
            body.append(f"%a{n} = call {kind} @source{n}()")
            arguments.append(f"{kind} %a{n}")
    call = f"call {opaque(result)} @dxil.{name}.suffix({', '.join(arguments)})"
    declarations.append(f"declare {opaque(result)} @dxil.{name}.suffix({', '.join(map(opaque, kinds))})")
    stage = next((s for s in operation["stages"] if s != "library"), "compute")
    target = "6.10-library"
    if name == "CreateHandle":
        target = "6.5-compute"
        declarations.append("declare i32 @dxil.BufferUpdateCounter(%dx.types.Handle, i8)")
        body += [f"%r = {call}", "call i32 @dxil.BufferUpdateCounter(%dx.types.Handle %r, i8 1)"]
    elif result == "void":
        body.append(call)
    else:
        declarations.append(f"declare void @sink({opaque(result)})")
        body.append(f"%r = {call}")
        body += [f"getelementptr %struct.Payload, {opaque(result)} %r, i32 0, i32 0"] * result.endswith("*")
        body.append(f"call void @sink({opaque(result)} %r)")
    entry = f'define void @main() "hlsl.shader"="{stage}" "hlsl.numthreads"="4,1,1" {{'
    module = [f'target triple = "dxil-pc-shadermodel{target}"', *TYPES, *declarations, entry, *body, "ret void", "}"]
    module += ["!llvm.module.flags = !{!0}", '!0 = !{i32 1, !"dx.nativelowprec", i32 1}']
    # The operands have the right types, but make no sense.
    done = subprocess.run(["dxil-lower", "--no-verify", "-"], input="\n".join(module), capture_output=True, text=True)
    opcode = (int(row["opcode"]) + 2**31) % 2**32 - 2**31
    if not re.search(rf"call .*@{re.escape(row['function'])}\(i32 {opcode}\b", done.stdout):
        sys.exit(f"{name} {row['overload']} did not lower to {row['function']}: {done.stderr}{done.stdout}")


# DXIL has no run-time i8, so those overloads cannot be called.
rows = [row for row in table("dx-op-declarations.tsv") if "i8" not in row["overload"]]
for row in rows:
    lower(row)
assert {row["operation"] for row in rows} == set(operations)
print(len(operations), "operations in", len(rows), "overloads")
