// Turns a document's pages back into one file.

#include <algorithm>
#include <utility>

#include "workspace/document.h"

#include "formats/xlink/compare.h"
#include "formats/xlink/text/printer.h"
#include "workspace/loaded_database.h"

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
    offer(format().generation == Generation::A ? SaveKind::Yaz0 : SaveKind::Zstd);
  }
  offer(SaveKind::Text);
  return choices;
}

Bytes Document::save(SaveKind kind, bool braces) {
  if (kind == SaveKind::Text) return saveText(database(), braces);
  return archive::restore(layersFor(kind, target_.base.get(), true), saveBare(),
                          workspace_->dictionaries());
}

Bytes Document::saveBare() {
  return buildWithoutPlaces(database(), format(), target_.baseline(), store());
}

void Document::requireNoErrors() {
  for (PageId page = 0; page < pages_.size(); ++page) {
    if (countErrors(diagnostics(page)) > 0) throw HasErrors();
  }
}

xlink::Database Document::database() {
  requireNoErrors();
  xlink::Database all = {module_, defines_.value()};
  all.users.reserve(pages_.size());
  for (PageId page = 1; page < pages_.size(); ++page) {
    if (!pages_[page].removed) all.users.push_back(pages_[page].user());
  }
  return all;
}

xlink::Database Document::openedDatabase() const {
  if (target_.base != nullptr)
    return inEncodingOf(*target_.baseDatabase(), format(), name_, store());
  xlink::ParsedText opened = xlink::parseText(source_, store(), {target_.encoding()});
  if (countErrors(opened.diagnostics) > 0) {
    throw Error("the text had errors when it was opened, so there is nothing to compare it with");
  }
  return std::move(opened.database);
}

std::string Document::composeText() const {
  std::string all = xlink::printMetadata(module_, workspace_->store());
  all += indentLines(text(kDefinesPage), "", "\n");
  all += "Users {\n";
  for (PageId page = 1; page < pages_.size(); ++page) all += indentLines(text(page), "  ", "\n");
  return all += "}\n";
}

// The opened text, with only the edited pages replaced. New users follow the last one.
std::string Document::spliceText() const {
  const size_t firstEnd = std::min(source_.find_first_of("\r\n"), source_.size());
  std::string_view lineEnd = std::string_view(source_).substr(firstEnd, 2);
  if (lineEnd != "\r\n") lineEnd = lineEnd.starts_with('\r') ? "\r" : "\n";

  std::vector<std::pair<Span, std::string>> replacements;
  const Excerpt* last = nullptr;
  for (const Page& page : std::span(pages_).subspan(1)) {
    if (!page.excerpts.empty() &&
        (last == nullptr || page.excerpts.back().span.offset > last->span.offset))
      last = &page.excerpts.back();
  }
  for (PageId id = 0; id < pages_.size(); ++id) {
    const Page& page = pages_[id];
    if (!page.edited && !page.removed) continue;
    std::string shown = text(id);
    if (page.excerpts.empty() && last != nullptr) {
      replacements.emplace_back(Span{last->span.end()}, indentLines(shown, last->indent, lineEnd));
    }
    for (const Excerpt& excerpt : page.excerpts) {
      replacements.emplace_back(excerpt.span,
                                indentLines(std::exchange(shown, {}), excerpt.indent, lineEnd));
    }
  }
  std::ranges::stable_sort(replacements, {}, [](const auto& one) {
    return std::pair(one.first.offset, one.first.length);
  });

  std::string all;
  size_t copied = 0;
  for (const auto& [span, text] : replacements) {
    all.append(source_, copied, span.offset - copied).append(text);
    copied = span.end();
  }
  return all.append(source_, copied);
}

Bytes Document::saveAsOpened() {
  const xlink::Database wanted = database();
  if (isText_ && pages_[kDefinesPage].excerpts.empty()) {
    const LoadedDatabase again(*workspace_, {nullptr, TextFile{name_, spliceText()}}, target_,
                               LoadedDatabase::Warnings::None);
    if (countErrors(again.problems()) == 0 && xlink::sameContent(again.database(), wanted))
      return again.text()->text;
  }
  return saveText(wanted, true);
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
