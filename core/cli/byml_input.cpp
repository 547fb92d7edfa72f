#include "cli/byml_commands.h"
#include "cli/files.h"
#include "formats/byml/binary/reader.h"
#include "formats/xlink/binary/layout.h"
#include "workspace/file_content.h"

namespace lw::cli {
namespace {

Content contentAt(Session& session, const std::string& path) {
  const InputFile file = peekInput(path, kContentSample);
  return session.withDictionaries(
      path, [&] { return contentOf(file, session.workspace().dictionaries()); });
}

bool namesFolder(const std::string& path) {
  return path.ends_with('/') || path.ends_with('\\') || isFolder(path);
}

// An archive that holds a database stands for it, unless the output is a folder.
Job jobForArchive(Session& session) {
  const Options& options = session.options();
  if (namesFolder(options.output)) return Job::Archive;
  const InputFile file = peekInput(options.input, kContentSample);
  return session.withDictionaries(options.input, [&] {
    const archive::Dictionaries& dictionaries = session.workspace().dictionaries();
    try {
      const Bytes bare =
          archive::peel(file.bytes, archive::splitMember(file.member), dictionaries).content;
      const bool forByml = archive::findMembers(bare, xlink::kMagic, dictionaries).empty() &&
                           !archive::findMembers(bare, byml::looksLikeByml, dictionaries).empty();
      return forByml ? Job::Archive : Job::XLink;
    } catch (const archive::MissingDictionary&) {
      throw;
    } catch (const Error&) {
      return Job::XLink;  // which reports it
    }
  });
}

Job jobForText(Session& session, Content content) {
  const Options& options = session.options();
  const bool namedYaml = hasEnding(options.input, ".yml") || hasEnding(options.input, ".yaml");
  if (content == Content::DatabaseText && !namedYaml) return Job::XLink;
  if (content == Content::Yaml && hasBymlName(options.output)) return Job::Yaml;
  // The wrong dictionary can give its own words in the place of a binary.
  if (content == Content::Text && hasEnding(options.input, ".zs") && hasBymlName(options.input)) {
    return Job::Byml;
  }
  if (!options.base.empty()) {
    const Content base = contentAt(session, options.base);
    if (base == Content::Byml) return Job::Yaml;
    if (base == Content::Database) return Job::XLink;
  }
  if (hasDatabaseName(options.output) || !options.users.empty()) return Job::XLink;
  if (hasBymlName(std::string_view(options.input).substr(0, options.input.rfind('.')))) {
    return Job::Yaml;
  }
  if (content == Content::DatabaseText) return Job::XLink;
  const bool isYaml = content == Content::Yaml || namedYaml || hasBymlName(options.output);
  return isYaml ? Job::Yaml : Job::XLink;
}

}  // namespace

Job chooseJob(Session& session) {
  const Options& options = session.options();
  if (isFolder(options.input)) return Job::Folder;
  switch (const Content content = contentAt(session, options.input)) {
    case Content::Byml: return Job::Byml;
    case Content::Archive: return jobForArchive(session);
    case Content::DatabaseText:
    case Content::Yaml:
    case Content::Text: return jobForText(session, content);
    case Content::Other: return hasBymlName(options.input) ? Job::Byml : Job::XLink;
    default: return Job::XLink;
  }
}

BymlFile openByml(Session& session, const std::string& path) {
  const InputFile file = readInput(path);
  return session.withDictionaries(
      path, [&] { return lw::openByml(file, session.workspace().dictionaries()); });
}

std::optional<BymlFile> openBymlBase(Session& session) {
  const std::string& path = session.options().base;
  return path.empty() ? std::nullopt : std::optional(openByml(session, path));
}

TextFile readYaml(Session& session, const std::string& path) {
  InputFile file = readInput(path);
  if (archive::isLayer(file.bytes)) {
    file.bytes = session.withDictionaries(path, [&] {
      return archive::peel(file.bytes, archive::splitMember(file.member),
                           session.workspace().dictionaries())
          .content;
    });
  }
  return Workspace::readText({path, std::move(file.bytes)}, "YAML");
}

}  // namespace lw::cli
