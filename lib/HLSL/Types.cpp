// HLSL's built-in types, and where DXC packs them against its own rules.

#include "Types.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::hlsl;

/// \p Shape, if it is a scalar, vector or column-major matrix, remade.
static Layout remake(const Layout &Shape, LayoutScalar Scalar,
                     MatrixOrder Order) {
  switch (Shape.kind()) {
  case Layout::Kind::Scalar:
    return Layout::scalar(Scalar);
  case Layout::Kind::Vector:
    return Layout::vector(Scalar, Shape.count());
  case Layout::Kind::Matrix:
    return Layout::matrix(Scalar, Shape.element().count(), Shape.count(),
                          Order);
  default:
    return Shape;
  }
}

Layout DeclaredType::getLayout(MatrixOrder DefaultOrder) const {
  Layout Result = *Base;
  if (Result.kind() == Layout::Kind::Matrix)
    Result = remake(Result, Result.scalarKind(), Order.value_or(DefaultOrder));
  for (uint64_t Size : ArraySizes)
    Result = Layout::array(Result, Size);
  return Result;
}

DeclaredType hlsl::makeUnsigned(const DeclaredType &Type) {
  if (!Type.Base)
    return Type;
  DeclaredType Result = Type;
  for (auto [From, To] : {std::pair(LayoutScalar::Int16, LayoutScalar::UInt16),
                          {LayoutScalar::Int32, LayoutScalar::UInt32},
                          {LayoutScalar::Int64, LayoutScalar::UInt64}})
    if (Type.Base->scalarKind() == From)
      Result.Base = remake(*Type.Base, To, MatrixOrder::ColumnMajor);
  return Result;
}

std::optional<size_t> hlsl::findMisplacedMatrix(const Layout &Struct,
                                                MatrixOrder DefaultOrder) {
  uint32_t End = 0;
  for (auto [I, Field] : enumerate(Struct.fields())) {
    const Layout &Type = Field.Type;
    uint32_t Column = End % CBufferRowSize;
    End = Field.Offset + Type.size();
    if (Type.kind() != Layout::Kind::Matrix || Type.order() == DefaultOrder)
      continue;
    Layout Vector = Type.element();
    if ((Type.count() == 1) != (Vector.count() == 1) && Column != 0 &&
        Column + Type.count() * Vector.size() <= CBufferRowSize)
      return I;
  }
  return std::nullopt;
}

std::optional<size_t>
hlsl::findMovedByBoolMatrix(const Layout &Buffer,
                            ArrayRef<LayoutMember> Members) {
  bool AfterBoolMatrix = false;
  for (auto [I, Field] : enumerate(Buffer.fields())) {
    const Layout &Type = Field.Type;
    if (Members[I].PackOffset || Type.size() == 0 ||
        Type.kind() == Layout::Kind::Array)
      continue;
    bool IsBoolMatrix = Type.kind() == Layout::Kind::Matrix &&
                        Type.scalarKind() == LayoutScalar::Bool;
    if (IsBoolMatrix != AfterBoolMatrix && Field.Offset % CBufferRowSize != 0)
      return I;
    AfterBoolMatrix = IsBoolMatrix;
  }
  return std::nullopt;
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
      .Cases({"float16_t", "min16float", "min10float"}, S::Float16)
      .Cases({"int16_t", "min16int", "min12int"}, S::Int16)
      .Cases({"uint16_t", "min16uint"}, S::UInt16)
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
    if (Stem.starts_with("min") ||
        (!Native16Bit && Layout::scalar(*Scalar).size() == 2))
      return DeclaredType::unknown(Input.makeProblem(
          Name.Place,
          Name.describe() +
              (Stem.starts_with("min")
                   ? " is a minimum-precision type, which DXC packs by other "
                     "rules; use half or a type of exact width"
                   : " needs --enable-16bit-types")));
    return DeclaredType::of(IsMatrix  ? Layout::matrix(*Scalar, Rows, Columns)
                            : Columns ? Layout::vector(*Scalar, Columns)
                                      : Layout::scalar(*Scalar));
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
