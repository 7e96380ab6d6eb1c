// A JSON value, to be built and printed.

#ifndef DXILGEN_CORE_SUPPORT_JSON_H
#define DXILGEN_CORE_SUPPORT_JSON_H

#include "dxilgen/Core/Support/Span.h"
#include <optional>
#include <string>

namespace dxilgen::code {

class Json {
public:
  enum class Kind : uint8_t { Null, Literal, String, Array, Object };
  struct Field;

  Json(std::nullptr_t = nullptr);
  Json(bool Truth);
  template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
  Json(T Number) : Json(Kind::Literal, std::to_string(Number)) {}
  /// Null unless it is finite.
  Json(double Number);
  /// Any bytes. Those that are no UTF-8 become U+FFFD.
  Json(std::string_view Bytes);
  Json(const std::string &Bytes);
  Json(const char *Bytes);

  static Json array();
  template <typename Range, typename Mapper>
  static Json array(const Range &Items, Mapper Map) {
    Json All = array();
    for (const auto &Item : Items)
      All.add(Map(Item));
    return All;
  }
  template <typename Range> static Json array(const Range &Items) {
    return array(Items, [](const auto &Item) { return Item; });
  }
  static Json object(std::initializer_list<Field> Fields);

  /// Of an array.
  void add(Json Item);
  /// Of an object. The name must outlive it.
  void set(const char *Name, Json Value);
  /// Null if there is no such field.
  const Json &operator[](std::string_view Name) const;

  Kind kind() const { return Is; }
  /// A string, or the spelling of a number or a truth value.
  const std::string &text() const { return Text; }
  /// Of an array or an object.
  const std::vector<Json> &items() const { return Items; }
  /// Of an object's item.
  std::string_view key() const { return Key; }

  /// Puts the fields of every object in the order of their keys.
  void sort();
  /// All on one line, unless \p Indents.
  std::string print(bool Indents) const;

private:
  Json(Kind Is, std::string Text);
  void print(std::string &Out, const std::string &LineBreak) const;

  Kind Is = Kind::Null;
  const char *Key = "";
  std::string Text;
  std::vector<Json> Items;
};

struct Json::Field {
  const char *Key;
  /// It moves out of an initializer list, which would otherwise be copied.
  mutable Json Value;
};

} // namespace dxilgen::code

#endif
