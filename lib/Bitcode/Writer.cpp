#include "dxilgen/Bitcode/Writer.h"
#include "Functions.h"
#include "Internal.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamWriter.h"

using namespace llvm;
using namespace dxilgen::bitcode;

namespace {

/// An abbreviation for records of one code with this many operands, each VBR6.
struct Shape {
  unsigned Code, Size;
};
constexpr Shape InstructionShapes[] = {
    {bitc::FUNC_CODE_INST_EXTRACTVAL, 2}, {bitc::FUNC_CODE_INST_BINOP, 3},
    {bitc::FUNC_CODE_INST_BINOP, 4},      {bitc::FUNC_CODE_INST_CAST, 3},
    {bitc::FUNC_CODE_INST_CMP2, 3},       {bitc::FUNC_CODE_INST_VSELECT, 3},
    {bitc::FUNC_CODE_INST_LOAD, 4},       {bitc::FUNC_CODE_INST_STORE, 4},
    {bitc::FUNC_CODE_INST_GEP, 5},        {bitc::FUNC_CODE_INST_BR, 1},
    {bitc::FUNC_CODE_INST_BR, 3}};
constexpr unsigned CallAbbreviation = bitc::FIRST_APPLICATION_ABBREV;
constexpr unsigned AbbreviationWidth = 4;
static_assert(CallAbbreviation + std::size(InstructionShapes) <
              1 << AbbreviationWidth);
/// Most arguments are constants, whose numbers are far away.
constexpr unsigned CallOperandWidth = 8;

using Field = BitCodeAbbrevOp;

std::shared_ptr<BitCodeAbbrev> abbreviation(ArrayRef<Field> Fields) {
  auto Result = std::make_shared<BitCodeAbbrev>();
  for (const Field &F : Fields)
    Result->Add(F);
  return Result;
}

std::shared_ptr<BitCodeAbbrev> abbreviation(Shape S) {
  SmallVector<Field, 8> Fields{Field(S.Code)};
  Fields.append(S.Size, Field(Field::VBR, 6));
  return abbreviation(Fields);
}

/// Gathers small fields into whole words, which costs the stream far less.
class FieldBatch {
public:
  explicit FieldBatch(BitstreamWriter &Stream) : Stream(Stream) {}
  ~FieldBatch() {
    if (Size)
      Stream.Emit(Bits, Size);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void fixed(uint32_t N, unsigned Width) {
    Bits |= uint64_t(N) << Size;
    if ((Size += Width) < 32)
      return;
    Stream.Emit(uint32_t(Bits), 32);
    Bits >>= 32;
    Size -= 32;
  }

  template <unsigned Width> LLVM_ATTRIBUTE_ALWAYS_INLINE void vbr(uint32_t N) {
    constexpr uint32_t More = 1 << (Width - 1), Low = More - 1;
    // Each piece of a number but the last is followed by a set bit.
    auto TwoPieces = [&] {
      return (N & Low) | More | (N << 1 & Low << Width) | More << Width;
    };
    for (; N >= More * More * More; N >>= 2 * (Width - 1))
      fixed(TwoPieces(), 2 * Width);
    if (N < More)
      fixed(N, Width);
    else if (N < More * More)
      fixed(TwoPieces() ^ More << Width, 2 * Width);
    else
      fixed(TwoPieces() | (N & ~(More * More - 1)) << 2, 3 * Width);
  }

  void unabbreviated(unsigned Code, uint32_t NumOperands) {
    fixed(bitc::UNABBREV_RECORD, AbbreviationWidth);
    vbr<6>(Code);
    vbr<6>(NumOperands);
  }

private:
  BitstreamWriter &Stream;
  uint64_t Bits = 0;
  unsigned Size = 0;
};

/// Everything that the stream will hold. Only gathering it can fail.
struct Contents {
  Contents(const Module &M, const dxilgen::BitcodeContents &Wanted);
  void addVariable(const GlobalVariable &Variable);
  void addFunction(const Function &F);
  unsigned linkage(const GlobalObject &Global);

  const dxilgen::BitcodeContents &Wanted;
  Tables T;
  RecordList Globals;
  std::map<unsigned, StringRef> MetadataKinds;
  std::vector<EncodedFunction> Bodies;
};

class Writer {
public:
  Writer(Contents &C, SmallVectorImpl<char> &Out) : C(C), Stream(Out) {}
  void write(const Module &M, bool Native16Bit);

private:
  void enter(unsigned Block) { Stream.EnterSubblock(Block, AbbreviationWidth); }
  void writeRecords(const RecordList &Records, ArrayRef<Shape> Shapes = {});
  void writeBlock(unsigned Block, const RecordList &Records,
                  ArrayRef<Shape> Shapes = {});
  void writeBytes(StringRef Text);
  void writeBlockInfo();
  void writeMetadata();
  void writeSymbols(const Module &M);
  uint32_t writeInstructions(ArrayRef<uint32_t> Rest, uint32_t NextValue);
  void writeAttachments(ArrayRef<uint32_t> Words);

