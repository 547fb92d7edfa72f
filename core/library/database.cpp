#include <deque>

#include "base/format.h"
#include "library/include/linkwright/linkwright.h"
#include "workspace/by_path.h"
#include "workspace/loaded_database.h"
#include "workspace/proposals.h"

namespace linkwright {
namespace {

template <typename Action>
auto translating(Action action) {
  try {
    return action();
  } catch (const lw::InvalidFile& invalid) {
    std::string message;
    for (const lw::Problem& problem : invalid.problems) message += render(problem);
    throw Error(message);
  } catch (const lw::Error& error) {
    throw Error(error.what());
  }
}

template <typename Choice>
const Choice* require(const Choice* found, const std::string& name) {
  if (found != nullptr || name.empty()) return found;
  throw Error("unknown game or platform " + lw::quoted(name));
}

}  // namespace

struct Database::State {
  lw::Workspace workspace;
  lw::Target target;
  std::string member;
  std::optional<lw::Document> document;

  // A document would open with errors in it, which nothing here could mend.
  lw::Document open(File file) {
    lw::OpenedFile opened = workspace.open({std::move(file.name), std::move(file.bytes), member});
    if (opened.text) {
      lw::LoadedDatabase(workspace, opened, target, lw::LoadedDatabase::Warnings::None)
          .requireValid();
    }
    return {workspace, std::move(opened), target};
  }
};

Database::Database(File file, const OpenOptions& options) : state_(std::make_unique<State>()) {
  translating([&] {
    lw::Workspace& workspace = state_->workspace;
    for (const File& one : options.dictionaries) workspace.addDictionary({one.name, one.bytes});
    for (const File& one : options.names) workspace.addNames({one.name, one.bytes});
    state_->target.game = require(lw::findGame(options.game), options.game);
    state_->target.platform = require(lw::findPlatform(options.platform), options.platform);
    if (!options.base.bytes.empty()) {
      state_->target.base =
          workspace.open({options.base.name, options.base.bytes, options.member}).binary;
      if (!state_->target.base) throw Error(options.base.name + ": the base must be a binary");
    } else {
      state_->member = options.member;
    }
    state_->document.emplace(state_->open(std::move(file)));
    state_->target = state_->document->target();
    state_->member.clear();
  });
}

Database::Database(Database&& other) noexcept = default;
Database& Database::operator=(Database&& other) noexcept = default;
Database::~Database() = default;

std::vector<Value> Database::get(const std::string& path) {
  return translating([&] {
    std::vector<Value> values;
    for (auto& [where, text] : getByPath(*state_->document, path)) {
      values.push_back({std::move(where), std::move(text)});
    }
    return values;
  });
}

std::size_t Database::set(const std::string& path, const std::string& value) {
  return translating([&] { return setByPath(*state_->document, path, value); });
}

void Database::apply(File patch) {
  translating([&] {
    const lw::TextFile text =
        lw::Workspace::readText({std::move(patch.name), std::move(patch.bytes)}, "a patch");
    commit(*state_->document, proposePatch(*state_->document, text).edits);
  });
}

std::string Database::diff(File changed) {
  return translating([&] {
    lw::Document other = state_->open(std::move(changed));
    return writePatch(other, &*state_->document);
  });
}

void Database::merge(std::vector<File> mods, Prefer prefer) {
  translating([&] {
    std::deque<lw::Document> opened;
    std::vector<lw::Document*> documents;
    documents.reserve(mods.size());
    for (File& mod : mods) documents.push_back(&opened.emplace_back(state_->open(std::move(mod))));
    const std::optional<bool> preferLast =
        prefer == Prefer::Neither ? std::nullopt : std::optional(prefer == Prefer::Last);
    lw::Combination merged = combineMods(*state_->document, documents, {}, preferLast);
    if (merged.edits) {
      commit(*state_->document, std::move(*merged.edits));
      return;
    }
    if (!merged.problems.empty()) throw lw::InvalidFile(std::move(merged.problems));
    std::string message;
    for (const lw::Conflict& one : merged.conflicts) {
      message += lw::format("conflict at {}: {}\n", one.path, one.reason);
    }
    throw Error(message);
  });
}

std::string Database::text() {
  return translating([&] { return state_->document->save(lw::SaveKind::Text); });
}

std::string Database::binary() {
  lw::Document& document = *state_->document;
  return translating([&] { return document.save(document.saveChoices().front().first); });
}

}  // namespace linkwright
