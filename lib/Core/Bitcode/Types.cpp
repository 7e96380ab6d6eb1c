// The block of types.

#include "Reader.h"
#include "Writer.h"

namespace dxilgen::code {

namespace {

enum TypeCode : unsigned {
  CountCode = 1,
  VoidTypeCode = 2,
  FloatTypeCode = 3,
  DoubleTypeCode = 4,
  LabelTypeCode = 5,
  OpaqueTypeCode = 6,
  IntegerTypeCode = 7,
  PointerTypeCode = 8,
  HalfTypeCode = 10,
  ArrayTypeCode = 11,
  VectorTypeCode = 12,
  MetadataTypeCode = 16,
  LiteralStructCode = 18,
  StructNameCode = 19,
  IdentifiedStructCode = 20,
  FunctionTypeCode = 21,
};

/// By TypeClass.
constexpr TypeCode TypeCodes[] = {
    VoidTypeCode,  LabelTypeCode,  MetadataTypeCode,  HalfTypeCode,
    FloatTypeCode, DoubleTypeCode, IntegerTypeCode,   PointerTypeCode,
    ArrayTypeCode, VectorTypeCode, LiteralStructCode, FunctionTypeCode};

/// A record may name a type that comes later, so all are read before any is
/// made.
class TypeReader {
public:
  explicit TypeReader(Reader &R) : R(R), Types(R.M.Types) {}

  void read(Extent B) {
    if (!R.Types.empty())
      R.fail("the module has a second block of types");
    R.readBlock(B, [&](uint64_t Code) { readRecord(Code); });
    R.Types.resize(Records.size(), TypeTable::Void);
    auto ForEachElement = [&](const Record &Each, auto Visit) {
      for (uint64_t Number : Numbers[Each.Shape.Elements])
        if (Number < Records.size())
          Visit(Number);
    };
    R.defineInOrder(Records, ForEachElement,
                    [&](const Record &Each) { define(Each); });
  }

private:
  struct Record {
    /// Its ranges are in Numbers and Names.
    Type Shape;
    BitReader::Place Where;
  };

  void readRecord(uint64_t Code) {
    // The count is only a hint, so a wrong one must not cost much.
    constexpr uint64_t MostExpected = 256;
    if (Code == CountCode) {
      Records.reserve(std::min(R.nextOrZero(), MostExpected));
      Depths.reserve(Records.capacity() + 1);
      return Types.reserve(Records.capacity());
    }
    if (Code == StructNameCode) {
      NextName = Names.add(toSpan(R.restAsText()));
      return;
    }
    Type New;
    New.IsOpaque = Code == OpaqueTypeCode;
    New.IsIdentified = New.IsOpaque || Code == IdentifiedStructCode;
    const TypeCode *Known =
        std::find(std::begin(TypeCodes), std::end(TypeCodes),
                  New.IsIdentified ? uint64_t(LiteralStructCode) : Code);
    if (Known == std::end(TypeCodes))
      return R.refuse("type in DXIL with the code", Code);
    New.Class = TypeClass(Known - TypeCodes);
    if (New.IsIdentified)
      New.Name = std::exchange(NextName, {});
    readOperands(New);
    Records.push_back({New, R.Here});
  }

  void readOperands(Type &New) {
    switch (New.Class) {
    case TypeClass::Integer:
      New.Number = R.next();
      if (!New.Number || New.Number > MaxIntegerWidth)
        R.fail("an integer must have from 1 to " +
               std::to_string(MaxIntegerWidth) + " bits");
      return;
    case TypeClass::Pointer:
      New.Elements = Numbers.add({R.next()});
      New.Number = R.atMost(R.nextOrZero(), MaxAddressSpace, "address space");
      return;
    case TypeClass::Array:
    case TypeClass::Vector:
      New.Number = R.next();
      New.Elements = Numbers.add({R.next()});
      if (New.is(TypeClass::Vector) && (!New.Number || New.Number > UINT32_MAX))
        R.refuse("vector of the length", New.Number);
      return;
    case TypeClass::Struct:
      New.IsPacked = R.nextOrZero();
      New.Elements = Numbers.add(New.IsOpaque ? Span<uint64_t>() : R.rest());
      return;
    case TypeClass::Function:
      New.IsVarArg = R.next();
      if (!R.remaining())
        R.fail("a function's type needs a result");
      New.Elements = Numbers.add(R.rest());
      return;
    default:
      return;
    }
  }

