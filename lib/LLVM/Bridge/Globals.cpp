// Bridges a module's outline: its target, globals and named metadata.

#include "Interface/DebugInfo.h"
#include "Translator.h"

using namespace llvm;
using namespace dxilgen;
using bridge::Translator;

static code::Linkage getLinkage(const GlobalObject &Global, Translator &T) {
  if (Global.hasAppendingLinkage() && Global.getName().starts_with("llvm."))
    return code::Linkage::Appending;
  if (!T.isFaithful() &&
      (Global.hasSection() || Global.hasComdat() || Global.isThreadLocal() ||
       !(Global.hasLocalLinkage() || Global.hasExternalLinkage())))
    T.fail("'" + Global.getName() +
           "' must be plainly internal or external, with no section, comdat "
           "or thread-local storage");
  return Global.hasLocalLinkage() ? code::Linkage::Internal
                                  : code::Linkage::External;
}

static void describe(const GlobalObject &Global, code::Global &Own,
                     Translator &T) {
  Own.HasUnnamedAddress = Global.hasGlobalUnnamedAddr();
  Own.Link = getLinkage(Global, T);
}

static void addVariable(const GlobalVariable &Variable, Translator &T) {
  code::Variable &Own =
      T.Out.Variables[T.constant(&Variable).as<code::VariableId>()];
  Own.Initializer = T.initializer(Variable);
  describe(Variable, Own, T);
  Own.Align = T.alignment(Variable.getAlign());
  Own.IsConstant = Variable.isConstant();
  Own.IsExternallyInitialized = Variable.isExternallyInitialized();
}

static void addFunction(const Function &F, Translator &T) {
  if (F.getAddressSpace() || F.hasGC() || F.hasPersonalityFn() ||
      F.hasPrefixData() || F.hasPrologueData())
    T.fail("function '" + F.getName() +
           "' has an address space, collector, personality, prefix or "
           "prologue, which DXIL lacks");
  code::Function &Own = T.Out.Functions[T.constant(&F).as<code::FunctionId>()];
  describe(F, Own, T);
  Own.Attributes = T.attributes(F.getAttributes());
}

static void addGlobals(const Module &M, Translator &T) {
  if (!M.alias_empty() || !M.ifunc_empty() || !M.getModuleInlineAsm().empty())
    T.fail("DXIL has no aliases, ifuncs or inline assembly");
  auto IsKept = [&](const GlobalObject &Global) { return T.isKept(Global); };
  auto Variables = make_filter_range(M.globals(), IsKept);
  auto Functions = make_filter_range(M.functions(), IsKept);
  T.Out.Functions.reserve(M.size());
  for (const GlobalVariable &Variable : Variables)
    T.declare(Variable);
  for (const Function &F : Functions)
    T.declare(F);
  for (const GlobalVariable &Variable : Variables)
    addVariable(Variable, T);
  for (const Function &F : Functions)
    addFunction(F, T);
}

static bool isWanted(StringRef Name, Fidelity How) {
  code::MetadataUse Use = code::classifyMetadata(Name);
  if (How == Fidelity::Outline)
    return Use == code::MetadataUse::Described ||
           Use == code::MetadataUse::Read;
  return Name != PointeesName && Name != VariableLayoutsName &&
         Name != code::CompileUnitsName &&
         (How == Fidelity::Faithful || Use == code::MetadataUse::Described ||
          code::isForBitcode(Name));
}

void bridge::translateModule(const Module &M, Bridged &Whole,
                             TypeTranslator &Types) {
  Translator T(M, Whole, Types);
  T.Out.Triple = M.getTargetTriple().str();
  if (Whole.How != Fidelity::Outline)
    addGlobals(M, T);
  for (const NamedMDNode &Named : M.named_metadata()) {
    if (!isWanted(Named.getName(), Whole.How))
      continue;
    code::NamedMetadata Own{Named.getName().str()};
    for (const MDNode *Node : Named.operands())
      Own.Nodes.push_back(T.metadata(Node));
    T.Out.Named.push_back(std::move(Own));
  }
  if (Whole.How == Fidelity::Finished && hasDebugInfo(M))
    T.Debug.emplace(M, T);
  if (Whole.How != Fidelity::Outline)
    translateBodies(M, T);
  if (T.Debug)
    T.Debug->finish();
}
