// Merges into operations the records that refer to them: rules, summaries and
// intrinsic mappings.

#include "Reader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;

namespace dxilgen::tblgen {

/// 0 unless the operand is an integer of one width.
static unsigned getWidth(const Operation &Op, const Operand &O) {
  std::optional<OverloadKind> Kind = Op.getFixedScalar(*O.Ty);
  return Kind ? detail::getIntegerWidth(*Kind) : 0;
}

static bool fits(unsigned Width, int64_t Value) {
  return Value < 0 ? isIntN(Width, Value) : isUIntN(Width, Value);
}

std::string Reader::setEnum(const Operation &Op, Operand &O,
                            const Record *Values, bool IsClosed) {
  const Enum *E = Enums.lookup(Values);
  if (!E)
    return "cannot take " + Values->getName().str() +
           ", which is no longer an enum";
  if (E->IsHidden)
    return "cannot take " + Values->getName().str() + ", which enum " +
           E->Name.str() + " hides";
  if (O.Values)
    return "already has enum " + O.Values->Name.str();
  unsigned Width = getWidth(Op, O);
  if (!Width)
    return "is " + O.Ty->Name + ", but an enum needs an integer of one width";
  for (auto [Name, Value] : E->Cases)
    if (!fits(Width, Value))
      return ("is i" + Twine(Width) + ", which cannot hold " + E->Name + "'s " +
              Name + " (" + Twine(Value) + ")")
          .str();
  O.Values = E;
  O.IsEnumClosed = IsClosed;
  return "";
}

std::string Reader::setRange(const Operation &Op, Operand &O,
                             const Record *Rule) {
  Range Bounds{Rule->getValueAsInt("min"), Rule->getValueAsInt("max")};
  std::string Text = itostr(Bounds.Min) + " to " + itostr(Bounds.Max);
  if (O.Bounds)
    return "already has a range";
  unsigned Width = getWidth(Op, O);
  if (!Width)
    return "is " + O.Ty->Name + ", but a range needs an integer of one width";
  if (Bounds.Min > Bounds.Max)
    return "has the empty range " + Text;
  if (!fits(Width, Bounds.Min) ||
      !(Bounds.Min < 0 ? isIntN(Width, Bounds.Max) : fits(Width, Bounds.Max)))
    return "is i" + utostr(Width) + ", which cannot hold " + Text;
  O.Bounds = Bounds;
  return "";
}

void Reader::limit(Choices &Target, uint32_t Mask, ModelRange Models) {
  for (unsigned Bit : Target.bits())
    if (Mask >> Bit & 1)
      Target.Models[Bit] = Target.Models[Bit].intersect(Models);
}

void Reader::refineOperand(const Record *R, Operation &Op) {
  StringRef Name = R->getValueAsString("operand");
  Operand *O = findOperand(Op, Name);
  if (!O)
    return;
  std::string Problem = R->isSubClassOf("OperandEnum")
                            ? setEnum(Op, *O, R->getValueAsDef("values"),
                                      R->getValueAsBit("isClosed"))
                            : setRange(Op, *O, R);
  if (!Problem.empty())
    stale("operand '" + Name + "' of " + Op.Name + " " + Problem);
}

static bool allows(const Operand &O, int64_t Value) {
  std::vector<EnumCase> Cases;
  if (O.Values)
    for (auto [Name, Number] : O.Values->Cases)
      Cases.push_back({"", Number});
  EnumInfo Values{"",
                  {Cases.data(), uint32_t(Cases.size())},
                  O.Values && O.Values->IsFlags};
  Range Bounds = O.Bounds.value_or(Range{0, 0});
  return OperandInfo{
      "",         &Values,   O.IsEnumClosed, O.IsConstant, O.Bounds.has_value(),
      Bounds.Min, Bounds.Max}
      .allows(Value);
}

void Reader::readMapping(const Record *R, const Operation &Op) {
  StringRef Intrinsic = R->getValueAsString("intrinsic");
  checkIdentifier(Intrinsic, "intrinsic");
  auto [First, IsNew] = Intrinsics.try_emplace(Intrinsic, R);
  if (!IsNew)
    return conflict("intrinsic '" + Intrinsic + "' is mapped twice",
                    First->second);
  int64_t NumArgs = R->getValueAsInt("numArgs");
  if (!isUInt<8>(NumArgs))
    return error("intrinsic '" + Intrinsic + "' cannot have " + Twine(NumArgs) +
                 " arguments");

  auto Sources = R->getValueAsListOfDefs("operands");
  size_t Given = Sources.empty() ? NumArgs : Sources.size();
  if (Given != Op.Operands.size())
    return stale("the mapping of '" + Intrinsic + "' gives " + Twine(Given) +
                 (Given == 1 ? " operand" : " operands") + ", but " + Op.Name +
                 " takes " + Twine(Op.Operands.size()));

  Mapping New{
      Intrinsic, unsigned(NumArgs), &Op, {}, R->getValueAsBit("isNewer")};
  for (auto [I, O] : enumerate(Op.Operands)) {
    int64_t Value = Sources.empty() ? I : Sources[I]->getValueAsInt("value");
    if (Sources.empty() || Sources[I]->isSubClassOf("Arg")) {
      if (Value < 0 || Value >= NumArgs)
        return error("Arg<" + Twine(Value) + "> is out of range: '" +
                     Intrinsic + "' has " + Twine(NumArgs) +
                     (NumArgs == 1 ? " argument" : " arguments"));
      New.Operands.push_back({0, Value});
      continue;
    }
    unsigned Width = getWidth(Op, O);
    std::string Where = ("operand '" + O.Name + "' of " + Op.Name).str();
    if (!Width)
      return stale(Where + " is " + O.Ty->Name +
                   ", but Imm needs an integer of one width");
    if (!fits(Width, Value) || !allows(O, Value))
      return stale("Imm<" + Twine(Value) + "> is out of range for " + Where);
    New.Operands.push_back({Width, Value});
  }
  M.Mappings.push_back(std::move(New));
}

void Reader::refine(const Record *R, Operation &Op) {
  if (R->isSubClassOf("Summary")) {
    if (!Op.Summary.empty())
      return error(Op.Name + " already has a summary");
    Op.Summary = readText(R, "text");
  } else if (R->isSubClassOf("RemovedIn")) {
    ShaderModel Until = readModel(R, "until").value_or(ModelRange::NoEnd);
    if (Until <= Op.Models.Since)
      return stale(Op.Name + " cannot be removed in " + toString(Until) +
                   ": it arrives in " + toString(Op.Models.Since));
    Op.Models.Until = std::min(Op.Models.Until, Until);
  } else if (R->isSubClassOf("NotInLibraries")) {
    Op.set(OpFlag::NotInLibraries);
    Op.Stages.Mask &= ~(1u << unsigned(ShaderStage::Library));
  } else if (R->isSubClassOf("OverloadModels")) {
    const Record *Overload = R->getValueAsDef("overload");
    int64_t Dimension = R->getValueAsInt("dimension");
    if (Dimension < 0 || size_t(Dimension) >= Op.Overloads.size())
      return stale(Op.Name + " has no overload dimension " + Twine(Dimension));
    uint32_t Mask = readOverloadKinds(Overload);
    if (uint32_t Missing = Mask & ~Op.Overloads[Dimension].Mask)
      stale(Op.Name + " has no overload " +
            getOverloadKindName(OverloadKind(countr_zero(Missing))));
    limit(Op.Overloads[Dimension], Mask, readModels(Overload));
  } else if (R->isSubClassOf("StageModels")) {
    uint32_t Mask = readStages(R);
    if (uint32_t Missing = Mask & ~Op.Stages.Mask)
      stale(Op.Name + " has no stage " +
            getStageName(ShaderStage(countr_zero(Missing))));
    limit(Op.Stages, Mask, readModels(R));
  } else if (R->isSubClassOf("OperandEnum") ||
             R->isSubClassOf("OperandRange")) {
    refineOperand(R, Op);
  } else if (R->isSubClassOf("ConstantOperand")) {
    if (Operand *O = findOperand(Op, R->getValueAsString("operand")))
      O->IsConstant = true;
  } else if (R->isSubClassOf("ResourceAccess")) {
    readAccess(R, Op);
  } else if (R->isSubClassOf("OperandRole")) {
    readRole(R, Op);
  } else if (R->isSubClassOf("ImpliesFlag")) {
    readImplication(R, Op);
  } else if (!R->isSubClassOf("IntrinsicMapping")) {
    error("this is not a refinement of the schema");
  }
}

/// Leaves each overload and stage with the models that really have it.
void Reader::finishModels(Operation &Op) {
  Current = Op.Def;
  // An operation arrives no sooner than its first overload. DXC's table gives
  // FDot 6.0, though it takes only vectors.
  for (const Choices &Kinds : Op.Overloads) {
    ShaderModel First = ModelRange::NoEnd;
    for (unsigned Bit : Kinds.bits())
      First = std::min(First, Kinds.Models[Bit].Since);
    if (Op.Models.contains(First)) {
      if (Op.TranslatedSince == Op.Models.Since)
        Op.TranslatedSince = First;
      Op.Models.Since = First;
    }
  }
  limit(Op.Stages, ~0u, Op.Models);
  for (unsigned Bit : Op.Stages.bits())
    if (Op.Stages.Models[Bit].empty())
      error(Twine("no shader model has both the operation and its stage ") +
            getStageName(ShaderStage(Bit)));
  for (Choices &Kinds : Op.Overloads) {
    limit(Kinds, ~0u, Op.Models);
    for (unsigned Bit : Kinds.bits())
      if (Kinds.Models[Bit].empty())
        error(
            Twine("no shader model has both the operation and its overload ") +
            getOverloadKindName(OverloadKind(Bit)));
  }
}

void Reader::readRefinements() {
  DenseMap<const Record *, Operation *> Operations;
  for (Operation &Op : M.Operations)
    Operations[Op.Def] = &Op;

  for (const Record *R : getAll("Refinement")) {
    Current = R;
    for (const Record *Def : R->getValueAsListOfDefs("ops")) {
      // An operation that is missing here has had its own error.
      if (Operation *Op = Operations.lookup(Def))
        refine(R, *Op);
      else if (!Def->isSubClassOf("Op"))
        stale(Def->getName() + " is no longer an operation");
    }
  }
  for (const Record *R : getAll("GradientStageModels")) {
    Current = R;
    uint32_t Mask = readStages(R);
    ModelRange Models = readModels(R);
    for (Operation &Op : M.Operations)
      if (Op.has(OpFlag::Gradient))
        limit(Op.Stages, Mask, Models);
  }
  readTraitImplications();
  for (Operation &Op : M.Operations)
    finishModels(Op);

  // Last, since constants must obey every rule.
  for (const Record *R : getAll("IntrinsicMapping")) {
    Current = R;
    for (const Record *Def : R->getValueAsListOfDefs("ops"))
      if (const Operation *Op = Operations.lookup(Def))
        readMapping(R, *Op);
  }
}

} // namespace dxilgen::tblgen
