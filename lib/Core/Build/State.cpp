// Keeps a builder's mistakes, and checks the references that its user gives.

#include "State.h"
#include "dxilgen/Core/Code/Printer.h"
#include "dxilgen/Core/Verify/Findings.h"

namespace dxilgen::build {

State::State(ShaderTarget Target, OperationSet Operations)
    : DeclarationContext{Target}, Operations(std::move(Operations)),
      Typing(M.Types, Target.Native16Bit), Symbols(M.Types),
      I1(M.Types.getInteger(1)), I32(M.Types.getInteger(32)),
      F32(M.Types.get(TypeClass::Float)) {
  Report = [this](const char *Name, code::Failure Mistake) {
    if (begin(Name))
      fail(std::move(Mistake));
  };
  if (code::Fault Wrong = checkBuilderTarget(Target)) {
    Report("Builder", *Wrong);
    this->Target = {};
  }
  Info.Target = this->Target;
}

Builder::Builder(ShaderTarget Target, OperationSet Operations)
    : StageBuilder(nullptr, nullptr),
      Self(std::make_unique<State>(Target, std::move(Operations))) {
  Shared = Self.get();
  if (Self->Info.isLibrary())
    return;
  Described = &Self->Entries.emplace_back();
  Described->Stage = Self->Target.Stage;
}

Builder::~Builder() = default;

Span<code::Failure> Builder::errors() const { return Self->Errors; }

uint32_t Builder::report(std::string_view Cause) {
  Self->Report("report", {DiagID::Argument, std::string(Cause)});
  return PoisonId;
}

void Builder::nameCalls(const char *Call) { Self->OuterCall = Call; }

bool State::begin(const char *Name) {
  // Half of what a Value can name leaves room for what one call may add.
  constexpr size_t Limit = code::Value::MaxIndex / 2;
  Call = OuterCall ? OuterCall : Name;
  Failed = false;
  if (IsFinished)
    fail("finish() was called already; each shader needs a builder of its own");
  else if (std::max<size_t>({Values.size(), M.Constants.size(),
                             Current ? body().countInstIds() : 0}) > Limit)
    fail(code::refuse(DiagID::Limit, "a shader has at most {0} values", Limit));
  return !Failed;
}

bool State::beginCode(const char *Name) {
  if (!begin(Name))
    return false;
  // A refused call may be why there is no block.
  if (!Current && !Errors.empty())
    Failed = true;
  else if (!Current)
    fail("code needs a function; call entry() or enter()");
  else if (!isOpen())
    fail("the current block has ended already, with a branch or a return");
  return !Failed;
}

bool State::fail(const code::Fault &Mistake) {
  if (!Mistake || std::exchange(Failed, true) || Errors.size() == MaxFindings)
    return Failed;
  code::Failure New = code::Failure(*Mistake).after(format("{0}: ", Call));
  if (New.Where.Function.empty() && Current)
    New.Where.Function = M.Functions[Current].Name;
  if (!New.Where.Location && Debug.Here.Line)
    New.Where.Location = Debug.Here;
  if (Errors.empty() || Errors.back().str() != New.str())
    Errors.push_back(std::move(New));
  return true;
}

bool State::failWith(std::string_view Pattern, Span<code::Piece> Pieces) {
  return fail(
      code::Failure{DiagID::Argument, code::substitute(Pattern, Pieces)});
}

std::string State::describe(TypeId T) const {
  return code::describe(M.Types, T);
}

std::string State::describe(Span<TypedValue> Group) const {
  return format(Group.size() == 1 ? "{1}" : "{0} x {1}", Group.size(),
                describe(Group[0].Type));
}

std::optional<uint32_t> State::find(uint32_t Id, size_t Count,
                                    const char *What) {
  // What follows from a mistake is not reported too.
  Failed |= Id == PoisonId && !Errors.empty();
  if (Id < FirstId || Id - FirstId >= Count)
    fail(Id ? "the {0} is not one of this builder's" : "a {0} is missing",
         What);
  return Failed ? std::nullopt : std::optional(Id - FirstId);
}

TypeId State::get(Type T) {
  return TypeId(find(T.Id, M.Types.size(), "type").value_or(I32.Index));
}

TypeId State::getData(Type T) {
  TypeId Found = get(T);
  if (!M.Types[Found].holdsData())
    fail("no value can have the type {0}", describe(Found));
  return Failed ? I32 : Found;
}

Lanes State::get(Value V) {
  std::optional<uint32_t> At = find(V.Id, Values.size(), "value");
  if (At && Values[*At].Owner && Values[*At].Owner != Current)
    fail("the value belongs to the function '{0}'",
         M.Functions[Values[*At].Owner].Name);
  if (At && Groups[Values[*At].Group][0].Type == code::TypeTable::Void)
    fail("the value is that of a call which gives none");
  if (Failed)
    return {undef(I32)};
  Span<TypedValue> Group = Groups[Values[*At].Group];
  return {Group.begin(), Group.end()};
}

TypedValue State::getOne(Value V) {
  Lanes Group = get(V);
  if (Group.size() != 1)
    fail("it takes a single value here, not {0}", describe(Group));
  return Group[0];
}

Lanes State::expect(std::string_view What, Value V, TypeId T, uint32_t Count) {
  if (!V)
    fail("{0} is missing", What);
  Lanes Group = get(V);
  if (Group.size() == Count &&
      code::countWith(Group, &TypedValue::Type, T) == Count)
    return Group;
  Lanes Wanted(Count, undef(T));
  fail("{0} must be {1}, not {2}", What, describe(Wanted), describe(Group));
  return Wanted;
}

BlockId State::get(Block B) {
  std::optional<uint32_t> At = find(B.Id, Blocks.size(), "block");
  if (At && Blocks[*At].first != Current)
    fail("the block belongs to the function '{0}'",
         M.Functions[Blocks[*At].first].Name);
  return Failed ? CurrentBlock : Blocks[*At].second;
}

Type State::give(TypeId T) {
  // Printing and writing a type recurse on it.
  constexpr unsigned MaxDepth = 2 * MaxLayoutDepth;
  while (Depths.size() <= T.Index) {
    unsigned Depth = 0;
    for (TypeId Part : M.Types.elements(TypeId(uint32_t(Depths.size()))))
      Depth = std::max<unsigned>(Depth, Depths[Part.Index] + 1);
    Depths.push_back(uint8_t(std::min(Depth, MaxDepth + 1)));
  }
  if (Depths[T.Index] > MaxDepth)
    fail(
        code::refuse(DiagID::Limit, "types nest more than {0} deep", MaxDepth));
  return name<Type>(T.Index);
}

Value State::give(Span<TypedValue> Group, uint8_t ItemLanes) {
  if (Failed)
    return {PoisonId};
  bool IsLocal = code::anyOf(
      Group, [](TypedValue V) { return !code::Module::isConstant(V.V); });
  Values.push_back(
      {Groups.add(Group), IsLocal ? Current : FunctionId(), ItemLanes});
  return name<Value>(Values.size() - 1);
}

Block State::give(FunctionId F, BlockId B) {
  if (!Failed)
    Blocks.emplace_back(F, B);
  return name<Block>(Blocks.size() - 1);
}

} // namespace dxilgen::build
