#include "DebugRebuilder.h"
#include "Interface/DebugInfo.h"
#include "Rebuilder.h"
#include "Types.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace dxilgen::bridge {

using code::MetadataId;
using code::MetadataKind;

/// Reads one node's fields as LLVM's types.
class DebugRebuilder::Fields {
public:
  Fields(DebugRebuilder &D, MetadataId Id) : Id(Id), D(D) {}

  uint64_t number(const char *Name) const { return D.All.number(Id, Name); }
  MetadataId reference(const char *Name) const {
    return D.All.reference(Id, Name);
  }
  StringRef text(const char *Name) const { return D.All.text(reference(Name)); }
  template <typename Node> Node *node(const char *Name) const {
    return D.get<Node>(reference(Name));
  }
  /// Those of the list's items that pass \p IsWanted. Null for no list.
  template <typename Test>
  MDTuple *list(const char *Name, Test IsWanted) const {
    SmallVector<Metadata *> Items;
    for (MetadataId Item : D.All.operands(reference(Name)))
      if (Metadata *Own = D.get(Item); Own && IsWanted(Own))
        Items.push_back(Own);
    return reference(Name) ? MDTuple::get(D.Context, Items) : nullptr;
  }

  StringRef name() const { return text("name"); }
  DIFile *file() const { return node<DIFile>("file"); }
  /// LLVM wants no line without a file.
  unsigned line() const { return file() ? number("line") : 0; }
  DIScope *scope() const { return node<DIScope>("scope"); }
  /// It lies within a function's definition.
  DILocalScope *localScope() const {
    auto *Scope = node<DILocalScope>("scope");
    return Scope && Scope->getSubprogram()->isDefinition() ? Scope : nullptr;
  }
  DINode::DIFlags flags() const {
    return DINode::DIFlags(number("flags") &
                           (DINode::FlagLValueReference - 1)) &
           ~(DINode::FlagVector | DINode::FlagReservedBit4);
  }

  const MetadataId Id;

private:
  DebugRebuilder &D;
};

DebugRebuilder::DebugRebuilder(Rebuilder &R)
    : R(R), All(R.In.Metadata), Context(R.Context) {
  for (MetadataId Unit : R.In.findNamed(code::CompileUnitsName))
    for (MetadataId Each : All.operands(All.reference(Unit, "subprograms")))
      if (Each)
        Units.try_emplace(Each.Index, Unit);
}

Metadata *DebugRebuilder::get(MetadataId MD) {
  if (!MD || All[MD].Kind == MetadataKind::Tuple)
    return nullptr;
  if (!All[MD].isDebugNode())
    return R.metadata(MD);
  if (auto [Entry, IsNew] = Known.try_emplace(MD.Index); !IsNew)
    return Entry->second;
  SaveAndRestore Nested(Depth, Depth + 1);
  if (Depth > MaxDepth) {
    R.cannotExpress("debug information that is nested so deeply");
    return nullptr;
  }
  Metadata *New = create({*this, MD});
  if (isa_and_present<DICompositeType, DICompileUnit, DISubprogram>(New) &&
      cast<MDNode>(New)->isDistinct())
    Incomplete.emplace_back(MD, cast<MDNode>(New));
  return Known[MD.Index] = New;
}

DIType *DebugRebuilder::createDerivedType(Fields From) {
  using namespace dwarf;
  if (!is_contained({DW_TAG_typedef, DW_TAG_pointer_type, DW_TAG_reference_type,
                     DW_TAG_rvalue_reference_type, DW_TAG_const_type,
                     DW_TAG_volatile_type, DW_TAG_restrict_type, DW_TAG_member,
                     DW_TAG_inheritance, DW_TAG_friend},
                    From.number("tag")))
    return nullptr;
  return DIDerivedType::get(Context, From.number("tag"), From.name(),
                            From.file(), From.line(), From.scope(),
                            From.node<DIType>("baseType"), From.number("size"),
                            From.number("align"), From.number("offset"),
                            std::nullopt, std::nullopt, From.flags(),
                            From.flags() & DINode::FlagStaticMember
                                ? From.node<ConstantAsMetadata>("extraData")
                                : nullptr);
}

