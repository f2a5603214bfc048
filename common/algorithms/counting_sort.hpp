// The steps of the tuned counting sort, each for one thread. Between the first two, each model
// turns the cells' counts into the places where the cells end.
#pragma once

#include "common/arrays.hpp"
#include "common/workloads/sort.hpp"

namespace study {

template <class Model, class T>
struct SortArrays {
  static constexpr int packs_per_payload = sizeof(Payload<T>) / sizeof(Pack<int>);

  ArrayOf<Model, const int*> keys;
  ArrayOf<Model, const Pack<int>*> payloads;
  ArrayOf<Model, int*> sorted_keys;
  ArrayOf<Model, Pack<int>*> sorted_payloads;
  ArrayOf<Model, int*> counts;  // of each cell
  ArrayOf<Model, int*> ends;
  ArrayOf<Model, int*> ranks;  // of each particle in its cell

  SortArrays(const Sort<T>& p, const Launch& launch)
      : keys(p.keys, p.n),
        payloads(reinterpret_cast<const Pack<int>*>(p.payloads), Index{p.n} * packs_per_payload),
        sorted_keys(p.sorted_keys, p.n),
        sorted_payloads(reinterpret_cast<Pack<int>*>(p.sorted_payloads),
                        Index{p.n} * packs_per_payload),
        counts(launch.workspace<int>(p.cells), p.cells),
        ends(launch.workspace<int>(p.cells), p.cells),
        ranks(launch.workspace<int>(p.n), p.n) {}
};

// The atomic that counts a particle also gives its rank, so placing it needs no second one.
// Atomics has a static int fetch_add(int*, int).
template <class Arrays, class Atomics>
struct CountParticle {
  Arrays p;

  STUDY_HOST_DEVICE void operator()(Index i) const {
    p.ranks(i) = Atomics::fetch_add(&p.counts(p.keys(i)), 1);
  }
};

// Adjacent threads move the packs of a payload, which makes one write of a whole sector.
template <class Arrays>
struct PlacePayloadPack {
  Arrays p;

  STUDY_HOST_DEVICE void operator()(Index pack) const {
    constexpr int packs = Arrays::packs_per_payload;
    const Pack<int> bytes = p.payloads(pack);
    const Index to = p.ends(p.keys(pack / packs)) - 1 - p.ranks(pack / packs);
    p.sorted_payloads(to * packs + pack % packs) = bytes;
  }
};

// Writing a cell's keys in one run is much cheaper than scattering each with its particle.
constexpr int threads_per_sorted_cell = 4;

template <class Arrays>
struct WriteCellKeys {
  Arrays p;

  STUDY_HOST_DEVICE void operator()(Index item) const {
    constexpr int threads = threads_per_sorted_cell;
    const auto cell = static_cast<int>(item / threads);
    const Index end = p.ends(cell);
    STUDY_NO_UNROLL
    for (Index i = end - p.counts(cell) + item % threads; i < end; i += threads)
      p.sorted_keys(i) = cell;
  }
};

}  // namespace study
