#include "support/quirky_database.h"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>
#include <vector>

#include "base/crc32.h"

namespace lw::test {
namespace {

constexpr uint32_t kNothing = 0xFFFFFFFF;
constexpr uint32_t kNoEnd = 0x7FFFFFFF;
constexpr uint16_t kOverwriteHash = 2079;

enum Kind : uint8_t { Switch, Random, RandomNoRepeat, Blend, Sequence, Grid, Jump, BlendBy, Asset };

struct Table {
  std::string id;
  std::string key;
  Kind kind;
  std::string parent;
  std::string body;  // an asset's set, a container's subject, or a jump's target
  std::string condition;
  int rankAmongEqualKeys = 0;
  uint16_t flags = 0;
};
using Tables = std::vector<Table>;

// Offsets are written from labels, so everything is assembled twice: once to place the labels.
class Assembler {
 public:
  explicit Assembler(const QuirkyDatabase& wanted)
      : wide_(wanted.generationD), edited_(wanted.spareEdited) {}

  QuirkyDatabase::Assembled run() {
    file();
    placed_ = true;
    out_.clear();
    file();
    return {out_, labels_};
  }

 private:
  size_t wordSize() const { return wide_ ? 8 : 4; }

  void put(size_t size, uint64_t value) {
    for (size_t i = 0; i < size; ++i) {
      out_ += static_cast<char>(value >> (8 * (wide_ ? i : size - 1 - i)));
    }
  }
  void u8(uint64_t value) { put(1, value); }
  void u16(uint64_t value) { put(2, value); }
  void u32(uint64_t value) { put(4, value); }
  void word(uint64_t value) { put(wordSize(), value); }
  void f32(float value) { u32(std::bit_cast<uint32_t>(value)); }
  void padding(size_t size) { out_.append(size, '\xCD'); }
  void widePadding(size_t size) { padding(wide_ ? size : 0); }
  void align() { out_.resize(roundUp(out_.size(), wordSize())); }

  void label(const std::string& name) { labels_[name] = out_.size(); }
  size_t at(const std::string& name) const { return placed_ ? labels_.at(name) : 0; }
  size_t offset(const std::string& name, const std::string& from) const {
    return at(name) - at(from);
  }
  size_t nameOffset(const std::string& text) const { return offset("name " + text, "names"); }
  void name(const std::string& text) { word(nameOffset(text)); }

  // Unicode has these two characters in one order, and Shift-JIS in the other.
  Bytes stored(const std::string& text) const {
    if (!wide_ && text == "一") return "\x88\xEA";
    if (!wide_ && text == "亜") return "\x88\x9F";
    return text;
  }

  std::vector<std::string> localProperties() const {
    return {"Heat", "Mood", wide_ ? "一" : "亜", wide_ ? "亜" : "一"};
  }

  void file() {
    std::vector<std::pair<uint32_t, std::string>> users = {
        {crc32("Kettle"), "Kettle"}, {crc32("Spare"), "Spare"}, {1, "Nameless"}};
    std::ranges::sort(users);
    header();
    for (const auto& [hash, user] : users) u32(hash);
    widePadding(4);
    for (const auto& [hash, user] : users) word(at(user));
    definitions();
    sets();
    values();
    for (const auto& [hash, user] : users) block(user);
    conditions();
    strings("names", "name ",
            {"",
             "Again",
             edited_ ? "Aside" : "Also unused",
             "Also unused",
             "Body",
             "Boil",
             "Calm",
             "Crunch",
             "Drip",
             "Folder",
             "Ground",
             "Head",
             "Heat",
             "Hollow",
             "Hour",
             "Idle",
             "Kettle",
             "Kitchen",
             "Mix",
             "Mood",
             "Move",
             "Notes",
             "Pick",
             "Pour",
             "Puff",
             "Rattle",
             "Run",
             "Snow",
             "Spare",
             "Steps",
             "Weather",
             "Whistle",
             "一",
             "亜"});
    label("end");
  }

  void strings(const std::string& start, const std::string& prefix, std::vector<std::string> all) {
    std::ranges::sort(all);
    all.erase(std::ranges::unique(all).begin(), all.end());
    label(start);
    for (const std::string& text : all) {
      label(prefix + text);
      out_ += stored(text) + '\0';
    }
    align();
  }

  void header() {
    const size_t added = edited_ ? 1 : 0;
    out_ = "XLNK";
    u32(at("end"));
    u32(wide_ ? 0x21 : 0x1C);
    u32(7 + added);  // refs in asset sets
    u32(6 + added);  // asset sets
    u32(2);          // overwrite sets
    word(at("overwrites"));
    word(at("properties"));
    for (const size_t count : std::array<size_t, 6>{4, 2, 7 + added, 2, 4, 8}) u32(count);
    word(at("arranges"));
    u32(3);
    widePadding(4);
    word(at("conditions"));
    word(at("names"));
  }

