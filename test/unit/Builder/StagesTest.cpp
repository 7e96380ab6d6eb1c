// Builds a shader of each stage.

#include "BuilderTest.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::types;
using SV = spec::SemanticKind;

static const Element Position{SV::Position, 0, Float4};

TEST_F(BuilderTest, Vertex) {
  ShaderBuilder S(Context, {{6, 8}, ShaderStage::Vertex});
  auto ID = S.input(SV::VertexID, 0, UInt),
       First = S.input(SV::StartVertexLocation, 0, Int);
  auto Bones = S.input({"BONES", 2, Float4, {}, /*Rows=*/3});
  auto Out = S.output(Position);
  auto &E = S.entry("main");
  E.store(Out, E.load(Bones, nullptr, E.CreateSub(E.load(ID), E.load(First))));
  expectShader(S, {"SV_VertexID 0 U32 0 x x", "BONES 2,3,4 F32 1 xyzw xyzw",
                   "StartVertexLocation()", "Features: ExtendedCommandInfo",
                   "(i32 4, i32 1, i32 %"});
}

TEST_F(BuilderTest, Pixel) {
  ShaderBuilder S(Context, {{6, 2}, ShaderStage::Pixel, /*Native16Bit=*/true});
  auto Covered = S.input(SV::Coverage, 0, UInt),
       Sample = S.input(SV::SampleIndex, 0, UInt);
  auto Front = S.input(SV::IsFrontFace, 0, Bool),
       Tint = S.input("TINT", 0, Half4);
  auto Color = S.output(SV::Target, 1, Half4),
       Mask = S.output(SV::Coverage, 0, UInt);
  auto &E = S.entry("main");
  E.setEarlyDepthStencil();
  E.store(Color, E.CreateSelect(E.load(Front), E.load(Tint), number(E, Half4)));
  E.store(Mask, E.CreateLShr(E.load(Covered), E.load(Sample)));
  expectShader(S,
               {"early_depth_stencil=true", "; Coverage()", "; SampleIndex()",
                "SV_Target 1 F16 1 xyzw xyzw", "Features: NativeLowPrecision"});
}

TEST_F(BuilderTest, Geometry) {
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Geometry});
  auto In = S.input(Position), Primitive = S.input(SV::PrimitiveID, 0, UInt);
  auto Out = S.output(Position),
       Number = S.output({"NUMBER", 0, UInt, {}, 1, /*Stream=*/1});
  auto &E = S.entry("main");
  E.setGeometry(spec::InputPrimitive::Triangle,
                spec::PrimitiveTopology::PointList, 2);
  E.store(Out, E.load(In, E.getInt32(2)));
  E.call(OpCode::EmitStream, E.getInt8(0));
  E.store(Number, E.load(Primitive));
  E.call(OpCode::EmitStream, E.getInt8(1));
  expectShader(S, {"input_primitive=Triangle", "stream_mask=3",
                   "; PrimitiveID()", "NUMBER 0 U32 0 x x 1"});
}

static const Element Edges{SV::TessFactor, 0, Float, {}, 3},
    Inside{SV::InsideTessFactor, 0, Float};

TEST_F(BuilderTest, Hull) {
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Hull});
  auto In = S.input(Position), Own = S.input(SV::OutputControlPointID, 0, UInt);
  auto Out = S.output(Position), Outer = S.patchConstant(Edges),
       Inner = S.patchConstant(Inside);
  auto &E = S.entry("main");
  E.store(Out, E.load(In, E.load(Own)));
  auto &Patch = E.setHull({{},
                           3,
                           3,
                           spec::TessellatorDomain::Tri,
                           spec::TessellatorPartitioning::Integer,
                           spec::TessellatorOutputPrimitive::TriangleCW});
  for (unsigned I = 0; I != 3; ++I)
    Patch.store(
        Outer,
        Patch.CreateExtractElement(Patch.load(Out, Patch.getInt32(I)), 3),
        nullptr, Patch.getInt32(I));
  Patch.store(Inner, number(Patch, Float));
  expectShader(S,
               {"patch_constant_function=main.patch",
                "SV_TessFactor 0,1,2 F32 0 w w", "; LoadOutputControlPoint("});
}

