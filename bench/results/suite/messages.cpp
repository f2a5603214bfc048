#include "bench/results/suite/messages.hpp"

#include "bench/results/packing.hpp"

namespace study {
namespace {

void visit_all_but_rows(Is<Results> auto& results, auto& field) {
  const auto visit = [&](auto&... members) { (field("", members), ...); };
  visit(results.context, results.sources, results.experiment, results.conclusion, results.workloads,
        results.rules, results.compilations);
}

std::string message(const Results& results, bool is_whole, std::size_t first, std::size_t end) {
  Packer packer;
  packer.pack(is_whole);
  if (is_whole) visit_all_but_rows(results, packer);
  packer.pack(std::array{first, end});
  for (std::size_t i = first; i < end; ++i) packer.pack(results.rows[i]);
  return std::move(packer.bytes);
}

}  // namespace

std::string message_of_all(const Results& results) {
  return message(results, true, 0, results.rows.size());
}

std::string message_of_rows(const Results& results, std::size_t first, std::size_t end) {
  return message(results, false, first, end);
}

void take_message(Results& results, const std::string& message) {
  Unpacker unpacker(message);
  const bool is_whole = unpacker.next<bool>();
  if (is_whole) visit_all_but_rows(results, unpacker);
  const auto [first, end] = unpacker.next<std::array<std::size_t, 2>>();
  if (is_whole) results.rows.resize(end);
  for (std::size_t i = first; i < end; ++i) results.rows.at(i) = unpacker.next<Row>();
}

}  // namespace study
