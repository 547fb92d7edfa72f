#include <algorithm>

#include "base/format.h"
#include "base/hash_map.h"
#include "base/spelling.h"
#include "features/references/by_format.h"
#include "features/references/byml_mentions.h"
#include "formats/byml/edit/path.h"
#include "formats/byml/file/byml_model.h"
#include "formats/byml/tables/tables.h"

namespace lw::references {
namespace {

class BymlLister {
 public:
  BymlLister(const MentionReader& reader, const Wanted& wanted)
      : reader_(&reader), wanted_(&wanted) {}

  std::vector<Reference> list(const byml::Meaning& meaning) {
    way_ = {meaning.root()};
    visit(meaning.rule(), {});
    return std::move(found_);
  }

 private:
  struct Level {
    const byml::TableRule* rule = nullptr;
    uint32_t child = 0;
    std::unique_ptr<byml::edit::ChildNames> names;
  };

  void visit(const byml::TableRule& rule, std::string_view outerOwner) {
    const byml::Value container = way_.back();
    const size_t depth = levels_.size();
    levels_.push_back({&rule});
    for (uint32_t i = 0; i < container.size(); ++i) {
      const byml::Value child = container.at(i);
      levels_[depth].child = i;
      way_.push_back(child);
      std::string_view owner = outerOwner;
      if (rule.key && owner.empty()) owner = keyField(child, rule.key.field).string();
      for (Mention& one : reader_->read(way_)) {
        if (one.isKey && one.role == Role::Entry) owner = child.key();
        if (!(*wanted_)(one.thing, one.role)) continue;
        found_.push_back({std::move(one.thing), one.role, one.isGuess,
                          std::string(one.textIn(child)), path(), std::string(owner)});
      }
      if (child.size() != 0) visit(rule.under(child.key()), owner);
      way_.pop_back();
    }
    levels_.pop_back();
  }

  std::string path() {
    std::string steps;
    for (size_t i = 0; i < levels_.size(); ++i) {
      Level& level = levels_[i];
      if (!level.names) {
        level.names = std::make_unique<byml::edit::ChildNames>(
            way_[i], *level.rule, keyUnder(*level.rule, std::array{way_[i]}));
      }
      steps += '/';
      steps += level.names->step(level.child);
    }
    return steps;
  }

  const MentionReader* reader_;
  const Wanted* wanted_;
  std::vector<byml::Value> way_;
  std::vector<Level> levels_;
  std::vector<Reference> found_;
};

// Containers may be shared between places that mean different things, so all is built anew.
class BymlRewriter {
 public:
  BymlRewriter(const MentionReader& reader, const Renames& renames, Reach reach)
      : reader_(&reader), renames_(&renames), reach_(reach) {}

  byml::Document rewrite(byml::Value root) {
    way_ = {root};
    out_.setRoot(rewriteContainer());
    return std::move(out_);
  }

  // What each reference has become, in the order of the file.
  std::vector<std::string> spellings;

 private:
  byml::Node rewriteContainer() {
    const byml::Value container = way_.back();
    std::vector<byml::Node> children;
    bool hasNewEntry = false;
    for (const byml::Value child : container) {
      way_.push_back(child);
      std::string key(child.key());
      std::optional<byml::Node> node;
      for (const Mention& one : reader_->read(way_)) {
        const std::string* name = newNameOf(one.thing, one.role, *renames_, reach_);
        if (name == nullptr) continue;
        spellings.push_back(reader_->respelled(one, one.textIn(child), *name));
        hasNewEntry = hasNewEntry || one.role == Role::Entry;
        if (!one.isKey) {
          node = out_.string(spellings.back());
        } else if (key = spellings.back(); container.find(key)) {
          throw Error(format("there is an entry {} already", quoted(key)));
        }
      }
      if (!node) node = child.size() != 0 ? rewriteContainer() : out_.copy(child);
      children.push_back(out_.keyed(key, *node));
      way_.pop_back();
    }
    if (hasNewEntry && container.key() == kEffectBankList) {
      std::ranges::stable_sort(children, {}, [&](const byml::Node& node) {
        return node.type == byml::Type::String ? lowerCase(out_.strings()[node.low()]) : "";
      });
    }
    return out_.container(container.type(), children, container.node().form);
  }

  const MentionReader* reader_;
  const Renames* renames_;
  Reach reach_;
  std::vector<byml::Value> way_;
  byml::Document out_;
};

bool namesEntry(Role role) { return role == Role::Entry || role == Role::Definition; }

void requireFreeEntries(const MentionReader& reader, const byml::Meaning& meaning,
                        std::span<const Reference> changing, const Renames& renames) {
  std::vector<Thing> needed;
  for (const Reference& one : changing) {
    if (namesEntry(one.role)) needed.push_back({one.thing.kind, renames.at(one.thing)});
  }
  if (needed.empty()) return;
  const Wanted isTaken = [&](const Thing& thing, Role role) {
    return namesEntry(role) && std::ranges::find(needed, thing) != needed.end();
  };
  const std::vector<Reference> taken = BymlLister(reader, isTaken).list(meaning);
  if (!taken.empty())
    throw Error(format("there is an entry {} already", quoted(taken.front().spelling)));
}

}  // namespace

std::vector<Reference> listInByml(const byml::BymlModel& model, std::string_view fileName,
                                  const Wanted& wanted) {
  const MentionReader reader(fileName);
  return BymlLister(reader, wanted).list(byml::Meaning(model.document(), fileName));
}

Redirected redirectByml(const byml::BymlModel& model, std::string_view fileName,
                        const Renames& renames, Reach reach) {
  const MentionReader reader(fileName);
  const byml::Meaning meaning(model.document(), fileName);
  const Wanted changes = [&](const Thing& thing, Role role) {
    return newNameOf(thing, role, renames, reach) != nullptr;
  };
  const std::vector<Reference> changing = BymlLister(reader, changes).list(meaning);
  if (changing.empty()) return {model.shared_from_this()};
  requireFreeEntries(reader, meaning, changing, renames);

  BymlRewriter rewriter(reader, renames, reach);
  byml::Document document = rewriter.rewrite(meaning.root());
  Redirected result;
  bool needsTidying = &meaning.document() != &model.document();
  for (const Reference& one : changing) {
    needsTidying = needsTidying || namesEntry(one.role);
    result.changes.push_back(
        {.kind = namesEntry(one.role) ? Change::Kind::Rename : Change::Kind::Set,
         .path = one.path,
         .before = one.spelling,
         .after = rewriter.spellings[result.changes.size()]});
  }
  if (needsTidying) tidy(document, fileName);
  const Variant variant = model.variant({});
  result.model = std::make_shared<byml::BymlModel>(
      model.format(), model.name(), std::move(document),
      byml::Format{static_cast<uint16_t>(variant.version), variant.order, model.encoding()});
  return result;
}

}  // namespace lw::references
