// Paths, patches and merges of whole files.

#include "formats/byml/edit/lone_values.h"
#include "formats/byml/edit/merge.h"
#include "formats/byml/edit/patch.h"
#include "formats/byml/edit/query.h"
#include "formats/byml/file/byml_model.h"
#include "formats/byml/yaml/printer.h"

namespace lw::byml {

class BymlModel::Merger final : public Merging {
 public:
  Merger(const BymlModel& original, std::vector<ModelPtr> mods)
      : keep_(original.shared_from_this()),
        original_(original),
        mods_(std::move(mods)),
        merge_(original.content_.document, documents(), original.name()) {}

  const std::vector<Change>& changes() const override { return merge_.changes(); }
  const std::vector<Conflict>& conflicts() const override { return merge_.conflicts(); }

  Edited combine(std::span<const size_t> sides) const override {
    return {original_.editedInto(merge_.combine(sides))};
  }
  Edited without(size_t change) const override {
    return {original_.editedInto(merge_.without(change))};
  }

 private:
  std::vector<const Document*> documents() const {
    std::vector<const Document*> all;
    all.reserve(mods_.size());
    for (const ModelPtr& mod : mods_) all.push_back(&of(*mod).content_.document);
    return all;
  }

  ModelPtr keep_;
  const BymlModel& original_;
  std::vector<ModelPtr> mods_;
  Merge merge_;
};

// Leaves to the model whatever is not a lone value.
class BymlModel::Sheet final : public Worksheet {
 public:
  explicit Sheet(ModelPtr start) : model_(std::move(start)) {}

  Remarks set(const std::string& path, const std::string& value) override {
    if (isTidy_ && lone().set(path, value)) {
      isAhead_ = true;
      return {};
    }
    Edited edited = model()->set(path, value);
    moveTo(std::move(edited.model));
    isTidy_ = true;
    return {std::move(edited.warnings), std::move(edited.counts)};
  }

  Selection get(const std::string& path) override {
    if (std::optional<Found> found = lone().get(path)) return {{std::move(*found)}};
    return model()->get(path);
  }

  ModelPtr model() override {
    if (isAhead_) moveTo(of(*model_).editedInto(lone().finish()));
    return model_;
  }

 private:
  LoneValues& lone() {
    return lone_ ? *lone_ : lone_.emplace(of(*model_).document(), model_->name());
  }

  void moveTo(ModelPtr model) {
    lone_.reset();
    isAhead_ = false;
    model_ = std::move(model);
  }

  ModelPtr model_;
  std::optional<LoneValues> lone_;
  bool isAhead_ = false;  // of the model
  bool isTidy_ = false;   // the first edit of a table may sort its rows
};

std::unique_ptr<Worksheet> BymlModel::worksheet() const {
  return std::make_unique<Sheet>(shared_from_this());
}

ModelPtr BymlModel::editedInto(Document document) const {
  auto model = std::make_shared<BymlModel>(format(), name(), std::move(document), content_.format);
  model->hasLayout_ = hasLayout_;
  return model;
}

GuideFinder BymlModel::guideFinder() const {
  const auto& findGuide = dynamic_cast<const BymlFormat&>(format()).findGuide;
  if (!findGuide || root().type() != Type::Dictionary) return {};
  return [this, &findGuide](std::string part) {
    // A part of a file has the ancestors of the whole.
    if (const Value parent = root().find("$parent"); parent && part.ends_with('}'))
      part.insert(part.size() - 1, ", $parent: " + printValue(parent));
    return findGuide({name(), std::move(part)}, {});
  };
}

void BymlModel::find(std::string_view text, const std::function<void(Found)>& take) const {
  findText(content_.document, name(), text, take);
}

Model::Selection BymlModel::get(const std::string& path) const {
  try {
    FoundValues values = getValues(content_.document, name(), path);
    return {std::move(values.found), values.isList};
  } catch (const Error& error) {
    throw errorInPath(path, error);
  }
}

Edited BymlModel::set(const std::string& path, const std::string& value) const {
  try {
    Patched result = setValues(content_.document, name(), path, value, guideFinder());
    Problems warnings;
    for (const Diagnostic& one : result.diagnostics)
      warnings.push_back({one.severity, "value", one.message});
    return {editedInto(std::move(result.document)), std::move(warnings), std::move(result.counts)};
  } catch (const Error& error) {
    throw error.offset() ? errorInPath(path, error) : InvalidFile("value", error);
  }
}

Edited BymlModel::apply(const TextFile& patch, OnMismatch onMismatch) const {
  Patched result = applyPatch(content_.document, name(), patch.text, onMismatch, guideFinder());
  Problems warnings =
      requireNoErrors(problemsInText(patch.name, patch.text, std::move(result.diagnostics)));
  return {editedInto(std::move(result.document)), std::move(warnings), std::move(result.counts)};
}

std::string BymlModel::patchTo(const Model& changed) const {
  return writePatch(content_.document, of(changed).content_.document, name(), guideFinder());
}

std::unique_ptr<Merging> BymlModel::merge(std::vector<ModelPtr> mods) const {
  return std::make_unique<Merger>(*this, std::move(mods));
}

}  // namespace lw::byml
