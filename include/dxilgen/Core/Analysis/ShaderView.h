// What every analysis of a shader starts from.

#ifndef DXILGEN_CORE_ANALYSIS_SHADERVIEW_H
#define DXILGEN_CORE_ANALYSIS_SHADERVIEW_H

#include "dxilgen/Core/Analysis/Reach.h"
#include "dxilgen/Core/Code/OpViews.h"

namespace dxilgen::code {

/// It lasts as long as the module's code and the list of entry points stay as
/// they are.
struct ShaderView {
  ShaderView(const Module &M, const ModuleInfo &Info,
             OperationSet Operations = {})
      : M(M), Info(Info), Operations(std::move(Operations)) {}

  /// It is computed on first use, so a view is for one thread.
  const Reach &reach() const {
    return Reached ? *Reached : Reached.emplace(M, Info);
  }

  std::optional<OperationView> match(const Function &F, InstId I) const {
    return OperationView::match(M, F.Code, I, Operations);
  }
  template <typename Visitor>
  void forEachOperation(FunctionId F, Visitor Visit) const {
    M.Functions[F].Code.forEachInstruction([&](InstId I) {
      if (std::optional<OperationView> Op = match(M.Functions[F], I))
        Visit(*Op);
    });
  }

  const Module &M;
  const ModuleInfo &Info;
  const OperationSet Operations;

private:
  mutable std::optional<Reach> Reached;
};

} // namespace dxilgen::code

#endif
