#include <nlohmann/json.hpp>

#include "bench/analysis/diagnoses.hpp"
#include "bench/analysis/measured_case.hpp"
#include "bench/base/text.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/render/render.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

using Json = nlohmann::ordered_json;

using Fields = std::initializer_list<std::pair<const char*, Json>>;

// For the many objects of a long file. Json's own braces make each field a list first, which with
// update() took most of the time of a save. The keys must be new to the object.
void add_fields(Json& json, Fields fields) {
  auto& object = json.get_ref<Json::object_t&>();
  object.reserve(object.size() + fields.size());
  for (const auto& [key, value] : fields) object.emplace_back(key, value);
}

Json object_of(Fields fields, std::size_t room = 0) {
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(room);
  add_fields(json, fields);
  return json;
}

Json whole(double count) {
  return count < 0x1p63 ? Json(static_cast<std::int64_t>(count)) : Json(count);
}

Json block_json(Block block) { return block.automatic() ? Json() : Json(sides_of(block)); }

Json ceilings_json(const Ceilings& gbps) {
  return {{"copy", gbps[0]}, {"read", gbps[1]}, {"write", gbps[2]}};
}

Json context_json(const Context& context) {
  const DeviceInfo& device = context.device;
  Json json{
      {"backend", name_of(context.backend)},
      {"device", device.name},
      {"device_id", device.id},
      {"kokkos_version", context.kokkos_version},
      {"kokkos_space", context.kokkos_space},
      {"kokkos_options", context.kokkos_options ? Json(*context.kokkos_options) : Json()},
      {"note", context.note},
      {"ceilings_gbps", ceilings_json(context.ceilings_gbps)},
      {"empty_launch_us", context.empty_launch_us},
      {"architecture", device.architecture},
      {"multiprocessors", device.multiprocessors},
      {"cache_bytes", device.cache_bytes},
      {"memory_bytes", device.memory_bytes},
      {"peak_gbps", device.peak_gbps},
      {"driver", device.driver},
      {"cuda_runtime", device.runtime},
      {"cpu",
       {{"name", context.cpu.name},
        {"threads", context.cpu.multiprocessors},
        {"cache_bytes", context.cpu.cache_bytes}}},
      {"command", context.command},
      {"date", context.date},
      {"seed", context.seed},
      {"rounds", context.rounds},
      {"margin_percent", context.margin_percent},
      {"version", context.build.version},
      {"commit", context.build.commit},
      {"build_id", context.build.id},
      {"compilers", {{"cxx", context.build.cxx_compiler}, {"cuda", context.build.cuda_compiler}}},
      {"flags", {{"cxx", context.build.cxx_flags}, {"cuda", context.build.cuda_flags}}},
      {"tools", context.tools},
      {"plan", context.plan}};
  if (const Share& share = context.share; share != Share{})
    json["shard"] = {
        {"index", share.index}, {"count", share.count}, {"replicated", share.replicated}};
  for (const Part& part : context.parts) {
    json["parts"].push_back({{"device_id", part.device_id},
                             {"date", part.date},
                             {"ceilings_gbps", ceilings_json(part.ceilings_gbps)},
                             {"empty_launch_us", part.empty_launch_us}});
  }
  return json;
}

Json case_json(const Case& of) {
  // Rows and verdicts add their fields to these, and growing would copy them all.
  constexpr std::size_t room = 48;
  return object_of({{"kernel", of.kernel},
                    {"type", name_of(of.type)},
                    {"size", of.size},
                    {"steps", of.steps},
                    {"input", of.input},
                    {"memory", name_of(of.memory)},
                    {"timer", name_of(of.timer)},
                    {"cache", name_of(of.cache)}},
                   room);
}

Json configuration_json(const Row& row) {
  return object_of(
      {{"impl", name_of(row.impl)}, {"variant", row.variant}, {"block", block_json(row.block)}});
}

Json launch_json(const KernelLaunch& launch) {
  const auto all_sides = [](Block shape) { return Json{shape.x, shape.y, shape.z}; };
  return {{"grid", all_sides(launch.grid)},
          {"block", all_sides(launch.block)},
          {"registers", launch.registers},
          {"shared_bytes", launch.shared_bytes},
          {"local_bytes", launch.local_bytes},
          {"occupancy", launch.occupancy},
          {"count", launch.count}};
}

