// Asks LLVM's uniformity analysis which choices the threads of a group agree
// on.
//
// To sample each resource and select a result would need no branch, but it
// would touch descriptors that the shader never chose, and that need not be
// set.

#include "Divergence.h"
#include "Lowering/Common/Address.h"
#include "Lowering/Common/Analyses.h"
#include "Lowering/Common/Callees.h"
#include "Resource/Interface/BindingCall.h"
#include "dxilgen/Core/Module/ModuleInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace dxilgen;

namespace {

/// Says which values can differ between threads though their operands do not.
class ThreadModel : public TargetTransformInfoImplBase {
public:
  explicit ThreadModel(const DataLayout &DL)
      : TargetTransformInfoImplBase(DL) {}

  bool hasBranchDivergence(const Function *) const override { return true; }

  InstructionUniformity
  getInstructionUniformity(const Value *V) const override {
    return followsOperands(const_cast<Value *>(V))
               ? InstructionUniformity::Default
               : InstructionUniformity::NeverUniform;
  }

private:
  static bool followsOperands(Value *V) {
    if (auto *Load = dyn_cast<LoadInst>(V)) {
      Value *Root = getRoot(Load->getPointerOperand());
      return isReadOnly(Root) || isInCBuffer(Root);
    }
    auto *Call = dyn_cast<CallInst>(V);
    if (!Call)
      return !isa<Argument, AtomicRMWInst, AtomicCmpXchgInst>(V);
    switch (Call->getIntrinsicID()) {
    case Intrinsic::not_intrinsic:
      return isa<HeapCall>(Call);
    case Intrinsic::dx_group_id:
    case Intrinsic::dx_resource_casthandle:
    case Intrinsic::dx_resource_getpointer:
    case Intrinsic::dx_resource_handlefrombinding:
    case Intrinsic::dx_resource_handlefromimplicitbinding:
    case Intrinsic::dx_resource_load_cbufferrow_2:
    case Intrinsic::dx_resource_load_cbufferrow_4:
    case Intrinsic::dx_resource_load_cbufferrow_8:
    case Intrinsic::dx_resource_nonuniformindex:
    case Intrinsic::experimental_widenable_condition:
      return true;
    default:
      // DirectX's intrinsics read a thread's own state without saying so.
      return !Call->getCalledFunction()->isTargetIntrinsic();
    }
  }
};

} // namespace

static bool involvesOtherThreads(const User &U, const OperationTable &Table) {
  auto *Call = dyn_cast<CallInst>(&U);
  if (!Call)
    return false;
  if (const OpCodeProperty *Op = findCalledOperation(*Call, Table))
    return Op->has(OpFlag::Convergent);
  return Call->isConvergent() && !Call->getCalledFunction()->isIntrinsic();
}

/// How many coordinates of the texture \p Handle have gradients. Zero for any
/// other type.
static unsigned countGradients(Type *Handle) {
  auto *Texture = dyn_cast<TargetExtType>(Handle);
  return Texture && Texture->getName() == "dx.Texture" &&
                 Texture->getNumIntParameters()
             ? getShape(spec::ResourceKind(Texture->int_params().back()))
                   .Gradients
             : 0;
}

/// Replaces a plain or biased sample by one with gradients. False if \p Sample
/// is neither.
static bool takeDerivatives(Emitter &E, CallInst &Sample) {
  const spec::TextureIntrinsic *Form =
      findTextureForm(*Sample.getCalledFunction());
  bool IsBiased = Form && Form->Operation == spec::OpCode::SampleBias;
  if (!Form || (Form->Operation != spec::OpCode::Sample && !IsBiased))
    return false;
  Value *Where = findArgument(*Form, Sample, OperandRole::Coordinate),
        *Bias = findArgument(*Form, Sample, OperandRole::Bias);
  unsigned Count = countGradients(Sample.getArgOperand(0)->getType());
  if (!Where || !Where->getType()->getScalarType()->isFloatTy() || !Count ||
      E.Facts.countLanes(Where->getType()) < Count ||
      (IsBiased && !(Bias && Bias->getType()->isFloatTy())))
    return false;

  IRBuilderBase::FastMathFlagGuard Guard(E);
  E.setFastMathFlags(FastMathFlags::getFast());
  // The slice of an array comes last, and has no gradient.
  Value *Position =
      Where->getType()->isVectorTy()
          ? E.CreateShuffleVector(Where, to_vector(seq<int>(Count)))
          : Where;
  // Gradients twice as long choose the next level.
  Value *Scale = Bias ? E.CreateUnaryIntrinsic(Intrinsic::exp2, Bias) : nullptr;
  if (Scale && Position->getType()->isVectorTy())
    Scale = E.CreateVectorSplat(Count, Scale);
  Values Arguments{Sample.getArgOperand(0), Sample.getArgOperand(1), Where};
  for (Intrinsic::ID Axis :
       {Intrinsic::dx_ddx_coarse, Intrinsic::dx_ddy_coarse}) {
    Value *Gradient = E.CreateUnaryIntrinsic(Axis, Position);
    Arguments.push_back(Scale ? E.CreateFMul(Gradient, Scale) : Gradient);
  }
  append_range(Arguments, drop_begin(Sample.args(), Bias ? 4 : 3));

  auto *Type = FunctionType::get(
      Sample.getType(),
      to_vector(map_range(Arguments, std::mem_fn(&Value::getType))), false);
  Function *Callee =
      Function::Create(Type, GlobalValue::ExternalLinkage,
                       is_contained(getRoles(*Form), OperandRole::Clamp)
                           ? "llvm.dx.resource.samplegrad.clamp.f32"
                           : "llvm.dx.resource.samplegrad.f32",
                       E.M);
  CallInst *New = E.CreateCall(Callee, Arguments);
  New->copyIRFlags(&Sample);
  Sample.replaceAllUsesWith(New);
  Sample.eraseFromParent();
  return true;
}

void dxilgen::prepareForBranches(Emitter &E, Function &F,
                                 ArrayRef<Use *> Choices) {
  auto Shared = to_vector(make_filter_range(Choices, [&](Use *U) {
    return involvesOtherThreads(*U->getUser(), E.Table);
  }));
  if (Shared.empty())
    return;

  FunctionAnalysisManager Analyses = manageAnalyses(
      CycleAnalysis(), DominatorTreeAnalysis(), UniformityInfoAnalysis(),
      TargetIRAnalysis([&](const Function &) {
        return TargetTransformInfo(std::make_unique<const ThreadModel>(E.DL));
      }));
  UniformityInfo &Uniformity = Analyses.getResult<UniformityInfoAnalysis>(F);
  SetVector<CallInst *> Parted;
  for (Use *U : Shared)
    if (Uniformity.isDivergentUse(*U))
      Parted.insert(cast<CallInst>(U->getUser()));

  for (CallInst *Call : Parted) {
    E.moveTo(Call);
    if (takeDerivatives(E, *Call))
      continue;
    const OpCodeProperty *Op = findCalledOperation(*Call, E.Table);
    return E.fail(
        DiagID::Handle,
        Twine(Op ? Op->getName()
                 : "'" + Call->getCalledFunction()->getName().str() + "'") +
            " works together with other threads, but each thread may choose "
            "another resource or variable for it; "
            "call it for each and choose among the results, or put the "
            "resources in one array");
  }
}
