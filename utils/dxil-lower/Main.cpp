// dxil-lower: lowers LLVM IR to DXIL, for one shader or many.

#include "CommandLine.h"
#include "Compile.h"
#include "Files.h"
#include "Input.h"
#include "OperationsOption.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/WithColor.h"
#include <filesystem>

using namespace llvm;
using namespace dxilgen;

static cl::OptionCategory Category("Options");
static cl::list<std::string>
    Inputs(cl::Positional, cl::OneOrMore,
           cl::desc("<LLVM IR files, - or @response-file>"), cl::cat(Category));
static cl::opt<std::string>
    Output("o", cl::desc("The output file (default: standard output)"),
           cl::value_desc("file"), cl::cat(Category));
static cl::opt<std::string>
    OutputDir("output-dir",
              cl::desc("Write NAME.ll or NAME.dxil here for each input"),
              cl::value_desc("folder"), cl::cat(Category));
static cl::opt<unsigned>
    Threads("j",
            cl::desc("Threads for several inputs (default: one for each core)"),
            cl::value_desc("count"), cl::Prefix, cl::cat(Category));
static cl::opt<FileType>
    Kind("filetype", cl::desc("What to write"), cl::init(FileType::Text),
         cl::values(clEnumValN(FileType::Text, "asm", "LLVM text (default)"),
                    clEnumValN(FileType::Container, "obj",
                               "A container; compute shaders only")),
         cl::cat(Category));
static cl::opt<std::string>
    Entry("entry", cl::desc("The entry point to keep, if there are several"),
          cl::value_desc("name"), cl::cat(Category));
static OperationsOption Operations(Category);
static cl::opt<bool>
    ComputeHash("compute-hash",
                cl::desc("Give the container the validator's hash, not BYPASS, "
                         "for older runtimes"),
                cl::cat(Category));
static cl::opt<ResourceListing>
    Listing("print-resources", cl::desc("Print the binding table"),
            cl::ValueOptional, cl::init(ResourceListing::None),
            cl::values(clEnumValN(ResourceListing::Table, "", "As dxc does"),
                       clEnumValN(ResourceListing::JSON, "json", "As JSON")),
            cl::cat(Category));

static Error checkOptions() {
  if (!Output.empty() && !OutputDir.empty())
    return createStringError("give -o or --output-dir, not both");
  if (Inputs.size() > 1 && OutputDir.empty())
    return createStringError("several inputs need --output-dir");
  if (!OutputDir.empty() && is_contained(Inputs, "-"))
    return createStringError(
        "standard input has no name to use in --output-dir; give -o");
  if (ComputeHash && Kind != FileType::Container)
    return createStringError("--compute-hash needs --filetype=obj");
  if (Listing != ResourceListing::None && (Output == "-" || Inputs.size() > 1))
    return createStringError(
        "--print-resources takes one input, and standard output for itself");
  return Error::success();
}

/// One name for a file, however a path spells it, and whether it exists or not.
static std::string canonicalize(StringRef Path) {
  // The second round follows the links behind a folder that is yet to be made,
  // as in new/../link.
  std::error_code EC;
  std::filesystem::path Name = std::filesystem::absolute(Path.str(), EC);
  for (int Round = 0; Round != 2 && !EC; ++Round)
    Name = std::filesystem::weakly_canonical(Name, EC);
  return EC ? Path.str() : Name.string();
}

static Error checkOutputsAreDistinct(ArrayRef<Job> Jobs) {
  StringMap<const Job *> Writers;
  for (const Job &J : Jobs) {
    if (J.Output.empty() || J.Output == "-")
      continue;
    auto [Writer, IsNew] = Writers.try_emplace(canonicalize(J.Output), &J);
    if (!IsNew)
      return createStringError(Writer->second->Input + " and " + J.Input +
                               " would both write " + J.Output);
  }
  std::vector<std::string> Read(Inputs.begin(), Inputs.end());
  Read.push_back(Operations.getPath());
  for (const std::string &Input : Read)
    if (sys::fs::is_regular_file(Input) &&
        Writers.contains(canonicalize(Input)))
      return createStringError(Input +
                               " is an input, and cannot be an output too");
  return Error::success();
}

