#include "DebugTranslator.h"
#include "Interface/DebugInfo.h"
#include "Translator.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace dxilgen::bridge {

using code::DebugNode;
using code::MetadataId;
using code::MetadataKind;

/// Those that LLVM 3.7 has.
static uint64_t getOldFlags(DINode::DIFlags Flags) {
  return Flags & (2 * DINode::FlagRValueReference - 1);
}

DebugTranslator::DebugTranslator(const Module &M, Translator &T)
    : M(M), T(T), Out(T.Out) {
  for (const GlobalObject &Global : M.global_objects()) {
    SmallVector<MDNode *, 1> Attached;
    Global.getMetadata(LLVMContext::MD_dbg, Attached);
    for (MDNode *Node : Attached)
      if (T.isKept(Global))
        Owners[Node] = &Global;
  }
  for (const Function &F : M) {
    get(F.getSubprogram());
    for (const Instruction &I : instructions(F))
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        if (code::FunctionId &Own = Markers[Record.isDbgDeclare()]; !Own)
          Own = code::declareMarker(Out, Record.isDbgDeclare());
  }
  if (const NamedMDNode *List = M.getNamedMetadata(VariableLayoutsName))
    for (const MDNode *Row : List->operands())
      if (Row->getNumOperands() == 3)
        Layouts[{Row->getOperand(0), Row->getOperand(1)}] = Row->getOperand(2);
}

static std::optional<MetadataKind> findKind(const Metadata &MD) {
  static constexpr std::pair<Metadata::MetadataKind, code::MetadataKind>
      Kinds[] = {
          {Metadata::DILocationKind, MetadataKind::Location},
          {Metadata::DISubrangeKind, MetadataKind::Subrange},
          {Metadata::DIEnumeratorKind, MetadataKind::Enumerator},
          {Metadata::DIFileKind, MetadataKind::File},
          {Metadata::DIDerivedTypeKind, MetadataKind::DerivedType},
          {Metadata::DICompositeTypeKind, MetadataKind::CompositeType},
          {Metadata::DISubroutineTypeKind, MetadataKind::SubroutineType},
          {Metadata::DICompileUnitKind, MetadataKind::CompileUnit},
          {Metadata::DISubprogramKind, MetadataKind::Subprogram},
          {Metadata::DILexicalBlockKind, MetadataKind::LexicalBlock},
          {Metadata::DILexicalBlockFileKind, MetadataKind::LexicalBlockFile},
          {Metadata::DINamespaceKind, MetadataKind::Namespace},
          {Metadata::DITemplateTypeParameterKind,
           MetadataKind::TemplateTypeParameter},
          {Metadata::DITemplateValueParameterKind,
           MetadataKind::TemplateValueParameter},
          {Metadata::DIGlobalVariableKind, MetadataKind::GlobalVariable},
          {Metadata::DILocalVariableKind, MetadataKind::LocalVariable},
          {Metadata::DIImportedEntityKind, MetadataKind::ImportedEntity}};
  for (auto [Theirs, Ours] : Kinds)
    if (MD.getMetadataID() == Theirs)
      return Ours;
  // A type of a later kind keeps its name and its size.
  return isa<DIType>(MD) ? std::optional(MetadataKind::BasicType)
                         : std::nullopt;
}

MetadataId DebugTranslator::get(const Metadata *MD) {
  if (!MD)
    return {};
  if (auto Found = Known.find(MD); Found != Known.end())
    return Found->second;
  MetadataId Own;
  if (auto *Tuple = dyn_cast<MDTuple>(MD)) {
    Own =
        Out.Metadata.addTuple(std::vector<MetadataId>(Tuple->getNumOperands()));
  } else if (auto *Wrapped = dyn_cast<ConstantAsMetadata>(MD)) {
    if (T.canDescribe(*Wrapped->getValue()))
      return Out.Metadata.addConstant(T.constant(Wrapped->getValue()));
  } else if (auto *Text = dyn_cast<MDString>(MD)) {
    return Out.Metadata.addString(Text->getString());
  } else if (std::optional<MetadataKind> Same = findKind(*MD)) {
    // Others are distinct only because they are in cycles.
    Own =
        code::addDebugNode(Out, *Same,
                           isa<DILocation, DICompileUnit, DILexicalBlock>(MD) &&
                               cast<MDNode>(MD)->isDistinct());
  }
  if (Own)
    Worklist.push_back(cast<MDNode>(MD));
  return Known[MD] = Own;
}

