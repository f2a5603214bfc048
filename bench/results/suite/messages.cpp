#include "bench/results/suite/messages.hpp"

#include "bench/results/packing.hpp"

namespace study {
namespace {

// What a message starts with. Rows follow it.
enum class Head : char { none, context, all_but_rows };

void visit_head(Is<Results> auto& results, Head head, auto& field) {
  const auto visit = [&](auto&... members) { (field("", members), ...); };
  if (head != Head::none) visit(results.context);
  if (head == Head::all_but_rows)
    visit(results.sources, results.experiment, results.conclusion, results.workloads,
          results.rules);
}

std::string message(const Results& results, Head head, std::size_t first, std::size_t end) {
  Packer packer;
  packer.pack(head);
  visit_head(results, head, packer);
  packer.pack(first);
  packer.pack(end);
  for (std::size_t i = first; i < end; ++i) packer.pack(results.rows[i]);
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
  visit_head(results, head, unpacker);
  const auto first = unpacker.next<std::size_t>();
  const auto end = unpacker.next<std::size_t>();
  if (head == Head::all_but_rows) results.rows.resize(end);
  for (std::size_t i = first; i < end; ++i) results.rows.at(i) = unpacker.next<Row>();
}

}  // namespace study
