"""Modules whose signatures, stages or metadata break a rule. They have the form of code_cases.py's."""

from code_cases import FIRST, HELPER, ID, SHARED, U, cs
from shaders import NATIVE_FLAGS, element, ints, op, shader, uav

POSITION = element("SV_Position", 3, mode=4)
NOWHERE = dict(mode=0, columns=1, row=-1, column=-1)
DERIVATIVE = op("DerivFineX", "1.0", to="d")
COUNTS = op("SetMeshOutputCounts", 3, 1)
INDICES = op("EmitIndices", 0, 0, 1, 2)
PAYLOAD = "%struct.R*"
WAVE_FLAG = 1 << 19


def ps(*inputs, body="", **more):
    return shader("ps", body, inputs=inputs, **more)


def target(**more):
    return element("SV_Target", 16, **{"mode": 0, **more})


def barycentrics(**more):
    return element("SV_Barycentrics", 28, **{**NOWHERE, "mode": 2, "columns": 3, **more})


def factors(edges=3, inside=1):
    return [
        element("SV_TessFactor", 25, mode=0, rows=edges, columns=1, column=3),
        element("SV_InsideTessFactor", 26, mode=0, rows=inside, columns=1, row=4),
    ]


def gs(body="", input=3, vertices=3, streams=1, topology=5, instances=1, **more):
    return shader("gs", body, tags=f"i32 1, {ints(input, vertices, streams, topology, instances)}", **more)


def hs(body="", points=(3, 3), domain=2, partition=1, output=3, most="64.0", patch=None, stores=2, **more):
    state = f"!{{void ()* @helper, {ints(*points, domain, partition, output)[2:-1]}, float {most}}}"
    code = "".join(op("StorePatchConstant", n, 0, 0, "1.0") for n in range(stores))
    return shader("hs", body, tags=f"i32 3, {state}", patch=patch or factors(), extra=HELPER.format(code), **more)


def ds(body="", domain=2, points=3, **more):
    return shader("ds", body, tags=f"i32 2, {ints(domain, points)}", **more)


def ms(body="", vertices=3, primitives=1, payload=0, **more):
    state = f"!{{{ints(1, 1, 1)}, {ints(vertices, primitives, 2, payload)[2:]}"
    return shader("ms", body, tags=f"i32 9, {state}", **more)


def amplify(body, payload=4, struct="R"):
    return shader("as", f"%p = alloca %struct.{struct}\n{body}", tags=f"i32 10, !{{{ints(1, 1, 1)}, i32 {payload}}}")


def dispatch(struct="R"):
    return op("DispatchMesh", 1, 1, 1, "%p", overload=f"struct.{struct}*")


def payload(name):
    return op("GetMeshPayload", overload="struct.R*", to=name)


def node(body="", launch=1, inputs=(), **more):
    tags = [f"i32 13, i32 {launch}", 'i32 15, !{!"main", i32 0}', "i32 16, i32 -1"]
    tags += [f"i32 18, {ints(1, 1, 1)}"] if launch == 1 else []
    if inputs:
        tags.append("i32 20, !{" + ", ".join(f"!{{i32 1, i32 {kind}, i32 2, {ints(0, 4)}}}" for kind in inputs) + "}")
    return shader("node", body, tags=tags, threads=(1, 1, 1) if launch == 3 else (4, 1, 1), **more)


def group_wave(name, launch):
    return node(op(name, to="w"), launch, model=10, flags=WAVE_FLAG)


def wave(*sizes, tag=23, model=8):
    return cs(tags=f"i32 {tag}, {ints(*sizes)}", model=model)


def ray(stage, *parameters, size=4, **more):
    tags = [f"i32 6, i32 {size}"] + (["i32 7, i32 4"] if stage == "closesthit" else [])
    return shader(stage, tags=tags, parameters=parameters, **more)


def large(words):
    return dict(body=f"store i32 1, {FIRST}".replace("4 x", f"{words} x"), extra=SHARED.replace("4 x", f"{words} x"))


