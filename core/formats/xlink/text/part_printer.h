#pragma once

#include "formats/xlink/table_index.h"
#include "formats/xlink/text/text_writer.h"

namespace lw::xlink {

// Prints any part of a database, each ending its line unless it says otherwise.
class PartPrinter {
 public:
  PartPrinter(const Store& store, PrintOptions options, TextSink sink = {})
      : store_(store), brief_(options.brief), out_(store, options, std::move(sink)) {}

  TextWriter& out() { return out_; }

  // Sets the call tables that indices and references mean. `otherKeys` names any that they lack.
  using KeyFinder = std::function<StringId(Guid)>;
  void useTables(std::span<const CallTable> tables, KeyFinder otherKeys = {});

  void metadata(Module module);
  void defines(const ParamDefines& all);
  void define(const Param& define);
  void users(std::span<const User> all);
  void user(const User& user, bool atLineStart);
  void params(SetId set);
  void value(const Param& param);
  void reference(std::optional<Guid> guid);

  void actionTrigger(const Trigger& trigger);

  void propertyTrigger(const Trigger& trigger, Property watched);
  void always(const Trigger& trigger);
  void child(uint32_t index, const CallTable& parent);
  void body(uint32_t index);

  // These leave the line open.
  void userHeading(const User& user, bool atLineStart);
  void selection(const Condition& condition, Property tested);

 private:
  template <typename T>
  bool shows(T value, T usual) const {
    return !brief_ || value != usual;
  }

  template <typename Item, typename Print>
  void section(std::string_view heading, const std::vector<Item>& items, Print print);
  void param(const Param& param);
  void random(const Random& random);
  void curve(const Curve& curve);
  void arrange(const Arrange& groups);
  void comparison(const Condition& condition, Property tested);
  void target(const Trigger& trigger);
  void slot(const ActionSlot& slot);
  void action(const Action& action);
  void watch(const WatchedProperty& watch);
  void children(uint32_t parent);
  void table(uint32_t index);
  void grid(const Grid& grid, uint32_t index);

  const Store& store_;
  bool brief_;
  TextWriter out_;
  std::span<const CallTable> tables_;
  TableIndex byGuid_{tables_};
  KeyFinder otherKeys_;
};

}  // namespace lw::xlink
