// Prints buffers as padded C structs, for the program that fills them.

#include "CNames.h"
#include "LayoutPrinters.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;
using Kind = Layout::Kind;

/// C has no half, and HLSL's bool has 32 bits.
static const char *spellCScalar(LayoutScalar Scalar) {
  constexpr const char *Names[] = {
      "uint32_t", "int16_t",  "uint16_t", "uint16_t", "int32_t",
      "uint32_t", "float",    "int64_t",  "uint64_t", "double",
      "int32_t",  "uint32_t", "float"};
  return Names[unsigned(Scalar)];
}

static uint32_t wholeRows(const Layout &Type) {
  return alignTo(Type.size(), CBufferRowSize);
}

namespace {

class CPrinter {
public:
  explicit CPrinter(raw_ostream &OS) : OS(OS) {}

  void print(ArrayRef<hlsl::Buffer> Buffers) {
    OS << "#pragma once\n#include <assert.h>\n#include <stdint.h>\n\n"
       << "#pragma pack(push, 1)\n";
    // Buffers have the first choice of names.
    std::vector<std::string> BufferTags;
    for (const hlsl::Buffer &B : Buffers)
      BufferTags.push_back(Tags.claim(B.Name));
    for (auto [B, Tag] : zip(Buffers, BufferTags)) {
      if (B.Contents.size() == 0)
        OS << "\n/* " << Tag << " is empty. */\n";
      else if (IsTight = B.Packing == LayoutPacking::Tight; IsTight)
        printStruct(B.Contents, Tag, B.Contents.size());
      else
        printStruct(B.Contents, Tag, wholeRows(B.Contents));
    }
    OS << "\n#pragma pack(pop)\n";
  }

private:
  struct Body {
    CNames Members;
    std::string Text;
  };

  void printStruct(const Layout &Type, StringRef Tag, uint32_t Size) {
    Body B;
    std::vector<const LayoutField *> Fields = Type.fieldsByOffset();
    std::vector<std::string> FieldNames;
    for (const LayoutField *Field : Fields)
      FieldNames.push_back(B.Members.claim(Field->Name));

    uint32_t At = 0;
    auto PadTo = [&](uint32_t Offset) {
      if (At != Offset)
        B.Text += formatv("  uint8_t {0}[{1}];\n",
                          B.Members.claim("pad" + utostr(At)), Offset - At);
      At = Offset;
    };
    for (auto [I, Field] : enumerate(Fields)) {
      PadTo(Field->Offset);
      uint32_t Limit = I + 1 == Fields.size() ? Size : Fields[I + 1]->Offset;
      if (Field->BitWidth)
        At += addBitFields(B, Type.fields(), Field, FieldNames[I]);
      else if (IsTight)
        At += addTightMember(B, Field->Type, FieldNames[I], At);
      else
        At += addMember(B, Field->Type, FieldNames[I], At, Limit - At);
    }
    PadTo(Size);
    OS << "\nstruct " << Tag << " {\n"
       << B.Text << "};\nstatic_assert(sizeof(struct " << Tag << ") == " << Size
       << ", \"unexpected padding\");\n";
  }

  /// Prints the struct at its first use, and returns its C type.
  std::string getStruct(const Layout &Type, uint32_t Size) {
    std::pair<const void *, uint32_t> Key(&Type.fields(), Size);
    if (auto It = Printed.find(Key); It != Printed.end())
      return It->second;
    std::string Tag =
        Tags.claim((Type.name().empty() ? "Unnamed" : Type.name()) +
                   (IsTight || Size == wholeRows(Type) ? "" : "_unpadded"));
    printStruct(Type, Tag, Size);
    return Printed[Key] = "struct " + Tag;
  }

  /// Declares \p Name with the array sizes \p Sizes, of whole rows of \p Type.
  std::string declareRows(Layout Type, StringRef Name, std::string Sizes) {
    for (; Type.kind() == Kind::Array || Type.kind() == Kind::Matrix;
         Type = Type.element())
      Sizes += formatv("[{0}]", Type.count());
    if (Type.kind() == Kind::Struct)
      return formatv("{0} {1}{2}", getStruct(Type, wholeRows(Type)), Name,
                     Sizes);
    return formatv("{0} {1}{2}[{3}]", spellCScalar(Type.scalarKind()), Name,
                   Sizes,
                   wholeRows(Type) / Layout::scalar(Type.scalarKind()).size());
  }

