// Compares the table and the builder with the facts measured from DXC.

#include "dxilgen/IR/DXILOpBuilder.h"
#include "dxilgen/IR/OpChecks.h"
#include "dxilgen/Table/Facts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "gtest/gtest.h"
#include <set>

using namespace llvm;
using namespace dxilgen;

namespace {

std::string readReference(StringRef Name) {
  auto File = MemoryBuffer::getFile(DXILGEN_TEST_DATA "/reference/" + Name);
  return cantFail(errorOrToExpected(std::move(File)))->getBuffer().str();
}

std::vector<std::vector<std::string>> readRows(StringRef Name) {
  std::string Text = readReference(Name);
  std::vector<std::vector<std::string>> Rows;
  for (StringRef Line : drop_begin(split(StringRef(Text).trim(), '\n'))) {
    Rows.emplace_back();
    for (StringRef Cell : split(Line, '\t'))
      Rows.back().push_back(Cell.str());
  }
  return Rows;
}

std::string spell(const Type *Ty) {
  std::string Text;
  raw_string_ostream OS(Text);
  if (auto *FT = dyn_cast<FunctionType>(Ty)) {
    OS << spell(FT->getReturnType()) << " (";
    interleaveComma(FT->params(), OS, [&](Type *Param) { OS << spell(Param); });
    OS << ')';
  } else if (auto *Pointer = dyn_cast<TypedPointerType>(Ty)) {
    OS << spell(Pointer->getElementType());
    if (Pointer->getAddressSpace())
      OS << " addrspace(" << Pointer->getAddressSpace() << ')';
    OS << '*';
  } else {
    Ty->print(OS, false, /*NoDetails=*/true);
  }
  return Text;
}

/// LLVM 3.7's spelling of a type, as opaque pointers have it.
std::string dropPointees(std::string Text) {
  for (size_t Star; (Star = Text.find('*')) != std::string::npos;) {
    bool HasSpace = Text[Star - 1] == ')';
    size_t End = HasSpace ? Text.rfind(" addrspace", Star) : Star;
    size_t Begin = Text[End - 1] == '>' ? Text.rfind('<', End)
                                        : Text.find_last_of(" (", End - 1) + 1;
    Text.erase(Star, 1).replace(Begin, End - Begin, "ptr");
  }
  return Text;
}

std::string spellAttributes(const Function &F) {
  std::string Text = F.getAttributes().getFnAttrs().getAsString();
  for (auto [New, Old] : {std::pair{"memory(none)", "readnone"},
                          {"memory(read)", "readonly"},
                          {"memory(argmem: readwrite)", "argmemonly"},
                          {"convergent ", ""}})
    if (size_t At = Text.find(New); At != std::string::npos)
      Text.replace(At, strlen(New), Old);
  return Text;
}

/// Whether the reference, which is of the release, is wrong for this build.
bool isChangedByPreview(StringRef Name) {
  const StringRef Changed[] = {
      "IsDebuggerPresent",         "LinAlgMatrixLoadFromMemory",
      "LinAlgMatrixStoreToMemory", "LinAlgMatrixAccumulateToMemory",
      "LinAlgMatVecMulAdd",        "LinAlgVectorAccumulateToDescriptor"};
  return DXILGEN_PREVIEW && is_contained(Changed, Name);
}

/// The release's rows, or those of the preview where it differs.
std::vector<std::vector<std::string>> readDeclarations() {
  auto Rows = readRows("dx-op-declarations.tsv");
  EXPECT_EQ(Rows.size(), 1299u);
  erase_if(Rows, [](const auto &Row) { return isChangedByPreview(Row[1]); });
  if (DXILGEN_PREVIEW)
    append_range(Rows, readRows("dx-op-declarations-preview.tsv"));
  return Rows;
}

Value *makeOperand(const OperandInfo &Info, Type *Ty) {
  return Info.IsConstant ? Constant::getNullValue(Ty) : PoisonValue::get(Ty);
}

TEST(Reference, EveryDeclarationAndType) {
  LLVMContext Context;
  Module M("reference", Context);
  IRBuilder<> B(BasicBlock::Create(
      Context, "",
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                       GlobalValue::ExternalLinkage, "main", M)));
  StringMap<Type *> Structs = {
      {"udt",
       TypedPointerType::get(
           StructType::create(Context, B.getFloatTy(), "struct.Payload"), 0)},
      {"object",
       StructType::create(Context, B.getInt32Ty(), "struct.ByteAddressBuffer")},
      {"matrix", StructType::create(Context, B.getPtrTy(),
                                    "dx.types.LinAlgMatrixC9M4N4U0S1")}};
  const ShaderTarget Latest{{6, 10}, ShaderStage::Library, true},
      Early{{6, 2}, ShaderStage::Compute, true};
  DXILOpBuilder LatestOps(M, B, Latest), EarlyOps(M, B, Early);

