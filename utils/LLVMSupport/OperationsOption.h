// The option --operations, which the programs share.

#ifndef DXILGEN_UTILS_LLVMSUPPORT_OPERATIONSOPTION_H
#define DXILGEN_UTILS_LLVMSUPPORT_OPERATIONSOPTION_H

#include "Errors.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/IR/OperationTable.h"
#include "llvm/Support/CommandLine.h"

namespace dxilgen {

inline llvm::Expected<OperationTable> loadOperations(const std::string &Path) {
  std::string Text;
  OperationTable Table;
  if (report(readFile(Path).moveInto(Text), Path) ||
      report(OperationTable::fromJSON(Text).moveInto(Table), Path))
    return alreadyReported();
  return Table;
}

class OperationsOption {
public:
  explicit OperationsOption(llvm::cl::OptionCategory &Category)
      : Path("operations", llvm::cl::value_desc("file.json"),
             llvm::cl::desc(
                 "Operations of your own, from dxil-tblgen -gen-dxil-json"),
             llvm::cl::cat(Category)) {}

  /// DXIL's operations alone, if the option was not given.
  llvm::Expected<OperationTable> load() const {
    return Path.getNumOccurrences() ? loadOperations(Path) : OperationTable();
  }

  const std::string &getPath() const { return Path; }

private:
  llvm::cl::opt<std::string> Path;
};

} // namespace dxilgen

#endif