  /// Declares all that share a word with \p First, and fills the word, so that
  /// every compiler lays them out alike.
  uint32_t addBitFields(Body &B, ArrayRef<LayoutField> All,
                        const LayoutField *First, StringRef Name) {
    unsigned Taken = 0, Bits = 8 * First->Type.size();
    auto PadTo = [&](unsigned Bit) {
      if (Bit != Taken)
        B.Text += formatv("  uint{0}_t : {1};\n", Bits, Bit - Taken);
    };
    for (const LayoutField *Field = First;
         Field != All.end() && Field->BitWidth &&
         Field->Offset == First->Offset;
         ++Field) {
      PadTo(Field->BitOffset);
      B.Text +=
          formatv("  {0} {1} : {2}; /* {3}: {4} */\n",
                  spellCScalar(Field->Type.scalarKind()),
                  Field == First ? Name.str() : B.Members.claim(Field->Name),
                  +Field->BitWidth, Field->Offset, spellType(Field->Type));
      Taken = Field->BitOffset + Field->BitWidth;
    }
    PadTo(Bits);
    return First->Type.size();
  }

  uint32_t addTightMember(Body &B, const Layout &Type, StringRef Name,
                          uint32_t Offset) {
    std::string Sizes;
    Layout Part = Type;
    for (; Part.count(); Part = Part.element())
      Sizes += formatv("[{0}]", Part.count());
    B.Text +=
        formatv("  {0} {1}{2}; /* {3}: {4} */\n",
                Part.kind() == Kind::Struct ? getStruct(Part, Part.size())
                                            : spellCScalar(Part.scalarKind()),
                Name, Sizes, Offset, spellType(Type));
    return Type.size();
  }

  /// Declares a member in at most \p Room bytes, and returns how many it took.
  uint32_t addMember(Body &B, const Layout &Type, StringRef Name,
                     uint32_t Offset, uint32_t Room) {
    auto Add = [&](const std::string &Declaration, const Twine &Note) {
      B.Text += formatv("  {0}; /* {1}: {2}{3} */\n", Declaration, Offset,
                        spellType(Type), Note);
    };
    if (Type.kind() == Kind::Scalar || Type.kind() == Kind::Vector) {
      Add(formatv("{0} {1}{2}", spellCScalar(Type.scalarKind()), Name,
                  Type.count() ? "[" + utostr(Type.count()) + "]" : ""),
          "");
      return Type.size();
    }
    bool IsOneVector = Type.kind() == Kind::Matrix && Type.count() == 1;
    if (Room >= wholeRows(Type) && !IsOneVector) {
      Add(declareRows(Type, Name, ""), "");
      return wholeRows(Type);
    }
    if (Type.kind() == Kind::Struct) {
      Add(getStruct(Type, Type.size()) + " " + Name.str(), "");
      return Type.size();
    }
    if (Type.count() == 1)
      return addMember(B, Type.element(), Name, Offset, Room);

    // The next member shares the last row, so the last element stands apart.
    Add(declareRows(Type.element(), Name, formatv("[{0}]", Type.count() - 1)),
        ", all but the last");
    uint32_t Front = (Type.count() - 1) * Type.stride();
    return Front + addMember(B, Type.element(),
                             B.Members.claim(Name.str() + "_last"),
                             Offset + Front, Room - Front);
  }

  raw_ostream &OS;
  CNames Tags;
  /// Whether the buffer being printed is a structured one.
  bool IsTight = false;
  DenseMap<std::pair<const void *, uint32_t>, std::string> Printed;
};

} // namespace

void dxilgen::printCStructs(raw_ostream &OS, ArrayRef<hlsl::Buffer> Buffers) {
  CPrinter(OS).print(Buffers);
}
