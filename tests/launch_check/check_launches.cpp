// check_launches GPU KERNELS_FILE...
// Starts every variant of every workload under the stub, at its own blocks and at awkward ones.
#include <cuda_runtime_api.h>
#include <sys/mman.h>

#include <algorithm>
#include <iostream>
#include <set>
#include <span>

#include "common/architecture.hpp"
#include "common/registry.hpp"
#include "kokkos/support/runtime.hpp"
#include "tests/launch_check/check_headers.hpp"
#include "tests/launch_check/cuda_stub.hpp"

namespace study {

// The workloads' references are linked in, and never run.
void for_each_chunk(Index count, Index /*cost*/, const std::function<void(Index, Index)>& body) {
  body(0, count);
}

namespace {

constexpr Multiprocessor hopper = multiprocessor_of(90);
constexpr Multiprocessor blackwell = multiprocessor_of(100);
static_assert(hopper.threads == blackwell.threads && hopper.blocks == blackwell.blocks &&
                  hopper.shared_kib == blackwell.shared_kib,
              "the B200 needs a program of its own in CMakeLists.txt");

const std::vector<Block> awkward_blocks{{1},      {96},       {1024},    {32, 32},
                                        {2, 512}, {16, 8, 8}, {1, 1, 64}};

// The memory of every buffer. No kernel runs, so only a scalar that the host fetches is ever read.
void* zeros() {
  static void* const pages =
      mmap(nullptr, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages;
}

int rank_of(const std::vector<Block>& blocks) {
  int rank = 0;
  for (const Block block : blocks) rank = std::max(rank, block.rank());
  return rank;
}

// A variant may need what an earlier GPU lacks, and the tensor cores take only f64.
bool may_decline(const Variant& variant, const std::string& reason) {
  cudaDeviceProp gpu{};
  cudaGetDeviceProperties(&gpu, 0);
  return !variant.feature.empty() &&
         ((gpu.major < 9 && reason.starts_with("it needs compute capability")) ||
          reason.ends_with("no full f32"));
}

class CaseCheck {
 public:
  CaseCheck(const RegisteredWorkload& workload, Type type, const Instance& instance,
            const Launch& launch)
      : workload_(workload), type_(static_cast<std::size_t>(type)), launch_(launch) {
    name_ = workload.name + (type == Type::f32 ? " f32" : " f64");
    for (const Index extent : instance.size) name_ += " " + std::to_string(extent);
    Setup setup(instance, std::vector<void*>(64, zeros()));
    problem_ = workload.bind.at(type_)(setup);
  }

  // Variants that run only on request are made for small problems, and may skip others. Any other
  // must launch with one of the inputs and parameters, of which this case may be the `last`.
  void run(bool small_problem, bool last, std::set<const RegisteredVariant*>& ever_launched) {
    for (const RegisteredVariant& variant : workload_.variants) {
      if (variant.impl == Impl::host) continue;
      const bool must_run = small_problem || !variant.on_request;
      const std::set<Block> launched =
          sweep(variant, must_run && last && !ever_launched.contains(&variant));
      if (!launched.empty()) ever_launched.insert(&variant);
      if (must_run && !launched.empty() && variant.impl == Impl::kokkos)
        require_common_shape(variant, launched);
      for (const Block block : awkward_blocks) {
        if (block.rank() <= rank_of(variant.blocks)) why_not_launched(variant, block);
      }
      if (variant.impl == Impl::kokkos) why_not_launched(variant, {});
    }
  }

  static inline int tried = 0;
  static inline int faults = 0;

 private:
  void fault(const RegisteredVariant& variant, const std::string& what) const {
    ++faults;
    std::cout << name_ << (variant.impl == Impl::native ? ", native " : ", kokkos ") << variant.name
              << ": " << what << '\n';
  }

  // Empty if the variant launched. It may decline a shape, but any other error is a fault.
  std::string why_not_launched(const RegisteredVariant& variant, Block block) {
    ++tried;
    launch_.block = block;
    stub::take_launches();
    try {
      variant.prepare.at(type_)(problem_.steps[0].get(), launch_)();
    } catch (const Unsupported& limit) {
      return limit.what();
    } catch (const std::exception& error) {
      fault(variant, "block " + std::to_string(block.x) + "x" + std::to_string(block.y) + "x" +
                         std::to_string(block.z) + " fails: " + error.what());
      return error.what();
    }
    const auto [accepted, refusal] = stub::take_launches();
    // A variant with no twin may be a deep_copy, which need not launch a kernel.
    const bool has_kernel = variant.impl == Impl::native || !variant.twin.empty();
    return refusal.empty() && accepted == 0 && has_kernel ? "it launched nothing" : refusal;
  }

  // The blocks of its own sweep that launch.
  std::set<Block> sweep(const RegisteredVariant& variant, bool must_run) {
    std::set<Block> launched;
    std::string reason;
    for (const Block block : variant.blocks.empty() ? std::vector<Block>(1) : variant.blocks) {
      reason = why_not_launched(variant, block);
      if (reason.empty()) launched.insert(block);
    }
    if (must_run && launched.empty() && !may_decline(variant, reason))
      fault(variant, "no shape launches: " + reason);
    return launched;
  }

  void require_common_shape(const RegisteredVariant& variant, const std::set<Block>& launched) {
    for (const RegisteredVariant& twin : workload_.variants) {
      if (twin.impl != Impl::native || twin.name != variant.twin) continue;
      const std::set<Block> native = sweep(twin, false);
      const auto is_shared = [&](Block block) {
        return block.automatic() ? !native.empty() : native.contains(block);
      };
      if (std::ranges::none_of(launched, is_shared))
        fault(variant, "it shares no shape with its twin");
    }
  }

  const RegisteredWorkload& workload_;
  std::size_t type_;
  Launch launch_;
  std::string name_;
  BoundProblem problem_;
};

// The first input and parameters, and then each other default in turn.
std::vector<Instance> instances(const RegisteredWorkload& workload, const Extents& size) {
  Instance first{.size = size,
                 .input_name = workload.inputs.empty() ? "" : workload.inputs.front()};
  for (const Parameter& each : workload.parameters) first.params[each.name] = each.defaults.front();
  std::vector<Instance> all{first};
  for (std::size_t i = 1; i < workload.inputs.size(); ++i)
    all.emplace_back(first).input_name = workload.inputs[i];
  for (const Parameter& each : workload.parameters) {
    for (std::size_t i = 1; i < each.defaults.size(); ++i)
      all.emplace_back(first).params[each.name] = each.defaults[i];
  }
  return all;
}

void check_workload(const RegisteredWorkload& workload, const Launch& launch) {
  const std::size_t rank = workload.gpu_sizes.front().size();
  std::vector<Extents> sizes = workload.gpu_sizes;
  for (const Index last : {1, 2, 3, 4, 17}) {
    const bool is_thinner_than_a_halo = workload.name == "halo" && last == 1;
    if (!is_thinner_than_a_halo) sizes.emplace_back(rank, 16).back() = last;
  }
  // These reach the tuned kernels for other shapes.
  if (workload.name == "matmul")
    sizes.insert(sizes.end(), {{3001, 3001, 3001},
                               {19, 4001, 9001},
                               {7, 5003, 9001},
                               {50001, 301, 27},
                               {100000, 100, 1},
                               {100000, 100, 3},
                               {100000, 100, 4}});
  if (workload.name == "transpose") sizes.insert(sizes.end(), {{1001, 701}, {1001, 5}});
  for (const Type type : {Type::f32, Type::f64}) {
    for (const Extents& size : sizes) {
      const std::vector<Instance> all = instances(workload, size);
      std::set<const RegisteredVariant*> launched;
      for (const Instance& instance : all)
        CaseCheck(workload, type, instance, launch)
            .run(size.front() <= 17, &instance == &all.back(), launched);
    }
  }
}

int check(const std::string& gpu, std::span<char*> kernel_files) {
  stub::pose_as(gpu);
  for (const char* file : kernel_files) stub::learn_kernels(file);
  cudaDeviceProp properties{};
  cudaGetDeviceProperties(&properties, 0);
  const Launch launch{{},
                      static_cast<cudaStream_t>(zeros()),
                      properties.multiProcessorCount,
                      [](std::size_t) { return zeros(); },
                      [](void*, std::size_t) { return zeros(); }};
  const KokkosRuntime kokkos(0);
  for (const RegisteredWorkload& workload : workloads()) check_workload(workload, launch);
  for (const auto& faults : {public_header_faults(), policy_line_faults()}) {
    CaseCheck::faults += static_cast<int>(faults.size());
    for (const std::string& fault : faults) std::cout << "public headers: " << fault << '\n';
  }
  std::cout << gpu << ", Kokkos " << kokkos_build().version << ": " << CaseCheck::faults
            << " faults in " << CaseCheck::tried << " starts of " << workloads().size()
            << " workloads\n";
  return CaseCheck::faults == 0 && CaseCheck::tried > 0 ? 0 : 1;
}

}  // namespace
}  // namespace study

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  try {
    return study::check(argv[1], {argv + 2, argv + argc});
  } catch (const std::exception& error) {
    std::cout << error.what() << '\n';
    return 1;
  }
}
