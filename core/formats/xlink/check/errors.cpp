#include <algorithm>

#include "base/format.h"
#include "formats/xlink/binary/detect.h"
#include "formats/xlink/check/check.h"
#include "formats/xlink/limits.h"
#include "formats/xlink/rules.h"
#include "formats/xlink/table_index.h"
#include "formats/xlink/words.h"

namespace lw::xlink {
namespace {

class ErrorFinder {
 public:
  ErrorFinder(const User& user, const Format& format, const Store& store, const User* former)
      : user_(user),
        tables_(user.tables),
        format_(format),
        store_(store),
        former_(former),
        byGuid_(user.tables) {}

  Findings find() {
    if (user_.unknown != UserContent().unknown) {
      needs(Generation::D, {}, "Unknown", "a user's Unknown other than -1");
    }
    size_t assets = 0;
    for (uint32_t i = 0; i < tables_.size(); ++i) {
      checkTable(i);
      if (tables_[i].body == Body::Asset && assets++ == kMaxShortIndexed) {
        report({PartKind::Table, i}, format("a user can have {} assets", kMaxShortIndexed));
      }
    }
    if (tables_.size() > kMaxTables) {
      report({PartKind::Table, kMaxTables}, format("a user can have {} call tables", kMaxTables));
    }
    if (std::ranges::any_of(tables_,
                            [](const CallTable& table) { return table.jump.has_value(); })) {
      checkJumps();
    }
    checkActions();
    forEachTrigger(user_, [&](const Trigger& trigger, Part part, const Property*) {
      checkTarget(part, "Asset", trigger.target);
      if (trigger.unknown1 != 0) needs(Generation::C, part, "Unknown1", "an Unknown1 other than 0");
    });
    return std::move(findings_);
  }

 private:
  void report(Part part, std::string message, std::string_view word = {},
              std::string_view rule = {}) {
    if (findings_.size() < kMaxErrors) {
      findings_.push_back({Severity::Error, part, word, std::move(message), rule});
    }
  }

  void needs(Generation since, Part part, std::string_view word, std::string_view feature) {
    if (format_.generation >= since) return;
    const Game& first = *std::ranges::find(games(), since, &Game::generation);
    report(part,
           format("{} needs {} version {} or later, as in {}; this file is version {}", feature,
                  words::of(words::kModules, format_.module), versionIn(first, format_.module),
                  first.title, format_.version),
           word);
  }

  void checkTarget(Part part, std::string_view word, Guid target) {
    if (byGuid_.find(target) != kNone) return;
    report(part, format("this user has no call table with the GUID {}", hashText(target)), word,
           rules::kNoTarget);
  }

  bool wasEmpty(const CallTable& table) {
    if (former_ == nullptr) return false;
    if (!formerByGuid_) formerByGuid_.emplace(former_->tables);
    const uint32_t before = formerByGuid_->find(table.guid);
    return before != kNone && former_->tables[before].body == table.body &&
           former_->tables[before].descendants == 0;
  }

  void checkTable(uint32_t index) {
    const CallTable& table = tables_[index];
    const Part part = {PartKind::Table, index};
    const std::string_view body = words::of(words::kBodies, table.body);
    if (const uint32_t first = byGuid_.find(table.guid); first != index) {
      report(part,
             format("the GUID {} is already that of {}; give this call table another",
                    hashText(table.guid), quoted(store_[tables_[first].key])),
             {}, rules::kRepeatedGuid);
    }
    if (table.condition.kind == ConditionKind::Step)
      needs(Generation::B, part, {}, "@ForceContinue");
    if (table.body == Body::Asset) return;

    if (hasChildren(table.body) && table.descendants == 0 && !wasEmpty(table)) {
      report(part, format("this {} has no children; add one, or remove it", body), body,
             rules::kEmpty);
    }
    if (table.body == Body::BlendBy || table.body == Body::Grid)
      needs(Generation::C, part, body, body);
    if (table.body == Body::Jump) needs(Generation::D, part, body, body);
    if (table.subject.scope == Scope::ActionSlot) {
      needs(Generation::C, part, "ActionSlot", "a Switch on an action slot");
    }
    if (table.jump) checkTarget(part, body, *table.jump);
    if (table.body == Body::Grid) checkGrid(index);
    if (table.body == Body::Switch && table.subject.scope == Scope::None) {
      forEachChild(tables_, index, [&](uint32_t child) {
        if (tables_[child].condition.kind == ConditionKind::None) return;
        report({PartKind::Table, child}, "a Switch on <null> has nothing to compare; use (_)");
      });
    }
  }

  void checkGrid(uint32_t index) {
    std::vector<Guid> children;
    forEachChild(tables_, index, [&](uint32_t child) { children.push_back(tables_[child].guid); });
    std::ranges::sort(children);
    for (const std::optional<Guid>& cell : store_.grids[tables_[index].grid].cells) {
      if (!cell || std::ranges::binary_search(children, *cell)) continue;
      report(
          {PartKind::Table, index},
          format("a cell points at {}, which is not among this Grid's Children", hashText(*cell)),
          "Grid");
    }
  }

