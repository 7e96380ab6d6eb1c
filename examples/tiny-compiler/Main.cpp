// tiny-compiler SOURCE OUTPUT compiles a program to a compute shader.
// Compiler.h describes the language.

#include "Compiler.h"
#include "dxilgen/Core/Support/Files.h"
#include <fstream>
#include <iostream>

static int report(const std::string &Message) {
  std::cerr << Message << '\n';
  return 1;
}

int main(int Count, char **Arguments) {
  if (Count != 3)
    return report("usage: tiny-compiler SOURCE OUTPUT");
  std::string Input = Arguments[1], Output = Arguments[2], Source, Container;
  dxilgen::code::Fault Problem = dxilgen::readFile(Input).moveInto(Source);
  if (Problem || (Problem = dxilgen::decodeText(Source)))
    return report(Input + ": error: " + Problem->Message);
  try {
    Container = Compiler(Source).compile();
  } catch (const CompileError &Mistake) {
    return report(Input + ":" + Mistake.what());
  }
  std::ofstream File(Output, std::ios::binary);
  return File << Container << std::flush
             ? 0
             : report("error: cannot write " + Output);
}
