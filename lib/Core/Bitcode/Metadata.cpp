// The module's blocks of metadata.

#include "Reader.h"
#include "Writer.h"

namespace dxilgen::code {

namespace {

enum MetadataCode : unsigned {
  TextCode = 1,
  ValueCode = MetadataValueCode,
  TupleCode = 3,
  NameCode = 4,
  DistinctTupleCode = 5,
  KindCode = 6,
  NamedNodesCode = 10,
};

/// By MetadataKind, from Location on.
constexpr uint8_t DebugCodes[] = {7,  13, 14, 15, 16, 17, 18, 19, 20, 21,
                                  22, 23, 24, 25, 26, 27, 28, 31, 29};
static_assert(std::size(DebugCodes) ==
              size_t(MetadataKind::Expression) - size_t(MetadataKind::Tuple));

constexpr unsigned getDebugCode(MetadataKind Kind) {
  return DebugCodes[size_t(Kind) - size_t(MetadataKind::Location)];
}

/// Every other signed field has its sign in the lowest bit.
bool isFolded(const DebugField &Field) {
  return Field.Holds == DebugField::Signed && Field.Name != "count";
}
// Unlike an integer constant's, a negative number's other bits are inverted.
uint64_t fold(uint64_t N) { return N >> 63 ? ~(N << 1) : N << 1; }
uint64_t unfold(uint64_t N) { return N & 1 ? ~(N >> 1) : N >> 1; }

/// A location must have a scope, so its record does not add one to that number.
bool isBareNumber(MetadataKind Kind, const DebugField &Field) {
  return Kind == MetadataKind::Location && Field.Name == "scope";
}

class MetadataReader {
public:
  /// Without \p FindValue, the metadata is the module's.
  MetadataReader(Reader &R, const ValueFinder &FindValue)
      : R(R), All(R.M.Metadata), FindValue(FindValue) {}

  void read(Span<Extent> Blocks) {
    R.FirstOwn = All.size();
    for (Extent B : Blocks)
      R.readBlock(B, [&](uint64_t Code) {
        readRecord(Code);
        if (FindValue && R.FirstOwn + R.OwnMetadata.size() != All.size())
          R.OwnMetadata.emplace_back(MetadataId(All.size() - 1));
      });
    const uint64_t Total = count();
    if (!FindValue)
      R.NumMetadata = All.size();
    R.Here = Furthest.Where;
    if (Furthest.Number > Total)
      R.refuse("metadata", Furthest.Number - 1);
    for (auto [Number, Where] : NamedNodes) {
      R.Here = Where;
      R.getNode(Number);
    }
  }

private:
  struct Reference {
    uint64_t Number = 0;
    BitReader::Place Where;
  };

  /// Takes a number plus one, which may be that of a later record.
  MetadataId refer(uint64_t Number) {
    if (Number > Furthest.Number)
      Furthest = {Number, R.Here};
    return Number ? R.toMetadata(Number - 1) : MetadataId();
  }

  /// Of the numbers that are taken so far.
  uint64_t count() const { return R.NumMetadata + All.size() - R.FirstOwn; }

  void readValue() {
    TypeId T = R.nextDataType();
    uint64_t Number = R.next();
    Value V =
        FindValue ? FindValue(uint32_t(Number), T) : R.getValue(Number, T).V;
    if (FindValue)
      R.OwnMetadata.push_back(V);
    // Only a call can refer to an argument or an instruction, and not a node.
    All.addConstant(
        V.is<ConstantId>() || V.isGlobal() ? V : R.M.Constants.getUndef(T));
  }

  void readRecord(uint64_t Code) {
    switch (Code) {
    case TextCode:
      All.addString(R.restAsText());
      return;
    case ValueCode:
      return readValue();
    case TupleCode:
    case DistinctTupleCode:
      Operands.clear();
      for (uint64_t Number : R.rest())
        Operands.push_back(refer(Number));
      All.addTuple(Operands, Code == DistinctTupleCode);
      return;
    case NameCode:
      NextName = R.restAsText();
      return;
    case NamedNodesCode:
      return readNamed();
    case KindCode: {
      uint64_t Number = R.next();
      R.Kinds[Number] = R.M.AttachmentKinds.add(std::string(R.restAsText()));
      return;
    }
    default:
      return readDebugNode(Code);
    }
  }

  void readNamed() {
    if (NextName.empty())
      return R.fail("named metadata has no name");
    NamedMetadata Named{std::exchange(NextName, {}), {}};
    for (uint64_t Number : R.rest()) {
      Named.Nodes.push_back(R.toMetadata(Number));
      NamedNodes.push_back({Number, R.Here});
    }
    R.M.Named.push_back(std::move(Named));
  }

