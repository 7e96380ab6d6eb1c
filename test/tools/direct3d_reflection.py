"""Compare the JSON of `dxil-info reflect` with Direct3D's reflection, as `dxa -dumpreflection` prints it.

The fields correspond as docs/reference/reflection.md says.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from dxc_programs import same

Json = dict[str, Any]
NONE = 0xFFFFFFFF
SIGNATURES = {"InputParameter": "inputs", "OutputParameter": "outputs", "PatchConstantParameter": "patch_constants"}


@dataclass
class Line:
    """A line of the listing, with those that are indented under it. A pair of braces adds no level."""

    text: str
    children: list["Line"] = field(default_factory=list)

    def find(self, start: str) -> Iterator["Line"]:
        """The outermost lines under this one that start so."""
        for child in self.children:
            yield from [child] if child.text.startswith(start) else child.find(start)

    def first(self, start: str) -> "Line":
        return next(self.find(start))

    def number(self, name: str) -> int:
        return int(re.findall(r"\d+", self.first(f"{name}:").text)[0])

    @property
    def name(self) -> str:
        return self.text.partition("Name:")[2].strip()


def parse(lines: list[str]) -> Line:
    open_lines = [(-1, root := Line(""))]
    for text in lines:
        if text.strip() not in ("", "{", "}"):
            indent = len(text) - len(text.lstrip())
            while open_lines[-1][0] >= indent:
                open_lines.pop()
            open_lines[-1][1].children.append(line := Line(text.strip()))
            open_lines.append((indent, line))
    return root


def or_none(number: int | None) -> int:
    return NONE if number is None else number


def their_row(row: Line) -> tuple[object, ...]:
    semantic, _, index = row.name.partition(" SemanticIndex: ")
    return semantic.upper(), int(index), *map(row.number, ("Stream", "Register", "Mask", "ReadWriteMask"))


def our_rows(elements: list[Json], is_input: bool) -> Iterator[tuple[object, ...]]:
    for element in elements:
        first, column = element["register"], element["column"] or 0
        mask, used = (1 << element["columns"]) - 1 << column, element["used_mask"] << column
        for row, index in enumerate(element["indices"]):
            register = NONE if first is None else first + row
            yield (
                element["semantic"].upper(),
                index,
                element["stream"],
                register,
                mask,
                used if is_input else 15 & ~used,
            )


def compare_signatures(theirs: Line, entry: Json) -> None:
    for heading, key in SIGNATURES.items():
        rows = [their_row(row) for signature in theirs.find(heading + " Elements") for row in signature.children]
        same(f"{key} differ", sorted(rows), sorted(our_rows(entry.get(key, entry.get("primitives")), key == "inputs")))


def their_members(type_: Line, offset: int) -> Iterator[tuple[int, int]]:
    """The offset and the number of elements of a variable, and of each member in it."""
    yield offset, type_.number("Elements")
    if type_.first("Class:").text.endswith("STRUCT"):
        for member in type_.find("ID3D12ShaderReflectionType"):
            yield from their_members(member, offset + member.number("Offset"))


def our_members(variable: Json) -> Iterator[tuple[int, int]]:
    yield variable["offset"], math.prod(variable["dimensions"] or [0])
    for member in variable.get("members", ()):
        yield from our_members(member)


def compare_variables(buffer: Line, resource: Json) -> None:
    theirs, has_rows = list(buffer.find("ID3D12ShaderReflectionVariable")), "padded_size" in resource
    same("sizes differ", [buffer.number("Size")], [resource["padded_size" if has_rows else "stride"]])
    same("the numbers of variables differ", [len(theirs)], [len(resource["variables"])])
    for line, variable in zip(theirs, resource["variables"]):
        if has_rows:
            described = line.children[0].name, line.number("Size"), "USED" in line.first("uFlags:").text
            same("variables differ", [described], [(variable["name"], variable["size"], variable["used"])])
        members = list(their_members(line.first("ID3D12ShaderReflectionType"), line.number("StartOffset")))
        if resource["class"] == "CBV" and resource["count"] != 1 and not variable["dimensions"]:
            members[0] = members[0][0], members[0][1] - 1  # Direct3D gives an array of ConstantBuffer one element.
        same("members differ", members, list(our_members(variable)))


def compare_resources(theirs: Line, resources: list[Json]) -> None:
    bindings = [
        (line.name, *map(line.number, ("uID", "Space", "BindPoint")), line.number("BindCount") or NONE)
        for line in theirs.find("D3D12_SHADER_INPUT_BIND_DESC")
    ]
    ours = [(r["name"], r["id"], r["space"], or_none(r["register"]), or_none(r["count"])) for r in resources]
    same("bindings differ", sorted(bindings), sorted(ours))
    by_name = {resource["name"]: resource for resource in resources}
    for buffer in theirs.find("ID3D12ShaderReflectionConstantBuffer"):
        # Direct3D lists an array of structured buffers under the name of its first.
        compare_variables(buffer, by_name[re.sub(r"(\[0\])+$", "", buffer.children[0].name)])


def compare_reflection(listing: list[str], ours: Json) -> None:
    root = parse(listing)
    for shader in root.find("ID3D12ShaderReflection:"):
        compare_signatures(shader, ours["entry_points"][0])
        compare_resources(shader, ours["resources"])
    functions = {function["name"]: function for function in ours["functions"]}
    for function in root.find("ID3D12FunctionReflection:"):
        name = function.children[0].name.replace("\\01", "\x01")
        if not name.startswith("_GLOBAL__sub_I_"):  # A constructor of global variables is not exported.
            compare_resources(function, [r for r in ours["resources"] if r["name"] in functions[name]["resources"]])
