#include "features/inspection.h"

#include <algorithm>

#include "base/format.h"
#include "features/saving.h"
#include "game/size_rules.h"

namespace lw {
namespace {

std::vector<Fact> wrappingFacts(const Document& document) {
  const uint64_t size = document.opened()->binary()->size();
  const std::vector<std::string> layers = describeLayers(document.layers());
  std::vector<Fact> facts = {
      {"layers", layers.empty() ? "none" : joined(layers), {{"layers", layers}}},
      {"size", lw::format("{} bytes unwrapped", size), {{"size", size}}}};
  if (const std::optional<DatabaseEntry> entry = sizeEntryOf(document)) {
    facts.push_back({"size entry",
                     lw::format("at least {}, if this is {}", entry->size, entry->game),
                     {{"sizeEntry", uint64_t{entry->size}}}});
  }
  return facts;
}

// The game's file that a text of a folder is made from, or "".
std::string findOriginal(Project& project, const std::string& folder, const std::string& name) {
  const std::string stem(withoutTextEnding(name));
  const std::optional<Place> place = placeOf(inFolder(project.vfs().host().resolve(folder), stem));
  if (project.game() == nullptr) return "";
  return project.game()->locate(place ? gamePathOf(*place) : stem).value_or("");
}

}  // namespace

std::vector<Fact> factsOf(const Document& document) {
  if (document.isText())
    requireNoErrors(document.opened()->check(document.target(), Scrutiny::Errors));
  std::vector<Fact> facts = document.opened()->facts();
  if (!document.isText()) {
    auto at = std::ranges::find(facts, kWrappingFacts, &Fact::label);
    if (at != facts.end()) at = facts.erase(at);
    const std::vector<Fact> more = wrappingFacts(document);
    facts.insert(at, more.begin(), more.end());
  }
  facts.insert(facts.begin(), {"file", document.name(), {{"file", document.name()}}});
  return facts;
}

Problems checkDocument(const Document& document, bool all) {
  Problems problems =
      document.opened()->check(document.target(), all ? Scrutiny::All : Scrutiny::Advice);
  // Some limits hold for the file as a whole, and show only in the writing.
  if (countErrors(problems) == 0) collect(problems, document.name(), [&] { document.build(); });
  return problems;
}

Problems checkFolder(Project& project, const std::string& folder) {
  const Catalogue& catalogue = project.catalogue();
  const std::vector<std::string> names = project.vfs().walk(folder);
  Problems problems;
  size_t done = 0;
  for (const std::string& name : names) {
    project.report("Checking", done++, names.size());
    const Format* format = catalogue.ofName(withoutTextEnding(name));
    if (format == nullptr || isLitter(name)) continue;
    const std::string path = inFolder(folder, name);
    collect(problems, path, [&] {
      File file = project.vfs().open({path});
      // Map mods of Breath of the Wild empty this pack on purpose.
      if (file.bare.empty() && hasEnding(name, "Pack/AocMainField.pack")) return;
      if (!hasTextName(name)) {
        append(problems, catalogue.read(file, *format)->check({}, Scrutiny::New));
        return;
      }
      const Document text = project.open(
          std::move(file), {.format = format, .basePath = findOriginal(project, folder, name)});
      append(problems, text.opened()->check(text.target(),
                                            text.target().base ? Scrutiny::New : Scrutiny::Errors));
    });
  }
  // The game's own oddities are nobody's to mend.
  if (project.game() != nullptr && project.game()->gamePathOf(inFolder(folder, "any")))
    std::erase_if(problems, [](const Problem& one) { return one.severity != Severity::Error; });
  return problems;
}

}  // namespace lw
