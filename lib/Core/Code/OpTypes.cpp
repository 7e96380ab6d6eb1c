#include "dxilgen/Core/Code/OpTypes.h"
#include "dxilgen/Core/Code/Printer.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

static std::optional<OverloadKind> getScalarKind(const Type &T) {
  for (unsigned I = 0; T.width() && I != NumScalarKinds; ++I)
    if (auto Kind = OverloadKind(I);
        T.width() == getWidth(Kind) && T.isFloat() == (Kind < OverloadKind::I1))
      return Kind;
  return std::nullopt;
}

Overload toOverload(const TypeTable &Types, TypeId T) {
  if (TypeId Pointee = Types.pointee(T); Pointee && Types[Pointee].Name.Count)
    return {OverloadKind::UserStruct, 0, Types.name(Pointee)};
  if (Types[T].Name.Count)
    return {OverloadKind::Object, 0, Types.name(T)};
  std::optional<OverloadKind> Lane = getScalarKind(Types[Types.scalar(T)]);
  if (!Lane || !Types[T].is(TypeClass::Vector))
    return {Lane};
  return Types[T].Number > MaxVectorLength
             ? Overload()
             : Overload{getVectorKind(*Lane), uint32_t(Types[T].Number)};
}

OpTypes::OpTypes(TypeTable &Types, bool Native16Bit)
    : Types(Types), Native16Bit(Native16Bit) {
  for (uint32_t I = 0; I != Types.size(); ++I)
    if (Types.name(TypeId(I)).starts_with("dx.types."))
      Structs.emplace(Types.name(TypeId(I)), I);
}

TypeId getScalarType(TypeTable &Types, OverloadKind Kind) {
  return Kind < OverloadKind::I1
             ? Types.get(TypeClass(unsigned(TypeClass::Half) + unsigned(Kind)))
             : Types.getInteger(getWidth(Kind));
}

Result<TypeId> OpTypes::getStruct(const std::string &Name,
                                  Span<TypeId> Fields) {
  TypeId &Known = Structs[Name];
  if (!Known)
    Known = Types.createStruct(Name, Fields);
  Type Found = Types[Known];
  if (!Found.IsOpaque && !Found.IsPacked && Types.elements(Known) == Fields)
    return Known;
  TypeId Has = Types.getStruct(Types.elements(Known), Found.IsPacked),
         Wanted = Types.getStruct(Fields);
  return refuse(DiagID::OpDeclaration,
                "%{0} is already defined as {1}, but must be {2}", Name,
                Found.IsOpaque ? "opaque" : describe(Types, Has),
                describe(Types, Wanted));
}

Result<TypeId> OpTypes::resolve(const TypeInfo &Info, Span<TypeId> Overloads) {
  std::vector<TypeId> Parts;
  for (const TypeInfo *Part :
       Info.Element ? Span<const TypeInfo *>(&Info.Element, 1)
                    : Span(Info.Fields.data(), Info.Fields.size()))
    if (Fault E = resolve(*Part, Overloads).moveInto(Parts.emplace_back()))
      return E;
  TypeId Source =
      Info.Kind < TypeKind::Overload ? TypeId() : Overloads[Info.Dimension];
  switch (Info.Kind) {
  case TypeKind::Void:
    return TypeTable::Void;
  case TypeKind::Scalar:
    return getScalarType(Types, Info.Scalar);
  case TypeKind::Struct:
    return getStruct(Info.Name, Parts);
  case TypeKind::Pointer:
    return Types.getPointer(Parts[0], Info.Number);
  case TypeKind::Vector:
    return Types.getVector(Parts[0], Info.Number);
  case TypeKind::Overload:
    return Source;
  case TypeKind::ElementOf:
    return Types.scalar(Source);
  case TypeKind::SameShape:
    return Types[Source].is(TypeClass::Vector)
               ? Types.getVector(Parts[0], Types[Source].Number)
               : Parts[0];
  default:
    ResultStruct Struct =
        getResultStruct(Info.Kind, toOverload(Types, Source), Native16Bit);
    Parts.assign(Struct.Count, Source);
    Parts.resize(Struct.Count + Struct.HasStatus, Types.getInteger(32));
    return getStruct(Struct.Name, Parts);
  }
}

