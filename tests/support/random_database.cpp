#include "support/random_database.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "base/crc32.h"
#include "base/error.h"
#include "base/format.h"
#include "formats/xlink/text/parser.h"
#include "formats/xlink/words.h"
#include "support/random_bytes.h"

namespace lw::test {
namespace {

using xlink::Body;
using xlink::Module;
namespace words = xlink::words;
using Words = std::span<const std::string_view>;

// All of these are spelled as they print. Shift-JIS has every character.
constexpr auto kFloats =
    words::list("0.0", "-0.0", "1.0", "0.5", "-2.25", "0.100000001", "9.99999975e-05",
                "1.40129846e-45", "10000000000.0", "inf", "nan");
constexpr auto kRisingFloats = words::list("-1.5", "0.0", "0.25", "1.0", "60.0");
constexpr auto kInts = words::list("0", "1", "-1", "7", "2147483647", "-2147483648");
constexpr auto kBits = words::list("0b0", "0b1", "0b111", "0b10000001");
constexpr auto kBools = words::list("false", "true");
constexpr auto kStrings = words::list("\"\"", "\"Bell\"", "\"Rain 2\"", "\"鈴の音\"", "\"1.5\"",
                                      "\"a\\\"b\\\\c\\n\\u0001\"", "\"# {\"");
constexpr auto kNames =
    words::list("Calm", "Storm", "Snow", "炎", "あられ", "007", "\"\"", "\"two words\"", "a\\b");
constexpr auto kLocalProperties = words::list("\"Air speed\"", "Ground", "Mood", "速度");
constexpr auto kGlobalProperties = words::list("Ground", "Weather", "時刻");

struct Define {
  std::string_view name;
  std::string_view value;
};
using Defines = std::span<const Define>;

constexpr auto kSystemUser = std::to_array<Define>({{"GroupName", "\"\""},
                                                    {"DistanceParamSetName", "\"\""},
                                                    {"LimitType", "0x0"},
                                                    {"PlayableLimitNum", "-1"},
                                                    {"Priority", "0.5"},
                                                    {"DopplerFactor", "-1.0"},
                                                    {"ArrangeGroupParams", "<custom>"},
                                                    {"BitFlag", "0"}});
constexpr auto kCustomUser =
    std::to_array<Define>({{"Reach", "0.100000001"}, {"Tag", "\"Plain\""}});
constexpr auto kSystemAsset = std::to_array<Define>({{"RuntimeAssetName", "\"\""},
                                                     {"Volume", "1.0"},
                                                     {"Pitch", "1.0"},
                                                     {"FadeType", "0x1"},
                                                     {"BitFlag", "0"}});
constexpr auto kCustomAsset = std::to_array<Define>({{"Muffled", "false"}, {"Bone", "\"\""}});
constexpr auto kTrigger = std::to_array<Define>({{"Volume", "1.0"}, {"Bone", "\"\""}});

class Generator {
 public:
  explicit Generator(const RandomDatabase& wanted) : wanted_(wanted), random_(wanted.seed) {}

  std::string run() {
    block("Metadata", [&] { field("ModuleType", words::of(words::kModules, wanted_.module)); });
    block("ParamDefines", [&] {
      const std::array<Defines, 5> lists = {systemUser(), kCustomUser, kSystemAsset, kCustomAsset,
                                            kTrigger};
      for (size_t i = 0; i < lists.size(); ++i) {
        block(words::kDefineLists[i], [&] {
          for (const Define& define : lists[i]) field(define.name, define.value);
        });
      }
    });
    std::map<uint32_t, std::string> byHash;
    for (size_t i = 0; i < wanted_.users; ++i) {
      const std::string name = lw::format("User{}", i);
      byHash[crc32(name)] = name;
    }
    block("Users", [&] {
      for (const auto& [hash, name] : byHash) block(name, [&] { user(); });
    });
    return std::move(text_);
  }

 private:
  Words floats() const { return Words(kFloats).first(kFloats.size() - (wanted_.finite ? 2 : 0)); }

  static constexpr size_t kMaxDepth = 3;

  struct Property {
    std::string_view scope;
    std::string_view name;

    std::string text() const { return lw::format("{}::{}", scope, name); }
  };

  void line(std::string_view content) {
    text_ += lw::format("{:{}}{}\n", "", 2 * indent_, content);
  }