  void definitions() {
    enum Type : uint8_t { Int, Float, Bool, Enum, String, Arrange };
    const std::vector<std::pair<std::string, Type>> all = {
        {"Group", String}, {"Distance", String}, {"Limit", Enum},      {"Most", Int},
        {"Rank", Float},   {"Doppler", Float},   {"Arrange", Arrange}, {"BitFlag", Int},
        {"Name", String},  {"Volume", Float},    {"Loop", Bool},       {"Volume", Float}};
    label("definitions");
    u32(offset("sets", "definitions"));
    for (const uint32_t count : {8, 3, 1, 1}) u32(count);
    widePadding(4);
    std::vector<std::string> pool = {""};
    for (const auto& [title, type] : all) {
      pool.push_back(title);
      label("definition " + title);
      word(offset("label " + title, "labels"));
      u32(type);
      widePadding(4);
      // As a double, 0.1 is more precise than the text can say.
      const uint64_t tenth = wide_ ? std::bit_cast<uint64_t>(0.1) : std::bit_cast<uint32_t>(0.1F);
      const uint64_t whole = type == Int ? -1 : 0;
      word(type == Float ? tenth : whole);
    }
    strings("labels", "label ", pool);
  }

  void ref(uint32_t kind, size_t operand) { u32((kind << 24U) | operand); }

  void set(const std::string& id, size_t maskSize, uint64_t mask,
           const std::vector<std::pair<uint32_t, size_t>>& refs) {
    label("set " + id);
    put(maskSize, mask);
    for (const auto& [kind, operand] : refs) ref(kind, operand);
  }

  void sets() {
    label("sets");
    set("spare", 8, 0b010, {{0, 4}});
    set("random", 8, 0b110, {{0x10, 1}, {0, 6}});
    set("whistle", 8, 0b011, {{1, nameOffset("Whistle")}, {2, 1}});
    set("hourly", 8, 0b010, {{2, 2}});
    set("empty", 8, 0, {});
    set("silent", 8, 0b010, {{0, 2}});
    if (edited_) set("edited", 8, 0b010, {{0, 7}});
    label("overwrites");
    set("dead", 4, 1, {{3, 0}});
    set("louder", 4, 1, {{0, 3}});
  }

  void curve(size_t index, bool global, uint16_t update) {
    label("curve " + std::to_string(index));
    for (const size_t field : std::array<size_t, 4>{2 * index, 2, 0, global ? 1U : 0U}) u16(field);
    name(global ? "Hour" : "Heat");
    u32(0);
    u16(global ? 0xFFFF : 0);
    u16(update);
  }

  void values() {
    label("properties");
    for (const std::string& property : localProperties()) name(property);
    name("Calm");
    name("Snow");

    // Zero as an integer, a dead frame number, zero as a float, and last a true that is not 1.
    for (const float value : {0.0F, 12.0F, 0.0F, 1.0F, 0.5F}) f32(value);
    u32(0xFFFFFFFF);
    u32(2);
    if (edited_) f32(0.25F);
    for (const float bound : {0.0F, 1.0F, 0.0F, 1.0F}) f32(bound);

    curve(0, false, 0);
    curve(1, false, wide_ ? 0 : 0xCDCD);
    curve(2, true, wide_ ? 1 : 0);
    curve(3, true, 0);
    for (const float top : {1.0F, 1.0F, 24.0F, 9.0F}) {
      for (const float coordinate : {0.0F, 0.0F, top, 1.0F}) f32(coordinate);
    }

    label("arranges");
    for (const char* user : {"Spare", "Kettle"}) {
      label(std::string("arrange ") + user);
      u32(1);
      name("Kitchen");
      for (const int field : {3, 0xFF, 0}) u8(field);
      padding(wide_ ? 5 : 1);
    }
    label("arrange Nameless");
    u32(0);
  }

