#!/usr/bin/env python3
"""Count the compute shaders of llvm/offload-test-suite that a back end turns into valid, right DXIL.

Each goes HLSL -> LLVM IR (clang) -> the back end -> Microsoft's validator (with --dxv) -> run_dxil.py,
and with --driver also run_vulkan.py. Each runner compares the buffers with the suite's answers, for the tests that
the list marks `run` and `driver` respectively. Everything is written under --work.
"""

import argparse
import collections
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
LISTED = HERE.parent / "data" / "reference" / "conformance-shaders.tsv"
RUNNERS = {"run": "run_dxil.py", "driver": "run_vulkan.py"}


class Shader(NamedTuple):
    name: str
    source: str
    flags: list[str]
    pipeline: str


def compute_shaders(suite: Path) -> Iterator[Shader]:
    """The first compute compilation of each test bundle."""
    for bundle in sorted((suite / "test").rglob("*.test")):
        text = bundle.read_text(errors="replace")
        pieces = re.split(r"^(?:#|//)--- *(\S+).*\n", text, flags=re.M)
        run = re.search(r"RUN:.*%dxc_target(.*-T *cs_6_\d.*)", text)
        if not run:
            continue
        words = re.sub(r"%if .*?%\}", "", run.group(1)).split("|")[0].split()
        files = dict(zip(pieces[1::2], pieces[2::2]))
        sources = [files[w[3:]] for w in words if w.startswith("%t/") and w[3:] in files]
        flags = [w for w in words if not w.startswith(("%", "-Fo", "-fvk", "-fspv", "2>"))]
        if sources:
            name = str(bundle.relative_to(suite / "test").with_suffix("")).replace("/", "_")
            yield Shader(name, sources[0], flags, next((v for k, v in files.items() if k.endswith(".yaml")), ""))


def failure(command: list[str]) -> str:
    """Run a command; return '' on success, otherwise the line that says why it failed."""
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=60,
            env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1", "PYTHONDONTWRITEBYTECODE": "1"},
        )
    except subprocess.TimeoutExpired:
        return "time-out"
    if done.returncode == 0:
        return ""
    if done.returncode < 0:
        return f"signal {-done.returncode}"
    lines = (done.stderr + done.stdout).strip().splitlines() or ["no message"]
    return next((line for line in lines if "error" in line.lower()), lines[-1])[:200]


def try_shader(shader: Shader, marks: list[str], options: argparse.Namespace) -> tuple[str, str]:
    hlsl, ir, container, pipeline = (options.work / f"{shader.name}.{end}" for end in ("hlsl", "ll", "dxil", "yaml"))
    if not ir.exists():
        hlsl.write_text(shader.source)
        front = [
            options.clang,
            "--driver-mode=dxc",
            "--no-default-config",
            "-Vd",
            *shader.flags,
            *options.flags.split(),
            *(["-Od"] if options.unoptimized else []),
            *(f"-Xclang={w}" for w in ("-emit-llvm", "-w", "-isystem", str(options.headers))),
            str(hlsl),
            "-Fc",
            str(ir),
        ]
        if why := failure(front):
            return "front end failed", why
    container.unlink(missing_ok=True)
    if why := failure([word.format(input=ir, output=container) for word in shlex.split(options.backend)]):
        return "back end failed", why
    if options.dxv and (why := failure([options.dxv, str(container)])):
        return "validator refused", why
    runners = [RUNNERS[mark] for mark in marks if mark == "run" or (mark == "driver" and options.driver)]
    if not runners:
        return "passed, not run", ""
    pipeline.write_text(shader.pipeline)
    for runner in runners:
        if why := failure([sys.executable, str(HERE / runner), str(container), str(pipeline)]):
            return "wrong answer" if why.startswith("wrong") else "no answer", f"{runner}: {why}"
    return "passed with right answers", ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", type=Path, required=True, help="a checkout of llvm/offload-test-suite")
    parser.add_argument("--headers", type=Path, required=True, help="a folder holding clang's hlsl.h")
    parser.add_argument("--work", type=Path, required=True, help="scratch folder; IR found there is reused")
    parser.add_argument("--list", type=Path, default=LISTED, help="a test's name and its marks on each line")
    parser.add_argument("--clang", default="/usr/bin/clang-22")
    parser.add_argument("--backend", default="build/bin/dxil-lower --filetype=obj {input} -o {output}")
    parser.add_argument("--dxv", help="Microsoft's validator")
    parser.add_argument("--driver", action="store_true", help="also use run_vulkan.py; see its --help for the set-up")
    parser.add_argument("--unoptimized", action="store_true", help="feed the back end -O0 IR")
    parser.add_argument("--flags", default="", help="more flags for clang, as in --flags=-Zi; use another --work")
    parser.add_argument("--only", default="", help="a regular expression for the shaders' names")
    options = parser.parse_args()
    version = subprocess.check_output([options.clang, "-dumpversion"], text=True).split(".")[0]
    options.work = options.work.resolve() / f"clang-{version}-{'O0' if options.unoptimized else 'O3'}"
    options.work.mkdir(parents=True, exist_ok=True)

    listed = dict(line.split("\t") for line in options.list.read_text().splitlines())
    shaders = [s for s in compute_shaders(options.suite) if s.name in listed and re.search(options.only, s.name)]
    counts: collections.Counter[str] = collections.Counter()
    with ThreadPoolExecutor(2) as pool:  # each thread waits for one process at a time
        results = pool.map(lambda shader: try_shader(shader, listed[shader.name].split(","), options), shaders)
        for shader, (outcome, why) in zip(shaders, results):
            counts[outcome] += 1
            if why:
                print(f"{shader.name}: {outcome}: {why}")
    good = sum(n for outcome, n in counts.items() if outcome.startswith("passed"))
    print(f"{good} of {counts.total()}:", "; ".join(f"{n} {outcome}" for outcome, n in counts.most_common()))
    raise SystemExit(0 if good and good == counts.total() else 1)


if __name__ == "__main__":
    main()
