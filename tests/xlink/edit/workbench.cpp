#include "xlink/edit/workbench.h"

#include <catch2/catch_test_macros.hpp>

#include "base/format.h"
#include "formats/xlink/edit/merge.h"
#include "formats/xlink/edit/patch.h"
#include "formats/xlink/edit/query.h"
#include "formats/xlink/text/parser.h"
#include "formats/xlink/words.h"

namespace lw::test {
namespace {

std::string wrap(const std::string& steps) { return "Patch { Version = 1\n" + steps + "\n}\n"; }

std::string list(const std::string& text, const Diagnostics& diagnostics) {
  LineFinder lines(text);
  std::string all;
  for (const Diagnostic& one : diagnostics) {
    all += lw::format("{}: {}\n", lines.position(one.span.offset).line - 1, one.message);
  }
  return all;
}

}  // namespace

const std::string& Workbench::text() {
  static const std::string kText = R"(Metadata { ModuleType = ELink }
ParamDefines {
  CustomUserParams { Size = 1 }
  SystemAssetParams { Name = ""  Red = 1.0  Blue = 1.0  Clip = 0x0 }
  TriggerParams { Red = 1.0 }
}
Users {
  Bell {
    LocalProperties { Mood }
    ActionSlots { Arm { "pull/push" { 0x11 { Unknown2 = 77  Start = 3  Asset = Ring[0x1] } } } }
    Properties { Local::Mood { if <value> == Mood::Glad => 0x12 { Unknown = 77  Asset = Pick[0x2] } } }
    AssetCallTables {
      Ring[0x1] { Execute = Asset { Name = "ring"  Red = RANDOM { Min = 0  Max = 2 }  Clip = 0x0 } }
      Pick[0x2] {
        Execute = Switch (Local::Mood) {
          (<value> == Mood::Glad) => High[0x3] { Execute = Asset { Name = "high" } }
          (_) => Low[0x4] { Execute = Asset { Name = "low" } }
        }
      }
      Both[0x5] {
        Execute = Blend {
          Twin[0x6] { Execute = Asset { Name = "ring" } }
          Twin[0x7] { Execute = Asset { Blue = 0.5 } }
        }
      }
      Dice[0x8] { Execute = Random { 1 => One[0x9] { Execute = Asset { } } } }
    }
  }
  鐘 { AssetCallTables { "a b*"[0x21] { Execute = Asset { Name = "ring" } } } }
}
)";
  return kText;
}

Workbench::Workbench()
    : format(xlink::formatOf(*findGame("totk"), *findPlatform("nx"), xlink::Module::ELink)),
      original(parse(text())) {}

xlink::Database Workbench::parse(const std::string& source) {
  xlink::ParsedText parsed = xlink::parseText(source, store, {});
  REQUIRE(list(source, parsed.diagnostics).empty());
  return std::move(parsed.database);
}

xlink::Database Workbench::patched(const std::string& steps, const xlink::Database* from) {
  xlink::EditResult result =
      xlink::applyPatch(wrap(steps), from != nullptr ? *from : original, format, store);
  INFO(steps << "\n" << list(wrap(steps), result.diagnostics));
  REQUIRE(result.database);
  return std::move(*result.database);
}

std::string Workbench::complaints(const std::string& steps) {
  const xlink::EditResult result = xlink::applyPatch(wrap(steps), original, format, store);
  CHECK(result.database.has_value() == (countErrors(result.diagnostics) == 0));
  return list(wrap(steps), result.diagnostics);
}

std::string Workbench::get(const xlink::Database& database, const std::string& path) {
  xlink::Draft draft(database, format.encoding, store);
  const xlink::Path parsed = xlink::parsePath(path, xlink::PathEnd::AtEndOfText);
  const std::vector<Found> found = xlink::getByPath(draft, parsed);
  if (!parsed.isWild()) return found.front().text;
  std::string all;
  for (const Found& one : found) all += lw::format("{} = {}\n", one.path, one.text);
  return all;
}

std::string Workbench::diff(const xlink::Database& database) {
  constexpr auto kKinds = xlink::words::list("set", "add", "remove", "move", "rename");
  const xlink::Merge merge(original, {&database}, store);
  std::string all;
  for (const Change& change : merge.changes()) {
    all += lw::format("{}{} {}", all.empty() ? "" : "; ", xlink::words::of(kKinds, change.kind),
                      change.path);
  }
  return all;
}

}  // namespace lw::test
