#include "cli/text_output.h"

#ifndef __EMSCRIPTEN__
#include <future>
#endif

#include "cli/files.h"

namespace lw::cli {
namespace {

#ifdef __EMSCRIPTEN__
using TextOutput = OutputFile;
#else
// The system takes about as long to write a text as we take to print it, so both go on at once.
class TextOutput {
 public:
  explicit TextOutput(const std::string& path) : file_(path) {}

  void write(std::string_view piece) {
    constexpr size_t kBatchSize = size_t{1} << 20U;
    filling_ += piece;
    if (filling_.size() < kBatchSize) return;
    wait();
    filling_.swap(leaving_);
    filling_.clear();
    writing_ = std::async([this] { file_.write(leaving_); });
  }

  void commit() {
    wait();
    file_.write(filling_);
    file_.commit();
  }

 private:
  void wait() {
    if (writing_.valid()) writing_.get();
  }

  OutputFile file_;
  std::string filling_;
  std::string leaving_;
  std::future<void> writing_;  // last, so that it has ended before the rest is destroyed
};
#endif

}  // namespace

void writeDatabaseText(const std::string& path, const xlink::Database& database,
                       const xlink::Store& store, xlink::PrintOptions options) {
  TextOutput out(path);
  xlink::printDatabase(database, store, options, [&](std::string_view piece) { out.write(piece); });
  out.commit();
}

}  // namespace lw::cli
