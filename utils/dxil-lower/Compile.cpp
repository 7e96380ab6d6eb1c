// Reads, lowers, checks and writes, and survives LLVM's crashes on bad input.

#include "Compile.h"
#include "Files.h"
#include "Input.h"
#include "dxilgen/Container/Container.h"
#include "dxilgen/Lowering/Lowering.h"
#include "dxilgen/Verify/Verify.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include <csignal>
#include <sys/mman.h>
#include <sys/resource.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace llvm;
using namespace dxilgen;

namespace {

class Compilation {
public:
  Compilation(Job &J, const CompileOptions &Options) : J(J), Options(Options) {}

  Error run(StringRef Bytes) {
    Context.setDiagnosticHandlerCallBack(noteDiagnostic, &J);
    // A container has no local names, but the text parser needs them.
    bool IsContainer = Options.Output == FileType::Container;
    Context.setDiscardValueNames(IsContainer &&
                                 Bytes.starts_with("BC\xC0\xDE"));
    if (Error E = parseInput(Bytes, Context).moveInto(M))
      return E;
    Context.setDiscardValueNames(IsContainer);
    IsParsed = true;
    if (Error E =
            M->getTargetTriple().isSPIRV() ? lowerForSPIRV() : lowerForDXIL())
      return E;
    if (J.Output.empty())
      return Error::success();
    if (IsContainer)
      return writeContainer(*M, Result, {Options.ComputeHash},
                            Options.Lowering.Operations);
    raw_svector_ostream OS(Result);
    M->print(OS, nullptr);
    return Error::success();
  }

  bool IsParsed = false;
  SmallString<0> Result;

private:
  /// LLVM's own handler would exit on an error.
  static void noteDiagnostic(const DiagnosticInfo *Info, void *Owner) {
    Job &J = *static_cast<Job *>(Owner);
    if (Info->getSeverity() > DS_Warning)
      return;
    raw_string_ostream OS(
        (Info->getSeverity() == DS_Error ? J.Errors : J.Warnings)
            .emplace_back());
    DiagnosticPrinterRawOStream Printer(OS);
    Info->print(Printer);
  }

  Error lowerForSPIRV() {
    if (Options.Output == FileType::Container ||
        Options.Listing != ResourceListing::None)
      return createStringError(
          "a module for SPIR-V has no container and no binding "
          "table; write text and give that to llc");
    if (!Options.Lowering.Entry.empty())
      return createStringError("--entry is for DXIL; a module for SPIR-V keeps "
                               "all its entry points");
    return lowerSPIRVConstantBuffers(*M);
  }

  Error lowerForDXIL() {
    Expected<LoweringResult> Lowered = lowerToDXIL(*M, Options.Lowering);
    if (!Lowered)
      return Lowered.takeError();
    append_range(J.Warnings, Lowered->Warnings);
    M->setSourceFileName("");
    raw_string_ostream OS(J.Listing);
    if (Options.Listing == ResourceListing::Table)
      printResources(OS, Lowered->Resources);
    else if (Options.Listing == ResourceListing::JSON)
      printResourcesAsJSON(OS, Lowered->Resources);
    return verifyOperations(*M, Options.Lowering.Operations);
  }

  Job &J;
  const CompileOptions &Options;
  LLVMContext Context;
  std::unique_ptr<Module> M;
};

thread_local char AbortReason[256];
thread_local bool IsOutOfMemory;

/// Allocates nothing, since it also serves when memory has run out.
void abandonJob(void *, const char *Reason, bool) {
  snprintf(AbortReason, sizeof(AbortReason), "%s", Reason);
  if (CrashRecoveryContext *Recovery = CrashRecoveryContext::GetCurrent())
    Recovery->HandleExit(1);
  fprintf(stderr, "error: %s\n", Reason);
  _Exit(1);
}

void abandonForMemory(void *, const char *, bool) {
  IsOutOfMemory = true;
  abandonJob(nullptr, "out of memory", false);
}

/// A stack overflow can be caught only on another stack.
void provideSignalStack() {
  thread_local char Stack[1 << 15];
  stack_t Current, Ours{Stack, 0, sizeof(Stack)};
  if (!sigaltstack(nullptr, &Current) && (Current.ss_flags & SS_DISABLE))
    sigaltstack(&Ours, nullptr);
}

/// A large module is millions of small objects. With huge pages, walking them
/// costs little more for each than in a small one.
void useHugePages(size_t InputSize) {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE) &&                            \
    !LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD
  if (InputSize < MiB / 16)
    return;
  // Grow the heap once, advise on it, and keep it. Only touched pages count.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  size_t Size = 64 * MiB + 200 * InputSize;
  if (void *Block = malloc(Size)) {
    madvise(reinterpret_cast<void *>(alignAddr(Block, Align(2 * MiB))),
            Size - 2 * MiB, MADV_HUGEPAGE);
    free(Block);
  }
#endif
}

