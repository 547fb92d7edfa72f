#include "workspace/resource_sizes.h"

#include <algorithm>
#include <array>
#include <limits>

#include "base/format.h"
#include "base/spelling.h"
#include "base/unpack_limits.h"
#include "formats/sarc/sarc.h"

namespace lw {
namespace {

using archive::SizeTable;
using TableGame = SizeTable::Game;

constexpr size_t kAlignment = 32;

// An entry is (the size rounded up + extra) * factor.
struct Formula {
  std::string_view ending;
  uint32_t extra = 0;
  bool isPack = false;
  uint32_t factor = 1;
  std::string_view start;

  uint64_t entryFor(size_t size) const {
    return (uint64_t{roundUp(size, kAlignment)} + extra) * factor;
  }
};

constexpr auto botwFormulas(uint32_t plain, uint32_t pack) {
  return std::to_array<Formula>({{".belnk", plain},
                                 {".bslnk", plain},
                                 {".byml", plain},
                                 {".mubin", plain},
                                 {".pack", pack, true},
                                 {".sarc", pack, true},
                                 {".bactorpack", pack, true}});
}

// These are what the stock tables have, a little more than the game is known to allocate.
constexpr auto kWiiUFormulas = botwFormulas(288, 384);
constexpr auto kSwitchFormulas = botwFormulas(448, 512);

// The first that fits applies. What a .bgyml needs depends on its class, so that one is generous.
constexpr auto kTotkFormulas = std::to_array<Formula>({
    {".belnk", 256},
    {".bslnk", 256},
    {.ending = ".esetb.byml", .extra = 4096, .start = "Effect/static"},
    {".casset.byml", 448},
    {".byml", 256},
    {.ending = ".bgyml", .extra = 2000, .factor = 8},
    {".pack", 384, true},
    {".sarc", 384, true},
});

const Formula* findFormula(TableGame game, std::string_view name) {
  std::span<const Formula> formulas = kTotkFormulas;
  if (game != TableGame::Totk)
    formulas = game == TableGame::BotwWiiU ? kWiiUFormulas : kSwitchFormulas;
  const auto found = std::ranges::find_if(formulas, [&](const Formula& formula) {
    return name.starts_with(formula.start) && name.ends_with(formula.ending);
  });
  return found != formulas.end() ? &*found : nullptr;
}

std::string withoutRoot(std::string_view path) {
  std::string relative;
  while (!path.empty()) {
    const std::string_view step = path.substr(0, path.find_first_of("/\\"));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    if (equalIgnoringCase(step, "romfs") || step == "content") {
      relative.clear();
    } else if (!step.empty() && step != ".") {
      relative.append(relative.empty() ? "" : "/").append(step);
    }
  }
  return relative;
}

// The table lists a file under the name that it would have uncompressed.
std::string entryName(TableGame game, std::string name) {
  if (name.starts_with('/')) name.erase(0, 1);
  const size_t dot = std::min(name.rfind('.'), name.size());
  const std::string_view extension = std::string_view(name).substr(dot);
  if (game == TableGame::Totk) {
    if (extension == ".zs") name.resize(dot);
  } else if (extension.starts_with(".s") && extension != ".sarc") {
    name.erase(dot + 1, 1);
  }
  return name;
}

// Works out what one file needs, apart from the update, so that a failure changes nothing.
class Survey {
 public:
  Survey(const SizeTable& table, const archive::Dictionaries& dictionaries)
      : table_(&table), dictionaries_(&dictionaries) {}

  void trust(ByteView file) {
    covered_ = archive::peel(Bytes(file), {}, *dictionaries_).content;
    if (!archive::isArchive(covered_)) return;
    const archive::Sarc pack(covered_);
    for (const archive::Sarc::Member& member : pack.members()) {
      coveredMembers_[member.name] = member.content;
    }
  }

  void visit(const std::string& path, std::string relativePath, Bytes file, size_t depth) {
    const std::string name = entryName(table_->game(), std::move(relativePath));
    if (std::optional<std::string> reason = reasonToSkip(name)) {
      skipped.push_back({path, std::move(*reason)});
      return;
    }
    try {
      measure(path, name, archive::peel(std::move(file), {}, *dictionaries_).content, depth);
    } catch (const archive::MissingDictionary&) {
      throw;
    } catch (const Error& error) {
      skipped.push_back({path, error.what()});
    }
  }

  std::vector<std::pair<std::string, uint32_t>> needs;
  std::vector<SizeUpdate::Skipped> skipped;

 private:
  // Members can share their bytes, so that a tiny file may have billions of paths through it.
  static constexpr size_t kCostOfMember = 4096;

