#include "Rebuilder.h"
#include "Correspondence.h"
#include "dxilgen/Core/Code/DepthFirst.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;

namespace dxilgen::bridge {

using code::ConstantKind;
using code::InstKind;
using code::TypeClass;

Rebuilder::Rebuilder(const code::Module &In, Module &Out)
    : In(In), Out(Out), Context(Out.getContext()) {
  Nodes.resize(In.Metadata.size());
}

void Rebuilder::cannotExpress(std::string_view What) {
  if (!Failure)
    Failure = code::refuse(
        DiagID::Unsupported,
        "LLVM 22 cannot express {0}; 'dxil-info disassemble' shows it", What);
}

Type *Rebuilder::addType(code::TypeId Id) {
  const code::Type &T = In.Types[Id];
  SmallVector<Type *> Parts;
  for (code::TypeId Part : In.Types.elements(Id))
    Parts.push_back(type(Part));
  switch (T.Class) {
  case TypeClass::Integer:
    return IntegerType::get(Context, T.width());
  case TypeClass::Array:
    return ArrayType::get(Parts[0], T.Number);
  case TypeClass::Vector:
    return FixedVectorType::get(Parts[0], T.Number);
  case TypeClass::Function:
    return FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(),
                             T.IsVarArg);
  case TypeClass::Struct:
    if (!T.IsIdentified)
      return StructType::get(Context, Parts, T.IsPacked);
    return T.IsOpaque ? StructType::create(Context, In.Types.name(Id))
                      : StructType::create(Context, Parts, In.Types.name(Id),
                                           T.IsPacked);
  default:
    constexpr Type::TypeID Plain[] = {Type::VoidTyID,     Type::LabelTyID,
                                      Type::MetadataTyID, Type::HalfTyID,
                                      Type::FloatTyID,    Type::DoubleTyID};
    return Type::getPrimitiveType(Context, Plain[unsigned(T.Class)]);
  }
}

Type *Rebuilder::type(code::TypeId T) {
  // What is known of a pointer may be a TypedPointerType, which no value can
  // have.
  if (In.Types[T].is(TypeClass::Pointer))
    return PointerType::get(Context, In.Types[T].Number & 0xFFFFFF);
  if (Type *Known = Types.lookup(T.Index))
    return Known;
  Type *New = addType(T);
  return Types[T.Index] = New;
}

void Rebuilder::narrowIndices(code::TypeId Source,
                              MutableArrayRef<Value *> Indices) {
  for (Value *&Index : Indices.drop_front(!Indices.empty())) {
    uint64_t Position = 0;
    if (In.Types[Source].is(TypeClass::Struct)) {
      Position = cast<ConstantInt>(Index)->getZExtValue();
      Index = ConstantInt::get(Type::getInt32Ty(Context), Position);
    }
    Source = In.Types.elements(Source)[Position];
  }
}

Constant *Rebuilder::addScalar(Type *T, code::Span<uint64_t> Words) {
  APInt Bits(T->getScalarSizeInBits(), ArrayRef(Words.begin(), Words.size()));
  if (T->isIntegerTy())
    return ConstantInt::get(Context, Bits);
  return ConstantFP::get(Context, APFloat(T->getFltSemantics(), Bits));
}

