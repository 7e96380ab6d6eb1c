// Checks the declarations of resources, and the ways in which textures are
// used.

#include "Interface/Rules.h"
#include "dxilgen/Core/Support/Ranges.h"

namespace dxilgen {

using namespace code;
using spec::ResourceClass;
using spec::ResourceKind;

/// Each kind has one class but for UAV, unless it is always one.
static ResourceClass chooseClass(const ResourceDeclaration &D) {
  for (ResourceClass Class :
       {ResourceClass::SRV, ResourceClass::CBuffer, ResourceClass::Sampler})
    if (getShape(D.Kind).Classes & spec::maskOf(Class) &&
        !has(D.How, Usage::Writable))
      return Class;
  return ResourceClass::UAV;
}

static unsigned getItemWidth(const ResourceDeclaration &D) {
  const spec::ComponentFormat *Format =
      spec::findComponentFormat(D.Item.Component);
  return Format ? getWidth(Format->Overload) : 0;
}

ResourceDeclaration repack(ResourceDeclaration D) {
  bool IsTight = D.Kind == ResourceKind::StructuredBuffer;
  if (D.Contents && (IsTight || D.Kind == ResourceKind::CBuffer ||
                     D.Kind == ResourceKind::TBuffer))
    D.Contents = D.Contents->repack(IsTight ? LayoutPacking::Tight
                                            : LayoutPacking::Rows);
  else
    D.Contents.reset();
  return D;
}

ResourceRecord createRecord(const ResourceDeclaration &D) {
  ResourceRecord R{
      chooseClass(D),
      D.Kind,
      {},
      D.Name,
      {0, D.Where.Space, D.Where.Register.value_or(0), D.Where.Count}};
  const spec::ResourceShape &Shape = getShape(D.Kind);
  uint32_t Size = D.Contents ? D.Contents->size() : 0;
  // A 64-bit component is a pair of words. The other two have no element, but
  // DXC gives them one.
  if (Shape.IsTyped)
    R.Component =
        getItemWidth(D) == 64 ? spec::ComponentType::U32 : D.Item.Component;
  else if (D.Kind == ResourceKind::TBuffer)
    R.Component = spec::ComponentType::U32;
  else if (D.Kind == ResourceKind::RTAccelerationStructure)
    R.Component = spec::ComponentType::I32;
  else if (D.Kind == ResourceKind::StructuredBuffer)
    R.Stride = Size;
  else if (D.Kind == ResourceKind::CBuffer)
    R.Size = Size;
  else if (D.Kind == ResourceKind::Sampler)
    R.Sampler = D.Sampler;
  if (Shape.IsFeedback)
    R.Feedback = D.Feedback;
  R.SampleCount = Shape.HasSamples ? D.Samples : 0;
  R.GloballyCoherent = has(D.How, Usage::GloballyCoherent);
  R.ReorderCoherent = has(D.How, Usage::ReorderCoherent);
  R.RasterizerOrdered = has(D.How, Usage::RasterizerOrdered);
  R.HasCounter = has(D.How, Usage::WithCounter);
  return R;
}

/// Empty if it has what its kind needs.
static std::string findTypeFault(const ResourceDeclaration &D) {
  const spec::ResourceShape &Shape = getShape(D.Kind);
  if (!Shape.Classes)
    return "it needs a kind that fits the call, such as "
           "ResourceKind::Texture2D for a texture";
  if (Fault E = Shape.IsTyped ? checkDataType(D.Item) : Fault())
    return E->Message;
  if (Shape.IsTyped &&
      (getItemWidth(D) < 16 || getItemWidth(D) * D.Item.Count > 128))
    return "a typed element has 16-, 32- or 64-bit numbers, and at most 16 "
           "bytes";
  if (!spec::isCase(D.Sampler) || !spec::isCase(D.Feedback) ||
      D.Samples > UINT8_MAX)
    return "its kind of sampler or feedback, or its number of samples, is out "
           "of range";
  if (!contains({ResourceKind::CBuffer, ResourceKind::TBuffer,
                 ResourceKind::StructuredBuffer},
                D.Kind))
    return "";
  if (!D.Contents || D.Contents->error())
    return D.Contents ? D.Contents->error()->message() : "it needs a Layout";
  if (D.Kind != ResourceKind::StructuredBuffer)
    return D.Contents->kind() == Layout::Kind::Struct
               ? ""
               : "its Layout must be a buffer or a struct";
  return D.Contents->size() <= spec::kMaxStructBufferStride
             ? ""
             : format("the element has {0} bytes; the limit is {1}",
                      D.Contents->size(), spec::kMaxStructBufferStride);
}

static const char *findUseFault(const ResourceDeclaration &D,
                                ShaderTarget Target, bool IsNameTaken) {
  if (!D.Where.Count)
    return "is an array of no resources; give a count, or Binding::Unbounded";
  if (D.Where.Count != Binding::Unbounded && D.Where.Register < UINT32_MAX &&
      uint64_t(D.Where.Register.value_or(0)) + D.Where.Count - 1 > UINT32_MAX)
    return "runs past the last register";
  if (has(D.How, Usage::WithCounter) &&
      D.Kind != ResourceKind::StructuredBuffer)
    return "cannot have a counter; only a structured buffer can";
  if (has(D.How, Usage::WithCounter | Usage::GloballyCoherent))
    return "cannot both have a counter and be globally coherent";
  if (!(getShape(D.Kind).Classes & spec::maskOf(chooseClass(D))))
    return "is of a kind that cannot be written";
  if (D.Where.InHeap && Target.Model < ShaderModel{6, 6})
    return "is in the heap, which needs shader model 6.6";
  if (D.Name.empty() || contains(D.Name, '\0') || IsNameTaken)
    return "is no name, or names another resource too";
  return nullptr;
}

Fault checkDeclaration(const ResourceDeclaration &D, ShaderTarget Target,
                       bool IsNameTaken) {
  if (std::string Cause = findTypeFault(D); !Cause.empty())
    return refuse(DiagID::Argument, "cannot be declared: {0}", Cause);
  if (const char *Cause = findUseFault(D, Target, IsNameTaken))
    return Failure{DiagID::Argument, Cause};
  return {};
}

std::string describeKind(const ResourceRecord &R) {
  return format("'{0}' is a {1}", R.Name, spec::getName(R.Kind));
}

Fault assignDeclaredRegisters(Span<std::pair<ResourceRecord *, Binding>> All) {
  std::vector<const ResourceRecord *> Named;
  std::vector<RegisterRequest> Requests;
  // An unbounded array comes last, since it takes all that is left.
  for (bool Unbounded : {false, true})
    for (auto [R, Where] : All) {
      if (Where.InHeap || Unbounded != (Where.Count == Binding::Unbounded))
        continue;
      if (!Where.Register)
        Requests.push_back(
            {R->Name, R->Class, &R->Binding, /*IsImplicit=*/true});
      else if (*Where.Register != UINT32_MAX)
        Named.push_back(R);
    }
  sortBy(Named, [](const ResourceRecord *R) {
    return std::tuple(R->Class, R->Binding.Space, R->Binding.LowerBound, R);
  });

  // The named registers, as ranges that do not overlap.
  std::vector<ResourceBinding> Taken;
  Taken.reserve(Named.size());
  for (const ResourceRecord *R : Named) {
    const ResourceBinding &Own = R->Binding;
    if (Taken.empty() || Requests.back().Class != R->Class ||
        Taken.back().Space != Own.Space ||
        Taken.back().getUpperBound() < Own.LowerBound)
      Requests.push_back(
          {"", R->Class, &Taken.emplace_back(Own), /*IsImplicit=*/false});
    ResourceBinding &Last = Taken.back();
    uint32_t End = std::max(Last.getUpperBound(), Own.getUpperBound());
    Last.Size = End == UINT32_MAX ? ResourceBinding::Unbounded
                                  : End - Last.LowerBound + 1;
  }
  return assignRegisters(Requests);
}

Fault checkTexelDetail(const ResourceRecord &Texture, bool IsStore,
                       bool HasDetail) {
  bool HasSamples = getShape(Texture.Kind).HasSamples;
  if (HasDetail == HasSamples ||
      (HasDetail && !IsStore && Texture.Class == ResourceClass::SRV))
    return {};
  return refuse(DiagID::Argument, "{0}{1}", describeKind(Texture),
                HasSamples ? "; give a sample"
                : IsStore  ? ", which has no samples"
                           : " that is written, so it has no mip levels");
}

/// Empty if these go together.
static std::string findSampleFault(const ResourceRecord &Texture,
                                   const ResourceRecord &Sampler,
                                   BasicSampleOptions<bool> O) {
  const spec::ResourceShape &Shape = getShape(Texture.Kind);
  if (!Shape.HasMips || Texture.Class != ResourceClass::SRV)
    return describeKind(Texture) + "; only a read-only texture with one sample "
                                   "for each texel can be sampled";
  if (Sampler.Kind != ResourceKind::Sampler)
    return describeKind(Sampler) +
           ", but the second argument must be a sampler";
  if (O.Compare != (Sampler.Sampler == spec::SamplerKind::Comparison))
    return "SampleOptions::Compare and SamplerKind::Comparison go together";
  if (O.Level + O.Bias + (O.GradientX || O.GradientY) > 1 ||
      (O.Level && O.Clamp))
    return "give one of a level, a bias and gradients, and no clamp with a "
           "level";
  if (O.Offset && !Shape.Offsets)
    return describeKind(Texture) + ", which takes no offset";
  return "";
}

Result<OpCode> chooseSample(const ResourceRecord &Texture,
                            const ResourceRecord &Sampler,
                            BasicSampleOptions<bool> O, bool IsLevelZero) {
  if (std::string Cause = findSampleFault(Texture, Sampler, O); !Cause.empty())
    return Failure{DiagID::Argument, std::move(Cause)};
  bool HasGradients = O.GradientX || O.GradientY;
  if (!O.Compare)
    return O.Level        ? OpCode::SampleLevel
           : O.Bias       ? OpCode::SampleBias
           : HasGradients ? OpCode::SampleGrad
                          : OpCode::Sample;
  if (IsLevelZero)
    return OpCode::SampleCmpLevelZero;
  return O.Level        ? OpCode::SampleCmpLevel
         : O.Bias       ? OpCode::SampleCmpBias
         : HasGradients ? OpCode::SampleCmpGrad
                        : OpCode::SampleCmp;
}

} // namespace dxilgen
