#include "Model.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace dxilgen::tblgen {

std::vector<unsigned> Choices::bits() const {
  std::vector<unsigned> Result;
  for (uint32_t Rest = Mask; Rest; Rest &= Rest - 1)
    Result.push_back(countr_zero(Rest));
  return Result;
}

std::vector<ModelLimit> Operation::getLimits() const {
  std::vector<ModelLimit> Limits;
  auto Same = [](ModelRange A, ModelRange B) {
    return A.Since == B.Since && A.Until == B.Until;
  };
  auto Add = [&](uint8_t Subject, const Choices &From) {
    for (unsigned Bit : From.bits()) {
      ModelRange Own = From.Models[Bit];
      if (Same(Own, Models))
        continue;
      auto Group = find_if(Limits, [&](const ModelLimit &Limit) {
        return Limit.Subject == Subject && Same(Limit.Models, Own);
      });
      if (Group == Limits.end())
        Limits.push_back({Subject, 1u << Bit, Own});
      else
        Group->Mask |= 1u << Bit;
    }
  };
  for (auto [Dimension, Kinds] : enumerate(Overloads))
    Add(Dimension, Kinds);
  Add(ModelLimit::OfStages, Stages);
  return Limits;
}

std::optional<OverloadKind> Operation::getFixedScalar(const Type &Ty) const {
  if (Ty.Kind == TypeKind::Scalar)
    return Ty.Scalar;
  if (Ty.Kind != TypeKind::Overload || Ty.Dimension >= Overloads.size())
    return std::nullopt;
  uint32_t Mask = Overloads[Ty.Dimension].Mask;
  auto Kind = OverloadKind(countr_zero(Mask));
  if (has_single_bit(Mask) && isScalar(Kind))
    return Kind;
  return std::nullopt;
}

Enum::CaseList Enum::getEnumerators() const {
  CaseList All = Cases;
  append_range(All, Markers);
  return All;
}

const Cell &FactTable::get(ArrayRef<Cell> Row, StringRef ColumnName) const {
  auto Found = find_if(
      Columns, [&](const Column &Each) { return Each.Name == ColumnName; });
  return Row[Found - Columns.begin()];
}

std::vector<const Enum *> Model::getVisibleEnums() const {
  std::vector<const Enum *> Visible;
  for (const Enum &E : Enums)
    if (!E.IsHidden)
      Visible.push_back(&E);
  return Visible;
}

const FactTable &Model::getTable(StringRef Class) const {
  return *find_if(Tables,
                  [&](const FactTable &Table) { return Table.Class == Class; });
}

std::string toPythonName(StringRef Name) {
  std::string Result = capitalize(Name);
  return is_contained({"None", "True", "False"}, Result) ? Result + "_"
                                                         : Result;
}

std::string toString(ShaderModel Model) {
  return utostr(Model.Major) + "." + utostr(Model.Minor);
}

std::string spellOpCode(uint32_t OpCode) {
  return OpCode >> 16 ? "0x" + utohexstr(OpCode, false, 8) : utostr(OpCode);
}

std::string capitalize(StringRef Name) {
  return Name.take_front().upper() + Name.substr(1).str();
}

} // namespace dxilgen::tblgen
