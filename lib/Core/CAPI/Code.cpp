// A module's code, as structs for C.

#include "Operations.h"
#include "dxilgen/Core/Code/OpViews.h"

using namespace dxilgen;
using namespace dxilgen::code;

static_assert(DXILGEN_TYPE_FUNCTION == int(TypeClass::Function));
static_assert(DXILGEN_VALUE_EXPRESSION - DXILGEN_VALUE_UNDEF ==
              int(ConstantKind::Expression));

namespace {

/// Every struct gets its address first, since operands can come later.
class CodeMirror {
public:
  CodeMirror(Arena &Memory, const Module &M)
      : Memory(Memory), M(M),
        Types(Memory.allocate<dxilgen_type>(M.Types.size())) {
    reserve(Entity::Variable, M.Variables.size());
    reserve(Entity::Function, M.Functions.size());
    reserve(Entity::Constant, M.Constants.size());
  }

  const dxilgen_module *mirror() {
    for (TypeId T : IdRange<TypeId>{0, M.Types.size()})
      addType(T);
    for (ConstantId C : IdRange<ConstantId>{0, M.Constants.size()})
      addConstant(C);
    std::vector<Value> Functions, Variables;
    for (VariableId Id : M.Variables.ids()) {
      const Variable &Own = M.Variables[Id];
      define(Id, DXILGEN_VALUE_VARIABLE, Own.Type, Own.Name,
             {&Own.Initializer, bool(Own.Initializer)});
      Variables.emplace_back(Id);
    }
    for (FunctionId Id : M.Functions.ids()) {
      addFunction(Id);
      Functions.emplace_back(Id);
    }
    auto *Whole = Memory.allocate<dxilgen_module>();
    list(Whole->functions, Whole->num_functions, Functions);
    list(Whole->variables, Whole->num_variables, Variables);
    return Whole;
  }

private:
  void reserve(Entity Kind, size_t Count) {
    Values[size_t(Kind)] = Memory.allocate<dxilgen_value>(Count);
  }

  dxilgen_value *get(Value V) {
    if (dxilgen_value *First = Values[size_t(V.kind())])
      return First + V.index();
    bool IsMember = V.is<MemberId>();
    dxilgen_value *&Known = Others[V.key()];
    if (!Known) {
      Known = Memory.keep(
          create(IsMember ? DXILGEN_VALUE_MEMBER : DXILGEN_VALUE_METADATA, {},
                 "", {}));
      Known->number = IsMember ? V.index() : 0;
    }
    return Known;
  }

  void list(const dxilgen_value *const *&First, size_t &Count,
            Span<Value> Items) {
    Memory.fill(First, Count, Items, [&](Value V) { return get(V); });
  }

  dxilgen_value create(uint32_t Kind, TypeId T, std::string_view Name,
                       Span<Value> Operands) {
    dxilgen_value New{Kind, T ? Types + T.Index : nullptr, Memory.text(Name),
                      "", ""};
    list(New.operands, New.num_operands, Operands);
    return New;
  }

  dxilgen_value &define(Value V, uint32_t Kind, TypeId T, std::string_view Name,
                        Span<Value> Operands = {}) {
    return *get(V) = create(Kind, T, Name, Operands);
  }

  void addType(TypeId T) {
    dxilgen_type &Own = Types[T.Index];
    Own = {uint32_t(M.Types[T].Class), M.Types[T].Number,
           Memory.text(M.Types.name(T))};
    Memory.fill(Own.elements, Own.num_elements, M.Types.elements(T),
                [&](TypeId Part) { return Types + Part.Index; });
  }

  /// LLVM's words are literals, and so end in a null character.
  static void setInstruction(dxilgen_value &Own, InstKind Kind,
                             Predicate Test) {
    Own.instruction = getName(Kind).data();
    if (isCompare(Kind))
      Own.variant = getName(Test).data();
  }

  void addConstant(ConstantId Id) {
    const Constant &C = M.Constants[Id];
    dxilgen_value &Own = define(Id, DXILGEN_VALUE_UNDEF + uint32_t(C.Kind),
                                C.Type, "", M.Constants.operands(Id));
    Memory.copy(Own.data, Own.num_data, M.Constants.data(Id));
    if (C.Kind == ConstantKind::Scalar)
      Own.number = C.Bits;
    if (C.Kind == ConstantKind::Expression)
      setInstruction(Own, C.Operation, C.Test);
  }

  void addInstruction(const Body &Code, InstId Id) {
    const Instruction &I = Code[Id];
    dxilgen_value &Own = define(Id, DXILGEN_VALUE_INSTRUCTION, I.Type,
                                Code.name(Id), Code.operands(Id));
    setInstruction(Own, I.Kind, isCompare(I.Kind) ? I.Test : Predicate());
    if (I.Kind == InstKind::AtomicRMW)
      Own.variant = getName(I.Update).data();
    if (auto Call = OperationView::match(M, Code, Id)) {
      const dxilgen_operation *&Known = Operations[Call->property().Code];
      if (!Known)
        Known = capi::describeOperation(Memory, Call->property());
      Own.operation = Known;
    }
  }

  void addFunction(FunctionId Id) {
    const Function &F = M.Functions[Id];
    // Declarations can share a type with any number of parameters.
    Span<TypeId> Parameters =
        F.Code.empty() ? Span<TypeId>() : M.signatureOf(F).dropFront();
    reserve(Entity::Argument, Parameters.size());
    reserve(Entity::Block, F.Code.countBlockIds());
    reserve(Entity::Instruction, F.Code.countInstIds());
    std::vector<Value> Arguments, Blocks, Instructions;
    for (ArgumentId A : IdRange<ArgumentId>{0, uint32_t(Parameters.size())}) {
      define(A, DXILGEN_VALUE_ARGUMENT, Parameters[A.Index], F.Code.name(A))
          .number = A.Index;
      Arguments.emplace_back(A);
    }
    for (BlockId B : F.Code.blocks()) {
      Instructions.clear();
      for (InstId I : F.Code.instructions(B)) {
        addInstruction(F.Code, I);
        Instructions.emplace_back(I);
      }
      dxilgen_value &Own = define(B, DXILGEN_VALUE_BLOCK, {}, F.Code.name(B));
      list(Own.body, Own.num_body, Instructions);
      Blocks.emplace_back(B);
    }
    dxilgen_value &Own =
        define(Id, DXILGEN_VALUE_FUNCTION, F.Type, F.Name, Arguments);
    list(Own.body, Own.num_body, Blocks);
  }

  Arena &Memory;
  const Module &M;
  dxilgen_type *Types;
  /// By kind. Those of arguments, blocks and instructions are the current
  /// function's.
  dxilgen_value *Values[size_t(Entity::Placeholder) + 1] = {};
  std::map<uint32_t, dxilgen_value *> Others;
  std::map<OpCode, const dxilgen_operation *> Operations;
};

} // namespace

// NOLINTBEGIN(readability-identifier-naming)

dxilgen_result *dxilgen_read_code(const void *input, size_t size,
                                  uint32_t flags) {
  return capi::run(
      input, size, flags, 0, [](dxilgen_result &Out, std::string_view Bytes) {
        Result<OpenShader> Whole = capi::openInput(Bytes);
        if (Out.fail(Whole ? Whole->checkHasCode() : Whole.takeFault()))
          return;
        Out.warn(Whole->Warnings);
        Out.Code = CodeMirror(Out.Memory, Whole->Code).mirror();
      });
}

// NOLINTEND(readability-identifier-naming)
