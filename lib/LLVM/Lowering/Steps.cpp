// The steps of lowering, in their order.

#include "Steps.h"
#include "Bridge/Interface/DebugInfo.h"
#include "Declare/Interface/Rules.h"
#include "Input/Input.h"
#include "Linked/Linked.h"
#include "Memory/Copies.h"
#include "Memory/Packing.h"
#include "Optimize/Optimize.h"
#include "Prepare/Prepare.h"
#include "Select/Select.h"
#include "dxilgen/Core/Analysis/ShaderFlags.h"
#include "dxilgen/Core/Analysis/SignatureUse.h"
#include "dxilgen/Core/Code/DebugInfo.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "dxilgen/Verify/Findings.h"

using namespace llvm;
using namespace dxilgen;

static Error checkInput(LoweringState &W) {
  Module &M = W.M;
  for (const NamedMDNode &Named : M.named_metadata())
    if (code::isFinishedMetadata(Named.getName()))
      return diagnose(DiagID::FileKind, "the module has !" + Named.getName() +
                                            ", so it is lowered already");
  Expected<ShaderTarget> Target = getModuleTarget(M);
  if (!Target)
    return Target.takeError();
  // Before any of LLVM's passes looks at a shader model that it does not know.
  M.setTargetTriple(Triple(FinishedTriple));
  if (Error E = checkDataLayout(M))
    return E;
  if (Error E = checkLimits(M))
    return E;
  admitNewerIntrinsics(M);
  if (Error E = verifyInput(M, W.Result.Warnings))
    return E;
  if (Error E = adoptNewerIntrinsics(M))
    return E;
  if (hasDebugInfo(M))
    simplifyDebugInfo(M);
  if (Error E = readModuleInfo(M, *Target).moveInto(W.Info))
    return E;
  W.Native64Bit = has64BitBuffers(M);
  for (Subobject &Each : W.Info.Subobjects)
    if (code::Fault Wrong = completeSubobject(Each, W.Info.Target))
      return toError(std::move(*Wrong).after("!dx.subobjects: "));
  append_range(W.Info.Subobjects, W.FrontEnd.Info.Subobjects);
  W.Info.RootSignature = W.FrontEnd.Info.RootSignature;
  if (W.Options.KeepUnusedResources)
    W.Unused.pin(M);
  return describeShader(M, W.Info, W.Options.Entry, W.FrontEnd.Info)
      .moveInto(W.Result.Missing);
}

static Error inlineCalls(LoweringState &W) {
  if (Error E =
          inlineEverything(W.M, W.Info, W.Facts, W.Growth).moveInto(W.Bodies))
    return E;
  // Inlining adds hints of its own.
  removeHints(W.M);
  lowerTraps(W.M);
  copy_if(W.Bodies, std::back_inserter(W.Indirect),
          [](const Body &B) { return B.IsIndirect; });
  return Error::success();
}

static Error promote(LoweringState &W) {
  for (Body &B : W.Indirect) {
    Expected<bool> Promoted = promoteVariables(*B.F, W.Facts);
    if (!Promoted)
      return Promoted.takeError();
    B.IsUnoptimized |= *Promoted;
    shortenAddressChains(*B.F);
  }
  for (const Body &B : W.Bodies)
    W.Pointers.findTypes(*B.F);
  return Error::success();
}

static Error readCBuffers(LoweringState &W) {
  if (Error E = W.Buffers.read(W.M))
    return E;
  return W.Options.TrustOffsets ? Error::success()
                                : checkCBufferPacking(W.M, W.Buffers);
}

/// Runs \p Step with an emitter of its own.
static Error emit(LoweringState &W, function_ref<void(OpEmitter &)> Step) {
  OpEmitter E(W.M, W.Facts, W.Growth, W.Info, W.Options.Operations);
  E.Native64Bit = W.Native64Bit;
  E.KeepsMinPrecision = W.IsLinked;
  Step(E);
  return E.takeError();
}

