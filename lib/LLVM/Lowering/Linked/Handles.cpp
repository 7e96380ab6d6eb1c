// Takes handles off the libraries' symbols, and in the end binds them anew.

#include "Bridge/Interface/DXILMetadata.h"
#include "Linked.h"
#include "Lowering/Common/Address.h"
#include "Lowering/Finish/HandleForms.h"
#include "dxilgen/Core/Module/Registers.h"
#include "dxilgen/IR/OpViews.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

static bool isNonUniform(DXILMetadata &All, LoadInst &Load) {
  for (Value *V = &Load; isa<LoadInst, GetElementPtrInst, BitCastInst>(V);
       V = cast<Instruction>(V)->getOperand(0))
    if (All.has(*cast<Instruction>(V), DXILMetadataKind::NonUniform))
      return true;
  return false;
}

/// An offline library passes what it loads from a symbol on to other functions,
/// which make the handle.
static bool isOffline(const ModuleInfo &Info) {
  return Info.Target.Model.Minor == spec::kOfflineMinor;
}

void dxilgen::detachHandles(OpEmitter &E) {
  DenseMap<Value *, const ResourceRecord *> Records;
  for (const ResourceRecord &R : E.Info.Resources.all())
    Records[E.Info.getSymbol(R)] = &R;
  DXILOpBuilder Early(E.M, E, ShaderTarget{{6, 0}, ShaderStage::Compute});
  DXILMetadata All(E.getContext());
  SmallVector<Instruction *> Dead;
  SmallVector<CreateHandleForLibOp> Wrappers;
  DenseMap<Value *, Value *> Handles;
  for (Function &F : E.M)
    for (Instruction &I : instructions(F)) {
      if (auto Wrap = CreateHandleForLibOp::match(I))
        Wrappers.push_back(*Wrap);
      auto *Load = dyn_cast<LoadInst>(&I);
      const ResourceRecord *R =
          Load ? Records.lookup(getRoot(Load->getPointerOperand())) : nullptr;
      if (!R)
        continue;
      E.moveTo(Load);
      // Each library has its own type for a resource.
      const uint64_t Size = E.DL.getTypeAllocSize(Load->getType());
      Value *Index = getAddress(Load->getPointerOperand(), E.DL)
                         .Bytes.quotient(E, std::max<uint64_t>(Size, 1))
                         .emit(E);
      Value *Handle = E.check(Early.createCreateHandle(
          E.getInt8(uint8_t(R->Class)), E.getInt32(R->Binding.ID), Index,
          E.getInt1(isNonUniform(All, *Load))));
      if (!Handle)
        return;
      Handles[Load] = Handle;
      Dead.push_back(Load);
    }

  for (CreateHandleForLibOp Wrap : Wrappers) {
    Value *Resource = Wrap.getResource();
    Value *Handle = Handles.lookup_or(Resource, Resource);
    if (Handle->getType() != Wrap.call()->getType() ||
        (Handle == Resource && isOffline(E.Info)))
      continue;
    Wrap.call()->replaceAllUsesWith(Handle);
    Wrap.call()->eraseFromParent();
  }
  for (Instruction *Load : Dead) {
    if (Handles[Load]->getType() == Load->getType())
      Load->replaceAllUsesWith(Handles[Load]);
    E.moveTo(Load);
    if (!Load->use_empty())
      return E.fail(DiagID::Handle, "a resource is loaded, and is used other "
                                    "than to make its handle");
  }
  E.ClearInsertionPoint();
  eraseAll(Dead);
}

namespace {

class Binder {
public:
  Binder(OpEmitter &E, ModuleInfo &Info) : E(E), Info(Info) {}

  void run();

private:
  using Key = std::pair<uint64_t, uint64_t>;
  static Key getKey(CreateHandleOp Create) {
    return {cast<ConstantInt>(Create.getResourceClass())->getZExtValue(),
            cast<ConstantInt>(Create.getRangeId())->getZExtValue()};
  }

  void findHandles();
  void markCounter(Value *Handle);
  void findPassedSymbols();
  void dropUnusedRecords();
  void assignRegisters();
  void replace(CreateHandleOp Create);
  void settleAnnotation(AnnotateHandleOp Annotate);

  OpEmitter &E;
  ModuleInfo &Info;
  SmallVector<CreateHandleOp> Creations;
  SmallVector<AnnotateHandleOp> Annotations;
  /// The new ID of each record that is used, by its class and its old ID.
  DenseMap<Key, uint32_t> NewIds;
};

} // namespace

/// A function that was given the buffer may be the only one to use its counter.
void Binder::markCounter(Value *Handle) {
  while (auto Annotate = AnnotateHandleOp::match(Handle)) {
    auto *Old = cast<Constant>(Annotate->getProps());
    auto GetWord = [&](unsigned I) {
      return uint32_t(
          Old->getAggregateElement(I)->getUniqueInteger().getZExtValue());
    };
    if (Constant *New = E.check(E.Ops.getResProps(
            GetWord(0) | maskOf(spec::BasicPropertyBit::SamplerCmpOrHasCounter),
            GetWord(1))))
      Annotate->call()->replaceUsesOfWith(Old, New);
    Handle = Annotate->getRes();
  }
  if (auto Create = CreateHandleOp::match(Handle)) {
    const Key Named = getKey(*Create);
    Info.Resources.ByClass[Named.first][Named.second].HasCounter = true;
  }
}

