"""Writes facts as the files of td/spec/, and reads those files back."""

import re
from collections import defaultdict
from pathlib import Path

from .facts import (
    ENUM_PREFIX,
    ROW_CLASSES,
    RULE_CLASS,
    Arguments,
    Dimension,
    Enum,
    Model,
    Operand,
    Operation,
    Spec,
    SyncError,
    spell_opcode,
)

HEADER = "// Written by scripts/sync_spec.py from DXC's sources. Do not edit.\n\n"
INDEX = "Spec.td"
STRING = r'"((?:[^"\\]|\\.)*)"'


def quote(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def unquote(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def spell_operand(operand: Operand) -> str:
    text = operand.type
    if operand.enum:
        text = f"OneOf<{text}, {operand.enum}>"
    if operand.maximum is not None:
        text = f"InRange<{text}, 0, {operand.maximum}>"
    return f"Const<{text}>" if operand.constant else text


def spell_dimension(dimension: Dimension) -> str:
    groups = (("Scalar", dimension.scalars), ("Vector", dimension.vectors))
    parts = [f"{kind}<[{', '.join(types)}]>" for kind, types in groups if types]
    return f"[{', '.join([*parts, *dimension.others])}]"


def spell_list(name: str, opening: str, items: list[str], closing: str) -> str:
    """A `let` that wraps at 100 columns."""
    lines = [f"  let {name} = {opening}{items[0]}"]
    indent = " " * (len(lines[0]) - len(items[0]))
    for item in items[1:]:
        if len(lines[-1]) + len(item) + 4 > 100:
            lines[-1] += ","
            lines.append(indent + item)
        else:
            lines[-1] += ", " + item
    return "\n".join(lines) + closing + ";"


def spell_operation(op: Operation) -> str:
    lines = [f"def {op.name} : Op<{spell_opcode(op.opcode)}, {quote(op.op_class)}> {{"]
    if op.class_name:
        lines.append(f"  let className = {quote(op.class_name)};")
    if op.overloads:
        lines.append(spell_list("overloads", "[", [spell_dimension(each) for each in op.overloads], "]"))
    if op.result != "Void":
        lines.append(f"  let result = {op.result};")
    if op.operands:
        lines.append(spell_list("operands", "(ins ", [f"{spell_operand(o)}:${o.name}" for o in op.operands], ")"))
    if op.memory != "AnyMem":
        lines.append(f"  let memory = {op.memory};")
    lines += [f"  let {flag} = true;" for flag in op.flags]
    if op.stages:
        lines.append(spell_list("stages", "[", list(op.stages), "]"))
    if op.since != (6, 0):
        lines.append(f"  let since = SM<{op.since[0]}, {op.since[1]}>;")
    if op.translated_since:
        lines.append(f"  let translatedSince = SM<{op.translated_since[0]}, {op.translated_since[1]}>;")
    return "\n".join([*lines, "}\n"])


def spell_enum(name: str, enum: Enum) -> str:
    def spell(values: dict[str, int]) -> list[str]:
        return [f"Case<{quote(case)}, {hex(n) if enum.is_flags else n}>" for case, n in values.items()]

    body = "  let isFlags = true;\n" if enum.is_flags else ""
    if enum.markers:
        body += spell_list("markers", "[", spell(enum.markers), "]") + "\n"
    cases = "".join(f"  {case},\n" for case in spell(enum.cases))
    return f"def {name} : Enum<[\n{cases}]>" + (f" {{\n{body}}}\n" if body else ";\n")


def spell_arguments(arguments: Arguments) -> str:
    return ", ".join(quote(each) if isinstance(each, str) else str(each) for each in arguments)


def spell_row(row_class: str, arguments: Arguments) -> str:
    """Only a rule's record has a name, since other records refer to it."""
    name = ENUM_PREFIX + str(arguments[0]).replace(".", "") + " " if row_class == RULE_CLASS else ""
    return f"def {name}: {row_class}<{spell_arguments(arguments)}>;\n"


def block(settings: str, records: list[str]) -> str:
    return f"let {settings} in {{\n\n" + "\n".join(records) + "\n}\n"


def write_files(spec: Spec) -> dict[str, str]:
    """The text of each file of td/spec/."""
    categories = defaultdict(list)
    for op in sorted(spec.operations.values(), key=lambda op: op.opcode):
        categories[op.category].append(spell_operation(op))
    reserved = sorted(spec.reserved.items(), key=lambda slot: slot[1])
    enums = [spell_enum(record, spec.enums[name]) for name, record in sorted(spec.enum_records().items())]
    files = {
        "Enums.td": block("inSpec = true", enums),
        "Reserved.td": "".join(f"def {name} : Reserved<{spell_opcode(opcode)}>;\n" for name, opcode in reserved),
    }
    for row_class, (name, _) in ROW_CLASSES.items():
        rows = (spell_row(row_class, key + rest) for key, rest in spec.facts[row_class].items())
        files[name] = files.get(name, "") + "".join(rows)
    for category, records in sorted(categories.items()):
        # Small letters and a prefix keep the names apart from the files above on any file system.
        name = "-".join(["ops", *re.findall(r"[a-z0-9]+", category.lower())[:6]]) + ".td"
        text = block(f"inSpec = true, category = {quote(category)}", records)
        files[name] = files[name] + "\n" + text if name in files else text

    index = f"def : SpecRevision<{quote(spec.version)}, {quote(spec.commit)}>"
    index += " {\n  let hasStaleRecords = true;\n}\n" if spec.has_stale_records else ";\n"
    index += "".join(f"def {name} : {kind};\n" for name, kind in sorted(spec.retired.items()))
    files[INDEX] = index + "\n" + "".join(f'include "spec/{name}"\n' for name in files)
    return {name: HEADER + text for name, text in files.items()}


def parse_model(text: str) -> Model:
    major, minor = map(int, re.findall(r"\d+", text))
    return major, minor


def parse_operand(text: str, name: str) -> Operand:
    constant = re.fullmatch(r"Const<(.*)>", text)
    text = constant[1] if constant else text
    ranged = re.fullmatch(r"InRange<(.*), 0, (\d+)>", text)
    text = ranged[1] if ranged else text
    enum = re.fullmatch(r"OneOf<(.*), (\w+)>", text)
    text = enum[1] if enum else text
    return Operand(name, text, bool(constant), enum[2] if enum else "", int(ranged[2]) if ranged else None)


def parse_dimension(text: str) -> Dimension:
    groups = {kind: tuple(types.split(", ")) for kind, types in re.findall(r"(\w+)<\[(.*?)\]>", text)}
    return Dimension(groups.get("Scalar", ()), groups.get("Vector", ()), tuple(re.findall("UserStruct|Object", text)))


def parse_operation(op: Operation, body: str) -> Operation:
    fields = dict(re.findall(r"let (\w+) = (.*?);", " ".join(body.split())))
    op.class_name = fields.get("className", "").strip('"')
    if "overloads" in fields:
        op.overloads = tuple(map(parse_dimension, fields["overloads"].split("], [")))
    op.result = fields.get("result", op.result)
    operands = re.findall(r"(?:\(ins|,) (.*?):\$(\w+)", fields.get("operands", ""))
    op.operands = tuple(parse_operand(*operand) for operand in operands)
    op.memory = fields.get("memory", op.memory)
    op.flags = tuple(name for name, value in fields.items() if value == "true")
    op.stages = tuple(re.findall(r"\w+", fields.get("stages", "")))
    op.since = parse_model(fields["since"]) if "since" in fields else op.since
    op.translated_since = parse_model(fields["translatedSince"]) if "translatedSince" in fields else None
    return op


def parse_cases(text: str) -> dict[str, int]:
    return {case: int(n, 0) for case, n in re.findall(r'"(\w+)", (-?\w+)', text)}


def parse_arguments(text: str) -> list[str | int]:
    return [int(n) if n else unquote(word) for word, n in re.findall(rf"{STRING}|(-?\d+)", text)]


def parse_file(text: str, spec: Spec) -> None:
    if revision := re.search(rf"SpecRevision<{STRING}, {STRING}>", text):
        spec.version, spec.commit = map(unquote, revision.groups())
    spec.retired.update(re.findall(r"^def (\w+) : (Retired\w+);", text, re.M))
    spec.reserved.update((name, int(n, 0)) for name, n in re.findall(r"^def (\w+) : Reserved<(\w+)>", text, re.M))
    for name, cases, body in re.findall(r"^def (\w+) : Enum<\[(.*?)\]>(;| \{.*?\})", text, re.M | re.S):
        spec.enums[name.removeprefix(ENUM_PREFIX)] = Enum(parse_cases(cases), "isFlags" in body, parse_cases(body))
    for row_class, row in re.findall(rf"^def (?:\w+ )?: ({'|'.join(ROW_CLASSES)})<(.*)>;", text, re.M):
        spec.add(row_class, *parse_arguments(row))
    sections = re.split(rf"(?m)^let inSpec = true, category = {STRING}", text)
    for category, section in zip(sections[1::2], sections[2::2]):
        for name, opcode, op_class, body in re.findall(
            r'^def (\w+) : Op<(\w+), "(\w+)"> \{(.*?)\}', section, re.M | re.S
        ):
            op = Operation(name, int(opcode, 0), op_class, category=unquote(category))
            spec.operations[name] = parse_operation(op, body)


def read_files(*folders: Path) -> tuple[Spec, dict[str, str]]:
    """The facts of an index and of the files it includes, and each one's text. The first folder with a file wins."""
    paths = {path.name: path for folder in reversed(folders) for path in folder.glob("*.td")}
    spec, files = Spec(), {}
    names = [INDEX] if INDEX in paths else []
    for name in names:
        try:
            files[name] = paths[name].read_text(encoding="utf-8-sig")
            parse_file(files[name], spec)
        except ValueError as error:
            raise SyncError(f"{paths[name]} is not as the importer wrote it ({error}); restore or delete it") from error
        if name == INDEX:
            names += [each for each in re.findall(r'include "spec/(.*)"', files[name]) if each in paths]
    return spec, files
