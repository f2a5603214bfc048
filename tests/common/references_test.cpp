// A variant shares its formulas with the reference, so these check the references themselves
// against what each problem must conserve or satisfy, and plant faults for the checks that need no
// reference.
#include <gmock/gmock.h>

#include <numeric>

#include "common/pack.hpp"
#include "common/workloads/batched.hpp"
#include "common/workloads/deposit.hpp"
#include "common/workloads/halo.hpp"
#include "common/workloads/lbm.hpp"
#include "common/workloads/lookup.hpp"
#include "common/workloads/minloc.hpp"
#include "common/workloads/sort.hpp"
#include "common/workloads/temporaries.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

// A problem on buffers of its own, solved on the host.
template <class Problem>
class Solved {
 public:
  explicit Solved(const Instance& instance) : setup_(instance, allocate(instance)), p(setup_) {
    p.template solve<double>();
  }

  // What the problem's own check finds wrong in a result.
  std::string fault() const {
    const auto check = std::ranges::find_if(
        setup_.buffers(), [](const BufferSpec& buffer) { return bool(buffer.find_fault); });
    return check->find_fault(memory_.at(check - setup_.buffers().begin()).data());
  }

 private:
  std::vector<void*> allocate(const Instance& instance) {
    study::Setup declared(instance);
    const Problem unbound(declared);
    std::vector<void*> addresses;
    for (const BufferSpec& buffer : declared.buffers()) {
      addresses.push_back(memory_.emplace_back(buffer.bytes() / 16 + 1).data());
      if (buffer.fill) buffer.fill(addresses.back());
    }
    return addresses;
  }

  std::vector<std::vector<Pack<int>>> memory_;
  study::Setup setup_;

 public:
  Problem p;
};

double sum_of(const double* values, Index count) {
  return std::accumulate(values, values + count, 0.0);
}

TEST(References, TheLatticeHasTheMomentsOfD3Q19) {
  for (int a = 0; a < 3; ++a) {
    for (int b = 0; b < 3; ++b) {
      double second = 0;
      double fourth = 0;
      for (int q = 0; q < lbm_directions; ++q) {
        const int product = lattice_step(q, a) * lattice_step(q, b);
        second += lattice_weight<double>(q) * product;
        fourth += lattice_weight<double>(q) * product * product;
      }
      EXPECT_NEAR(second, a == b ? 1.0 / 3 : 0, 1e-15);
      EXPECT_NEAR(fourth, a == b ? 1.0 / 3 : 1.0 / 9, 1e-15);
    }
  }
}

TEST(References, ALatticeCellKeepsTheMassAndMomentumThatStreamIntoIt) {
  const Solved<LatticeBoltzmann<double>> solved({.size = {5, 4, 3}});
  const auto& p = solved.p;
  for (int axis = -1; axis < 3; ++axis) {
    double change = 0;
    for (int q = 0; q < lbm_directions; ++q) {
      const double arrived = p.in[p.index((5 - lattice_step(q, 0)) % 5,
                                          (7 - lattice_step(q, 1)) % 4, 1 - lattice_step(q, 2), q)];
      change += (axis < 0 ? 1 : lattice_step(q, axis)) * (p.out[p.index(0, 3, 1, q)] - arrived);
    }
    EXPECT_NEAR(change, 0, 1e-15) << axis;
  }
}

TEST(References, TheFastCellLimitsTheStepAndTheTotalsAreThePlainSums) {
  const Solved<MinLoc<double>> step({.size = {31, 17, 19}, .input_name = "time-step"});
  EXPECT_EQ(step.p.u[step.p.limit->cell], 4);
  EXPECT_LT(step.p.limit->step, 0.25);
  const Solved<MinLoc<double>> sums({.size = {31, 17, 19}, .input_name = "totals"});
  const auto& p = sums.p;
  EXPECT_EQ(p.totals->of[0], sum_of(p.density, p.cells));
  EXPECT_EQ(p.totals->of[2], std::inner_product(p.v, p.v + p.cells, p.density, 0.0));
  EXPECT_EQ(p.totals->of[4], sum_of(p.pressure, p.cells));
}

TEST(References, DepositionKeepsTheChargeAndItsCentre) {
  for (const char* input : {"sorted", "unsorted"}) {
    const Solved<Deposit<double>> solved(
        {.size = {5, 3, 11}, .input_name = input, .params = {{"parts", 1}, {"per-cell", 7}}});
    const auto& p = solved.p;
    EXPECT_EQ(sum_of(p.grid, p.grid_values()), sum_of(p.weights, p.particles));
    double moment = 0;
    for (Index node = 0; node < p.grid_values(); ++node)
      moment += p.grid[node] * static_cast<double>(Index{node / p.nodes_x % p.nodes_y});
    EXPECT_EQ(moment, std::inner_product(p.y, p.y + p.particles, p.weights, 0.0));
    const auto by_plane = [](double a, double b) { return std::floor(a) < std::floor(b); };
    EXPECT_EQ(std::is_sorted(p.z, p.z + p.particles, by_plane), input == std::string("sorted"));
  }
}

