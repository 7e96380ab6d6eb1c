// Prints a shader as LLVM text, with comments from the tables.

#include "Open.h"
#include "Reflection.h"
#include "Support/Locale.h"
#include "dxilgen/Code/Printer.h"
#include "dxilgen/IR/OpViews.h"
#include "dxilgen/Tools/Tools.h"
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
    auto *Symbol = dyn_cast<GlobalVariable>(R.Symbol);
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

static Error printSummary(raw_ostream &OS, const Module &M,
                          const ModuleInfo &Info, const OperationTable &Table) {
  Expected<json::Object> Shader = describeShader(M, Info, Table);
  if (!Shader)
    return Shader.takeError();
  std::string Summary;
  raw_string_ostream Plain(Summary);
  printReflection(Plain, *Shader);
  for (StringRef Line : split(Summary, '\n'))
    OS << (Line.empty() ? ";" : "; ") << Line << '\n';
  return Error::success();
}

Expected<ToolOutput> dxilgen::dump(StringRef Input,
                                   const OperationTable &Operations) {
  ClassicLocale Locale;
  LLVMContext Context;
  Expected<OpenShader> Shader = openShader(Input, Context, Operations);
  if (!Shader)
    return Shader.takeError();
  ToolOutput Result{"", Shader->Disagreements};
  append_range(Result.Warnings, Shader->Losses);
  raw_string_ostream OS(Result.Bytes);
  Module &M = *Shader->M;
  if (Error E = checkIsValidIR(M))
    Result.Warnings.push_back(toString(std::move(E)));
  if (Shader->Info) {
    if (Error E = printSummary(OS, M, *Shader->Info, Operations))
      Result.Warnings.push_back(toString(std::move(E)));
    keepSymbols(M, *Shader->Info);
  } else {
    Result.Warnings.push_back(
        Shader->Problem +
        "; the text has only the module, and none of the other parts");
  }
  detachLongLists(M);
  M.setSourceFileName("");
  CallExplainer Explainer(Operations);
  M.print(OS, &Explainer);
  return Result;
}
