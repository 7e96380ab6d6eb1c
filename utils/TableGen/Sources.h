// Joins a file of records and the files that it includes into one text.
//
// TableGen's lexer would open them itself, but it refuses a byte-order mark,
// keeps carriage returns in [{ }] text, and follows a cycle until memory runs
// out. Only LLVM 22 lets its caller step in between.

#ifndef DXILGEN_UTILS_TABLEGEN_SOURCES_H
#define DXILGEN_UTILS_TABLEGEN_SOURCES_H

#include "llvm/Support/Error.h"
#include "llvm/Support/SourceMgr.h"
#include <map>
#include <set>

namespace dxilgen::tblgen {

class JoinedSources {
public:
  explicit JoinedSources(const std::vector<std::string> &IncludeDirs) {
    Originals.setIncludeDirs(IncludeDirs);
  }

  /// \p Bytes are those of the main file.
  llvm::Error join(llvm::StringRef Path, std::string Bytes);

  /// Gives \p To the text. Its messages will name the places in the files, so
  /// this object must outlive it.
  void install(llvm::SourceMgr &To);

  /// The paths of the included files.
  std::set<std::string> Included;

private:
  llvm::Error add(llvm::StringRef Path, std::string Bytes, llvm::SMLoc From);
  /// False if there is no such file.
  llvm::Expected<bool> include(const std::string &Name, llvm::SMLoc From);
  void append(llvm::StringRef Original);
  void print(const llvm::SMDiagnostic &Message) const;

  llvm::SourceMgr Originals;
  std::string Text;
  /// The part of a file that stands at each offset of Text.
  std::map<size_t, llvm::StringRef> Origins;
  /// How often each file stands among those that are being included.
  std::map<std::string, unsigned> Open;
  unsigned NumInclusions = 0;
};

} // namespace dxilgen::tblgen

#endif
