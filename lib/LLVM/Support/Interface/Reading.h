// Marks the times when one of LLVM's readers works on the input. They are not
// safe on any bytes, so only then can a crash be the input's fault.

#ifndef DXILGEN_LIB_SUPPORT_READING_H
#define DXILGEN_LIB_SUPPORT_READING_H

namespace dxilgen {

/// Lives as long as such a reader runs.
class UnsafeReading {
public:
  UnsafeReading() { Observer(true); }
  ~UnsafeReading() { Observer(false); }
  UnsafeReading(const UnsafeReading &) = delete;
  UnsafeReading &operator=(const UnsafeReading &) = delete;

  /// Only the programs set this, as they start.
  static inline void (*Observer)(bool IsReading) = [](bool) {};
};

} // namespace dxilgen

#endif