  std::optional<std::string> reasonToSkip(std::string_view name) const {
    const TableGame game = table_->game();
    if (name.ends_with(".rsizetable")) return "it is a size table";
    if (name == entryName(TableGame::Totk, std::string(archive::kDictionaryPath))) {
      return "the dictionaries are loaded without an entry";
    }
    if (game == TableGame::Totk && name.starts_with("Shader/") && name.ends_with(".sarc")) {
      return "no formula is known for shader archives";
    }
    if (findFormula(game, name) == nullptr) return "no formula is known for this type of file";
    return std::nullopt;
  }

  bool loadsWithoutEntry(std::string_view name) const {
    return table_->game() != TableGame::Totk && !table_->find(name) &&
           (name.ends_with(".pack") || name == "Actor/ActorInfo.product.byml");
  }

  void measure(const std::string& path, const std::string& name, ByteView bare, size_t depth) {
    const Formula& formula = *findFormula(table_->game(), name);
    const uint64_t size = formula.entryFor(bare.size());
    if (size > std::numeric_limits<uint32_t>::max()) throw Error("it is too large for an entry");
    const std::optional<archive::Sarc> pack =
        formula.isPack ? std::optional(archive::Sarc(bare)) : std::nullopt;
    if (loadsWithoutEntry(name)) {
      skipped.push_back({path, "the game loads it without an entry"});
    } else {
      needs.emplace_back(name, static_cast<uint32_t>(size));
    }
    spent_ += bare.size();
    if (pack) visitMembers(path, *pack, depth + 1);
  }

  void visitMembers(const std::string& path, const archive::Sarc& pack, size_t depth) {
    if (depth > archive::kMaxLayers) throw Error("its members are nested too deeply");
    for (const archive::Sarc::Member& member : pack.members()) {
      spent_ += kCostOfMember + member.content.size();
      if (spent_ > archive::kMaxUnpackedSize) throw Error("it holds too much to list all of it");
      const auto covered = coveredMembers_.find(member.name);
      if (covered != coveredMembers_.end() && covered->second == member.content) continue;
      const std::string inside = lw::format("{}//{}", path, member.name);
      if (member.hasName) {
        visit(inside, member.name, Bytes(member.content), depth);
      } else {
        skipped.push_back({inside, "the pack does not hold its name"});
      }
    }
  }

  const SizeTable* table_;
  const archive::Dictionaries* dictionaries_;
  Bytes covered_;
  std::map<std::string, ByteView> coveredMembers_;
  uint64_t spent_ = 0;
};

archive::Peeled peelTable(const InputFile& table, const archive::Dictionaries& dictionaries) {
  try {
    return archive::peel(table.bytes, {}, dictionaries);
  } catch (const archive::MissingDictionary&) {
    throw;
  } catch (const Error& error) {
    throw InvalidFile(table.name, error);
  }
}

SizeTable readTable(const std::string& name, ByteView bare, bool wasWrapped) {
  try {
    return SizeTable(bare);
  } catch (const Error& error) {
    throw InvalidFile(name, error, wasWrapped ? " (counting in the unwrapped bytes)" : "");
  }
}

}  // namespace

uint32_t xlinkEntry(TableGame game, size_t bareSize) {
  return static_cast<uint32_t>(findFormula(game, ".belnk")->entryFor(bareSize));
}

SizeUpdate::SizeUpdate(const InputFile& table, const archive::Dictionaries& dictionaries)
    : SizeUpdate(table.name, peelTable(table, dictionaries), dictionaries) {}

SizeUpdate::SizeUpdate(const std::string& name, archive::Peeled peeled,
                       const archive::Dictionaries& dictionaries)
    : dictionaries_(&dictionaries),
      layers_(std::move(peeled.layers)),
      table_(readTable(name, peeled.content, !layers_.empty())) {}

void SizeUpdate::add(std::string_view pathFromGameRoot, Bytes file, ByteView covered) {
  Survey survey(table_, *dictionaries_);
  survey.trust(covered);
  survey.visit(std::string(pathFromGameRoot), withoutRoot(pathFromGameRoot), std::move(file), 0);
  for (const auto& [name, size] : survey.needs) require(name, size);
  std::ranges::move(survey.skipped, std::back_inserter(skipped_));
}

void SizeUpdate::require(const std::string& name, uint32_t size) {
  const auto [index, added] = entryByName_.try_emplace(name, entries_.size());
  if (added) entries_.push_back({name, table_.find(name)});
  Entry& entry = entries_[index->second];
  entry.needed = std::max(entry.needed, size);
  entry.raised = !entry.before || entry.needed > *entry.before;
}

Bytes SizeUpdate::save() const {
  SizeTable table = table_;
  for (const Entry& entry : entries_) table.raise(entry.name, entry.needed);
  return archive::restore(layers_, table.write(), *dictionaries_);
}

}  // namespace lw
