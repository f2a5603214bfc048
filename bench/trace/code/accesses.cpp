#include "bench/trace/code/accesses.hpp"

#include <cstdlib>
#include <set>
#include <utility>

#include "bench/base/text.hpp"

namespace study {
namespace {

// The compiler reuses a register under a guard, and then reads it only under the same one.
struct Register {
  LaneValue value{};
  std::string guard{};
  LaneValue guarded{};

  void write(const LaneValue& result, const std::string& by) {
    const bool completes = by == "!" + guard || guard == "!" + by;
    value = by.empty() ? result : either(completes ? guarded : value, result);
    guard = by;
    guarded = result;
  }
};
// With the words of the stack, to which registers spill.
using Registers = std::map<std::string, Register>;

// Where a GPU's first constant bank holds blockDim, and the kernel's parameters.
struct BankLayout {
  std::size_t block;
  std::size_t parameters;
};

BankLayout layout_of(int capability) {
  return capability >= 100 ? BankLayout{0x360, 0x380}
                           : BankLayout{0, capability >= 90 ? 0x210U : 0x160U};
}

Index literal(const std::string& text) { return std::strtoll(text.c_str(), nullptr, 0); }
bool is_literal(std::string_view text) { return text.starts_with("0x") || text.starts_with("-0x"); }
bool is_register(std::string_view text) { return text.starts_with('R') || text.starts_with("UR"); }

// "R2.64", "UR4" and "0x8" of "desc[UR6][R2.64+UR4+0x8]".
Names terms_of(const std::string& operand) {
  const auto open = operand.rfind('[');
  return split(operand.substr(open + 1, operand.rfind(']') - open - 1), "+");
}

// The name of the nth word at "[R1+0x10]". Empty if a thread computes the place.
std::string stack_word(const std::string& address, std::size_t nth) {
  const Names terms = terms_of(address);
  return terms.front() == "R1" ? fmt::format("stack {}", literal(terms.back()) + 4 * nth) : "";
}

// "R6" for the second register after "R4".
std::string register_after(const std::string& first, std::size_t nth) {
  const auto digits = first.find_first_of("0123456789");
  return digits == std::string::npos ? first
                                     : fmt::format("{}{}", first.substr(0, digits),
                                                   literal(first.substr(digits)) % 256 + nth);
}

Index bytes_of(const Instruction& instruction) {
  for (const std::string& modifier : instruction.modifiers) {
    for (const int bits : {256, 128, 64, 32, 16, 8}) {
      // "LTC128B" is a hint to the cache.
      if (modifier.size() <= 3 && modifier.ends_with(std::to_string(bits))) return bits / 8;
    }
  }
  return 4;
}

// By the label of each loop, the registers that it advances by a literal. Those walk along a row,
// where a loop over the grid advances by a number of threads.
std::map<std::string, std::set<std::string>> counters_of_loops(const Listing& listing) {
  std::map<std::string, std::set<std::string>> counters;
  for (const auto loop : loops_in(listing)) {
    for (const Instruction& each : loop) {
      const Names& operands = each.operands;
      if (each.is_one_of({"IADD3", "UIADD3", "IADD", "VIADD"}) && operands.size() >= 3 &&
          operands[0] == operands[1] && is_literal(operands[2]))
        counters[loop.front().label].insert(operands[0]);
    }
  }
  return counters;
}

class Walk {
 public:
  Walk(const Listing& listing, const LaunchArguments& arguments, Block block)
      : listing_(listing),
        arguments_(arguments),
        layout_(layout_of(listing.capability)),
        sides_{block.x, block.y, block.z} {}

  std::vector<GlobalAccess> accesses() && {
    auto counters = counters_of_loops(listing_);
    for (const Instruction& instruction : listing_.instructions) {
      if (!instruction.label.empty()) arrive_at(instruction.label);
      for (const std::string& counter : counters[instruction.label])
        registers_[counter].value.crosses_rows = true;
      guard_ = instruction.guard;
      note_access(instruction);
      follow_control(instruction);
      write_results(instruction);
      spill(instruction);
    }
    return std::move(accesses_);
  }

