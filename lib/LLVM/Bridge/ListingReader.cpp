// Reads text: LLVM 22's, or a listing of DXC's in the spelling of LLVM 3.7. No
// change moves a line, so that errors name the right one.

#include "Interface/DebugInfo.h"
#include "Interface/Pointees.h"
#include "Interface/Readers.h"
#include "Support/Interface/Assembly.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/SlotMapping.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace dxilgen;

/// The place of the first \p Word in the code of \p Line. Strings and comments
/// hold users' names and data, and are no code.
static size_t findCode(StringRef Line, StringRef Word) {
  if (!Line.contains(Word))
    return StringRef::npos;
  for (size_t At = 0; At < Line.size() && Line[At] != ';'; ++At)
    if (Line[At] == '"')
      At = std::min(Line.find('"', At + 1), Line.size());
    else if (Line.substr(At).starts_with(Word))
      return At;
  return StringRef::npos;
}

static bool hasCode(StringRef Line, StringRef Word) {
  return findCode(Line, Word) != StringRef::npos;
}

/// Blanks the attributes that had no type in LLVM 3.7 and need one now.
static void blankUntypedAttributes(std::string &Text) {
  for (StringRef Line : split(Text, '\n'))
    for (StringRef Word : {" sret", " byval"})
      for (StringRef Rest = Line; hasCode(Rest, Word);) {
        Rest = Rest.drop_front(findCode(Rest, Word) + Word.size());
        if (Rest.find_first_of(" ,)") == 0)
          std::fill_n(&Text[Rest.data() - Text.data() - Word.size()],
                      Word.size(), ' ');
      }
}

static bool hasAnywhere(StringRef Text, StringRef Word) {
  return Text.contains(Word) && any_of(split(Text, '\n'), [&](StringRef Line) {
           return hasCode(Line, Word);
         });
}

static bool hasOldDebugInfo(StringRef Text) {
  return hasAnywhere(Text, " subprograms: ") ||
         hasAnywhere(Text, " emissionKind: 1");
}

/// LLVM 22 cannot parse the debug information of LLVM 3.7. Line numbers stay.
static std::string withoutDebugInfo(StringRef Text) {
  constexpr StringRef Location = " !dbg !";
  std::string Result;
  for (StringRef Line : split(Text, '\n')) {
    StringRef Code = Line.ltrim();
    auto [Name, Definition] = Code.split(" = ");
    Definition.consume_front("distinct ");
    if (Code.starts_with("!") && Definition.starts_with("!DI")) {
      Result += (Name + " = !{}").str();
    } else if (Code.starts_with("!")) {
      Result += Name == "!llvm.dbg.cu" ? "" : Line;
    } else if (!Code.starts_with("#dbg_") &&
               !hasCode(Code, "void @llvm.dbg.")) {
      StringRef Before = Line.take_front(findCode(Line, Location)),
                After = Line.substr(Before.size() + Location.size());
      Result += After.empty() ? Before : Before.rtrim(',');
      Result += After.drop_while(isDigit);
    }
    Result += '\n';
  }
  return Result;
}

/// The place of the first of \p Wanted that is in no brackets or quotes; or of
/// a bracket that closes nothing; or the end.
static size_t findOutside(StringRef Text, StringRef Wanted) {
  int Depth = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    char C = Text[At];
    if (!Depth && Wanted.contains(C))
      return At;
    if (C == '"')
      At = std::min(Text.find('"', At + 1), Text.size());
    Depth += StringRef("([{<").contains(C) - StringRef(")]}>").contains(C);
    if (Depth < 0)
      return At;
  }
  return Text.size();
}

/// The items of a list whose opening bracket is just before \p Text.
static SmallVector<StringRef> splitItems(StringRef Text) {
  SmallVector<StringRef> Items;
  do {
    Items.push_back(Text.take_front(findOutside(Text, ",")));
    Text = Text.drop_front(Items.back().size());
  } while (Text.consume_front(","));
  return Items;
}

/// The type before the star, if \p Item starts with a typed pointer.
static StringRef getPointee(StringRef Item) {
  size_t Star = findOutside(Item, "*");
  if (!Item.substr(Star).starts_with("*"))
    return "";
  return Item.take_front(Star).split(" addrspace(").first.trim();
}

