// Compares the two data layouts, and gives a buffer a type that both agree on.

#include "Storage.h"
#include "Lowering/Common/Retype.h"
#include "Lowering/Prepare/TypedMemory.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsSPIRV.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::spirv;

bool TargetLayout::isAlike(Type *Old, Type *New) {
  if (!Old->isAggregateType() || !Old->isSized())
    return true;
  if (auto Known = Alike.find({Old, New}); Known != Alike.end())
    return Known->second;
  bool Result =
      Old->isArrayTy()
          ? Given.getTypeAllocSize(getElement(Old, 0)) ==
                Own.getTypeAllocSize(getElement(New, 0))
          : equal(
                Given.getStructLayout(cast<StructType>(Old))
                    ->getMemberOffsets(),
                Own.getStructLayout(cast<StructType>(New))->getMemberOffsets());
  for (auto [Before, After] : zip(Old->subtypes(), New->subtypes()))
    Result = Result && isAlike(Before, After);
  return Alike[{Old, New}] = Result;
}

bool TargetLayout::moves(Type *Ty) { return !isAlike(Ty, Ty); }

Type *TargetLayout::chooseElements(Type *Elements) {
  Type *Plain = Arrays.get(Elements);
  // In a packed struct, a vector may lack the alignment that Vulkan asks of it.
  auto *Struct = dyn_cast<StructType>(getElement(Elements, 0));
  bool NeedsArrays = moves(Elements) || (Struct && Struct->isPacked());
  return NeedsArrays && isAlike(Elements, Plain) ? Plain : Elements;
}

/// The array of elements, if \p Handle is a storage buffer's.
static ArrayType *getElements(Type *Handle) {
  constexpr unsigned StorageBufferClass = 12;
  auto *Buffer = dyn_cast<TargetExtType>(Handle);
  return Buffer && Buffer->getName() == "spirv.VulkanBuffer" &&
                 Buffer->getNumTypeParameters() == 1 &&
                 Buffer->getNumIntParameters() == 2 &&
                 Buffer->getIntParameter(0) == StorageBufferClass
             ? dyn_cast<ArrayType>(Buffer->getTypeParameter(0))
             : nullptr;
}

/// The element that \p Root points to, as the IR has it and as llc will get it.
/// Null unless it is a storage buffer's, and has members for llc.
static std::pair<Type *, Type *> findElement(Value *Root,
                                             TargetLayout &Layout) {
  CallInst *Pointer = asResourcePointer(Root);
  ArrayType *Elements =
      Pointer ? getElements(Pointer->getArgOperand(0)->getType()) : nullptr;
  Type *Kept =
      Elements ? getElement(Layout.chooseElements(Elements), 0) : nullptr;
  if (!Kept || !Kept->isAggregateType())
    return {};
  return {Elements->getElementType(), Kept};
}

bool spirv::isInRetypedStorage(Value *Pointer, TargetLayout &Layout) {
  auto [Given, Kept] = findElement(getRoot(Pointer), Layout);
  return Given != Kept;
}

void spirv::typeStorageAccesses(BitEmitter &E, Function &F,
                                TargetLayout &Layout) {
  SmallVector<Instruction *> Accesses;
  for (Instruction &I : instructions(F))
    if (isAccess(I))
      Accesses.push_back(&I);
  for (Instruction *Access : reverse(Accesses)) {
    Address A = getAddress(getAccessedPointer(*Access), E.DL);
    E.moveTo(Access);
    if (auto [Given, Kept] = findElement(A.Root, Layout); Given && !E.failed())
      TypedMemory(E, A.Root, Given, Kept).replaceAccess(*Access, A.Bytes);
  }
  removeDeadCode(F);

  for (Instruction &I : instructions(F))
    if (auto [Given, Kept] = findElement(&I, Layout); Given != Kept)
      for (User *U : I.users())
        if (auto *GEP = dyn_cast<GetElementPtrInst>(U);
            !GEP || GEP->getSourceElementType() != Kept) {
          E.moveTo(cast<Instruction>(U));
          return E.fail(DiagID::Address,
                        "a pointer into a buffer of " + toText(Given) +
                            " is chosen or passed on, so LLVM 22's llc would "
                            "lay that out otherwise than this module does");
        }
}

/// LLVM 22's llc does not declare the capability that SPIR-V's extended formats
/// need, such as that of an RWBuffer<float2>. It does for an unknown format.
static Type *dropExtendedFormat(TargetExtType *Handle) {
  constexpr unsigned FormatParameter = 5;
  SmallVector<unsigned> Numbers(Handle->int_params());
  if (!Handle->getName().ends_with("Image") ||
      Numbers.size() <= FormatParameter)
    return Handle;
  constexpr std::pair<unsigned, unsigned> Extended[] = {
      {6, 20}, {25, 29}, {34, 39}};
  for (auto [First, Last] : Extended)
    if (First <= Numbers[FormatParameter] && Numbers[FormatParameter] <= Last)
      Numbers[FormatParameter] = 0;
  return TargetExtType::get(Handle->getContext(), Handle->getName(),
                            Handle->type_params(), Numbers);
}

Error spirv::adoptLayout(Module &M, TargetLayout &Layout) {
  retypeHandles(M, [&](TargetExtType *Handle) -> Type * {
    ArrayType *Elements = getElements(Handle);
    return Elements ? TargetExtType::get(M.getContext(), Handle->getName(),
                                         Layout.chooseElements(Elements),
                                         Handle->int_params())
                    : dropExtendedFormat(Handle);
  });
  auto Refuse = [](Type *Ty) {
    return diagnose(DiagID::Layout,
                    "LLVM 22's llc would lay out " + toText(Ty) +
                        " otherwise than this module does; use vectors of four "
                        "components in it, or none");
  };
  for (GlobalVariable &G : M.globals())
    if (!G.use_empty() && Layout.moves(G.getValueType()))
      return locate(Refuse(G.getValueType()), {},
                    "in global '" + G.getName() + "': ");
  for (Function &F : M)
    if (F.getIntrinsicID() == Intrinsic::spv_resource_getpointer &&
        !F.use_empty())
      for (Type *Contents : F.getArg(0)->getType()->subtypes())
        if (Layout.moves(Contents))
          return Refuse(Contents);
  M.setDataLayout(Layout.Own);
  return Error::success();
}
