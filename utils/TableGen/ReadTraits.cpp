// Merges into operations what they do with resources, what their operands mean,
// and the shader flags that they imply.

#include "Reader.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxilgen::tblgen {

static bool isHandle(const Operand &O) {
  return O.Ty->Name == "dx.types.Handle";
}

static std::string describe(const Operation &Op, const Operand &O) {
  return ("operand '" + O.Name + "' of " + Op.Name).str();
}

Operand *Reader::findOperand(Operation &Op, StringRef Name) {
  for (Operand &O : Op.Operands)
    if (O.Name == Name)
      return &O;
  stale(Op.Name + " has no operand '" + Name + "'");
  return nullptr;
}

void Reader::readAccess(const Record *R, Operation &Op) {
  unsigned FaultsBefore = countFaults();
  Operand *O = findOperand(Op, R->getValueAsString("operand"));
  ResourceAccess Access = readWord(R, "access", getAccessName);
  CaseSet Classes =
      readCaseSet("ResourceClass", R->getValueAsListOfStrings("classes"), 32);
  CaseSet Kinds =
      readCaseSet("ResourceKind", R->getValueAsListOfStrings("kinds"), 32);
  if (!O || countFaults() != FaultsBefore)
    return;
  if (!isHandle(*O))
    return stale(describe(Op, *O) + " is " + O->Ty->Name + ", not a handle");
  if (O->Access != ResourceAccess::None)
    return error(describe(Op, *O) + " already has an access");
  if (!Classes.Mask || Access == ResourceAccess::None)
    return error(describe(Op, *O) + " needs an access and a resource class");
  if (Access >= ResourceAccess::Write && Op.Memory != MemoryAccess::Any)
    return stale(Op.Name + " cannot write a resource unless its memory is " +
                 "AnyMem");
  if (Access == ResourceAccess::Read && Op.Memory == MemoryAccess::None)
    return stale(Op.Name + " cannot read a resource, since it has NoMem");

  CaseSet Possible;
  const FactTable &Shapes = M.getTable("ResourceShape");
  for (ArrayRef<Cell> Row : Shapes.Rows)
    if (const Cell &Kind = Shapes.get(Row, "kind");
        Shapes.get(Row, "classes").Number & Classes.Mask && Kind.Number < 32)
      Possible.add(Kind.Names[0], Kind.Number);
  for (StringRef Kind : Kinds.Names)
    if (!is_contained(Possible.Names, Kind))
      return stale("no " + join(Classes.Names, " or ") + " is a " + Kind);
  O->Access = Access;
  O->Classes = std::move(Classes);
  O->Kinds = Kinds.Mask ? std::move(Kinds) : std::move(Possible);
}

void Reader::readRole(const Record *R, Operation &Op) {
  OperandRole Role = readWord(R, "role", getRoleName);
  bool IsConstant = Role >= OperandRole::Column;
  for (StringRef Name : R->getValueAsListOfStrings("operands")) {
    Operand *O = findOperand(Op, Name);
    if (!O)
      continue;
    std::optional<OverloadKind> Kind = Op.getFixedScalar(*O->Ty);
    if (O->Role != OperandRole::None) {
      error(describe(Op, *O) + " already has a role");
    } else if (!Kind ||
               (Role >= OperandRole::Offset && *Kind < OverloadKind::I1)) {
      stale(describe(Op, *O) + " is " + O->Ty->Name +
            ", which cannot have the role " + getRoleName(Role));
    } else {
      O->Role = Role;
      O->IsConstant |= IsConstant;
    }
  }
}

/// Nothing if the record is wrong or stale.
std::optional<Implication> Reader::readFlag(const Record *R) {
  CaseSet Flag = readCaseSet("ShaderFlagBit", R->getValueAsString("flag"));
  if (!Flag.Mask)
    return std::nullopt;
  Implication New{{}, Flag.Names[0]};
  New.Bit = countr_zero(Flag.Mask);
  New.SinceValidator = readNumber(R, "sinceValidator", 0, UINT8_MAX);
  return New;
}

void Reader::readImplication(const Record *R, Operation &Op) {
  std::optional<Implication> New = readFlag(R);
  if (!New)
    return;
  New->Overloads = readOverloadKinds(R->getValueAsDef("overloads"));
  if (uint32_t Missing =
          New->Overloads & ~(Op.Overloads.empty() ? 0 : Op.Overloads[0].Mask))
    return stale(Op.Name + " has no overload " +
                 getOverloadKindName(OverloadKind(countr_zero(Missing))));
  unsigned FaultsBefore = countFaults();
  New->When = readWord(R, "condition", getConditionName);
  std::vector<StringRef> Subjects = R->getValueAsListOfStrings("operands");
  if (countFaults() != FaultsBefore)
    return;
  if (Subjects.empty() != (New->When == FlagCondition::Always))
    return error("a condition and its operands go together");
  if (Subjects.empty())
    Op.ImpliedFlags.push_back(*New);
  for (StringRef Name : Subjects) {
    const Operand *O = findOperand(Op, Name);
    if (!O)
      continue;
    if (isHandle(*O) != (New->When >= FlagCondition::TypedUav))
      return stale(describe(Op, *O) + " is " + O->Ty->Name +
                   ", which cannot be " + getConditionName(New->When));
    New->Operand = O - Op.Operands.data();
    Op.ImpliedFlags.push_back(*New);
  }
}

void Reader::readTraitImplications() {
  for (const Record *R : getAll("TraitImpliesFlag")) {
    Current = R;
    OpFlag Trait = readWord(R, "trait", getFlagName);
    if (std::optional<Implication> New = readFlag(R))
      for (Operation &Op : M.Operations)
        if (Op.has(Trait))
          Op.ImpliedFlags.push_back(*New);
  }
}

} // namespace dxilgen::tblgen
