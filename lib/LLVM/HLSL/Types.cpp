// HLSL's built-in types, and where DXC packs them against its own rules.

#include "Types.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::hlsl;

/// \p Shape, if it is a scalar, vector or column-major matrix, remade.
static Layout remake(const Layout &Shape, LayoutScalar Scalar,
                     MatrixOrder Order,
                     LayoutPacking Packing = LayoutPacking::Rows) {
  switch (Shape.kind()) {
  case Layout::Kind::Scalar:
    return Layout::scalar(Scalar);
  case Layout::Kind::Vector:
    return Layout::vector(Scalar, Shape.count());
  case Layout::Kind::Matrix:
    return Layout::matrix(Scalar, Shape.element().count(), Shape.count(), Order,
                          Packing);
  default:
    return Shape;
  }
}

Layout DeclaredType::getLayout(MatrixOrder DefaultOrder,
                               LayoutPacking Packing) const {
  Layout Result = Packing == LayoutPacking::Tight && Tight ? *Tight : *Base;
  if (Result.kind() == Layout::Kind::Matrix)
    Result = remake(Result, Result.scalarKind(), Order.value_or(DefaultOrder),
                    Packing);
  for (uint64_t Size : ArraySizes)
    Result = Layout::array(Result, Size, Packing);
  return Result;
}

Layout DeclaredType::getMeasuredLayout() const {
  DeclaredType Copy = *this;
  Copy.Tight = Measured;
  if (IsMinimum && Base->kind() == Layout::Kind::Scalar)
    Copy.Base = remake(*Base, LayoutScalar::Int16, MatrixOrder::ColumnMajor);
  return Copy.getLayout(MatrixOrder::ColumnMajor, LayoutPacking::Tight);
}

DeclaredType hlsl::makeUnsigned(const DeclaredType &Type) {
  if (!Type.Base)
    return Type;
  DeclaredType Result = Type;
  for (auto [From, To] : {std::pair(LayoutScalar::Int16, LayoutScalar::UInt16),
                          {LayoutScalar::MinInt16, LayoutScalar::MinUInt16},
                          {LayoutScalar::Int32, LayoutScalar::UInt32},
                          {LayoutScalar::Int64, LayoutScalar::UInt64}})
    if (Type.Base->scalarKind() == From)
      Result.Base = remake(*Type.Base, To, MatrixOrder::ColumnMajor);
  return Result;
}

void hlsl::applyQuirks(LayoutMember &Member, const DeclaredType &Type,
                       bool InStruct, const ReaderOptions &Options) {
  // In a struct, minimum precision is aligned as 32 bits even if it has 16.
  if (InStruct && Type.IsMinimum)
    Member.Alignment = 4;
  if (!Type.is(Layout::Kind::Matrix))
    return;
  // There a matrix is placed as if it had the default order. Elsewhere, one of
  // bools passes for one of minimum precision.
  LayoutScalar Scalar = Type.Base->scalarKind();
  if (InStruct)
    Member.PlacedAs = remake(*Type.Base, Scalar, Options.DefaultOrder);
  else if (Scalar == LayoutScalar::Bool && !Options.Native16Bit)
    Member.PlacedAs =
        remake(*Type.Base, LayoutScalar::MinInt16, Member.Type.order());
}

static bool isResourceName(StringRef Name) {
  if (!Name.consume_front("RW") && !Name.consume_front("RasterizerOrdered"))
    Name.consume_front("Feedback");
  if (Name.consume_front("Texture")) {
    Name.consume_back("Array");
    return is_contained({"1D", "2D", "2DMS", "3D", "Cube"}, Name);
  }
  return Name.consume_back("Buffer") &&
         is_contained({"", "ByteAddress", "Structured", "AppendStructured",
                       "ConsumeStructured"},
                      Name);
}