  // In stored order.
  Tables tablesOf(const std::string& user) const {
    if (user == "Nameless") return {};
    if (user == "Spare") {
      return {{"spare", edited_ ? "Aside" : "Drip", Asset, "", edited_ ? "edited" : "spare"}};
    }
    Tables tables = {
        {"boil", "Boil", Blend, "", "", "", 0, 0xA5E6},
        {"pour", "Pour", Switch, "", "Weather"},
        {"lid", "一", Asset, "", "hourly"},
        {"step", "亜", Switch, "", "Ground"},
        {"hollow", "Hollow", Blend},
        {"puffs", "Puff", Random, "boil", "", "", 1},
        {"steam", "Puff", Asset, "boil", "whistle", "stale", 3},
        {"puff", "Puff", Asset, "puffs", "random", "weight", 0},
        {"unweighted", "Puff", Asset, "puffs", "empty", wide_ ? "past" : "", 2},
        {"hail", "Drip", Asset, "pour", "silent", "snowing again", 1},
        {"drip", "Drip", Asset, "pour", "empty", wide_ ? "past" : "", 0},
        {"rattle", "Rattle", Asset, "lid", "empty"},
        {"crunch", "Crunch", Asset, "step", "empty", "on snow"},
    };
    const Tables newer = {
        {"mix", "Mix", BlendBy, "", "Heat"},
        {"pick", "Pick", Grid},
        {"again", "Again", Jump, "", "puff"},
        {"steps", "Steps", Sequence},
        {"move", "Move", Switch, "", "Body"},
        {"mixed", "Mix", Asset, "mix", "empty", "range", 1},
        {"picked", "Pick", Asset, "pick", "empty", "", -1},
        {"notes", "Notes", Asset, "again", "empty"},
        {"first step", "Run", Asset, "steps", "empty", "step"},
        {"second step", "Run", Asset, "steps", "empty", "stale", -1},
        {"idle", "Idle", Asset, "move", "empty", "idling"},
        {"still", "Calm", Asset, "move", "empty"},
    };
    if (wide_) tables.insert(tables.end(), newer.begin(), newer.end());
    return tables;
  }

  uint32_t indexOf(const std::string& id) const {
    const auto found = std::ranges::find(tables_, id, &Table::id);
    return found != tables_.end() ? static_cast<uint32_t>(found - tables_.begin()) : kNothing;
  }

  void block(const std::string& user) {
    const bool kettle = user == "Kettle";
    tables_ = tablesOf(user);
    label(user);
    u32(0);
    put(wide_ ? 2 : 4, kettle ? 4 : 0);
    if (wide_) u16(kettle ? 9 : 0);  // not the number of global properties, as in a few real users
    u32(tables_.size());
    u32(std::ranges::count(tables_, Asset, &Table::kind));
    u32(0);
    for (const uint32_t count : {2, 2, 3, 2, 2, 1}) u32(kettle ? count : 0);
    widePadding(4);
    word(offset(user + " triggers", user));

    if (kettle) std::ranges::for_each(localProperties(), [&](const auto& text) { name(text); });
    for (const uint32_t value : {0x01000000, 0x01000000, 0, 5, 4, 2}) u32(value);
    ref(4, offset("arrange " + user, "arranges"));
    ref(5, 0);
    sortedIndex();
    callTables(user);

    label(user + " containers");
    for (const Table& table : std::views::reverse(tables_)) {
      if (table.id == "pour" || table.id == "spare") head(Sequence, kNothing, kNothing);
      if (table.kind != Asset) container(table);
    }
    label(user + " triggers");
    if (kettle) triggers();
  }

  void sortedIndex() {
    Tables sorted = tables_;
    std::ranges::sort(sorted, {}, [&](const Table& table) {
      return std::pair(stored(table.key), table.rankAmongEqualKeys);
    });
    for (const Table& table : sorted) u16(indexOf(table.id));
    padding(sorted.size() % 2 * 2);
  }

  void callTables(const std::string& user) {
    uint32_t assets = 0;
    for (const Table& table : tables_) {
      const bool isAsset = table.kind == Asset;
      label("table " + table.id);
      name(table.key);
      u16(isAsset ? assets++ : 0xFFFF);
      u16(table.flags | (isAsset ? 0U : 1U));
      u32(1);
      u32(indexOf(table.parent));
      u32(0x100 - indexOf(table.id));
      u32(crc32(stored(table.key)));
      widePadding(4);
      word(isAsset ? offset("set " + table.body, "sets")
                   : offset("container " + table.id, user + " containers"));
      const uint64_t none = table.id == "rattle" ? ~uint64_t{0} : kNothing;
      word(table.condition.empty() ? none : offset("condition " + table.condition, "conditions"));
    }
  }

  void head(Kind kind, uint32_t first, uint32_t last) {
    put(wide_ ? 1 : 4, kind == BlendBy ? Blend : kind);
    if (wide_) u16(kind == BlendBy ? 1 : 0);
    widePadding(1);
    u32(first);
    u32(last);
    widePadding(4);
  }

  void container(const Table& table) {
    uint32_t first = kNothing;
    uint32_t last = kNothing;
    for (const Table& child : tables_) {
      if (table.kind == Jump ? child.id != table.body : child.parent != table.id) continue;
      last = indexOf(child.id);
      first = std::min(first, last);
    }
    label("container " + table.id);
    head(table.kind, first, last);
    if (table.kind == Switch || table.kind == BlendBy) selector(table.body);
    if (table.kind == Grid) grid(first);
  }

  void selector(const std::string& subject) {
    const bool local = subject == "Heat";
    const bool slot = subject == "Body";
    name(subject);
    u32(0xFFFFFFFF);
    u16(local ? 0 : 0xFFFF);
    u8(local || slot ? 0 : 1);
    if (wide_) u8(slot ? 1 : 0);
    padding(wide_ ? 0 : 1);
  }

