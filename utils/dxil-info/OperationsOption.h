// The option --operations, which the commands about operations share.

#ifndef DXILGEN_UTILS_DXIL_INFO_OPERATIONSOPTION_H
#define DXILGEN_UTILS_DXIL_INFO_OPERATIONSOPTION_H

#include "Files.h"
#include "dxilgen/IR/OperationTable.h"
#include "llvm/Support/CommandLine.h"

namespace dxilgen {

class OperationsOption {
public:
  template <typename... Commands>
  explicit OperationsOption(Commands &...Owners)
      : Path("operations", llvm::cl::value_desc("file.json"),
             llvm::cl::desc(
                 "Operations of your own, from dxil-tblgen -gen-dxil-json"),
             llvm::cl::sub(Owners)...) {}

  /// DXIL's operations alone, if the option was not given.
  llvm::Expected<OperationTable> load() const {
    if (!Path.getNumOccurrences())
      return OperationTable();
    std::string Text;
    OperationTable Table;
    llvm::Error Failure = readFile(Path, Text);
    if (!Failure)
      Failure = OperationTable::fromJSON(Text).moveInto(Table);
    if (Failure)
      return llvm::createFileError(Path, std::move(Failure));
    return Table;
  }

private:
  llvm::cl::opt<std::string> Path;
};

} // namespace dxilgen

#endif
