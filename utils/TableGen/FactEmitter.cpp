// Emits the constants and the tables of facts for the compiled languages:
// DXILFacts.inc, and those parts of the C header and the Rust module.

#include "Emitters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxilgen::tblgen {

namespace {

enum Language { Cxx, C, Rust };

} // namespace

static std::string spellType(const Column &Of, Language In) {
  auto Pick = [&](const Twine &InCxx, StringRef InC, StringRef InRust) {
    return In == Cxx ? InCxx.str() : (In == C ? InC : InRust).str();
  };
  switch (Of.Kind) {
  case Column::Bit:
    return Pick("bool", "uint8_t", "bool");
  case Column::Model:
    return Pick("ShaderModel", "uint16_t", "ShaderModel");
  case Column::Text:
  case Column::Rule:
    return Pick("const char *", "const char *", "&'static str");
  case Column::Stage:
    return Pick("ShaderStage", "enum dxil_stage", "Stage");
  case Column::Overload:
    return Pick("OverloadKind", "enum dxil_overload_kind", "OverloadKind");
  case Column::Case:
    // The keyword lets a field have the name of its type.
    return Pick("enum " + Of.EnumName, "uint32_t", "u32");
  case Column::CaseSet:
    return Pick("uint64_t", "uint64_t", "u64");
  default:
    return Pick("uint32_t", "uint32_t", "u32");
  }
}

static std::string spellCell(const Column &Of, const Cell &Value, Language In) {
  std::string Number = utostr(Value.Number);
  switch (Of.Kind) {
  case Column::Bit:
    return In == C ? Number : toStringRef(Value.Number).str();
  case Column::Model: {
    std::string Parts =
        utostr(Value.Since.Major) + ", " + utostr(Value.Since.Minor);
    return In == Cxx ? "{" + Parts + "}"
                     : (In == C ? "DXIL_SM(" : "ShaderModel(") + Parts + ")";
  }
  case Column::Text:
  case Column::Rule:
    return (In == Rust ? toRustString : toCString)(Value.Names[0]);
  case Column::Stage:
  case Column::Overload:
    if (In == Rust)
      return spellType(Of, In) + "::" + toVariant(Value.Names[0]);
    return "(" + spellType(Of, In) + ")" + Number;
  case Column::Case:
    return In == Cxx ? Of.EnumName.str() + "::" + capitalize(Value.Names[0])
                     : Number;
  case Column::CaseSet:
    return "0x" + utohexstr(Value.Number);
  default:
    return Number;
  }
}

static std::string nameOf(const Column &Of, Language In) {
  return In == Cxx ? toVariant(Of.Name) : Of.Name.str();
}

static void emitFields(const FactTable &Table, Language In, raw_ostream &OS) {
  for (const Column &Each : Table.Columns) {
    if (In == Rust)
      OS << "    pub " << Each.Name << ": " << spellType(Each, In) << ',';
    else
      OS << "  " << spellType(Each, In) << ' ' << nameOf(Each, In) << ';';
    if (Each.Kind == Column::CaseSet)
      OS << " /* a bit for each " << Each.EnumName << " */";
    else if (Each.Kind == Column::Case && In != Cxx)
      OS << " /* " << Each.EnumName << " */";
    OS << '\n';
  }
}

static void emitRows(const FactTable &Table, Language In, raw_ostream &OS) {
  for (ArrayRef<Cell> Row : Table.Rows) {
    OS << "    " << (In == Rust ? toVariant(Table.Name) + " " : "") << '{';
    ListSeparator Comma;
    for (auto [Each, Value] : zip(Table.Columns, Row))
      OS << Comma << (In == Rust ? Each.Name + ": " : Twine())
         << spellCell(Each, Value, In);
    OS << "},";
    // The other languages have numbers for enumerators.
    if (In != Cxx && Table.Columns[0].Kind != Column::Text)
      OS << " /* " << Row[0].Names[0] << " */";
    OS << '\n';
  }
}

void emitCFacts(const Model &M, raw_ostream &OS) {
  OS << "#define DXIL_LAST_SM DXIL_SM(6, " << +M.LastModel.Minor << ")\n";
  for (const Constant &Each : M.Constants)
    OS << "#define DXIL_" << Each.Name << ' '
       << (Each.Kind == Constant::Text   ? toCString(Each.Spelling)
           : Each.Kind == Constant::Real ? "(" + Each.Spelling + "f)"
                                         : Each.Spelling + "u")
       << '\n';
  for (const FactTable &Table : M.Tables) {
    OS << "\n/* " << Table.Summary << " */\nstruct dxil_" << Table.Name
       << " {\n";
    emitFields(Table, C, OS);
    OS << "};\n#define DXIL_NUM_" << Table.Name.upper() << "S "
       << Table.Rows.size() << '\n';
    if (Table.Rows.empty())
      continue;
    OS << "static const struct dxil_" << Table.Name << " dxil_" << Table.Name
       << "s[] = {\n";
    emitRows(Table, C, OS);
    OS << "};\n";
  }
  OS << '\n';
}

