#!/usr/bin/env python3
"""Lower each .ll file of some folders to a container, and check the result against the comments at the file's top.

    ; EXPECT: valid     It lowers. With --dxv, Microsoft's validator accepts the container
    ; EXPECT: refused   Exit status 1, an error, and no container
    ; EXPECT: either    One or the other
    ; RUNS: cpu driver  run_dxil.py, and with --driver run_vulkan.py, give the answers of the .yaml file beside it
    ; HAS: REGEX        Matches the lowered text, or the message if it is refused
    ; LACKS: REGEX      Does not match it

The text ends with a line "needs FEATURE" for each of some features that the container asks of the hardware.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from conformance import failure
from container_parts import read_parts

HERE = Path(__file__).resolve().parent
# Direct3D's D3D_SHADER_REQUIRES_* bits.
FEATURES = {"minimum precision": 0x10, "typed UAV loads": 0x800, "64-bit integers": 0x8000, "16-bit types": 0x40000}


def run(*command: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["timeout", "60", *map(str, command)], capture_output=True, text=True, errors="replace")


def describe_features(container: bytes) -> str:
    bits = int.from_bytes(read_parts(container)["SFI0"], "little")
    return "".join(f"needs {name}\n" for name, bit in FEATURES.items() if bits & bit)


def fault(case: Path, container: Path, options: argparse.Namespace) -> str:
    def lines(key: str) -> list[str]:
        return re.findall(rf"^; {key}: (.*)$", case.read_text(), re.M)

    (expected,) = lines("EXPECT")
    lowered = run(options.bin / "dxil-lower", "--filetype=obj", case, "-o", container)
    if lowered.returncode:
        text = lowered.stderr
        refused = lowered.returncode == 1 and "error" in text and "LLVM's reader gave up" not in text
        if expected == "valid" or not refused or container.exists():
            return f"status {lowered.returncode}: {' '.join(text.replace(f'{case}:', '').split())[:200]}"
    elif expected == "refused":
        return "not refused"
    else:
        if options.dxv and (why := failure([options.dxv, str(container)])):
            return f"the validator: {why}"
        runners = {"cpu": "run_dxil.py"} | ({"driver": "run_vulkan.py"} if options.driver else {})
        for runner in filter(None, map(runners.get, " ".join(lines("RUNS")).split())):
            if why := failure([sys.executable, str(HERE / runner), str(container), str(case.with_suffix(".yaml"))]):
                return f"{runner}: {why}"
        text = run(options.bin / "dxil-lower", case).stdout + describe_features(container.read_bytes())
    wrong = [f"lacks {pattern}" for pattern in lines("HAS") if not re.search(pattern, text)]
    return "; ".join(wrong + [f"has {pattern}" for pattern in lines("LACKS") if re.search(pattern, text)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("places", type=Path, nargs="+", help="folders or files")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="a folder with dxil-lower")
    parser.add_argument("--dxv", help="Microsoft's validator")
    parser.add_argument("--driver", action="store_true", help="also use run_vulkan.py; see its --help for the set-up")
    options = parser.parse_args()
    cases = [case for place in options.places for case in (sorted(place.glob("*.ll")) if place.is_dir() else [place])]
    good = 0
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        faults = pool.map(lambda n: fault(cases[n], Path(scratch, f"{n}.dxil"), options), range(len(cases)))
        for case, why in zip(cases, faults):
            if why:
                print(f"{case.name}: {why}", flush=True)
            good += not why
    print(f"{good} of {len(cases)} cases right")
    raise SystemExit(0 if cases and good == len(cases) else 1)


if __name__ == "__main__":
    main()
