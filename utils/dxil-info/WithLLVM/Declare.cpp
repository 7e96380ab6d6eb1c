// dxil-info declare: the function that the builder makes for an operation.

#include "Errors.h"
#include "LLVMHalf.h"
#include "dxilgen/IR/DXILOpBuilder.h"
#include "dxilgen/IR/OpTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;
using namespace dxilgen;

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

static Error printDeclaration(raw_ostream &OS, const Query &Q,
                              ArrayRef<std::string> OverloadTexts,
                              bool Native16Bit) {
  const OpCodeProperty *Op = Q.Op;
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
                        ShaderTarget{Q.Model.value_or(Widest.Model),
                                     Q.Stage.value_or(Widest.Stage),
                                     Native16Bit},
                        Q.Operations);
  Expected<Function *> F = Builder.getOrInsertDeclaration(Op->Code, Overloads);
  if (!F)
    return F.takeError();
  // The function has opaque pointers, and LLVM 3.7 wants pointees.
  Expected<FunctionType *> Typed = getOpFunctionType(
      Context, *Op, Overloads, Native16Bit, PointerStyle::Typed);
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
  OS << ") " << spellAttributes(*Op) << '\n';
  return Error::success();
}

bool with_llvm::declare(const Arguments &Given) {
  Query Q;
  std::string Text;
  raw_string_ostream OS(Text);
  if (!Q.read(Given) ||
      report(printDeclaration(OS, Q, ArrayRef(Given.Operands).drop_front(),
                              !Given.has(MinPrecision))))
    return false;
  print(Text);
  return true;
}
