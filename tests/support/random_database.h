#pragma once

#include "formats/xlink/games.h"
#include "formats/xlink/store.h"

namespace lw::test {

// A database without errors or warnings. A few seeds together use every construct that the
// generation has. All seeds share the definitions and the users' names, and draw keys and GUIDs
// from a small stock, so one seed's database can pass for a heavy edit of another's.
struct RandomDatabase {
  uint32_t seed = 1;
  Generation generation = Generation::D;
  xlink::Module module = xlink::Module::SLink;
  size_t users = 4;     // named User0, User1 and so on
  bool finite = false;  // without NaN and infinity, which no edit may bring in

  // The first game of the generation, on Switch.
  const Game& game() const;
  xlink::Format format() const;

  // Exactly as its binary prints, though the printer has no part in making it.
  std::string text() const;
  xlink::Database model(xlink::Store& store) const;
};

}  // namespace lw::test
