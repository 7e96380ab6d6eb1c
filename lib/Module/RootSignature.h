// Root signatures as values: from bytes, HLSL's text or clang's metadata, and
// to bytes.

#ifndef DXILGEN_LIB_MODULE_ROOTSIGNATURE_H
#define DXILGEN_LIB_MODULE_ROOTSIGNATURE_H

#include "dxilgen/Module/ModuleInfo.h"
#include "llvm/MC/DXContainerRootSignature.h"

namespace dxilgen {

/// Its enumerations may hold any value.
struct RootSignature {
  struct Range {
    /// For a Count, no bound; for an Offset, after the range before.
    static constexpr uint32_t Open = UINT32_MAX;

    llvm::dxil::ResourceClass Class{};
    uint32_t Count = 1, Register = 0, Space = 0, Flags = 0, Offset = Open;
  };
  struct Parameter {
    llvm::dxbc::RootParameterType Type{};
    llvm::dxbc::ShaderVisibility Visibility{};
    /// One, unless it is a table.
    std::vector<Range> Ranges;
    uint32_t NumConstants = 0;

    bool isTable() const {
      return Type == llvm::dxbc::RootParameterType::DescriptorTable;
    }
  };

  static constexpr uint32_t Version11 = 2;

  /// 1 for version 1.0, 2 for 1.1, 3 for 1.2.
  uint32_t Version = 0, Flags = 0;
  std::vector<Parameter> Parameters;
  std::vector<llvm::mcdxbc::StaticSampler> Samplers;
};

/// Any bytes are safe.
llvm::Expected<RootSignature> parseRootSignature(llvm::ArrayRef<uint8_t> Bytes);

/// Reads HLSL's form, as version 1.1. An error names its column.
llvm::Expected<RootSignature> parseRootSignatureText(llvm::StringRef Text);

std::vector<uint8_t> writeRootSignature(const RootSignature &Root);

/// That of a root descriptor of this class.
llvm::dxbc::RootParameterType
getDescriptorType(llvm::dxil::ResourceClass Class);

/// Moves each of Info.RootSignatures, as bytes, to its entry point in a
/// library, or else to the module.
llvm::Error serializeRootSignatures(ModuleInfo &Info);

} // namespace dxilgen

#endif