RECORDS = (
    op("CreateNodeOutputHandle", 0, to="o")
    + op("AllocateNodeOutputRecords", "%o", 1, "true", to="r")
    + op("OutputComplete", "%r")
)
CASES = [
    ("", ps(POSITION, element("A", row=1, columns=2), element("B", row=1, column=2, columns=2), outputs=[target()])),
    ("", ps(element("A", type=10, mode=1, columns=1), element("B", mode=1, column=1, columns=1))),
    ("", gs(op("EmitStream", 0))),
    ("", gs(inputs=[element("SV_PrimitiveID", 10, type=5, **NOWHERE | {"mode": 1})])),
    ("", hs()),
    ("", ds(op("DomainLocation", 2, to="r"))),
    ("", ms(COUNTS + INDICES)),
    ("", amplify(dispatch())),
    ("", node(ID + DERIVATIVE, inputs=[97])),
    ("", group_wave("GetGroupWaveIndex", 2)),
    ("", wave(8, 32, 16)),
    ("", ray("closesthit", PAYLOAD, PAYLOAD)),
    ("", cs(**large(8192))),
    ("Meta.WellFormed", cs(extra="!dx.typeAnnotations = !{!20}\n!20 = !{i32 7}")),
    # Elements.
    ("Meta.SemanticLen", ps(element("A" * 65))),
    ("Meta.SemaKindValid", ps(element("SV_Other", 33))),
    ("Meta.SemaKindMatchesName", ps(element("PLACE", 3, mode=4))),
    ("Meta.NoEntryPropsForEntry", shader("raygen").replace("i32 8, i32 7", "")),
    ("Meta.InterpModeValid", ps(element("A", mode=8))),
    ("Meta.NoSemanticOverlap", ps(element("A"), element("a", row=1))),
    ("Meta.DuplicateSysValue", ps(POSITION, element("SV_Position", 3, mode=4, row=1, index=1))),
    ("Meta.SemanticIndexMax", ps(outputs=[target(index=8, row=8)])),
    ("Meta.SystemValueRows", ps(element("SV_Position", 3, mode=4, rows=2))),
    ("Meta.SemanticShouldBeAllocated", ps(element("A", row=-1, column=-1))),
    ("Meta.SemanticShouldNotBeAllocated", ps(outputs=[element("SV_Depth", 17, mode=0, columns=1)])),
    ("Meta.SemanticCompType", ps(element("SV_Position", 3, mode=4, columns=3))),
    ("Meta.SignatureCompType", ps(element("A", type=0))),
    ("Meta.IntegerInterpMode", ps(element("A", type=4))),
    ("Meta.IntegerInterpMode", ps(element("A", type=17))),
    ("Meta.IntegerInterpMode", ps(element("A", type=18))),
    ("Meta.BarycentricsInterpolation", ps(barycentrics(mode=1))),
    ("Meta.BarycentricsFloat3", ps(barycentrics(columns=2))),
    ("Meta.BarycentricsTwoPerspectives", ps(barycentrics(), barycentrics(index=1))),
    ("Sm.Semantic", ps(target(mode=2))),
    ("Sm.NoInterpMode", shader("vs", inputs=[element("A")])),
    ("Sm.ConstantInterpMode", ms(patch=[element("A")])),
    ("Sm.StreamIndexRange", ps(element("A", tags=ints(0, 1)))),
    ("Sm.PSOutputSemantic", ps(outputs=[element("A", mode=0)])),
    ("Sm.NoPSOutputIdx", ps(outputs=[target(rows=2)])),
    ("Sm.PSTargetIndexMatchesRow", ps(outputs=[target(row=1)])),
    ("Sm.PSTargetCol0", ps(outputs=[target(column=1, columns=1)])),
    (
        "Sm.PSMultipleDepthSemantic",
        ps(outputs=[element("SV_Depth", 17, **NOWHERE), element("SV_DepthLessEqual", 18, **NOWHERE)]),
    ),
    ("Sm.PSConsistentInterp", ps(POSITION, outputs=[element("SV_DepthLessEqual", 18, **NOWHERE)])),
    ("Sm.CSNoSignatures", cs(inputs=[element("A", mode=0)])),
    ("Sm.RayShaderSignatures", shader("raygen", inputs=[element("A", mode=0)])),
    ("Sm.PatchConstantOnlyForHSDS", ps(patch=[element("A", mode=0)])),
    # Packing.
    ("Meta.SignatureOutOfRange", ps(element("A", row=32))),
    ("Meta.SignatureOverlap", ps(element("A"), element("B", column=3, columns=1))),
    ("Meta.InterpModeInOneRow", ps(element("A", columns=1), element("B", mode=1, column=1, columns=1))),
    (
        "Meta.SignatureDataWidth",
        ps(element("A", columns=1), element("B", type=8, column=1, columns=1), flags=NATIVE_FLAGS),
    ),
    (
        "Meta.SignatureDataWidth",
        ps(element("A", mode=1, columns=1), element("B", type=10, mode=1, column=1, columns=1)),
    ),
    (
        "Meta.SignatureIndexConflict",
        ps(
            element("A", mode=1, rows=2, columns=1),
            element("SV_ViewportArrayIndex", 5, type=5, mode=1, column=1, columns=1),
        ),
    ),
    (
        "Meta.SignatureIllegalComponentOrder",
        ps(element("SV_ViewportArrayIndex", 5, type=5, mode=1, columns=1), element("A", mode=1, column=1, columns=1)),
    ),
    ("Meta.ClipCullMaxRows", ps(*[element("SV_ClipDistance", 6, index=n, row=n, columns=1) for n in range(3)])),
    ("Meta.ClipCullMaxComponents", ps(*[element("SV_ClipDistance", 6, index=n, row=n) for n in range(3)])),
    # Accesses.
    ("Instr.OpConstRange", ps(POSITION, body=op("LoadInput", 1, 0, 0, to="r"))),
    ("Instr.OperandRange", ps(POSITION, body=op("LoadInput", 0, 1, 0, to="r"))),
    ("Instr.OperandRange", gs(op("LoadInput", 0, 0, 0, 3, to="r"), inputs=[POSITION])),
    ("Instr.OperandRange", gs(op("EmitStream", 1))),
    ("Sm.Operand", ps(POSITION, body=op("LoadInput", 0, 0, 0, 0, to="r"))),
    ("Instr.CannotPullPosition", ps(POSITION, body=op("EvalCentroid", 0, 0, 0, to="r"))),
    ("Instr.EvalInterpolationMode", ps(element("A", mode=1), body=op("EvalCentroid", 0, 0, 0, to="r"))),
    ("Instr.AttributeAtVertexNoInterpolation", ps(element("A"), body=op("AttributeAtVertex", 0, 0, 0, 0, to="r"))),
    (
        "Instr.SignatureOperationNotInEntry",
        ps(POSITION, body="call void @helper()", extra=HELPER.format(op("LoadInput", 0, 0, 0, U, to="r"))),
    ),
    ("Sm.PSCoverageAndInnerCoverage", ps(body=op("Coverage", to="a") + op("InnerCoverage", to="b"))),
    ("Sm.ViewIDNeedsSlot", ps(element("A", rows=32), body=op("ViewID", to="r"))),
    ("Sm.CompletePosition", shader("vs", op("StoreOutput", 0, 0, 0, "1.0"), outputs=[POSITION])),
    ("Sm.UndefinedOutput", hs(stores=1)),
    ("Sm.OpcodeInInvalidFunction", hs(op("StorePatchConstant", 0, 0, 0, "1.0"))),
    ("Sm.DomainLocationIdxOOB", ds(op("DomainLocation", 2, to="r"), 3)),
    # Geometry and tessellation.
    ("Sm.GSOutputVertexCountRange", gs(vertices=1025)),
    ("Sm.GSInstanceCountRange", gs(instances=0)),
    ("Sm.GSValidInputPrimitive", gs(input=40)),
    ("Sm.GSValidOutputPrimitiveTopology", gs(topology=2)),
    ("Sm.GSTotalOutputVertexDataRange", gs(vertices=257, outputs=[element("A")])),
    ("Sm.MultiStreamMustBePoint", gs(streams=3, outputs=[element("A"), element("B", tags=ints(0, 1))])),
    ("Sm.HSInputControlPointCountRange", hs(points=(33, 3))),
    ("Sm.ZeroHSInputControlPointWithInput", hs(points=(0, 3), inputs=[element("A")])),
    ("Sm.OutputControlPointCountRange", hs(points=(3, 33))),
    ("Sm.ValidDomain", hs(domain=0)),
    ("Meta.TessellatorPartition", hs(partition=0)),
    ("Meta.TessellatorOutputPrimitive", hs(output=0)),
    ("Meta.MaxTessFactor", hs(most="65.0")),
    ("Sm.IsoLineOutputPrimitiveMismatch", hs(domain=1, patch=factors(2)[:1], stores=1)),
    ("Sm.TriOutputPrimitiveMismatch", hs(output=2)),
    ("Sm.TessFactorForDomain", hs(patch=factors()[:1], stores=1)),
    ("Sm.TessFactorSizeMatchDomain", hs(patch=factors(4))),
    ("Sm.InsideTessFactorSizeMatchDomain", hs(patch=factors(3, 2))),
    ("Sm.DSInputControlPointCountRange", ds(points=33)),
    # Meshes.
    ("Sm.MeshShaderMaxVertexCount", ms(vertices=257)),
    ("Sm.MeshShaderMaxPrimitiveCount", ms(primitives=257)),
    ("Sm.MeshShaderPayloadSize", ms(op("GetMeshPayload", overload="struct.Huge*", to="a"), payload=20000)),
    ("Sm.MeshShaderPayloadSizeDeclared", ms(payload("a"))),
    ("Sm.MeshShaderOutputSize", ms(vertices=256, outputs=[element("A", rows=9)])),
    ("Sm.MeshShaderInOutSize", ms(vertices=256, payload=16384, outputs=[element("A", rows=8)])),
    ("Sm.MeshVSigRowCount", ms(outputs=[element("A", rows=33)])),
    ("Sm.MeshPSigRowCount", ms(patch=[element("A", mode=1, rows=33)])),
    ("Sm.MeshTotalSigRowCount", ms(outputs=[element("A", rows=17)], patch=[element("B", mode=1, rows=16)])),
    ("Instr.MultipleSetMeshOutputCounts", ms(COUNTS * 2)),
    ("Instr.MissingSetMeshOutputCounts", ms(INDICES)),
    (
        "Instr.NonDominatingSetMeshOutputCounts",
        ms(f"br i1 true, label %a, label %b\na:\n{COUNTS}br label %b\nb:\n{INDICES}"),
    ),
    ("Instr.MultipleGetMeshPayload", ms(payload("a") + payload("b"), payload=4)),
    ("Instr.NotOnceDispatchMesh", amplify("")),
    ("Instr.NonDominatingDispatchMesh", amplify(f"br i1 true, label %a, label %b\na:\n{dispatch()}br label %b\nb:")),
    ("Sm.AmplificationShaderPayloadSize", amplify(dispatch("Huge"), 20000, "Huge")),
    ("Sm.AmplificationShaderPayloadSizeDeclared", amplify(dispatch(), 0)),
    # Groups and waves.
    ("Sm.ThreadGroupChannelRange", cs(threads=(1, 1, 65))),
    ("Sm.MaxTheadGroup", cs(threads=(64, 32, 1))),
    ("Sm.MaxTGSMSizeOnEntry", cs(**large(8193))),
    ("Sm.ExplicitTGSMSizeOnEntry", cs(**large(5), tags="i32 24, i32 16", model=10)),
    ("Sm.TGSMUnsupported", shader("ps", **large(4))),
    ("Sm.IncompatibleThreadGroupDim", cs(DERIVATIVE, threads=(3, 1, 1), model=6)),
    ("Sm.IncompatibleDerivInComputeShaderModel", cs(DERIVATIVE)),
    ("Sm.IncompatibleStage", shader("raygen", "call void @helper()", extra=HELPER.format(DERIVATIVE))),
    ("Sm.Opcode", shader("raygen", extra=HELPER.format(ID))),
    ("Sm.WaveSizeValue", wave(12, 0, 0)),
    ("Sm.WaveSizeAllZeroWhenUndefined", wave(0, 8, 0)),
    ("Sm.WaveSizeMaxAndPreferredZeroWhenNoRange", wave(8, 0, 8)),
    ("Sm.WaveSizeMaxGreaterThanMin", wave(16, 8, 0)),
    ("Sm.WaveSizePreferredInRange", wave(8, 16, 32)),
    ("Sm.WaveSizeOnComputeOrNode", shader("raygen", tags=f"i32 23, {ints(8, 0, 0)}")),
    ("Sm.WaveSizeNeedsSM66or67", wave(8, tag=11)),
    ("Sm.WaveSizeRangeNeedsSM68Plus", wave(8, 16, 0, model=7)),
    ("Sm.WaveSizeRangeExpectsThreeParams", wave(8, 16, 0, 0)),
    ("Sm.WaveSizeExpectsOneParam", wave(8, 16, tag=11, model=6)),
    ("Sm.WaveSizeTagDuplicate", cs(tags=[f"i32 11, {ints(8)}"] * 2, model=6)),
    ("Sm.WaveSizeNeedsConstantOperands", cs(tags='i32 11, !{!"8"}', model=6)),
    # Nodes and rays.
    ("Decl.MultipleNodeInputs", node(inputs=[97, 97])),
    ("Decl.NodeLaunchInputType", node(inputs=[65])),
    ("Decl.NodeLaunchInputType", node(inputs=[66], launch=3)),
    ("Strict.Metadata", node(inputs=[9])),
    ("Strict.Metadata", node(launch=0)),
    ("Flow.FunctionCall", ray("miss", PAYLOAD).replace("i32 8, i32 11, ", "")),
    ("Meta.WellFormed", shader("raygen", flags=1).replace("i32 0, i64 1", "i32 69, i64 1")),
    ("", ps(outputs=[target(type=18)], body="".join(op("StoreOutput", 0, 0, n, "0.0") for n in range(4)))),
    ("Meta.FlagsUsage", shader("vs", uavs=[uav(10, size=0)], flags=1 << 16)),
    ("Instr.SVConflictingLaunchMode", node(ID, 2)),
    ("Instr.NodeRecordHandleUseAfterComplete", node(RECORDS + "br label %a\na:\n" + op("OutputComplete", "%r"))),
    ("Sm.IncompatibleDerivLaunch", node(DERIVATIVE, 3)),
    ("Sm.IncompatibleRequiresGroup", node("call void @helper()", 3, extra=HELPER.format(op("Barrier", 9)))),
    ("Sm.IncompatibleRequiresGroup", group_wave("GetGroupWaveIndex", 3)),
    ("Sm.IncompatibleRequiresGroup", group_wave("GetGroupWaveCount", 3)),
    ("Meta.ComputeWithNode", cs(tags="i32 13, i32 1", model=8)),
    ("Decl.PayloadStruct", ray("miss", "float*")),
    ("Decl.AttrStruct", ray("closesthit", PAYLOAD, "float*")),
    ("Decl.ParamStruct", ray("callable", "float*")),
    ("Decl.ExtraArgs", ray("miss", PAYLOAD, PAYLOAD)),
    ("Decl.ShaderMissingArg", ray("closesthit", PAYLOAD)),
    ("Decl.ShaderReturnVoid", ray("miss", PAYLOAD, result="i32")),
    ("Sm.RayShaderPayloadSize", ray("miss", PAYLOAD, size=2)),
    # The module.
    ("Meta.Target", cs().replace("dxil-ms-dx", "dxil-pc-dx")),
    ("Meta.Known", cs(extra="!dx.other = !{!0}")),
    ("Meta.Required", shader("ms")),
    ("Meta.EntryFunction", cs().replace("void ()* @main", "null")),
    ("Meta.VersionSupported", cs(validator=77)),
    ("Meta.FlagsUsage", cs(flags=4)),
    ("Meta.FlagsUsage", cs("%a = add i64 1, 1")),
    ("Sm.Name", cs().replace('!"cs"', '!"xs"')),
    ("Sm.DxilVersion", cs().replace("!0 = " + ints(1, 5), "!0 = " + ints(1, 4))),
]
