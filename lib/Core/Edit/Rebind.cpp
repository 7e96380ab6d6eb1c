// Moves resources to other registers, in the records and in the code.

#include "Edits.h"
#include "Names.h"
#include "dxilgen/Core/Analysis/Handles.h"
#include "dxilgen/Core/Code/Users.h"

namespace dxilgen::code {

Result<Rebinding> parseRebinding(std::string_view Text) {
  const size_t Equals = Text.rfind('=');
  std::optional<editing::Register> To =
      Equals == Text.npos ? std::nullopt
                          : editing::parseRegister(Text.substr(Equals + 1));
  if (!To)
    return refuse(DiagID::Argument,
                  "'{0}' is not a resource, '=' and a register, as in "
                  "Albedo=t3,space1",
                  Text);
  return Rebinding{std::string(editing::trim(Text.substr(0, Equals))),
                   To->Number, To->Space, To->Class};
}

} // namespace dxilgen::code

namespace dxilgen::code::editing {

using ResourceList = std::vector<const dxilgen_resource *>;

namespace {

class ResourceIndex {
public:
  explicit ResourceIndex(const dxilgen_shader &Shader)
      : All(Shader.resources, Shader.num_resources) {
    for (const dxilgen_resource *R : All) {
      if (*R->name)
        ByName[R->name].push_back(R);
      ByRegister[{R->resource_class, R->first_register, R->space}].push_back(R);
    }
  }

