// Makes the handles of declared resources, and in the end gives them registers.

#include "Request.h"
#include "Resource/Interface/BindingCall.h"
#include "Resource/Interface/Registers.h"
#include <map>

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

std::string builder::describe(const DeclaredResource &R) {
  return "'" + R.Described.Name + "' is a " +
         getKindName(R.Described.Type.Kind).str();
}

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

/// The registers that \p Named have, as ranges that do not overlap. Two
/// declarations may name one register, as long as no shader uses both.
static std::vector<Resource> mergeRanges(std::vector<Binding> Named) {
  sort(Named, [](const Binding &A, const Binding &B) {
    return A.Register < B.Register;
  });
  std::vector<Resource> Merged;
  uint64_t End = 0;
  for (const Binding &Each : Named) {
    if (Merged.empty() || Each.Register >= End)
      Merged.emplace_back().Binding.LowerBound = Each.Register.value_or(0);
    End = std::max(End, uint64_t(Each.Register.value_or(0)) + Each.Count);
    ResourceBinding &Last = Merged.back().Binding;
    Last.Size =
        End > UINT32_MAX ? ResourceBinding::Unbounded : End - Last.LowerBound;
  }
  return Merged;
}

void builder::assignRegisters(Shader &S) {
  struct RegisterSpace {
    std::vector<Binding> Named;
    std::vector<Resource *> Open, Unbounded;
  };
  std::map<std::pair<spec::ResourceClass, uint32_t>, RegisterSpace> Spaces;
  for (DeclaredResource &D : S.Resources) {
    if (D.Where.InHeap)
      continue;
    RegisterSpace &Own = Spaces[{D.Described.Type.Class, D.Where.Space}];
    D.Described.Binding = {0, D.Where.Space, 0, D.Where.Count};
    if (D.Where.Register)
      Own.Named.push_back(D.Where);
    else
      (D.Where.Count == Binding::Unbounded ? Own.Unbounded : Own.Open)
          .push_back(&D.Described);
  }
  for (auto &[Named, Open, Unbounded] : make_second_range(Spaces)) {
    // Last, since such an array takes all that is left.
    append_range(Open, Unbounded);
    std::vector<Resource> Taken = mergeRanges(Named);
    auto Explicit = to_vector(make_pointer_range(Taken));
    S.fail("finish",
           dxilgen::assignRegisters(Explicit, Open,
                                    [](const Resource &, const Twine &Cause) {
                                      return diagnose(DiagID::Binding, Cause);
                                    }));
  }
  for (const DeclaredResource &D : S.Resources)
    if (!D.Where.Register)
      for (User *U : D.NameString->users())
        if (auto *Call = dyn_cast<BindingCall>(U))
          Call->setArgOperand(BindingCall::RegisterOperand,
                              ConstantInt::get(Call->getPosition()->getType(),
                                               D.Described.Binding.LowerBound));
}
