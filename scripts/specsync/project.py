"""Tries new records on a copy of td/, and then replaces the project's files all together."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from .facts import Spec, SyncError
from .records import INDEX, read_files, write_files

RELEASE, PREVIEW = "release", "preview"
SPEC_FILES = "td/**/spec/*.td"


def find_folders(td: Path, which: str) -> list[Path]:
    """Where a description's files are sought. The preview has only those that differ from the release's."""
    return [td / PREVIEW, td] if which == PREVIEW else [td]


def read_description(root: Path, which: str) -> tuple[Spec, dict[str, str]]:
    return read_files(*(folder / "spec" for folder in find_folders(root / "td", which)))


def find_generator(root: Path, scratch: Path) -> Path:
    """build/'s dxil-tblgen, brought up to date; or else one built in `scratch`."""
    build = root / "build"
    commands = []
    cache = build / "CMakeCache.txt"
    # A build folder that was copied along with the sources still builds the original.
    if not cache.is_file() or f"CMAKE_HOME_DIRECTORY:INTERNAL={root}\n" not in cache.read_text(encoding="utf-8"):
        print("Building dxil-tblgen; --tblgen names one that exists.", file=sys.stderr)
        build = scratch / "build"
        commands.append(["cmake", "-S", str(root), "-B", str(build), "-DDXILGEN_BUILD_TESTS=OFF"])
    commands.append(["cmake", "--build", str(build), "--target", "dxil-tblgen", "-j", str(os.cpu_count() or 1)])
    for command in commands:
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if done.returncode:
            raise SyncError(f"cannot build dxil-tblgen:\n{done.stdout}")
    return build / "bin/dxil-tblgen"


def retire_names(root: Path, which: str, old: Spec, new: Spec) -> None:
    """Keeps defined the dropped names that the project's own records use, so that those still parse."""
    own = {path.name: path for folder in reversed(find_folders(root / "td", which)) for path in folder.glob("*.td")}
    text = "\n".join(path.read_bytes().decode(errors="replace") for path in own.values())
    used = set(re.findall(r"\w+", re.sub(r'"(?:[^"\\]|\\.)*"|//[^\n]*', " ", text)))
    old_enums, new_enums = old.enum_records().values(), new.enum_records().values()
    known = old.retired | dict.fromkeys(old.operations, "RetiredOp") | dict.fromkeys(old_enums, "RetiredEnum")
    defined = {*new.operations, *new_enums, *new.reserved}
    new.retired = {name: kind for name, kind in known.items() if name in used and name not in defined}


class Trial:
    """A copy of td/ in which one description has a new specification."""

    def __init__(self, root: Path, which: str, scratch: Path, generator: Path) -> None:
        self.root = root
        self.which = which
        self.folder = scratch / "trial"
        self.generator = generator.absolute()
        self.specs = {each: read_description(root, each)[1] for each in (RELEASE, PREVIEW)}
        self.has_preview = which == PREVIEW or (root / "td" / PREVIEW / "spec" / INDEX).exists()
        shutil.copytree(root / "td", self.folder / "td")

    def run(self, *options: str) -> subprocess.CompletedProcess[bytes]:
        includes = [f"-I{folder}" for folder in find_folders(Path("td"), self.which)]
        done = subprocess.run([self.generator, *includes, *options, "td/DXIL.td"], cwd=self.folder, capture_output=True)
        if done.returncode:
            raise SyncError(f"dxil-tblgen refuses the new records:\n{done.stderr.decode(errors='replace').rstrip()}")
        return done

    def find_stale(self, spec: Spec) -> list[str]:
        """Lists the project's own records that `spec` makes stale, and notes in it whether there are any."""
        spec.has_stale_records = True
        self.write(spec)
        stale = re.findall(r"(?m)^(.*): warning: stale record(: .*)", self.run().stderr.decode(errors="replace"))
        spec.has_stale_records = bool(stale)
        self.write(spec)
        return [re.sub(r":\d+$", "", place) + problem for place, problem in stale]

    def get_spec_files(self) -> dict[Path, str]:
        """By their paths in the project. Each description keeps its facts when the other changes."""
        files = {Path("td/spec", name): text for name, text in self.specs[RELEASE].items()}
        for name, text in self.specs[PREVIEW].items():
            if self.has_preview and (name == INDEX or text != self.specs[RELEASE].get(name)):
                files[Path("td", PREVIEW, "spec", name)] = text
        return files

    def write(self, spec: Spec) -> None:
        self.specs[self.which] = write_files(spec)
        for path in self.folder.glob(SPEC_FILES):
            path.unlink()
        for path, text in self.get_spec_files().items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_bytes(text.encode())

    def make_files(self) -> dict[Path, bytes | None]:
        """Each file of the project that the import writes; None for one that it deletes."""
        files: dict[Path, bytes | None] = dict.fromkeys(self.root.glob(SPEC_FILES))
        files |= {self.root / path: text.encode() for path, text in self.get_spec_files().items()}
        for line in (self.root / "generated/outputs.txt").read_text(encoding="utf-8-sig").splitlines():
            if self.which == RELEASE and line.strip() and not line.startswith("#"):
                name, *options = line.split()
                files[self.root / "generated" / name] = self.run(*options).stdout
        return files


def replace_files(files: dict[Path, bytes | None]) -> int:
    """Writes every new file beside its place before moving any, so that a full disk changes nothing."""
    changed = {path: data for path, data in files.items() if not path.exists() or path.read_bytes() != data}
    temporary = {path: path.with_name(f".{path.name}.{os.getpid()}.tmp") for path in changed}
    try:
        for path, data in changed.items():
            if data is not None:
                path.parent.mkdir(parents=True, exist_ok=True)
                temporary[path].write_bytes(data)
        for path, data in changed.items():
            if data is None:
                path.unlink()
            else:
                temporary[path].replace(path)
    finally:
        for path in temporary.values():
            path.unlink(missing_ok=True)
    return len(changed)
