// Rules for metadata that ModuleInfo cannot hold, or that its reader refuses
// without the name of a rule.

#include "Module/Internal.h"
#include "Verifier.h"
#include "dxilgen/IR/ModuleTarget.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace dxilgen;
using namespace dxilgen::verify;
using spec::valueOf;

static SmallVector<const MDNode *> getRecords(const Module &M, StringRef Name) {
  const NamedMDNode *Named = M.getNamedMetadata(Name);
  return Named ? to_vector_of<const MDNode *>(Named->operands())
               : SmallVector<const MDNode *>();
}

static void checkNames(Report &R) {
  const StringRef Others[] = {spec::kDxilDxrPayloadAnnotationsMDName,
                              spec::kDxilTargetTypesMDName,
                              spec::kDxilIntermediateOptionsMDName,
                              spec::kDxilSourceContentsMDName,
                              spec::kDxilSourceDefinesMDName,
                              spec::kDxilSourceMainFileNameMDName,
                              spec::kDxilSourceArgsMDName,
                              spec::kDxilDxcBindingTableMDName};
  for (const NamedMDNode &Named : R.M.named_metadata())
    if (StringRef Name = Named.getName();
        !Name.starts_with("llvm.") && isForBitcode(Name) &&
        !isDescribed(Name) && !is_contained(Others, Name))
      R.fail("Meta.Known", Named, "DXIL has no !{0}; remove it", Name);
}

static void checkResourceLists(Report &R, const MDNode &Lists) {
  for (unsigned Class = 0; Class != valueOf(spec::ResourcesField::NumFields);
       ++Class) {
    const MDNode *List = getNode(Lists, Class);
    const char *Name = getClassName(dxil::ResourceClass(Class));
    for (unsigned I = 0; List && I != List->getNumOperands(); ++I) {
      const MDNode *Record = getNode(*List, I);
      if (!Record)
        continue;
      if (auto ID = getNumber(*Record, valueOf(spec::ResourceField::ID));
          ID && *ID != I)
        R.fail("Meta.DenseResIDs", spec::kDxilResourcesMDName,
               "{0} {1} of !dx.resources has the ID {2}, but must have its "
               "position",
               Name, I, *ID);
      constexpr uint64_t Views = spec::maskOf(dxil::ResourceClass::SRV) |
                                 spec::maskOf(dxil::ResourceClass::UAV);
      if (auto Kind = getNumber(*Record, valueOf(spec::SRVField::Shape));
          Kind && Views & spec::maskOf(Class) &&
          !(getShape(dxil::ResourceKind(*Kind)).Classes & Views))
        R.fail("Sm.InvalidResourceKind", spec::kDxilResourcesMDName,
               "{0} {1} of !dx.resources has the kind {2}, but must be a "
               "buffer or a texture",
               Name, I, spell(spec::ResourceKind(*Kind)));
    }
  }
}

static void checkWaveTags(Report &R, const MDNode &Properties,
                          ShaderModel Model) {
  const Place At = spec::kDxilEntryPointsMDName;
  bool IsSecond = false;
  for (unsigned I = 0; I + 1 < Properties.getNumOperands(); I += 2) {
    bool IsRange =
        getNumber(Properties, I) == valueOf(spec::EntryTag::RangedWaveSize);
    if (!IsRange &&
        getNumber(Properties, I) != valueOf(spec::EntryTag::WaveSize))
      continue;
    if (std::exchange(IsSecond, true))
      R.fail("Sm.WaveSizeTagDuplicate", At,
             "an entry point has two wave sizes; keep one");
    if (IsRange && Model.Minor < 8)
      R.fail("Sm.WaveSizeRangeNeedsSM68Plus", At,
             "a range of wave sizes (tag 23) needs shader model 6.8");
    if (!IsRange && Model.Minor != 6 && Model.Minor != 7)
      R.fail("Sm.WaveSizeNeedsSM66or67", At,
             "a single wave size (tag 11) is for shader models 6.6 and 6.7; "
             "later ones take a range (tag 23)");
    const MDNode *Sizes = getNode(Properties, I + 1);
    unsigned Wanted = IsRange ? 3 : 1;
    if (!Sizes || Sizes->getNumOperands() != Wanted)
      R.fail(IsRange ? "Sm.WaveSizeRangeExpectsThreeParams"
                     : "Sm.WaveSizeExpectsOneParam",
             At, "this tag of wave sizes needs a list of {0}", Wanted);
    else if (!all_of(seq(Wanted),
                     [&](unsigned N) { return getNumber(*Sizes, N); }))
      R.fail("Sm.WaveSizeNeedsConstantOperands", At,
             "a wave size must be an integer");
  }
}

static void checkPayloadAnnotations(Report &R, const MDNode &Node) {
  bool IsSound = getNumber(Node, 0) == 0u;
  // The tag is followed by pairs of a type and its fields.
  for (unsigned I = 2; I < Node.getNumOperands(); I += 2) {
    const MDNode *Fields = getNode(Node, I);
    for (unsigned N = 0; Fields && N != Fields->getNumOperands(); ++N) {
      const MDNode *Field = getNode(*Fields, N);
      IsSound &= Field && getNumber(*Field, 0) == 0u &&
                 !(getNumber(*Field, 1).value_or(0) &
                   ~spec::PayloadAccessQualifierValidMask);
    }
  }
  if (!IsSound)
    R.fail(
        "Meta.WellFormed", spec::kDxilDxrPayloadAnnotationsMDName,
        "a payload's annotations must have the tag 0, and each field's access "
        "must be within the mask {0:x}",
        spec::PayloadAccessQualifierValidMask);
}

void verify::checkRawMetadata(Report &R) {
  const Module &M = R.M;
  if (M.getTargetTriple().str() != FinishedTriple)
    return R.fail("Meta.Target", "",
                  "the target triple is '{0}', but must be '{1}'",
                  M.getTargetTriple().str(), FinishedTriple);
  checkNames(R);
  for (const MDNode *Lists : getRecords(M, spec::kDxilResourcesMDName))
    checkResourceLists(R, *Lists);
  for (const MDNode *Node :
       getRecords(M, spec::kDxilDxrPayloadAnnotationsMDName))
    checkPayloadAnnotations(R, *Node);
  Expected<ShaderTarget> Target = getModuleTarget(M);
  if (!Target) {
    // The reader tells of the entry records' faults.
    std::string Cause = toString(Target.takeError());
    if (StringRef(Cause).contains(spec::kDxilShaderModelMDName))
      R.note("Sm.Name", spec::kDxilShaderModelMDName,
             diagnose(DiagID::Target, Cause));
    return;
  }
  for (const MDNode *Entry : getRecords(M, spec::kDxilEntryPointsMDName))
    if (auto *Properties =
            getNode(*Entry, valueOf(spec::EntryPointField::Properties)))
      checkWaveTags(R, *Properties, Target->Model);
}
