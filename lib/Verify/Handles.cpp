// Rules for making handles, and the way from a handle back to its resource.

#include "IR/HandleWords.h"
#include "IR/Internal.h"
#include "Module/Internal.h"
#include "Verifier.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;
using spec::ResourceClass;
using spec::ResourceKind;
using Bit = spec::BasicPropertyBit;

std::string HandleFacts::describe() const {
  return Record
             ? Record->describe()
             : std::string("the ") + getClassName(dxil::ResourceClass(Class));
}

static HandleFacts fromRecord(const ResourceRecord *R) {
  if (!R)
    return {};
  return {
      ResourceClass(R->Class),
      ResourceKind(R->Kind),
      spec::ComponentType(R->Component.value_or(dxil::ElementType::Invalid)),
      R->Sampler == dxil::SamplerType::Comparison,
      R->HasCounter,
      R->Size,
      R};
}

static HandleFacts fromProperties(PropertyWords Words) {
  HandleFacts Facts;
  Facts.Kind = Words.getKind();
  if (Facts.Kind == ResourceKind::Invalid)
    return Facts;
  Facts.Class = Words.isUAV()                         ? ResourceClass::UAV
                : Facts.Kind == ResourceKind::CBuffer ? ResourceClass::CBuffer
                : Facts.Kind == ResourceKind::Sampler ? ResourceClass::Sampler
                                                      : ResourceClass::SRV;
  Facts.Compares = Facts.HasCounter =
      Words.get(Bit::SamplerCmpOrHasCounter) & 1;
  Facts.Size = getConstantField(Words.Words, 1);
  Facts.Component = spec::ComponentType(uint8_t(Facts.Size));
  return Facts;
}

static const ResourceRecord *findByID(Verifier &V,
                                      const CreateHandleOp &Create) {
  std::optional<uint32_t> Class = getNumber(Create.getResourceClass()),
                          ID = getNumber(Create.getRangeId());
  const auto &All = V.Info.Resources.ByClass;
  return Class && ID && *Class < All.size() && *ID < All[*Class].size()
             ? &All[*Class][*ID]
             : nullptr;
}

static const ResourceRecord *findBySymbol(Verifier &V, const Value *Handle) {
  auto Create = CreateHandleForLibOp::match(Handle);
  auto *Load = Create ? dyn_cast<LoadInst>(Create->getResource()) : nullptr;
  if (!Load)
    return nullptr;
  const Value *Pointer = Load->getPointerOperand();
  // An array of resources has few dimensions.
  for (unsigned Depth = 0;
       Depth != 16 && isa<GEPOperator, BitCastOperator>(Pointer); ++Depth)
    Pointer = cast<User>(Pointer)->getOperand(0);
  return V.BySymbol.lookup(Pointer);
}

static const ResourceRecord *findBehindAnnotation(Verifier &V,
                                                  const Value *Handle) {
  auto Create = CreateHandleFromBindingOp::match(Handle);
  if (!Create)
    return findBySymbol(V, Handle);
  BindingWords Words{Create->getBind()};
  return V.ByBinding.lookup(
      {uint64_t(Words.getClass()), Words.getSpace(), Words.getLowerBound()});
}

static HandleFacts trace(Verifier &V, const Operation &Op, unsigned Operand) {
  const Value *Handle = Op.operand(Operand);
  // Where these give nothing, the fault is told at its source.
  if (auto Annotate = AnnotateHandleOp::match(Handle)) {
    HandleFacts Facts = fromProperties({Annotate->getProps()});
    if (PropertyWords{Annotate->getProps()}.get(Bit::IsReorderCoherent) & 1 &&
        !V.Info.hasModel(9))
      V.fail("Instr.ReorderCoherentRequiresSM69", *Op.call(),
             "a reorder-coherent handle needs shader model 6.9");
    Facts.Record = findBehindAnnotation(V, Annotate->getRes());
    return Facts;
  }
  if (auto Create = CreateHandleOp::match(Handle))
    return fromRecord(findByID(V, *Create));
  if (const ResourceRecord *R = findBySymbol(V, Handle))
    return fromRecord(R);
  if (isa<Constant>(Handle) || V.isOffline())
    return {};

  auto Fail = [&](const char *Rule, const Twine &Problem) {
    V.note(Rule, *Op.call(), operandError(Op.property(), Operand, Problem));
  };
  const char *Maker = V.Info.hasModel(6) ? "AnnotateHandle"
                      : V.Info.isLibrary()
                          ? "CreateHandleForLib of a resource's symbol"
                          : "CreateHandle";
  if (isa<CallInst>(Handle))
    Fail("Instr.HandleNotFromCreateHandle",
         Twine("must be the result of ") + Maker);
  else
    Fail("Instr.ResourceMapToSingleEntry",
         Twine("may stand for several resources; it must come straight from ") +
             Maker);
  return {};
}

