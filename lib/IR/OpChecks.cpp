#include "Internal.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;

namespace dxilgen {

static std::string describe(ShaderModel Model) {
  return utostr(Model.Major) + "." + utostr(Model.Minor);
}

std::string listChoices(ArrayRef<std::string> Items, StringRef Last) {
  if (Items.size() < 2)
    return join(Items, "");
  return join(Items.drop_back(), ", ") + Last.str() + Items.back();
}

/// \p Models does not have \p Model.
static Error modelError(const Twine &What, ModelRange Models,
                        ShaderModel Model) {
  std::string Problem =
      Model < Models.Since
          ? " needs shader model " + describe(Models.Since)
          : " was removed in shader model " + describe(Models.Until);
  return diagnose(DiagID::OpModel,
                  What + Problem + "; the target is " + describe(Model));
}

Expected<const OpCodeProperty &> lookUpOperation(OpCode Op) {
  if (const OpCodeProperty *Property = getOpCodeProperty(Op))
    return *Property;
  return diagnose(
      DiagID::OpUnknown,
      "opcode " + Twine(uint32_t(Op)) +
          (isReservedOpCode(Op) ? " is reserved" : " is not a DXIL operation"));
}

Error checkTarget(const OpCodeProperty &Op, ShaderTarget Target) {
  if (Error Failure = checkTarget(Target))
    return Failure;
  if (Op.isAvailable(Target.Model, Target.Stage))
    return Error::success();
  StringRef Name = Op.getName();
  if (!Op.Models.contains(Target.Model))
    return modelError(Name, Op.Models, Target.Model);
  if (Target.Stage == ShaderStage::Library)
    return diagnose(DiagID::OpStage, Name + " is not allowed in a library");
  if (ModelRange Models = Op.getModels(Target.Stage); !Models.empty())
    return modelError(Name + " in " + getStageName(Target.Stage) + " shaders",
                      Models, Target.Model);
  std::vector<std::string> Stages;
  for (unsigned I = 0; I != NumShaderStages; ++I)
    if (Op.Stages >> I & 1 && ShaderStage(I) != ShaderStage::Library)
      Stages.push_back(getStageName(ShaderStage(I)));
  return diagnose(DiagID::OpStage,
                  Name + " is not allowed in " + getStageName(Target.Stage) +
                      " shaders; it is for " +
                      (Stages.empty()
                           ? "libraries"
                           : listChoices(Stages, " and ") + " shaders"));
}

/// What a dimension takes in \p Model, or else in any model.
static std::string listOverloads(const OpCodeProperty &Op, unsigned Dimension,
                                 std::optional<ShaderModel> Model) {
  static constexpr const char *Names[NumScalarKinds] = {
      "half", "float", "double", "i1", "i8", "i16", "i32", "i64"};
  std::vector<std::string> Scalars, Elements;
  for (unsigned I = 0; I != NumOverloadKinds; ++I) {
    auto Kind = OverloadKind(I);
    ModelRange Models = Op.getModels(Dimension, Kind);
    if (Model ? !Models.contains(*Model) : Models.empty())
      continue;
    if (Kind == OverloadKind::UserStruct)
      return "a TypedPointerType to a named struct";
    if (Kind == OverloadKind::Object)
      return "a named struct";
    (isScalar(Kind) ? Scalars : Elements)
        .push_back(Names[unsigned(getElementKind(Kind))]);
  }
  if (Elements.empty())
    return Scalars.empty() && Model ? listOverloads(Op, Dimension, std::nullopt)
                                    : listChoices(Scalars);
  std::string Vectors = "a vector of up to " + utostr(MaxVectorLength) + " ";
  if (Scalars.empty())
    return Vectors + listChoices(Elements);
  return listChoices(Scalars) + ", or " + Vectors +
         (Scalars == Elements ? "of them" : listChoices(Elements));
}

static std::string count(size_t Number, StringRef Noun) {
  return (Number ? utostr(Number) : "no") + " " + Noun.str() +
         (Number == 1 ? "" : "s");
}

Error checkOverloadCount(const OpCodeProperty &Op, size_t Count) {
  if (Count == Op.NumOverloads)
    return Error::success();
  return diagnose(DiagID::OpOverload,
                  Twine(Op.getName()) + " takes " +
                      count(Op.NumOverloads, "overload type") + ", but got " +
                      Twine(Count));
}

Error checkOverloads(const OpCodeProperty &Op, ArrayRef<Type *> Overloads,
                     std::optional<ShaderModel> Model) {
  if (Overloads.empty() && Op.NumOverloads == 1)
    return diagnose(DiagID::OpOverload,
                    Twine(Op.getName()) + " needs an overload type; it takes " +
                        listOverloads(Op, 0, Model));
  if (Error Failure = checkOverloadCount(Op, Overloads.size()))
    return Failure;
  for (auto [Dimension, Ty] : enumerate(Overloads)) {
    std::optional<OverloadKind> Kind = Ty ? getOverloadKind(Ty) : std::nullopt;
    ModelRange Models =
        Kind ? Op.getModels(Dimension, *Kind) : ModelRange{{}, {}};
    if (Model ? Models.contains(*Model) : !Models.empty())
      continue;
    std::string Given = Ty ? describe(Ty) : "a null type";
    if (Op.NumOverloads > 1)
      Given += " in dimension " + utostr(Dimension);
    if (!Models.empty())
      return modelError(Twine(Op.getName()) + " for " + Given, Models, *Model);
    return diagnose(DiagID::OpOverload,
                    Twine(Op.getName()) + " has no overload for " + Given +
                        "; it takes " + listOverloads(Op, Dimension, Model));
  }
  return Error::success();
}

Expected<OverloadList> checkDeclaration(const OpCodeProperty &Op,
                                        const Function &Callee,
                                        ShaderTarget Target) {
  Expected<OverloadList> Overloads = getOverloads(Op, Callee);
  if (!Overloads)
    return Overloads;
  // An operation that the model lacks is checkTarget's to report.
  std::optional<ShaderModel> Model;
  if (Op.Models.contains(Target.Model))
    Model = Target.Model;
  if (Error Failure = checkOverloads(Op, *Overloads, Model))
    return Failure;
  std::string Name = getOpFunctionName(Op, *Overloads);
  if (Callee.getName() != Name)
    return diagnose(DiagID::OpDeclaration, Twine(Op.getName()) +
                                               " must call @" + Name +
                                               ", not @" + Callee.getName());
  Expected<FunctionType *> FT = getOpFunctionType(
      Callee.getContext(), Op, *Overloads, Target.Native16Bit);
  if (!FT)
    return FT.takeError();
  if (Error Failure = checkExisting(Op, Callee, **FT))
    return Failure;
  return Overloads;
}

Error checkExisting(const OpCodeProperty &Op, const GlobalValue &Existing,
                    const FunctionType &FT) {
  auto *F = dyn_cast<Function>(&Existing);
  if (F && F->isDeclaration() && F->getFunctionType() == &FT)
    return Error::success();
  std::string Problem = !F ? "is not a function"
                        : !F->isDeclaration()
                            ? "has a body"
                            : "has type " + describe(F->getFunctionType());
  return diagnose(DiagID::OpDeclaration,
                  Twine(Op.getName()) + " needs a declaration of @" +
                      Existing.getName() + " with type " + describe(&FT) +
                      ", but the module's " + Problem);
}

Error checkAttributes(const OpCodeProperty &Op, const Function &Callee) {
  auto Select = [&](AttributeList From) {
    AttrBuilder Selected(Callee.getContext());
    for (Attribute::AttrKind Kind :
         {Attribute::NoDuplicate, Attribute::NoReturn, Attribute::NoUnwind})
      if (From.hasFnAttr(Kind))
        Selected.addAttribute(Kind);
    if (From.getMemoryEffects() != MemoryEffects::unknown())
      Selected.addMemoryAttr(From.getMemoryEffects());
    return AttributeSet::get(Callee.getContext(), Selected);
  };
  AttributeSet Wanted = Select(getOpAttributes(Callee.getContext(), Op));
  AttributeSet Found = Select(Callee.getAttributes());
  if (Found == Wanted)
    return Error::success();
  return diagnose(
      DiagID::OpDeclaration,
      Twine(Op.getName()) + " needs the attributes '" + Wanted.getAsString() +
          "', but @" + Callee.getName() + " has " +
          (Found.hasAttributes() ? "'" + Found.getAsString() + "'" : "none"));
}

Error checkOperandCount(const OpCodeProperty &Op, size_t Count) {
  if (Count == Op.Operands.size())
    return Error::success();
  std::string Names;
  for (const OperandInfo &Info : Op.Operands)
    Names += (Names.empty() ? " (" : ", ") + std::string(Info.Name);
  return diagnose(DiagID::OpOperand, Twine(Op.getName()) + " takes " +
                                         count(Op.Operands.size(), "operand") +
                                         Names + (Names.empty() ? "" : ")") +
                                         ", but got " + Twine(Count));
}

Error operandError(const OpCodeProperty &Op, size_t I, const Twine &Problem) {
  return diagnose(DiagID::OpOperand, Twine("operand '") + Op.Operands[I].Name +
                                         "' of " + Op.getName() + " " +
                                         Problem);
}

bool isLiteral(const Value &V) {
  if (isa<ConstantAggregate>(V))
    return all_of(cast<Constant>(V).operands(),
                  [](const Use &Field) { return isLiteral(*Field); });
  return isa<ConstantData>(V) && !isa<UndefValue>(V);
}

bool obeysRules(const OperandInfo &Info, const Value &V) {
  if (auto *C = dyn_cast<ConstantInt>(&V))
    return (!Info.HasRange && !Info.IsEnumClosed) ||
           Info.allows(getOperandValue(Info, *C));
  if (Info.IsConstant)
    return isLiteral(V);
  auto *Handle = dyn_cast<CallInst>(&V);
  return !Handle || Info.Access == ResourceAccess::None ||
         suitsAccess(Info, *Handle);
}

Error ruleError(const OpCodeProperty &Op, size_t I, const Value &V) {
  if (auto *Handle = dyn_cast<CallInst>(&V);
      Handle && !Op.Operands[I].IsConstant)
    return accessError(Op, I, *Handle);
  auto *C = dyn_cast<ConstantInt>(&V);
  if (!C)
    return operandError(
        Op, I,
        Twine("must be a constant") +
            (isa<UndefValue>(V) ? ", not undef or poison" : ""));
  const OperandInfo &Info = Op.Operands[I];
  int64_t Value = getOperandValue(Info, *C);
  if (!Info.IsEnumClosed || Info.Enum->contains(Value))
    return operandError(Op, I,
                        "is " + Twine(Value) + ", but must be from " +
                            Twine(Info.Min) + " to " + Twine(Info.Max));
  std::vector<std::string> Cases;
  for (const EnumCase &Case : Info.Enum->Cases)
    Cases.push_back(std::string(Case.Name) + " (" + utostr(Case.Value) + ")");
  return operandError(Op, I,
                      "is " + Twine(Value) + ", but must be " +
                          (Info.Enum->IsFlags ? "a combination of " +
                                                    listChoices(Cases, " and ")
                                              : listChoices(Cases)));
}

Error checkOperandValues(const OpCodeProperty &Op, const CallBase &Call) {
  size_t Count = Call.arg_size();
  if (!Count)
    return diagnose(DiagID::OpUnknown,
                    Twine("the call to ") + Op.getName() + " has no opcode");
  if (Count != Op.Operands.size() + 1)
    return checkOperandCount(Op, Count - 1);
  for (size_t I = 0; I != Op.Operands.size(); ++I)
    if (Op.Operands[I].hasRules() &&
        !obeysRules(Op.Operands[I], *Call.getOperand(I + 1)))
      return ruleError(Op, I, *Call.getOperand(I + 1));
  return Error::success();
}

} // namespace dxilgen
