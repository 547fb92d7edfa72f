#include "features/params/param_editing.h"

#include "features/param/override.h"
#include "features/param/paths.h"

namespace lw {

ParamText::ParamText(ParamFiles& files, const param::Schema& schema, ParamPath path,
                     std::string text)
    : files_(&files),
      schema_(&schema),
      path_(std::move(path)),
      file_(parseParamText(path_.joined(), path_.resource, std::move(text))),
      resolution_(files, schema, file_, path_.archive) {}

param::Findings ParamText::findings() const {
  // Each costs the host a look into its folders.
  constexpr size_t kMostLinks = 100;
  param::Findings findings = resolution_.allFindings();
  std::vector<param::Link> links = param::linksIn(file_);
  std::erase_if(links, [](const param::Link& link) {
    if (link.isParent) return true;
    const std::string resource = param::linkedResources(link.value.string()).front();
    return !resource.ends_with(".bgyml") || !param::packOfActor(resource).empty();
  });
  try {
    if (links.empty() || links.size() > kMostLinks || !files_->hasSharedPacks()) return findings;
    for (const param::Link& link : links) {
      if (files_->locate(link.value.string(), path_.archive)) continue;
      findings.push_back(
          {Severity::Hint, &file_, link.value, false, "no open pack or folder has this file"});
    }
  } catch (const InvalidFile& damaged) {
    findings.push_back({Severity::Hint, &file_, links.front().value, false,
                        std::string("paths were not checked: ") + damaged.what()});
  }
  return findings;
}

ParamText::Override ParamText::overrideValue(const param::Keys& keys) const {
  if (countErrors(file_.parsed.diagnostics) > 0)
    throw Error("the text has errors; mend them first");
  byml::TextEdit edit = param::overrideEdit(resolution_.root(), keys);
  const ParamText edited(*files_, *schema_, path_, byml::applied(file_.text, edit));
  const param::Effective& root = edited.resolution_.root();
  const param::Effective* value = param::findByKeys(root, keys);
  if (countErrors(edited.file_.parsed.diagnostics) > 0 || value == nullptr ||
      value->file != &edited.file_ || !sameEffect(root, resolution_.root())) {
    throw Error("adding it here would change other values too, so type it yourself");
  }
  return {std::move(edit), edited.file_.parsed.placeOf(value->written).value};
}

ParamText::Completions ParamText::complete(size_t offset) const {
  param::Draft draft = param::draftAt(file_.text, offset);
  for (std::string& text : draft.texts) {
    const ParamText marked(*files_, *schema_, path_, std::move(text));
    auto options = param::completeMark(marked.resolution_.root(), *schema_, draft.hasColon);
    if (!options.empty()) return {draft.word, std::move(options)};
  }
  return {draft.word, {}};
}

std::optional<ParamPath> ParamText::follow(std::string_view reference, bool isParent) const {
  if (!isParent) return files_->locate(reference, path_.archive);
  const std::string resource = param::parentResource(reference, path_.resource);
  return resource.empty() ? std::nullopt : files_->locateResource(resource, path_.archive);
}

}  // namespace lw
