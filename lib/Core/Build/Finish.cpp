// Closes the functions, drops what is unused, completes the description,
// verifies and writes.

#include "State.h"
#include "dxilgen/Core/Analysis/Handles.h"
#include "dxilgen/Core/Analysis/ShaderFlags.h"
#include "dxilgen/Core/Analysis/SignatureUse.h"
#include "dxilgen/Core/Code/Cleanup.h"
#include "dxilgen/Core/Module/Elements.h"
#include "dxilgen/Core/Verify/Verify.h"

namespace dxilgen::build {

/// The block that was entered last is the end of a function that returns
/// nothing.
static void closeFunction(State &S) {
  FunctionState &F = S.function();
  if (!F.Constructs.empty())
    S.fail("a call of {0}() is missing",
           F.Constructs.back().IsLoop ? "endLoop" : "endIf");
  S.CurrentBlock = F.Latest;
  if (S.isOpen() &&
      S.M.signatureOf(S.M.Functions[S.Current])[0] == code::TypeTable::Void)
    S.terminate(InstKind::Ret, {});
  for (BlockId B : F.Blocks.ids())
    S.seal(B);
  code::Body &Code = S.body();
  for (auto &[Phi, Operands] : F.Incoming) {
    Code.setOperands(Phi, Operands);
    if (Operands.size() != 2 * F.Blocks[Code.parent(Phi)].Predecessors.size())
      S.fail("a phi has {0} values, but {1} branches lead to its block",
             Operands.size() / 2,
             F.Blocks[Code.parent(Phi)].Predecessors.size());
  }
  code::removeUnreachableBlocks(Code);
  for (BlockId B : Code.blocks()) {
    S.CurrentBlock = B;
    if (S.isOpen())
      S.fail(Code.last(B) ? "a block does not end with a branch or a return; "
                            "its last call is {0}()"
                          : "a block that a branch leads to is empty",
             Code.last(B) ? F.Calls[Code.last(B).Index] : "");
  }
}

static void completeEntry(State &S, EntryPoint &Entry) {
  if (S.fail(checkHasProperties(Entry)))
    return;
  completeStage(Entry);
  if (Entry.Mesh || Entry.Amplification)
    (Entry.Mesh ? Entry.Mesh->PayloadSize : Entry.Amplification->PayloadSize) =
        std::exchange(Entry.PayloadSize, {}).value_or(0);
  if (!S.Info.isLibrary())
    S.Info.Flags |= std::exchange(Entry.Flags, 0);
  if (code::Fault Wrong = finishSignatures(
          Entry, {S.Target.Model, Entry.Stage, S.Target.Native16Bit}))
    S.fail(std::move(*Wrong).in(Entry.Name));
}

/// Drops the globals that nothing outside leads to, and renames those that the
/// state knows.
static void dropUnusedGlobals(State &S, bool KeepsUnused) {
  std::vector<code::Value> Roots;
  for (FunctionId F : S.M.Functions.ids())
    if (S.M.Functions[F].IsDefined && !S.M.Functions[F].isLocal())
      Roots.emplace_back(F);
  for (const DeclaredResource &R : S.Resources)
    if (KeepsUnused)
      Roots.emplace_back(R.Symbol);
  code::Renumbering New = code::removeUnusedGlobals(S.M, Roots);

  code::Pool<FunctionId, FunctionState> Kept;
  for (FunctionId F : S.Functions.ids())
    if (New(F))
      Kept.add(std::move(S.Functions[F]));
  S.Functions = std::move(Kept);
  auto Rename = [&](auto &Id) {
    Id = New(Id).template as<std::remove_reference_t<decltype(Id)>>();
  };
  for (EntryPoint &Entry : S.Entries) {
    Rename(Entry.Function);
    if (Entry.Hull)
      Rename(Entry.Hull->PatchConstantFunction);
  }
  for (DeclaredResource &R : S.Resources)
    Rename(R.Symbol);
  for (HandleCall &Call : S.HandleCalls)
    Rename(Call.At.In);
  std::erase_if(S.HandleCalls, [&](const HandleCall &Call) {
    return !Call.At.In || !S.M.Functions[Call.At.In].Code.parent(Call.At.Id);
  });
}

/// Only the structs of the resources that are left.
static void addAnnotations(State &S) {
  std::vector<bool> IsUsed(S.M.Types.size());
  for (const ResourceRecord &R : S.Info.Resources.all())
    IsUsed[R.getDeclared(S.M).Index] = true;
  for (TypeId T(S.M.Types.size()); T.Index--;)
    for (TypeId Part : IsUsed[T.Index] ? S.M.Types.elements(T) : Span<TypeId>())
      IsUsed[Part.Index] = true;
  for (StructAnnotation &Struct : S.Symbols.Annotations)
    if (IsUsed[Struct.Type.Index])
      S.Info.Annotations.Structs.push_back(std::move(Struct));
}

/// A fault of an instruction names the call that made it.
static bool reportFindings(State &S, const Findings &Found) {
  for (const Finding &F : Found) {
    if (F.IsWarning)
      continue;
    Span<const char *> Calls =
        F.At ? S.Functions[F.At.In].Calls : Span<const char *>();
    S.begin(F.At && F.At.Id.Index < Calls.size() ? Calls[F.At.Id.Index]
                                                 : "finish");
    S.fail(F.toFailure());
  }
  return !S.Errors.empty();
}

static void closeAll(State &S) {
  for (FunctionId F : S.M.Functions.ids()) {
    S.Current = F;
    if (S.M.Functions[F].IsDefined && S.begin("finish"))
      closeFunction(S);
  }
  S.Current = {};
  for (EntryPoint &Entry : S.Entries)
    if (S.begin("finish"))
      completeEntry(S, Entry);
}

static bool finishShader(State &S, const FinishOptions &Options) {
  closeAll(S);
  // Removing phis would hide a value that does not reach its use.
  if (!S.Errors.empty() || reportFindings(S, code::verifyStructure(S.M)))
    return false;
  for (FunctionId F : S.M.Functions.ids()) {
    code::removeTrivialPhis(S.M.Functions[F].Code);
    if (!Options.KeepsUnused)
      code::removeDeadInstructions(S.M, F, S.Operations);
  }
  finishDebugInfo(S);
  dropUnusedGlobals(S, Options.KeepsUnused);
  bindResources(S, Options.KeepsUnused);
  addAnnotations(S);

  code::ModuleInfo &Info = S.Info;
  Info.Version = {1, Info.Target.Model.Minor};
  Info.Validator = std::max(DefaultValidator, Info.Version);
  Info.Entries.assign(S.Entries.begin(), S.Entries.end());
  const code::ShaderView View(S.M, Info, S.Operations);
  code::markAtomic64Uses(View, Info.Resources);
  uint64_t Flags = 0;
  if (S.fail(code::checkHasSignatures(View)) ||
      S.fail(code::computeShaderFlags(View).moveInto(Flags)))
    return false;
  Info.Flags |= Flags;
  code::computeSignatureUse(View, Info);
  return !reportFindings(
      S, code::verifyShader(View, {.IsLowered = true,
                                   .ChecksRootSignature =
                                       Options.Container.CheckRootSignature &&
                                       !Options.Container.StripRootSignature,
                                   .IsWellFormed = true}));
}

code::Result<std::string> Builder::finish(const FinishOptions &Options) {
  State &S = *Self;
  std::string Bytes;
  S.OuterCall = nullptr;
  S.Debug.Here = {};
  if (S.begin("finish") && S.Errors.empty() && finishShader(S, Options)) {
    ContainerOptions How = Options.Container;
    How.ComputeHash = How.ComputeHash.value_or(true);
    // The later calls, which all fail, still look at the types and the
    // constants.
    code::Shader Whole{{}, S.Info};
    std::swap(Whole.Code, S.M);
    S.M.Types = Whole.Code.Types;
    S.fail(code::writeContainer(std::move(Whole), How, S.Operations)
               .moveInto(Bytes));
  }
  S.Current = {};
  S.IsFinished = true;
  if (!S.Errors.empty())
    return S.Errors[0];
  return Bytes;
}

} // namespace dxilgen::build