  template <typename T>
  void field(std::string_view name, const T& value) {
    line(lw::format("{} = {}", name, value));
  }

  void block(std::string_view heading, const std::function<void()>& content) {
    line(lw::format("{} {{", heading));
    ++indent_;
    content();
    --indent_;
    line("}");
  }

  bool has(Generation generation) const { return wanted_.generation >= generation; }
  bool oneIn(size_t count) { return random_.below(count) == 0; }
  std::string_view pick(Words choices) { return choices[random_.below(choices.size())]; }
  Defines systemUser() const { return wanted_.module == Module::SLink ? kSystemUser : Defines(); }

  void repeat(size_t fewest, size_t most, const std::function<void()>& action) {
    for (size_t left = fewest + random_.below(most - fewest + 1); left > 0; --left) action();
  }

  // Between `fewest` and `most` of the choices, in their order.
  std::vector<std::string_view> some(Words choices, size_t fewest, size_t most) {
    std::vector<std::string_view> chosen(choices.begin(), choices.end());
    for (const size_t count = fewest + random_.below(most - fewest + 1); chosen.size() > count;) {
      chosen.erase(chosen.begin() + static_cast<ptrdiff_t>(random_.below(chosen.size())));
    }
    return chosen;
  }

  std::string newGuid() {
    auto number = static_cast<uint32_t>(random_.below(24));
    while (!guids_.insert(number).second) ++number;
    return lw::format("0x{:08x}", number * 0x9E3779B1U);
  }

  Property property() {
    if (locals_.empty() || oneIn(2)) return {"Global", pick(kGlobalProperties)};
    return {"Local", pick(locals_)};
  }

  void randomRange() {
    const std::string_view type = pick(words::kRandomTypes);
    field("Type", type);
    if (type != "Linear") field("Power", pick(words::list("1.5", "2.0", "3.0", "4.0")));
    const std::vector<std::string_view> bounds = some(kRisingFloats, 2, 2);
    field("Min", bounds[0]);
    field("Max", bounds[1]);
  }

  void curve() {
    const bool constant = oneIn(4);
    const Property input = property();
    field("Type", constant ? "Constant" : "Standard");
    field("Property", input.text());
    field("Unknown", random_.below(2));
    field("UpdateType",
          input.scope == "Global" ? "Global" : pick(Words(words::kCurveUpdates).first(2)));
    block("Points =", [&] {
      for (const std::string_view x : some(kRisingFloats, 1, constant ? 1 : 4)) {
        line(lw::format("({}, {})", x, pick(floats())));
      }
    });
  }

  void arrangeGroups() {
    for (const std::string_view name : some(kNames, 0, 3)) {
      block(name, [&] {
        field("LimitType", pick(words::kLimitTypes));
        field("Threshold", pick(words::list("-128", "-1", "4", "127")));
        field("IncludeFading", pick(kBools));
      });
    }
  }

  void parameter(const Define& define) {
    if (define.value == "<custom>") {
      block(lw::format("{} = ARRANGE", define.name), [&] { arrangeGroups(); });
    } else if (define.value.starts_with('"')) {
      field(define.name, pick(kStrings));
    } else if (define.value.starts_with("0x")) {
      field(define.name, pick(words::list("0x0", "0x1", "0xffffffff")));
    } else if (define.value == "false") {
      field(define.name, pick(kBools));
    } else if (define.value.find('.') == std::string_view::npos) {
      field(define.name, oneIn(2) ? pick(kBits) : pick(kInts));
    } else if (oneIn(4)) {
      block(lw::format("{} = RANDOM", define.name), [&] { randomRange(); });
    } else if (oneIn(4)) {
      block(lw::format("{} = CURVE", define.name), [&] { curve(); });
    } else {
      field(define.name, pick(floats()));
    }
  }

  // Its operand is of none of the `used` types, so that no case hides another.
  std::string comparison(Property tested, size_t serial, std::array<bool, 4>& used) {
    constexpr size_t kNameType = 3;
    const std::string_view op = words::kOperators[serial % words::kOperators.size()];
    std::string operand = lw::format("{}::{}", tested.name, pick(kNames));
    if (tested.scope == "ActionSlot") operand = lw::format("<action>::{}", pick(kNames));
    size_t type = oneIn(2) ? random_.below(3) : kNameType;
    while (used[type]) type = (type + 1) % used.size();
    used[type] = true;
    if (type != kNameType) operand = pick(std::array<Words, 3>{kInts, floats(), kBools}[type]);
    return lw::format("<value> {} {}", op, operand);
  }

