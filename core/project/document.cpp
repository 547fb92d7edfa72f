#include "project/document.h"

namespace lw {

std::span<const archive::Layer> Document::layers() const {
  return intent_.base ? intent_.base->layers : std::span<const archive::Layer>();
}

ModelPtr Document::original() const {
  if (target().base) return target().base;
  if (countErrors(opened_->check(target(), Scrutiny::Errors)) > 0) {
    throw Error("the text had errors when it was opened, so there is nothing to compare it with");
  }
  return opened_;
}

Editor& Document::editor() {
  if (!editor_) {
    editor_ = opened_->edit(target());
    if (current_ != opened_) editor_->assign(*current_);
  }
  return *editor_;
}

Bytes Document::build() const {
  const ModelPtr now = model();
  if (now != opened_) requireNoErrors(now->check(target(), Scrutiny::Errors));
  return inFile(name(), [&] { return now->build(target()); });
}

void Document::assign(ModelPtr model) {
  if (editor_) editor_->assign(*model);
  current_ = std::move(model);
}

}  // namespace lw
