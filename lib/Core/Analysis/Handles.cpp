#include "dxilgen/Core/Analysis/Handles.h"
#include "dxilgen/Core/Calls/Calls.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen::code {

using spec::ResourceClass;

std::string HandleFacts::describe() const {
  return Record ? Record->describe() : format("the {0}", getClassName(Class));
}

/// Counts the scalars of \p T, but no further than two.
static unsigned countScalars(const TypeTable &Types, TypeId T,
                             unsigned Depth = 0) {
  if (Types[T].is(TypeClass::Vector) ||
      (Types[T].is(TypeClass::Array) && Types[T].Number > 1))
    return std::min<uint64_t>(Types[T].Number, 2);
  if (!Types[T].isAggregate() || Depth > 8)
    return 1;
  unsigned Count = 0;
  for (TypeId Element : Types.elements(T).takeFront(2))
    Count += countScalars(Types, Element, Depth + 1);
  return std::min(Count, 2u);
}

static void describeByRecord(const Module &M, HandleFacts &Facts) {
  const ResourceRecord &R = *Facts.Record;
  Facts.Class = R.Class;
  Facts.Kind = R.Kind;
  Facts.Component = R.Component.value_or(spec::ComponentType::Invalid);
  Facts.Compares = R.Sampler == spec::SamplerKind::Comparison;
  Facts.HasCounter = R.HasCounter;
  Facts.Size = R.Size;
  // A record does not count components; the first member of its type does.
  if (TypeId T = R.getStruct(M); T && M.Types.countMembers(T))
    Facts.HasComponents = countScalars(M.Types, M.Types.member(T, 0)) > 1;
}

static void describeByWords(PropertyWords Words, HandleFacts &Facts) {
  Facts.Class = Words.getClass();
  Facts.Kind = Words.getKind();
  Facts.Component =
      spec::ComponentType(Words.get(spec::TypedPropertyBit::CompType));
  Facts.HasComponents = Words.get(spec::TypedPropertyBit::CompCount) > 1;
  Facts.Compares = Facts.HasCounter =
      Words.has(spec::BasicPropertyBit::SamplerCmpOrHasCounter);
  Facts.IsReorderCoherent =
      Words.has(spec::BasicPropertyBit::IsReorderCoherent);
  Facts.Size = Words.Detail;
  Facts.IsMade = Facts.IsAnnotated = true;
}

HandleTracer::HandleTracer(const Module &M, const ResourceRecords &Resources)
    : M(M), Resources(Resources) {
  BySymbol.resize(M.Variables.size());
  for (const ResourceRecord &R : Resources.all()) {
    if (VariableId Symbol = M.findVariable(R.Symbol);
        Symbol && !BySymbol[Symbol])
      BySymbol[Symbol] = &R;
    ByBinding.try_emplace(
        {uint32_t(R.Class), R.Binding.Space, R.Binding.LowerBound}, &R);
  }
}

template <typename Stepper>
Value HandleTracer::follow(Memo &Known, FunctionId In, Value V, Stepper Step) {
  std::vector<Value *> Path;
  for (Value Next; (Next = Step(V)); V = Next) {
    auto [Entry, IsNew] = Known.try_emplace(uint64_t(In.Index) << 32 | V.key());
    if (!IsNew) {
      V = Entry->second;
      break;
    }
    Path.push_back(&Entry->second);
  }
  for (Value *End : Path)
    *End = V;
  return V;
}

Value HandleTracer::findFirstChoice(FunctionId In, Value Start) {
  const Body &Code = M.Functions[In].Code;
  return follow(Choices, In, Start, [&](Value V) {
    InstId I = V.as<InstId>();
    if (!I || !contains({InstKind::Phi, InstKind::Select}, Code[I].Kind) ||
        Code.operands(I).empty())
      return Value();
    return Code.operands(I)[Code[I].Kind == InstKind::Select];
  });
}

