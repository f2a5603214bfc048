#include "bench/results/suite/messages.hpp"

#include "bench/results/packing.hpp"

namespace study {
namespace {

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
