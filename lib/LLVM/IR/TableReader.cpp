// Reads a user's operations from the generator's JSON. The file may have been
// edited, so this checks whatever the rest of the library relies on.

#include "Support/Interface/Locale.h"
#include "TableContents.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Support/Diagnostic.h"
#include "dxilgen/Table/Facts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace dxilgen {
namespace {

/// A value and its place in the file. What is missing or wrong reads as empty,
/// and the first such fault is described in \p Problem.
class Node {
public:
  Node(const json::Value *Value, std::string Path, std::string &Problem)
      : Value(Value), Path(std::move(Path)), Problem(&Problem) {}

  explicit operator bool() const {
    return Value && Value->kind() != json::Value::Null;
  }
  Node operator[](StringRef Key) const {
    const json::Object *Object = Value ? Value->getAsObject() : nullptr;
    require(Object, "must be an object");
    return {Object ? Object->get(Key) : nullptr,
            (Path.empty() ? Key : Path + "." + Key).str(), *Problem};
  }
  bool require(bool Holds, const Twine &Rule) const {
    if (!Holds && Problem->empty())
      *Problem = ((Path.empty() ? "the file" : Path) + " " +
                  (Value ? Rule : "is missing"))
                     .str();
    return Holds;
  }

  std::vector<Node> items() const {
    std::vector<Node> Items;
    const json::Array *Array = Value ? Value->getAsArray() : nullptr;
    if (require(Array, "must be an array"))
      for (auto [I, Item] : enumerate(*Array))
        Items.emplace_back(&Item, Path + "[" + utostr(I) + "]", *Problem);
    return Items;
  }
  /// False if absent.
  bool boolean() const {
    return Value &&
           require(Value->getAsBoolean().has_value(),
                   "must be true or false") &&
           *Value->getAsBoolean();
  }
  int64_t number(int64_t Min = INT64_MIN, int64_t Max = INT64_MAX) const {
    std::optional<int64_t> N = Value ? Value->getAsInteger() : std::nullopt;
    bool Fits = N && Min <= *N && *N <= Max;
    require(Fits,
            "must be an integer from " + Twine(Min) + " to " + Twine(Max));
    return Fits ? *N : Min;
  }
  StringRef text() const {
    std::optional<StringRef> Text = Value ? Value->getAsString() : std::nullopt;
    require(Text.has_value(), "must be a string");
    return Text.value_or("");
  }
  StringRef identifier() const {
    StringRef Name = text();
    require(!Name.empty() && isAlpha(Name[0]) &&
                all_of(Name, [](char C) { return isAlnum(C) || C == '_'; }),
            "must be an identifier");
    return Name;
  }
  ShaderModel model() const {
    std::optional<ShaderModel> Model = parseShaderModel(text());
    require(Model.has_value(), "must be a shader model, such as 6.6");
    return Model.value_or(ShaderModel());
  }
  ModelRange models() const {
    Node Until = (*this)["until"];
    return {(*this)["since"].model(),
            Until ? Until.model() : ModelRange::NoEnd};
  }
  template <typename T> T word(const char *(*GetWord)(T)) const {
    std::optional<T> Found = detail::parseWord(text(), GetWord);
    require(Found.has_value(), "has the unknown value '" + text() + "'");
    return Found.value_or(T());
  }
  template <typename T> uint32_t words(const char *(*GetWord)(T)) const {
    uint32_t Mask = 0;
    for (const Node &Item : items())
      Mask |= 1u << unsigned(Item.word(GetWord));
    return Mask;
  }
  template <typename Enum> Enum enumerator() const {
    for (const EnumCase &Case : spec::getEnumInfo(Enum()).Cases)
      if (text() == Case.Name)
        return Enum(Case.Value);
    require(false, "has the unknown value '" + text() + "'");
    return Enum();
  }
  template <typename Enum> uint32_t enumerators() const {
    uint32_t Mask = 0;
    for (const Node &Item : items())
      Mask |= spec::maskOf(Item.enumerator<Enum>());
    return Mask;
  }

private:
  const json::Value *Value;
  std::string Path;
  std::string *Problem;
};

class TableReader {
public:
  explicit TableReader(OperationTable::Contents &Out) : Out(Out) {}

  void readType(const Node &N);
  void readEnum(const Node &N);
  void readOperation(const Node &N);
  void readMapping(const Node &N, const OperationTable &Table);

private:
  /// The size counts the types inside too, as often as they occur.
  struct KnownType {
    const TypeInfo *Info;
    uint64_t Size;
  };

  template <typename T> Rows<T> keep(const std::vector<T> &Items) {
    T *First = Out.Storage.Allocate<T>(Items.size());
    std::uninitialized_copy(Items.begin(), Items.end(), First);
    return {First, uint32_t(Items.size())};
  }
  template <typename T> const T *keepOne(const T &Item) {
    return new (Out.Storage) T(Item);
  }
  const char *keep(StringRef Text) {
    return StringSaver(Out.Storage).save(Text).data();
  }

