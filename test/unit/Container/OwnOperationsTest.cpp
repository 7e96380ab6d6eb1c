// Takes a table of a user's operations through the libraries.

#include "dxilgen/Analysis/ShaderFlags.h"
#include "dxilgen/Container/Container.h"
#include "dxilgen/Container/Reader.h"
#include "dxilgen/IR/DXILOpBuilder.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "dxilgen/Verify/Verify.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace dxilgen;

namespace {

constexpr StringLiteral Records = R"({"format_version": 1, "enums": [],
"types": [{"name": "i32", "kind": "scalar"}, {"name": "i8", "kind": "scalar"}],
"operations": [{"opcode": 65536, "name": "Twist", "class": "twist",
  "category": "", "summary": "", "overloads": [], "result": {"type": "i32"},
  "operands": [{"name": "value", "type": "i32"}, {"name": "turns", "type": "i8"}],
  "memory": "none", "flags": [], "stages": ["compute"], "since": "6.0",
  "translated_since": "6.0", "limits": [],
  "implied_flags": [{"flag": "EnableMSAD", "overloads": [], "when": "non_zero",
                     "operand": "turns", "since_validator": 0}]}],
"intrinsic_mappings": [{"intrinsic": "acme_twist", "arguments": 1,
  "operation": "Twist", "operands": [{"argument": 0}, {"constant": 2}]}]})";

constexpr StringLiteral Shader = R"(target triple = "dxil-ms-dx"
define void @main() { ret void }
!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"cs", i32 6, i32 0}
!1 = !{ptr @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}})";

TEST(OwnOperations, AreFoundBesideDXILs) {
  OperationTable Table = cantFail(OperationTable::fromJSON(Records));
  const OpCodeProperty *Twist = Table.find("Twist");
  ASSERT_TRUE(Twist);
  EXPECT_EQ(Table.find(OpCode(65536)), Twist);
  EXPECT_EQ(Table.find("Sin"), Table.find(OpCode(13)));
  EXPECT_EQ(Table.operations().size(), getOperations().size() + 1);
  EXPECT_FALSE(OperationTable().find("Twist"));

  const IntrinsicMapping *Mapping = Table.findMapping("llvm.acme.twist");
  ASSERT_TRUE(Mapping);
  EXPECT_EQ(Mapping->Op, Twist);
  EXPECT_EQ(Mapping->Operands[0].Bits, 0u);
  EXPECT_EQ(Mapping->Operands[1].Bits, 8u);
  EXPECT_EQ(Mapping->Operands[1].Value, 2);
  EXPECT_FALSE(OperationTable().findMapping("llvm.acme.twist"));
}

TEST(OwnOperations, ReplaceOurMappingsOnlyWithTheirOwn) {
  auto MapFrac = [](StringRef Operation) {
    std::string Text = Records.str();
    Text.replace(Text.find("acme_twist"), strlen("acme_twist"), "dx_frac");
    Text.replace(Text.rfind("Twist"), strlen("Twist"), Operation);
    return cantFail(OperationTable::fromJSON(Text))
               .findMapping("llvm.dx.frac") != nullptr;
  };
  EXPECT_TRUE(MapFrac("Twist"));
  EXPECT_FALSE(MapFrac("FMax"));
}

TEST(OwnOperations, RefuseMappingsThatDoNotFit) {
  auto Edit = [](StringRef From, StringRef To) {
    auto [Before, After] = Records.split(From);
    std::string Message = toString(
        OperationTable::fromJSON((Before + To + After).str()).takeError());
    return StringRef(Message).split(": ").second.str();
  };
  EXPECT_EQ(Edit(R"("argument": 0)", R"("argument": 1)"),
            "intrinsic_mappings[0].operands[0].argument must be an integer "
            "from 0 to 0");
  EXPECT_EQ(Edit(R"("constant": 2)", R"("constant": 256)"),
            "intrinsic_mappings[0].operands[1] does not fit its operand");
  EXPECT_EQ(
      Edit(R"("operation": "Twist")", R"("operation": "Sin")"),
      "intrinsic_mappings[0].operands must have an entry for each operand");
}

TEST(OwnOperations, AreBuiltVerifiedAndWritten) {
  OperationTable Table = cantFail(OperationTable::fromJSON(Records));
  LLVMContext Context;
  std::unique_ptr<Module> M = cantFail(readDXILModule(Shader, Context));
  IRBuilder<> B(&M->getFunction("main")->front().front());
  DXILOpBuilder Ops(*M, B, std::nullopt, Table);
  auto FlagsAfter = [&](uint8_t Turns) {
    cantFail(
        Ops.createDXILOpCall(OpCode(65536), {B.getInt32(1), B.getInt8(Turns)}));
    return cantFail(computeShaderFlags(
        *M, cantFail(readModuleInfo(*M, cantFail(Ops.getTarget()))), Table));
  };
  EXPECT_EQ(FlagsAfter(0), 0u);
  EXPECT_EQ(FlagsAfter(1), 0x80u);
  EXPECT_EQ(toString(verifyOperations(*M, Table)), "");

  SmallVector<char> Bytes;
  ASSERT_EQ(toString(writeContainer(*M, Bytes, {}, Table)), "");
  LLVMContext Second;
  std::unique_ptr<Module> Read =
      cantFail(readDXILModule({Bytes.data(), Bytes.size()}, Second));
  std::vector<OperationUse> Uses = cantFail(getOperationUses(*Read, Table));
  ASSERT_EQ(Uses.size(), 1u);
  EXPECT_EQ(Uses[0].NumCalls, 2u);
  EXPECT_STREQ(Uses[0].Op->getName(), "Twist");
}

// DXC's listing has no flags, though an offset is a run-time value.
TEST(ImpliedFlags, OverlookWhatDXCOverlooks) {
  auto Text =
      MemoryBuffer::getFile(DXILGEN_TEST_DATA "/listings/texel-offset.ll");
  ASSERT_TRUE(Text);
  LLVMContext Context;
  std::unique_ptr<Module> M =
      cantFail(readDXILModule((*Text)->getBuffer(), Context));
  EXPECT_EQ(cantFail(computeShaderFlags(*M, cantFail(readModuleInfo(*M)))), 0u);
}

} // namespace
