#include "HandleForms.h"
#include "Bridge/Interface/DXILMetadata.h"

using namespace llvm;
using namespace dxilgen;

static void makeHandleSymbol(OpEmitter &E, ModuleInfo &Info,
                             ResourceRecord &R) {
  Type *Ty = E.check(E.Ops.getHandleType());
  if (!Ty)
    return;
  GlobalVariable *Old = Info.getSymbol(R);
  Type *Declared = Old->getValueType();
  if (Declared->isArrayTy())
    Ty = ArrayType::get(Ty, Declared->getArrayNumElements());
  auto *New = new GlobalVariable(E.M, Ty, /*isConstant=*/true,
                                 GlobalValue::ExternalLinkage, nullptr);
  New->takeName(Old);
  Old->replaceAllUsesWith(New);
  Old->eraseFromParent();
  R.Symbol = Info.refer(*New, Declared);
}

void dxilgen::retypeSymbols(OpEmitter &E, ModuleInfo &Info) {
  if (Info.isLibrary() && Info.hasModel(6))
    for (ResourceRecord &R : Info.Resources.all())
      makeHandleSymbol(E, Info, R);
}

/// A library names a resource by its symbol.
static Value *createForLibrary(OpEmitter &E, GlobalVariable *Symbol,
                               Value *Index, bool NonUniform) {
  Type *Ty = Symbol->getValueType();
  Value *Place = Symbol;
  if (Ty->isArrayTy()) {
    // A constant index gives a constant, as in DXC's code. The validator would
    // check an instruction against the length of an unbounded array, which is
    // 0.
    Place = E.CreateGEP(Ty, Symbol, {E.getInt32(0), Index});
    if (NonUniform)
      DXILMetadata(E.getContext())
          .set(*cast<Instruction>(Place), DXILMetadataKind::NonUniform);
    Ty = Ty->getArrayElementType();
  }
  return E.call(OpCode::CreateHandleForLib, Ty, E.CreateLoad(Ty, Place));
}

Value *dxilgen::createHandle(OpEmitter &E, const ResourceRecord &R,
                             Value *Index, bool NonUniform) {
  if (isa<UndefValue>(Index))
    Index = E.getInt32(0);
  NonUniform &= !isa<Constant>(Index);
  if (E.Info.isLibrary())
    return createForLibrary(E, E.Info.getSymbol(R), Index, NonUniform);
  const ResourceBinding &B = R.Binding;
  Value *Register =
      E.createOnce(Instruction::Add, Index, E.getInt32(B.LowerBound));
  if (!E.Info.hasModel(6))
    return E.call(OpCode::CreateHandle, nullptr,
                  {E.getInt8(uint8_t(R.Class)), E.getInt32(B.ID), Register,
                   E.getInt1(NonUniform)});
  Constant *Range = E.check(
      E.Ops.getResBind(B.LowerBound, B.getUpperBound(), B.Space, R.Class));
  return Range ? E.call(OpCode::CreateHandleFromBinding, nullptr,
                        {Range, Register, E.getInt1(NonUniform)})
               : nullptr;
}

Value *dxilgen::annotateHandle(OpEmitter &E, Value *Handle,
                               code::PropertyWords Words) {
  if (!E.Info.hasModel(6))
    return Handle;
  Constant *Properties = E.check(E.Ops.getResProps(Words.Basic, Words.Detail));
  return E.failed()
             ? nullptr
             : E.call(OpCode::AnnotateHandle, nullptr, {Handle, Properties});
}
