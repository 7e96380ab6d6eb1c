// Errors, shared arithmetic and the regrouping of bits.

#include "Emitter.h"
#include "Limits.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace dxilgen;

Emitter::Emitter(Module &M)
    : IRBuilder<>(M.getContext()), M(M), DL(M.getDataLayout()),
      Allowance(limits::Growth) {}

static std::string describe(const DILocation &At) {
  std::string Text = (At.getFilename() + ":" + Twine(At.getLine())).str();
  return At.getColumn() ? Text + ":" + std::to_string(At.getColumn()) : Text;
}

std::string Emitter::describePlace() const {
  if (!GetInsertBlock())
    return "";
  // Code that the front end made up has line 0.
  const DILocation *Inner = nullptr, *Outer = nullptr;
  for (const DILocation *At = getCurrentDebugLocation(); At;
       At = At->getInlinedAt())
    if (At->getLine())
      (Inner ? Outer : Inner) = At;
  return (Inner ? describe(*Inner) + ": " : "") + "in function '" +
         GetInsertBlock()->getParent()->getName().str() + "'" +
         (Outer ? ", by way of the call at " + describe(*Outer) : "") + ": ";
}

void Emitter::fail(const Twine &Cause) {
  if (!failed())
    Failure = describePlace() + Cause.str();
}

void Emitter::fail(Error Cause) {
  std::string Text = toString(std::move(Cause));
  StringRef Rest = Text;
  if (!Rest.starts_with("in function '"))
    fail(Text);
  else if (GetInsertBlock())
    fail(Rest.split("': ").second);
  else if (!failed())
    Failure = Text;
}

bool Emitter::isAlwaysReached() {
  Function *F = GetInsertBlock()->getParent();
  if (std::exchange(Analyzed, F) != F)
    PostDominators.recalculate(*F);
  return PostDominators.dominates(GetInsertBlock(), &F->front());
}

void Emitter::failIfAlwaysReached(const Twine &Cause) {
  if (isAlwaysReached())
    fail(Cause);
}

Error Emitter::takeError() {
  return failed() ? createStringError(std::exchange(Failure, ""))
                  : Error::success();
}

void Emitter::noteInput(uint64_t Instructions) {
  Allowance += limits::GrowthFactor * Instructions;
}

bool Emitter::grow(uint64_t Instructions, const char *Step) {
  if (Instructions > Allowance)
    fail(Twine(Step) + " would add too many instructions; the limit is " +
         Twine(limits::Growth) + " and " + Twine(limits::GrowthFactor) +
         " for each one of the input");
  else
    Allowance -= Instructions;
  return !failed();
}

Value *Emitter::share(Instruction::BinaryOps Op, Value *A, Value *B) {
  if (B == ConstantExpr::getBinOpIdentity(Op, B->getType(), true))
    return A;
  if (A == ConstantExpr::getBinOpIdentity(Op, A->getType()))
    return B;
  Value *&Result = Shared[{Op, A, B}];
  if (!Result)
    Result = CreateBinOp(Op, A, B);
  return Result;
}

Value *Emitter::shareAsInt32(Value *V) {
  if (V->getType()->isIntegerTy(32))
    return V;
  if (isa<ZExtInst, SExtInst>(V))
    if (Value *Narrow = cast<CastInst>(V)->getOperand(0);
        Narrow->getType()->isIntegerTy(32))
      return Narrow;
  Value *&Result = Shared[{Instruction::Trunc, V, nullptr}];
  if (!Result)
    Result = CreateSExtOrTrunc(V, getInt32Ty());
  return Result;
}

Value *Emitter::pick(ArrayRef<Value *> Options, Value *Index) {
  if (auto *Known = dyn_cast<ConstantInt>(Index))
    return Known->getValue().ult(Options.size())
               ? Options[Known->getZExtValue()]
               : PoisonValue::get(Options[0]->getType());
  Value *Result = Options[0];
  for (unsigned I = 1; I != Options.size(); ++I)
    Result = CreateSelect(CreateICmpEQ(Index, getInt32(I)), Options[I], Result);
  return Result;
}

