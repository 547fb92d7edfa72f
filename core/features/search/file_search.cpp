#include "features/search/file_search.h"

#include <algorithm>
#include <utility>

#include "base/format.h"
#include "base/unpack_limits.h"
#include "features/search/raw_places.h"
#include "formats/sarc/sarc.h"
#include "formats/xlink/file/database_model.h"

namespace lw::search {
namespace {

constexpr auto kMediaEndings = std::to_array<std::string_view>(
    {".bwav",  ".bfstm", ".bfstp", ".webm",   ".mp4",       ".txtg",     ".bntx",     ".jpg",
     ".png",   ".mc",    ".bfres", ".sbfres", ".sbitemico", ".sbstftex", ".sbmaptex", ".bfsha",
     ".bnsh",  ".bphsh", ".bphnm", ".ta",     ".sstera",    ".quad",     ".chunk",    ".bfttf",
     ".bfotf", ".zsdic", ".zip",   ".7z",     ".rar"});

// Those of the game. A file that asks for another is damaged.
constexpr uint32_t kLastDictionary = 3;

}  // namespace

bool isMedia(std::string_view name) {
  if (hasEnding(name, ".zs")) name.remove_suffix(3);
  const std::string_view extension = extensionOf(name);
  return std::ranges::any_of(kMediaEndings, [&](std::string_view ending) {
    return ending.size() == extension.size() && equalIgnoringCase(extension, ending);
  });
}

FileSearch::FileSearch(SharedCatalogue& shared, const Query& query)
    : shared_(&shared),
      query_(&query),
      catalogue_(shared.catalogue->vfs()),
      parameters_(catalogue_.ofName(".bgyml")),
      messages_(catalogue_.ofName(".msbt")),
      sieve_(query.text()) {}

Findings FileSearch::run(const std::string& path, std::string_view shortName) {
  spent_ = 0;
  if (query_->isInName(shortName)) add(path, {Hit()});
  if (!isMedia(path)) {
    Vfs& vfs = catalogue_.vfs();
    guarded(path, [&] { searchBare(path, vfs.unwrap(path, vfs.read(path)).bare, 0, true); });
  }
  return std::exchange(found_, {});
}

Findings FileSearch::run(File file) {
  spent_ = 0;
  inFile(file.name, [&] { searchBare(file.name, file.bare, 0, true); }, hintFor(file.layers));
  return std::exchange(found_, {});
}

void FileSearch::guarded(const std::string& name, const std::function<void()>& work) {
  Problems damage;
  try {
    if (collect(damage, name, work)) return;
  } catch (const archive::MissingDictionary& missing) {
    if (missing.id() <= kLastDictionary) {
      found_.missing = missing;
      return;
    }
    damage = {{Severity::Error, name,
               format("it asks for zstd dictionary {}, which is not at hand", missing.id())}};
  }
  for (Problem& problem : damage) {
    problem.severity = Severity::Warning;
    problem.message = "not searched: " + problem.message;
    found_.warnings.push_back(std::move(problem));
  }
}

void FileSearch::searchBare(const std::string& name, ByteView bare, size_t depth, bool mayHold) {
  const Format* known = catalogue_.ofBinary(bare);
  if (known == &catalogue_.archives()) {
    searchArchive(name, bare, depth);
  } else if (known != nullptr && !known->naming().textEnding.empty()) {
    searchBinary(name, bare, *known, mayHold);
  } else if (const Format* named = catalogue_.ofName(name); known == nullptr && named != nullptr) {
    // The game has empty members.
    if (bare.empty() && depth > 0) return;
    throw Error(
        format("this is not {}: it is {}", named->naming().noun, catalogue_.describe(bare)));
  } else if (known == nullptr && looksLikeText(bare) &&
             (hasTextName(name) || bare.find('\0') == ByteView::npos)) {
    searchText(name, bare);
  } else if (mayHold) {
    add(name, hitsInBytes(*query_, bare));
  }
}

void FileSearch::searchArchive(const std::string& name, ByteView bare, size_t depth) {
  // Members can share their bytes, so that a tiny file may have billions of paths through it.
  constexpr size_t kCostOfMember = 4096;
  const auto spend = [&](size_t bytes) {
    spent_ += bytes;
    if (depth >= archive::kMaxLayers || spent_ > 2 * archive::kMaxUnpackedSize)
      throw Error("this archive holds too much, or nests too deep");
  };
  spend(0);
  const archive::Sarc sarc(bare);
  const bool mayHold = query_->mayBeInBinary(name, bare);
  std::string path = name + "//";
  for (const archive::Sarc::Member& member : sarc.members()) {
    spend(kCostOfMember + member.content.size());
    // Nearly every member of a game ends here.
    if (!mayHold && member.hasName && parameters_->recognises(member.content)) continue;
    path.replace(name.size() + 2, std::string::npos, member.name);
    if ((mayHold || !member.hasName) && query_->isInName(member.name)) add(path, {Hit()});
    if (isMedia(member.name)) continue;
    guarded(path, [&] {
      if (!archive::isLayer(member.content)) {
        searchBare(path, member.content, depth + 1, mayHold);
        return;
      }
      const Bytes inner = catalogue_.vfs().unwrap(path, Bytes(member.content)).bare;
      spent_ += inner.size();
      searchBare(path, inner, depth + 1, true);
    });
  }
}

void FileSearch::searchBinary(const std::string& name, ByteView bare, const Format& format,
                              bool mayHold) {
  if (format.naming().isSingular) {
    const std::scoped_lock lock(shared_->mutex);
    add(name, query_->hitsIn(*shared_->catalogue->ofBinary(bare)->read(name, Bytes(bare)), name));
    return;
  }
  const bool isWorthReading = &format == messages_
                                  ? !query_->wantsReferences() && sieve_.mayBeIn(bare)
                                  : mayHold && query_->mayBeInBinary(name, bare);
  if (isWorthReading) add(name, query_->hitsIn(*format.read(name, Bytes(bare)), name));
}

void FileSearch::searchText(const std::string& name, ByteView bare) {
  const TextFile text = decodeFile(name, Bytes(bare));
  const Format* named = hasTextName(name) ? catalogue_.ofName(withoutTextEnding(name)) : nullptr;
  const Identity shown = hasTextName(name) ? catalogue_.ofText(name, bare) : Identity();
  // A note may well start as YAML does.
  const bool hasValues = shown.form != Identity::Form::Patch && !patchedName(name) &&
                         ((named != nullptr && !named->naming().textEnding.empty()) ||
                          (shown.format != nullptr && (shown.format->naming().textEnding ==
                                                       ".txt") == hasEnding(name, ".txt")));
  if (hasValues && searchValues(text, *catalogue_.identify({name, {}, {}, Bytes(bare)}).format))
    return;
  add(name, hitsInLines(*query_, text.text));
}

// Gives false if the text cannot be read by itself.
bool FileSearch::searchValues(const TextFile& text, const Format& format) {
  if (format.naming().textEnding == ".yml" && !query_->mayBeInYaml(text.name, text.text))
    return true;
  std::unique_lock lock(shared_->mutex, std::defer_lock);
  const Format* reader = &format;
  if (format.naming().isSingular) {
    lock.lock();
    reader = &shared_->catalogue->get<xlink::DatabaseFormat>();
  }
  const Target target = {.name = std::string(withoutTextEnding(text.name))};
  const ModelPtr model = reader->parse(text, target);
  Problems problems = model->check(target, Scrutiny::Errors);
  const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
  if (error == problems.end()) {
    add(text.name, query_->hitsIn(*model, text.name));
    return true;
  }
  if (!error->message.starts_with(xlink::kFragmentNeedsBase)) {
    error->severity = Severity::Warning;
    error->message = "searched only line by line: " + error->message;
    found_.warnings.push_back(std::move(*error));
  }
  return false;
}

void FileSearch::add(const std::string& name, Hits hits) {
  for (Hit& hit : hits) {
    hit.file = name;
    found_.hits.push_back(std::move(hit));
  }
}

}  // namespace lw::search
