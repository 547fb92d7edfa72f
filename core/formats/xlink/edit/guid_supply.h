#pragma once

#include "formats/xlink/edit/draft.h"
#include "formats/xlink/text/user_parser.h"

namespace lw::xlink {

// Invents the GUIDs that a patch leaves out. Each follows from where its owner stands, so a patch
// gives the same bytes every time, and applying it twice finds its own work.
class GuidSupply : public Improviser {
 public:
  // What is read will go under `parent`.
  GuidSupply(TokenReader& in, Draft& draft, const Tree& tree, NodeId parent)
      : in_(&in), draft_(&draft), tree_(&tree), parent_(parent) {}

  // A key may name a call table that is written further on, so `parse` may be run twice.
  template <typename Parse>
  auto read(Parse parse) {
    const TokenReader::Position start = in_->position();
    const size_t errors = in_->errorCount();
    auto result = parse();
    if (!keysWanted_ || in_->errorCount() > errors) return result;
    startSecondPass();
    in_->moveTo(start);
    return parse();
  }

  Guid tableGuid(StringId key, std::optional<Guid> written, size_t depth) override;
  Guid triggerGuid(const Trigger& trigger) override;
  Guid findKey(StringId key, Span span) override;
  uint16_t overwriteHash() override { return draft_->usualOverwriteHash(); }

 private:
  struct NewTable {
    StringId key;
    Guid guid;
    bool topLevel;
  };

  void startSecondPass();
  [[noreturn]] void failUnknownKey(StringId key, Span span);

  TokenReader* in_;
  Draft* draft_;
  const Tree* tree_;
  NodeId parent_;
  std::vector<Guid> ancestors_;
  std::vector<NewTable> tables_;
  HashSet<Guid> given_;
  std::optional<HashMap<StringId, std::vector<NewTable>>> firstPass_;  // by key
  bool keysWanted_ = false;
};

}  // namespace lw::xlink
