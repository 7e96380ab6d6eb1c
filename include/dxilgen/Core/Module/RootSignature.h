// Root signatures as values: from bytes, HLSL's text or clang's metadata, and
// to bytes.

#ifndef DXILGEN_CORE_MODULE_ROOTSIGNATURE_H
#define DXILGEN_CORE_MODULE_ROOTSIGNATURE_H

#include "dxilgen/Core/Module/ModuleInfo.h"
#include <cfloat>

namespace dxilgen {

/// Registers that a parameter of a root signature binds.
struct RootRange {
  /// For a Count, no bound; for an Offset, after the range before.
  static constexpr uint32_t Open = UINT32_MAX;

  spec::ResourceClass Class{};
  uint32_t Count = 1, Register = 0, Space = 0, Flags = 0, Offset = Open;
};

/// Its enumerations may hold any value.
struct RootSignature {
  struct Parameter {
    spec::RootParameterType Type{};
    spec::ShaderVisibility Visibility{};
    /// One, unless it is a table.
    std::vector<RootRange> Ranges;
    uint32_t NumConstants = 0;

    bool isTable() const {
      return Type == spec::RootParameterType::DescriptorTable;
    }
  };
  /// It starts with HLSL's defaults.
  struct Sampler {
    using Mode = spec::TextureAddressMode;

    /// Visits those of version 1.1, in the order of the bytes.
    template <typename Self, typename Visitor>
    static void visitFields(Self &S, Visitor Visit) {
      Visit(S.Filter, S.AddressU, S.AddressV, S.AddressW, S.MipLODBias,
            S.MaxAnisotropy, S.Comparison, S.BorderColor, S.MinLOD, S.MaxLOD,
            S.Register, S.Space, S.Visibility);
    }

    spec::SamplerFilter Filter = spec::SamplerFilter::Anisotropic;
    Mode AddressU = Mode::Wrap, AddressV = Mode::Wrap, AddressW = Mode::Wrap;
    float MipLODBias = 0;
    uint32_t MaxAnisotropy = 16;
    spec::ComparisonFunc Comparison = spec::ComparisonFunc::LessEqual;
    spec::StaticBorderColor BorderColor = spec::StaticBorderColor::OpaqueWhite;
    float MinLOD = 0, MaxLOD = FLT_MAX;
    uint32_t Register = 0, Space = 0;
    spec::ShaderVisibility Visibility{};
    uint32_t Flags = 0;
  };

  static constexpr uint32_t Version11 = 2;

  /// 1 for version 1.0, 2 for 1.1, 3 for 1.2.
  uint32_t Version = 0, Flags = 0;
  std::vector<Parameter> Parameters;
  std::vector<Sampler> Samplers;
};

/// Any bytes are safe.
code::Result<RootSignature> parseRootSignature(code::Span<uint8_t> Bytes);

/// Reads HLSL's form, as version 1.1. An error names its column.
code::Result<RootSignature> parseRootSignatureText(std::string_view Text);

std::vector<uint8_t> writeRootSignature(const RootSignature &Root);

/// The opposite of getDescriptorName, in any case.
std::optional<spec::ResourceClass> parseDescriptorName(std::string_view Name);

/// That of a root descriptor of this class.
spec::RootParameterType getDescriptorType(spec::ResourceClass Class);

/// Moves each of Info.RootSignatures, as bytes, to its entry point in a
/// library, or else to the module.
code::Fault serializeRootSignatures(const code::Module &M,
                                    code::ModuleInfo &Info);

} // namespace dxilgen

#endif
