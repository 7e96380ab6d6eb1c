// Prints a shader's reflection for people.

#include "Reflection.h"
#include <cstdlib>

namespace dxilgen::code {

using Row = std::vector<std::string>;

static std::string show(const Json &V);

static std::string showFields(const Json &O,
                              Span<std::string_view> Without = {}) {
  std::vector<std::string> Fields;
  for (const Json &Field : O.items())
    if (std::string Text = contains(Without, Field.key()) ? "" : show(Field);
        !Text.empty())
      Fields.push_back(format("{0}={1}", Field.key(), Text));
  return join(Fields, " ");
}

/// Nothing for null.
static std::string show(const Json &V) {
  if (V.kind() == Json::Kind::Object)
    return '(' + showFields(V) + ')';
  std::vector<std::string> Items;
  for (const Json &Item : V.items())
    Items.push_back(show(Item));
  return escape(V.text()) + join(Items, ",");
}

/// The first row is the heading. Prints nothing if it is the only one.
static void printTable(std::string &Out, const std::string &Title,
                       Span<Row> Rows) {
  if (Rows.size() == 1)
    return;
  // One long name must not widen every row.
  constexpr size_t Widest = 48;
  std::vector<size_t> Widths(Rows[0].size());
  for (const Row &Cells : Rows)
    for (auto [I, Cell] : enumerate(Cells))
      Widths[I] = std::max(Widths[I], std::min(Cell.size(), Widest));
  Out += '\n' + Title + ":\n";
  for (const Row &Cells : Rows) {
    for (auto [I, Cell] : enumerate(Cells))
      Out.append("  ").append(Cell).append(
          Widths[I] - std::min(Cell.size(), Widths[I]), ' ');
    Out.erase(Out.find_last_not_of(' ') + 1) += '\n';
  }
}

static uint64_t toNumber(const Json &V) {
  return std::strtoull(V.text().c_str(), nullptr, 10);
}

static std::string showMask(uint64_t Mask, uint64_t Shift) {
  std::string Letters;
  for (unsigned I = 0; I != 4; ++I)
    if (Mask << (Shift & 3) >> I & 1)
      Letters += "xyzw"[I];
  return Letters;
}

static void printSignature(std::string &Out, const Json &Entry, const char *Key,
                           const char *Title) {
  std::vector<Row> Rows{{"semantic", "indices", "type", "register", "mask",
                         "used", "stream", "interpolation", "system value"}};
  for (const Json &E : Entry[Key].items()) {
    uint64_t First = toNumber(E["column"]);
    Rows.push_back(
        {show(E["semantic"]), show(E["indices"]), show(E["type"]),
         show(E["register"]), showMask(lowBits(toNumber(E["columns"])), First),
         showMask(toNumber(E["used_mask"]), First), show(E["stream"]),
         show(E["interpolation"]), show(E["system_value"])});
  }
  printTable(Out, format("{0} of {1}", Title, show(Entry["name"])), Rows);
}

static void addVariableRows(std::vector<Row> &Rows, const Json &List,
                            const std::string &Indent) {
  for (const Json &V : List.items()) {
    std::string Type =
        (V["row_major"].text() == "true" ? "row_major " : "") + show(V["type"]);
    for (const Json &Length : V["dimensions"].items())
      Type += format("[{0}]", show(Length));
    Rows.push_back(
        {show(V["offset"]), show(V["size"]), Indent + show(V["name"]), Type,
         V["used"].text() == "false" ? "unused" : show(V["bit_fields"])});
    addVariableRows(Rows, V["members"], Indent + "  ");
  }
}

static void printResources(std::string &Out, const Json &List) {
  std::vector<Row> Rows{
      {"name", "class", "kind", "register", "space", "count", ""}};
  for (const Json &R : List.items()) {
    std::string Count = show(R["count"]);
    Rows.push_back(
        {show(R["name"]), show(R["class"]), show(R["kind"]),
         show(R["register"]), show(R["space"]),
         Count.empty() ? "unbounded" : Count,
         showFields(R, {"name", "class", "kind", "register", "space", "count",
                        "id", "variables", "type", "padded_size"})});
  }
  printTable(Out, "Resources", Rows);
  for (const Json &R : List.items()) {
    std::vector<Row> Variables{{"offset", "size", "name", "type", ""}};
    addVariableRows(Variables, R["variables"], "");
    printTable(Out, "Variables of " + show(R["name"]), Variables);
  }
}

static void printRootSignature(std::string &Out, const Json &Owner) {
  const Json &Root = Owner["root_signature"];
  if (Root.items().empty())
    return;
  Out += format("\nRoot signature{0}{1}: {2}\n",
                Owner["name"].kind() == Json::Kind::Null ? "" : " of ",
                show(Owner["name"]),
                showFields(Root, {"parameters", "static_samplers"}));
  for (auto [Number, P] : enumerate(Root["parameters"].items())) {
    Out += format("  {0}: {1} {2}\n", Number, show(P["type"]),
                  showFields(P, {"type", "ranges"}));
    for (const Json &R : P["ranges"].items())
      Out += format("       {0} {1}\n", show(R["class"]),
                    showFields(R, {"class"}));
  }
  for (const Json &S : Root["static_samplers"].items())
    Out += format("  StaticSampler {0}\n", showFields(S));
}

std::string printReflection(const Json &Shader) {
  std::string Out;
  if (Shader["stage"].kind() != Json::Kind::Null)
    Out += format("Target: {0} {1}, validator {2}\n", show(Shader["stage"]),
                  show(Shader["shader_model"]), show(Shader["validator"]));
  if (std::string Features = show(Shader["features"]); !Features.empty())
    Out += "Features: " + Features + '\n';
  for (const Json &Entry : Shader["entry_points"].items()) {
    std::string Properties = showFields(Entry["properties"]);
    Out +=
        format("\nEntry point {0}: {1}{2}{3}\n", show(Entry["name"]),
               show(Entry["stage"]), Properties.empty() ? "" : " ", Properties);
    printSignature(Out, Entry, "inputs", "Inputs");
    printSignature(Out, Entry, "outputs", "Outputs");
    printSignature(Out, Entry, "patch_constants", "Patch constants");
    printSignature(Out, Entry, "primitives", "Primitive outputs");
    printRootSignature(Out, Entry);
  }
  std::vector<Row> Functions{{"name", "model", "resources", "features"}},
      Subobjects{{"name", "kind", ""}};
  for (const Json &F : Shader["functions"].items())
    Functions.push_back({show(F["name"]), show(F["shader_model"]),
                         show(F["resources"]), show(F["features"])});
  printTable(Out, "Functions", Functions);
  printResources(Out, Shader["resources"]);
  for (const Json &S : Shader["subobjects"].items())
    Subobjects.push_back({show(S["name"]), show(S["kind"]),
                          showFields(S, {"name", "kind", "root_signature"})});
  printTable(Out, "Subobjects", Subobjects);
  for (const Json &S : Shader["subobjects"].items())
    printRootSignature(Out, S);
  printRootSignature(Out, Shader);
  return std::string(trimFront(Out));
}

} // namespace dxilgen::code
