// The packing rules of constant buffers.

#include "dxilgen/Layout/Layout.h"
#include <algorithm>

using namespace dxilgen;
using std::to_string;

struct Layout::Node {
  Kind TypeKind = Kind::Invalid;
  LayoutScalar Scalar = LayoutScalar::Float32;
  MatrixOrder Order = MatrixOrder::ColumnMajor;
  uint32_t Size = 0;
  uint32_t Count = 0;
  uint32_t Stride = 0;
  /// Limiting it also limits the recursion of the destructor and of clients.
  unsigned Depth = 0;
  std::shared_ptr<const Node> Element;
  std::string Name;
  std::vector<LayoutField> Fields;
  std::unique_ptr<LayoutError> Error;
};

static uint32_t sizeOf(LayoutScalar Scalar) {
  if (Scalar >= LayoutScalar::Int64)
    return 8;
  return Scalar == LayoutScalar::Bool || Scalar >= LayoutScalar::Int32 ? 4 : 2;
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

/// The first offset from \p End on at which \p Type may lie.
static uint32_t nextOffset(const Layout &Type, uint32_t End) {
  uint32_t Aligned = roundUp(End, sizeOf(Type.scalarKind()));
  if (startsRow(Type) || crossesRow(Type, Aligned))
    return roundUp(End, CBufferRowSize);
  return Aligned;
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
  if (Rows < 1 || Rows > 4 || Columns < 1 || Columns > 4)
    return invalid({"", 0,
                    "a matrix has 1 to 4 rows and columns, not " +
                        to_string(Rows) + "x" + to_string(Columns)});
  if (sizeOf(Element) == 2)
    return invalid({"", 0,
                    "matrices of 16-bit elements are not supported, because "
                    "DXC sizes them as 32-bit ones; use an array of vectors"});
  bool ByRow = Order == MatrixOrder::RowMajor;
  Node N;
  N.TypeKind = Kind::Matrix;
  N.Scalar = Element;
  N.Order = Order;
  N.Element = vector(Element, ByRow ? Columns : Rows).Self;
  N.Count = ByRow ? Rows : Columns;
  N.Stride = roundUp(N.Element->Size, CBufferRowSize);
  N.Size = (N.Count - 1) * N.Stride + N.Element->Size;
  return Layout(std::move(N));
}

Layout Layout::array(const Layout &Element, uint64_t Count) {
  if (Element.error())
    return Element;
  if (Count == 0)
    return invalid({"", 0, "an array needs at least one element"});
  if (Element.Self->Depth == MaxLayoutDepth)
    return invalid({"", 0, tooDeep()});
  uint64_t Stride = roundUp(Element.size(), CBufferRowSize);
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
  return Layout(std::move(N));
}

Layout Layout::structure(std::string Name, std::vector<LayoutMember> Members) {
  return pack(std::move(Name), std::move(Members), /*IsBuffer=*/false);
}

Layout Layout::buffer(std::string Name, std::vector<LayoutMember> Members) {
  return pack(std::move(Name), std::move(Members), /*IsBuffer=*/true);
}

Layout Layout::pack(std::string Name, std::vector<LayoutMember> Members,
                    bool IsBuffer) {
  Node N;
  N.TypeKind = Kind::Struct;
  N.Name = std::move(Name);
  N.Depth = 1;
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
    LayoutMember &M = Members[I];
    if (const LayoutError *Inner = M.Type.error())
      return invalid({joinPath(M.Name, Inner->Member), I, Inner->Reason});
    N.Fields.push_back({std::move(M.Name), M.Type, 0});
    if (M.Type.Self->Depth == MaxLayoutDepth)
      return Fail(I, tooDeep());
    N.Depth = std::max(N.Depth, M.Type.Self->Depth + 1);
    if (!M.PackOffset)
      continue;
    if (!IsBuffer)
      return Fail(I, "packoffset is allowed only directly in a cbuffer");
    if (std::string Why = checkPackOffset(M.Type, *M.PackOffset); !Why.empty())
      return Fail(I, std::move(Why));
    if (!Place(I, *M.PackOffset))
      return FailSize(I);
  }

  for (size_t I = 0; I != Members.size(); ++I) {
    if (Members[I].PackOffset)
      continue;
    const Layout &Type = Members[I].Type;
    // DXC aligns an empty struct inside a struct, but not inside a cbuffer.
    uint32_t Offset =
        IsBuffer && Type.size() == 0 ? N.Size : nextOffset(Type, N.Size);
    if (IsBuffer && Type.kind() == Kind::Matrix && !startsRow(Type) &&
        Offset != N.Size && !crossesRow(Type, N.Size))
      return Fail(I, "DXC would leave this matrix misaligned, at byte " +
                         to_string(N.Size) + "; use a vector or a packoffset");
    if (!Place(I, Offset))
      return FailSize(I);
  }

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
    if (Field.Type.size() != 0)
      Sorted.push_back(&Field);
  auto ByOffset = [](const LayoutField *A, const LayoutField *B) {
    return A->Offset != B->Offset ? A->Offset < B->Offset : A < B;
  };
  if (!std::is_sorted(Sorted.begin(), Sorted.end(), ByOffset))
    std::sort(Sorted.begin(), Sorted.end(), ByOffset);
  return Sorted;
}