/// Nothing for an empty one.
template <typename Range> MetadataId DebugTranslator::getList(Range &&Nodes) {
  std::vector<MetadataId> All;
  for (const Metadata *Node : Nodes)
    if (MetadataId Own = get(Node))
      All.push_back(Own);
  return All.empty() ? MetadataId() : Out.Metadata.addTuple(All);
}

MetadataId DebugTranslator::getExpression(ArrayRef<uint64_t> Elements) {
  // LLVM's node serves as the key.
  MetadataId &Own = Known[DIExpression::get(M.getContext(), Elements)];
  if (!Own)
    Own = Out.Metadata.addDebugNode(MetadataKind::Expression,
                                    {Elements.data(), Elements.size()});
  return Own;
}

/// LLVM 3.7 can only follow an address. False for any other computation.
static bool translateSteps(const DIExpression &Expression,
                           SmallVectorImpl<uint64_t> &Out) {
  for (DIExpression::ExprOperand Op : Expression.expr_ops())
    if (Op.getOp() == dwarf::DW_OP_deref)
      Out.push_back(dwarf::DW_OP_deref);
    else if (Op.getOp() == dwarf::DW_OP_plus_uconst)
      Out.append({dwarf::DW_OP_plus, Op.getArg(0)});
    else if (Op.getOp() != dwarf::DW_OP_LLVM_fragment &&
             (Op.getOp() != dwarf::DW_OP_stack_value || !Out.empty()))
      return false;
  return true;
}

code::DebugMarker DebugTranslator::describe(const DbgVariableRecord &Record,
                                            const Value *&Subject) {
  const DIExpression &Expression = *Record.getExpression();
  const std::optional<Fragment> Piece =
      findPiece(*Record.getVariable(), Expression);
  Subject = Record.hasArgList() ? nullptr : Record.getVariableLocationOp(0);
  SmallVector<uint64_t> Elements;
  if ((!Piece || Expression.isFragment()) &&
      !translateSteps(Expression, Elements)) {
    Subject = nullptr;
    Elements.clear();
  }
  if (isa_and_present<Constant>(Subject) &&
      !T.canDescribe(*cast<Constant>(Subject)))
    Subject = nullptr;
  if (Piece)
    Elements.append(
        {dwarf::DW_OP_bit_piece, Piece->OffsetInBits, Piece->SizeInBits});
  return {Record.isDbgDeclare(),
          {},
          get(Record.getVariable()),
          getExpression(Elements),
          get(Record.getDebugLoc().get()),
          Record.isDbgDeclare()
              ? get(Layouts.lookup({Record.getVariable(), &Expression}))
              : MetadataId()};
}

/// Looks through typedefs and qualifiers.
static const DIType *getUnderlyingType(const DIType *Type) {
  SmallPtrSet<const DIType *, 8> Seen;
  while (isa_and_present<DIDerivedType>(Type) && !Type->getSizeInBits() &&
         Seen.insert(Type).second)
    Type = cast<DIDerivedType>(Type)->getBaseType();
  return Type;
}

static int64_t getCount(const DINode *Range) {
  auto *Own = dyn_cast_if_present<DISubrange>(Range);
  auto *Count =
      Own ? dyn_cast_if_present<ConstantInt *>(Own->getCount()) : nullptr;
  return Count ? Count->getValue().trySExtValue().value_or(-1) : -1;
}

