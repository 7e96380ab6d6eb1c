// Spells a layout as an HLSL type.

#include "dxilgen/Layout/Layout.h"

using namespace dxilgen;
using std::to_string;
using Kind = Layout::Kind;

static const char *spellScalar(LayoutScalar Scalar) {
  constexpr const char *Names[] = {
      "bool",     "int16_t",   "uint16_t",  "half",     "int",
      "uint",     "float",     "int64_t",   "uint64_t", "double",
      "min16int", "min16uint", "min16float"};
  return Names[unsigned(Scalar)];
}

std::string dxilgen::spellType(const Layout &Type) {
  std::string Sizes;
  Layout Base = Type;
  for (; Base.kind() == Kind::Array; Base = Base.element())
    Sizes += "[" + to_string(Base.count()) + "]";
  if (Base.kind() == Kind::Invalid)
    return "invalid";
  if (Base.kind() == Kind::Struct)
    return (Base.name().empty() ? "struct" : Base.name()) + Sizes;
  std::string Scalar = spellScalar(Base.scalarKind());
  if (Base.kind() == Kind::Scalar)
    return Scalar + Sizes;
  std::string Stored = to_string(Base.count());
  if (Base.kind() == Kind::Vector)
    return Scalar + Stored + Sizes;
  std::string Length = to_string(Base.element().count());
  if (Base.order() == MatrixOrder::RowMajor)
    return "row_major " + Scalar + Stored + "x" + Length + Sizes;
  return Scalar + Length + "x" + Stored + Sizes;
}
