// One sweep over each function that scalarises it and sends every access and
// intrinsic to the code that lowers it. Doing both at once means that no vector
// is rebuilt only to be taken apart again.

#include "Intrinsics.h"
#include "Lowering/Memory/BufferAccess.h"
#include "Lowering/Memory/CBuffers.h"
#include "Lowering/Memory/Variables.h"
#include "Resource/Interface/BindingCall.h"
#include "Select.h"
#include "Textures.h"
#include "WholeVectors.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;
using namespace dxilgen;
using spec::ResourceKind;

/// A condition that holds, as DXC spells it where a driver must not rely on it.
static Value *createOpaqueTrue(Emitter &E) {
  // Drivers know this variable by its name.
  StringRef Name = spec::kDxBreakCondName;
  Constant *Zero = Constant::getNullValue(ArrayType::get(E.getInt32Ty(), 1));
  GlobalVariable *Variable = E.M.getNamedGlobal(Name);
  if (!Variable || !Variable->isConstant() || !Variable->hasInitializer() ||
      Variable->getInitializer() != Zero)
    Variable = new GlobalVariable(E.M, Zero->getType(), /*isConstant=*/true,
                                  GlobalValue::InternalLinkage, Zero, Name);
  return E.CreateIsNull(E.CreateLoad(E.getInt32Ty(), Variable));
}

namespace {

class LegacyRowReader : public RowReader {
public:
  LegacyRowReader(OpEmitter &E, CBuffers &Buffers)
      : RowReader(E, Buffers), E(E) {}

private:
  Values fetchRow(Value *Handle, Value *Row, Type *Wanted) override {
    if (getByteSize(Wanted) < (E.Native16Bit ? 2 : 4))
      Wanted = E.getInt32Ty();
    Values Columns;
    E.appendFields(E.call(OpCode::CBufferLoadLegacy, Wanted, {Handle, Row}),
                   Wanted, 16 / getByteSize(Wanted), Columns);
    return Columns;
  }

  OpEmitter &E;
};

class FunctionLowering {
public:
  FunctionLowering(OpEmitter &E, HandleCache &Handles, CBuffers &Buffers,
                   Variables &Vars)
      : E(E), L(E), Handles(Handles), Buffers(Buffers), Rows(E, Buffers),
        Vars(Vars) {}

  void run(Function &F) {
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
      Open.close();
      for (Instruction &I : make_early_inc_range(*Block)) {
        E.advanceTo(&I);
        if (L.payFor(I))
          visit(I);
        if (E.failed())
          return;
        L.sweep();
      }
    }
    for (CallInst *Pointer : TexelPointers)
      Pointer->setArgOperand(
          1, PoisonValue::get(Pointer->getArgOperand(1)->getType()));
    L.finish();
  }

private:
  void visit(Instruction &I) {
    if (isAccess(I))
      return visitAccess(I);
    if (lowerWhole(E, L, I))
      return;
    if (auto *Call = dyn_cast<CallInst>(&I))
      return visitCall(*Call);
    if (isa<GetElementPtrInst>(I))
      return shortenChain(I);
    L.split(I);
  }

  /// Each access sums the chain above it, which must not grow without bound.
  void shortenChain(Instruction &GEP) {
    constexpr unsigned LongestChain = 16;
    Value *Base = &GEP;
    for (unsigned Length = 0; Length != LongestChain; ++Length) {
      if (!isa<GetElementPtrInst>(Base))
        return;
      Base = cast<Instruction>(Base)->getOperand(0);
    }
    Address A = getAddress(&GEP, E.DL);
    L.replace(GEP, E.CreateAddrSpaceCast(
                       E.CreatePtrAdd(A.Root, A.Bytes.emit(E)), GEP.getType()));
  }

