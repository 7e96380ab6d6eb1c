// Prints a shader's reflection for people.

#include "Reflection.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using json::Array;
using json::Object;
using Json = json::Value;
using Row = std::vector<std::string>;

static std::string spell(const Json *V);

static std::string spellFields(const Object &O,
                               ArrayRef<StringRef> Without = {}) {
  std::vector<std::string> Fields;
  for (const auto *Field : json::sortedElements(O))
    if (std::string Text = spell(&Field->second);
        !Text.empty() && !is_contained(Without, StringRef(Field->first)))
      Fields.push_back(Field->first.str() + "=" + Text);
  return join(Fields, " ");
}

/// Nothing for null.
static std::string spell(const Json *V) {
  std::string Text;
  raw_string_ostream OS(Text);
  if (!V || V->getAsNull())
    return Text;
  if (std::optional<StringRef> String = V->getAsString())
    printEscapedString(*String, OS);
  else if (const Array *Items = V->getAsArray())
    interleave(*Items, OS, [&](const Json &Item) { OS << spell(&Item); }, ",");
  else if (const Object *Fields = V->getAsObject())
    OS << '(' << spellFields(*Fields) << ')';
  else
    OS << *V;
  return Text;
}

static std::string spell(const Object &O, StringRef Key) {
  return spell(O.get(Key));
}

static void forEach(const Object &O, StringRef Key,
                    function_ref<void(const Object &)> Visit) {
  if (const Array *Items = O.getArray(Key))
    for (const Json &Item : *Items)
      Visit(*Item.getAsObject());
}

/// The first row is the heading. Prints nothing if it is the only one.
static void printTable(raw_ostream &OS, const Twine &Title,
                       ArrayRef<Row> Rows) {
  if (Rows.size() == 1)
    return;
  // One long name must not widen every row.
  constexpr size_t Widest = 48;
  std::vector<size_t> Widths(Rows[0].size());
  for (const Row &Cells : Rows)
    for (auto [Width, Cell] : zip(Widths, Cells))
      Width = std::max(Width, std::min(Cell.size(), Widest));
  OS << '\n' << Title << ":\n";
  for (const Row &Cells : Rows) {
    std::string Line;
    for (auto [Width, Cell] : zip(Widths, Cells))
      raw_string_ostream(Line) << "  " << left_justify(Cell, Width);
    OS << StringRef(Line).rtrim() << '\n';
  }
}

static std::string spellMask(uint64_t Mask, int64_t Shift) {
  std::string Letters;
  for (unsigned I = 0; I != 4; ++I)
    if (Mask << (Shift & 3) >> I & 1)
      Letters += "xyzw"[I];
  return Letters;
}

static void printSignature(raw_ostream &OS, const Object &Entry, StringRef Key,
                           StringRef Title) {
  std::vector<Row> Rows{{"semantic", "indices", "type", "register", "mask",
                         "used", "stream", "interpolation", "system value"}};
  forEach(Entry, Key, [&](const Object &E) {
    int64_t First = E.getInteger("column").value_or(0);
    Rows.push_back(
        {spell(E, "semantic"), spell(E, "indices"), spell(E, "type"),
         spell(E, "register"),
         spellMask(maskTrailingOnes<uint64_t>(
                       std::min<int64_t>(*E.getInteger("columns"), 4)),
                   First),
         spellMask(*E.getInteger("used_mask"), First), spell(E, "stream"),
         spell(E, "interpolation"), spell(E, "system_value")});
  });
  printTable(OS, Title + " of " + spell(Entry, "name"), Rows);
}

static void addVariableRows(std::vector<Row> &Rows, const Object &Parent,
                            StringRef Key, const std::string &Indent) {
  forEach(Parent, Key, [&](const Object &V) {
    std::string Type = (V.getBoolean("row_major") == true ? "row_major " : "") +
                       spell(V, "type");
    for (const Json &Length : *V.getArray("dimensions"))
      Type += "[" + spell(&Length) + "]";
    Rows.push_back(
        {spell(V, "offset"), spell(V, "size"), Indent + spell(V, "name"), Type,
         V.getBoolean("used") == false ? "unused" : spell(V, "bit_fields")});
    addVariableRows(Rows, V, "members", Indent + "  ");
  });
}

