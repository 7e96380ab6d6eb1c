"""Modules whose code or resources break a rule, as pairs of the rule and the text. The rule "" marks a valid one."""

from shaders import NATIVE_FLAGS, ints, op, plain, shader, srv, uav

U = "undef"
RAW_FLAG = 16
ID = op("ThreadId", 0, to="id")
SHARED = "@g = addrspace(3) global [4 x i32] undef\n"
FIRST = "i32 addrspace(3)* getelementptr ([4 x i32], [4 x i32] addrspace(3)* @g, i32 0, i32 0)"
HELPER = "define internal void @helper() {{\n{}\nret void\n}}\n"
GRID = "{[2 x [3 x float]]}"


def cs(body="", **more):
    return shader("cs", body, **more)


def handle(name, cls, index=0):
    return op("CreateHandle", cls, 0, index, "false", to=name)


def texture(body, kind=2, mode=0, tags=None, **more):
    """%t is an SRV and %s a sampler."""
    return shader("ps", handle("t", 0) + handle("s", 3) + body, srvs=[srv(kind, tags)], samplers=[plain(mode)], **more)


def view(body, kind=11, flags=0, **record):
    """%u is a UAV."""
    return cs(ID + handle("u", 1) + body, uavs=[uav(kind, **record)], flags=flags)


def from_heap(properties, body):
    """%u is annotated with this first word."""
    made = op("CreateHandleFromHeap", 0, "false", "false", to="h")
    return cs(
        made + op("AnnotateHandle", "%h", f"{{ i32 {properties}, i32 0 }}", to="u") + body, model=6, flags=1 << 30
    )


def constants(body):
    return cs(handle("c", 2) + body, cbuffers=[plain(16)])


def annotated(fields, size=16, struct="Two"):
    """A constant buffer whose two members have these offsets."""
    members = ", ".join(f'!{{i32 6, !"m{n}", i32 3, i32 {offset}, i32 7, i32 9}}' for n, offset in enumerate(fields))
    notes = f"!dx.typeAnnotations = !{{!20}}\n!20 = !{{i32 0, %struct.{struct} undef, !{{i32 {size}, {members}}}}}"
    symbol = f"@cb = external constant %struct.{struct}\n"
    load = f"%v = load %struct.{struct}, %struct.{struct}* @cb"
    return shader("raygen", load, cbuffers=[plain(size, symbol=f"%struct.{struct}* @cb")], extra=symbol + notes)


def nested(offset):
    """A constant buffer holds a struct whose second member has this offset."""
    members = ", ".join(f'!{{i32 6, !"m", i32 3, i32 {at}, i32 7, i32 9}}' for at in (0, offset))
    outer = '%struct.Outer undef, !{i32 8, !{i32 6, !"inner", i32 3, i32 0}}'
    notes = f"!dx.typeAnnotations = !{{!20}}\n!20 = !{{i32 0, %struct.Two undef, !{{i32 8, {members}}}, {outer}}}"
    return cs(cbuffers=[plain(64, symbol="%struct.Outer* undef")], model=0, validator=4, extra=notes)


def hinted(hints, on="br label %next", kind="dx.controlflow.hints"):
    node = f'!20 = distinct !{{!20, !"dx.controlflow.hints", {hints}}}'
    return cs(f"{on}, !{kind} !20\n" + ("next:" if on.startswith("br") else ""), extra=node)


def matrices(body, *shapes):
    """Each shape is a component type, rows, columns, a use and a scope."""
    names = ["C{}M{}N{}U{}S{}".format(*shape) for shape in shapes]
    kinds = [f"%dx.types.LinAlgMatrix{name}" for name in names]
    text = f"%m = call {kinds[0]} @dx.op.linAlgFillMatrix.m{names[0]}.i32(i32 -2147483636, i32 1)\n"
    if len(shapes) > 1:
        callee = f"@dx.op.linAlgCopyConvertMatrix.m{names[1]}.m{names[0]}"
        text += f"%n = call {kinds[1]} {callee}(i32 -2147483635, {kinds[0]} %m, i1 false)\n"
    notes = "".join(f"!{20 + n} = !{{{kinds[n]} undef, {ints(*shape)[2:]}\n" for n, shape in enumerate(shapes))
    notes += f"!dx.targetTypes = !{{{', '.join(f'!{20 + n}' for n in range(len(shapes)))}}}"
    types = "".join(f"{kind} = type {{ i8* }}\n" for kind in dict.fromkeys(kinds))
    return cs(text + body, model=10, extra=notes).replace("define", types + "define", 1)


