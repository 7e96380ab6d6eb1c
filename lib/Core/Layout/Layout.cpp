// The packing rules of constant and structured buffers.

#include "dxilgen/Layout/Layout.h"
#include <algorithm>
#include <map>
#include <utility>

using namespace dxilgen;
using std::to_string;

struct Layout::Node {
  Kind TypeKind = Kind::Invalid;
  LayoutScalar Scalar = LayoutScalar::Float32;
  MatrixOrder Order = MatrixOrder::ColumnMajor;
  uint32_t Size = 0;
  uint32_t Count = 0;
  uint32_t Stride = 0;
  /// Of an array or struct, when packed tightly.
  uint32_t Alignment = 0;
  /// Limiting it also limits the recursion of the destructor and of clients.
  unsigned Depth = 0;
  std::shared_ptr<const Node> Element;
  std::string Name;
  std::vector<LayoutField> Fields;
  /// As they were declared.
  std::vector<LayoutMember> Members;
  bool IsBuffer = false;
  std::unique_ptr<LayoutError> Error;

  uint32_t getAlignment() const;
};

static bool isMinimum(LayoutScalar Scalar) {
  return Scalar >= LayoutScalar::MinInt16;
}

static uint32_t sizeOf(LayoutScalar Scalar) {
  if (Scalar >= LayoutScalar::Int64 && !isMinimum(Scalar))
    return 8;
  return Scalar == LayoutScalar::Bool || Scalar >= LayoutScalar::Int32 ? 4 : 2;
}

uint32_t Layout::Node::getAlignment() const {
  return Alignment ? Alignment : sizeOf(Scalar);
}

static uint32_t roundUp(uint32_t Value, uint32_t Unit) {
  return (Value + Unit - 1) / Unit * Unit;
}

static bool startsRow(const Layout &Type) {
  return Type.kind() == Layout::Kind::Array ||
         Type.kind() == Layout::Kind::Struct ||
         (Type.kind() == Layout::Kind::Matrix && Type.count() > 1);
}

static bool crossesRow(const Layout &Type, uint32_t Offset) {
  uint32_t Column = Offset % CBufferRowSize;
  return Column != 0 && Column + Type.size() > CBufferRowSize;
}

/// The first offset from \p End on at which \p Type may lie in a struct.
static uint32_t nextOffset(const Layout &Type, uint32_t End) {
  if (startsRow(Type))
    return roundUp(End, CBufferRowSize);
  uint32_t Aligned = roundUp(End, sizeOf(Type.scalarKind()));
  bool IsMatrix = Type.kind() == Layout::Kind::Matrix;
  return crossesRow(IsMatrix ? Type.element() : Type, Aligned)
             ? roundUp(End, CBufferRowSize)
             : Aligned;
}

/// The same directly in a cbuffer, where DXC has other rules. \p InMinimum says
/// whether the last member that counts has minimum precision.
static uint32_t nextOffsetInBuffer(const Layout &Type, uint32_t End,
                                   bool &InMinimum) {
  if (Type.size() == 0)
    return End;
  bool WasMinimum = InMinimum;
  if (Type.kind() != Layout::Kind::Array)
    InMinimum = isMinimum(Type.scalarKind());
  return InMinimum != WasMinimum || crossesRow(Type, End)
             ? roundUp(End, CBufferRowSize)
             : nextOffset(Type, End);
}

static std::string overLimit() {
  return "a constant buffer holds at most " + to_string(MaxCBufferSize) +
         " bytes";
}

static std::string tooDeep() {
  return "arrays and structs nest more than " + to_string(MaxLayoutDepth) +
         " deep";
}

/// Why \p Type cannot be put at \p Offset; empty if it can.
static std::string checkPackOffset(const Layout &Type, uint64_t Offset) {
  auto Fault = [&](const std::string &What) {
    return "packoffset at byte " + to_string(Offset) + " " + What;
  };
  if (Offset > MaxCBufferSize)
    return Fault("is out of range; " + overLimit());
  if (Type.size() == 0)
    return "";
  if ((startsRow(Type) || Type.kind() == Layout::Kind::Matrix) &&
      Offset % CBufferRowSize != 0)
    return Fault(
        "is misaligned: an array, a struct or a matrix must start a row");
  uint32_t Alignment = std::max(sizeOf(Type.scalarKind()), 4U);
  if (Offset % Alignment != 0)
    return Fault("is misaligned: it must be a multiple of " +
                 to_string(Alignment));
  if (crossesRow(Type, Offset))
    return Fault("makes its " + to_string(Type.size()) + " bytes cross a row");
  return "";
}

static std::string describeBytes(const LayoutField &Field) {
  return "bytes " + to_string(Field.Offset) + " to " +
         to_string(Field.Offset + Field.Type.size() - 1);
}