TEST_F(BuilderTest, Domain) {
  ShaderBuilder S(Context, {{6, 0}, ShaderStage::Domain});
  auto In = S.input(Position), Where = S.input(SV::DomainLocation, 0, Float3),
       Out = S.output(Position);
  S.patchConstant(Edges);
  auto Inner = S.patchConstant(Inside);
  auto &E = S.entry("main");
  E.setDomain(spec::TessellatorDomain::Tri, 3);
  E.store(Out, E.CreateFMul(E.load(In, E.getInt32(1)),
                            E.vector({E.load(Where), E.load(Inner)})));
  expectShader(S,
               {"domain=Tri input_control_points=3",
                "domainLocation.f32(i32 105, i8 2)", "; LoadPatchConstant("});
}

TEST_F(BuilderTest, Compute) {
  ShaderBuilder S(Context, {{6, 8}, ShaderStage::Compute});
  auto Group = S.input(SV::GroupID, 0, UInt2);
  auto Out = S.typedBuffer("Out", UInt2, {}, Usage::Writable);
  auto &E = S.entry("main");
  E.setGroupSize(8, 4);
  E.setWaveSize({16, 64, 32});
  E.store(Out, E.getInt32(0), E.load(Group));
  expectShader(
      S, {"group_size=8,4,1 wave_size=(greatest=64 least=16 preferred=32)",
          "groupId.i32(i32 94, i32 1)"});
}

TEST_F(BuilderTest, AmplificationAndMesh) {
  auto *Payload =
      StructType::create(Context,
                         {Type::getInt32Ty(Context),
                          FixedVectorType::get(Type::getFloatTy(Context), 4)},
                         "struct.Payload");
  ShaderBuilder First(Context, {{6, 5}, ShaderStage::Amplification});
  GlobalVariable *Shared = First.groupShared("Shared", Payload);
  auto &A = First.entry("main");
  A.setGroupSize(1);
  A.CreateStore(number(A, Float4), A.CreateStructGEP(Payload, Shared, 1));
  A.call(OpCode::DispatchMesh, {number(A, UInt3), Shared});
  expectShader(First, {"amplification group_size=1,1,1 payload_size=20"});

  ShaderBuilder S(Context, {{6, 5}, ShaderStage::Mesh});
  auto Own = S.input(SV::GroupIndex, 0, UInt), Out = S.output(Position);
  auto Culled = S.primitiveOutput({SV::CullPrimitive, 0, Bool});
  auto &E = S.entry("main");
  E.setGroupSize(3);
  E.setMesh(spec::MeshOutputTopology::Triangle, 3, 1);
  E.call(OpCode::SetMeshOutputCounts, {E.getInt32(3), E.getInt32(1)});
  Value *Given =
      E.call(OpCode::GetMeshPayload, {}, TypedPointerType::get(Payload, 0));
  E.store(Out,
          E.CreateLoad(E.getType(Float4), E.CreateStructGEP(Payload, Given, 1)),
          E.load(Own));
  E.store(Culled, E.getFalse(), E.getInt32(0));
  E.call(OpCode::EmitIndices,
         {E.getInt32(0), E.getInt32(0), E.getInt32(1), E.getInt32(2)});
  expectShader(S, {"max_primitives=1 max_vertices=3 output_topology=Triangle "
                   "payload_size=20",
                   "; StorePrimitiveOutput("});
}

