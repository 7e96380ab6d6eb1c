"""Run one group of a compute shader, and print the words of each UAV: dispatch.py FILE [WORDS] [REGISTER=WORD,...]...

IR is lowered first, and an argument that starts with -- goes to dxil-lower.
Word i of register tN starts as 1000 * (N + 1) + i, and of bN as 100 * (N + 1) + i. UAVs start as zeros.
"""

import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

KINDS = {"TypedBuffer": "Buffer", "RawBuffer": "ByteAddressBuffer", "StructuredBuffer": "StructuredBuffer"}


def is_finished(data):
    return data.startswith(b"DXBC") or b"!dx.entryPoints" in data


def dispatch(source, words, contents=None, options=()):
    """The words of each UAV by register; `contents` gives other starting words for some registers."""
    with tempfile.TemporaryDirectory() as folder:
        container, pipeline = Path(folder, "shader.dxil"), Path(folder, "pipeline.yaml")
        if Path(source).is_file() and is_finished(Path(source).read_bytes()):
            container = source
            resources = json.loads(subprocess.check_output(["dxil-info", "reflect", "--json", source]))["resources"]
        else:
            lower = ["dxil-lower", source, "--filetype=obj", "-o", container, "--print-resources=json", *options]
            resources = json.loads(subprocess.check_output(lower))
        buffers, views = [], []
        for resource in resources:
            letter = {"SRV": "t", "UAV": "u"}.get(resource["class"], "b")
            kind = "ConstantBuffer" if letter == "b" else "RW" * (letter == "u") + KINDS.get(resource["kind"], "Buffer")
            for register in range(resource["register"], resource["register"] + (resource["count"] or 4)):
                name, first = f"{letter}{register}", {"t": 1000, "b": 100, "u": 0}[letter] * (register + 1)
                data = (contents or {}).get(name, [first and first + i for i in range(64 if first else words)])
                shape = {"Channels": resource.get("stride", 4) // 4}
                buffers.append({"Name": name, "Format": "UInt32", "Data": data, **shape})
                binding = {"Space": resource["space"], "Register": register}
                views.append({"Name": name, "Kind": kind, "DirectXBinding": binding})
        pipeline.write_text(json.dumps({"Buffers": buffers, "DescriptorSets": [{"Resources": views}]}))
        run = [sys.executable, Path(__file__).with_name("run_dxil.py"), container, pipeline, "--dump"]
        done = subprocess.run(run, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.stdout)
    rows = (line.split() for line in done.stdout.splitlines() if line.startswith("u"))
    return {name: struct.unpack(f"<{len(data) // 8}I", bytes.fromhex(data)) for name, _, data in rows}


if __name__ == "__main__":
    options = [word for word in sys.argv[1:] if word.startswith("--")]
    source, *words = [word for word in sys.argv[1:] if word not in options]
    given = {name: list(map(int, text.split(","))) for name, text in (word.split("=") for word in words[1:])}
    for name, data in dispatch(source, int(words[0]) if words else 4, given, options).items():
        print(f"{name}:", *data, "|")
