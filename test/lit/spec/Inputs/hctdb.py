"""A small table with the attributes that the importer reads from DXC's. $EDIT holds statements that change it."""

import os
from types import SimpleNamespace as Record


def parameter(code, name="", **rules):
    return Record(**{"llvm_type": code, "name": name, "is_const": False, "enum_name": "", "max_value": None, **rules})


def operation(opcode, name, op_class, overloads, attribute, result, *operands, **more):
    facts = dict(name=name, dxil_op=name, dxil_opid=opcode, dxil_class=op_class, oload_types=overloads)
    facts.update(fn_attr=attribute, category="Basics", shader_stages=(), shader_model=(6, 0), doc="Prose.")
    return Record(ops=[parameter(result), parameter("i32", "opcode"), *operands], **facts | more)


class db_dxil:
    def __init__(self):
        mode = parameter("i8", "mode", is_const=True, enum_name="Mode")
        self.instr = [
            operation(0, "Wobble", "Unary", "hf<", "rn", "$o", parameter("$o", "value")),
            operation(1, "Blend", "Blend", "fi", "ro", "$r", parameter("res", "from"), mode, is_wave=True),
            operation(2, "Lane", "Lane", "i", "rn", "$o", parameter("u32", "axis", max_value=2)),
            operation(3, "Fence", "Fence", "v", "nd", "v", parameter("i32", "how"), shader_stages=("compute", "mesh")),
            operation(4, "Reserved0", "Reserved", "v", "", "v"),
            operation(0x80000000, "Trial", "Trial", "v", "", "i1", shader_model=(6, 10), category='New "ideas"'),
        ]
        self.enums = [Record(name="Mode", values=[Record(name="Soft", value=0), Record(name="Hard", value=1)])]
        self.sigpoint_table = [
            ["SigPoint", "Related", "ShaderKind", "PackingKind", "SignatureKind"],
            ["In", "Invalid", "Vertex", "Tight", "Input"],
        ]
        self.interpretation_table = [["Semantic", "In"], ["Other", "NA"], ["Place", "SV _64"]]
        self.val_rules = [Record(enum_name="InstrFits", group_name="INSTR", doc="Prose.")]
        exec(os.environ.get("EDIT", ""), globals(), {"db": self, **{op.name: op for op in self.instr}})
