#pragma once

#include "formats/format.h"
#include "formats/msbt/messages.h"

namespace lw::msbt {

// `model` is of this format. Throws InvalidFile if it has errors.
const MessageFile& contentOf(const Model& model);

// The result of editing `original`. Throws InvalidFile if there are `errors`.
ModelPtr editedModel(const Model& original, MessageFile file, std::span<const std::string> errors);

std::unique_ptr<Merging> mergeMessages(ModelPtr original, std::vector<ModelPtr> mods);

}  // namespace lw::msbt
