// Intrinsics that mix lanes: products, reductions, matrices and signatures.

#include "Intrinsics.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace dxilgen;

using Scalars = ArrayRef<Value *>;

/// A[0] * B[0] + A[1] * B[1] + ..., by one operation where there is one.
static Value *dot(OpEmitter &E, Scalars A, Scalars B, bool Signed = true) {
  Type *Ty = A[0]->getType();
  if ((Ty->isFloatTy() || Ty->isHalfTy()) && A.size() >= 2 && A.size() <= 4) {
    static constexpr OpCode Ops[] = {OpCode::Dot2, OpCode::Dot3, OpCode::Dot4};
    Values Operands(A);
    append_range(Operands, B);
    return E.math(Ops[A.size() - 2], Operands);
  }
  bool IsInteger = Ty->isIntegerTy();
  OpCode Mad = !IsInteger ? OpCode::FMad : Signed ? OpCode::IMad : OpCode::UMad;
  Value *Sum = IsInteger ? E.CreateMul(A[0], B[0]) : E.CreateFMul(A[0], B[0]);
  for (auto [X, Y] : drop_begin(zip(A, B)))
    Sum = IsInteger && !E.hasInteger(Ty) ? E.CreateAdd(E.CreateMul(X, Y), Sum)
                                         : E.math(Mad, {X, Y, Sum});
  return Sum;
}

static Values cross(OpEmitter &E, Scalars A, Scalars B) {
  Values Result;
  for (auto [I, J] : {std::pair(1, 2), {2, 0}, {0, 1}}) {
    Value *Forward = E.CreateFMul(A[I], B[J]);
    Result.push_back(E.CreateFSub(Forward, E.CreateFMul(A[J], B[I])));
  }
  return Result;
}

static Values normalize(OpEmitter &E, Scalars V) {
  Value *Scale = E.math(OpCode::Rsqrt, dot(E, V, V));
  Values Result;
  for (Value *Lane : V)
    Result.push_back(E.CreateFMul(Lane, Scale));
  return Result;
}

static Value *testLanes(OpEmitter &E, Scalars V, Instruction::BinaryOps Join) {
  Value *Result = nullptr;
  for (Value *Lane : V) {
    Type *Ty = Lane->getType();
    if (Ty->isFloatingPointTy())
      Lane = E.CreateFCmpUNE(Lane, ConstantFP::getZero(Ty));
    else if (!Ty->isIntegerTy(1))
      Lane = E.CreateIsNotNull(Lane);
    Result = Result ? E.CreateBinOp(Join, Result, Lane) : Lane;
  }
  return Result;
}

/// The number of lanes that are zero before one that is not.
static Value *countZeroLanes(OpEmitter &E, Scalars V, Type *Result) {
  Value *Count = E.getInt32(V.size());
  for (size_t I = V.size(); I--;)
    Count = E.CreateSelect(testLanes(E, V[I], Instruction::Or), E.getInt32(I),
                           Count);
  return E.CreateZExtOrTrunc(Count, Result);
}

/// fadd and fmul take a starting value before the vector.
static Value *reduce(OpEmitter &E, Lanes &L, CallInst &Call,
                     Intrinsic::ID Pairwise) {
  Value *Result = nullptr;
  for (Value *Arg : Call.args())
    for (Value *Lane : L.get(Arg)) {
      if (!Result)
        Result = Lane;
      else if (!Pairwise)
        Result = E.CreateBinOp(
            Instruction::BinaryOps(
                getArithmeticReductionInstruction(Call.getIntrinsicID())),
            Result, Lane);
      else if (Values Step =
                   lowerLane(E, Pairwise, {Result, Lane}, Lane->getType());
               !Step.empty())
        Result = Step[0];
    }
  return Result;
}

static unsigned getDimension(CallInst &Call, unsigned Operand) {
  return cast<ConstantInt>(Call.getArgOperand(Operand))->getZExtValue();
}

/// LLVM's matrices are stored column by column.
static Values transpose(Scalars Matrix, unsigned Rows) {
  Values Result;
  for (unsigned Row = 0; Row != Rows; ++Row)
    for (size_t I = Row; I < Matrix.size(); I += Rows)
      Result.push_back(Matrix[I]);
  return Result;
}

static Values multiply(OpEmitter &E, Scalars A, Scalars B, unsigned Rows,
                       unsigned Inner) {
  Values ByRow = transpose(A, Rows), Result;
  if (!E.grow(Rows * B.size(), "multiplying matrices"))
    return {};
  for (; !B.empty(); B = B.drop_front(Inner))
    for (unsigned Row = 0; Row != Rows; ++Row)
      Result.push_back(dot(E, Scalars(ByRow).slice(Row * Inner, Inner),
                           B.take_front(Inner)));
  return Result;
}

