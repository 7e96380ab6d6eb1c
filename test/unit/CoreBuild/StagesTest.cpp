// The stages that the examples do not show.

#include "BuildTest.h"

namespace dxilgen::build {

static const Element Position{SemanticKind::Position, 0, Float4};

TEST(Stages, Geometry) {
  Builder B({{6, 0}, ShaderStage::Geometry});
  B.entry("main");
  B.setGeometry(spec::InputPrimitive::Line, spec::PrimitiveTopology::PointList,
                1);
  ElementRef In = B.input(Position);
  B.store(B.output(Position), B.load(In, B.i32(1)));
  B.createEmitStream(B.i32(0));
  expectText(B, {"(i32 4, i32 0, i32 0, i8 3, i32 1)", "(i32 97, i8 0)"});
}

TEST(Stages, HullAndDomain) {
  const Element Factors{SemanticKind::TessFactor, 0, Float, {}, 2};
  constexpr auto Lines = spec::TessellatorDomain::IsoLine;
  Builder H({{6, 0}, ShaderStage::Hull});
  H.entry("main");
  Function Patch = H.setHull({{},
                              2,
                              2,
                              Lines,
                              spec::TessellatorPartitioning::Integer,
                              spec::TessellatorOutputPrimitive::Line});
  ElementRef In = H.input(Position), Out = H.output(Position),
             Edges = H.patchConstant(Factors);
  H.store(Out, H.load(In, H.load(H.input(SemanticKind::OutputControlPointID, 0,
                                         UInt))));
  H.enter(H.firstBlock(Patch));
  for (uint32_t Row : {0, 1})
    H.store(Edges, H.lanes(H.load(Out, H.i32(Row)), 0), {}, H.i32(Row));
  expectText(H, {"outputControlPointID", "loadOutputControlPoint",
                 "storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0"});

  Builder D({{6, 0}, ShaderStage::Domain});
  D.entry("main");
  D.setDomain(Lines, 2);
  Value Along =
      D.lanes(D.load(D.input(SemanticKind::DomainLocation, 0, Float2)), 1);
  Value Factor = D.load(D.patchConstant(Factors), {}, D.i32(1));
  Value Place = D.load(D.input(Position), D.i32(0));
  D.store(D.output(Position), D.mul(Place, D.add(Along, Factor)));
  expectText(D, {"domainLocation.f32(i32 105, i8 1)", "loadPatchConstant"});
}

TEST(Stages, AmplificationAndMesh) {
  Builder A({{6, 5}, ShaderStage::Amplification});
  A.entry("main");
  A.setGroupSize(1);
  Value One = A.i32(1), Payload = A.local(A.structType(
                            "Payload", {A.arrayType(A.integerType(32), 3)}));
  A.store(A.address(Payload, {A.i32(0), A.i32(0), One}), One);
  A.createDispatchMesh(One, One, One, Payload);
  EXPECT_EQ(
      finishAndOpen(A).Info.Entries.at(0).Amplification.value().PayloadSize,
      12u);

  Builder M({{6, 5}, ShaderStage::Mesh});
  M.entry("main");
  M.setGroupSize(3);
  M.setMesh(spec::MeshOutputTopology::Triangle, 3, 1);
  Value Zero = M.i32(0), Half = M.f32(0.5f);
  M.createSetMeshOutputCounts(M.i32(3), M.i32(1));
  M.store(M.output(Position), M.group({Half, Half, Half, Half}),
          M.load(M.input(SemanticKind::GroupIndex, 0, UInt)));
  M.store(M.primitiveOutput({SemanticKind::CullPrimitive, 0, Bool}),
          M.boolean(false), Zero);
  M.createEmitIndices(Zero, Zero, M.i32(1), M.i32(2));
  expectText(M, {"storeVertexOutput.f32", "storePrimitiveOutput.i32"});
}

TEST(Stages, RayTracingLibrary) {
  for (uint8_t Minor : {3, 6}) {
    Builder B({{6, Minor}, ShaderStage::Library});
    Type Real = B.scalarType(Float), Payload = B.structType("Payload", {Real});
    auto Sky = B.typedBuffer("Sky", Float, {std::nullopt, 0, 2});
    Function Twice = B.function("twice", Real, {Real}, Scope::Exported);
    B.enter(B.firstBlock(Twice));
    B.ret(B.add(B.parameter(0), B.parameter(0)));
    B.entry("Miss", ShaderStage::Miss, Payload);
    Value Zero = B.i32(0),
          Light = B.load(B.at(Sky, B.createRayFlags(), /*IsNonUniform=*/true),
                         Zero);
    B.store(B.address(B.parameter(0), {Zero, Zero}), B.call(Twice, {Light}));
    B.subobject({.Name = "Global",
                 .Kind = spec::SubobjectKind::GlobalRootSignature,
                 .Source = "DescriptorTable(SRV(t0, numDescriptors = 2))"});
    expectText(B,
               {"createHandleForLib", "!dx.nonuniform", "call float @twice("});
  }
}

TEST(Stages, Nodes) {
  using Kind = spec::NodeIOKind;
  Builder B({{6, 8}, ShaderStage::Library});
  Type Record = B.pointerType(B.structType("Record", {B.integerType(32)}),
                              spec::kNodeRecordAddrSpace);
  B.entry("Pass", ShaderStage::Node);
  B.setNode({.Launch = spec::NodeLaunchType::Thread,
             .Inputs = {{spec::valueOf(Kind::ThreadNodeInputRecord),
                         NodeRecord{4, 4}}},
             .Outputs = {{spec::valueOf(Kind::NodeOutputArray),
                          NodeRecord{4, 4},
                          1,
                          NodeID{"Next"},
                          {},
                          2}}});
  Value Zero = B.i32(0);
  auto Field = [&](Value Handle) {
    return B.address(B.createGetNodeRecordPtr(Record, Handle, Zero),
                     {Zero, Zero});
  };
  Value Given = B.load(Field(B.nodeInput())),
        Made = B.outputRecords(0, B.i32(1), /*IsPerThread=*/true, Given);
  B.store(Field(Made), Given);
  B.createOutputComplete(Made);
  B.entry("Idle", ShaderStage::Node);
  B.setNode({.Launch = spec::NodeLaunchType::Broadcasting,
             .DispatchGrid = Extent3D{1, 1, 1}});
  expectText(B,
             {"NodeRecordInfo { i32 33, i32 4 }", "NodeInfo { i32 22, i32 4 }",
              "NodeInfo { i32 6, i32 4 }", "NodeRecordInfo { i32 38, i32 4 }"});
}

} // namespace dxilgen::build
