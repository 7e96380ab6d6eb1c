#include "Lexer.h"

static const std::string Digits = "0123456789",
                         Letters = "abcdefghijklmnopqrstuvwxyz_"
                                   "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

static bool isAmong(char C, const std::string &Set) {
  return Set.find(C) != std::string::npos;
}

std::vector<Token> split(const std::string &Source) {
  std::vector<Token> All;
  unsigned Line = 1;
  size_t At = 0;
  auto Take = [&](Token::Class Kind, size_t End) {
    All.push_back({Kind, Source.substr(At, End - At), Line});
    At += All.back().Text.size();
  };
  while (At < Source.size()) {
    char C = Source[At], Next = Source[At + 1];
    if (C == '#') {
      At = Source.find_first_of("\r\n", At);
    } else if (isAmong(C, " \t\r\n")) {
      Line += C == '\n';
      ++At;
    } else if (isAmong(C, Letters)) {
      Take(Token::Word, Source.find_first_not_of(Letters + Digits, At));
    } else if (isAmong(C, Digits)) {
      Take(Token::Number, Source.find_first_not_of(Digits + ".", At));
    } else if (isAmong(C, "<>=!")) {
      Take(Token::Sign, At + (Next == '=' ? 2 : 1));
    } else if (isAmong(C, "+-*/()[]{},;.")) {
      Take(Token::Sign, At + 1);
    } else {
      throw CompileError(Line, "the language has no character " +
                                   std::to_string((unsigned char)C));
    }
  }
  All.push_back({Token::End, "the end of the file", Line});
  return All;
}
