// Hands each call to the functions that were added for its operation:
//
//   ConstOpVisitor Visitor;
//   Visitor.add<SinOp, CosOp>([&](auto Op) { use(Op.getValue()); });
//   Visitor.visit(M);

#ifndef DXILGEN_IR_OPVISITOR_H
#define DXILGEN_IR_OPVISITOR_H

#include "dxilgen/IR/OpViews.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include <functional>

namespace dxilgen {

template <bool IsConst> class BasicOpVisitor {
  template <typename T> using Ref = std::conditional_t<IsConst, const T, T> &;

public:
  /// \p Handle takes each of \p Views, which may be an extension's. The
  /// handlers of one operation run in the order that they were added. The last
  /// may erase its call, but no later instruction.
  template <typename... Views, typename Handler>
  BasicOpVisitor &add(Handler Handle) {
    // All the views share one handler, and so its state.
    auto Shared = std::make_shared<Handler>(std::move(Handle));
    (Handlers[uint64_t(Views::Opcode)].push_back(
         [Shared](Ref<llvm::Instruction> I) {
           auto View = Views::match(I);
           if (View)
             (*Shared)(*View);
           return View.has_value();
         }),
     ...);
    return *this;
  }

  /// Whether a handler ran.
  bool visit(Ref<llvm::Instruction> I) const {
    std::optional<OpCode> Code = getOpCode(I);
    auto Found = Code ? Handlers.find(uint64_t(*Code)) : Handlers.end();
    bool Ran = false;
    if (Found != Handlers.end())
      for (const Dispatch &Handle : Found->second)
        Ran |= Handle(I);
    return Ran;
  }

  /// These go in the order of the instructions.
  void visit(Ref<llvm::Function> F) const {
    for (auto &I : llvm::make_early_inc_range(llvm::instructions(F)))
      visit(I);
  }
  void visit(Ref<llvm::Module> M) const {
    for (auto &F : M)
      visit(F);
  }

private:
  using Dispatch = std::function<bool(Ref<llvm::Instruction>)>;
  /// The key is wide because DenseMap reserves the last two values.
  llvm::DenseMap<uint64_t, llvm::SmallVector<Dispatch, 1>> Handlers;
};

using OpVisitor = BasicOpVisitor<false>;
using ConstOpVisitor = BasicOpVisitor<true>;

} // namespace dxilgen

#endif
