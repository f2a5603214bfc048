// A prefix sum in one pass over memory. A block scans a tile in shared memory and publishes its
// sum. What comes before the tile is the sums of the 127 tiles before it, plus the published prefix
// of the one before those: one word for each thread to read.
//
// No block depends on another's running. A word that stays unpublished is worked out from the
// input instead, so the result is right in any order of blocks, as Kokkos requires.
//
// The steps below are each followed by a barrier. Each model brings that, the launch and the
// atomics.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>

#include "common/architecture.hpp"
#include "common/arrays.hpp"
#include "common/workloads/scan.hpp"

namespace study {

constexpr int scan_threads = 128;

template <class Model, class T>
struct ScanArrays {
  Packed<Model, const T*> in;
  Packed<Model, T*> out;
  Index n;

  STUDY_HOST_DEVICE explicit ScanArrays(const Scan<T>& p)
      : in(p.in, p.n), out(p.out, p.n), n(p.n) {}
};

// Sums that tiles publish. A word holds a value's inverted bits, so that zero means "not yet".
// Atomics has static load(word*) and store(word*, word), which need no ordering.
template <class Model, class T, class Atomics>
struct PublishedSums {
  using Word = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  // Hundreds of blocks poll these words. With one to a 32-byte sector, a long f32 scan on an H100
  // takes a fifth less time than with adjacent ones.
  static constexpr int spacing = 32 / sizeof(Word);

  // Two sets are used in turn. A run clears the next one's, which saves it a launch.
  ArrayOf<Model, Word*> words;
  ArrayOf<Model, Word*> next_words;
  Index tiles;
  int patience;  // reads of a word before giving up on it

  static Index words_for(Index tiles) { return 4 * tiles * spacing; }

  // The words must be zero.
  PublishedSums(Word* both_sets, Index tiles, int patience)
      : words(both_sets, words_for(tiles) / 2),
        next_words(both_sets + words_for(tiles) / 2, words_for(tiles) / 2),
        tiles(tiles),
        patience(patience) {}

  PublishedSums for_the_next_run() const {
    PublishedSums next = *this;
    std::swap(next.words, next.next_words);
    return next;
  }

  STUDY_HOST_DEVICE void clear_for_the_next_run(Index tile) const {
    next_words(tile * spacing) = next_words((tiles + tile) * spacing) = 0;
  }

  // Of one tile, and of a tile and all before it.
  STUDY_HOST_DEVICE Word& sums(Index tile) const { return words(tile * spacing); }
  STUDY_HOST_DEVICE Word& prefixes(Index tile) const { return words((tiles + tile) * spacing); }

  STUDY_HOST_DEVICE static void publish(Word* to, T value) {
    Word bits;
    memcpy(&bits, &value, sizeof bits);
    Atomics::store(to, ~bits);
  }

  STUDY_HOST_DEVICE static bool read(Word* from, int tries, T& value) {
    Word bits = 0;
    STUDY_NO_UNROLL
    for (; tries > 0 && bits == 0; --tries) bits = Atomics::load(from);
    const Word inverted = ~bits;
    memcpy(&value, &inverted, sizeof value);
    return bits != 0;
  }
};

template <class T>
class ScanTile {
  static constexpr int lanes = Pack<T>::size;
  static constexpr int packs_per_thread = 16;
  static constexpr int group = 16;  // threads whose totals are added up together

 public:
  static constexpr int elements = scan_threads * packs_per_thread * lanes;

  // Neighbouring threads load neighbouring packs.
  template <class Arrays>
  STUDY_HOST_DEVICE void load(const Arrays& p, Index tile, unsigned thread) {
    const Index first = tile * elements;
    const int count = count_in(p, tile);
    // The last tile ends the kernel, so it too has all of its loads in flight at once.
    Pack<T> loaded[packs_per_thread]{};
    for (int i = 0; i < packs_per_thread; ++i) {
      if (i * scan_threads < count / lanes - static_cast<int>(thread))
        loaded[i] = p.in.packs(first / lanes + thread + Index{i} * scan_threads);
    }
    for (int i = 0; i < packs_per_thread; ++i) pack(i * scan_threads + thread) = loaded[i];
    load_short_pack(p, tile, thread);
  }

  // The same through start(to, from, exists), which zeroes a pack that does not exist, and wait().
  template <class Arrays, class Start, class Wait>
  STUDY_HOST_DEVICE void load(const Arrays& p, Index tile, unsigned thread, const Start& start,
                              const Wait& wait) {
    const Pack<T>* first = &p.in.packs(tile * elements / lanes + thread);
    const int left = count_in(p, tile) / lanes - static_cast<int>(thread);
    for (int i = 0; i < packs_per_thread; ++i)
      start(&pack(i * scan_threads + thread), first + Index{i} * scan_threads,
            i * scan_threads < left);
    wait();
    load_short_pack(p, tile, thread);
  }

  // In this step and the later ones, each thread works on its own run of adjacent packs.
  STUDY_HOST_DEVICE void sum_runs(unsigned thread) {
    T sum = 0;
    for (int i = 0; i < packs_per_thread; ++i) {
      const Pack<T> values = pack(thread * packs_per_thread + i);
      for (int lane = 0; lane < lanes; ++lane) sum += values[lane];
    }
    runs_.totals[thread] = sum;
  }

  STUDY_HOST_DEVICE void sum_groups_of_runs(unsigned thread) { runs_.sum_groups(thread); }