  void visitAccess(Instruction &I) {
    Address A = getAddress(getAccessedPointer(I), E.DL);
    Type *Ty = getAccessedType(I);
    CallInst *Pointer = asResourcePointer(A.Root);
    const CBuffers::Member *Member =
        Pointer ? nullptr : Buffers.findMember(A.Root);
    if (!E.Facts.isPlain(Ty) && (Pointer || Member || E.Facts.holdsPointer(Ty)))
      return E.fail(DiagID::Unsupported, "DXIL cannot keep a value of type " +
                                             toText(Ty) + " in memory");
    if (!Pointer && !Member)
      return visitVariableAccess(I, A);

    ResourceRef R;
    if (Pointer) {
      R = Handles.getTyped(Pointer->getArgOperand(0));
    } else if (const CBuffers::Buffer *B = Buffers.getBoundBuffer(E, *Member)) {
      R = Handles.get(B->Create, B->Arguments);
    }
    if (!R)
      return;
    auto *Load = dyn_cast<LoadInst>(&I);
    if (R.Type->Kind == ResourceKind::CBuffer && !isTexelPointer(A.Root)) {
      if (!Load)
        return E.fail(
            DiagID::ReadOnly,
            R.describe() +
                ": a constant buffer is read-only, but the shader writes to " +
                (Member ? "'" + A.Root->getName() + "'" : Twine("it")));
      return L.replace(I, Rows.load(*Load, A, R.Handle, R.Type->Size,
                                    [&] { return R.describe(); }));
    }
    if (!Pointer)
      return E.fail(DiagID::Layout,
                    R.describe() +
                        " is in !hlsl.cbs, but is not a constant buffer");

    Align Claimed =
        isa<LoadInst, StoreInst>(I) ? getLoadStoreAlignment(&I) : Align(8);
    BufferAccess Access(E, Open, R, L.get(Pointer->getArgOperand(1)), A.Bytes,
                        Claimed);
    if (Load && Access.movesWhole(Ty))
      return L.replaceWhole(I, Access.loadWhole(Ty));
    if (Load)
      return L.replace(I, Access.load(Ty));
    if (!isa<StoreInst>(I))
      return L.replace(I, Access.update(I));
    store(Access, I.getOperand(0));
    L.remove(I);
  }

  void store(BufferAccess &Access, Value *V) {
    // An undefined lane is not written.
    if (Access.movesWhole(V->getType()) &&
        (L.isWhole(V) || none_of(L.get(V), IsaPred<UndefValue>)))
      return Access.storeWhole(L.gather(V));
    Access.store(V->getType(), L.get(V));
  }

  void visitVariableAccess(Instruction &I, const Address &A) {
    if (isa<Constant>(A.Root) && !isa<GlobalVariable>(A.Root)) {
      E.failIfAlwaysReached(
          DiagID::OutOfBounds,
          "an access goes through a pointer that points to no variable");
      return drop(I);
    }
    FlatVariable *Variable = Vars.flatten(A.Root);
    if (!Variable)
      return L.keep(I);
    if (auto *Load = dyn_cast<LoadInst>(&I))
      return L.replace(I, Variable->load(A.Bytes, *Load));
    auto *Store = dyn_cast<StoreInst>(&I);
    if (!Store)
      return L.replace(I, Variable->update(A.Bytes, I));
    Variable->store(A.Bytes, *Store, L.get(Store->getValueOperand()));
    L.remove(I);
  }

  /// For an instruction that no thread may reach.
  void drop(Instruction &I) {
    if (I.getType()->isVoidTy())
      return L.remove(I);
    L.replace(I, L.get(UndefValue::get(I.getType())));
  }

