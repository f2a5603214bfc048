#include "bench/analysis/program/pairing.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

constexpr std::size_t most_aligned = 1000;

// "advecCell_kernel lambda 2" gives advec, cell and 2.
Names words_in(const std::string& name) {
  std::string spaced;
  for (unsigned char before = 0; const unsigned char c : name) {
    if (std::isupper(c) != 0 && std::islower(before) != 0) spaced += ' ';
    spaced += c >= 0x80 || std::isalnum(c) != 0 ? static_cast<char>(c) : ' ';
    before = c;
  }
  const Names say_nothing{"",       "kernel", "lambda", "functor", "cuda",
                          "kokkos", "double", "float",  "int"};
  return all_where(split(lower(spaced), " "),
                   [&](auto& word) { return !contains(say_nothing, word); });
}

struct Candidate {
  std::string name;
  Index launches;
  double total_us;
  Names words;
  bool is_taken = false;
};

using Candidates = std::vector<Candidate>;

Candidates kernels_of(const Program& program) {
  const auto own = all_where(kernels_by_name(program.work),
                             [](const Kernel& kernel) { return kernel.author != Author::kokkos; });
  return mapped(own, [&](const Kernel& kernel) {
    return Candidate{kernel.name, kernel.launches, program.on_the_clock(kernel.total_us),
                     words_in(kernel.name)};
  });
}

// The share of the shorter name's words that the other has too. Numbers only count off lambdas.
double likeness(const Candidate& a, const Candidate& b) {
  const auto is_word = [](const std::string& word) { return std::isdigit(word[0] & 0xff) == 0; };
  const auto is_shared = [&](const std::string& word) {
    return is_word(word) && contains(b.words, word);
  };
  const auto fewest =
      std::min(std::ranges::count_if(a.words, is_word), std::ranges::count_if(b.words, is_word));
  const auto shared = std::min(fewest, std::ranges::count_if(a.words, is_shared));
  return fewest == 0 ? 0 : static_cast<double>(shared) / static_cast<double>(fewest);
}

// Rounding gives two versions of a solver a few iterations more or less.
bool run_as_often(const Candidate& a, const Candidate& b) {
  return std::abs(a.launches - b.launches) <= std::max(a.launches, b.launches) / 1000;
}

// A function's first lambda is taken to do the work of a CUDA kernel with the function's name.
Names words_of_function(const Candidate& kernel) {
  const std::size_t number = kernel.name.ends_with(" lambda 1") ? 1 : 0;
  return at_most(kernel.words.size() - number, kernel.words);
}

class Pairing {
 public:
  Pairing(const Program& native, const Program& kokkos)
      : native_(kernels_of(native)), kokkos_(kernels_of(kokkos)) {}

  void take_given(const std::vector<GivenPair>& given) {
    // Kokkos kernels that name the same CUDA kernel share its work.
    const auto key = [](const GivenPair& pair) {
      return std::pair(std::set(pair.native.begin(), pair.native.end()),
                       pair.native.empty() ? pair.kokkos : "");
    };
    for (const auto& group : grouped(given, key)) {
      KernelPair pair;
      for (Candidate* kernel : free_among(kokkos_)) {
        if (contains(mapped(group, &GivenPair::kokkos), kernel->name))
          take(*kernel, pair.kokkos, pair.kokkos_us);
      }
      for (Candidate* kernel : free_among(native_)) {
        if (contains(group.front().native, kernel->name))
          take(*kernel, pair.native, pair.native_us);
      }
      if (!pair.kokkos.empty() || !pair.native.empty()) pairs_.push_back(pair);
    }
  }

  void take_equal_names(const auto& words_of) {
    std::map<Names, std::array<std::vector<Candidate*>, 2>> by_words;
    for (Candidate* kernel : free_among(native_)) by_words[words_of(*kernel)][0].push_back(kernel);
    for (Candidate* kernel : free_among(kokkos_)) by_words[words_of(*kernel)][1].push_back(kernel);
    for (const auto& [words, sides] : by_words) {
      if (sides[0].size() == 1 && sides[1].size() == 1 && likeness(*sides[0][0], *sides[1][0]) > 0)
        add(*sides[0][0], *sides[1][0], "").has_equal_names = true;
    }
  }

