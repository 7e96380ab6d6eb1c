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

static Error checkInput(Work &W) {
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
  append_range(W.Info.Subobjects, W.Stated.Info.Subobjects);
  W.Info.RootSignature = W.Stated.Info.RootSignature;
  if (W.Options.KeepUnusedResources)
    W.Unused.pin(M);
  return describeShader(M, W.Info, W.Options.Entry, W.Stated.Info)
      .moveInto(W.Result.Missing);
}

static Error inlineCalls(Work &W) {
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

static Error promote(Work &W) {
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

static Error readCBuffers(Work &W) {
  if (Error E = W.Buffers.read(W.M))
    return E;
  return W.Options.TrustOffsets ? Error::success()
                                : checkCBufferPacking(W.M, W.Buffers);
}

/// Runs \p Step with an emitter of its own.
static Error emit(Work &W, function_ref<void(OpEmitter &)> Step) {
  OpEmitter E(W.M, W.Facts, W.Growth, W.Info, W.Options.Operations);
  E.Native64Bit = W.Native64Bit;
  E.KeepsMinPrecision = W.IsLinked;
  Step(E);
  return E.takeError();
}

static Error emitEach(Work &W, ArrayRef<Body> Bodies,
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

static Error expandCopies(Work &W) {
  return emitEach(W, W.Indirect, [&](BitEmitter &E, const Body &B) {
    expandMemoryIntrinsics(E, *B.F);
    if (isTangled(*B.F, W.Facts))
      W.Tangled.push_back(B);
  });
}

static Error simplifyBodies(Work &W) {
  DenseSet<Function *> Split;
  if (Error E = emitEach(W, W.Indirect, [&](BitEmitter &E, const Body &B) {
        if (B.IsUnoptimized)
          simplify(*B.F);
        if (splitVariables(E, *B.F))
          Split.insert(B.F);
      }))
    return E;
  // Splitting a variable can turn its pointers into values.
  return emitEach(W, W.Tangled, [&](BitEmitter &E, const Body &B) {
    if (Split.contains(B.F)) {
      splitAggregates(E, *B.F);
      resolvePointerChoices(E, *B.F);
    }
    while (!E.failed() && removeDeadCases(*B.F))
      simplify(*B.F);
  });
}

static Error unroll(Work &W) {
  return emit(W, [&](BitEmitter &E) {
    for (Function *F : unrollForConstants(E, W.Info.Target.Model)) {
      // The exits of a loop that is gone may join pointers and handles.
      if (E.failed() || !isTangled(*F, W.Facts))
        continue;
      splitAggregates(E, *F);
      resolvePointerChoices(E, *F);
      if (none_of(W.Tangled, [&](const Body &B) { return B.F == F; }))
        W.Tangled.push_back({F, /*IsIndirect=*/true, /*IsUnoptimized=*/false});
    }
  });
}

static void typePayloads(Work &W, BitEmitter &E, const Body &B) {
  // No other stage has any. A linked library's are typed already.
  ShaderStage Stage = W.Info.Target.Stage;
  if ((needsLibrary(Stage) && !W.IsLinked) || Stage == ShaderStage::Mesh ||
      Stage == ShaderStage::Amplification)
    W.Pointers.typeAccesses(E, *B.F, needsLibrary(Stage));
}

static Error describeInterface(Work &W) {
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

static Error optimize(Work &W) {
  Effects Known(W.Types, W.Options.Operations);
  for (const Body &B : W.Bodies) {
    const OddScalars &Odd = W.Odd[B.F];
    bool Changed = shareValues(*B.F, Known);
    Changed |= mergeAccesses(*B.F, Known, W.Info.Target.Native16Bit);
    if (Changed || Odd.Conditions || Odd.Integers)
      removeDeadCode(*B.F);
  }
  return Error::success();
}

static Error bind(Work &W) {
  return emit(W, [&](OpEmitter &E) {
    if (W.Options.KeepUnusedResources && !W.Bodies.empty())
      W.Unused.restore(E, *W.Bodies[0].F);
    W.Result.Resources = bindResources(E, W.Types, W.Info, W.Stated);
    annotateBuffers(W.Info, W.Result.Resources, W.Buffers, W.Stated);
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

static Error writeMetadata(Work &W) {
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

static Error verifyOutput(Work &W) {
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

static Error done() { return Error::success(); }

static constexpr Step Steps[] = {
    // Input
    {"check", checkInput},

    // Prepare
    {"hints", [](Work &W) { return removeHints(W.M), done(); }},
    {"convergence",
     [](Work &W) {
       keepInLoops(W.M, W.Stated.Loops);
       applyConvergenceTokens(W.M);
       return done();
     }},
    {"inline", inlineCalls},
    {"promote", promote},
    {"cbuffers", readCBuffers},
    {"pointer-choices",
     [](Work &W) {
       return emitEach(W, W.Indirect, [](Emitter &E, const Body &B) {
         resolvePointerChoices(E, *B.F);
       });
     }},
    {"payload-copies",
     [](Work &W) {
       return emit(W, [&](BitEmitter &E) { W.Pointers.copyMembers(E); });
     }},
    {"copies", expandCopies},
    {"aggregates",
     [](Work &W) { return emitEach(W, W.Tangled, splitPointers); }},
    {"promote-handles",
     [](Work &W) {
       return emit(W, [&](BitEmitter &E) { promoteHandles(E, W.Tangled); });
     }},
    {"simplify", simplifyBodies},
    {"unroll", unroll},
    {"handle-choices",
     [](Work &W) {
       return emitEach(W, W.Tangled, [](Emitter &E, const Body &B) {
         resolveHandleChoices(E, *B.F);
       });
     }},
    {"unused-bindings", [](Work &W) { return W.Unused.collect(), done(); }},
    {"addresses",
     [](Work &W) {
       return emit(W, [&](Emitter &E) { lowerAddresses(E, W.Tangled); });
     }},
    {"atomics",
     [](Work &W) {
       return emit(W, [&](Emitter &E) { expandAtomics(E, W.Tangled); });
     }},
    {"payloads",
     [](Work &W) {
       return emitEach(W, W.Bodies, [&](BitEmitter &E, const Body &B) {
         typePayloads(W, E, B);
       });
     }},
    {"control-flow",
     [](Work &W) -> Error {
       for (const Body &B : W.Bodies)
         if (Error E = legalizeControlFlow(*B.F, W.Growth))
           return E;
       return done();
     }},

    // Select, with Memory
    {"select",
     [](Work &W) {
       return emit(W, [&](OpEmitter &E) {
         lowerInstructions(E, W.Types, W.Buffers, W.Options.TrustOffsets);
       });
     }},

    // Finish
    {"signatures", describeInterface},
    {"dead-code",
     [](Work &W) {
       return emitEach(W, W.Bodies, [&](BitEmitter &E, const Body &B) {
         OddScalars &Odd = W.Odd[B.F];
         removeDeadCode(*B.F, [&](Instruction &I) { Odd.note(E, I); });
       });
     }},
    {"halves",
     [](Work &W) {
       return emitEach(W, W.Bodies, [&](OpEmitter &E, const Body &B) {
         if (W.Odd[B.F].Halves)
           emulateHalves(E, *B.F);
       });
     }},
    {"conditions",
     [](Work &W) {
       for (const Body &B : W.Bodies)
         if (W.Odd[B.F].Conditions)
           legalizeConditions(*B.F);
       return done();
     }},
    {"integers",
     [](Work &W) {
       return emitEach(W, W.Bodies, [&](BitEmitter &E, const Body &B) {
         if (W.Odd[B.F].Integers)
           legalizeIntegers(E, *B.F);
       });
     }},
    {"optimize", optimize},
    {"bind", bind},
    {"globals", [](Work &W) { return sweepGlobals(W.M, W.Info); }},
    {"polish",
     [](Work &W) { return polish(W.M, W.Options.Operations, W.IsLinked); }},
    {"debug-info",
     [](Work &W) {
       if (hasDebugInfo(W.M))
         finishDebugInfo(W.M);
       return done();
     }},
    {"metadata", writeMetadata},
    {"verify", verifyOutput},
};

ArrayRef<Step> dxilgen::getSteps() { return Steps; }

static Error keepCalls(Work &W) {
  for (Function &F : W.M)
    if (!F.isDeclaration())
      W.Bodies.push_back({&F, false, false});
  return Error::success();
}

static constexpr Step LinkSteps[] = {
    {"keep-calls", keepCalls},
    {"detach-handles", [](Work &W) { return emit(W, detachHandles); }},
    {"models",
     [](Work &W) {
       return emitEach(W, W.Bodies, [](OpEmitter &E, const Body &B) {
         translateOperations(E, *B.F);
       });
     }},
    {"bind-linked", [](Work &W) {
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
            "optimize bind-linked globals polish debug-info metadata verify";
  std::vector<Step> Chosen;
  for (StringRef Name : split(Names, ' '))
    copy_if(concat<const Step>(Steps, LinkSteps), std::back_inserter(Chosen),
            [&](const Step &S) { return S.Name == Name; });
  return Chosen;
}