  void readDebugNode(uint64_t Code) {
    const uint8_t *Known =
        std::find(std::begin(DebugCodes), std::end(DebugCodes), Code);
    if (Known == std::end(DebugCodes))
      return R.refuse("metadata in DXIL with the code", Code);
    auto Kind =
        MetadataKind(size_t(MetadataKind::Location) + (Known - DebugCodes));
    const DebugNodeShape &Shape = getNodeShape(Kind);
    bool IsDistinct = R.next();
    Span<uint64_t> Given = R.rest();
    Fields.assign(Given.begin(), Given.end());
    // A unit's last field was added just before LLVM 3.7.
    if (Kind == MetadataKind::CompileUnit &&
        Fields.size() + 1 == Shape.Fields.size())
      Fields.push_back(0);
    if (Kind != MetadataKind::Expression &&
        Fields.size() != Shape.Fields.size())
      return R.fail("a " + std::string(Shape.Name) + " must have " +
                    std::to_string(Shape.Fields.size()) + " fields");
    for (const DebugField &Field : Shape.Fields) {
      uint64_t &Number = Fields[Field.Position];
      if (isFolded(Field))
        Number = unfold(Number);
      else if (isBareNumber(Kind, Field))
        Number = R.atMost(Number, Value::MaxIndex, "metadata") + 1;
      if (Field.Holds == DebugField::Text && Number &&
          (Number > count() || All[refer(Number)].Kind != MetadataKind::String))
        R.fail("its field '" + std::string(Field.Name) + "' is no string");
      if (Field.holdsMetadata())
        Number = MetadataTable::toField(refer(Number));
    }
    All.addDebugNode(Kind, Fields, IsDistinct);
  }

  Reader &R;
  MetadataTable &All;
  const ValueFinder &FindValue;
  std::string NextName;
  /// These are checked once all metadata is known.
  Reference Furthest;
  std::vector<Reference> NamedNodes;
  std::vector<MetadataId> Operands;
  std::vector<uint64_t> Fields;
};

unsigned addDebugNode(Writer &W, MetadataId Node) {
  const Metadata &Own = W.M.Metadata[Node];
  Span<uint64_t> Given = W.M.Metadata.fields(Node);
  std::vector<uint64_t> Fields(Given.begin(), Given.end());
  for (const DebugField &Field : getNodeShape(Own.Kind).Fields) {
    uint64_t &Number = Fields[Field.Position];
    if (isFolded(Field))
      Number = fold(Number);
    else if (Field.holdsMetadata() && Number)
      Number = W.Metadata[MetadataTable::fromField(Number)] +
               !isBareNumber(Own.Kind, Field);
  }
  W.add(Own.IsDistinct);
  for (uint64_t Number : Fields)
    W.add(Number);
  return getDebugCode(Own.Kind);
}

unsigned addMetadata(Writer &W, MetadataId MD) {
  const MetadataTable &All = W.M.Metadata;
  switch (All[MD].Kind) {
  case MetadataKind::String:
    W.addText(All.text(MD));
    return TextCode;
  case MetadataKind::Constant:
    W.addType(W.M.typeOf(All.constant(MD)));
    W.add(W.numberOf(All.constant(MD)));
    return ValueCode;
  case MetadataKind::Tuple:
    for (MetadataId Operand : All.operands(MD))
      W.addOptional(Operand);
    return All[MD].IsDistinct ? DistinctTupleCode : TupleCode;
  default:
    return addDebugNode(W, MD);
  }
}

} // namespace

MetadataId Reader::getNode(uint64_t Number) {
  if (Number < NumMetadata + OwnMetadata.size() &&
      M.Metadata[toMetadata(Number)].isNode())
    return toMetadata(Number);
  refuse("metadata node", Number);
  return {};
}

void readMetadata(Reader &R, Span<Extent> Blocks) {
  // The estimate is bounded, since one long string can fill a block.
  constexpr uint64_t UsualBits = 48, MostExpected = 1024;
  if (!Blocks.empty())
    R.M.Metadata.reserve(
        std::min((Blocks[0].End - Blocks[0].Start) / UsualBits, MostExpected));
  MetadataReader(R, {}).read(Blocks);
}

void readOwnMetadata(Reader &R, Extent B, const ValueFinder &FindValue) {
  if (!R.OwnMetadata.empty())
    return R.fail("the function has a second block of metadata");
  MetadataReader(R, FindValue).read({B});
}

void writeMetadata(Writer &W) {
  if (!W.Metadata.size() && W.M.Named.empty())
    return;
  W.enter(Block::Metadata,
          {{literal(TextCode), ListOf, AnyByte},
           {literal(NameCode), ListOf, AnyByte},
           {literal(ValueCode), W.anyType(), AnyNumber},
           {literal(TupleCode), ListOf, AnyNumber},
           {literal(getDebugCode(MetadataKind::Location)), bits(1), AnyNumber,
            AnyNumber, AnyNumber, AnyNumber}});
  for (MetadataId MD : W.Metadata)
    W.write(addMetadata(W, MD));
  for (const NamedMetadata &Named : W.M.Named) {
    W.addText(Named.Name);
    W.write(NameCode);
    for (MetadataId Node : Named.Nodes)
      W.add(W.Metadata[Node]);
    W.write(NamedNodesCode);
  }
  W.exit();

  if (!W.Kinds.size())
    return;
  W.enter(Block::Metadata);
  for (AttachmentKindId Kind : W.Kinds) {
    W.add(W.Kinds[Kind]);
    W.addText(W.M.AttachmentKinds[Kind]);
    W.write(KindCode);
  }
  W.exit();
}

} // namespace dxilgen::code
