// Emits what the builders need: typed functions for C++, C and Rust, call
// views, the map of intrinsics, and an extension's header.

#include "Emitters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace dxilgen::tblgen {

namespace {

/// Where a create function finds one dimension's type.
struct OverloadSource {
  /// An operand that has exactly this type.
  const Operand *Direct = nullptr;
  /// Only the caller can say.
  bool IsParameter = false;
};

} // namespace

static OverloadSource findSource(const Operation &Op, unsigned Dimension) {
  const Choices &Kinds = Op.Overloads[Dimension];
  bool IsPointer = Kinds.has(unsigned(OverloadKind::UserStruct));
  bool IsKnown = has_single_bit(Kinds.Mask) &&
                 isScalar(OverloadKind(countr_zero(Kinds.Mask)));
  for (const Operand &O : Op.Operands) {
    const Type *Part = O.Ty->getOverloadedPart();
    if (!Part || Part->Dimension != Dimension)
      continue;
    if (O.Ty->Kind == TypeKind::Overload && !IsPointer)
      return {&O, false};
    IsKnown |=
        Part->Kind != TypeKind::ElementOf && Part->Kind != TypeKind::SameShape;
  }
  return {nullptr, !IsKnown};
}

/// An operand's parameter. Operand names never end up as keywords or macros,
/// nor as the other parameters, which start with a small letter.
static std::string getParameterName(const Operand &O) {
  return capitalize(O.Name) + "_";
}

/// Emits a member of DXILOpBuilder, or a free function that takes one.
static void emitCreate(const Operation &Op, bool IsMember, raw_ostream &OS) {
  std::vector<std::string> Parameters, Overloads, Args;
  if (!IsMember)
    Parameters.push_back("::dxilgen::DXILOpBuilder &builder");
  for (unsigned I = 0; I != Op.Overloads.size(); ++I) {
    OverloadSource Source = findSource(Op, I);
    if (Source.IsParameter) {
      Overloads.push_back("overload" + utostr(I));
      Parameters.push_back("llvm::Type *" + Overloads.back());
    } else if (Source.Direct && IsMember) {
      Overloads.push_back("typeOf(" + getParameterName(*Source.Direct) + ")");
    } else {
      Overloads.push_back("nullptr");
    }
  }
  for (const Operand &O : Op.Operands) {
    Args.push_back(getParameterName(O));
    Parameters.push_back("llvm::Value *" + Args.back());
  }
  if (!Op.Summary.empty())
    OS << "/// " << toComment(Op.Summary) << '\n';
  OS << (IsMember ? "" : "inline ") << "llvm::Expected<llvm::CallInst *> create"
     << Op.Name << '(' << join(Parameters, ", ") << ") {\n  return "
     << (IsMember ? "createDXILOpCall(OpCode::" + Op.Name
                  : "builder.createDXILOpCall(*getOpCodeProperty(OpCode::" +
                        Op.Name + ")")
     << ", llvm::ArrayRef<llvm::Type *>{" << join(Overloads, ", ") << "}, {"
     << join(Args, ", ") << "});\n}\n\n";
}

namespace {

/// What a typed function of the core's builder takes and passes on.
struct TypedCall {
  /// \p Inferred stands for an overload that the operands settle.
  TypedCall(const Operation &Op, StringRef Inferred) {
    for (unsigned I = 0; I != Op.Overloads.size(); ++I) {
      bool IsParameter = findSource(Op, I).IsParameter;
      Overloads.push_back(IsParameter ? "overload" + utostr(I)
                                      : Inferred.str());
      if (IsParameter)
        Types.push_back(Overloads.back());
    }
    if (Types.empty())
      Overloads.clear();
    for (const Operand &O : Op.Operands)
      Values.push_back(getParameterName(O));
  }

