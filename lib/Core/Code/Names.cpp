// The words that LLVM's text has for the IR's enumerations.

#include "dxilgen/Core/Code/Module.h"

namespace dxilgen::code {

std::string_view getName(InstKind Kind) {
  static constexpr std::string_view Words[] = {
      "ret",           "br",
      "switch",        "unreachable",
      "add",           "sub",
      "mul",           "udiv",
      "sdiv",          "urem",
      "srem",          "shl",
      "lshr",          "ashr",
      "and",           "or",
      "xor",           "fadd",
      "fsub",          "fmul",
      "fdiv",          "frem",
      "trunc",         "zext",
      "sext",          "fptoui",
      "fptosi",        "uitofp",
      "sitofp",        "fptrunc",
      "fpext",         "ptrtoint",
      "inttoptr",      "bitcast",
      "addrspacecast", "icmp",
      "fcmp",          "select",
      "phi",           "call",
      "alloca",        "load",
      "store",         "getelementptr",
      "fence",         "cmpxchg",
      "atomicrmw",     "extractelement",
      "insertelement", "shufflevector",
      "extractvalue",  "insertvalue"};
  static_assert(std::size(Words) == size_t(InstKind::InsertValue) + 1);
  return Words[size_t(Kind)];
}

std::string_view getName(Predicate Test) {
  static constexpr std::string_view OfFloats[] = {
      "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
      "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};
  static constexpr std::string_view OfIntegers[] = {
      "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"};
  return Test < Predicate::EQ
             ? OfFloats[size_t(Test)]
             : OfIntegers[size_t(Test) - size_t(Predicate::EQ)];
}

std::string_view getName(AtomicOp Op) {
  static constexpr std::string_view Words[] = {"xchg", "add",  "sub", "and",
                                               "nand", "or",   "xor", "max",
                                               "min",  "umax", "umin"};
  return Words[size_t(Op)];
}

std::string_view getName(Ordering Order) {
  static constexpr std::string_view Words[] = {
      "", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"};
  return Words[size_t(Order)];
}

std::string_view getName(Linkage Link) {
  switch (Link) {
  case Linkage::External:
    return "external";
  case Linkage::Appending:
    return "appending";
  case Linkage::Internal:
    return "internal";
  case Linkage::ExternalWeak:
    return "extern_weak";
  case Linkage::Common:
    return "common";
  case Linkage::Private:
    return "private";
  case Linkage::AvailableExternally:
    return "available_externally";
  case Linkage::WeakAny:
    return "weak";
  case Linkage::WeakODR:
    return "weak_odr";
  case Linkage::LinkOnceAny:
    return "linkonce";
  case Linkage::LinkOnceODR:
    return "linkonce_odr";
  }
  return {};
}

} // namespace dxilgen::code