/// The arguments are a signature point, an element, a row, a column and a
/// vertex. An array takes a row for each element, and a bool travels as an i32.
static Values accessSignature(OpEmitter &E, Lanes &L, CallInst &Call) {
  bool IsLoad = Call.getIntrinsicID() == Intrinsic::dx_load_input;
  Type *Whole = (IsLoad ? &Call : Call.getArgOperand(5))->getType(),
       *Row = Whole;
  while (Row->isArrayTy())
    Row = getElement(Row, 0);
  Type *Scalar = Row->getScalarType();
  Type *Overload = Scalar->isIntegerTy(1) ? E.getInt32Ty() : Scalar;
  uint64_t Columns = E.Facts.countLanes(Row);
  if (Row->isStructTy() || Columns > 4) {
    E.fail(DiagID::Unsupported,
           "a signature element cannot have the type " + toText(Whole));
    return {};
  }
  Values Result;
  for (uint64_t I = 0, N = E.Facts.countLanes(Whole); I != N; ++I) {
    Values Operands{Call.getArgOperand(1),
                    E.createOnce(Instruction::Add, Call.getArgOperand(2),
                                 E.getInt32(I / Columns)),
                    E.createOnce(Instruction::Add, Call.getArgOperand(3),
                                 E.getInt8(I % Columns)),
                    Call.getArgOperand(4)};
    if (IsLoad) {
      Value *Lane = E.call(Overload, OpCode::LoadInput, Overload, Operands);
      Result.push_back(Overload == Scalar ? Lane : E.CreateIsNotNull(Lane));
    } else {
      Operands[3] = E.CreateZExt(L.get(Call.getArgOperand(5))[I], Overload);
      // Only a mesh shader says which vertex it writes.
      bool IsMesh = Call.getFunction()
                        ->getFnAttribute("hlsl.shader")
                        .getValueAsString() == getStageName(ShaderStage::Mesh);
      if (IsMesh)
        Operands.push_back(Call.getArgOperand(4));
      E.call(IsMesh ? OpCode::StoreVertexOutput : OpCode::StoreOutput, Overload,
             Operands);
    }
  }
  return Result;
}

std::optional<Values> dxilgen::expandAcrossLanes(OpEmitter &E, Lanes &L,
                                                 CallInst &Call) {
  auto Arg = [&](unsigned I) { return L.get(Call.getArgOperand(I)); };
  auto TypeOf = [&](unsigned I) { return Call.getArgOperand(I)->getType(); };
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::dx_fdot:
  case Intrinsic::dx_sdot:
  case Intrinsic::dx_udot:
    return Values{dot(E, Arg(0), Arg(1), ID != Intrinsic::dx_udot)};
  case Intrinsic::dx_cross:
    if (Arg(0).size() != 3)
      return std::nullopt;
    return cross(E, Arg(0), Arg(1));
  case Intrinsic::dx_normalize:
    return normalize(E, Arg(0));
  case Intrinsic::dx_all:
  case Intrinsic::dx_any:
    if (!E.Facts.isPlain(TypeOf(0)) || Arg(0).empty())
      return std::nullopt;
    return Values{testLanes(E, Arg(0),
                            ID == Intrinsic::dx_all ? Instruction::And
                                                    : Instruction::Or)};
  case Intrinsic::vector_reduce_add:
  case Intrinsic::vector_reduce_mul:
  case Intrinsic::vector_reduce_and:
  case Intrinsic::vector_reduce_or:
  case Intrinsic::vector_reduce_xor:
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmul:
    return Values{reduce(E, L, Call, Intrinsic::not_intrinsic)};
  case Intrinsic::vector_reduce_smax:
  case Intrinsic::vector_reduce_smin:
  case Intrinsic::vector_reduce_umax:
  case Intrinsic::vector_reduce_umin:
  case Intrinsic::vector_reduce_fmax:
  case Intrinsic::vector_reduce_fmin:
  case Intrinsic::vector_reduce_fmaximum:
  case Intrinsic::vector_reduce_fminimum:
    return Values{reduce(E, L, Call, getMinMaxReductionIntrinsicOp(ID))};
  case Intrinsic::experimental_cttz_elts:
    if (!TypeOf(0)->isIntOrIntVectorTy() || !Call.getType()->isIntegerTy())
      return std::nullopt;
    return Values{countZeroLanes(E, Arg(0), Call.getType())};
  case Intrinsic::vector_reverse:
    return Values(reverse(Arg(0)));
  case Intrinsic::matrix_transpose:
    return transpose(Arg(0), getDimension(Call, 1));
  case Intrinsic::matrix_multiply:
    if (Arg(0).size() !=
            uint64_t(getDimension(Call, 2)) * getDimension(Call, 3) ||
        Arg(1).size() !=
            uint64_t(getDimension(Call, 3)) * getDimension(Call, 4) ||
        TypeOf(0)->getScalarType() != TypeOf(1)->getScalarType())
      return std::nullopt;
    return multiply(E, Arg(0), Arg(1), getDimension(Call, 2),
                    getDimension(Call, 3));
  case Intrinsic::dx_load_input:
  case Intrinsic::dx_store_output:
    return accessSignature(E, L, Call);
  default:
    return std::nullopt;
  }
}