std::string describeMemoryLimit() {
  rlim_t Least = RLIM_INFINITY;
  for (auto Kind : {RLIMIT_DATA, RLIMIT_AS})
    if (rlimit Limit; !getrlimit(Kind, &Limit))
      Least = std::min(Least, Limit.rlim_cur);
  if (Least == RLIM_INFINITY)
    return "";
  return "; the limit is " + std::to_string(Least / MiB) + " MiB";
}

std::string describeCrash(bool IsParsed) {
  if (IsOutOfMemory)
    return std::string("out of memory while ") +
           (IsParsed ? "lowering it" : "reading it (it may be damaged)") +
           describeMemoryLimit();
  std::string Reason = *AbortReason ? AbortReason : "a crash";
  if (IsParsed)
    return "internal error (" + Reason +
           "); unless the module is damaged or nested "
           "extremely deeply, this is a fault in dxilgen: please report it";
  return "LLVM's reader gave up (" + Reason +
         "); the file seems to be damaged, or far beyond the limits on nesting "
         "and length";
}

} // namespace

void dxilgen::containCrashes(unsigned Threads, uint64_t LargestInput) {
  install_fatal_error_handler(abandonJob);
  install_bad_alloc_error_handler(abandonForMemory);
  install_out_of_memory_new_handler();

  CrashRecoveryContext::Enable();
  struct sigaction Action;
  sigaction(SIGSEGV, nullptr, &Action);
  Action.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &Action, nullptr);
  // A write beyond the file-size limit should fail, not kill.
  signal(SIGXFSZ, SIG_IGN);

  // Damaged bitcode can ask for any amount. Sanitizers reserve terabytes.
#if !LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD
  rlimit Limit;
  if (getrlimit(RLIMIT_DATA, &Limit))
    return;
  Limit.rlim_cur = std::min<rlim_t>(
      Limit.rlim_cur, Threads * (2048 * MiB + 1000 * LargestInput));
  setrlimit(RLIMIT_DATA, &Limit);
#endif
}

void dxilgen::compile(Job &J, const CompileOptions &Options) {
  provideSignalStack();
  *AbortReason = 0;
  IsOutOfMemory = false;
  // Freed when memory runs out, since the module cannot be. Reporting that, and
  // the other jobs' messages, needs a little.
  std::unique_ptr<void, void (*)(void *)> Reserve(malloc(MiB / 16), free);
  std::string Bytes;
  auto Work = std::make_unique<Compilation>(J, Options);
  bool Survived = CrashRecoveryContext().RunSafely([&] {
    if (Error E = readFile(J.Input, Bytes))
      return J.Errors.push_back(toString(std::move(E)));
    if (Options.IsOnlyJob)
      useHugePages(Bytes.size());
    handleAllErrors(Work->run(Bytes), [&](const ErrorInfoBase &E) {
      J.Errors.push_back(E.message());
    });
    if (!J.Errors.empty())
      J.Errors.back() += adviseOnRelease(Bytes);
  });
  Reserve.reset();
  if (!Survived)
    J.Errors.push_back(describeCrash(Work->IsParsed));
  if (J.Errors.empty() && !J.Output.empty())
    if (Error E = writeFile(J.Output, Work->Result))
      J.Errors.push_back("cannot write " + J.Output + ": " +
                         toString(std::move(E)));
  // After a crash, the module is in no state to be destroyed.
  if (!Survived || Options.IsOnlyJob)
    BuryPointer(std::move(Work));
  else
    CrashRecoveryContext().RunSafely([&] { Work.reset(); });
}
