// An object's class and its parent.

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "features/param/paths.h"
#include "features/param/resolver.h"

namespace lw::param {
namespace {

// Each looks through all the classes, so only the first few warnings get one.
std::string suggestClass(std::string_view name, const Schema& schema, const Findings& earlier) {
  if (earlier.size() >= kMostSuggestions) return {};
  std::vector<std::string_view> names;
  for (const auto& [known, type] : schema.classes()) {
    // Names share long beginnings, so that far ones would seem near.
    if (known.size() + 2 >= name.size() && known.size() <= name.size() + 2) names.push_back(known);
  }
  return didYouMean(name, names);
}

}  // namespace

void Resolver::warn(const File* file, byml::Value at, std::string message) {
  findings_.push_back({Severity::Warning, file, at, false, std::move(message)});
}

std::string_view Resolver::classOfRoot(const File& file) {
  const byml::Value stated = file.root().find(kTypeKey);
  std::string_view name = classOfFile(file.resource);
  if (name.empty()) name = stated.string();
  if (name.empty()) name = classOfFile(file.root().find(kParentKey).string());
  if (stated && stated.string() != name) {
    warn(&file, stated,
         format("the file's name makes it a {}, so this $type is not used", lw::quoted(name)));
  }
  if (schema_->classes().empty() || schema_->find(name) != nullptr) return name;
  warn(&file, file.root(),
       name.empty() ? "the file's name gives no class, as Name.Class.bgyml does, so the schema is "
                      "not used"
                    : format("the schema has no class {}{}", lw::quoted(name),
                             suggestClass(name, *schema_, findings_)));
  return name;
}

void Resolver::chooseClass(Effective& node) {
  node.type = schema_->find(node.className);
  const byml::Value stated = node.written.find(kTypeKey);
  if (!stated || node.holder == nullptr) return;
  const Class* type = schema_->find(stated.string());
  if (stated.type() != byml::Type::String) {
    warn(node.file, stated, "$type must be the name of a class");
  } else if (node.type == nullptr || (type != nullptr && schema_->derives(*type, node.className))) {
    node.className = stated.string();
    node.type = type;
  } else if (type != nullptr) {
    warn(node.file, stated,
         format("this class does not derive from {}, which is used instead", node.className));
  } else {
    warn(node.file, stated,
         format("the schema has no such class, so {} is used instead{}", node.className,
                suggestClass(stated.string(), *schema_, findings_)));
  }
}

Resolver::Child Resolver::refuseParent(const Effective& node, byml::Value path,
                                       const std::string& reason) {
  warn(node.file, path, reason + "; the values are incomplete");
  return {.doubts = {.incomplete = true}};
}

Resolver::Child Resolver::followParent(const Effective& node, byml::Value path) {
  const std::string resource = parentResource(path.string(), node.file->resource);
  if (resource.empty()) {
    return refuseParent(node, path,
                        "$parent must be a path within the game's files, such as "
                        "Work/Folder/Name.Class.gyml");
  }
  const auto [file, remark] = findFile_(resource);
  if (file == nullptr) {
    return refuseParent(node, path, format("the parent {} {}", printable(resource), remark));
  }
  const auto loop = std::ranges::find(inProgress_, file->name, &File::name);
  if (loop != inProgress_.end()) {
    std::string cycle;
    for (const File* link : std::span(loop, inProgress_.end())) {
      cycle += format("{} → ", lastSegment(link->resource));
    }
    cycle += lastSegment(file->resource);
    return refuseParent(node, path, "these files are their own ancestors: " + printable(cycle));
  }
  if (inProgress_.size() > kMaxAncestors) {
    return refuseParent(node, path, format("the chain has more than {} ancestors", kMaxAncestors));
  }
  if (!remark.empty()) {
    warn(node.file, path, format("the parent {} {}", printable(resource), remark));
  }

  const Effective& parent = resolve(*file);
  if (node.holder == nullptr) rootParents_[node.file] = file;
  if (node.type != nullptr && parent.type != nullptr &&
      !schema_->derives(*node.type, parent.className) &&
      !schema_->derives(*parent.type, node.className)) {
    warn(
        node.file, path,
        format("the parent is a {}, which is no relation of {}", parent.className, node.className));
  }
  return {.node = &parent};
}

std::vector<const File*> Resolver::ancestorsOf(const File& file) const {
  std::vector<const File*> ancestors;
  for (auto link = rootParents_.find(&file); link != rootParents_.end();
       link = rootParents_.find(link->second)) {
    ancestors.push_back(link->second);
  }
  return ancestors;
}

}  // namespace lw::param
