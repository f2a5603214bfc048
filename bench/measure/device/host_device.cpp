#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>

#include "bench/base/stopwatch.hpp"
#include "bench/base/text.hpp"
#include "bench/measure/device/device.hpp"
#include "bench/plan/host_system.hpp"

namespace study {
namespace {

// Gives each thread one span, since the C library uses streaming stores only on long ones.
template <class Body>
void for_each_span(std::size_t bytes, int threads, const Body& body) {
  constexpr Index shortest = 1 << 18;
  const Index length =
      std::max(shortest, round_up(ceil_div(static_cast<Index>(bytes), threads), 4096));
  const Index spans = ceil_div(static_cast<Index>(bytes), length);
#pragma omp parallel for if (spans > 1)
  for (Index span = 0; span < spans; ++span) {
    body(span * length, std::min(length, static_cast<Index>(bytes) - span * length));
  }
}

class HostDevice final : public Device {
 public:
  Backend backend() const override { return Backend::host; }
  const DeviceInfo& info() const override { return info_; }
  double free_bytes() const override { return free_host_bytes(); }

  Allocation allocate(std::size_t bytes, Memory /*memory*/) override {
    return allocate_on_host(bytes);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    for_each_span(bytes, info_.multiprocessors, [=](Index offset, Index length) {
      std::memcpy(static_cast<char*>(to) + offset, static_cast<const char*>(from) + offset, length);
    });
  }

  void fill(void* to, unsigned char byte, std::size_t bytes) override {
    for_each_span(bytes, info_.multiprocessors, [=](Index offset, Index length) {
      std::memset(static_cast<char*>(to) + offset, byte, length);
    });
  }

  Mismatches compare(const Comparison& comparison) override {
    const auto is_wrong = [&](Index i) { return !matches(comparison, i); };
    Mismatches wrong{sum_over<Index>(comparison.count, is_wrong)};
    while (wrong.count > 0 && !is_wrong(wrong.first)) ++wrong.first;
    return wrong;
  }

  std::uint64_t checksum(const void* data, std::size_t bytes) override {
    const auto term = [=](Index i) { return checksum_term(data, bytes, i); };
    return sum_over<std::uint64_t>(ceil_div(bytes, 4), term);
  }

  // Kokkos's host backends finish a kernel before they return.
  Observed observe(const Work& work) override {
    work();
    return {};
  }

  double time_us(const Work& work, Timer /*timer*/, Cache cache, CUstream_st* /*stream*/) override {
    if (cache == Cache::cold) {
      if (!flush_) flush_ = ceiling_work(Ceiling::read, 2 * info_.cache_bytes);
      flush_();
    }
    return wall_time_us(work);
  }

  Work ceiling_work(Ceiling ceiling, std::size_t bytes) override {
    const auto filled = [&] {
      Allocation buffer = allocate(bytes, Memory::device);
      fill(buffer.get(), 1, bytes);
      return buffer;
    };
    const Allocation first = filled();
    if (ceiling == Ceiling::write) return [=, this] { fill(first.get(), 2, bytes); };
    if (ceiling == Ceiling::read) return [=, this] { read(first.get(), bytes); };
    return [=, this, second = filled()] { copy(second.get(), first.get(), bytes); };
  }

 private:
  void read(const std::byte* data, std::size_t bytes) {
    for_each_span(bytes, info_.multiprocessors, [&](Index offset, Index length) {
      const auto* words = reinterpret_cast<const std::uint64_t*>(data + offset);
      // A core keeps too few loads in flight for one stream, and reads it at half the speed.
      constexpr Index streams = 8;
      const Index part = length / 8 / streams;
      std::uint64_t sum = 0;
      for (Index i = 0; i < part; ++i) {
        for (Index stream = 0; stream < streams; ++stream) sum += words[stream * part + i];
      }
      sink_ += sum;
    });
  }

  DeviceInfo info_ = cpu_info();
  Work flush_;
  std::atomic<std::uint64_t> sink_{0};  // keeps the reads from being optimised away
};

}  // namespace

Allocation allocate_on_host(std::size_t bytes) {
  constexpr Index page = 4096;
  void* data =
      std::aligned_alloc(page, round_up(std::max<Index>(static_cast<Index>(bytes), 1), page));
  if (data == nullptr) {
    throw std::runtime_error(
        fmt::format("allocating {} of host memory failed", bytes_text(static_cast<double>(bytes))));
  }
  return {static_cast<std::byte*>(data), std::free};
}

std::unique_ptr<Device> open_host() { return std::make_unique<HostDevice>(); }

}  // namespace study
