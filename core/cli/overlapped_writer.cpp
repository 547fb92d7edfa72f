#include "cli/overlapped_writer.h"

#include <future>

#include "base/parallel.h"

namespace lw::cli {

void writeOverlapped(const Producer& produce, const ByteSink& write) {
  constexpr size_t kBatchSize = size_t{1} << 20U;
  if (workerCount() == 1) {
    produce(write);
    return;
  }
  std::string filling;
  std::string leaving;
  std::future<void> writing;  // last, so that it has ended before the rest is destroyed
  const auto wait = [&] {
    if (writing.valid()) writing.get();
  };
  produce([&](ByteView piece) {
    if (filling.empty() && piece.size() >= kBatchSize) {
      wait();
      write(piece);
      return;
    }
    filling += piece;
    if (filling.size() < kBatchSize) return;
    wait();
    filling.swap(leaving);
    filling.clear();
    writing = std::async(std::launch::async, [&] { write(leaving); });
  });
  wait();
  write(filling);
}

}  // namespace lw::cli
