// Prints buffers as drawings of their rows, and as JSON.

#include "LayoutPrinters.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace dxilgen;
using Kind = Layout::Kind;

namespace {

/// An estimate of a listing that names every part of a type by its path.
struct Cost {
  double Lines = 1;
  double Bytes = 0;
};

/// A scalar or vector in a drawing.
struct Cell {
  std::string Label;
  uint32_t Offset;
  uint32_t Size;
};

} // namespace

static Cost estimate(const Layout &Type, DenseMap<const void *, Cost> &Known) {
  constexpr double BytesPerPart = 8;
  if (Type.kind() == Kind::Array || Type.kind() == Kind::Matrix) {
    Cost Each = estimate(Type.element(), Known);
    double Count = Type.size() == 0 ? 1 : Type.count();
    return {Count * Each.Lines,
            Count * (Each.Bytes + Each.Lines * BytesPerPart)};
  }
  if (Type.kind() != Kind::Struct)
    return {};
  if (auto It = Known.find(&Type.fields()); It != Known.end())
    return It->second;
  Cost Total{1, double(Type.name().size())};
  for (const LayoutField &Field : Type.fields()) {
    Cost Part = estimate(Field.Type, Known);
    Total.Lines += Part.Lines;
    Total.Bytes += Part.Bytes + Part.Lines * (Field.Name.size() + BytesPerPart);
  }
  return Known[&Type.fields()] = Total;
}

Error dxilgen::checkPrintable(ArrayRef<hlsl::Buffer> Buffers) {
  constexpr unsigned MaxMebibytes = 32;
  DenseMap<const void *, Cost> Known;
  double Bytes = 0;
  for (const hlsl::Buffer &B : Buffers) {
    Bytes += estimate(B.Contents, Known).Bytes;
    if (Bytes > MaxMebibytes << 20)
      return createStringError(
          "at '" + B.Name + "' the names of all nested members exceed " +
          Twine(MaxMebibytes) + " MiB; choose a smaller buffer with --buffer");
  }
  return Error::success();
}

using MemberVisitor = function_ref<void(
    StringRef Path, const LayoutField &Field, uint32_t Offset)>;

/// Visits each member below \p Type. Element 0 stands for a whole array.
static void visitMembers(Layout Type, std::string Path, uint32_t Offset,
                         MemberVisitor Visit) {
  for (; Type.kind() == Kind::Array; Type = Type.element())
    Path += "[0]";
  for (const LayoutField &Field : Type.fields()) {
    std::string Inner = Path.empty() ? Field.Name : Path + "." + Field.Name;
    Visit(Inner, Field, Offset + Field.Offset);
    visitMembers(Field.Type, std::move(Inner), Offset + Field.Offset, Visit);
  }
}

static void describeMember(json::OStream &J, StringRef Path,
                           const LayoutField &Field, uint32_t Offset) {
  J.attribute("name", Path);
  J.attribute("offset", Offset);
  J.attribute("size", Field.Type.size());
  SmallVector<uint32_t> Dimensions, Strides;
  Layout Type = Field.Type;
  for (; Type.kind() == Kind::Array; Type = Type.element()) {
    Dimensions.push_back(Type.count());
    Strides.push_back(Type.stride());
  }
  bool IsStruct = Type.kind() == Kind::Struct,
       IsMatrix = Type.kind() == Kind::Matrix;
  J.attribute("class", IsStruct                      ? "struct"
                       : IsMatrix                    ? "matrix"
                       : Type.kind() == Kind::Vector ? "vector"
                                                     : "scalar");
  J.attribute("type",
              spellType(IsStruct ? Type : Layout::scalar(Type.scalarKind())));
  if (!IsStruct) {
    bool ByColumn = IsMatrix && Type.order() == MatrixOrder::ColumnMajor;
    uint32_t Vectors = IsMatrix ? Type.count() : 1;
    uint32_t Length = std::max((IsMatrix ? Type.element() : Type).count(), 1u);
    J.attribute("rows", ByColumn ? Length : Vectors);
    J.attribute("columns", ByColumn ? Vectors : Length);
    if (IsMatrix) {
      J.attribute("majorness", ByColumn ? "column" : "row");
      J.attribute("matrix_stride", Type.stride());
    }
  }
  J.attribute("dimensions", json::Array(Dimensions));
  J.attribute("strides", json::Array(Strides));
  if (Field.BitWidth) {
    J.attribute("bit_offset", unsigned(Field.BitOffset));
    J.attribute("bit_width", unsigned(Field.BitWidth));
  }
}

void dxilgen::printJSON(raw_ostream &OS, ArrayRef<hlsl::Buffer> Buffers) {
  json::OStream J(OS, /*IndentSize=*/2);
  J.array([&] {
    for (const hlsl::Buffer &B : Buffers)
      J.object([&] {
        J.attribute("name", B.Name);
        J.attribute("size", B.Contents.size());
        J.attributeObject("offsets", [&] {
          visitMembers(B.Contents, "", 0,
                       [&](StringRef Path, const LayoutField &,
                           uint32_t Offset) { J.attribute(Path, Offset); });
        });
        J.attribute("kind", B.Packing == LayoutPacking::Tight ? "structured"
                                                              : "constant");
        J.attributeArray("members", [&] {
          visitMembers(
              B.Contents, "", 0,
              [&](StringRef Path, const LayoutField &Field, uint32_t Offset) {
                J.object([&] { describeMember(J, Path, Field, Offset); });
              });
        });
      });
  });
  OS << '\n';
}

