#include <algorithm>
#include <set>

#include "base/unpack_limits.h"
#include "features/mod/recipes.h"
#include "features/mod/tree.h"
#include "project/transaction.h"

namespace lw {
namespace {

class Unpacker {
 public:
  Unpacker(Project& project, const std::string& output)
      : catalogue_(project.catalogue()), transaction_(project) {
    Vfs& vfs = project.vfs();
    if (output.empty() || output == "-")
      throw UsageError("the input is a folder, so give an output with -o");
    if (hasEnding(output, ".zip") || vfs.isFile(output))
      throw InvalidFile(output, Error("unpack into a folder, and not into a file or a zip"));
    transaction_.requireWritable(output);
    // It would overwrite edits, and what was left over would be taken for added members.
    if (vfs.isFolder(output) && !vfs.walk(output).empty())
      throw InvalidFile(output, Error("this folder is not empty; unpack into a new one"));
  }

  // Gives whether it became anything but a copy.
  bool add(const std::string& name, ByteView stored, const std::string& path) {
    spent_ = 0;
    if (written_.contains(path)) {
      warnings_.push_back({Severity::Warning, name,
                           "this is left out, since the tree has a text of that name, made from "
                           "the file beside it"});
      return false;
    }
    const Format* format = unpackedFormatOf(catalogue_, stored);
    unpack(name, stored, format, path, 0);
    return format != nullptr;
  }

  void addMembers(const std::string& name, ByteView bare, const std::string& path, size_t depth) {
    if (depth > archive::kMaxLayers) throw Error("archives nest too deep here");
    spend(name, bare.size());
    const archive::Sarc sarc(bare);
    // A folder with nothing in it would not be seen again.
    if (sarc.members().empty()) throw Error("this archive is empty");
    const MemberPlaces places(catalogue_, sarc);
    for (size_t i = 0; i < places.entries.size(); ++i) {
      const archive::Sarc::Member& member = sarc.members()[i];
      unpack(name + "//" + member.name, member.content, places.entries[i].format,
             inFolder(path, places.entries[i].path), depth + 1);
    }
  }

  Problems finish() {
    transaction_.commit();
    return std::move(warnings_);
  }

 private:
  // Members can share their bytes, so that a tiny file may have billions of paths through it.
  static constexpr size_t kCostOfMember = 4096;

  void unpack(const std::string& name, ByteView stored, const Format* format,
              const std::string& path, size_t depth) {
    std::string text;
    Problems problems;
    const bool isDone = format != nullptr && collect(problems, name, [&] {
                          File file = catalogue_.vfs().unwrap(name, Bytes(stored));
                          if (format == &catalogue_.archives()) {
                            addMembers(name, file.bare, path, depth);
                            return;
                          }
                          const ModelPtr model = catalogue_.read(file, *format);
                          append(warnings_, requireNoErrors(model->check({}, Scrutiny::Errors)));
                          text = model->printed();
                        });
    if (spent_ > archive::kMaxUnpackedSize || hasFailed_) throw InvalidFile(std::move(problems));
    if (!problems.empty()) {
      warnings_.push_back(std::move(problems.front()));
      warnings_.back().severity = Severity::Warning;
      warnings_.back().message += "; the file is copied as it is";
    }
    if (!isDone) write(name, path, stored);
    if (isDone && format != &catalogue_.archives())
      write(name, path + std::string(format->naming().textEnding), text);
  }

  void spend(const std::string& name, size_t size) {
    spent_ += size + kCostOfMember;
    if (spent_ > archive::kMaxUnpackedSize)
      throw InvalidFile(name, Error("this would unpack to more than 1 GiB"));
  }

  void write(const std::string& name, const std::string& path, ByteView bytes) {
    spend(name, bytes.size());
    hasFailed_ = true;
    transaction_.write(path, bytes);
    hasFailed_ = false;
    written_.insert(path);
  }

  const Catalogue& catalogue_;
  Transaction transaction_;
  std::set<std::string> written_;
  Problems warnings_;
  uint64_t spent_ = 0;
  bool hasFailed_ = false;  // in writing, which is not the fault of the file being unpacked
};

}  // namespace

Problems unpackFolder(Project& project, const std::string& folder, const std::string& output) {
  Unpacker unpacker(project, output);
  // Sorted, a file comes before the text that lies beside it.
  std::vector<std::string> paths = project.vfs().walk(folder);
  std::erase_if(paths, [](const std::string& path) { return path.starts_with("__MACOSX/"); });
  size_t done = 0;
  bool anyUnpacked = false;
  for (const std::string& path : paths) {
    const std::string from = inFolder(folder, path);
    project.report("Unpacking", done++, paths.size());
    project.vfs().lookAbove(from);
    anyUnpacked |= unpacker.add(from, project.vfs().read(from), inFolder(output, path));
  }
  if (!anyUnpacked) {
    throw InvalidFile(folder, Error("this folder has no BYML file, XLink database or archive to "
                                    "unpack; to build from a tree of YAML, give the original with "
                                    "--base"));
  }
  return unpacker.finish();
}

Problems unpackArchive(Project& project, File archive, const std::string& output) {
  Unpacker unpacker(project, output);
  inFile(archive.name, [&] { unpacker.addMembers(archive.name, archive.bare, output, 0); });
  return unpacker.finish();
}

}  // namespace lw