static Error emitEach(LoweringState &W, ArrayRef<Body> Bodies,
                      function_ref<void(OpEmitter &, const Body &)> Step) {
  return emit(W, [&](OpEmitter &E) {
    for (const Body &B : Bodies)
      if (!E.failed())
        Step(E, B);
  });
}

static void splitPointers(BitEmitter &E, const Body &B) {
  if (splitAggregates(E, *B.F))
    resolvePointerChoices(E, *B.F);
}

static Error expandCopies(LoweringState &W) {
  return emitEach(W, W.Indirect, [&](BitEmitter &E, const Body &B) {
    expandMemoryIntrinsics(E, *B.F);
    if (hasUnresolvedPointers(*B.F, W.Facts))
      W.Unresolved.push_back(B);
  });
}

static Error simplifyBodies(LoweringState &W) {
  DenseSet<Function *> Split;
  if (Error E = emitEach(W, W.Indirect, [&](BitEmitter &E, const Body &B) {
        if (B.IsUnoptimized)
          simplify(*B.F);
        if (splitVariables(E, *B.F))
          Split.insert(B.F);
      }))
    return E;
  // Splitting a variable can turn its pointers into values.
  return emitEach(W, W.Unresolved, [&](BitEmitter &E, const Body &B) {
    if (Split.contains(B.F)) {
      splitAggregates(E, *B.F);
      resolvePointerChoices(E, *B.F);
    }
    while (!E.failed() && removeDeadCases(*B.F))
      simplify(*B.F);
  });
}

static Error unroll(LoweringState &W) {
  return emit(W, [&](BitEmitter &E) {
    for (Function *F : unrollForConstants(E, W.Info.Target.Model)) {
      // The exits of a loop that is gone may join pointers and handles.
      if (E.failed() || !hasUnresolvedPointers(*F, W.Facts))
        continue;
      splitAggregates(E, *F);
      resolvePointerChoices(E, *F);
      if (none_of(W.Unresolved, [&](const Body &B) { return B.F == F; }))
        W.Unresolved.push_back(
            {F, /*IsIndirect=*/true, /*IsUnoptimized=*/false});
    }
  });
}

static void typePayloads(LoweringState &W, BitEmitter &E, const Body &B) {
  // No other stage has any. A linked library's are typed already.
  ShaderStage Stage = W.Info.Target.Stage;
  if ((needsLibrary(Stage) && !W.IsLinked) || Stage == ShaderStage::Mesh ||
      Stage == ShaderStage::Amplification)
    W.Pointers.typeAccesses(E, *B.F, needsLibrary(Stage));
}

static Error describeInterface(LoweringState &W) {
  std::string &Missing = W.Result.Missing;
  std::string Unknown = W.Pointers.measure(W.Info, W.Options.Operations);
  if (Missing.empty())
    Missing = Unknown;
  return emit(W, [&](OpEmitter &E) {
    for (EntryPoint &Entry : W.Info.Entries)
      if (!E.failed())
        lowerSignatures(E, Entry);
  });
}

static Error optimize(LoweringState &W) {
  Effects Known(W.Types, W.Options.Operations);
  for (const Body &B : W.Bodies) {
    const IllegalScalars &Illegal = W.Illegal[B.F];
    bool Changed = eliminateCommonSubexpressions(*B.F, Known);
    Changed |= mergeAccesses(*B.F, Known, W.Info.Target.Native16Bit);
    if (Changed || Illegal.Conditions || Illegal.Integers)
      removeDeadCode(*B.F);
  }
  return Error::success();
}

static Error bind(LoweringState &W) {
  return emit(W, [&](OpEmitter &E) {
    if (W.Options.KeepUnusedResources && !W.Bodies.empty())
      W.Unused.restore(E, *W.Bodies[0].F);
    W.Result.Resources = bindResources(E, W.Types, W.Info, W.FrontEnd);
    annotateBuffers(W.Info, W.Result.Resources, W.Buffers, W.FrontEnd);
  });
}

