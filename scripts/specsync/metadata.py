"""Groups the metadata's tags and field positions, which DXC keeps as one run of constants, into enumerations."""

import re

from .clang_ast import Clang, children
from .facts import Enum, Spec, SyncError

HEADER = "include/dxc/DXIL/DxilMetadataHelper.h"

# The first constant of each group, without kDxil; the group's name; and the words that its members start with.
GROUPS = {
    "VersionNumFields": ("VersionField", "Version"),
    "ShaderModelNumFields": ("ShaderModelField", "ShaderModel"),
    "IntermediateOptionsFlags": ("IntermediateOptionsTag", "IntermediateOptions"),
    "DxcBindingTableResourceName": ("BindingTableField", "DxcBindingTable"),
    "EntryPointNumFields": ("EntryPointField", "EntryPoint"),
    "NumSignatureFields": ("SignaturesField", ""),
    "SignatureElementNumFields": ("SignatureElementField", "SignatureElement"),
    "SignatureElementOutputStreamTag": ("SignatureElementTag", "SignatureElement"),
    "NumResourceFields": ("ResourcesField", "Resource"),
    "ResourceBaseNumFields": ("ResourceField", "ResourceBase"),
    "SRVNumFields": ("SRVField", "SRV"),
    "UAVNumFields": ("UAVField", "UAV"),
    "CBufferNumFields": ("CBufferField", "CBuffer"),
    "CBufferIsTBufferTag": ("CBufferTag", "CBuffer"),
    "SamplerNumFields": ("SamplerField", "Sampler"),
    "TypedBufferElementTypeTag": ("ResourceTag", ""),
    "TypeSystemStructTag": ("TypeSystemTag", "TypeSystem"),
    "FieldAnnotationSNormTag": ("FieldAnnotationTag", "FieldAnnotation"),
    "PayloadAnnotationStructTag": ("PayloadAnnotationTag", "PayloadAnnotation"),
    "PayloadFieldAnnotationAccessTag": ("PayloadFieldAnnotationTag", "PayloadFieldAnnotation"),
    "TemplateArgumentsTag": ("StructAnnotationTag", ""),
    "TemplateArgTypeTag": ("TemplateArgTag", "TemplateArg"),
    "TemplateArgValue": ("TemplateArgField", "TemplateArg"),
    "ShaderFlagsTag": ("EntryTag", ""),
    "NodeOutputIDTag": ("NodeIOTag", "Node"),
    "NodeRecordSizeTag": ("NodeRecordTag", "Node"),
    **{f"{stage}StateNumFields": (f"{stage}StateField", f"{stage}State") for stage in ("GS", "DS", "HS", "MS", "AS")},
}


def read_metadata(clang: Clang, spec: Spec) -> None:
    source = clang.include(HEADER)
    helpers = clang.parse(source, "hlsl::DxilMDHelper")
    variables = [variable for helper in helpers for variable in children(helper, "VarDecl")]
    for name in (variable["name"] for variable in variables if "init" not in variable):
        if (name,) not in spec.facts["TextConstant"]:
            raise SyncError(f"{clang.dxc / HEADER}: cannot find the text of {name}")

    group, prefix = None, ""
    numbers = [variable["name"] for variable in variables if "init" in variable]
    for constant, value in clang.evaluate(source, "hlsl::DxilMDHelper", numbers).items():
        words = re.sub(r"^k(Dxil|HL)", "", constant)
        if words in GROUPS:
            name, prefix = GROUPS[words]
            group = spec.enums[name] = Enum({})
        is_count = bool(re.search(r"Num\w*Fields$", words))
        # A second count, or a value that comes again, belongs to a group that has no name yet.
        if group is None or (group.markers if is_count else value in group.cases.values()):
            raise SyncError(f"{clang.dxc / HEADER}: {constant} starts an unknown group of tags or fields")
        if is_count:
            group.markers["NumFields"] = value
        else:
            group.cases[re.sub(r"(Tag|Idx)$", "", words.removeprefix(prefix))] = value