DIType *DebugRebuilder::createCompositeType(Fields From) {
  using namespace dwarf;
  auto *Base = From.node<DIType>("baseType");
  if (!is_contained({DW_TAG_array_type, DW_TAG_structure_type,
                     DW_TAG_union_type, DW_TAG_enumeration_type,
                     DW_TAG_class_type},
                    From.number("tag")) ||
      (From.number("tag") == DW_TAG_array_type && !Base))
    return nullptr;
  return DICompositeType::getDistinct(
      Context, From.number("tag"), From.name(), From.file(), From.line(),
      From.scope(), Base, From.number("size"), From.number("align"),
      From.number("offset"), From.flags(), DINodeArray(), /*RuntimeLang=*/0,
      std::nullopt, /*VTableHolder=*/nullptr);
}

DICompileUnit *DebugRebuilder::createUnit(Fields From) {
  DIFile *File = From.file();
  if (!File || File->getFilename().empty())
    File = DIFile::get(Context, "<unknown>", "");
  auto *Unit = DICompileUnit::getDistinct(
      Context, DISourceLanguageName(dwarf::DW_LANG_C_plus_plus), File,
      From.text("producer"), From.number("isOptimized"), From.text("flags"),
      From.number("runtimeVersion"), "",
      From.number("emissionKind") == DICompileUnit::LineTablesOnly
          ? DICompileUnit::LineTablesOnly
          : DICompileUnit::FullDebug,
      {}, {}, {}, {}, {}, /*DWOId=*/0, /*SplitDebugInlining=*/true,
      /*DebugInfoForProfiling=*/false,
      DICompileUnit::DebugNameTableKind::Default, /*RangesBaseAddress=*/false,
      "", "");
  R.Out.getOrInsertNamedMetadata(code::CompileUnitsName)->addOperand(Unit);
  return Unit;
}

DISubprogram *DebugRebuilder::createSubprogram(Fields From) {
  const bool IsDefinition = From.number("isDefinition");
  const MetadataId First = R.In.findNamed(code::CompileUnitsName)[0];
  auto *Unit = get<DICompileUnit>(Units.lookup_or(From.Id.Index, First));
  auto *Declaration = From.node<DISubprogram>("declaration");
  if (IsDefinition && !Unit)
    return nullptr;
  TempDISubprogram New = DISubprogram::getTemporary(
      Context, From.scope(), From.name(), From.text("linkageName"), From.file(),
      From.line(), From.node<DISubroutineType>("type"),
      From.number("scopeLine"), From.node<DIType>("containingType"),
      From.number("virtualIndex"), /*ThisAdjustment=*/0, From.flags(),
      DISubprogram::toSPFlags(From.number("isLocal"), IsDefinition,
                              From.number("isOptimized"),
                              From.number("virtuality") % 3),
      IsDefinition ? Unit : nullptr,
      From.list("templateParams", IsaPred<DITemplateParameter>),
      IsDefinition && Declaration && !Declaration->isDefinition() ? Declaration
                                                                  : nullptr);
  return IsDefinition ? MDNode::replaceWithDistinct(std::move(New))
                      : MDNode::replaceWithUniqued(std::move(New));
}

DILocalVariable *DebugRebuilder::createLocalVariable(Fields From) {
  DILocalScope *Scope = From.localScope();
  auto *Type = From.node<DIType>("type");
  if (!Scope || isa_and_present<DISubroutineType>(Type))
    return nullptr;
  auto Create = [&](uint16_t Position) {
    return DILocalVariable::get(Context, Scope, From.name(), From.file(),
                                From.line(), Type, Position, From.flags(), 0,
                                nullptr);
  };
  // LLVM allows one variable for each parameter.
  const uint16_t Position = From.number("arg");
  return Create(Parameters.insert({Scope->getSubprogram(), Position}).second
                    ? Position
                    : 0);
}