  Contents &C;
  BitstreamWriter Stream;
};

} // namespace

unsigned Contents::linkage(const GlobalObject &Global) {
  enum { External = 0, Appending = 2, Internal = 3 };
  if (!Wanted.WithCode)
    return External;
  if (Global.hasAppendingLinkage() && Global.getName().starts_with("llvm."))
    return Appending;
  if (Global.hasSection() || Global.hasComdat() || Global.isThreadLocal() ||
      !(Global.hasLocalLinkage() || Global.hasExternalLinkage()))
    T.fail("'" + Global.getName() +
           "' must be plainly internal or external, with no section, comdat "
           "or thread-local storage");
  return Global.hasLocalLinkage() ? Internal : External;
}

void Contents::addVariable(const GlobalVariable &Variable) {
  constexpr unsigned ExplicitType = 2;
  auto [Type, Initializer] = T.contents(Variable);
  Globals.add(bitc::MODULE_CODE_GLOBALVAR,
              {Type,
               Variable.getAddressSpace() << 2 | ExplicitType |
                   unsigned(Variable.isConstant()),
               Initializer, linkage(Variable), T.alignment(Variable.getAlign()),
               /*section*/ 0, /*visibility*/ 0, /*thread-local*/ 0,
               Variable.hasGlobalUnnamedAddr(),
               Variable.isExternallyInitialized(), /*DLL storage*/ 0,
               /*comdat*/ 0});
}

void Contents::addFunction(const Function &F) {
  if (F.getAddressSpace() || F.hasGC() || F.hasPersonalityFn() ||
      F.hasPrefixData() || F.hasPrologueData())
    T.fail("function '" + F.getName() +
           "' has an address space, collector, personality, prefix or "
           "prologue, which DXIL lacks");
  Globals.add(bitc::MODULE_CODE_FUNCTION,
              {T.type(T.Pointers.signatureOf(F)), CallingConv::C,
               F.isDeclaration() || !Wanted.WithCode, linkage(F),
               T.attributes(F.getAttributes()),
               /*alignment*/ 0, /*section*/ 0, /*visibility*/ 0,
               /*collector*/ 0, F.hasGlobalUnnamedAddr(), /*prologue*/ 0,
               /*DLL storage*/ 0, /*comdat*/ 0, /*prefix*/ 0,
               /*personality*/ 0});
}

Contents::Contents(const Module &M, const dxilgen::BitcodeContents &Wanted)
    : Wanted(Wanted), T(M, Wanted.WithCode) {
  if (!M.alias_empty() || !M.ifunc_empty() || !M.getModuleInlineAsm().empty())
    T.fail("DXIL has no aliases, ifuncs or inline assembly");
  for (const GlobalVariable &Variable : M.globals())
    if (T.isWritten(Variable))
      addVariable(Variable);
  for (const Function &F : M)
    if (T.isWritten(F))
      addFunction(F);
  for (const dxilgen::NamedNodes &Named : Wanted.Metadata)
    for (const MDNode *Node : Named.Nodes)
      T.metadata(Node);
  if (Wanted.WithCode)
    Bodies = encodeFunctions(M, T, MetadataKinds);
}

void Writer::writeRecords(const RecordList &Records, ArrayRef<Shape> Shapes) {
  for (Shape S : Shapes)
    Stream.EmitAbbrev(abbreviation(S));
  Records.forEach([&](unsigned Code, ArrayRef<uint64_t> Operands) {
    for (auto [I, S] : enumerate(Shapes)) {
      if (S.Code != Code || S.Size != Operands.size())
        continue;
      Stream.EmitCode(bitc::FIRST_APPLICATION_ABBREV + I);
      for (uint64_t Operand : Operands)
        Stream.EmitVBR64(Operand, 6);
      return;
    }
    Stream.EmitRecord(Code, Operands);
  });
}

void Writer::writeBlock(unsigned Block, const RecordList &Records,
                        ArrayRef<Shape> Shapes) {
  if (Records.empty())
    return;
  enter(Block);
  writeRecords(Records, Shapes);
  Stream.ExitBlock();
}

/// Writes an abbreviation's array of 8-bit fields.
void Writer::writeBytes(StringRef Text) {
  Stream.EmitVBR64(Text.size(), 6);
  for (uint8_t Byte : Text.bytes())
    Stream.Emit(Byte, 8);
}

void Writer::writeBlockInfo() {
  constexpr unsigned ExplicitType = 1 << bitc::CALL_EXPLICIT_TYPE;
  Stream.EnterBlockInfoBlock();
  Stream.EmitBlockInfoAbbrev(
      bitc::FUNCTION_BLOCK_ID,
      abbreviation({Field(bitc::FUNC_CODE_INST_CALL), Field(/*attributes*/ 0),
                    Field(ExplicitType), Field(Field::Array),
                    Field(Field::VBR, CallOperandWidth)}));
  for (Shape S : InstructionShapes)
    Stream.EmitBlockInfoAbbrev(bitc::FUNCTION_BLOCK_ID, abbreviation(S));
  Stream.ExitBlock();
}

void Writer::writeMetadata() {
  if (C.T.MetadataInOrder.empty() && C.Wanted.Metadata.empty())
    return;
  enter(bitc::METADATA_BLOCK_ID);
  auto TextAbbreviation = [&](unsigned Code) {
    return Stream.EmitAbbrev(abbreviation(
        {Field(Code), Field(Field::Array), Field(Field::Fixed, 8)}));
  };
  unsigned String = TextAbbreviation(bitc::METADATA_STRING_OLD);
  unsigned Name = TextAbbreviation(bitc::METADATA_NAME);
  for (const Metadata *MD : C.T.MetadataInOrder) {
    if (auto *Text = dyn_cast<MDString>(MD)) {
      Stream.EmitCode(String);
      writeBytes(Text->getString());
    } else if (auto *Wrapped = dyn_cast<ConstantAsMetadata>(MD)) {
      TypedID ID = C.T.symbol(Wrapped->getValue());
      Stream.EmitRecord(bitc::METADATA_VALUE, std::array{ID.Type, ID.Value});
    } else {
      auto *Tuple = cast<MDTuple>(MD);
      FieldBatch Out(Stream);
      Out.unabbreviated(Tuple->isDistinct() ? bitc::METADATA_DISTINCT_NODE
                                            : bitc::METADATA_NODE,
                        Tuple->getNumOperands());
      for (const Metadata *Operand : Tuple->operands())
        Out.vbr<6>(Operand ? C.T.MetadataIDs.lookup(Operand) + 1 : 0);
    }
  }
  for (const dxilgen::NamedNodes &Named : C.Wanted.Metadata) {
    Stream.EmitCode(Name);
    writeBytes(Named.Name);
    SmallVector<unsigned, 4> Record;
    for (const MDNode *Node : Named.Nodes)
      Record.push_back(C.T.MetadataIDs.lookup(Node));
    Stream.EmitRecord(bitc::METADATA_NAMED_NODE, Record);
  }
  Stream.ExitBlock();

  RecordList Kinds;
  for (auto [Kind, Text] : C.MetadataKinds) {
    SmallVector<uint64_t, 32> Operands{Kind};
    append_range(Operands, Text.bytes());
    Kinds.add(bitc::METADATA_KIND, Operands);
  }
  writeBlock(bitc::METADATA_BLOCK_ID, Kinds);
}

void Writer::writeSymbols(const Module &M) {
  enter(bitc::VALUE_SYMTAB_BLOCK_ID);
  unsigned Entry = Stream.EmitAbbrev(
      abbreviation({Field(bitc::VST_CODE_ENTRY), Field(Field::VBR, 8),
                    Field(Field::Array), Field(Field::Fixed, 8)}));
  for (const GlobalObject &Global : M.global_objects()) {
    if (!Global.hasName() || !C.T.isWritten(Global))
      continue;
    Stream.EmitCode(Entry);
    Stream.EmitVBR(C.T.constant(&Global).Value, 8);
    writeBytes(Global.getName());
  }
  Stream.ExitBlock();
}

/// Takes the number of the first value that they define, and gives the next.
uint32_t Writer::writeInstructions(ArrayRef<uint32_t> Rest,
                                   uint32_t NextValue) {
  FieldBatch Out(Stream);
  const uint32_t FirstLocal = C.T.NumValues;
  auto Resolve = [&](uint32_t Word) -> uint32_t {
    uint32_t N = (Word >> NumberShift) + (Word & LocalBit ? FirstLocal : 0);
    if ((Word & FormMask) == Relative)
      return NextValue - N;
    return (Word & FormMask) == SignedRelative
               ? foldSign(int32_t(NextValue - N))
               : N;
  };
  while (!Rest.empty()) {
    uint32_t Head = Rest[0], Code = Head & CodeMask, Size = Head >> SizeShift;
    if (Code == bitc::FUNC_CODE_INST_CALL) {
      Out.fixed(CallAbbreviation, AbbreviationWidth);
      Out.vbr<6>(Size);
      for (uint32_t Word : Rest.slice(1, Size))
        Out.vbr<CallOperandWidth>(Resolve(Word));
    } else {
      const Shape *S = find_if(InstructionShapes, [&](Shape Candidate) {
        return Candidate.Code == Code && Candidate.Size == Size;
      });
      if (S == std::end(InstructionShapes))
        Out.unabbreviated(Code, Size);
      else
        Out.fixed(CallAbbreviation + 1 + (S - InstructionShapes),
                  AbbreviationWidth);
      for (uint32_t Word : Rest.slice(1, Size))
        Out.vbr<6>(Resolve(Word));
    }
    NextValue += bool(Head & DefinesBit);
    Rest = Rest.drop_front(1 + Size);
  }
  return NextValue;
}

void Writer::writeAttachments(ArrayRef<uint32_t> Words) {
  FieldBatch Out(Stream);
  while (!Words.empty()) {
    uint32_t Size = Words.consume_front();
    Out.unabbreviated(bitc::METADATA_ATTACHMENT, Size);
    while (Size--)
      Out.vbr<6>(Words.consume_front());
  }
}

void Writer::write(const Module &M, bool Native16Bit) {
  Stream.Emit(0xDEC04342, 32); // "BC", 0xC0DE
  Stream.EnterSubblock(bitc::MODULE_BLOCK_ID, 3);
  Stream.EmitRecord(bitc::MODULE_CODE_VERSION, ArrayRef<unsigned>{1});
  writeBlockInfo();
  writeBlock(bitc::PARAMATTR_GROUP_BLOCK_ID, C.T.AttributeGroups);
  writeBlock(bitc::PARAMATTR_BLOCK_ID, C.T.AttributeLists);

  enter(bitc::TYPE_BLOCK_ID_NEW);
  Stream.EmitRecord(bitc::TYPE_CODE_NUMENTRY, ArrayRef(C.T.NumTypes));
  writeRecords(C.T.Types);
  Stream.ExitBlock();

  StringRef Layout = Native16Bit ? dxilgen::spec::kNewLayoutString
                                 : dxilgen::spec::kLegacyLayoutString;
  Stream.EmitRecord(bitc::MODULE_CODE_TRIPLE,
                    arrayRefFromStringRef(dxilgen::FinishedTriple));
  Stream.EmitRecord(bitc::MODULE_CODE_DATALAYOUT,
                    arrayRefFromStringRef(Layout));
  writeRecords(C.Globals);
  writeBlock(bitc::CONSTANTS_BLOCK_ID, C.T.Constants,
             {{bitc::CST_CODE_SETTYPE, 1},
              {bitc::CST_CODE_INTEGER, 1},
              {bitc::CST_CODE_FLOAT, 1}});
  writeMetadata();
  writeSymbols(M);
  for (EncodedFunction &Body : C.Bodies) {
    enter(bitc::FUNCTION_BLOCK_ID);
    uint32_t NextValue = C.T.NumValues + Body.NumArguments;
    // Each page makes room for the stream as it goes.
    for (Page &Words : Body.Pages)
      NextValue = writeInstructions(Page(std::move(Words)), NextValue);
    if (!Body.Attachments.empty()) {
      enter(bitc::METADATA_ATTACHMENT_ID);
      writeAttachments(Body.Attachments);
      Stream.ExitBlock();
    }
    Stream.ExitBlock();
  }
  Stream.ExitBlock();
}

Error dxilgen::writeBitcode(const Module &M, bool Native16Bit,
                            SmallVectorImpl<char> &Out) {
  BitcodeContents All;
  for (const NamedMDNode &Named : M.named_metadata())
    if (isForBitcode(Named.getName()))
      All.Metadata.push_back(getNodes(Named));
  return writeBitcode(M, Native16Bit, All, Out);
}

Error dxilgen::writeBitcode(const Module &M, bool Native16Bit,
                            const BitcodeContents &Wanted,
                            SmallVectorImpl<char> &Out) {
  Contents C(M, Wanted);
  if (!C.T.Failure.empty())
    return diagnose(C.T.FailureSite, DiagID::Unsupported, C.T.Failure);
  // The stream aligns words from the start of its buffer.
  SmallVector<char, 0> Unaligned;
  Writer(C, Out.size() % 4 ? Unaligned : Out).write(M, Native16Bit);
  Out.append(Unaligned);
  return Error::success();
}