  void visitCall(CallInst &Call) {
    if (Open.Place[0] && !Call.doesNotAccessMemory())
      Open.close();
    switch (Call.getIntrinsicID()) {
    case Intrinsic::not_intrinsic:
      return visitExternalCall(Call);
    // These go when nothing uses them any more, or in bindResources.
    case Intrinsic::dx_resource_handlefrombinding:
    case Intrinsic::dx_resource_handlefromimplicitbinding:
    case Intrinsic::dx_resource_getpointer:
    case Intrinsic::dx_resource_nonuniformindex:
      return;
    case Intrinsic::experimental_widenable_condition:
      return L.replace(Call, createOpaqueTrue(E));
    case Intrinsic::dx_resource_casthandle:
      return visitCast(Call);
    case Intrinsic::dx_resource_load_typedbuffer:
    case Intrinsic::dx_resource_load_rawbuffer:
    case Intrinsic::dx_resource_store_typedbuffer:
    case Intrinsic::dx_resource_store_rawbuffer:
      return visitBufferIntrinsic(Call);
    case Intrinsic::dx_resource_load_cbufferrow_2:
    case Intrinsic::dx_resource_load_cbufferrow_4:
    case Intrinsic::dx_resource_load_cbufferrow_8:
      return visitRowLoad(Call);
    case Intrinsic::dx_resource_updatecounter:
      if (ResourceRef R = Handles.getTyped(Call.getArgOperand(0)))
        L.replace(Call, E.call(Call.getType(), OpCode::BufferUpdateCounter,
                               nullptr, {R.Handle, Call.getArgOperand(1)}));
      return;
    case Intrinsic::dx_resource_getdimensions_x:
      lowerTextureIntrinsic(E, L, Handles, Call);
      return;
    default:
      return lowerIntrinsic(E, L, Call);
    }
  }

  void visitExternalCall(CallInst &Call) {
    StringRef Name = Call.getCalledFunction()->getName();
    if (Name.starts_with("dxil."))
      return lowerNamedOperation(E, L, Call);
    if (Name.starts_with("llvm."))
      return visitNewerIntrinsic(Call);
    if (!Name.starts_with("dx.op.") && !E.Info.isLibrary())
      return E.fail(
          DiagID::UndefinedFunction,
          "'" + Name +
              "' is called but not defined, which only a library may do");
    // It is DXIL already, and says so itself if it is precise.
    if (isa<FPMathOperator>(Call))
      Call.setFast(true);
    L.keep(Call);
  }

  void visitNewerIntrinsic(CallInst &Call) {
    if (isa<HeapCall>(Call))
      return;
    // Its vector of coordinates is taken apart, so it cannot outlive this step.
    if (isTexelPointer(&Call))
      return TexelPointers.push_back(&Call);
    if (E.findMapping(*Call.getCalledFunction()).Mapping)
      return lowerIntrinsic(E, L, Call);
    if (!lowerTextureIntrinsic(E, L, Handles, Call))
      E.fail(DiagID::Unsupported,
             Call.getCalledFunction()->getName() +
                 " is not an intrinsic of LLVM 22, nor one that clang 23 "
                 "emits for HLSL; the IR may be from another release, so "
                 "compile the shader with one of those");
  }

  void visitCast(CallInst &Call) {
    if (!isHandle(Call.getType()) ||
        !isHandle(Call.getArgOperand(0)->getType()))
      return E.fail(DiagID::Handle,
                    "llvm.dx.resource.casthandle casts only between resource "
                    "types and %dx.types.Handle");
    if (Call.getType()->isTargetExtTy())
      return;
    if (ResourceRef R = Handles.get(&Call); R && R.Handle != &Call)
      L.replace(Call, R.Handle);
  }

  static bool usesStatus(CallInst &Load) {
    return any_of(Load.users(), [](User *U) {
      auto *Extract = dyn_cast<ExtractValueInst>(U);
      return !Extract || (Extract->getIndices()[0] && !Extract->use_empty());
    });
  }