  KnownType findType(const Node &Name);
  const TypeInfo *readParameter(const Node &Name, const OpCodeProperty &Op);
  OperandInfo readOperand(const Node &N);
  void readSignature(const Node &N, OpCodeProperty &Op);
  Rows<ModelLimit> readLimits(const Node &List);
  Rows<ImpliedFlag> readImpliedFlags(const Node &List,
                                     const OpCodeProperty &Op);
  OpCodeClass findClass(StringRef Name);

  OperationTable::Contents &Out;
  StringMap<KnownType> Types;
  StringMap<const EnumInfo *> Enums;
  StringMap<OpCodeClass> Classes;
};

} // namespace

static const TypeInfo *getOverloadedPart(const TypeInfo *Ty) {
  while (Ty && Ty->Kind < TypeKind::Overload)
    Ty = Ty->Element;
  return Ty;
}

TableReader::KnownType TableReader::findType(const Node &Name) {
  static constexpr TypeInfo Placeholder{};
  auto Found = Types.find(Name.text());
  if (Name.require(Found != Types.end(), "must name an earlier type"))
    return Found->second;
  return {&Placeholder, 1};
}

void TableReader::readType(const Node &N) {
  constexpr uint64_t MaxParts = 4096;
  TypeInfo New{N["kind"].word(getTypeKindName)};
  New.Name = keep(N["name"].text());
  uint64_t Size = 1;
  auto ReadPart = [&](const Node &Name, bool (*Suits)(const TypeInfo &)) {
    KnownType Part = findType(Name);
    Size += Part.Size;
    Name.require(Part.Info->Kind != TypeKind::Void && Suits(*Part.Info),
                 "cannot be part of this type");
    return Part.Info;
  };
  std::vector<const TypeInfo *> Fields;
  switch (New.Kind) {
  case TypeKind::Scalar:
    New.Scalar = N["name"].word(getOverloadKindName);
    N["name"].require(isScalar(New.Scalar), "must name a scalar");
    break;
  case TypeKind::Struct:
    N["name"].require(StringRef(New.Name).starts_with("dx.types."),
                      "must start with dx.types.");
    for (const Node &Field : N["fields"].items())
      Fields.push_back(ReadPart(
          Field, [](const TypeInfo &Ty) { return !getOverloadedPart(&Ty); }));
    New.Fields = keep(Fields);
    break;
  case TypeKind::Pointer:
    New.Number = N["address_space"].number(0, 0xFFFFFF);
    New.Element = ReadPart(N["element"], [](const TypeInfo &) { return true; });
    break;
  case TypeKind::Vector:
    New.Number = N["length"].number(1, MaxVectorLength);
    New.Element = ReadPart(N["element"], [](const TypeInfo &Ty) {
      return is_contained(
          {TypeKind::Scalar, TypeKind::Overload, TypeKind::ElementOf}, Ty.Kind);
    });
    break;
  case TypeKind::SameShape:
    New.Element = ReadPart(N["element"], [](const TypeInfo &Ty) {
      return Ty.Kind == TypeKind::Scalar;
    });
    break;
  default:
    break;
  }
  if (New.Kind >= TypeKind::Overload)
    New.Dimension = N["dimension"].number(0, MaxOverloadDimensions - 1);
  if (N.require(Size <= MaxParts,
                "has more than " + Twine(MaxParts) + " parts"))
    Types[New.Name] = {keepOne(New), Size};
}

void TableReader::readEnum(const Node &N) {
  auto ReadCases = [&](ArrayRef<Node> Items) {
    std::vector<EnumCase> Cases;
    for (const Node &Case : Items)
      Cases.push_back({keep(Case["name"].text()),
                       uint32_t(Case["value"].number(0, UINT32_MAX))});
    return keep(Cases);
  };
  EnumInfo New{keep(N["name"].identifier()), ReadCases(N["cases"].items()),
               N["flags"].boolean()};
  if (Node Markers = N["markers"])
    New.Markers = ReadCases(Markers.items());
  Enums[New.Name] = keepOne(New);
}

const TypeInfo *TableReader::readParameter(const Node &Name,
                                           const OpCodeProperty &Op) {
  const TypeInfo *Ty = findType(Name).Info;
  if (const TypeInfo *Part = getOverloadedPart(Ty))
    Name.require(
        Part->Dimension < Op.NumOverloads &&
            !(Op.Overloads[Part->Dimension] & ~detail::getUsableOverloads(*Ty)),
        "cannot be made from the operation's overloads");
  return Ty;
}

