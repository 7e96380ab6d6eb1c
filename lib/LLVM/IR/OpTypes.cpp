// From an operation and its overloads to a function's name, type and
// attributes.

#include "IR/Interface/Types.h"
#include "dxilgen/Support/Diagnostic.h"
#include "dxilgen/Table/Facts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;

namespace dxilgen {

std::string describe(const Type *Ty) {
  if (auto *Pointer = dyn_cast<TypedPointerType>(Ty)) {
    unsigned Space = Pointer->getAddressSpace();
    return describe(Pointer->getElementType()) +
           (Space ? " addrspace(" + utostr(Space) + ")*" : "*");
  }
  std::string Text;
  raw_string_ostream OS(Text);
  Ty->print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  return Text;
}

static bool isNamedStruct(const Type *Ty) {
  auto *Struct = dyn_cast<StructType>(Ty);
  return Struct && Struct->hasName();
}

static std::optional<OverloadKind> getScalarKind(const Type *Ty) {
  if (Ty->isHalfTy())
    return OverloadKind::F16;
  if (Ty->isFloatTy())
    return OverloadKind::F32;
  if (Ty->isDoubleTy())
    return OverloadKind::F64;
  switch (Ty->isIntegerTy() ? Ty->getIntegerBitWidth() : 0) {
  case 1:
    return OverloadKind::I1;
  case 8:
    return OverloadKind::I8;
  case 16:
    return OverloadKind::I16;
  case 32:
    return OverloadKind::I32;
  case 64:
    return OverloadKind::I64;
  default:
    return std::nullopt;
  }
}

std::optional<OverloadKind> getOverloadKind(const Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
    std::optional<OverloadKind> Element =
        getScalarKind(Vector->getElementType());
    if (!Element || Vector->getNumElements() > MaxVectorLength)
      return std::nullopt;
    return getVectorKind(*Element);
  }
  if (auto *Pointer = dyn_cast<TypedPointerType>(Ty);
      Pointer && isNamedStruct(Pointer->getElementType()))
    return OverloadKind::UserStruct;
  return isNamedStruct(Ty) ? OverloadKind::Object : getScalarKind(Ty);
}

Type *getScalarType(LLVMContext &Context, OverloadKind Kind) {
  return Kind == OverloadKind::F16   ? Type::getHalfTy(Context)
         : Kind == OverloadKind::F32 ? Type::getFloatTy(Context)
         : Kind == OverloadKind::F64
             ? Type::getDoubleTy(Context)
             : Type::getIntNTy(Context, code::getWidth(Kind));
}

Type *parseOverloadName(LLVMContext &Context, StringRef Name) {
  code::Overload Found = code::Overload::parse(Name);
  Type *Scalar = Found.Kind
                     ? getScalarType(Context, getElementKind(*Found.Kind))
                     : nullptr;
  return Scalar && Found.Length ? FixedVectorType::get(Scalar, Found.Length)
                                : Scalar;
}

code::Overload toOverload(const Type *Ty) {
  code::Overload Found{Ty ? getOverloadKind(Ty) : std::nullopt};
  if (Found.Kind && isVector(*Found.Kind))
    Found.Length = cast<FixedVectorType>(Ty)->getNumElements();
  else if (Found.Kind && !isScalar(*Found.Kind))
    Found.Name =
        (Ty->isStructTy() ? Ty : Ty->getContainedType(0))->getStructName();
  return Found;
}

SmallVector<code::Overload, MaxOverloadDimensions>
toOverloads(ArrayRef<Type *> All) {
  return to_vector<MaxOverloadDimensions>(map_range(All, toOverload));
}

std::string getOverloadName(const Type *Ty) {
  return getOverloadKind(Ty) ? toOverload(Ty).spell() : describe(Ty);
}

std::string getOpFunctionName(const OpCodeProperty &Op,
                              ArrayRef<Type *> Overloads) {
  std::string Name = code::getOpFunctionName(Op, {});
  for (Type *Ty : Overloads)
    Name += '.' + getOverloadName(Ty);
  return Name;
}

static Expected<Type *> getStruct(LLVMContext &Context, const Twine &FullName,
                                  ArrayRef<Type *> Fields) {
  SmallString<48> Storage;
  StringRef Name = FullName.toStringRef(Storage);
  StructType *Found = StructType::getTypeByName(Context, Name);
  if (!Found)
    return StructType::create(Context, Fields, Name);
  if (!Found->isOpaque() && !Found->isPacked() && Found->elements() == Fields)
    return Found;
  std::string Has = Found->isOpaque()
                        ? "opaque"
                        : describe(StructType::get(Context, Found->elements(),
                                                   Found->isPacked()));
  return diagnose(DiagID::OpDeclaration,
                  "%" + Name + " is already defined as " + Has +
                      ", but must be " +
                      describe(StructType::get(Context, Fields)));
}

