#pragma once

#include <functional>

#include "formats/xlink/edit/tree.h"
#include "formats/xlink/games.h"
#include "support/random_bytes.h"

namespace lw::test {

bool isValid(const xlink::Database& database, const xlink::Format& format,
             const xlink::Store& store);

// Makes the edits that a modder would, at random, and keeps only those that leave no error.
class Mutator {
 public:
  // New values and call tables are taken from `donor`, which has the same definitions.
  Mutator(uint32_t seed, const xlink::Database& donor, const xlink::Format& format,
          xlink::Store& store)
      : random_(seed), donor_(&donor), format_(format), store_(&store) {}

  // Edits anywhere, and copies, renames and removes users.
  xlink::Database mutate(xlink::Database database, size_t edits);

  // Edits only inside the top-level call tables at these positions of each user, and adds new ones.
  xlink::Database mutateRoots(xlink::Database database, size_t edits,
                              const std::function<bool(size_t)>& mine);

 private:
  using Wanted = std::function<bool(const xlink::Tree&, xlink::NodeId)>;

  xlink::NodeId pick(const xlink::Tree& tree, const Wanted& wanted);
  xlink::Tree donorTree();
  xlink::StringId newName();
  void editTree(xlink::User& user, const std::function<void(xlink::Tree&)>& edit);
  void setValue(xlink::Tree& tree, const Wanted& wanted);
  void addTable(xlink::Tree& tree, const Wanted& wanted);
  void addTrigger(xlink::Tree& tree);
  void move(xlink::Tree& tree);
  void remove(xlink::Tree& tree);
  void replaceBody(xlink::Tree& tree);
  void editUsers(xlink::Database& database);

  RandomBytes random_;
  const xlink::Database* donor_;
  xlink::Format format_;
  xlink::Store* store_;
};

}  // namespace lw::test
