// How a workload declares one problem: its buffers, what counts as right, and what it costs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "common/element.hpp"
#include "common/launch.hpp"
#include "common/numbers.hpp"
#include "common/parallel.hpp"
#include "common/random.hpp"
#include "common/sparse_matrix.hpp"
#include "common/vocabulary.hpp"

namespace study {

// A float is right when |result - reference| <= absolute + relative |reference| + scaled s, where s
// is its own element of the scale that expect() names. For either part of a complex number,
// |reference| is the modulus. Integers must be exact, except in a buffer of plain int.
struct Tolerance {
  double relative = 0;
  double absolute = 0;
  double scaled = 0;
};

enum class Access : std::uint8_t { read_only, read_write };

struct BufferSpec {
  std::string name;
  Element element;
  Index count;
  Access access;
  std::function<void(void*)> fill;     // empty for an output, which starts poisoned
  std::optional<Tolerance> tolerance;  // set when the buffer is a result with a reference
  std::string scale{};
  std::function<std::string(const void*)> find_fault{};  // for a result that needs no reference

  bool is_result() const { return tolerance || find_fault; }

  std::size_t bytes() const { return static_cast<std::size_t>(count) * element.size; }
  // For a buffer that may be too large for any memory, or for size_t.
  double size_in_bytes() const {
    return static_cast<double>(count) * static_cast<double>(element.size);
  }
};

// Which problem of a workload is meant.
struct Instance {
  Extents size;
  int steps = 1;
  std::uint64_t seed = 1;
  std::string input_name{};                      // one of the workload's inputs, if it has several
  std::shared_ptr<const SparseMatrix> matrix{};  // the user's, if one was given
  Params params{};

  // The value of one of the workload's `parameters`.
  Index param(const std::string& name) const {
    if (!params.contains(name)) throw std::logic_error("no parameter was declared as " + name);
    return params.at(name);
  }

  // The same, for a problem that can represent only some values. Any other is Unsupported.
  Index param_within(const std::string& name, Index least, Index most) const {
    const Index value = param(name);
    if (value >= least && value <= most) return value;
    throw Unsupported(name + " must be from " + std::to_string(least) + " to " +
                      std::to_string(most) + " here");
  }
};

// A problem's constructor runs several times: once to learn its needs, when every pointer is null,
// and once for each set of buffers. So it only declares, and always the same things.
// It throws Unsupported for an instance that it cannot represent.
class Setup : public Instance {
 public:
  explicit Setup(Instance instance, std::vector<void*> addresses = {})
      : Instance(std::move(instance)), addresses_(std::move(addresses)) {}

  Cost cost;
  // Set where a good kernel is bound by memory alone, so that one far below the ceiling is weak.
  bool should_reach_ceiling = false;

  // Element i starts as value(i). A variant that changes a read-only input fails.
  template <class T, class Value>
  T* input(std::string name, Index count, const Value& value, Access access = Access::read_only) {
    const auto fill = [count, value](T* data) {
      for_each_index(count, [&](Index i) { data[i] = static_cast<T>(value(i)); });
    };
    return filled_input<T>(std::move(name), count, fill, access);
  }

  // The same, where fill(data) writes all of the elements.
  template <class T, class Fill>
  T* filled_input(std::string name, Index count, const Fill& fill,
                  Access access = Access::read_only) {
    const auto untyped = [fill](void* data) { fill(static_cast<T*>(data)); };
    return static_cast<T*>(add({std::move(name), element_of<T>(), count, access, untyped, {}}));
  }

  template <class T>
  T* output(std::string name, Index count) {
    return static_cast<T*>(
        add({std::move(name), element_of<T>(), count, Access::read_write, {}, {}}));
  }

  // Makes a buffer a result. Where the reference leaves it untouched, a variant must too.
  void expect(const std::string& name, Tolerance tolerance, const std::string& scale = "") {
    BufferSpec& result = declared(name);
    if (result.element.fields.empty()) {
      throw std::logic_error("the members of the elements of '" + name +
                             "' cannot be found; check it with expect_as or expect_that");
    }
    if (!scale.empty() && declared(scale).element.fields.size() != 1)
      throw std::logic_error("the scale '" + scale + "' must hold plain numbers");
    result.tolerance = tolerance;
    result.scale = scale;
  }

  // The same for a type whose members cannot be found. Each element is read as one or more Parts.
  template <class Part>
  void expect_as(const std::string& name, Tolerance tolerance, const std::string& scale = "") {
    Element& element = declared(name).element;
    if (element.size % sizeof(Part) != 0)
      throw std::logic_error("an element of '" + name + "' is not a whole number of those parts");
    const Element part = element_of<Part>();
    element.fields.clear();
    for (std::size_t at = 0; at < element.size; at += part.size) element.add_member(part, at);
    expect(name, tolerance, scale);
  }

  // For a result with no one right answer. find_fault(copy on the host) is empty when it is good.
  template <class T, class FindFault>
  void expect_that(const std::string& name, const FindFault& find_fault) {
    declared(name).find_fault = [find_fault](const void* data) {
      return find_fault(static_cast<const T*>(data));
    };
  }

  // Each call gives another stream of the run's seed.
  Random random() { return {scramble(scramble(seed) + ++streams_)}; }

  auto uniform(double low, double high) {
    return [=, source = random()](Index i) { return low + (high - low) * source.fraction(i); };
  }

  const std::vector<BufferSpec>& buffers() const { return buffers_; }

 private:
  BufferSpec& declared(const std::string& name) {
    for (auto& buffer : buffers_) {
      if (buffer.name == name) return buffer;
    }
    throw std::logic_error("no buffer was declared as " + name);
  }

  void* add(BufferSpec buffer) {
    buffers_.push_back(std::move(buffer));
    return addresses_.empty() ? nullptr : addresses_.at(buffers_.size() - 1);
  }

  std::uint64_t streams_ = 0;
  std::vector<void*> addresses_;
  std::vector<BufferSpec> buffers_;
};

namespace detail {

// nvcc would warn of long double in every constexpr function that the reference calls, taking it
// for device code. The reference runs only on the host, so the device's pass leaves it out.
template <class Problem>
void solve_in_wider_precision([[maybe_unused]] const Problem& problem) {
#ifndef __CUDA_ARCH__
  problem.template solve<Wider<typename Problem::Value>>();
#endif
}

}  // namespace detail

}  // namespace study
