// The families of rules, and what one walk over the code gathers for them.

#ifndef DXILGEN_LIB_CORE_VERIFY_VERIFIER_H
#define DXILGEN_LIB_CORE_VERIFY_VERIFIER_H

#include "Report.h"
#include "dxilgen/Core/Analysis/Handles.h"
#include "dxilgen/Core/Code/OpTypes.h"
#include "dxilgen/Core/Code/Printer.h"
#include "dxilgen/Core/Module/Sizes.h"

namespace dxilgen::code::verify {

using Operation = OperationView;

/// What the calls of one function with one opcode have in common.
struct CallKind {
  /// Null if the calls are too wrong to look into.
  const OpCodeProperty *Op = nullptr;
  /// One for each operand; null for none.
  std::vector<const spec::OperandDemand *> Demands;
  const spec::AccessDemand *Access = nullptr;
  /// The numbers of the operands of each sort. Values have the overload's type.
  std::vector<unsigned> Handles, Coordinates, Offsets, Values;
  bool UsesSignature = false, UsesDerivatives = false, RequiresGroup = false;
  /// What a pointer overload points to.
  TypeId Pointee;
  FunctionId LastCaller;
};

/// A call of an operation, anywhere in the module.
struct KnownCall : InstRef {
  const CallKind *Kind = nullptr;
};

struct FunctionFacts {
  /// The entry points whose function, or patch constant function, this is.
  std::vector<const EntryPoint *> Entries;
  bool IsPatchFunction = false;
  /// The first call of each kind.
  std::vector<KnownCall> Operations;
  /// The calls whose rules are about their order.
  std::vector<KnownCall> Ordered;
  /// A call that needs each of these, here or in a callee.
  KnownCall Derivative, GroupOperation, GroupBarrier, NodeBarrier,
      ReorderBarrier;
  /// A bit for each column that is stored, by signature and element.
  std::map<std::pair<spec::SignatureKind, uint32_t>, uint32_t> Written;
};

class Verifier : public Report {
public:
  Verifier(const ShaderView &S, VerifyOptions Options);

  /// Whether it is a library that only a linker takes.
  bool isOffline() const {
    return Info.Target.Model.Minor == spec::kOfflineMinor;
  }
  /// The model whose operations the code may have.
  ShaderModel model() const {
    return isOffline() ? spec::LastShaderModel : Info.Target.Model;
  }
  bool hasVectors() const { return Info.isLibrary() || Info.hasModel(9); }

  // Of the function that is being walked.
  const Body &code() const { return M.Functions[Current].Code; }
  FunctionFacts &facts() { return Functions[Current]; }
  /// Void for an operand that is no value, such as a block.
  TypeId typeOf(Value V) const {
    TypeId T = M.typeOf(M.Functions[Current], V);
    return T ? T : TypeTable::Void;
  }
  bool is(Value V, InstKind Kind) const {
    return V.is<InstId>() && code()[V.as<InstId>()].Kind == Kind;
  }
  template <typename View> std::optional<View> match(Value V) const {
    return View::match(M, code(), V.as<InstId>());
  }

  bool isUndefined(Value V) const { return M.is(V, ConstantKind::Undef); }
  std::optional<uint32_t> getNumber(Value V) const { return M.findWord(V); }
  std::string describe(TypeId T) const { return code::describe(Types, T); }

  const ShaderView &S;
  const ModuleInfo &Info;
  /// The module's, and those that its operations should have.
  TypeTable Types;
  OpTypes Typing;
  TypeSizes Sizes;
  HandleTracer Handles;

  Pool<FunctionId, FunctionFacts> Functions;
  /// By callee and opcode.
  std::unordered_map<uint64_t, CallKind> Kinds;
  /// Whether the counter of each handle goes up, by function and handle.
  std::map<std::pair<FunctionId, uint32_t>, bool> Counters;
  std::map<TypeId, const MatrixAnnotation *> Matrices;
  std::vector<bool> CheckedTypes, CheckedNodes;
};

// Before the metadata is read.
void checkStructure(Report &R);
void checkMetadataNames(Report &R);

// Before the walk.
void checkMetadata(Verifier &V);
void checkResources(Verifier &V);
void checkConstantBuffers(Verifier &V);
void checkSignatures(Verifier &V, const EntryPoint &Entry);
void checkPacking(Verifier &V, const EntryPoint &Entry,
                  const spec::SignaturePoint &Point);
void checkStage(Verifier &V, const EntryPoint &Entry);
void checkDeclarations(Verifier &V);

// In the walk.
void checkInstruction(Verifier &V, InstId I);
void checkType(Verifier &V, TypeId T, const Place &At);
void checkDimensions(Verifier &V, TypeId T, const Place &At);
void checkPointers(Verifier &V, InstId I);
void checkAttachments(Verifier &V, InstId I);
void checkOperation(Verifier &V, InstId Call);
void checkBarrier(Verifier &V, const Operation &Op, const CallKind &Kind);
void checkHandleCreation(Verifier &V, const Operation &Op);
/// With a finding, if nothing is known of it.
HandleFacts traceHandle(Verifier &V, const Operation &Op, unsigned Operand);
void checkAccess(Verifier &V, const Operation &Op, const CallKind &Kind);
/// For an extractvalue.
void checkDimensionIsDefined(Verifier &V, InstId Field);
void checkSignatureAccess(Verifier &V, const Operation &Op,
                          const CallKind &Kind);
void checkMatrices(Verifier &V, const Operation &Op);
void checkControlFlow(Verifier &V);
void checkOrder(Verifier &V);

// After the walk.
void checkRecursion(Verifier &V);
void checkOutputsAreWritten(Verifier &V, const EntryPoint &Entry);
void checkStagesHaveOperations(Verifier &V);
void checkReach(Verifier &V);
void checkFlags(Verifier &V);
void checkRootSignatures(Verifier &V);

// For what a container or a pipeline adds too.
void checkSubobjects(Report &R, const ModuleInfo &Info);
void checkRootSignatures(Report &R, const ModuleInfo &Info, const Place &At);

} // namespace dxilgen::code::verify

#endif
