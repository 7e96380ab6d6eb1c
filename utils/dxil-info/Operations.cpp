// dxil-info list, op and declare: what the table says about operations.

#include "Command.h"
#include "OperationsOption.h"
#include "dxilgen/IR/DXILOpBuilder.h"
#include "dxilgen/IR/OpChecks.h"
#include "dxilgen/Table/Facts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxilgen;

static Error runList(raw_ostream &OS);
static Error runOp(raw_ostream &OS);
static Error runDeclare(raw_ostream &OS);

static Command List("list", "List operations", runList);
static Command Card("op", "Describe an operation", runOp);
static Command Declare("declare",
                       "Print the declaration that the builder makes",
                       runDeclare);

static cl::opt<std::string> ModelText("shader-model",
                                      cl::desc("The shader model, such as 6.6"),
                                      cl::value_desc("model"), cl::sub(List),
                                      cl::sub(Declare));
static cl::opt<std::string> StageText("stage",
                                      cl::desc("The stage, such as compute"),
                                      cl::value_desc("stage"), cl::sub(List),
                                      cl::sub(Declare));
static cl::opt<std::string>
    Category("category", cl::desc("Only categories that contain this text"),
             cl::value_desc("text"), cl::sub(List));
static cl::opt<bool>
    MinPrecision("min-precision",
                 cl::desc("Treat half and i16 as minimum-precision types"),
                 cl::sub(Declare));
static cl::opt<std::string> OpText(cl::Positional, cl::Required,
                                   cl::desc("<name|opcode>"), cl::sub(Card),
                                   cl::sub(Declare));
static cl::list<std::string>
    OverloadTexts(cl::Positional,
                  cl::desc("[f32|v4i16|udt|object|matrix|%name[*]]..."),
                  cl::sub(Declare));
static OperationsOption OwnOperations(List, Card, Declare);

static std::string spell(ShaderModel Model) {
  return utostr(Model.Major) + "." + utostr(Model.Minor);
}

static std::string spell(ModelRange Models) {
  return "from " + spell(Models.Since) +
         (Models.hasEnd() ? ", removed in " + spell(Models.Until) : "");
}

static std::string spell(OpCode Op) {
  uint32_t Code = uint32_t(Op);
  return Code >> 16 ? "0x" + utohexstr(Code) : utostr(Code);
}

static Error readFilters(std::optional<ShaderModel> &Model,
                         std::optional<ShaderStage> &Stage) {
  if (ModelText.getNumOccurrences() &&
      !(Model = parseShaderModel(ModelText.getValue())))
    return createStringError("'" + ModelText +
                             "' is not a shader model; write it like 6.6");
  if (Model && !spec::isKnown(*Model))
    return createStringError("DXIL has no shader model " + spell(*Model) +
                             "; the last is " + spell(spec::LastShaderModel));
  if (!StageText.getNumOccurrences() ||
      (Stage = parseStage(StringRef(StageText).lower())))
    return Error::success();
  std::vector<StringRef> Names;
  for (unsigned I = 0; I != NumShaderStages; ++I)
    Names.push_back(getStageName(ShaderStage(I)));
  return createStringError("'" + StageText +
                           "' is not a stage; the stages are " +
                           join(Names, ", "));
}

static Expected<const OpCodeProperty &>
findOperation(const OperationTable &Table, StringRef Text) {
  // IR prints an experimental opcode as a negative number.
  int64_t Number;
  if (!Text.getAsInteger(Text.starts_with_insensitive("0x") ? 0 : 10, Number)) {
    if (!isInt<32>(Number) && !isUInt<32>(Number))
      return createStringError("opcode " + Text + " does not fit in 32 bits");
    return Table.lookUp(OpCode(Number));
  }
  if (const OpCodeProperty *Exact = Table.find(Text))
    return *Exact;
  std::vector<const OpCodeProperty *> All = Table.operations();
  StringRef Nearest;
  unsigned Distance = std::min<size_t>(Text.size() / 3 + 2, 8);
  for (const OpCodeProperty &Op : make_pointee_range(All)) {
    if (Text.equals_insensitive(Op.getName()))
      return Op;
    if (unsigned Own =
            Text.edit_distance_insensitive(Op.getName(), true, Distance);
        Own < Distance) {
      Distance = Own;
      Nearest = Op.getName();
    }
  }
  return createStringError("no operation is named '" + Text + "'; " +
                           (Nearest.empty()
                                ? "'dxil-info list' shows them all"
                                : "did you mean '" + Nearest + "'?"));
}

