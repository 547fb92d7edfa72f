// NaN and the infinities. A file can hold them, but they spread through the game's arithmetic.

#include <cmath>

#include "base/format.h"
#include "base/index_of.h"
#include "formats/xlink/check/linter.h"
#include "formats/xlink/text/literals.h"

namespace lw::xlink {
namespace {

std::string describeNonFinite(std::string_view what, Float number) {
  return format("{} must be a finite number, not {}", what, floatText(number));
}

class NumberFinder {
 public:
  NumberFinder(const Store& store, Linter& out) : store_(store), out_(out) {}

  void checkParam(const Param& param) {
    if (param.kind == ValueKind::Float) check({param.data}, param.name, "");
    if (param.kind == ValueKind::Random) {
      check(store_.randoms[param.data].min, param.name, "the Min of ");
      check(store_.randoms[param.data].max, param.name, "the Max of ");
    }
    if (param.kind != ValueKind::Curve) return;
    for (const auto& [x, y] : store_.curves[param.data].points) {
      check(x, param.name, "each x of ");
      check(y, param.name, "each y of ");
    }
  }

  void checkPart(const Condition& condition, SetId params) {
    if (condition.kind == ConditionKind::Weight) checkCase({condition.value}, "a weight");
    if (condition.kind == ConditionKind::Compare && condition.operand == Operand::Float) {
      checkCase({condition.value}, "the value to compare with");
    }
    if (condition.kind == ConditionKind::Range) {
      checkCase({condition.value}, "the Min of a range");
      checkCase(condition.high, "the Max of a range");
    }
    for (const Param& param : store_[params]) checkParam(param);
  }

 private:
  void check(Float number, StringId param, std::string_view member) {
    if (std::isfinite(number.value())) return;
    const std::string_view name = store_[param];
    out_.report(name, describeNonFinite(format("{}{}", member, quoted(name)), number));
  }

  void checkCase(Float number, std::string_view what) {
    if (!std::isfinite(number.value())) out_.report({}, describeNonFinite(what, number));
  }

  const Store& store_;
  Linter& out_;
};

}  // namespace

void lintNumbers(const User& user, std::span<const Param> defaults, const Store& store,
                 Linter& out) {
  NumberFinder finder(store, out);
  for (const Param& param : store[user.params]) {
    if (!contains(defaults, param)) finder.checkParam(param);
  }
  for (uint32_t i = 0; i < user.tables.size(); ++i) {
    out.moveToTable(user, i);
    finder.checkPart(user.tables[i].condition, user.tables[i].params);
  }
  forEachTrigger(user, [&](const Trigger& trigger, Part part, const Property*) {
    out.moveTo(part, trigger.guid);
    finder.checkPart(trigger.condition, trigger.overwrites);
  });
}

Findings findNewNonFinite(const ParamDefines& defines, const ParamDefines& former,
                          const Store& store) {
  Findings findings;
  for (const auto list : {&ParamDefines::user, &ParamDefines::asset, &ParamDefines::trigger}) {
    for (const Param& define : defines.*list) {
      const Float number = {define.data};
      if (define.kind != ValueKind::Float || std::isfinite(number.value()) ||
          contains(former.*list, define)) {
        continue;
      }
      const std::string_view name = store[define.name];
      findings.push_back(
          {Severity::Error, {}, name, describeNonFinite("the default of " + quoted(name), number)});
    }
  }
  return findings;
}

}  // namespace lw::xlink
