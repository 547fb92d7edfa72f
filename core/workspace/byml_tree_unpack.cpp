#include <utility>

#include "base/unpack_limits.h"
#include "formats/xlink/text/printer.h"
#include "workspace/byml_tree_members.h"
#include "workspace/loaded_database.h"

namespace lw {
namespace {

class Unpacker {
 public:
  explicit Unpacker(Workspace& workspace) : workspace_(&workspace) {}

  void unpack(const InputFile& file, Content content, const std::string& path, size_t depth) {
    try {
      if (content == Content::Byml) addByml(file, path);
      if (content == Content::Database) addDatabase(file, path);
      if (content == Content::Archive ? addArchive(file, path, depth) : content != Content::Other)
        return;
    } catch (const archive::MissingDictionary&) {
      throw;
    } catch (const InvalidFile& invalid) {
      if (spent_ > archive::kMaxUnpackedSize) throw;
      warn(invalid.problems.front());
    } catch (const Error& error) {
      warn({Severity::Error, file.name, error.what(), error.offset()});
    }
    add(file, path, file.bytes);
  }

  Unpacked result;

 private:
  // Members can share their bytes, so that a tiny file may have billions of paths through it.
  static constexpr size_t kCostOfMember = 4096;

  void warn(Problem problem) {
    problem.severity = Severity::Warning;
    problem.message += "; the file is copied as it is";
    result.warnings.push_back(std::move(problem));
  }

  void spend(const InputFile& file, size_t size) {
    spent_ += size + kCostOfMember;
    if (spent_ <= archive::kMaxUnpackedSize) return;
    throw InvalidFile(file.name, Error("this would unpack to more than 1 GiB"));
  }

  void add(const InputFile& file, std::string path, Bytes bytes) {
    spend(file, bytes.size());
    result.files.push_back({std::move(path), std::move(bytes)});
  }

  void addByml(const InputFile& file, const std::string& path) {
    const BymlFile opened = openByml(file, workspace_->dictionaries());
    add(file, path + std::string(kYamlEnding), toYaml(opened));
    append(result.warnings, problemsInBinary(file.name, opened.baseline.flaws));
  }

  void addDatabase(const InputFile& file, const std::string& path) {
    LoadedDatabase loaded(*workspace_, workspace_->open(file), {}, LoadedDatabase::Warnings::None);
    loaded.requireValid();
    loaded.showNames();
    std::string text;
    xlink::printDatabase(loaded.database(), workspace_->store(), {},
                         [&](std::string_view piece) { text += piece; });
    add(file, path + std::string(kXLinkTextEnding), std::move(text));
  }

  // A folder with nothing in it would not be seen again.
  bool addArchive(const InputFile& file, const std::string& path, size_t depth) {
    if (depth > archive::kMaxLayers) throw Error("archives nest too deep here");
    const Bytes bare = archive::peel(file.bytes, {}, workspace_->dictionaries()).content;
    spend(file, bare.size());
    const archive::Sarc sarc(bare);
    const TreeMembers members(sarc, workspace_->dictionaries());
    for (size_t i = 0; i < members.entries.size(); ++i) {
      const archive::Sarc::Member& member = sarc.members()[i];
      unpack({file.name + "//" + member.name, Bytes(member.content)}, members.entries[i].content,
             path + '/' + members.entries[i].path, depth + 1);
    }
    return !members.entries.empty();
  }

  Workspace* workspace_;
  uint64_t spent_ = 0;
};

}  // namespace

Content treeContentOf(ByteView file, const archive::Dictionaries& dictionaries) {
  const Content content = contentOf(file, {}, dictionaries);
  // The dictionaries stay a file, where every command looks for them.
  if (content == Content::Archive && !archive::isDictionaryFile(file)) return content;
  return content == Content::Byml || content == Content::Database ? content : Content::Other;
}

std::string_view treeEndingOf(Content content) {
  if (content == Content::Byml) return kYamlEnding;
  return content == Content::Database ? kXLinkTextEnding : "";
}

TreeMembers::TreeMembers(const archive::Sarc& sarc, const archive::Dictionaries& dictionaries) {
  for (const archive::Sarc::Member& member : sarc.members()) {
    const Content content = treeContentOf(member.content, dictionaries);
    std::string path = names.add(member.name, treeEndingOf(content));
    path.resize(path.size() - treeEndingOf(content).size());
    entries.push_back({std::move(path), content});
  }
}

Unpacked unpackToTree(Workspace& workspace, InputFile file) {
  if (!file.member.empty()) {
    try {
      file.bytes = archive::peel(std::move(file.bytes), archive::splitMember(file.member),
                                 workspace.dictionaries())
                       .content;
    } catch (const archive::MissingDictionary&) {
      throw;
    } catch (const Error& error) {
      throw InvalidFile(file.name, error);
    }
    file.name += "//" + std::exchange(file.member, {});
  }
  Unpacker unpacker(workspace);
  unpacker.unpack(file, treeContentOf(file.bytes, workspace.dictionaries()), "", 0);
  return std::move(unpacker.result);
}

}  // namespace lw
