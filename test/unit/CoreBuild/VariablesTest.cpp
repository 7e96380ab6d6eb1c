// Builds random structured programs, and runs each twice: as its tree, and as
// the code that the builder made of its variables, conditions and loops.

#include "BuildTest.h"
#include "dxilgen/Core/Code/DebugInfo.h"
#include "dxilgen/Core/Code/OpViews.h"
#include <random>

namespace dxilgen::build {
namespace {

constexpr unsigned NumVariables = 4, Turns = 3;
using Numbers = std::array<uint32_t, NumVariables>;

/// `A = A * 3 + B`, or something that happens if A has a bit of B.
struct Statement {
  enum Class { Assign, If, Loop, Leave, Next } Kind;
  unsigned A, B;
  std::vector<Statement> Body = {}, Else = {};
};
using Statements = std::vector<Statement>;

Statements draw(std::mt19937 &Random, unsigned Depth, bool IsInLoop) {
  Statements All(Random() % 4);
  for (Statement &S : All) {
    S.Kind = Statement::Class(Depth ? Random() % (IsInLoop ? 5 : 3) : 0);
    S.A = Random() % NumVariables;
    S.B = Random() % NumVariables;
    if (S.Kind == Statement::If || S.Kind == Statement::Loop)
      S.Body = draw(Random, Depth - 1, IsInLoop || S.Kind == Statement::Loop);
    if (S.Kind == Statement::If)
      S.Else = draw(Random, Depth - 1, IsInLoop);
  }
  return All;
}

/// Gives Leave or Next if one ends the list, and else Assign.
Statement::Class runTree(const Statements &All, Numbers &N) {
  for (const Statement &S : All) {
    bool Holds = N[S.A] & (1u << S.B);
    if (S.Kind == Statement::Assign) {
      N[S.A] = N[S.A] * 3 + N[S.B];
    } else if (S.Kind == Statement::Loop) {
      for (unsigned I = 0; I != Turns && runTree(S.Body, N) != Statement::Leave;
           ++I)
        ++N[S.B];
    } else if (S.Kind != Statement::If) {
      if (Holds)
        return S.Kind;
    } else if (Statement::Class End = runTree(Holds ? S.Body : S.Else, N)) {
      return End;
    }
  }
  return Statement::Assign;
}

void buildTree(Builder &B, const Statements &All, Span<Variable> V,
               bool UsesWaves) {
  for (const Statement &S : All) {
    if (S.Kind == Statement::Assign) {
      B.set(V[S.A], B.add(B.mul(B.get(V[S.A]), B.i32(3)), B.get(V[S.B])));
    } else if (S.Kind == Statement::Loop) {
      Variable Count = B.variable(B.i32(0));
      B.loop([&] {
        B.leaveIf(B.compare(Predicate::EQ, B.get(Count), B.i32(Turns)));
        if (UsesWaves)
          B.createWaveIsFirstLane();
        buildTree(B, S.Body, V, UsesWaves);
        B.beginStep();
        for (Variable Each : {Count, V[S.B]})
          B.set(Each, B.add(B.get(Each), B.i32(1)));
      });
    } else {
      B.beginIf(B.compare(
          Predicate::NE,
          B.binary(InstKind::And, B.get(V[S.A]), B.i32(1u << S.B)), B.i32(0)));
      buildTree(B, S.Body, V, UsesWaves);
      if (S.Kind == Statement::Leave)
        B.leave();
      if (S.Kind == Statement::Next)
        B.next();
      if (!S.Else.empty()) {
        B.beginElse();
        buildTree(B, S.Else, V, UsesWaves);
      }
      B.endIf();
    }
  }
}

/// Runs the few kinds of instruction that buildTree makes, up to the store. If
/// a debugger shows a variable there, it must show what is stored.
Numbers runCode(const code::Module &M, const code::Body &Code,
                uint32_t Thread) {
  std::map<code::InstId, uint32_t> Known;
  std::map<char, uint32_t> Shown;
  code::BlockId From, Block = *Code.blocks();
  for (unsigned Steps = 0; Steps != 100000; ++Steps) {
    const auto Before = Known;
    for (code::InstId I : Code.instructions(Block)) {
      Span<code::Value> Operands = Code.operands(I);
      auto Get = [&](size_t At) {
        code::InstId Source = Operands[At].as<code::InstId>();
        return Source
                   ? (Code[I].Kind == InstKind::Phi ? Before : Known).at(Source)
                   : M.findWord(Operands[At]).value();
      };
      switch (Code[I].Kind) {
      case InstKind::Add:
        Known[I] = Get(0) + Get(1);
        break;
      case InstKind::Mul:
        Known[I] = Get(0) * Get(1);
        break;
      case InstKind::And:
        Known[I] = Get(0) & Get(1);
        break;
      case InstKind::ICmp:
        Known[I] = (Get(0) == Get(1)) == (Code[I].Test == Predicate::EQ);
        break;
      case InstKind::Phi:
        Known[I] = Get(std::find(Operands.begin(), Operands.end(), From) -
                       Operands.begin() - 1);
        break;
      case InstKind::Br:
        From = std::exchange(Block, Operands[Operands.size() == 1 ? 0
                                             : Get(0)             ? 1
                                                                  : 2]
                                        .as<code::BlockId>());
        break;
      default:
        if (auto Marker = code::readMarker(M, Code, I)) {
          char Name = M.Metadata.text(
              M.Metadata.reference(Marker->Variable, "name"))[0];
          if (M.is(Marker->Subject, code::ConstantKind::Undef))
            Shown.erase(Name);
          else
            Shown[Name] = Get(0);
        } else if (code::RawBufferStoreOp::match(M, Code, I)) {
          for (auto [Name, Number] : Shown)
            EXPECT_EQ(Number, Get(4 + Name - 'a'));
          EXPECT_EQ(Shown.size(), hasDebugInfo(M) ? NumVariables : 0);
          return {Get(4), Get(5), Get(6), Get(7)};
        }
        Known[I] = Thread;
      }
    }
  }
  ADD_FAILURE() << "the code does not end";
  return {};
}

} // namespace

TEST(Variables, HoldWhatTheProgramAssigned) {
  for (unsigned Seed = 0; Seed != 200; ++Seed) {
    std::mt19937 Random(Seed);
    Statements Program = draw(Random, 4, false);
    Kernel B;
    const bool HasNames = Seed % 4 > 1;
    B.setLocation("random", HasNames);
    std::vector<Variable> All;
    for (uint32_t I = 0; I != NumVariables; ++I) {
      Value First = I % 2 ? B.i32(I) : B.Thread;
      All.push_back(HasNames ? B.variable(First, std::string(1, 'a' + I), UInt)
                             : B.variable(First));
    }
    buildTree(B, Program, All, Seed % 2);
    B.store(
        B.rawBuffer("Out", {}, Usage::Writable), B.i32(0),
        B.group({B.get(All[0]), B.get(All[1]), B.get(All[2]), B.get(All[3])}));
    code::OpenShader Made = finishAndOpen(B);
    ASSERT_EQ(Made.Info.Entries.size(), 1u) << Seed;
    for (uint32_t Thread : {0, 5, 14}) {
      Numbers Wanted{Thread, 1, Thread, 3};
      runTree(Program, Wanted);
      ASSERT_EQ(runCode(Made.Code,
                        Made.Code.Functions[Made.Info.Entries[0].Function].Code,
                        Thread),
                Wanted)
          << Seed;
    }
  }
}

TEST(Variables, NeedNoPhiWhereTheyDoNotChange) {
  Kernel B;
  Variable Fixed = B.variable(B.Thread), Count = B.variable(B.i32(0));
  B.loop([&] {
    B.set(Count, B.add(B.get(Count), B.get(Fixed)));
    B.leaveIf(B.compare(Predicate::UGT, B.get(Count), B.i32(9)));
  });
  B.store(B.rawBuffer("Out", {}, Usage::Writable), B.i32(0), B.get(Count));
  std::string Text = code::must(code::print(finishAndOpen(B).Code));
  EXPECT_TRUE(has(Text, "phi"));
  EXPECT_EQ(Text.find("phi"), Text.rfind("phi"));
}

TEST(Variables, CrossALongChainOfBlocks) {
  Kernel B;
  Variable Far = B.variable(B.Thread);
  Value Test = B.compare(Predicate::EQ, B.Thread, B.i32(0));
  for (int I = 0; I != 10000; ++I)
    B.ifThen(Test, [] {});
  B.store(B.rawBuffer("Out", {}, Usage::Writable), B.i32(0), B.get(Far));
  EXPECT_TRUE(B.finish());
}

} // namespace dxilgen::build