/// LLVM 22 has few kinds of expression, so the others must fold. Null if not.
Constant *Rebuilder::addExpression(const code::Constant &C,
                                   code::Span<code::Value> Given,
                                   ArrayRef<Constant *> Operands) {
  const DataLayout &DL = Out.getDataLayout();
  if (code::isCast(C.Operation)) {
    auto Kind = Instruction::CastOps(getOpcode(C.Operation));
    return CastInst::castIsValid(Kind, Operands[0], type(C.Type))
               ? ConstantFoldCastOperand(Kind, Operands[0], type(C.Type), DL)
               : nullptr;
  }
  if (code::isBinary(C.Operation))
    return ConstantFoldBinaryInstruction(getOpcode(C.Operation), Operands[0],
                                         Operands[1]);
  if (code::isCompare(C.Operation))
    return ConstantFoldCompareInstruction(CmpInst::Predicate(C.Test),
                                          Operands[0], Operands[1]);
  if (C.Operation == InstKind::Select)
    return ConstantFoldSelectInstruction(Operands[0], Operands[1], Operands[2]);
  if (C.Operation != InstKind::GetElementPtr)
    return nullptr;
  code::TypeId Source = In.Types.pointee(In.typeOf(Given[0]));
  SmallVector<Value *> Indices(Operands.drop_front());
  narrowIndices(Source, Indices);
  return ConstantExpr::getGetElementPtr(type(Source), Operands[0], Indices,
                                        C.Flags & code::InBounds
                                            ? GEPNoWrapFlags::inBounds()
                                            : GEPNoWrapFlags::none());
}

Constant *Rebuilder::addConstant(code::ConstantId Id) {
  const code::Constant &C = In.Constants[Id];
  Type *T = type(C.Type);
  if (C.Kind == ConstantKind::Undef)
    return UndefValue::get(T);
  if (C.Kind == ConstantKind::Zero)
    return Constant::getNullValue(T);
  if (C.Kind != ConstantKind::Expression &&
      (T->isIntegerTy() || T->isFloatingPointTy()))
    return addScalar(T, C.Kind == ConstantKind::Data ? In.Constants.data(Id)
                                                     : code::Span(&C.Bits, 1));
  SmallVector<Constant *> Parts;
  for (uint64_t Bits : In.Constants.data(Id))
    Parts.push_back(addScalar(T->getContainedType(0), {Bits}));
  for (code::Value Operand : In.Constants.operands(Id))
    if (!Parts.emplace_back(constant(Operand)))
      return nullptr;
  if (C.Kind != ConstantKind::Expression)
    return T->isStructTy()  ? ConstantStruct::get(cast<StructType>(T), Parts)
           : T->isArrayTy() ? ConstantArray::get(cast<ArrayType>(T), Parts)
                            : ConstantVector::get(Parts);
  if (Constant *Folded = addExpression(C, In.Constants.operands(Id), Parts))
    return Folded;
  cannotExpress(
      code::format("this constant '{0}'", code::getName(C.Operation)));
  return UndefValue::get(T);
}

Constant *Rebuilder::constant(code::Value V) {
  if (Value *Known = Constants.lookup(V.key()); Known || V.isGlobal())
    return cast_if_present<Constant>(Known);
  Constant *New = addConstant(V.as<code::ConstantId>());
  Constants[V.key()] = New;
  return New;
}

Constant *Rebuilder::symbol(code::Value V) {
  Constant *Own = constant(V);
  code::TypeId Pointee = In.Types.pointee(In.typeOf(V));
  if (!Own || !Pointee || !In.Types[Pointee].isAggregate())
    return Own;
  if (isa<UndefValue>(Own))
    return new GlobalVariable(Out, type(Pointee), /*isConstant=*/true,
                              GlobalValue::ExternalLinkage, nullptr, "symbol",
                              nullptr, GlobalValue::NotThreadLocal,
                              Own->getType()->getPointerAddressSpace());
  if (auto *Cast = dyn_cast<GlobalVariable>(Own); Cast && !V.isGlobal()) {
    if (!Declared)
      Declared.emplace(Out);
    if (Declared->ofSymbol(*Cast) != type(Pointee))
      declarePointees(*Cast, type(Pointee));
  }
  return Own;
}