  /// A library may have several at one register, and then all are meant.
  Result<ResourceList> find(const Rebinding &Move) const;

private:
  Span<const dxilgen_resource *> All;
  std::map<std::string_view, ResourceList> ByName;
  std::map<std::array<uint32_t, 3>, ResourceList> ByRegister;
};

} // namespace

Result<ResourceList> ResourceIndex::find(const Rebinding &Move) const {
  const ResourceList *Named = findIn(ByName, Move.Resource), *Found = Named;
  if (std::optional<Register> At = parseRegister(Move.Resource); At && !Named)
    Found = findIn(ByRegister,
                   std::array{valueOf(At->Class), At->Number, At->Space});
  if (!Found)
    return refuseResource(Move.Resource, "resource", All);
  ResourceList Fitting = *Found;
  std::erase_if(Fitting, [&](const dxilgen_resource *R) {
    return Move.Class && R->resource_class != valueOf(*Move.Class);
  });
  const auto Class = spec::ResourceClass(Found->front()->resource_class);
  if (Fitting.empty())
    return refuse(DiagID::Binding,
                  "the {0} '{1}' takes a register {2}, not {3}",
                  getClassName(Class), Move.Resource, getRegisterLetter(Class),
                  getRegisterLetter(*Move.Class));
  if (Named && Fitting.size() > 1)
    return refuse(DiagID::Argument,
                  "{0} resources are named '{1}'; give the register of one",
                  Fitting.size(), Move.Resource);
  return Fitting;
}

static bool isSamePlace(const ResourceBinding &A, const ResourceBinding &B) {
  return A.Space == B.Space && A.LowerBound == B.LowerBound;
}

/// Gives the records, with their names, as they will be.
static Result<ResourceRecords> plan(const Original &Source,
                                    Span<Rebinding> Moves) {
  if (!Source.Reflection)
    return Source.ReflectionProblem;
  const ResourceIndex Index(*Source.Reflection);
  ResourceRecords New = Source.Whole.Resources;
  std::map<const dxilgen_resource *, const Rebinding *> Moved;
  for (const Rebinding &Move : Moves) {
    Result<ResourceList> Found = Index.find(Move);
    if (!Found)
      return Found.failure();
    for (const dxilgen_resource *Each : *Found) {
      ResourceRecord &R = New.ByClass[Each->resource_class][Each->id];
      const ResourceBinding To{R.Binding.ID, Move.Space, Move.Register,
                               R.Binding.Size};
      if (!Moved.emplace(Each, &Move).second && !isSamePlace(R.Binding, To))
        return refuse(DiagID::Argument, "'{0}' is moved to two places",
                      Move.Resource);
      R.Binding = To;
      if (To.LowerBound == UINT32_MAX || To.getUpperBound() < To.LowerBound)
        return refuse(DiagID::Binding, "{0} would run past the last register",
                      R.describe());
    }
  }
  return New;
}

/// A library's resources may overlap, so two that move together may go on doing
/// so.
static Fault checkNewOverlaps(Span<ResourceRecord> Old,
                              Span<ResourceRecord> New) {
  auto GetMove = [&](const ResourceRecord *R) {
    const ResourceBinding &Before = Old[R->Binding.ID].Binding;
    return std::pair(Before.Space, R->Binding.LowerBound - Before.LowerBound);
  };
  std::vector<const ResourceRecord *> Sorted;
  for (const ResourceRecord &R : New)
    if (R.Binding.LowerBound != UINT32_MAX)
      Sorted.push_back(&R);
  sortBy(Sorted, [](const ResourceRecord *R) {
    return std::tuple(R->Binding.Space, R->Binding.LowerBound, R);
  });
  const ResourceRecord *Longest = nullptr;
  for (const ResourceRecord *R : Sorted) {
    const bool Overlaps =
        Longest && Longest->Binding.Space == R->Binding.Space &&
        Longest->Binding.getUpperBound() >= R->Binding.LowerBound;
    if (Overlaps && GetMove(Longest) != GetMove(R))
      return refuse(DiagID::Binding, "{0} would overlap {1}", R->describe(),
                    Longest->describe());
    if (!Overlaps ||
        R->Binding.getUpperBound() > Longest->Binding.getUpperBound())
      Longest = R;
  }
  return {};
}

/// The register that a call names, moved by \p Distance.
static Value moveRegister(Module &M, Body &Code, const Users &Uses, InstId Call,
                          Value Index, uint32_t Distance) {
  if (!Distance)
    return Index;
  if (std::optional<uint32_t> Known = M.findWord(Index))
    return M.getInteger(32, *Known + Distance);
  // Compilers add the first register to the index in the array.
  if (auto Sum = Index.as<InstId>();
      Sum && Code[Sum].Kind == InstKind::Add && Uses.of(Sum).size() == 1)
    if (std::optional<uint32_t> First = M.findWord(Code.operands(Sum)[1])) {
      Code[Sum].Flags = 0;
      Code.setOperand(Sum, 1, M.getInteger(32, *First + Distance));
      return Sum;
    }
  Instruction Sum(InstKind::Add, M.Types.getInteger(32));
  Sum.Location = Code[Call].Location;
  return Code.insertBefore(Call, Sum, {Index, M.getInteger(32, Distance)});
}

static Fault moveHandles(ModulePart &Own, const ResourceRecords &New) {
  Module &M = Own.Code;
  HandleTracer Handles(M, Own.Info.Resources);
  for (FunctionId F : M.Functions.ids()) {
    Body &Code = M.Functions[F].Code;
    const Users Uses(Code);
    Fault Found;
    Code.forEachInstruction([&](InstId I) {
      auto ByRange = CreateHandleFromBindingOp::match(M, Code, I);
      if (!ByRange && !CreateHandleOp::match(M, Code, I))
        return;
      const ResourceRecord *R = Handles.trace(F, I).Record;
      if (!R) {
        Found = refuse(DiagID::Handle, "a handle is made for no resource")
                    .in(M.Functions[F].Name);
        return;
      }
      const ResourceBinding &To = New[R->Class][R->Binding.ID].Binding;
      if (isSamePlace(R->Binding, To))
        return;
      if (ByRange)
        Code.setOperand(
            I, 1,
            getBindingConstant(M, M.typeOf(ByRange->getBind()), R->Class, To));
      // In both operations the register comes before the flag and the callee.
      const size_t Position = Code.operands(I).size() - 3;
      Code.setOperand(I, Position,
                      moveRegister(M, Code, Uses, I, Code.operands(I)[Position],
                                   To.LowerBound - R->Binding.LowerBound));
    });
    if (Found)
      return Found;
  }
  return {};
}

Fault rebind(Draft &D, Span<Rebinding> Moves) {
  const ResourceRecords &Old = D.Source.Whole.Resources;
  Result<ResourceRecords> New = plan(D.Source, Moves);
  if (!New)
    return New.takeFault();
  for (auto [Class, Records] : enumerate(New->ByClass)) {
    if (Fault E = checkNewOverlaps(Old.ByClass[Class], Records))
      return E;
    if (D.Source.Whole.isLibrary())
      if (Fault E = checkLibraryStaysBound(D, Old.ByClass[Class], Records))
        return E;
  }
  for (ModulePart &Each : D.Modules) {
    if (Fault E = moveHandles(Each, *New))
      return E;
    for (ResourceRecord &R : Each.Info.Resources.all()) {
      const ResourceBinding &To = (*New)[R.Class][R.Binding.ID].Binding;
      Each.IsChanged |= !isSamePlace(R.Binding, To);
      R.Binding = To;
    }
  }
  return {};
}

} // namespace dxilgen::code::editing
