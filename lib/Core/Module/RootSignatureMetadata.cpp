// Reads clang's form of a root signature: a tuple for each element, with its
// name and then its numbers.

#include "TupleReader.h"
#include "dxilgen/Core/Module/RootSignature.h"

namespace dxilgen {

using namespace code;
using schema::TupleReader;
using spec::RootParameterType;

/// An element's fields follow its name, and it has no others.
template <typename... T> static void readFields(TupleReader &F, T &...Fields) {
  unsigned Position = 0;
  F.size(1 + sizeof...(Fields));
  (F.field(++Position, Fields, "a field"), ...);
}

static void readTable(TupleReader &F, RootSignature::Parameter &P) {
  F.field(1, P.Visibility, "the visibility");
  for (unsigned I = 2; I < F.count() && F.spend(sizeof(RootRange)); ++I) {
    F.require(bool(F.at(I)), "a range", "a tuple");
    F.group(I, "a range", [&](TupleReader &Clause) {
      RootRange &R = P.Ranges.emplace_back();
      std::string Name;
      Clause.field(0, Name, "a range's class");
      if (Clause.require(parseDescriptorName(Name).has_value(),
                         "a range's class", "known"))
        R.Class = *parseDescriptorName(Name);
      readFields(Clause, R.Count, R.Register, R.Space, R.Offset, R.Flags);
    });
  }
}

static void readElement(TupleReader &F, RootSignature &Root) {
  std::string Name;
  F.field(0, Name, "its name");
  if (Name == "RootFlags")
    return readFields(F, Root.Flags);
  if (Name == "StaticSampler") {
    RootSignature::Sampler &S = Root.Samplers.emplace_back();
    S.visitFields(S,
                  [&](auto &...Fields) { readFields(F, Fields..., S.Flags); });
    F.require(!S.Flags, "its flags value",
              "0, as it must be before version 1.2");
    return;
  }
  RootSignature::Parameter &P = Root.Parameters.emplace_back();
  if (Name == "DescriptorTable")
    return readTable(F, P);
  RootRange &R = P.Ranges.emplace_back();
  if (Name == "RootConstants") {
    P.Type = RootParameterType::Constants32Bit;
    return readFields(F, P.Visibility, R.Register, R.Space, P.NumConstants);
  }
  if (F.require(contains({"RootCBV", "RootSRV", "RootUAV"}, Name), "its name",
                "known"))
    P.Type =
        getDescriptorType(*parseDescriptorName(Name.substr(Name.size() - 3)));
  readFields(F, P.Visibility, R.Register, R.Space, R.Flags);
}

static Result<std::vector<uint8_t>>
serialize(schema::ReadState &Found, const RootSignatureSource &Source) {
  if (Source.Version != 1 && Source.Version != RootSignature::Version11)
    return refuse(DiagID::RootSignature,
                  "the validator accepts only versions 1.0 and 1.1 (numbers 1 "
                  "and 2), not number {0}",
                  Source.Version);
  RootSignature Root{Source.Version};
  for (auto [I, Element] :
       enumerate(Found.M.Metadata.operands(Source.Elements))) {
    TupleReader F(Element, "it", Found);
    if (F.spend(sizeof(RootSignature::Sampler)))
      readElement(F, Root);
    if (!Found.empty())
      return refuse(DiagID::RootSignature, "element {0} is malformed: {1}", I,
                    Found.Problem);
  }
  return writeRootSignature(Root);
}

Fault serializeRootSignatures(const Module &M, ModuleInfo &Info) {
  std::map<FunctionId, std::vector<uint8_t> *> Places;
  for (EntryPoint &Entry : Info.Entries)
    Places[Entry.Function] =
        Info.isLibrary() ? &Entry.RootSignature : &Info.RootSignature;
  schema::ReadState Found{M};
  for (const RootSignatureSource &Source :
       std::exchange(Info.RootSignatures, {})) {
    std::vector<uint8_t> *Bytes = Places[Source.Function];
    const std::string &Name = M.Functions[Source.Function].Name;
    if (Bytes && !Bytes->empty())
      return refuse(DiagID::RootSignature, "'{0}' has two root signatures",
                    Name);
    if (Fault E = Bytes ? serialize(Found, Source).moveInto(*Bytes) : Fault())
      return std::move(*E).after(
          format("in the root signature of '{0}': ", Name));
  }
  return {};
}

} // namespace dxilgen