  /// The formats get each parameter's name.
  std::string declare(const char *OfType, const char *OfValue) const {
    std::string All;
    for (const std::string &Name : Types)
      All += formatv(OfType, Name);
    for (const std::string &Name : Values)
      All += formatv(OfValue, Name);
    return All;
  }

  std::vector<std::string> Types, Values, Overloads;
};

} // namespace

static void emitCoreCreate(const Operation &Op, raw_ostream &OS) {
  TypedCall Call(Op, "Type()");
  if (!Op.Summary.empty())
    OS << "/// " << toComment(Op.Summary) << '\n';
  OS << "Value create" << Op.Name << '('
     << StringRef(Call.declare(", Type {0}", ", Value {0}")).substr(2)
     << ") {\n  return call(OpCode::" << Op.Name << ", {"
     << join(Call.Values, ", ") << "}, {" << join(Call.Overloads, ", ")
     << "});\n}\n\n";
}

void emitCBuilder(const Model &M, raw_ostream &OS) {
  OS << "/* " << getBanner(M) << R"( */

/* A typed function for each operation, over dxilgen_build_op. It takes a type
   for each dimension that the operands do not settle, and then the operands. */

#ifndef DXIL_BUILDER_H
#define DXIL_BUILDER_H

#include "dxilgen/core.h"
)";
  for (const Operation &Op : M.Operations) {
    TypedCall Call(Op, "{0}");
    OS << "\n/* " << toComment(Op.Summary)
       << " */\nstatic inline dxilgen_value_id dxilgen_op_" << Op.Name
       << "(dxilgen_builder *builder"
       << Call.declare(", dxilgen_type_id {0}", ", dxilgen_value_id {0}")
       << ") {\n";
    std::string Arguments;
    for (auto [Type, Name, Items] :
         {std::tuple("value", "operands", &Call.Values),
          {"type", "overloads", &Call.Overloads}}) {
      if (!Items->empty())
        OS << "  const dxilgen_" << Type << "_id " << Name << "[] = {"
           << join(*Items, ", ") << "};\n";
      Arguments +=
          formatv(", {0}, {1}", Items->empty() ? "NULL" : Name, Items->size());
    }
    OS << "  return dxilgen_build_op(builder, " << Op.OpCode << 'u' << Arguments
       << ");\n}\n";
  }
  OS << "\n#endif\n";
}

void emitRustBuilder(const Model &M, raw_ostream &OS) {
  OS << "// " << getBanner(M) << R"(

/// A typed method for each operation. It takes a type for each dimension that the operands do not settle, and then the
/// operands.
#[allow(non_snake_case, clippy::too_many_arguments)]
impl Builder {
)";
  for (const Operation &Op : M.Operations) {
    TypedCall Call(Op, "TypeId::NONE");
    OS << "    /// " << toComment(Op.Summary) << "\n    pub fn op_" << Op.Name
       << "(&self" << Call.declare(", {0}: TypeId", ", {0}: ValueId")
       << ") -> ValueId {\n        self.op(OpCode::" << Op.Name << ", &["
       << join(Call.Values, ", ") << "], &[" << join(Call.Overloads, ", ")
       << "])\n    }\n";
  }
  OS << "}\n";
}

static void emitView(const Operation &Op, StringRef Base, raw_ostream &OS) {
  OS << "struct " << Op.Name << "Op : " << Base << '<' << Op.Name << "Op, "
     << spellOpCode(Op.OpCode) << ", " << Op.Operands.size() << "> {\n"
     << "  using OpView::OpView;\n";
  for (auto [I, O] : enumerate(Op.Operands))
    OS << "  auto get" << capitalize(O.Name) << "() const { return operand("
       << I << "); }\n";
  OS << "};\n\n";
}

