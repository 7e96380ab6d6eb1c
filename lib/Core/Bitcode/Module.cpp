// The module's block, which holds all the others.

#include "Reader.h"
#include "Writer.h"

namespace dxilgen::code {

constexpr unsigned VersionCode = 1;

void Reader::refuseValue(uint64_t Number) {
  if (Number >= Values.size())
    refuse("value", Number);
  else
    fail("value " + std::to_string(Number) + " has the wrong type");
}

static void readVersion(Reader &R) {
  uint64_t Version = R.next();
  if (Version > 1)
    R.fail("this bitcode is of a later LLVM than DXIL's, which is 3.7");
  R.IsRelative = Version;
}

static void readBodies(Reader &R, Span<Extent> Bodies, bool Skips) {
  size_t Next = 0;
  for (Function &F : R.M.Functions)
    if (F.IsDefined && Next++ < Bodies.size() && !Skips && !R.failed())
      readBody(R, Bodies[Next - 1], F);
  R.Here = {Block::Module, 0,
            Bodies.empty() ? R.Here.Bit : Bodies.back().Start};
  if (Next != Bodies.size())
    R.fail("the module defines " + std::to_string(Next) +
           " functions, but has " + std::to_string(Bodies.size()) + " bodies");
}

Result<Module> readModule(std::string_view Bitcode,
                          const ReadOptions &Options) {
  Reader R(Bitcode, Options.Offset);
  // Most shaders are small, so growing from nothing would take much of the
  // time.
  R.Values.reserve(64);
  R.M.Functions.reserve(8);
  R.M.Named.reserve(8);
  R.M.AttachmentKinds.reserve(20);
  // These may come before what they refer to, so they wait for the end.
  std::vector<Extent> Metadata, Symbols, Bodies;
  auto OnRecord = [&](uint64_t Code) {
    if (Code == VersionCode)
      readVersion(R);
    else
      readGlobal(R, Code);
  };
  auto OnBlock = [&](Extent B) {
    switch (B.Kind) {
    case Block::Info:
      return R.readInfoBlock(B);
    case Block::AttributeGroups:
      return readAttributeGroups(R, B);
    case Block::AttributeLists:
      return readAttributeLists(R, B);
    case Block::Types:
      return readTypes(R, B);
    case Block::Constants:
      return readConstants(R, B);
    case Block::Metadata:
      return Metadata.push_back(B);
    case Block::Symbols:
      return Symbols.push_back(B);
    case Block::Function:
      return Bodies.push_back(B);
    default:
      return;
    }
  };
  R.readBlock(R.findBlock(Block::Module), OnRecord, OnBlock);

  for (auto [Of, Number, Where] : R.Initializers) {
    Variable &V = R.M.Variables[Of];
    R.Here = Where;
    TypeId Held = R.M.Types.pointee(V.Type);
    // When DXC turns a variable of a resource into one of a handle, it leaves
    // the old zero.
    V.Initializer = R.M.is(R.getValue(Number, {}).V, ConstantKind::Zero) &&
                            R.M.Types[Held].isAggregate()
                        ? R.M.Constants.getZero(R.M.Types, Held)
                        : R.getValue(Number, Held).V;
  }
  readMetadata(R, Metadata);
  for (Extent B : Symbols)
    readSymbols(R, B, nullptr);
  readBodies(R, Bodies, Options.SkipBodies);
  if (R.failed())
    return Failure{DiagID::Damaged, std::move(R.Problem)};
  return std::move(R.M);
}

/// What an edit can leave that bitcode has no way to say. Null if there is
/// none.
static const char *findFault(const Function &F) {
  const Body &Code = F.Code;
  if (F.IsDefined == Code.empty())
    return F.IsDefined ? "it has no code; was that skipped?"
                       : "it has code, but is not defined";
  std::vector<bool> IsListed(Code.countBlockIds());
  for (BlockId B : Code.blocks())
    IsListed[B.Index] = true;
  for (BlockId B : Code.blocks()) {
    if (!Code.last(B))
      return "a block is empty";
    for (InstId I : Code.instructions(B)) {
      if (isTerminator(Code[I].Kind) != (I == Code.last(B)))
        return "a block does not end in its only terminator";
      for (Value V : Code.operands(I))
        if (!V || V.is<PlaceholderId>() ||
            (V.is<InstId>() && !Code.parent(V.as<InstId>())) ||
            (V.is<BlockId>() && !IsListed[V.index()]))
          return "an operand was erased, or never set";
    }
  }
  return nullptr;
}

Result<std::string> writeModule(const Module &M) {
  for (const Function &F : M.Functions)
    if (const char *Fault = findFault(F))
      return Failure{DiagID::InvalidIR,
                     "cannot write the function '" + F.Name + "': " + Fault};

  std::string Out;
  Writer W(M, Out);
  W.enter(Block::Module, getGlobalAbbreviations(W));
  W.add(1);
  W.write(VersionCode);
  std::map<Block, BitWriter::Abbreviations> Shared{
      {Block::Symbols, getSymbolAbbreviations()}};
  if (std::any_of(M.Functions.begin(), M.Functions.end(),
                  [](const Function &F) { return F.IsDefined; })) {
    Shared[Block::Function] = getBodyAbbreviations(W);
    Shared[Block::Attachments] = getAttachmentAbbreviations();
  }
  W.writeInfoBlock(std::move(Shared));
  writeAttributes(W);
  writeTypes(W);
  writeGlobals(W);
  writeConstants(W);
  writeMetadata(W);
  writeSymbols(W);
  for (const Function &F : M.Functions)
    if (F.IsDefined)
      writeBody(W, F);
  W.exit();
  return Out;
}

} // namespace dxilgen::code