  std::set<OpCode> Seen;
  for (const auto &Row : readDeclarations()) {
    SCOPED_TRACE(Row[1] + " " + Row[2]);
    auto Code = OpCode(std::stoul(Row[0]));
    const OpCodeProperty *Op = getOpCodeProperty(Code);
    ASSERT_TRUE(Op);
    Seen.insert(Code);
    EXPECT_EQ(getOpCodeName(Code), Row[1]);
    OverloadList Overloads;
    for (StringRef Name : split(Row[2], ','))
      if (Name != "void")
        Overloads.push_back(Structs.contains(Name)
                                ? Structs[Name]
                                : parseOverloadName(Context, Name));

    Expected<FunctionType *> Typed =
        getOpFunctionType(Context, *Op, Overloads, true, PointerStyle::Typed);
    ASSERT_TRUE(bool(Typed)) << toString(Typed.takeError());
    EXPECT_EQ(spell(*Typed), Row[4]);

    FunctionType *FT =
        cantFail(getOpFunctionType(Context, *Op, Overloads, true));
    std::vector<Value *> Args;
    for (auto [I, Info] : enumerate(Op->Operands))
      Args.push_back(makeOperand(Info, FT->getParamType(I + 1)));
    // The second call comes from the cache.
    for (int Time = 0; Time != 2; ++Time) {
      Expected<CallInst *> Call =
          (Code == OpCode::CreateHandle ? EarlyOps : LatestOps)
              .createDXILOpCall(Code, Overloads, Args);
      ASSERT_TRUE(bool(Call)) << toString(Call.takeError());
      Function &F = *(*Call)->getCalledFunction();
      EXPECT_EQ(F.getName().str(), Row[3]);
      EXPECT_EQ(spell(F.getFunctionType()), dropPointees(Row[4]));
      EXPECT_EQ(spellAttributes(F), Row[5]);
      EXPECT_EQ(getOpCode(**Call), Code);
      Expected<OverloadList> Recovered = checkDeclaration(*Op, F, Latest);
      ASSERT_TRUE(bool(Recovered)) << toString(Recovered.takeError());
      EXPECT_EQ(*Recovered, Overloads);
      EXPECT_EQ(toString(joinErrors(checkAttributes(*Op, F),
                                    checkOperandValues(*Op, **Call))),
                "");
    }
  }
  EXPECT_EQ(Seen.size(), getOperations().size());
  B.CreateRetVoid();
  EXPECT_FALSE(verifyModule(M, &errs()));

  for (Type *Narrow : {B.getHalfTy(), cast<Type>(B.getInt16Ty())})
    cantFail(getOpFunctionType(Context,
                               *getOpCodeProperty(OpCode::CBufferLoadLegacy),
                               Narrow, /*Native16Bit=*/false));
  std::set<std::string> Listed;
  for (const auto &Row : readRows("dx-types.tsv")) {
    StructType *Struct = StructType::getTypeByName(Context, Row[0].substr(1));
    ASSERT_TRUE(Struct) << Row[0];
    EXPECT_EQ(spell(StructType::get(Context, Struct->elements())),
              dropPointees(Row[1]))
        << Row[0];
    Listed.insert(Row[0]);
  }
  for (StructType *Struct : M.getIdentifiedStructTypes())
    EXPECT_EQ(Listed.count(spell(Struct)),
              size_t(Struct->getName().starts_with("dx.types.")))
        << spell(Struct);
}

