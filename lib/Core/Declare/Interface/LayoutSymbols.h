// Turns layouts into the annotated structs that reflection is made from.

#ifndef DXILGEN_LIB_CORE_DECLARE_INTERFACE_LAYOUTSYMBOLS_H
#define DXILGEN_LIB_CORE_DECLARE_INTERFACE_LAYOUTSYMBOLS_H

#include "dxilgen/Core/Module/ModuleInfo.h"
#include "dxilgen/Layout/Layout.h"

namespace dxilgen {

struct ScalarForm {
  LayoutScalar Scalar;
  spec::ComponentType Component;
  /// The type of the caller's values.
  OverloadKind Value;
};

/// A type of an IR's stands for the first that has it.
inline constexpr ScalarForm ScalarForms[] = {
    {LayoutScalar::Bool, spec::ComponentType::I1, OverloadKind::I1},
    {LayoutScalar::Int16, spec::ComponentType::I16, OverloadKind::I16},
    {LayoutScalar::UInt16, spec::ComponentType::U16, OverloadKind::I16},
    {LayoutScalar::Float16, spec::ComponentType::F16, OverloadKind::F16},
    {LayoutScalar::Int32, spec::ComponentType::I32, OverloadKind::I32},
    {LayoutScalar::UInt32, spec::ComponentType::U32, OverloadKind::I32},
    {LayoutScalar::Float32, spec::ComponentType::F32, OverloadKind::F32},
    {LayoutScalar::Int64, spec::ComponentType::I64, OverloadKind::I64},
    {LayoutScalar::UInt64, spec::ComponentType::U64, OverloadKind::I64},
    {LayoutScalar::Float64, spec::ComponentType::F64, OverloadKind::F64},
    {LayoutScalar::MinInt16, spec::ComponentType::I16, OverloadKind::I32},
    {LayoutScalar::MinUInt16, spec::ComponentType::U16, OverloadKind::I32},
    {LayoutScalar::MinFloat16, spec::ComponentType::F16, OverloadKind::F32}};

/// Of a scalar, a vector or a matrix.
const ScalarForm &getScalarForm(const Layout &L);

/// Structs can share members without bound, so each is declared once.
class LayoutSymbols {
public:
  explicit LayoutSymbols(code::TypeTable &Types) : Types(Types) {}

  /// The struct of a resource's symbol: one with the members of a constant
  /// buffer, or one that holds a structured element. A failure's message goes
  /// on from the resource's name.
  code::Result<code::TypeId> declare(const ResourceRecord &R, const Layout &L,
                                     bool Native16Bit);

  /// \p Wanted, with a number after it if an earlier struct has that name.
  std::string takeName(const std::string &Wanted);

  /// Of all the structs so far.
  std::vector<StructAnnotation> Annotations;

private:
  /// Fills in \p Field but for its name and offset.
  code::TypeId declareField(const Layout &L, FieldAnnotation &Field);
  code::TypeId declareStruct(const std::string &Name, const Layout &L);

  code::TypeTable &Types;
  /// By a struct's name and the address of its members, and by a text that has
  /// all that reflection says of it.
  std::map<std::string, code::TypeId> Declared, Distinct;
  std::map<std::string, uint32_t> Names;
  /// No other layout can get the address of one of these.
  std::vector<Layout> Held;
  bool Has16Bit = false, HasMinimum = false;
};

} // namespace dxilgen

#endif
