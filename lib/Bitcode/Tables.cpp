#include "Tables.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Support/ModRef.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace dxilgen::bitcode {

using Record = SmallVector<uint64_t, 16>;

static bool isConstructorList(const GlobalVariable &Variable) {
  return Variable.getName() == "llvm.global_ctors";
}

Tables::Tables(const Module &M, bool WithCode)
    : Pointers(M), Context(M.getContext()), WithCode(WithCode) {
  std::optional<ShaderTarget> Target = expectedToOptional(getModuleTarget(M));
  KeepsSymbols = !Target || Target->Stage == ShaderStage::Library;
  // The symbol of a resource brings a few constants and nodes with it.
  ConstantIDs.reserve(M.global_size() * 2 + M.size() + 32);
  MetadataIDs.reserve(M.global_size() * 4 + 32);
  for (const GlobalVariable &Variable : M.globals())
    if (isWritten(Variable))
      ConstantIDs[&Variable] = {
          NumValues++, pointerType(&Variable, getContentType(Variable))};
  for (const Function &F : M)
    if (isWritten(F))
      ConstantIDs[&F] = {NumValues++, typeOf(&F)};
}

bool Tables::isWritten(const GlobalObject &Global) const {
  auto *Variable = dyn_cast<GlobalVariable>(&Global);
  if (!Variable)
    return !cast<Function>(Global).isIntrinsic() &&
           (WithCode || !Global.isDeclaration() || Global.isUsedByMetadata());
  if (isConstructorList(*Variable))
    return WithCode && Variable->hasInitializer() &&
           Variable->getInitializer()->getNumOperands();
  if (Variable->getName().starts_with("llvm."))
    return false;
  // Outside libraries DXC writes a resource's symbol as an undef pointer to its
  // type, and drivers know no other form. llvm.compiler.used is no real user.
  if (!Variable->isUsedByMetadata())
    return WithCode;
  return KeepsSymbols || !Variable->isDeclaration() ||
         !all_of(Variable->users(), IsaPred<ConstantArray>);
}

Type *Tables::getContentType(const GlobalVariable &Variable) {
  Type *Own = Variable.getValueType();
  if (!isConstructorList(Variable))
    return Own;
  Type *Constructor = TypedPointerType::get(
      FunctionType::get(Type::getVoidTy(Context), false), 0);
  return ArrayType::get(StructType::get(Type::getInt32Ty(Context), Constructor,
                                        PointerType::getUnqual(Context)),
                        Own->getArrayNumElements());
}

/// The one place where a pointer in memory is not an i8*.
TypedID Tables::addConstructors(const GlobalVariable &List) {
  Type *Whole = getContentType(List);
  Record Items;
  for (const Value *Item : List.getInitializer()->operand_values()) {
    auto Field = [&](unsigned N) {
      return cast<Constant>(Item)->getAggregateElement(N);
    };
    Items.push_back(
        addConstant(
            type(Whole->getArrayElementType()), bitc::CST_CODE_AGGREGATE,
            {constant(Field(0)).Value,
             constant(Field(1),
                      FunctionType::get(Type::getVoidTy(Context), false))
                 .Value,
             constant(Field(2), Type::getInt8Ty(Context)).Value})
            .Value);
  }
  return addConstant(type(Whole), bitc::CST_CODE_AGGREGATE, Items);
}

std::pair<unsigned, unsigned> Tables::contents(const GlobalVariable &Variable) {
  unsigned Contents = type(getContentType(Variable));
  if (!Variable.hasInitializer() || !WithCode)
    return {Contents, 0};
  const Constant *First = Variable.getInitializer();
  TypedID ID = isConstructorList(Variable) ? addConstructors(Variable)
               : First->getType()->isPointerTy()
                   ? constant(First, Type::getInt8Ty(Context))
                   : constant(First);
  return {Contents, 1 + ID.Value};
}

TypedID Tables::symbol(const Constant *C) {
  auto *Variable = dyn_cast<GlobalVariable>(C);
  return Variable ? constant(C, Pointers.Declared.ofSymbol(*Variable))
                  : constant(C);
}

void Tables::fail(const Twine &Message) {
  if (Failure.empty())
    Failure = Message.str();
}