Value HandleTracer::findBase(FunctionId In, Value Pointer) {
  const Body &Code = M.Functions[In].Code;
  auto Derives = [](InstKind Kind) {
    return Kind == InstKind::GetElementPtr || Kind == InstKind::BitCast;
  };
  return follow(Bases, In, Pointer, [&](Value V) {
    if (InstId I = V.as<InstId>(); I && Derives(Code[I].Kind))
      return Code.operands(I)[0];
    ConstantId C = V.as<ConstantId>();
    return C && Derives(M.Constants[C].Operation) ? M.Constants.operands(C)[0]
                                                  : Value();
  });
}

HandleFacts HandleTracer::traceCreation(FunctionId In, Value Handle) {
  const Body &Code = M.Functions[In].Code;
  InstId Call = Handle.as<InstId>();
  HandleFacts Facts;
  if (auto Create = CreateHandleOp::match(M, Code, Call)) {
    Facts.IsMade = Facts.NamesWhole = true;
    Facts.Class = ResourceClass(
        M.findWord(Create->getResourceClass()).value_or(UINT32_MAX));
    std::optional<uint32_t> ID =
        M.findWord(findFirstChoice(In, Create->getRangeId()));
    if (Facts.Class < ResourceClass::Invalid && ID &&
        *ID < Resources[Facts.Class].size())
      Facts.Record = &Resources[Facts.Class][*ID];
  } else if (auto Bind = CreateHandleFromBindingOp::match(M, Code, Call)) {
    auto Get = [&](BindingField Field) {
      return M.getField(Bind->getBind(), unsigned(Field));
    };
    if (M.isLiteral(Bind->getBind()))
      Facts.Class = ResourceClass(Get(BindingField::Class));
    if (auto *Found =
            findIn(ByBinding,
                   std::tuple(uint32_t(Facts.Class), Get(BindingField::Space),
                              Get(BindingField::LowerBound)))) {
      Facts.Record = *Found;
      Facts.NamesWhole = Facts.Record->Binding.getUpperBound() ==
                         Get(BindingField::UpperBound);
    }
  } else if (auto Wrap = CreateHandleForLibOp::match(M, Code, Call)) {
    if (InstId Load = Wrap->getResource().as<InstId>();
        Load && Code[Load].Kind == InstKind::Load) {
      Value Pointer = Code.operands(Load)[0];
      Facts.Record = findRecord(findBase(In, Pointer));
      Facts.IsMade = Facts.Record;
      Facts.NamesWhole = Pointer.is<VariableId>();
    }
  }
  return Facts;
}

HandleFacts HandleTracer::trace(FunctionId In, Value Handle) {
  auto Annotate =
      AnnotateHandleOp::match(M, M.Functions[In].Code, Handle.as<InstId>());
  HandleFacts Facts = traceCreation(In, Annotate ? Annotate->getRes() : Handle);
  if (Annotate)
    describeByWords({M.getField(Annotate->getProps(), 0),
                     M.getField(Annotate->getProps(), 1)},
                    Facts);
  else if (Facts.IsMade && Facts.Record)
    describeByRecord(M, Facts);
  return Facts;
}

HandleFacts HandleTracer::traceFirstUAV(FunctionId In, Value Handle) {
  HandleFacts Facts = trace(In, findFirstChoice(In, Handle));
  if (Facts.Class != ResourceClass::UAV ||
      !(Facts.IsAnnotated || (Facts && Facts.NamesWhole)))
    return {};
  if (!Facts.IsAnnotated || !Facts.NamesWhole ||
      (Facts.Record && Facts.Record->Class != Facts.Class))
    Facts.Record = nullptr;
  return Facts;
}

void markAtomic64Uses(const ShaderView &S, ResourceRecords &All) {
  if (!anyOf(S.M.Functions, [&](const Function &F) {
        return S.M.Types[S.M.signatureOf(F)[0]].isInteger(64);
      }))
    return;
  HandleTracer Handles(S);
  for (FunctionId F : S.M.Functions.ids())
    S.forEachOperation(F, [&](const OperationView &Op) {
      if (!S.M.Types[S.M.Functions[F].Code[Op.call()].Type].isInteger(64))
        return;
      if (const ResourceRecord *R =
              Handles.traceFirstUAV(F, Op.findOperand(ResourceAccess::Atomic))
                  .Record)
        All[ResourceClass::UAV][R->Binding.ID].Has64BitAtomics = true;
    });
}

} // namespace dxilgen::code