TEST_F(BuilderTest, Library) {
  auto *Data =
      StructType::create(Context, Type::getFloatTy(Context), "struct.Data");
  for (uint8_t Minor : {3, 8}) {
    ShaderBuilder S(Context, {{6, Minor}, ShaderStage::Library});
    auto Scene = S.accelerationStructure("Scene");
    auto Images = S.texture2D("Images", Float, {0, 1, Binding::Unbounded});
    auto &Shoot = S.entry("Shoot", ShaderStage::RayGeneration);
    Shoot.traceRay(Scene, {number(Shoot, Float3, 0), number(Shoot, Float3)},
                   Shoot.CreateAlloca(Data));
    auto &Find = S.entry("Find", ShaderStage::Intersection);
    Value *Found = Find.CreateAlloca(Data);
    Find.CreateStore(number(Find, Float), Found);
    Find.call(OpCode::ReportHit,
              {number(Find, Float), Find.getInt32(0), Found});
    auto &Any = S.entry("Any", ShaderStage::AnyHit, Data, Data);
    Any.CreateStore(Any.CreateLoad(Any.getFloatTy(), Any.attributes()),
                    Any.payload());
    auto &Hit = S.entry("Hit", ShaderStage::ClosestHit, Data, Data);
    Hit.traceRay(Scene, {number(Hit, Float3, 0), number(Hit, Float3)},
                 Hit.payload());
    auto &Miss = S.entry("Miss", ShaderStage::Miss, Data);
    Value *Number = Miss.call(OpCode::DispatchRaysIndex, Miss.getInt8(0));
    Miss.CreateStore(Miss.load(Images.nonUniform(Number), number(Miss, UInt2)),
                     Miss.payload());
    S.entry("Called", ShaderStage::Callable, Data);
    auto &Paint = S.entry("Paint", ShaderStage::Pixel);
    Paint.store(Paint.output(SV::Target, 0, Float4),
                Paint.load(Paint.input(Position)));
    auto &Twice =
        S.function("twice", FunctionType::get(Shoot.getFloatTy(),
                                              Shoot.getFloatTy(), false));
    Twice.CreateRet(Twice.CreateFAdd(Twice.getFunction().getArg(0),
                                     Twice.getFunction().getArg(0)));
    S.subobject({"Local", spec::SubobjectKind::LocalRootSignature},
                {hlsl::rootsig::RootConstants{
                    2, {hlsl::rootsig::RegisterType::BReg, 5}}});
    expectShader(S, {"Hit: closesthit attribute_size=4 payload_size=4",
                     "Called: callable payload_size=4", "Miss 6.3 Images",
                     "twice 6.0", "flags=LocalRootSignature",
                     "constants=2 register=5"});
  }
}

TEST_F(BuilderTest, Node) {
  auto *Record =
      StructType::create(Context, Type::getInt32Ty(Context), "struct.Record");
  ShaderBuilder S(Context, {{6, 8}, ShaderStage::Library});
  auto Out = S.rawBuffer("Out", {}, Usage::Writable);
  auto &E = S.entry("Leaf", ShaderStage::Node);
  NodePort Input{spec::valueOf(spec::NodeIOKind::ThreadNodeInputRecord),
                 NodeRecord{4, 4}};
  NodeState State{spec::NodeLaunchType::Thread, /*IsProgramEntry=*/true};
  State.Inputs = {Input};
  E.setNode(State);
  Value *Plain = E.call(OpCode::CreateNodeInputRecordHandle, E.getInt32(0));
  auto *InfoType = StructType::create(Context, {E.getInt32Ty(), E.getInt32Ty()},
                                      "dx.types.NodeRecordInfo");
  Value *Handle =
      E.call(OpCode::AnnotateNodeRecordHandle,
             {Plain, ConstantStruct::get(InfoType, E.getInt32(Input.Flags),
                                         E.getInt32(4))});
  Value *Given =
      E.call(OpCode::GetNodeRecordPtr, {Handle, E.getInt32(0)},
             TypedPointerType::get(Record, spec::kNodeRecordAddrSpace));
  E.CreateStore(E.CreateLoad(E.getInt32Ty(), Given),
                E.pointer(Out, E.getInt32(8)));
  expectShader(S, {"Leaf: node", "is_program_entry=true launch=Thread",
                   "record_size=4"});
}
