// Finds the operation, the shader model and the stage that arguments name.

#include "LLVMHalf.h"
#include "Report.h"
#include <charconv>
#include <numeric>
#include <utility>

namespace dxilgen {

/// How many letters must be added, dropped or changed.
static size_t measureDistance(std::string_view From, std::string_view To) {
  std::vector<size_t> Row(To.size() + 1);
  std::iota(Row.begin(), Row.end(), 0);
  for (char Letter : From) {
    size_t Diagonal = Row[0]++;
    for (size_t I = 1; I != Row.size(); ++I)
      Diagonal =
          std::exchange(Row[I], std::min({Row[I] + 1, Row[I - 1] + 1,
                                          Diagonal + (Letter != To[I - 1])}));
  }
  return Row.back();
}

static bool findByName(Query &Q, std::string_view Text) {
  if ((Q.Op = Q.Operations.find(Text)))
    return true;
  std::string Wanted = code::toUpper(Text.substr(0, 200));
  size_t Distance = std::min<size_t>(Text.size() / 3 + 2, 8);
  for (const OpCodeProperty *Op : Q.Operations.operations())
    if (size_t Own = measureDistance(Wanted, code::toUpper(Op->getName()));
        Own < Distance)
      std::tie(Distance, Q.Op) = std::pair(Own, Op);
  return !Distance ||
         fail(Q.Op ? "no operation is named '{0}'; did you mean '{1}'?"
                   : "no operation is named '{0}'; 'dxil-info list' shows them "
                     "all",
              Text, Q.Op ? Q.Op->getName() : "");
}

static bool findOperation(Query &Q, std::string_view Text) {
  std::string_view Digits = Text;
  int Base =
      code::consumeFront(Digits, "0x") || code::consumeFront(Digits, "0X") ? 16
                                                                           : 10;
  int64_t Number = INT64_MAX;
  if (Digits.empty() ||
      std::from_chars(Digits.data(), Digits.data() + Digits.size(), Number,
                      Base)
              .ptr != Digits.data() + Digits.size())
    return findByName(Q, Text);
  // IR prints an experimental opcode as a negative number.
  if (Number < INT32_MIN || Number > UINT32_MAX)
    return fail("opcode {0} does not fit in 32 bits", Text);
  return (Q.Op = Q.Operations.find(OpCode(Number))) ||
         !report(code::refuseOpCode(OpCode(Number)));
}

static bool findStage(Query &Q, std::string_view Text) {
  std::vector<std::string> Names;
  for (unsigned I = 0; I != NumShaderStages; ++I)
    if (code::equalsIgnoringCase(
            Text, Names.emplace_back(getStageName(ShaderStage(I)))))
      Q.Stage = ShaderStage(I);
  return Q.Stage || fail("'{0}' is not a stage; the stages are {1}", Text,
                         code::join(Names, ", "));
}

bool Query::read(const Arguments &Given) {
  if (Given.has(ModelOption) &&
      !(Model = parseShaderModel(Given.get(ModelOption))))
    return fail("'{0}' is not a shader model; write it like 6.6",
                Given.get(ModelOption));
  if (Model && !spec::isKnown(*Model))
    return fail("DXIL has no shader model {0}; the last is {1}", *Model,
                spec::LastShaderModel);
  return (!Given.has(StageOption) ||
          findStage(*this, Given.get(StageOption))) &&
         with_llvm::readOperations(Given, Operations) &&
         (Given.Operands.empty() || findOperation(*this, Given.Operands[0]));
}

} // namespace dxilgen