static std::string joinPath(const std::string &Outer,
                            const std::string &Inner) {
  // An error passes through any number of structs, so its path is capped.
  constexpr size_t MaxInner = 120;
  if (Inner.size() > MaxInner)
    return Outer + "..." + Inner.substr(Inner.size() - MaxInner);
  return Inner.empty() ? Outer : Outer + "." + Inner;
}

std::string LayoutError::message() const {
  return Member.empty() ? Reason : "member '" + Member + "': " + Reason;
}

Layout::Layout(Node Contents)
    : Self(std::make_shared<const Node>(std::move(Contents))) {}

Layout::Layout(std::shared_ptr<const Node> Contents)
    : Self(std::move(Contents)) {}

Layout Layout::invalid(LayoutError Error) {
  Node N;
  N.Error = std::make_unique<LayoutError>(std::move(Error));
  return Layout(std::move(N));
}

Layout Layout::scalar(LayoutScalar Element) {
  Node N;
  N.TypeKind = Kind::Scalar;
  N.Scalar = Element;
  N.Size = sizeOf(Element);
  return Layout(std::move(N));
}

Layout Layout::vector(LayoutScalar Element, uint64_t Count) {
  if (Count < 1 || Count > 4)
    return invalid({"", 0,
                    "a vector in a constant buffer has 1 to 4 elements, not " +
                        to_string(Count)});
  Node N;
  N.TypeKind = Kind::Vector;
  N.Scalar = Element;
  N.Element = scalar(Element).Self;
  N.Count = Count;
  N.Stride = sizeOf(Element);
  N.Size = N.Count * N.Stride;
  return Layout(std::move(N));
}

Layout Layout::matrix(LayoutScalar Element, uint64_t Rows, uint64_t Columns,
                      MatrixOrder Order) {
  return matrix(Element, Rows, Columns, Order, LayoutPacking::Rows);
}

Layout Layout::matrix(LayoutScalar Element, uint64_t Rows, uint64_t Columns,
                      MatrixOrder Order, LayoutPacking Packing) {
  if (Rows < 1 || Rows > 4 || Columns < 1 || Columns > 4)
    return invalid({"", 0,
                    "a matrix has 1 to 4 rows and columns, not " +
                        to_string(Rows) + "x" + to_string(Columns)});
  bool ByRow = Order == MatrixOrder::RowMajor;
  Node N;
  N.TypeKind = Kind::Matrix;
  N.Scalar = Element;
  N.Order = Order;
  N.Element = vector(Element, ByRow ? Columns : Rows).Self;
  N.Count = ByRow ? Rows : Columns;
  bool IsTight = Packing == LayoutPacking::Tight;
  uint32_t Last = IsTight ? N.Element->Size
                          : std::max(N.Element->Size, 4 * N.Element->Count);
  N.Stride = IsTight ? Last : roundUp(Last, CBufferRowSize);
  N.Size = (N.Count - 1) * N.Stride + Last;
  return Layout(std::move(N));
}

Layout Layout::array(const Layout &Element, uint64_t Count) {
  return array(Element, Count, LayoutPacking::Rows);
}

Layout Layout::array(const Layout &Element, uint64_t Count,
                     LayoutPacking Packing) {
  if (Element.error())
    return Element;
  if (Count == 0)
    return invalid({"", 0, "an array needs at least one element"});
  if (Element.Self->Depth == MaxLayoutDepth)
    return invalid({"", 0, tooDeep()});
  uint64_t Stride = Packing == LayoutPacking::Tight
                        ? Element.size()
                        : roundUp(Element.size(), CBufferRowSize);
  if (Count > MaxCBufferSize ||
      (Count - 1) * Stride + Element.size() > MaxCBufferSize)
    return invalid({"", 0,
                    "an array of " + to_string(Count) +
                        " elements is too large; " + overLimit()});
  Node N;
  N.TypeKind = Kind::Array;
  N.Element = Element.Self;
  N.Count = Count;
  N.Stride = Stride;
  N.Size = (Count - 1) * Stride + Element.size();
  N.Depth = Element.Self->Depth + 1;
  N.Alignment = Element.Self->getAlignment();
  return Layout(std::move(N));
}

Layout Layout::structure(std::string Name, std::vector<LayoutMember> Members) {
  return structure(std::move(Name), std::move(Members), LayoutPacking::Rows);
}

Layout Layout::structure(std::string Name, std::vector<LayoutMember> Members,
                         LayoutPacking Packing) {
  return pack(std::move(Name), std::move(Members), /*IsBuffer=*/false, Packing);
}

