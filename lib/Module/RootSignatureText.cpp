// Reads the root signatures of HLSL, such as "CBV(b0, space = 1)". The text
// becomes a tree first, since all its lists have one form.

#include "RootSignature.h"
#include "dxilgen/Support/Diagnostic.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Frontend/HLSL/HLSLRootSignature.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;
using namespace dxilgen;
using dxil::ResourceClass;
using Range = RootSignature::Range;

namespace {

/// `Name(Parts)`, `Name = Words`, or Words alone. Bars join several words.
struct Item {
  StringRef Name;
  SmallVector<StringRef, 1> Words;
  std::vector<Item> Parts;

  bool isList() const { return Words.empty(); }
  StringRef start() const { return Name.empty() ? Words[0] : Name; }
};

class TextReader {
public:
  explicit TextReader(StringRef Text) : Text(Text), Rest(Text) {}

  Expected<RootSignature> read() {
    Rest.consume_front("\xEF\xBB\xBF");
    std::vector<Item> All = readList(0);
    if (!Rest.ltrim().empty())
      fail(Rest.ltrim(), "expected ',' or the end");
    for (Item &Each : All)
      if (Problem.empty())
        addElement(Each);
    if (!Problem.empty())
      return diagnose(DiagID::RootSignature, Problem);
    return std::move(Root);
  }

private:
  /// Keeps the first fault. \p At is a part of the text.
  void fail(StringRef At, const Twine &Cause) {
    if (!Problem.empty())
      return;
    StringRef Before = Text.take_front(At.data() - Text.data());
    if (Before.contains('\n'))
      Problem = "line " + utostr(Before.count('\n') + 1) + ", ";
    Problem +=
        ("column " + Twine(Before.size() - Before.rfind('\n')) + ": " + Cause)
            .str();
  }

  bool skip(StringRef Mark) {
    Rest = Rest.ltrim();
    return Rest.consume_front(Mark);
  }

  StringRef readWord() {
    Rest = Rest.ltrim();
    StringRef Word = Rest.take_while(
        [](char C) { return isAlnum(C) || StringRef("_.+-").contains(C); });
    if (Word.empty())
      fail(Rest, "expected a name or a number");
    Rest = Rest.drop_front(Word.size());
    return Word;
  }

  std::vector<Item> readList(unsigned Depth) {
    std::vector<Item> Items;
    if (Depth && Rest.ltrim().starts_with(")"))
      return Items;
    // The text may be empty, or end with a comma.
    while (Problem.empty() && (Depth || !Rest.ltrim().empty())) {
      Items.push_back(readItem(Depth));
      if (!skip(","))
        break;
    }
    return Items;
  }

  Item readItem(unsigned Depth) {
    // A table holds ranges, and nothing goes deeper.
    constexpr unsigned MaxDepth = 2;
    Item New;
    StringRef First = readWord();
    if (Depth < MaxDepth && skip("(")) {
      New = {First, {}, readList(Depth + 1)};
      if (!skip(")"))
        fail(Rest, "expected ',' or ')'");
      return New;
    }
    if (skip("="))
      New.Name = std::exchange(First, readWord());
    New.Words.push_back(First);
    while (Problem.empty() && skip("|"))
      New.Words.push_back(readWord());
    return New;
  }

  /// Takes the words of the parameter \p Name out of \p List; none if it is
  /// not there. The register is the parameter without a name.
  SmallVector<StringRef, 1> takeWords(Item &List, StringRef Name) {
    auto Found = find_if(List.Parts, [&](const Item &Part) {
      return !Part.isList() && Part.Name.equals_insensitive(Name);
    });
    if (Found == List.Parts.end())
      return {};
    SmallVector<StringRef, 1> Words = Found->Words;
    List.Parts.erase(Found);
    return Words;
  }

  std::optional<StringRef> takeWord(Item &List, StringRef Name) {
    SmallVector<StringRef, 1> Words = takeWords(List, Name);
    if (Words.size() > 1)
      fail(Words[1], "only flags can be joined by '|'");
    return Words.empty() ? std::nullopt : std::optional(Words[0]);
  }

