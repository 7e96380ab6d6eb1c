// Builds loops and conditions, and finds the blocks that were left unfinished.

#include "Request.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::builder;

/// Goes on in \p Block, which becomes the last of its function, so that blocks
/// stand in the order in which they were built.
static void continueIn(CodeBuilder &B, BasicBlock *Block) {
  Block->moveAfter(&Block->getParent()->back());
  B.SetInsertPoint(Block);
}

static void fallInto(CodeBuilder &B, BasicBlock *Next) {
  if (B.GetInsertBlock() && !B.GetInsertBlock()->getTerminator())
    B.CreateBr(Next);
}

static BasicBlock *createBlock(CodeBuilder &B, StringRef Name) {
  BasicBlock *Current = B.GetInsertBlock();
  return BasicBlock::Create(B.getContext(), Name,
                            Current && Current->getParent()
                                ? Current->getParent()
                                : &B.getFunction());
}

/// Ends the block of \p B for the user's call \p Name.
static void branch(CodeBuilder &B, StringRef Name, BasicBlock *Target) {
  Request R(B, Name);
  B.CreateBr(Target);
}

static void branchIf(CodeBuilder &B, StringRef Name, Value *Condition,
                     BasicBlock *IfTrue, BasicBlock *IfFalse) {
  Request R(B, Name);
  B.CreateCondBr(R.expect("the condition", Condition, B.getInt1Ty()), IfTrue,
                 IfFalse);
}

LoopBuilder::LoopBuilder(CodeBuilder &Code)
    : Header(createBlock(Code, "loop")), Latch(createBlock(Code, "loop.next")),
      Exit(createBlock(Code, "loop.exit")), Code(Code) {}

void LoopBuilder::leave() { branch(Code, "leave", Exit); }
void LoopBuilder::next() { branch(Code, "next", Latch); }

void LoopBuilder::leaveIf(Value *Condition) {
  BasicBlock *Rest = createBlock(Code, "loop.stay");
  branchIf(Code, "leaveIf", Condition, Exit, Rest);
  continueIn(Code, Rest);
}

/// The blocks that the body reaches. Those after it are still empty.
static SourceLoop describeLoop(BasicBlock *Header) {
  SetVector<BasicBlock *> Reached;
  Reached.insert(Header);
  for (size_t I = 0; I != Reached.size(); ++I)
    if (Reached[I]->getTerminator())
      Reached.insert_range(successors(Reached[I]));
  SourceLoop Loop{Header};
  for (BasicBlock *Block : Reached)
    if (Block->getTerminator())
      Loop.Body.emplace_back(Block);
  return Loop;
}

void CodeBuilder::loop(function_ref<void(LoopBuilder &)> Body) {
  if (Owner.IsFinished)
    return Owner.fail("loop", "finish() was called already");
  LoopBuilder Loop(*this);
  branch(*this, "loop", Loop.Header);
  continueIn(*this, Loop.Header);
  Body(Loop);
  fallInto(*this, Loop.Latch);
  if (!pred_empty(Loop.Latch))
    Owner.FrontEnd.Loops.push_back(describeLoop(Loop.Header));
  continueIn(*this, Loop.Latch);
  CreateBr(Loop.Header);
  continueIn(*this, Loop.Exit);
}

void CodeBuilder::ifThen(Value *Condition, function_ref<void()> Then,
                         function_ref<void()> Else) {
  if (Owner.IsFinished)
    return Owner.fail("ifThen", "finish() was called already");
  BasicBlock *IfTrue = createBlock(*this, "then"),
             *IfFalse = Else ? createBlock(*this, "else") : nullptr,
             *Join = createBlock(*this, "endif");
  branchIf(*this, "ifThen", Condition, IfTrue, Else ? IfFalse : Join);
  for (auto [Block, Build] : {std::pair(IfTrue, Then), {IfFalse, Else}}) {
    if (!Block)
      continue;
    continueIn(*this, Block);
    if (Build)
      Build();
    fallInto(*this, Join);
  }
  continueIn(*this, Join);
}

static std::string nameBlock(const BasicBlock &Block) {
  if (Block.hasName())
    return "the block '" + Block.getName().str() + "'";
  if (!Block.getParent())
    return "a block";
  if (Block.isEntryBlock())
    return "the entry block";
  return "block number " +
         std::to_string(
             std::distance(Block.getParent()->begin(), Block.getIterator()));
}

/// Refuses code that is in no function, where it meets the module's.
static void findStrayCode(Shader &S) {
  auto Check = [&](const Value *V, const Site &Where) {
    auto *I = dyn_cast<Instruction>(V);
    const BasicBlock *Block = I ? I->getParent() : dyn_cast<BasicBlock>(V);
    if (I && !Block)
      S.fail("finish",
             Twine("a '") + I->getOpcodeName() +
                 "' instruction is in no block; the builder had no insertion "
                 "point",
             Where);
    else if (Block && !Block->getParent())
      S.fail("finish",
             nameBlock(*Block) + " is in no function; call its insertInto()",
             Where);
  };
  auto CheckUsers = [&](const Value &V, const Site &Where) {
    for (const User *U : V.users())
      Check(U, Where);
  };
  for (const GlobalValue &Global : S.M.global_values())
    CheckUsers(Global, {});
  for (const Function &F : S.M) {
    Site Where(F);
    for (const Argument &Parameter : F.args())
      CheckUsers(Parameter, Where);
    for (const BasicBlock &Block : F)
      CheckUsers(Block, Where);
    for (const Instruction &I : instructions(F)) {
      CheckUsers(I, Where);
      for (const Value *Operand : I.operand_values())
        if (Operand)
          Check(Operand, Where);
    }
  }
}

static bool isUnused(const BasicBlock &Block) {
  return Block.use_empty() && !Block.isEntryBlock();
}

/// Whether \p Open, the one open block of its function, is where that ends. If
/// there are other ways out, it might as well lack a branch to one of them,
/// unless they all come before it and the builder has stayed in it.
static bool endsFunction(const BasicBlock &Open, bool HasBuilder) {
  const Function &F = *Open.getParent();
  auto IsExit = [&](const BasicBlock &Block) {
    return &Block != &Open && succ_empty(&Block) && !isUnused(Block);
  };
  return F.getReturnType()->isVoidTy() &&
         std::none_of(HasBuilder ? Open.getIterator() : F.begin(), F.end(),
                      IsExit);
}

void builder::closeBlocks(Shader &S) {
  findStrayCode(S);
  SmallPtrSet<BasicBlock *, 8> Current;
  auto Leave = [&](CodeBuilder &B) {
    Current.insert(B.GetInsertBlock());
    B.ClearInsertionPoint();
  };
  for_each(S.EntryBuilders, Leave);
  for_each(S.OtherBuilders, Leave);
  for (Function &F : S.M) {
    SmallVector<BasicBlock *> Open;
    for (BasicBlock &Block : F)
      if (isUnused(Block) && Block.empty())
        new UnreachableInst(F.getContext(), &Block);
      else if (!Block.getTerminator())
        Open.push_back(&Block);
    if (Open.size() == 1 && endsFunction(*Open[0], Current.contains(Open[0]))) {
      ReturnInst::Create(F.getContext(), Open[0]);
      continue;
    }
    // The builder's own block is likely to be the end, once the others are
    // mended.
    for (BasicBlock *Block : Open)
      if (Block != Open.back() || Open.size() == 1 || !Current.contains(Block))
        S.fail("finish",
               nameBlock(*Block) + " does not end with a branch or a return",
               F);
  }
}
