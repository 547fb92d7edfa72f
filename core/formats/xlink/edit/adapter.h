#pragma once

#include "formats/xlink/edit/conform.h"
#include "formats/xlink/edit/path.h"
#include "formats/xlink/games.h"

namespace lw::xlink {

// Takes out of users whatever another game has no place for, and keeps a list of it.
class Adapter {
 public:
  // The pair, if given, is the usual overwrite hash of the source and then that of the target.
  Adapter(const Format& source, const Format& target, const ParamDefines& defines,
          std::optional<std::pair<uint16_t, uint16_t>> overwriteHashes, Store& store);

  // `owner` is the user's step, for the list.
  void adapt(Tree& tree, const std::string& owner);
  std::vector<std::string> losses() const;

 private:
  void adaptFields(NodeContent& node);
  void adaptClip(NodeContent& node);
  std::optional<std::string> whyNoPlace(const Tree& tree, NodeId id) const;

  Format source_;
  Format target_;
  std::optional<std::pair<uint16_t, uint16_t>> overwriteHashes_;
  Store* store_;
  Conformer conformer_;
  std::vector<std::string> removed_;
  std::map<std::string_view, size_t> cleared_;
};

}  // namespace lw::xlink
