"""Reads the facts of a DXC checkout. Whatever is not understood stops the import."""

import ast
import dataclasses
import json
import re
import runpy
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from .clang_ast import Clang
from .facts import EXPERIMENTAL_TABLE, SCALARS, STAGES, Dimension, Enum, Model, Operand, Operation, Spec, SyncError
from .headers import read_headers
from .metadata import read_metadata

TYPES = {
    "v": "Void",
    "h": "F16",
    "f": "F32",
    "d": "F64",
    **{code: code.upper() for code in "i1 i8 i16 i32 i64 u8 u16 u32 u64".split()},
    "pf32": "PointerTo<F32>",
    "int2": "VectorOf<I32, 2>",
    "res": "Handle",
    "hit_object": "HitObject",
    "nodehandle": "NodeHandle",
    "noderecordhandle": "NodeRecordHandle",
    "dims": "Dimensions",
    "nodeproperty": "NodeInfo",
    "noderecordproperty": "NodeRecordInfo",
    "resbind": "ResBind",
    "resproperty": "ResourceProperties",
    "SamplePos": "SamplePos",
    "splitdouble": "DoubleHalves",
    "fouri32": "FourI32",
    "i32c": "I32Carry",
    "twoi32": "TwoI32",
    "matrixref": "MatrixRef",
    "waveMat": "PointerTo<WaveMatrix>",
    "waveMatProps": "WaveMatrixProperties",
    **dict.fromkeys(["$o", "$udt", "udt", "$obj", "obj"], "T0"),
    **{f"$x{n}": f"T{n}" for n in range(4)},
    **{f"$x_gs{n}": f"PointerTo<T{n}, 3>" for n in range(4)},
    "$gsptr": "PointerTo<T0, 3>",
    "$r": "ResRet<T0>",
    "$cb": "CBufRet<T0>",
    "$elt": "ElementOf<T0>",
    "$o_i1": "SameShape<T0, I1>",
    "$o_i32": "SameShape<T0, I32>",
    "$vec2": "VectorOf<T0, 2>",
    "$vec4": "FourOf<T0>",
    "$vec9": "VectorOf<T0, 9>",
}
SCALAR_CODES = dict(zip("hfd18wil", SCALARS))
OTHER_CODES = {"u": "UserStruct", "o": "Object"}
MEMORY = {"": "AnyMem", "rn": "NoMem", "ro": "ReadMem", "amo": "ArgMem", "nd": "AnyMem", "nr": "AnyMem"}
ATTRIBUTE_FLAGS = {"nd": "noDuplicate", "nr": "noReturn"}
FLAGS = {
    "is_wave": "isWave",
    "is_deriv": "isDerivative",
    "is_gradient": "isGradient",
    "is_feedback": "isFeedback",
    "is_barrier": "isBarrier",
    "is_convergent": "isConvergent",
    "requires_uniform_inputs": "needsUniformInputs",
}
OPERATION_FIELDS = {
    *FLAGS,
    *"name dxil_op dxil_opid dxil_class category ops oload_types fn_attr shader_stages shader_model".split(),
    "shader_model_translated",
    # These hold prose, DXC's own book-keeping, or what other fields imply.
    *"doc remarks llvm_id llvm_name dxil_table is_allowed is_dxil_op is_reserved num_oloads props".split(),
    *"inst_helper_prefix fully_qualified_name_prefix".split(),
}
OPERAND_FIELDS = {"pos", "llvm_type", "name", "doc", "is_const", "enum_name", "max_value"}
PROPERTIES = {"counters"}


def identifier(text: Any) -> str:
    if not isinstance(text, str) or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", text):
        raise SyncError(f"{text!r} is not an identifier")
    return text


def require_known(found: Any, known: Any, what: str) -> None:
    if unknown := sorted(set(found) - set(known)):
        raise SyncError(f"unknown {what} {unknown[0]!r}")


def read_model(value: Any) -> Model:
    if len(value) != 2 or not all(isinstance(part, int) for part in value):
        raise SyncError(f"unknown form of shader model {value!r}")
    return value[0], value[1]


