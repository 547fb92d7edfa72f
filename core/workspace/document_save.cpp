// Turns a document's pages back into one file.

#include <algorithm>

#include "workspace/document.h"
#include "xlink/binary/writer.h"
#include "xlink/compare.h"
#include "xlink/text/printer.h"

namespace lw {

std::vector<std::pair<SaveKind, std::string>> Document::saveChoices() const {
  std::vector<std::pair<SaveKind, std::string>> choices;
  const BinaryFile* base = target_.base.get();
  std::string name = base != nullptr ? base->name : name_;
  const auto offer = [&](SaveKind kind) {
    choices.emplace_back(kind, usualName(name, kind, module_));
  };
  if (base != nullptr) {
    offer(SaveKind::Original);
    for (const archive::Layer& layer : base->layers) {
      if (layer.kind == archive::LayerKind::Sarc) name = layer.member;
    }
  }
  if (base == nullptr || !base->layers.empty()) offer(SaveKind::Bare);
  if (base == nullptr || base->layers.empty()) {
    offer(format().generation == xlink::Generation::A ? SaveKind::Yaz0 : SaveKind::Zstd);
  }
  offer(SaveKind::Text);
  return choices;
}

Bytes Document::save(SaveKind kind, bool braces) {
  const xlink::Database database = buildDatabase();
  return kind == SaveKind::Text ? saveText(database, braces) : saveBinary(database, kind);
}

xlink::Database Document::buildDatabase() {
  for (PageId page = 0; page < pages_.size(); ++page) {
    if (countErrors(diagnostics(page)) > 0) throw HasErrors();
  }
  xlink::Database database = {module_, defines_.value()};
  database.users.reserve(pages_.size());
  for (PageId page = 1; page < pages_.size(); ++page) database.users.push_back(pages_[page].user());
  return database;
}

Bytes Document::saveBinary(const xlink::Database& database, SaveKind kind) {
  const std::vector<archive::Layer> layers = layersFor(kind, target_.base.get(), true);
  try {
    return archive::restore(layers, buildBinary(database, target_, workspace_->store()),
                            workspace_->dictionaries());
  } catch (const xlink::UnwritableUser& error) {
    throw Error(xlink::describePlace(database.users[error.user], error.part, workspace_->store()) +
                ": " + error.what());
  }
}

std::string Document::composeText() const {
  std::string all = xlink::printMetadata(module_, workspace_->store());
  all += indentLines(text(kDefinesPage), "", "\n");
  all += "Users {\n";
  for (PageId page = 1; page < pages_.size(); ++page) all += indentLines(text(page), "  ", "\n");
  return all += "}\n";
}

// The opened text, with only the edited pages replaced.
std::string Document::spliceText() const {
  const std::string_view lineEnd = source_.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  std::vector<std::pair<Span, std::string>> replacements;
  for (const Page& page : pages_) {
    if (!page.edited) continue;
    std::string_view text = *page.edited;
    for (const Excerpt& excerpt : page.excerpts) {
      replacements.emplace_back(excerpt.span, indentLines(text, excerpt.indent, lineEnd));
      text = {};
    }
  }
  std::ranges::sort(replacements, {}, [](const auto& one) { return one.first.offset; });

  std::string all;
  size_t copied = 0;
  for (const auto& [span, text] : replacements) {
    all.append(source_, copied, span.offset - copied).append(text);
    copied = span.end();
  }
  return all.append(source_, copied);
}

Bytes Document::saveText(const xlink::Database& database, bool braces) const {
  if (!braces) {
    std::string text;
    xlink::printDatabase(database, workspace_->store(), {.braces = false},
                         [&](std::string_view piece) { text += piece; });
    return text;
  }
  const auto readsBack = [&](const std::string& text) {
    const xlink::ParsedText again =
        xlink::parseText(text, workspace_->store(), {target_.encoding()});
    return countErrors(again.diagnostics) == 0 && xlink::sameContent(again.database, database);
  };
  // A page may be indented in a way that its place in the opened text does not allow.
  if (!pages_[kDefinesPage].excerpts.empty()) {
    if (std::string spliced = spliceText(); readsBack(spliced)) return spliced;
  }
  if (std::string composed = composeText(); readsBack(composed)) return composed;
  throw Error("the text would not read back as the same database, so it was not saved");
}

}  // namespace lw
