"""Reads enumerations, constants and bit fields from DXC's C++."""

import re
from collections.abc import Iterator

from .clang_ast import Clang, Node, children, descendants, find_text, read_enumerators
from .facts import Enum, Spec, SyncError

FLAGS = re.compile(r"BarrierMode|\w+Flags?|DxilFeatureInfo\d|PayloadAccessQualifier")
# Enumerators that count, bound or mask the others, or stand for no value.
MARKERS = re.compile(
    r"Invalid|Last(Entry|Valid|Plus1|Experimental|Release|_\w+)|Num(Entries|Kinds|Fields|Op\w+)|RecordTableCount"
    r"|\w*Mask(_\d+_\d+)?|(Node|Legacy|Group)Flags"
)


def make_enum(name: str, values: dict[str, int]) -> Enum:
    markers = {case: value for case, value in values.items() if MARKERS.fullmatch(case)}
    cases = {case: value for case, value in values.items() if case not in markers}
    return Enum(cases, bool(FLAGS.fullmatch(name)), markers)


def find_enums(nodes: list[Node], prefix: str = "") -> Iterator[tuple[str, Enum]]:
    """ExperimentalOps::OpCode becomes ExperimentalOpCode."""
    for node in nodes:
        name = node.get("name", "")
        if node["kind"] == "EnumDecl" and name and (values := read_enumerators(node)):
            yield prefix + name, make_enum(name, values)
        elif node["kind"] == "NamespaceDecl":
            inner = name.removesuffix("Ops") if name.endswith("Ops") else ""
            yield from find_enums(node.get("inner", []), inner)


def read_constants(clang: Clang, spec: Spec) -> None:
    source = clang.include("include/dxc/DXIL/DxilConstants.h")
    namespaces = clang.parse(source, "hlsl::DXIL")
    spec.enums.update(find_enums(namespaces))
    integers = []
    for variable in (each for namespace in namespaces for each in children(namespace, "VarDecl") if "init" in each):
        if literal := next(descendants(variable, "FloatingLiteral"), None):
            sign = -1 if any(descendants(variable, "UnaryOperator")) else 1
            spec.add("RealConstant", variable["name"], repr(float(f"{sign * float(literal['value']):.7g}")))
        elif (text := find_text(variable)) is not None:
            spec.add("TextConstant", variable["name"], text)
        else:
            integers.append(variable["name"])
    features = {}
    for name, value in clang.evaluate(source, "hlsl::DXIL", integers).items():
        spec.add("IntegerConstant", name, value)
        if feature := re.fullmatch(r"(?:Shader|Opt)FeatureInfo_(\w+)", name):
            # As DXC does where a name would start with a digit.
            features[re.sub(r"^(?=\d)", "_", feature[1])] = value.bit_length() - 1
    spec.enums["FeatureBit"] = Enum(features)


def read_strings(clang: Clang, spec: Spec, path: str, pattern: str) -> None:
    """A source file needs LLVM's generated code, so it has errors. They do not touch its literals."""
    for variable in clang.parse(clang.include(path), pattern, must_compile=False):
        if variable["kind"] == "VarDecl" and (text := find_text(variable)) is not None:
            spec.add("TextConstant", variable["name"], text)


def read_bit_fields(clang: Clang, path: str, name: str) -> dict[str, int]:
    """The first bit of each field of a struct whose fields are bytes and bit fields."""
    records = clang.parse(clang.include(path), name)
    fields = [field for record in records for field in children(record, "FieldDecl")]
    if not fields:
        raise SyncError(f"{clang.dxc / path}: cannot find the fields of {name}")
    positions, position = {}, 0
    for field in fields:
        width = next(descendants(field, "ConstantExpr"), None)
        if not width and field["type"]["qualType"] != "uint8_t":
            raise SyncError(f"{clang.dxc / path}: cannot tell the width of {name}::{field['name']}")
        if not re.fullmatch(r"m_align\d|Reserved\d", field["name"]):
            positions[re.sub(r"^(?=\d)", "_", re.sub(r"^m_b?", "", field["name"]))] = position
        position += int(width["value"]) if width else 8
    return positions


def read_container(clang: Clang, spec: Spec) -> None:
    folder = "include/dxc/DxilContainer/"
    for header, pattern in (
        ("DxilContainer.h", "hlsl::Dxil"),
        ("DxilPipelineStateValidation.h", "PSV"),
        ("DxilRuntimeReflection.h", "hlsl::RDAT"),
    ):
        spec.enums.update(find_enums(clang.parse(clang.include(folder + header), pattern)))
    for case, code in spec.enums.get("DxilFourCC", Enum({})).cases.items():
        spec.add("TextConstant", case.removeprefix("DFCC_") + "Part", code.to_bytes(4, "little").decode("ascii"))


def read_semantics(clang: Clang, spec: Spec) -> None:
    path = "lib/DXIL/DxilSemantic.cpp"
    tables = clang.parse(clang.include(path), "ms_SemanticTable", must_compile=False)
    rows = [row for table in tables for rows in children(table, "InitListExpr") for row in rows["inner"]]
    if not rows:
        raise SyncError(f"{clang.dxc / path}: cannot find the table of semantics")
    for row in rows:
        if name := find_text(row):
            spec.add("SemanticName", next(descendants(row, "DeclRefExpr"))["referencedDecl"]["name"], name)


def read_headers(clang: Clang, spec: Spec) -> None:
    read_constants(clang, spec)
    read_strings(clang, spec, "lib/DXIL/DxilModule.cpp", "hlsl::DXIL::k")
    read_strings(clang, spec, "lib/DXIL/DxilMetadataHelper.cpp", "hlsl::DxilMDHelper::k")
    for name, header, struct in (
        ("ShaderFlagBit", "DxilShaderFlags.h", "hlsl::ShaderFlags"),
        ("BasicPropertyBit", "DxilResourceProperties.h", "DxilResourceProperties::BasicProps"),
        ("TypedPropertyBit", "DxilResourceProperties.h", "DxilResourceProperties::TypedProps"),
    ):
        spec.enums[name] = Enum(read_bit_fields(clang, "include/dxc/DXIL/" + header, struct))
    read_container(clang, spec)
    read_semantics(clang, spec)