def hit(body):
    return shader("raygen", op("HitObject_MakeNop", to="h") + body, model=9)


def sample(*operands, name="Sample"):
    return op(name, "%t", "%s", *operands, to="r")


def store(*values, mask, second=U):
    return op("BufferStore", "%u", 0, second, *values, *[U] * (4 - len(values)), mask)


XY = ("0.0", "0.0", U, U)
INFINITY = "0x7FF0000000000000"
STRIDE = ints(1, 4)
BIND = op("CreateHandleFromBinding", "{ i32 0, i32 0, i32 0, i8 1 }", 0, "false", to="b")
RAY = [0] * 5 + ["0.0"] * 8
CASES = [
    ("", cs(ID)),
    ("", texture(sample(*XY, 7, -8))),
    ("", view(store("1.0", mask=1), flags=RAW_FLAG)),
    ("", view(store("1.0", "2.0", mask=3, second=0), 12, RAW_FLAG, tags=STRIDE)),
    ("", constants(op("CBufferLoadLegacy", "%c", 0, to="r"))),
    ("", annotated([0, 4])),
    ("", hinted("i32 1")),
    ("", hit(op("HitObject_WorldRayOrigin", "%h", 2, to="r"))),
    ("", cs(f"store i32 1, {FIRST}\n" + op("Barrier", 9), extra=SHARED)),
    (
        "",
        cs(
            "%p = alloca i32\nstore i32 1, i32* %p, !tbaa !20",
            extra='!20 = !{!21, !21, i64 1}\n!21 = !{!"int", !22, i64 1}\n!22 = !{!"Simple C/C++ TBAA"}',
        ),
    ),
    ("", cs(op("Asin", "2.0", to="r") + op("Log", "-1.0", to="s"))),
    # Operations.
    ("Instr.OpConst", cs(ID + op("Barrier", "%id"))),
    ("Instr.OpConst", cs(ID + op("Sin", "0.0", opcode="%id", to="r"))),
    ("Instr.IllegalDXILOpCode", cs(op("Sin", "0.0", opcode=9999, to="r"))),
    ("Instr.OpCodeReserved", cs(op("Sin", "0.0", opcode=226, to="r"))),
    ("Instr.ExpDXILOpCodeRequiresExpSM", cs(op("ExperimentalNop"), model=9)),
    ("Instr.IllegalDXILOpFunction", cs(op("Sin", "0.0", opcode=35, to="r"))),
    ("Instr.CallOload", cs("%r = call float @dx.op.unary.f32(i32 13, float 0.0, float 0.0)")),
    ("Instr.Oload", cs(op("Sin", "0.0", overload="f64", to="r"))),
    ("Sm.IsSpecialFloat", cs("%r = call i1 @dx.op.isSpecialFloat.f16(i32 8, half 0xH0000)")),
    (
        "Sm.64bitRawBufferLoadStore",
        cs(handle("u", 1) + op("RawBufferLoad", "%u", 0, U, 1, 8, overload="i64", to="r"), uavs=[uav(11)], model=2),
    ),
    ("Sm.Opcode", shader("ps", ID)),
    ("Sm.Opcode", cs(op("IsHelperLane", to="r"))),
    ("Instr.NoIndefiniteAsin", cs(op("Asin", INFINITY, to="r"))),
    ("Instr.NoIndefiniteAcos", cs(op("Acos", INFINITY, to="r"))),
    ("Instr.NoIndefiniteLog", cs(op("Log", INFINITY, to="r"))),
    ("Instr.NoIndefiniteDsxy", shader("ps", op("DerivFineX", INFINITY, to="r"))),
    ("Instr.CheckAccessFullyMapped", cs(op("CheckAccessFullyMapped", 1, to="r"))),
    ("Strict.Operand", cs(op("AllocateRayQuery", to="r"), flags=1 << 25)),
    ("Decl.AllocateRayQueryFlagsAreConst", cs(ID + op("AllocateRayQuery", "%id", to="r"))),
    ("Decl.AllocateRayQuery2FlagsAreConst", cs(ID + op("AllocateRayQuery2", 0, "%id", to="r"), model=9)),
    ("Decl.AllowOpacityMicromapsExpectedGivenForceOMM2State", cs(op("AllocateRayQuery2", 1024, 0, to="r"), model=9)),
    ("Instr.UndefHitObject", hit(op("HitObject_IsHit", to="r"))),
    ("Instr.OperandRange", hit(op("HitObject_WorldRayOrigin", "%h", 3, to="r"))),
    ("Instr.ParamMultiple", hit(op("HitObject_LoadLocalRootTableConstant", "%h", 6, to="r"))),
    ("Instr.MayReorderThreadUndefCoherenceHintParam", hit(op("MaybeReorderThread", "%h", U, 1))),
    ("Instr.NoReadingUninitialized", hit(op("HitObject_MakeMiss", to="r"))),
    ("Instr.LinAlgIllegalKDim", matrices("", (9, 4, 3, 0, 1))),
    ("Instr.LinAlgIllegalComponentType", matrices("", (0, 4, 4, 0, 1))),
    ("Instr.LinAlgMatrixScopeNotAllowed", matrices("", (9, 4, 4, 0, 0), (8, 4, 4, 0, 0))),
    ("Instr.LinAlgMatrixScopeMismatch", matrices("", (9, 4, 4, 0, 1), (9, 4, 4, 0, 2))),
    ("Instr.LinAlgMatrixDimMismatch", matrices("", (9, 4, 4, 0, 1), (9, 8, 4, 0, 1))),
    # Barriers.
    ("Instr.BarrierModeUselessUGroup", cs(op("Barrier", 6))),
    ("Instr.BarrierModeNoMemory", cs(op("Barrier", 1))),
    ("Instr.BarrierModeForNonCS", shader("ps", op("Barrier", 9))),
    ("Instr.BarrierFlagInvalid", cs(op("BarrierByMemoryType", 16, 1), model=8)),
    ("Instr.BarrierNonConstantFlagArgument", cs(ID + op("BarrierByMemoryType", "%id", 1), model=8)),
    ("Instr.BarrierRequiresNode", cs(op("BarrierByMemoryType", 4, 2), model=8)),
    # Handles.
    ("Instr.OpConstRange", cs(handle("u", 1, 1), uavs=[uav(10)])),
    ("Instr.OpConstRange", cs(BIND.replace("}, i32 0", "}, i32 1"), model=6, uavs=[uav(10)])),
    ("Instr.HandleNotFromCreateHandle", cs(BIND + op("BufferLoad", "%b", 0, to="r"), model=6, uavs=[uav(10)])),
    (
        "Instr.ResourceMapToSingleEntry",
        view("%v = select i1 true, %dx.types.Handle %u, %dx.types.Handle %u\n" + op("BufferLoad", "%v", 0, to="r")),
    ),
    ("Instr.NoReadingUninitialized", cs(op("BufferLoad", U, 0, to="r"))),
    (
        "Instr.ReorderCoherentRequiresSM69",
        cs(
            BIND + op("AnnotateHandle", "%b", "{ i32 69643, i32 0 }", to="u") + op("BufferLoad", "%u", 0, to="r"),
            model=8,
            uavs=[uav(11)],
            flags=RAW_FLAG,
        ),
    ),
    (
        "Instr.ResourceUser",
        shader(
            "raygen",
            "%c = icmp eq %struct.R* @t, null",
            srvs=[srv(2, symbol="%struct.R* @t")],
            extra="@t = external constant %struct.R",
        ),
    ),
    # Textures.
    ("Instr.ResourceCoordinateMiss", texture(sample("0.0"))),
    ("Instr.ResourceCoordinateTooMany", texture(sample("0.0", "0.0", "0.0"))),
    ("Instr.ResourceOffsetMiss", texture(sample(*XY, 0))),
    ("Instr.ResourceOffsetTooMany", texture(sample(*XY, 0, 0, 0))),
    ("Instr.TextureOffset", texture(sample(*XY, 8, 0))),
    ("Instr.ImmBiasForSampleB", texture(sample(*XY, U, U, U, "16.0", name="SampleBias"))),
    ("Instr.SampleCompType", texture(sample(*XY), tags=ints(0, 4))),
    ("Instr.SamplerModeForSample", texture(sample(*XY), mode=1)),
    ("Instr.SamplerModeForSampleC", texture(sample(*XY, name="SampleCmp"))),
    ("Instr.SamplerModeForLOD", texture(sample("0.0", "0.0", U, "true", name="CalculateLOD"), mode=1)),
    ("Instr.ResourceKindForSample", texture(sample(*XY), 3)),
    ("Instr.ResourceKindForSampleC", texture(sample("0.0", "0.0", "0.0", name="SampleCmp"), 4, 1)),
    ("Instr.ResourceKindForGather", texture(sample("0.0", name="TextureGather"), 1)),
    ("Instr.ResourceKindForCalcLOD", texture(sample("0.0", "0.0", U, "true", name="CalculateLOD"), 3)),
    ("Instr.ResourceKindForTextureLoad", texture(op("TextureLoad", "%t", 0, 0, to="r"), 10)),
    ("Instr.ResourceKindForBufferLoadStore", texture(op("BufferLoad", "%t", 0, to="r"))),
    ("Instr.ResourceKindForGetDim", texture(op("GetDimensions", "%s", to="r"))),
    ("Instr.ResourceClassForLoad", texture(op("BufferLoad", "%s", 0, to="r"))),
    (
        "Instr.ResourceClassForSamplerGather",
        shader("ps", handle("t", 1) + handle("s", 3) + sample(*XY), uavs=[uav(2)], samplers=[plain(0)]),
    ),
    ("Instr.ResourceClassForUAVStore", texture(op("BufferStore", "%t", 0, U, *["0.0"] * 4, 15), 10)),
    ("Instr.AtomicIntrinNonUAV", texture(op("AtomicBinOp", "%t", 0, 0, U, U, 1, to="r"), 10)),
    ("Instr.BufferUpdateCounterOnUAV", texture(op("BufferUpdateCounter", "%t", 1, to="r"), 12, tags=STRIDE)),
    ("Strict.Operand", view(op("CBufferLoadLegacy", "%u", "%id", to="r"), flags=RAW_FLAG)),
    ("Strict.Operand", from_heap(4096 + 76, op("AtomicBinOp", "%u", 0, 0, U, U, 1, to="r", overload="i32"))),
    ("Instr.CBufferClassForCBufferHandle", texture(op("CBufferLoadLegacy", "%t", 0, to="r"))),
    ("Instr.SampleIndexForLoad2DMS", texture(op("TextureLoad", "%t", U, 0, 0, to="r"), 3)),
    (
        "Instr.UndefResultForGetDimension",
        texture(op("GetDimensions", "%t", 0, to="r") + "%z = extractvalue %dx.types.Dimensions %r, 2"),
    ),
    ("Instr.DxilStructUser", cs("%p = alloca %dx.types.Dimensions")),
    (
        "Instr.ResourceKindForTraceRay",
        shader(
            "raygen",
            BIND
            + op("AnnotateHandle", "%b", "{ i32 4107, i32 0 }", to="u")
            + "%p = alloca %struct.R\n"
            + op("HitObject_TraceRay", "%u", *RAY, "%p", overload="struct.R*", to="h"),
            model=9,
            uavs=[uav(11)],
        ),
    ),
    # Buffers.
    ("Instr.OffsetOnUAVLoad", view(op("TextureLoad", "%u", U, 0, 0, U, 1, 1, to="r"), 2)),
    ("Instr.MipOnUAVLoad", view(op("TextureLoad", "%u", 0, 0, 0, to="r"), 2)),
    ("Instr.ResourceKindForTextureStore", view(op("TextureStore", "%u", 0, U, U, *["0.0"] * 4, 15), 10)),
    ("Instr.WriteMaskForTypedUAVStore", view(store("1.0", mask=1), 10)),
    ("Instr.WriteMaskGapForUAV", view(store("1.0", U, "1.0", mask=5))),
    ("Instr.WriteMaskMatchValueForUAVStore", view(store("1.0", "1.0", mask=1))),
    ("Instr.UndefinedValueForUAVStore", view(store("1.0", mask=3))),
    ("Instr.CoordinateCountForRawTypedBuf", view(store("1.0", mask=1, second=0))),
    ("Instr.CoordinateCountForStructBuf", view(store("1.0", mask=1), 12, tags=STRIDE)),
    ("Instr.ConstAlignForRawBuf", view(op("RawBufferLoad", "%u", 0, U, 1, "%id", to="r"))),
    ("Instr.MipLevelForGetDimension", view(op("GetDimensions", "%u", 0, to="r"))),
    ("Instr.BufferUpdateCounterOnResHasCounter", view(op("BufferUpdateCounter", "%u", 1, to="r"), 12, tags=STRIDE)),
    (
        "Instr.OnlyOneAllocConsume",
        view(
            op("BufferUpdateCounter", "%u", 1, to="r") + op("BufferUpdateCounter", "%u", -1, to="q"),
            12,
            tags=STRIDE,
            counter=1,
        ),
    ),
    ("Instr.CBufferOutOfBound", constants(op("CBufferLoadLegacy", "%c", 1, to="r"))),
    # The records of resources.
    ("Meta.DenseResIDs", cs(srvs=[srv(2)]).replace("!{i32 0, %struct", "!{i32 1, %struct")),
    ("Sm.InvalidResourceKind", cs(srvs=[srv(0)])),
    ("Sm.InvalidResourceCompType", cs(srvs=[srv(2, ints(0, 1))])),
    ("Sm.InvalidSamplerFeedbackType", cs(uavs=[uav(17, ints(2, 2))])),
    ("Sm.InvalidTextureKindOnUAV", cs(uavs=[uav(5)])),
    ("Sm.SampleCountOnlyOn2DMS", cs(srvs=[srv(2, samples=4)])),
    ("Sm.CounterOnlyOnStructBuf", cs(uavs=[uav(11, counter=1)])),
    ("Sm.ROVOnlyInPS", cs(uavs=[uav(2, ordered=1)])),
    ("Sm.ResourceRangeOverlap", cs(srvs=[srv(2, symbol="[2 x %struct.R]* undef", size=2), srv(2, register=1)])),
    ("Meta.CoherenceNotOnAppendConsume", cs(uavs=[uav(12, STRIDE, coherent=1, counter=1)])),
    ("Meta.StructBufAlignment", cs(srvs=[srv(12, ints(1, 6))])),
    ("Meta.StructBufAlignmentOutOfBound", cs(srvs=[srv(12, ints(1, 2052))])),
    ("Meta.TextureType", cs(srvs=[srv(10, ints(0, 10), symbol="%struct.Wide* undef")])),
    ("Meta.ValidSamplerMode", cs(samplers=[plain(3)])),
    ("Meta.WellFormed", cs(srvs=[srv(2, ints(0, 9, 77, 0))])),
    ("Sm.CBufferTemplateTypeMustBeStruct", cs(cbuffers=[plain(16, symbol="[4 x float]* undef")])),
    ("Sm.CBufferSize", annotated([0, 4], 65552)),
    ("Sm.CBufferOffsetOverlap", annotated([0, 2])),
    ("Sm.CBufferElementOverflow", annotated([0, 16])),
    ("", nested(4)),
    ("Sm.CBufferOffsetOverlap", nested(2)),
    ("Sm.CBufferElementOverflow", nested(64)),
    ("Meta.TextureType", cs(srvs=[srv(2, symbol="%struct.Huge* undef")])),
    ("Sm.CBufferArrayOffsetAlignment", annotated([0, 4], 48, "Array")),
    # Instructions and types.
    ("Bitcode.Valid", cs("%a = add i32 %b, 1\n%b = add i32 1, 1")),
    ("Instr.Allowed", cs("unreachable\nnext:")),
    ("Instr.NoReadingUninitialized", cs("%a = add i32 undef, 1")),
    ("Instr.NoIDivByZero", cs(ID + "%a = sdiv i32 %id, 0")),
    ("Instr.NoUDivByZero", cs(ID + "%a = udiv i32 %id, 0")),
    ("Instr.InBoundsAccess", cs("%p = alloca [4 x i32]\n%q = getelementptr [4 x i32], [4 x i32]* %p, i32 0, i32 4")),
    ("Instr.InBoundsAccess", cs("%p = alloca float\n%q = getelementptr float, float* %p, i32 1")),
    (
        "",
        cs(
            "%a = load i32, i32* getelementptr ([0 x i32], [0 x i32]* @g, i32 0, i32 5)",
            extra="@g = internal global [0 x i32] undef",
        ),
    ),
    ("", cs("%p = alloca {[2 x [3 x float]]}")),
    ("Types.NoMultiDim", cs(f"%p = alloca {GRID}\n%q = getelementptr {GRID}, {GRID}* %p, i32 0, i32 0")),
    ("Types.I8", cs("%p = alloca i32\n%b = bitcast i32* %p to i8*\n%q = getelementptr i8, i8* %b, i32 2")),
    ("Instr.PtrBitCast", cs("%p = alloca [2 x i32]\n%q = bitcast [2 x i32]* %p to float*\nstore float 1.0, float* %q")),
    ("", cs("%p = alloca i32\n%q = bitcast i32* %p to float*\nstore float 1.0, float* %q")),
    ("Instr.ExtractValue", cs("%a = extractvalue %struct.R zeroinitializer, 0")),
    (
        "Instr.StructBitCast",
        cs("%p = alloca %struct.Two\n%q = bitcast %struct.Two* %p to i64*\nstore i64 1, i64* %q", flags=1 << 20),
    ),
    ("Instr.MinPrecisonBitCast", cs("%a = bitcast half 0xH0000 to i16")),
    (
        "Instr.MinPrecisionNotPrecise",
        cs("%a = fadd half 0xH0000, 0xH0000, !dx.precise !20", extra="!20 = !{i32 1}", flags=32),
    ),
    ("Instr.NoGenericPtrAddrSpaceCast", cs(f"%p = addrspacecast {FIRST} to i32*", extra=SHARED)),
    (
        "Instr.FailToResloveTGSMPointer",
        cs(f"%p = select i1 true, {FIRST}, {FIRST}\n%q = getelementptr i32, i32 addrspace(3)* %p, i32 1", extra=SHARED),
    ),
    ("Instr.AtomicOpNonGroupsharedOrRecord", cs("%p = alloca i32\n%a = atomicrmw add i32* %p, i32 1 seq_cst")),
    ("Instr.AtomicConst", cs(f"%a = atomicrmw add {FIRST}, i32 1 seq_cst", extra=SHARED.replace("global", "constant"))),
    ("Types.NoVector", cs("%p = alloca <2 x i32>")),
    ("Types.Defined", cs("%p = alloca fp128")),
    ("Types.IntWidth", cs("%a = add i24 1, 1")),
    ("Types.I8", cs("%a = add i8 1, 1", flags=NATIVE_FLAGS)),
    ("Types.NoMultiDim", cs("%p = alloca [2 x [2 x i32]]")),
    ("Types.NoPtrToPtr", cs("%p = alloca i32**")),
    ("Flow.Reducible", cs("br i1 true, label %a, label %b\na:\nbr label %b\nb:\nbr i1 true, label %a, label %c\nc:")),
    ("Flow.DeadLoop", cs("br i1 true, label %a, label %b\na:\nbr label %a\nb:")),
    ("Flow.DeadLoop", cs("br i1 true, label %a, label %c\na:\nbr label %b\nb:\nbr i1 true, label %b, label %a\nc:")),
    ("Flow.NoRecursion", cs("call void @helper()", extra=HELPER.format("call void @helper()"))),
    ("Meta.InvalidControlFlowHint", hinted("i32 9")),
    ("Meta.BranchFlatten", hinted("i32 1, i32 2")),
    ("Meta.ForceCaseOnSwitch", hinted("i32 5")),
    ("Meta.ControlFlowHintNotOnControlFlow", hinted("i32 1", "%a = add i32 1, 1")),
    ("Meta.Used", hinted("i32 1", "%a = add i32 1, 1", "other")),
    (
        "Meta.ValueRange",
        cs("%p = alloca i32\n%q = getelementptr i32, i32* %p, i32 0, !dx.nonuniform !20", extra="!20 = !{i32 2}"),
    ),
    ("Meta.Used", cs().replace("@main()  {", "@main() !other !0 {")),
    ("Strict.Operand", cs(op("ThreadId", 3, to="id"))),
    ("Strict.Attributes", cs(op("Barrier", 9)).replace(") nounwind", ") nounwind readnone")),
    ("Runtime.Unvalidated", cs().replace("!1 = !{i32 1, i32 9}", "!1 = !{i32 0, i32 0}")),
    # Declarations.
    ("Flow.FunctionCall", cs(parameters=["i32"])),
    ("Decl.DxilNsReserved", cs("%p = alloca %dx.own").replace("define", "%dx.own = type { i32 }\ndefine")),
    ("Decl.DxilFnExtern", cs("call void @other()", extra="declare void @other()")),
    ("Decl.UsedExternalFunction", cs(extra="declare void @dx.op.barrier(i32, i32)")),
    ("Decl.FnIsCalled", cs(op("Barrier", 9) + "%c = icmp eq void (i32, i32)* @dx.op.barrier, null")),
    ("Decl.UsedInternal", cs(extra="@g = internal global i32 0")),
    ("Decl.NotUsedExternal", cs("%a = load i32, i32* @g", extra="@g = external global i32")),
    ("Decl.FnAttribute", cs(attributes='"fp32-denorm-mode"="never"')),
    ("Decl.FnFlattenParam", cs(extra=HELPER.format("").replace("()", "(%struct.R*)"))),
    ("Decl.ResourceInFnSig", shader("raygen", extra=HELPER.format("").replace("()", "(%dx.types.Handle*)"))),
    ("Decl.ResourceInFnSig", shader("raygen", extra="define void @f(%struct.SamplerState*) { ret void }")),
]
