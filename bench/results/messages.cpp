#include "bench/results/messages.hpp"

#include <stdexcept>
#include <string_view>
#include <utility>

#include "bench/results/fields.hpp"

namespace study {
namespace {

class Packer {
 public:
  std::string bytes;

  void operator()(const char* /*key*/, const auto& member, const Rule& /*rule*/ = {}) {
    pack(member);
  }
  void group(const char* /*key*/, const auto& visit) { visit(*this); }

  template <class T>
  void pack(const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (Is<T, std::string>) {
      pack(value.size());
      bytes += value;
    } else if constexpr (Is<T, std::optional<Names>>) {
      pack(value.has_value());
      if (value) pack(*value);
    } else if constexpr (Is<T, Params::value_type>) {
      pack(value.first);
      pack(value.second);
    } else if constexpr (List<T> || Is<T, Params>) {
      pack(value.size());
      for (const auto& item : value) pack(item);
    } else {
      visit_fields(value, *this);
    }
  }
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  void operator()(const char* /*key*/, T& member, const Rule& /*rule*/ = {}) {
    member = next<T>();
  }
  void group(const char* /*key*/, const auto& visit) { visit(*this); }

  template <class T>
  T next() {
    T value{};
    if constexpr (std::is_trivially_copyable_v<T>) {
      take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    } else if constexpr (Is<T, std::string>) {
      value = take(next<std::size_t>());
    } else if constexpr (Is<T, std::optional<Names>>) {
      if (next<bool>()) value = next<Names>();
    } else if constexpr (Is<T, Params>) {
      for (auto left = next<std::size_t>(); left > 0; --left) {
        Index& setting = value[next<std::string>()];
        setting = next<Index>();
      }
    } else if constexpr (List<T>) {
      for (auto left = next<std::size_t>(); left > 0; --left)
        value.push_back(next<typename T::value_type>());
    } else {
      visit_fields(value, *this);
    }
    return value;
  }

 private:
  std::string_view take(std::size_t count) {
    // A variant's stray write can spoil anything in the child.
    if (count > rest_.size())
      throw std::runtime_error("the measuring process sent a damaged message");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  std::string_view rest_;
};

// What a message starts with. Rows follow it.
enum class Head : char { none, context, all_but_rows };

std::string message(const Results& results, Head head, std::size_t first, std::size_t end) {
  Packer packer;
  const auto pack = [&](const auto&... values) { (packer.pack(values), ...); };
  pack(head);
  if (head != Head::none) pack(results.context);
  if (head == Head::all_but_rows)
    pack(results.sources, results.experiment, results.conclusion, results.rows.size());
  pack(first, end);
  for (std::size_t i = first; i < end; ++i) pack(results.rows[i]);
  return std::move(packer.bytes);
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
  Unpacker unpacker(message);
  const auto head = unpacker.next<Head>();
  if (head != Head::none) results.context = unpacker.next<Context>();
  if (head == Head::all_but_rows) {
    results.sources = unpacker.next<std::vector<Source>>();
    results.experiment = unpacker.next<std::string>();
    results.conclusion = unpacker.next<Names>();
    results.rows.resize(unpacker.next<std::size_t>());
  }
  const auto first = unpacker.next<std::size_t>();
  const auto end = unpacker.next<std::size_t>();
  for (std::size_t i = first; i < end; ++i) results.rows.at(i) = unpacker.next<Row>();
}

}  // namespace study