Value *Emitter::joinDouble(Value *Low, Value *High) {
  Value *Pair = PoisonValue::get(FixedVectorType::get(getInt32Ty(), 2));
  Pair = CreateInsertElement(Pair, Low, getInt32(0));
  Pair = CreateInsertElement(Pair, High, getInt32(1));
  return CreateBitCast(Pair, getDoubleTy());
}

std::pair<Value *, Value *> Emitter::splitDouble(Value *V) {
  Value *Pair = CreateBitCast(V, FixedVectorType::get(getInt32Ty(), 2));
  Value *Low = CreateExtractElement(Pair, getInt32(0));
  return {Low, CreateExtractElement(Pair, getInt32(1))};
}

namespace {

/// Hands out the bits of a list of scalars.
class BitReader {
public:
  BitReader(Emitter &E, ArrayRef<Value *> Source, uint64_t Position)
      : E(E), Source(Source), Position(Position) {}

  Value *read(Type *Ty) {
    unsigned Width = Ty->getScalarSizeInBits();
    Type *Bits = E.getIntNTy(Width);
    Value *Result = nullptr;
    bool Undefined = true;
    for (unsigned Have = 0; Have < Width;) {
      while (!Source.empty() && Position >= widthOf(Source[0])) {
        Position -= widthOf(Source.consume_front());
        Integer = nullptr;
      }
      if (Source.empty())
        break;
      Value *Next = Source[0];
      if (!Have && !Position && widthOf(Next) == Width) {
        Position = Width;
        return E.CreateBitCast(Next, Ty);
      }
      Undefined &= isa<UndefValue>(Next);
      if (!isa<UndefValue>(Next) &&
          Next != Constant::getNullValue(Next->getType())) {
        // No mask: what lies above the piece is zero or is shifted out.
        if (!Integer)
          Integer = E.CreateBitCast(Next, E.getIntNTy(widthOf(Next)));
        Value *Piece = Position ? E.CreateLShr(Integer, Position) : Integer;
        Piece = E.CreateZExtOrTrunc(Piece, Bits);
        Piece = Have ? E.CreateShl(Piece, Have) : Piece;
        Result = Result ? E.CreateOr(Result, Piece) : Piece;
      }
      unsigned Taken =
          std::min<uint64_t>(Width - Have, widthOf(Next) - Position);
      Have += Taken;
      Position += Taken;
    }
    if (Result)
      return E.CreateBitCast(Result, Ty);
    return Undefined && !Source.empty() ? UndefValue::get(Ty)
                                        : Constant::getNullValue(Ty);
  }

private:
  static unsigned widthOf(Value *V) {
    return V->getType()->getScalarSizeInBits();
  }

  Emitter &E;
  ArrayRef<Value *> Source;
  uint64_t Position;
  /// Source[0] as an integer, once it has been needed.
  Value *Integer = nullptr;
};

} // namespace

Values Emitter::recast(ArrayRef<Value *> From, ArrayRef<Type *> To,
                       uint64_t SkipBits) {
  Values Source;
  bool ToNarrow = To[0]->getScalarSizeInBits() < 64;
  for (Value *V : From) {
    if (ToNarrow && V->getType()->isDoubleTy() && !isa<Constant>(V)) {
      auto [Low, High] = splitDouble(V);
      Source.append({Low, High});
    } else {
      Source.push_back(V);
    }
  }

  Values Result;
  BitReader Reader(*this, Source, SkipBits);
  bool FromNarrow = From[0]->getType()->getScalarSizeInBits() < 64;
  for (Type *Ty : To) {
    if (FromNarrow && Ty->isDoubleTy()) {
      Value *Low = Reader.read(getInt32Ty());
      Result.push_back(joinDouble(Low, Reader.read(getInt32Ty())));
    } else {
      Result.push_back(Reader.read(Ty));
    }
  }
  return Result;
}

void dxilgen::eraseAll(ArrayRef<Instruction *> Dead) {
  for (Instruction *I : Dead)
    I->dropAllReferences();
  for (Instruction *I : Dead) {
    if (!I->use_empty())
      I->replaceAllUsesWith(PoisonValue::get(I->getType()));
    I->eraseFromParent();
  }
}