 private:
  static void join(Registers& one, const Registers& other) {
    for (const auto& [name, theirs] : other) {
      if (const auto [own, is_new] = one.try_emplace(name, theirs); !is_new)
        own->second = {either(own->second.value, theirs.value)};
    }
  }

  // A subroutine has no branch to it, and so keeps what the code before it left.
  void arrive_at(const std::string& label) {
    if (const auto branch = branches_.extract(label)) {
      if (has_left_) registers_.clear();
      join(registers_, branch.mapped());
    }
    has_left_ = false;
  }

  void follow_control(const Instruction& instruction) {
    if (const std::string target = target_of(instruction); !target.empty()) {
      Registers taken;
      for (const auto& [name, own] : registers_) taken[name] = {read(name)};
      join(branches_[target], taken);
    }
    // BRA.DIV and BRA.U have their condition among their operands.
    has_left_ = instruction.is_one_of({"BRA", "EXIT", "RET"}) && guard_.empty() &&
                !instruction.has("DIV") && !instruction.has("U");
  }

  LaneValue in_bank(const std::string& operand, std::size_t further) const {
    const std::string place = terms_of(operand).front();
    if (!is_literal(place) && !place.ends_with("RZ"))
      return {.spread = sum_of(operand).is_uniform() ? Spread::linear : Spread::irregular};
    const std::size_t offset = literal(place) + further;
    const bool is_first_bank = operand.starts_with("c[0x0]");
    if (const std::size_t side = (offset - layout_.block) / 4;
        is_first_bank && side < sides_.size())
      return constant(sides_.at(side));
    const std::string_view bytes = is_first_bank ? std::string_view(arguments_.parameters)
                                   : operand.starts_with("c[0x3]")
                                       ? std::string_view(arguments_.functor)
                                       : "";
    const std::size_t at = offset - (is_first_bank ? layout_.parameters : 0);
    if (at >= bytes.size()) return {};
    std::uint64_t word = 0;
    bytes.copy(reinterpret_cast<char*>(&word), sizeof word, at);
    const bool points = at % sizeof word == 0 &&
                        std::ranges::any_of(arguments_.reached, [&](const GpuAllocation& each) {
                          return each.holds(word);
                        });
    return {.constant = static_cast<std::uint32_t>(word),
            .pointer = points ? word : 0,
            .is_argument = true};
  }

  LaneValue value_of(const std::string& operand, std::size_t further = 0) const {
    if (is_literal(operand)) return constant(literal(operand));
    if (operand.starts_with('-') || operand.starts_with('~'))
      return value_of(operand.substr(1)) * constant(-1);
    if (operand.starts_with('|'))
      return mixed(value_of(operand.substr(1, operand.rfind('|') - 1)), {});
    if (operand.starts_with("c[")) return in_bank(operand, further);
    const std::string name = operand.substr(0, operand.find('.'));
    if (name.ends_with("RZ")) return constant(0);
    if (name == "SR_LANEID") return {.spread = Spread::irregular};
    if (name == "SR_TID") {
      const std::size_t side = std::min<std::size_t>(operand.back() - 'X', 2);
      LaneValue index;
      index.steps.at(side) = 1;
      return sides_.at(side) > 1 ? index : constant(0);
    }
    return read(name);
  }

  LaneValue read(const std::string& name) const {
    const auto found = registers_.find(name);
    if (found == registers_.end()) return {};
    const Register& own = found->second;
    return !guard_.empty() && own.guard == guard_ ? own.guarded : own.value;
  }

  LaneValue sum_of(const std::string& address) const {
    LaneValue sum = constant(0);
    for (const std::string& term : terms_of(address)) sum = sum + value_of(term);
    return sum;
  }