void emitRustFacts(const Model &M, raw_ostream &OS) {
  OS << "pub const LAST_SHADER_MODEL: ShaderModel = ShaderModel(6, "
     << +M.LastModel.Minor
     << ");\n\n#[allow(non_upper_case_globals)]\npub mod constants {\n";
  for (const Constant &Each : M.Constants)
    OS << "    pub const " << Each.Name << ": "
       << (Each.Kind == Constant::Text   ? "&str"
           : Each.Kind == Constant::Real ? "f32"
           : Each.isWide()               ? "u64"
                                         : "u32")
       << " = "
       << (Each.Kind == Constant::Text ? toRustString(Each.Spelling)
                                       : Each.Spelling)
       << ";\n";
  OS << "}\n\n";
  for (const FactTable &Table : M.Tables) {
    OS << "/// " << Table.Summary << "\n#[derive(Debug)]\npub struct "
       << toVariant(Table.Name) << " {\n";
    emitFields(Table, Rust, OS);
    OS << "}\n\npub static " << Table.Name.upper() << "S: &["
       << toVariant(Table.Name) << "] = &[\n";
    emitRows(Table, Rust, OS);
    OS << "];\n\n";
  }
}

/// Declares the table on \p Header and defines it on \p Source.
static void emitCxxTable(const FactTable &Table, raw_ostream &Header,
                         raw_ostream &Source) {
  std::string Row = toVariant(Table.Name);
  std::vector<std::string> Parameters, Tests;
  for (const Column &Key : ArrayRef(Table.Columns).take_front(Table.NumKeys)) {
    std::string Name = nameOf(Key, Cxx);
    Parameters.push_back(
        (Key.Kind == Column::Text ? "std::string_view" : spellType(Key, Cxx)) +
        " " + Name);
    Tests.push_back(join_items("", "Row.", Name, " == ", Name));
  }
  std::string Get = "Rows<" + Row + "> get" + Row + "s()";
  std::string Find =
      "const " + Row + " *find" + Row + "(" + join(Parameters, ", ") + ")";

  Header << "\n/// " << Table.Summary << "\nstruct " << Row << " {\n";
  emitFields(Table, Cxx, Header);
  Header << "};\n" << Get << ";\n" << Find << ";\n";
  Source << "static constexpr " << Row << ' ' << Row << "Rows[] = {\n";
  emitRows(Table, Cxx, Source);
  Source << "};\n"
         << Get << " { return {" << Row << "Rows, " << Table.Rows.size()
         << "}; }\n"
         << Find << " {\n  for (const " << Row << " &Row : " << Row
         << "Rows)\n    if (" << join(Tests, " && ")
         << ")\n      return &Row;\n  return nullptr;\n}\n\n";
}

void emitFacts(const Model &M, raw_ostream &OS) {
  std::string Definitions, Infos;
  raw_string_ostream Source(Definitions);
  OS << "// " << getBanner(M)
     << "\n\n#ifdef DXIL_FACT_DECLARATIONS\n#undef DXIL_FACT_DECLARATIONS\n\n";
  unsigned Count = 0;
  for (const Enum &E : M.Enums) {
    if (!E.InSpec)
      continue;
    if (E.IsPrefixed)
      emitOperandEnum(E, OS);
    else
      OS << "using enums::" << E.Name << ";\n";
    OS << "inline const EnumInfo &getEnumInfo(" << E.Name
       << ") { return getEnums()[" << Count++ << "]; }\n\n";
    Infos += "    " + emitEnumCases(E, "static", Source) + ",\n";
  }
  Source << "static constexpr EnumInfo Enums[] = {\n"
         << Infos << "};\nRows<EnumInfo> getEnums() { return {Enums, " << Count
         << "}; }\n\n";

  OS << "inline constexpr ShaderModel LastShaderModel{6, " << +M.LastModel.Minor
     << "};\n";
  for (const Constant &Each : M.Constants) {
    OS << "inline constexpr ";
    if (Each.Kind == Constant::Text)
      OS << "char " << Each.Name << "[] = " << toCString(Each.Spelling);
    else if (Each.Kind == Constant::Real)
      OS << "float " << Each.Name << " = " << Each.Spelling << 'f';
    else
      OS << (Each.isWide() ? "uint64_t " : "uint32_t ") << Each.Name << " = "
         << Each.Spelling;
    OS << ";\n";
  }
  for (const FactTable &Table : M.Tables)
    if (!Table.Rows.empty())
      emitCxxTable(Table, OS, Source);
  OS << "\n#endif\n\n#ifdef DXIL_FACT_TABLES\n#undef DXIL_FACT_TABLES\n\n"
     << Definitions << "#endif\n";
}

} // namespace dxilgen::tblgen
