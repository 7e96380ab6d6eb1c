#!/usr/bin/env python3
"""Rewrites td/spec/ and generated/, or td/preview/spec/, from a DXC checkout, and reports what changed.

It runs the checkout's utils/hct/hctdb.py, so use a checkout that you trust.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from specsync import hctdb, project, records, report
from specsync.facts import Spec, SyncError


def spell_revision(spec: Spec) -> str:
    return spec.version + (f" ({spec.commit[:12]})" if spec.commit else "")


def print_section(title: str, lines: list[str]) -> None:
    if lines:
        print(f"\n{title} ({len(lines)}):", *lines, sep="\n  ")


def sync(root: Path, which: str, dxc: Path, check: bool, generator: Path | None) -> int:
    if not (root / "td/DXIL.td").is_file():
        raise SyncError(f"{root} is not a dxilgen project: it has no td/DXIL.td")
    old, old_files = project.read_description(root, which)
    new = hctdb.read_spec(dxc)
    sections = report.compare(old, new)
    print(f"DXC {spell_revision(old)} -> {spell_revision(new)}", *report.describe(sections), sep="\n")

    # Another revision with the same facts is no difference.
    new_files = records.write_files(new)
    names = sorted((old_files.keys() | new_files.keys()) - {records.INDEX})
    differing = [f"spec/{name}" for name in names if old_files.get(name) != new_files.get(name)]
    differs = bool(sections or differing)
    if not sections:
        print_section("The same facts, spelt differently", differing)
    if not differs:
        print("No differences.")
        # A copy without a repository must not wipe out the revision.
        if not new.commit:
            new.version, new.commit = old.version, old.commit
    sys.stdout.flush()
    if renumbered := report.find_renumbered(old, new):
        raise SyncError(f"refusing to renumber released operations: {', '.join(renumbered)}")
    if check and not differs:
        return 0

    project.retire_names(root, which, old, new)
    with tempfile.TemporaryDirectory() as scratch:
        trial = project.Trial(root, which, Path(scratch), generator or project.find_generator(root, Path(scratch)))
        print_section("Stale records, skipped with a warning until they are mended", trial.find_stale(new))
        if check:
            return 1
        count = project.replace_files(trial.make_files())
    print(f"\nFiles changed: {count}.")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dxc", type=Path, required=True, metavar="DIR", help="a DXC checkout, v1.7.2308 or later")
    kinds = [project.RELEASE, project.PREVIEW]
    parser.add_argument("--spec", choices=kinds, default=kinds[0], help="the description to change (default: release)")
    parser.add_argument("--check", action="store_true", help="change nothing; exit 1 if there is a difference")
    parser.add_argument("--tblgen", type=Path, metavar="FILE", help="the dxil-tblgen to run (default: build one)")
    parser.add_argument("--root", type=Path, metavar="DIR", help="the project to change (default: this script's)")
    options = parser.parse_args()
    root = (options.root or Path(__file__).resolve().parents[1]).resolve()
    try:
        return sync(root, options.spec, options.dxc, options.check, options.tblgen)
    except (SyncError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
