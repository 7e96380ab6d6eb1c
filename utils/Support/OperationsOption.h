// The option --operations, which the programs share.

#ifndef DXILGEN_UTILS_SUPPORT_OPERATIONSOPTION_H
#define DXILGEN_UTILS_SUPPORT_OPERATIONSOPTION_H

#include "Report.h"
#include "Support/Files.h"
#include "dxilgen/IR/OperationTable.h"
#include "llvm/Support/CommandLine.h"

namespace dxilgen {

class OperationsOption {
public:
  /// Takes subcommands, or a category.
  template <typename... Groups>
  explicit OperationsOption(Groups &...Owners)
      : Path("operations", llvm::cl::value_desc("file.json"),
             llvm::cl::desc(
                 "Operations of your own, from dxil-tblgen -gen-dxil-json"),
             within(Owners)...) {}

  /// DXIL's operations alone, if the option was not given.
  llvm::Expected<OperationTable> load() const {
    if (!Path.getNumOccurrences())
      return OperationTable();
    std::string Text;
    OperationTable Table;
    llvm::Error Failure = readFile(Path, Text);
    if (!Failure)
      Failure = OperationTable::fromJSON(Text).moveInto(Table);
    if (report(std::move(Failure), Path))
      return alreadyReported();
    return Table;
  }

  const std::string &getPath() const { return Path; }

private:
  static auto within(llvm::cl::SubCommand &S) { return llvm::cl::sub(S); }
  static auto within(llvm::cl::OptionCategory &C) { return llvm::cl::cat(C); }

  llvm::cl::opt<std::string> Path;
};

} // namespace dxilgen

#endif
