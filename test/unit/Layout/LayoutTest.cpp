// Tests the packing rules against DXC's answers, and the LLVM type adapters.

#include "dxilgen/Layout/LayoutTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SourceMgr.h"
#include "gtest/gtest.h"
#include <fstream>
#include <map>
#include <random>

using namespace llvm;
using namespace dxilgen;
using Kind = Layout::Kind;
using S = LayoutScalar;

namespace {

const Layout Float = Layout::scalar(S::Float32);
const Layout Float2 = Layout::vector(S::Float32, 2);
const Layout Float3 = Layout::vector(S::Float32, 3);
const Layout Int4 = Layout::vector(S::Int32, 4);
const Layout Double = Layout::scalar(S::Float64);

std::vector<LayoutMember> readMembers(const json::Object &Owner, bool Native16);

Layout readType(const json::Object &Type, bool Native16) {
  auto Scalar = [&](StringRef Key) {
    return std::map<StringRef, S>{
        {"bool", S::Bool},       {"int16_t", S::Int16},
        {"uint16_t", S::UInt16}, {"half", Native16 ? S::Float16 : S::Float32},
        {"int", S::Int32},       {"uint", S::UInt32},
        {"float", S::Float32},   {"int64_t", S::Int64},
        {"double", S::Float64}}
        .at(*Type.getString(Key));
  };
  if (Type.get("scalar"))
    return Layout::scalar(Scalar("scalar"));
  if (Type.get("vector"))
    return Layout::vector(Scalar("vector"), *Type.getInteger("count"));
  if (Type.get("matrix"))
    return Layout::matrix(
        Scalar("matrix"), *Type.getInteger("rows"), *Type.getInteger("columns"),
        *Type.getBoolean("row_major") ? MatrixOrder::RowMajor
                                      : MatrixOrder::ColumnMajor);
  if (Type.get("array"))
    return Layout::array(readType(*Type.getObject("array"), Native16),
                         *Type.getInteger("count"));
  return Layout::structure(Type.getString("struct")->str(),
                           readMembers(Type, Native16));
}

std::vector<LayoutMember> readMembers(const json::Object &Owner,
                                      bool Native16) {
  std::vector<LayoutMember> Members;
  for (const json::Value &Value : *Owner.getArray("members")) {
    const json::Object &M = *Value.getAsObject();
    Members.push_back(
        {M.getString("name")->str(), readType(*M.getObject("type"), Native16)});
    if (std::optional<StringRef> Text = M.getString("packoffset")) {
      auto [Row, Column] = Text->drop_front().split('.');
      Members.back().PackOffset =
          16 * std::stoul(Row.str()) + 4 * StringRef("xyzw").find(Column);
    }
  }
  return Members;
}

void listOffsets(Layout Type, std::string Path, int64_t Base,
                 json::Object &Offsets) {
  for (; Type.kind() == Kind::Array; Type = Type.element())
    Path += "[0]";
  for (const LayoutField &F : Type.fields()) {
    std::string Inner = Path.empty() ? F.Name : Path + "." + F.Name;
    Offsets[Inner] = Base + F.Offset;
    listOffsets(F.Type, Inner, Base + F.Offset, Offsets);
  }
}

std::string errorOf(const Layout &L) {
  return L.error() ? L.error()->message() : "no error";
}

template <typename T> std::string errorOf(Expected<T> Result) {
  return Result ? "no error" : toString(Result.takeError());
}

#define EXPECT_ERROR(Value, Part)                                              \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, Part, errorOf(Value))

TEST(Layout, MatchesDXC) {
  std::ifstream File(DXILGEN_TEST_DATA "/reference/cbuffer-layouts.jsonl");
  unsigned Cases = 0;
  for (std::string Line; std::getline(File, Line); ++Cases) {
    json::Value Value = cantFail(json::parse(Line));
    const json::Object &Case = *Value.getAsObject();
    Layout Buffer =
        Layout::buffer("CB", readMembers(Case, *Case.getBoolean("native16")));
    json::Object Offsets;
    listOffsets(Buffer, "", 0, Offsets);
    json::Value Found =
        json::Object{{"size", Buffer.size()}, {"offsets", std::move(Offsets)}};
    EXPECT_TRUE(Found == *Case.get("expect"))
        << Case.getString("hlsl")->str() << ": " << errorOf(Buffer);
  }
  EXPECT_EQ(Cases, 399U);
}

TEST(Layout, UnplacedMembersFollowTheFurthestPlacedOne) {
  Layout L = Layout::buffer(
      "B", {{"a", Float}, {"b", Float2, 32}, {"c", Float, 4}, {"d", Float2}});
  EXPECT_EQ(L.fields()[0].Offset, 40U);
  EXPECT_EQ(L.fields()[3].Offset, 48U);
  EXPECT_EQ(L.size(), 56U);
}

TEST(Layout, BadPackOffsetsNameTheMember) {
  auto At = [](const Layout &Type, uint64_t Offset) {
    return Layout::buffer("B", {{"a", Float2, 0}, {"b", Type, Offset}});
  };
  EXPECT_ERROR(At(Float, 4), "member 'b': its packoffset (bytes 4 to 7) "
                             "overlaps 'a' (bytes 0 to 7)");
  EXPECT_EQ(At(Float, 4).error()->MemberIndex, 1U);
  EXPECT_ERROR(At(Float, 8), "no error");
  EXPECT_ERROR(At(Float3, 8), "'b': packoffset at byte 8 makes its 12 bytes");
  EXPECT_ERROR(At(Double, 20), "'b': packoffset at byte 20 is misaligned");
  EXPECT_ERROR(At(Layout::array(Float, 1), 20), "must start a row");
  EXPECT_ERROR(At(Float, 65532), "no error");
  EXPECT_ERROR(At(Float, 65536), "'b': it ends at byte 65540");
  EXPECT_ERROR(At(Float, 1ULL << 32), "out of range");
  EXPECT_ERROR(Layout::structure("S", {{"a", Float, 0}}), "only directly");
}

TEST(Layout, Limits) {
  Layout Full = Layout::array(Int4, 4096);
  EXPECT_EQ(Full.size(), 65536U);
  EXPECT_ERROR(Layout::buffer("B", {{"a", Full}, {"b", Float}}),
               "member 'b': it ends at byte 65540");
  Layout Huge = Layout::structure("S", {{"x", Layout::array(Float, ~0ULL)}});
  EXPECT_ERROR(Layout::buffer("B", {{"s", Huge}}), "member 's.x': an array of");
  EXPECT_ERROR(Layout::array(Float, 0), "at least one");
  EXPECT_ERROR(Layout::vector(S::Float32, 5), "1 to 4");
  EXPECT_ERROR(Layout::matrix(S::Float32, 0, 2), "1 to 4");
  Layout Deep = Float;
  for (unsigned Depth = 1; Depth <= 10000; ++Depth) {
    Deep = Layout::structure("S", {{"m", Deep}});
    ASSERT_EQ(Deep.error() != nullptr, Depth > MaxLayoutDepth);
  }
  EXPECT_LT(errorOf(Deep).size(), 200U);
}

TEST(Layout, RefusesWhereDXCLeavesTheRules) {

  std::vector<LayoutMember> Members = {{"a", Float},
                                       {"m", Layout::matrix(S::Float64, 1, 1)}};
  EXPECT_ERROR(Layout::buffer("B", Members), "'m': DXC would leave");
  EXPECT_EQ(Layout::structure("S", Members).fields()[1].Offset, 8U);
}

class LayoutTypes : public testing::Test {
protected:
  /// Pad(N) stands for target("dx.Padding", N).
  Type *parse(std::string Text) {
    for (size_t At; (At = Text.find("Pad(")) != std::string::npos;)
      Text.replace(At, 4, "target(\"dx.Padding\", ");
    SMDiagnostic Problem;
    Type *Ty = parseType(Text, Problem, M);
    EXPECT_NE(Ty, nullptr) << Text;
    return Ty;
  }

