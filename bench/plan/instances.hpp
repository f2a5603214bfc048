#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bench/plan/options.hpp"

namespace study {

// What --size, --type, --input, --param and --matrix mean for each workload. Throws BadInput where
// they suit none.
class Instances {
 public:
  Instances(const Selection& selection, Backend backend, std::uint64_t seed);

  std::vector<Instance> of(const RegisteredWorkload& workload) const;
  std::vector<Type> types_of(const RegisteredWorkload& workload) const;
  const std::string& matrix_hash() const { return matrix_hash_; }

 private:
  std::vector<Extents> sizes_of(const RegisteredWorkload& workload) const;
  Names inputs_of(const Workload& workload) const;

  const Selection& selection_;
  Backend backend_;
  std::uint64_t seed_;
  Names inputs_;  // as the registry spells them, and so are the parameters
  ParamLists params_;
  std::shared_ptr<const SparseMatrix> matrix_;
  std::string matrix_hash_;
};

// What the problem declares for an instance, or nothing if it refuses that instance or type.
std::optional<Setup> declared(const RegisteredWorkload& workload, Type type,
                              const Instance& instance);

double footprint_bytes(const std::vector<BufferSpec>& buffers);

// Doubles the shortest extent until the buffers are well beyond the device's cache, or the problem
// takes no more. A workload that is not judged by the memory's speed keeps its size.
Instance beyond_the_cache(const RegisteredWorkload& workload, Type type, Instance instance,
                          const DeviceInfo& device);

// Odd, round, small, thin and flat sizes, each a part of the largest of the `usual` ones. They
// depend on nothing but the workload and the seed, so runs on different GPUs can be compared.
std::vector<Extents> survey_sizes(const RegisteredWorkload& workload,
                                  const std::vector<Extents>& usual, std::uint64_t seed);

// Both, unless the workload has only one.
std::vector<Type> survey_types(const RegisteredWorkload& workload);

}  // namespace study