void DebugTranslator::fillComposite(const DICompositeType &From, DebugNode To) {
  const DIType *Lane = getUnderlyingType(From.getBaseType());
  if (const int64_t Length = From.isVector() && From.getElements().size()
                                 ? getCount(From.getElements()[0])
                                 : 0;
      Lane && Length > 0 && Length <= MaxVectorLength) {
    To.set("flags", getOldFlags(From.getFlags() & ~DINode::FlagVector));
    return code::describeVector(Out, To, get(Lane), Lane->getName(),
                                Lane->getSizeInBits(), Length);
  }
  if (!is_contained({dwarf::DW_TAG_array_type, dwarf::DW_TAG_class_type,
                     dwarf::DW_TAG_enumeration_type, dwarf::DW_TAG_union_type},
                    From.getTag()))
    To.set("tag", dwarf::DW_TAG_structure_type);
  To.set("baseType", get(From.getBaseType()))
      .set("elements", get(From.getRawElements()))
      .set("vtableHolder", get(From.getVTableHolder()))
      .set("templateParams", get(From.getRawTemplateParams()));
}

void DebugTranslator::fillType(const DIType &From, DebugNode To) {
  if (auto *Routine = dyn_cast<DISubroutineType>(&From)) {
    To.set("flags", getOldFlags(From.getFlags()))
        .set("types", get(Routine->getRawTypeArray()));
    return;
  }
  To.set("tag", From.getTag())
      .setText("name", From.getName())
      .set("size", From.getSizeInBits())
      .set("align", From.getAlignInBits());
  if (!isa<DIDerivedType, DICompositeType>(From)) {
    auto *Basic = dyn_cast<DIBasicType>(&From);
    if (From.getTag() != dwarf::DW_TAG_base_type || !Basic)
      To.set("tag", dwarf::DW_TAG_unspecified_type);
    else
      To.set("encoding", Basic->getEncoding());
    if (!From.getAlignInBits())
      To.set("align", From.getSizeInBits());
    return;
  }
  To.set("scope", get(From.getScope()))
      .set("file", get(From.getFile()))
      .set("line", From.getLine())
      .set("offset", From.getOffsetInBits())
      .set("flags", getOldFlags(From.getFlags()));
  if (auto *Composite = dyn_cast<DICompositeType>(&From))
    return fillComposite(*Composite, To);
  auto &Derived = cast<DIDerivedType>(From);
  // DWARF 5 has more qualifiers, and another tag for a static member.
  if (From.getTag() == dwarf::DW_TAG_variable)
    To.set("tag", dwarf::DW_TAG_member);
  else if (From.getTag() > dwarf::DW_TAG_rvalue_reference_type ||
           From.getTag() == dwarf::DW_TAG_set_type)
    To.set("tag", dwarf::DW_TAG_typedef);
  To.set("baseType", get(Derived.getBaseType()));
  if (From.isStaticMember() ||
      From.getTag() == dwarf::DW_TAG_ptr_to_member_type)
    To.set("extraData", get(Derived.getExtraData()));
}

/// The variable or the constant that holds a global's value, or nothing.
MetadataId
DebugTranslator::getStorage(const DIGlobalVariableExpression &Global) {
  const ArrayRef<uint64_t> Elements = Global.getExpression()->getElements();
  if (const GlobalObject *Owner = Owners.lookup(&Global))
    return Elements.empty() ? Out.Metadata.addConstant(T.constant(Owner))
                            : MetadataId();
  const DIType *Type = getUnderlyingType(Global.getVariable()->getType());
  const uint64_t Width = Type ? Type->getSizeInBits() : 0;
  if (Elements.size() != 3 || !Global.getExpression()->isConstant() ||
      !is_contained({8u, 16u, 32u, 64u}, Width))
    return {};
  auto *Basic = dyn_cast<DIBasicType>(Type);
  const code::TypeId Own =
      Basic && Basic->getEncoding() == dwarf::DW_ATE_float && Width > 8
          ? Out.Types.get(Width == 16   ? code::TypeClass::Half
                          : Width == 32 ? code::TypeClass::Float
                                        : code::TypeClass::Double)
          : Out.Types.getInteger(Width);
  return Out.Metadata.addConstant(Out.Constants.getScalar(
      Out.Types, Own, Elements[1] & maskTrailingOnes<uint64_t>(Width)));
}

