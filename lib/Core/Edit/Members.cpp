// Finds a member of a constant buffer by its path or by its offset.

#include "Members.h"
#include "Names.h"
#include "dxilgen/Core/Module/Sizes.h"

namespace dxilgen::code {

Result<Specialization> parseSpecialization(std::string_view Text) {
  const size_t Equals = Text.find('=');
  if (Equals == Text.npos)
    return refuse(DiagID::Argument,
                  "'{0}' is not a member, '=' and a value, as in Scene.count=3 "
                  "or b0+16:f32=0.5",
                  Text);
  return Specialization{std::string(editing::trim(Text.substr(0, Equals))),
                        std::string(Text.substr(Equals + 1))};
}

} // namespace dxilgen::code

namespace dxilgen::code::editing {

using spec::ComponentType;
using Variables = Span<const dxilgen_variable *>;

namespace {

/// A number in a buffer.
struct Slot {
  uint64_t Offset;
  ComponentType Type;
};

/// A variable, or what indices have chosen of one.
struct Place {
  const dxilgen_variable *Variable = nullptr;
  /// What the indices add to the variable's offset.
  uint64_t Distance = 0;
  size_t NumIndices = 0;
};

class MemberFinder {
public:
  MemberFinder(const Original &Source, GivenBuffers &Given)
      : Native16Bit(Source.Whole.Target.Native16Bit), Given(Given) {
    for (const dxilgen_resource *R :
         Span(Source.Reflection->resources, Source.Reflection->num_resources))
      if (R->resource_class == valueOf(spec::ResourceClass::CBuffer))
        Buffers.push_back(R);
  }

  Fault add(const Specialization &Value);

private:
  /// The length and the stride of each index that a variable takes.
  std::vector<std::pair<uint32_t, uint32_t>>
  listIndices(const dxilgen_variable &V) const;
  Fault findBuffer(std::string_view Name);
  Fault takeBuffer(std::string_view &Path);
  Fault takeElement(std::string_view &Path);
  Fault step(std::string_view &Path, Place &At) const;
  void addSlots(Place At);
  Fault findByPath(std::string_view Path);
  Fault findByOffset(std::string_view Address, size_t Count);
  Fault storeBytes();
  Fault storeNumbers(Span<std::string_view> Numbers);
  Fault store(uint64_t Offset, uint8_t Bits);

  const bool Native16Bit;
  GivenBuffers &Given;
  std::vector<const dxilgen_resource *> Buffers;