OperandInfo TableReader::readOperand(const Node &N) {
  OperandInfo New{keep(N["name"].identifier())};
  if (Node Name = N["enum"]) {
    New.Enum = Enums.lookup(Name.text());
    Name.require(New.Enum, "must name an entry of enums");
    New.IsEnumClosed = N["enum_closed"].boolean();
  }
  New.IsConstant = N["constant"].boolean();
  New.HasRange = N["min"] || N["max"];
  if (New.HasRange) {
    New.Min = N["min"].number();
    New.Max = N["max"].number(New.Min);
  }
  if (Node Role = N["role"])
    New.Role = Role.word(getRoleName);
  if (Node Access = N["access"]) {
    New.Access = Access.word(getAccessName);
    New.ResourceClasses =
        N["resource_classes"].enumerators<spec::ResourceClass>();
    New.ResourceKinds = N["resource_kinds"].enumerators<spec::ResourceKind>();
  }
  return New;
}

/// Each operation has sequences of its own, so all its offsets are zero.
void TableReader::readSignature(const Node &N, OpCodeProperty &Op) {
  for (const Node &Dimension : N["overloads"].items()) {
    uint32_t Mask = Dimension.words(getOverloadKindName);
    Dimension.require(
        has_single_bit(Mask) ||
            (Mask && !(Mask >> unsigned(OverloadKind::UserStruct))),
        "must hold scalars and vectors, or one kind of struct");
    if (Dimension.require(Op.NumOverloads < MaxOverloadDimensions,
                          "is one dimension too many"))
      Op.Overloads[Op.NumOverloads++] = Mask;
  }
  std::vector<const TypeInfo *> Parameters{
      readParameter(N["result"]["type"], Op)};
  std::vector<ParameterKind> Kinds{ParameterKind(0)};
  std::vector<OperandInfo> Operands;
  for (const Node &Operand : N["operands"].items()) {
    Operand.require(Kinds.size() <= UINT16_MAX, "is one operand too many");
    Kinds.push_back(ParameterKind(Kinds.size()));
    Parameters.push_back(readParameter(Operand["type"], Op));
    Operand["type"].require(Parameters.back()->Kind != TypeKind::Void,
                            "cannot be void");
    Operands.push_back(readOperand(Operand));
  }
  Op.Operands = keep(Operands);
  Op.Tables = keepOne(SequenceTables{
      keep(N["name"].identifier()), keep(N["class"].identifier()),
      keep(Kinds).data(), keep(Parameters).data()});
}

Rows<ModelLimit> TableReader::readLimits(const Node &List) {
  std::vector<ModelLimit> Limits;
  for (const Node &N : List.items()) {
    if (Node Stages = N["stages"])
      Limits.push_back(
          {ModelLimit::OfStages, Stages.words(getStageName), N.models()});
    else
      Limits.push_back(
          {uint8_t(N["dimension"].number(0, MaxOverloadDimensions - 1)),
           N["overloads"].words(getOverloadKindName), N.models()});
  }
  return keep(Limits);
}

Rows<ImpliedFlag> TableReader::readImpliedFlags(const Node &List,
                                                const OpCodeProperty &Op) {
  std::vector<ImpliedFlag> Flags;
  for (const Node &N : List.items()) {
    ImpliedFlag New{spec::valueOf(N["flag"].enumerator<spec::ShaderFlagBit>()),
                    N["overloads"].words(getOverloadKindName),
                    N["when"].word(getConditionName)};
    N["overloads"].require(!(New.Overloads & ~Op.Overloads[0]),
                           "must be among the operation's");
    if (New.When != FlagCondition::Always) {
      Node Name = N["operand"];
      New.Operand = find_if(Op.Operands,
                            [&](const OperandInfo &Info) {
                              return Name.text() == Info.Name;
                            }) -
                    Op.Operands.begin();
      Name.require(New.Operand < Op.Operands.size(), "must name an operand");
    }
    New.SinceValidator = N["since_validator"].number(0, UINT8_MAX);
    Flags.push_back(New);
  }
  return keep(Flags);
}

/// Classes are numbered from zero without gaps.
OpCodeClass TableReader::findClass(StringRef Name) {
  if (Classes.empty())
    for (const OpCodeProperty &Op : getOperations())
      Classes[Op.getClassName()] = Op.Class;
  return Classes.try_emplace(Name, OpCodeClass(Classes.size())).first->second;
}