  std::string newChild() { return lw::format("{}[{}]", pick(kNames), newGuid()); }

  void switchBody(size_t depth) {
    if (oneIn(8)) {
      block("Execute = Switch (<null>)", [&] { table("(_) => ", newChild(), depth); });
      return;
    }
    const bool onSlot = has(Generation::C) && oneIn(3);
    const Property tested = onSlot ? Property{"ActionSlot", pick(kNames)} : property();
    block(lw::format("Execute = Switch ({})", tested.text()), [&] {
      size_t serial = random_.below(6);
      std::array<bool, 4> used = {};
      repeat(1, 3, [&] {
        const std::string lead = lw::format("({}) => ", comparison(tested, serial++, used));
        table(lead, newChild(), depth);
      });
      if (oneIn(2)) table("(_) => ", newChild(), depth);
    });
  }

  void gridBody(size_t depth) {
    const Property rows = property();
    const Property columns = property();
    std::vector<std::string> children;
    repeat(1, 3, [&] { children.push_back(newChild()); });
    block(lw::format("Execute = Grid ({}, {})", rows.text(), columns.text()), [&] {
      block("Cases", [&] {
        const std::vector<std::string_view> columnValues = some(kNames, 1, 3);
        for (const std::string_view row : some(kNames, 1, 3)) {
          for (const std::string_view column : columnValues) {
            line(lw::format("({}::{}, {}::{}) => {}", rows.name, row, columns.name, column,
                            orNull(children)));
          }
        }
      });
      block("Children", [&] {
        for (const std::string& child : children) table("", child, depth);
      });
    });
  }

  std::string orNull(std::span<const std::string> references) {
    return references.empty() || oneIn(5) ? "<null>" : references[random_.below(references.size())];
  }

  void listChild(Body parent, size_t depth) {
    std::string lead;
    if (parent == Body::Random || parent == Body::RandomNoRepeat) {
      lead = lw::format("{} => ", pick(Words(kRisingFloats).subspan(2)));
    } else if (parent == Body::BlendBy) {
      lead = lw::format("([Min: {}, Op: {}], ", pick(words::list("0.0", "0.25")),
                        words::kShapes[depth]);
      lead += lw::format("[Max: 1.0, Op: {}]) => ", pick(words::kShapes));
    } else if (parent == Body::Sequence && has(Generation::B) && oneIn(2)) {
      field("@ForceContinue", random_.below(3));
    }
    table(lead, newChild(), depth);
  }

  void assetBody() {
    block("Execute = Asset", [&] {
      for (const Defines list : {Defines(kSystemAsset), Defines(kCustomAsset)}) {
        for (const Define& define : list) {
          if (oneIn(2)) parameter(define);
        }
      }
    });
  }

  Body chooseBody(size_t depth) {
    const auto body = static_cast<Body>(random_.below(words::kBodies.size()));
    const bool tooNew = (body == Body::Jump && !has(Generation::D)) ||
                        ((body == Body::Grid || body == Body::BlendBy) && !has(Generation::C));
    return tooNew || random_.below(kMaxDepth) < depth ? Body::Asset : body;
  }

  void table(std::string_view lead, const std::string& reference, size_t depth) {
    block(lw::format("{}{}", lead, reference), [&] {
      const Body body = chooseBody(depth);
      field("EmitCount", oneIn(3) ? pick(kInts) : "1");
      field("Oneshot", pick(kBools));
      field("NoPause", pick(kBools));
      field("UserFlags", pick(kBits));
      if (hasSubject(body)) field("@Unknown", oneIn(4) ? 3 : -1);
      std::string heading = lw::format("Execute = {}", words::of(words::kBodies, body));
      if (body == Body::BlendBy) heading += lw::format(" ({})", property().text());
      switch (body) {
        case Body::Asset: assetBody(); break;
        case Body::Switch: switchBody(depth + 1); break;
        case Body::Grid: gridBody(depth + 1); break;
        case Body::Jump: line(lw::format("{} => {}", heading, orNull(finished_))); break;
        default: block(heading, [&] { repeat(1, 3, [&] { listChild(body, depth + 1); }); }); break;
      }
    });
    // A jump may go only to a call table that is complete, so none can lead back to itself.
    finished_.push_back(reference);
  }