static Error runList(raw_ostream &OS) {
  std::optional<ShaderModel> Model;
  std::optional<ShaderStage> Stage;
  if (Error Failure = readFilters(Model, Stage))
    return Failure;
  Expected<OperationTable> Table = OwnOperations.load();
  if (!Table)
    return Table.takeError();
  std::vector<const OpCodeProperty *> Known = Table->operations();
  auto All = make_pointee_range(Known);
  auto InCategory = [](const OpCodeProperty &Op) {
    return StringRef(Op.Category).contains_insensitive(Category);
  };
  if (none_of(All, InCategory))
    return createStringError("no category contains '" + Category +
                             "'; 'dxil-info list' shows each operation's");

  std::vector<const OpCodeProperty *> Chosen;
  size_t Width = 0;
  for (const OpCodeProperty &Op : make_filter_range(All, InCategory)) {
    // Without a model, the first that has the operation in the stage decides.
    ShaderStage In = Stage.value_or(ShaderStage::Library);
    if (Stage ? Op.isAvailable(Model.value_or(Op.getModels(In).Since), In)
              : !Model || Op.Models.contains(*Model)) {
      Chosen.push_back(&Op);
      Width = std::max(Width, strlen(Op.getName()));
    }
  }
  for (const OpCodeProperty *Op : Chosen)
    OS << formatv("{0,10}  {1}  {2,-4}  {3}\n", spell(Op->Code),
                  left_justify(Op->getName(), Width), spell(Op->Models.Since),
                  Op->Category);
  return Error::success();
}

/// Names the choices of one dimension, or the stages, grouped by their models.
static std::string listChoices(const OpCodeProperty &Op, unsigned Subject) {
  bool IsStages = Subject == ModelLimit::OfStages;
  std::vector<std::pair<std::string, std::vector<StringRef>>> Groups(1);
  for (unsigned I = 0; I != (IsStages ? NumShaderStages : NumOverloadKinds);
       ++I) {
    ModelRange Models = IsStages ? Op.getModels(ShaderStage(I))
                                 : Op.getModels(Subject, OverloadKind(I));
    if (Models.empty())
      continue;
    std::string Note =
        spell(Models) == spell(Op.Models) ? "" : " (" + spell(Models) + ")";
    auto Group =
        find_if(Groups, [&](const auto &Known) { return Known.first == Note; });
    if (Group == Groups.end())
      Group = Groups.insert(Group, {Note, {}});
    Group->second.push_back(IsStages ? getStageName(ShaderStage(I))
                                     : getOverloadKindName(OverloadKind(I)));
  }
  if (IsStages && Groups[0].second.size() == NumShaderStages)
    return "all";
  std::vector<std::string> Parts;
  for (const auto &[Note, Names] : Groups)
    if (!Names.empty())
      Parts.push_back(join(Names, ", ") + Note);
  return join(Parts, "; ");
}

template <typename Enum> static std::string listCases(uint32_t Mask) {
  std::vector<StringRef> Names;
  for (const EnumCase &Case : spec::getEnumInfo(Enum()).Cases)
    if (Mask & spec::maskOf(Case.Value))
      Names.push_back(Case.Name);
  return join(Names, " | ");
}

static std::string describeFlag(const OpCodeProperty &Op,
                                const ImpliedFlag &Flag) {
  std::string Text = spec::getName(spec::ShaderFlagBit(Flag.Bit));
  for (unsigned I = 0; I != NumOverloadKinds; ++I)
    if (Flag.Overloads >> I & 1)
      Text += formatv(", for {0}", getOverloadKindName(OverloadKind(I)));
  if (Flag.When != FlagCondition::Always)
    Text += formatv(", if {0} is {1}", Op.Operands[Flag.Operand].Name,
                    getConditionName(Flag.When));
  if (Flag.SinceValidator)
    Text += formatv(", from validator 1.{0}", Flag.SinceValidator);
  return Text;
}

