// The commands of dxil-info.

#ifndef DXILGEN_UTILS_DXIL_INFO_COMMANDS_H
#define DXILGEN_UTILS_DXIL_INFO_COMMANDS_H

#include "Arguments.h"
#include "dxilgen/Core/Calls/OperationSet.h"

namespace dxilgen {

Command getCheckCommand();
Command getSourcesCommand();
Command getStatsCommand();
Command getReflectCommand();
Command getDumpCommand();
Command getDisassembleCommand();
Command getListCommand();
Command getOpCommand();
Command getDeclareCommand();

inline constexpr Option
    OwnOperations = {"operations", "FILE.json",
                     "Operations of your own, from dxil-tblgen -gen-dxil-json"},
    ModelOption = {"shader-model", "MODEL", "The shader model, such as 6.6"},
    StageOption = {"stage", "STAGE", "The stage, such as compute"},
    MinPrecision = {"min-precision", nullptr,
                    "Treat half and i16 as minimum-precision types"};

/// What the commands about operations take from their arguments.
struct Query {
  /// False after a message.
  bool read(const Arguments &Given);

  OperationSet Operations;
  std::optional<ShaderModel> Model;
  std::optional<ShaderStage> Stage;
  /// The one that the first operand names, if there is one.
  const OpCodeProperty *Op = nullptr;
};

/// In LLVM 3.7's words and order.
std::string spellAttributes(const OpCodeProperty &Op);

} // namespace dxilgen

#endif
