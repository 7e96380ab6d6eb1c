#include "IR/Interface/Types.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;

namespace dxilgen {

Expected<const OpCodeProperty &> lookUpOperation(OpCode Op) {
  if (const OpCodeProperty *Property = getOpCodeProperty(Op))
    return *Property;
  return toError(code::refuseOpCode(Op));
}

Error checkTarget(ShaderTarget Target) {
  return toError(code::checkTarget(Target));
}

Error checkTarget(const OpCodeProperty &Op, ShaderTarget Target) {
  return toError(code::checkTarget(Op, Target));
}

Error checkOverloads(const OpCodeProperty &Op, ArrayRef<Type *> Overloads,
                     std::optional<ShaderModel> Model) {
  auto Plain = toOverloads(Overloads);
  return toError(code::checkOverloads(
      Op, {Plain.data(), Plain.size()}, Model, [&](unsigned I) {
        return Overloads[I] ? describe(Overloads[I]) : "a null type";
      }));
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

/// Whether every bit of \p V is known.
static bool isLiteral(const Value &V) {
  if (isa<ConstantAggregate>(V))
    return all_of(cast<Constant>(V).operands(),
                  [](const Use &Field) { return isLiteral(*Field); });
  return isa<ConstantData>(V) && !isa<UndefValue>(V);
}

static void describeHandle(const CallInst &Handle, code::OperandFacts &Facts) {
  if (auto Annotate = AnnotateHandleOp::match(&Handle)) {
    code::PropertyWords Words{getConstantField(Annotate->getProps(), 0), 0};
    if (Words.getKind() < spec::ResourceKind::NumEntries)
      std::tie(Facts.Class, Facts.Kind) =
          std::pair(Words.getClass(), Words.getKind());
  } else if (auto Create = CreateHandleOp::match(&Handle)) {
    if (auto *Number = dyn_cast<ConstantInt>(Create->getResourceClass()))
      Facts.Class = spec::ResourceClass(Number->getLimitedValue(UINT32_MAX));
  } else if (auto Bind = CreateHandleFromBindingOp::match(&Handle);
             Bind && isLiteral(*Bind->getBind())) {
    Facts.Class = spec::ResourceClass(
        getConstantField(Bind->getBind(), unsigned(code::BindingField::Class)));
  }
}

code::OperandFacts describeOperand(const OperandInfo &Info, const Value &V) {
  using Facts = code::OperandFacts;
  if (auto *C = dyn_cast<ConstantInt>(&V))
    return {Facts::Integer, C->getBitWidth(), C->getLimitedValue()};
  Facts Found{isa<UndefValue>(V) ? Facts::Undefined
              : isLiteral(V)     ? Facts::OtherLiteral
                                 : Facts::Computed};
  if (auto *Handle = dyn_cast<CallInst>(&V);
      Handle && Info.Access != ResourceAccess::None)
    describeHandle(*Handle, Found);
  return Found;
}

Error checkOperandValues(const OpCodeProperty &Op, const CallBase &Call) {
  size_t Count = Call.arg_size();
  if (!Count)
    return diagnose(DiagID::OpUnknown,
                    Twine("the call to ") + Op.getName() + " has no opcode");
  if (Error Failure = toError(code::checkOperandCount(Op, Count - 1)))
    return Failure;
  for (auto [I, Info] : enumerate(Op.Operands))
    if (code::OperandFacts Given =
            describeOperand(Info, *Call.getOperand(I + 1));
        !Given.obeys(Info))
      return toError(code::refuseOperand(Op, I, Given));
  return Error::success();
}

} // namespace dxilgen