  /// Each parameter that \p List may have has been taken.
  void expectNoMore(const Item &List) {
    if (!List.Parts.empty())
      fail(List.Parts[0].start(), "'" + List.Parts[0].start() +
                                      "' is given twice, or has no place in " +
                                      List.Name);
  }

  uint32_t toNumber(StringRef Word) {
    uint32_t Number = 0;
    if (Word.substr(Word.starts_with("+")).getAsInteger(10, Number))
      fail(Word, "'" + Word + "' is no number from 0 to 4294967295");
    return Number;
  }

  /// The word \p Open stands for Range::Open.
  uint32_t takeNumber(Item &List, StringRef Name, uint32_t Default,
                      StringRef Open = "") {
    std::optional<StringRef> Word = takeWord(List, Name);
    return !Word                            ? Default
           : Word->equals_insensitive(Open) ? Range::Open
                                            : toNumber(*Word);
  }

  float takeFloat(Item &List, StringRef Name, float Default) {
    std::optional<StringRef> Word = takeWord(List, Name);
    if (!Word)
      return Default;
    APFloat Number(APFloat::IEEEsingle());
    StringRef Digits = Word->drop_back(Word->ends_with_insensitive("f"));
    if (errorToBool(
            Number.convertFromString(Digits, APFloat::rmNearestTiesToEven)
                .takeError()) ||
        !Number.isFinite())
      fail(*Word, "'" + *Word + "' is no number that a float can hold");
    return Number.convertToFloat();
  }

  uint32_t takeRegister(Item &List, ResourceClass Class) {
    std::string Letter(1, "tubs"[unsigned(Class)]);
    StringRef Word = takeWord(List, "").value_or(List.Name);
    uint32_t Number = 0;
    if (!Word.starts_with(Letter) || Word.drop_front().getAsInteger(10, Number))
      fail(Word, List.Name + " needs a register such as " + Letter + "0");
    return Number;
  }

  /// HLSL's words are LLVM's names, with underscores and after a \p Prefix.
  template <typename Enum>
  Enum toCase(StringRef Word, StringRef Prefix, ArrayRef<EnumEntry<Enum>> All) {
    StringRef Own = Word;
    if (Own.consume_front_insensitive(Prefix))
      for (const EnumEntry<Enum> &Case : All)
        if (Case.Name.equals_insensitive(join(split(Own, '_'), "")))
          return Case.Value;
    fail(Word, "'" + Word + "' is no value that may stand here");
    return {};
  }

  template <typename Enum>
  Enum takeCase(Item &List, StringRef Name, StringRef Prefix,
                ArrayRef<EnumEntry<Enum>> All, Enum Default) {
    std::optional<StringRef> Word = takeWord(List, Name);
    return Word ? toCase(*Word, Prefix, All) : Default;
  }

  template <typename Enum>
  uint32_t takeFlags(Item &List, StringRef Name,
                     ArrayRef<EnumEntry<Enum>> All) {
    uint32_t Flags = 0;
    for (StringRef Word : takeWords(List, Name))
      if (Word != "0")
        Flags |= uint32_t(toCase(Word, "", All));
    return Flags;
  }

  dxbc::ShaderVisibility takeVisibility(Item &List) {
    return takeCase(List, "visibility", "SHADER_VISIBILITY_",
                    dxbc::getShaderVisibility(), dxbc::ShaderVisibility::All);
  }

  static std::optional<ResourceClass> findClass(const Item &List) {
    for (ResourceClass Class : {ResourceClass::SRV, ResourceClass::UAV,
                                ResourceClass::CBuffer, ResourceClass::Sampler})
      if (List.Name.equals_insensitive(dxil::getResourceClassName(Class)))
        return Class;
    return std::nullopt;
  }

  Range takePlace(Item &List, ResourceClass Class) {
    return {Class, 1, takeRegister(List, Class), takeNumber(List, "space", 0)};
  }

