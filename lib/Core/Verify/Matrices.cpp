// Rules for the matrix types of linear algebra, which !dx.targetTypes
// describes.

#include "Verifier.h"

namespace dxilgen::code::verify {

using spec::MatrixScope;
using spec::MatrixUse;

static void checkMatrix(Verifier &V, InstId Call, const MatrixAnnotation &T) {
  using Component = spec::ComponentType;
  bool IsPlain =
      (T.Component >= Component::I16 && T.Component <= Component::F64) ||
      (T.Component >= Component::I8 && T.Component < Component::LastEntry);
  if (!IsPlain)
    V.fail(RuleID::InstrLinAlgIllegalComponentType, Call,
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
    V.fail(RuleID::InstrLinAlgIllegalKDim, Call,
           "a product runs over {0} elements of this matrix, but its scope {1} "
           "allows {2} to {3}",
           K, spell(T.Scope), Least, Most);
}

static void checkCopy(Verifier &V, InstId Call, const MatrixAnnotation &To,
                      MatrixAnnotation From, bool Transposes) {
  if (To.Scope == MatrixScope::Thread || From.Scope == MatrixScope::Thread)
    V.fail(OwnRuleID::MatrixCopyScope, Call,
           "only a matrix of a wave or of a thread group can be copied");
  else if (To.Scope != From.Scope)
    V.fail(RuleID::InstrLinAlgMatrixScopeMismatch, Call,
           "the copy has the scope {0}, but needs its source's, {1}",
           spell(To.Scope), spell(From.Scope));
  if (Transposes)
    std::swap(From.Rows, From.Columns);
  if (To.Rows != From.Rows || To.Columns != From.Columns)
    V.fail(OwnRuleID::MatrixCopyShape, Call,
           "the copy is {0} by {1}, but must be {2} by {3}", To.Rows,
           To.Columns, From.Rows, From.Columns);
}

void checkMatrices(Verifier &V, const Operation &Op) {
  InstId Call = Op.call();
  std::vector<const MatrixAnnotation *> Types;
  for (TypeId T : V.M.signatureOf(V.M.Functions[findCallee(V.code(), Call)]))
    if (auto *Found = findIn(V.Matrices, T))
      checkMatrix(V, Call, *Types.emplace_back(*Found));
  if (Op.property().Code == OpCode::LinAlgCopyConvertMatrix &&
      Types.size() == 2)
    checkCopy(V, Call, *Types[0], *Types[1], V.getNumber(Op.operand(1)) == 1u);
}

} // namespace dxilgen::code::verify
