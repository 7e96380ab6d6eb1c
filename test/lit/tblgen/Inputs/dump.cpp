// Prints what the C++ tables answer. dump.c, dump.rs and dump.py print the
// same.

#include "dxilgen/Table/Operations.h"
#include <cinttypes>
#include <cstdio>

using namespace dxilgen;

static void printType(const TypeInfo &Ty) {
  printf(" %s/%u/%u/%u", Ty.Name, unsigned(Ty.Kind), Ty.Dimension, Ty.Number);
  if (Ty.Element)
    printType(*Ty.Element);
  for (const TypeInfo *Field : Ty.Fields)
    printType(*Field);
}

static void printOperation(const OpCodeProperty &Op) {
  printf("%u %s %s %d\n%s\n%s\n", unsigned(Op.Code), getOpCodeName(Op.Code),
         getOpCodeClassName(Op.Code), findOpCode(Op.getName()) == Op.Code,
         Op.Category, Op.Summary);
  printf("%u %u %u", unsigned(Op.Memory), Op.Flags, Op.TranslatedSince.Minor);
  printType(Op.getResultType());
  for (size_t I = 0; I != Op.Operands.size(); ++I) {
    const OperandInfo &Info = Op.Operands[I];
    printf("\n%s %d %d", Info.Name, Info.IsConstant, Info.IsEnumClosed);
    printType(Op.getOperandType(I));
    if (Info.HasRange)
      printf(" %" PRId64 "..%" PRId64, Info.Min, Info.Max);
    if (Info.Enum) {
      printf(" %s %d", Info.Enum->Name, Info.Enum->IsFlags);
      for (const EnumCase &Case : Info.Enum->Cases)
        printf(" %s=%u", Case.Name, Case.Value);
    }
  }
  for (uint8_t Minor = 0; Minor != 12; ++Minor) {
    printf("\n");
    for (unsigned Stage = 0; Stage != NumShaderStages; ++Stage)
      printf("%d", Op.isAvailable({6, Minor}, ShaderStage(Stage)));
    for (unsigned Dimension = 0; Dimension != Op.NumOverloads; ++Dimension)
      for (unsigned Kind = 0; Kind != NumOverloadKinds; ++Kind)
        printf(
            "%d",
            Op.getModels(Dimension, OverloadKind(Kind)).contains({6, Minor}));
  }
  printf("\n");
}

int main() {
  for (uint32_t First : {0u, 0x10000u, 0x20000u, 0x80000000u, 0xFFFFFC00u})
    for (uint32_t I = 0; I != 1024; ++I) {
      if (isReservedOpCode(OpCode(First + I)))
        printf("%u reserved\n", First + I);
      if (const OpCodeProperty *Op = getOpCodeProperty(OpCode(First + I)))
        printOperation(*Op);
    }
}