  Type *padded(const Layout &L, LayoutTarget Target = LayoutTarget::DXIL) {
    return cantFail(getPaddedType(Context, L, Target));
  }

  LLVMContext Context;
  Module M{"", Context};
  PaddedTypeInfo Info;
};

TEST_F(LayoutTypes, SpellsArraysAsClangDoes) {
  EXPECT_EQ(padded(Layout::array(Float, 2)),
            parse("<{ [1 x <{ float, Pad(12) }>], float }>"));
  EXPECT_EQ(padded(Layout::array(Int4, 2)), parse("[2 x <4 x i32>]"));
  EXPECT_EQ(padded(Layout::array(Float, 1)), parse("[1 x float]"));
  EXPECT_EQ(padded(Layout::vector(S::Bool, 3)), parse("<3 x i32>"));
  EXPECT_EQ(padded(Layout::matrix(S::Float32, 3, 2), LayoutTarget::SPIRV),
            parse("<{ [1 x <{ <3 x float>, target(\"spirv.Padding\", 4) }>], "
                  "<3 x float> }>"));
  EXPECT_ERROR(getCBufferHandleType(Context, Float, LayoutTarget::DXIL),
               "must be a struct");
  EXPECT_ERROR(
      getPaddedType(Context, Layout::array(Float, 0), LayoutTarget::DXIL),
      "at least one");
}

TEST_F(LayoutTypes, AnEmptyStructStartsARowOnlyInsideAStruct) {
  std::vector<LayoutMember> Members = {{"a", Float},
                                       {"e", Layout::structure("E", {})}};
  EXPECT_EQ(Layout::buffer("B", Members).size(), 4U);
  Layout Struct = Layout::structure("S", Members);
  EXPECT_EQ(Struct.size(), 16U);
  EXPECT_EQ(cantFail(Info.getSize(padded(Struct))), 16U);
}

TEST_F(LayoutTypes, RecognisesOnlyRealPadding) {
  EXPECT_EQ(getPaddingSize(parse("Pad(12)")), 12U);
  EXPECT_EQ(getPaddingSize(parse("target(\"spirv.Padding\", 4)")), 4U);
  for (const char *Text : {"Pad(1, 2)", "Pad(i8, 2)", "target(\"dx.Padding\")",
                           "target(\"dx.Other\", 4)", "[12 x i8]"})
    EXPECT_FALSE(getPaddingSize(parse(Text))) << Text;

  Type *Peeled = parse("<{ [2 x <{ float, Pad(12) }>], float }>");
  EXPECT_EQ(matchPeeledArray(Peeled)->Count, 3U);
  EXPECT_EQ(cantFail(rebuildPeeledArrays(Peeled)),
            parse("[3 x <{ float, Pad(12) }>]"));
  for (const char *Text : {"<{ [2 x <{ float, <3 x float> }>], float }>",
                           "<{ [2 x <{ float, Pad(12) }>], i32 }>",
                           "<{ [2 x <{ float, Pad(12) }>], float, float }>",
                           "<{ [2 x float], float }>", "<{}>"}) {
    EXPECT_FALSE(matchPeeledArray(parse(Text))) << Text;
    EXPECT_EQ(cantFail(rebuildPeeledArrays(parse(Text))), parse(Text));
  }
}

TEST_F(LayoutTypes, RefusesWhatIsNoPaddedType) {
  EXPECT_ERROR(Info.getSize(parse("[4000000000 x float]")), "larger than");
  EXPECT_ERROR(Info.getSize(parse("{ float, double }")), "must be packed");
  EXPECT_ERROR(Info.getSize(parse("<{ ptr }>")), "only padding and numbers");
  EXPECT_ERROR(Info.getArrayStride(parse("float")), "only an array");
  EXPECT_ERROR(Info.getArrayStride(parse("[2 x float]")), "stride of 4");
  EXPECT_ERROR(Info.findField(parse("float"), 4), "beyond");

  Type *Deep = parse("float"), *Wide = parse("<{}>");
  for (int I = 0; I != 10000; ++I)
    Deep = ArrayType::get(Deep, 1);
  EXPECT_ERROR(Info.getSize(Deep), "nests more than");
  EXPECT_ERROR(rebuildPeeledArrays(Deep), "nests more than");
  for (int I = 0; I != 100; ++I)
    Wide = StructType::get(Context, {Wide, Wide}, /*isPacked=*/true);
  EXPECT_EQ(cantFail(Info.getSize(Wide)), 0U);
  EXPECT_EQ(cantFail(rebuildPeeledArrays(Wide)), Wide);
}

Layout randomType(std::mt19937 &Random, unsigned Depth) {
  auto Size = [&] { return 1 + Random() % 4; };
  S Scalar = S(Random() % 10);
  switch (Random() % (Depth == 0 ? 3 : 7)) {
  case 0:
    return Layout::scalar(Scalar);
  case 1:
    return Layout::vector(Scalar, Size());
  case 2: {
    uint64_t Rows = Size(), Columns = Size();
    return Layout::matrix(std::max(Scalar, S::Int32), Rows, Columns,
                          MatrixOrder(Random() % 2));
  }
  case 3:
  case 4: {
    Layout Element = randomType(Random, Depth - 1);
    return Layout::array(Element, Size());
  }
  default:
    std::vector<LayoutMember> Members;
    for (unsigned I = Size(); I != 0; --I)
      Members.push_back({"m" + utostr(I), randomType(Random, Depth - 1)});
    return Layout::structure("S", Members);
  }
}

/// Maps each scalar's offset to its size.
void listScalars(const Layout &L, uint32_t Base,
                 std::map<uint32_t, uint32_t> &Scalars) {
  if (L.kind() == Kind::Scalar)
    Scalars[Base] = L.size();
  for (uint32_t I = 0; I != L.count(); ++I)
    listScalars(L.element(), Base + I * L.stride(), Scalars);
  for (const LayoutField &F : L.fields())
    listScalars(F.Type, Base + F.Offset, Scalars);
}

/// Equal but for the names of structs.
bool sameShape(Type *A, Type *B) {
  if (A == B || !A->isAggregateType() || A->getTypeID() != B->getTypeID())
    return A == B;
  if (A->isArrayTy() ? A->getArrayNumElements() != B->getArrayNumElements()
                     : cast<StructType>(A)->isLiteral() !=
                           cast<StructType>(B)->isLiteral())
    return false;
  return std::equal(A->subtype_begin(), A->subtype_end(), B->subtype_begin(),
                    B->subtype_end(), sameShape);
}

/// Checks the rebuilt type, and SPIR-V's decorations, against the layout.
void checkRebuilt(const Layout &L, Type *Peeled, Type *Rebuilt,
                  PaddedTypeInfo &Info) {
  if (L.kind() == Kind::Struct) {
    ArrayRef<uint32_t> Offsets =
        cantFail(Info.getMemberOffsets(cast<StructType>(Peeled)));
    unsigned I = 0;
    for (const LayoutField *F : L.fieldsByOffset()) {
      I += getPaddingSize(Peeled->getStructElementType(I)).has_value();
      EXPECT_EQ(Offsets[I], F->Offset);
      checkRebuilt(F->Type, Peeled->getStructElementType(I),
                   Rebuilt->getStructElementType(I), Info);
      ++I;
    }
    EXPECT_EQ(I, Rebuilt->getStructNumElements());
  } else if (L.kind() == Kind::Array ||
             (L.kind() == Kind::Matrix && L.count() > 1)) {
    ASSERT_TRUE(Rebuilt->isArrayTy());
    EXPECT_EQ(Rebuilt->getArrayNumElements(), L.count());
    EXPECT_EQ(cantFail(Info.getArrayStride(Peeled)), L.stride());
    uint32_t Gap = L.count() == 1 ? 0 : L.stride() - L.element().size();
    ASSERT_EQ(matchPeeledArray(Peeled).has_value(), Gap != 0);
    Type *Element = Rebuilt->getArrayElementType();
    if (Gap != 0) {
      EXPECT_EQ(getPaddingSize(Element->getStructElementType(1)), Gap);
      Element = Element->getStructElementType(0);
    }
    checkRebuilt(L.element(), Peeled->subtypes().back(), Element, Info);
  }
}

TEST_F(LayoutTypes, RandomLayoutsRoundTrip) {
  std::mt19937 Random(1);
  unsigned Changed = 0;
  for (unsigned Round = 0; Round != 500; ++Round) {
    SCOPED_TRACE(Round);
    Layout L = randomType(Random, 4);
    ASSERT_EQ(L.error(), nullptr);
    Type *Peeled = padded(L, LayoutTarget(Round % 2));
    Type *Rebuilt = cantFail(rebuildPeeledArrays(Peeled));
    Changed += Rebuilt != Peeled;
    EXPECT_TRUE(sameShape(cantFail(peelPaddedArrays(Rebuilt)), Peeled));
    EXPECT_EQ(cantFail(Info.getSize(Peeled)), L.size());
    checkRebuilt(L, Peeled, Rebuilt, Info);

    std::map<uint32_t, uint32_t> Scalars;
    listScalars(L, 0, Scalars);
    for (uint32_t Byte = 1; Byte < L.size(); Byte += 2) {
      auto [Start, Size] = *std::prev(Scalars.upper_bound(Byte));
      Expected<FieldLocation> Found = Info.findField(Peeled, Byte);
      if (Byte >= Start + Size) {
        EXPECT_ERROR(std::move(Found), "is padding");
        continue;
      }
      ASSERT_TRUE(bool(Found));
      EXPECT_EQ(Found->Offset, Start);
      EXPECT_EQ(Found->Scalar->getScalarSizeInBits(), 8 * Size);
    }
  }
  EXPECT_GT(Changed, 200U);
}

TEST_F(LayoutTypes, FindsAFieldInAnArraysLastRow) {
  Type *Ty = padded(Layout::buffer(
      "B", {{"a", Float}, {"b", Layout::array(Float2, 3)}, {"c", Float}}));
  using Path = SmallVector<uint32_t, 8>;
  EXPECT_EQ(cantFail(Info.findField(Ty, 36)).Indices, Path({2, 1, 1}));
  EXPECT_EQ(cantFail(Info.findField(Ty, 48)).Indices, Path({2, 2, 0}));
  EXPECT_EQ(cantFail(Info.findField(Ty, 56)).Indices, Path({3}));
}

} // namespace
