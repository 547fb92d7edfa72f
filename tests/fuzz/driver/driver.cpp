// libFuzzer's entry points. scripts/fuzz runs this as
//   fuzzer --target=NAME --seeds=FOLDER [libFuzzer's own arguments]
// which first writes the target's seeds into that folder.

#include <fstream>
#include <iostream>

#include "fuzz/targets/target.h"

namespace {

const lw::test::fuzz::Target* chosen = nullptr;

std::string option(std::span<char* const> arguments, std::string_view prefix) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) return std::string(argument.substr(prefix.size()));
  }
  return "";
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming, readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* count, char*** values) {
  const std::span<char* const> arguments(*values, *count);
  for (const lw::test::fuzz::Target& target : lw::test::fuzz::targets()) {
    if (target.name == option(arguments, "--target=")) chosen = &target;
  }
  if (chosen == nullptr) {
    std::cerr << "The targets are:\n";
    for (const auto& target : lw::test::fuzz::targets()) std::cout << target.name << '\n';
    std::exit(2);
  }
  if (const std::string folder = option(arguments, "--seeds="); !folder.empty()) {
    size_t number = 0;
    for (const lw::Bytes& seed : chosen->seeds()) {
      std::ofstream(folder + "/seed-" + std::to_string(++number), std::ios::binary) << seed;
    }
  }
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  chosen->run({data, size});
  return 0;
}