static Expected<std::vector<Job>> planJobs() {
  if (Error E = checkOptions())
    return E;
  std::vector<Job> Jobs;
  for (const std::string &Input : Inputs) {
    SmallString<128> Path(OutputDir.empty() ? Output : OutputDir);
    if (!OutputDir.empty())
      sys::path::append(Path, sys::path::stem(Input) +
                                  (Kind == FileType::Text ? ".ll" : ".dxil"));
    else if (Path.empty() && Listing == ResourceListing::None)
      Path = "-";
    Jobs.push_back({Input, std::string(Path)});
  }
  if (Jobs[0].Output == "-" && Kind == FileType::Container &&
      sys::Process::StandardOutIsDisplayed())
    return createStringError("a container is binary; give -o");
  if (Error E = checkOutputsAreDistinct(Jobs))
    return E;
  if (!OutputDir.empty())
    if (std::error_code EC = sys::fs::create_directories(OutputDir))
      return createFileError(OutputDir, EC);
  return Jobs;
}

static void report(const Job &J) {
  // Messages quote names from the file, which must not drive the terminal.
  auto Print = [&](raw_ostream &OS, StringRef Message) {
    std::string Line =
        (J.Input == "-" ? "standard input" : J.Input) + ": " + Message.str();
    std::replace_if(
        Line.begin(), Line.end(),
        [](char C) { return uint8_t(C) < ' ' && C != '\n'; }, '?');
    OS << Line + "\n";
  };
  for (const std::string &Message : J.Warnings)
    Print(WithColor::warning(), Message);
  for (const std::string &Message : J.Errors)
    Print(WithColor::error(), Message);
}

/// Messages come in the order of the inputs, whichever thread is first.
static void runInParallel(MutableArrayRef<Job> Jobs,
                          const CompileOptions &Options,
                          ThreadPoolStrategy Strategy) {
  DefaultThreadPool Pool(Strategy);
  std::vector<std::shared_future<void>> Done;
  for (Job &J : Jobs)
    Done.push_back(Pool.async([&J, &Options] { compile(J, Options); }));
  bool ShowProgress = sys::Process::StandardErrIsDisplayed();
  for (size_t I = 0; I != Jobs.size(); ++I) {
    if (ShowProgress)
      errs() << "[" + Twine(I) + "/" + Twine(Jobs.size()) + "] lowering";
    Done[I].wait();
    if (ShowProgress)
      errs() << "\r\x1b[K";
    report(Jobs[I]);
  }
}

static uint64_t getLargestInput() {
  uint64_t Largest = 0;
  for (const std::string &Input : Inputs) {
    sys::fs::file_status Status;
    bool IsKnown =
        !sys::fs::status(Input, Status) && sys::fs::is_regular_file(Status);
    Largest = std::max(Largest, IsKnown ? Status.getSize() : 8 * MiB);
  }
  return std::min(Largest, MaxFileSize);
}

static Error run() {
  Expected<OperationTable> Table = Operations.load();
  if (!Table)
    return Table.takeError();
  Expected<std::vector<Job>> Jobs = planJobs();
  if (!Jobs)
    return Jobs.takeError();
  CompileOptions Options{
      {Entry, *Table}, Kind, Listing, ComputeHash, Jobs->size() == 1};
  prepareParsers();
  if (Options.IsOnlyJob) {
    Job &J = Jobs->front();
    containCrashes(1, getLargestInput());
    compile(J, Options);
    if (J.Errors.empty() && !J.Listing.empty())
      if (Error E = writeFile("-", J.Listing))
        return createFileError("standard output", std::move(E));
    report(J);
    return J.Errors.empty() ? Error::success() : createStringError("");
  }

  ThreadPoolStrategy Strategy =
      hardware_concurrency(std::min<size_t>(Threads, Jobs->size()));
  containCrashes(Strategy.compute_thread_count(), getLargestInput());
  runInParallel(*Jobs, Options, Strategy);
  size_t Failed =
      count_if(*Jobs, [](const Job &J) { return !J.Errors.empty(); });
  return Failed ? createStringError(Twine(Failed) + " of " +
                                    Twine(Jobs->size()) + " inputs failed")
                : Error::success();
}

int main(int Argc, char **Argv) {
  cl::HideUnrelatedOptions(Category);
  if (!parseCommandLine(Argc, Argv, "dxil-lower " DXILGEN_VERSION,
                        "Lowers LLVM IR with llvm.dx intrinsics to DXIL"))
    return 1;
  Error Failure = run();
  if (!Failure)
    return 0;
  // A job has reported its own errors.
  if (std::string Message = toString(std::move(Failure)); !Message.empty())
    WithColor::error() << Message << '\n';
  return 1;
}