Layout Layout::buffer(std::string Name, std::vector<LayoutMember> Members) {
  return pack(std::move(Name), std::move(Members), /*IsBuffer=*/true,
              LayoutPacking::Rows);
}

/// Why \p M cannot be the bit-field that it claims to be; empty if it can.
static std::string checkBitField(const LayoutMember &M, uint32_t Width) {
  LayoutScalar Scalar = M.Type.scalarKind();
  if (M.Type.kind() != Layout::Kind::Scalar || isMinimum(Scalar) ||
      Scalar == LayoutScalar::Float16 || Scalar == LayoutScalar::Float32 ||
      Scalar == LayoutScalar::Float64)
    return "a bit-field must be an integer of exact width";
  if (Width > 8 * M.Type.size() || (!Width && !M.Name.empty()))
    return "this bit-field must have 1 to " + to_string(8 * M.Type.size()) +
           " bits, not " + to_string(Width);
  return "";
}

/// Takes in the fields of bases, and drops the bit-fields that only pad.
static std::vector<LayoutField> flatten(std::vector<LayoutField> Fields,
                                        const std::vector<LayoutMember> &From) {
  std::vector<LayoutField> Result;
  Result.reserve(Fields.size());
  for (size_t I = 0; I != Fields.size(); ++I) {
    LayoutField &Field = Fields[I];
    if (!Field.Name.empty() ||
        (!From[I].BitWidth && Field.Type.kind() != Layout::Kind::Struct))
      Result.push_back(std::move(Field));
    else
      for (const LayoutField &Inherited : Field.Type.fields())
        Result.emplace_back(Inherited).Offset += Field.Offset;
  }
  return Result;
}

Layout Layout::pack(std::string Name, std::vector<LayoutMember> Members,
                    bool IsBuffer, LayoutPacking Packing) {
  Node N;
  N.TypeKind = Kind::Struct;
  N.Name = std::move(Name);
  N.IsBuffer = IsBuffer;
  N.Depth = N.Alignment = 1;
  N.Fields.reserve(Members.size());
  auto Fail = [&](size_t I, std::string Reason) {
    return invalid({N.Fields[I].Name, I, std::move(Reason)});
  };
  auto Place = [&](size_t I, uint32_t Offset) {
    N.Fields[I].Offset = Offset;
    N.Size = std::max(N.Size, Offset + N.Fields[I].Type.size());
    return N.Size <= MaxCBufferSize;
  };
  auto FailSize = [&](size_t I) {
    return Fail(I, "it ends at byte " + to_string(N.Size) + "; " + overLimit());
  };

  // Members with a packoffset come first: the others follow the furthest.
  for (size_t I = 0; I != Members.size(); ++I) {
    const LayoutMember &M = Members[I];
    if (const LayoutError *Inner = M.Type.error())
      return invalid({joinPath(M.Name, Inner->Member), I, Inner->Reason});
    std::string Fault = M.BitWidth ? checkBitField(M, *M.BitWidth) : "";
    N.Fields.push_back({M.Name, M.Type, 0});
    if (!Fault.empty())
      return Fail(I, std::move(Fault));
    if (M.Type.Self->Depth == MaxLayoutDepth)
      return Fail(I, tooDeep());
    bool IsBase = N.Fields[I].Name.empty() && M.Type.kind() == Kind::Struct;
    N.Depth = std::max(N.Depth, M.Type.Self->Depth + !IsBase);
    if (!M.PackOffset)
      continue;
    if (!IsBuffer)
      return Fail(I, "packoffset is allowed only directly in a cbuffer");
    if (std::string Why = checkPackOffset(M.Type, *M.PackOffset); !Why.empty())
      return Fail(I, std::move(Why));
    if (!Place(I, *M.PackOffset))
      return FailSize(I);
  }

  bool InMinimum = false;
  // The scalar that the last member, a bit-field, is in. Bit-fields share one
  // if they have types of its size and fit.
  uint32_t WordSize = 0, BitsTaken = 0;
  for (size_t I = 0; I != Members.size(); ++I) {
    const LayoutMember &M = Members[I];
    if (M.PackOffset)
      continue;
    const Layout &Type = M.Type, &As = M.PlacedAs ? *M.PlacedAs : Type;
    uint32_t Width = M.BitWidth.value_or(0);
    N.Fields[I].BitWidth = Width;
    if (Width && Type.size() == WordSize && BitsTaken + Width <= 8 * WordSize) {
      N.Fields[I].Offset = N.Fields[I - 1].Offset;
      N.Fields[I].BitOffset = std::exchange(BitsTaken, BitsTaken + Width);
      continue;
    }
    WordSize = Width ? Type.size() : 0;
    BitsTaken = Width;
    if (M.BitWidth && !Width)
      continue;
    N.Alignment =
        std::max({N.Alignment, M.Alignment, Type.Self->getAlignment()});
    uint32_t End = roundUp(N.Size, std::max(M.Alignment, 1U));
    bool WasMinimum = InMinimum;
    uint32_t Offset = Packing == LayoutPacking::Tight
                          ? roundUp(End, Type.Self->getAlignment())
                      : IsBuffer ? nextOffsetInBuffer(As, End, InMinimum)
                                 : nextOffset(As, End);
    if (IsBuffer && Type.kind() == Kind::Matrix && !startsRow(Type) &&
        Offset != N.Size && !crossesRow(Type, N.Size) &&
        InMinimum == WasMinimum)
      return Fail(I, "DXC would leave this matrix misaligned, at byte " +
                         to_string(N.Size) + "; use a vector or a packoffset");
    if (!Place(I, Offset))
      return FailSize(I);
  }
  if (Packing == LayoutPacking::Tight)
    N.Size = roundUp(N.Size, N.Alignment);
  N.Fields = flatten(std::move(N.Fields), Members);
  N.Members = std::move(Members);

  Layout Result(std::move(N));
  std::vector<const LayoutField *> Sorted = Result.fieldsByOffset();
  for (size_t I = 1; I < Sorted.size(); ++I) {
    if (Sorted[I - 1]->Offset + Sorted[I - 1]->Type.size() <= Sorted[I]->Offset)
      continue;
    auto [Earlier, Later] = std::minmax(Sorted[I - 1], Sorted[I]);
    return invalid({Later->Name, size_t(Later - Result.fields().data()),
                    "its packoffset (" + describeBytes(*Later) +
                        ") overlaps '" + Earlier->Name + "' (" +
                        describeBytes(*Earlier) + ")"});
  }
  return Result;
}