Json row_json(const Row& row, const Context& context) {
  Json json = case_json(row.of);
  json.update(configuration_json(row));
  const bool timed = row.timed();
  const auto share = timed ? ceiling_share(row, context) : std::nullopt;
  add_fields(json, {{"backend", name_of(row.backend)},
                    {"status", name_of(row.status)},
                    {"reason", row.reason},
                    {"median_us", timed ? Json(median_us(row)) : Json()},
                    {"gbps", timed ? Json(gbps(row)) : Json()},
                    {"gflops", timed ? Json(gflops(row)) : Json()},
                    {"ceiling", name_of(row.ceiling)},
                    {"ceiling_share", share ? Json(*share) : Json()},
                    {"should_reach_ceiling", row.should_reach_ceiling},
                    {"bytes", whole(row.cost.bytes)},
                    {"flops", whole(row.cost.flops)},
                    {"footprint_bytes", whole(row.footprint_bytes)},
                    {"fits_in_cache", fits_in_cache(row, context)},
                    {"compute_bound", row.compute_bound},
                    {"counts_launches", row.counts_launches},
                    {"summary", row.summary},
                    {"policy", row.policy},
                    {"twin", row.twin},
                    {"as_written", row.as_written},
                    {"fuses_steps", row.fuses_steps},
                    {"debug_build", row.debug_build},
                    {"launched", Json::array()},
                    {"diagnoses", Json::array()},
                    {"iterations", row.iterations},
                    {"samples_us", row.samples}});
  for (const auto& launch : row.launched) json["launched"].push_back(launch_json(launch));
  for (const auto& found : diagnose(row, context)) {
    json["diagnoses"].push_back(object_of(
        {{"id", name_of(found.symptom)}, {"evidence", found.evidence}, {"remedy", found.remedy}}));
  }
  if (!row.matrix_hash.empty()) json["matrix_hash"] = row.matrix_hash;
  if (row.unfinished) json["unfinished"] = true;
  if (!context.parts.empty()) json["part"] = row.part;
  if (timed && row.counts_launches) json["per_launch_us"] = per_launch_us(row);
  const auto add_if_taken = [&](const char* key, const Samples& samples) {
    if (!samples.empty()) json[key] = samples;
  };
  add_if_taken("final_samples_us", row.final_samples);
  add_if_taken("later_samples_us", row.later_samples);
  add_if_taken("copy_in_samples_us", row.copy_in_samples);
  add_if_taken("copy_out_samples_us", row.copy_out_samples);
  return json;
}

Json verdict_json(const Verdict& verdict) {
  Json json = case_json(verdict.subject->of);
  const auto& interval = verdict.ratio.interval;
  json.update(Json{{"basis", name_of(verdict.basis)},
                   {"ratio", verdict.ratio.value},
                   {"ci", interval ? Json{interval->low, interval->high} : Json()},
                   {"verdict", name_of(verdict.outcome)},
                   {"subject", configuration_json(*verdict.subject)},
                   {"baseline", configuration_json(*verdict.baseline)},
                   {"caveats", Json::array()}});
  for (const auto& [id, evidence] : verdict.caveats)
    json["caveats"].push_back({{"id", name_of(id)}, {"evidence", evidence}});
  return json;
}

// In ASCII, so that no character of a name can steer the terminal that it is printed on.
std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

// An item a line, so that a file is short and its diffs can be read.
void append_list(std::string& text, const Names& items) {
  std::size_t size = text.size();
  for (const auto& item : items) size += item.size() + 4;
  text.reserve(size + size / 8);
  text += '[';
  for (const auto& item : items) text.append(&item == items.data() ? "\n  " : ",\n  ").append(item);
  text += items.empty() ? "]" : "\n ]";
}

}  // namespace

std::string render_json(const Results& results) {
  Names rows;
  for (const Row& row : results.rows) rows.push_back(dump(row_json(row, results.context)));
  Names kokkos;
  Names vendor;
  for (const MeasuredCase& measured : measured_cases(results)) {
    for (const auto& verdict : measured.verdicts) kokkos.push_back(dump(verdict_json(verdict)));
    if (measured.against_vendor) vendor.push_back(dump(verdict_json(*measured.against_vendor)));
  }
  Names sources;
  for (const auto& [kernel, impl, file, text, borrowed] : results.sources)
    sources.push_back(
        dump({{"kernel", kernel}, {"impl", name_of(impl)}, {"file", file}, {"text", text}}));
  Json head{{"schema", results_schema},
            {"complete", results.complete},
            {"context", context_json(results.context)}};
  if (!results.experiment.empty())
    head["experiment"] = {{"name", results.experiment}, {"conclusion", conclude(results)}};
  std::string text = dump(head, 1);
  text.erase(text.rfind("\n}"));
  text += ",\n \"results\": ";
  append_list(text, rows);
  text += ",\n \"verdicts\": ";
  append_list(text, kokkos);
  text += ",\n \"vendor_verdicts\": ";
  append_list(text, vendor);
  text += ",\n \"sources\": ";
  append_list(text, sources);
  text += "\n}\n";
  return text;
}

}  // namespace study
