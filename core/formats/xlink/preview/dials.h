#pragma once

// The properties and slots that a user's call tables and triggers depend on.

#include "formats/xlink/preview/situation.h"

namespace lw::xlink {

// A later kind wins where uses disagree: a curve can follow a whole number, or an enum.
enum class DialKind : uint8_t { Float, Int, Bool, Name };

struct Dial {
  Property property;
  DialKind kind = DialKind::Float;
  std::vector<std::string> values;  // the names, or the numbers at which something changes
};

class Dials {
 public:
  Dials(const UserContent& user, const Store& store);

  std::span<const Dial> all() const { return dials_; }

  // `name` may have its scope before it. Throws Error for a property that the user does not use, or
  // a value of the wrong kind. Gives a warning, or "", for a name that nothing mentions.
  std::string set(Settings& settings, std::string_view name, std::string_view value) const;

 private:
  Dial& note(Property property, DialKind kind);
  void noteValue(Property property, DialKind kind, std::string value);
  void noteCondition(Property property, const Condition& condition);
  void noteCurves(SetId params);
  void noteContainer(std::span<const CallTable> tables, uint32_t index);
  const Dial& find(std::string_view name) const;

  const Store* store_;
  std::vector<Dial> dials_;
  std::map<Property, size_t> positions_;
};

}  // namespace lw::xlink