/// Fills in the overload that \p T shows where the table has \p Info.
static void bindOverload(const TypeTable &Types, const TypeInfo &Info, TypeId T,
                         std::vector<TypeId> &Overloads) {
  Span<TypeId> Parts = Types.elements(T);
  if ((Info.Kind == TypeKind::Pointer && Types[T].is(TypeClass::Pointer)) ||
      (Info.Kind == TypeKind::Vector && Types[T].is(TypeClass::Vector)))
    return bindOverload(Types, *Info.Element, Parts[0], Overloads);
  if (Info.Kind < TypeKind::Overload || Overloads[Info.Dimension] ||
      T == TypeTable::Void)
    return;
  if (Info.Kind == TypeKind::Overload)
    Overloads[Info.Dimension] = T;
  else if (Info.Kind <= TypeKind::FourOf && Types[T].is(TypeClass::Struct) &&
           !Parts.empty())
    Overloads[Info.Dimension] = Parts[0];
}

Result<std::vector<TypeId>> OpTypes::getOverloads(const OpCodeProperty &Op,
                                                  const Function &Callee) {
  std::vector<TypeId> Overloads(Op.NumOverloads);
  Span<TypeId> Signature = Types.elements(Types.pointee(Callee.Type));
  // The table leaves out the opcode, which follows the result.
  for (size_t I = 0; I <= Op.Operands.size() && I + bool(I) < Signature.size();
       ++I)
    bindOverload(Types, Op.getParameterType(I), Signature[I + bool(I)],
                 Overloads);
  if (!contains(Overloads, TypeId()))
    return Overloads;

  std::string_view Rest = Callee.Name;
  bool Matches = consumeFront(Rest, getOpFunctionName(Op, {}));
  for (TypeId &T : Overloads) {
    Matches &= consumeFront(Rest, ".");
    Overload Named =
        T ? toOverload(Types, T) : Overload::parse(takeUntil(Rest, '.'));
    if (!Matches || !Named.Kind || !consumeFront(Rest, Named.spell()))
      return refuse(
          DiagID::OpDeclaration,
          "@{0} is not a function of {1}: its name and type give no overload",
          Callee.Name, Op.getName());
    if (!T) {
      T = getScalarType(Types, getElementKind(*Named.Kind));
      T = Named.Length ? Types.getVector(T, Named.Length) : T;
    }
  }
  return Overloads;
}

std::vector<Overload> OpTypes::toOverloads(Span<TypeId> All) const {
  std::vector<Overload> Plain;
  for (TypeId T : All)
    Plain.push_back(toOverload(Types, T));
  return Plain;
}

Fault OpTypes::checkOverloads(const OpCodeProperty &Op, Span<TypeId> Overloads,
                              std::optional<ShaderModel> Model) const {
  return code::checkOverloads(
      Op, toOverloads(Overloads), Model,
      [&](unsigned I) { return describe(Types, Overloads[I]); });
}

Fault OpTypes::inferOverloads(const OpCodeProperty &Op, Span<TypeId> Operands,
                              std::vector<TypeId> &Overloads) {
  for (auto [I, T] : enumerate(Operands))
    if (T)
      bindOverload(Types, Op.getOperandType(I), T, Overloads);
  for (auto [Dimension, T] : enumerate(Overloads)) {
    if (std::optional<OverloadKind> Only =
            T ? std::nullopt : findOnlyOverload(Op, Dimension))
      T = getScalarType(Types, *Only);
    if (!T)
      return refuseToInfer(Op, Dimension);
  }
  return {};
}

Result<TypeId> OpTypes::getFunctionType(const OpCodeProperty &Op,
                                        Span<TypeId> Overloads) {
  std::vector<TypeId> Signature;
  Signature.reserve(Op.Operands.size() + 2);
  for (size_t I = 0; I <= Op.Operands.size(); ++I)
    if (Fault E = resolve(Op.getParameterType(I), Overloads)
                      .moveInto(Signature.emplace_back()))
      return std::move(*E).after(
          format("{0} cannot be declared: ", Op.getName()));
  Signature.insert(Signature.begin() + 1, Types.getInteger(32));
  return Types.getFunction(Signature);
}

Fault OpTypes::checkDeclaration(const OpCodeProperty &Op,
                                Span<TypeId> Overloads,
                                const Function &Callee) {
  std::string Name = getName(Op, Overloads);
  if (Callee.Name != Name)
    return refuse(DiagID::OpDeclaration, "{0} must call @{1}, not @{2}",
                  Op.getName(), Name, Callee.Name);
  TypeId Wanted, Found = Types.pointee(Callee.Type);
  if (Fault E = getFunctionType(Op, Overloads).moveInto(Wanted))
    return E;
  if (Found == Wanted)
    return {};
  return refuse(DiagID::OpDeclaration,
                "{0} needs a declaration of @{1} with type {2}, but the "
                "module's has type {3}",
                Op.getName(), Name, describe(Types, Wanted),
                describe(Types, Found));
}

} // namespace dxilgen::code