  void addFlags(Item &List) {
    if (std::exchange(HasFlags, true) || List.Parts.empty())
      fail(List.Name, "RootFlags may be given once, with flags or 0");
    Root.Flags = takeFlags(List, "", dxbc::getRootFlags());
  }

  void addTable(Item &Table) {
    RootSignature::Parameter P{dxbc::RootParameterType::DescriptorTable,
                               takeVisibility(Table)};
    for (Item &Clause : std::exchange(Table.Parts, {})) {
      std::optional<ResourceClass> Class = findClass(Clause);
      if (!Class || !Clause.isList())
        return Table.Parts.push_back(Clause);
      Range &R = P.Ranges.emplace_back(takePlace(Clause, *Class));
      R.Count = takeNumber(Clause, "numDescriptors", 1, "unbounded");
      R.Offset = takeNumber(Clause, "offset", Range::Open,
                            "DESCRIPTOR_RANGE_OFFSET_APPEND");
      R.Flags = takeFlags(Clause, "flags", dxbc::getDescriptorRangeFlags());
      expectNoMore(Clause);
    }
    Root.Parameters.push_back(std::move(P));
  }

  void addConstants(Item &List) {
    std::optional<StringRef> Count = takeWord(List, "num32BitConstants");
    if (!Count)
      return fail(List.Name, "RootConstants needs num32BitConstants");
    Root.Parameters.push_back({dxbc::RootParameterType::Constants32Bit,
                               takeVisibility(List),
                               {takePlace(List, ResourceClass::CBuffer)},
                               toNumber(*Count)});
  }

  void addDescriptor(Item &List, ResourceClass Class) {
    Range R = takePlace(List, Class);
    R.Flags = takeFlags(List, "flags", dxbc::getRootDescriptorFlags());
    Root.Parameters.push_back(
        {getDescriptorType(Class), takeVisibility(List), {R}});
  }

  void addSampler(Item &List) {
    const hlsl::rootsig::StaticSampler Usual{};
    auto Address = [&](StringRef Name) {
      return takeCase(List, Name, "TEXTURE_ADDRESS_",
                      dxbc::getTextureAddressModes(), Usual.AddressU);
    };
    Root.Samplers.push_back(
        {takeCase(List, "filter", "FILTER_", dxbc::getSamplerFilters(),
                  Usual.Filter),
         Address("addressU"), Address("addressV"), Address("addressW"),
         takeFloat(List, "mipLODBias", Usual.MipLODBias),
         takeNumber(List, "maxAnisotropy", Usual.MaxAnisotropy),
         takeCase(List, "comparisonFunc", "COMPARISON_",
                  dxbc::getComparisonFuncs(), Usual.CompFunc),
         takeCase(List, "borderColor", "STATIC_BORDER_COLOR_",
                  dxbc::getStaticBorderColors(), Usual.BorderColor),
         takeFloat(List, "minLOD", Usual.MinLOD),
         takeFloat(List, "maxLOD", Usual.MaxLOD),
         takeRegister(List, ResourceClass::Sampler),
         takeNumber(List, "space", 0), takeVisibility(List)});
  }

  void addElement(Item &List) {
    auto Is = [&](StringRef Name) {
      return List.isList() && List.Name.equals_insensitive(Name);
    };
    if (Is("RootFlags"))
      addFlags(List);
    else if (Is("RootConstants"))
      addConstants(List);
    else if (Is("CBV") || Is("SRV") || Is("UAV"))
      addDescriptor(List, findClass(List).value_or(ResourceClass::CBuffer));
    else if (Is("DescriptorTable"))
      addTable(List);
    else if (Is("StaticSampler"))
      addSampler(List);
    else
      fail(List.start(),
           "expected RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable "
           "or StaticSampler, with its parameters in brackets");
    expectNoMore(List);
  }

  StringRef Text, Rest;
  RootSignature Root{RootSignature::Version11};
  bool HasFlags = false;
  std::string Problem;
};

} // namespace

Expected<RootSignature> dxilgen::parseRootSignatureText(StringRef Text) {
  return TextReader(Text).read();
}
