#include "bench/results/messages.hpp"

#include <cstring>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"

namespace study {
namespace {

template <class T, class Struct>
concept Is = std::is_same_v<std::remove_const_t<T>, Struct>;

// A structured binding must name every member, so a new one cannot be forgotten here.
template <Is<Case> T, class Visit>
void visit_members(T& of, Visit& visit) {
  auto& [kernel, type, size, steps, input, memory, timer, cache, params] = of;
  visit(kernel, type, size, steps, input, memory, timer, cache);
}

template <Is<Row> T, class Visit>
void visit_members(T& row, Visit& visit) {
  auto& [of, matrix_hash, impl, variant, block, backend, summary, policy, twin, as_written,
         fuses_steps, debug_build, cost, footprint_bytes, ceiling, should_reach_ceiling,
         compute_bound, counts_launches, status, reason, unfinished, part, launched, iterations,
         samples, final_samples, later_samples, copy_in_samples, copy_out_samples] = row;
  visit(of, matrix_hash, impl, variant, block, backend, summary, policy, twin, as_written,
        fuses_steps, debug_build, cost, footprint_bytes, ceiling, should_reach_ceiling,
        compute_bound, counts_launches, status, reason, unfinished, part, launched, iterations,
        samples, final_samples, later_samples, copy_in_samples, copy_out_samples);
}

// The bytes 0 and 1 travel as this, followed by 1 and 2.
constexpr char escape = 1;

class Writer {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (write(values), ...);
  }

  std::string message() const {
    std::string text(2 * bytes_.size(), escape);
    std::size_t length = 0;
    for (const char byte : bytes_) {
      const bool is_escaped = byte == 0 || byte == escape;
      length += is_escaped ? 1 : 0;
      text[length++] = static_cast<char>(is_escaped ? byte + 1 : byte);
    }
    text.resize(length);
    return text;
  }

 private:
  template <class T>
  void write(const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      write(value.size());
      bytes_ += value;
    } else if constexpr (requires { value.size(); }) {
      write(value.size());
      for (const auto& item : value) write(item);
    } else {
      visit_members(value, *this);
    }
  }

  std::string bytes_;
};

class Reader {
 public:
  explicit Reader(std::string message) : bytes_(std::move(message)) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < bytes_.size(); ++i)
      bytes_[length++] = static_cast<char>(bytes_[i] == escape ? bytes_[++i] - 1 : bytes_[i]);
    bytes_.resize(length);
  }

  template <class... Values>
  void operator()(Values&... values) {
    (read(values), ...);
  }

 private:
  template <class T>
  void read(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      std::memcpy(&value, take(sizeof value), sizeof value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      const std::size_t size = read_size();
      value.assign(take(size), size);
    } else if constexpr (requires { value.size(); }) {
      value.resize(read_size());
      for (auto& item : value) read(item);
    } else {
      visit_members(value, *this);
    }
  }

  std::size_t read_size() {
    std::size_t size = 0;
    read(size);
    require(size);
    return size;
  }

  const char* take(std::size_t count) {
    require(count);
    return &bytes_[std::exchange(position_, position_ + count)];
  }

  // A variant's stray write can spoil anything in the child.
  void require(std::size_t count) const {
    if (count > bytes_.size() - position_)
      throw std::runtime_error("the measuring process sent a damaged message");
  }

  std::string bytes_;
  std::size_t position_ = 0;
};

// What a message starts with. Rows follow it.
enum class Head : char { none, context, all_but_rows };

std::string message(const Results& results, Head head, std::size_t first, std::size_t end) {
  Writer write;
  write(head);
  if (head == Head::context) write(render_json({.context = results.context}));
  if (head == Head::all_but_rows) {
    write(render_json({.context = results.context, .sources = results.sources}), results.experiment,
          results.rows.size());
  }
  write(first, end);
  for (std::size_t i = first; i < end; ++i) write(results.rows[i]);
  return write.message();
}

}  // namespace

std::string message_of_all(const Results& results) {
  return message(results, Head::all_but_rows, 0, results.rows.size());
}

std::string message_of_context(const Results& results) {
  return message(results, Head::context, 0, 0);
}

std::string message_of_rows(const Results& results, std::size_t first, std::size_t end) {
  return message(results, Head::none, first, end);
}

void take_message(Results& results, const std::string& message) {
  Reader read(message);
  Head head{};
  std::string json;
  read(head);
  if (head != Head::none) read(json);
  if (head == Head::context) results.context = parse_results(json).context;
  if (head == Head::all_but_rows) {
    results = parse_results(json);
    std::size_t rows = 0;
    read(results.experiment, rows);
    results.rows.resize(rows);
  }
  std::size_t first = 0;
  std::size_t end = 0;
  read(first, end);
  for (std::size_t i = first; i < end; ++i) {
    Row row;
    read(row);
    results.rows.at(i) = std::move(row);
  }
}

}  // namespace study
