// What libdxilgen has beyond the core. Each call has an LLVM context of its
// own.

#include "Bridge/Interface/DebugInfo.h"
#include "CAPI/Interface/Result.h"
#include "Lowering/Interface/Reader.h"
#include "Support/Interface/Assembly.h"
#include "Support/Interface/Locale.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Link/Link.h"
#include "dxilgen/Lowering/Lowering.h"
#include "dxilgen/Support/Diagnostic.h"
#include "dxilgen/Tools/Check.h"
#include "dxilgen/Tools/Tools.h"
#include "dxilgen/dxilgen.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxilgen;

code::Result<Findings> capi::checkInput(std::string_view Bytes) {
  prepareReaders();
  return toResult(check(Bytes));
}

code::Result<code::OpenShader> capi::openInput(std::string_view Bytes) {
  prepareReaders();
  return toResult(openShader(Bytes));
}

using Tool = function_ref<Expected<ToolOutput>(StringRef)>;

static Expected<ToolOutput> runChecked(std::string Bytes, uint32_t Flags,
                                       Tool Run) {
  if (Flags & DXILGEN_COMPUTE_HASH && Flags & DXILGEN_BYPASS_DIGEST)
    return diagnose(
        DiagID::Argument,
        "give DXILGEN_COMPUTE_HASH or DXILGEN_BYPASS_DIGEST, not both");
  if (Error E = toError(decodeText(Bytes)))
    return E;
  return Run(Bytes);
}

static dxilgen_result *runTool(const void *Input, size_t Size, uint32_t Flags,
                               uint32_t Allowed, Tool Run) {
  ClassicLocale Locale;
  prepareReaders();
  return capi::run(Input, Size, Flags, Allowed,
                   [&](dxilgen_result &Out, std::string_view Bytes) {
                     Expected<ToolOutput> Output =
                         runChecked(std::string(Bytes), Flags, Run);
                     if (!Output)
                       return handleAllErrors(
                           locate(Output.takeError(), {}),
                           [&](const Diagnostic &D) {
                             Out.add({D.getKind(), D.getCause(), D.getSite()});
                           });
                     Out.Data = std::move(Output->Bytes);
                     Out.warn(Output->Warnings);
                   });
}

constexpr uint32_t ContainerFlags =
    DXILGEN_COMPUTE_HASH | DXILGEN_BYPASS_DIGEST | DXILGEN_STRIP_REFLECTION |
    DXILGEN_STRIP_ROOT_SIGNATURE | DXILGEN_ROOT_SIGNATURE_ONLY |
    DXILGEN_NO_VERIFY | DXILGEN_STRIP_DEBUG;

static ContainerOptions getContainerOptions(uint32_t Flags) {
  return {Flags & DXILGEN_COMPUTE_HASH ||
              !(Flags & (DXILGEN_BYPASS_DIGEST | DXILGEN_NO_VERIFY)),
          bool(Flags & DXILGEN_STRIP_REFLECTION),
          bool(Flags & DXILGEN_STRIP_ROOT_SIGNATURE),
          bool(Flags & DXILGEN_ROOT_SIGNATURE_ONLY),
          !(Flags & DXILGEN_NO_VERIFY),
          bool(Flags & DXILGEN_STRIP_DEBUG)};
}