static Expected<Type *> deriveType(LLVMContext &Context, const TypeInfo &Info,
                                   Type *Source, bool Native16Bit) {
  switch (Info.Kind) {
  case TypeKind::ResRet:
  case TypeKind::CBufRet:
  case TypeKind::FourOf: {
    code::ResultStruct Struct =
        code::getResultStruct(Info.Kind, toOverload(Source), Native16Bit);
    SmallVector<Type *, 8> Fields(Struct.Count, Source);
    Fields.append(Struct.HasStatus, Type::getInt32Ty(Context));
    return getStruct(Context, Struct.Name, Fields);
  }
  case TypeKind::ElementOf:
    return Source->getScalarType();
  case TypeKind::SameShape:
    return Source->getWithNewType(getScalarType(Context, Info.Element->Scalar));
  default:
    return Source;
  }
}

Expected<Type *> resolveType(LLVMContext &Context, const TypeInfo &Info,
                             ArrayRef<Type *> Overloads, bool Native16Bit,
                             PointerStyle Pointers) {
  switch (Info.Kind) {
  case TypeKind::Void:
    return Type::getVoidTy(Context);
  case TypeKind::Scalar:
    return getScalarType(Context, Info.Scalar);
  case TypeKind::Struct: {
    SmallVector<Type *, 8> Fields;
    for (const TypeInfo *Field : Info.Fields)
      if (Error Failure = resolveType(Context, *Field, {}, Native16Bit,
                                      PointerStyle::Opaque)
                              .moveInto(Fields.emplace_back()))
        return Failure;
    return getStruct(Context, Info.Name, Fields);
  }
  case TypeKind::Pointer:
    if (Pointers == PointerStyle::Opaque)
      return PointerType::get(Context, Info.Number);
    [[fallthrough]];
  case TypeKind::Vector: {
    Expected<Type *> Element =
        resolveType(Context, *Info.Element, Overloads, Native16Bit, Pointers);
    if (!Element)
      return Element;
    if (Info.Kind == TypeKind::Pointer)
      return TypedPointerType::get(*Element, Info.Number);
    return FixedVectorType::get(*Element, Info.Number);
  }
  default:
    Type *Source = Overloads[Info.Dimension];
    if (auto *Pointer = dyn_cast<TypedPointerType>(Source);
        Pointer && Pointers == PointerStyle::Opaque)
      return PointerType::get(Context, Pointer->getAddressSpace());
    return deriveType(Context, Info, Source, Native16Bit);
  }
}

Expected<FunctionType *> getOpFunctionType(LLVMContext &Context,
                                           const OpCodeProperty &Op,
                                           ArrayRef<Type *> Overloads,
                                           bool Native16Bit,
                                           PointerStyle Pointers) {
  if (Error Failure = checkOverloads(Op, Overloads, std::nullopt))
    return Failure;
  SmallVector<Type *, 20> Types;
  for (size_t I = 0; I <= Op.Operands.size(); ++I) {
    Expected<Type *> Ty = resolveType(Context, Op.getParameterType(I),
                                      Overloads, Native16Bit, Pointers);
    if (!Ty)
      return locate(Ty.takeError(), {},
                    Twine(Op.getName()) + " cannot be declared: ");
    Types.push_back(*Ty);
  }
  Type *Result = std::exchange(Types[0], Type::getInt32Ty(Context));
  return FunctionType::get(Result, Types, /*isVarArg=*/false);
}

AttributeList getOpAttributes(LLVMContext &Context, const OpCodeProperty &Op) {
  AttrBuilder Attributes(Context);
  Attributes.addAttribute(Attribute::NoUnwind);
  if (Op.Memory == MemoryAccess::None)
    Attributes.addMemoryAttr(MemoryEffects::none());
  else if (Op.Memory == MemoryAccess::Read)
    Attributes.addMemoryAttr(MemoryEffects::readOnly());
  else if (Op.Memory == MemoryAccess::Arguments)
    Attributes.addMemoryAttr(MemoryEffects::argMemOnly());
  if (Op.has(OpFlag::NoDuplicate))
    Attributes.addAttribute(Attribute::NoDuplicate);
  if (Op.has(OpFlag::NoReturn))
    Attributes.addAttribute(Attribute::NoReturn);
  return AttributeList::get(Context, AttributeList::FunctionIndex, Attributes);
}

} // namespace dxilgen