void DebugTranslator::fillUnit(const DICompileUnit &From, DebugNode To) {
  SmallVector<const Metadata *> Globals;
  for (const DIGlobalVariableExpression *Each : From.getGlobalVariables()) {
    Globals.push_back(Each->getVariable());
    if (MetadataId Storage = getStorage(*Each))
      DebugNode(Out.Metadata, get(Globals.back())).set("variable", Storage);
  }
  To.set("language", code::CPlusPlusLanguage)
      .set("file", get(From.getFile()))
      .setText("producer", From.getProducer())
      .set("isOptimized", From.isOptimized())
      .setText("flags", From.getFlags())
      .set("runtimeVersion", From.getRuntimeVersion())
      .set("emissionKind", From.getEmissionKind() == DICompileUnit::FullDebug
                               ? DICompileUnit::FullDebug
                               : DICompileUnit::LineTablesOnly)
      .set("enums", get(From.getRawEnumTypes()))
      .set("retainedTypes",
           getList(make_filter_range(From.getRetainedTypes(), IsaPred<DIType>)))
      .set("globals", getList(Globals))
      .set("imports", getList(From.getImportedEntities()));
}

void DebugTranslator::fillSubprogram(const DISubprogram &From, DebugNode To) {
  To.setText("name", From.getName())
      .setText("linkageName", From.getLinkageName())
      .set("line", From.getLine())
      .set("type", get(From.getType()))
      .set("isLocal", From.isLocalToUnit())
      .set("isDefinition", From.isDefinition())
      .set("scopeLine", From.getScopeLine())
      .set("containingType", get(From.getContainingType()))
      .set("virtuality", From.getVirtuality())
      .set("virtualIndex", From.getVirtualIndex())
      .set("flags", getOldFlags(From.getFlags()))
      .set("isOptimized", From.isOptimized())
      .set("templateParams", get(From.getRawTemplateParams()))
      .set("declaration", get(From.getDeclaration()))
      .set("variables", getList(make_filter_range(From.getRetainedNodes(),
                                                  IsaPred<DILocalVariable>)));
  if (const GlobalObject *Owner = Owners.lookup(&From))
    To.set("function", Out.Metadata.addConstant(T.constant(Owner)));
  if (From.isDefinition())
    Subprograms[From.getUnit()].push_back(To);
}

void DebugTranslator::fillScope(const DIScope &From, DebugNode To) {
  if (auto *Type = dyn_cast<DIType>(&From))
    return fillType(*Type, To);
  if (auto *Unit = dyn_cast<DICompileUnit>(&From))
    return fillUnit(*Unit, To);
  if (auto *File = dyn_cast<DIFile>(&From)) {
    // DXC reads these two as strings even if they are empty.
    To.set("filename", Out.Metadata.addString(File->getFilename()))
        .set("directory", Out.Metadata.addString(File->getDirectory()));
    if (!File->getSource().value_or("").empty())
      FilesWithSource.push_back(File);
    return;
  }
  To.set("scope", get(From.getScope())).set("file", get(From.getFile()));
  if (auto *Subprogram = dyn_cast<DISubprogram>(&From))
    fillSubprogram(*Subprogram, To);
  else if (auto *Block = dyn_cast<DILexicalBlock>(&From))
    To.set("line", Block->getLine()).set("column", Block->getColumn());
  else if (auto *Block = dyn_cast<DILexicalBlockFile>(&From))
    To.set("discriminator", Block->getDiscriminator());
  else
    To.setText("name", From.getName());
}

