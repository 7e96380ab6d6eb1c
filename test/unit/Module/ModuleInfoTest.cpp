// Reads and writes the metadata that DXC wrote for a shader of each stage.

#include "dxilgen/Module/ModuleInfo.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace dxilgen;
using spec::ResourceClass;

namespace {

class ModuleInfoTest : public testing::Test {
protected:
  void load(StringRef Name) {
    auto File = MemoryBuffer::getFile(DXILGEN_TEST_DATA "/listings/" + Name);
    ASSERT_TRUE(bool(File));
    M = cantFail(readDXILModule((*File)->getBuffer(), Context));
    Info = cantFail(readModuleInfo(*M));
  }

  const EntryPoint &find(ShaderStage Stage) {
    return *find_if(Info.Entries,
                    [&](const EntryPoint &E) { return E.Stage == Stage; });
  }

  /// Tuples with equal contents are one object.
  std::vector<MDNode *> getNodes() {
    std::vector<MDNode *> Nodes;
    for (const char *Name : {"dx.version", "dx.valver", "dx.shaderModel",
                             "dx.resources", "dx.entryPoints"})
      if (NamedMDNode *Named = M->getNamedMetadata(Name))
        append_range(Nodes, Named->operands());
    return Nodes;
  }

  /// The fault of a library with this second entry record.
  std::string refuse(const Twine &Record) {
    SMDiagnostic Problem;
    M = parseAssemblyString(("target triple = \"dxil-ms-dx\"\n"
                             "define void @f() { ret void }\n"
                             "!dx.shaderModel = !{!0}\n"
                             "!dx.entryPoints = !{!1, !2}\n"
                             "!0 = !{!\"lib\", i32 6, i32 8}\n"
                             "!1 = !{null, !\"\", null, null, null}\n"
                             "!2 = !{ptr @f, !\"f\", " +
                             Record + "}")
                                .str(),
                            Problem, Context);
    std::string Cause;
    handleAllErrors(readModuleInfo(*M).takeError(), [&](const Diagnostic &D) {
      EXPECT_EQ(D.getKind(), DiagID::Metadata);
      Cause =
          StringRef(D.getCause()).split("record 1 of !dx.entryPoints: ").second;
    });
    return Cause;
  }

  LLVMContext Context;
  std::unique_ptr<Module> M;
  ModuleInfo Info;
};

TEST_F(ModuleInfoTest, SaysWhatTheSourceSaid) {
  load("every-stage.ll");
  EXPECT_TRUE(Info.isLibrary());
  ASSERT_EQ(Info.Entries.size(), NumShaderStages - 1);

  const SignatureElement &Target = find(ShaderStage::Pixel).Outputs.at(0);
  EXPECT_EQ(Target.Semantic, "SV_Target");
  EXPECT_EQ(Target.Kind, spec::SemanticKind::Target);
  EXPECT_EQ(Target.Columns, 4);
  EXPECT_EQ(find(ShaderStage::Domain).PatchConstants.at(0).SemanticIndices,
            (std::vector<uint32_t>{0, 1}));

  HullState Hull = find(ShaderStage::Hull).Hull.value_or(HullState());
  EXPECT_EQ(Hull.Domain, spec::TessellatorDomain::IsoLine);
  EXPECT_EQ(Hull.Output, spec::TessellatorOutputPrimitive::Line);
  EXPECT_EQ(
      find(ShaderStage::Geometry).Geometry.value_or(GeometryState()).Input,
      spec::InputPrimitive::Point);
  EXPECT_EQ(find(ShaderStage::Mesh).Mesh.value_or(MeshState()).Output,
            spec::MeshOutputTopology::Line);
  EXPECT_EQ(find(ShaderStage::Compute).NumThreads, (Extent3D{1, 1, 1}));
  EXPECT_EQ(find(ShaderStage::Miss).PayloadSize, 4u);
  EXPECT_EQ(find(ShaderStage::Node).Node.Launch, spec::NodeLaunchType::Thread);

  const ResourceRecord &Sums = Info.Resources[ResourceClass::UAV].at(0);
  EXPECT_EQ(Sums.Name, "Sums");
  EXPECT_EQ(Sums.Stride, 8u);
  EXPECT_TRUE(Sums.HasCounter);
  EXPECT_EQ(Info.Resources[ResourceClass::CBuffer].at(0).Size, 4u);
}

TEST_F(ModuleInfoTest, WritesWhatDXCWrote) {
  for (const char *Name : {"every-stage.ll", "texel-offset.ll"}) {
    load(Name);
    std::vector<MDNode *> Theirs = getNodes();
    for (NamedMDNode &Named : make_early_inc_range(M->named_metadata()))
      M->eraseNamedMetadata(&Named);
    writeModuleInfo(*M, Info);
    EXPECT_EQ(getNodes(), Theirs) << Name;
  }
}

TEST_F(ModuleInfoTest, WritesAChange) {
  load("texel-offset.ll");
  Info.Resources[ResourceClass::SRV].at(0).Binding.Space = 5;
  writeModuleInfo(*M, Info);
  ModuleInfo Again = cantFail(readModuleInfo(*M));
  EXPECT_EQ(Again.Resources[ResourceClass::SRV].at(0).Binding.Space, 5u);
  EXPECT_TRUE(Again.EntryNamesResources);
}

TEST_F(ModuleInfoTest, NamesWhatIsMalformed) {
  EXPECT_EQ(refuse("null, null"), "the number of fields is not 5");
  EXPECT_EQ(refuse("null, null, !{i32 8}"),
            "the property list is not made of pairs");
  EXPECT_EQ(refuse("null, null, !{i32 8, i32 99}"),
            "the shader kind is not known");
  EXPECT_EQ(refuse("null, null, !{i32 8, i32 261}"),
            "the shader kind is not in range");
  EXPECT_EQ(refuse("null, null, !{i32 3, !{null}}"),
            "the patch function is not defined in the module");
  EXPECT_EQ(refuse("!{!{!{i32 0, i32 0}}}, null, null"),
            "a semantic is not a string");
  EXPECT_EQ(refuse("null, null, !{i32 8, i32 15, i32 20, !{!{i32 2, i32 0}}}"),
            "a record is not a tuple");
}

} // namespace
