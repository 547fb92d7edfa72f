#pragma once

// What the targets for XLink share.

#include "support/random_database.h"
#include "support/studio.h"

namespace lw::test::fuzz {

// The invented database that an input's first line chooses, opened, and the rest of the input.
class Bench {
 public:
  explicit Bench(ByteView input);

  // One first line for each generation, byte order and encoding.
  static std::vector<std::string> headings();

  const xlink::DatabaseModel& model() const { return xlink::DatabaseModel::of(*wish.base->model); }
  const xlink::Baseline& baseline() const { return *model().baseline(); }
  xlink::Store& store() const { return studio.store(); }

  RandomDatabase recipe;
  Studio studio;
  Wish wish;
  std::string rest;
};

std::string printed(const xlink::Database& database, const xlink::Store& store, bool braces = true);

// A database without errors reads back from a binary, with and without the baseline, and from text.
void requireSaves(const xlink::Database& database, const xlink::Baseline& baseline,
                  xlink::Store& store);

}  // namespace lw::test::fuzz