bool Tables::tooDeep() {
  constexpr unsigned Limit = 512;
  if (Depth > Limit)
    fail("a type or constant is nested more than " + Twine(Limit) + " deep");
  return !Failure.empty();
}

unsigned Tables::type(Type *T) {
  if (auto Found = TypeIDs.find(T); Found != TypeIDs.end())
    return Found->second;
  SaveAndRestore Nested(Depth, Depth + 1);
  unsigned ID = tooDeep() ? 0 : addType(T);
  return TypeIDs[T] = ID;
}

unsigned Tables::pointerType(const Value *V, Type *Pointee) {
  return type(
      TypedPointerType::get(Pointee, V->getType()->getPointerAddressSpace()));
}

unsigned Tables::typeOf(const Value *V) {
  return V->getType()->isPointerTy() ? pointerType(V, Pointers.of(V))
                                     : type(V->getType());
}

unsigned Tables::addType(Type *T) {
  auto Add = [&](unsigned Code, ArrayRef<uint64_t> Operands = {}) {
    Types.add(Code, Operands);
    return NumTypes++;
  };
  auto WithSubtypes = [&](uint64_t First) {
    Record Operands{First};
    for (Type *Subtype : T->subtypes())
      Operands.push_back(type(Subtype));
    return Operands;
  };
  switch (T->getTypeID()) {
  case Type::VoidTyID:
    return Add(bitc::TYPE_CODE_VOID);
  case Type::HalfTyID:
    return Add(bitc::TYPE_CODE_HALF);
  case Type::FloatTyID:
    return Add(bitc::TYPE_CODE_FLOAT);
  case Type::DoubleTyID:
    return Add(bitc::TYPE_CODE_DOUBLE);
  case Type::IntegerTyID:
    if (T->getIntegerBitWidth() > 64)
      break;
    return Add(bitc::TYPE_CODE_INTEGER, T->getIntegerBitWidth());
  case Type::PointerTyID:
    return type(TypedPointerType::get(Type::getInt8Ty(Context),
                                      T->getPointerAddressSpace()));
  case Type::TypedPointerTyID: {
    auto *Pointer = cast<TypedPointerType>(T);
    return Add(bitc::TYPE_CODE_POINTER,
               {type(Pointer->getElementType()), Pointer->getAddressSpace()});
  }
  case Type::ArrayTyID:
    return Add(bitc::TYPE_CODE_ARRAY, WithSubtypes(T->getArrayNumElements()));
  case Type::FixedVectorTyID:
    if (T->isPtrOrPtrVectorTy())
      break;
    return Add(bitc::TYPE_CODE_VECTOR,
               WithSubtypes(cast<FixedVectorType>(T)->getNumElements()));
  case Type::FunctionTyID:
    if (T->isFunctionVarArg())
      break;
    return Add(bitc::TYPE_CODE_FUNCTION, WithSubtypes(0));
  case Type::StructTyID: {
    auto *Struct = cast<StructType>(T);
    Record Operands = WithSubtypes(Struct->isPacked());
    if (Struct->isLiteral())
      return Add(bitc::TYPE_CODE_STRUCT_ANON, Operands);
    if (Struct->hasName())
      Types.add(bitc::TYPE_CODE_STRUCT_NAME, Record(Struct->getName().bytes()));
    return Add(Struct->isOpaque() ? bitc::TYPE_CODE_OPAQUE
                                  : bitc::TYPE_CODE_STRUCT_NAMED,
               Operands);
  }
  default:
    break;
  }
  cannotExpress(*T);
  return 0;
}

TypedID Tables::addConstant(unsigned Type, unsigned Code,
                            ArrayRef<uint64_t> Operands) {
  if (std::exchange(LastConstantType, Type) != Type)
    Constants.add(bitc::CST_CODE_SETTYPE, Type);
  Constants.add(Code, Operands);
  return {NumValues++, Type};
}