Metadata *DebugRebuilder::create(Fields From) {
  switch (All[From.Id].Kind) {
  case MetadataKind::Location:
    if (DILocalScope *Scope = From.localScope())
      return (All[From.Id].IsDistinct
                  ? DILocation::getDistinct(Context, From.number("line"),
                                            From.number("column"), Scope,
                                            From.node<DILocation>("inlinedAt"))
                  : DILocation::get(Context, From.number("line"),
                                    From.number("column"), Scope,
                                    From.node<DILocation>("inlinedAt")));
    return nullptr;
  case MetadataKind::Subrange:
    return DISubrange::get(Context,
                           std::max<int64_t>(From.number("count"), -1));
  case MetadataKind::Enumerator:
    return DIEnumerator::get(Context, int64_t(From.number("value")),
                             /*IsUnsigned=*/false, From.name());
  case MetadataKind::BasicType:
    return DIBasicType::get(Context,
                            From.number("tag") == dwarf::DW_TAG_base_type
                                ? dwarf::DW_TAG_base_type
                                : dwarf::DW_TAG_unspecified_type,
                            From.name(), From.number("size"),
                            From.number("align"),
                            uint8_t(From.number("encoding")), DINode::FlagZero);
  case MetadataKind::File:
    return DIFile::get(Context, From.text("filename"), From.text("directory"));
  case MetadataKind::DerivedType:
    return createDerivedType(From);
  case MetadataKind::CompositeType:
    return createCompositeType(From);
  case MetadataKind::SubroutineType: {
    // Null stands for void.
    SmallVector<Metadata *> Types;
    for (MetadataId Each : All.operands(From.reference("types")))
      Types.push_back(get<DIType>(Each));
    return DISubroutineType::get(Context, From.flags(), 0,
                                 MDTuple::get(Context, Types));
  }
  case MetadataKind::CompileUnit:
    return createUnit(From);
  case MetadataKind::Subprogram:
    return createSubprogram(From);
  case MetadataKind::LexicalBlock:
    if (DILocalScope *Scope = From.localScope())
      return DILexicalBlock::getDistinct(
          Context, Scope, From.file(), From.line(),
          From.line() ? From.number("column") : 0);
    return nullptr;
  case MetadataKind::LexicalBlockFile:
    if (DILocalScope *Scope = From.localScope())
      return DILexicalBlockFile::get(Context, Scope, From.file(),
                                     From.number("discriminator"));
    return nullptr;
  case MetadataKind::Namespace:
    return DINamespace::get(Context, From.scope(), From.name(), false);
  case MetadataKind::TemplateTypeParameter:
    return DITemplateTypeParameter::get(Context, From.name(),
                                        From.node<DIType>("type"), false);
  case MetadataKind::TemplateValueParameter:
    return DITemplateValueParameter::get(
        Context, dwarf::DW_TAG_template_value_parameter, From.name(),
        From.node<DIType>("type"), false,
        From.node<ConstantAsMetadata>("value"));
  case MetadataKind::GlobalVariable:
    if (auto *Type = From.node<DIType>("type"))
      return DIGlobalVariable::getDistinct(
          Context, From.scope(), From.name(), From.text("linkageName"),
          From.file(), From.line(), Type, From.number("isLocal"),
          From.number("isDefinition"), From.node<DIDerivedType>("declaration"),
          nullptr, 0, nullptr);
    return nullptr;
  case MetadataKind::LocalVariable:
    return createLocalVariable(From);
  case MetadataKind::ImportedEntity:
    return DIImportedEntity::get(Context,
                                 From.number("tag") ==
                                         dwarf::DW_TAG_imported_module
                                     ? dwarf::DW_TAG_imported_module
                                     : dwarf::DW_TAG_imported_declaration,
                                 From.scope(), From.node<DINode>("entity"),
                                 nullptr, From.number("line"), From.name());
  default:
    return nullptr;
  }
}

/// Also attaches it to the variable that holds its value.
DIGlobalVariableExpression *DebugRebuilder::locateGlobal(Fields From) {
  auto *Own = get<DIGlobalVariable>(From.Id);
  if (!Own)
    return nullptr;
  const code::Value Storage = All.constant(From.reference("variable"));
  SmallVector<uint64_t, 3> Elements;
  if (R.In.is(Storage, code::ConstantKind::Scalar))
    Elements = {dwarf::DW_OP_constu,
                R.In.Constants[Storage.as<code::ConstantId>()].Bits,
                dwarf::DW_OP_stack_value};
  auto *Located = DIGlobalVariableExpression::get(
      Context, Own, DIExpression::get(Context, Elements));
  if (code::VariableId Variable = R.In.findVariable(Storage))
    cast<GlobalVariable>(R.constant(Variable))->addDebugInfo(Located);
  return Located;
}

