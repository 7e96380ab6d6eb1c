// The types of the functions that operations call.

#ifndef DXILGEN_CORE_CODE_OPTYPES_H
#define DXILGEN_CORE_CODE_OPTYPES_H

#include "dxilgen/Core/Calls/Calls.h"
#include "dxilgen/Core/Code/Module.h"

namespace dxilgen::code {

/// Its kind is nothing if no operation could have this overload.
Overload toOverload(const TypeTable &Types, TypeId T);

/// Adds to one table the types that it lacks.
class OpTypes {
public:
  OpTypes(TypeTable &Types, bool Native16Bit);

  /// The overloads that a declaration's type shows, or else its name. Whether
  /// they are legal is not checked.
  Result<std::vector<TypeId>> getOverloads(const OpCodeProperty &Op,
                                           const Function &Callee);
  Fault checkOverloads(const OpCodeProperty &Op, Span<TypeId> Overloads,
                       std::optional<ShaderModel> Model) const;

  /// Checks the name and the type of \p Callee. \p Overloads must be legal.
  Fault checkDeclaration(const OpCodeProperty &Op, Span<TypeId> Overloads,
                         const Function &Callee);

private:
  TypeId getScalar(OverloadKind Kind);
  Result<TypeId> getStruct(const std::string &Name, Span<TypeId> Fields);
  Result<TypeId> resolve(const TypeInfo &Info, Span<TypeId> Overloads);
  std::vector<Overload> toOverloads(Span<TypeId> All) const;

  TypeTable &Types;
  bool Native16Bit;
  std::map<std::string, TypeId> Structs;
};

} // namespace dxilgen::code

#endif
