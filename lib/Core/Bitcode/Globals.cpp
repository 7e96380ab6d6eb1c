// The module's own records: its target, variables and functions.

#include "Reader.h"
#include "Writer.h"

namespace dxilgen::code {

namespace {

enum ModuleCode : unsigned {
  TripleCode = 2,
  DataLayoutCode = 3,
  AssemblyCode = 4,
  SectionCode = 5,
  VariableCode = 7,
  FunctionCode = 8,
  AliasCode = 9,
  CollectorCode = 11,
  ComdatCode = 12,
};

/// A variable's second operand also has its address space, above these.
enum VariableFlag { IsConstant = 1, HasContentType = 2, AddressSpaceShift = 2 };

Linkage readLinkage(Reader &R) {
  uint64_t Code = R.next();
  if (Code > UINT8_MAX || getName(Linkage(Code)).empty())
    R.refuse("linkage", Code);
  return Linkage(Code);
}

void readPlacement(Reader &R, Global &G) {
  G.Align = R.getAlignment(R.next());
  G.Section = R.getOptional(R.M.Sections, R.next(), "section");
  G.Visible = R.atMost(R.nextOrZero(), Visibility::Protected, "visibility");
}

void addPlacement(Writer &W, const Global &G) {
  W.add(G.Align.Code);
  W.addOptional(G.Section);
  W.add(uint64_t(G.Visible));
}

void readSharing(Reader &R, Global &G) {
  G.Storage = R.atMost(R.nextOrZero(), DLLStorage::Export, "DLL storage class");
  G.Group = R.getOptional(R.M.Comdats, R.nextOrZero(), "comdat");
}

void addSharing(Writer &W, const Global &G) {
  W.add(uint64_t(G.Storage));
  W.addOptional(G.Group);
}

void readVariable(Reader &R) {
  TypeTable &Types = R.M.Types;
  Variable V;
  V.Type = R.nextType();
  uint64_t Flags = R.next();
  if (Flags & HasContentType)
    V.Type =
        Types.getPointer(V.Type, R.atMost(Flags >> AddressSpaceShift,
                                          MaxAddressSpace, "address space"));
  if (!Types.pointee(V.Type) || !Types[Types.pointee(V.Type)].holdsData())
    return R.fail("no variable can have this type");
  V.IsConstant = Flags & IsConstant;
  if (uint64_t Initializer = R.next())
    R.Initializers.push_back(
        {VariableId(R.M.Variables.size()), Initializer - 1, R.Here});
  V.Link = readLinkage(R);
  readPlacement(R, V);
  V.ThreadLocal =
      R.atMost(R.nextOrZero(), ThreadLocalMode::LocalExec, "thread-local mode");
  V.HasUnnamedAddress = R.nextOrZero();
  V.IsExternallyInitialized = R.nextOrZero();
  readSharing(R, V);
  R.Values.push_back({R.M.Variables.add(V), V.Type});
}

void writeVariable(Writer &W, const Variable &V) {
  W.addType(W.M.Types.pointee(V.Type));
  W.add({W.M.Types[V.Type].Number << AddressSpaceShift | HasContentType |
             uint64_t(V.IsConstant),
         V.Initializer ? W.numberOf(V.Initializer) + 1 : 0, uint64_t(V.Link)});
  if (V.Visible == Visibility::Default &&
      V.ThreadLocal == ThreadLocalMode::None && !V.HasUnnamedAddress &&
      !V.IsExternallyInitialized && V.Storage == DLLStorage::Default &&
      !V.Group) {
    W.add(V.Align.Code);
    W.addOptional(V.Section);
  } else {
    addPlacement(W, V);
    W.add({uint64_t(V.ThreadLocal), V.HasUnnamedAddress,
           V.IsExternallyInitialized});
    addSharing(W, V);
  }
  W.write(VariableCode);
}

void readFunction(Reader &R) {
  TypeTable &Types = R.M.Types;
  Function F;
  TypeId Signature = R.nextType();
  if (Types.pointee(Signature))
    Signature = Types.pointee(Signature);
  if (!Types[Signature].is(TypeClass::Function))
    return R.fail("no function can have this type");
  TypeId Address = F.Type = Types.getPointer(Signature);
  F.CallingConvention =
      R.atMost<uint8_t>(R.next(), UINT8_MAX, "calling convention");
  F.IsDefined = !R.next();
  F.Link = readLinkage(R);
  F.Attributes =
      R.getOptional(R.M.AttributeLists, R.next(), "list of attributes");
  readPlacement(R, F);
  uint64_t Extras = R.nextOrZero();
  F.HasUnnamedAddress = R.nextOrZero();
  Extras |= R.nextOrZero();
  readSharing(R, F);
  Extras |= R.nextOrZero();
  Extras |= R.nextOrZero();
  if (Extras)
    R.fail("DXIL has no collectors, prologues, prefixes or personalities");
  R.Values.push_back({R.M.Functions.add(std::move(F)), Address});
}

void writeFunction(Writer &W, const Function &F) {
  W.addType(W.M.Types.pointee(F.Type));
  W.add({F.CallingConvention, !F.IsDefined, uint64_t(F.Link)});
  W.addOptional(F.Attributes);
  addPlacement(W, F);
  W.add({/*collector*/ 0, F.HasUnnamedAddress, /*prologue*/ 0});
  addSharing(W, F);
  W.add({/*prefix*/ 0, /*personality*/ 0});
  W.write(FunctionCode);
}

void readComdat(Reader &R) {
  uint64_t Kind = R.next(), Size = R.next();
  if (!Kind || Kind > uint64_t(ComdatKind::SameSize))
    R.refuse("kind of comdat", Kind);
  if (Size != R.remaining())
    R.fail("the comdat's name does not have its stated length");
  R.M.Comdats.add({std::string(R.restAsText()), ComdatKind(Kind)});
}

void writeText(Writer &W, ModuleCode Code, std::string_view Text) {
  W.addText(Text);
  W.write(Code);
}

} // namespace

void readGlobal(Reader &R, uint64_t Code) {
  switch (Code) {
  case TripleCode:
    R.M.Triple = R.restAsText();
    return;
  case DataLayoutCode:
    R.M.DataLayout = R.restAsText();
    return;
  case SectionCode:
    R.M.Sections.add(std::string(R.restAsText()));
    return;
  case ComdatCode:
    return readComdat(R);
  case VariableCode:
    return readVariable(R);
  case FunctionCode:
    return readFunction(R);
  case AssemblyCode:
  case AliasCode:
  case CollectorCode:
    return R.fail("DXIL has no assembly, aliases or collectors");
  default:
    // LLVM 3.7 passes over the records that later versions added.
    return;
  }
}

BitWriter::Abbreviations getGlobalAbbreviations(const Writer &W) {
  Abbreviation OfFunction{literal(FunctionCode),
                          W.anyType(),
                          literal(0),
                          bits(1),
                          bits(5),
                          AnyNumber};
  OfFunction.insert(OfFunction.end(), 10, literal(0));
  return {OfFunction,
          {literal(VariableCode), W.anyType(), AnyNumber, AnyNumber, bits(5),
           bits(3), literal(0)}};
}

void writeGlobals(Writer &W) {
  for (const Comdat &Group : W.M.Comdats) {
    W.add({uint64_t(Group.Kind), Group.Name.size()});
    writeText(W, ComdatCode, Group.Name);
  }
  writeText(W, TripleCode, W.M.Triple);
  writeText(W, DataLayoutCode, W.M.DataLayout);
  for (const std::string &Section : W.M.Sections)
    writeText(W, SectionCode, Section);
  for (const Variable &V : W.M.Variables)
    writeVariable(W, V);
  for (const Function &F : W.M.Functions)
    writeFunction(W, F);
}

} // namespace dxilgen::code