  // Depth first through children and jumps, without recursion: a chain of jumps can be very long.
  void checkJumps() {
    constexpr uint32_t kOpen = kNone - 1;
    std::vector<uint32_t> levels(tables_.size(), kNone);
    std::vector<uint32_t> stack;
    const auto forEachNext = [&](uint32_t table, auto visit) {
      forEachChild(tables_, table, visit);
      const std::optional<Guid>& jump = tables_[table].jump;
      if (const uint32_t target = jump ? byGuid_.find(*jump) : kNone; target != kNone)
        visit(target);
    };
    forEachChild(tables_, kNone, [&](uint32_t root) { stack.push_back(root); });
    while (!stack.empty()) {
      const uint32_t table = stack.back();
      if (levels[table] == kNone) {
        levels[table] = kOpen;
        forEachNext(table, [&](uint32_t next) {
          if (levels[next] == kNone) stack.push_back(next);
          if (levels[next] != kOpen) return;
          report({PartKind::Table, table},
                 format("this leads back to {}, which would play itself for ever",
                        quoted(store_[tables_[next].key])),
                 "Execute");
        });
        continue;
      }
      stack.pop_back();
      if (levels[table] != kOpen) continue;
      uint32_t below = 0;
      forEachNext(table, [&](uint32_t next) {
        if (levels[next] != kOpen) below = std::max(below, levels[next]);
      });
      levels[table] = tables_[table].body == Body::Asset ? 0 : below + 1;
      if (tables_[table].jump && below >= kMaxJumpDepth) {
        report(
            {PartKind::Table, table},
            format("the target has {} levels of containers; the game ignores a Jump to {} or more",
                   below, kMaxJumpDepth),
            "Jump");
      }
    }
  }

  void checkActions() {
    uint32_t index = 0;
    size_t triggers = 0;
    for (const ActionSlot& slot : user_.slots) {
      for (const Action& action : slot.actions) {
        const Part part = {PartKind::Action, index++};
        if (action.prefix) needs(Generation::C, part, "Prefix", "@Prefix");
        if (part.index == kMaxShortIndexed) {
          report(part, format("a user can have {} actions", kMaxShortIndexed));
        }
        if (format_.generation >= Generation::C && triggers >= kMaxShortIndexed &&
            !action.triggers.empty()) {
          report(part, format("an action cannot follow {} action triggers", kMaxShortIndexed));
        }
        triggers += action.triggers.size();
      }
    }
  }

  const User& user_;
  std::span<const CallTable> tables_;
  const Format& format_;
  const Store& store_;
  const User* former_;
  TableIndex byGuid_;
  std::optional<TableIndex> formerByGuid_;
  Findings findings_;
};

}  // namespace

Findings findDefineErrors(const ParamDefines& defines, const Format& format, const Store& store,
                          const Database* former) {
  Findings findings;
  if (former != nullptr) findings = findNewNonFinite(defines, former->defines, store);
  const auto report = [&](std::string_view word, std::string message) {
    findings.push_back({Severity::Error, {}, word, std::move(message)});
  };
  const auto checkLength = [&](const std::vector<Param>& list, size_t most, std::string_view kind) {
    if (list.size() <= most) return;
    report(store[list[most].name], lw::format("a file can define {} {} parameters", most, kind));
  };
  checkLength(defines.user, kMaxUserDefines, "user");
  checkLength(defines.asset, kMaxAssetDefines, "asset");
  checkLength(defines.trigger, kMaxTriggerDefines, "trigger");

  const std::string_view module = words::of(words::kModules, format.module);
  const size_t systemCount = systemUserParamCount(format.module);
  const bool looksLikeSLink = defines.user.size() >= systemUserParamCount(Module::SLink) &&
                              defines.user[kArrangeDefineIndex].kind == ValueKind::Arrange;
  if (defines.systemUserCount != systemCount) {
    report("SystemUserParams",
           lw::format("{} has exactly {} SystemUserParams, not {}; a game's own go under "
                      "CustomUserParams",
                      module, systemCount, defines.systemUserCount));
  } else if (format.version == kSharedVersion &&
             looksLikeSLink != (format.module == Module::SLink)) {
    report(
        store[defines.user[kArrangeDefineIndex].name],
        lw::format("in version {} the seventh user parameter is <custom> in SLink and only there; "
                   "nothing else tells the two modules apart",
                   kSharedVersion));
  }
  return findings;
}

Findings findErrors(const User& user, const Format& format, const Store& store,
                    const User* former) {
  return ErrorFinder(user, format, store, former).find();
}

}  // namespace lw::xlink
