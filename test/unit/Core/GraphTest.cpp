// Checks dominators against their definition, on random graphs.

#include "dxilgen/Core/Code/Graph.h"
#include "dxilgen/Core/Support/Ranges.h"
#include "gtest/gtest.h"
#include <random>

using namespace dxilgen::code;

TEST(Dominators, AreTheNodesThatEveryPathPasses) {
  std::minstd_rand Random(1);
  for (int Round = 0; Round != 300; ++Round) {
    const uint32_t Size = 1 + Random() % 12;
    std::vector<Graph::Edge> Edges(Random() % (3 * Size));
    for (Graph::Edge &Each : Edges)
      Each = {Random() % Size, Random() % Size};
    const Dominators Tree(Graph(Size, Edges), 0);
    for (uint32_t A = 0; A != Size; ++A) {
      std::vector<Graph::Edge> Others = Edges;
      std::erase_if(Others, [&](Graph::Edge Each) { return Each.second == A; });
      const std::vector<uint32_t> Around = Graph(Size, Others).reach({0u});
      for (uint32_t B = 0; B != Size; ++B)
        ASSERT_EQ(Tree.dominates(A, B), !A || !contains(Around, B))
            << Round << ": " << A << " and " << B;
    }
  }
}
