#include "formats/byml/tables/tag_table.h"

#include <algorithm>
#include <array>

#include "base/diagnostic.h"
#include "base/error.h"
#include "base/format.h"
#include "base/hash_map.h"
#include "formats/byml/limits.h"

namespace lw::byml {
namespace {

constexpr std::string_view kPathList = "PathList";
constexpr std::string_view kBitTable = "BitTable";
constexpr std::string_view kActorFolder = "Work/Actor/";
constexpr std::string_view kActorEnding = ".engine__actor__ActorParam.gyml";

// A folder, a name and an ending. Any entry but an actor is named by all three, with | between.
using TagPath = std::array<std::string_view, 3>;

std::string nameOfTagPath(const TagPath& path) {
  if (path[0] == kActorFolder && path[2] == kActorEnding) return std::string(path[1]);
  return format("{}|{}|{}", path[0], path[1], path[2]);
}

TagPath tagPathOf(std::string_view name) {
  const auto bars = std::ranges::count(name, '|');
  if (bars == 0) return {kActorFolder, name, kActorEnding};
  if (bars != 2) {
    throw Error(
        format("{} in ActorTags is neither an actor's name nor FOLDER|NAME|ENDING", quoted(name)));
  }
  const size_t first = name.find('|');
  const size_t last = name.rfind('|');
  return {name.substr(0, first), name.substr(first + 1, last - first - 1), name.substr(last + 1)};
}

bool isListOfStrings(Value list, std::string_view without = "") {
  for (const Value item : list) {
    if (item.type() != Type::String) return false;
    if (item.string().find_first_of(without) != std::string_view::npos) return false;
  }
  return list.type() == Type::Array;
}

void sortWithoutRepeats(std::vector<std::string_view>& names) {
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
}

Node listOfStrings(Document& out, std::span<const std::string_view> names) {
  std::vector<Node> items;
  items.reserve(names.size());
  for (const std::string_view name : names) items.push_back(out.string(name));
  return out.container(Type::Array, items);
}

// In order. Those of an entry that is there twice are put together.
std::vector<std::pair<TagPath, std::vector<std::string_view>>> tagsOfEntries(Value paths,
                                                                             Value tags,
                                                                             ByteView bits) {
  std::vector<std::pair<TagPath, size_t>> order;
  for (size_t i = 0; i < paths.size(); i += 3) {
    order.emplace_back(
        TagPath{paths.at(i).string(), paths.at(i + 1).string(), paths.at(i + 2).string()}, i / 3);
  }
  if (!std::ranges::is_sorted(order)) std::ranges::sort(order);
  std::vector<std::pair<TagPath, std::vector<std::string_view>>> entries;
  const size_t width = tags.size();
  for (const auto& [path, index] : order) {
    if (entries.empty() || entries.back().first != path) entries.push_back({path, {}});
    for (size_t tag = 0; tag < width; ++tag) {
      const uint64_t bit = uint64_t{index} * width + tag;
      const unsigned rest = static_cast<uint8_t>(bits[static_cast<size_t>(bit / 8)]) >> (bit % 8);
      if ((rest & 1U) != 0) entries.back().second.push_back(tags.at(tag).string());
      if (rest == 0) tag += 7 - bit % 8;
    }
  }
  for (auto& entry : entries) sortWithoutRepeats(entry.second);
  return entries;
}

std::vector<std::string_view> allTagsOf(Value readable) {
  const Value listed = readable.find(kTagList);
  if (!isListOfStrings(listed)) throw Error("TagList must be a list of names");
  HashSet<std::string_view> known;
  for (const Value tag : listed) known.insert(tag.string());
  for (const Value actor : readable.find(kActorTags)) {
    if (!isListOfStrings(actor)) {
      throw Error(format("the tags of {} must be a list of names, such as [Heavy, Sharp] or []",
                         quoted(actor.key())));
    }
    for (const Value tag : actor) known.insert(tag.string());
  }
  std::vector<std::string_view> tags(known.begin(), known.end());
  std::ranges::sort(tags);
  return tags;
}

}  // namespace

bool isReadableTagTable(Value root) {
  return root.find(kActorTags).type() == Type::Dictionary && root.find(kTagList) &&
         !root.find(kPathList) && !root.find(kBitTable);
}

std::optional<Document> readTagTable(Value root) {
  const Value bits = root.find(kBitTable);
  if (bits.type() != Type::Binary || root.find(kActorTags)) return std::nullopt;
  const Value paths = root.find(kPathList);
  const Value tags = root.find(kTagList);
  if (!isListOfStrings(paths, "|") || !isListOfStrings(tags) || paths.size() % 3 != 0) {
    return std::nullopt;
  }
  // A table of another size was made for other lists, and its bits would be given to the wrong
  // ones.
  const uint64_t size = (uint64_t{paths.size() / 3} * tags.size() + 7) / 8;
  if (bits.string().size() < size || bits.string().size() > size + 8) return std::nullopt;
  uint64_t count = 0;
  for (const char byte : bits.string()) count += std::popcount(static_cast<uint8_t>(byte));
  if (count * kNodeWeight > kMaxWeight) return std::nullopt;

  Document out;
  std::vector<Node> actors;
  for (const auto& [path, names] : tagsOfEntries(paths, tags, bits.string())) {
    actors.push_back(out.keyed(nameOfTagPath(path), listOfStrings(out, names)));
  }
  std::vector<Node> parts = {out.keyed(kActorTags, out.container(Type::Dictionary, actors)),
                             out.keyed(kTagList, out.copy(tags))};
  for (const Value part : root) {
    if (part.id() == bits.id() || part.id() == paths.id() || part.id() == tags.id()) continue;
    parts.push_back(out.keyed(part.key(), out.copy(part)));
  }
  out.setRoot(out.container(Type::Dictionary, parts));
  return out;
}

Node storeTagTable(Value readable, Document& out) {
  const std::vector<std::string_view> tags = allTagsOf(readable);
  const Value actors = readable.find(kActorTags);
  std::vector<std::pair<TagPath, uint32_t>> order;
  order.reserve(actors.size());
  for (uint32_t i = 0; i < actors.size(); ++i) order.emplace_back(tagPathOf(actors.at(i).key()), i);
  std::ranges::sort(order);
  if (uint64_t{order.size()} * tags.size() / 8 > kMaxWeight) {
    throw Error("there are too many actors and tags for a BitTable of 512 MiB");
  }

  std::vector<std::string_view> paths;
  Bytes bits;
  for (size_t i = 0; i < order.size(); ++i) {
    const auto& [path, index] = order[i];
    if (i == 0 || order[i - 1].first != path) paths.insert(paths.end(), path.begin(), path.end());
    const uint64_t first = uint64_t{paths.size() / 3 - 1} * tags.size();
    bits.resize(roundUp(static_cast<size_t>((first + tags.size() + 7) / 8), 4));
    for (const Value tag : actors.at(index)) {
      const uint64_t bit = first + (std::ranges::lower_bound(tags, tag.string()) - tags.begin());
      char& byte = bits[static_cast<size_t>(bit / 8)];
      byte = static_cast<char>(static_cast<uint8_t>(byte) | 1U << (bit % 8));
    }
  }
  std::vector<Node> parts = {out.keyed(kBitTable, out.binary(bits)),
                             out.keyed(kPathList, listOfStrings(out, paths))};
  const NodeId listed = readable.find(kTagList).id();
  for (const Value part : readable) {
    if (part.id() == actors.id() || part.id() == listed) continue;
    parts.push_back(out.keyed(part.key(), out.copy(part)));
  }
  parts.push_back(out.keyed(kTagList, listOfStrings(out, tags)));
  return out.container(Type::Dictionary, parts);
}

}  // namespace lw::byml
