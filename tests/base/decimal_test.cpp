#include "base/decimal.h"

#include <fast_float/fast_float.h>

#include <bit>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "base/format.h"
#include "support/random_bytes.h"
#include "support/seeds.h"

namespace lw {
namespace {

template <typename Real>
std::string spelt(std::optional<Real> value) {
  return value ? lw::format("{:a}", *value) : "nothing";
}

template <typename Real>
bool readsAsFastFloat(std::string_view text) {
  Real value = 0;
  const bool read =
      fast_float::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc();
  return spelt(parseDecimal<Real>(text)) == spelt(read ? std::optional(value) : std::nullopt);
}

void checkDecimal(const std::string& text) {
  INFO(text);
  REQUIRE((readsAsFastFloat<float>(text) && readsAsFastFloat<double>(text)));
}

}  // namespace

TEST_CASE("a decimal is rounded once", "[base]") {
  CHECK(parseDecimal<float>("0.699999988") == 0.7F);
  CHECK(parseDecimal<float>("16777217") == 16777216.0F);
  CHECK(parseDecimal<float>("16777217.000000000001") == 16777218.0F);
  // The nearest double is midway between two floats, though this is not.
  CHECK(parseDecimal<float>("7.038531e-26") == 7.038531e-26F);
  CHECK(parseDecimal<float>("3.5e38") == std::nullopt);
  CHECK(parseDecimal<float>("1e-46") == std::nullopt);
}

TEST_CASE("decimals read as fast_float reads them", "[base]") {
  for (const char* text : {"",
                           "-",
                           ".",
                           "-.",
                           "e5",
                           "+1",
                           "1e",
                           "1e+",
                           "1e-x",
                           "5.",
                           ".5",
                           "-0",
                           "1x",
                           "0e999999999999999999999",
                           "1e999999999999999999999",
                           "1e-999999999999999999999",
                           "inf",
                           "-Infinity",
                           "NaN",
                           "-nan",
                           "in",
                           "3.4028235e38",
                           "3.4028236e38",
                           "1.4e-45",
                           "7e-46",
                           "7.1e-46",
                           "4.9e-324",
                           "2.4e-324",
                           "1.7976931348623159e308"}) {
    checkDecimal(text);
  }
  checkDecimal("0." + std::string(5000, '0') + "1e5001");
  checkDecimal("1" + std::string(5000, '0') + "e-5000");

  test::RandomBytes random(1);
  for (size_t tried = 0; tried < 50 * size_t{test::seedCount(100)}; ++tried) {
    const auto value = std::bit_cast<float>(static_cast<uint32_t>(random.below(0x7F000000)));
    const double midway = (double{value} + std::nextafter(value, 2 * value + 1)) / 2;
    for (const int digits : {6, 8, 13, 14, 16, 120})
      checkDecimal(lw::format("{:.{}e}", midway, digits));
    checkDecimal(lw::format("-{}.{}", random.below(1000), random.below(1000000000)));
    checkDecimal(
        lw::format("{}e{}", random.below(1000000), static_cast<int>(random.below(700)) - 350));
  }
}

}  // namespace lw
