#include "dxilgen/Core/Code/DebugNodes.h"

namespace dxilgen::code {

using F = DebugField;
constexpr bool Required = true;

// The positions are those in the records of bitcode.

constexpr F LocationFields[] = {{"line", 0, F::Number, Required},
                                {"column", 1, F::Number},
                                {"scope", 2, F::Reference, Required},
                                {"inlinedAt", 3, F::Reference}};

constexpr F SubrangeFields[] = {{"count", 0, F::Signed, Required},
                                {"lowerBound", 1, F::Signed}};

constexpr F EnumeratorFields[] = {{"name", 1, F::Text, Required},
                                  {"value", 0, F::Signed, Required}};

constexpr F BasicTypeFields[] = {{"tag", 0, F::Tag},
                                 {"name", 1, F::Text},
                                 {"size", 2, F::Number},
                                 {"align", 3, F::Number},
                                 {"encoding", 4, F::Encoding}};

constexpr F FileFields[] = {{"filename", 0, F::Text, Required},
                            {"directory", 1, F::Text, Required}};

constexpr F DerivedTypeFields[] = {
    {"tag", 0, F::Tag, Required},   {"name", 1, F::Text},
    {"scope", 4, F::Reference},     {"file", 2, F::Reference},
    {"line", 3, F::Number},         {"baseType", 5, F::Reference, Required},
    {"size", 6, F::Number},         {"align", 7, F::Number},
    {"offset", 8, F::Number},       {"flags", 9, F::Flags},
    {"extraData", 10, F::Reference}};

constexpr F CompositeTypeFields[] = {{"tag", 0, F::Tag, Required},
                                     {"name", 1, F::Text},
                                     {"scope", 4, F::Reference},
                                     {"file", 2, F::Reference},
                                     {"line", 3, F::Number},
                                     {"baseType", 5, F::Reference},
                                     {"size", 6, F::Number},
                                     {"align", 7, F::Number},
                                     {"offset", 8, F::Number},
                                     {"flags", 9, F::Flags},
                                     {"elements", 10, F::Reference},
                                     {"runtimeLang", 11, F::Language},
                                     {"vtableHolder", 12, F::Reference},
                                     {"templateParams", 13, F::Reference},
                                     {"identifier", 14, F::Text}};

constexpr F SubroutineTypeFields[] = {{"flags", 0, F::Flags},
                                      {"types", 1, F::Reference, Required}};

constexpr F CompileUnitFields[] = {{"language", 0, F::Language, Required},
                                   {"file", 1, F::Reference, Required},
                                   {"producer", 2, F::Text},
                                   {"isOptimized", 3, F::Boolean, Required},
                                   {"flags", 4, F::Text},
                                   {"runtimeVersion", 5, F::Number, Required},
                                   {"splitDebugFilename", 6, F::Text},
                                   {"emissionKind", 7, F::Number, Required},
                                   {"enums", 8, F::Reference},
                                   {"retainedTypes", 9, F::Reference},
                                   {"subprograms", 10, F::Reference},
                                   {"globals", 11, F::Reference},
                                   {"imports", 12, F::Reference},
                                   {"dwoId", 13, F::Number}};

constexpr F SubprogramFields[] = {{"name", 1, F::Text},
                                  {"linkageName", 2, F::Text},
                                  {"scope", 0, F::Reference, Required},
                                  {"file", 3, F::Reference},
                                  {"line", 4, F::Number},
                                  {"type", 5, F::Reference},
                                  {"isLocal", 6, F::Boolean, Required},
                                  {"isDefinition", 7, F::Boolean, Required},
                                  {"scopeLine", 8, F::Number},
                                  {"containingType", 9, F::Reference},
                                  {"virtuality", 10, F::Number},
                                  {"virtualIndex", 11, F::Number},
                                  {"flags", 12, F::Flags},
                                  {"isOptimized", 13, F::Boolean, Required},
                                  {"function", 14, F::Reference},
                                  {"templateParams", 15, F::Reference},
                                  {"declaration", 16, F::Reference},
                                  {"variables", 17, F::Reference}};

constexpr F LexicalBlockFields[] = {{"scope", 0, F::Reference, Required},
                                    {"file", 1, F::Reference},
                                    {"line", 2, F::Number},
                                    {"column", 3, F::Number}};

constexpr F LexicalBlockFileFields[] = {
    {"scope", 0, F::Reference, Required},
    {"file", 1, F::Reference},
    {"discriminator", 2, F::Number, Required}};

constexpr F NamespaceFields[] = {{"name", 2, F::Text},
                                 {"scope", 0, F::Reference, Required},
                                 {"file", 1, F::Reference},
                                 {"line", 3, F::Number}};

constexpr F TemplateTypeParameterFields[] = {
    {"name", 0, F::Text}, {"type", 1, F::Reference, Required}};

constexpr F TemplateValueParameterFields[] = {
    {"tag", 0, F::Tag},
    {"name", 1, F::Text},
    {"type", 2, F::Reference},
    {"value", 3, F::Reference, Required}};

constexpr F GlobalVariableFields[] = {{"name", 1, F::Text},
                                      {"linkageName", 2, F::Text},
                                      {"scope", 0, F::Reference, Required},
                                      {"file", 3, F::Reference},
                                      {"line", 4, F::Number},
                                      {"type", 5, F::Reference},
                                      {"isLocal", 6, F::Boolean, Required},
                                      {"isDefinition", 7, F::Boolean, Required},
                                      {"variable", 8, F::Reference},
                                      {"declaration", 9, F::Reference}};

constexpr F LocalVariableFields[] = {
    {"tag", 0, F::Tag, Required}, {"name", 2, F::Text},
    {"arg", 6, F::Number},        {"scope", 1, F::Reference, Required},
    {"file", 3, F::Reference},    {"line", 4, F::Number},
    {"type", 5, F::Reference},    {"flags", 7, F::Flags}};

constexpr F ImportedEntityFields[] = {{"tag", 0, F::Tag, Required},
                                      {"name", 4, F::Text},
                                      {"scope", 1, F::Reference, Required},
                                      {"entity", 2, F::Reference},
                                      {"line", 3, F::Number}};

constexpr DebugNodeShape Shapes[] = {
    {"DILocation", LocationFields},
    {"DISubrange", SubrangeFields},
    {"DIEnumerator", EnumeratorFields},
    {"DIBasicType", BasicTypeFields},
    {"DIFile", FileFields},
    {"DIDerivedType", DerivedTypeFields},
    {"DICompositeType", CompositeTypeFields},
    {"DISubroutineType", SubroutineTypeFields},
    {"DICompileUnit", CompileUnitFields},
    {"DISubprogram", SubprogramFields},
    {"DILexicalBlock", LexicalBlockFields},
    {"DILexicalBlockFile", LexicalBlockFileFields},
    {"DINamespace", NamespaceFields},
    {"DITemplateTypeParameter", TemplateTypeParameterFields},
    {"DITemplateValueParameter", TemplateValueParameterFields},
    {"DIGlobalVariable", GlobalVariableFields},
    {"DILocalVariable", LocalVariableFields},
    {"DIImportedEntity", ImportedEntityFields},
    {"DIExpression", {}}};
static_assert(std::size(Shapes) ==
              size_t(MetadataKind::Expression) - size_t(MetadataKind::Tuple));

const DebugField *DebugNodeShape::find(std::string_view FieldName) const {
  for (const DebugField &Field : Fields)
    if (Field.Name == FieldName)
      return &Field;
  return nullptr;
}

const DebugNodeShape &getNodeShape(MetadataKind Kind) {
  return Shapes[size_t(Kind) - size_t(MetadataKind::Location)];
}

} // namespace dxilgen::code
