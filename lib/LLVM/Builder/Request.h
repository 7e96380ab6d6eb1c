// One call of the user's to a CodeBuilder, from its checks to its result.

#ifndef DXILGEN_LIB_BUILDER_REQUEST_H
#define DXILGEN_LIB_BUILDER_REQUEST_H

#include "State.h"

namespace dxilgen::builder {

using Values = llvm::SmallVector<llvm::Value *, 16>;

/// While it lives, the builder points into a function of the module, whatever
/// the user did with it. After a mistake the work goes on, with poison for what
/// is wrong, so that the result has the right type.
class Request {
public:
  /// \p Name is that of the user's call.
  Request(CodeBuilder &B, llvm::StringRef Name);
  Request(const Request &) = delete;
  Request &operator=(const Request &) = delete;
  ~Request();

  /// Only the first mistake is reported. Returns standIn(Result).
  llvm::Value *fail(const llvm::Twine &Cause, llvm::Type *Result = nullptr);
  void fail(llvm::Error Cause);
  /// Poison of \p T, or of i32 if the type cannot be known.
  llvm::Value *standIn(llvm::Type *T);
  /// For a request that uses what was refused earlier. It fails in silence.
  void inheritFailure() { Failed = true; }
  bool failed() const { return Failed; }
  /// What the user gets for \p V.
  llvm::Value *give(llvm::Value *V) const;

  /// Null if \p I is not given.
  llvm::Value *get(IndexValue I);
  /// \p V, if it has the type \p T. \p What names it in the error.
  llvm::Value *expect(const llvm::Twine &What, llvm::Value *V, llvm::Type *T);
  llvm::Value *getIndex(const llvm::Twine &What, IndexValue I) {
    return expect(What, get(I), B.getInt32Ty());
  }
  /// Appends \p Count lanes of type \p Scalar, and null up to \p Slots.
  void addLanes(const llvm::Twine &What, llvm::Value *V, llvm::Type *Scalar,
                unsigned Count, unsigned Slots, Values &Out);
  /// Makes a vector, unless there is only one lane.
  llvm::Value *join(llvm::ArrayRef<llvm::Value *> Lanes);

  /// Takes exactly the operation's operands, with null for undef.
  llvm::Value *call(OpCode Op, llvm::ArrayRef<llvm::Value *> Operands,
                    llvm::Type *Overload = nullptr);

  /// The declaration of \p R, or after an error an empty one.
  const DeclaredResource &find(BoundResource R);
  /// The handle of \p R. Null after an error.
  llvm::Value *bind(BoundResource R);
  /// The same as an operand of call(), or poison.
  llvm::Value *getHandle(BoundResource R);

  /// The entry point that the code belongs to, or null.
  EntryPoint *getEntry() const { return B.Within; }

  CodeBuilder &B;
  Shader &S;

private:
  /// Whether \p V may be the guess that an earlier wrong call returned.
  bool isGuess(const llvm::Value *V) const;
  llvm::Type *guessResult(OpCode Op, llvm::ArrayRef<llvm::Value *> Operands,
                          llvm::Type *Overload);
  Site getSite() const;

  llvm::StringRef Name;
  bool Failed = false;
  /// Takes the code if the user's insertion point cannot.
  llvm::Function *Scratch = nullptr;
  llvm::IRBuilderBase::InsertPoint Given;
  /// The user's block, if that is in no function.
  llvm::BasicBlock *Borrowed = nullptr;
};

inline unsigned countLanes(const llvm::Type *T) {
  auto *Vector = llvm::dyn_cast<llvm::FixedVectorType>(T);
  return Vector ? Vector->getNumElements() : 1;
}

inline std::string describe(const DeclaredResource &R) {
  return describeKind(R.Record);
}

// CodeBuilder::load and store, for textures.
llvm::Value *loadTexel(Request &R, BoundResource From, IndexValue Where,
                       IndexValue Detail);
void storeTexel(Request &R, BoundResource To, IndexValue Where, llvm::Value *V,
                IndexValue Sample);

} // namespace dxilgen::builder

#endif
