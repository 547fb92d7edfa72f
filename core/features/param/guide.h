#pragma once

#include "base/hash_map.h"
#include "features/param/effective.h"
#include "formats/byml/typing.h"

namespace lw::param {

// Tells byml::settleTypes what a file's class and ancestors have in each place. `root` is the text
// being settled, or another parse of it, resolved with or without a schema; it must outlive this.
class Guide : public byml::TypeGuide {
 public:
  explicit Guide(const Effective& root) : root_(&root) {}

  Answer at(std::span<const byml::Value> way) const override;

 private:
  const Effective* childOf(const Effective& node, byml::Value parent, byml::Value child) const;

  const Effective* root_;
  mutable std::map<const Effective*, HashMap<std::string_view, const Effective*>> entries_;
};

}  // namespace lw::param
