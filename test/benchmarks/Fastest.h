// Times several ways of doing one job.

#ifndef DXILGEN_TEST_BENCHMARKS_FASTEST_H
#define DXILGEN_TEST_BENCHMARKS_FASTEST_H

#include <chrono>
#include <cmath>
#include <functional>
#include <iostream>
#include <vector>

/// The ways take turns. Prints the seconds of the fastest turn of each on the
/// error stream, or returns false if one fails.
inline bool printFastest(unsigned Turns,
                         const std::vector<std::function<bool()>> &Ways) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> Fastest(Ways.size(), HUGE_VAL);
  while (Turns--)
    for (size_t I = 0; I != Ways.size(); ++I) {
      const Clock::time_point Start = Clock::now();
      if (!Ways[I]())
        return false;
      const std::chrono::duration<double> Taken = Clock::now() - Start;
      Fastest[I] = std::min(Fastest[I], Taken.count());
    }
  for (double Seconds : Fastest)
    std::cerr << Seconds << '\n';
  return true;
}

#endif
