// The bytes of a root signature, which are words that refer to each other by
// their offsets.

#include "dxilgen/Core/Module/RootSignature.h"
#include "dxilgen/Core/Support/Bytes.h"

namespace dxilgen {

using namespace code;
using spec::ResourceClass;
using spec::RootParameterType;

namespace {

class ByteParser {
public:
  explicit ByteParser(Span<uint8_t> Bytes)
      : Data(asText(Bytes)), ItemsLeft(Bytes.size() / sizeof(uint32_t)) {}

  Result<RootSignature> parse() {
    uint64_t At = 0;
    Root.Version = word(At);
    if (Root.Version < 1 || Root.Version > 3)
      fail(format("has the unknown version number {0}", Root.Version));
    list(At, Root.Parameters, &ByteParser::parameter);
    list(At, Root.Samplers, &ByteParser::sampler);
    Root.Flags = word(At);
    if (!Problem.empty())
      return refuse(DiagID::RootSignature, "the root signature {0}", Problem);
    return std::move(Root);
  }

private:
  void fail(std::string Cause) {
    if (Problem.empty())
      Problem = std::move(Cause);
  }

  uint32_t word(uint64_t &At) {
    At += sizeof(uint32_t);
    if (At <= Data.size())
      return readWord(Data, At - sizeof(uint32_t));
    fail(format("refers to byte {0}, but has {1}", At - sizeof(uint32_t),
                Data.size()));
    return 0;
  }
  template <typename... T> void words(uint64_t &At, T &...Fields) {
    ((Fields = bitCast<T>(word(At))), ...);
  }

  /// A count and the offset of the first item.
  template <typename T>
  void list(uint64_t &At, std::vector<T> &Items,
            T (ByteParser::*Read)(uint64_t &)) {
    uint32_t Count = word(At);
    uint64_t Item = word(At);
    // Tables that share their ranges could ask for any amount of memory.
    if (Count > ItemsLeft)
      return fail("lists more items than its bytes can hold");
    ItemsLeft -= Count;
    while (Count-- && Problem.empty())
      Items.push_back((this->*Read)(Item));
  }

  RootRange range(uint64_t &At) {
    RootRange R;
    uint32_t Type = word(At);
    if (Type >= spec::valueOf(ResourceClass::Invalid))
      fail(format("has a range of the unknown type {0}", Type));
    R.Class = ResourceClass(Type);
    words(At, R.Count, R.Register, R.Space);
    R.Flags = Root.Version > 1 ? word(At) : 0;
    R.Offset = word(At);
    return R;
  }

  RootSignature::Parameter parameter(uint64_t &At) {
    RootSignature::Parameter P;
    words(At, P.Type, P.Visibility);
    uint64_t Body = word(At);
    if (!spec::isCase(P.Type))
      fail(format("has a parameter of the unknown type {0}", uint32_t(P.Type)));
    if (P.isTable()) {
      list(Body, P.Ranges, &ByteParser::range);
      return P;
    }
    RootRange &R = P.Ranges.emplace_back();
    R.Class = P.Type == RootParameterType::SRV   ? ResourceClass::SRV
              : P.Type == RootParameterType::UAV ? ResourceClass::UAV
                                                 : ResourceClass::CBuffer;
    words(Body, R.Register, R.Space);
    if (P.Type == RootParameterType::Constants32Bit)
      P.NumConstants = word(Body);
    else if (Root.Version > 1)
      R.Flags = word(Body);
    return P;
  }

  RootSignature::Sampler sampler(uint64_t &At) {
    RootSignature::Sampler S;
    S.visitFields(S, [&](auto &...Fields) { words(At, Fields...); });
    S.Flags = Root.Version > 2 ? word(At) : 0;
    return S;
  }

  std::string_view Data;
  size_t ItemsLeft;
  RootSignature Root;
  std::string Problem;
};

} // namespace

Result<RootSignature> parseRootSignature(Span<uint8_t> Bytes) {
  return ByteParser(Bytes).parse();
}

RootParameterType getDescriptorType(ResourceClass Class) {
  return Class == ResourceClass::SRV   ? RootParameterType::SRV
         : Class == ResourceClass::UAV ? RootParameterType::UAV
                                       : RootParameterType::CBV;
}

std::vector<uint8_t> writeRootSignature(const RootSignature &Root) {
  constexpr uint32_t HeaderSize = 24, ParameterSize = 12;
  std::string Out, Parameters, Bodies;
  auto Put = [](std::string &To, auto... Fields) {
    (appendWord(To, bitCast<uint32_t>(Fields)), ...);
  };
  auto NextBody = [&]() -> uint32_t {
    return HeaderSize + ParameterSize * Root.Parameters.size() + Bodies.size();
  };
  for (const RootSignature::Parameter &P : Root.Parameters) {
    Put(Parameters, P.Type, P.Visibility, NextBody());
    if (P.isTable())
      Put(Bodies, uint32_t(P.Ranges.size()), NextBody() + 8);
    for (const RootRange &R : P.Ranges) {
      if (P.isTable())
        Put(Bodies, R.Class, R.Count);
      Put(Bodies, R.Register, R.Space);
      if (P.Type == RootParameterType::Constants32Bit)
        Put(Bodies, P.NumConstants);
      else if (Root.Version > 1)
        Put(Bodies, R.Flags);
      if (P.isTable())
        Put(Bodies, R.Offset);
    }
  }
  Put(Out, Root.Version, uint32_t(Root.Parameters.size()), HeaderSize,
      uint32_t(Root.Samplers.size()), NextBody(), Root.Flags);
  Out += Parameters + Bodies;
  for (const RootSignature::Sampler &S : Root.Samplers) {
    S.visitFields(S, [&](auto... Fields) { Put(Out, Fields...); });
    if (Root.Version > 2)
      Put(Out, S.Flags);
  }
  return {Out.begin(), Out.end()};
}

std::optional<ResourceClass> parseDescriptorName(std::string_view Name) {
  for (const EnumCase &Case : spec::getEnumInfo(ResourceClass()).Cases)
    if (equalsIgnoringCase(Name, getDescriptorName(ResourceClass(Case.Value))))
      return ResourceClass(Case.Value);
  return std::nullopt;
}

} // namespace dxilgen
