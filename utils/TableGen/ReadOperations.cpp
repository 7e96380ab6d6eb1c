// Reads operations, and checks each alone and against the others of its class.

#include "Reader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;

namespace dxilgen::tblgen {

static constexpr uint32_t ExperimentalTable = 0x8000;

std::optional<uint32_t> Reader::readOpCode(const Record *R) {
  int64_t OpCode = R->getValueAsInt("opcode");
  // DXC uses the last value for "invalid".
  if (OpCode < 0 || OpCode >= UINT32_MAX) {
    error("opcode " + Twine(OpCode) +
          " is out of range; opcodes run from 0 to 0xFFFFFFFE");
    return std::nullopt;
  }
  auto [Owner, IsNew] = OpCodes.try_emplace(OpCode, R);
  if (IsNew)
    return OpCode;
  conflict("opcode " + spellOpCode(OpCode) + " already belongs to " +
               Owner->second->getName(),
           Owner->second);
  return std::nullopt;
}

void Reader::readOperand(const Operation &Op, const Record *R,
                         Operand &Result) {
  SmallVector<const Record *> Rules;
  for (; R->isSubClassOf("OperandRule"); R = R->getValueAsDef("operand"))
    Rules.push_back(R);
  Result.Ty = readType(R);
  if (!Result.Ty)
    return;
  Result.IsUnsigned =
      R->isSubClassOf("BasicType") && R->getValueAsBit("isUnsigned");
  for (const Record *Rule : Rules) {
    std::string Problem;
    if (Rule->isSubClassOf("OneOf"))
      Problem = setEnum(Op, Result, Rule->getValueAsDef("values"), true);
    else if (Rule->isSubClassOf("InRange"))
      Problem = setRange(Op, Result, Rule);
    else
      Result.IsConstant = true;
    if (!Problem.empty())
      error("operand '" + Result.Name + "' " + Problem);
  }
}

void Reader::readOverloads(Operation &Op) {
  const ListInit *Dimensions = Op.Def->getValueAsListInit("overloads");
  if (Dimensions->size() > MaxOverloadDimensions)
    return error(Twine(Dimensions->size()) +
                 " overload dimensions are too many; the limit is " +
                 Twine(MaxOverloadDimensions));
  for (const Init *Dimension : *Dimensions) {
    unsigned ErrorsBefore = ErrorsPrinted;
    Choices &Kinds = Op.Overloads.emplace_back();
    auto *Groups = dyn_cast<ListInit>(Dimension);
    for (size_t I = 0; Groups && I != Groups->size(); ++I) {
      auto *Group = dyn_cast<DefInit>(Groups->getElement(I));
      if (!Group)
        return error("an overload is unset");
      uint32_t Mask = readOverloadKinds(Group->getDef());
      if (uint32_t Twice = Kinds.Mask & Mask)
        error(Twine("overload ") +
              getOverloadKindName(OverloadKind(countr_zero(Twice))) +
              " is listed twice");
      Kinds.Mask |= Mask;
      limit(Kinds, Mask, readModels(Group->getDef()));
    }
    if (!Kinds.Mask && ErrorsPrinted == ErrorsBefore)
      error("overload dimension " + Twine(Op.Overloads.size() - 1) +
            " has no types");
    // A function's name does not say which of these it was made from.
    if (Kinds.Mask & ~(detail::ScalarMask | detail::VectorMask) &&
        !has_single_bit(Kinds.Mask))
      error("UserStruct and Object cannot share a dimension with other "
            "overloads");
  }
}

void Reader::readSignature(Operation &Op) {
  readOperand(Op, Op.Def->getValueAsDef("result"), Op.Result);
  const DagInit *Operands = Op.Def->getValueAsDag("operands");
  if (Operands->getOperator()->getAsString() != "ins")
    error("'operands' must start with 'ins'");
  StringSet<> Names;
  for (unsigned I = 0; I != Operands->getNumArgs(); ++I) {
    Operand &New = Op.Operands.emplace_back();
    New.Name = Operands->getArgNameStr(I);
    if (New.Name.empty()) {
      error("operand " + Twine(I) + " has no name; write Type:$name");
      continue;
    }
    checkIdentifier(New.Name, "operand name");
    // Getters and parameters start with a capital.
    if (!Names.insert(capitalize(New.Name)).second)
      error("two operands are named '" + New.Name + "'");
    auto *Def = dyn_cast<DefInit>(Operands->getArg(I));
    if (!Def || !Def->getDef()->isSubClassOf("Operand")) {
      error("operand '" + New.Name + "' needs a type, not " +
            Operands->getArg(I)->getAsString());
      continue;
    }
    readOperand(Op, Def->getDef(), New);
    if (New.Ty && New.Ty->Kind == TypeKind::Void)
      error("operand '" + New.Name + "' cannot be void");
  }
}

void Reader::checkOverloadUse(const Operation &Op) {
  uint32_t Used = 0;
  auto Check = [&](const Type &Ty, const Twine &What) {
    const Type *Part = Ty.getOverloadedPart();
    if (!Part)
      return;
    unsigned Dimension = Part->Dimension;
    Used |= 1u << Dimension;
    if (Dimension >= Op.Overloads.size())
      error(What + " uses T" + Twine(Dimension) +
            ", but 'overloads' has no dimension " + Twine(Dimension));
    else if (uint32_t Bad =
                 Op.Overloads[Dimension].Mask & ~detail::getUsableOverloads(Ty))
      error(What + " is " + Ty.Name + ", which cannot be made from overload " +
            getOverloadKindName(OverloadKind(countr_zero(Bad))));
  };
  Check(*Op.Result.Ty, "the result");
  for (const Operand &O : Op.Operands)
    Check(*O.Ty, "operand '" + O.Name + "'");
  for (unsigned I = 0; I != Op.Overloads.size(); ++I)
    if (!(Used >> I & 1))
      error("overload dimension " + Twine(I) +
            " is unused: neither the result nor an operand has T" + Twine(I));
}

void Reader::checkAttributes(const Operation &Op) {
  bool Writes =
      Op.Memory == MemoryAccess::Any || Op.Memory == MemoryAccess::Arguments;
  StringRef Memory = Op.Def->getValueAsDef("memory")->getName();
  if (Op.has(OpFlag::NoReturn) && Op.Result.Ty->Kind != TypeKind::Void)
    error("noReturn contradicts a result of " + Op.Result.Ty->Name);
  if (Op.has(OpFlag::NoReturn) && !Writes)
    error("noReturn contradicts " + Memory +
          ": ending the shader is a side effect");
  if (Op.has(OpFlag::Barrier) && !Writes)
    error("isBarrier contradicts " + Memory + ": a barrier orders memory");
  if (Op.has(OpFlag::Derivative) && !Op.has(OpFlag::Gradient))
    error("isDerivative needs isGradient");
  auto IsPointer = [&](const Operand &O) {
    return O.Ty->Kind == TypeKind::Pointer ||
           (O.Ty->Kind == TypeKind::Overload &&
            O.Ty->Dimension < Op.Overloads.size() &&
            Op.Overloads[O.Ty->Dimension].has(
                unsigned(OverloadKind::UserStruct)));
  };
  if (Op.Memory == MemoryAccess::Arguments && none_of(Op.Operands, IsPointer))
    error("ArgMem needs a pointer operand");
}

void Reader::readOperation(const Record *R) {
  Current = R;
  unsigned ErrorsBefore = ErrorsPrinted;
  Operation Op;
  Op.Def = R;
  Op.Name = R->getName();
  checkDefName(R, Op.Name, "operation");
  Op.OpCode = readOpCode(R).value_or(0);
  Op.Class = R->getValueAsString("opClass");
  checkIdentifier(Op.Class, "class");
  Op.ClassIdentifier = R->getValueAsString("className");
  if (Op.ClassIdentifier.empty())
    Op.ClassIdentifier = capitalize(Op.Class);
  else
    checkIdentifier(Op.ClassIdentifier, "className");
  Op.Category = readText(R, "category");
  Op.Summary = readText(R, "summary");
  Op.InSpec = R->getValueAsBit("inSpec");

  Op.Memory = StringSwitch<MemoryAccess>(R->getValueAsDef("memory")->getName())
                  .Case("ArgMem", MemoryAccess::Arguments)
                  .Case("ReadMem", MemoryAccess::Read)
                  .Case("NoMem", MemoryAccess::None)
                  .Default(MemoryAccess::Any);
  static constexpr std::pair<const char *, OpFlag> Flags[] = {
      {"noDuplicate", OpFlag::NoDuplicate},
      {"noReturn", OpFlag::NoReturn},
      {"isWave", OpFlag::Wave},
      {"isDerivative", OpFlag::Derivative},
      {"isGradient", OpFlag::Gradient},
      {"isFeedback", OpFlag::Feedback},
      {"isBarrier", OpFlag::Barrier},
      {"isConvergent", OpFlag::Convergent},
      {"needsUniformInputs", OpFlag::UniformInputs}};
  for (auto [Field, Flag] : Flags)
    if (R->getValueAsBit(Field))
      Op.set(Flag);
  if (Op.has(OpFlag::Wave) || Op.has(OpFlag::Gradient) ||
      Op.has(OpFlag::Barrier))
    Op.set(OpFlag::Convergent);
  if (Op.OpCode >> 16 == ExperimentalTable)
    Op.set(OpFlag::Experimental);

  Op.Stages.Mask = readStages(R);
  if (!Op.Stages.Mask)
    Op.Stages.Mask = AllStages;
  Op.Models = readModels(R);
  Op.TranslatedSince =
      readModel(R, "translatedSince").value_or(Op.Models.Since);
  if (Op.TranslatedSince > Op.Models.Since)
    error("'translatedSince' must not come after 'since'");

  readOverloads(Op);
  readSignature(Op);
  if (ErrorsPrinted != ErrorsBefore)
    return;
  checkOverloadUse(Op);
  checkAttributes(Op);
  if (ErrorsPrinted == ErrorsBefore)
    M.Operations.push_back(std::move(Op));
}

/// Spells a type with overloads filled in, so that equal types compare equal.
static std::string spell(const Type &Ty, ArrayRef<OverloadKind> Overloads) {
  if (!Ty.getOverloadedPart())
    return Ty.Name;
  if (Ty.Kind == TypeKind::Pointer)
    return spell(*Ty.Element, Overloads) +
           Ty.Name.substr(Ty.Element->Name.size());
  if (Ty.Kind == TypeKind::Vector)
    return "<" + utostr(Ty.Number) + " x " + spell(*Ty.Element, Overloads) +
           ">";
  OverloadKind Kind = Overloads[Ty.Dimension];
  std::string Name = getOverloadKindName(Kind);
  auto Shaped = [&](const std::string &Element) {
    return isVector(Kind) ? "<N" + utostr(Ty.Dimension) + " x " + Element + ">"
                          : Element;
  };
  switch (Ty.Kind) {
  case TypeKind::Overload:
    if (Kind >= OverloadKind::UserStruct)
      return Name + utostr(Ty.Dimension);
    return Shaped(getOverloadKindName(getElementKind(Kind)));
  case TypeKind::ElementOf:
    return getOverloadKindName(getElementKind(Kind));
  case TypeKind::SameShape:
    return Shaped(Ty.Element->Name);
  case TypeKind::FourOf:
    return "dx.types.four" + Name;
  default:
    return Ty.Name;
  }
}

static std::string spellSignature(const Operation &Op,
                                  ArrayRef<OverloadKind> Overloads) {
  std::string Text = spell(*Op.Result.Ty, Overloads) + " (i32";
  for (const Operand &O : Op.Operands)
    Text += ", " + spell(*O.Ty, Overloads);
  return Text + ")";
}

/// Completes \p Chosen to overloads that both operations have and for which
/// their types differ.
static bool findDifference(const Operation &A, const Operation &B,
                           std::vector<OverloadKind> &Chosen) {
  size_t Dimension = Chosen.size();
  if (Dimension == A.Overloads.size())
    return spellSignature(A, Chosen) != spellSignature(B, Chosen);
  for (unsigned Bit : A.Overloads[Dimension].bits()) {
    if (!B.Overloads[Dimension].has(Bit))
      continue;
    Chosen.push_back(OverloadKind(Bit));
    if (findDifference(A, B, Chosen))
      return true;
    Chosen.pop_back();
  }
  return false;
}

static bool haveSameTypes(const Operation &A, const Operation &B) {
  return A.Result.Ty == B.Result.Ty &&
         llvm::equal(
             A.Operands, B.Operands,
             [](const Operand &X, const Operand &Y) { return X.Ty == Y.Ty; });
}

static bool haveSameOverloads(const Operation &A, const Operation &B) {
  return llvm::equal(
      A.Overloads, B.Overloads,
      [](const Choices &X, const Choices &Y) { return X.Mask == Y.Mask; });
}

void Reader::checkClasses() {
  // One operation stands for all those of a class with its signature.
  StringMap<std::vector<const Operation *>> Classes;
  StringMap<const Operation *> Identifiers;
  for (const Operation &Op : M.Operations) {
    Current = Op.Def;
    const Operation *Namesake =
        Identifiers.try_emplace(Op.ClassIdentifier, &Op).first->second;
    if (Namesake->Class != Op.Class)
      conflict("classes '" + Op.Class + "' and '" + Namesake->Class +
                   "' would both be OpCodeClass::" + Op.ClassIdentifier,
               Namesake->Def);

    std::vector<const Operation *> &Members = Classes[Op.Class];
    if (!Members.empty()) {
      const Operation &First = *Members.front();
      if (Op.Memory != First.Memory ||
          Op.has(OpFlag::NoDuplicate) != First.has(OpFlag::NoDuplicate) ||
          Op.has(OpFlag::NoReturn) != First.has(OpFlag::NoReturn))
        conflict("memory, noDuplicate and noReturn must be as in " +
                     First.Name + ", which shares class '" + Op.Class + "'",
                 First.Def);
    }
    if (any_of(Members, [&](const Operation *Other) {
          return haveSameTypes(Op, *Other) && haveSameOverloads(Op, *Other);
        }))
      continue;
    for (const Operation *Other : Members) {
      std::vector<OverloadKind> Chosen;
      if (Op.Overloads.size() != Other->Overloads.size() ||
          haveSameTypes(Op, *Other) || !findDifference(Op, *Other, Chosen))
        continue;
      std::string Function = "dx.op." + Op.Class.str();
      for (OverloadKind Kind : Chosen)
        Function += std::string(".") + getOverloadKindName(Kind);
      conflict(Function + " would be " + spellSignature(Op, Chosen) +
                   " here, but " + spellSignature(*Other, Chosen) + " in " +
                   Other->Name,
               Other->Def);
      break;
    }
    Members.push_back(&Op);
  }
}

void Reader::read() {
  for (const Record *R : getAll("SpecRevision")) {
    Current = R;
    M.SpecVersion = readText(R, "version");
    M.SpecCommit = readText(R, "commit");
    AllowStale = R->getValueAsBit("hasStaleRecords");
  }
  // The specification's first, so that a user's can hide one.
  readRules("ValidationRule", "RuleID");
  readRules("OwnRule", "OwnRuleID");
  for (bool InSpec : {true, false})
    for (const Record *R : getAll("Enum"))
      if (R->getValueAsBit("inSpec") == InSpec)
        readEnum(R);
  readConstants();
  readTables();
  for (const Record *R : getAll("Reserved")) {
    Current = R;
    if (std::optional<uint32_t> OpCode = readOpCode(R))
      M.Reserved.push_back({R->getName(), *OpCode});
  }
  std::vector<const Record *> Operations = getAll("Op");

  M.Operations.reserve(Operations.size());
  for (const Record *R : Operations)
    readOperation(R);
  // Before sorting, so that the later definition takes the blame.
  checkClasses();

  auto ByOpCode = [](const auto &A, const auto &B) {
    return A.OpCode < B.OpCode;
  };
  sort(M.Operations, ByOpCode);
  sort(M.Reserved, ByOpCode);
  readRefinements();
  findLastModel();
}

bool buildModel(const RecordKeeper &Records, Model &Result) {
  // An error without a place is not counted in ErrorsPrinted.
  if (!Records.getClass("Op") || !Records.getClass("SpecRevision")) {
    PrintError("the input does not include dxilgen's Schema.td");
    return false;
  }
  if (none_of(Records.getDefs(),
              [](const auto &Def) { return Def.second->isSubClassOf("Op"); })) {
    PrintError("the input defines no operation");
    return false;
  }
  Reader(Records, Result).read();
  return ErrorsPrinted == 0;
}

} // namespace dxilgen::tblgen