  template <class Arrays, class PublishedSums>
  STUDY_HOST_DEVICE void look_back(const Arrays& p, const PublishedSums& published, Index tile,
                                   unsigned thread) {
    if (thread == 0) PublishedSums::publish(&published.sums(tile), runs_.before(scan_threads));
    Index earlier = tile - 1 - thread;
    T sum = 0;
    if (thread < scan_threads - 1) {
      if (earlier >= 0) sum = sum_of_tile(p, published, earlier, published.patience);
    } else {
      T prefix = 0;
      for (int tries = published.patience;
           earlier >= 0 && !PublishedSums::read(&published.prefixes(earlier), tries, prefix);
           tries = 1) {
        sum += sum_of_tile(p, published, earlier--, 1);
      }
      if (earlier >= 0) sum += prefix;
    }
    earlier_.totals[thread] = sum;
  }

  STUDY_HOST_DEVICE void sum_groups_of_earlier(unsigned thread) { earlier_.sum_groups(thread); }

  template <class PublishedSums>
  STUDY_HOST_DEVICE void scan_runs(const PublishedSums& published, Index tile, unsigned thread) {
    T sum = earlier_.before(scan_threads);
    if (thread == 0) {
      PublishedSums::publish(&published.prefixes(tile), sum + runs_.before(scan_threads));
      published.clear_for_the_next_run(tile);
    }
    sum += runs_.before(thread);
    for (int i = 0; i < packs_per_thread; ++i) {
      Pack<T> values = pack(thread * packs_per_thread + i);
      for (int lane = 0; lane < lanes; ++lane) values[lane] = sum += values[lane];
      pack(thread * packs_per_thread + i) = values;
    }
  }

  template <class Arrays>
  STUDY_HOST_DEVICE void store(const Arrays& p, Index tile, unsigned thread) {
    const Index first = tile * elements;
    const int count = count_in(p, tile);
    for (int i = 0; i < packs_per_thread; ++i) {
      const Pack<T> sums = pack(i * scan_threads + thread);
      if (i * scan_threads < count / lanes - static_cast<int>(thread))
        p.out.packs(first / lanes + thread + Index{i} * scan_threads) = sums;
    }
    if (!has_short_pack(count, thread)) return;
    STUDY_NO_UNROLL
    for (int i = count / lanes * lanes; i < count; ++i) p.out(first + i) = element(i);
  }

 private:
  template <class Arrays>
  STUDY_HOST_DEVICE static int count_in(const Arrays& p, Index tile) {
    const Index left = p.n - tile * elements;
    return left < elements ? static_cast<int>(left) : elements;
  }

  // Whether the array ends inside one of this thread's packs.
  STUDY_HOST_DEVICE static bool has_short_pack(unsigned count, unsigned thread) {
    return count % lanes != 0 && count / lanes % scan_threads == thread;
  }

  template <class Arrays>
  STUDY_HOST_DEVICE void load_short_pack(const Arrays& p, Index tile, unsigned thread) {
    const int count = count_in(p, tile);
    if (!has_short_pack(count, thread)) return;
    STUDY_NO_UNROLL
    for (int i = count / lanes * lanes; i < count; ++i) element(i) = p.in(tile * elements + i);
  }

  // A value for each thread, summed in two levels.
  struct Totals {
    T totals[scan_threads];
    T groups[scan_threads / group];

    STUDY_HOST_DEVICE void sum_groups(unsigned thread) {
      if (thread >= scan_threads / group) return;
      T sum = 0;
      // Each thread starts at a different place in its group, which avoids bank conflicts.
      for (int i = 0; i < group; ++i) sum += totals[thread * group + (thread + i) % group];
      groups[thread] = sum;
    }

    // The sum over the threads before this one.
    STUDY_HOST_DEVICE T before(unsigned thread) const {
      T sum = 0;
      for (unsigned i = 0; i < scan_threads / group; ++i) {
        if (i < thread / group) sum += groups[i];
      }
      for (unsigned i = 0; i < group - 1; ++i) {
        if (i < thread % group) sum += totals[thread / group * group + i];
      }
      return sum;
    }
  };

  template <class Arrays, class PublishedSums>
  STUDY_HOST_DEVICE static T sum_of_tile(const Arrays& p, const PublishedSums& published,
                                         Index tile, int tries) {
    T sum;
    if (PublishedSums::read(&published.sums(tile), tries, sum)) return sum;
    sum = 0;
    STUDY_NO_UNROLL
    for (int i = 0; i < elements; ++i) sum += p.in(tile * elements + i);
    PublishedSums::publish(&published.sums(tile), sum);
    return sum;
  }

  // The XOR keeps both the neighbouring and the run-by-run accesses in different banks.
  STUDY_HOST_DEVICE Pack<T>& pack(unsigned i) { return packs_[i ^ (i / packs_per_thread % 8)]; }
  STUDY_HOST_DEVICE T& element(unsigned i) { return pack(i / lanes)[i % lanes]; }

  Pack<T> packs_[scan_threads * packs_per_thread];
  Totals runs_;
  Totals earlier_;
};

// The bound is worked out for f64, whose tile is the larger.
constexpr int scan_blocks_per_multiprocessor =
    resident_blocks(6, scan_threads, sizeof(ScanTile<double>));

// work_with(published) gives the work of a run. Every other run takes the other set of words.
template <class PublishedSums, class WorkWith>
Work with_alternating_words(Index tiles, int patience, const Launch& launch,
                            const WorkWith& work_with) {
  const PublishedSums first(
      launch.workspace<typename PublishedSums::Word>(PublishedSums::words_for(tiles)), tiles,
      patience);
  const auto runs = std::make_shared<std::array<Work, 2>>(
      std::array<Work, 2>{work_with(first), work_with(first.for_the_next_run())});
  return [runs] {
    runs->front()();
    std::swap(runs->front(), runs->back());
  };
}

// On a GPU an earlier tile publishes within microseconds, so waiting pays. On a CPU it does not,
// since one thread may be half an array ahead of another.
constexpr int gpu_scan_patience = 1 << 14;

}  // namespace study
