// The blocks that name a module's globals, or a function's values and blocks.

#include "Reader.h"
#include "Writer.h"

namespace dxilgen::code {

constexpr unsigned ValueNameCode = 1, BlockNameCode = 2;

static void nameGlobal(Reader &R, Value V, std::string_view Name) {
  if (V.is<VariableId>())
    R.M.Variables[V.as<VariableId>()].Name = Name;
  else if (V.is<FunctionId>())
    R.M.Functions[V.as<FunctionId>()].Name = Name;
  else
    R.fail("only a variable or a function can have a name here");
}

void readSymbols(Reader &R, Extent B, Function *F) {
  R.readBlock(B, [&](uint64_t Code) {
    if (Code != ValueNameCode && (Code != BlockNameCode || !F))
      return R.refuse("record with the code", Code);
    uint64_t Number = R.next();
    if (Code == BlockNameCode) {
      if (Number >= F->Code.countBlockIds())
        return R.refuse("block", Number);
      return F->Code.setName(BlockId(uint32_t(Number)),
                             std::string(R.restAsText()));
    }
    Value V = R.getValue(Number, {}).V;
    if (!F)
      nameGlobal(R, V, R.restAsText());
    else if (V.is<ArgumentId>() || V.is<InstId>())
      F->Code.setName(V, std::string(R.restAsText()));
    else
      R.fail("only an argument or an instruction can have a name here");
  });
}

BitWriter::Abbreviations getSymbolAbbreviations() {
  constexpr Field Number{Field::VBR, 8};
  return {{literal(ValueNameCode), Number, ListOf, NameByte},
          {literal(ValueNameCode), Number, ListOf, AsciiByte},
          {literal(ValueNameCode), Number, ListOf, AnyByte},
          {literal(BlockNameCode), Number, ListOf, NameByte},
          {literal(BlockNameCode), Number, ListOf, AnyByte}};
}

static void writeName(Writer &W, unsigned Code, uint32_t Number,
                      std::string_view Name) {
  if (Name.empty())
    return;
  W.add(Number);
  W.addText(Name);
  W.write(Code);
}

void writeSymbols(Writer &W) {
  uint32_t Number = 0;
  W.enter(Block::Symbols);
  for (const Variable &V : W.M.Variables)
    writeName(W, ValueNameCode, Number++, V.Name);
  for (const Function &F : W.M.Functions)
    writeName(W, ValueNameCode, Number++, F.Name);
  W.exit();
}

void writeSymbols(Writer &W, const Locals &L) {
  const Body &Code = L.F.Code;
  if (!Code.hasNames())
    return;
  W.enter(Block::Symbols);
  for (ArgumentId A(0); L.numberOf(A) != L.FirstResult; ++A.Index)
    writeName(W, ValueNameCode, L.numberOf(A), Code.name(A));
  for (InstId I : L.Results)
    writeName(W, ValueNameCode, L.numberOf(I), Code.name(I));
  for (BlockId B : L.Blocks)
    writeName(W, BlockNameCode, L.Blocks[B], Code.name(B));
  W.exit();
}

} // namespace dxilgen::code
