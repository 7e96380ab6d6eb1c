// Recognises calls to DXIL's operations, and names their operands:
//
//   if (auto Load = CBufferLoadLegacyOp::match(M, F.Code, I))
//     use(Load->getRegIndex());

#ifndef DXILGEN_CODE_OPVIEWS_H
#define DXILGEN_CODE_OPVIEWS_H

#include "dxilgen/Core/Calls/OperationSet.h"
#include "dxilgen/Core/Code/Module.h"

namespace dxilgen::code {

/// Whether its name starts with "dx.op.".
bool isOpFunction(const Function &F);

/// Whether it is an intrinsic that says where a debugger's variable is.
bool isDebugMarker(const Function &F);
/// Whether it is that, or one that marks a lifetime.
bool isMarker(const Function &F);

/// Nothing unless \p I is a direct call.
inline FunctionId findCallee(const Body &Code, InstId I) {
  return Code[I].Kind == InstKind::Call
             ? Code.operands(I).back().as<FunctionId>()
             : FunctionId();
}

inline bool isDebugMarker(const Module &M, const Body &Code, InstId I) {
  FunctionId Callee = findCallee(Code, I);
  return Callee && Code[I].Type == TypeTable::Void &&
         isDebugMarker(M.Functions[Callee]);
}

/// The first argument, if \p I calls a dx.op function and that is an i32
/// constant. It may be an opcode that no operation has.
std::optional<OpCode> getOpCode(const Module &M, const Body &Code, InstId I);

/// What the views of all operations share. It lasts as long as its body stays
/// in one place.
class OpCall {
public:
  InstId call() const { return Call; }
  /// Operand 0 follows the opcode.
  Value operand(unsigned I) const { return Code->operands(Call)[I + 1]; }

protected:
  OpCall(const Body &Code, InstId Call) : Code(&Code), Call(Call) {}

  static bool hasOperands(const Body &Code, InstId Call, size_t Count) {
    // With the opcode and the callee.
    return Code.operands(Call).size() == Count + 2;
  }

private:
  const Body *Code;
  InstId Call;
};

template <typename View, uint32_t Number, unsigned NumOperands>
class OpView : public OpCall {
public:
  static constexpr OpCode Opcode = OpCode(Number);

  /// A view if \p I calls this operation with the right number of operands.
  /// \p I may be nothing.
  static std::optional<View> match(const Module &M, const Body &Code,
                                   InstId I) {
    if (!I || !hasOperands(Code, I, NumOperands) ||
        getOpCode(M, Code, I) != Opcode)
      return std::nullopt;
    return View(Code, I);
  }

protected:
  OpView(const Body &Code, InstId Call) : OpCall(Code, Call) {}
};

/// A call to any operation, for code that goes by the operands' traits and not
/// by their names.
class OperationView : public OpCall {
public:
  static std::optional<OperationView> match(const Module &M, const Body &Code,
                                            InstId I,
                                            const OperationSet &Known = {});

  const OpCodeProperty &property() const { return *Op; }
  /// The first operand with this role or access; nothing if there is none.
  Value findOperand(OperandRole Role) const;
  Value findOperand(ResourceAccess Access) const;

private:
  OperationView(const Body &Code, InstId Call, const OpCodeProperty &Op)
      : OpCall(Code, Call), Op(&Op) {}

  const OpCodeProperty *Op;
};

#define DXIL_OP_VIEWS
#define DXIL_OP_VIEW_BASE ::dxilgen::code::OpView
#include "dxilgen/Generated/DXILOpBuilder.inc"

} // namespace dxilgen::code

#endif
