#!/usr/bin/env python3
"""Print the Rust form of one of the headers in include/dxilgen/c. A test fails if the crate's copy differs."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SCALARS = {"uint32_t": "u32", "uint64_t": "u64", "int": "std::ffi::c_int", "float": "f32"}
SCALARS |= {"int32_t": "i32", "double": "f64"}
COMMENT = r"/\*(?P<{}>(?:[^*]|\*(?!/))*)\*/"
ABOVE = rf"(?:^ *{COMMENT.format('above')}\n)?"
ITEM = re.compile(ABOVE + r"^(?:enum|typedef struct (?P<name>\w+)) \{(?P<body>.*?)\}[ \w]*;", re.M | re.S)
FIELDS = re.compile(
    ABOVE
    + r"^ +(?:const )?(?:struct )?(?P<type>\w+) (?P<names>[^;]+);"
    + r"(?P<count>\s+size_t num_\w+;)?"
    + rf"(?: +{COMMENT.format('beside')})?",
    re.M,
)
CONSTANT = re.compile(ABOVE + r"^ +DXILGEN_(?P<name>\w+)(?: = (?P<value>[^,\n]+))?", re.M)
ID = re.compile(ABOVE + r"^DXILGEN_ID\((?P<name>\w+)\);", re.M)
FUNCTION = re.compile(
    ABOVE
    + r"^DXILGEN_API\s+(?P<result>\w+)\s+dxilgen_build_(?P<name>\w+)\(\s*dxilgen_builder \*b(?P<parameters>[^)]*)",
    re.M,
)
PARAMETER = re.compile(r",\s+(?:const )?(?P<type>\w+) (?:\*const )?\*?(?P<name>\w+)(?P<count>,\s+size_t num_\w+)?")
# Printing these would not end, since values form cycles.
CYCLIC = ("Value", "Module")


def name_type(name: str) -> str:
    return SCALARS.get(name) or name.removeprefix("dxilgen_").title().replace("_", "")


def document(*comments: str | None, indent: str = "") -> Iterator[str]:
    for comment in filter(None, comments):
        for line in comment.strip().splitlines():
            words = line.strip(" *").replace("DXILGEN_", "").replace("Null", "`None`").replace("null", "`None`")
            yield f"{indent}/// {words}"


def spell_field(base: str, declarator: str, has_count: bool) -> str:
    name = re.sub(r"^.*\*|\[.*", "", declarator)
    own = "Text" if base == "char" else name_type(base)
    if length := re.search(r"\[(\d+)\]", declarator):
        own = f"[{own}; {length[1]}]"
    elif has_count:
        own = f"List<{own}>" if "const" in declarator and base != "char" else f"Array<{own}>"
    elif declarator.startswith("*") and base != "char":
        own = f"Option<Ref<{own}>>"
    return f"    pub {'r#type' if name == 'type' else name}: {own},"


def mirror_structs(header: str, are_given: bool) -> Iterator[str]:
    """Users make the structs that are given to the library, and only read the others."""
    for item in ITEM.finditer(header):
        yield ""
        if not item["name"]:
            for position, case in enumerate(CONSTANT.finditer(item["body"])):
                yield from document(case["above"])
                yield f"pub const {case['name'].removeprefix('BUILD_')}: u32 = {case['value'] or position};"
            continue
        name = name_type(item["name"])
        yield from document(item["above"])
        if are_given:
            yield "#[derive(Clone, Copy, Debug, Default)]"
        else:
            yield from ["#[derive(Debug)]"] * (name not in CYCLIC) + ["#[non_exhaustive]"]
        yield from ("#[repr(C)]", f"pub struct {name} {{")
        for fields in FIELDS.finditer(item["body"]):
            for declarator in fields["names"].split(","):
                yield from document(fields["above"], fields["beside"], indent="    ")
                yield spell_field(fields["type"], declarator.strip(), bool(fields["count"]))
        yield "}"


def pass_parameter(declared: re.Match[str]) -> tuple[str, str, str]:
    """Give a parameter of the method, what the C function has for it, and the arguments."""
    name, own = declared["name"], name_type(declared["type"])
    if declared["type"] == "char" and declared["count"]:
        return (
            f"{name}: &[&str]",
            f"{name}: *const *const c_char, count: usize",
            f"self.texts({name}).pointers.as_ptr(), {name}.len()",
        )
    if declared["type"] == "char":
        return f"{name}: &str", f"{name}: *const c_char", f"self.text({name}).as_ptr()"
    if declared["count"]:
        return f"{name}: &[{own}]", f"{name}: *const {own}, num_{name}: usize", f"{name}.as_ptr(), {name}.len()"
    if declared["type"] == "int":
        return f"{name}: bool", f"{name}: {own}", f"{name}.into()"
    if name == "opcode":
        return f"{name}: OpCode", f"{name}: {own}", f"{name} as u32"
    return f"{name}: {own}", f"{name}: {own}", name


def mirror_functions(header: str) -> Iterator[str]:
    yield ""
    for each in ID.finditer(header):
        yield "id! {"
        yield from document(each["above"], indent="    ")
        yield from (f"    {name_type(each['name'])}", "}")
    yield from ("", "#[allow(clippy::too_many_arguments)]", "impl Builder {")
    for function in FUNCTION.finditer(header):
        parameters = [("&self", "b: *mut RawBuilder", "self.0")]
        parameters += map(pass_parameter, PARAMETER.finditer(function["parameters"]))
        own, of_c, arguments = map(", ".join, zip(*parameters, strict=True))
        name, is_truth = function["name"], function["result"] == "int"
        result = "" if function["result"] == "void" else f" -> {name_type(function['result'])}"
        yield from document(function["above"], indent="    ")
        yield f"    pub fn {name}({own}){' -> bool' if is_truth else result} {{"
        yield f'        extern "C" {{ fn dxilgen_build_{name}({of_c}){result}; }}'
        yield f"        unsafe {{ dxilgen_build_{name}({arguments}){' != 0' * is_truth} }}"
        yield "    }"
    yield "}"


def main() -> None:
    path = Path(sys.argv[1])
    header = path.read_text(encoding="utf-8")
    is_builder = path.stem == "builder"
    print(f"// Generated by scripts/mirror_header.py from {path.name}; do not edit.")
    print("\n".join(mirror_structs(header, is_builder)))
    if is_builder:
        print("\n".join(mirror_functions(header)))


if __name__ == "__main__":
    main()
