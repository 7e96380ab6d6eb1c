#include "dxilgen/Core/Support/Json.h"
#include "dxilgen/Core/Support/Ranges.h"
#include "dxilgen/Core/Support/Text.h"
#include <cmath>

namespace dxilgen::code {

Json::Json(Kind Is, std::string Text) : Is(Is), Text(std::move(Text)) {}
Json::Json(std::nullptr_t) {}
Json::Json(bool Truth) : Json(Kind::Literal, Truth ? "true" : "false") {}

Json::Json(double Number) {
  if (!std::isfinite(Number))
    return;
  Is = Kind::Literal;
  Text = formatReal(Number, RealStyle::General, 17);
}

Json::Json(std::string_view Bytes) : Json(Kind::String, toUnicode(Bytes)) {}
Json::Json(const std::string &Bytes) : Json(std::string_view(Bytes)) {}
Json::Json(const char *Bytes) : Json(std::string_view(Bytes)) {}

Json Json::array() { return {Kind::Array, ""}; }

Json Json::object(std::initializer_list<Field> Fields) {
  Json New(Kind::Object, "");
  New.Items.reserve(Fields.size());
  for (const Field &Each : Fields)
    New.set(Each.Key, std::move(Each.Value));
  return New;
}

void Json::add(Json Item) { Items.push_back(std::move(Item)); }

void Json::set(const char *Name, Json Value) {
  std::erase_if(Items, [&](const Json &Old) { return Old.key() == Name; });
  Items.emplace_back(std::move(Value)).Key = Name;
}

const Json &Json::operator[](std::string_view Name) const {
  static const Json Absent;
  for (const Json &Item : Items)
    if (Item.key() == Name)
      return Item;
  return Absent;
}

void Json::sort() {
  if (Is == Kind::Object)
    sortBy(Items, &Json::key);
  for (Json &Item : Items)
    Item.sort();
}

static void quote(std::string &Out, std::string_view Text) {
  constexpr std::string_view Special = "\"\\\t\n\r", Letters = "\"\\tnr";
  Out += '"';
  for (char C : Text)
    if (size_t At = Special.find(C); At != Special.npos)
      Out += {'\\', Letters[At]};
    else if (uint8_t(C) < ' ')
      Out.append("\\u00") += {char('0' + C / 16), "0123456789abcdef"[C % 16]};
    else
      Out += C;
  Out += '"';
}

void Json::print(std::string &Out, const std::string &LineBreak) const {
  if (Is == Kind::String)
    return quote(Out, Text);
  if (Is < Kind::Array) {
    Out += Is == Kind::Null ? "null" : Text;
    return;
  }
  std::string Inner = LineBreak.empty() ? "" : LineBreak + "  ";
  Out += Is == Kind::Array ? '[' : '{';
  for (const Json &Each : Items) {
    Out.append(&Each == Items.data() ? "" : ",").append(Inner);
    if (Is == Kind::Object) {
      quote(Out, Each.Key);
      Out += Inner.empty() ? ":" : ": ";
    }
    Each.print(Out, Inner);
  }
  Out.append(Items.empty() ? "" : LineBreak) += Is == Kind::Array ? ']' : '}';
}

std::string Json::print(bool Indents) const {
  std::string Out;
  print(Out, Indents ? "\n" : "");
  return Out;
}

} // namespace dxilgen::code