  void grid(uint32_t child) {
    name("Mood");
    name("Weather");
    for (const int field : {1, 0xFFFF, 0x8002}) u16(field);
    u8(2);
    u8(1);
    for (const size_t entry : std::array<size_t, 5>{1, 0, nameOffset("Snow"), kNothing, child}) {
      u32(entry);
    }
  }

  void slot(const std::string& text, uint16_t first, uint16_t last) {
    label("slot " + text);
    name(text);
    u16(first);
    u16(last);
    widePadding(4);
  }

  void action(const std::string& text, uint32_t first, uint32_t last) {
    label("action " + text);
    name(text);
    put(wide_ ? 2 : 4, first);
    if (wide_) u8(text == "Run" ? 1 : 0);
    widePadding(1);
    u32(last);
  }

  void target(const std::string& id) { word(offset("table " + id, "table boil")); }

  void actionTrigger(uint32_t guid, const std::string& id, uint64_t start, uint16_t flags) {
    label("trigger " + std::to_string(guid));
    u32(guid);
    if (wide_) u32(7);
    target(id);
    word(start);
    u32(kNoEnd);
    u16(flags);
    u16(kOverwriteHash);
    word(kNothing);
  }

  void watch(const std::string& property, uint32_t trigger) {
    name(property);
    for (const uint32_t field : {0U, trigger, trigger}) u32(field);
    widePadding(4);
  }

  // Without a condition it is an always trigger.
  void otherTrigger(uint32_t guid, const std::string& condition, uint16_t flags) {
    const auto flagsAndHash = [&] {
      u16(flags);
      u16(kOverwriteHash);
    };
    label("trigger " + std::to_string(guid));
    u32(guid);
    if (wide_) flagsAndHash();
    target("boil");
    if (!condition.empty()) word(offset("condition " + condition, "conditions"));
    if (!wide_) flagsAndHash();
    word(condition.empty() ? offset("set louder", "overwrites") : kNothing);
  }

  void triggers() {
    slot("Body", 0, 1);
    slot("Head", 0xFFFF, 0xFFFF);
    action("Idle", 0, 1);
    action("Run", 2, 2);
    actionTrigger(1, "rattle", 5, 0x800E);  // Always, though it has a start and the OnLeave bit too
    actionTrigger(2, "puff", nameOffset("Run"), 0x11);
    actionTrigger(3, "pour", ~uint64_t{0}, 0);
    watch("Mood", 0);
    watch("Heat", 1);
    otherTrigger(4, "calm", 0x4001);
    otherTrigger(5, "hot", 0);
    otherTrigger(6, "", 1);
  }

  struct Comparison {
    uint8_t type = 0;
    uint8_t op = 0;
    bool global = false;
    uint32_t enumIndex = kNothing;
    std::string name;
    uint32_t value = 0;
  };

  void comparison(const std::string& id, const Comparison& test) {
    label("condition " + id);
    u32(Switch);
    put(wide_ ? 1 : 4, test.type);
    put(wide_ ? 1 : 4, test.op);
    if (!wide_) {
      u32(test.type == 0 ? nameOffset(test.name) : test.value);
      u16(test.enumIndex);
    }
    u8(0);
    u8(test.global ? 1 : 0);
    if (!wide_) return;
    u32(test.enumIndex);
    u32(test.value);
    if (test.type == 0) name(test.name);
  }

  void plainCondition(const std::string& id, Kind kind, float value) {
    label("condition " + id);
    u32(kind);
    f32(value);
  }

  void conditions() {
    label("conditions");
    plainCondition("dead", Random, 9);
    for (const char* id : {"snowing", "on snow", "snowing again"}) {
      comparison(id, {.global = true, .name = "Snow"});
    }
    comparison("calm", {.op = 5, .enumIndex = 0, .name = "Calm"});
    comparison("hot", {.type = 4, .op = 1, .value = 90});
    comparison("stale", {.enumIndex = 1, .name = "Snow"});
    plainCondition("weight", RandomNoRepeat, 2);
    if (wide_) {
      comparison("idling", {.enumIndex = crc32("Idle"), .name = "Idle"});
      plainCondition("step", Sequence, 0);
      plainCondition("range", Blend, 0);
      f32(1);
      u8(3);
      u8(5);
      padding(2);
    }
    label("condition past");
  }

  bool wide_;
  bool edited_;
  bool placed_ = false;
  Bytes out_;
  std::map<std::string, size_t> labels_;
  Tables tables_;  // of the current user
};

}  // namespace

QuirkyDatabase::Assembled QuirkyDatabase::assemble() const { return Assembler(*this).run(); }

}  // namespace lw::test