void emitBuilder(const Model &M, raw_ostream &OS) {
  OS << "// " << getBanner(M)
     << "\n\n#ifdef DXIL_OP_CREATE_FUNCTIONS\n#undef "
        "DXIL_OP_CREATE_FUNCTIONS\n\n";
  for (const Operation &Op : M.Operations)
    emitCreate(Op, /*IsMember=*/true, OS);
  OS << "#endif\n\n#ifdef DXIL_OP_CORE_FUNCTIONS\n#undef "
        "DXIL_OP_CORE_FUNCTIONS\n\n";
  for (const Operation &Op : M.Operations)
    emitCoreCreate(Op, OS);
  OS << R"(#endif

#ifdef DXIL_OP_VIEWS
#undef DXIL_OP_VIEWS

// The views are of LLVM's calls, unless this names another IR's class.
#ifndef DXIL_OP_VIEW_BASE
#define DXIL_OP_VIEW_BASE ::dxilgen::OpView
#endif

)";
  for (const Operation &Op : M.Operations)
    emitView(Op, "DXIL_OP_VIEW_BASE", OS);
  OS << "#undef DXIL_OP_VIEW_BASE\n#endif\n";
}

void emitIntrinsicMap(const Model &M, raw_ostream &OS) {
  OS << "// " << getBanner(M) << R"(
//
// Define these before including this file, which undefines them:
//   DXIL_INTRINSIC_MAPPING(Intrinsic, NumArgs, Op, Operands)
//   DXIL_ARG(Index)          an operand that is the intrinsic's argument
//   DXIL_IMM(Bits, Value)    an operand that is a constant
// DXIL_NEWER_INTRINSIC_MAPPING, which by default is the same as the first, is
// for the intrinsics that LLVM 22 lacks.

#ifndef DXIL_NEWER_INTRINSIC_MAPPING
#define DXIL_NEWER_INTRINSIC_MAPPING DXIL_INTRINSIC_MAPPING
#endif

)";
  for (const Mapping &Map : M.Mappings) {
    OS << (Map.IsNewer ? "DXIL_NEWER" : "DXIL") << "_INTRINSIC_MAPPING("
       << Map.Intrinsic << ", " << Map.NumArgs << ", " << Map.Op->Name << ", ";
    ListSeparator Space(" ");
    for (auto [Bits, Value] : Map.Operands)
      OS << Space << (Bits ? "DXIL_IMM(" + Twine(Bits) + ", " : "DXIL_ARG(")
         << Value << ')';
    OS << ")\n";
  }
  OS << "\n#undef DXIL_INTRINSIC_MAPPING\n#undef DXIL_NEWER_INTRINSIC_MAPPING\n"
        "#undef DXIL_ARG\n#undef DXIL_IMM\n";
}

void emitExtension(const Model &M, OperationList Ops, StringRef Namespace,
                   raw_ostream &OS) {
  OS << "// " << getBanner(M)
     << "\n\n#pragma once\n\n#include "
        "\"dxilgen/IR/DXILOpBuilder.h\"\n\nnamespace "
     << Namespace << " {\n\n";
  emitOpCodeEnum(Ops, OS);
  OS << "namespace enums {\n\n";
  for (const Enum &E : M.Enums)
    if (!E.InSpec)
      emitOperandEnum(E, OS);
  OS << R"(} // namespace enums

// Rows leave out the fields that are zero.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
namespace detail {
using namespace ::dxilgen;

)";
  emitPropertyTable(M, Ops, OS);
  OS << R"(} // namespace detail
#pragma GCC diagnostic pop

constexpr ::dxilgen::Rows<::dxilgen::OpCodeProperty> getOperations() {
  return detail::Operations;
}

/// Null if the extension has no operation with this opcode.
constexpr const ::dxilgen::OpCodeProperty *getOpCodeProperty(OpCode Op) {
  return detail::findProperty(uint32_t(Op));
}

)";
  for (const Operation *Op : Ops) {
    emitCreate(*Op, /*IsMember=*/false, OS);
    emitView(*Op, "::dxilgen::OpView", OS);
  }
  OS << "} // namespace " << Namespace << '\n';
}

} // namespace dxilgen::tblgen
