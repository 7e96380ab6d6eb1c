// Splits a program into words, numbers and signs.

#ifndef TINY_LEXER_H
#define TINY_LEXER_H

#include <stdexcept>
#include <string>
#include <vector>

struct Token {
  enum Class { Word, Number, Sign, End } Kind;
  std::string Text;
  unsigned Line;
};

struct CompileError : std::runtime_error {
  CompileError(unsigned Line, const std::string &Cause)
      : std::runtime_error(std::to_string(Line) + ": error: " + Cause) {}
};

/// The last token is an End.
std::vector<Token> split(const std::string &Source);

#endif
