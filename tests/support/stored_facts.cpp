#include "support/stored_facts.h"

#include <array>
#include <vector>

#include "base/byte_io.h"
#include "base/format.h"

namespace lw::test {
namespace {

constexpr uint32_t kNoPlace = 0xFFFFFFFF;

// Reads fields one after another, and files them under a path.
struct Cursor {
  const ByteReader* file;
  StoredFacts* facts;
  size_t wordSize;
  std::string path;
  uint64_t at = 0;

  Cursor to(const std::string& step, uint64_t offset) const {
    return {file, facts, wordSize, path + step + "/", offset};
  }

  uint64_t take(size_t size) {
    at += size;
    switch (size) {
      case 1: return file->read<uint8_t>(at - size, path);
      case 2: return file->read<uint16_t>(at - size, path);
      case 4: return file->read<uint32_t>(at - size, path);
      default: return file->read<uint64_t>(at - size, path);
    }
  }
  uint64_t word() { return take(wordSize); }

  int64_t takeSigned(size_t size) {
    const uint64_t bits = take(size);
    if (size == 2) return static_cast<int16_t>(bits);
    return size == 4 ? static_cast<int32_t>(bits) : static_cast<int64_t>(bits);
  }

  void note(const std::string& name, std::string_view value) const {
    (*facts)[path + name] = value;
  }

  int64_t number(const std::string& name, size_t size) {
    const int64_t value = takeSigned(size);
    note(name, std::to_string(value));
    return value;
  }

  void padding(size_t size) {
    for (; size > 0; --size) (*facts)[path + "padding"] += std::to_string(take(1));
  }
  void widePadding(size_t size) { padding(wordSize == 8 ? size : 0); }
};

class Decoder {
 public:
  explicit Decoder(ByteView binary)
      : file_(binary, binary.at(8) != 0 ? ByteOrder::Little : ByteOrder::Big),
        root_{&file_, &facts_, wide_ ? 8U : 4U} {}

  StoredFacts run() {
    Cursor in = root_;
    in.at = 4;
    in.note("size is right", in.take(4) == file_.size() ? "yes" : "no");
    const int64_t version = in.number("version", 4);
    oldComparisons_ = version == 28 || version == 30;
    for (const char* count : {"asset refs", "asset sets", "overwrite sets"}) in.number(count, 4);
    overwritesAt_ = in.word();
    propertiesAt_ = in.word();
    const uint64_t properties = in.take(4);
    const uint64_t enums = in.take(4);
    enumsAt_ = propertiesAt_ + (properties * in.wordSize);
    directsAt_ = enumsAt_ + (enums * in.wordSize);
    rangesAt_ = directsAt_ + (4 * in.number("direct values", 4));
    curvesAt_ = rangesAt_ + (8 * in.number("random ranges", 4));
    pointsAt_ = curvesAt_ + (curveSize() * in.number("curves", 4));
    in.number("points", 4);
    arrangesAt_ = in.word();
    const int64_t users = in.number("users", 4);
    in.widePadding(4);
    conditionsAt_ = in.word();
    namesAt_ = in.word();
    in.note("local properties", names(propertiesAt_, properties));
    in.note("local enums", names(enumsAt_, enums));
    in.note("name table", file_.slice(namesAt_, file_.size() - namesAt_, ""));
    in.note("conditions size", std::to_string(namesAt_ - conditionsAt_));

    for (int64_t i = 0; i < users; ++i) in.number(lw::format("hash {}", i), 4);
    in.widePadding(users % 2 * 4);
    const uint64_t definesAt = in.at + (users * in.wordSize);
    const auto definesSize = file_.read<uint32_t>(definesAt, "");
    in.note("definitions", file_.slice(definesAt, definesSize, ""));
    userParams_ = file_.read<uint32_t>(definesAt + 4, "");
    const bool isSLink = userParams_ >= 8;
    hasUserExtra_ = version == 33 || version == 36 || (version == 34 && isSLink);
    setsAt_ = definesAt + definesSize;
    for (int64_t i = 0; i < users; ++i) user(in.to(lw::format("user {}", i), in.word()));
    return std::move(facts_);
  }

