// The arrays of an algorithm that both models share. It names its Model, and so indexes plain
// pointers in CUDA and Views in Kokkos. The first index is always the contiguous one.
#pragma once

#include <type_traits>

#include "common/pack.hpp"

namespace study {

// `Data` is T, T*, T** or T***, for up to three dimensions, as for a View.
template <class Data>
class PointerArray {
  using T = std::remove_pointer_t<std::remove_pointer_t<std::remove_pointer_t<Data>>>;

 public:
  STUDY_HOST_DEVICE explicit PointerArray(T* data, Index width = 1, Index height = 1,
                                          Index /*depth*/ = 1)
      : data_(data), row_(width), plane_(width * height) {}

  STUDY_HOST_DEVICE T* data() const { return data_; }
  STUDY_HOST_DEVICE Index stride() const { return row_; }
  STUDY_HOST_DEVICE T& operator()() const { return *data_; }
  STUDY_HOST_DEVICE T& operator()(Index x) const { return data_[x]; }
  STUDY_HOST_DEVICE T& operator()(Index x, Index y) const { return data_[y * row_ + x]; }
  STUDY_HOST_DEVICE T& operator()(Index x, Index y, Index z) const {
    return data_[z * plane_ + y * row_ + x];
  }

 private:
  T* data_;
  Index row_;
  Index plane_;
};

// CUDA's Model. Kokkos's is `Views`, in kokkos/support/space.hpp.
struct Pointers {
  template <class Data>
  using Array = PointerArray<Data>;
};

template <class Model, class Data>
using ArrayOf = typename Model::template Array<Data>;

namespace detail {

template <class T>
struct InPacks {
  static constexpr int lanes = Pack<std::remove_const_t<T>>::size;
  using Data = std::conditional_t<std::is_const_v<T>, const Pack<std::remove_const_t<T>>, Pack<T>>;
};

template <class T>
struct InPacks<T*> {
  static constexpr int lanes = InPacks<T>::lanes;
  using Data = typename InPacks<T>::Data*;
};

}  // namespace detail

// One array, seen as elements and as packs. With several rows, `packs` is of use only if a row
// holds a whole number of them.
template <class Model, class Data>
struct Packed {
  ArrayOf<Model, Data> elements;
  ArrayOf<Model, typename detail::InPacks<Data>::Data> packs;

  template <class T, class... Extents>
  STUDY_HOST_DEVICE Packed(T* data, Index width, Extents... others)
      : elements(data, width, others...),
        packs(as_packs(data), width / detail::InPacks<Data>::lanes, others...) {}

  template <class... Indices>
  STUDY_HOST_DEVICE auto& operator()(Indices... indices) const {
    return elements(indices...);
  }
};

template <class Data>
using PackedPointer = Packed<Pointers, Data>;

}  // namespace study
