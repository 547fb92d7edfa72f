#pragma once

// Commands on open documents. None changes anything: each says what it would do, as page texts.
// All throw HasErrors if a document has errors, and InvalidFile or Error if they cannot be done.

#include "formats/xlink/edit/merge.h"
#include "formats/xlink/edit/port.h"
#include "workspace/document.h"

namespace lw {

struct Proposal {
  std::vector<Change> changes;
  std::vector<PageEdit> edits;
  Problems warnings;
  std::vector<EditCount> counts;
};

// What `document` has changed: since it was opened, or against `other` if that is not null.
std::vector<Change> listChanges(Document& document, Document* other);
Proposal proposeRevert(Document& document, Document* other, size_t change);
std::string writePatch(Document& document, Document* other);

Proposal proposePatch(Document& document, const TextFile& patch);
Proposal proposeCopy(Document& document, Document& source, const xlink::CopyRequest& request);

struct Combination {
  std::vector<Change> changes;
  std::vector<Conflict> conflicts;
  std::optional<std::vector<PageEdit>>
      edits;  // once every conflict is settled and the result is valid
  Problems problems;
};

// `preferLast` settles the conflicts that `choices` does not.
Combination combineMods(Document& original, std::span<Document* const> mods,
                        std::span<const std::optional<size_t>> choices,
                        std::optional<bool> preferLast = std::nullopt);

}  // namespace lw