HandleFacts verify::traceHandle(Verifier &V, const Operation &Op,
                                unsigned Operand) {
  const Value *Handle = Op.operand(Operand);
  if (HandleFacts Known = V.Traced.lookup(Handle))
    return Known;
  uint64_t Before = V.countFaults();
  HandleFacts Facts = trace(V, Op, Operand);
  if (Facts && V.countFaults() == Before && !Handle->hasOneUse())
    V.Traced[Handle] = Facts;
  return Facts;
}

static void checkIndex(Verifier &V, const CallInst &Call, const Value *Index,
                       uint32_t First, uint32_t Last) {
  std::optional<uint32_t> Register = getNumber(Index);
  if (Register && (*Register < First || *Register > Last))
    V.fail("Instr.OpConstRange", Call,
           "the handle is for register {0}, but its resource has {1} to {2}",
           *Register, First, Last);
}

static bool checkClass(Verifier &V, const CallInst &Call,
                       std::optional<uint32_t> Class) {
  if (Class && *Class < spec::valueOf(ResourceClass::Invalid))
    return true;
  V.fail("Instr.OpConstRange", Call,
         "a handle's class must be the constant 0 (SRV), 1 (UAV), 2 (CBuffer) "
         "or 3 (Sampler)");
  return false;
}

static void checkCreateByID(Verifier &V, const CreateHandleOp &Create) {
  const CallInst &Call = *Create.call();
  std::optional<uint32_t> Class = getNumber(Create.getResourceClass());
  if (!checkClass(V, Call, Class))
    return;
  const ResourceRecord *R = findByID(V, Create);
  if (!R)
    return V.fail("Instr.OpConstRange", Call,
                  "the range ID of CreateHandle must be a constant below {0}, "
                  "the number of {1} records in !dx.resources",
                  V.Info.Resources.ByClass[*Class].size(),
                  getClassName(dxil::ResourceClass(*Class)));
  if (R->Binding.Size == 1 && !getNumber(Create.getIndex()) && R->Declared &&
      !R->Declared->isArrayTy())
    V.fail("Instr.OpConstRange", Call,
           "{0} is no array, so its handle's index must be the constant {1}",
           R->describe(), R->Binding.LowerBound);
  checkIndex(V, Call, Create.getIndex(), R->Binding.LowerBound,
             R->Binding.getUpperBound());
}

void verify::checkHandleCreation(Verifier &V, const Operation &Op) {
  const CallInst &Call = *Op.call();
  if (auto Create = CreateHandleOp::matchOpCode(Call)) {
    checkCreateByID(V, *Create);
  } else if (auto Bind = CreateHandleFromBindingOp::matchOpCode(Call)) {
    BindingWords Words{Bind->getBind()};
    checkClass(V, Call, spec::valueOf(Words.getClass()));
    checkIndex(V, Call, Bind->getIndex(), Words.getLowerBound(),
               Words.getUpperBound());
  } else if (auto Annotate = AnnotateHandleOp::matchOpCode(Call)) {
    PropertyWords Words{Annotate->getProps()};
    if (Words.getKind() == ResourceKind::Invalid)
      V.fail("Instr.OpConstRange", Call,
             "the properties of AnnotateHandle need a kind of resource in "
             "their lowest byte");
  }
}
