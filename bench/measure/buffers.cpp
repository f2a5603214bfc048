#include "bench/measure/buffers.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "bench/base/heartbeat.hpp"
#include "bench/base/text.hpp"
#include "bench/measure/device/matches.hpp"

namespace study {
namespace {

// A NaN like the poison, so that reading a guard spoils the result, but another one, so that
// copying poison into a guard still shows.
constexpr std::uint32_t guard_word = 0x7ff9a5a5;

std::vector<std::uint32_t> guard_band(std::size_t bytes) {
  return std::vector<std::uint32_t>(bytes / sizeof guard_word, guard_word);
}

}  // namespace

Buffers::Buffers(const PlannedCase& planned, const Reference& reference, Device& device,
                 const Settings& settings)
    : planned_(planned),
      device_(device),
      settings_(settings),
      memory_(device.backend() == Backend::cuda ? planned.of.memory : Memory::device) {
  for (std::size_t i = 0; i < planned.buffers.size(); ++i) {
    const BufferSpec& spec = planned.buffers[i];
    Buffer buffer{&spec, reference.inputs[i]};
    if (spec.tolerance) buffer.expected = on_device(reference.expected[i], spec.bytes());
    if (spec.fill && spec.access == Access::read_write)
      buffer.pristine = on_device(buffer.host_input, spec.bytes());
    buffers_.push_back(buffer);
  }
  allocate();
}

Allocation Buffers::on_device(const Allocation& host_data, std::size_t bytes) {
  if (device_.backend() == Backend::host) return host_data;
  Allocation copy = device_.allocate(bytes, Memory::device);
  device_.copy(copy.get(), host_data.get(), bytes);
  return copy;
}

void Buffers::allocate() {
  std::vector<void*> addresses;
  for (auto& buffer : buffers_) {
    buffer.memory.reset();
    buffer.memory = device_.allocate(buffer.spec->bytes() + 2 * settings_.guard_bytes, memory_);
    buffer.data = buffer.memory.get() + settings_.guard_bytes;
    addresses.push_back(buffer.data);
  }
  problem_ = bind_problem(planned_, addresses);
  inputs_intact_ = false;
}

void Buffers::reset() {
  const auto guard = guard_band(settings_.guard_bytes);
  for (auto& buffer : buffers_) {
    const std::size_t bytes = buffer.spec->bytes();
    if (!guard.empty()) {
      device_.copy(buffer.memory.get(), guard.data(), settings_.guard_bytes);
      device_.copy(buffer.data + bytes, guard.data(), settings_.guard_bytes);
    }
    if (!buffer.spec->fill) {
      device_.fill(buffer.data, poison_byte, bytes);
    } else if (buffer.pristine) {
      device_.copy(buffer.data, buffer.pristine.get(), bytes);
    } else if (!inputs_intact_) {
      device_.copy(buffer.data, buffer.host_input.get(), bytes);
      buffer.checksum = device_.checksum(buffer.data, bytes);
    }
  }
  // Until find_fault() has seen that the next variant left them alone.
  inputs_intact_ = false;
}

std::string Buffers::find_fault() {
  for (const auto& buffer : buffers_) {
    if (buffer.spec->access == Access::read_only &&
        device_.checksum(buffer.data, buffer.spec->bytes()) != buffer.checksum) {
      return fmt::format("changed its input '{}'", buffer.spec->name);
    }
  }
  inputs_intact_ = true;
  for (const auto& buffer : buffers_) {
    if (auto fault = guard_fault(buffer); !fault.empty()) return fault;
    if (auto fault = value_fault(buffer); !fault.empty()) return fault;
  }
  return "";
}

std::string Buffers::guard_fault(const Buffer& buffer) {
  const auto intact = guard_band(settings_.guard_bytes);
  if (intact.empty()) return "";
  auto found = intact;
  device_.copy(found.data(), buffer.memory.get(), settings_.guard_bytes);
  if (found != intact) return fmt::format("wrote before the start of '{}'", buffer.spec->name);
  device_.copy(found.data(), buffer.data + buffer.spec->bytes(), settings_.guard_bytes);
  if (found != intact) return fmt::format("wrote past the end of '{}'", buffer.spec->name);
  return "";
}

std::string Buffers::value_fault(const Buffer& buffer) {
  const BufferSpec& spec = *buffer.spec;
  if (spec.find_fault) {
    const Allocation on_host = allocate_on_host(spec.bytes());
    device_.copy(on_host.get(), buffer.data, spec.bytes());
    const InProblemCode watch;
    return spec.find_fault(on_host.get());
  }
  if (!spec.tolerance) return "";
  Comparison comparison{spec.element, spec.count, *spec.tolerance, buffer.data,
                        buffer.expected.get()};
  for (const auto& other : buffers_) {
    if (other.spec->name == spec.scale) comparison.scale = other.data;
  }
  const Mismatches wrong = device_.compare(comparison);
  if (wrong.count == 0) return "";
  const auto element_text = [&](const std::byte* data) {
    return with_element_type(spec.element, [&]<class T>(T value) -> std::string {
      std::array<unsigned char, sizeof(T)> bytes{};
      device_.copy(bytes.data(), data + wrong.first * sizeof(T), sizeof(T));
      if (std::count(bytes.begin(), bytes.end(), poison_byte) == sizeof(T)) return "unwritten";
      std::memcpy(&value, bytes.data(), sizeof(T));
      return fmt::format(
          "{:.{}g}", static_cast<long double>(value),
          std::max(std::numeric_limits<T>::max_digits10, 10 * std::is_integral_v<T>));
    });
  };
  return fmt::format("wrong result in {} of {}: {}[{}] is {} and should be {}", wrong.count,
                     counted(spec.count, "element"), spec.name, wrong.first,
                     element_text(buffer.data), element_text(buffer.expected.get()));
}

void Buffers::renew_pages() {
  allocate();
  if (memory_ == Memory::managed_untouched) return;
  for (const auto& buffer : buffers_) {
    // The CPU itself writes, as a program's initialising loop would.
    if (buffer.host_input) {
      std::memcpy(buffer.data, buffer.host_input.get(), buffer.spec->bytes());
    } else {
      std::memset(buffer.data, poison_byte, buffer.spec->bytes());
    }
    if (memory_ == Memory::managed_prefetched) device_.prefetch(buffer.data, buffer.spec->bytes());
  }
}

void Buffers::copy_inputs_in() {
  for (const auto& buffer : buffers_) {
    if (buffer.host_input) device_.copy(buffer.data, buffer.host_input.get(), buffer.spec->bytes());
  }
}

void Buffers::copy_results_out() {
  for (auto& buffer : buffers_) {
    if (!buffer.spec->is_result()) continue;
    if (!buffer.host_result) buffer.host_result = allocate_on_host(buffer.spec->bytes());
    device_.copy(buffer.host_result.get(), buffer.data, buffer.spec->bytes());
  }
}

}  // namespace study