  // Of the value that is being added.
  const Specialization *Current = nullptr;
  const dxilgen_resource *Buffer = nullptr;
  std::optional<uint32_t> Element;
  std::vector<Slot> Slots;
  /// A variable that claims more numbers than a buffer holds is cut short.
  uint64_t StepsLeft = 0;
};

} // namespace

static Variables getMembers(const dxilgen_variable &V) {
  return {V.members, V.num_members};
}

/// A ConstantBuffer<T> has one variable, of its own name.
static Variables getMembers(const dxilgen_resource &R) {
  Variables All(R.variables, R.num_variables);
  bool IsWrapped = All.size() == 1 && All[0]->shape == DXILGEN_SHAPE_STRUCT &&
                   std::string_view(All[0]->name) == R.name;
  return IsWrapped ? getMembers(*All[0]) : All;
}

static const dxilgen_variable *findMember(Variables All,
                                          std::string_view Name) {
  for (const dxilgen_variable *V : All)
    if (V->name == Name)
      return V;
  return nullptr;
}

static std::string_view consumeName(std::string_view &Path) {
  std::string_view Name = Path.substr(0, Path.find_first_of(".["));
  Path.remove_prefix(Name.size());
  return Name;
}

static Result<uint32_t> consumeIndex(std::string_view &Path, uint32_t Length) {
  std::optional<uint64_t> Index =
      consumeFront(Path, "[") ? consumeNumber(Path) : std::nullopt;
  if (!Index || !consumeFront(Path, "]"))
    return refuse(DiagID::Argument, "expected an index, as in [0]");
  if (*Index >= Length)
    return refuse(DiagID::OutOfBounds, "the index {0} must be below {1}",
                  *Index, Length);
  return uint32_t(*Index);
}

static Failure refuseMember(std::string_view Name, Variables Choices) {
  std::vector<std::string> Names;
  for (const dxilgen_variable *V : Choices)
    Names.push_back(format("'{0}'", V->name));
  return refuse(DiagID::Argument, "there is no member '{0}'; there are {1}",
                Name, listNames(Names));
}

std::vector<std::pair<uint32_t, uint32_t>>
MemberFinder::listIndices(const dxilgen_variable &V) const {
  std::vector<std::pair<uint32_t, uint32_t>> All;
  for (size_t I = 0; I != V.num_dimensions; ++I)
    All.emplace_back(V.dimensions[I], V.strides[I]);
  const uint32_t Size = measureScalar(ComponentType(V.component), Native16Bit);
  auto InRows = [&](uint64_t Count) {
    return clampToWord(alignTo(Count * Size, RowBytes));
  };
  if (V.shape == DXILGEN_SHAPE_VECTOR)
    All.emplace_back(V.columns, Size);
  if (V.shape == DXILGEN_SHAPE_ROW_MAJOR)
    All.insert(All.end(), {{V.rows, InRows(V.columns)}, {V.columns, Size}});
  if (V.shape == DXILGEN_SHAPE_COLUMN_MAJOR)
    All.insert(All.end(), {{V.rows, Size}, {V.columns, InRows(V.rows)}});
  return All;
}

Fault MemberFinder::findBuffer(std::string_view Name) {
  std::vector<const dxilgen_resource *> Found;
  for (const dxilgen_resource *R : Buffers)
    if (*R->name && R->name == Name)
      Found.push_back(R);
  if (std::optional<Register> At = parseRegister(Name); At && Found.empty())
    for (const dxilgen_resource *R : Buffers)
      if (valueOf(At->Class) == R->resource_class && At->Space == R->space &&
          At->Number >= R->first_register &&
          At->Number - R->first_register < R->count) {
        Found.push_back(R);
        Element = At->Number - R->first_register;
      }
  if (Found.empty())
    return refuseResource(Name, "constant buffer", Buffers);
  if (Found.size() > 1)
    return refuse(DiagID::Argument, "'{0}' stands for {1} constant buffers",
                  Name, Found.size());
  Buffer = Found[0];
  return {};
}

Fault MemberFinder::takeElement(std::string_view &Path) {
  if (!Element && Buffer->count == 1 && !Path.starts_with('['))
    Element = 0;
  return Element ? Fault()
                 : consumeIndex(Path, Buffer->count).moveInto(Element);
}

/// Leaves the path from the first member on. As in HLSL, a member needs no
/// buffer's name before it.
Fault MemberFinder::takeBuffer(std::string_view &Path) {
  std::string_view Rest = Path, Name = consumeName(Rest);
  Fault NoBuffer = findBuffer(Name);
  if (!NoBuffer && !Rest.empty()) {
    Path = Rest;
    Fault Found = takeElement(Path);
    consumeFront(Path, ".");
    return Found;
  }
  std::vector<const dxilgen_resource *> Owners;
  for (const dxilgen_resource *R : Buffers)
    if (R->count == 1 && findMember(getMembers(*R), Name))
      Owners.push_back(R);
  if (Owners.size() > 1)
    return refuse(DiagID::Argument,
                  "{0} buffers have this member; put a buffer's name before it",
                  Owners.size());
  if (Owners.empty()) {
    Path = {};
    return NoBuffer ? NoBuffer : takeElement(Path);
  }
  Buffer = Owners[0];
  Element = 0;
  return {};
}

/// Takes an index, a component or a member.
Fault MemberFinder::step(std::string_view &Path, Place &At) const {
  const dxilgen_variable &V = *At.Variable;
  const auto Indices = listIndices(V);
  if (At.NumIndices == Indices.size()) {
    if (V.num_bit_fields)
      return refuse(DiagID::Unsupported, "a bit-field cannot be given alone");
    if (!V.num_members || !consumeFront(Path, "."))
      return refuse(DiagID::Argument, "'{0}' has no part '{1}'", V.name, Path);
    std::string_view Name = consumeName(Path);
    At = {findMember(getMembers(V), Name), At.Distance};
    return At.Variable ? Fault() : refuseMember(Name, getMembers(V));
  }
  auto [Length, Stride] = Indices[At.NumIndices++];
  const bool IsComponent = At.NumIndices == Indices.size() && !V.num_members &&
                           At.NumIndices > V.num_dimensions &&
                           Path.size() == 2 && Path[0] == '.';
  uint32_t Index = 0;
  if (IsComponent) {
    const size_t Letter = std::string_view("xyzwrgba").find(Path[1]);
    if (Letter == Path.npos || Letter % 4 >= Length)
      return refuse(DiagID::Argument, "a {0} has no component '{1}'", V.type,
                    Path[1]);
    Index = Letter % 4;
    Path = {};
  } else if (Fault E = consumeIndex(Path, Length).moveInto(Index)) {
    return E;
  }
  At.Distance += uint64_t(Index) * Stride;
  return {};
}

/// In the order of HLSL's initializers, so a matrix goes by rows.
void MemberFinder::addSlots(Place At) {
  const dxilgen_variable &V = *At.Variable;
  const auto Indices = listIndices(V);
  // Recursion would be as deep as a file likes.
  std::vector<uint64_t> Distances{At.Distance};
  for (auto [Length, Stride] : Span(Indices).dropFront(At.NumIndices))
    for (uint64_t Start : std::exchange(Distances, {}))
      for (uint64_t I = 0; I != Length && StepsLeft; ++I, --StepsLeft)
        Distances.push_back(Start + I * Stride);
  for (uint64_t Distance : Distances) {
    if (V.shape != DXILGEN_SHAPE_STRUCT)
      Slots.push_back({V.offset + Distance, ComponentType(V.component)});
    for (size_t I = 0; I != V.num_members && StepsLeft; ++I) {
      --StepsLeft;
      addSlots({V.members[I], Distance});
    }
  }
}

Fault MemberFinder::findByPath(std::string_view Path) {
  if (Fault E = takeBuffer(Path))
    return E;
  Variables Members = getMembers(*Buffer);
  if (!Buffer->num_variables)
    return refuse(
        DiagID::Argument,
        "the shader has no reflection for this buffer; give an offset "
        "and a type, as in b0+16:f32");
  if (Path.empty()) {
    for (const dxilgen_variable *V : Members)
      addSlots({V});
    return {};
  }
  std::string_view Name = consumeName(Path);
  // Reflection puts a ConstantBuffer<T>'s name before its members again.
  if (const dxilgen_variable *Own = findMember(Members, Name);
      Name == Buffer->name && Path.starts_with('.') &&
      !(Own && Own->num_members)) {
    std::string_view Rest = Path.substr(1), Next = consumeName(Rest);
    if (!Own || findMember(Members, Next))
      std::tie(Name, Path) = std::pair(Next, Rest);
  }
  Place At{findMember(Members, Name)};
  if (!At.Variable)
    return refuseMember(Name, Members);
  while (!Path.empty())
    if (Fault E = step(Path, At))
      return E;
  addSlots(At);
  return {};
}

static std::optional<ComponentType> parseScalarType(std::string_view Name) {
  if (equalsIgnoringCase(Name, "bool"))
    return ComponentType::I1;
  for (const spec::ComponentFormat &Format : spec::getComponentFormats())
    if (equalsIgnoringCase(Name, spec::getName(Format.Component)))
      return Format.Component;
  return {};
}

/// Reads "b0+16:f32". Several values follow each other, and bytes need no type.
Fault MemberFinder::findByOffset(std::string_view Address, size_t Count) {
  std::string_view Rest = Address.substr(0, Address.find_first_of("+:"));
  Address.remove_prefix(Rest.size());
  Rest = trim(Rest);
  if (Fault E = findBuffer(consumeName(Rest)))
    return E;
  if (Fault E = takeElement(Rest))
    return E;
  std::optional<uint64_t> Offset = 0;
  if (consumeFront(Address, "+")) {
    Address = trim(Address);
    Offset = consumeNumber(Address);
    Address = trim(Address);
  }
  const bool IsUntyped = Current->IsBytes && Address.empty();
  std::optional<ComponentType> Type = IsUntyped ? ComponentType::U16
                                      : consumeFront(Address, ":")
                                          ? parseScalarType(trim(Address))
                                          : std::nullopt;
  if (!Offset || *Offset > UINT32_MAX || !Type || !Rest.empty())
    return refuse(DiagID::Argument,
                  "expected a buffer, an offset and a type, as in b0+16:f32; "
                  "the types are bool, and f, i or u with 16, 32 or 64");
  const uint32_t Size = measureScalar(*Type, Native16Bit);
  if (*Offset % Size)
    return refuse(DiagID::Argument, "the offset must be a multiple of {0}",
                  Size);
  if (Current->IsBytes)
    Count = std::max<size_t>(Current->Value.size() / Size, 1);
  for (uint64_t I = 0; I != Count && StepsLeft; ++I, --StepsLeft)
    Slots.push_back({*Offset + I * Size, *Type});
  return {};
}

Fault MemberFinder::store(uint64_t Offset, uint8_t Bits) {
  if (Offset >= Buffer->padded_size)
    return refuse(DiagID::OutOfBounds, "the buffer has only {0} bytes",
                  Buffer->padded_size);
  GivenBuffer &Own = Given[Buffer->id];
  Own.Resource = Buffer;
  auto [Entry, IsNew] = Own.Elements[*Element].emplace(
      uint32_t(Offset), GivenByte{Bits, Current});
  if (Entry->second.Bits != Bits)
    return refuse(DiagID::Argument, "it is given another value as '{0}'",
                  Entry->second.By->Member);
  return {};
}

Fault MemberFinder::storeBytes() {
  uint64_t First = UINT64_MAX, End = 0;
  for (auto [Offset, Type] : Slots) {
    First = std::min(First, Offset);
    End = std::max(End, Offset + measureScalar(Type, Native16Bit));
  }
  // A program's own struct may have padding up to the end of the row.
  const std::string &Bytes = Current->Value;
  if (Bytes.size() < End - First ||
      Bytes.size() >
          (End - First > RowBytes ? alignTo(End, RowBytes) : End) - First)
    return refuse(DiagID::Argument, "it takes {0} bytes, not {1}", End - First,
                  Bytes.size());
  for (auto [Offset, Type] : Slots)
    for (uint32_t I = 0; I != measureScalar(Type, Native16Bit); ++I)
      if (Fault E = store(Offset + I, Bytes[Offset + I - First]))
        return E;
  return {};
}

Fault MemberFinder::storeNumbers(Span<std::string_view> Numbers) {
  if (Numbers.size() != Slots.size())
    return refuse(DiagID::Argument, "it takes {0} {1}, not {2}", Slots.size(),
                  Slots.size() == 1 ? "value" : "values", Numbers.size());
  for (auto [N, Own] : enumerate(Slots)) {
    Result<uint64_t> Bits = parseScalar(Numbers[N], Own.Type, Native16Bit);
    if (!Bits)
      return Bits.takeFault();
    for (uint32_t I = 0; I != measureScalar(Own.Type, Native16Bit); ++I)
      if (Fault E = store(Own.Offset + I, uint8_t(*Bits >> 8 * I)))
        return E;
  }
  return {};
}

Fault MemberFinder::add(const Specialization &Value) {
  Current = &Value;
  Element.reset();
  Slots.clear();
  StepsLeft = uint64_t(4) * spec::kMaxCBufferSize * RowBytes;
  const std::vector<std::string_view> Numbers =
      splitValues(Value.IsBytes ? "" : std::string_view(Value.Value));
  const std::string_view Member = trim(Value.Member);
  // A name may be in a namespace.
  const bool IsAddress =
      contains(Member, '+') ||
      (contains(Member, ':') && Member.find("::") == Member.npos);
  if (Fault E =
          IsAddress ? findByOffset(Member, Numbers.size()) : findByPath(Member))
    return E;
  if (!StepsLeft)
    return refuse(DiagID::Limit, "it is larger than any constant buffer");
  if (Slots.empty())
    return refuse(DiagID::Argument, "it holds no number");
  return Value.IsBytes ? storeBytes() : storeNumbers(Numbers);
}

Result<GivenBuffers> resolveMembers(const Original &Source,
                                    Span<Specialization> All) {
  if (!Source.Reflection)
    return Source.ReflectionProblem;
  GivenBuffers Given;
  MemberFinder Finder(Source, Given);
  for (const Specialization &Each : All)
    if (Fault E = Finder.add(Each))
      return std::move(*E).after(
          format("cannot specialize '{0}': ", Each.Member));
  return Given;
}

} // namespace dxilgen::code::editing