static std::string describeOperand(const OpCodeProperty &Op, size_t I) {
  const OperandInfo &Info = Op.Operands[I];
  std::string Text = formatv("{0}: {1}", Info.Name, Op.getOperandType(I).Name);
  if (Info.IsConstant)
    Text += ", constant";
  if (Info.HasRange)
    Text += formatv(", {0} to {1}", Info.Min, Info.Max);
  if (Info.Enum) {
    std::vector<std::string> Cases;
    for (const EnumCase &Case : Info.Enum->Cases)
      Cases.push_back(formatv("{0} = {1}", Case.Name, Case.Value));
    Text += formatv(", {0} ({1})", Info.Enum->Name,
                    join(Cases, Info.Enum->IsFlags ? " | " : ", "));
  }
  if (Info.Role != OperandRole::None)
    Text += formatv(", {0}", getRoleName(Info.Role));
  if (Info.Access != ResourceAccess::None)
    Text += formatv(", {0} of {1} ({2})", getAccessName(Info.Access),
                    listCases<spec::ResourceClass>(Info.ResourceClasses),
                    listCases<spec::ResourceKind>(Info.ResourceKinds));
  return Text;
}

/// In LLVM 3.7's words and order.
static std::string spellAttributes(AttributeList Attributes) {
  MemoryEffects Memory = Attributes.getMemoryEffects();
  std::vector<StringRef> Words;
  for (Attribute::AttrKind Kind :
       {Attribute::NoDuplicate, Attribute::NoReturn, Attribute::NoUnwind})
    if (Attributes.hasFnAttr(Kind))
      Words.push_back(Attribute::getNameFromAttrKind(Kind));
  if (Memory.doesNotAccessMemory())
    Words.push_back("readnone");
  else if (Memory.onlyReadsMemory())
    Words.push_back("readonly");
  else if (Memory.onlyAccessesArgPointees())
    Words.push_back("argmemonly");
  return join(Words, " ");
}

static Error runOp(raw_ostream &OS) {
  Expected<OperationTable> Table = OwnOperations.load();
  if (!Table)
    return Table.takeError();
  Expected<const OpCodeProperty &> Op = findOperation(*Table, OpText);
  if (!Op)
    return Op.takeError();
  auto Row = [&](const Twine &Label, const Twine &Text) {
    OS << "  " << left_justify(Label.str(), 14) << Text << '\n';
  };
  OS << Op->getName() << (*Op->Summary ? ": " : "") << Op->Summary << '\n';
  Row("opcode",
      Twine(uint32_t(Op->Code)) +
          (uint32_t(Op->Code) >> 16 ? " (" + spell(Op->Code) + ")" : ""));
  Row("category", Op->Category);
  std::string Function = getOpFunctionName(*Op, {});
  for (unsigned I = 0; I != Op->NumOverloads; ++I)
    Function += ".<T" + utostr(I) + ">";
  Row("function", Function);
  for (unsigned I = 0; I != Op->NumOverloads; ++I)
    Row(I ? "" : "overloads", "T" + Twine(I) + ": " + listChoices(*Op, I));
  Row("result", Op->getResultType().Name);
  for (size_t I = 0; I != Op->Operands.size(); ++I)
    Row(I ? "" : "operands", describeOperand(*Op, I));
  LLVMContext Context;
  Row("attributes", spellAttributes(getOpAttributes(Context, *Op)));
  std::vector<StringRef> Flags;
  for (unsigned I = 0; I != NumOpFlags; ++I)
    if (Op->has(OpFlag(I)))
      Flags.push_back(getFlagName(OpFlag(I)));
  if (!Flags.empty())
    Row("flags", join(Flags, ", "));
  Row("shader model",
      spell(Op->Models) +
          (Op->TranslatedSince < Op->Models.Since
               ? "; a linker can translate it to " + spell(Op->TranslatedSince)
               : ""));
  Row("stages", listChoices(*Op, ModelLimit::OfStages));
  for (auto [I, Flag] : enumerate(Op->ImpliedFlags))
    Row(I ? "" : "shader flags", describeFlag(*Op, Flag));
  return Error::success();
}