TypedID Tables::addConstant(const Constant *C) {
  SaveAndRestore Nested(Depth, Depth + 1);
  unsigned Type = typeOf(C);
  if (tooDeep())
    return {};
  TypedID ID;
  // The variables that are written have their numbers already.
  if (isa<UndefValue, GlobalVariable>(C))
    ID = addConstant(Type, bitc::CST_CODE_UNDEF, {});
  else if (C->isNullValue())
    ID = addConstant(Type, bitc::CST_CODE_NULL, {});
  else if (auto *E = dyn_cast<ConstantExpr>(C))
    ID = addExpression(E);
  else if (C->getType()->isAggregateType() || C->getType()->isVectorTy())
    ID = addAggregate(C);
  else if (auto *Integer = dyn_cast<ConstantInt>(C))
    ID = addConstant(Type, bitc::CST_CODE_INTEGER,
                     foldSign(Integer->getSExtValue()));
  else if (auto *Float = dyn_cast<ConstantFP>(C))
    ID = addConstant(Type, bitc::CST_CODE_FLOAT,
                     Float->getValueAPF().bitcastToAPInt().getZExtValue());
  else
    cannotExpress(*C);
  return ConstantIDs[C] = ID;
}

TypedID Tables::addAggregate(const Constant *C) {
  Record Operands;
  auto *Data = dyn_cast<ConstantDataSequential>(C);
  // LLVM 3.7 has no packed form for halves.
  if (Data && !Data->getElementType()->isHalfTy()) {
    bool IsInteger = Data->getElementType()->isIntegerTy();
    for (uint64_t I = 0, E = Data->getNumElements(); I != E; ++I)
      Operands.push_back(
          IsInteger
              ? Data->getElementAsInteger(I)
              : Data->getElementAsAPFloat(I).bitcastToAPInt().getZExtValue());
    return addConstant(typeOf(C), bitc::CST_CODE_DATA, Operands);
  }
  auto *Vector = dyn_cast<FixedVectorType>(C->getType());
  uint64_t Size = Vector ? Vector->getNumElements()
                  : Data ? Data->getNumElements()
                         : C->getNumOperands();
  for (uint64_t I = 0; I != Size; ++I) {
    const Constant *Element = C->getAggregateElement(I);
    Operands.push_back(Element->getType()->isPointerTy()
                           ? constant(Element, Type::getInt8Ty(Context)).Value
                           : constant(Element).Value);
  }
  return addConstant(typeOf(C), bitc::CST_CODE_AGGREGATE, Operands);
}

TypedID Tables::addExpression(const ConstantExpr *E) {
  const Constant *First = E->getOperand(0);
  if (auto *GEP = dyn_cast<GEPOperator>(E))
    return addGEP(typeOf(E), First, Pointers.indexingOf(*GEP), GEP);
  if (E->isCast()) {
    TypedID Source = constant(First);
    return addConstant(typeOf(E), bitc::CST_CODE_CE_CAST,
                       {castCode(E->getOpcode()), Source.Type, Source.Value});
  }
  if (Instruction::isBinaryOp(E->getOpcode()))
    return addConstant(typeOf(E), bitc::CST_CODE_CE_BINOP,
                       {binaryCode(E->getOpcode()), constant(First).Value,
                        constant(E->getOperand(1)).Value});
  cannotExpress(*E);
  return {};
}

TypedID Tables::addGEP(unsigned Type, const Constant *Base,
                       PointeeInference::Indexing Indexing,
                       const GEPOperator *Rest) {
  Record Operands{type(Indexing.Source)};
  auto Add = [&](TypedID ID) { Operands.append({ID.Type, ID.Value}); };
  Add(constant(Base, Indexing.Source));
  for (unsigned I = 0; I != Indexing.Zeros; ++I)
    Add(zero());
  if (Rest)
    for (const Value *Index : Rest->indices())
      Add(constant(cast<Constant>(Index)));
  return addConstant(Type,
                     !Rest || Rest->isInBounds()
                         ? bitc::CST_CODE_CE_INBOUNDS_GEP
                         : bitc::CST_CODE_CE_GEP_OLD,
                     Operands);
}

TypedID Tables::zero() {
  return constant(ConstantInt::get(Type::getInt32Ty(Context), 0));
}

