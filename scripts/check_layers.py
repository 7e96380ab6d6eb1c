#!/usr/bin/env python3
"""Check the includes of each library against the tables in docs/contributing/architecture.md.

A library shows others only its public headers and those in its Interface folder, and the core includes nothing of
LLVM's. Also refuses an include that goes up with "../", and DXIL's metadata names outside the libraries that own them.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

ROW = re.compile(r"^\| `([\w/]+)`[^|]*\|[^|]*\| ?([^|]*)\|$", re.M)
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])(.+?)[">]')
METADATA = re.compile(r'kDxil\w+MDName|"dx\.(version|valver|shaderModel|resources|entryPoints|rootsignatures|precise)"')
# The builder's users link IR alone, so it reads the target itself.
METADATA_READERS = ("lib/Core/", "lib/LLVM/Bridge/", "lib/LLVM/Tools/", "lib/LLVM/IR/ModuleTarget.cpp")
# The public headers that are not in a folder of their library's name. The first that fits counts.
ELSEWHERE = {
    "Layout/LayoutTypes.h": "LayoutTypes",
    "Layout/": "Core/Layout",
    "Table/": "Core/Table",
    "Generated/": "Core/Table",
    "dxilgen.h": "CAPI",
    "c/reflection.h": "Core/Reflect",
    "c/": "Core/CAPI",
    "core.h": "Core/CAPI",
} | {f"{folder}/": "Bridge" for folder in ("Analysis", "Bitcode", "Container", "Module", "Verify")}
# They need no generated file, so that the generator can use them.
PLAIN_HEADERS = ("dxilgen/Table/DiagID.h", "dxilgen/Table/Diagnostics.def", "dxilgen/Table/Target.h")


def read_table(page: str) -> dict[str, set[str]]:
    """What each library may include: those that its row names, and what they may."""
    allowed: dict[str, set[str]] = {}
    for name, uses in ROW.findall(page.partition("## Libraries")[2].partition("\n## ")[0]):
        allowed[name] = {name}
        for used in re.findall(r"`([\w/]+)`", uses):
            if used not in allowed:
                raise SystemExit(f"docs/contributing/architecture.md: error: {name} uses {used}, which is not above it")
            allowed[name] |= allowed[used]
    return allowed


def get_library(path: str) -> str | None:
    """Takes a path from the project's root."""
    if public := re.fullmatch("include/dxilgen/(.*)", path):
        for start, library in ELSEWHERE.items():
            if public[1].startswith(start):
                return library
    found = re.match(r"(?:include/dxilgen/|lib/(?:LLVM/)?)((?:Core/)?\w+)/", path)
    return found[1] if found else None


def resolve(root: Path, path: str, name: str) -> str | None:
    """The file that an include names, if it is a library's."""
    if name.startswith("dxilgen/"):
        return f"include/{name}"
    folders = (path.rpartition("/")[0], "lib/Core", "lib/LLVM")
    return next((f"{folder}/{name}" for folder in folders if (root / folder / name).is_file()), None)


def judge_include(root: Path, path: str, name: str, allowed: dict[str, set[str]]) -> str | None:
    library = get_library(path)
    if "../" in name:
        return "an include may not go up; name it from lib/Core/ or lib/LLVM/"
    if library and library.startswith("Core/") and re.match(r"llvm(-c)?/", name):
        return "the core may include nothing of LLVM's"
    header = resolve(root, path, name)
    owner = get_library(header) if header else None
    if not header or not owner or name in PLAIN_HEADERS:
        return None
    if path.startswith("include/") and not header.startswith("include/"):
        return "a public header may include only public ones"
    if library and owner not in allowed[library]:
        return f"{library} may not include {owner}"
    if owner != library and header.startswith("lib/") and "/Interface/" not in header and not path.startswith("test/"):
        return f"{name} is private to {owner}; only its Interface folder is for others"
    return None


def find_faults(root: Path, path: str, allowed: dict[str, set[str]]) -> Iterator[tuple[int, str]]:
    if (library := get_library(path)) and library not in allowed:
        yield 1, f"the library {library} is not in docs/contributing/architecture.md"
        return
    for number, line in enumerate((root / path).read_text(encoding="utf-8").splitlines(), 1):
        if METADATA.search(line) and not path.startswith(("test/", *METADATA_READERS)):
            yield number, "only the core, the bridge and the tools touch DXIL's metadata"
        if (include := INCLUDE.match(line)) and (cause := judge_include(root, path, include[2], allowed)):
            yield number, cause


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, nargs="?", default=Path(__file__).resolve().parent.parent)
    root = parser.parse_args().root
    allowed = read_table((root / "docs/contributing/architecture.md").read_text(encoding="utf-8"))
    files = (file for top in ("include", "lib", "utils", "test") for file in sorted((root / top).rglob("*")))
    paths = (file.relative_to(root).as_posix() for file in files if file.suffix in (".h", ".cpp"))
    faults = [
        f"{path}:{number}: error: {cause}" for path in paths for number, cause in find_faults(root, path, allowed)
    ]
    if faults:
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()
