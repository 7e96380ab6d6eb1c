// An entry point's functions and parameters, and the code that uses its
// signatures.

#include "Request.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

EntryBuilder::EntryBuilder(Shader &Owner, EntryPoint &Own, Function &F)
    : CodeBuilder(Owner, &Own, F), StageBuilder(&Owner, &Own), Whole(&Owner) {}

CodeBuilder &EntryBuilder::setHull(HullState State) {
  Function *Patch =
      Whole->addFunction("setHull", (getFunction().getName() + ".patch").str(),
                         FunctionType::get(getVoidTy(), false));
  State.PatchConstantFunction = Whole->FrontEnd.Info.refer(*Patch);
  if (isFor("setHull", ShaderStage::Hull))
    Described->Hull = State;
  return Whole->OtherBuilders.emplace_back(*Whole, Described, *Patch);
}

static Value *getParameter(Shader &S, Function &F, StringRef Call,
                           unsigned Number) {
  if (Number < F.arg_size())
    return F.getArg(Number);
  S.fail(Call, "this stage is given none", F);
  return PoisonValue::get(PointerType::getUnqual(F.getContext()));
}

Value *EntryBuilder::payload() {
  return getParameter(*Whole, getFunction(), "payload", 0);
}
Value *EntryBuilder::attributes() {
  return getParameter(*Whole, getFunction(), "attributes", 1);
}

/// A load, unless \p IsStore.
static Value *access(Request &R, ElementRef Ref, bool IsStore, Value *Stored,
                     IndexValue Vertex, IndexValue Row) {
  CodeBuilder &B = R.B;
  Type *T = B.getType(Ref.Type), *Scalar = T->getScalarType();
  if (!Ref.ID && !R.S.Errors.empty())
    R.inheritFailure();
  code::Result<ElementAccess> Chosen =
      chooseAccess(R.getEntry(), Ref, IsStore, bool(Vertex), bool(Row));
  if (!Chosen)
    return R.fail(Chosen.failure().Message, T);
  auto &[Found, Name, Op] = *Chosen;
  const SignatureElement &E = *Found;

  Type *Overload = Scalar->isIntegerTy(1) ? B.getInt32Ty() : Scalar;
  Values Lanes, Loaded;
  if (IsStore)
    R.addLanes("the value for " + Name, Stored, Scalar, E.Columns, E.Columns,
               Lanes);
  for (uint8_t Column = 0; Column != E.Columns; ++Column) {
    Values Operands{B.getInt32(E.ID), R.get(Row ? Row : 0), B.getInt8(Column)};
    if (IsStore)
      Operands.push_back(B.CreateZExt(Lanes[Column], Overload));
    if (Vertex || Op == OpCode::LoadInput)
      Operands.push_back(R.get(Vertex));
    Value *Result = R.call(Op, Operands, Overload);
    if (!IsStore)
      Loaded.push_back(Overload == Scalar ? Result : B.CreateIsNotNull(Result));
  }
  return IsStore ? nullptr : R.give(R.join(Loaded));
}

Value *CodeBuilder::load(ElementRef From, IndexValue Vertex, IndexValue Row) {
  Request R(*this, "load");
  return access(R, From, /*IsStore=*/false, nullptr, Vertex, Row);
}

void CodeBuilder::store(ElementRef To, Value *V, IndexValue Vertex,
                        IndexValue Row) {
  Request R(*this, "store");
  access(R, To, /*IsStore=*/true, V, Vertex, Row);
}
