#include "bench/results/results_fields.hpp"

#include <limits>

#include "bench/base/lists.hpp"

namespace study {
namespace {

// Wide enough for any real run, and narrow enough that no product or ratio overflows.
constexpr Index most_int = std::numeric_limits<int>::max();
constexpr Index most_count = Index{1} << 53;
constexpr double most_amount = 1e30;

double amount(const JsonField& field) { return field.number(0, most_amount, 0); }

int small_count(const JsonField& field, int least = 0) {
  return static_cast<int>(field.whole(least, most_int, least));
}

Block read_block(const JsonField& field) {
  const auto sides = field.items();
  if (sides.empty()) return {};
  if (sides.size() > 3) field.refuse("at most three sides");
  std::array<int, 3> shape{1, 1, 1};
  double threads = 1;
  for (std::size_t i = 0; i < sides.size(); ++i)
    threads *= shape.at(i) = static_cast<int>(sides[i].whole(1, most_int));
  if (threads > 0x1p52) field.refuse("a shape of at most 2^52 points");
  return {shape[0], shape[1], shape[2]};
}

Samples read_samples(const JsonField& field) {
  Samples samples;
  for (const auto& item : field.items()) samples.push_back(item.number(1e-6, 1e15));
  return samples;
}

Case read_case(const JsonField& row) {
  Case of{.kernel = row["kernel"].text(),
          .type = row["type"].word<Type>(),
          .steps = small_count(row["steps"], 1),
          .input = row["input"].text(""),
          .memory = row["memory"].word<Memory>(Memory::device),
          .timer = row["timer"].word<Timer>(Timer::events),
          .cache = row["cache"].word<Cache>(Cache::cold)};
  const JsonField size = row["size"];
  for (const auto& extent : size.items()) of.size.push_back(extent.whole(1, most_count));
  if (of.size.empty() || of.size.size() > 8) size.refuse("a list of 1 to 8 extents");
  return of;
}

KernelLaunch read_launch(const JsonField& launch) {
  return {.grid = read_block(launch["grid"]),
          .block = read_block(launch["block"]),
          .registers = small_count(launch["registers"]),
          .shared_bytes = small_count(launch["shared_bytes"]),
          .local_bytes = small_count(launch["local_bytes"]),
          .occupancy = launch["occupancy"].number(0, 1, 0),
          .count = launch["count"].whole(1, Index{1} << 40, 1)};
}

Ceilings read_ceilings(const JsonField& owner) {
  const JsonField rates = owner["ceilings_gbps"];
  const auto rate = [&](const char* key) {
    return amount(rates[key]) == 0 ? 0 : rates[key].number(1e-6, 1e12);
  };
  return {rate("copy"), rate("read"), rate("write")};
}

Share read_share(const JsonField& field) {
  Share share{.count = static_cast<int>(field["count"].whole(1, most_ranks, 1)),
              .replicated = field["replicated"].flag(false)};
  share.index = static_cast<int>(field["index"].whole(0, share.count - 1, 0));
  return share;
}

// For a file from before `should_reach_ceiling`: the cases of its suite that now declare it.
bool was_bound_by_memory(const Case& of) {
  static const Names regular{"clear",   "copy",      "dot",       "histogram", "reduce2d",
                             "stencil", "stencil3d", "transpose", "triad",     "vecadd"};
  return contains(regular, of.kernel) || (of.kernel == "spmv" && of.input == "27-point");
}

}  // namespace

Names read_texts(const JsonField& list) {
  Names texts;
  for (const auto& item : list.items()) texts.push_back(item.text());
  return texts;
}

Context read_context(const JsonField& context) {
  const JsonField cpu = context["cpu"];
  const JsonField compilers = context["compilers"];
  const JsonField flags = context["flags"];
  Context read{
      .backend = context["backend"].word<Backend>(),
      .device = {.name = context["device"].text(),
                 .id = context["device_id"].text(""),
                 .architecture = context["architecture"].text(""),
                 .driver = context["driver"].text(""),
                 .runtime = context["cuda_runtime"].text(""),
                 .multiprocessors = small_count(context["multiprocessors"]),
                 .cache_bytes = context["cache_bytes"].whole(0, most_count, 0),
                 .memory_bytes = context["memory_bytes"].whole(0, most_count, 0),
                 .peak_gbps = amount(context["peak_gbps"])},
      .cpu = {.name = cpu["name"].text(""),
              .multiprocessors = small_count(cpu["threads"]),
              .cache_bytes = cpu["cache_bytes"].whole(0, most_count, 0)},
      .build = {context["version"].text(""), context["commit"].text(""), compilers["cxx"].text(""),
                flags["cxx"].text(""), compilers["cuda"].text(""), flags["cuda"].text(""),
                context["build_id"].text("")},
      .kokkos_version = context["kokkos_version"].text(),
      .kokkos_space = context["kokkos_space"].text(""),
      .note = context["note"].text(""),
      .ceilings_gbps = read_ceilings(context),
      .empty_launch_us = amount(context["empty_launch_us"]),
      .command = context["command"].text(""),
      .date = context["date"].text(""),
      .seed = static_cast<std::uint64_t>(
          context["seed"].whole(0, std::numeric_limits<Index>::max(), 0)),
      .rounds = small_count(context["rounds"]),
      .margin_percent = context["margin_percent"].number(0, 100, 2),
      .tools = read_texts(context["tools"]),
      .plan = context["plan"].text(""),
      .share = read_share(context["shard"])};
  if (const JsonField options = context["kokkos_options"]; !options.is_null())
    read.kokkos_options = read_texts(options);
  const JsonField parts = context["parts"];
  for (const auto& part : parts.items()) {
    read.parts.push_back({part["device_id"].text(""), part["date"].text(""), read_ceilings(part),
                          amount(part["empty_launch_us"])});
  }
  return read;
}

Row read_row(const JsonField& row) {
  const auto impl = row["impl"].word<Impl>();
  Row read{
      .of = read_case(row),
      .matrix_hash = row["matrix_hash"].text(""),
      .impl = impl,
      .variant = row["variant"].text(),
      .block = read_block(row["block"]),
      .backend = row["backend"].word<Backend>(impl == Impl::host ? Backend::host : Backend::cuda),
      .summary = row["summary"].text(""),
      .policy = row["policy"].text(""),
      .twin = row["twin"].text(""),
      .as_written = row["as_written"].flag(false),
      .fuses_steps = row["fuses_steps"].flag(false),
      .debug_build = row["debug_build"].flag(false),
      .cost = {amount(row["bytes"]), amount(row["flops"])},
      .footprint_bytes = amount(row["footprint_bytes"]),
      .ceiling = row["ceiling"].word<Ceiling>(Ceiling::copy),
      .compute_bound = row["compute_bound"].flag(false),
      .counts_launches = row["counts_launches"].flag(!row["per_launch_us"].is_null()),
      .status = row["status"].word<Status>(),
      .reason = row["reason"].text(""),
      .unfinished = row["unfinished"].flag(false),
      .part = small_count(row["part"]),
      .iterations = small_count(row["iterations"]),
      .samples = read_samples(row["samples_us"]),
      .final_samples = read_samples(row["final_samples_us"]),
      .later_samples = read_samples(row["later_samples_us"]),
      .copy_in_samples = read_samples(row["copy_in_samples_us"]),
      .copy_out_samples = read_samples(row["copy_out_samples_us"])};
  read.should_reach_ceiling = row["should_reach_ceiling"].flag(was_bound_by_memory(read.of));
  if (read.copy_in_samples.size() != read.copy_out_samples.size())
    row["copy_out_samples_us"].refuse("as long as copy_in_samples_us");
  if (read.samples.empty() && !row["median_us"].is_null() && read.status == Status::ok)
    row["samples_us"].refuse("the samples behind median_us");
  const JsonField launched = row["launched"];
  for (const auto& launch : launched.items()) read.launched.push_back(read_launch(launch));
  return read;
}

Source read_source(const JsonField& source) {
  return {source["kernel"].text(), source["impl"].word<Impl>(), source["file"].text(),
          source["text"].text()};
}

}  // namespace study
