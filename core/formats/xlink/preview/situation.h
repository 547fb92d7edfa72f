#pragma once

// What the game is doing, as far as the person asking has said.

#include <map>
#include <string>

#include "formats/xlink/model.h"
#include "formats/xlink/store.h"

namespace lw::xlink {

// Taken and passed over are certain. Anything that hangs on a property with no value is possible.
enum class Verdict : uint8_t { Taken, Possible, PassedOver };

// The value of a property, or the action in a slot.
struct Setting {
  std::string name;
  std::optional<float> number;  // if the name spells one; true is 1

  static Setting parse(std::string_view text);
};

using Settings = std::map<Property, Setting>;

struct Situation {
  Settings now;
  Settings before;  // a moment ago; a property that is not here has had its value from the outset
  std::vector<std::string> loops;  // assets that loop, which the database cannot say
};

const Setting* settingOf(const Settings& settings, Property property);

// Possible if there is no setting, or if only the game knows how its names are ordered.
Verdict test(const Condition& comparison, const Setting* setting, const Store& store);

// The one value for which a comparison holds, if there is just one.
std::optional<Setting> onlyMatch(const Condition& comparison, const Store& store);

// "Local::Heat"
std::string describe(Property property, const Store& store);

// "Heat >= 100.0"
std::string describe(const Condition& comparison, Property tested, const Store& store);

// The fewest digits, and none after the point of a whole number.
std::string numberText(float value);

}  // namespace lw::xlink
