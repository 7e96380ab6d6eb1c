// DXIL's operations together with a user's own.

#ifndef DXILGEN_CORE_CALLS_OPERATIONSET_H
#define DXILGEN_CORE_CALLS_OPERATIONSET_H

#include "dxilgen/Core/Support/Result.h"
#include "dxilgen/Table/Operations.h"
#include <map>
#include <memory>

namespace dxilgen {

/// A set never changes, and copies share its contents, so it is cheap to pass
/// and safe among threads. What it hands out lives as long as any copy.
/// One that has operations of your own is made as an OperationTable.
class OperationSet {
public:
  /// By rising opcode.
  std::vector<const OpCodeProperty *> operations() const;

  /// These give null if there is no such operation.
  const OpCodeProperty *find(OpCode Code) const {
    const OpCodeProperty *Op = getOpCodeProperty(Code);
    return Op || !Own ? Op : findOwn(Code);
  }
  const OpCodeProperty *find(std::string_view Name) const;

  /// Those that are not DXIL's.
  struct Additions {
    std::map<OpCode, const OpCodeProperty *> ByCode;
    std::map<std::string_view, const OpCodeProperty *> ByName;
  };

protected:
  std::shared_ptr<const Additions> Own;

private:
  const OpCodeProperty *findOwn(OpCode Code) const;
};

namespace code {
/// For an opcode that no operation has.
Failure refuseOpCode(OpCode Code);
/// For a call of a dx.op function whose first argument is no opcode.
Failure refuseMissingOpCode(std::string_view Callee);
} // namespace code

} // namespace dxilgen

#endif
