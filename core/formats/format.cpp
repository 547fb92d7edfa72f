// What a format does unless it says otherwise.

#include "formats/format.h"

#include "base/format.h"

namespace lw {
namespace {

[[noreturn]] void cannot(const Format& format, const std::string& name, std::string_view what) {
  throw InvalidFile(name, Error(lw::format("this is {}, which {}", format.naming().noun, what)));
}

constexpr std::string_view kNoText = "has no text form";
constexpr std::string_view kNoPaths = "has no values to read or set by path";
constexpr std::string_view kNoMerge = "cannot be compared, patched or merged value by value";

class PlainWorksheet final : public Worksheet {
 public:
  explicit PlainWorksheet(ModelPtr model) : model_(std::move(model)) {}

  Remarks set(const std::string& path, const std::string& value) override {
    Edited edited = model_->set(path, value);
    model_ = std::move(edited.model);
    return {std::move(edited.warnings), std::move(edited.counts)};
  }
  Model::Selection get(const std::string& path) override { return model_->get(path); }
  ModelPtr model() override { return model_; }

 private:
  ModelPtr model_;
};

}  // namespace

void Model::print(const TextStyle& /*style*/, const TextWriter& /*write*/) const {
  cannot(format(), name(), kNoText);
}

Bytes Model::build(const Target& /*target*/) const { return Bytes(binary().value_or("")); }

bool Model::means(const Model& other) const { return binary() == other.binary(); }

bool Model::resembles(const Model& /*other*/) const { return true; }

ModelPtr Model::emptied() const { return nullptr; }

ModelPtr Model::tidied() const { return nullptr; }

void Model::find(std::string_view /*text*/, const std::function<void(Found)>& /*take*/) const {
  cannot(format(), name(), kNoPaths);
}

Model::Selection Model::get(const std::string& /*path*/) const {
  cannot(format(), name(), kNoPaths);
}

Edited Model::set(const std::string& /*path*/, const std::string& /*value*/) const {
  cannot(format(), name(), kNoPaths);
}

Edited Model::apply(const TextFile& /*patch*/, OnMismatch /*onMismatch*/) const {
  cannot(format(), name(), kNoMerge);
}

std::string Model::patchTo(const Model& /*changed*/) const { cannot(format(), name(), kNoMerge); }

// NOLINTNEXTLINE(performance-unnecessary-value-param): overrides keep them
std::unique_ptr<Merging> Model::merge(std::vector<ModelPtr> /*mods*/) const {
  cannot(format(), name(), kNoMerge);
}

std::unique_ptr<Worksheet> Model::worksheet() const {
  return std::make_unique<PlainWorksheet>(shared_from_this());
}

std::string Model::printed(const TextStyle& style) const {
  std::string all;
  print(style, [&](std::string_view piece) { all += piece; });
  return all;
}

bool Format::arePlainlySame(ByteView one, ByteView other) const { return one == other; }

TextKind Format::recognisesText(std::string_view /*start*/) const { return TextKind::Other; }

std::string Format::kindOf(ByteView /*bare*/) const { return std::string(naming_.title); }

std::string_view Format::extensionOf(std::string_view /*kind*/) const { return {}; }

bool Format::agree(const Variant& one, const Variant& other) const {
  return one.order == other.order;
}

bool Format::suits(const Variant& variant, const Edition& edition) const {
  return edition.platform == nullptr || edition.platform->order == variant.order;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): overrides keep it
ModelPtr Format::parse(TextFile file, const Target& /*target*/) const {
  cannot(*this, file.name, kNoText);
}

std::string describe(const Variant& variant) {
  return lw::format("{}{} for {}", variant.kind,
                    variant.version != 0 ? lw::format(" {}", variant.version) : "",
                    platformOf(variant.order).title);
}

}  // namespace lw
