// What --size survey runs: sizes that a workload's variants were not tuned for.
#include <algorithm>
#include <cmath>
#include <optional>

#include "bench/base/hash.hpp"
#include "bench/base/lists.hpp"
#include "bench/plan/instances.hpp"

namespace study {
namespace {

std::optional<Cost> cost_of(const RegisteredWorkload& workload, Type type, const Extents& size) {
  Instance instance{.size = size, .input_name = workload.inputs.empty() ? "" : workload.inputs[0]};
  for (const Parameter& each : workload.parameters) instance.params[each.name] = each.defaults[0];
  const auto setup = declared(workload, type, instance);
  return setup ? std::optional(setup->cost) : std::nullopt;
}

// A size whose `fixed` extents stay as they are, while the others grow in these proportions.
struct Shape {
  std::vector<double> proportions;
  Extents fixed;          // 0 for an extent that grows
  Index odd_multiple_of;  // each growing extent is rounded to one, so no large tile divides it

  Extents with_points(double points) const {
    double growing = 0;
    for (std::size_t axis = 0; axis < fixed.size(); ++axis) {
      points /= fixed[axis] > 0 ? static_cast<double>(fixed[axis]) : proportions[axis];
      growing += fixed[axis] > 0 ? 0 : 1;
    }
    const double scale = std::pow(points, 1 / growing) / static_cast<double>(odd_multiple_of);
    Extents size = fixed;
    for (std::size_t axis = 0; axis < size.size(); ++axis) {
      if (size[axis] == 0)
        size[axis] = (static_cast<Index>(scale * proportions[axis]) | 1) * odd_multiple_of;
    }
    return size;
  }
};

class Surveyor {
 public:
  Surveyor(const RegisteredWorkload& workload, const Extents& usual, std::uint64_t seed)
      : workload_(workload),
        usual_(usual),
        usual_cost_(cost_of(workload, workload.types.front(), usual)),
        random_{hash_of(workload.name, seed)} {}

  std::vector<Extents> sizes() {
    add(shape(1), 0.3, 0.6);
    add(shape(8), 0.15, 0.3);
    // A usual size is some tens of times a GPU's L2, so these are a few times it.
    add(shape(1), 0.08, 0.15);
    add(shape(1), 0.04, 0.08);
    const std::size_t rank = usual_.size();
    if (rank >= 2) {
      for (const std::size_t short_axis : {std::size_t{0}, rank - 1}) {
        Shape thin = shape(1);
        thin.fixed[short_axis] = short_extent(short_axis, 3, 40);
        add(thin, 0.1, 0.25);
      }
    }
    if (rank >= 3) {
      Shape rod = shape(8);
      for (std::size_t axis = 1; axis < rank; ++axis) rod.fixed[axis] = short_extent(axis, 5, 100);
      add(rod, 0.1, 0.25);
    }
    return sizes_;
  }

 private:
  double draw(double least, double most) {
    return least * std::pow(most / least, random_.fraction(draws_++));
  }

  Index short_extent(std::size_t axis, double least, double most) {
    const auto extent = static_cast<Index>(draw(least, most));
    return std::clamp<Index>(usual_[axis] / 4, 1, extent);
  }

  Shape shape(Index odd_multiple_of) {
    const auto near = [&](Index extent) { return static_cast<double>(extent) * draw(0.8, 1.25); };
    return {mapped(usual_, near), Extents(usual_.size()), odd_multiple_of};
  }

  // Points alone would mislead: a thin matrix product moves far more bytes for each than a square
  // one does, and a workload's one extent may be the edge of a cube.
  double share_of_usual(const Extents& size) const {
    const auto cost = cost_of(workload_, workload_.types.front(), size);
    if (!cost || !usual_cost_ || usual_cost_->bytes <= 0)
      return points_in(size) / points_in(usual_);
    return std::max(cost->bytes / usual_cost_->bytes,
                    usual_cost_->flops > 0 ? cost->flops / usual_cost_->flops : 0);
  }

  void add(const Shape& shape, double least_share, double most_share) {
    const double share = draw(least_share, most_share);
    double fewest_points = 1;
    double most_points = points_in(usual_);
    while (most_points > 1.01 * fewest_points) {
      const double middle = std::sqrt(fewest_points * most_points);
      (share_of_usual(shape.with_points(middle)) > share ? most_points : fewest_points) = middle;
    }
    add_once(sizes_, shape.with_points(fewest_points));
  }

  const RegisteredWorkload& workload_;
  Extents usual_;
  std::optional<Cost> usual_cost_;
  Random random_;
  Index draws_ = 0;
  std::vector<Extents> sizes_;
};

}  // namespace

std::vector<Extents> survey_sizes(const RegisteredWorkload& workload,
                                  const std::vector<Extents>& usual, std::uint64_t seed) {
  return Surveyor(workload, std::ranges::max(usual, {}, points_in), seed).sizes();
}

std::vector<Type> survey_types(const RegisteredWorkload& workload) {
  return all_where(std::vector{Type::f32, Type::f64}, [&](Type type) {
    return contains(workload.types, type) || cost_of(workload, type, workload.host_sizes.front());
  });
}

}  // namespace study
