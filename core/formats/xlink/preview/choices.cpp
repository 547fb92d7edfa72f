#include "formats/xlink/preview/choices.h"

#include <cmath>
#include <numbers>
#include <set>

#include "base/format.h"

namespace lw::xlink {
namespace {

class Chooser {
 public:
  Chooser(std::span<const CallTable> tables, uint32_t container, const Settings& settings,
          const Store& store)
      : tables_(tables), container_(tables[container]), settings_(settings), store_(store) {
    forEachChild(tables, container, [&](uint32_t child) { choices_.push_back({child}); });
  }

  std::vector<Choice> choose() && {
    switch (container_.body) {
      case Body::Switch: chooseCase(); break;
      case Body::Random: weigh(); break;
      case Body::RandomNoRepeat:
        weigh();
        remarkOnLongRun();
        break;
      case Body::BlendBy: mix(); break;
      case Body::Grid: chooseCell(); break;
      default: break;
    }
    return std::move(choices_);
  }

 private:
  const Condition& conditionOf(const Choice& choice) const {
    return tables_[choice.table].condition;
  }

  void chooseCase() {
    const Setting* setting = settingOf(settings_, container_.subject);
    bool settled = false;
    bool inDoubt = false;
    std::set<Condition> seen;
    for (Choice& choice : choices_) {
      const Condition& condition = conditionOf(choice);
      const bool isDefault = condition.kind == ConditionKind::None;
      const Verdict own = isDefault ? Verdict::Taken : test(condition, setting, store_);
      choice.condition = isDefault ? "otherwise" : describe(condition, container_.subject, store_);
      if (settled || own == Verdict::PassedOver || !seen.insert(condition).second) {
        choice.verdict = Verdict::PassedOver;
        continue;
      }
      settled = own == Verdict::Taken;
      inDoubt = inDoubt || !settled;
      choice.verdict = inDoubt ? Verdict::Possible : Verdict::Taken;
      if (setting != nullptr && !settled) {
        choice.remarks.push_back({"only the game knows the numbers behind these names"});
      }
      if (const std::optional<Setting> only = onlyMatch(condition, store_);
          only && setting == nullptr) {
        choice.implied[container_.subject] = *only;
      }
      if (container_.subject.scope == Scope::ActionSlot && setting != nullptr && !isDefault) {
        choice.remarks.push_back({"the whole name of the action is compared", true});
      }
    }
  }

  double weightOf(const Choice& choice) const {
    const Condition& condition = conditionOf(choice);
    return condition.kind == ConditionKind::Weight ? Float{condition.value}.value() : 0;
  }

  // The game takes the first child at which the running sum passes its draw, so a negative weight
  // takes its share from those that follow it.
  void weigh() {
    double total = 0;
    for (const Choice& choice : choices_) total += weightOf(choice);
    double sum = 0;
    double covered = 0;
    for (Choice& choice : choices_) {
      sum += weightOf(choice);
      const double reach = std::max(covered, std::min(sum, total));
      choice.share = total > 0 && std::isfinite(total) ? (reach - covered) / total : 0;
      covered = reach;
      if (choice.share <= 0) choice.verdict = Verdict::PassedOver;
    }
  }

  // Leaving out the previous choice makes a chain whose steady shares go as p(1 - p).
  void remarkOnLongRun() {
    double total = 0;
    for (const Choice& choice : choices_) total += choice.share * (1 - choice.share);
    if (total <= 0) return;
    for (Choice& choice : choices_) {
      const double steady = choice.share * (1 - choice.share) / total;
      if (std::abs(steady - choice.share) < 1e-9) continue;
      choice.remarks.push_back(
          {format("{} of the choices in the long run", percentText(steady)), true});
    }
  }

  static float shape(uint8_t kind, float t) {
    const std::array<float, 6> byKind = {
        t, t * t, std::sqrt(t), std::sin(std::numbers::pi_v<float> * t / 2), std::min(2 * t, 1.0F),
        1};
    return byKind.at(kind);
  }

  void mix() {
    const Setting* setting = settingOf(settings_, container_.subject);
    const auto lowOf = [&](const Choice* one) { return Float{conditionOf(*one).value}.value(); };
    const auto highOf = [&](const Choice* one) { return conditionOf(*one).high.value(); };
    std::vector<Choice*> active;
    for (Choice& choice : choices_) {
      choice.condition = format("{} from {} to {}", store_[container_.subject.name],
                                numberText(lowOf(&choice)), numberText(highOf(&choice)));
      if (setting == nullptr || !setting->number) {
        choice.verdict = Verdict::Possible;
      } else if (active.size() < 2 && lowOf(&choice) <= *setting->number &&
                 *setting->number <= highOf(&choice)) {
        choice.gain = 1;
        active.push_back(&choice);
      } else {
        choice.verdict = Verdict::PassedOver;
      }
    }
    if (active.size() < 2) return;
    if (lowOf(active[1]) < lowOf(active[0])) std::swap(active[0], active[1]);
    const float width = highOf(active[0]) - lowOf(active[1]);
    const float t = width > 0 ? (*setting->number - lowOf(active[1])) / width : 1;
    active[0]->gain = shape(conditionOf(*active[0]).highShape, 1 - t);
    active[1]->gain = shape(conditionOf(*active[1]).lowShape, t);
  }

  void chooseCell() {
    const Grid& grid = store_.grids[container_.grid];
    const Setting* row = settingOf(settings_, grid.rowProperty);
    const Setting* column = settingOf(settings_, grid.columnProperty);
    const auto allows = [&](const Setting* setting, StringId name) {
      return setting == nullptr || setting->name == store_[name];
    };
    std::map<Guid, Choice*> byGuid;
    for (Choice& choice : choices_) {
      choice.verdict = Verdict::PassedOver;
      byGuid[tables_[choice.table].guid] = &choice;
    }
    for (size_t cell = 0; cell < grid.cells.size(); ++cell) {
      const auto found = grid.cells[cell] ? byGuid.find(*grid.cells[cell]) : byGuid.end();
      if (found == byGuid.end()) continue;
      Choice& choice = *found->second;
      const StringId rowName = grid.rows[cell / grid.columns.size()];
      const StringId columnName = grid.columns[cell % grid.columns.size()];
      choice.condition += format("{}{} == {} and {} == {}", choice.condition.empty() ? "" : ", or ",
                                 store_[grid.rowProperty.name], store_[rowName],
                                 store_[grid.columnProperty.name], store_[columnName]);
      if (allows(row, rowName) && allows(column, columnName)) {
        choice.verdict = row != nullptr && column != nullptr ? Verdict::Taken : Verdict::Possible;
      }
    }
    for (Choice& choice : choices_) {
      if (choice.condition.empty()) choice.condition = "in no cell";
    }
  }

  std::span<const CallTable> tables_;
  const CallTable& container_;
  const Settings& settings_;
  const Store& store_;
  std::vector<Choice> choices_;
};

}  // namespace

std::vector<Choice> choicesOf(std::span<const CallTable> tables, uint32_t container,
                              const Settings& settings, const Store& store) {
  return Chooser(tables, container, settings, store).choose();
}

}  // namespace lw::xlink
