// Writes the straight-line parts of a random function, as text.

#ifndef DXILGEN_TEST_RANDOM_WRITER_H
#define DXILGEN_TEST_RANDOM_WRITER_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <random>

namespace dxilgen::random {

/// The standard distributions differ between libraries; the engine does not.
class Dice {
public:
  explicit Dice(uint64_t Seed) : Engine(Seed) {}
  uint64_t bits() { return Engine(); }
  unsigned below(size_t Limit) { return Engine() % Limit; }
  bool oneIn(unsigned N) { return !below(N); }
  template <typename T> T pick(std::initializer_list<T> Options) {
    return Options.begin()[below(Options.size())];
  }
  template <typename T> T pick(const std::vector<T> &Options) {
    return Options[below(Options.size())];
  }

private:
  std::mt19937_64 Engine;
};

struct Kind {
  enum { Integer, Float, Pointer, Slice } Family = Integer;
  unsigned Bits = 32;
  /// Zero for a scalar.
  unsigned Lanes = 0;

  std::string text() const;
  Kind lane() const { return {Family, Bits}; }
  Kind withBits(unsigned Width) const { return {Integer, Width, Lanes}; }
  unsigned totalBits() const { return Bits * std::max(Lanes, 1u); }
  bool operator==(const Kind &Other) const {
    return Family == Other.Family && Bits == Other.Bits && Lanes == Other.Lanes;
  }
};

struct Term {
  Kind Ty;
  std::string Name;
};

/// In a format, a term stands with its type.
inline llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Term &T) {
  return OS << T.Ty.text() << ' ' << T.Name;
}
inline llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Kind &Ty) {
  return OS << Ty.text();
}

inline const Kind Bool{Kind::Integer, 1}, Word, Pointer{Kind::Pointer},
    Slice{Kind::Slice};

/// Each object that pointers may point into has this many bytes. A pointer that
/// is passed on lies in the first half.
constexpr unsigned ObjectSize = 64;
constexpr unsigned RecordSize = 32;

/// A line that starts with one of these is in only one of a program's texts.
constexpr char DirectOnly = '<', DetourOnly = '>';

/// An array whose elements are only loaded and stored whole.
struct Table {
  std::string Name;
  Kind Element;
  unsigned Size;
  bool IsConstant;
};

/// What the functions of a program share.
struct Setting {
  Dice Random;
  bool Has64BitAtomics = false;
  /// Of every pointer that is passed on.
  unsigned PointerAlignment = 4;
  /// A program keeps to a few, so that its variables get different words.
  std::vector<Kind> Integers, Stored;
  std::vector<Term> Objects, ConstantObjects;
  std::vector<Table> Tables;
  /// Each is `{i32, ptr} (ptr %in, i32, ptr)`.
  std::vector<std::string> Functions;

  std::string constant(Kind Ty);
};

class Writer {
public:
  /// The function has the parameter %in.
  explicit Writer(Setting &S);

  template <typename... Ts> void line(const char *Format, Ts &&...Args) {
    Text += llvm::formatv(false, Format, Args...).str() + "\n";
  }
  template <typename... Ts>
  Term add(Kind Ty, const char *Format, Ts &&...Args) {
    Term Result = fresh(Ty);
    Text += Result.Name + " = ";
    line(Format, Args...);
    return Result;
  }
  Term fresh(Kind Ty) { return {Ty, "%v" + std::to_string(Count++)}; }
  static Term number(uint64_t N, Kind Ty = Word);

  /// Some value of the pool, a constant, or one made for the purpose.
  Term any(Kind Ty);
  /// A value from 0 to \p Limit - 1.
  Term below(unsigned Limit, Kind Ty = Word);
  /// Folds \p T into the hash, and offers it to later statements.
  void observe(const Term &T);
  void addStatement();
  /// Makes an object of the function's own, and its record.
  void addLocal();

  std::string Text;
  std::vector<Term> Pool, Objects;
  std::vector<Table> Tables;
  Term Hash;
  /// A pointer to a <4 x i32>, if the function has one.
  std::string Texel;
  /// A variable whose addresses are all constant, if the function has one.
  Term Record;

private:
  Term regroup(const Term &T, Kind To, bool AsConstant = false);
  Term convert(const Term &T, Kind To);
  Term withoutNaN(const Term &T);
  Term anyFloatOrNaN(Kind Ty);
  Kind anyInteger();
  Kind anyVector();
  Kind anyFloat();

  void addArithmetic(Kind Ty);
  void addIntegerCall(Kind Ty);
  void addVectorStatement();
  void addFloatStatement();

  Term offset(const Term &Base, unsigned Room, unsigned Alignment);
  Term place(unsigned Size, unsigned Alignment, bool IsWritten);
  Term anyPointer();
  void addAccess();
  void addRecordAccess();
  void addTableAccess();
  void addCopy();
  void addAtomic();
  void addPointerStatement();
  void addNarrowStore();

  Setting &S;
  Dice &Random;
  unsigned Count = 0;
};

} // namespace dxilgen::random

#endif
