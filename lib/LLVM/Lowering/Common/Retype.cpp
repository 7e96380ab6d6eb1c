// Makes new functions and variables, and remaps the code.

#include "Retype.h"
#include "Types.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// Also changes the types that hold handles.
class HandleRetyper : public ValueMapTypeRemapper {
public:
  explicit HandleRetyper(HandleChange Change) : Change(Change) {}

  Type *remapType(Type *Ty) override {
    if (Type *Found = Known.lookup(Ty))
      return Found;
    Type *New = create(Ty);
    return Known[Ty] = New;
  }

private:
  Type *create(Type *Ty) {
    if (auto *Handle = dyn_cast<TargetExtType>(Ty))
      return Change(Handle);
    auto Parts = map_to_vector(Ty->subtypes(),
                               [&](Type *Part) { return remapType(Part); });
    if (equal(Parts, Ty->subtypes()))
      return Ty;
    if (auto *Struct = dyn_cast<StructType>(Ty))
      return StructType::get(Ty->getContext(), Parts, Struct->isPacked());
    if (auto *Signature = dyn_cast<FunctionType>(Ty))
      return FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(),
                               Signature->isVarArg());
    return Ty->isArrayTy() ? ArrayType::get(Parts[0], countElements(Ty)) : Ty;
  }

  HandleChange Change;
  DenseMap<Type *, Type *> Known;
};

} // namespace

void dxilgen::replaceVariable(GlobalVariable &Old, Type *Ty,
                              Constant *Contents) {
  auto *New = new GlobalVariable(
      *Old.getParent(), Ty, Old.isConstant(), Old.getLinkage(), Contents, "",
      &Old, Old.getThreadLocalMode(), Old.getAddressSpace());
  New->copyAttributesFrom(&Old);
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

void dxilgen::retypeHandles(Module &M, HandleChange Change) {
  HandleRetyper Types(Change);
  bool Changed = false;
  for (Function &F : make_early_inc_range(M)) {
    auto *Signature = cast<FunctionType>(Types.remapType(F.getFunctionType()));
    if (Signature == F.getFunctionType())
      continue;
    Changed = true;
    Function *New =
        Function::Create(Signature, F.getLinkage(), F.getAddressSpace());
    M.getFunctionList().insert(F.getIterator(), New);
    New->copyAttributesFrom(&F);
    New->copyMetadata(&F, 0);
    New->stealArgumentListFrom(F);
    New->splice(New->begin(), &F);
    F.replaceAllUsesWith(New);
    // Unlike takeName, setName notices an intrinsic.
    std::string Name = F.getName().str();
    F.eraseFromParent();
    New->setName(Name);
  }
  if (!Changed)
    return;
  ValueToValueMapTy Map;
  ValueMapper Mapper(Map, RF_IgnoreMissingLocals | RF_ReuseAndMutateDistinctMDs,
                     &Types);
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (Type *Ty = Types.remapType(G.getValueType()); Ty != G.getValueType())
      replaceVariable(G, Ty,
                      G.hasInitializer()
                          ? Mapper.mapConstant(*G.getInitializer())
                          : nullptr);
  for (Function &F : M)
    Mapper.remapFunction(F);
  // An intrinsic's name spells its types.
  for (Function &F : make_early_inc_range(M))
    if (std::optional<Function *> New =
            Intrinsic::remangleIntrinsicFunction(&F)) {
      F.replaceAllUsesWith(*New);
      F.eraseFromParent();
    }
}
