// Makes the handles of declared resources, and in the end gives them registers.

#include "Request.h"
#include "Resource/Interface/BindingCall.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

const DeclaredResource &Request::find(BoundResource R) {
  static const DeclaredResource None;
  if (!R.Declared || R.Declared->Owner != &S)
    fail(
        diagnose(DiagID::Argument, "the resource is not one of this shader's"));
  else if (!R.Declared->NameString)
    inheritFailure();
  return R.Declared ? *R.Declared : None;
}

Value *Request::bind(BoundResource R) {
  const DeclaredResource &D = find(R);
  const Resource &Described = D.Described;
  if (!R.Index && D.Where.Count != 1)
    fail(diagnose(DiagID::Argument,
                  "'" + Described.Name +
                      "' needs an index, as in Resource[Index]"));
  Value *Index =
      getIndex("the index of '" + Described.Name + "'", R.Index ? R.Index : 0);
  if (Failed)
    return nullptr;
  TargetExtType *T = Described.Type.Handle;

  if (D.Where.InHeap) {
    bool IsSampler = Described.Type.Class == spec::ResourceClass::Sampler;
    Value *Plain =
        call(OpCode::CreateHandleFromHeap,
             {Index, B.getInt1(IsSampler), B.getInt1(R.IsNonUniform)});
    auto [Basic, Detail] = Described.getAnnotation();
    Expected<Constant *> Properties = B.Ops.getResProps(Basic, Detail);
    if (!Properties) {
      fail(Properties.takeError());
      return nullptr;
    }
    return B.CreateIntrinsic(
        T, Intrinsic::dx_resource_casthandle,
        call(OpCode::AnnotateHandle, {Plain, *Properties}));
  }
  if (R.IsNonUniform)
    Index = B.CreateIntrinsic(B.getInt32Ty(),
                              Intrinsic::dx_resource_nonuniformindex, Index);
  // assignRegisters fills in a register that is not given.
  return B.CreateIntrinsic(T, Intrinsic::dx_resource_handlefrombinding,
                           {B.getInt32(D.Where.Space),
                            B.getInt32(D.Where.Register.value_or(0)),
                            B.getInt32(D.Where.Count), Index, D.NameString});
}

Value *Request::getHandle(BoundResource R) {
  Expected<StructType *> Plain = B.Ops.getHandleType();
  if (!Plain) {
    fail(Plain.takeError());
    return standIn(nullptr);
  }
  Value *Typed = bind(R);
  if (!Typed)
    return standIn(*Plain);
  return B.CreateIntrinsic(*Plain, Intrinsic::dx_resource_casthandle, Typed);
}

Value *CodeBuilder::handle(BoundResource Resource) {
  Request R(*this, "handle");
  return R.give(R.getHandle(Resource));
}

void builder::assignRegisters(Shader &S) {
  std::vector<std::pair<ResourceRecord *, Binding>> All;
  for (DeclaredResource &D : S.Resources)
    All.emplace_back(&D.Record, D.Where);
  S.fail("finish", toError(assignDeclaredRegisters(All)));
  for (const DeclaredResource &D : S.Resources)
    if (!D.Where.Register)
      for (User *U : D.NameString->users())
        if (auto *Call = dyn_cast<BindingCall>(U))
          Call->setArgOperand(BindingCall::RegisterOperand,
                              ConstantInt::get(Call->getPosition()->getType(),
                                               D.Record.Binding.LowerBound));
}