void DebugTranslator::fillVariable(const DIVariable &From, DebugNode To) {
  To.setText("name", From.getName())
      .set("scope", get(From.getScope()))
      .set("file", get(From.getFile()))
      .set("line", From.getLine())
      .set("type", get(From.getType()));
  if (auto *Global = dyn_cast<DIGlobalVariable>(&From)) {
    To.setText("linkageName", Global->getLinkageName())
        .set("isLocal", Global->isLocalToUnit())
        .set("isDefinition", Global->isDefinition())
        .set("declaration", get(Global->getStaticDataMemberDeclaration()));
    return;
  }
  // DXC describes a static variable that has become values as an argument.
  auto &Local = cast<DILocalVariable>(From);
  To.set("tag", Local.isParameter() || From.getName().starts_with("global.")
                    ? code::ArgumentTag
                    : code::AutoVariableTag)
      .set("arg", Local.getArg())
      .set("flags", getOldFlags(Local.getFlags()));
}

void DebugTranslator::fill(const MDNode &From, DebugNode To) {
  if (isa<MDTuple>(From)) {
    for (auto [I, Operand] : enumerate(From.operands())) {
      const MetadataId Own = get(Operand);
      Out.Metadata.setOperand(To, I, Own);
    }
  } else if (auto *At = dyn_cast<DILocation>(&From)) {
    To.set("line", At->getLine())
        .set("column", At->getColumn())
        .set("scope", get(At->getScope()))
        .set("inlinedAt", get(At->getInlinedAt()));
  } else if (auto *Scope = dyn_cast<DIScope>(&From)) {
    fillScope(*Scope, To);
  } else if (auto *Variable = dyn_cast<DIVariable>(&From)) {
    fillVariable(*Variable, To);
  } else if (auto *Range = dyn_cast<DISubrange>(&From)) {
    To.set("count", getCount(Range));
  } else if (auto *Enumerator = dyn_cast<DIEnumerator>(&From)) {
    const APInt &Number = Enumerator->getValue();
    To.setText("name", Enumerator->getName())
        .set("value", (Enumerator->isUnsigned() ? Number.zextOrTrunc(64)
                                                : Number.sextOrTrunc(64))
                          .getZExtValue());
  } else if (auto *Parameter = dyn_cast<DITemplateParameter>(&From)) {
    To.setText("name", Parameter->getName())
        .set("type", get(Parameter->getType()));
    if (auto *Given = dyn_cast<DITemplateValueParameter>(Parameter))
      To.set("tag", Given->getTag()).set("value", get(Given->getValue()));
  } else {
    auto &Import = cast<DIImportedEntity>(From);
    To.set("tag", Import.getTag())
        .setText("name", Import.getName())
        .set("scope", get(Import.getScope()))
        .set("entity", get(Import.getEntity()))
        .set("line", Import.getLine());
  }
}

void DebugTranslator::embedSources(const DICompileUnit &Main) {
  code::Sources All{{}, Main.getFilename().str()};
  StringSet<> Names;
  for (const DIFile *File : FilesWithSource)
    if (Names.insert(File->getFilename()).second)
      All.Files.push_back(
          {File->getFilename().str(), File->getSource()->str()});
  // A recorded command line starts with the compiler's name.
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Main.getFlags(), Saver, Words);
  append_range(All.Arguments, ArrayRef(Words).drop_front(!Words.empty()));
  code::writeSources(Out, All);
}

void DebugTranslator::finish() {
  const NamedMDNode &Units = *M.getNamedMetadata(code::CompileUnitsName);
  code::NamedMetadata Own{code::CompileUnitsName};
  for (const MDNode *Unit : Units.operands())
    Own.Nodes.push_back(get(Unit));
  for (size_t I = 0; I != Worklist.size(); ++I)
    fill(*Worklist[I], {Out.Metadata, Known.lookup(Worklist[I])});
  for (const MDNode *Unit : Units.operands())
    DebugNode(Out.Metadata, get(Unit))
        .set("subprograms", Out.Metadata.addTuple(Subprograms[Unit]));
  Out.Named.insert(Out.Named.begin(), std::move(Own));
  if (Out.findNamed(spec::kDxilSourceContentsMDName).empty())
    embedSources(*cast<DICompileUnit>(Units.getOperand(0)));
}

} // namespace dxilgen::bridge
