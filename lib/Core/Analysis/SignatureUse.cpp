// Finds accesses by the roles of their operands, and marks their columns.

#include "dxilgen/Core/Analysis/SignatureUse.h"
#include "dxilgen/Core/Module/Signatures.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

using spec::SignatureKind;

std::optional<SignatureAccess> SignatureAccess::match(
    const OpCodeProperty &Op,
    const std::function<std::optional<uint32_t>(unsigned)> &FindNumber) {
  SignatureAccess Access;
  for (auto [I, Operand] : enumerate(Op.Operands)) {
    if (Operand.Role >= OperandRole::InputElement &&
        Operand.Role <= OperandRole::PatchElement) {
      Access.Kind = SignatureKinds[unsigned(Operand.Role) -
                                   unsigned(OperandRole::InputElement)];
      Access.ID = FindNumber(I);
    } else if (Operand.Role == OperandRole::Row) {
      Access.Row = FindNumber(I);
    } else if (Operand.Role == OperandRole::Column) {
      Access.Column = FindNumber(I);
    } else if (Op.getOperandType(I).Kind == TypeKind::Overload) {
      Access.Stored = I;
    }
  }
  Access.IsEvaluation =
      Access.Kind == SignatureKind::Input && Op.Code != OpCode::LoadInput;
  return Access.Kind == SignatureKind::Invalid ? std::nullopt
                                               : std::optional(Access);
}

const SignatureElement *
SignatureAccess::findElement(const EntryPoint &Entry) const {
  const Signature &Elements = Entry[Kind];
  return ID && *ID < Elements.size() && Column &&
                 *Column <
                     std::min<uint32_t>(Elements[*ID].Columns, SignatureColumns)
             ? &Elements[*ID]
             : nullptr;
}

template <typename Visitor>
static void forEachAccess(const ShaderView &S, const EntryPoint &Entry,
                          Visitor Visit) {
  if (findPoint(Entry.Stage, SignatureKind::Output))
    for (FunctionId F : S.reach().findFunctions(Entry))
      S.forEachOperation(F, [&](const OperationView &Op) {
        if (std::optional<SignatureAccess> Access =
                SignatureAccess::match(S.M, Op))
          Visit(Op.property(), *Access);
      });
}

Fault checkHasSignatures(const ShaderView &S) {
  Fault Found;
  for (const EntryPoint &Entry : S.Info.Entries)
    forEachAccess(
        S, Entry, [&](const OpCodeProperty &Op, const SignatureAccess &Access) {
          if (!Found && Entry[Access.Kind].empty())
            Found =
                refuse(DiagID::Signature,
                       "{0} shader '{1}' calls {2}, but has no {3} signature",
                       getStageName(Entry.Stage), Entry.Name, Op.getName(),
                       getSignatureName(Entry.Stage, Access.Kind));
        });
  return Found;
}

void computeMasks(const ShaderView &S, EntryPoint &Entry) {
  for (SignatureKind Kind : SignatureKinds)
    for (SignatureElement &E : Entry[Kind])
      E.UsageMask = E.DynamicMask = 0;
  if (S.Info.isLibrary())
    return;
  forEachAccess(S, Entry,
                [&](const OpCodeProperty &, const SignatureAccess &Access) {
                  // DXC counts neither evaluations, nor outputs that are read
                  // back.
                  if (Access.IsEvaluation || !Access.findElement(Entry) ||
                      (Access.Kind == SignatureKind::Output && !Access.Stored))
                    return;
                  SignatureElement &E = Entry[Access.Kind][*Access.ID];
                  E.UsageMask |= 1u << *Access.Column;
                  E.DynamicMask |= uint32_t(!Access.Row) << *Access.Column;
                });
}

void computeSignatureUse(const ShaderView &S, ModuleInfo &Info) {
  for (EntryPoint &Entry : Info.Entries)
    computeMasks(S, Entry);
  Info.Dependencies = computeDependencies(S);
}

} // namespace dxilgen::code
