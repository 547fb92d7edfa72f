// xlink info and xlink check, for BYML files, their YAML, archives and folders

#include <algorithm>

#include "base/format.h"
#include "base/version.h"
#include "cli/byml_commands.h"
#include "cli/facts.h"
#include "cli/files.h"
#include "cli/params.h"
#include "formats/byml/binary/reader.h"
#include "formats/sarc/sarc.h"
#include "workspace/file_content.h"
#include "workspace/report.h"

namespace lw::cli {
namespace {

void addByteOrder(Facts& facts, ByteOrder order) {
  const std::string_view name = order == ByteOrder::Big ? "big" : "little";
  facts.add("byte order", lw::format("{}-endian", name), {{"byteOrder", name}});
}

void addLayers(Facts& facts, std::span<const archive::Layer> layers, size_t size) {
  std::vector<std::string> names(layers.size());
  std::ranges::transform(layers, names.begin(), archive::describe);
  facts.add("layers", names.empty() ? "none" : join(names), {{"layers", names}});
  facts.add("size", lw::format("{} bytes unwrapped", size), {{"size", size}});
}

size_t countValues(byml::Value value) {
  size_t count = 1;
  for (const byml::Value child : value) count += countValues(child);
  return count;
}

void addValues(Facts& facts, byml::Value root) {
  const size_t values = countValues(root);
  facts.add("values", lw::format("{}, in {} of {}", values, describe(root.type()), root.size()),
            {{"values", values}});
}

void describeBinary(Facts& facts, const BymlFile& file) {
  const byml::Format& f = file.baseline.format;
  facts.add("kind", "BYML, binary", {{"format", "BYML"}, {"kind", "binary"}});
  facts.add("version", lw::format("{}", f.version), {{"version", f.version}});
  addByteOrder(facts, f.order);
  facts.add("strings", std::string(encodingName(f.encoding)),
            {{"encoding", encodingName(f.encoding)}});
  addLayers(facts, file.layers, file.bytes.size());
  addValues(facts, file.baseline.document.root());
  const std::optional<size_t> difference = firstDifferenceOnRebuild(file);
  const std::string report = lw::format(
      "{} [BYML {}, {} bytes, xlink {}]",
      difference
          ? lw::format("same meaning, other bytes from {:#x}; saving an edit will tidy the layout",
                       *difference)
          : "exact",
      f.version, file.bytes.size(), version());
  facts.add("rebuild", report, {{"rebuildsExactly", !difference}, {"rebuild", report}});
}

void describeYaml(Facts& facts, const TextFile& text) {
  byml::ParsedYaml parsed = checkYaml(text.text, nullptr);
  if (countErrors(parsed.diagnostics) > 0) {
    throw InvalidFile(problemsInText(text.name, text.text, std::move(parsed.diagnostics)));
  }
  facts.add("kind", "BYML, text", {{"format", "BYML"}, {"kind", "text"}});
  addValues(facts, parsed.document.root());
}

archive::Peeled peelInput(Session& session, const std::string& path) {
  const InputFile file = readInput(path);
  return session.withDictionaries(path, [&] {
    return archive::peel(file.bytes, archive::splitMember(file.member),
                         session.workspace().dictionaries());
  });
}

void describeArchive(Facts& facts, const archive::Peeled& peeled) {
  const archive::Sarc sarc(peeled.content);
  facts.add("kind", "SARC archive", {{"format", "SARC"}, {"kind", "binary"}});
  addByteOrder(facts, sarc.order());
  addLayers(facts, peeled.layers, peeled.content.size());
  facts.add("alignment", lw::format("{}", sarc.alignment()), {{"alignment", sarc.alignment()}});
  std::vector<std::string> names;
  for (const archive::Sarc::Member& member : sarc.members()) names.push_back(member.name);
  std::ranges::sort(names);
  facts.add("members", lw::format("{}", names.size()), {{"members", names}});
  for (const std::string& name : names) facts.addLine(name);
}

Problems checkBinary(const BymlFile& file) {
  return problemsInBinary(file.name, file.baseline.flaws);
}

Problems checkText(Session& session, const std::string& path, const BymlFile* base) {
  const Options& options = session.options();
  return buildYaml(readYaml(session, path), {base, options.game, options.platform}, path).warnings;
}

template <typename Check>
void collect(Problems& problems, const std::string& path, const Check& check) {
  try {
    append(problems, check());
  } catch (const InvalidFile& invalid) {
    append(problems, invalid.problems);
  } catch (const archive::MissingDictionary&) {
    throw;
  } catch (const Error& error) {
    problems.push_back({Severity::Error, path, error.what(), error.offset()});
  }
}

Problems checkArchive(Session& session, const std::string& path) {
  const Bytes bare = peelInput(session, path).content;
  const archive::Dictionaries& dictionaries = session.workspace().dictionaries();
  const archive::Sarc sarc(bare);
  return session.withDictionaries(path, [&] {
    Problems problems;
    for (const archive::MemberPath& member :
         archive::findMembers(bare, byml::looksLikeByml, dictionaries)) {
      collect(problems, path, [&] {
        return checkBinary(
            lw::openByml({path + "//" + member[0], Bytes(sarc.member(member[0]).content),
                          archive::joinMember({member.begin() + 1, member.end()})},
                         dictionaries));
      });
    }
    return problems;
  });
}

Problems checkFolder(Session& session, const std::string& folder) {
  if (!session.options().base.empty()) throw UsageError("checking a folder takes no --base");
  Problems problems;
  for (const std::string& relative : listFiles(folder)) {
    const std::string path = inFolder(folder, relative);
    const bool isYaml = (hasEnding(path, ".yml") || hasEnding(path, ".yaml")) &&
                        hasBymlName(std::string_view(path).substr(0, path.rfind('.')));
    if (isYaml) collect(problems, path, [&] { return checkText(session, path, nullptr); });
    if (hasBymlName(path))
      collect(problems, path, [&] { return checkBinary(openByml(session, path)); });
    if (hasArchiveName(path)) collect(problems, path, [&] { return checkArchive(session, path); });
  }
  return problems;
}

Problems checkFormat(Session& session, Job job) {
  const std::string& path = session.options().input;
  if (job == Job::Byml) return checkBinary(openByml(session, path));
  if (job == Job::Archive) return checkArchive(session, path);
  if (job == Job::Folder) return checkFolder(session, path);
  const std::optional<BymlFile> base = openBymlBase(session);
  return checkText(session, path, base ? &*base : nullptr);
}

}  // namespace

int runBymlInfo(Session& session, Job job) {
  const std::string& path = session.options().input;
  if (job == Job::Folder) throw InvalidFile(path, Error("this is a folder; name a file in it"));
  Facts facts;
  facts.add("file", path, {{"file", path}});
  if (job == Job::Byml) describeBinary(facts, openByml(session, path));
  if (job == Job::Yaml) describeYaml(facts, readYaml(session, path));
  if (job == Job::Archive) describeArchive(facts, peelInput(session, path));
  print(facts.render(session.options().json));
  return 0;
}

Problems findBymlProblems(Session& session, Job job) {
  Problems problems = checkFormat(session, job);
  if (!session.options().schema.empty()) append(problems, findSchemaProblems(session, job));
  return problems;
}

}  // namespace lw::cli