void Binder::findHandles() {
  for (Function &F : E.M)
    for (Instruction &I : instructions(F)) {
      if (auto Create = CreateHandleOp::match(I)) {
        Creations.push_back(*Create);
        NewIds[getKey(*Create)];
      } else if (auto Annotate = AnnotateHandleOp::match(I)) {
        Annotations.push_back(*Annotate);
      } else if (auto Update = BufferUpdateCounterOp::match(I)) {
        markCounter(Update->getUav());
      } else if (isa<PHINode, SelectInst>(I) && isHandle(I.getType()) &&
                 !isOffline(Info)) {
        E.moveTo(&I);
        E.fail(DiagID::Handle, "a local resource may stand for several global "
                               "ones; it must always be of one, or one array");
      }
    }
}

/// An offline library passes a resource to a function by its symbol's address.
void Binder::findPassedSymbols() {
  for (const ResourceRecord &R : Info.Resources.all()) {
    GlobalVariable *Symbol = Info.getSymbol(R);
    Symbol->removeDeadConstantUsers();
    if (Symbol->use_empty())
      continue;
    NewIds[{uint64_t(R.Class), R.Binding.ID}];
    E.ClearInsertionPoint();
    if (!isOffline(Info))
      E.fail(DiagID::Handle,
             "'" + R.Name +
                 "' is passed to a function that no library defines, "
                 "which only a library for lib_6_x may do");
  }
}

void Binder::dropUnusedRecords() {
  for (auto [Class, Records] : enumerate(Info.Resources.ByClass))
    for (ResourceRecord &R : std::exchange(Records, {}))
      if (auto Used = NewIds.find({Class, R.Binding.ID});
          Used != NewIds.end()) {
        R.Binding.ID = Used->second = Records.size();
        Records.push_back(std::move(R));
      }
}

void Binder::assignRegisters() {
  std::vector<RegisterRequest> Requests;
  for (ResourceRecord &R : Info.Resources.all()) {
    if (R.Binding.Space == UINT32_MAX)
      R.Binding.Space = 0;
    Requests.push_back(
        {R.Name, R.Class, &R.Binding, R.Binding.LowerBound == UINT32_MAX});
  }
  E.ClearInsertionPoint();
  if (code::Fault Wrong = dxilgen::assignRegisters(Requests))
    E.fail(toError(Wrong));
}

void Binder::replace(CreateHandleOp Create) {
  CallInst &Old = *Create.call();
  const Key Named = getKey(Create);
  const ResourceRecord &R = Info.Resources.ByClass[Named.first][NewIds[Named]];
  E.moveTo(&Old);
  Value *Handle =
      createHandle(E, R, Create.getIndex(),
                   !cast<Constant>(Create.getNonUniformIndex())->isNullValue());
  // Code from before shader model 6.6 annotates nothing.
  Value *Annotated = nullptr;
  for (Use &U : make_early_inc_range(Old.uses())) {
    const bool IsPlain = getOpCode(*U.getUser()) == OpCode::AnnotateHandle ||
                         (isOffline(Info) && !getOpCode(*U.getUser()));
    if (!IsPlain && !Annotated)
      Annotated = annotateHandle(
          E, Handle, R.getProperties(R.countComponents(Info.outline()), 0));
    if (E.failed())
      return;
    U.set(IsPlain ? Handle : Annotated);
  }
  Old.eraseFromParent();
}

/// An inlined function annotates again the handle that it was given.
void Binder::settleAnnotation(AnnotateHandleOp Annotate) {
  CallInst &Call = *Annotate.call();
  while (auto Inner = AnnotateHandleOp::match(*Annotate.getRes()))
    Call.replaceUsesOfWith(Inner->call(), Inner->getRes());
  if (!Info.hasModel(6))
    Call.replaceAllUsesWith(Annotate.getRes());
}

void Binder::run() {
  findHandles();
  findPassedSymbols();
  dropUnusedRecords();
  if (!Info.isLibrary())
    assignRegisters();
  if (E.failed())
    return;
  for (AnnotateHandleOp Annotate : Annotations)
    settleAnnotation(Annotate);
  for (AnnotateHandleOp Annotate : Annotations)
    if (Annotate.call()->use_empty())
      Annotate.call()->eraseFromParent();
  retypeSymbols(E, Info);
  for (CreateHandleOp Create : Creations)
    if (!E.failed())
      replace(Create);
}

void dxilgen::bindLinkedResources(OpEmitter &E, ModuleInfo &Info) {
  Binder(E, Info).run();
}
