// Runs the steps of lowering in order.

#include "dxilgen/Lowering/Lowering.h"
#include "CBuffers.h"
#include "OpEmitter.h"
#include "Steps.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;

static Error checkDataLayout(Module &M) {
  if (M.getDataLayoutStr().empty())
    M.setDataLayout(DefaultDataLayout);
  const DataLayout &DL = M.getDataLayout();
  LLVMContext &Context = M.getContext();
  bool IsNatural = DL.isLittleEndian() && !DL.getAllocaAddrSpace();
  for (unsigned Bits : {16, 32, 64})
    IsNatural &=
        DL.getTypeAllocSizeInBits(IntegerType::get(Context, Bits)) == Bits;
  for (Type *Ty : {Type::getHalfTy(Context), Type::getFloatTy(Context),
                   Type::getDoubleTy(Context)})
    IsNatural &= DL.getTypeAllocSizeInBits(Ty) == Ty->getScalarSizeInBits();
  if (IsNatural && DL.getTypeAllocSize(Type::getInt1Ty(Context)) <= 4)
    return Error::success();
  return createStringError(Twine("the data layout must be little-endian, with "
                                 "scalars of their own size, as \"") +
                           DefaultDataLayout + "\" is");
}

/// Leaves every access with one known variable or resource behind it.
static void prepare(Emitter &E, const Shader &S, CBuffers &Buffers) {
  applyConvergenceTokens(E);
  SmallVector<Body, 1> All = inlineEverything(E, S), Indirect;
  if (E.failed())
    return;
  // Inlining adds hints of its own.
  removeHints(E.M);
  lowerTraps(E.M);
  copy_if(All, std::back_inserter(Indirect),
          [](const Body &B) { return B.IsIndirect; });
  auto ForEach = [&](MutableArrayRef<Body> Bodies, auto Step) {
    for (Body &B : Bodies)
      if (!E.failed())
        Step(B);
  };
  ForEach(Indirect,
          [&](Body &B) { B.IsUnoptimized |= promoteVariables(E, *B.F); });
  if (!E.failed())
    Buffers.read();
  ForEach(Indirect, [&](Body &B) {
    resolvePointerChoices(E, *B.F);
    expandMemoryIntrinsics(E, *B.F);
    if (!E.failed() && splitAggregates(E, *B.F))
      resolvePointerChoices(E, *B.F);
  });
  if (!E.failed())
    promoteHandles(E, Indirect);
  ForEach(Indirect, [&](Body &B) {
    // Splitting a variable can turn its pointers into values.
    if (simplify(*B.F, B.IsUnoptimized)) {
      splitAggregates(E, *B.F);
      resolvePointerChoices(E, *B.F);
    }
  });
  ForEach(Indirect, [&](Body &B) { resolveHandleChoices(E, *B.F); });
  if (!E.failed())
    lowerAddresses(E, Indirect);
  if (!E.failed())
    expandAtomics(E, Indirect);
  ForEach(All, [&](Body &B) { legalizeControlFlow(E, *B.F); });
}

static std::vector<Resource> runSteps(OpEmitter &E) {
  CBuffers Buffers(E);
  ResourceTypeMap Types(E.DL);
  prepare(E, E.S, Buffers);
  if (!E.failed())
    lowerInstructions(E, Types, Buffers);
  for (Function &F : E.M)
    if (!F.isDeclaration() && !E.failed())
      legalizeScalars(E, F);
  if (E.failed())
    return {};
  std::vector<Resource> Resources = lowerHandles(E, Types);
  if (!E.failed())
    polish(E);
  return Resources;
}

/// Keeps the locations, for messages. True if there is debug information.
static bool dropDebugRecords(Module &M) {
  bool HasAny = M.getNamedMetadata("llvm.dbg.cu") ||
                any_of(M, [](Function &F) { return F.getSubprogram(); });
  if (HasAny)
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        I.dropDbgRecords();
  return HasAny;
}

Expected<LoweringResult> dxilgen::lowerToDXIL(Module &M) {
  return lowerToDXIL(M, {});
}

Expected<LoweringResult> dxilgen::lowerToDXIL(Module &M,
                                              const LoweringOptions &Options) {
  for (StringRef Name : {"dx.shaderModel", "dx.entryPoints", "dx.resources"})
    if (M.getNamedMetadata(Name))
      return createStringError("the module has !" + Name +
                               ", so it is lowered already");
  Expected<ShaderTarget> Target = getModuleTarget(M);
  if (!Target)
    return Target.takeError();
  // Before any of LLVM's passes looks at a shader model that it does not know.
  M.setTargetTriple(Triple("dxil-ms-dx"));
  if (Error E = checkDataLayout(M))
    return E;
  if (Error E = checkLimits(M))
    return E;
  if (Error E = verifyInput(M))
    return E;

  LoweringResult Result;
  bool HasDebugInfo = dropDebugRecords(M);
  if (HasDebugInfo)
    Result.Warnings.push_back("debug information is dropped");
  Expected<Shader> S = describeShader(M, *Target, Options.Entry);
  if (!S)
    return S.takeError();
  removeHints(M);
  OpEmitter E(M, *S, Options.Operations);
  Result.Resources = runSteps(E);
  if (E.failed())
    return E.takeError();
  if (HasDebugInfo)
    StripDebugInfo(M);
  if (Error Failure = emitShaderMetadata(M, *S, Options.Operations))
    return Failure;
  return Result;
}

/// What follows in a pipeline must not see a half-lowered module.
static void empty(Module &M) {
  M.dropAllReferences();
  for (NamedMDNode &Named : make_early_inc_range(M.named_metadata()))
    M.eraseNamedMetadata(&Named);
  for (GlobalValue *G : to_vector(make_pointer_range(M.global_values()))) {
    G->removeDeadConstantUsers();
    G->eraseFromParent();
  }
}

PreservedAnalyses LowerPass::run(Module &M, ModuleAnalysisManager &) {
  auto Lower = [&]() -> Expected<LoweringResult> {
    if (!M.getTargetTriple().isSPIRV())
      return lowerToDXIL(M);
    if (Error E = lowerSPIRVConstantBuffers(M))
      return E;
    return LoweringResult();
  };
  if (Expected<LoweringResult> Result = Lower()) {
    for (const std::string &Warning : Result->Warnings)
      M.getContext().diagnose(DiagnosticInfoGeneric(Warning, DS_Warning));
  } else {
    empty(M);
    M.getContext().emitError(toString(Result.takeError()));
  }
  return PreservedAnalyses::none();
}