def read_dimension(codes: str) -> Dimension:
    scalars, is_vector, elements = codes.partition("<")
    require_known(scalars, SCALAR_CODES | OTHER_CODES, "overload code")
    require_known(elements, SCALAR_CODES, "vector element code")
    if is_vector and not elements:
        elements = scalars
    return Dimension(
        tuple(name for code, name in SCALAR_CODES.items() if code in scalars),
        tuple(name for code, name in SCALAR_CODES.items() if code in elements),
        tuple(name for code, name in OTHER_CODES.items() if code in scalars),
    )


def read_type(parameter: Any) -> str:
    require_known(vars(parameter), OPERAND_FIELDS, "operand field")
    require_known([parameter.llvm_type], TYPES, "type code")
    return TYPES[parameter.llvm_type]


def read_operand(parameter: Any) -> Operand:
    enum = identifier(parameter.enum_name) if parameter.enum_name else ""
    maximum = None if parameter.max_value is None else int(parameter.max_value)
    return Operand(identifier(parameter.name), read_type(parameter), bool(parameter.is_const), enum, maximum)


def mark_only_overload(op: Operation) -> None:
    """Before 1.9, an operation with one overload spelt that type out. Records must say where the overload is."""
    types = [op.result, *(operand.type for operand in op.operands)]
    only = op.overloads[0].only_scalar() if len(op.overloads) == 1 else None
    signless = [re.sub(r"^U(?=\d)", "I", name) for name in types]
    if only not in signless or any(re.search(r"\bT0\b", name) for name in types):
        return
    place = signless.index(str(only))
    if place == 0:
        op.result = "T0"
    else:
        operands = list(op.operands)
        operands[place - 1] = dataclasses.replace(operands[place - 1], type="T0")
        op.operands = tuple(operands)


def read_operation(inst: Any, class_spellings: dict[str, str]) -> Operation:
    require_known(vars(inst), OPERATION_FIELDS, "field")
    require_known(getattr(inst, "props", ()), PROPERTIES, "property")
    require_known([inst.fn_attr], MEMORY, "attribute")
    require_known(inst.shader_stages, map(str.lower, STAGES), "stage")
    require_known([inst.dxil_opid >> 16], [0, EXPERIMENTAL_TABLE], "opcode table")

    class_name = identifier(inst.dxil_class)
    op_class = identifier(class_spellings.get(class_name, class_name[0].lower() + class_name[1:]))
    flags = [ATTRIBUTE_FLAGS[inst.fn_attr]] if inst.fn_attr in ATTRIBUTE_FLAGS else []
    flags += [flag for name, flag in FLAGS.items() if getattr(inst, name, False)]
    translated = getattr(inst, "shader_model_translated", ())
    result, _opcode, *operands = inst.ops
    op = Operation(
        name=identifier(inst.name),
        opcode=inst.dxil_opid,
        op_class=op_class,
        class_name="" if class_name == op_class[0].upper() + op_class[1:] else class_name,
        category=" ".join(inst.category.split()) or "Other",
        overloads=() if inst.oload_types == "v" else tuple(map(read_dimension, inst.oload_types.split(","))),
        result=read_type(result),
        operands=tuple(map(read_operand, operands)),
        memory=MEMORY[inst.fn_attr],
        flags=tuple(flags),
        stages=tuple(stage for stage in STAGES if stage.lower() in inst.shader_stages),
        since=read_model(inst.shader_model),
        translated_since=read_model(translated) if translated else None,
    )
    if len(op.stages) == len(STAGES):
        op.stages = ()
    mark_only_overload(op)
    return op


def read_class_spellings(helper: Path) -> dict[str, str]:
    """The classes whose function name is not simply their name with a small first letter."""
    text = helper.read_text(encoding="utf-8-sig") if helper.is_file() else ""
    found = re.search(r"lower_exceptions = (\{.*?\})", text, re.S)
    if text and not found:
        raise SyncError(f"{helper}: cannot find lower_exceptions, which gives the names of some functions")
    return dict(ast.literal_eval(found[1])) if found else {}