  void visitBufferIntrinsic(CallInst &Call) {
    ResourceRef R = Handles.getTyped(Call.getArgOperand(0));
    if (!R)
      return;
    bool IsLoad = !Call.getType()->isVoidTy();
    bool IsTyped = Call.arg_size() == (IsLoad ? 2 : 3);
    Value *Stored = Call.getArgOperand(Call.arg_size() - 1);
    Type *Ty = IsLoad ? getElement(Call.getType(), 0) : Stored->getType();
    if (IsTyped != (R.Type->Kind == ResourceKind::TypedBuffer))
      return E.fail(
          DiagID::ResourceAccess,
          R.describe() +
              (IsTyped ? " is not a typed buffer" : " is a typed buffer") +
              ", so " + Intrinsic::getBaseName(Call.getIntrinsicID()) +
              " cannot take it");
    if (!E.Facts.isPlain(Ty) ||
        (IsTyped && Ty->getScalarType() != R.Type->Element->getScalarType()))
      return E.fail(DiagID::ResourceAccess,
                    R.describe() + " cannot hold a value of type " +
                        toText(Ty));

    // The intrinsics promise no alignment. Direct3D asks for that of a scalar,
    // but in a byte-address buffer for no more than a word.
    unsigned Claimed = bit_floor(
        std::clamp(E.Facts.getWidest(Ty) / 8, 1u, R.Type->Element ? 8u : 4u));
    BufferAccess Access(E, Open, R, Call.getArgOperand(1),
                        IsTyped ? Offset() : Offset(Call.getArgOperand(2)),
                        Align(Claimed));
    if (!IsLoad) {
      store(Access, Stored);
      return L.remove(Call);
    }
    bool WithStatus = usesStatus(Call);
    if (!WithStatus && Access.movesWhole(Ty)) {
      Value *Whole = Access.loadWhole(Ty);
      for (User *U : Call.users())
        if (U->getType() == Ty)
          U->replaceAllUsesWith(Whole);
      return drop(Call);
    }
    Values Result = Access.load(Ty, WithStatus);
    if (!WithStatus)
      Result.push_back(PoisonValue::get(E.getInt1Ty()));
    L.replace(Call, Result);
  }

  void visitRowLoad(CallInst &Call) {
    ResourceRef R = Handles.getTyped(Call.getArgOperand(0));
    if (!R)
      return;
    ArrayRef<Type *> Columns = Call.getType()->subtypes();
    if (R.Type->Kind != ResourceKind::CBuffer)
      return E.fail(DiagID::ResourceAccess,
                    R.describe() +
                        " is not a constant buffer, so it has no rows to load");
    if (!all_equal(Columns) || Columns[0]->isVectorTy() ||
        Columns.size() * Columns[0]->getScalarSizeInBits() != 128)
      return E.fail(DiagID::ResourceAccess,
                    R.describe() +
                        ": a row is 16 bytes of one scalar type, not " +
                        toText(Call.getType()));
    if (auto *Row = dyn_cast<ConstantInt>(Call.getArgOperand(1));
        Row && Row->getZExtValue() * 16 >= R.Type->Size) {
      E.failIfAlwaysReached(DiagID::OutOfBounds,
                            R.describe() + ": row " +
                                Twine(Row->getZExtValue()) +
                                " is outside the constant buffer, which has " +
                                Twine(R.Type->Size) + " bytes");
      return drop(Call);
    }
    L.replace(Call,
              E.recast(Rows.getRow(R.Handle, Call.getArgOperand(1), Columns[0]),
                       Columns));
  }

  OpEmitter &E;
  Lanes L;
  OpenStore Open;
  SmallVector<CallInst *> TexelPointers;
  HandleCache &Handles;
  CBuffers &Buffers;
  LegacyRowReader Rows;
  Variables &Vars;
};

} // namespace

void dxilgen::lowerInstructions(OpEmitter &E, ResourceTypeMap &Types,
                                CBuffers &Buffers, bool TrustOffsets) {
  HandleCache Handles(E, Types, TrustOffsets);
  Variables Vars(E, E.Info);
  for (Function &F : E.M) {
    if (F.isDeclaration() || E.failed())
      continue;
    Handles.clear();
    FunctionLowering(E, Handles, Buffers, Vars).run(F);
  }
}