/// The name that @name or @"na\6De" spells.
static std::string unquote(StringRef Spelling) {
  std::string Name;
  for (StringRef Rest = Spelling.substr(1).trim('"'); !Rest.empty();) {
    uint8_t Byte = Rest[0];
    bool IsEscape = Byte == '\\' && Rest.size() > 2 &&
                    tryGetHexFromNibbles(Rest[1], Rest[2], Byte);
    Name += char(Byte);
    Rest = Rest.drop_front(IsEscape ? 3 : 1);
  }
  return Name;
}

namespace {

/// LLVM's parser takes typed pointers, but forgets their types. This states
/// them in a form that it keeps.
class PointeeNotes {
public:
  std::string rewrite(StringRef Text) {
    for (StringRef Line : split(Text, '\n')) {
      if (Line.contains('*') && Line.starts_with("!"))
        Line = rewriteNode(Line);
      else if (Line.contains('*') &&
               (Line.starts_with("define ") || Line.starts_with("declare ")))
        noteFunction(Line);
      Out += Line;
      Out += '\n';
    }
    return Out + Symbols;
  }

  void apply(Module &M, const SlotMapping &Slots) {
    StringMap<Type *> Types;
    for (auto &[Name, Spellings] : Declared) {
      SMDiagnostic Ignored;
      auto *Global =
          dyn_cast_if_present<GlobalObject>(M.getNamedValue(unquote(Name)));
      SmallVector<Type *> Pointees;
      for (StringRef Spelling : Spellings) {
        auto [Known, IsNew] = Types.try_emplace(Spelling);
        if (IsNew && !Spelling.empty())
          Known->second = parseType(Spelling.str(), Ignored, M, &Slots);
        Pointees.push_back(Known->second);
      }
      if (Global)
        declarePointees(*Global, Pointees);
    }
  }

private:
  /// Writes the line up to its last symbol, and returns the rest.
  StringRef rewriteNode(StringRef Line) {
    for (StringRef Item : splitItems(Line.split("!{").second)) {
      StringRef Pointee = getPointee(Item);
      if (Pointee.empty() || Pointee.ends_with(")"))
        continue;
      if (StringRef Cast = Item.split("* bitcast (").second; !Cast.empty())
        Declared.push_back(
            {Cast.drop_front(findOutside(Cast, "@")).rsplit(" to ").first,
             {Pointee}});
      if (!Item.ends_with("* undef"))
        continue;
      std::string Name = "@dxilgen.symbol." + utostr(NumSymbols++);
      Symbols += (Name + " = external constant " + Pointee + "\n").str();
      Out +=
          (Line.take_front(Item.begin() - Line.begin()) + " ptr " + Name).str();
      Line = Line.drop_front(Item.end() - Line.begin());
    }
    return Line;
  }

  void noteFunction(StringRef Line) {
    StringRef Rest = Line.drop_front(findOutside(Line, "@"));
    StringRef Name = Rest.take_front(findOutside(Rest, "("));
    // Only operations return pointers, and their names give the type.
    SmallVector<StringRef> Spellings{""};
    for (StringRef Parameter : splitItems(Rest.substr(Name.size() + 1)))
      Spellings.push_back(getPointee(Parameter));
    Declared.push_back({Name, Spellings});
  }

  std::string Out, Symbols;
  unsigned NumSymbols = 0;
  std::vector<std::pair<StringRef, SmallVector<StringRef>>> Declared;
};

} // namespace

Expected<ShaderFile> dxilgen::readListing(StringRef Text,
                                          LLVMContext &Context) {
  ShaderFile File;
  Text = Text.rtrim('\0');
  File.HadDebugInfo = hasAnywhere(Text, "!DI");
  const bool IsOld = File.HadDebugInfo && hasOldDebugInfo(Text);
  std::string Plain = IsOld ? withoutDebugInfo(Text) : Text.str();
  blankUntypedAttributes(Plain);
  PointeeNotes Notes;
  SlotMapping Slots;
  if (Error E = parseAssemblyText(Notes.rewrite(Plain), Context, fixDataLayout,
                                  &Slots)
                    .moveInto(File.M))
    return E;
  Notes.apply(*File.M, Slots);
  if (IsOld) {
    stripDebugInfo(*File.M);
    File.Warnings.emplace_back(
        "the debug information is dropped, since it is in LLVM 3.7's syntax; "
        "to keep it, edit the text of 'dxil-info dump'");
  }
  return File;
}