/// Gives \p Whole what follows from its code.
static Error analyze(code::Shader &Whole, const OperationSet &Operations,
                     std::string &Missing) {
  const code::ShaderView S(Whole.Code, Whole.Info, Operations);
  if (code::Fault Lack =
          Missing.empty() ? code::checkHasSignatures(S) : code::Fault())
    Missing = Lack->Message + "; state it in !dx.semantic.signatures";
  Expected<uint64_t> Flags = toExpected(code::computeShaderFlags(S));
  if (!Flags)
    return Flags.takeError();
  Whole.Info.Flags |= *Flags;
  if (Missing.empty())
    code::computeSignatureUse(S, Whole.Info);
  return Error::success();
}

static Error writeMetadata(LoweringState &W) {
  if (!W.IsLinked) {
    const bool KeepsDebugInfo = hasDebugInfo(W.M);
    for (NamedMDNode &Named : make_early_inc_range(W.M.named_metadata()))
      if (!KeepsDebugInfo || !code::isDebugMetadata(Named.getName()) ||
          &Named == W.M.getModuleFlagsMetadata())
        W.M.eraseNamedMetadata(&Named);
    if (KeepsDebugInfo)
      addDebugVersion(W.M);
    W.Pointers.declare(W.M);
  }
  writeModuleInfo(W.M, W.Info);
  W.Crossing = Bridged(W.M, Fidelity::Finished);
  code::Shader &Whole = W.Result.Finished;
  if (Error E = toShader(W.Crossing).moveInto(Whole))
    return E;
  // The metadata says these only by flags, which it does not have yet.
  Whole.Info.Target = W.Info.Target;
  Whole.Info.ResourcesMayAlias = W.Info.ResourcesMayAlias;
  if (Error E = analyze(Whole, W.Options.Operations, W.Result.Missing))
    return E;
  copyComputed(Whole.Info, W.Info);
  writeModuleInfo(W.M, W.Info);
  return Error::success();
}

static Error verifyOutput(LoweringState &W) {
  const code::Shader &Whole = W.Result.Finished;
  Findings Found;
  // A module that is known to be incomplete would break rules by that alone.
  if (W.Options.Verify)
    Found = code::verifyShader(
        {Whole.Code, Whole.Info, W.Options.Operations},
        {/*IsLowered=*/!W.IsLinked, /*OnlyCalls=*/!W.Result.Missing.empty()});
  W.Crossing.locate(Found);
  return toError(Found);
}

