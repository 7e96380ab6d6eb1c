"""Each kind of resource gets the record, range and annotation that DXC gives it: resource_kinds.py TABLE."""

import csv
import re
import subprocess
import sys

rows = list(csv.DictReader(open(sys.argv[1]), delimiter="\t", quoting=csv.QUOTE_NONE))
for row in rows:
    kind, declaration = row["handle type"], row["declaration"]
    size, index = {"r[6]": (6, 2), "r[]": (-1, 2)}.get(declaration.split()[-1], (1, 0))
    counter = f"call i32 @llvm.dx.resource.updatecounter({kind} %h, i8 1)" * declaration.startswith("Append")
    module = f"""
        target triple = "dxil-pc-shadermodel6.8-pixel"
        %dx.types.Handle = type {{ ptr }}
        declare void @dxil.BarrierByMemoryHandle(%dx.types.Handle, i32)
        define void @main() "hlsl.shader"="pixel" {{
          %h = call {kind} @llvm.dx.resource.handlefrombinding(i32 7, i32 3, i32 {size}, i32 {index}, ptr null)
          %any = call %dx.types.Handle @llvm.dx.resource.casthandle({kind} %h)
          call void @dxil.BarrierByMemoryHandle(%dx.types.Handle %any, i32 4)
          {counter}
          ret void
        }}"""
    text = subprocess.check_output(["dxil-lower", "-"], input=module, text=True)
    nodes = dict(re.findall(r"^(!\d+) = (.*)", text, re.M))
    record = re.search(r'!"", (i32 7, .*)\}', text)[1]
    for name in re.findall(r"!\d+", record):
        record = record.replace(name, nodes[name])
    lists = nodes[re.search(r"^!dx.resources = !\{(.*)\}", text, re.M)[1]][2:-1].split(", ")
    got = {
        "class": str(next(n for n, name in enumerate(lists) if name != "null")),
        "record": record,
        "binding": re.search(r"217, %dx.types.ResBind (\{.*\}, i32 \d+)", text)[1],
        "annotation": re.search(r"216, .*%dx.types.ResourceProperties (\{.*\})", text)[1],
    }
    assert got == {key: row[key] for key in got}, (got, row)
print(len(rows), "kinds agree")
