// From values to places on an axis, and its ticks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace study {

enum class Spacing : std::uint8_t { from_zero, log10, log2 };

struct Scale {
  Spacing spacing;
  double low;
  double high;
  double start;  // where `low` lies, in pixels
  double end;

  double place(double value) const;

  // Round values, far enough apart for their labels to stand side by side or one above another.
  std::vector<double> ticks(bool side_by_side) const;
};

// A scale that holds the values from low to high, with a little room at its ends.
Scale scale_for(Spacing spacing, double low, double high, double start, double end);

std::string tick_text(double value);  // "0.05", "1024", "20k", "1M"

}  // namespace study
