// One thread's part in a reduction over the gas, in the form that strided_sum.hpp describes.
#pragma once

#include "common/algorithms/strided_sum.hpp"
#include "common/workloads/minloc.hpp"

namespace study {

// A thread loads 16 bytes of each field at a time.
template <class Model, class T, class Reduction>
struct ReduceGas {
  static constexpr int lanes = Pack<T>::size;

  Packed<Model, const T*> density, pressure, u, v, w;
  Index cells;

  explicit ReduceGas(const MinLoc<T>& p)
      : density(p.density, p.cells),
        pressure(p.pressure, p.cells),
        u(p.u, p.cells),
        v(p.v, p.cells),
        w(p.w, p.cells),
        cells(p.cells) {}

  STUDY_HOST_DEVICE Index items() const { return cells / lanes; }

  STUDY_HOST_DEVICE auto operator()(Index thread, Index threads) const {
    auto value = Reduction::identity();
    const auto add = [&](const GasCell<T>& gas, Index cell) {
      value = Reduction{}(value, Reduction::of(gas, cell));
    };
    for_own_items(items(), thread, threads, [&](Index i) {
      const Pack<T> in[]{density.packs(i), pressure.packs(i), u.packs(i), v.packs(i), w.packs(i)};
      STUDY_UNROLL
      for (int l = 0; l < lanes; ++l)
        add({in[0][l], in[1][l], in[2][l], in[3][l], in[4][l]}, i * lanes + l);
    });
    STUDY_NO_UNROLL
    for (Index i = items() * lanes + thread; i < cells; i += threads)
      add({density(i), pressure(i), u(i), v(i), w(i)}, i);
    return value;
  }
};

// Its launch bounds leave a thread 64 registers.
constexpr int largest_gas_block = 512;
constexpr int gas_blocks_per_multiprocessor = resident_blocks(2, largest_gas_block);
constexpr int resident_gas_threads = largest_gas_block * gas_blocks_per_multiprocessor;

}  // namespace study
