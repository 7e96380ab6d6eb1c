#!/usr/bin/env python3
"""Compare `dxil-info check` with Microsoft's validator on valid shaders that each have one small mistake put in.

The shaders are DXC's containers in a folder that corpus.py filled. A mistake is another value for one constant operand
of a call or one number in the metadata, an undefined operand, another handle, or a store left out. Not every one makes
the shader invalid, so both verdicts are tested. Each disagreement is kept under --work.
"""

import collections
import random
import re
import subprocess
from pathlib import Path

from dxc_programs import list_containers, make_parser

NUMBER = re.compile(r"\b(i8|i32|i64) (\d+)\b(?=[,)} ])")
VALUE = re.compile(r", (half|float|double|i16|i32|i64) (%[\w.]+|-?\d[\w.+-]*)(?=[,)])")
HANDLE = re.compile(r"%dx\.types\.Handle (%[\w.]+)(?=[,)])")


def replaced(line: str, match: re.Match[str], group: int, text: object) -> str:
    return f"{line[: match.start(group)]}{text}{line[match.end(group) :]}"


def mistake(line: str, earlier: list[str], rng: random.Random) -> str:
    """The line with one mistake; the same line if the kind that was drawn does not fit it."""
    kind = rng.choice(("number", "number", "undef", "handle", "drop")) if "call " in line else "number"
    if kind == "number" and (numbers := list(NUMBER.finditer(line))[int("call " in line) :]):
        match = rng.choice(numbers)
        old = int(match[2])
        new = rng.choice((old + 1, max(old - 1, 0), 2 * old, 0, 5, old ^ 1 << rng.randrange(7)))
        return replaced(line, match, 2, new % 128 if match[1] == "i8" else new)
    if kind == "undef" and (values := list(VALUE.finditer(line))):
        return replaced(line, rng.choice(values), 2, "undef")
    if kind == "handle" and (used := list(HANDLE.finditer(line))):
        made = re.findall(r"(%[\w.]+) = call %dx\.types\.Handle", "\n".join(earlier))
        return replaced(line, rng.choice(used), 1, rng.choice(made)) if made else line
    return "" if kind == "drop" and line.lstrip().startswith("call void") else line


def mutant(listing: str, rng: random.Random) -> str:
    lines = [line.split("  ; ")[0] for line in listing.splitlines() if not line.startswith(";")]
    in_metadata = rng.random() < 0.5
    places = [
        i for i, line in enumerate(lines) if re.match(r"!\d+ = " if in_metadata else r" .*call .*@dx\.op\.", line)
    ]
    for place in rng.choices(places, k=20) if places else ():
        if (changed := mistake(lines[place], lines[:place], rng)) != lines[place]:
            return "\n".join([f"; was: {lines[place]}", *lines[:place], changed, *lines[place + 1 :], ""])
    return ""


def run(*command: object) -> tuple[int, str]:
    try:
        done = subprocess.run(
            [str(word) for word in command], capture_output=True, text=True, errors="replace", timeout=30
        )
    except subprocess.TimeoutExpired:
        return 124, "time-out"
    return done.returncode, done.stdout + done.stderr


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("corpus", type=Path, nargs="+", help="folders of DXC's containers")
    parser.add_argument("--work", type=Path, required=True, help="scratch folder")
    parser.add_argument("--count", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)

    rng = random.Random(options.seed)
    containers = list_containers(options.corpus)
    counts: collections.Counter[str] = collections.Counter()
    for number in range(options.count):
        case = options.work / f"{options.seed}-{number}.ll"
        case.write_text(text := mutant(options.dxc.listing(rng.choice(containers)), rng))
        status, theirs = run(options.dxc.dxv, case) if text else (1, "")
        verdict = "valid" if status == 0 else "invalid" if "Validation failed" in theirs else ""
        if verdict:  # Otherwise the validator crashed or could not read it.
            status, ours = run(options.bin / "dxil-info", "check", case)
            counts[verdict] += 1
            if status != (verdict == "invalid"):
                counts[verdict + " missed"] += 1
                reason = re.search(r"error: (.*)", theirs if verdict == "invalid" else ours)
                print(f"{case.name}: {verdict}: {reason[1][:160] if reason else ''}")
                continue
        case.unlink()
    print(
        f"{counts['invalid'] - counts['invalid missed']} of {counts['invalid']} invalid shaders refused; "
        f"{counts['valid missed']} of {counts['valid']} valid ones refused"
    )


if __name__ == "__main__":
    main()