static constexpr Step Steps[] = {
    // Input
    {"check", checkInput},

    // Prepare
    {"hints",
     [](LoweringState &W) -> Error {
       removeHints(W.M);
       return Error::success();
     }},
    {"convergence",
     [](LoweringState &W) -> Error {
       keepInLoops(W.M, W.FrontEnd.Loops);
       applyConvergenceTokens(W.M);
       return Error::success();
     }},
    {"inline", inlineCalls},
    {"promote", promote},
    {"cbuffers", readCBuffers},
    {"pointer-choices",
     [](LoweringState &W) {
       return emitEach(W, W.Indirect, [](Emitter &E, const Body &B) {
         resolvePointerChoices(E, *B.F);
       });
     }},
    {"payload-copies",
     [](LoweringState &W) {
       return emit(W, [&](BitEmitter &E) { W.Pointers.copyMembers(E); });
     }},
    {"copies", expandCopies},
    {"aggregates",
     [](LoweringState &W) { return emitEach(W, W.Unresolved, splitPointers); }},
    {"promote-handles",
     [](LoweringState &W) {
       return emit(W, [&](BitEmitter &E) { promoteHandles(E, W.Unresolved); });
     }},
    {"simplify", simplifyBodies},
    {"unroll", unroll},
    {"handle-choices",
     [](LoweringState &W) {
       return emitEach(W, W.Unresolved, [](Emitter &E, const Body &B) {
         resolveHandleChoices(E, *B.F);
       });
     }},
    {"unused-bindings",
     [](LoweringState &W) -> Error {
       W.Unused.collect();
       return Error::success();
     }},
    {"addresses",
     [](LoweringState &W) {
       return emit(W, [&](Emitter &E) { lowerAddresses(E, W.Unresolved); });
     }},
    {"atomics",
     [](LoweringState &W) {
       return emit(W, [&](Emitter &E) { expandAtomics(E, W.Unresolved); });
     }},
    {"payloads",
     [](LoweringState &W) {
       return emitEach(W, W.Bodies, [&](BitEmitter &E, const Body &B) {
         typePayloads(W, E, B);
       });
     }},
    {"control-flow",
     [](LoweringState &W) -> Error {
       for (const Body &B : W.Bodies)
         if (Error E = legalizeControlFlow(*B.F, W.Growth))
           return E;
       return Error::success();
     }},

    // Select, with Memory
    {"select",
     [](LoweringState &W) {
       return emit(W, [&](OpEmitter &E) {
         lowerInstructions(E, W.Types, W.Buffers, W.Options.TrustOffsets);
       });
     }},

    // Finish
    {"signatures", describeInterface},
    {"dead-code",
     [](LoweringState &W) {
       return emitEach(W, W.Bodies, [&](BitEmitter &E, const Body &B) {
         IllegalScalars &Illegal = W.Illegal[B.F];
         removeDeadCode(*B.F, [&](Instruction &I) { Illegal.note(E, I); });
       });
     }},
    {"halves",
     [](LoweringState &W) {
       return emitEach(W, W.Bodies, [&](OpEmitter &E, const Body &B) {
         if (W.Illegal[B.F].Halves)
           emulateHalves(E, *B.F);
       });
     }},
    {"conditions",
     [](LoweringState &W) -> Error {
       for (const Body &B : W.Bodies)
         if (W.Illegal[B.F].Conditions)
           legalizeConditions(*B.F);
       return Error::success();
     }},
    {"integers",
     [](LoweringState &W) {
       return emitEach(W, W.Bodies, [&](BitEmitter &E, const Body &B) {
         if (W.Illegal[B.F].Integers)
           legalizeIntegers(E, *B.F);
       });
     }},
    {"optimize", optimize},
    {"bind", bind},
    {"globals", [](LoweringState &W) { return sweepGlobals(W.M, W.Info); }},
    {"downgrade",
     [](LoweringState &W) {
       return downgrade(W.M, W.Options.Operations, W.IsLinked);
     }},
    {"debug-info",
     [](LoweringState &W) -> Error {
       if (hasDebugInfo(W.M))
         finishDebugInfo(W.M);
       return Error::success();
     }},
    {"metadata", writeMetadata},
    {"verify", verifyOutput},
};

ArrayRef<Step> dxilgen::getSteps() { return Steps; }

static Error keepCalls(LoweringState &W) {
  for (Function &F : W.M)
    if (!F.isDeclaration())
      W.Bodies.push_back({&F, false, false});
  return Error::success();
}

static constexpr Step LinkSteps[] = {
    {"keep-calls", keepCalls},
    {"detach-handles", [](LoweringState &W) { return emit(W, detachHandles); }},
    {"models",
     [](LoweringState &W) {
       return emitEach(W, W.Bodies, [](OpEmitter &E, const Body &B) {
         translateOperations(E, *B.F);
       });
     }},
    {"bind-linked", [](LoweringState &W) {
       return emit(W, [&](OpEmitter &E) { bindLinkedResources(E, W.Info); });
     }}};

std::vector<Step> dxilgen::getLinkSteps(ShaderTarget Target) {
  // An offline library is only linked again, so its code stays as it is.
  const StringRef Names =
      Target.Model.Minor == spec::kOfflineMinor
          ? "keep-calls detach-handles dead-code bind-linked globals "
            "debug-info metadata"
          : "inline promote pointer-choices detach-handles copies aggregates "
            "promote-handles simplify unroll handle-choices addresses models "
            "payloads control-flow select dead-code conditions integers "
            "optimize bind-linked globals downgrade debug-info metadata verify";
  std::vector<Step> Chosen;
  for (StringRef Name : split(Names, ' '))
    copy_if(concat<const Step>(Steps, LinkSteps), std::back_inserter(Chosen),
            [&](const Step &S) { return S.Name == Name; });
  return Chosen;
}
