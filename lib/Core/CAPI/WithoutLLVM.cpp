// The readers of libdxilgen-core.

#include "Interface/Result.h"
#include "dxilgen/Core/Verify/Verify.h"

namespace dxilgen::capi {

code::Result<Findings> checkInput(std::string_view Bytes) {
  return code::check(Bytes);
}

code::Result<code::OpenShader> openInput(std::string_view Bytes) {
  return code::openShader(Bytes);
}

} // namespace dxilgen::capi