/// DXC's letters for a dimension, as bits of OverloadKind.
uint32_t readDimension(StringRef Codes) {
  uint32_t Mask = 0;
  unsigned Shift = 0;
  for (char Code : Codes) {
    if (Code == '<')
      Shift = NumScalarKinds;
    else
      Mask |= 1u << (StringRef("hfd18wil........uo").find(Code) + Shift);
  }
  return Mask;
}

TEST(Reference, EveryOperation) {
  json::Value Root =
      cantFail(json::parse(readReference("dxil-ops-1.9.2607.json")));
  unsigned Released = 0, Experimental = 0, Reserved = 0;
  for (const json::Value &Entry : *Root.getAsObject()->getArray("operations")) {
    const json::Object &Facts = *Entry.getAsObject();
    StringRef Name = Facts.getString("name").value_or("");
    SCOPED_TRACE(Name.str());
    auto Code = OpCode(*Facts.getInteger("opcode"));
    const OpCodeProperty *Op = getOpCodeProperty(Code);
    ASSERT_EQ(Op != nullptr, Facts.getString("overloads").has_value());
    EXPECT_EQ(isReservedOpCode(Code), !Op);
    ++(!Op                             ? Reserved
       : Op->has(OpFlag::Experimental) ? Experimental
                                       : Released);
    if (!Op)
      continue;
    EXPECT_STRNE(Op->Summary, "");
    if (isChangedByPreview(Name))
      continue;
    EXPECT_EQ(findOpCode(Name), Code);
    EXPECT_TRUE(
        Facts.getString("class")->equals_insensitive(getOpCodeClassName(Code)));
    EXPECT_EQ(Facts.getString("category")->str(), Op->Category);
    ShaderModel Since = *parseShaderModel(*Facts.getString("shader_model"));
    if (Facts.getString("overloads")->starts_with("<")) // Only vectors.
      Since = std::max(Since, {6, 9});
    EXPECT_EQ(Since, Op->Models.Since);
    EXPECT_EQ(parseShaderModel(
                  Facts.getString("shader_model_translated").value_or(""))
                  .value_or(Op->Models.Since),
              Op->TranslatedSince);

    std::vector<uint32_t> Dimensions;
    if (StringRef Codes = *Facts.getString("overloads"); Codes != "v")
      append_range(Dimensions, map_range(split(Codes, ','), readDimension));
    EXPECT_EQ(Dimensions, std::vector<uint32_t>(
                              Op->Overloads, Op->Overloads + Op->NumOverloads));

    const json::Array &Stages = *Facts.getArray("stages");
    for (unsigned I = 0; I != NumShaderStages; ++I) {
      auto Stage = ShaderStage(I);
      bool IsListed =
          Stages.empty() || is_contained(Stages, getStageName(Stage));
      bool IsExcepted =
          Code == OpCode::CreateHandle && Stage == ShaderStage::Library;
      EXPECT_EQ(!Op->getModels(Stage).empty(), IsListed && !IsExcepted)
          << getStageName(Stage);
    }
    for (auto [Flag, Word] : {std::pair{OpFlag::Wave, "is_wave"},
                              {OpFlag::Derivative, "is_deriv"},
                              {OpFlag::Gradient, "is_gradient"},
                              {OpFlag::Feedback, "is_feedback"},
                              {OpFlag::Barrier, "is_barrier"}})
      EXPECT_EQ(Op->has(Flag), is_contained(*Facts.getArray("flags"), Word))
          << Word;

    const json::Array &Operands = *Facts.getArray("operands");
    ASSERT_EQ(Operands.size(), Op->Operands.size());
    EXPECT_EQ(getOpCodeParameterKind(*Op).size(), Operands.size() + 1);
    for (auto [Operand, Info] : zip(Operands, Op->Operands)) {
      const json::Object &Rules = *Operand.getAsObject();
      EXPECT_EQ(Rules.getString("name")->str(), Info.Name);
      // DXC's validator asks for more constants than its table marks.
      bool IsRefined = Info.Role >= OperandRole::Column ||
                       Op->Code == OpCode::DomainLocation;
      EXPECT_EQ(Rules.getBoolean("const").value_or(false) || IsRefined,
                Info.IsConstant);
      if (std::optional<int64_t> Max = Rules.getInteger("max")) {
        EXPECT_TRUE(Info.allows(*Max) && !Info.allows(*Max + 1));
      }
      std::optional<StringRef> Enum = Rules.getString("enum");
      if (!Enum)
        continue;
      ASSERT_TRUE(Info.Enum);
      json::Object Cases;
      for (const EnumCase &Case : Info.Enum->Cases)
        Cases[Case.Name] = int64_t(Case.Value);
      EXPECT_TRUE(Cases ==
                  *Root.getAsObject()->getObject("enums")->getObject(*Enum));
    }
  }
  EXPECT_EQ(Released, 280u);
  EXPECT_EQ(Experimental, 34u);
  EXPECT_EQ(Reserved, 33u);
}