Metadata *Rebuilder::metadata(code::MetadataId Root) {
  auto Operands = [&](code::MetadataId MD) {
    SmallVector<Metadata *> All;
    for (code::MetadataId Operand : In.Metadata.operands(MD))
      All.push_back(Operand ? Nodes[Operand] : nullptr);
    return All;
  };
  code::DepthFirst<code::MetadataId> Search;
  SmallDenseSet<uint32_t> Open;
  auto Enter = [&](code::MetadataId MD) {
    if (!MD || Nodes[MD] || In.Metadata[MD].isDebugNode())
      return false;
    if (code::Value Wrapped = In.Metadata.constant(MD)) {
      Constant *Own = symbol(Wrapped);
      Nodes[MD] = Own ? ConstantAsMetadata::get(Own) : nullptr;
    } else if (!In.Metadata[MD].isNode()) {
      Nodes[MD] = MDString::get(Context, In.Metadata.text(MD));
    } else if (Open.insert(MD.Index).second) {
      for (code::MetadataId Operand : In.Metadata.operands(MD))
        Search.follow(Operand);
      return true;
    } else {
      // A tuple in a cycle is made distinct, so that it can be filled later.
      Nodes[MD] = MDTuple::getDistinct(Context, Operands(MD));
    }
    return false;
  };
  Search.walk(Root, Enter, [&](code::MetadataId MD) {
    SmallVector<Metadata *> All = Operands(MD);
    if (auto *Early = cast_if_present<MDTuple>(Nodes[MD]))
      for (auto [I, Operand] : enumerate(All))
        Early->replaceOperandWith(I, Operand);
    else
      Nodes[MD] = In.Metadata[MD].IsDistinct
                      ? MDTuple::getDistinct(Context, All)
                      : MDTuple::get(Context, All);
  });
  return Root ? Nodes[Root] : nullptr;
}

void Rebuilder::addNamed(const code::NamedMetadata &Named) {
  NamedMDNode *Own = Out.getOrInsertNamedMetadata(Named.Name);
  for (code::MetadataId MD : Named.Nodes)
    if (auto *Node = dyn_cast_if_present<MDNode>(metadata(MD)))
      Own->addOperand(Node);
}

AttributeList Rebuilder::attributes(code::AttributeListId List,
                                    code::Span<code::TypeId> Signature) {
  using Kind = code::AttributeKind;
  SmallVector<std::pair<unsigned, AttributeSet>> Sets;
  for (code::AttributeGroupId Id :
       List ? In.AttributeLists[List] : code::Span<code::AttributeGroupId>()) {
    const auto &[Slot, Given] = In.AttributeGroups[Id];
    const bool IsOfFunction = Slot == code::AttributeGroup::OfFunction;
    if (!IsOfFunction && Slot >= Signature.size())
      continue;
    AttrBuilder Own(Context);
    MemoryEffects Memory = MemoryEffects::unknown();
    for (const code::Attribute &A : Given) {
      Attribute::AttrKind Same =
          A.Kind == Kind::String
              ? Attribute::None
              : Attribute::getAttrKindFromName(code::getName(A.Kind));
      if (A.Kind == Kind::String)
        Own.addAttribute(A.Key, A.Text);
      else if (IsOfFunction &&
               is_contained({Kind::ReadNone, Kind::ReadOnly, Kind::ArgMemOnly},
                            A.Kind))
        Memory &= A.Kind == Kind::ReadNone   ? MemoryEffects::none()
                  : A.Kind == Kind::ReadOnly ? MemoryEffects::readOnly()
                                             : MemoryEffects::argMemOnly();
      else if (A.Kind == Kind::NoCapture)
        Own.addCapturesAttr(CaptureInfo::none());
      else if (Same && Attribute::isEnumAttrKind(Same))
        Own.addAttribute(Same);
      else if (code::TypeId Pointee = IsOfFunction
                                          ? code::TypeId()
                                          : In.Types.pointee(Signature[Slot]);
               Pointee && Attribute::isTypeAttrKind(Same))
        Own.addTypeAttr(Same, type(Pointee));
      else if (A.Kind == Kind::Dereferenceable)
        Own.addDereferenceableAttr(A.Number);
    }
    if (Memory != MemoryEffects::unknown())
      Own.addMemoryAttr(Memory);
    if (Own.hasAttributes())
      Sets.emplace_back(Slot, AttributeSet::get(Context, Own));
  }
  return AttributeList::get(Context, Sets);
}

} // namespace dxilgen::bridge