  // The pairs with the best sum of scores that keep both orders of first launch.
  void align() {
    const auto natives = at_most(most_aligned, free_among(native_));
    const auto kokkoses = at_most(most_aligned, free_among(kokkos_));
    std::vector best(natives.size() + 1, std::vector<double>(kokkoses.size() + 1));
    for (std::size_t n = natives.size(); n-- > 0;) {
      for (std::size_t k = kokkoses.size(); k-- > 0;)
        best[n][k] = std::max({best[n + 1][k], best[n][k + 1],
                               best[n + 1][k + 1] + score(*natives[n], *kokkoses[k])});
    }
    for (std::size_t n = 0, k = 0; n < natives.size() && k < kokkoses.size();) {
      const double own = score(*natives[n], *kokkoses[k]);
      if (own <= 0 || best[n][k] > best[n + 1][k + 1] + own) {
        ++(best[n + 1][k] >= best[n][k + 1] ? n : k);
        continue;
      }
      const bool has_rival = best[n + 1][k] >= best[n][k] || best[n][k + 1] >= best[n][k];
      const char* doubt = likeness(*natives[n], *kokkoses[k]) < 0.5
                              ? "only order and launches agree"
                          : has_rival ? "another kernel fits as well"
                                      : "";
      add(*natives[n++], *kokkoses[k++], doubt);
    }
  }

  void take_out_of_order() {
    for (Candidate* kokkos : at_most(most_aligned, free_among(kokkos_))) {
      const auto fitting =
          all_where(at_most(most_aligned, free_among(native_)), [&](const Candidate* native) {
            return run_as_often(*native, *kokkos) && likeness(*native, *kokkos) >= 0.5;
          });
      if (fitting.size() == 1) add(*fitting.front(), *kokkos, "their order differs");
    }
  }

  std::vector<KernelPair> finish() && {
    for (const Candidate* kernel : free_among(kokkos_))
      pairs_.push_back({{kernel->name}, {}, kernel->total_us, 0});
    for (const Candidate* kernel : free_among(native_))
      pairs_.push_back({{}, {kernel->name}, 0, kernel->total_us});
    put_largest_gap_first(pairs_);
    return std::move(pairs_);
  }

 private:
  static std::vector<Candidate*> free_among(Candidates& kernels) {
    std::vector<Candidate*> free;
    for (Candidate& kernel : kernels) {
      if (!kernel.is_taken) free.push_back(&kernel);
    }
    return free;
  }

  static double score(const Candidate& native, const Candidate& kokkos) {
    const double alike = likeness(native, kokkos);
    if (run_as_often(native, kokkos)) return 1 + 2 * alike;
    return alike >= 0.5 ? alike : 0;
  }

  static void take(Candidate& kernel, Names& names, double& total_us) {
    kernel.is_taken = true;
    names.push_back(kernel.name);
    total_us += kernel.total_us;
  }

  KernelPair& add(Candidate& native, Candidate& kokkos, const std::string& doubt) {
    KernelPair& pair = pairs_.emplace_back();
    take(native, pair.native, pair.native_us);
    take(kokkos, pair.kokkos, pair.kokkos_us);
    pair.doubt = run_as_often(native, kokkos)
                     ? doubt
                     : fmt::format("{} launches against {}", kokkos.launches, native.launches);
    return pair;
  }

  Candidates native_;
  Candidates kokkos_;
  std::vector<KernelPair> pairs_;
};

}  // namespace

std::vector<KernelPair> pair_kernels(const Program& native, const Program& kokkos,
                                     const std::vector<GivenPair>& given) {
  Pairing pairing(native, kokkos);
  pairing.take_given(given);
  pairing.take_equal_names([](const Candidate& kernel) { return kernel.words; });
  pairing.take_equal_names(words_of_function);
  pairing.align();
  pairing.take_out_of_order();
  return std::move(pairing).finish();
}

void put_largest_gap_first(std::vector<KernelPair>& pairs) {
  std::ranges::stable_sort(pairs, std::greater{}, [](const KernelPair& pair) {
    return std::abs(pair.kokkos_us - pair.native_us);
  });
}

void require_known_kernels(const Trace& trace, const std::vector<GivenPair>& given) {
  const auto require = [](const Program& program, const Names& names) {
    const Names known = mapped(kernels_of(program), &Candidate::name);
    for (const std::string& name : names) {
      if (!contains(known, name))
        throw BadInput("the {} version has no kernel '{}'; --save-pairs writes every name",
                       name_of(program.role), shortened(name, 200));
    }
  };
  require(trace.programs.back(), mapped(given, &GivenPair::kokkos));
  for (const GivenPair& pair : given) require(trace.programs.front(), pair.native);
}

}  // namespace study
