// Prints a shader as LLVM text, with comments from the tables.

#include "Open.h"
#include "Support/Interface/Locale.h"
#include "dxilgen/Core/Code/Printer.h"
#include "dxilgen/Core/Verify/Verify.h"
#include "dxilgen/IR/OpViews.h"
#include "dxilgen/Module/ModuleInfo.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace dxilgen;

namespace {

class CallExplainer : public AssemblyAnnotationWriter {
public:
  explicit CallExplainer(const OperationTable &Table) : Table(Table) {}

  void printInfoComment(const Value &V, formatted_raw_ostream &OS) override {
    auto Call = OperationView::match(V, Table);
    if (!Call)
      return;
    auto FindConstant = [&](unsigned I) -> std::optional<uint64_t> {
      if (auto *Number = dyn_cast<ConstantInt>(Call->operand(I)))
        return Number->getLimitedValue();
      return std::nullopt;
    };
    OS << "  ; " << code::explainCall(Call->property(), FindConstant);
  }

private:
  const OperationTable &Table;
};

} // namespace

/// Names the variables that only records use, and keeps passes from deleting
/// them.
static void keepSymbols(Module &M, const ModuleInfo &Info) {
  SmallVector<GlobalValue *> Symbols;
  for (const ResourceRecord &R : Info.Resources.all()) {
    auto *Symbol = Info.getSymbol(R);
    if (!Symbol)
      continue;
    if (!Info.isLibrary() && Symbol->use_empty() && !R.Name.empty() &&
        !StringRef(R.Name).contains('.'))
      Symbol->setName(StringRef(R.Name).split('\0').first);
    Symbols.push_back(Symbol);
  }
  if (!Symbols.empty() && !M.getNamedValue("llvm.compiler.used"))
    appendToCompilerUsed(M, Symbols);
}

/// LLVM's parser hashes a tuple anew for each operand that is defined after it,
/// unless the tuple is distinct.
static void detachLongLists(Module &M) {
  constexpr unsigned Long = 1000;
  auto Detach = [&](Metadata *MD) -> MDNode * {
    auto *List = dyn_cast_if_present<MDTuple>(MD);
    if (!List || List->isDistinct() || List->getNumOperands() < Long)
      return nullptr;
    return MDNode::getDistinct(M.getContext(),
                               to_vector_of<Metadata *>(List->operands()));
  };
  for (NamedMDNode &Named : M.named_metadata())
    for (unsigned I = 0; I != Named.getNumOperands(); ++I) {
      if (MDNode *Own = Detach(Named.getOperand(I)))
        Named.setOperand(I, Own);
      for (unsigned J = 0; J != Named.getOperand(I)->getNumOperands(); ++J)
        if (MDNode *Inner = Detach(Named.getOperand(I)->getOperand(J)))
          Named.getOperand(I)->replaceOperandWith(J, Inner);
    }
}

static Error printSummary(raw_ostream &OS, const code::OpenShader &Shader,
                          const OperationTable &Table) {
  std::string Summary;
  if (Error E = toError(code::reflect(Shader, ReflectionFormat::Text, Table)
                            .moveInto(Summary)))
    return E;
  for (StringRef Line : split(Summary, '\n'))
    OS << (Line.empty() ? ";" : "; ") << Line << '\n';
  return Error::success();
}

Expected<ToolOutput> dxilgen::dump(StringRef Input,
                                   const OperationTable &Operations) {
  ClassicLocale Locale;
  LLVMContext Context;
  Expected<OpenModule> Opened = openModule(Input, Context, Operations);
  if (!Opened)
    return Opened.takeError();
  const code::OpenShader &Shader = Opened->Shader;
  ToolOutput Result{"", Shader.Warnings};
  append_range(Result.Warnings, Opened->Losses);
  if (Findings Found = code::verifyStructure(Shader.Code); !Found.empty())
    Result.Warnings.push_back(Found[0].toFailure().str());
  raw_string_ostream OS(Result.Bytes);
  if (Shader.Problem)
    Result.Warnings.push_back(
        Shader.Problem->str() +
        "; the text has only the module, and none of the other parts");
  else if (Error E = printSummary(OS, Shader, Operations))
    Result.Warnings.push_back(toString(std::move(E)));
  Module &M = *Opened->M;
  if (std::optional<ModuleInfo> Info = expectedToOptional(readModuleInfo(M)))
    keepSymbols(M, *Info);
  detachLongLists(M);
  M.setSourceFileName("");
  CallExplainer Explainer(Operations);
  M.print(OS, &Explainer);
  return Result;
}
