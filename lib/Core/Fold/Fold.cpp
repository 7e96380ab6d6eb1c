// Rewrites a function by what the solver has found.

#include "Solver.h"
#include "dxilgen/Core/Code/Cleanup.h"
#include "dxilgen/Core/Code/OpViews.h"

namespace dxilgen::code {

using namespace fold;

namespace {

class Rewriter {
public:
  Rewriter(Module &M, FunctionId F, const FoldOptions &Options)
      : M(M), F(F), Code(M.Functions[F].Code), Options(Options),
        Known(M, F, Options) {}

  void rewrite();

private:
  bool isUnused(InstId I) const;
  Value findSameOperand(InstId I) const;
  Value foldAddress(InstId I);
  Value findReplacement(InstId I);
  Value resolve(Value V);
  Value define(Value V);
  void keepSpecialCases(InstId I);

  Module &M;
  const FunctionId F;
  Body &Code;
  const FoldOptions &Options;
  const Solver Known;
  Pool<InstId, Value> Replacements;
};

} // namespace

bool Rewriter::isUnused(InstId I) const {
  return Code[I].Type != TypeTable::Void &&
         allOf(Known.Uses.of(I),
               [&](Use Each) { return isDebugMarker(M, Code, Each.User); });
}

/// The operand that \p I passes on, or nothing.
Value Rewriter::findSameOperand(InstId I) const {
  using K = InstKind;
  const K Kind = Code[I].Kind;
  Span<Value> Operands = Code.operands(I);
  if (Kind == K::Select) {
    const Scalar Condition = Known.get(Operands[0]);
    return Condition.isConstant() ? Operands[Condition.Bits ? 1 : 2] : Value();
  }
  if (Kind < K::Add || Kind > K::Xor || Kind == K::URem || Kind == K::SRem)
    return {};
  auto IsNeutral = [&](Value V) {
    const Scalar S = Known.get(V);
    return S.isConstant() &&
           S.Bits == (Kind == K::And
                          ? S.Mask
                          : contains({K::Mul, K::UDiv, K::SDiv}, Kind));
  };
  if (IsNeutral(Operands[1]))
    return Operands[0];
  bool Commutes = contains({K::Add, K::Mul, K::And, K::Or, K::Xor}, Kind);
  return Commutes && IsNeutral(Operands[0]) ? Operands[1] : Value();
}

/// The validator refuses many uses of undef that it takes through a choice.
Value Rewriter::define(Value V) {
  return M.is(V, ConstantKind::Undef) && M.Types[M.typeOf(V)].width()
             ? M.Constants.getZero(M.Types, M.typeOf(V))
             : V;
}

/// The validator checks an instruction's constant index against the length of
/// an unbounded array of resources, which is 0. It does not check an
/// expression's.
Value Rewriter::foldAddress(InstId I) {
  Span<Value> Operands = Code.operands(I);
  if (!Operands[0].is<VariableId>() ||
      M.Types.countMembers(M.Types.pointee(M.typeOf(Operands[0]))))
    return {};
  std::vector<Value> Path{Operands[0]};
  for (Value Index : Operands.dropFront()) {
    const Scalar S = Known.get(Index);
    if (!S.isConstant())
      return {};
    Path.emplace_back(M.getInteger(S.Width, S.Bits));
  }
  return M.Constants.getExpression(Code[I], Path);
}

Value Rewriter::findReplacement(InstId I) {
  if (const Scalar S = Known.get(I); S.isConstant())
    return M.Constants.getScalar(M.Types, Code[I].Type, S.Bits);
  if (Code[I].Kind == InstKind::GetElementPtr)
    return foldAddress(I);
  return define(findSameOperand(I));
}

Value Rewriter::resolve(Value Start) {
  auto Next = [&](Value V) {
    return V.is<InstId>() ? Replacements[V.as<InstId>()] : Value();
  };
  Value End = Start;
  while (Value Step = Next(End))
    End = Step;
  // The next search is shorter.
  while (Next(Start))
    Start = std::exchange(Replacements[Start.as<InstId>()], End);
  return End;
}

/// A driver may rewrite fast arithmetic on a constant zero, infinity or NaN in
/// ways that it could not while the value was loaded.
void Rewriter::keepSpecialCases(InstId I) {
  constexpr uint16_t FastFlags =
      Fast | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal;
  if (!(Code[I].Flags & FastFlags))
    return;
  for (Value Operand : Code.operands(I))
    if (const Scalar S = Known.get(Operand); Operand.is<InstId>() &&
                                             S.isConstant() && S.Width >= 16 &&
                                             S.classify() != RealClass::Normal)
      Code[I].Flags &= ~FastFlags;
}

void Rewriter::rewrite() {
  std::vector<InstId> Kept;
  Code.forEachInstruction([&](InstId I) {
    if (isUnused(I))
      Kept.push_back(I);
  });
  for (BlockId B : Code.blocks()) {
    const InstId End = Code.last(B);
    if (BlockId Only = Known.findTarget(End)) {
      Code[End].Kind = InstKind::Br;
      Code.setOperands(End, {Only});
      Code.setAttachments(End, {});
    }
  }
  // After this no value depends on itself but through a phi.
  removeUnreachableBlocks(Code);
  Replacements.resize(Code.countInstIds());
  Code.forEachInstruction([&](InstId I) {
    Replacements[I] = findReplacement(I);
    keepSpecialCases(I);
  });
  Code.mapOperands([&](Value V) { return resolve(V); });
  // The validator would refuse some of these, such as a division by zero.
  std::erase_if(Kept, [&](InstId I) { return bool(Replacements[I]); });
  removeTrivialPhis(Code, [&](Value V) { return define(V); });
  mergeBlocks(Code);
  M.Functions[F].PredecessorRanks.clear();
  removeDeadInstructions(M, F, Options.Operations, Kept);
}

void foldConstants(Module &M, FunctionId F, const FoldOptions &Options) {
  Rewriter(M, F, Options).rewrite();
}

} // namespace dxilgen::code
