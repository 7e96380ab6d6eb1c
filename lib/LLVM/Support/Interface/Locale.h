// Keeps the host's locale out of results.

#ifndef DXILGEN_LIB_SUPPORT_LOCALE_H
#define DXILGEN_LIB_SUPPORT_LOCALE_H

#include <clocale>

namespace dxilgen {

/// Gives this thread the "C" locale while it lives. LLVM reads and prints
/// numbers, and tells letters from other bytes, through the C library, so each
/// public function that reads or writes text starts with one.
class ClassicLocale {
public:
  ClassicLocale() : Host(uselocale(get())) {}
  ~ClassicLocale() { uselocale(Host); }
  ClassicLocale(const ClassicLocale &) = delete;
  ClassicLocale &operator=(const ClassicLocale &) = delete;

private:
  static locale_t get() {
    static locale_t Classic = newlocale(LC_ALL_MASK, "C", nullptr);
    return Classic;
  }

  locale_t Host;
};

} // namespace dxilgen

#endif
