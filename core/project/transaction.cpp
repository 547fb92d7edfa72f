#include "project/transaction.h"

#include <algorithm>
#include <utility>

#include "base/format.h"
#include "game/names.h"
#include "project/target.h"

namespace lw {
namespace {

bool isSameFile(Vfs& vfs, const std::string& one, const std::string& other) {
  return !one.empty() && vfs.host().resolve(one) == vfs.host().resolve(other);
}

// "NEW.pack//member" names a member of an archive that is yet to be made.
std::string withoutFutureMember(const Catalogue& catalogue, const std::string& output,
                                const archive::MemberPath& members) {
  const size_t at = output.find("//", 1);  // past that of //host/share
  if (at == std::string::npos || catalogue.ofName(output.substr(0, at)) != &catalogue.archives() ||
      catalogue.vfs().isFile(output.substr(0, at)) ||
      catalogue.vfs().isFolder(output.substr(0, at))) {
    return output;
  }
  if (archive::splitMember(output.substr(at + 2)) == members) return output.substr(0, at);
  throw InvalidFile(output.substr(0, at),
                    Error("there is no such archive; to make it from the game's, give that "
                          "member of it as --base"));
}

void requireLikeText(const Catalogue& catalogue, const std::string& path, ByteView old,
                     const Format* format, TextKind kind) {
  const bool isBinary =
      !looksLikeText(old) || archive::isLayer(old) || catalogue.ofBinary(old) != nullptr;
  const Identity is = isBinary ? Identity() : catalogue.ofText(path, old);
  const bool isPatch = is.form == Identity::Form::Patch;
  if (isBinary || (is.format != nullptr && format != nullptr &&
                   (isPatch != (kind == TextKind::Patch) || is.format != format))) {
    const std::string what = isBinary ? "a binary"
                                      : lw::format("{} of {}", isPatch ? "a patch" : "the text",
                                                   is.format->naming().noun);
    throw InvalidFile(path,
                      Error(lw::format("this is {}, which is not replaced with {}; choose "
                                       "another output, or delete it first",
                                       what, kind == TextKind::Patch ? "a patch" : "this text")));
  }
}

}  // namespace

bool Output::isText(const Catalogue& catalogue, bool fromText) const {
  if (form != Form::AsNamed) return form == Form::Text;
  if (hasTextName(path)) return true;
  return fromText && catalogue.ofName(path) == nullptr && !hasEnding(path, ".bin") &&
         compressionOfName(path) == Compression::None &&
         catalogue.vfs().parse(path).members.empty();
}

Transaction::Edit& Transaction::editOf(Document& document) {
  const auto found = std::ranges::find(edits_, &document, &Edit::document);
  return found != edits_.end() ? *found : edits_.emplace_back(Edit{&document, document.model()});
}

ModelPtr Transaction::modelOf(Document& document) {
  Edit& edit = editOf(document);
  if (edit.worksheet) edit.model = std::exchange(edit.worksheet, nullptr)->model();
  return edit.model;
}

void Transaction::edit(Document& document, ModelPtr model) {
  std::erase_if(edits_, [&](const Edit& edit) { return edit.document == &document; });
  edits_.push_back({&document, std::move(model)});
}

Worksheet::Remarks Transaction::set(Document& document, const std::string& path,
                                    const std::string& value) {
  Edit& edit = editOf(document);
  if (!edit.worksheet) edit.worksheet = edit.model->worksheet();
  return edit.worksheet->set(path, value);
}

void Transaction::save(Document& document, const Output& output) {
  Vfs& vfs = project_->vfs();
  if (output.path.ends_with('/') || output.path.ends_with('\\') ||
      vfs.host().kindOf(output.path) == Host::Kind::Folder) {
    throw InvalidFile(output.path, Error("this is a folder; give the output the name of a file"));
  }
  if (hasEnding(output.path, ".zip")) {
    throw InvalidFile(output.path, Error("a zip holds a whole mod; make one with 'xlink build'"));
  }
  if (output.isText(project_->catalogue(), document.isText() && !output.afresh)) {
    saveText(document, output);
  } else {
    saveBinary(document, output);
  }
}

void Transaction::saveText(Document& document, const Output& output) {
  const bool inPlace = document.path().members.empty() && output.path != "-" &&
                       isSameFile(project_->vfs(), document.path().file, output.path);
  const bool keepsAll = inPlace && output.style.only.empty();
  const ModelPtr model = document.model();
  const Producer produce = [&](const ByteSink& write) {
    if (document.isText() && !output.afresh) {
      write(document.editor().text(false));
    } else if (document.isText() && keepsAll) {
      write(withComments(*model, document.target(), document.opened()->text()->text,
                         model->printed(output.style)));
    } else {
      model->print(output.style, write);
    }
  };
  writeText(output.path, &document.format(), TextKind::Whole, produce, keepsAll);
}

void Transaction::writeText(const std::string& path, const Format* format, TextKind kind,
                            const Producer& produce, bool isSourceKept) {
  Vfs& vfs = project_->vfs();
  const Catalogue& catalogue = project_->catalogue();
  if (!vfs.parse(path).members.empty()) throw UsageError("text cannot be written into an archive");
  const bool exists = vfs.isFile(path);
  requireWritable(path, !exists);
  const Bytes old = exists && !isSourceKept ? vfs.read(path, kSampleSize) : "";
  if (!old.empty()) requireLikeText(catalogue, path, old, format, kind);
  if (const Format* named = catalogue.ofName(path); named != nullptr && kind == TextKind::Patch) {
    throw InvalidFile(path, Error(lw::format("this is the name of {}, and a patch is a text; end "
                                             "it in {}",
                                             named->naming().noun, patchEndingOf(*format))));
  }
  if (batch().write(path, produce) && !old.empty()) keepReplaced(path);
}

// A text may have been edited since it was written, and nothing tells whether it was.
void Transaction::keepReplaced(const std::string& path) {
  Vfs& vfs = project_->vfs();
  for (size_t number = 1;; ++number) {
    const std::string backup = number == 1 ? path + ".bak" : lw::format("{}.{}.bak", path, number);
    const bool isFree = vfs.host().kindOf(backup) == Host::Kind::Absent;
    if (!isFree && (!vfs.isFile(backup) || vfs.host().sizeOf(backup) != vfs.host().sizeOf(path) ||
                    vfs.read(backup) != vfs.read(path))) {
      continue;
    }
    if (isFree) batch().keepReplacedAs(backup);
    backups_.push_back({path, backup});
    return;
  }
}

void Transaction::saveBinary(Document& document, const Output& output) {
  Vfs& vfs = project_->vfs();
  const Catalogue& catalogue = project_->catalogue();
  const Format& format = document.format();
  const Target& target = document.target();
  const Path origin = originOf(document);
  const std::string path = withoutFutureMember(catalogue, output.path, origin.members);
  requireWritable(vfs.parse(path).file);
  vfs.lookAbove(path);

  const bool isNew = vfs.host().kindOf(path) == Host::Kind::Absent;
  const Variant variant = inFile(path, [&] { return document.model()->variant(target); });
  const Destination destination = findDestination(*project_, path, format, variant.kind, origin);
  const std::string& file = destination.path.file;
  std::vector<archive::Layer> layers;
  if (destination.path.members.empty()) {
    std::span<const archive::Layer> had = document.layers();
    if (!target.base && destination.replaced) had = destination.replaced->layers;
    const Game* game = target.edition.game;
    layers = inFile(file, [&] { return layersFor(catalogue, file, {format, had, game}); });
  } else {
    layers = destination.replaced->layers;
  }
  if (compressionOfName(file) == Compression::Yaz0 && document.isText() && !target.base &&
      target.examples.empty() && target.edition.game == nullptr) {
    const std::string message =
        "a text does not say which game it is for, and the default game has no Yaz0 files; give "
        "--base ORIGINAL, or --game and --platform";
    if (format.naming().isSingular) throw UsageError(message);
    throw InvalidFile(file, Error(message));
  }
  requireFit(*project_, document, variant, destination, layers);

  const Bytes bytes = vfs.wrap(file, layers, document.build());
  // Another run may be writing another member.
  if (!destination.path.members.empty() || (!membersOf(layers).empty() && isNew)) {
    batch().expect(file, destination.path.members.empty()
                             ? std::nullopt
                             : std::optional(destination.replaced->layers.front().original));
  }
  const bool replacesText = document.isText() && isSameFile(vfs, document.path().file, file) &&
                            document.path().members.empty();
  write(file, bytes, replacesText);
}

void Transaction::write(const std::string& path, const Producer& produce) {
  batch().write(path, produce);
}

void Transaction::write(const std::string& path, ByteView bytes, bool keepsReplaced) {
  if (batch().write(path, [&](const ByteSink& take) { take(bytes); }) && keepsReplaced)
    keepReplaced(path);
}

void Transaction::remove(const std::string& path) { batch().remove(path); }

void Transaction::requireWritable(const std::string& path, bool isNewText) {
  if (path == "-") return;
  if (project_->vfs().isInZip(folderOf(path))) {
    throw InvalidFile(path, Error("a file in a zip cannot be changed; write it elsewhere, and make "
                                  "a zip with 'xlink build'"));
  }
  const Mount* game = project_->game();
  if (game != nullptr && !isNewText && game->gamePathOf(path)) {
    throw InvalidFile(path, Error(lw::format("this is in the game, {}, which is never written; "
                                             "give an output in a mod's folder",
                                             lw::quoted(game->name()))));
  }
}

std::vector<Backup> Transaction::commit() {
  // A text with errors cannot take an edit, and that must show before anything has changed.
  for (const Edit& edit : edits_) {
    edit.document->model();
    modelOf(*edit.document);
  }
  if (batch_) batch_->commit();
  for (Edit& edit : edits_) edit.document->assign(std::move(edit.model));
  edits_.clear();
  batch_.reset();
  return std::exchange(backups_, {});
}

Batch& Transaction::batch() {
  if (!batch_) batch_ = project_->vfs().host().beginBatch();
  return *batch_;
}

}  // namespace lw