void TableReader::readOperation(const Node &N) {
  if (N["in_spec"].boolean())
    return;
  OpCodeProperty Op{OpCode(N["opcode"].number(0, UINT32_MAX - 1))};
  readSignature(N, Op);
  Op.Class = findClass(Op.getClassName());
  Op.Flags = N["flags"].words(getFlagName);
  Op.Stages = N["stages"].words(getStageName);
  N["stages"].require(Op.Stages, "must not be empty");
  Op.Memory = N["memory"].word(getMemoryName);
  Op.Models = N.models();
  N["until"].require(!Op.Models.empty(), "must come after since");
  Op.TranslatedSince = N["translated_since"].model();
  Op.Limits = readLimits(N["limits"]);
  Op.Category = keep(N["category"].text());
  Op.Summary = keep(N["summary"].text());
  if (Node Flags = N["implied_flags"])
    Op.ImpliedFlags = readImpliedFlags(Flags, Op);

  const OpCodeProperty *Kept = keepOne(Op);
  N["opcode"].require(!getOpCodeProperty(Op.Code) &&
                          !isReservedOpCode(Op.Code) &&
                          Out.ByCode.try_emplace(Op.Code, Kept).second,
                      "is " + Twine(uint32_t(Op.Code)) + ", which is taken");
  N["name"].require(!findOpCode(Op.getName()) &&
                        Out.ByName.try_emplace(Op.getName(), Kept).second,
                    "is " + Twine(Op.getName()) + ", which is taken");
}

/// 0 unless the operand is an integer of one width.
static unsigned getWidth(const OpCodeProperty &Op, size_t Operand) {
  const TypeInfo &Ty = Op.getOperandType(Operand);
  if (Ty.Kind == TypeKind::Scalar)
    return detail::getIntegerWidth(Ty.Scalar);
  uint32_t Mask =
      Ty.Kind == TypeKind::Overload ? Op.Overloads[Ty.Dimension] : 0;
  return has_single_bit(Mask)
             ? detail::getIntegerWidth(OverloadKind(countr_zero(Mask)))
             : 0;
}

static constexpr StringLiteral BuiltinIntrinsics[] = {
#define DXIL_INTRINSIC_MAPPING(Name, ...) #Name,
#include "dxilgen/Generated/DXILIntrinsicMap.inc"
};

void TableReader::readMapping(const Node &N, const OperationTable &Table) {
  StringRef Intrinsic = N["intrinsic"].identifier(),
            Target = N["operation"].text();
  if (!Out.ByName.count(Target) && is_contained(BuiltinIntrinsics, Intrinsic))
    return;
  IntrinsicMapping New{Table.find(Target),
                       unsigned(N["arguments"].number(0, UINT8_MAX))};
  std::vector<Node> Sources = N["operands"].items();
  if (!N["operation"].require(New.Op, "must name an operation") ||
      !N["operands"].require(Sources.size() == New.Op->Operands.size(),
                             "must have an entry for each operand"))
    return;
  for (auto [I, Source] : enumerate(Sources)) {
    if (Node Argument = Source["argument"]) {
      New.Operands.push_back({0, Argument.number(0, int64_t(New.NumArgs) - 1)});
      continue;
    }
    unsigned Bits = getWidth(*New.Op, I);
    int64_t Value = Source["constant"].number();
    Source.require(Bits && (isIntN(Bits, Value) || isUIntN(Bits, Value)),
                   "does not fit its operand");
    New.Operands.push_back({Bits, Value});
  }
  Out.Mappings[Intrinsic] = std::move(New);
}

/// LLVM's parser recurses for each level.
static bool isTooDeep(StringRef Text) {
  constexpr unsigned MaxDepth = 64;
  unsigned Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= MaxDepth; ++I) {
    char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\';
    else if (C == '[' || C == '{')
      ++Depth;
    else if (Depth && (C == ']' || C == '}'))
      --Depth;
  }
  return Depth > MaxDepth;
}

Expected<OperationTable> OperationTable::fromJSON(StringRef Text) {
  auto Fail = [](const Twine &Problem) {
    return diagnose(DiagID::Syntax,
                    "not the output of dxil-tblgen -gen-dxil-json: " + Problem);
  };
  std::string Decoded = Text.str();
  if (Error E = toError(decodeText(Decoded)))
    return E;
  Text = Decoded;
  if (isTooDeep(Text))
    return Fail("it is nested too deeply");
  ClassicLocale Locale;
  Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed)
    return Fail(toString(Parsed.takeError()));

  std::string Problem;
  Node Root(&*Parsed, "", Problem);
  Root["format_version"].require(Root["format_version"].number() == 1,
                                 "must be 1");
  auto Own = std::make_shared<Contents>();
  OperationTable Table;
  Table.Own = Own;
  TableReader Reader(*Own);
  for (const Node &N : Root["types"].items())
    Reader.readType(N);
  for (const Node &N : Root["enums"].items())
    Reader.readEnum(N);
  for (const Node &N : Root["operations"].items())
    Reader.readOperation(N);
  for (const Node &N : Root["intrinsic_mappings"].items())
    if (Problem.empty())
      Reader.readMapping(N, Table);
  if (!Problem.empty())
    return Fail(Problem);
  return Table;
}

} // namespace dxilgen
