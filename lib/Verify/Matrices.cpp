// Rules for the matrix types of linear algebra, which !dx.targetTypes
// describes.

#include "Verifier.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;
using spec::MatrixScope;
using spec::MatrixUse;

void verify::readMatrixTypes(Verifier &V) {
  const NamedMDNode *Named = V.M.getNamedMetadata(spec::kDxilTargetTypesMDName);
  if (!Named)
    return;
  for (const MDNode *Node : Named->operands()) {
    auto *Example =
        Node->getNumOperands()
            ? mdconst::dyn_extract_or_null<Constant>(Node->getOperand(0))
            : nullptr;
    auto Field = [&](unsigned I) { return getNumber(*Node, I).value_or(0); };
    if (!Example ||
        !all_of(seq(1u, 6u), [&](unsigned I) { return getNumber(*Node, I); }))
      V.fail(
          "Meta.WellFormed", *Named,
          "a record of !dx.targetTypes must be a value of the type, then its "
          "component type, rows, columns, use and scope");
    else
      V.Matrices[Example->getType()] = {spec::ComponentType(Field(1)), Field(2),
                                        Field(3), MatrixUse(Field(4)),
                                        MatrixScope(Field(5))};
  }
}

static void checkMatrix(Verifier &V, const CallInst &Call,
                        const MatrixType &T) {
  using Component = spec::ComponentType;
  bool IsPlain =
      (T.Component >= Component::I16 && T.Component <= Component::F64) ||
      (T.Component >= Component::I8 && T.Component < Component::LastEntry);
  if (!IsPlain)
    V.fail("Instr.LinAlgIllegalComponentType", Call,
           "a matrix cannot hold {0}; it needs plain integers or floats",
           spell(T.Component));
  if (T.Use == MatrixUse::Accumulator)
    return;
  bool OfGroup = T.Scope == MatrixScope::ThreadGroup;
  uint32_t K = T.Use == MatrixUse::A ? T.Columns : T.Rows;
  uint32_t Least =
      OfGroup ? spec::kLinAlgThreadGroupMatrixMinK : spec::kLinAlgMatrixMinK;
  uint32_t Most =
      OfGroup ? spec::kLinAlgThreadGroupMatrixMaxK : spec::kLinAlgMatrixMaxK;
  if (K < Least || K > Most)
    V.fail("Instr.LinAlgIllegalKDim", Call,
           "a product runs over {0} elements of this matrix, but its scope {1} "
           "allows {2} to {3}",
           K, spell(T.Scope), Least, Most);
}

static void checkCopy(Verifier &V, const CallInst &Call, const MatrixType &To,
                      MatrixType From, bool Transposes) {
  if (To.Scope == MatrixScope::Thread || From.Scope == MatrixScope::Thread)
    V.fail("Instr.LinAlgMatrixScopeNotAllowed", Call,
           "only a matrix of a wave or of a thread group can be copied");
  else if (To.Scope != From.Scope)
    V.fail("Instr.LinAlgMatrixScopeMismatch", Call,
           "the copy has the scope {0}, but needs its source's, {1}",
           spell(To.Scope), spell(From.Scope));
  if (Transposes)
    std::swap(From.Rows, From.Columns);
  if (To.Rows != From.Rows || To.Columns != From.Columns)
    V.fail("Instr.LinAlgMatrixDimMismatch", Call,
           "the copy is {0} by {1}, but must be {2} by {3}", To.Rows,
           To.Columns, From.Rows, From.Columns);
}

void verify::checkMatrices(Verifier &V, const Operation &Op) {
  const CallInst &Call = *Op.call();
  SmallVector<const MatrixType *, 4> Types;
  for (const Type *T : Call.getFunctionType()->subtypes())
    if (auto Found = V.Matrices.find(T); Found != V.Matrices.end())
      checkMatrix(V, Call, *Types.emplace_back(&Found->second));
  if (Op.property().Code == OpCode::LinAlgCopyConvertMatrix &&
      Types.size() == 2)
    checkCopy(V, Call, *Types[0], *Types[1], getNumber(Op.operand(1)) == 1u);
}
