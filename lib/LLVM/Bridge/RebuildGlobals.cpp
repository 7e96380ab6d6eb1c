// Makes an LLVM module from the core's: its target, globals and named metadata.

#include "Interface/Readers.h"
#include "Rebuilder.h"
#include "Support/Interface/Nesting.h"
#include "dxilgen/Bridge/Bridge.h"
#include "dxilgen/Core/Code/OpViews.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace dxilgen;

using bridge::Rebuilder;

static GlobalValue::LinkageTypes getLinkage(code::Linkage Link) {
  using Kind = code::Linkage;
  static constexpr std::pair<Kind, GlobalValue::LinkageTypes> Others[] = {
      {Kind::Appending, GlobalValue::AppendingLinkage},
      {Kind::Internal, GlobalValue::InternalLinkage},
      {Kind::ExternalWeak, GlobalValue::ExternalWeakLinkage},
      {Kind::Common, GlobalValue::CommonLinkage},
      {Kind::Private, GlobalValue::PrivateLinkage},
      {Kind::AvailableExternally, GlobalValue::AvailableExternallyLinkage},
      {Kind::WeakAny, GlobalValue::WeakAnyLinkage},
      {Kind::WeakODR, GlobalValue::WeakODRLinkage},
      {Kind::LinkOnceAny, GlobalValue::LinkOnceAnyLinkage},
      {Kind::LinkOnceODR, GlobalValue::LinkOnceODRLinkage}};
  for (auto [Theirs, Ours] : Others)
    if (Theirs == Link)
      return Ours;
  return GlobalValue::ExternalLinkage;
}

static void describe(Rebuilder &R, code::Value Id, GlobalObject &Own) {
  const code::Global &Given = R.In.global(Id);
  Own.setName(code::takeUntil(Given.Name, '\0'));
  Own.setUnnamedAddr(Given.HasUnnamedAddress ? GlobalValue::UnnamedAddr::Global
                                             : GlobalValue::UnnamedAddr::None);
  if (Given.Section)
    Own.setSection(R.In.Sections[Given.Section]);
  R.Constants[Id.key()] = &Own;
}

static void declareVariable(Rebuilder &R, code::VariableId Id) {
  const code::Variable &Given = R.In.Variables[Id];
  auto *Own = new GlobalVariable(
      R.Out, R.type(R.In.Types.pointee(Given.Type)), Given.IsConstant,
      getLinkage(Given.Link), nullptr, "", nullptr,
      GlobalValue::ThreadLocalMode(Given.ThreadLocal),
      R.type(Given.Type)->getPointerAddressSpace(),
      Given.IsExternallyInitialized);
  Own->setAlignment(MaybeAlign(Given.Align.bytes()));
  describe(R, Id, *Own);
}

static void declareFunction(Rebuilder &R, code::FunctionId Id) {
  const code::Function &Given = R.In.Functions[Id];
  code::Span<code::TypeId> Signature = R.In.signatureOf(Given);
  Function *Own = Function::Create(
      cast<FunctionType>(R.type(R.In.Types.pointee(Given.Type))),
      getLinkage(Given.Link), "", R.Out);
  describe(R, Id, *Own);
  Own->setAttributes(R.attributes(Given.Attributes, Signature));
  Own->setCallingConv(Given.CallingConvention);
  SmallVector<Type *> Pointees;
  for (code::TypeId T : Signature)
    Pointees.push_back(R.In.Types.pointee(T) ? R.type(R.In.Types.pointee(T))
                                             : nullptr);
  if (!Given.isIntrinsic())
    declarePointees(*Own, Pointees);
}

/// The embedded sources are plain tuples.
static bool isPlainMetadata(StringRef Name) {
  return !Name.starts_with("llvm.dbg.") && Name != "llvm.module.flags";
}

Expected<std::unique_ptr<Module>> dxilgen::toLLVM(const code::Module &M,
                                                  LLVMContext &Context) {
  auto Out = std::make_unique<Module>("", Context);
  Out->setTargetTriple(Triple(M.Triple));
  if (std::optional<DataLayout> Layout = expectedToOptional(
          DataLayout::parse(*fixDataLayout("", M.DataLayout))))
    Out->setDataLayout(*Layout);
  Rebuilder R(M, *Out);
  for (code::VariableId Id : M.Variables.ids())
    declareVariable(R, Id);
  for (code::FunctionId Id : M.Functions.ids())
    if (!code::isMarker(M.Functions[Id]) || M.Functions[Id].IsDefined)
      declareFunction(R, Id);
  for (code::VariableId Id : M.Variables.ids())
    if (code::Value Initializer = M.Variables[Id].Initializer)
      if (Constant *Own = R.constant(Initializer))
        cast<GlobalVariable>(R.constant(Id))->setInitializer(Own);
  for (const code::NamedMetadata &Named : M.Named)
    if (isPlainMetadata(Named.Name))
      R.addNamed(Named);
  if (code::hasDebugInfo(M))
    R.Debug.emplace(R);
  for (code::FunctionId Id : M.Functions.ids())
    if (M.Functions[Id].IsDefined)
      rebuildBody(R, M.Functions[Id], *cast<Function>(R.constant(Id)));
  if (R.Debug)
    R.Debug->finish();
  if (Error E = R.Failure ? toError(R.Failure) : checkMetadataNesting(*Out))
    return E;
  return Out;
}