 private:
  size_t curveSize() const { return wide_ ? 0x18 : 0x14; }
  size_t tableSize() const { return wide_ ? 0x30 : 0x20; }
  std::string_view name(uint64_t offset) const { return file_.string(namesAt_ + offset, "a name"); }

  std::string listed(uint64_t listAt, int64_t index) const {
    if (index < 0) return std::to_string(index);
    return std::string(name(root_.to("", listAt + (index * root_.wordSize)).word()));
  }

  std::string names(uint64_t listAt, uint64_t count) const {
    std::string all;
    for (uint64_t i = 0; i < count; ++i) {
      all += (i > 0 ? " " : "") + listed(listAt, static_cast<int64_t>(i));
    }
    return all;
  }

  std::string guidOf(int64_t table) const {
    if (table < 0) return std::to_string(table);
    const uint64_t at = tablesAt_ + (table * tableSize()) + (wide_ ? 0x14 : 0x10);
    return std::to_string(file_.read<uint32_t>(at, ""));
  }

  void curve(Cursor in) const {
    const uint64_t first = in.take(2);
    in.note("points", file_.slice(pointsAt_ + (8 * first), 8 * in.take(2), ""));
    in.number("shape", 2);
    const bool global = in.number("global", 2) != 0;
    in.note("property", name(in.word()));
    in.number("legacy index", 4);
    in.note("property index", listed(propertiesAt_, in.takeSigned(2)));
    in.number(global ? "global update" : "update", 2);
  }

  void arrange(Cursor in) const {
    for (int64_t left = in.number("groups", 4); left > 0; --left) {
      in.note(lw::format("group {}", left), name(in.word()));
      in.number(lw::format("settings {}", left), 4);
      in.widePadding(4);
    }
  }

  void ref(Cursor& in, size_t index) const {
    const uint64_t bits = in.take(4);
    const uint64_t operand = bits & 0xFFFFFFU;
    const std::string step = lw::format("param {}", index);
    in.note(step + "/kind", std::to_string(bits >> 24U));
    switch (bits >> 24U) {
      case 0:
      case 5: in.to(step, directsAt_ + (4 * operand)).number("value", 4); break;
      case 1: in.note(step + "/value", name(operand)); break;
      case 2: curve(in.to(step, curvesAt_ + (curveSize() * operand))); break;
      case 4: arrange(in.to(step, arrangesAt_ + operand)); break;
      default: in.to(step, rangesAt_ + (8 * operand)).number("range", 8); break;
    }
  }

  void set(Cursor in, size_t maskSize) const {
    const auto mask = static_cast<uint64_t>(in.number("mask", maskSize));
    for (size_t bit = 0; bit < 8 * maskSize; ++bit) {
      if (((mask >> bit) & 1U) != 0) ref(in, bit);
    }
  }

  void comparison(Cursor& in) const {
    const bool named = in.number("type", oldComparisons_ ? 4 : 1) == 0;
    in.number("operator", oldComparisons_ ? 4 : 1);
    Cursor flags = in;
    flags.at += oldComparisons_ ? 6 : 0;
    flags.number("resolved", 1);
    const bool global = flags.number("global", 1) != 0;
    in.at += oldComparisons_ ? 0 : 2;
    const int64_t first = in.takeSigned(4);
    const int64_t second = in.takeSigned(oldComparisons_ ? 2 : 4);
    const int64_t value = wide_ ? second : first;
    const int64_t index = wide_ ? first : second;
    const bool indexed = named && index >= 0 && enumsAt_ + (index * in.wordSize) < directsAt_;
    in.note("enum index", indexed ? listed(enumsAt_, index) : std::to_string(index));
    if (named && !wide_) {
      in.note(global ? "global name" : "local name", name(value));
    } else {
      in.note("value", std::to_string(value));
    }
    if (named && wide_) in.note("tail", name(in.word()));
  }