TEST(Table, AnyOpCodeIsSafe) {
  for (uint32_t Code : {226u, 312u, 0xFFFFu, 0x10000u, 0x1000Du, 0x7FFFFFFFu,
                        0x80000023u, 0x8000FFFFu, 0x80010000u, 0xFFFFFFFFu}) {
    EXPECT_EQ(getOpCodeProperty(OpCode(Code)), nullptr) << Code;
    EXPECT_STREQ(getOpCodeName(OpCode(Code)), "");
    EXPECT_STREQ(getOpCodeClassName(OpCode(Code)), "");
  }
  for (const char *Name : {"", "sin", "Si", "Sinh", "zzz", "Reserved0"})
    EXPECT_FALSE(findOpCode(Name)) << Name;
}

TEST(Table, EachRuleHasAnEnumerator) {
  EXPECT_STREQ(spec::getRuleName(spec::RuleID::InstrOpConst), "Instr.OpConst");
  EXPECT_STREQ(spec::getRuleName(spec::RuleID::Sm64bitRawBufferLoadStore),
               "Sm.64bitRawBufferLoadStore");
  for (auto [I, Rule] : enumerate(spec::getValidationRules()))
    EXPECT_EQ(spec::getName(spec::RuleID(I)), join(split(Rule.Name, '.'), ""));
  EXPECT_STREQ(spec::getRuleName(spec::RuleID(0xFFFF)), "");
}

TEST(Table, SequencesShareSuffixes) {
  auto Get = [](OpCode Op) {
    return getOpCodeParameterKind(*getOpCodeProperty(Op));
  };
  EXPECT_EQ(Get(OpCode::Sin).end(), Get(OpCode::Cos).end());
  EXPECT_EQ(std::vector(Get(OpCode::CBufferLoadLegacy).begin(),
                        Get(OpCode::CBufferLoadLegacy).end()),
            (std::vector{ParameterKind::CBufRetT0, ParameterKind::Handle,
                         ParameterKind::I32}));
  EXPECT_EQ(getOpCodeName(OpCode::BufferStore),
            getOpCodeName(OpCode::RawBufferStore) + 3);
  EXPECT_EQ(getOpCodeProperty(OpCode::Sin)->Class, OpCodeClass::Unary);
  EXPECT_EQ(getOpCodeProperty(OpCode::CBufferLoadLegacy)->Class,
            OpCodeClass::CBufferLoadLegacy);
}

} // namespace