static Expected<ToolOutput> lower(StringRef Bytes, uint32_t Flags,
                                  const char *Entry) {
  LLVMContext Context;
  // LLVM's own handler prints, and exits on an error.
  Context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  Expected<std::unique_ptr<Module>> M = parseInput(Bytes, Context);
  if (!M)
    return M.takeError();
  LoweringOptions Options{Entry ? Entry : ""};
  Options.KeepUnusedResources = Flags & DXILGEN_KEEP_UNUSED_RESOURCES;
  Options.TrustOffsets = Flags & DXILGEN_TRUST_OFFSETS;
  Options.Verify = !(Flags & DXILGEN_NO_VERIFY);
  Expected<LoweringResult> Lowered = lowerToDXIL(**M, Options);
  if (!Lowered)
    return Lowered.takeError();
  if (Context.getDiagHandlerPtr()->HasErrors)
    return diagnose(DiagID::InvalidIR,
                    "one of LLVM's passes refused the module");

  ToolOutput Result{"", Lowered->Warnings};
  if (Flags & DXILGEN_TEXT) {
    if (!Lowered->Missing.empty())
      Result.Warnings.push_back(Lowered->Missing);
    if (Flags & DXILGEN_STRIP_DEBUG)
      stripDebugInfo(**M);
    (*M)->setSourceFileName("");
    raw_string_ostream(Result.Bytes) << **M;
    return Result;
  }
  if (!Lowered->Missing.empty())
    return diagnose(DiagID::EntryPoint, Lowered->Missing);
  if (Error E = toError(code::writeContainer(std::move(Lowered->Finished),
                                             getContainerOptions(Flags))
                            .moveInto(Result.Bytes)))
    return E;
  return Result;
}

static Expected<ToolOutput> link(ArrayRef<dxilgen_library> Given,
                                 ArrayRef<const char *> Exports,
                                 LinkOptions Options) {
  auto IsMissing = [](const dxilgen_library &L) { return !L.bytes && L.size; };
  if (any_of(Given, IsMissing) || is_contained(Exports, nullptr))
    return diagnose(DiagID::Argument, "a library or an export is null");
  std::vector<LinkInput> Libraries;
  for (const dxilgen_library &L : Given)
    Libraries.push_back(
        {L.name ? L.name : code::format("library {0}", Libraries.size() + 1),
         {static_cast<const char *>(L.bytes), L.size}});
  Options.Exports.assign(Exports.begin(), Exports.end());
  return link(Libraries, Options);
}

// NOLINTBEGIN(readability-identifier-naming)

dxilgen_result *dxilgen_lower(const void *input, size_t size, uint32_t flags,
                              const char *entry) {
  return runTool(input, size, flags,
                 ContainerFlags | DXILGEN_TEXT | DXILGEN_KEEP_UNUSED_RESOURCES |
                     DXILGEN_TRUST_OFFSETS,
                 [&](StringRef Bytes) { return lower(Bytes, flags, entry); });
}

dxilgen_result *dxilgen_pack(const void *input, size_t size, uint32_t flags) {
  return runTool(input, size, flags, ContainerFlags | DXILGEN_RECOMPUTE,
                 [&](StringRef Bytes) {
                   return pack(Bytes, {getContainerOptions(flags),
                                       bool(flags & DXILGEN_RECOMPUTE),
                                       !(flags & DXILGEN_NO_VERIFY)});
                 });
}

dxilgen_result *dxilgen_dump(const void *input, size_t size, uint32_t flags) {
  return runTool(input, size, flags, 0,
                 [](StringRef Bytes) { return dump(Bytes); });
}

dxilgen_result *dxilgen_link(const dxilgen_library *libraries,
                             size_t num_libraries, uint32_t flags,
                             const char *target, const char *entry,
                             const char *const *exports, size_t num_exports) {
  return runTool(nullptr, 0, flags,
                 DXILGEN_STRIP_REFLECTION | DXILGEN_STRIP_ROOT_SIGNATURE |
                     DXILGEN_STRIP_DEBUG,
                 [&](StringRef) -> Expected<ToolOutput> {
                   if ((num_libraries && !libraries) ||
                       (num_exports && !exports))
                     return diagnose(DiagID::Argument, "a list is null");
                   return link(ArrayRef(libraries, num_libraries),
                               ArrayRef(exports, num_exports),
                               {target ? target : "",
                                entry ? entry : "",
                                {},
                                getContainerOptions(flags)});
                 });
}

// NOLINTEND(readability-identifier-naming)
