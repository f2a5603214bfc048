#include "bench/analysis/rules/kokkos_facts.hpp"

#include <gtest/gtest.h>

namespace study::test {
namespace {

TEST(KokkosFacts, AreThoseOfTheLatestEntryThatIsNotNewer) {
  for (const auto& [version, since] : {std::pair{"3.7.02", "4.0"},
                                       {"4.7.01", "4.0"},
                                       {"4.7.99", "4.0"},
                                       {"5.0.0", "5.0"},
                                       {"5.1", "5.1"},
                                       {"5.10.0", "5.2"},
                                       {"", "5.2"},
                                       {"of unknown version", "5.2"}})
    EXPECT_EQ(facts_of(version).since, since) << version;
  EXPECT_EQ(first_version_with(&KokkosFacts::has_wide_tiles), "5.1");
}

}  // namespace
}  // namespace study::test