static constexpr StringLiteral OtherObjects[] = {
    "void", "string", "SamplerState", "SamplerComparisonState", "sampler",
    "RaytracingAccelerationStructure", "SubpassInput", "SubpassInputMS",
    // Ray-tracing subobjects.
    "StateObjectConfig", "GlobalRootSignature", "LocalRootSignature",
    "SubobjectToExportsAssociation", "RaytracingShaderConfig",
    "RaytracingPipelineConfig", "RaytracingPipelineConfig1", "TriangleHitGroup",
    "ProceduralPrimitiveHitGroup",
    // Objects of the effects framework, which DXC ignores.
    "texture", "Texture", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE",
    "BlendState", "DepthStencilState", "RasterizerState", "DepthStencilView",
    "RenderTargetView", "ComputeShader", "DomainShader", "GeometryShader",
    "HullShader", "PixelShader", "VertexShader", "pixelshader", "vertexshader"};

static std::optional<LayoutScalar> findScalar(StringRef Name,
                                              bool Native16Bit) {
  using S = LayoutScalar;
  return StringSwitch<std::optional<S>>(Name)
      .Case("bool", S::Bool)
      .Case("half", Native16Bit ? S::Float16 : S::Float32)
      .Case("float16_t", S::Float16)
      .Case("int16_t", S::Int16)
      .Case("uint16_t", S::UInt16)
      .Cases({"min16float", "min10float"},
             Native16Bit ? S::Float16 : S::MinFloat16)
      .Cases({"min16int", "min12int"}, Native16Bit ? S::Int16 : S::MinInt16)
      .Case("min16uint", Native16Bit ? S::UInt16 : S::MinUInt16)
      .Cases({"int", "int32_t"}, S::Int32)
      .Cases({"uint", "uint32_t", "dword", "int8_t4_packed", "uint8_t4_packed"},
             S::UInt32)
      .Cases({"float", "float32_t"}, S::Float32)
      .Case("int64_t", S::Int64)
      .Case("uint64_t", S::UInt64)
      .Cases({"double", "float64_t"}, S::Float64)
      .Default(std::nullopt);
}

/// Removes a last digit from 1 to 4 and returns it; else returns 0.
static unsigned consumeDimension(StringRef &Name) {
  if (Name.empty() || Name.back() < '1' || Name.back() > '4')
    return 0;
  unsigned Digit = Name.back() - '0';
  Name = Name.drop_back();
  return Digit;
}

std::optional<DeclaredType>
hlsl::findBuiltinType(Sources &Input, const Token &Name, bool Native16Bit) {
  StringRef Stem = Name.is("vector")   ? "float4"
                   : Name.is("matrix") ? "float4x4"
                                       : Name.Text;
  unsigned Columns = consumeDimension(Stem);
  unsigned Rows = 0;
  bool IsMatrix = Columns != 0 && Stem.consume_back("x");
  if (IsMatrix)
    Rows = consumeDimension(Stem);

  if (std::optional<LayoutScalar> Scalar = findScalar(Stem, Native16Bit)) {
    if (!Native16Bit && Layout::scalar(*Scalar).size() == 2)
      return DeclaredType::unknown(Input.makeProblem(
          Name.Place, Name.describe() + " needs --enable-16bit-types"));
    DeclaredType Result =
        DeclaredType::of(IsMatrix  ? Layout::matrix(*Scalar, Rows, Columns)
                         : Columns ? Layout::vector(*Scalar, Columns)
                                   : Layout::scalar(*Scalar));
    Result.IsMinimum = Stem.starts_with("min");
    return Result;
  }
  if (Name.is("ConstantBuffer") || Name.is("TextureBuffer"))
    return DeclaredType{DeclaredType::BufferView};
  if (isResourceName(Name.Text) || is_contained(OtherObjects, Name.Text)) {
    DeclaredType Object{DeclaredType::Object};
    Object.IsStructuredBuffer = Name.Text.ends_with("StructuredBuffer");
    return Object;
  }
  if (Name.is("RayDesc")) {
    Layout Float = Layout::scalar(LayoutScalar::Float32);
    Layout Float3 = Layout::vector(LayoutScalar::Float32, 3);
    return DeclaredType::of(Layout::structure("RayDesc", {{"Origin", Float3},
                                                          {"TMin", Float},
                                                          {"Direction", Float3},
                                                          {"TMax", Float}}));
  }
  return std::nullopt;
}
