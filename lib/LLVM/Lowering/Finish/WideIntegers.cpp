// Long addition, multiplication and shifts. They use no operation with a carry
// or a high word, since DXC does not, and so drivers may lack them.

#include "WideIntegers.h"

using namespace llvm;
using namespace dxilgen;

static bool isZero(Value *V) {
  return isa<Constant>(V) && cast<Constant>(V)->isNullValue();
}

Value *WideIntegers::apply(Instruction::BinaryOps Op, Value *A, Value *B) {
  bool ZeroWins = Op == Instruction::Mul || Op == Instruction::And;
  if (isZero(B))
    return ZeroWins ? B : A;
  if (isZero(A) && Op != Instruction::Sub)
    return ZeroWins || Instruction::isShift(Op) ? A : B;
  return E.CreateBinOp(Op, A, B);
}

Values WideIntegers::carry(Instruction::BinaryOps Op, Words A, Words B) {
  // Gives X + Y or X - Y, and notes whether that wrapped.
  auto Step = [&](Value *X, Value *Y, Value *&Wrapped) {
    Value *Result = apply(Op, X, Y);
    if (!isZero(Y) && !(isZero(X) && Op == Instruction::Add))
      Wrapped = apply(Instruction::Or, Wrapped,
                      Op == Instruction::Add ? E.CreateICmpULT(Result, X)
                                             : E.CreateICmpULT(X, Y));
    return Result;
  };
  Values Result;
  Value *Carry = E.getFalse();
  for (auto [X, Y] : zip(A, B)) {
    Value *In = E.CreateZExt(std::exchange(Carry, E.getFalse()), X->getType());
    Result.push_back(Step(Step(X, Y, Carry), In, Carry));
  }
  return Result;
}

Value *WideIntegers::multiplyHigh(Value *A, Value *B) {
  if (isZero(A) || isZero(B))
    return E.getInt32(0);
  if (Native64Bit) {
    Value *Left = E.CreateZExt(A, E.getInt64Ty());
    Value *Product = E.CreateMul(Left, E.CreateZExt(B, E.getInt64Ty()));
    return E.CreateTrunc(E.CreateLShr(Product, 32), E.getInt32Ty());
  }
  auto Low = [&](Value *V) {
    return apply(Instruction::And, V, E.getInt32(0xFFFF));
  };
  auto High = [&](Value *V) {
    return apply(Instruction::LShr, V, E.getInt32(16));
  };
  auto Times = [&](Value *X, Value *Y) {
    return apply(Instruction::Mul, X, Y);
  };
  auto Plus = [&](Value *X, Value *Y) { return apply(Instruction::Add, X, Y); };
  Value *A0 = Low(A), *A1 = High(A), *B0 = Low(B), *B1 = High(B);
  // A product of two halves has room for one more half.
  Value *Middle = High(Times(A0, B0));
  Middle = Plus(Times(A1, B0), Middle);
  Value *Across = Times(A0, B1);
  Across = Plus(Across, Low(Middle));
  Value *Top = Times(A1, B1);
  Top = Plus(Top, High(Middle));
  return Plus(Top, High(Across));
}

Values WideIntegers::multiply(Words A, Words B) {
  Values Sum(A.size(), E.getInt32(0));
  for (auto [Place, Factor] : enumerate(A)) {
    Values Lows(A.size(), E.getInt32(0)), Highs = Lows;
    for (size_t I = Place; I != A.size(); ++I) {
      Lows[I] = apply(Instruction::Mul, Factor, B[I - Place]);
      if (I + 1 != A.size())
        Highs[I + 1] = multiplyHigh(Factor, B[I - Place]);
    }
    Sum = add(add(Sum, Lows), Highs);
  }
  return Sum;
}

Values WideIntegers::shift(Instruction::BinaryOps Op, Words A, Value *By) {
  // A left shift is a right one in the mirror.
  bool IsLeft = Op == Instruction::Shl;
  auto Toward = IsLeft ? Instruction::Shl : Instruction::LShr;
  auto Away = IsLeft ? Instruction::LShr : Instruction::Shl;
  Values Result = IsLeft ? Values(reverse(A)) : Values(A);
  Value *Fill =
      Op == Instruction::AShr ? E.CreateAShr(A.back(), 31) : E.getInt32(0);
  auto At = [&](size_t I) { return I < Result.size() ? Result[I] : Fill; };

  for (size_t Distance = 1; Distance < A.size(); Distance *= 2) {
    Value *Moves = E.CreateIsNotNull(E.CreateAnd(By, 32 * Distance));
    for (size_t I = 0; I != A.size(); ++I)
      Result[I] = E.CreateSelect(Moves, At(I + Distance), Result[I]);
  }
  Value *Bits = E.CreateAnd(By, 31), *Rest = E.CreateXor(Bits, 31);
  for (size_t I = 0; I != A.size(); ++I) {
    // Two steps, because a shift by the whole width is undefined.
    Value *Next = apply(Away, apply(Away, At(I + 1), E.getInt32(1)), Rest);
    Result[I] = apply(Instruction::Or, apply(Toward, Result[I], Bits), Next);
  }
  return IsLeft ? Values(reverse(Result)) : Result;
}
