// Checks root signatures and subobjects as they are declared.

#include "Interface/Rules.h"
#include "dxilgen/Core/Module/RootBindings.h"

namespace dxilgen {

using namespace code;

static Result<std::vector<uint8_t>> encode(Result<RootSignature> Root,
                                           bool IsLocal) {
  if (!Root)
    return Root.takeFault();
  constexpr uint32_t Local = spec::valueOf(spec::RootFlags::LocalRootSignature);
  if (IsLocal ? Root->Flags & ~Local : Root->Flags & Local)
    return refuse(DiagID::RootSignature,
                  IsLocal ? "a local root signature takes no other flag"
                          : "only a local root signature may have the flag "
                            "LOCAL_ROOT_SIGNATURE");
  if (IsLocal)
    Root->Flags = Local;
  if (Fault E = checkRootSignature(*Root))
    return E;
  if (Fault E = checkRootSize(*Root))
    return E;
  return writeRootSignature(*Root);
}

Result<std::vector<uint8_t>> encodeRootSignature(Result<RootSignature> Root,
                                                 ShaderTarget Target) {
  if (Target.Stage == ShaderStage::Library)
    return refuse(
        DiagID::Argument,
        "a library's root signatures are subobjects; call subobject()");
  return encode(std::move(Root), /*IsLocal=*/false);
}

Fault completeSubobject(Subobject &S, ShaderTarget Target) {
  using Kind = spec::SubobjectKind;
  if (Target.Stage != ShaderStage::Library)
    return refuse(DiagID::Argument, "only a library has subobjects");
  if (!spec::isCase(S.Kind))
    return refuse(DiagID::Argument, "'{0}' is of no known kind", S.Name);
  bool IsLocal = S.Kind == Kind::LocalRootSignature;
  if (!IsLocal && S.Kind != Kind::GlobalRootSignature)
    return {};
  Fault E =
      encode(S.RootSignature.empty() ? parseRootSignatureText(S.Source)
                                     : parseRootSignature(S.RootSignature),
             IsLocal)
          .moveInto(S.RootSignature);
  return E ? std::move(*E).after(format("in '{0}': ", S.Name)) : E;
}

} // namespace dxilgen
