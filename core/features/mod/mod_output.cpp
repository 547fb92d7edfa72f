#include "features/mod/mod_output.h"

#include <charconv>

#include "base/crc32.h"
#include "base/format.h"
#include "formats/sarc/sarc.h"
#include "formats/zip/zip.h"
#include "project/file_merge.h"

namespace lw {
namespace {

constexpr std::string_view kRecordHeading = "Linkwright build record 1";

}  // namespace

ModOutput::ModOutput(Project& project, std::string path, std::span<const std::string> inputs,
                     Content content)
    : project_(&project), path_(std::move(path)), content_(content), transaction_(project) {
  Host& host = project.vfs().host();
  if (path_.empty() || path_ == "-") throw UsageError("give a folder or a .zip with -o");
  for (const std::string_view ending : {".7z", ".rar", ".tkcl", ".bnp", ".tar", ".gz"}) {
    if (hasEnding(path_, ending))
      throw UsageError(lw::format("a {} cannot be written; give a folder or a .zip", ending));
  }
  transaction_.requireWritable(path_);
  const std::string full = host.resolve(path_);
  for (const std::string& input : inputs) {
    const Mount mount(project.vfs(), {input}, Mount::Role::Mod);
    const bool holdsGame = project.game() != nullptr && project.game()->name() == input;
    if (full == host.resolve(input) ||
        (!isZip() && !holdsGame && mount.gamePathOf(path_) && placeOf(full + "/"))) {
      throw InvalidFile(path_, Error(lw::format("this is {}, which is being read; choose another "
                                                "output",
                                                lw::quoted(input))));
    }
  }
  const Host::Kind kind = host.kindOf(path_);
  if (kind != Host::Kind::Absent && (kind == Host::Kind::Folder) == isZip()) {
    throw InvalidFile(path_, Error(isZip() ? "this is a folder, which is not replaced with a zip"
                                           : "this is a file; give a folder or a .zip"));
  }
  if (kind == Host::Kind::File && host.sizeOf(path_) > 0 &&
      !archive::looksLikeZip(host.read(path_, 0, kSampleSize))) {
    throw InvalidFile(path_, Error("this is not a zip, so it is not replaced with one"));
  }
  recordPath_ = buildRecordOf(full);
  if (kind == Host::Kind::Folder) earlier_ = readRecord();
}

bool ModOutput::isZip() const { return hasEnding(path_, ".zip"); }

Problems ModOutput::write(const std::function<void()>& fill) {
  Problems warnings;
  if (isZip()) {
    transaction_.write(path_, [&](const ByteSink& take) {
      archive::ZipWriter zip(take);
      addToZip_ = [&](const std::string& path, ByteView bytes) {
        inFile(path, [&] { zip.add(path, bytes); });
      };
      fill();
      zip.finish();
    });
  } else {
    fill();
    removeStale(warnings);
  }
  for (const auto& [path, backup] : transaction_.commit()) {
    warnings.push_back(
        {Severity::Warning, path,
         lw::format("this may have been edited, so the old one is kept as {}", printable(backup))});
  }
  if (!isZip()) writeRecord();
  return warnings;
}

void ModOutput::add(const std::string& path, ByteView bytes, std::optional<ByteView> original) {
  added_.push_back(path);
  if (isZip()) {
    addToZip_(path, bytes);
    return;
  }
  transaction_.requireWritable(inFolder(path_, path));
  requireNoLostMembers(path, bytes, original);
  transaction_.write(inFolder(path_, path), bytes,
                     content_ == Content::Source && readForeign(path));
  now_[path] = crc32(bytes);
}

void ModOutput::omit(const std::string& path, const std::string& original) {
  const std::optional<Bytes> old = isZip() ? std::nullopt : readForeign(path);
  if (!old || sameMeaning(project_->catalogue(), project_->vfs().read(original), *old)) return;
  throw InvalidFile(inFolder(path_, path),
                    Error("this differs from the game's file, though what is being built does not "
                          "change it; delete it, or move it out of the output"));
}

// What is in the output, unless it is just as an earlier build left it.
std::optional<Bytes> ModOutput::readForeign(const std::string& path) const {
  if (!project_->vfs().isFile(inFolder(path_, path))) return std::nullopt;
  Bytes old = project_->vfs().read(inFolder(path_, path));
  const auto recorded = earlier_.find(path);
  if (recorded != earlier_.end() && recorded->second == crc32(old)) return std::nullopt;
  return old;
}

void ModOutput::requireNoLostMembers(const std::string& path, ByteView bytes,
                                     std::optional<ByteView> original) const {
  const Catalogue& catalogue = project_->catalogue();
  if (catalogue.ofName(path) != &catalogue.archives()) return;
  const std::optional<Bytes> old = readForeign(path);
  if (!old || *old == bytes || !original) return;
  std::vector<std::string> lost;
  Problems damage;
  collect(damage, path, [&] {
    const auto bare = [&](ByteView stored) {
      return catalogue.vfs().unwrap(path, Bytes(stored)).bare;
    };
    const std::array<Bytes, 3> files = {bare(*old), bare(*original), bare(bytes)};
    const archive::Sarc there(files[0]);
    const archive::Sarc inGame(files[1]);
    const archive::Sarc coming(files[2]);
    for (const archive::Sarc::Member& member : there.members()) {
      const archive::Sarc::Member* was = inGame.find(member.name);
      const archive::Sarc::Member* will = coming.find(member.name);
      const bool isUntouched =
          was == nullptr ? will == nullptr : will != nullptr && will->content == was->content;
      if (isUntouched && (was == nullptr || !sameMeaning(catalogue, was->content, member.content)))
        lost.push_back(lw::quoted(member.name));
    }
  });
  if (lost.empty()) return;
  throw InvalidFile(inFolder(path_, path),
                    Error(lw::format("this has edits that the build would undo, to {}; bring them "
                                     "into what is being built, or delete this file",
                                     joined(lost, 3))));
}

void ModOutput::removeStale(Problems& warnings) {
  for (const auto& [path, crc] : earlier_) {
    const std::string file = inFolder(path_, path);
    if (now_.contains(path) || !project_->vfs().isFile(file)) continue;
    if (readForeign(path)) {
      warnings.push_back({Severity::Warning, file,
                          "this is no longer built, but it has been changed since, so it is kept"});
    } else {
      transaction_.remove(file);
    }
  }
}

ModOutput::Record ModOutput::readRecord() const {
  constexpr size_t kDigits = 8;
  constexpr int kHex = 16;
  Record record;
  const Bytes text = project_->vfs().isFile(recordPath_) ? project_->vfs().read(recordPath_) : "";
  std::string_view rest = text;
  if (takeLine(rest) != kRecordHeading) return record;
  while (!rest.empty()) {
    const std::string_view line = takeLine(rest);
    if (line.size() <= kDigits + 1) continue;
    const std::string path(line.substr(kDigits + 1));
    // Someone else's record must not lead out of the folder.
    if (!pathBelow(project_->vfs().host().resolve(path_),
                   project_->vfs().host().resolve(inFolder(path_, path)))) {
      continue;
    }
    std::from_chars(line.data(), line.data() + kDigits, record[path], kHex);
  }
  return record;
}

// Without it the next build only leaves more behind, so a folder that takes none is no failure.
void ModOutput::writeRecord() const {
  if (now_.empty() && earlier_.empty()) return;
  std::string text = lw::format("{}\n", kRecordHeading);
  for (const auto& [path, crc] : now_) text += lw::format("{:08x} {}\n", crc, path);
  Problems unwritable;
  collect(unwritable, recordPath_, [&] {
    Transaction note(*project_);
    note.write(recordPath_, text);
    note.commit();
  });
}

}  // namespace lw
