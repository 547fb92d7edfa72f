// Reading and setting values by path.

#include "formats/xlink/edit/query.h"
#include "formats/xlink/edit/setter.h"
#include "formats/xlink/file/database_model.h"

namespace lw::xlink {

class DatabaseModel::Sheet final : public Worksheet {
 public:
  explicit Sheet(const DatabaseModel& start)
      : keep_(start.shared_from_this()),
        start_(start),
        draft_(draftOf(start)),
        setter_(draft_, start.layout(), start.isOfD()) {}

  Remarks set(const std::string& path, const std::string& value) override {
    Setter::Outcome outcome;
    try {
      outcome = setter_.set(path, value);
    } catch (const Error& error) {
      throw errorInPath(path, error);
    }
    Remarks remarks = {
        requireNoErrors(problemsInText("value", value, std::move(outcome.diagnostics)))};
    if (outcome.count) remarks.counts.push_back({1, *outcome.count, "EditAll"});
    return remarks;
  }

  Selection get(const std::string& path) override {
    try {
      const Path steps = parsePath(path, PathEnd::AtEndOfText);
      const bool isListOfDefines =
          !steps.field && steps.steps.size() > 1 && steps.startsWithSection(kDefinesSection);
      return {getByPath(draft_, steps), steps.isWild() || isListOfDefines};
    } catch (const Error& error) {
      throw errorInPath(path, error);
    }
  }

  ModelPtr model() override {
    Database result = draft_.finish();
    // Paths may use names that the file lacks, but a text keeps its headings.
    for (size_t i = 0; i < result.users.size(); ++i)
      result.users[i].name = start_.database().users[i].name;
    return start_.become(std::move(result));
  }

 private:
  static Draft draftOf(const DatabaseModel& model) {
    std::optional<Database> room;
    return {model.named(room), model.aim_.encoding(), model.store()};
  }

  ModelPtr keep_;
  const DatabaseModel& start_;
  Draft draft_;
  Setter setter_;
};

std::unique_ptr<Worksheet> DatabaseModel::worksheet() const {
  return std::make_unique<Sheet>(*this);
}

Model::Selection DatabaseModel::get(const std::string& path) const {
  return Sheet(*this).get(path);
}

Edited DatabaseModel::set(const std::string& path, const std::string& value) const {
  Sheet sheet(*this);
  Worksheet::Remarks remarks = sheet.set(path, value);
  return {sheet.model(), std::move(remarks.warnings), std::move(remarks.counts)};
}

}  // namespace lw::xlink
