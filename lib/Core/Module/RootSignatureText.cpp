// Reads the root signatures of HLSL, such as "CBV(b0, space = 1)". The text
// becomes a tree first, since all its lists have one form.

#include "dxilgen/Core/Module/RootSignature.h"
#include "dxilgen/Core/Support/Ranges.h"
#include <charconv>
#include <cmath>

namespace dxilgen {

using namespace code;
using spec::ResourceClass;

namespace {

/// `Name(Parts)`, `Name = Words`, or Words alone. Bars join several words.
struct Item {
  std::string_view Name;
  std::vector<std::string_view> Words;
  std::vector<Item> Parts;

  bool isList() const { return Words.empty(); }
  std::string_view start() const { return Name.empty() ? Words[0] : Name; }
};

class TextReader {
public:
  explicit TextReader(std::string_view Text) : Text(Text), Rest(Text) {}

  Result<RootSignature> read() {
    consumeFront(Rest, "\xEF\xBB\xBF");
    std::vector<Item> All = readList(0);
    if (!trimFront(Rest).empty())
      fail(trimFront(Rest), "expected ',' or the end");
    for (Item &Each : All)
      if (Problem.empty())
        addElement(Each);
    if (!Problem.empty())
      return Failure{DiagID::RootSignature, Problem};
    return std::move(Root);
  }

private:
  /// Keeps the first fault. \p At is a part of the text, and the pattern's {0}.
  void fail(std::string_view At, std::string_view Pattern,
            std::string_view Other = "") {
    if (!Problem.empty())
      return;
    std::string_view Before = Text.substr(0, At.data() - Text.data());
    if (size_t Lines = std::count(Before.begin(), Before.end(), '\n'))
      Problem = format("line {0}, ", Lines + 1);
    Problem += format("column {0}: ", Before.size() - Before.rfind('\n')) +
               format(Pattern, At, Other);
  }

  bool skip(std::string_view Mark) {
    Rest = trimFront(Rest);
    return consumeFront(Rest, Mark);
  }

  std::string_view readWord() {
    Rest = trimFront(Rest);
    auto End = std::find_if_not(Rest.begin(), Rest.end(), [](char C) {
      return isLetter(C) || isDigit(C) || contains({'_', '.', '+', '-'}, C);
    });
    std::string_view Word = Rest.substr(0, End - Rest.begin());
    if (Word.empty())
      fail(Rest, "expected a name or a number");
    Rest.remove_prefix(Word.size());
    return Word;
  }

  /// False unless all of \p Digits is a number that fits.
  static bool parse(std::string_view Digits, uint32_t &Number) {
    const char *End = Digits.data() + Digits.size();
    auto [Stop, Trouble] =
        std::from_chars(Digits.data() + Digits.starts_with('+'), End, Number);
    return Stop == End && Trouble == std::errc();
  }

