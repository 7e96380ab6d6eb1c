// Takes root signatures in LLVM's form or in HLSL's, and checks them at once.

#include "State.h"
#include "dxilgen/Core/Module/RootSignature.h"

using namespace llvm;
using namespace llvm::hlsl::rootsig;
using namespace dxilgen;
using namespace dxilgen::builder;
using spec::ResourceClass;

namespace {

/// LLVM's enumerations have Direct3D's values, as ours do.
struct Same {
  template <typename Theirs>
  explicit Same(Theirs Given) : Value(uint32_t(Given)) {}
  template <typename Ours> operator Ours() const { return Ours(Value); }
  uint32_t Value;
};

/// A visitor of RootElements.
struct Converter {
  void operator()(dxbc::RootFlags Flags) { Root.Flags |= uint32_t(Flags); }

  void operator()(const RootConstants &C) {
    Root.Parameters.push_back({spec::RootParameterType::Constants32Bit,
                               Same(C.Visibility),
                               {{ResourceClass::CBuffer, 1,
                                 take(C.Reg, ResourceClass::CBuffer), C.Space}},
                               C.Num32BitConstants});
  }

  void operator()(const RootDescriptor &D) {
    ResourceClass Class = Same(D.Type);
    if (Class == ResourceClass::Sampler)
      Fault = "is a sampler, which cannot be a root descriptor";
    Root.Parameters.push_back(
        {getDescriptorType(Class),
         Same(D.Visibility),
         {{Class, 1, take(D.Reg, Class), D.Space, uint32_t(D.Flags)}}});
  }

  void operator()(const DescriptorTableClause &C) {
    Clauses.push_back({Same(C.Type), C.NumDescriptors,
                       take(C.Reg, Same(C.Type)), C.Space, uint32_t(C.Flags),
                       C.Offset});
  }

  void operator()(const DescriptorTable &T) {
    if (T.NumClauses != Clauses.size())
      Fault = "is a table, which must come straight after its NumClauses "
              "clauses";
    Root.Parameters.push_back({spec::RootParameterType::DescriptorTable,
                               Same(T.Visibility), std::exchange(Clauses, {})});
  }

  void operator()(const StaticSampler &S) {
    if (S.Flags != dxbc::StaticSamplerFlags::None)
      Fault = "has flags, which need version 1.2; the validator lacks that";
    Root.Samplers.push_back({Same(S.Filter), Same(S.AddressU), Same(S.AddressV),
                             Same(S.AddressW), S.MipLODBias, S.MaxAnisotropy,
                             Same(S.CompFunc), Same(S.BorderColor), S.MinLOD,
                             S.MaxLOD, take(S.Reg, ResourceClass::Sampler),
                             S.Space, Same(S.Visibility)});
  }

  uint32_t take(Register R, ResourceClass Class) {
    if (StringRef("btus").substr(unsigned(R.ViewType), 1) !=
        StringRef("tubs").substr(unsigned(Class), 1))
      Fault = "has a register of another class than its own";
    return R.Number;
  }

  RootSignature Root{RootSignature::Version11};
  /// Those of the table that comes next.
  std::vector<RootRange> Clauses;
  const char *Fault = nullptr;
};

} // namespace

static Expected<RootSignature> convert(ShaderBuilder::RootElements Elements) {
  Converter C;
  for (auto [I, Element] : enumerate(Elements)) {
    std::visit(C, Element);
    if (!C.Clauses.empty() &&
        (I + 1 == Elements.size() ||
         !std::holds_alternative<DescriptorTableClause>(Element)))
      C.Fault = "comes where a table must follow its clauses";
    if (C.Fault)
      return diagnose(DiagID::RootSignature,
                      "element " + Twine(I) + " " + C.Fault);
  }
  return std::move(C.Root);
}

static void setRoot(Shader &S, code::Result<RootSignature> Root) {
  S.fail("rootSignature",
         toError(encodeRootSignature(std::move(Root), S.Target)
                     .moveInto(S.FrontEnd.Info.RootSignature)));
}

void ShaderBuilder::rootSignature(RootElements Elements) {
  setRoot(*State, toResult(convert(Elements)));
}

void ShaderBuilder::parseRoot(StringRef Source) {
  setRoot(*State, parseRootSignatureText(Source));
}

void ShaderBuilder::subobject(Subobject S, RootElements Root) {
  if (S.RootSignature.empty() && !Root.empty()) {
    Expected<RootSignature> Given = convert(Root);
    if (!Given)
      return State->fail(
          "subobject", locate(Given.takeError(), {}, "in '" + S.Name + "': "));
    S.RootSignature = writeRootSignature(*Given);
  }
  State->fail("subobject", toError(completeSubobject(S, State->Target)));
  State->FrontEnd.Info.Subobjects.push_back(std::move(S));
}