/// The drawing's unit is two bytes, the smallest scalar.
static constexpr uint32_t UnitBytes = 2;
static constexpr size_t MinUnitWidth = 5, MaxUnitWidth = 11;
/// A cell has a bar and two spaces besides its label.
static constexpr size_t CellFrame = 3;

/// Lists the cells of \p Type by offset. None crosses a row.
static void collectCells(const Layout &Type, const std::string &Path,
                         uint32_t Offset, std::vector<Cell> &Cells) {
  if (Type.kind() == Kind::Struct) {
    for (const LayoutField *Field : Type.fieldsByOffset())
      collectCells(Field->Type,
                   (Path.empty() ? "" : Path + ".") + Field->Name +
                       (Field->BitWidth ? ":bits" : ""),
                   Offset + Field->Offset, Cells);
  } else if (Type.kind() == Kind::Array || Type.kind() == Kind::Matrix) {
    const char *Part = Type.kind() == Kind::Array              ? "{0}[{1}]"
                       : Type.order() == MatrixOrder::RowMajor ? "{0} row {1}"
                                                               : "{0} col {1}";
    for (uint32_t I = 0; I != Type.count(); ++I)
      collectCells(Type.element(), formatv(Part, Path, I),
                   Offset + I * Type.stride(), Cells);
  } else if (Type.size() <= CBufferRowSize) {
    Cells.push_back({Path, Offset, Type.size()});
  } else {
    Cells.push_back({Path + ".xy", Offset, CBufferRowSize});
    Cells.push_back({Path + (Type.count() == 3 ? ".z" : ".zw"),
                     Offset + CBufferRowSize, Type.size() - CBufferRowSize});
  }
}

static void drawGrid(raw_ostream &OS, const Layout &Contents) {
  std::vector<Cell> Cells;
  collectCells(Contents, "", 0, Cells);
  size_t UnitWidth = MinUnitWidth;
  for (const Cell &C : Cells)
    UnitWidth = std::clamp<size_t>(
        divideCeil(C.Label.size() + CellFrame, C.Size / UnitBytes), UnitWidth,
        MaxUnitWidth);
  // An empty label draws padding.
  auto Draw = [&](StringRef Label, uint32_t Size) {
    if (Size == 0)
      return;
    size_t Width = Size / UnitBytes * UnitWidth - CellFrame;
    std::string Text = Label.size() > Width
                           ? "~" + Label.take_back(Width - 1).str()
                           : Label.str();
    Text.resize(Width, Label.empty() ? '.' : ' ');
    OS << "| " << Text << ' ';
  };

  OS << "  row    byte ";
  for (StringRef Column : {"x", "y", "z", "w"})
    Draw(Column, 4);
  OS << "|\n";
  ArrayRef<Cell> Rest = Cells;
  for (uint32_t Row = 0; !Rest.empty(); ++Row) {
    uint32_t At = Row * CBufferRowSize, End = At + CBufferRowSize;
    OS << formatv("  c{0,-4} {1,5} ", Row, At);
    if (uint32_t Empty = Rest[0].Offset / CBufferRowSize - Row; Empty > 1) {
      Draw(formatv("({0} rows of padding)", Empty).str(), CBufferRowSize);
      Row += Empty - 1;
      At = End;
    }
    while (!Rest.empty() && Rest[0].Offset < End) {
      const Cell &C = Rest.consume_front();
      Draw("", C.Offset - At);
      Draw(C.Label, C.Size);
      At = C.Offset + C.Size;
    }
    Draw("", End - At);
    OS << "|\n";
  }
}

void dxilgen::drawRows(raw_ostream &OS, ArrayRef<hlsl::Buffer> Buffers) {
  if (Buffers.empty())
    OS << "no constant buffers\n";
  for (const hlsl::Buffer &B : Buffers) {
    uint32_t Rows = divideCeil(B.Contents.size(), CBufferRowSize);
    bool IsTight = B.Packing == LayoutPacking::Tight;
    OS << (&B == Buffers.begin() ? "" : "\n") << B.Name << ": "
       << B.Contents.size() << " bytes ";
    if (IsTight)
      OS << "in each structured element\n";
    else
      OS << "in " << Rows << (Rows == 1 ? " row\n" : " rows\n");
    if (Rows == 0)
      continue;
    if (!IsTight) {
      OS << '\n';
      drawGrid(OS, B.Contents);
    }
    OS << "\n  offset   size  member\n";
    visitMembers(
        B.Contents, "", 0,
        [&](StringRef Path, const LayoutField &Field, uint32_t Offset) {
          OS << formatv("  {0,6} {1,6}  {2}: {3}", Offset, Field.Type.size(),
                        Path, spellType(Field.Type));
          if (Field.BitWidth)
            OS << ", bits " << +Field.BitOffset << " to "
               << Field.BitOffset + Field.BitWidth - 1;
          OS << '\n';
        });
  }
}