def read_revision(dxc: Path) -> tuple[str, str]:
    """A release's tag, or else the release that the checkout follows; and the commit, if there is a repository."""

    def git(*arguments: str) -> str:
        if not (dxc / ".git").exists():
            return ""
        try:
            done = subprocess.run(["git", "-C", str(dxc), *arguments], capture_output=True, text=True)
        except OSError:
            return ""
        return done.stdout.strip() if done.returncode == 0 else ""

    version = git("describe", "--tags", "--exact-match", "--match", "v[0-9]*")
    if not version:
        try:
            release = json.loads((dxc / "utils/version/latest-release.json").read_bytes())["version"]
            version = "v{major}.{minor}.{rev} or later".format(**release)
        except (OSError, ValueError, KeyError, TypeError):
            version = "unknown"
    return version, git("rev-parse", "HEAD")


def read_signature_tables(db: Any, spec: Spec) -> None:
    heading, *points = db.sigpoint_table
    if heading != ["SigPoint", "Related", "ShaderKind", "PackingKind", "SignatureKind"]:
        raise SyncError(f"unknown columns {heading!r} in the table of signature points")
    for point, related, stage, packing, signature in points:
        if point != "Invalid":
            require_known([stage], STAGES, "stage")
            spec.add("SignaturePoint", point, related, stage.lower(), packing, signature)
    heading, *semantics = db.interpretation_table
    for semantic, *cells in semantics:
        for point, cell in zip(heading[1:], cells, strict=True):
            if not (found := re.fullmatch(r"(\w+)(?: _(\d)(\d+))?", cell)):
                raise SyncError(f"unknown treatment {cell!r} of {semantic} at {point}")
            if found[1] != "NA":
                # What came before DXIL is in its first model.
                spec.add("SemanticTreatment", semantic, point, found[1], int(found[3]) if found[2] == "6" else 0)


def read_rule_names(db: Any, spec: Spec) -> None:
    for rule in db.val_rules:
        name, length = identifier(rule.enum_name), len(rule.group_name)
        spec.add("ValidationRule", f"{name[:length]}.{name[length:]}")


def read_spec(dxc: Path) -> Spec:
    path = dxc / "utils/hct/hctdb.py"
    if not path.is_file():
        raise SyncError(f"{path} does not exist; --dxc takes the root of a DirectXShaderCompiler checkout")
    try:
        db = runpy.run_path(str(path))["db_dxil"]()
        instructions = db.get_dxil_ops() if hasattr(db, "get_dxil_ops") else db.instr
        instructions = [inst for inst in instructions if inst.dxil_op]
        listed = {enum.name: Enum({case.name: int(case.value) for case in enum.values}) for enum in db.enums}
    except Exception as error:  # It is DXC's program, and may raise anything.
        raise SyncError(f"{path}: cannot load the table: {type(error).__name__}: {error}") from error
    if not instructions:
        raise SyncError(f"{path}: the table has no operations")

    spec = Spec(*read_revision(dxc))
    with tempfile.TemporaryDirectory() as scratch:
        clang = Clang(dxc, Path(scratch))
        read_headers(clang, spec)
        read_metadata(clang, spec)
    try:
        read_signature_tables(db, spec)
        read_rule_names(db, spec)
    except (SyncError, AttributeError, TypeError, ValueError) as error:
        raise SyncError(f"{path}: {error}") from error
    class_spellings = read_class_spellings(path.with_name("hctdb_instrhelp.py"))
    for inst in instructions:
        try:
            if inst.name in spec.operations or inst.name in spec.reserved:
                raise SyncError("the name is used twice")
            if inst.dxil_class == "Reserved":
                spec.reserved[identifier(inst.name)] = inst.dxil_opid
                continue
            spec.operations[inst.name] = op = read_operation(inst, class_spellings)
            for name in (operand.enum for operand in op.operands if operand.enum):
                require_known([name], listed | spec.enums, "enum")
                spec.enums[name] = listed.get(name) or spec.enums[name]
                for case in spec.enums[name].cases:
                    identifier(case)
        except (SyncError, AttributeError, TypeError, ValueError) as error:
            raise SyncError(f"{path}: operation {getattr(inst, 'name', inst.dxil_op)}: {error}") from error
    return spec
