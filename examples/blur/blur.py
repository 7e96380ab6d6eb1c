#!/usr/bin/env python3
"""Run builds of blur.hlsl on a Vulkan driver, save the image, and check that all builds give the same pixels."""

import argparse
import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

RUNNER = Path(__file__).resolve().parents[2] / "test/tools/run_vulkan.py"
SIDE, TILE = 64, 8


def draw() -> list[float]:
    """A disc on a chequerboard, over a ramp."""
    pixels: list[float] = []
    for y in range(SIDE):
        for x in range(SIDE):
            pixels += [(x // 5 + y // 7) % 2, (x - 30) ** 2 + (y - 26) ** 2 < 300, x / SIDE, 1]
    return [float(value) for value in pixels]


def blur(container: Path) -> bytes:
    image = {"Format": "Float32", "Channels": 4, "OutputProps": {"Width": SIDE, "Height": SIDE, "Depth": 1}}
    bindings = {"Source": "Texture2D", "Clamped": "Sampler", "Blurred": "RWTexture2D", "Settings": "ConstantBuffer"}
    place = {"DirectXBinding": {"Register": 0, "Space": 0}}
    pipeline = {
        "DispatchParameters": {"DispatchGroupCount": [SIDE // TILE, SIDE // TILE, 1]},
        "Buffers": [
            {"Name": "Source", "Data": draw(), **image},
            {"Name": "Blurred", "Data": [0.0] * (4 * SIDE * SIDE), **image},
            # These are exact in binary, so the order of the sums cannot change a pixel.
            {"Name": "Settings", "Format": "Float32", "Data": [6 / 16, 4 / 16, 1 / 16, 1.0, 0.5, 0.0, 0.0, 0.0]},
        ],
        "Samplers": [{"Name": "Clamped"}],
        "DescriptorSets": [{"Resources": [{"Name": name, "Kind": kind, **place} for name, kind in bindings.items()]}],
    }
    with tempfile.TemporaryDirectory() as folder:
        description = Path(folder, "pipeline.yaml")
        description.write_text(json.dumps(pipeline))
        command = [sys.executable, str(RUNNER), str(container), str(description), "--dump"]
        run = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if run.returncode:
        sys.exit(f"{container}: {run.stdout.strip()}")
    return next(bytes.fromhex(line.split()[2]) for line in run.stdout.splitlines() if line.startswith("Blurred "))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("containers", type=Path, nargs="+")
    parser.add_argument("-o", dest="output", type=Path, default=Path("blurred.ppm"))
    options = parser.parse_args()
    first, *others = (list(struct.iter_unpack("<4f", blur(container))) for container in options.containers)
    colours = bytes(round(255 * min(max(value, 0), 1)) for pixel in first for value in pixel[:3])
    options.output.write_bytes(b"P6 %d %d 255\n" % (SIDE, SIDE) + colours)
    for container, pixels in zip(options.containers[1:], others):
        if different := sum(a != b for a, b in zip(first, pixels)):
            sys.exit(f"{container}: {different} of {len(first)} pixels differ")
        print(f"{container}: all {len(first)} pixels are equal")


if __name__ == "__main__":
    main()
