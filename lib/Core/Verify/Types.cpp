// Rules for the types that code and variables may have.

#include "Verifier.h"

namespace dxilgen::code::verify {

/// Whether operations make and take values of this struct whole.
static bool isPassedWhole(std::string_view Name) {
  return Name.ends_with("Handle") || Name == "dx.types.HitObject" ||
         Name.starts_with(spec::kDxLinAlgMatrixTypePrefix);
}

void checkDimensions(Verifier &V, TypeId T, const Place &At) {
  if (V.Types[T].is(TypeClass::Array) &&
      V.Types[V.Types.elements(T)[0]].is(TypeClass::Array) &&
      !V.Info.isLibrary())
    V.fail(RuleID::TypesNoMultiDim, At,
           "{0} has several dimensions; flatten it to one", V.describe(T));
}

static void checkReserved(Verifier &V, std::string_view Name, const Place &At) {
  if (!Name.starts_with("dx.types."))
    V.fail(RuleID::DeclDxilNsReserved, At,
           "names that start with 'dx.' are reserved; rename the type '{0}'",
           Name);
  else if (!isPassedWhole(Name))
    V.fail(RuleID::InstrDxilStructUser, At,
           "only operations can have the type '{0}'; extract its fields", Name);
}

static void checkOwnForm(Verifier &V, TypeId Id, TypeId Whole,
                         const Place &At) {
  const Type &T = V.Types[Id];
  if (T.is(TypeClass::Pointer) || T.is(TypeClass::Function))
    V.fail(RuleID::TypesDefined, At,
           "{0} holds a pointer, which DXIL cannot store", V.describe(Whole));
  else if (T.is(TypeClass::Vector) && !V.hasVectors())
    V.fail(RuleID::TypesNoVector, At,
           "{0} needs shader model 6.9; use scalars or an array",
           V.describe(Id));
  else if (T.is(TypeClass::Vector) && T.Number > spec::kSM69MaxVectorLength)
    V.fail(RuleID::TypesNoVector, At,
           "{0} is too long; a vector has at most {1} elements", V.describe(Id),
           spec::kSM69MaxVectorLength);
  else if (T.is(TypeClass::Integer) && !toOverload(V.Types, Id).Kind)
    V.fail(RuleID::TypesIntWidth, At,
           "DXIL has no {0}; use i1, i16, i32 or i64", V.describe(Id));
  checkDimensions(V, Id, At);
}

void checkType(Verifier &V, TypeId Whole, const Place &At) {
  V.CheckedTypes.resize(V.Types.size());
  if (V.CheckedTypes[Whole.Index] || V.Types.pointee(Whole))
    return;
  for (std::vector<TypeId> Worklist{Whole}; !Worklist.empty();) {
    TypeId T = Worklist.back();
    Worklist.pop_back();
    if (V.CheckedTypes[T.Index])
      continue;
    V.CheckedTypes[T.Index] = true;
    if (V.Types.name(T).starts_with("dx.")) {
      checkReserved(V, V.Types.name(T), At);
      continue;
    }
    checkOwnForm(V, T, Whole, At);
    // An array in a struct may have any dimensions.
    for (TypeId Part :
         V.Types.pointee(T) ? Span<TypeId>() : V.Types.elements(T))
      Worklist.push_back(
          V.Types[T].is(TypeClass::Struct) ? V.Types.stripArrays(Part) : Part);
  }
}

} // namespace dxilgen::code::verify
