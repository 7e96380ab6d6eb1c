// Traces a handle to the call that made it, and that to a record.

#include "HandleOrigins.h"
#include "IR/HandleWords.h"
#include "dxilgen/IR/OpViews.h"

using namespace llvm;
using namespace dxilgen;
using dxil::ResourceClass;
using dxil::ResourceKind;

static std::optional<uint32_t> number(const Value *V) {
  auto *N = dyn_cast_if_present<ConstantInt>(V);
  return N ? std::optional<uint32_t>(N->getLimitedValue(UINT32_MAX))
           : std::nullopt;
}

/// Counts the scalars of \p T, but no further than two.
static unsigned countComponents(Type *T, unsigned Depth = 0) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return std::min(Vector->getNumElements(), 2u);
  if (!T->isAggregateType() || Depth > 8)
    return 1;
  if (T->isArrayTy() && T->getArrayNumElements() > 1)
    return 2;
  unsigned Count = 0;
  for (Type *Element : T->subtypes().take_front(2))
    Count += countComponents(Element, Depth + 1);
  return std::min(Count, 2u);
}

/// Of the values that a phi or select may give, the validator sees the first.
const Value *HandleOrigins::origin(const Value *V) {
  SmallVector<const Value *, 8> Path;
  while (isa_and_present<PHINode, SelectInst>(V)) {
    auto [Entry, IsNew] = Origins.try_emplace(V, nullptr);
    if (!IsNew) {
      V = Entry->second;
      break;
    }
    Path.push_back(V);
    auto *Choice = cast<Instruction>(V);
    V = Choice->getNumOperands() ? Choice->getOperand(isa<SelectInst>(V))
                                 : nullptr;
  }
  for (const Value *Step : Path)
    Origins[Step] = V;
  return V;
}

void HandleOrigins::index() {
  if (!ByBinding.empty())
    return;
  for (const ResourceRecord &R : UAVs) {
    // The validator does not look through the GEP to an array's element, even
    // to the first, which has no GEP here.
    auto *Variable = dyn_cast<GlobalVariable>(R.Symbol);
    if (Variable && !Variable->getValueType()->isArrayTy())
      BySymbol[Variable] = &R;
    ByBinding.try_emplace(
        {R.Binding.Space, R.Binding.LowerBound, R.Binding.getUpperBound()}, &R);
  }
}

const ResourceRecord *
HandleOrigins::recordOfLibraryHandle(const Value *Handle) {
  auto Create = CreateHandleForLibOp::match(Handle);
  auto *Load = Create ? dyn_cast<LoadInst>(Create->getResource()) : nullptr;
  if (!Load)
    return nullptr;
  index();
  return BySymbol.lookup(Load->getPointerOperand());
}

const ResourceRecord *HandleOrigins::recordOfAnnotated(const Value *Handle) {
  auto Annotate = AnnotateHandleOp::match(origin(Handle));
  const Value *Plain = Annotate ? Annotate->getRes() : nullptr;
  auto Create = CreateHandleFromBindingOp::match(Plain);
  if (!Create)
    return recordOfLibraryHandle(Plain);
  BindingWords Binding{Create->getBind()};
  if (Binding.getClass() != spec::ResourceClass::UAV)
    return nullptr;
  index();
  return ByBinding.lookup(
      {Binding.getSpace(), Binding.getLowerBound(), Binding.getUpperBound()});
}

std::optional<UAVProperties> HandleOrigins::propertiesOf(const Value *Handle) {
  Handle = origin(Handle);
  if (auto Annotate = AnnotateHandleOp::match(Handle)) {
    PropertyWords Words{Annotate->getProps()};
    if (!Words.isUAV())
      return std::nullopt;
    return {{ResourceKind(Words.getKind()), Words.getComponentCount()}};
  }

  const ResourceRecord *R = recordOfLibraryHandle(Handle);
  if (auto Create = CreateHandleOp::match(Handle)) {
    std::optional<uint32_t> ID = number(origin(Create->getRangeId()));
    if (number(Create->getResourceClass()) == unsigned(ResourceClass::UAV) &&
        ID && *ID < UAVs.size())
      R = &UAVs[*ID];
  }
  if (!R)
    return std::nullopt;
  // A record does not count components; the first member of its type does.
  StructType *T = R->getStruct();
  if (!T || T->subtypes().empty())
    return {{R->Kind, std::nullopt}};
  return {{R->Kind, countComponents(T->getStructElementType(0))}};
}

void dxilgen::markAtomic64Uses(const Module &M, ResourceRecords &All,
                               const OperationTable &Table) {
  HandleOrigins Known(All);
  for (const Function &F : M) {
    if (!F.getReturnType()->isIntegerTy(64) || !isOpFunction(F))
      continue;
    for (const User *U : F.users())
      if (auto Op = OperationView::match(*U, Table))
        if (const ResourceRecord *R = Known.recordOfAnnotated(
                Op->findOperand(ResourceAccess::Atomic)))
          All[ResourceClass::UAV][R->Binding.ID].Has64BitAtomics = true;
  }
}