  std::vector<Item> readList(unsigned Depth) {
    std::vector<Item> Items;
    if (Depth && trimFront(Rest).starts_with(")"))
      return Items;
    // The text may be empty, or end with a comma.
    while (Problem.empty() && (Depth || !trimFront(Rest).empty())) {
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
    std::string_view First = readWord();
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
  std::vector<std::string_view> takeWords(Item &List, std::string_view Name) {
    auto Found = std::find_if(
        List.Parts.begin(), List.Parts.end(), [&](const Item &Part) {
          return !Part.isList() && equalsIgnoringCase(Part.Name, Name);
        });
    if (Found == List.Parts.end())
      return {};
    std::vector<std::string_view> Words = Found->Words;
    List.Parts.erase(Found);
    return Words;
  }

  std::optional<std::string_view> takeWord(Item &List, std::string_view Name) {
    std::vector<std::string_view> Words = takeWords(List, Name);
    if (Words.size() > 1)
      fail(Words[1], "only flags can be joined by '|'");
    return Words.empty() ? std::nullopt : std::optional(Words[0]);
  }

  /// Each parameter that \p List may have has been taken.
  void expectNoMore(const Item &List) {
    if (!List.Parts.empty())
      fail(List.Parts[0].start(),
           "'{0}' is given twice, or has no place in {1}", List.Name);
  }

  uint32_t toNumber(std::string_view Word) {
    uint32_t Number = 0;
    if (!parse(Word, Number))
      fail(Word, "'{0}' is no number from 0 to 4294967295");
    return Number;
  }

  /// The word \p Open stands for RootRange::Open.
  uint32_t takeNumber(Item &List, std::string_view Name, uint32_t Default,
                      std::string_view Open = "") {
    std::optional<std::string_view> Word = takeWord(List, Name);
    return !Word                             ? Default
           : equalsIgnoringCase(*Word, Open) ? RootRange::Open
                                             : toNumber(*Word);
  }

  float takeFloat(Item &List, std::string_view Name, float Default) {
    std::optional<std::string_view> Word = takeWord(List, Name);
    if (!Word)
      return Default;
    // Through a double, since a number that is too small for a float is zero.
    std::string_view Digits = Word->substr(
        0, Word->size() - (Word->ends_with('f') || Word->ends_with('F')));
    double Number = parseReal(Digits).value_or(NAN);
    if (!std::isfinite(float(Number)))
      fail(*Word, "'{0}' is no number that a float can hold");
    return float(Number);
  }

  uint32_t takeRegister(Item &List, ResourceClass Class) {
    char Letter = getRegisterLetter(Class);
    std::string_view Word = takeWord(List, "").value_or(List.Name);
    uint32_t Number = 0;
    if (!Word.starts_with(Letter) || !parse(Word.substr(1), Number))
      fail(Word, "{1}",
           format("{0} needs a register such as {1}0", List.Name, Letter));
    return Number;
  }

  /// HLSL's words are the enumerators, with underscores and after a \p Prefix.
  uint32_t toCase(std::string_view Word, std::string_view Prefix,
                  const EnumInfo &All) {
    std::string Own = toUpper(Word);
    if (Own.starts_with(Prefix)) {
      std::erase(Own.erase(0, Prefix.size()), '_');
      for (const EnumCase &Case : All.Cases)
        if (equalsIgnoringCase(Case.Name, Own))
          return Case.Value;
    }
    fail(Word, "'{0}' is no value that may stand here");
    return 0;
  }

  template <typename Enum>
  Enum takeCase(Item &List, std::string_view Name, std::string_view Prefix,
                Enum Default) {
    std::optional<std::string_view> Word = takeWord(List, Name);
    return Word ? Enum(toCase(*Word, Prefix, spec::getEnumInfo(Default)))
                : Default;
  }

  template <typename Enum>
  uint32_t takeFlags(Item &List, std::string_view Name) {
    uint32_t Flags = 0;
    for (std::string_view Word : takeWords(List, Name))
      if (Word != "0")
        Flags |= toCase(Word, "", spec::getEnumInfo(Enum()));
    return Flags;
  }

  spec::ShaderVisibility takeVisibility(Item &List) {
    return takeCase(List, "visibility", "SHADER_VISIBILITY_",
                    spec::ShaderVisibility::All);
  }

  RootRange takePlace(Item &List, ResourceClass Class) {
    return {Class, 1, takeRegister(List, Class), takeNumber(List, "space", 0)};
  }

  void addFlags(Item &List) {
    if (std::exchange(HasFlags, true) || List.Parts.empty())
      fail(List.Name, "RootFlags may be given once, with flags or 0");
    Root.Flags = takeFlags<spec::RootFlags>(List, "");
  }

  void addTable(Item &Table) {
    RootSignature::Parameter P{spec::RootParameterType::DescriptorTable,
                               takeVisibility(Table)};
    for (Item &Clause : std::exchange(Table.Parts, {})) {
      std::optional<ResourceClass> Class = parseDescriptorName(Clause.Name);
      if (!Class || !Clause.isList())
        return Table.Parts.push_back(Clause);
      RootRange &R = P.Ranges.emplace_back(takePlace(Clause, *Class));
      R.Count = takeNumber(Clause, "numDescriptors", 1, "unbounded");
      R.Offset = takeNumber(Clause, "offset", RootRange::Open,
                            "DESCRIPTOR_RANGE_OFFSET_APPEND");
      R.Flags = takeFlags<spec::DescriptorRangeFlags>(Clause, "flags");
      expectNoMore(Clause);
    }
    Root.Parameters.push_back(std::move(P));
  }

  void addConstants(Item &List) {
    std::optional<std::string_view> Count = takeWord(List, "num32BitConstants");
    if (!Count)
      return fail(List.Name, "RootConstants needs num32BitConstants");
    Root.Parameters.push_back({spec::RootParameterType::Constants32Bit,
                               takeVisibility(List),
                               {takePlace(List, ResourceClass::CBuffer)},
                               toNumber(*Count)});
  }

  void addDescriptor(Item &List, ResourceClass Class) {
    RootRange R = takePlace(List, Class);
    R.Flags = takeFlags<spec::RootDescriptorFlags>(List, "flags");
    Root.Parameters.push_back(
        {getDescriptorType(Class), takeVisibility(List), {R}});
  }

  void addSampler(Item &List) {
    const RootSignature::Sampler Usual;
    auto Address = [&](std::string_view Name) {
      return takeCase(List, Name, "TEXTURE_ADDRESS_", Usual.AddressU);
    };
    Root.Samplers.push_back(
        {takeCase(List, "filter", "FILTER_", Usual.Filter), Address("addressU"),
         Address("addressV"), Address("addressW"),
         takeFloat(List, "mipLODBias", Usual.MipLODBias),
         takeNumber(List, "maxAnisotropy", Usual.MaxAnisotropy),
         takeCase(List, "comparisonFunc", "COMPARISON_", Usual.Comparison),
         takeCase(List, "borderColor", "STATIC_BORDER_COLOR_",
                  Usual.BorderColor),
         takeFloat(List, "minLOD", Usual.MinLOD),
         takeFloat(List, "maxLOD", Usual.MaxLOD),
         takeRegister(List, ResourceClass::Sampler),
         takeNumber(List, "space", 0), takeVisibility(List)});
  }

  void addElement(Item &List) {
    auto Is = [&](std::string_view Name) {
      return List.isList() && equalsIgnoringCase(List.Name, Name);
    };
    if (Is("RootFlags"))
      addFlags(List);
    else if (Is("RootConstants"))
      addConstants(List);
    else if (Is("CBV") || Is("SRV") || Is("UAV"))
      addDescriptor(List, *parseDescriptorName(List.Name));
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

  std::string_view Text, Rest;
  RootSignature Root{RootSignature::Version11};
  bool HasFlags = false;
  std::string Problem;
};

} // namespace

Result<RootSignature> parseRootSignatureText(std::string_view Text) {
  return TextReader(Text).read();
}

} // namespace dxilgen