TypedID Tables::constant(const Constant *C, Type *Pointee) {
  Type *Own = Pointers.of(C);
  if (Own == Pointee)
    return constant(C);
  if (auto Found = Conversions.find({C, Pointee}); Found != Conversions.end())
    return Found->second;
  unsigned Type = pointerType(C, Pointee);
  TypedID ID;
  if (isa<ConstantData>(C)) {
    ID = addConstant(
        Type, C->isNullValue() ? bitc::CST_CODE_NULL : bitc::CST_CODE_UNDEF,
        {});
  } else if (auto Levels = depthOfFirstElement(Own, Pointee)) {
    ID = addGEP(Type, C, {Own, *Levels + 1}, nullptr);
  } else {
    TypedID Source = constant(C);
    ID = addConstant(Type, bitc::CST_CODE_CE_CAST,
                     {bitc::CAST_BITCAST, Source.Type, Source.Value});
  }
  return Conversions[{C, Pointee}] = ID;
}

unsigned Tables::metadata(const Metadata *Root) {
  SmallVector<std::pair<const MDTuple *, unsigned>, 8> Path;
  auto Enter = [&](const Metadata *MD) {
    if (!MD)
      return;
    auto [Entry, IsNew] = MetadataIDs.try_emplace(MD, MetadataInOrder.size());
    if (!IsNew)
      return;
    if (auto *Tuple = dyn_cast<MDTuple>(MD))
      return Path.push_back({Tuple, 0});
    if (auto *Wrapped = dyn_cast<ConstantAsMetadata>(MD))
      symbol(Wrapped->getValue());
    else if (!isa<MDString>(MD))
      fail("metadata refers to debug information; strip that first");
    MetadataInOrder.push_back(MD);
  };
  Enter(Root);
  while (!Path.empty()) {
    auto [Tuple, Next] = Path.back();
    if (Next != Tuple->getNumOperands()) {
      ++Path.back().second;
      Enter(Tuple->getOperand(Next));
      continue;
    }
    MetadataIDs[Tuple] = MetadataInOrder.size();
    MetadataInOrder.push_back(Tuple);
    Path.pop_back();
  }
  return MetadataIDs.lookup(Root);
}

/// Appends those of \p Set that DXIL has, as the operands of a group record.
static void encodeAttributes(AttributeSet Set, std::vector<uint64_t> &Out) {
  enum { Flag = 0, KeyOnly = 3, KeyAndValue = 4 };
  auto AddFlag = [&](uint64_t Code) { Out.insert(Out.end(), {Flag, Code}); };
  static constexpr std::pair<Attribute::AttrKind, unsigned> Flags[] = {
      {Attribute::AlwaysInline, bitc::ATTR_KIND_ALWAYS_INLINE},
      {Attribute::NoAlias, bitc::ATTR_KIND_NO_ALIAS},
      {Attribute::NoDuplicate, bitc::ATTR_KIND_NO_DUPLICATE},
      {Attribute::NoInline, bitc::ATTR_KIND_NO_INLINE},
      {Attribute::NoReturn, bitc::ATTR_KIND_NO_RETURN},
      {Attribute::NoUnwind, bitc::ATTR_KIND_NO_UNWIND},
      {Attribute::ReadNone, bitc::ATTR_KIND_READ_NONE},
      {Attribute::ReadOnly, bitc::ATTR_KIND_READ_ONLY},
      {Attribute::SExt, bitc::ATTR_KIND_S_EXT},
      {Attribute::StructRet, bitc::ATTR_KIND_STRUCT_RET},
      {Attribute::ZExt, bitc::ATTR_KIND_Z_EXT}};
  for (auto [Kind, Code] : Flags)
    if (Set.hasAttribute(Kind))
      AddFlag(Code);

  MemoryEffects Memory = Set.getMemoryEffects();
  if (Memory.doesNotAccessMemory()) {
    AddFlag(bitc::ATTR_KIND_READ_NONE);
  } else {
    if (Memory.onlyReadsMemory())
      AddFlag(bitc::ATTR_KIND_READ_ONLY);
    if (Memory.onlyAccessesArgPointees())
      AddFlag(bitc::ATTR_KIND_ARGMEMONLY);
  }

  // The validator refuses every other string attribute.
  for (StringRef Key : {"fp32-denorm-mode", "waveops-include-helper-lanes"}) {
    if (!Set.hasAttribute(Key))
      continue;
    StringRef Text = Set.getAttribute(Key).getValueAsString();
    Text = Text.substr(0, Text.find('\0'));
    Out.push_back(Text.empty() ? KeyOnly : KeyAndValue);
    for (StringRef String : {Key, Text})
      if (!String.empty()) {
        append_range(Out, String.bytes());
        Out.push_back(0);
      }
  }
}

