// Checks each access against its element, turns the inputs that are operations
// into those, and packs the rest.

#include "dxilgen/Core/Module/Signatures.h"
#include "Finish.h"
#include "dxilgen/Core/Analysis/SignatureUse.h"
#include "dxilgen/Core/Module/Elements.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using code::SignatureAccess;
using spec::SignatureKind;

namespace {

class SignatureLowering {
public:
  SignatureLowering(OpEmitter &E, EntryPoint &Entry)
      : E(E), Entry(Entry),
        Target{E.Info.Target.Model, Entry.Stage, E.Info.Target.Native16Bit} {}

  code::Fault run() {
    for (SignatureKind Kind : SignatureKinds) {
      uint32_t NextID = 0;
      for (SignatureElement &Element : Entry[Kind]) {
        if (code::Fault Fault = completeElement(Element, Target, Kind))
          return Fault;
        NewIDs[&Element] = NextID;
        NextID += isInSignature(Element, Entry.Stage, Kind);
      }
    }
    visitCalls(*E.Info.get(Entry.Function));
    if (Entry.Hull)
      visitCalls(*E.Info.get(Entry.Hull->PatchConstantFunction));
    return finishSignatures(Entry, Target);
  }

private:
  static bool suits(const SignatureElement &Element, Type *T) {
    OverloadKind Wanted = spec::findComponentFormat(Element.Type)->Overload;
    return getOverloadKind(T) == Wanted ||
           (Wanted == OverloadKind::I1 && T->isIntegerTy(32));
  }

  void visitCalls(Function &F) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto Op = OperationView::match(I, E.Ops.getTable());
      auto FindNumber = [&](unsigned Position) -> std::optional<uint32_t> {
        if (auto *Number = dyn_cast<ConstantInt>(Op->operand(Position)))
          return Number->getLimitedValue(UINT32_MAX);
        return std::nullopt;
      };
      if (auto Access = Op ? SignatureAccess::match(Op->property(), FindNumber)
                           : std::nullopt)
        visit(cast<CallInst>(I), Op->property(), *Access);
    }
  }

  void visit(CallInst &Call, const OpCodeProperty &Op,
             const SignatureAccess &Access) {
    E.moveTo(&Call);
    const Signature &Elements = Entry[Access.Kind];
    const char *Side = getSignatureName(Entry.Stage, Access.Kind);
    if (!Access.ID || *Access.ID >= Elements.size())
      return E.fail(
          DiagID::Signature,
          formatv("{0} names {1} {2}, but the signature has {3} elements",
                  Op.getName(), Side, Access.ID.value_or(UINT32_MAX),
                  Elements.size()));
    const SignatureElement &Element = Elements[*Access.ID];
    auto Fail = [&](const Twine &Cause) {
      E.fail(DiagID::Signature,
             Twine(Side) + " '" + describeElement(Element) + "' " + Cause);
    };
    if (!Access.findElement(Entry) || Access.Row >= Element.Rows)
      return Fail(
          formatv("has {0} rows of {1} columns, and {2} goes beyond them",
                  Element.Rows, +Element.Columns, Op.getName()));
    Type *T = (Access.Stored ? Call.getArgOperand(1 + *Access.Stored) : &Call)
                  ->getType();
    if (!suits(Element, T))
      return Fail(formatv("is of {0}, but {1} takes it as {2}",
                          spec::getName(Element.Type), Op.getName(),
                          toText(T)));

    if (!isReadByOperation(Element, Entry.Stage, Access.Kind)) {
      for (auto [I, Operand] : enumerate(Op.Operands))
        if (Operand.Role >= OperandRole::InputElement &&
            Operand.Role <= OperandRole::PatchElement)
          Call.setArgOperand(1 + I, E.getInt32(NewIDs[&Element]));
      return;
    }
    if (Access.Stored)
      return Fail("can only be read");
    Call.replaceAllUsesWith(readSystemValue(Element, *Access.Column, T));
    Call.eraseFromParent();
  }

  Value *readSystemValue(const SignatureElement &Element, uint32_t Column,
                         Type *T) {
    const OpCodeProperty *Op = nullptr;
    if (Error Fault =
            toError(findReadingOperation(Element, Column).moveInto(Op)))
      E.fail(std::move(Fault));
    if (!Op)
      return Constant::getNullValue(T);
    Values Operands;
    if (!Op->Operands.empty())
      Operands.push_back(E.getIntN(
          dxilgen::detail::getIntegerWidth(Op->getOperandType(0).Scalar),
          Column));
    CallInst *Read = E.check(E.Ops.createDXILOpCall(*Op, Operands));
    if (Read && Read->getType()->isIntegerTy() != T->isIntegerTy())
      E.fail(DiagID::Signature, "'" + Element.Semantic + "' is of type " +
                                    toText(Read->getType()));
    if (E.failed())
      return PoisonValue::get(T);
    return T->isIntegerTy() ? E.CreateZExtOrTrunc(Read, T)
                            : E.CreateFPCast(Read, T);
  }

  OpEmitter &E;
  EntryPoint &Entry;
  ShaderTarget Target;
  DenseMap<const SignatureElement *, uint32_t> NewIDs;
};

} // namespace

void dxilgen::lowerSignatures(OpEmitter &E, EntryPoint &Entry) {
  if (all_of(SignatureKinds,
             [&](SignatureKind Kind) { return Entry[Kind].empty(); }))
    return;
  E.moveTo(E.Info.get(Entry.Function)->getEntryBlock().getTerminator());
  E.SetCurrentDebugLocation({});
  if (Error Fault = toError(SignatureLowering(E, Entry).run()))
    E.fail(std::move(Fault));
}
