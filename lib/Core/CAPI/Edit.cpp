// The functions of dxilgen/c/edit.h.

#include "Interface/Result.h"

using namespace dxilgen;
using namespace dxilgen::code;

constexpr uint32_t EditFlags =
    DXILGEN_STRIP_REFLECTION | DXILGEN_STRIP_ROOT_SIGNATURE |
    DXILGEN_STRIP_DEBUG | DXILGEN_STRIP_PRIVATE | DXILGEN_REMOVE_UNUSED;

static Fault checkIsGiven(bool IsGiven, const char *What) {
  return IsGiven ? Fault() : refuse(DiagID::Argument, "{0} is null", What);
}

static Fault addMoves(EditOptions &Options, Span<dxilgen_rebinding> Moves) {
  if (Fault E =
          checkIsGiven(Moves.begin() || Moves.empty(), "the list of moves"))
    return E;
  for (const dxilgen_rebinding &Each : Moves) {
    if (Fault E = checkIsGiven(Each.resource, "a resource's name"))
      return E;
    Options.Rebindings.push_back(
        {Each.resource, Each.first_register, Each.space});
  }
  return {};
}

static Fault addValues(EditOptions &Options, Span<dxilgen_specialization> All) {
  if (Fault E = checkIsGiven(All.begin() || All.empty(), "the list of values"))
    return E;
  for (const dxilgen_specialization &Each : All) {
    if (Fault E = checkIsGiven(Each.member && (Each.text || Each.bytes),
                               "a member's name or its value"))
      return E;
    Options.Specializations.push_back(
        {Each.member,
         Each.text ? Each.text
                   : std::string(static_cast<const char *>(Each.bytes),
                                 Each.num_bytes),
         !Each.text});
  }
  return {};
}

/// Reads the arguments that are a function's own.
using OptionReader = std::function<Fault(EditOptions &)>;

/// Opens \p Bytes unless \p Opened is given.
static void runEdit(dxilgen_result &Out, std::string_view Bytes,
                    const ShaderEditor *Opened, uint32_t Flags,
                    const OptionReader &Read) {
  EditOptions Options;
  Options.RemovesUnused = Flags & DXILGEN_REMOVE_UNUSED;
  Options.StripsDebug = Flags & DXILGEN_STRIP_DEBUG;
  Options.StripsReflection = Flags & DXILGEN_STRIP_REFLECTION;
  Options.StripsRootSignature = Flags & DXILGEN_STRIP_ROOT_SIGNATURE;
  Options.StripsPrivate = Flags & DXILGEN_STRIP_PRIVATE;
  if (Read && Out.fail(Read(Options)))
    return;
  Result<ShaderEditor> Editor =
      Opened ? *Opened : ShaderEditor::open(Bytes, Options.Signs);
  Result<ToolOutput> Edited = Editor ? Editor->edit(Options) : Editor.failure();
  if (Out.fail(Edited.takeFault()))
    return;
  Out.Data = std::move(Edited->Bytes);
  Out.warn(Edited->Warnings);
}

static dxilgen_result *editInput(const void *Input, size_t Size, uint32_t Flags,
                                 uint32_t Allowed, const OptionReader &Read) {
  return capi::run(Input, Size, Flags, Allowed,
                   [&](dxilgen_result &Out, std::string_view Bytes) {
                     runEdit(Out, Bytes, nullptr, Flags, Read);
                   });
}

// NOLINTBEGIN(readability-identifier-naming)

dxilgen_result *dxilgen_rebind(const void *input, size_t size, uint32_t flags,
                               const dxilgen_rebinding *moves,
                               size_t num_moves) {
  return editInput(input, size, flags, EditFlags, [&](EditOptions &Options) {
    return addMoves(Options, {moves, num_moves});
  });
}

dxilgen_result *dxilgen_specialize(const void *input, size_t size,
                                   uint32_t flags,
                                   const dxilgen_specialization *values,
                                   size_t num_values) {
  return editInput(input, size, flags, EditFlags, [&](EditOptions &Options) {
    return addValues(Options, {values, num_values});
  });
}

dxilgen_result *dxilgen_open(const void *input, size_t size, uint32_t flags) {
  return capi::run(input, size, flags, 0,
                   [](dxilgen_result &Out, std::string_view Bytes) {
                     Out.fail(ShaderEditor::open(Bytes).moveInto(Out.Editor));
                   });
}

dxilgen_result *dxilgen_specialize_opened(const dxilgen_result *opened,
                                          uint32_t flags,
                                          const dxilgen_specialization *values,
                                          size_t num_values) {
  return capi::run(
      nullptr, 0, flags, EditFlags, [&](dxilgen_result &Out, std::string_view) {
        if (!opened || !opened->Editor)
          Out.add(refuse(DiagID::Argument,
                         "this is not a shader that dxilgen_open has opened"));
        else
          runEdit(Out, {}, &*opened->Editor, flags, [&](EditOptions &Options) {
            return addValues(Options, {values, num_values});
          });
      });
}

dxilgen_result *dxilgen_strip(const void *input, size_t size, uint32_t flags) {
  return editInput(input, size, flags, EditFlags, {});
}

dxilgen_result *dxilgen_set_root_signature(const void *input, size_t size,
                                           uint32_t flags, const void *root,
                                           size_t root_size) {
  return editInput(input, size, flags,
                   EditFlags & ~DXILGEN_STRIP_ROOT_SIGNATURE,
                   [&](EditOptions &Options) {
                     if (root)
                       Options.RootSignature.emplace(
                           static_cast<const char *>(root), root_size);
                     return checkIsGiven(root, "the root signature");
                   });
}

dxilgen_result *dxilgen_sign(const void *input, size_t size, uint32_t flags) {
  return editInput(input, size, flags, 0, [](EditOptions &Options) {
    Options.Signs = true;
    return Fault();
  });
}

dxilgen_result *dxilgen_extract(const void *input, size_t size, uint32_t flags,
                                const char *part) {
  return capi::run(
      input, size, flags, 0, [&](dxilgen_result &Out, std::string_view Bytes) {
        Out.fail(extractPart(Bytes, part ? part : "").moveInto(Out.Data));
      });
}

// NOLINTEND(readability-identifier-naming)
