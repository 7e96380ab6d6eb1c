// The C functions that edit shaders.

#include "CoreCAPI/CAPITest.h"
#include <random>
#include <thread>

namespace {

std::string readSample(const std::string &Name) {
  return readContainer("../edits/" + Name);
}

std::string getError(const Owned &Result) {
  return dxilgen_result_ok(Result.get())
             ? ""
             : dxilgen_result_diagnostic(Result.get(), 0)->message;
}

Owned specializeOpened(const Owned &Opened,
                       const dxilgen_specialization &Value) {
  return own(dxilgen_specialize_opened(Opened.get(), 0, &Value, 1));
}

TEST(Edit, Rebinds) {
  const dxilgen_rebinding Swap[] = {{"Albedo", 1, 0}, {"t1", 0, 0}};
  Owned Moved = call(dxilgen_rebind, readSample("bindings-6.0"),
                     DXILGEN_STRIP_DEBUG, Swap, 2);
  Owned Reflected = call(dxilgen_reflect, textOf(Moved));
  const dxilgen_shader *Shader = dxilgen_result_shader(Reflected.get());
  ASSERT_TRUE(Shader) << getError(Moved);
  EXPECT_STREQ(Shader->resources[2]->name, "Albedo");
  EXPECT_EQ(Shader->resources[2]->first_register, 1u);
  EXPECT_EQ(Shader->resources[3]->first_register, 0u);
  EXPECT_NE(getError(call(dxilgen_extract, textOf(Moved), 0, "ILDB")), "");
}

TEST(Edit, GivesDXCsBytesBack) {
  const std::string Pixel = readContainer("pixel"),
                    Root = textOf(call(dxilgen_extract, Pixel, 0, "RTS0"));
  std::string Bare =
      textOf(call(dxilgen_strip, Pixel, DXILGEN_STRIP_ROOT_SIGNATURE));
  EXPECT_LT(Bare.size(), Pixel.size());
  EXPECT_EQ(textOf(call(dxilgen_set_root_signature, Bare, 0, Root.data(),
                        Root.size())),
            Pixel);
  std::string Stale = Pixel;
  Stale[4] ^= 1;
  EXPECT_EQ(textOf(call(dxilgen_sign, Stale)), Pixel);
}

TEST(Edit, TakesAValueAsTextOrAsBytes) {
  // The two rows of the matrix start 16 bytes apart.
  const float Rows[] = {1, 2, 3, -1, 4, 5, 6};
  const dxilgen_specialization AsText{"byRows", "1, 2, 3, 4, 5, 6"},
      AsBytes{"byRows", nullptr, Rows, sizeof Rows},
      TooShort{"byRows", nullptr, Rows, 24};
  const std::string Shader = readSample("members");
  const Owned Opened = call(dxilgen_open, std::string(Shader));
  const std::string Made =
      textOf(call(dxilgen_specialize, Shader, 0, &AsText, 1));
  EXPECT_NE(
      textOf(call(dxilgen_disassemble, Made, 0, nullptr)).find("1077936128"),
      std::string::npos);
  EXPECT_EQ(textOf(specializeOpened(Opened, AsBytes)), Made);
  EXPECT_EQ(getError(specializeOpened(Opened, TooShort)),
            "cannot specialize 'byRows': it takes 28 bytes, not 24");
}

#ifndef __EMSCRIPTEN__
TEST(Edit, SpecializesFromManyThreads) {
  const Owned Opened = call(dxilgen_open, readSample("arithmetic"));
  auto Make = [&](uint32_t J) {
    return textOf(specializeOpened(Opened, {"j", nullptr, &J, sizeof J}));
  };
  std::string Made[4];
  std::vector<std::thread> Threads;
  for (uint32_t J = 0; J != std::size(Made); ++J)
    Threads.emplace_back([&, J] { Made[J] = Make(J); });
  for (uint32_t J = 0; J != std::size(Made); ++J) {
    Threads[J].join();
    EXPECT_EQ(Made[J], Make(J));
    EXPECT_NE(Made[J], Make(J + 1));
  }
}
#endif

TEST(Edit, RefusesWhatIsNull) {
  const std::string Shader = readSample("members");
  const dxilgen_rebinding NoName{};
  const dxilgen_specialization NoValue{"wide"};
  for (const Owned &Result :
       {call(dxilgen_rebind, Shader, 0, nullptr, 1),
        call(dxilgen_rebind, Shader, 0, &NoName, 1),
        call(dxilgen_specialize, Shader, 0, &NoValue, 1),
        call(dxilgen_set_root_signature, Shader, 0, nullptr, 4)})
    EXPECT_NE(getError(Result).find("is null"), std::string::npos);
  EXPECT_NE(
      getError(specializeOpened(call(dxilgen_open, "DXBC"), {"wide", "1"})),
      "");
}

/// Bare bitcode has no hash that would stop damage early.
TEST(Edit, GivesNothingInvalidForDamagedCode) {
  constexpr size_t ProgramHeader = 24;
  const dxilgen_specialization Value{"b0+20:u32", "1"};
  const dxilgen_rebinding Move{"b0", 3, 1};
  std::mt19937 Random(1);
  unsigned NumTaken = 0;
  for (const char *Name : {"arithmetic", "bindings-6.6", "bindings-library"}) {
    const std::string Code =
        textOf(call(dxilgen_extract, readSample(Name), 0, "DXIL"))
            .substr(ProgramHeader);
    for (unsigned Round = 0; Round != 200; ++Round) {
      std::string Damaged = Code;
      const size_t Bit = Random() % (8 * Code.size());
      Damaged[Bit / 8] = char(Damaged[Bit / 8] ^ 1 << Bit % 8);
      for (const Owned &Result :
           {call(dxilgen_specialize, Damaged, DXILGEN_REMOVE_UNUSED, &Value, 1),
            call(dxilgen_rebind, Damaged, 0, &Move, 1)})
        if (dxilgen_result_ok(Result.get())) {
          ++NumTaken;
          EXPECT_EQ(getError(call(dxilgen_check, textOf(Result))), "");
        }
    }
  }
  EXPECT_GT(NumTaken, 0u);
}

} // namespace
