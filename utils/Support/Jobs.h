// Runs a job on each of many inputs, and prints what they say in their order.

#ifndef DXILGEN_UTILS_SUPPORT_JOBS_H
#define DXILGEN_UTILS_SUPPORT_JOBS_H

#include "Report.h"
#include <functional>
#include <mutex>

namespace dxilgen {

/// Takes an input's number and its bytes, reports its own errors, and returns
/// whether it succeeded.
using Job = std::function<bool(size_t Number, std::string &Bytes)>;

/// A single input is worked on in the calling thread, and takes over its
/// process.
class Batch {
public:
  /// Runs up to \p AtOnce jobs at a time, or one for each core if that is zero.
  Batch(code::Span<std::string> Inputs, unsigned AtOnce, Job Run);

  /// Leaves the inputs that \p IsUnsafe picks by their bytes.
  void runInThreads(bool (*IsUnsafe)(std::string_view Bytes));
  /// Gives each input that is left a process of its own, so that a crash or a
  /// limit stops no other. Those end with this one, and their jobs need not
  /// free what they make. Windows has no reader that can crash, so there they
  /// run in this process.
  void runInProcesses();

  size_t countFailures() const { return Failures; }

private:
  struct Task {
    /// Kept only of an input that cannot be read twice.
    std::optional<std::string> Bytes;
    Transcript Said;
    bool IsDone = false;
  };

  bool load(size_t Number, std::string &Bytes);
  bool runAlone(size_t Number);
  /// Prints the transcripts whose turn has come.
  void finish(size_t Number, bool Succeeded);

  code::Span<std::string> Inputs;
  unsigned AtOnce;
  Job Run;
  std::vector<Task> Tasks;
  std::mutex Printing;
  size_t Done = 0, Printed = 0, Failures = 0;
};

} // namespace dxilgen

#endif
