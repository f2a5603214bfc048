#include "bench/measure/buffers.hpp"

#include "bench/base/heartbeat.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

// A NaN, so that reading a guard band spoils the result. It differs from the poison, so that
// copying poison into a guard band shows too.
constexpr std::uint32_t guard_word = 0x7ff9a5a5;

// A small allocation starts wherever earlier ones left room, and that decides how many parts of the
// L2 serve its atomics. This place in a page is the faster one; see "Fairness" in docs/method.md.
constexpr std::size_t start_of_a_small_buffer = 512;

std::string number_text(const Field& field, const std::byte* on_device, Device& device) {
  std::vector<std::byte> bytes(std::max<std::size_t>(field.size, 8));
  device.copy(bytes.data(), on_device, field.size);
  const bool poisoned = is_poison(bytes.data(), field.size);
  if (field.kind == Number::floating) {
    const double value = number_at(bytes.data(), field);
    return poisoned ? "unwritten" : fmt::format("{:.{}g}", value, field.size == 4 ? 9 : 17);
  }
  std::string text = hex_text({reinterpret_cast<const char*>(bytes.data()), field.size});
  if (field.kind == Number::signed_integer)
    text = fmt::format("{}", integer_at(bytes.data(), field));
  if (field.kind == Number::unsigned_integer)
    text = fmt::format("{}", load<std::uint64_t>(bytes.data()));
  return poisoned ? fmt::format("unwritten or {}", text) : text;
}

}  // namespace

Buffers::Buffers(const PlannedCase& planned, const Reference& reference, Device& device,
                 const Settings& settings)
    : planned_(planned),
      device_(device),
      guard_(settings.guard_bytes / sizeof guard_word, guard_word),
      guard_bytes_(settings.guard_bytes),
      memory_(device.backend() == Backend::cuda ? planned.of.memory : Memory::device) {
  for (std::size_t i = 0; i < planned.buffers.size(); ++i) {
    const BufferSpec& spec = planned.buffers[i];
    const auto on_device = [&](const Allocation& on_host) {
      if (!on_host || device.backend() == Backend::host) return on_host;
      Allocation copy = device.allocate(spec.bytes(), Memory::device);
      device.copy(copy.get(), on_host.get(), spec.bytes());
      return copy;
    };
    Buffer& buffer = buffers_.emplace_back(Buffer{&spec, reference[i].input});
    buffer.expected = on_device(reference[i].expected);
    if (spec.access == Access::read_write)
      buffer.initial = on_device(spec.fill ? reference[i].input : reference[i].poison);
  }
  allocate();
}

void Buffers::allocate() {
  // A sanitizer needs the true ends, so it gets no padding.
  const std::size_t page = guard_bytes_ > 0 ? 4096 : 1;
  std::vector<void*> addresses;
  for (auto& buffer : buffers_) {
    buffer.memory.reset();
    const std::size_t bytes = buffer.spec->bytes();
    buffer.memory = device_.allocate(bytes + 2 * guard_bytes_ + page - 1, memory_);
    const auto earliest = reinterpret_cast<std::uintptr_t>(buffer.memory.get()) + guard_bytes_;
    const std::size_t start = bytes < page ? start_of_a_small_buffer : 0;
    buffer.data = buffer.memory.get() + guard_bytes_ + (page + start - earliest % page) % page;
    addresses.push_back(buffer.data);
  }
  problem_ = bind_problem(planned_, addresses);
  inputs_intact_ = false;
}

void Buffers::reset() {
  for (auto& buffer : buffers_) {
    const std::size_t bytes = buffer.spec->bytes();
    if (guard_bytes_ > 0) {
      device_.copy(buffer.data - guard_bytes_, guard_.data(), guard_bytes_);
      device_.copy(buffer.data + bytes, guard_.data(), guard_bytes_);
    }
    if (buffer.initial) {
      device_.copy(buffer.data, buffer.initial.get(), bytes);
    } else if (!buffer.spec->fill) {
      device_.fill(buffer.data, poison_byte, bytes);
    } else if (!inputs_intact_) {
      device_.copy(buffer.data, buffer.host_input.get(), bytes);
      buffer.checksum = device_.checksum(buffer.data, bytes);
    }
  }
  inputs_intact_ = false;  // until find_fault() has seen that the next variant left them alone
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
    if (!guard_is_intact(buffer.data - guard_bytes_))
      return fmt::format("wrote before the start of '{}'", buffer.spec->name);
    if (!guard_is_intact(buffer.data + buffer.spec->bytes()))
      return fmt::format("wrote past the end of '{}'", buffer.spec->name);
    if (auto fault = value_fault(buffer); !fault.empty()) return fault;
  }
  return "";
}

bool Buffers::guard_is_intact(const std::byte* guard) {
  auto found = guard_;
  if (guard_bytes_ > 0) device_.copy(found.data(), guard, guard_bytes_);
  return found == guard_;
}

std::string Buffers::value_fault(const Buffer& buffer) {
  const BufferSpec& spec = *buffer.spec;
  if (spec.find_fault) {
    const Allocation on_host = allocate_on_host(spec.bytes());
    device_.copy(on_host.get(), buffer.data, spec.bytes());
    const InProblemCode watch;
    if (auto fault = spec.find_fault(on_host.get()); !fault.empty()) return fault;
  }
  if (!spec.tolerance) return "";
  Comparison comparison{spec.count, *spec.tolerance, {}, {}};
  for (const auto& other : buffers_) {
    if (other.spec->name != spec.scale) continue;
    comparison.scale = {other.data, other.spec->element.size, other.spec->element.fields.at(0)};
  }
  for (const Field& field : spec.element.fields) {
    comparison.actual = {buffer.data, spec.element.size, field};
    comparison.expected = {buffer.expected.get(), spec.element.size, field};
    const Mismatches wrong = device_.compare(comparison);
    if (wrong.count == 0) continue;
    return fmt::format(
        "wrong result in {} of {}: {}[{}]{} is {} and should be {}", wrong.count,
        counted(spec.count, "element"), spec.name, wrong.first,
        field.size == spec.element.size ? "" : fmt::format(" at byte {}", field.offset),
        number_text(field, comparison.actual.at(wrong.first), device_),
        number_text(field, comparison.expected.at(wrong.first), device_));
  }
  return "";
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
