// Buffers of structs, complex numbers, 64-bit integers and bytes, with a fault to plant in each.
#include <study/kokkos.hpp>

#include <cstdint>
#include <cstring>

namespace {

using study::Index;

template <class T>
struct Particle {
  char species;  // padding follows this, and the last member
  T position[3];
  std::int64_t id;
  std::int16_t cell;
};

enum class Fault : std::uint8_t {
  none,
  position,
  cell,
  phase,
  key,
  unwritten_byte,
  spare_byte,
  input
};

template <class T>
struct Particles {
  using Value = T;
  using Complex = Kokkos::complex<T>;

  static study::Workload describe() {
    return {.name = "particles", .gpu_sizes = {{1001}}, .host_sizes = {{1001}}};
  }

  Index n;
  const Particle<T>* before;
  std::uint8_t* shades;
  Particle<T>* moved;
  Complex* phases;
  std::uint64_t* keys;
  std::uint8_t* inverted;  // the last byte is spare, and stays unwritten

  static Particle<T> particle(Index i) {
    return {'e', {static_cast<T>(i), 1, 2}, (Index{1} << 60) + i, static_cast<std::int16_t>(-i)};
  }

  explicit Particles(study::Setup& setup)
      : n(setup.size[0]),
        before(setup.input<Particle<T>>("before", n, particle)),
        shades(setup.input<std::uint8_t>("shades", n, [](Index i) { return i % 256; })),
        moved(setup.output<Particle<T>>("moved", n)),
        phases(setup.output<Complex>("phases", n)),
        keys(setup.output<std::uint64_t>("keys", n)),
        inverted(setup.output<std::uint8_t>("inverted", n + 1)) {
    for (const char* name : {"moved", "phases", "keys", "inverted"})
      setup.expect(name, {.relative = 4 * study::roundoff<T>});
  }

  template <class Real>
  KOKKOS_FUNCTION void move(Index i) const {
    moved[i].species = before[i].species;
    for (int axis = 0; axis < 3; ++axis)
      moved[i].position[axis] = static_cast<T>(before[i].position[axis] + Real{1} / 3);
    moved[i].id = before[i].id;
    moved[i].cell = before[i].cell;
    phases[i] = Complex(before[i].position[0] + 1, 0);
    keys[i] = before[i].id;
  }

  template <class Real>
  void solve() const {
    for (Index i = 0; i < n; ++i) {
      move<Real>(i);
      inverted[i] = 255 - shades[i];
    }
  }
};

template <class T>
void push(const Particles<T>& p, Fault fault) {
  Kokkos::parallel_for(
      "push", p.n, KOKKOS_LAMBDA(Index i) {
        memset(&p.moved[i], 0x5a, sizeof(Particle<T>));  // the padding differs from the reference's
        p.template move<T>(i);
        p.phases[i].imag() = study::roundoff<T>;  // far from 0, but not beside the modulus
        if (fault != Fault::unwritten_byte || i != 256) p.inverted[i] = 255 - p.shades[i];
        if (i != p.n - 1) return;
        if (fault == Fault::position) p.moved[i].position[2] = 3;
        if (fault == Fault::cell) p.moved[i].cell = 7;
        if (fault == Fault::phase) p.phases[i].imag() = 1;
        if (fault == Fault::key) ++p.keys[i];
        if (fault == Fault::spare_byte) p.inverted[p.n] = 0;
        if (fault == Fault::input) ++p.shades[i];
      });
}

template <class T, Fault fault>
study::Work with_fault(const Particles<T>& p, const study::Launch& /*launch*/) {
  return [p] { push(p, fault); };
}

template <Fault fault>
study::Variants<Particles>::Entry entry(const char* name) {
  return {{.name = name, .on_request = fault != Fault::none},
          with_fault<float, fault>,
          with_fault<double, fault>};
}

const study::Variants<Particles> variants{
    study::Impl::kokkos,
    {entry<Fault::none>("push"), entry<Fault::position>("position"), entry<Fault::cell>("cell"),
     entry<Fault::phase>("phase"), entry<Fault::key>("key"),
     entry<Fault::unwritten_byte>("unwritten-byte"), entry<Fault::spare_byte>("spare-byte"),
     entry<Fault::input>("input")}};

}  // namespace
