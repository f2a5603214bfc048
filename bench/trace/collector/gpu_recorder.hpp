// Adds the GPU's records of its work to the ledger, and finds the pauses between them.
#pragma once

#include <deque>
#include <functional>
#include <queue>

#include "bench/trace/collector/host_recorder.hpp"

namespace study {

struct GpuRecord {
  std::uint32_t submission;  // CUDA's number for the call that gave the work
  std::uint32_t stream;
  Nanoseconds start;  // 0 if it had not run to its end when the records were fetched
  Nanoseconds end;
  int device = 0;
};

// Pages of managed memory that the driver moved. No call of the host's is tied to them.
struct Migration {
  Nanoseconds start;
  Nanoseconds end;
  double bytes;
  bool is_to_host;

  bool operator>(const Migration& other) const { return start > other.start; }
};

class GpuRecorder {
 public:
  static constexpr std::size_t most_submissions = std::size_t{1} << 18;
  static constexpr std::size_t most_shapes = 8;

  explicit GpuRecorder(Ledger& ledger) : ledger_(ledger) {}

  void remember(std::uint32_t number, const Submission& submission);
  Submission* find(std::uint32_t number);

  // `occupancy` is asked once for each new shape.
  void add_kernel(const GpuRecord& record, std::string_view symbol, KernelLaunch launch,
                  const std::function<double()>& occupancy);
  void add_transfer(const GpuRecord& record, std::string_view direction, double bytes,
                    bool is_pageable = false);
  void add_migration(const Migration& migration);

  // Completes a copy of the ledger's course.
  void settle(Course& course) const;

 private:
  // Of one GPU. Records come buffer by buffer and stream by stream, so the latest wait to be put in
  // order.
  struct Sequence {
    BusyClock clock;
    std::priority_queue<Span, std::vector<Span>, std::greater<>> waiting{};
    Span latest{};  // the launch under way, from its first record to its last
    Nanoseconds pause_before_latest = 0;
    std::optional<Nanoseconds> previous_kernel_time{};

    std::priority_queue<Migration, std::vector<Migration>, std::greater<>> migrations{};
    EntryId latest_kernel = no_entry;
    std::array<Position, 2> migrated_at{last_position, last_position};  // in each direction

    void take_migrations(Nanoseconds before, Course& course);
    void take_earliest(Course& course);
    void end_launch(Course& course);
  };

  Sequence& sequence_of(int device);
  std::optional<Submission> accept(const GpuRecord& record);
  void add_span(const GpuRecord& record, const Submission& submission, EntryId user_kernel);

  Ledger& ledger_;
  std::unordered_map<std::uint32_t, Submission> submissions_;
  std::deque<std::uint32_t> oldest_first_;
  std::uint32_t last_forgotten_ = 0;
  std::map<int, Sequence> sequences_;
  int latest_device_ = 0;  // which is taken for that of a migration
};

}  // namespace study
