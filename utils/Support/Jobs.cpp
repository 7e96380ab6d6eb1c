// The order of the output, and the threads.

#include "Jobs.h"
#include "Crashes.h"
#include "System.h"
#include "dxilgen/Core/Support/Files.h"
#include <atomic>
#include <thread>
#include <utility>

namespace dxilgen {

Batch::Batch(code::Span<std::string> Inputs, unsigned AtOnce, Job Run)
    : Inputs(Inputs),
      AtOnce(AtOnce ? AtOnce
                    : std::max(std::thread::hardware_concurrency(), 1u)),
      Run(std::move(Run)), Tasks(Inputs.size()) {}

bool Batch::load(size_t Number, std::string &Bytes) {
  const std::string &Input = Inputs[Number];
  beginInput(Input);
  std::optional<std::string> &Kept = Tasks[Number].Bytes;
  return !report((Kept ? std::move(*Kept) : readInput(Input)).moveInto(Bytes),
                 Input);
}

bool Batch::runAlone(size_t Number) {
  std::string Bytes;
  if (!load(Number, Bytes))
    return false;
  limitProcess(Bytes.size());
  return Run(Number, Bytes);
}

void Batch::finish(size_t Number, bool Succeeded) {
  std::scoped_lock Lock(Printing);
  Tasks[Number].IsDone = true;
  ++Done;
  Failures += !Succeeded;
  bool ShowsProgress = Tasks.size() > 1 && takesEscapes(stderr);
  if (ShowsProgress)
    Transcript{"", "\r\x1b[K"}.replay();
  for (; Printed != Tasks.size() && Tasks[Printed].IsDone; ++Printed)
    std::exchange(Tasks[Printed].Said, {}).replay();
  if (ShowsProgress && Done != Tasks.size())
    Transcript{"", code::format("[{0}/{1}]", Done, Tasks.size())}.replay();
}

void Batch::runInThreads(bool (*IsUnsafe)(std::string_view Bytes)) {
  if (Tasks.size() == 1)
    return finish(0, runAlone(0));
  auto Attempt = [&](size_t Number) -> std::optional<bool> {
    std::string Bytes;
    if (!load(Number, Bytes))
      return false;
    if (!IsUnsafe(Bytes))
      return Run(Number, Bytes);
    if (Inputs[Number] == "-" || !isRegularFile(Inputs[Number]))
      Tasks[Number].Bytes = std::move(Bytes);
    return std::nullopt;
  };
  std::atomic<size_t> Next = 0;
  auto RunJobs = [&] {
    for (size_t Number; (Number = Next++) < Tasks.size();) {
      std::optional<bool> Succeeded;
      Tasks[Number].Said.record([&] { Succeeded = Attempt(Number); });
      if (Succeeded)
        finish(Number, *Succeeded);
    }
  };
  std::vector<std::thread> Others;
  // More would only take turns, and a system has only so many.
  while (Others.size() + 1 <
         std::min<size_t>(
             {AtOnce, Tasks.size(), 4 * std::thread::hardware_concurrency()}))
    Others.emplace_back(RunJobs);
  RunJobs();
  for (std::thread &Other : Others)
    Other.join();
}

} // namespace dxilgen