TEST(References, GhostCellsHoldTheirPeriodicImages) {
  const Solved<Halo<double>> solved({.size = {5, 4, 3}, .params = {{"fields", 2}, {"layers", 2}}});
  const auto at = [&p = solved.p](int x, int y, int z) { return p.values[p.index(x, y, z, 1)]; };
  EXPECT_EQ(at(0, 3, 4), at(5, 3, 4));
  EXPECT_EQ(at(8, 3, 4), at(3, 3, 4));
  EXPECT_EQ(at(2, 1, 2), at(2, 5, 2));
  EXPECT_EQ(at(6, 5, 6), at(6, 5, 3));
  EXPECT_NE(at(0, 0, 2), at(5, 4, 2));  // an edge belongs to no face
}

TEST(References, EachSmallSolutionSatisfiesItsSystem) {
  for (const int n : {1, 5, 32}) {
    const Solved<Batched<double>> solved({.size = {3}, .params = {{"order", n}}});
    const auto& p = solved.p;
    for (int i = 0; i < n; ++i) {
      double product = 0;
      for (int j = 0; j < n; ++j) product += p.a[(2 * n + j) * n + i] * p.x[2 * n + j];
      EXPECT_NEAR(product, p.b[2 * n + i], 1e-13);
    }
  }
}

TEST(References, AdvectionKeepsTheTotalAndMakesNoNewExtreme) {
  const Solved<Temporaries<double>> solved({.size = {101}});
  const auto& p = solved.p;
  EXPECT_NEAR(sum_of(p.out, p.n), sum_of(p.in, p.n), 1e-12);
  for (Index i = 1; i < p.n; ++i) {
    EXPECT_GT(p.out[i], std::min(p.in[i - 1], p.in[i]));
    EXPECT_LT(p.out[i], std::max(p.in[i - 1], p.in[i]));
  }
}

TEST(References, ASortMayReorderACellAndNothingElse) {
  const auto fault_after = [](const auto& change) {
    const Solved<Sort<double>> solved(
        {.size = {1000}, .input_name = "shuffled", .params = {{"per-cell", 100}}});
    change(solved.p.sorted_payloads);
    return solved.fault();
  };
  EXPECT_EQ(fault_after([](auto* sorted) { std::swap(sorted[0], sorted[1]); }), "");
  EXPECT_NE(fault_after([](auto* sorted) { std::swap(sorted[0], sorted[999]); }), "");
  EXPECT_NE(fault_after([](auto* sorted) { sorted[1] = sorted[0]; }), "");
  EXPECT_THAT(fault_after([](auto* sorted) { sorted[7].position[2] = 2; }), HasSubstr("[7]"));
  EXPECT_THAT(fault_after([](auto* sorted) { sorted[999].id = -1; }), HasSubstr("[999]"));
}

TEST(References, ALookUpMustFollowFromItsDrawAndTheDrawsMustBeRandom) {
  const Solved<Lookup<float>> solved({.size = {1000}, .params = {{"nuclides", 9}}});
  const auto& p = solved.p;
  const auto tables = p.tables<Pointers>();
  EXPECT_EQ(solved.fault(), "");
  const Collision<float> right = p.collisions[5];
  p.collisions[5].cross_section *= 1.00001F;
  EXPECT_THAT(solved.fault(), HasSubstr("collisions[5]"));
  p.collisions[5] = {right.draw, right.cross_section, right.energy_after + 0.001F};
  EXPECT_THAT(solved.fault(), HasSubstr("collisions[5]"));
  for (Index i = 0; i < p.particles; ++i) p.collisions[i] = tables.collide(p.counter.bits(i / 32));
  EXPECT_THAT(solved.fault(), HasSubstr("not random"));
}

TEST(References, BothSearchesFindThePointsAroundAnEnergy) {
  const Solved<Lookup<float>> solved({.size = {1}, .params = {{"nuclides", 1}}});
  const auto tables = solved.p.tables<Pointers>();
  for (Index i = 0; i < 20000; ++i) {
    // The ends, the edges of the shortcuts' bins, and random energies.
    const std::uint64_t bits = i <= 4096 ? (std::uint64_t(i) << 52) - i / 4096 : Random{1}.bits(i);
    const float energy = Draw<float>(bits).energy;
    const auto nuclide = static_cast<int>(i % table_nuclides);
    const int point = tables.search<false>(nuclide, energy);
    ASSERT_LE(tables.points(point, nuclide).energy, energy);
    ASSERT_GT(tables.points(point + 1, nuclide).energy, energy);
    ASSERT_EQ(tables.search<true>(nuclide, energy), point);
  }
}

}  // namespace
}  // namespace study::test
