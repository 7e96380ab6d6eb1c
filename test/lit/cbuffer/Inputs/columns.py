"""columns.py SHADER [TRUE-COLUMN...]: runs DXIL on b0 and b1, and names the results in u0 as run_spirv.py does."""

import json
import struct
import subprocess
import sys
from pathlib import Path

import run_spirv

shader, true = Path(sys.argv[1]), sys.argv[2:]
UNWRITTEN = 0xFFFFFFFF


def word(register, at):
    unit = run_spirv.encode(0, register, at)
    return int(run_spirv.name_column(unit) in true) if true else unit | (unit + 1) << 16


buffers = [{"Name": "u0", "Format": "Hex32", "Data": [UNWRITTEN] * 32}]
resources = [{"Name": "u0", "Kind": "RWStructuredBuffer", "DirectXBinding": {"Space": 0, "Register": 0}}]
for i in range(2):
    buffers.append({"Name": f"b{i}", "Format": "Hex32", "Data": [word(i, at) for at in range(0, 1024, 4)]})
    resources.append({"Name": f"b{i}", "Kind": "ConstantBuffer", "DirectXBinding": {"Space": 0, "Register": i}})
pipeline = shader.with_suffix(".yaml")
pipeline.write_text(json.dumps({"Buffers": buffers, "DescriptorSets": [{"Resources": resources}]}))
runner = Path(run_spirv.__file__).with_name("run_dxil.py")
dump = subprocess.run([sys.executable, runner, "--dump", shader, pipeline], stdout=subprocess.PIPE, text=True)
if dump.returncode:
    sys.exit(dump.stdout)
results = struct.unpack("<32I", bytes.fromhex(dump.stdout.split()[2]))
print("results:", " ".join("-" if r == UNWRITTEN else run_spirv.describe(r) for r in results).rstrip(" -"))
