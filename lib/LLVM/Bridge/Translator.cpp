#include "Translator.h"
#include "Correspondence.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace dxilgen::bridge {

using code::InstKind;
using code::TypeId;

static bool isConstructorList(const GlobalVariable &Variable) {
  return Variable.getName() == code::ConstructorsName;
}

Translator::Translator(const Module &M, Bridged &Whole, TypeTranslator &Types)
    : Whole(Whole), Out(Whole.Code), Pointers(M), Context(M.getContext()),
      Types(Types) {
  if (Whole.How != Fidelity::Finished)
    return;
  std::optional<ShaderTarget> Target = expectedToOptional(getModuleTarget(M));
  KeepsSymbols = !Target || Target->Stage == ShaderStage::Library;
  // The symbol of a resource brings a few constants and nodes with it.
  Constants.reserve(M.global_size() * 2 + M.size() + 32);
  Metadata.reserve(M.global_size() * 4 + 32);
}

code::Value Translator::declare(const GlobalObject &Global) {
  code::Global Own{Global.getName().str()};
  code::Value New;
  if (auto *Variable = dyn_cast<GlobalVariable>(&Global)) {
    Own.Type = pointerType(Variable, getContentType(*Variable));
    New = Out.Variables.add({Own});
  } else {
    Own.Type = typeOf(&Global);
    New = Out.Functions.add({Own, 0, !Global.isDeclaration()});
  }
  return Constants[&Global] = Whole.Globals[&Global] = New;
}

bool Translator::isKept(const GlobalObject &Global) const {
  auto *Variable = dyn_cast<GlobalVariable>(&Global);
  if (auto *F = dyn_cast<Function>(&Global))
    return !F->isIntrinsic() || (isFaithful() && !F->use_empty() &&
                                 !F->getName().starts_with("llvm.lifetime."));
  if (isConstructorList(*Variable))
    return Variable->hasInitializer() &&
           Variable->getInitializer()->getNumOperands();
  if (Variable->getName().starts_with("llvm."))
    return false;
  // Outside libraries DXC writes a resource's symbol as an undef pointer to its
  // type, and drivers know no other form. llvm.compiler.used is no real user.
  if (!Variable->isUsedByMetadata())
    return true;
  return KeepsSymbols || !Variable->isDeclaration() ||
         !all_of(Variable->users(), IsaPred<ConstantArray>);
}

static bool isDescribable(Type *T, unsigned Depth = 0) {
  if (isa<StructType, ArrayType, FixedVectorType>(T))
    return Depth < 4 && T->getNumContainedTypes() <= 16 &&
           all_of(
               T->subtypes(),
               [&](Type *Part) { return isDescribable(Part, Depth + 1); });
  return T->isPointerTy() || T->isHalfTy() || T->isFloatTy() ||
         T->isDoubleTy() || (T->isIntegerTy() && T->getIntegerBitWidth() <= 64);
}

bool Translator::canDescribe(const Constant &C) const {
  if (auto *Variable = dyn_cast<GlobalVariable>(&C))
    return isKept(*Variable);
  return isDescribable(C.getType()) &&
         (isa<ConstantData>(C) ||
          (isa<ConstantAggregate>(C) &&
           all_of(C.operand_values(), IsaPred<ConstantData>)));
}