  void target() {
    field("Asset", finished_[random_.below(finished_.size())]);
    if (oneIn(2)) return;
    block("OverwriteParams = ", [&] {
      const size_t mask = 1 + random_.below(3);
      for (size_t i = 0; i < kTrigger.size(); ++i) {
        if (((mask >> i) & 1U) != 0) parameter(kTrigger[i]);
      }
    });
  }

  void actionTrigger() {
    const std::string_view type = pick(words::kTriggerTypes);
    field("Type", type);
    field("Start", type == "FrameWindow" ? pick(words::list("-1", "0", "12")) : "0");
    field("End", oneIn(2) ? "30" : "2147483647");
    if (type == "Previous") field("PreviousAction", pick(kNames));
    field("Unknown1", has(Generation::C) && oneIn(4) ? "4294967295" : "0");
    field("Unknown2", oneIn(4) ? 65535 : 2079);
    field("Oneshot", pick(kBools));
    target();
  }

  void slots() {
    for (const std::string_view slot : some(kNames, 1, 2)) {
      block(slot, [&] {
        for (const std::string_view action : some(kNames, 0, 3)) {
          if (has(Generation::C) && oneIn(3)) line("@Prefix");
          block(action, [&] { repeat(1, 2, [&] { block(newGuid(), [&] { actionTrigger(); }); }); });
        }
      });
    }
  }

  void propertyTrigger(Property watched) {
    std::array<bool, 4> used = {};
    const std::string condition = comparison(watched, random_.below(6), used);
    block(lw::format("if {} => {}", condition, newGuid()), [&] {
      field("Lazy", pick(kBools));
      field("Unknown", 2079);
      target();
    });
  }

  void watches() {
    std::set<std::string> seen;
    repeat(1, 2, [&] {
      const Property watched = property();
      if (!seen.insert(watched.text()).second) return;
      block(watched.text(), [&] { repeat(1, 2, [&] { propertyTrigger(watched); }); });
    });
  }

  void alwaysTrigger() {
    block(newGuid(), [&] {
      field("Flags", random_.below(2));
      field("Unknown", 2079);
      target();
    });
  }

  void user() {
    guids_.clear();
    finished_.clear();
    locals_ = some(kLocalProperties, 0, kLocalProperties.size());
    field("Unknown", has(Generation::D) && oneIn(2) ? 2 : -1);
    block("UserParams", [&] {
      for (const Define& define : systemUser()) parameter(define);
      for (const Define& define : kCustomUser) parameter(define);
    });
    if (!locals_.empty()) {
      block("LocalProperties", [&] {
        for (const std::string_view name : locals_) line(name);
      });
    }

    // The triggers print before the call tables, but need to know them.
    const size_t tablesAt = text_.size();
    block("AssetCallTables", [&] {
      for (const std::string_view key : some(kNames, 0, 5)) {
        table("", lw::format("{}[{}]", key, newGuid()), 0);
      }
    });
    if (finished_.empty()) return;
    const std::string tables = text_.substr(tablesAt);
    text_.resize(tablesAt);
    if (!oneIn(3)) block("ActionSlots", [&] { slots(); });
    if (!oneIn(3)) block("Properties", [&] { watches(); });
    if (!oneIn(3)) block("AlwaysTriggers", [&] { repeat(1, 2, [&] { alwaysTrigger(); }); });
    text_ += tables;
  }

  RandomDatabase wanted_;
  RandomBytes random_;
  std::string text_;
  size_t indent_ = 0;

  // Of the current user.
  std::vector<std::string_view> locals_;
  std::set<uint32_t> guids_;
  std::vector<std::string> finished_;
};

}  // namespace

const Game& RandomDatabase::game() const {
  return *std::ranges::find(games(), generation, &Game::generation);
}

xlink::Format RandomDatabase::format() const {
  return xlink::formatOf(game(), *findPlatform("NX"), module);
}

std::string RandomDatabase::text() const { return Generator(*this).run(); }

xlink::Database RandomDatabase::model(xlink::Store& store) const {
  xlink::ParsedText parsed = xlink::parseText(text(), store, {});
  if (!parsed.diagnostics.empty()) throw Error(parsed.diagnostics.front().message);
  return std::move(parsed.database);
}

}  // namespace lw::test
