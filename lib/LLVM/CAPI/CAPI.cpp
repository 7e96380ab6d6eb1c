// Each call has an LLVM context of its own, and shares nothing with another.

#include "Lowering/Interface/Reader.h"
#include "Support/Interface/Locale.h"
#include "dxilgen/Core/Support/Files.h"
#include "dxilgen/Lowering/Lowering.h"
#include "dxilgen/Support/Diagnostic.h"
#include "dxilgen/Tools/Check.h"
#include "dxilgen/Tools/Tools.h"
#include "dxilgen/dxilgen.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace dxilgen;

// NOLINTBEGIN(readability-identifier-naming)

struct dxilgen_result {
  void add(bool IsError, StringRef Identifier, StringRef Message,
           const Site &Where = {}) {
    auto Keep = [&](StringRef Text) {
      return StringSaver(Strings).save(Text).data();
    };
    Diagnostics.push_back({IsError, Keep(Identifier), Keep(Message),
                           Keep(Where.Function), Keep(Where.Location.File),
                           Where.Location.Line, Where.Location.Column});
  }

  std::string Data;
  std::vector<dxilgen_diagnostic> Diagnostics;
  BumpPtrAllocator Strings;
};

using Tool = function_ref<Expected<ToolOutput>(StringRef)>;

static Expected<ToolOutput> runChecked(const void *Input, size_t Size,
                                       uint32_t Flags, uint32_t Allowed,
                                       Tool Run) {
  if (Flags & ~Allowed)
    return diagnose(DiagID::Argument,
                    "this function does not take the flags 0x" +
                        Twine::utohexstr(Flags & ~Allowed));
  if (Flags & DXILGEN_COMPUTE_HASH && Flags & DXILGEN_BYPASS_DIGEST)
    return diagnose(
        DiagID::Argument,
        "give DXILGEN_COMPUTE_HASH or DXILGEN_BYPASS_DIGEST, not both");
  if (!Input && Size)
    return diagnose(DiagID::Argument, "the input is null");
  if (Size > MaxFileSize)
    return diagnose(DiagID::Limit, "the input is larger than " +
                                       Twine(MaxFileSize / MiB) + " MiB");
  std::string Bytes = StringRef(static_cast<const char *>(Input), Size).str();
  if (Error E = toError(decodeText(Bytes)))
    return E;
  return Run(Bytes);
}

static dxilgen_result *run(const void *Input, size_t Size, uint32_t Flags,
                           uint32_t Allowed, Tool Run) {
  ClassicLocale Locale;
  prepareReaders();
  auto *Result = new dxilgen_result;
  if (Expected<ToolOutput> Output =
          runChecked(Input, Size, Flags, Allowed, Run)) {
    Result->Data = std::move(Output->Bytes);
    for (const std::string &Warning : Output->Warnings)
      Result->add(/*IsError=*/false, "", Warning);
  } else {
    handleAllErrors(locate(Output.takeError(), {}), [&](const Diagnostic &D) {
      Result->add(/*IsError=*/true, getIdentifier(D.getKind()), D.getCause(),
                  D.getSite());
    });
  }
  return Result;
}

constexpr uint32_t ContainerFlags =
    DXILGEN_COMPUTE_HASH | DXILGEN_BYPASS_DIGEST | DXILGEN_STRIP_REFLECTION |
    DXILGEN_STRIP_ROOT_SIGNATURE | DXILGEN_ROOT_SIGNATURE_ONLY |
    DXILGEN_NO_VERIFY;

static ContainerOptions getContainerOptions(uint32_t Flags) {
  return {Flags & DXILGEN_COMPUTE_HASH ||
              !(Flags & (DXILGEN_BYPASS_DIGEST | DXILGEN_NO_VERIFY)),
          bool(Flags & DXILGEN_STRIP_REFLECTION),
          bool(Flags & DXILGEN_STRIP_ROOT_SIGNATURE),
          bool(Flags & DXILGEN_ROOT_SIGNATURE_ONLY),
          !(Flags & DXILGEN_NO_VERIFY)};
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

dxilgen_result *dxilgen_lower(const void *input, size_t size, uint32_t flags,
                              const char *entry) {
  return run(input, size, flags,
             ContainerFlags | DXILGEN_TEXT | DXILGEN_KEEP_UNUSED_RESOURCES |
                 DXILGEN_TRUST_OFFSETS,
             [&](StringRef Bytes) { return lower(Bytes, flags, entry); });
}

dxilgen_result *dxilgen_pack(const void *input, size_t size, uint32_t flags) {
  return run(input, size, flags, ContainerFlags | DXILGEN_RECOMPUTE,
             [&](StringRef Bytes) {
               return pack(Bytes, {getContainerOptions(flags),
                                   bool(flags & DXILGEN_RECOMPUTE),
                                   !(flags & DXILGEN_NO_VERIFY)});
             });
}

dxilgen_result *dxilgen_check(const void *input, size_t size, uint32_t flags) {
  return run(input, size, flags, 0,
             [](StringRef Bytes) -> Expected<ToolOutput> {
               Expected<Findings> Found = check(Bytes);
               if (Error E = Found ? toError(*Found) : Found.takeError())
                 return E;
               ToolOutput Result;
               for (const Finding &Warning : *Found)
                 Result.Warnings.push_back(Warning.toFailure().str());
               return Result;
             });
}

dxilgen_result *dxilgen_dump(const void *input, size_t size, uint32_t flags) {
  return run(input, size, flags, 0,
             [](StringRef Bytes) { return dump(Bytes); });
}

dxilgen_result *dxilgen_reflect(const void *input, size_t size,
                                uint32_t flags) {
  return run(input, size, flags, DXILGEN_JSON, [&](StringRef Bytes) {
    return reflect(Bytes, flags & DXILGEN_JSON ? ReflectionFormat::JSON
                                               : ReflectionFormat::Text);
  });
}

int dxilgen_result_ok(const dxilgen_result *result) {
  return none_of(result->Diagnostics,
                 [](const dxilgen_diagnostic &D) { return D.is_error; });
}

const char *dxilgen_result_data(const dxilgen_result *result) {
  return result->Data.c_str();
}

size_t dxilgen_result_size(const dxilgen_result *result) {
  return result->Data.size();
}

const dxilgen_diagnostic *
dxilgen_result_diagnostic(const dxilgen_result *result, size_t index) {
  return index < result->Diagnostics.size() ? &result->Diagnostics[index]
                                            : nullptr;
}

void dxilgen_result_free(dxilgen_result *result) { delete result; }

const char *dxilgen_version(void) { return DXILGEN_VERSION; }

// NOLINTEND(readability-identifier-naming)
