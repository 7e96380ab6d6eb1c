// Prints a function's body.

#include "Printer.h"
#include "dxilgen/Core/Code/OpViews.h"
#include "dxilgen/Core/Code/Printer.h"

namespace dxilgen::code {

/// Empty if the value has no name.
static std::string nameValue(const EnumInfo &Enum, uint64_t Number) {
  for (const EnumCase &Case : Enum.Cases)
    if (Case.Value == Number)
      return Case.Name;
  std::string Names;
  for (const EnumCase &Case : Enum.Cases) {
    bool IsOneBit = !(Case.Value & (Case.Value - 1));
    if (Enum.IsFlags && IsOneBit && Number & Case.Value) {
      Names.append(Names.empty() ? "" : "|").append(Case.Name);
      Number ^= Case.Value;
    }
  }
  return Number ? "" : Names;
}

std::string explainCall(
    const OpCodeProperty &Op,
    const std::function<std::optional<uint64_t>(unsigned)> &FindConstant) {
  Text Out(SIZE_MAX);
  Separator Comma;
  Out << Op.getName() << '(';
  for (unsigned I = 0; I != Op.Operands.size(); ++I) {
    const OperandInfo &Operand = Op.Operands[I];
    Out << Comma << Operand.Name;
    if (std::optional<uint64_t> Number =
            Operand.Enum ? FindConstant(I) : std::nullopt)
      if (std::string Name = nameValue(*Operand.Enum, *Number); !Name.empty())
        Out << '=' << Name;
  }
  return (Out << ')').take();
}

void Printer::printComments(InstId Id) {
  if (std::optional<OperationView> Call = OperationView::match(M, F->Code, Id))
    Out << "  ; " << explainCall(Call->property(), [&](unsigned I) {
      return M.findInteger(Call->operand(I));
    });
  for (Value Operand : F->Code.operands(Id))
    if (auto MD = Operand.as<MetadataId>();
        MD && M.Metadata[MD].Kind == MetadataKind::LocalVariable)
      (Out << "  ; variable ")
          .quoted(M.Metadata.text(M.Metadata.reference(MD, "name")));
  if (Location Where = M.Metadata.location(F->Code[Id].Location); Where.Line)
    Out << "  ; line " << Where.Line << ", column " << Where.Column;
}

void Printer::printCall(const Instruction &I, Span<Value> Operands) {
  TypeId Callee = M.Types.pointee(typeOf(Operands.back()));
  Span<TypeId> Parameters = M.Types.elements(Callee).dropFront();
  printType(M.Types[Callee].IsVarArg ? Callee : I.Type);
  Out << ' ';
  printValue(Operands.back());
  Out << '(';
  for (uint32_t N = 0; N + 1 != Operands.size(); ++N) {
    bool IsMetadata =
        N < Parameters.size() && M.Types[Parameters[N]].is(TypeClass::Metadata);
    Out << (N ? ", " : "");
    printType(IsMetadata ? Parameters[N] : typeOf(Operands[N]));
    printAttributes(I.Attributes, AttributeGroup::ofParameter(N));
    Out << ' ';
    if (IsMetadata)
      printTyped(Operands[N]);
    else
      printValue(Operands[N]);
  }
  Out << ')';
  printAttributeNumber(I.Attributes);
}

void Printer::printOperands(const Instruction &I, Span<Value> Operands) {
  if (isBinary(I.Kind) || isCompare(I.Kind)) {
    printTyped(Operands[0]);
    Out << ", ";
    return printValue(Operands[1]);
  }
  if (isCast(I.Kind)) {
    printTyped(Operands);
    Out << " to ";
    return printType(I.Type);
  }
  switch (I.Kind) {
  case InstKind::Call:
    return printCall(I, Operands);
  case InstKind::Switch:
    printTyped({Operands.begin(), 2});
    Out << " [";
    for (size_t N = 2; N < Operands.size(); N += 2) {
      Out << "\n    ";
      printTyped({&Operands[N], 2});
    }
    Out << "\n  ]";
    return;
  case InstKind::Phi:
    printType(I.Type);
    for (size_t N = 0; N < Operands.size(); N += 2) {
      Out << (N ? ", [ " : " [ ");
      printValue(Operands[N]);
      Out << ", ";
      printValue(Operands[N + 1]);
      Out << " ]";
    }
    return;
  case InstKind::Alloca:
    printType(M.Types.pointee(I.Type));
    if (M.findInteger(Operands[0]) == 1u &&
        M.Types[typeOf(Operands[0])].width() == 32)
      return;
    Out << ", ";
    break;
  case InstKind::Load:
  case InstKind::GetElementPtr:
    printType(M.Types.pointee(typeOf(Operands[0])));
    Out << ", ";
    break;
  default:
    break;
  }
  printTyped(Operands);
}

void Printer::printInstruction(InstId Id) {
  const Instruction &I = F->Code[Id];
  Span<Value> Operands = F->Code.operands(Id);
  bool IsAtomic = I.Order != Ordering::NotAtomic;
  if (I.Type != TypeTable::Void) {
    printValue(Id);
    Out << " = ";
  }
  Out << (I.has(MustTail) ? "musttail "
          : I.has(Tail)   ? "tail "
                          : "")
      << getName(I.Kind);
  if (IsAtomic && (I.Kind == InstKind::Load || I.Kind == InstKind::Store))
    Out << " atomic";
  printFlags(I.Flags);
  if (isCompare(I.Kind)) {
    Out << ' ' << getName(I.Test);
  } else if (I.Kind == InstKind::AtomicRMW) {
    Out << ' ' << getName(I.Update);
  } else if (I.Kind == InstKind::Call) {
    printCallingConvention(I.CallingConvention);
    printAttributes(I.Attributes, AttributeGroup::OfResult);
  }

  if (!Operands.empty() || I.Kind == InstKind::Phi) {
    Out << ' ';
    printOperands(I, Operands);
  } else if (I.Kind == InstKind::Ret) {
    Out << " void";
  }

  if (IsAtomic)
    Out << (I.has(SingleThread) ? " singlethread " : " ") << getName(I.Order);
  if (I.Kind == InstKind::CmpXchg)
    Out << ' ' << getName(I.FailureOrder);
  if (I.Align.bytes())
    Out << ", align " << I.Align.bytes();
  if (I.Location)
    Out << ", !dbg !" << Nodes[I.Location];
  printAttachments(F->Code.attachments(Id), ", ");
}

std::string Printer::printAlone(FunctionId In, InstId Id) {
  if (std::exchange(F, &M.Functions[In]) != &M.Functions[In])
    numberLocals();
  printInstruction(Id);
  return Out.takeExcerpt();
}

std::vector<std::string> describe(const Module &M, Span<InstRef> All) {
  Printer Excerpts(M, MaxExcerptSize);
  std::vector<std::string> Texts;
  for (InstRef Each : All)
    Texts.push_back(Excerpts.printAlone(Each.In, Each.Id));
  return Texts;
}

void Printer::numberLocals() {
  // Clearing a large table would make each later function slow.
  LocalNumbers = decltype(LocalNumbers)();
  auto Number = [&](Value V) {
    if (F->Code.name(V).empty())
      LocalNumbers.emplace(V.key(), uint32_t(LocalNumbers.size()));
  };
  for (uint32_t I = 0; I + 1 != M.signatureOf(*F).size(); ++I)
    Number(ArgumentId(I));
  for (BlockId B : F->Code.blocks()) {
    Number(B);
    for (InstId I : F->Code.instructions(B))
      if (F->Code[I].Type != TypeTable::Void)
        Number(I);
  }
}

/// In the order of the text.
static Pool<BlockId, std::vector<BlockId>> findPredecessors(const Function &F) {
  Pool<BlockId, std::vector<BlockId>> All;
  All.resize(F.Code.countBlockIds());
  F.Code.forEachInstruction([&](InstId I) {
    for (Value Operand : F.Code.operands(I))
      if (Operand.is<BlockId>() && isTerminator(F.Code[I].Kind))
        All[Operand.as<BlockId>()].push_back(F.Code.parent(I));
  });
  for (std::vector<BlockId> &From : All)
    std::reverse(From.begin(), From.end());
  for (const auto &[B, Ranks] : F.PredecessorRanks) {
    if (Ranks.size() != All[B].size())
      continue;
    std::vector<std::pair<uint32_t, BlockId>> Ranked;
    for (BlockId From : All[B])
      Ranked.emplace_back(Ranks[Ranked.size()], From);
    std::sort(Ranked.begin(), Ranked.end());
    for (size_t I = 0; I != Ranked.size(); ++I)
      All[B][I] = Ranked[I].second;
  }
  return All;
}

void Printer::printBody() {
  constexpr size_t CommentColumn = 50;
  const Body &Code = F->Code;
  const auto Predecessors = findPredecessors(*F);
  numberLocals();
  Out << " {";
  for (BlockId B : Code.blocks()) {
    const std::vector<BlockId> &From = Predecessors[B];
    if (!Code.name(B).empty()) {
      Out << '\n';
      Out.name(Code.name(B));
      Out << ':';
    } else if (!From.empty()) {
      Out << "\n; <label>:" << LocalNumbers[Value(B).key()];
    }
    if (B != *Code.blocks()) {
      Out.padToColumn(CommentColumn);
      Out << (From.empty() ? "; No predecessors!" : "; preds = ");
      Separator Comma;
      for (BlockId Source : From) {
        Out << Comma;
        printValue(Source);
      }
    }
    Out << '\n';
    for (InstId I : Code.instructions(B)) {
      Out << "  ";
      printInstruction(I);
      printComments(I);
      Out << '\n';
    }
  }
  Out << '}';
}

} // namespace dxilgen::code
