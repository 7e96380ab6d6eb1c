// What the source said of its structs and functions. Reflection is made of it.

#ifndef DXILGEN_MODULE_ANNOTATIONS_H
#define DXILGEN_MODULE_ANNOTATIONS_H

#include "dxilgen/Core/Code/Entities.h"
#include "dxilgen/Table/Facts.h"
#include <string>
#include <vector>

namespace dxilgen {

enum class MatrixOrientation : uint32_t { Undefined, RowMajor, ColumnMajor };

struct MatrixShape {
  uint32_t Rows = 0, Columns = 0;
  MatrixOrientation Orientation{};
};

struct FieldAnnotation {
  std::string Name;
  /// Bytes from the start of its struct, as a constant buffer packs it.
  std::optional<uint32_t> Offset;
  /// Of the scalars within any arrays.
  std::optional<spec::ComponentType> Component;
  uint32_t VectorSize = 0;
  std::optional<MatrixShape> Matrix;
  /// Whether the code reads this variable of a constant buffer.
  bool IsUsed = false;

  std::string Semantic;
  std::optional<spec::InterpolationMode> Interpolation;
  bool IsPrecise = false;
  /// Of a resource: the constant that AnnotateHandle takes.
  code::Value ResourceProperties;
  /// Those that the field stores, from its lowest bit.
  std::vector<FieldAnnotation> BitFields;
  uint32_t BitWidth = 0;
};

/// Of the one field in the struct of a structured buffer's symbol.
inline constexpr char ElementFieldName[] = "h";

struct TemplateArgument {
  code::TypeId Type;
  std::optional<uint64_t> Number;
};

struct StructAnnotation {
  code::TypeId Type;
  /// In a constant buffer, in bytes.
  uint32_t Size = 0;
  /// One for each of Type's.
  std::vector<FieldAnnotation> Fields;
  std::vector<TemplateArgument> Arguments;
};

struct ParameterAnnotation {
  /// 0 for in, 1 for out and 2 for inout.
  uint32_t Qualifier = 0;
  FieldAnnotation Field;
  std::vector<uint32_t> SemanticIndices;
};

struct FunctionAnnotation {
  code::FunctionId Function;
  /// The result comes first.
  std::vector<ParameterAnnotation> Parameters;
};

/// A matrix type of linear algebra.
struct MatrixAnnotation {
  code::TypeId Type;
  spec::ComponentType Component{};
  uint32_t Rows = 0, Columns = 0;
  spec::MatrixUse Use{};
  spec::MatrixScope Scope{};
};

/// Which stages read and write each field of a ray's payload.
struct PayloadAnnotation {
  struct Field {
    uint32_t Access = 0;
  };
  code::TypeId Type;
  std::vector<Field> Fields;
};

struct TypeAnnotations {
  std::vector<StructAnnotation> Structs;
  std::vector<FunctionAnnotation> Functions;
};

} // namespace dxilgen

#endif
