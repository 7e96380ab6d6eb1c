// Checks a handle against the resources that an operand takes, as far as the
// call that made the handle shows.

#include "HandleWords.h"
#include "Internal.h"
#include "dxilgen/IR/OpViews.h"

using namespace llvm;

namespace dxilgen {

using spec::maskOf;
using spec::ResourceClass;
using spec::ResourceKind;

namespace {

/// A bit for each class and kind that the resource may have.
struct Possible {
  uint64_t Classes = ~uint64_t(0), Kinds = ~uint64_t(0);

  bool suits(const OperandInfo &Info) const {
    return Classes & Info.ResourceClasses && Kinds & Info.ResourceKinds;
  }
};

} // namespace

static Possible inspect(PropertyWords Words) {
  ResourceKind Kind = Words.getKind();
  if (Kind == ResourceKind::Invalid || Kind >= ResourceKind::NumEntries)
    return {};
  uint64_t UAV = maskOf(ResourceClass::UAV);
  return {Words.isUAV() ? UAV : ~UAV, maskOf(Kind)};
}

/// Trusts the opcode, since only a refusal needs the callee's name.
static Possible inspect(const CallInst &Handle) {
  if (auto Annotate = AnnotateHandleOp::matchOpCode(Handle))
    return inspect(PropertyWords{Annotate->getProps()});
  ResourceClass Class = ResourceClass::Invalid;
  if (auto Create = CreateHandleOp::matchOpCode(Handle)) {
    if (auto *Number = dyn_cast<ConstantInt>(Create->getResourceClass()))
      Class = ResourceClass(Number->getLimitedValue(UINT32_MAX));
  } else if (auto Bind = CreateHandleFromBindingOp::matchOpCode(Handle);
             Bind && isLiteral(*Bind->getBind())) {
    Class = BindingWords{Bind->getBind()}.getClass();
  }
  return Class < ResourceClass::Invalid ? Possible{maskOf(Class)} : Possible();
}

bool suitsAccess(const OperandInfo &Info, const CallInst &Handle) {
  return inspect(Handle).suits(Info) || !getOpCode(Handle);
}

template <typename Enum> static std::string listNames(uint64_t Mask) {
  std::vector<std::string> Names;
  for (const EnumCase &Case : spec::getEnumInfo(Enum()).Cases)
    if (Mask & maskOf(Case.Value))
      Names.push_back(Case.Name);
  return listChoices(Names);
}

Error accessError(const OpCodeProperty &Op, size_t I, const CallInst &Handle) {
  const OperandInfo &Info = Op.Operands[I];
  Possible Seen = inspect(Handle);
  // Outside UAVs, the kind settles the class.
  if (has_single_bit(Seen.Kinds))
    if (const spec::ResourceShape *Shape =
            spec::findResourceShape(ResourceKind(countr_zero(Seen.Kinds)));
        Shape && Seen.Classes & Shape->Classes)
      Seen.Classes &= Shape->Classes;
  if (Seen.Classes & Info.ResourceClasses)
    return operandError(Op, I,
                        "is of kind " + listNames<ResourceKind>(Seen.Kinds) +
                            ", but must be " +
                            listNames<ResourceKind>(Info.ResourceKinds));
  return operandError(
      Op, I,
      "is of class " + listNames<ResourceClass>(Seen.Classes) +
          ", but must be " + listNames<ResourceClass>(Info.ResourceClasses) +
          (Info.Access >= ResourceAccess::Write ? ", since it is written"
                                                : ""));
}

} // namespace dxilgen
