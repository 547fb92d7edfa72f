#include "api/requests.h"
#include "base/format.h"
#include "library/include/linkwright/linkwright.h"

namespace linkwright {
namespace {

namespace api = lw::api;

template <typename Action>
auto translating(Action action) {
  try {
    return action();
  } catch (const lw::InvalidFile& invalid) {
    std::string message;
    for (const lw::Problem& problem : invalid.problems) message += render(problem);
    throw Error(message);
  } catch (const std::runtime_error& error) {
    throw Error(error.what());
  }
}

lw::Source sourceOf(File file, std::string member = {}) {
  return {std::move(file.name), std::move(file.bytes), std::move(member)};
}

}  // namespace

struct Database::State {
  lw::Host noFiles;
  api::Session session = api::Session(noFiles);
  lw::DocumentId document = 0;

  // Other versions of the database, which are open while `use` runs.
  template <typename Use>
  auto withVersions(std::vector<File> files, Use use) {
    struct Closer {
      api::Session& session;
      std::vector<lw::DocumentId> documents;
      ~Closer() {
        for (const lw::DocumentId one : documents) api::close(session, {one});
      }
    } opened = {session};
    for (File& file : files) {
      opened.documents.push_back(
          api::open(session,
                    {.file = sourceOf(std::move(file)), .base = document, .like = document})
              .documents.front());
    }
    return use(opened.documents);
  }
};

Database::Database(File file, const OpenOptions& options) : state_(std::make_unique<State>()) {
  translating([&] {
    api::Session& session = state_->session;
    for (const File& one : options.dictionaries) api::addDictionary(session, {sourceOf(one)});
    for (const File& one : options.names) api::addNames(session, {sourceOf(one)});
    api::Open request = {.file = sourceOf(std::move(file), options.member),
                         .game = options.game,
                         .platform = options.platform};
    if (!options.base.bytes.empty()) {
      request.base =
          api::open(session, {sourceOf(options.base, std::exchange(request.file.member, {}))})
              .documents.front();
      if (session.project.document(*request.base).isText())
        throw Error(options.base.name + ": the base must be a binary");
    }
    state_->document = api::open(session, std::move(request)).documents.front();
    const lw::Document& document = session.project.document(state_->document);
    if (!document.target().base && document.target().edition.game == nullptr)
      throw api::NeedsTarget("");
  });
}

Database::Database(Database&& other) noexcept = default;
Database& Database::operator=(Database&& other) noexcept = default;
Database::~Database() = default;

std::vector<Value> Database::get(const std::string& path) {
  return translating([&] {
    std::vector<Value> values;
    for (lw::Found& found : api::get(state_->session, {state_->document, path}).found)
      values.push_back({std::move(found.path), std::move(found.text)});
    return values;
  });
}

std::size_t Database::set(const std::string& path, const std::string& value) {
  return translating([&] {
    const auto counts =
        api::edit(state_->session, {{{state_->document, path, value}}}).counts.front();
    return counts.empty() ? 1 : counts.front().count;
  });
}

void Database::apply(File patch) {
  translating(
      [&] { api::apply(state_->session, {state_->document, sourceOf(std::move(patch)), true}); });
}

std::string Database::diff(File changed) {
  return translating([&] {
    return state_->withVersions(
        {std::move(changed)}, [&](const std::vector<lw::DocumentId>& other) {
          return api::patch(state_->session, {other.front(), state_->document}).text;
        });
  });
}

void Database::merge(std::vector<File> mods, Prefer prefer) {
  translating([&] {
    const lw::Combination outcome = state_->withVersions(std::move(mods), [&](const auto& opened) {
      return api::combine(state_->session,
                          {state_->document, opened, {}, static_cast<lw::Prefer>(prefer), true})
          .outcome;
    });
    lw::requireNoErrors(outcome.problems);
    std::string message;
    for (const lw::Conflict& one : outcome.conflicts)
      message += lw::format("conflict at {}: {}\n", one.path, one.reason);
    if (!outcome.isSettled) throw Error(message);
  });
}

std::string Database::text() {
  return translating(
      [&] { return api::save(state_->session, {state_->document, lw::SaveKind::Text}).bytes; });
}

std::string Database::binary() {
  return translating([&] { return api::save(state_->session, {state_->document}).bytes; });
}

}  // namespace linkwright
