// The emitter with DXIL's operations.

#ifndef DXILGEN_LIB_LOWERING_COMMON_OPEMITTER_H
#define DXILGEN_LIB_LOWERING_COMMON_OPEMITTER_H

#include "BitEmitter.h"
#include "Callees.h"
#include "Resource/Interface/BindingCall.h"
#include "dxilgen/IR/DXILOpBuilder.h"
#include "dxilgen/Module/ModuleInfo.h"

namespace dxilgen {

class OpEmitter : public BitEmitter {
public:
  using Operands = llvm::ArrayRef<llvm::Value *>;

  OpEmitter(llvm::Module &M, TypeFacts &Facts, Budget &Growth,
            const ModuleInfo &Info, const OperationTable &Table)
      : BitEmitter(M, Facts, Growth, Table), Ops(M, *this, Info.Target, Table),
        Info(Info) {
    Native16Bit = Info.Target.Native16Bit;
  }

  /// Null, after recording the error, if \p Result is one.
  template <typename T> T *check(llvm::Expected<T *> Result) {
    if (Result)
      return *Result;
    fail(Result.takeError());
    return nullptr;
  }

  /// Null after an error.
  llvm::CallInst *call(OpCode Op, llvm::Type *Overload, Operands Args) {
    return check(Ops.createDXILOpCall(Op, Overload, Args));
  }

  /// Poison of type \p Result after an error.
  llvm::Value *call(llvm::Type *Result, OpCode Op, llvm::Type *Overload,
                    Operands Args) {
    llvm::Value *Call = call(Op, Overload, Args);
    return Call ? Call : llvm::PoisonValue::get(Result);
  }

  /// An operation whose result and overload are its first operand's type.
  llvm::Value *math(OpCode Op, Operands Args) {
    llvm::Type *Ty = Args[0]->getType();
    if (!isEmulated(Ty))
      return call(Ty, Op, Ty, Args);
    return CreateFPTrunc(math(Op, extendHalves(Args)), Ty);
  }

  /// Without native 16-bit types, DXIL's half may keep more bits than LLVM's.
  bool isEmulated(llvm::Type *Ty) const {
    return Ty->isHalfTy() && !Native16Bit;
  }
  Values extendHalves(Operands Args) {
    Values Result;
    for (llvm::Value *Arg : Args)
      Result.push_back(
          Arg->getType()->isHalfTy() ? CreateFPExt(Arg, getFloatTy()) : Arg);
    return Result;
  }

  /// Appends the first \p Count fields, of type \p Ty, of a result of call().
  void appendFields(llvm::CallInst *Call, llvm::Type *Ty, unsigned Count,
                    Values &Out) {
    for (unsigned I = 0; I != Count; ++I)
      Out.push_back(Call ? CreateExtractValue(Call, I)
                         : llvm::PoisonValue::get(Ty));
  }

  /// Whether \p Ty is a vector that this shader can compute without splitting.
  bool keepsWhole(llvm::Type *Ty) const {
    if (!Ty->isVectorTy() || !Info.hasModel(9) || countElements(Ty) < 2 ||
        countElements(Ty) > spec::kSM69MaxVectorLength)
      return false;
    llvm::Type *Lane = Ty->getScalarType();
    return Lane->isIntegerTy() ? Lane->isIntegerTy(1) || hasInteger(Lane)
                               : !isEmulated(Lane);
  }

  struct Mapped {
    /// Null if no record maps the intrinsic.
    const IntrinsicMapping *Mapping;
    /// A user's record overrides our own expansion.
    bool IsUsers;
  };
  Mapped findMapping(llvm::Intrinsic::ID ID) {
    auto [Entry, IsNew] = Mappings.try_emplace(ID);
    if (IsNew)
      Entry->second =
          preferUsers(llvm::Intrinsic::getBaseName(ID), findBuiltinMapping(ID));
    return Entry->second;
  }
  Mapped findMapping(const llvm::Function &Intrinsic) {
    if (llvm::Intrinsic::ID ID = Intrinsic.getIntrinsicID())
      return findMapping(ID);
    llvm::StringRef Name = getIntrinsicName(Intrinsic);
    return preferUsers(Name, findNewerMapping(Name));
  }

  /// The operands that \p Mapping makes of an intrinsic's arguments.
  Values getOperands(const IntrinsicMapping &Mapping,
                     llvm::ArrayRef<llvm::Value *> Args) {
    Values Operands;
    for (auto [Bits, Number] : Mapping.Operands)
      Operands.push_back(Bits ? getInt(llvm::APInt(64, Number).trunc(Bits))
                              : Args[Number]);
    return Operands;
  }

  llvm::Value *undefInt32() const { return Absent; }

  DXILOpBuilder Ops;
  const ModuleInfo &Info;

private:
  Mapped preferUsers(llvm::StringRef Name, const IntrinsicMapping *Ours) const {
    const IntrinsicMapping *Users = Ops.getTable().findMapping(Name);
    return {Users ? Users : Ours, Users != nullptr};
  }

  llvm::Value *joinDouble(llvm::Value *Low, llvm::Value *High) override {
    return call(getDoubleTy(), OpCode::MakeDouble, getDoubleTy(), {Low, High});
  }

  std::pair<llvm::Value *, llvm::Value *> splitDouble(llvm::Value *V) override {
    Values Halves;
    appendFields(call(OpCode::SplitDouble, getDoubleTy(), V), getInt32Ty(), 2,
                 Halves);
    return {Halves[0], Halves[1]};
  }

  llvm::Value *Absent = llvm::UndefValue::get(getInt32Ty());
  llvm::SmallDenseMap<llvm::Intrinsic::ID, Mapped, 8> Mappings;
};

} // namespace dxilgen

#endif
