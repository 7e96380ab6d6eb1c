// Windows takes and gives text as UTF-16.

#ifndef DXILGEN_UTILS_SUPPORT_WINDOWS_WIDE_H
#define DXILGEN_UTILS_SUPPORT_WINDOWS_WIDE_H

#include <string>
#include <windows.h>

namespace dxilgen {

inline std::wstring widen(std::string_view Text) {
  std::wstring Wide(Text.size(), 0);
  Wide.resize(MultiByteToWideChar(CP_UTF8, 0, Text.data(), int(Text.size()),
                                  Wide.data(), int(Wide.size())));
  return Wide;
}

inline std::string narrow(std::wstring_view Wide) {
  std::string Text(3 * Wide.size(), 0);
  Text.resize(WideCharToMultiByte(CP_UTF8, 0, Wide.data(), int(Wide.size()),
                                  Text.data(), int(Text.size()), nullptr,
                                  nullptr));
  return Text;
}

/// The absolute path, in the form that may be longer than MAX_PATH.
std::wstring toNativePath(std::string_view Path);

} // namespace dxilgen

#endif