/// Packs each struct once, however many members have it.
class Layout::Repacker {
public:
  explicit Repacker(LayoutPacking Packing) : Packing(Packing) {}

  Layout repack(const Layout &L) {
    switch (L.kind()) {
    case Kind::Matrix: {
      bool ByRow = L.order() == MatrixOrder::RowMajor;
      uint32_t Lanes = L.element().count();
      return matrix(L.scalarKind(), ByRow ? L.count() : Lanes,
                    ByRow ? Lanes : L.count(), L.order(), Packing);
    }
    case Kind::Array:
      return array(repack(L.element()), L.count(), Packing);
    case Kind::Struct:
      return repackStruct(*L.Self);
    default:
      return L;
    }
  }

private:
  Layout repackStruct(const Node &Struct) {
    if (auto Found = Known.find(&Struct); Found != Known.end())
      return Found->second;
    std::vector<LayoutMember> Members = Struct.Members;
    for (LayoutMember &M : Members)
      M.Type = repack(M.Type);
    bool IsBuffer = Struct.IsBuffer && Packing == LayoutPacking::Rows;
    Layout Packed = pack(Struct.Name, std::move(Members), IsBuffer, Packing);
    return Known.emplace(&Struct, std::move(Packed)).first->second;
  }

  LayoutPacking Packing;
  std::map<const Node *, Layout> Known;
};

Layout Layout::repack(LayoutPacking Packing) const {
  return Repacker(Packing).repack(*this);
}

Layout::Kind Layout::kind() const { return Self->TypeKind; }
const LayoutError *Layout::error() const { return Self->Error.get(); }
uint32_t Layout::size() const { return Self->Size; }
LayoutScalar Layout::scalarKind() const { return Self->Scalar; }
MatrixOrder Layout::order() const { return Self->Order; }
uint32_t Layout::count() const { return Self->Count; }
uint32_t Layout::stride() const { return Self->Stride; }
const std::string &Layout::name() const { return Self->Name; }
const std::vector<LayoutField> &Layout::fields() const { return Self->Fields; }

Layout Layout::element() const {
  if (!Self->Element)
    return invalid({"", 0, "only vectors, matrices and arrays have elements"});
  return Layout(Self->Element);
}

std::vector<const LayoutField *> Layout::fieldsByOffset() const {
  std::vector<const LayoutField *> Sorted;
  for (const LayoutField &Field : fields())
    if (Field.Type.size() != 0 && !(Field.BitOffset && !Sorted.empty() &&
                                    Sorted.back()->Offset == Field.Offset))
      Sorted.push_back(&Field);
  auto ByOffset = [](const LayoutField *A, const LayoutField *B) {
    return A->Offset != B->Offset ? A->Offset < B->Offset : A < B;
  };
  if (!std::is_sorted(Sorted.begin(), Sorted.end(), ByOffset))
    std::sort(Sorted.begin(), Sorted.end(), ByOffset);
  return Sorted;
}
