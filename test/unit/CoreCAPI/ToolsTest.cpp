// check and disassemble, and what holds for every function.

#include "CAPITest.h"
#include <random>
#include <thread>

namespace {

std::string refusalOf(const Owned &Result) {
  EXPECT_EQ(textOf(Result), "");
  EXPECT_EQ(dxilgen_result_shader(Result.get()), nullptr);
  return dxilgen_result_ok(Result.get())
             ? "none"
             : dxilgen_result_diagnostic(Result.get(), 0)->identifier;
}

/// The module of the DXIL part, which comes last. No hash guards it.
std::string bitcodeOf(const std::string &Container) {
  return Container.substr(Container.rfind("BC\xC0\xDE"));
}

TEST(Tools, CheckNamesTheRule) {
  std::string Pixel = readContainer("pixel");
  EXPECT_EQ(refusalOf(call(dxilgen_check, Pixel)), "none");
  Owned Warned = call(dxilgen_check, readContainer("unusual/unvalidated"));
  EXPECT_TRUE(dxilgen_result_ok(Warned.get()));
  EXPECT_STREQ(dxilgen_result_diagnostic(Warned.get(), 0)->rule,
               "Runtime.Unvalidated");
  EXPECT_EQ(refusalOf(call(dxilgen_check, Pixel.substr(0, 1000))), "damaged");
}

TEST(Tools, DisassembleTakesAPart) {
  std::string Debug = readContainer("debug");
  auto HasLines = [&](const char *Part) {
    return textOf(call(dxilgen_disassemble, Debug, 0, Part))
               .find("!DILocation") != std::string::npos;
  };
  EXPECT_TRUE(HasLines(nullptr));
  EXPECT_FALSE(HasLines("DXIL"));
  EXPECT_EQ(refusalOf(call(dxilgen_disassemble, Debug, 0, "RTS0")),
            "file-kind");
}

TEST(Tools, RefuseWrongArguments) {
  std::string Pixel = readContainer("pixel");
  EXPECT_EQ(refusalOf(call(dxilgen_check, Pixel, DXILGEN_JSON)), "argument");
  EXPECT_EQ(
      refusalOf(call(dxilgen_reflect, Pixel, DXILGEN_JSON | DXILGEN_NO_TEXT)),
      "argument");
  EXPECT_EQ(refusalOf(own(dxilgen_reflect(nullptr, 1, 0))), "argument");
  EXPECT_EQ(refusalOf(own(dxilgen_reflect(nullptr, 0, 0))), "file-kind");
  EXPECT_EQ(refusalOf(call(dxilgen_reflect, "define void @f() {}")),
            "file-kind");
  EXPECT_EQ(refusalOf(call(dxilgen_read_code, readContainer("root"))),
            "file-kind");
}

std::string runAll(std::string_view Bytes) {
  return textOf(call(dxilgen_reflect, Bytes, DXILGEN_JSON)) +
         textOf(call(dxilgen_disassemble, Bytes, 0, nullptr)) +
         char('0' + dxilgen_result_ok(call(dxilgen_check, Bytes).get())) +
         char('0' + dxilgen_result_ok(call(dxilgen_read_code, Bytes).get()));
}

TEST(Tools, TakeInputAtAnyAddress) {
  std::string Library = readContainer("library"), Shifted = ' ' + Library;
  EXPECT_EQ(runAll(std::string_view(Shifted).substr(1)), runAll(Library));
}

TEST(Tools, SurviveDamage) {
  std::mt19937 Random(1);
  unsigned Accepted = 0, Refused = 0;
  for (const char *Name : {"pixel", "library", "nodes", "hull"})
    for (const std::string &Sound :
         {readContainer(Name), bitcodeOf(readContainer(Name))})
      for (int Turn = 0; Turn != 100; ++Turn) {
        std::string Bytes = Sound;
        size_t At = Random() % Bytes.size();
        Bytes[At] = char(Bytes[At] ^ 1 << Random() % 8);
        ++(runAll(Bytes).back() == '1' ? Accepted : Refused);
      }
  EXPECT_GT(Accepted, 50u);
  EXPECT_GT(Refused, 50u);
}

#ifndef __EMSCRIPTEN__
TEST(Tools, RunInManyThreads) {
  const std::string Library = readContainer("library"),
                    Wanted = runAll(Library);
  std::vector<std::thread> Threads(4);
  for (std::thread &Each : Threads)
    Each = std::thread([&] {
      for (int Turn = 0; Turn != 20; ++Turn)
        EXPECT_EQ(runAll(Library), Wanted);
    });
  for (std::thread &Each : Threads)
    Each.join();
}
#endif

} // namespace