  static const std::string* address_in(const Instruction& instruction) {
    const auto found = std::ranges::find_if(
        instruction.operands.rbegin(), instruction.operands.rend(), [](const std::string& each) {
          return each.ends_with(']') && each.find("c[0x") == std::string::npos;
        });
    return found == instruction.operands.rend() ? nullptr : &*found;
  }

  void note_access(const Instruction& instruction) {
    const std::string* operand = address_in(instruction);
    if (operand == nullptr) return;
    const LaneValue address = sum_of(*operand);
    // These may go to shared memory as well.
    const bool is_generic = instruction.is_one_of({"LD", "ST", "ATOM"});
    if (is_generic ? address.pointer == 0
                   : !instruction.is_one_of({"LDG", "LDGSTS", "STG", "ATOMG", "RED", "REDG"}))
      return;
    const std::string last = terms_of(*operand).back();
    accesses_.push_back({instruction.name.starts_with("LD")   ? GlobalAccess::Kind::load
                         : instruction.name.starts_with("ST") ? GlobalAccess::Kind::store
                                                              : GlobalAccess::Kind::atomic,
                         bytes_of(instruction), address, is_literal(last) ? literal(last) : 0});
  }

  // Of the nth register that it writes.
  LaneValue result_of(const Instruction& instruction, std::size_t nth) const {
    if (const std::string* address = address_in(instruction)) {
      if (instruction.name != "LDL")
        return {.spread = sum_of(*address).is_uniform() ? Spread::linear : Spread::gathered};
      const std::string word = stack_word(*address, nth);
      return registers_.contains(word) ? read(word) : LaneValue{.spread = Spread::irregular};
    }
    std::vector<LaneValue> sources;
    for (std::size_t i = 1; i < instruction.operands.size(); ++i)
      sources.push_back(value_of(instruction.operands[i], 4 * nth));
    return computed(instruction, std::move(sources), nth);
  }

  void write_results(const Instruction& instruction) {
    if (instruction.operands.empty() || !is_register(instruction.operands[0]) ||
        instruction.name.ends_with("SETP") ||
        instruction.is_one_of(
            {"BAR", "BRA", "BRX", "CALL", "FCHK", "NANOSLEEP", "R2P", "RET", "WARPSYNC"}))
      return;
    const Index bytes = instruction.has("WIDE")                            ? 8
                        : instruction.name.find("LD") != std::string::npos ? bytes_of(instruction)
                                                                           : 4;
    std::vector<LaneValue> results;
    for (Index written = 0; written < bytes; written += 4)
      results.push_back(result_of(instruction, results.size()));
    for (std::size_t nth = 0; nth < results.size(); ++nth)
      write(register_after(instruction.operands[0], nth), results[nth]);
  }

  void spill(const Instruction& instruction) {
    if (instruction.name != "STL" || instruction.operands.size() != 2) return;
    for (std::size_t nth = 0; std::cmp_less(4 * nth, bytes_of(instruction)); ++nth) {
      if (const std::string word = stack_word(instruction.operands[0], nth); !word.empty())
        write(word, value_of(register_after(instruction.operands[1], nth)));
    }
  }

  void write(const std::string& name, const LaneValue& value) {
    registers_.try_emplace(name, Register{value}).first->second.write(value, guard_);
  }

  const Listing& listing_;
  const LaunchArguments& arguments_;
  BankLayout layout_;
  std::array<int, 3> sides_;
  Registers registers_;
  std::string guard_;                          // of the instruction at hand
  std::map<std::string, Registers> branches_;  // by their target
  bool has_left_ = false;                      // no thread goes on to the next instruction
  std::vector<GlobalAccess> accesses_;
};

}  // namespace

std::vector<GlobalAccess> accesses_in(const Listing& listing, const LaunchArguments& arguments,
                                      Block block) {
  return Walk(listing, arguments, block).accesses();
}

}  // namespace study