static void printResources(raw_ostream &OS, const Object &Shader) {
  std::vector<Row> Rows{
      {"name", "class", "kind", "register", "space", "count", ""}};
  forEach(Shader, "resources", [&](const Object &R) {
    std::string Count = spell(R, "count");
    Rows.push_back({spell(R, "name"), spell(R, "class"), spell(R, "kind"),
                    spell(R, "register"), spell(R, "space"),
                    Count.empty() ? "unbounded" : Count,
                    spellFields(R, {"name", "class", "kind", "register",
                                    "space", "count", "id", "variables"})});
  });
  printTable(OS, "Resources", Rows);
  forEach(Shader, "resources", [&](const Object &R) {
    std::vector<Row> Variables{{"offset", "size", "name", "type", ""}};
    addVariableRows(Variables, R, "variables", "");
    printTable(OS, "Variables of " + spell(R, "name"), Variables);
  });
}

static void printRootSignature(raw_ostream &OS, const Object &Owner) {
  const Object *Root = Owner.getObject("root_signature");
  if (!Root)
    return;
  OS << "\nRoot signature" << (Owner.get("name") ? " of " : "")
     << spell(Owner, "name") << ": "
     << spellFields(*Root, {"parameters", "static_samplers"}) << '\n';
  unsigned Number = 0;
  forEach(*Root, "parameters", [&](const Object &P) {
    OS << "  " << Number++ << ": " << spell(P, "type") << ' '
       << spellFields(P, {"type", "ranges"}) << '\n';
    forEach(P, "ranges", [&](const Object &R) {
      OS << "       " << spell(R, "class") << ' ' << spellFields(R, {"class"})
         << '\n';
    });
  });
  forEach(*Root, "static_samplers", [&](const Object &S) {
    OS << "  StaticSampler " << spellFields(S) << '\n';
  });
}

void dxilgen::printReflection(raw_ostream &Out, const Object &Shader) {
  std::string Text;
  raw_string_ostream OS(Text);
  if (Shader.get("stage"))
    OS << formatv("Target: {0} {1}, validator {2}\n", spell(Shader, "stage"),
                  spell(Shader, "shader_model"), spell(Shader, "validator"));
  if (std::string Features = spell(Shader, "features"); !Features.empty())
    OS << "Features: " << Features << '\n';
  forEach(Shader, "entry_points", [&](const Object &Entry) {
    std::string Line = formatv("Entry point {0}: {1} {2}", spell(Entry, "name"),
                               spell(Entry, "stage"),
                               spellFields(*Entry.getObject("properties")));
    OS << '\n' << StringRef(Line).rtrim() << '\n';
    printSignature(OS, Entry, "inputs", "Inputs");
    printSignature(OS, Entry, "outputs", "Outputs");
    printSignature(OS, Entry, "patch_constants", "Patch constants");
    printSignature(OS, Entry, "primitives", "Primitive outputs");
    printRootSignature(OS, Entry);
  });
  std::vector<Row> Functions{{"name", "model", "resources", "features"}},
      Subobjects{{"name", "kind", ""}};
  forEach(Shader, "functions", [&](const Object &F) {
    Functions.push_back({spell(F, "name"), spell(F, "shader_model"),
                         spell(F, "resources"), spell(F, "features")});
  });
  printTable(OS, "Functions", Functions);
  printResources(OS, Shader);
  forEach(Shader, "subobjects", [&](const Object &S) {
    Subobjects.push_back({spell(S, "name"), spell(S, "kind"),
                          spellFields(S, {"name", "kind", "root_signature"})});
  });
  printTable(OS, "Subobjects", Subobjects);
  forEach(Shader, "subobjects",
          [&](const Object &S) { printRootSignature(OS, S); });
  printRootSignature(OS, Shader);
  Out << StringRef(Text).ltrim();
}
