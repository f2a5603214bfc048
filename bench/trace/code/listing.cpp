#include "bench/trace/code/listing.hpp"

#include <cstdlib>
#include <utility>

#include "bench/base/text.hpp"
#include "bench/trace/code/source_lines.hpp"

namespace study {
namespace {

int number_after(const std::string& text, std::string_view mark) {
  const auto at = text.find(mark);
  return at == std::string::npos
             ? 0
             : static_cast<int>(std::strtol(&text[at + mark.size()], nullptr, 10));
}

bool is_a_predicate(std::string_view operand) {
  if (operand.starts_with('!')) return true;
  return operand.starts_with('P') || operand.starts_with("UP");
}

// From "@!P0 LDG.E.64 R2, desc[UR4][R2.64+0x8] ;"
Instruction instruction_in(std::string text) {
  Instruction instruction;
  const auto take_word = [&] {
    const std::string word = text.substr(0, text.find(' '));
    text = trim(text.substr(word.size()));
    return word;
  };
  text = trim(replaced(text.substr(0, text.find(';')), ".reuse", ""));
  if (text.starts_with('@')) instruction.guard = take_word().substr(1);
  instruction.modifiers = split(take_word(), ".");
  instruction.name = instruction.modifiers.front();
  instruction.modifiers.erase(instruction.modifiers.begin());
  for (const std::string& operand : split(text, ", ")) {
    if (!operand.empty() && !is_a_predicate(operand)) instruction.operands.push_back(trim(operand));
  }
  return instruction;
}

// Each instruction comes with the chain of calls that it was inlined through, innermost first. The
// last call in a file of the user's lies in the kernel's own body.
class SourceFinder {
 public:
  // "//## File "flux.cpp", line 52 inlined at ..."
  void add_call(const std::string& line) {
    const Names pieces = split(line, "\"");
    if (std::exchange(has_ended_, false)) file_.clear();
    if (pieces.size() < 3 || !is_the_users(pieces[1])) return;
    file_ = pieces[1];
    line_ = number_after(pieces[2], "line ");
  }

  void add_instruction() {
    has_ended_ = true;
    if (file_.empty() || line_ <= 0) return;
    auto& [count, first] = files_.try_emplace(file_, 0, line_).first->second;
    ++count;
    first = std::min(first, line_);
  }

  std::string source() const {
    if (files_.empty()) return "";
    const auto& [file, seen] =
        *std::ranges::max_element(files_, {}, [](const auto& each) { return each.second.first; });
    return source_text(file, seen.second);
  }

 private:
  std::string file_;
  int line_ = 0;
  bool has_ended_ = true;
  std::map<std::string, std::pair<int, int>> files_;  // its instructions, and its first line
};

}  // namespace

std::string target_of(const Instruction& branch) {
  const std::string last = branch.operands.empty() ? "" : branch.operands.back();
  return branch.name == "BRA" && last.size() > 3 ? last.substr(2, last.size() - 3) : "";
}

std::vector<std::span<const Instruction>> loops_in(const Listing& listing) {
  std::vector<std::span<const Instruction>> loops;
  std::map<std::string, const Instruction*> labels;
  for (const Instruction& each : listing.instructions) {
    if (!each.label.empty()) labels[each.label] = &each;
    if (const auto head = labels.find(target_of(each)); head != labels.end())
      loops.emplace_back(head->second, &each + 1);
  }
  return loops;
}

std::map<std::string, Listing> read_listings(std::string_view text) {
  constexpr std::string_view section = ".text.";
  std::map<std::string, Listing> listings;
  std::map<std::string, SourceFinder> sources;
  int capability = 0;
  std::string symbol;
  std::string label;
  for (const std::string& indented : split(text, "\n")) {
    const std::string line = trim(indented);
    if (line.starts_with(".target") || line.starts_with(".headerflags")) {
      capability =
          std::max({capability, number_after(line, "sm_"), number_after(line, "EF_CUDA_SM")});
    } else if (line.starts_with(section) && line.ends_with(':')) {
      symbol = line.substr(section.size(), line.size() - section.size() - 1);
      listings[symbol].capability = capability;
    } else if (line.starts_with("//## File")) {
      sources[symbol].add_call(line);
    } else if (line.ends_with(':')) {
      label = line.substr(0, line.size() - 1);
    } else if (const auto end = line.find("*/");
               line.starts_with("/*") && end != std::string::npos && !symbol.empty()) {
      listings[symbol].instructions.push_back(instruction_in(line.substr(end + 2)));
      listings[symbol].instructions.back().label = std::exchange(label, "");
      sources[symbol].add_instruction();
    }
  }
  for (auto& [name, listing] : listings) listing.source = sources[name].source();
  return listings;
}

}  // namespace study