  void condition(Cursor& owner) const {
    const uint64_t offset = owner.word();
    if (offset == kNoPlace) return;
    Cursor in = owner.to("condition", conditionsAt_ + offset);
    in.note("offset", std::to_string(offset));
    const int64_t kind = in.number("kind", 4);
    if (kind == 0) {
      comparison(in);
      return;
    }
    in.number("value", 4);
    if (kind == 3) in.number("upper end and shapes", 8);
  }

  void grid(Cursor& in) const {
    const std::array<std::string, 2> sides = {"row", "column"};
    for (const std::string& side : sides) in.note(side + " property", name(in.word()));
    for (const std::string& side : sides) {
      in.note(side + " index", listed(propertiesAt_, in.takeSigned(2)));
    }
    const auto scopes = static_cast<uint64_t>(in.number("scopes", 2));
    const std::array<int64_t, 2> counts = {in.number("rows", 1), in.number("columns", 1)};
    for (size_t side = 0; side < 2; ++side) {
      for (int64_t i = 0; i < counts[side]; ++i) {
        const int64_t value = in.takeSigned(4);
        in.note(lw::format("{} {}", sides[side], i),
                ((scopes >> side) & 1U) != 0 ? std::string(name(value)) : listed(enumsAt_, value));
      }
    }
    for (int64_t i = 0; i < counts[0] * counts[1]; ++i) {
      in.note(lw::format("cell {}", i), guidOf(in.takeSigned(4)));
    }
  }

  void container(Cursor in) const {
    const int64_t kind = in.number("kind", wide_ ? 1 : 4);
    const bool byProperty = wide_ && in.number("by property", 1) != 0;
    in.widePadding(2);
    in.note("first child", guidOf(in.takeSigned(4)));
    in.note("last child", guidOf(in.takeSigned(4)));
    in.widePadding(4);
    if (kind == 5) grid(in);
    if (kind != 0 && !byProperty) return;
    in.note("subject", name(in.word()));
    in.number("legacy id", 4);
    in.note("property index", listed(propertiesAt_, in.takeSigned(2)));
    in.number("global", 1);
    in.number("slot", 1);
  }

  // Returns the asset number.
  int64_t table(Cursor in, uint64_t containersAt) const {
    in.note("key", name(in.word()));
    const int64_t assetNumber = in.takeSigned(2);
    const bool isContainer = in.number("flags", 2) % 2 != 0;
    in.number("emit count", 4);
    in.note("parent", guidOf(in.takeSigned(4)));
    in.number("guid", 4);
    in.number("key hash", 4);
    in.widePadding(4);
    if (isContainer) {
      in.note("asset number", std::to_string(assetNumber));
      container(in.to("container", containersAt + in.word()));
    } else {
      set(in.to("set", setsAt_ + in.word()), 8);
    }
    condition(in);
    return assetNumber;
  }

  void tables(Cursor in, int64_t count) {
    tablesAt_ = in.at + roundUp(2 * count, 4);
    std::string keys;
    std::string byKey;
    std::string order;
    std::string assetNumbers;
    for (int64_t i = 0; i < count; ++i) {
      const int64_t sorted = in.takeSigned(2);
      keys += lw::format("{} ", listed(tablesAt_ + (sorted * tableSize()), 0));
      byKey += guidOf(sorted) + " ";
      order += guidOf(i) + " ";
      const int64_t number = table(in.to("table " + guidOf(i), tablesAt_ + (i * tableSize())),
                                   tablesAt_ + (count * tableSize()));
      if (number >= 0) assetNumbers += lw::format("{} ", number);
    }
    in.padding(count % 2 * 2);
    in.note("sorted keys", keys);
    in.note("sorted index", byKey);
    in.note("table order", order);
    in.note("asset numbers", assetNumbers);
  }

  void slot(Cursor& in) const {
    in.note("name", name(in.word()));
    in.number("first", 2);
    in.number("last", 2);
    in.widePadding(4);
  }

