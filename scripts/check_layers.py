#!/usr/bin/env python3
"""Hold the includes of each library to the table in docs/architecture.md.

Also refuses an include that starts with "../", and DXIL's metadata names outside the Module library.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

ROW = re.compile(r"^\| `(\w+)`[^|]*\|[^|]*\| ?([^|]*)\|$", re.M)
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])(.+?)[">]')
METADATA = re.compile(r'kDxil\w+MDName|"dx\.(version|valver|shaderModel|resources|entryPoints|rootsignatures|precise)"')
# The builder's users link IR alone, so it reads the target itself.
METADATA_READERS = ("lib/Module/", "lib/Verify/", "lib/IR/ModuleTarget.cpp")
# The headers that are not in their library's folder.
ELSEWHERE = {"dxilgen/Layout/LayoutTypes.h": "LayoutTypes", "dxilgen/dxilgen.h": "CAPI"}


def read_table(page: str) -> dict[str, set[str]]:
    """What each library may include: those that its row names, and what they may."""
    allowed: dict[str, set[str]] = {}
    for name, uses in ROW.findall(page.partition("## Libraries")[2].partition("\n## ")[0]):
        allowed[name] = {name, "llvm"} if "LLVM" in uses else {name}
        for used in re.findall(r"`(\w+)`", uses):
            if used not in allowed:
                raise SystemExit(f"docs/architecture.md: error: {name} uses {used}, which is not above it")
            allowed[name] |= allowed[used]
    return allowed


def get_library(path: str) -> str:
    """Takes a path as an include has it."""
    folder = path.removeprefix("dxilgen/").partition("/")[0]
    return ELSEWHERE.get(path, "Table" if folder == "Generated" else folder)


def find_faults(path: str, text: str, allowed: dict[str, set[str]]) -> Iterator[tuple[int, str]]:
    top, _, inside = path.partition("/")
    library = get_library(inside) if top in ("lib", "include") else None
    if library and library not in allowed:
        yield 1, f"the library {library} is not in docs/architecture.md"
        return
    for number, line in enumerate(text.splitlines(), 1):
        if top != "test" and METADATA.search(line) and not path.startswith(METADATA_READERS):
            yield number, "only the Module library touches DXIL's metadata"
        if not (include := INCLUDE.match(line)):
            continue
        used = get_library(include[2])
        if "../" in include[2]:
            yield number, "an include may not go up; name it from lib/"
        elif library and (used in allowed or used == "llvm") and used not in allowed[library]:
            yield number, f"{library} may not include {used}"
        elif top == "include" and include[1] == '"' and not include[2].startswith(("dxilgen/", "llvm/")):
            yield number, "a public header may include only public ones"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, nargs="?", default=Path(__file__).resolve().parent.parent)
    root = parser.parse_args().root
    allowed = read_table((root / "docs/architecture.md").read_text(encoding="utf-8"))
    files = (file for top in ("include", "lib", "utils", "test") for file in sorted((root / top).rglob("*")))
    faults = [
        f"{file.relative_to(root)}:{number}: error: {cause}"
        for file in files
        if file.suffix in (".h", ".cpp")
        for number, cause in find_faults(file.relative_to(root).as_posix(), file.read_text(encoding="utf-8"), allowed)
    ]
    if faults:
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()
