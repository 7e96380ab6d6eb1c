// What makes a module well formed, whatever it is for.

#include "Verifier.h"
#include "dxilgen/Core/Code/Typing.h"

namespace dxilgen::code::verify {

namespace {

class StructureChecker {
public:
  explicit StructureChecker(Report &R) : R(R), M(R.M), Types(M.Types) {}

  void checkGlobals();
  void checkBody(FunctionId Id);

private:
  bool require(bool Holds, const Place &At, const char *Cause) {
    if (!Holds)
      R.fail(RuleID::BitcodeValid, At, "not valid LLVM IR: {0}", Cause);
    return Holds;
  }

  void checkFunction(FunctionId Id);
  bool checkOperandsExist(InstId I);
  bool fitsTerminator(InstKind Kind);
  bool fits(InstId I);
  void checkPhi(InstId Phi, Span<uint32_t> Predecessors);
  void checkDominance(const Graph &Flow);

  Report &R;
  const Module &M;
  TypeTable Types;
  const Function *F = nullptr;
  /// Of the instruction that is being checked.
  std::vector<TypedValue> Operands;
};

} // namespace

void StructureChecker::checkFunction(FunctionId Id) {
  const Function &Own = M.Functions[Id];
  require(Own.IsDefined || Own.Link == Linkage::External ||
              Own.Link == Linkage::ExternalWeak,
          Id, "a function with no body must be external");
  require(!Own.IsDefined || !Own.isIntrinsic(), Id,
          "an intrinsic cannot have a body");
  require(Own.IsDefined != Own.Code.empty(), Id,
          "a function is defined if, and only if, it has blocks");
  const AttributeGroup *Group =
      M.findAttributes(Own.Attributes, AttributeGroup::OfFunction);
  auto Has = [&](AttributeKind Kind) {
    return Group && countWith(Group->Attributes, &Attribute::Kind, Kind);
  };
  require(!Has(AttributeKind::ReadNone) || !Has(AttributeKind::ReadOnly), Id,
          "a function cannot be both readnone and readonly");
  require(!Has(AttributeKind::NoInline) || !Has(AttributeKind::AlwaysInline),
          Id, "a function cannot be both noinline and alwaysinline");
}

void StructureChecker::checkGlobals() {
  for (const Variable &Each : M.Variables)
    require(Each.Initializer
                ? M.typeOf(Each.Initializer) == Types.pointee(Each.Type)
                : Each.Link == Linkage::External ||
                      Each.Link == Linkage::ExternalWeak,
            {Each.Name, "@{0}"},
            "a variable needs an initializer of its type, or must be external");
  for (FunctionId Id : M.Functions.ids())
    checkFunction(Id);
}

bool StructureChecker::checkOperandsExist(InstId I) {
  Operands.clear();
  for (Value V : F->Code.operands(I)) {
    if (!require(V.is<InstId>() ? bool(F->Code.parent(V.as<InstId>()))
                                : V && !V.is<PlaceholderId>(),
                 R.Current, "an operand was erased, or never given"))
      return false;
    Operands.push_back({V, M.typeOf(*F, V)});
  }
  return true;
}

bool StructureChecker::fitsTerminator(InstKind Kind) {
  auto IsBlock = [&](size_t I) { return Operands[I].V.is<BlockId>(); };
  if (Kind == InstKind::Unreachable)
    return Operands.empty();
  if (Kind == InstKind::Ret)
    return M.signatureOf(*F)[0] == TypeTable::Void
               ? Operands.empty()
               : Operands.size() == 1 &&
                     Operands[0].Type == M.signatureOf(*F)[0];
  if (Kind == InstKind::Br)
    return Operands.size() == 1 ? IsBlock(0)
                                : Operands.size() == 3 &&
                                      Operands[0].Type == Types.getInteger(1) &&
                                      IsBlock(1) && IsBlock(2);
  if (Operands.empty() || Operands.size() % 2 || !Operands[0].Type ||
      !Types[Operands[0].Type].is(TypeClass::Integer))
    return false;
  std::set<uint32_t> Cases;
  for (size_t I = 0; I != Operands.size(); I += 2)
    if (!IsBlock(I + 1) || (I && (Operands[I].Type != Operands[0].Type ||
                                  !M.isLiteral(Operands[I].V) ||
                                  !Cases.insert(Operands[I].V.key()).second)))
      return false;
  return true;
}

bool StructureChecker::fits(InstId Id) {
  const Instruction &I = F->Code[Id];
  bool HasOneValue = Operands.size() == 1 && Operands[0].Type;
  if (isTerminator(I.Kind))
    return fitsTerminator(I.Kind);
  if (isCast(I.Kind))
    return HasOneValue && isValidCast(Types, I.Kind, Operands[0].Type, I.Type);
  if (I.Kind == InstKind::Alloca)
    return HasOneValue && Types[Operands[0].Type].is(TypeClass::Integer) &&
           Types[I.Type].isPointerInto(0) &&
           !Types[Types.pointee(I.Type)].IsOpaque;
  if (I.Kind == InstKind::Phi) {
    for (auto [Position, Operand] : enumerate(Operands))
      if (Position % 2 ? !Operand.V.is<BlockId>() : Operand.Type != I.Type)
        return false;
    return Operands.size() % 2 == 0;
  }
  if (inferType(M, Types, I.Kind, Operands) != I.Type)
    return false;
  if (I.Kind == InstKind::AtomicRMW || I.Kind == InstKind::CmpXchg)
    return Types[Operands[1].Type].is(TypeClass::Integer) &&
           Types[Operands[1].Type].width() >= 8;
  return I.Kind != InstKind::ShuffleVector || Operands[2].V.is<ConstantId>();
}

void StructureChecker::checkPhi(InstId Phi, Span<uint32_t> Predecessors) {
  Span<Value> Given = F->Code.operands(Phi);
  std::vector<std::pair<uint32_t, uint32_t>> Edges;
  for (size_t I = 0; I != Given.size(); I += 2)
    Edges.emplace_back(Given[I + 1].index(), Given[I].key());
  std::sort(Edges.begin(), Edges.end());
  require(!Edges.empty() && std::equal(Edges.begin(), Edges.end(),
                                       Predecessors.begin(), Predecessors.end(),
                                       [](Graph::Edge Edge, uint32_t From) {
                                         return Edge.first == From;
                                       }),
          Phi, "a phi needs one value for each edge that leads to its block");
  require(std::adjacent_find(Edges.begin(), Edges.end(),
                             [](auto A, auto B) {
                               return A.first == B.first && A != B;
                             }) == Edges.end(),
          Phi, "a phi has different values for one block");
}

void StructureChecker::checkDominance(const Graph &Flow) {
  const Body &Code = F->Code;
  const Graph Backward = Flow.reversed();
  const Dominators Tree(Flow, (*Code.blocks()).Index);
  require(Backward.next((*Code.blocks()).Index).empty(), R.Current,
          "no branch may lead to the entry block");
  std::vector<bool> WasMet(Code.countInstIds());
  for (BlockId B : Code.blocks()) {
    bool IsAtStart = true;
    for (InstId I : Code.instructions(B)) {
      bool IsPhi = Code[I].Kind == InstKind::Phi;
      if (IsPhi && require(IsAtStart, I, "the phis of a block must come first"))
        checkPhi(I, Backward.next(B.Index));
      IsAtStart &= IsPhi;
      // Debug information may speak of any value.
      FunctionId Callee = findCallee(Code, I);
      Span<Value> Used =
          Callee && M.Functions[Callee].Name.starts_with("llvm.dbg.")
              ? Span<Value>()
              : Code.operands(I);
      for (auto [Position, V] : enumerate(Used)) {
        if (!V.is<InstId>())
          continue;
        uint32_t From = Code.parent(V.as<InstId>()).Index,
                 To = IsPhi ? Used[Position + 1].index() : B.Index;
        require(From == To ? IsPhi || WasMet[V.index()] || !Tree.isReachable(To)
                           : Tree.dominates(From, To),
                I, "an operand's definition does not dominate this use");
      }
      WasMet[I.Index] = true;
    }
  }
}

void StructureChecker::checkBody(FunctionId Id) {
  R.Current = Id;
  F = &M.Functions[Id];
  const uint64_t Before = R.countFaults();
  for (BlockId B : F->Code.blocks()) {
    require(F->Code.last(B) && isTerminator(F->Code[F->Code.last(B)].Kind), Id,
            "a block must end in a terminator");
    for (InstId I : F->Code.instructions(B)) {
      require(!isTerminator(F->Code[I].Kind) || I == F->Code.last(B), Id,
              "a terminator must end its block");
      // It names no instruction, since one that does not fit may not be
      // printable.
      if (checkOperandsExist(I) && !fits(I))
        R.fail(RuleID::BitcodeValid, Id,
               "not valid LLVM IR: the operands of a '{0}' instruction do not "
               "fit it",
               getName(F->Code[I].Kind));
    }
  }
  if (R.countFaults() == Before && !F->Code.empty())
    checkDominance(Graph(F->Code));
}

void checkStructure(Report &R) {
  StructureChecker Check(R);
  Check.checkGlobals();
  for (FunctionId F : R.M.Functions.ids())
    Check.checkBody(F);
}

} // namespace dxilgen::code::verify
