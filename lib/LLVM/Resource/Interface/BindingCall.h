// The calls that make a handle from a binding or a heap, and that cast one.

#ifndef DXILGEN_LIB_RESOURCE_BINDINGCALL_H
#define DXILGEN_LIB_RESOURCE_BINDINGCALL_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

namespace dxilgen {

/// The name of the intrinsic \p F without its overloads, whether or not LLVM 22
/// has an enumerator for it.
inline llvm::StringRef getIntrinsicName(const llvm::Function &F) {
  if (F.getIntrinsicID())
    return llvm::Intrinsic::getBaseName(F.getIntrinsicID());
  llvm::StringRef Name = F.getName();
  for (llvm::StringRef Word : llvm::split(Name, '.')) {
    // A handle, a pointer, a scalar, a vector, or a number for a second copy.
    if (Word == "tdx" ||
        (Word.find_first_not_of("vifp0123456789") == llvm::StringRef::npos &&
         !Word.empty() && llvm::isDigit(Word.back())))
      return Name.take_front(Word.begin() - Name.begin()).rtrim('.');
  }
  return Name;
}

class BindingCall : public llvm::IntrinsicInst {
public:
  /// The first is that of an explicit binding.
  static constexpr unsigned RegisterOperand = 1, SizeOperand = 2,
                            IndexOperand = 3;

  static bool isBinding(llvm::Intrinsic::ID ID) {
    return ID == llvm::Intrinsic::dx_resource_handlefrombinding ||
           ID == llvm::Intrinsic::dx_resource_handlefromimplicitbinding;
  }
  static bool classof(const llvm::Value *V) {
    auto *Call = llvm::dyn_cast<IntrinsicInst>(V);
    return Call && isBinding(Call->getIntrinsicID());
  }

  /// Those whose handle has a use.
  static llvm::SmallVector<BindingCall *> findAll(llvm::Module &M) {
    llvm::SmallVector<BindingCall *> Calls;
    for (llvm::Function &F : M)
      if (isBinding(F.getIntrinsicID()))
        for (User *U : F.users())
          if (classof(U) && !U->use_empty())
            Calls.push_back(llvm::cast<BindingCall>(U));
    // A use list has the latest first.
    std::reverse(Calls.begin(), Calls.end());
    return Calls;
  }

  bool isImplicit() const {
    return getIntrinsicID() != llvm::Intrinsic::dx_resource_handlefrombinding;
  }
  Value *getSpace() const { return getArgOperand(isImplicit() ? 1 : 0); }
  /// The first register or, if implicit, the place in the order of assignment.
  Value *getPosition() const { return getArgOperand(isImplicit() ? 0 : 1); }
  Value *getRangeSize() const { return getArgOperand(SizeOperand); }
  Value *getIndex() const { return getArgOperand(IndexOperand); }

  Value *getNameOperand() const { return getArgOperand(4); }

  llvm::StringRef getResourceName() const {
    llvm::StringRef Name;
    return llvm::getConstantStringInfo(getNameOperand(), Name) ? Name : "";
  }

  /// How a message names the resource before it has its registers.
  std::string describe() const {
    if (llvm::StringRef Name = getResourceName(); !Name.empty())
      return ("resource '" + Name + "'").str();
    auto *Space = llvm::dyn_cast<llvm::ConstantInt>(getSpace());
    auto *Register = llvm::dyn_cast<llvm::ConstantInt>(getPosition());
    if (isImplicit() || !Space || !Register)
      return "unnamed resource";
    return ("resource at register " + llvm::Twine(Register->getZExtValue()) +
            ", space " + llvm::Twine(Space->getZExtValue()))
        .str();
  }
};

/// A call of llvm.dx.resource.handlefromheap, which is newer than LLVM 22.
class HeapCall : public llvm::CallInst {
public:
  static bool isHeap(const llvm::Function &F) {
    return F.isIntrinsic() && !F.getIntrinsicID() &&
           getIntrinsicName(F) == "llvm.dx.resource.handlefromheap";
  }
  static bool classof(const llvm::Value *V) {
    auto *Call = llvm::dyn_cast<CallInst>(V);
    return Call && Call->getCalledFunction() &&
           isHeap(*Call->getCalledFunction());
  }

  static llvm::SmallVector<HeapCall *> findAll(llvm::Module &M) {
    llvm::SmallVector<HeapCall *> Calls;
    for (llvm::Function &F : M)
      if (isHeap(F))
        for (User *U : F.users())
          if (classof(U))
            Calls.push_back(llvm::cast<HeapCall>(U));
    return Calls;
  }

  Value *getIndex() const { return getArgOperand(0); }
};

/// How a message names the resource whose handle \p Creation makes.
inline std::string describeHandle(const llvm::Value *Creation) {
  if (auto *Binding = llvm::dyn_cast<BindingCall>(Creation))
    return Binding->describe();
  return llvm::isa<HeapCall>(Creation) ? "resource from the descriptor heap"
                                       : "resource";
}

inline bool isHandleCast(const llvm::Value *V) {
  auto *Call = llvm::dyn_cast<llvm::IntrinsicInst>(V);
  return Call &&
         Call->getIntrinsicID() == llvm::Intrinsic::dx_resource_casthandle;
}

/// What is left below all calls of llvm.dx.resource.casthandle.
inline llvm::Value *stripCasts(llvm::Value *Handle) {
  while (isHandleCast(Handle))
    Handle = llvm::cast<llvm::CallInst>(Handle)->getArgOperand(0);
  return Handle;
}

} // namespace dxilgen

#endif