Type *Translator::getContentType(const GlobalVariable &Variable) {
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
code::Value Translator::addConstructors(const GlobalVariable &List) {
  Type *Whole = getContentType(List);
  Type *Constructor = FunctionType::get(Type::getVoidTy(Context), false);
  std::vector<code::Value> Items;
  for (const Value *Item : List.getInitializer()->operand_values()) {
    auto Field = [&](unsigned N) {
      return cast<Constant>(Item)->getAggregateElement(N);
    };
    Items.emplace_back(Out.Constants.getAggregate(
        Out.Types, type(Whole->getArrayElementType()),
        {constant(Field(0)), constant(Field(1), Constructor),
         stored(Field(2))}));
  }
  return Out.Constants.getAggregate(Out.Types, type(Whole), Items);
}

code::Value Translator::initializer(const GlobalVariable &Variable) {
  if (!Variable.hasInitializer())
    return {};
  return isConstructorList(Variable) ? addConstructors(Variable)
                                     : stored(Variable.getInitializer());
}

code::Value Translator::stored(const Constant *C) {
  return C->getType()->isPointerTy() ? constant(C, Type::getInt8Ty(Context))
                                     : constant(C);
}

code::Value Translator::symbol(const Constant *C) {
  auto *Variable = dyn_cast<GlobalVariable>(C);
  return Variable ? constant(C, Pointers.Declared.ofSymbol(*Variable))
                  : constant(C);
}

void Translator::fail(const Twine &Message, spec::RuleID Rule) {
  if (!Whole.Loss)
    Whole.Loss = code::Failure{DiagID::Unsupported, Message.str(), {}, Rule};
}

TypeId Translator::type(Type *T) {
  TypeId Own = Types.get(T);
  if (Types.WasTooDeep)
    fail("a type or constant is nested more than " + Twine(MaxDepth) + " deep");
  if (Types.Lost)
    cannotExpress(*Types.Lost, spec::RuleID::TypesDefined);
  if (T->isIntegerTy() && T->getIntegerBitWidth() > 64)
    cannotExpress(*T, spec::RuleID::TypesIntWidth);
  return Own;
}

TypeId Translator::pointerType(const Value *V, Type *Pointee) {
  return type(
      TypedPointerType::get(Pointee, V->getType()->getPointerAddressSpace()));
}

TypeId Translator::typeOf(const Value *V) {
  return V->getType()->isPointerTy() ? pointerType(V, Pointers.of(V))
                                     : type(V->getType());
}

code::Value Translator::addValue(const Constant *C, TypeId Type) {
  if (C->isNullValue())
    return Out.Constants.getZero(Out.Types, Type);
  if (auto *E = dyn_cast<ConstantExpr>(C))
    return addExpression(E, Type);
  if (C->getType()->isAggregateType() || C->getType()->isVectorTy())
    return addAggregate(C, Type);
  if (auto *Integer = dyn_cast<ConstantInt>(C))
    return Out.Constants.getScalar(Out.Types, Type, Integer->getLimitedValue());
  if (auto *Float = dyn_cast<ConstantFP>(C))
    return Out.Constants.getScalar(
        Out.Types, Type, Float->getValueAPF().bitcastToAPInt().getZExtValue());
  cannotExpress(*C);
  return {};
}

code::Value Translator::addConstant(const Constant *C) {
  if (Whole.How == Fidelity::Outline && isa<Function, GlobalVariable>(C))
    return declare(*cast<GlobalObject>(C));
  SaveAndRestore Nested(Depth, Depth + 1);
  TypeId Type = typeOf(C);
  code::Value New;
  // The variables that are kept are known already.
  if (Depth > MaxDepth)
    fail("a type or constant is nested more than " + Twine(MaxDepth) + " deep");
  else if (!isa<UndefValue, GlobalVariable>(C) && !Out.Types[Type].IsOpaque)
    New = addValue(C, Type);
  return Constants[C] = New ? New : Out.Constants.getUndef(Type);
}

code::Value Translator::addAggregate(const Constant *C, TypeId Type) {
  const uint64_t Size = Out.Types.countMembers(Type);
  auto *Data = dyn_cast<ConstantDataSequential>(C);
  if (Data && code::canBeData(Out.Types, Type)) {
    bool IsInteger = Data->getElementType()->isIntegerTy();
    std::vector<uint64_t> Numbers(Size);
    for (uint64_t I = 0; I != Size; ++I)
      Numbers[I] =
          IsInteger
              ? Data->getElementAsInteger(I)
              : Data->getElementAsAPFloat(I).bitcastToAPInt().getZExtValue();
    return Out.Constants.getData(Out.Types, Type, Numbers);
  }
  std::vector<code::Value> Members(Size);
  for (uint64_t I = 0; I != Size; ++I)
    Members[I] = stored(C->getAggregateElement(I));
  return Out.Constants.getAggregate(Out.Types, Type, Members);
}

code::Value Translator::addExpression(const ConstantExpr *E, TypeId Type) {
  if (auto *GEP = dyn_cast<GEPOperator>(E))
    return addGEP(Type, E->getOperand(0), Pointers.indexingOf(*GEP), GEP);
  if (!E->isCast() && !Instruction::isBinaryOp(E->getOpcode())) {
    cannotExpress(*E);
    return {};
  }
  std::vector<code::Value> Operands;
  for (const Value *Operand : E->operand_values())
    Operands.push_back(constant(cast<Constant>(Operand)));
  return Out.Constants.getExpression({kindOf(E->getOpcode()), Type}, Operands);
}

code::Value Translator::addGEP(TypeId Type, const Constant *Base,
                               PointeeInference::Indexing Indexing,
                               const GEPOperator *Rest) {
  std::vector<code::Value> Operands(1 + Indexing.Zeros, zero());
  Operands[0] = constant(Base, Indexing.Source);
  if (Rest)
    for (const Value *Index : Rest->indices())
      Operands.push_back(constant(cast<Constant>(Index)));
  code::Instruction Like(InstKind::GetElementPtr, Type);
  Like.Flags = !Rest || Rest->isInBounds() ? code::InBounds : 0;
  return Out.Constants.getExpression(Like, Operands);
}

code::Value Translator::constant(const Constant *C, Type *Pointee) {
  Type *Own = Pointers.of(C);
  if (Own == Pointee)
    return constant(C);
  TypeId Type = pointerType(C, Pointee);
  if (isa<ConstantData>(C))
    return C->isNullValue() ? Out.Constants.getZero(Out.Types, Type)
                            : Out.Constants.getUndef(Type);
  if (auto Levels = depthOfFirstElement(Own, Pointee))
    return addGEP(Type, C, {Own, *Levels + 1}, nullptr);
  return Out.Constants.getExpression({InstKind::BitCast, Type}, {constant(C)});
}

code::MetadataId Translator::metadata(const llvm::Metadata *Root) {
  // A tuple is made empty and filled later, since it may be in a cycle.
  SmallVector<std::pair<const MDTuple *, code::MetadataId>, 8> Worklist;
  std::vector<code::MetadataId> Nothing;
  auto Get = [&](const llvm::Metadata *MD) {
    auto [Entry, IsNew] = Metadata.try_emplace(MD);
    code::MetadataId &Own = Entry->second;
    if (!IsNew || !MD)
      return Own;
    if (auto *Tuple = dyn_cast<MDTuple>(MD)) {
      Nothing.resize(Tuple->getNumOperands());
      Own = Out.Metadata.addTuple(Nothing, Tuple->isDistinct());
      Worklist.emplace_back(Tuple, Own);
    } else if (auto *Wrapped = dyn_cast<ConstantAsMetadata>(MD)) {
      Own = Out.Metadata.addConstant(symbol(Wrapped->getValue()));
    } else if (auto *Text = dyn_cast<MDString>(MD)) {
      Own = Out.Metadata.addString(Text->getString());
    } else if (Whole.How == Fidelity::Finished) {
      fail("metadata that is not debug information refers to some");
    }
    return Own;
  };
  code::MetadataId Result = Get(Root);
  while (!Worklist.empty()) {
    auto [Tuple, Own] = Worklist.pop_back_val();
    for (auto [I, Operand] : enumerate(Tuple->operands()))
      Out.Metadata.setOperand(Own, I, Get(Operand));
  }
  return Result;
}

code::Alignment Translator::alignment(MaybeAlign Alignment) {
  if (encode(Alignment) > code::Alignment::MaxCode)
    cannotExpress("align " + Twine(Alignment->value()));
  return {uint8_t(encode(Alignment))};
}

InstKind Translator::kindOf(unsigned Opcode) {
  if (const unsigned *Found = find(Opcodes, Opcode); Found != std::end(Opcodes))
    return InstKind(unsigned(InstKind::Add) + (Found - Opcodes));
  cannotExpress(Instruction::getOpcodeName(Opcode));
  return InstKind::BitCast;
}

} // namespace dxilgen::bridge
