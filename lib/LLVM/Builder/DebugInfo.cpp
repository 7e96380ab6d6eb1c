// Gives a shader's code its places in the source, and its variables their
// names.

#include "Bridge/Interface/DebugInfo.h"
#include "Request.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

static DIFile *getFile(Shader &S, StringRef Name) {
  DIFile *File = DIFile::get(S.M.getContext(), Name, "");
  if (!S.Debug)
    S.Unit = S.Debug.emplace(S.M).createCompileUnit(
        DISourceLanguageName(dwarf::DW_LANG_C_plus_plus), File, BuilderProducer,
        /*isOptimized=*/false, /*Flags=*/"", /*RV=*/0);
  return File;
}

void CodeBuilder::setLocation(StringRef File, uint32_t Line, uint32_t Column) {
  if (Owner.IsFinished)
    return Owner.fail("setLocation", "finish() was called already");
  if (code::Fault Wrong = checkLocation(File, Line))
    return Owner.fail("setLocation", toError(Wrong));
  if (!Line)
    return SetCurrentDebugLocation({});
  DIFile *Own = getFile(Owner, File);
  DIBuilder &Nodes = *Owner.Debug;
  // A function starts at the first location that it is given.
  if (!F.getSubprogram())
    F.setSubprogram(Nodes.createFunction(
        Own, F.getName(), "", Own, Line,
        Nodes.createSubroutineType(Nodes.getOrCreateTypeArray({nullptr})), Line,
        DINode::FlagZero, DISubprogram::SPFlagDefinition));
  DILocalScope *Scope = F.getSubprogram();
  if (Scope->getFile() != Own)
    Scope = Nodes.createLexicalBlockFile(Scope, Own);
  SetCurrentDebugLocation(DILocation::get(getContext(), Line, Column, Scope));
}

/// \p Held is \p Item, which stands for \p T, or arrays of it.
static DIType *describeType(Shader &S, Type *Held, Type *Item, DataType T) {
  DIBuilder &Nodes = *S.Debug;
  const auto [Name, Bits, Encoding] =
      describeScalar(T.Component, S.Target.Native16Bit);
  auto GetRange = [&](uint64_t Count) {
    return Nodes.getOrCreateArray(Nodes.getOrCreateSubrange(0, Count));
  };
  const DataLayout &DL = S.M.getDataLayout();
  if (Held != Item)
    return Nodes.createArrayType(
        DL.getTypeAllocSizeInBits(Held), Bits,
        describeType(S, Held->getArrayElementType(), Item, T),
        GetRange(Held->getArrayNumElements()));
  DIType *Scalar = Nodes.createBasicType(Name, Bits, Encoding);
  return T.Count == 1 ? Scalar
                      : Nodes.createVectorType(
                            std::max<uint64_t>(Bits * T.Count,
                                               DL.getTypeAllocSizeInBits(Item)),
                            Bits, Scalar, GetRange(T.Count));
}

/// Whether \p Held is \p Item, or arrays of it.
static bool consistsOf(Type *Held, Type *Item) {
  // Memory holds the lanes of a vector of bools as bits.
  const bool MayRepeat = !Item->isVectorTy() || !Item->isIntOrIntVectorTy(1);
  for (unsigned Depth = 0;
       MayRepeat && Held->isArrayTy() && Depth != MaxLayoutDepth; ++Depth)
    Held = Held->getArrayElementType();
  return Held == Item;
}

void CodeBuilder::name(Value *V, StringRef Name, DataType T) {
  Request R(*this, "name");
  DILocation *At = getCurrentDebugLocation();
  if (code::Fault Wrong = checkVariableName(Name, At && Owner.Debug))
    R.fail(toError(Wrong));
  Type *Item = Owner.getType("name", T);
  if (!V)
    R.fail("it needs a value");
  if (!Item || R.failed())
    return;
  auto *Local = dyn_cast<AllocaInst>(V);
  auto *Global = dyn_cast<GlobalVariable>(V);
  Type *Held = Local    ? Local->getAllocatedType()
               : Global ? Global->getValueType()
                        : V->getType();
  if (!consistsOf(Held, Item)) {
    if (!isa<PoisonValue>(V) || Owner.Errors.empty())
      R.fail("'" + Name + "' is neither of the given type nor an array of it");
    return;
  }
  DIType *Described = describeType(Owner, Held, Item, T);
  DIBuilder &Nodes = *Owner.Debug;
  if (Global)
    return Global->addDebugInfo(Nodes.createGlobalVariableExpression(
        Owner.Unit, Name, "", At->getFile(), At->getLine(), Described,
        /*IsLocalToUnit=*/false));
  auto *Record = new DbgVariableRecord(
      ValueAsMetadata::get(V),
      DILocalVariable::get(getContext(), At->getScope(), Name, At->getFile(),
                           At->getLine(), Described, 0, DINode::FlagZero, 0,
                           nullptr),
      Nodes.createExpression(), At,
      Local ? DbgVariableRecord::LocationType::Declare
            : DbgVariableRecord::LocationType::Value);
  GetInsertBlock()->insertDbgRecordBefore(Record, GetInsertPoint());
}

void ShaderBuilder::embedSource(StringRef File, StringRef Text) {
  State->fail("embedSource", toError(addSource(State->Embedded, File, Text)));
}

void builder::finishDebugInfo(Shader &S) {
  if (!S.Embedded.Files.empty()) {
    getFile(S, S.Embedded.MainFile);
    addSources(S.M, S.Embedded);
  }
  if (!S.Debug)
    return;
  S.Debug->finalize();
  for (Function &F : S.M)
    if (F.getSubprogram())
      adoptLocations(F);
}