unsigned Tables::attributes(AttributeList List) {
  auto [Entry, IsNew] = AttributeIDs.try_emplace(List, 0);
  if (!IsNew)
    return Entry->second;
  if (List.hasAttrSomewhere(Attribute::ByVal))
    fail("DXIL has no byval parameters");
  std::vector<uint64_t> Groups;
  for (unsigned Index : List.indexes()) {
    std::vector<uint64_t> Group{Index};
    encodeAttributes(List.getAttributes(Index), Group);
    if (Group.size() == 1)
      continue;
    auto [Known, IsNewGroup] = GroupIDs.try_emplace(Group, GroupIDs.size() + 1);
    Groups.push_back(Known->second);
    if (IsNewGroup) {
      Group.insert(Group.begin(), Known->second);
      AttributeGroups.add(bitc::PARAMATTR_GRP_CODE_ENTRY, Group);
    }
  }
  if (Groups.empty())
    return 0;
  auto [Known, IsNewList] = ListIDs.try_emplace(Groups, ListIDs.size() + 1);
  if (IsNewList)
    AttributeLists.add(bitc::PARAMATTR_CODE_ENTRY, Groups);
  return Entry->second = Known->second;
}

unsigned Tables::alignment(MaybeAlign Alignment) {
  if (Alignment && Log2(*Alignment) > 29)
    cannotExpress("align " + Twine(Alignment->value()));
  return encode(Alignment);
}

unsigned Tables::castCode(unsigned Opcode) {
  switch (Opcode) {
  case Instruction::Trunc:
    return bitc::CAST_TRUNC;
  case Instruction::ZExt:
    return bitc::CAST_ZEXT;
  case Instruction::SExt:
    return bitc::CAST_SEXT;
  case Instruction::FPToUI:
    return bitc::CAST_FPTOUI;
  case Instruction::FPToSI:
    return bitc::CAST_FPTOSI;
  case Instruction::UIToFP:
    return bitc::CAST_UITOFP;
  case Instruction::SIToFP:
    return bitc::CAST_SITOFP;
  case Instruction::FPTrunc:
    return bitc::CAST_FPTRUNC;
  case Instruction::FPExt:
    return bitc::CAST_FPEXT;
  case Instruction::PtrToInt:
    return bitc::CAST_PTRTOINT;
  case Instruction::IntToPtr:
    return bitc::CAST_INTTOPTR;
  case Instruction::BitCast:
    return bitc::CAST_BITCAST;
  case Instruction::AddrSpaceCast:
    return bitc::CAST_ADDRSPACECAST;
  default:
    cannotExpress(Instruction::getOpcodeName(Opcode));
    return 0;
  }
}

unsigned Tables::binaryCode(unsigned Opcode) {
  switch (Opcode) {
  case Instruction::Add:
  case Instruction::FAdd:
    return bitc::BINOP_ADD;
  case Instruction::Sub:
  case Instruction::FSub:
    return bitc::BINOP_SUB;
  case Instruction::Mul:
  case Instruction::FMul:
    return bitc::BINOP_MUL;
  case Instruction::UDiv:
    return bitc::BINOP_UDIV;
  case Instruction::SDiv:
  case Instruction::FDiv:
    return bitc::BINOP_SDIV;
  case Instruction::URem:
    return bitc::BINOP_UREM;
  case Instruction::SRem:
  case Instruction::FRem:
    return bitc::BINOP_SREM;
  case Instruction::Shl:
    return bitc::BINOP_SHL;
  case Instruction::LShr:
    return bitc::BINOP_LSHR;
  case Instruction::AShr:
    return bitc::BINOP_ASHR;
  case Instruction::And:
    return bitc::BINOP_AND;
  case Instruction::Or:
    return bitc::BINOP_OR;
  default:
    return bitc::BINOP_XOR;
  }
}

} // namespace dxilgen::bitcode
