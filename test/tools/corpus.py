#!/usr/bin/env python3
"""Fill a folder with the containers that DXC makes of 959 of its own test shaders. Those that are there are kept."""

from pathlib import Path

from dxc_programs import judge_all, make_parser, must

LISTED = Path(__file__).resolve().parents[1] / "data/reference/corpus.tsv"


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--source", type=Path, required=True, help="a checkout of DXC v1.9.2607")
    parser.add_argument("--flags", default="", help="more flags for DXC, as in --flags='-Zi -Qembed_debug'")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    arguments = {}
    for line in LISTED.read_text().splitlines():
        path, flags = line.split("\t")
        name = path.removeprefix("tools/clang/test/").replace("/", "_")
        arguments[options.folder / f"{name}.dxil"] = [*flags.split(), *options.flags.split(), options.source / path]

    def compile_one(container: Path) -> None:
        if not container.exists():
            must("dxc failed", options.dxc.dxc, *arguments[container], "-Fo", container)

    raise SystemExit(judge_all(arguments, compile_one))


if __name__ == "__main__":
    main()
