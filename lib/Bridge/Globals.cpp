// Bridges a module's outline: its target, globals and named metadata.

#include "Internal.h"
#include "Translator.h"
#include "dxilgen/IR/ModuleTarget.h"

using namespace llvm;
using namespace dxilgen;
using bridge::Translator;

static code::Linkage getLinkage(const GlobalObject &Global, Translator &T) {
  if (Global.hasAppendingLinkage() && Global.getName().starts_with("llvm."))
    return code::Linkage::Appending;
  if (Global.hasSection() || Global.hasComdat() || Global.isThreadLocal() ||
      !(Global.hasLocalLinkage() || Global.hasExternalLinkage()))
    T.fail("'" + Global.getName() +
           "' must be plainly internal or external, with no section, comdat "
           "or thread-local storage");
  return Global.hasLocalLinkage() ? code::Linkage::Internal
                                  : code::Linkage::External;
}

static void describe(const GlobalObject &Global, code::Global &Own,
                     Translator &T, bool WithCode) {
  Own.Name = Global.getName();
  Own.HasUnnamedAddress = Global.hasGlobalUnnamedAddr();
  if (WithCode)
    Own.Link = getLinkage(Global, T);
}

static void addVariable(const GlobalVariable &Variable, Translator &T,
                        bool WithCode) {
  code::Variable &Own =
      T.Out.Variables[T.constant(&Variable).as<code::VariableId>()];
  Own.Initializer = T.initializer(Variable);
  describe(Variable, Own, T, WithCode);
  Own.Align = T.alignment(Variable.getAlign());
  Own.IsConstant = Variable.isConstant();
  Own.IsExternallyInitialized = Variable.isExternallyInitialized();
}

static void addFunction(const Function &F, Translator &T, bool WithCode) {
  if (F.getAddressSpace() || F.hasGC() || F.hasPersonalityFn() ||
      F.hasPrefixData() || F.hasPrologueData())
    T.fail("function '" + F.getName() +
           "' has an address space, collector, personality, prefix or "
           "prologue, which DXIL lacks");
  code::Function &Own = T.Out.Functions[T.constant(&F).as<code::FunctionId>()];
  describe(F, Own, T, WithCode);
  Own.IsDefined = WithCode && !F.isDeclaration();
  Own.Attributes = T.attributes(F.getAttributes());
}

Expected<code::Module> dxilgen::toCode(const Module &M, bool Native16Bit,
                                       const BridgeContents &Wanted) {
  code::Module Out;
  Out.Triple = FinishedTriple;
  Out.DataLayout =
      Native16Bit ? spec::kNewLayoutString : spec::kLegacyLayoutString;
  Translator T(M, Wanted.WithCode, Out);
  if (!M.alias_empty() || !M.ifunc_empty() || !M.getModuleInlineAsm().empty())
    T.fail("DXIL has no aliases, ifuncs or inline assembly");
  for (const GlobalVariable &Variable : M.globals())
    if (T.isKept(Variable))
      addVariable(Variable, T, Wanted.WithCode);
  for (const Function &F : M)
    if (T.isKept(F))
      addFunction(F, T, Wanted.WithCode);
  for (const NamedNodes &Named : Wanted.Metadata) {
    Out.Named.push_back({Named.Name.str(), {}});
    for (const MDNode *Node : Named.Nodes)
      Out.Named.back().Nodes.push_back(T.metadata(Node));
  }
  if (Wanted.WithCode)
    translateBodies(M, T);
  if (!T.Failure.empty())
    return diagnose(T.FailureSite, DiagID::Unsupported, T.Failure);
  return Out;
}

Expected<code::Module> dxilgen::toCode(const Module &M, bool Native16Bit) {
  BridgeContents All;
  for (const NamedMDNode &Named : M.named_metadata())
    if (isForBitcode(Named.getName()))
      All.Metadata.push_back(getNodes(Named));
  return toCode(M, Native16Bit, All);
}
