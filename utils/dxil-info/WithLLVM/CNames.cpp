// The names that the languages, their compilers and the two headers that we
// include have taken.

#include "CNames.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxilgen;

static constexpr StringLiteral ReservedWords =
    "NDEBUG NULL _Accum _Alignas _Alignof _Atomic _BitInt _Bool _Complex "
    "_Countof _Decimal128 _Decimal32 _Decimal64 "
    "_ExtInt _Float128 _Float128x _Float16 _Float32 _Float32x _Float64 "
    "_Float64x _Fract _Generic _Imaginary _Nonnull _Noreturn "
    "_Null_unspecified _Nullable _Nullable_result _Pragma _Sat _Static_assert "
    "_Thread_local "
    "alignas alignof and and_eq asm auto bitand bitor bool break case "
    "catch char char16_t char32_t char8_t class co_await co_return co_yield "
    "compl concept const const_cast consteval constexpr constinit continue "
    "decltype default delete do double dynamic_cast else enum errno explicit "
    "export extern false far float for friend goto i386 if inline int "
    "linux long max_align_t mutable namespace near new noexcept not "
    "not_eq nullptr nullptr_t operator or or_eq private protected ptrdiff_t "
    "public register "
    "reinterpret_cast requires restrict return short signed size_t sizeof "
    "static static_assert static_cast std struct switch template this "
    "thread_local "
    "throw true try typedef typeid typename typeof typeof_unqual "
    "union unix unsigned using virtual void volatile "
    "wchar_t while xor xor_eq";

/// The families that C keeps for stdint.h, such as uint_fast8_t and INT32_MAX.
static bool belongsToStdint(StringRef Name) {
  if (Name.ends_with("_t"))
    return Name.starts_with("int") || Name.starts_with("uint");
  auto [Type, Limit] = Name.rsplit('_');
  return is_contained({"MIN", "MAX", "WIDTH"}, Limit) &&
         (Type.starts_with("INT") || Type.starts_with("UINT") ||
          is_contained({"PTRDIFF", "SIG_ATOMIC", "SIZE", "WCHAR", "WINT"},
                       Type));
}

/// A compiler may make a macro or a keyword of any such name, whatever its end.
/// The standard gives it `_Color` too, but shaders are full of those.
static bool belongsToCompiler(StringRef Name) {
  return Name.starts_with("__") || (Name.size() > 1 && Name[0] == '_' &&
                                    isUpper(Name[1]) && none_of(Name, isLower));
}

static bool isReserved(StringRef Name) {
  static const StringSet<> Words(from_range, split(ReservedWords, ' '));
  return Words.contains(Name) || belongsToStdint(Name);
}

std::string CNames::claim(StringRef Wanted) {
  std::string Stem;
  for (StringRef Part : split(Wanted.ltrim('$'), "::"))
    Stem += (Stem.empty() ? "" : "_") + Part.str();
  // A template's instance is spelled with its arguments.
  erase_if(Stem, [](char C) { return C == ' ' || C == '>' || C == ']'; });
  std::replace_if(
      Stem.begin(), Stem.end(), [](char C) { return isPunct(C); }, '_');
  if (Stem.empty() || isDigit(Stem[0]))
    Stem.insert(0, "Unnamed");
  if (belongsToCompiler(Stem))
    Stem.insert(0, "m");
  if (isReserved(Stem))
    Stem += '_';
  std::string Name = Stem;
  while (!Taken.insert(Name).second)
    Name = Stem + "_" + utostr(++Repeats[Stem] + 1);
  return Name;
}
