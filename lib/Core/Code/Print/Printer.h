// What the files that print a module share.

#ifndef DXILGEN_LIB_CODE_PRINT_PRINTER_H
#define DXILGEN_LIB_CODE_PRINT_PRINTER_H

#include "Numbering.h"
#include "Text.h"
#include "dxilgen/Core/Support/Result.h"
#include <map>

namespace dxilgen::code {

class TypePrinter {
public:
  TypePrinter(const TypeTable &Types, size_t Limit)
      : Out(Limit), Types(Types) {}

  void printType(TypeId T);
  void printMembers(TypeId Struct);

  Text Out;
  /// The numbers of the structs that have no name, by index.
  std::unordered_map<uint32_t, uint32_t> StructNumbers;

private:
  const TypeTable &Types;
};

class Printer : TypePrinter {
public:
  Printer(const Module &M, size_t Limit);

  Result<std::string> run();
  /// It is quickest if calls for one function come together.
  std::string printAlone(FunctionId In, InstId Id);

private:
  // Globals.cpp
  void printStructs();
  void printComdats();
  void printVariable(VariableId Id);
  void printFunction(FunctionId Id);
  void printParameters();
  void printLinkage(const Global &G, bool ShowsExternal);
  void printPlacement(const Global &G, std::string_view Before);

  // Attributes.cpp
  const std::string &spell(const AttributeGroup &Group);
  /// Each puts a space before what it prints, if anything.
  void printAttributes(AttributeListId List, uint32_t Slot);
  void printAttributeNumber(AttributeListId List);
  void printCallingConvention(uint8_t Convention);
  uint32_t numberAttributes(const AttributeGroup &Group);

  // Values.cpp
  void printValue(Value V);
  void printTyped(Value V);
  void printTyped(Span<Value> All);
  void printConstant(ConstantId Id);
  void printElements(ConstantId Id);
  void printExpression(ConstantId Id);
  void printFlags(uint16_t Flags);
  TypeId typeOf(Value V) const { return F ? M.typeOf(*F, V) : M.typeOf(V); }

  // Instructions.cpp
  void numberLocals();
  void printBody();
  void printInstruction(InstId Id);
  void printOperands(const Instruction &I, Span<Value> Operands);
  void printCall(const Instruction &I, Span<Value> Operands);
  void printComments(InstId Id);

  // Metadata.cpp
  void printMetadata(MetadataId MD);
  void printAttachments(Span<Attachment> All, std::string_view Before);
  void printAllMetadata();
  void printDebugNode(MetadataId Node);
  void printField(const DebugField &Field, uint64_t Number);
  void printDebugExpression(Span<uint64_t> Numbers);

  const Module &M;
  std::vector<TypeId> Structs;
  NodeNumbers Nodes;
  /// The numbers of the values that have no name, by key.
  std::unordered_map<uint32_t, uint32_t> GlobalNumbers, LocalNumbers;
  std::unordered_map<const AttributeGroup *, std::string> Spellings;
  /// Those of functions and calls are listed at the end, and equal ones once.
  std::unordered_map<const AttributeGroup *, uint32_t> GroupNumbers;
  std::map<std::string_view, uint32_t> SpellingNumbers;
  /// The function that is being printed.
  const Function *F = nullptr;
};

} // namespace dxilgen::code

#endif