/// Besides scalars and vectors: %name and %name*, and a sample of each kind of
/// struct.
static Expected<Type *> readOverload(LLVMContext &Context, StringRef Text) {
  if (Type *Ty = parseOverloadName(Context, Text))
    return Ty;
  StringRef Name = StringSwitch<StringRef>(Text)
                       .Case("udt", "%struct.Payload*")
                       .Case("object", "%struct.ByteAddressBuffer")
                       .Case("matrix", "%dx.types.LinAlgMatrixC9M4N4U0S1")
                       .Default(Text);
  bool IsPointer = Name.consume_back("*");
  if (!Name.consume_front("%") || Name.empty())
    return createStringError("'" + Text +
                             "' is not an overload; write one like f32, i16, "
                             "v4f32, %struct.Name or %struct.Name*");
  Type *Struct = StructType::getTypeByName(Context, Name);
  if (!Struct)
    Struct = StructType::create(Context, PointerType::get(Context, 0), Name);
  return IsPointer ? TypedPointerType::get(Struct, 0) : Struct;
}

static void printType(const Type *Ty, raw_ostream &OS) {
  auto *Pointer = dyn_cast<TypedPointerType>(Ty);
  if (!Pointer)
    return Ty->print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  printType(Pointer->getElementType(), OS);
  if (unsigned Space = Pointer->getAddressSpace())
    OS << " addrspace(" << Space << ')';
  OS << '*';
}

/// The last model that has the operation, and a stage that allows it.
static ShaderTarget getWidestTarget(const OpCodeProperty &Op) {
  ShaderModel Last{Op.Models.Until.Major, uint8_t(Op.Models.Until.Minor - 1)};
  return {std::min(Last, spec::LastShaderModel),
          Op.has(OpFlag::NotInLibraries) ? ShaderStage(countr_zero(Op.Stages))
                                         : ShaderStage::Library};
}

static Error runDeclare(raw_ostream &OS) {
  std::optional<ShaderModel> Model;
  std::optional<ShaderStage> Stage;
  if (Error Failure = readFilters(Model, Stage))
    return Failure;
  Expected<OperationTable> Table = OwnOperations.load();
  if (!Table)
    return Table.takeError();
  Expected<const OpCodeProperty &> Op = findOperation(*Table, OpText);
  if (!Op)
    return Op.takeError();

  LLVMContext Context;
  OverloadList Overloads;
  for (StringRef Argument : OverloadTexts)
    for (StringRef Text : split(Argument, ','))
      if (Text != "void")
        if (Error Failure =
                readOverload(Context, Text).moveInto(Overloads.emplace_back()))
          return Failure;

  ShaderTarget Widest = getWidestTarget(*Op);
  Module M("declare", Context);
  IRBuilder<> B(Context);
  DXILOpBuilder Builder(M, B,
                        ShaderTarget{Model.value_or(Widest.Model),
                                     Stage.value_or(Widest.Stage),
                                     !MinPrecision},
                        *Table);
  Expected<Function *> F = Builder.getOrInsertDeclaration(Op->Code, Overloads);
  if (!F)
    return F.takeError();
  // The function has opaque pointers, and LLVM 3.7 wants pointees.
  Expected<FunctionType *> Typed = getOpFunctionType(
      Context, *Op, Overloads, !MinPrecision, PointerStyle::Typed);
  if (!Typed)
    return Typed.takeError();
  auto Print = [&](Type *Built, Type *WithPointee) {
    printType(Built->isPointerTy() ? WithPointee : Built, OS);
  };

  OS << "declare ";
  Print((*F)->getReturnType(), (*Typed)->getReturnType());
  OS << ' ';
  (*F)->printAsOperand(OS, /*PrintType=*/false);
  OS << '(';
  interleaveComma((*F)->args(), OS, [&](const Argument &Arg) {
    Print(Arg.getType(), (*Typed)->getParamType(Arg.getArgNo()));
  });
  OS << ") " << spellAttributes((*F)->getAttributes()) << '\n';
  return Error::success();
}
