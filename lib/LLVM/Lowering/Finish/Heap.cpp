// Creates the handles that come from the descriptor heaps.

#include "Finish.h"
#include "Resource/Interface/BindingCall.h"
#include "Resource/Interface/Uses.h"

using namespace llvm;
using namespace dxilgen;

static void createHeapHandle(OpEmitter &E, const ResourceType &Type,
                             HeapCall &Call, bool NonUniform) {
  Value *Index = Call.getIndex();
  if (isa<UndefValue>(Index))
    Index = E.getInt32(0);
  Value *Handle =
      E.call(OpCode::CreateHandleFromHeap, nullptr,
             {Index, E.getInt1(Type.Class == spec::ResourceClass::Sampler),
              E.getInt1(NonUniform && !isa<Constant>(Index))});
  StructType *WordsTy = E.check(E.Ops.getResourcePropertiesType());

  // A descriptor has no declaration, so each use says what it needs of it.
  SmallDenseMap<Constant *, Value *> Annotated;
  for (User *Cast : Call.users())
    for (Use &U : make_early_inc_range(Cast->uses())) {
      Resource R{"", Type, {}};
      if (Error Fault = ResourceUses(R, Call, E.Ops.getTable()).note(U))
        E.fail(std::move(Fault));
      if (E.failed())
        return;
      auto [Basic, Detail] = R.getAnnotation();
      Constant *Words =
          ConstantStruct::get(WordsTy, E.getInt32(Basic), E.getInt32(Detail));
      Value *&Known = Annotated[Words];
      if (!Known)
        Known = E.call(Handle->getType(), OpCode::AnnotateHandle, nullptr,
                       {Handle, Words});
      U.set(Known);
    }
}

void dxilgen::createHeapHandles(OpEmitter &E, ResourceTypeMap &Types,
                                const DenseSet<Value *> &NonUniform) {
  SmallVector<Instruction *> Dead;
  for (HeapCall *Call : HeapCall::findAll(E.M)) {
    E.moveTo(Call);
    Expected<const ResourceType &> Type = Types.get(Call->getType());
    if (!Type)
      return E.fail(Type.takeError(), describeHandle(Call) + ": ");
    if (!all_of(Call->users(), isHandleCast))
      return E.fail(DiagID::Handle,
                    describeHandle(Call) +
                        ": its handle is used in a way that DXIL cannot "
                        "express");
    createHeapHandle(E, *Type, *Call, NonUniform.contains(Call));
    if (E.failed())
      return;
    Dead.push_back(Call);
    for (User *Cast : Call->users())
      Dead.push_back(cast<Instruction>(Cast));
  }
  eraseAll(Dead);
}
