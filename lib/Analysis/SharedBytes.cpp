// Follows each shared variable up to the functions that use it.

#include "Module/Sizes.h"
#include "Needs.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace dxilgen;

void dxilgen::forEachUsingFunction(const Constant &C,
                                   function_ref<void(const Function &)> Visit) {
  SmallSetVector<const Constant *, 8> Constants;
  Constants.insert(&C);
  for (size_t I = 0; I != Constants.size(); ++I)
    for (const User *U : Constants[I]->users())
      if (auto *Code = dyn_cast<Instruction>(U))
        Visit(*Code->getFunction());
      else
        Constants.insert(cast<Constant>(U));
}

DenseMap<const Function *, uint32_t>
dxilgen::computeSharedBytes(const Module &M, const ModuleInfo &Info) {
  TypeSizes Sizes(Info.Target.Native16Bit);
  DenseMap<const Function *, uint32_t> Bytes;
  for (const GlobalVariable &Variable : M.globals()) {
    if (Variable.getAddressSpace() != spec::kTGSMAddrSpace)
      continue;
    SmallSetVector<const Function *, 8> Users;
    auto Add = [&](const Function &F) { Users.insert(&F); };
    forEachUsingFunction(Variable, Add);
    for (size_t I = 0; I != Users.size(); ++I) {
      forEachUsingFunction(*Users[I], Add);
      Bytes[Users[I]] = SaturatingAdd(Bytes.lookup(Users[I]),
                                      Sizes.getSize(Variable.getValueType()));
    }
  }
  return Bytes;
}