  void action(Cursor& in) const {
    in.note("name", name(in.word()));
    in.number("first", wide_ ? 2 : 4);
    if (wide_) in.number("prefix", 1);
    in.widePadding(1);
    in.number("last", 4);
  }

  void watch(Cursor& in) const {
    in.note("name", name(in.word()));
    for (const char* field : {"global", "first", "last"}) in.number(field, 4);
    in.widePadding(4);
  }

  void target(Cursor& in) const {
    in.note("target", guidOf(static_cast<int64_t>(in.word() / tableSize())));
  }

  void overwrites(Cursor& in) const {
    const uint64_t offset = in.word();
    if (offset != kNoPlace) set(in.to("set", overwritesAt_ + offset), 4);
  }

  static int64_t flagsAndHash(Cursor& in) {
    const int64_t flags = in.number("flags", 2);
    in.number("overwrite hash", 2);
    return flags;
  }

  void actionTrigger(Cursor& in) const {
    in.number("guid", 4);
    if (wide_) in.number("extra", 4);
    target(in);
    const int64_t start = in.number("start", in.wordSize);
    in.number("end", 4);
    if ((static_cast<uint64_t>(flagsAndHash(in)) & 0x1CU) == 0x10) in.note("start", name(start));
    overwrites(in);
  }

  void otherTrigger(Cursor& in, bool hasCondition) const {
    in.number("guid", 4);
    if (wide_) flagsAndHash(in);
    target(in);
    if (hasCondition) condition(in);
    if (!wide_) flagsAndHash(in);
    overwrites(in);
  }

  void user(Cursor in) {
    static constexpr std::array kArrays = {"slot",  "action",           "action trigger",
                                           "watch", "property trigger", "always trigger"};
    const uint64_t start = in.at;
    in.number("loaded", 4);
    const uint64_t properties = in.take(hasUserExtra_ ? 2 : 4);
    if (hasUserExtra_) in.number("extra", 2);
    const int64_t tableCount = in.number("tables", 4);
    in.number("assets", 4);
    in.number("no-repeats", 4);
    std::vector<uint64_t> counts;
    while (counts.size() < kArrays.size()) counts.push_back(in.take(4));
    in.widePadding(4);
    uint64_t at = start + in.number("trigger area", in.wordSize);
    in.note("own properties", names(in.at, properties));
    in.at += properties * in.wordSize;
    for (size_t i = 0; i < userParams_; ++i) ref(in, i);
    tables(in, tableCount);

    for (size_t array = 0; array < kArrays.size(); ++array) {
      const bool hasGuid = array == 2 || array > 3;
      for (uint64_t i = 0; i < counts[array]; ++i) {
        const uint64_t id = hasGuid ? file_.read<uint32_t>(at, "") : i;
        Cursor record = in.to(lw::format("{} {}", kArrays[array], id), at);
        switch (array) {
          case 0: slot(record); break;
          case 1: action(record); break;
          case 2: actionTrigger(record); break;
          case 3: watch(record); break;
          default: otherTrigger(record, array == 4); break;
        }
        at = record.at;
      }
    }
  }

  ByteReader file_;
  bool wide_ = file_.read<uint32_t>(0x18, "") == 0 || file_.read<uint32_t>(0x1C, "") == 0;
  StoredFacts facts_;
  Cursor root_;
  bool oldComparisons_ = false;
  bool hasUserExtra_ = false;
  size_t userParams_ = 0;
  uint64_t setsAt_ = 0;
  uint64_t overwritesAt_ = 0;
  uint64_t propertiesAt_ = 0;
  uint64_t enumsAt_ = 0;
  uint64_t directsAt_ = 0;
  uint64_t rangesAt_ = 0;
  uint64_t curvesAt_ = 0;
  uint64_t pointsAt_ = 0;
  uint64_t arrangesAt_ = 0;
  uint64_t conditionsAt_ = 0;
  uint64_t namesAt_ = 0;
  uint64_t tablesAt_ = 0;  // of the current user
};

}  // namespace

StoredFacts storedFacts(ByteView binary) { return Decoder(binary).run(); }

}  // namespace lw::test
