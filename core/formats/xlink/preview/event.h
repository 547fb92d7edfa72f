#pragma once

// Follows an event through a user's call tables.

#include "formats/xlink/preview/choices.h"
#include "formats/xlink/table_index.h"

namespace lw::xlink {

class EventWalker {
 public:
  EventWalker(const UserContent& user, const Format& format, const Situation& situation,
              const Store& store);

  std::vector<Step> emit(uint32_t table, SetId overwrites, const Settings& settings);

  // Whether it can run indefinitely.
  bool isObserved(uint32_t table, size_t depth = 0);

  uint32_t find(Guid guid) const { return byGuid_.find(guid); }
  bool listedEverything() const { return complete_; }

 private:
  // What becomes of a call table that is asked to start. Otherwise it fails to.
  struct Fate {
    double finishes = 0;
    double runsOn = 0;
    bool inDoubt = false;  // a property without a value has a say; these are for the shortest case

    double fails() const { return 1 - finishes - runsOn; }
  };

  Fate visit(Step step, const Settings& settings);
  Fate visitChild(size_t parent, Choice choice, const Settings& settings);
  Fate playAsset(size_t at, const Settings& settings);
  Fate runContainer(size_t at, const Settings& settings);
  Fate runOneOf(size_t at, std::vector<Choice> choices, const Settings& settings);
  Fate runTogether(size_t at, std::vector<Choice> choices, const Settings& settings);
  Fate runInTurn(size_t at, std::vector<Choice> choices, const Settings& settings);
  Fate repeat(size_t at, Fate once);
  bool loops(const CallTable& asset) const;

  std::span<const CallTable> tables_;
  Format format_;
  const Situation* situation_;
  const Store* store_;
  TableIndex byGuid_;
  std::vector<std::optional<bool>> observed_;

  std::vector<Step> steps_;
  SetId overwrites_ = SetId::Empty;
  size_t stepsLeft_ = 100'000;  // the largest real user takes a few thousand
  bool complete_ = true;
};

}  // namespace lw::xlink