void DebugRebuilder::complete(Fields From, MDNode &To) {
  if (auto *Composite = dyn_cast<DICompositeType>(&To)) {
    Composite->replaceElements(From.list("elements", IsaPred<DINode>));
    return Composite->replaceTemplateParams(
        From.list("templateParams", IsaPred<DITemplateParameter>));
  }
  if (auto *Subprogram = dyn_cast<DISubprogram>(&To)) {
    Subprogram->replaceRetainedNodes(From.list("variables", [&](Metadata *MD) {
      auto *Variable = dyn_cast<DILocalVariable>(MD);
      return Variable && Variable->getScope()->getSubprogram() == Subprogram;
    }));
    auto *Wrapped = From.node<ConstantAsMetadata>("function");
    auto *F = Wrapped ? dyn_cast<Function>(Wrapped->getValue()) : nullptr;
    if (F && !F->isDeclaration() && !F->getSubprogram())
      F->setSubprogram(Subprogram);
    return;
  }
  // A unit may list nothing that is local to a function.
  auto &Unit = cast<DICompileUnit>(To);
  Unit.replaceEnumTypes(From.list("enums", [](Metadata *MD) {
    auto *Type = dyn_cast<DICompositeType>(MD);
    return Type && Type->getTag() == dwarf::DW_TAG_enumeration_type &&
           !isa_and_present<DILocalScope>(Type->getScope());
  }));
  Unit.replaceImportedEntities(From.list("imports", [](Metadata *MD) {
    auto *Import = dyn_cast<DIImportedEntity>(MD);
    return Import && !isa_and_present<DILocalScope>(Import->getScope());
  }));
  Unit.replaceRetainedTypes(From.list("retainedTypes", IsaPred<DIType>));
  SmallVector<Metadata *> Globals;
  for (MetadataId Each : All.operands(From.reference("globals")))
    if (Metadata *Located = locateGlobal({*this, Each}))
      Globals.push_back(Located);
  Unit.replaceGlobalVariables(MDTuple::get(Context, Globals));
  for (MetadataId Each : All.operands(From.reference("subprograms")))
    get(Each);
}

/// Null if LLVM 22 cannot say it.
static DIExpression *rebuildExpression(const DILocalVariable &Variable,
                                       code::Span<uint64_t> Given) {
  SmallVector<uint64_t> Steps;
  for (size_t I = 0; I != Given.size(); ++I)
    if (Given[I] == dwarf::DW_OP_deref) {
      Steps.push_back(dwarf::DW_OP_deref);
    } else if (Given[I] == dwarf::DW_OP_plus && I + 1 != Given.size()) {
      Steps.append({dwarf::DW_OP_plus_uconst, Given[++I]});
    } else if (Given[I] == dwarf::DW_OP_bit_piece && I + 3 == Given.size()) {
      DIExpression *Piece =
          getPieceExpression(Variable, {Given[I + 2], Given[I + 1]});
      if (!Steps.empty() && !Piece->isFragment())
        return nullptr;
      append_range(Steps, Piece->getElements());
      break;
    } else {
      return nullptr;
    }
  return DIExpression::get(Variable.getContext(), Steps);
}

void DebugRebuilder::addRecord(const code::DebugMarker &Marker, Value *Subject,
                               Instruction &Before) {
  auto *Variable = get<DILocalVariable>(Marker.Variable);
  if (!Variable)
    return;
  DIExpression *Expression =
      rebuildExpression(*Variable, All.fields(Marker.Expression));
  if (!Subject || !Expression ||
      (Marker.IsDeclare && !Subject->getType()->isPointerTy()))
    Subject = PoisonValue::get(PointerType::getUnqual(Context));
  if (!Expression)
    Expression = DIExpression::get(Context, {});
  DILocalScope *Scope = Variable->getScope();
  DILocation *At = location(Marker.Location);
  if (!At || At->getScope()->getSubprogram() != Scope->getSubprogram())
    At = DILocation::get(Context, Variable->getLine(), 0, Scope);
  Before.getParent()->insertDbgRecordBefore(
      new DbgVariableRecord(
          ValueAsMetadata::get(Subject), Variable, Expression, At,
          Marker.IsDeclare ? DbgVariableRecord::LocationType::Declare
                           : DbgVariableRecord::LocationType::Value),
      Before.getIterator());
  if (Metadata *Layout = R.metadata(Marker.Layout))
    if (MDNode *Row = MDTuple::get(Context, {Variable, Expression, Layout});
        Layouts.insert(Row).second)
      R.Out.getOrInsertNamedMetadata(VariableLayoutsName)->addOperand(Row);
}

void DebugRebuilder::finish() {
  for (MetadataId Unit : R.In.findNamed(code::CompileUnitsName))
    get(Unit);
  for (size_t I = 0; I != Incomplete.size(); ++I)
    complete({*this, Incomplete[I].first}, *Incomplete[I].second);
  for (Function &F : R.Out)
    if (F.getSubprogram())
      adoptLocations(F);
  addDebugVersion(R.Out);
}

} // namespace dxilgen::bridge
