// Reads the values that records are made of: text, models, types and enums.

#include "Reader.h"
#include "dxilgen/Support/LLVMVersions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;

namespace dxilgen::tblgen {

static constexpr unsigned MaxTypeDepth = 16;

/// One pass, since RecordKeeper would look at every record for each class.
Reader::Reader(const RecordKeeper &Records, Model &M) : Records(Records), M(M) {
  std::vector<std::pair<unsigned, const Record *>> All;
  for (const auto &[Name, R] : Records.getDefs())
    All.emplace_back(R->getID(), R.get());
  sort(All, less_first());
  for (const Record *R : make_second_range(All))
    for (const Record *Class : getAllSuperClasses(*R))
      if (auto &Own = ByClass[Class]; Own.empty() || Own.back() != R)
        Own.push_back(R);
}

std::vector<const Record *> Reader::getAll(StringRef Class) const {
  return ByClass.lookup(Records.getClass(Class));
}

static std::string describe(const Record *R, const Twine &Message) {
  return (R->isAnonymous() ? Message : R->getName() + ": " + Message).str();
}

void Reader::error(const Twine &Message) {
  PrintError(Current, describe(Current, Message));
}

void Reader::conflict(const Twine &Message, const Record *Other) {
  error(Message);
  PrintNote(Other->getLoc(), "the other record is here");
}

void Reader::stale(const Twine &Message) {
  if (!AllowStale)
    return error(Message);
  PrintWarning(Current->getLoc(), "stale record: " + Message);
  ++NumStale;
}

unsigned Reader::countFaults() const { return ErrorsPrinted + NumStale; }

void Reader::reportWord(StringRef Field, StringRef Word,
                        ArrayRef<StringRef> Choices) {
  error("'" + Field + "' is '" + Word + "', but must be one of " +
        join(Choices, ", "));
}

unsigned Reader::readNumber(const Record *R, StringRef Field, int64_t Min,
                            int64_t Max) {
  int64_t Value = R->getValueAsInt(Field);
  if (Value < Min || Value > Max)
    error("'" + Field + "' is " + Twine(Value) + ", but must be from " +
          Twine(Min) + " to " + Twine(Max));
  return unsigned(Value);
}

/// Names become identifiers of C, C++ and Rust.
void Reader::checkIdentifier(StringRef Name, const Twine &What) {
  if (Name.empty() || !isAlpha(Name[0]) ||
      !all_of(Name, [](char C) { return isAlnum(C) || C == '_'; }))
    error(What + " '" + Name +
          "' must be a letter followed by letters, digits and underscores");
}

/// The capital keeps these names apart from keywords, all but one of Rust's.
void Reader::checkDefName(const Record *R, StringRef Name, StringRef What) {
  if (R->isAnonymous())
    error("an " + What + " needs a name");
  else if (Name.empty() || !isUpper(Name[0]) || Name == "Self")
    error("an " + What +
          "'s name must start with a capital, and not be 'Self'");
  else
    checkIdentifier(Name, What + " name");
}

StringRef Reader::readText(const Record *R, StringRef Field) {
  StringRef Text = R->getValueAsString(Field).trim();
  const UTF8 *Begin = Text.bytes_begin();
  if (!isLegalUTF8String(&Begin, Text.bytes_end()))
    error("'" + Field + "' is not UTF-8; save the file in that encoding");
  else if (Text.contains('\0'))
    error("'" + Field + "' has a null character");
  return Text;
}

std::optional<ShaderModel> Reader::readModel(const Record *R, StringRef Field) {
  const Record *Model = R->getValueAsDef(Field);
  if (Model->getName() == "NoLimit")
    return std::nullopt;
  int64_t Major = Model->getValueAsInt("major");
  int64_t Minor = Model->getValueAsInt("minor");
  if (Major == 6 && Minor >= 0 && Minor <= 99)
    return ShaderModel{uint8_t(Major), uint8_t(Minor)};
  error("'" + Field + "' is " + Twine(Major) + "." + Twine(Minor) +
        ", but shader models run from 6.0 to 6.99");
  return std::nullopt;
}

ModelRange Reader::readModels(const Record *R) {
  ModelRange Models{readModel(R, "since").value_or(ShaderModel()),
                    readModel(R, "until").value_or(ModelRange::NoEnd)};
  if (!Models.empty())
    return Models;
  error("'until' (" + toString(Models.Until) + ") must come after 'since' (" +
        toString(Models.Since) + ")");
  return {};
}

uint32_t Reader::readStages(const Record *R) {
  uint32_t Mask = 0;
  for (const Record *Def : R->getValueAsListOfDefs("stages")) {
    StringRef Name = Def->getValueAsString("name");
    std::optional<ShaderStage> Stage = parseStage(Name);
    if (!Stage)
      error("DXIL has no stage '" + Name + "'");
    else if (Mask >> unsigned(*Stage) & 1)
      error("stage " + Name + " is listed twice");
    else
      Mask |= 1u << unsigned(*Stage);
  }
  return Mask;
}

uint32_t Reader::readOverloadKinds(const Record *R) {
  if (R->getName() == "UserStruct")
    return 1u << unsigned(OverloadKind::UserStruct);
  if (R->getName() == "Object")
    return 1u << unsigned(OverloadKind::Object);
  uint32_t Mask = 0;
  for (const Record *Def : R->getValueAsListOfDefs("types")) {
    const Type *Ty = readType(Def);
    if (!Ty)
      continue;
    if (Ty->Kind != TypeKind::Scalar) {
      error(Ty->Name + " cannot be an overload: Scalar and Vector take integer "
                       "and floating-point types");
      continue;
    }
    OverloadKind Kind =
        R->isSubClassOf("Vector") ? getVectorKind(Ty->Scalar) : Ty->Scalar;
    if (Mask >> unsigned(Kind) & 1)
      error(Twine("overload ") + getOverloadKindName(Kind) +
            " is listed twice");
    Mask |= 1u << unsigned(Kind);
  }
  return Mask;
}

const Type *Reader::intern(Type New) {
  const Type *&Known = TypesByName[New.Name];
  if (Known) {
    if (Known->Fields != New.Fields)
      error("struct " + New.Name + " is defined twice with different fields");
    return Known;
  }
  if (M.Types.size() > UINT16_MAX)
    PrintFatalError(Current, "the records use more than 65,536 types");
  New.Index = M.Types.size();
  while (TypesByIdentifier.contains(New.Identifier))
    New.Identifier += utostr(New.Index);
  Known = &M.Types.emplace_back(std::move(New));
  return TypesByIdentifier[Known->Identifier] = Known;
}

/// Null after an error.
const Type *Reader::readType(const Record *R, unsigned Depth) {
  if (const Type *Known = Types.lookup(R))
    return Known;
  if (Depth > MaxTypeDepth) {
    error("types are nested more than " + Twine(MaxTypeDepth) + " deep");
    return nullptr;
  }
  unsigned ErrorsBefore = ErrorsPrinted;
  Type New;
  if (R->getValue("element")) {
    New.Element = readType(R->getValueAsDef("element"), Depth + 1);
    if (!New.Element)
      return nullptr;
  }

  if (R->isSubClassOf("BasicType")) {
    New.Name = R->getValueAsString("name");
    New.Identifier = capitalize(New.Name);
    for (unsigned I = 0; I != NumScalarKinds; ++I)
      if (New.Name == getOverloadKindName(OverloadKind(I))) {
        New.Kind = TypeKind::Scalar;
        New.Scalar = OverloadKind(I);
      }
    if (New.Kind == TypeKind::Void && New.Name != "void")
      error("DXIL has no type '" + New.Name + "'");
  } else if (R->isSubClassOf("Struct")) {
    StringRef Name = R->getValueAsString("name");
    checkIdentifier(Name, "struct name");
    New.Kind = TypeKind::Struct;
    New.Name = "dx.types." + Name.str();
    New.Identifier = capitalize(Name);
    for (const Record *Def : R->getValueAsListOfDefs("fields")) {
      const Type *Field = readType(Def, Depth + 1);
      if (!Field)
        return nullptr;
      if (Field->Kind == TypeKind::Void || Field->getOverloadedPart())
        error("a field of " + New.Name + " cannot be " + Field->Name);
      New.Fields.push_back(Field);
    }
  } else if (R->isSubClassOf("PointerTo")) {
    New.Kind = TypeKind::Pointer;
    New.Number = readNumber(R, "addressSpace", 0, 0xFFFFFF);
    std::string Space = New.Number ? utostr(New.Number) : "";
    New.Name =
        New.Element->Name + (New.Number ? " addrspace(" + Space + ")*" : "*");
    New.Identifier = "PointerTo" + New.Element->Identifier +
                     (New.Number ? "In" + Space : "");
    if (New.Element->Kind == TypeKind::Void)
      error("a pointer cannot point to void; use I8");
  } else if (R->isSubClassOf("VectorOf")) {
    New.Kind = TypeKind::Vector;
    New.Number = readNumber(R, "length", 1, MaxVectorLength);
    New.Name = "<" + utostr(New.Number) + " x " + New.Element->Name + ">";
    New.Identifier =
        "Vector" + utostr(New.Number) + "Of" + New.Element->Identifier;
    if (!is_contained(
            {TypeKind::Scalar, TypeKind::Overload, TypeKind::ElementOf},
            New.Element->Kind))
      error("a vector's element cannot be " + New.Element->Name);
  } else {
    static constexpr std::pair<const char *, TypeKind> Kinds[] = {
        {"OverloadType", TypeKind::Overload},
        {"ResRet", TypeKind::ResRet},
        {"CBufRet", TypeKind::CBufRet},
        {"FourOf", TypeKind::FourOf},
        {"ElementOf", TypeKind::ElementOf},
        {"SameShape", TypeKind::SameShape}};
    auto *Found =
        find_if(Kinds, [&](auto &Kind) { return R->isSubClassOf(Kind.first); });
    if (Found == std::end(Kinds)) {
      error("'" + R->getName() + "' is not a type of the schema");
      return nullptr;
    }
    New.Kind = Found->second;
    bool IsDerived = New.Kind != TypeKind::Overload;
    New.Dimension = readNumber(IsDerived ? R->getValueAsDef("source") : R,
                               "dimension", 0, MaxOverloadDimensions - 1);
    New.Name = New.Identifier = "T" + utostr(New.Dimension);
    if (New.Element) {
      if (New.Element->Kind != TypeKind::Scalar)
        error("a vector's element cannot be " + New.Element->Name);
      New.Name += ", " + New.Element->Name;
      New.Identifier += New.Element->Identifier;
    }
    if (IsDerived) {
      New.Name = Found->first + ("<" + New.Name + ">");
      New.Identifier.insert(0, Found->first);
    }
  }
  if (ErrorsPrinted != ErrorsBefore)
    return nullptr;
  const Type *Result = intern(std::move(New));
  return Types[R] = Result;
}

void Reader::readEnum(const Record *R) {
  Current = R;
  Enum &New = M.Enums.emplace_back();
  New.Name = R->getName();
  New.IsFlags = R->getValueAsBit("isFlags");
  New.InSpec = R->getValueAsBit("inSpec");
  New.IsPrefixed = New.InSpec && New.Name.consume_front("dxil_");
  checkDefName(R, New.Name, "enum");
  if (New.InSpec)
    SpecEnums[New.Name] = &New;
  else if (Enum *Namesake = SpecEnums.lookup(New.Name))
    Namesake->IsHidden = true;

  Enums[R] = &New;
  StringSet<> Names;
  for (auto [Field, List] :
       {std::pair("cases", &New.Cases), std::pair("markers", &New.Markers)}) {
    for (const Record *Case : R->getValueAsListOfDefs(Field)) {
      StringRef Name = Case->getValueAsString("name");
      int64_t Value = Case->getValueAsInt("value");
      // DXC puts an underscore before a name that would start with a digit.
      bool IsNumbered = Name.size() > 1 && Name[0] == '_' && isDigit(Name[1]);
      checkIdentifier(IsNumbered ? "N" + Name.str() : Name.str(), "case name");
      if (capitalize(Name) == "Self")
        error("a case cannot be named '" + Name + "', a keyword of Rust");
      if (!Names.insert(toPythonName(Name)).second)
        error("two cases are named '" + Name + "'");
      if (!isUInt<32>(Value))
        error("case " + Name + " is " + Twine(Value) +
              ", but must be from 0 to 4294967295");
      List->emplace_back(Name, Value);
    }
  }
  if (New.Cases.empty())
    error("an enum needs at least one case");
}

} // namespace dxilgen::tblgen
