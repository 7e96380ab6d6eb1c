// The types of the functions that operations call.

#ifndef DXILGEN_CORE_CODE_OPTYPES_H
#define DXILGEN_CORE_CODE_OPTYPES_H

#include "dxilgen/Core/Calls/Calls.h"
#include "dxilgen/Core/Code/Module.h"

namespace dxilgen::code {

/// Its kind is nothing if no operation could have this overload.
Overload toOverload(const TypeTable &Types, TypeId T);

TypeId getScalarType(TypeTable &Types, OverloadKind Kind);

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

  /// Fills in the overloads that are nothing, from the operands' types or
  /// because there is only one choice. An operand's type may be nothing.
  Fault inferOverloads(const OpCodeProperty &Op, Span<TypeId> Operands,
                       std::vector<TypeId> &Overloads);

  // For the next three, \p Overloads must be legal.
  std::string getName(const OpCodeProperty &Op, Span<TypeId> Overloads) const {
    return getOpFunctionName(Op, toOverloads(Overloads));
  }
  Result<TypeId> getFunctionType(const OpCodeProperty &Op,
                                 Span<TypeId> Overloads);
  /// Checks the name and the type of \p Callee.
  Fault checkDeclaration(const OpCodeProperty &Op, Span<TypeId> Overloads,
                         const Function &Callee);

  /// The struct of this name, which must have these fields if it exists.
  Result<TypeId> getStruct(const std::string &Name, Span<TypeId> Fields);
  Result<TypeId> resolve(const TypeInfo &Info, Span<TypeId> Overloads);

private:
  std::vector<Overload> toOverloads(Span<TypeId> All) const;

  TypeTable &Types;
  bool Native16Bit;
  std::map<std::string, TypeId> Structs;
};

} // namespace dxilgen::code

#endif