  static bool canHold(const Type &Whole, size_t Position, const Type &Element) {
    if (Whole.is(TypeClass::Vector))
      return Element.width();
    if (Whole.is(TypeClass::Function) &&
        Element.is(Position ? TypeClass::Metadata : TypeClass::Void))
      return true;
    return Element.holdsData() ||
           (Whole.is(TypeClass::Pointer) && Element.is(TypeClass::Function));
  }

  TypeId make(const Type &Shape) {
    if (!Shape.IsIdentified)
      return Types.get(Shape, Elements);
    // naga repeats a struct. DXC takes that for one type, if all else is equal.
    std::string Name(toText(Names[Shape.Name]));
    if (TypeId Known = Name.empty() ? TypeId() : Structs[Name]) {
      // Each repetition uses a number up.
      for (std::string Taken = Name; Structs.count(Name);)
        Name = Taken + '.' + std::to_string(NumRenamed++);
      if (Types.elements(Known) == Elements &&
          Types[Known].IsPacked == Shape.IsPacked &&
          Types[Known].IsOpaque == Shape.IsOpaque)
        return Known;
    }
    return Structs[Name] = Shape.IsOpaque ? Types.createOpaqueStruct(Name)
                                          : Types.createStruct(Name, Elements,
                                                               Shape.IsPacked);
  }

  void define(const Record &Each) {
    unsigned Below = 0;
    Elements.clear();
    for (uint64_t Number : Numbers[Each.Shape.Elements]) {
      TypeId Element = R.getType(Number);
      if (!canHold(Each.Shape, Elements.size(), Types[Element]))
        R.fail("this type cannot hold type " + std::to_string(Number));
      if (R.failed())
        return;
      Below = std::max<unsigned>(Below, Depths[Element.Index]);
      Elements.push_back(Element);
    }
    TypeId New = make(Each.Shape);
    R.Types[&Each - Records.data()] = New;
    R.setDepth(Depths, New.Index, Below);
  }

  Reader &R;
  TypeTable &Types;
  std::vector<Record> Records;
  Lists<uint64_t> Numbers;
  Lists<char> Names;
  Range NextName;
  std::vector<TypeId> Elements;
  std::vector<uint16_t> Depths;
  std::map<std::string, TypeId> Structs;
  unsigned NumRenamed = 0;
};

void writeType(Writer &W, TypeId T) {
  const Type &Whole = W.M.Types[T];
  if (Whole.Name.Count) {
    W.addText(W.M.Types.name(T));
    W.write(StructNameCode);
  }
  if (Whole.is(TypeClass::Struct) || Whole.is(TypeClass::Function))
    W.add(Whole.IsPacked || Whole.IsVarArg);
  else if (Whole.Class >= TypeClass::Integer && !Whole.is(TypeClass::Pointer))
    W.add(Whole.Number);
  for (TypeId Element : W.M.Types.elements(T))
    W.addType(Element);
  if (Whole.is(TypeClass::Pointer))
    W.add(Whole.Number);
  W.write(Whole.IsOpaque       ? OpaqueTypeCode
          : Whole.IsIdentified ? IdentifiedStructCode
                               : TypeCodes[size_t(Whole.Class)]);
}

} // namespace

void readTypes(Reader &R, Extent B) { TypeReader(R).read(B); }

void writeTypes(Writer &W) {
  Field AnyType = W.anyType();
  W.enter(Block::Types,
          {{literal(PointerTypeCode), AnyType, literal(0)},
           {literal(FunctionTypeCode), bits(1), ListOf, AnyType},
           {literal(IdentifiedStructCode), bits(1), ListOf, AnyType},
           {literal(ArrayTypeCode), AnyNumber, AnyType},
           {literal(StructNameCode), ListOf, NameByte},
           {literal(StructNameCode), ListOf, AnyByte}});
  W.add(W.Types.size());
  W.write(CountCode);
  for (TypeId T : W.Types)
    writeType(W, T);
  W.exit();
}

} // namespace dxilgen::code
